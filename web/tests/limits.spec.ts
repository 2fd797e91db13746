/** Long work, and work that cannot be done. After each, the next question must be answered. */

import type { Page } from "@playwright/test";

import { button, expect, liftTimeLimit, open, rulesOf, test } from "./helpers.ts";

/** No law is known for Grundy's game, so this heap takes hours. */
async function startEndlessWork(page: Page) {
  await open(page, { view: "solve", rules: rulesOf("grundy") });
  await page.getByLabel("Time limit").selectOption("600");
  await page.getByLabel("Position", { exact: true }).fill("5*10^7");
  await expect(page.locator(".working")).toContainText(/\d/);
}

async function expectNextQuestionAnswered(page: Page) {
  await page.getByLabel("Game").selectOption("nim");
  await expect(page.locator(".solution")).toContainText("The Grundy value is 2.");
}

test("long work shows its progress, and Stop ends it, even with no network", async ({
  page,
  context,
}) => {
  await startEndlessWork(page);
  await context.setOffline(true);
  await button(page, "Stop").click();
  await expect(page.getByRole("alert")).toContainText("Stopped");
  await expect.poll(() => page.workers().length).toBe(2);
  await button(page, "Try again").click();
  await expect(page.locator(".working")).toContainText(/\d/);
  await expectNextQuestionAnswered(page);
});

test("the editor goes on working during long work", async ({ page }) => {
  await startEndlessWork(page);
  await page.getByRole("textbox", { name: "Rules" }).press("ControlOrMeta+End");
  await page.keyboard.type("move q");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("q");
});

test("running out of time is a message", async ({ page }) => {
  await startEndlessWork(page);
  await page.getByLabel("Time limit").selectOption("3");
  await expect(page.getByRole("alert")).toContainText("the time limit of 3 s was reached");
  await expectNextQuestionAnswered(page);
});

test("running out of memory is a message", async ({ page }) => {
  await liftTimeLimit(page);
  await page.getByLabel("Memory limit").selectOption("64");
  await open(page, {
    view: "solve",
    rules: "position a: list; move a + a + [k] for k in 0..9",
    position: "[1]",
  });
  await expect(page.getByRole("alert")).toContainText("out of memory");
  await expectNextQuestionAnswered(page);
});

test("a worker that dies is a message", async ({ page }) => {
  await open(page);
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      // The library calls this as it reads its next question, and so is cut off in the middle of a call.
      TextEncoder.prototype.encodeInto = Array.isArray = () => {
        throw new RangeError("a fault");
      };
    });
  }
  await page.getByLabel("Position", { exact: true }).fill("5");
  await expect(page.getByRole("alert")).toContainText("sprague has failed");
  await expectNextQuestionAnswered(page);
});
