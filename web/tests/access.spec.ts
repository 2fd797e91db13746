/** Reading the page in either language and theme, on a phone, and with a keyboard alone. */

import AxeBuilder from "@axe-core/playwright";

import { answered, button, expect, open, rulesOf, test } from "./helpers.ts";

const SCREENS = [
  { view: "solve", rules: rulesOf("split-pairs") },
  { view: "solve", rules: "param m = 3\nposition n\nmove n - stones" },
  { view: "table", rules: rulesOf("kayles"), cell: 27 },
  { view: "table", rules: rulesOf("wythoff") },
  { view: "table", rules: rulesOf("chomp") },
  { view: "law", rules: rulesOf("split-pairs") },
  { view: "guess", rules: rulesOf("bash"), guess: "n % 5" },
  { view: "play", rules: rulesOf("wythoff"), start: "30,40" },
  { view: "contest", problem: "threshold", inputs: [["threshold", "1 10^18 1 64"]], step: 20 },
  { view: "contest", problem: "coin-row", step: 3 },
  { view: "contest", problem: "split-pairs" },
  { view: "exercise", choices: ["C", "B", "D", "D", "C"] },
];

for (const [name, options] of Object.entries({
  "a wide screen, in English and light": { locale: "en-GB", colorScheme: "light" },
  "a small phone, in Chinese and dark": {
    locale: "zh-CN",
    colorScheme: "dark",
    viewport: { width: 320, height: 640 },
  },
} as const)) {
  test.describe(name, () => {
    test.use(options);
    test("every view fits, and passes axe's checks of accessibility", async ({ page }) => {
      for (const screen of SCREENS) {
        await open(page, screen);
        await expect(page.locator("html")).toHaveAttribute("data-theme", options.colorScheme);
        await expect(page.locator("html")).toHaveAttribute(
          "lang",
          new RegExp(options.locale.slice(0, 2)),
        );
        const overflow = await page.evaluate(
          () => document.documentElement.scrollWidth - innerWidth,
        );
        expect(overflow, screen.view).toBeLessThanOrEqual(0);
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        const faults = violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html }) => `${id}: ${html}`),
        );
        expect.soft(faults, screen.view).toEqual([]);
      }
    });
  });
}

test("the language and the theme that are chosen outlive a reload", async ({ page }) => {
  await open(page);
  await button(page, "Use the dark theme").click();
  await button(page, "中文").click();
  await page.reload();
  await expect(page.locator(".verdict")).toHaveText("先手必胜");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a phone has the first answer on its first screen", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 740 });
  await open(page);
  await expect(page.locator(".verdict")).toBeInViewport({ ratio: 1 });
  await page.getByText("Rules and settings").click();
  await expect(page.getByRole("textbox", { name: "Rules" })).toContainText("position n");
});

test("the Tab key passes through the editor, and on to a whole match", async ({ page }) => {
  await open(page, { view: "solve", rules: rulesOf("nim"), start: "2 1" });
  async function tabTo(target: ReturnType<typeof page.locator>) {
    for (let stops = 0; stops < 25; stops++) {
      if (await target.evaluate((element) => element === document.activeElement)) {
        return;
      }
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  }
  await tabTo(page.getByRole("tab", { name: "Solve" }));
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  for (const movesMade of [2, 3]) {
    await answered(page);
    await tabTo(page.locator(".move-buttons button").first());
    await page.keyboard.press("Enter");
    await expect(page.locator(".record li")).toHaveCount(movesMade);
  }
  await expect(page.locator(".status")).toContainText("You win!");
});
