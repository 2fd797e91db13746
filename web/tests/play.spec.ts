/** Playing against the opponent. */

import type { Page } from "@playwright/test";

import { answered, button, expect, open, rulesOf, test } from "./helpers.ts";

async function untilOwnTurn(page: Page, movesMade: number) {
  await expect(page.locator(".record li")).toHaveCount(movesMade);
  await answered(page);
}

test("following the hints wins, and a slip loses", async ({ page }) => {
  await open(page, { view: "play", rules: rulesOf("nim"), start: "1 2" });
  await expect(page.locator(".stone")).toHaveCount(3);
  await button(page, "Why?").click();
  await expect(page.locator(".help")).toContainText("The xor is not 0");
  for (const movesMade of [2, 3]) {
    await button(page, "Hint").click();
    await expect(page.locator(".stone.taken")).toHaveCount(1);
    await page.locator(".hinted").getByRole("button").click();
    await untilOwnTurn(page, movesMade);
  }
  await expect(page.locator(".status")).toContainText("You win!");

  await button(page, "Undo").click();
  await untilOwnTurn(page, 2);
  await button(page, "Undo").click();
  await untilOwnTurn(page, 0);
  await page.locator(".stone").first().click();
  await expect(page.locator(".status")).toContainText("sprague wins");
});

test("a stone stands for the least move that begins at it", async ({ page }) => {
  for (const [name, start, stone, move] of [
    ["chomp", "[3,3,3]", 4, "[3,3,3] → [3,1,1]"],
    ["kayles", "7", 5, "7 → 1 plus 5"],
    ["wythoff", "4,6", 6, "4,6 → 4,2"],
    ["fibonacci-nim", "9", 7, "9,8 → 7,4"],
  ] as const) {
    await open(page, { view: "play", rules: rulesOf(name), start });
    await page.locator(".stone").nth(stone).click();
    await expect(page.locator(".record li").first()).toHaveText(`You played ${move}`);
  }
});

test("a move can be typed at any size, and an illegal one is explained", async ({ page }) => {
  await open(page, { view: "play", rules: rulesOf("half"), start: "10^30" });
  await page.getByLabel("Type a move").fill("5");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("That move was not made");
  await page.getByLabel("Type a move").fill("take 1");
  await page.keyboard.press("Enter");
  await untilOwnTurn(page, 2);
  await expect(page.locator(".parts")).toContainText(`n = ${2n ** 99n - 1n}`);
  await expect(page.getByLabel("Type a move")).toBeFocused();
});

test("a match outlives a reload, and ends with its rules", async ({ page }) => {
  await open(page, { view: "play", rules: rulesOf("coin-row"), first: "computer" });
  await untilOwnTurn(page, 1);
  await page.locator(".move-buttons button").first().click();
  await untilOwnTurn(page, 3);
  await page.reload();
  await untilOwnTurn(page, 3);
  await expect(page.locator(".status")).toContainText("You have 3, and sprague 9.");
  await page.getByLabel("Parameter coins").fill("[5, 5, 1]");
  await expect(page.locator(".status")).toContainText("You have 0, and sprague 10.");
});
