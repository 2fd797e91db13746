/** The files that a host serves. */

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { test as unwatchedTest } from "@playwright/test";

import { expect, open, test } from "./helpers.ts";

test("all the files together are at most 1.5 MiB, gzipped", () => {
  const folder = fileURLToPath(new URL("../dist", import.meta.url));
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length,
  );
  expect(files.some((file) => file.name.endsWith(".wasm"))).toBe(true);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(1.5 * 2 ** 20);
});

test("a host need not know the media type of WebAssembly", async ({ page }) => {
  await page.route("**/*.wasm", async (route) =>
    route.fulfill({ body: await (await route.fetch()).body(), contentType: "text/plain" }),
  );
  await open(page);
  await expect(page.locator(".verdict")).toHaveText("The player to move wins");
});

unwatchedTest("a library that does not arrive is a message", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText(/could not be started.*404/s);
});
