/** The displays of a table. */

import { answered, button, expect, open, rulesOf, saved, sprague, test } from "./helpers.ts";

const square = (range: string) => [
  ["x", range],
  ["y", range],
];

test("each cell of a grid has the command line's value, exactly", async ({ page }) => {
  for (const [name, ranges] of [
    ["nim", [["n", "2^63-5..2^63+5"]]],
    ["split-pairs", square("0..5")],
    ["either-end", square("0..6").map(([, range], place) => ["ij"[place], range])],
    ["put-or-take", [["n", "0..30"]]],
  ] as [string, string[][]][]) {
    await open(page, { view: "table", rules: rulesOf(name), ranges, display: "grid" });
    const command = ["table", name, ...ranges.map((pair) => pair.join("=")), "--format", "csv"];
    const rows = sprague(command).out.trim().split("\n").slice(1);
    const labels = await page
      .locator(".cell:not(.none)")
      .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
    const asRow = (label: string) => {
      const [position, value] = label.split(": ");
      const number = /-?\d+/.exec(value)?.[0];
      return [...position.match(/\d+/g), number ?? value.slice("a ".length)].join(",");
    };
    expect(labels.map(asRow).sort(), name).toEqual(rows.sort());
  }
});

test("a heat map shows the value under the pointer, and a click solves that position", async ({
  page,
}) => {
  await open(page, { view: "table", rules: rulesOf("wythoff"), ranges: square("0..9") });
  const place = { position: { x: 200, y: 200 } };
  await page.locator("canvas").hover(place);
  const [, x, y, value] = /x = (\d+), y = (\d+): value (\d+)/.exec(
    await page.locator(".tip").innerText(),
  );
  expect(sprague(["solve", "wythoff", `${x},${y}`]).out).toContain(`Grundy value: ${value}.`);
  await page.locator("canvas").hover({ position: { x: 240, y: 160 } });
  await expect(page.locator(".tip")).toContainText(`x = ${Number(x) + 1}, y = ${Number(y) + 1}:`);

  await page.locator("canvas").click(place);
  await expect(page.locator(".solution")).toContainText(`x = ${x}, y = ${y}`);
  await button(page, "Open in Solve").click();
  await expect(page.getByLabel("Position", { exact: true })).toHaveValue(`${x},${y}`);
});

test("a plot and a grid can be walked with the keys, past the end of a page", async ({ page }) => {
  const ranges = [["n", "0..999"]];
  await open(page, { view: "table", rules: rulesOf("half"), ranges, display: "scatter" });
  await page.getByRole("application").focus();
  for (const key of ["Shift+ArrowRight", "ArrowRight", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(page.locator(".solution")).toContainText("n = 11");

  await page.getByLabel("Grid").check();
  await button(page, /^n = 11:/).focus();
  for (let step = 0; step < 5; step++) {
    await page.keyboard.press("Shift+ArrowDown");
  }
  await expect(button(page, "n = 511: value 0, a loss")).toBeFocused();
});

test("a cell of a table over a param is solved with that param", async ({ page }) => {
  const ranges = [
    ["m", "1..5"],
    ["n", "0..12"],
  ];
  await open(page, { view: "table", rules: rulesOf("bash"), ranges });
  await button(page, /^m = 4, n = 12:/).click();
  await button(page, "Open in Solve").click();
  await answered(page);
  await expect(page.getByLabel("Parameter m")).toHaveValue("4");
  await expect(page.locator(".facts")).toContainText("value is 2");
});

test("each display saves a different picture", async ({ page }) => {
  await open(page, { view: "table", rules: rulesOf("wythoff") });
  const heatMap = await saved(page, "Save as a picture");
  await page.getByLabel("Scatter plot").check();
  const scatterPlot = await saved(page, "Save as a picture");
  for (const picture of [heatMap, scatterPlot]) {
    expect([picture.toString("latin1", 1, 4), picture.readUInt32BE(16)]).toEqual(["PNG", 1600]);
  }
  expect(heatMap.equals(scatterPlot)).toBe(false);
});

test("a million positions are drawn, and far more are refused", async ({ page }) => {
  await open(page, { view: "table", rules: rulesOf("split-pairs"), ranges: square("1..1024") });
  await expect(page.locator(".counts")).toContainText("262144 losses");
  await page.getByLabel("Range of x").fill("1..10^18");
  await expect(page.getByRole("alert")).toContainText("at most 2000000 positions");
});
