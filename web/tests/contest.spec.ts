/** Studying the contest games. */

import { answered, button, expect, open, spragueJson, test } from "./helpers.ts";

test("the bit window shows the command line's words at every step", async ({ page }) => {
  const input = "2 999999999999999999\n6 8\n3 5\n";
  await open(page, { view: "contest", problem: "threshold", inputs: [["threshold", input]] });
  const { steps } = spragueJson(["judge", "threshold"], input);
  for (const [index, { stones, allowed, window, outcome }] of steps.entries()) {
    if (index > 0) {
      await button(page, "Next →").click();
    }
    await expect(page.locator(".card h4")).toHaveText(
      new RegExp(` ${stones} stones? ${outcome}`, "i"),
    );
    const [allowedRow, windowRow, winningRow] = await page
      .locator(".bits tbody tr")
      .allTextContents();
    expect([allowedRow, windowRow]).toEqual([`allowed${allowed}`, `window${window}`]);
    expect(winningRow.includes("1")).toBe(outcome === "win");
  }
});

test("the coin row's best line ends at the judge's answer", async ({ page }) => {
  await open(page, { view: "contest", problem: "coin-row" });
  await button(page, "Next →").click();
  await expect(page.locator(".coin.first")).toHaveCount(1);
  await page.getByRole("slider").press("End");
  await expect(page.locator(".card")).toContainText("The first player has 9, and the second 5.");
  await expect(page.locator(".coin-owner")).toHaveText(["1st", "2nd", "1st", "1st", "2nd"]);
});

test("an input is read as people paste it, and a wrong one has its place named", async ({
  page,
}) => {
  await open(page, { view: "contest", problem: "nim-count" });
  await page.getByLabel("Input").fill("\uFEFF３\r\n２\u00A04\t4\r\n\r\n");
  await expect(page.locator(".output")).toHaveText(
    spragueJson(["judge", "nim-count"], "3 2 4 4").answer,
  );
  await page.getByLabel("Input").fill("3\n2 four 5");
  await expect(page.getByRole("alert")).toContainText("line 2");
});

test("the exercise refutes a wrong choice, and passes the right ones", async ({ page }) => {
  await open(page, { view: "exercise" });
  const blank = (number: number) => page.getByRole("group").nth(number - 1);
  const pick = (number: number, letter: string) =>
    blank(number).getByRole("radio").nth("ABCD".indexOf(letter)).check();
  for (const [index, letter] of [..."CBDDC"].entries()) {
    await pick(index + 1, letter);
  }
  await answered(page);
  await expect(page.getByText("✓ Right.")).toHaveCount(4);
  await expect(blank(3).getByRole("cell")).toHaveText(["2 1\n1 1\n1 1", "Win", "Loss"]);
  await expect(page.getByText("Your program fails")).toBeVisible();

  await blank(3).getByRole("button").click();
  await expect(page.getByLabel("Input")).toHaveValue("2 1\n1 1\n1 1\n");
  await button(page, "Exercise").click();
  await pick(3, "A");
  await expect(page.getByText(/right on all \d+ test inputs/)).toBeVisible();
});
