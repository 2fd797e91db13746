/** Writing rules. */

import { answered, button, expect, open, rulesOf, sprague, test } from "./helpers.ts";

test("an error is underlined at its place, with the library's message, until it is mended", async ({
  page,
}) => {
  const rules = "# 石子 🎲\r\nposition 堆\r\nmove 堆 - stones";
  await open(page, { view: "solve", rules });
  await expect(page.locator(".cm-lintRange-error")).toHaveText("stones");
  await expect(page.locator(".problem")).toContainText("Error in line 3: unknown name `stones`");
  expect(sprague(["solve", rules, "5"]).errors).toContain("unknown name `stones`");
  await button(page, "中文").click();
  await expect(page.locator(".cm-lintRange-error")).toHaveText("stones");

  await page.locator(".cm-lintRange-error").dblclick();
  await page.keyboard.type("(堆 ^ 2)");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await expect(page.locator(".problem.warning")).toContainText("第 3 行警告");
});

test("words are highlighted and completed, but not in comments, and Enter starts a line", async ({
  page,
}) => {
  await open(page, { view: "solve", rules: "" });
  await page.getByRole("textbox", { name: "Rules" }).click();
  await page.keyboard.type("# move pop");
  await expect(page.locator(".syntax-comment")).toHaveText("# move pop");
  await expect(page.getByRole("listbox")).toHaveCount(0);
  await page.keyboard.type("\nposition heap\nmove hea");
  await expect(page.getByRole("option", { selected: true, name: "heap" })).toBeVisible();
  await page.keyboard.type("p - popc");
  // CodeMirror takes no key for a completion in the first moments after it appears.
  await expect(async () => {
    await expect(page.getByRole("option", { name: "popcount" })).toBeVisible();
    await page.waitForTimeout(200);
  }).toPass();
  await page.keyboard.press("Tab");
  await page.keyboard.type("heap");
  await page.keyboard.press("End");
  await page.keyboard.type(" if heap > 0");
  await expect(page.locator(".cm-line").nth(2)).toHaveText(
    "move heap - popcount(heap) if heap > 0",
  );
  await expect(page.locator(".syntax-keyword")).toHaveText(["position", "move", "if"]);
  await expect(page.locator(".solution")).toContainText("heap = 12");
});

test("rules that another game has replaced come back with undo", async ({ page }) => {
  await open(page, { view: "solve", rules: "position n; move n - 7" });
  await page.getByLabel("Game").selectOption("nim");
  await answered(page);
  await page.getByRole("textbox", { name: "Rules" }).press("ControlOrMeta+Z");
  await expect(page.getByRole("textbox", { name: "Rules" })).toHaveText("position n; move n - 7");
});

test("a bad code, param or position is named, and the rules stay", async ({ page }) => {
  await open(page, { view: "solve", rules: rulesOf("bash") });
  await page.getByLabel("Or a code").fill("0.7z");
  await button(page, "Load").click();
  await expect(page.getByRole("alert")).toContainText("0.7z");
  await expect(page.getByLabel("Game")).toHaveValue("bash");

  await page.getByLabel("Or a code").clear();
  await page.getByLabel("Parameter m").fill("many");
  await expect(page.getByRole("alert")).toContainText("param `m`");
  await page.getByLabel("Parameter m").clear();
  await page.getByLabel("Position", { exact: true }).fill("3 -4");
  await expect(page.getByRole("alert")).toContainText("-4");
});

test("the deepest rules that the library takes do not overflow a worker's stack", async ({
  page,
}) => {
  const brackets = `position n; move ${"(".repeat(62)}n - 1${")".repeat(62)}`;
  const chain = `position n; move n - 1${" + 0 * n".repeat(190)}`;
  const clauses = `position n; move n - 1${" if n > 0".repeat(199)}`;
  for (const rules of [brackets, chain, clauses]) {
    await open(page, { view: "solve", rules, position: "10^18+1" });
    await expect(page.locator(".verdict")).toContainText("wins");
  }
});
