import { defineConfig } from "vite";

export default defineConfig({
  // Every address is relative, so that the files work in any folder of any host.
  base: "./",
  build: {
    // The editor and the page arrive together, since the first screen needs both.
    chunkSizeWarningLimit: 700,
    license: { fileName: "licenses.md" },
  },
});
