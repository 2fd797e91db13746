/** The page's answers against the command line's, which has 64 bits, threads and compiled rules. */

import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import { answered, button, expect, open, rulesOf, saved, seeded, showTab } from "./helpers.ts";
import { liftTimeLimit, sprague, spragueJson, test } from "./helpers.ts";

const VERDICTS = { win: "to move wins", loss: "to move loses", draw: "is a draw" };

async function expectSameSolution(page: Page, args: string[]) {
  const expected = spragueJson(["solve", ...args]);
  const card = page.locator(".solution");
  const context = args.join(" ");
  await expect(card.locator(".verdict"), context).toContainText(VERDICTS[expected.outcome]);
  const facts = await card.locator(".facts").innerText();
  const numbers = [expected.grundy, expected.score?.first, expected.score?.second, expected.length];
  expect(facts.match(/-?\d+/g) ?? [], context).toEqual(numbers.filter(Boolean));

  if (await button(page, "Show more").isVisible()) {
    await button(page, "Show more").click();
    await expect(button(page, "Show fewer")).toBeVisible();
  }
  const moves = expected.moves.map(({ from, to }) => `${from} → ${to.join(" plus ") || "nothing"}`);
  expect(await card.locator(".move .code").allInnerTexts(), context).toEqual(moves);
}

test("each game of the catalogue has the same example, solved and tabulated", async ({ page }) => {
  test.slow();
  await open(page);
  const names = spragueJson(["games"]).games.map(({ name }) => name);
  expect(await page.getByLabel("Game").getByRole("option").count()).toBe(names.length);
  for (const name of names) {
    await showTab(page, "Solve");
    await page.getByLabel("Game").selectOption(name);
    await answered(page);
    const position = await page.getByLabel("Position", { exact: true }).inputValue();
    await expectSameSolution(page, [name, ...position.split(" ").filter(Boolean)]);

    await showTab(page, "Table");
    const ranges = await page.locator(".ranges .field").evaluateAll((fields) =>
      fields.map((field) => {
        const { value, placeholder } = field.querySelector("input") as HTMLInputElement;
        return `${field.textContent.split(" ").at(-1)}=${value || placeholder}`;
      }),
    );
    const given = ranges.filter((range) => !range.endsWith("its default"));
    const csv = sprague(["table", name, ...given, "--format", "csv"]).out;
    expect(String(await saved(page, "Save as CSV")), name).toBe(csv);

    await showTab(page, "Play");
    await button(page, "Hint").click();
    await expect(page.locator(".hinted"), name).toContainText("A winning move");
  }
});

test("random games agree, also where numbers pass 32, 53 and 64 bits", async ({ page }) => {
  const random = seeded(14);
  const large = ["2^31", "2^32", "2^32+3", "2^53+1", "2^63-1", "2^64+5", "10^30"];
  for (let round = 0; round < 21; round++) {
    const amounts = [1 + random(3), 4 + random(4), 8 + random(9)];
    const heap = large[round % large.length];
    const [rules, parts] = [
      [`position n; move n - k for k in [${amounts}] if n >= ${random(40)} or k < 4`, [heap, "9"]],
      [`position n; move n - k for k in 1..n / 2 if n >= ${random(2)}`, [heap]],
      [
        `position x, y; move (x - ${amounts[0]}, y); move (x - k, y - 1) for k in 0..${random(3)}`,
        [`${random(200)},${random(200)}`],
      ],
    ][round % 3] as [string, string[]];
    // The values of taking half have no law, and would be computed for a long time first.
    const outcomesOnly = rules.includes("n / 2");
    await open(page, { view: "solve", rules, position: parts.join(" "), outcomesOnly });
    await expectSameSolution(page, [rules, ...parts, ...(outcomesOnly ? ["--of", "outcome"] : [])]);
  }
});

test("a code, a param and misère play change the answer as on the command line", async ({
  page,
}) => {
  await open(page);
  await page.getByLabel("Or a code").fill("0.137");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "Rules" })).toContainText("# 0.137:");
  await page.getByLabel("Position", { exact: true }).fill("10^20 40");
  await answered(page);
  await expectSameSolution(page, ["0.137", "10^20", "40"]);

  await page.getByLabel("Game").selectOption("bash");
  await page.getByLabel("Parameter m").fill("6");
  await page.getByLabel("Position", { exact: true }).fill("15 4");
  await page.getByLabel("Misère play").check();
  await answered(page);
  await expectSameSolution(page, ["bash", "15", "4", "--set", "m=6", "--misere"]);
});

test("misère sums, genera, quotients and sums of different games agree", async ({ page }) => {
  const mixed = "5 10^30 --plus nim 3 --plus wythoff 4,9";
  await open(page, { view: "solve", rules: "0.77", position: mixed });
  await expectSameSolution(page, ["0.77", ...mixed.split(" ")]);

  const misere = { rules: "0.77", misere: true };
  await open(page, { view: "solve", ...misere, position: "10^30 10^20 5" });
  await expectSameSolution(page, ["0.77", "10^30", "10^20", "5", "--misere"]);
  await page.getByLabel("Position", { exact: true }).fill("5");
  await page.getByLabel("Show Conway’s genus").check();
  await expect(page.locator(".solution .facts")).toContainText("4^146");
  await open(page, { view: "table", ...misere, showsGenus: true, ranges: [["n", "3..5"]] });
  await expect(page.locator(".cell")).toHaveText(["3^31", "1^031", "4^146"]);

  await showTab(page, "Law");
  await expect(page.locator(".law .badge")).toHaveText("✓ Proved");
  await expect(page.locator(".law")).toContainText("40 classes, of which 9 lose");

  await open(page, { view: "play", rules: "0.77", start: "2 --plus wythoff 0,3" });
  await button(page, "Hint").click();
  await expect(page.locator(".hinted")).toContainText("0,3 → 0,2");
});

/** Compiled rules check a conjecture at more positions, and a comment in its code says how many. */
function withoutCount(code: string) {
  return code.replace(/checked\s[^.]*positions/, "");
}

const STAIRCASE =
  "position a: list; move add_at(add_at(a, i, -k), i - 1, k) for i in 1..<len(a) for k in 1..a[i]";

for (const [game, rules, badge] of [
  ["split pairs", rulesOf("split-pairs"), "✓ Proved"],
  ["Wythoff's game", rulesOf("wythoff"), "✓ Proved"],
  ["a code", "0.07", "✓ Proved"],
  ["a staircase of any length", STAIRCASE, "? Conjectured"],
]) {
  test(`the law of ${game} has the same status, statement and code`, async ({ page }) => {
    await liftTimeLimit(page);
    await open(page, { view: "law", rules, outcomesOnly: true });
    const command = ["law", rules, "--of", "outcome", "--time-limit", "600"];
    const card = page.locator(".law");
    await expect(card.locator(".badge")).toHaveText(badge);
    await expect(card).toHaveCSS("border-top-style", badge.includes("?") ? "dashed" : "solid");
    const { out } = sprague(command);
    expect(out).toContain(`Outcomes: ${badge.slice(2).toLowerCase()}.`);
    expect(out).toContain(await card.locator(".statement").first().textContent());

    for (const [name, language] of Object.entries({
      "C++": "cpp",
      Python: "python",
      Rust: "rust",
    })) {
      await page.getByRole("radio", { name }).check();
      const expected = withoutCount(sprague([...command, "--emit", language]).out);
      await expect
        .poll(async () => withoutCount(await card.locator("pre").textContent()))
        .toBe(expected);
      const code = await card.locator("pre").textContent();
      await button(page, /Cop/).click();
      await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(code);
    }
  });
}

test("a guess is proved, refuted or left unproved", async ({ page }) => {
  await liftTimeLimit(page);
  await open(page, { view: "guess", rules: rulesOf("bash") });
  await page.getByLabel("The Grundy value is").fill("n % 5");
  await expect(page.locator(".law .badge")).toHaveText("✗ Refuted");
  const { counterexample, claimed, actual } = spragueJson(["prove", "bash", "--grundy", "n % 5"]);
  await expect(page.getByRole("cell")).toHaveText([`n = ${counterexample}`, claimed, actual]);

  await page.getByText("Which positions").click();
  await page.getByLabel("For every value of m").check();
  await page.getByLabel("Losing positions").check();
  await page.getByLabel("loses exactly when").fill("n % (m + 1) == 0");
  await expect(page.locator(".law .badge")).toHaveText("✓ Proved");

  await page.getByLabel("Time limit").selectOption("3");
  await open(page, { view: "guess", rules: STAIRCASE, guess: "xor(every_other(a, 1))" });
  await expect(page.locator(".law .badge")).toHaveText("? Not proved");
});

test("a conjecture answers only when it is trusted, and then says so", async ({ page }) => {
  const position = `[${Array.from({ length: 40 }, (_, step) => 1000 + step)}]`;
  await liftTimeLimit(page);
  await open(page, { view: "solve", rules: STAIRCASE, position, trustsConjectures: true });
  await expect(page.locator(".solution .badge")).toHaveText("? Conjectured");
  await expectSameSolution(page, [STAIRCASE, position, "--trust-conjecture"]);
  await page.getByLabel("Time limit").selectOption("3");
  await page.getByLabel("Trust conjectures").uncheck();
  await expect(page.getByRole("alert")).toContainText("Not decided");
});

for (const problem of ["threshold", "nim-count", "split-pairs", "coin-row"]) {
  test(`the judge of ${problem} agrees from the smallest input to the largest`, async ({
    page,
  }) => {
    const folder = mkdtempSync(join(tmpdir(), "sprague-"));
    expect(sprague(["gen", problem, "--out", join(folder, "data")]).status).toBe(0);
    const read = (name: string) => readFileSync(join(folder, "data", name), "utf8");
    const inputs = readdirSync(join(folder, "data")).filter((name) => name.endsWith(".in"));
    expect(inputs.length).toBeGreaterThan(5);
    await open(page, { view: "contest", problem });
    for (const name of inputs.filter(
      (_, index) => index % 3 === 0 || index === inputs.length - 1,
    )) {
      await page.getByLabel("Input").focus();
      await page.keyboard.press("ControlOrMeta+A");
      await page.evaluate((text) => navigator.clipboard.writeText(text), read(name));
      await page.keyboard.press("ControlOrMeta+V");
      await button(page, "Run").click();
      await answered(page);
      expect(await page.locator(".output").textContent(), name).toBe(
        read(name.replace(".in", ".out")),
      );
    }
    rmSync(folder, { recursive: true });
  });
}
