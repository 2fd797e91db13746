/** What the tests share: opening a question, waiting for its answer, and asking the command line. */

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { type Page, test as base, expect } from "@playwright/test";

import { linkTo, rulesOf } from "../scripts/fixtures.ts";

export { expect, linkTo, rulesOf };

/** Every test also fails if the page throws, logs an error, opens a dialog or asks another site. */
export const test = base.extend<{ watch: undefined }>({
  watch: [
    async ({ context, baseURL }, use) => {
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("dialog", (dialog) => faults.push(dialog.message()));
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("request", (request) => {
        const url = request.url();
        if (!url.startsWith(baseURL ?? "") && !/^(blob|data):/.test(url)) {
          faults.push(url);
        }
      });
      await use(undefined);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

/** Waits until the page has been drawn, and has answered all that it is asked. */
export async function answered(page: Page) {
  await expect(page.getByRole("banner")).toBeVisible();
  // An answer may raise another question, so the page must be idle in two frames running.
  await page.waitForFunction(async () => {
    const isIdle = () => !document.querySelector('[aria-busy="true"]');
    const wasIdle = isIdle();
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return wasIdle && isIdle();
  });
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
}

/** Loads the page afresh, at a link to these fields, and waits for its answer. */
export async function open(page: Page, fields?: object) {
  await page.goto("about:blank");
  await page.goto(fields ? linkTo(fields) : "./");
  await answered(page);
}

/** Keeps an answer from depending on the speed of the machine. */
export async function liftTimeLimit(page: Page) {
  await open(page);
  await page.getByLabel("Time limit").selectOption("600");
}

export async function showTab(page: Page, name: string) {
  await page.getByRole("tab", { name, exact: true }).click();
  await answered(page);
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole("button", { name, exact: true });
}

export async function saved(page: Page, buttonName: string) {
  const download = page.waitForEvent("download");
  await button(page, buttonName).click();
  return readFileSync(await (await download).path());
}

export function sprague(args: string[], input = "") {
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 } as const;
  const { stdout, stderr, status } = spawnSync(process.env.SPRAGUE ?? "", args, options);
  return { out: stdout, errors: stderr, status };
}

/** The command line's JSON, with every whole number as a string, so that none is rounded. */
export function spragueJson(args: string[], input = "") {
  const { out, errors } = sprague([...args, "--json"], input);
  expect(out, errors).not.toBe("");
  return JSON.parse(out.replace(/"(?:[^"\\]|\\.)*"|(-?\d+)/g, (all, n) => (n ? `"${n}"` : all)));
}

/** Whole numbers below a bound, which are the same in every run. */
export function seeded(seed: number) {
  return (bound: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % bound;
  };
}
