import { defineConfig } from "@playwright/test";

import { provideChromium } from "./scripts/chromium.ts";
import { provideCommandLine } from "./scripts/programs.ts";

// Each of Playwright's workers reads this file too, and finds these set already.
process.env.CHROMIUM = provideChromium();
process.env.SPRAGUE = provideCommandLine("dev");

const PORT = 4319;
/** The page is served from a folder, as most hosts would. */
const FOLDER = "/some/folder/";
const address = `http://localhost:${PORT}${FOLDER}`;

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: "100%",
  forbidOnly: true,
  reporter: "list",
  // Speed is for the benchmark. These limits only end a test that hangs.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL: address,
    locale: "en-GB",
    launchOptions: { executablePath: process.env.CHROMIUM },
    permissions: ["clipboard-read", "clipboard-write"],
  },
  webServer: { command: `vite preview --port ${PORT} --strictPort --base ${FOLDER}`, url: address },
});
