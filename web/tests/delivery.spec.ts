/** The files that a host serves. */

import { test as unwatchedTest } from "@playwright/test";

import { builtFiles, gzippedSize } from "../scripts/fixtures.ts";
import { expect, open, test } from "./helpers.ts";

test("all the files together are at most 1.5 MiB, gzipped", () => {
  const files = builtFiles();
  expect(files.some((file) => file.endsWith(".wasm"))).toBe(true);
  expect(gzippedSize(files)).toBeLessThanOrEqual(1.5 * 2 ** 20);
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
