/** Links, reloads, and a stranger's text. */

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

import {
  answered,
  button,
  expect,
  linkTo,
  open,
  rulesOf,
  saved,
  showTab,
  test,
} from "./helpers.ts";

/** Links that a release has made, each with something that its page shows. Never change or drop one. */
const RELEASED = readFileSync(new URL("released-links.tsv", import.meta.url), "utf8");

test("every link that a release has made still opens", async ({ page }) => {
  for (const line of RELEASED.trim().split("\n")) {
    const [shown, hash] = line.split("\t");
    await page.goto("about:blank");
    await page.goto(`./${hash}`);
    await expect(page.getByRole("main")).toContainText(shown);
  }
});

test("a shared link has the question on the screen, and nothing else", async ({
  page,
  context,
}) => {
  await open(page, { view: "guess", rules: rulesOf("bash"), guess: "a private thought" });
  await showTab(page, "Solve");
  await page.getByLabel("Parameter m").fill("7");
  await page.getByLabel("Misère play").check();
  await page.getByLabel("Position", { exact: true }).fill("17");
  await button(page, "Share").click();
  await button(page, "Copy").click();
  await expect(button(page, "✓ Copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await expect(page).toHaveURL(link);

  const other = await context.newPage();
  await other.goto(`${link}).`);
  await expect(other.locator(".solution")).toContainText(/loses.*n = 17/s);
  await showTab(other, "Your guess");
  await expect(other.getByLabel("The Grundy value is")).toHaveValue("");
});

test("a reload loses nothing, even just after a key", async ({ page }) => {
  await open(page, { view: "table", rules: rulesOf("nim") });
  await page.getByLabel("Range of n").fill("5..9");
  await showTab(page, "Solve");
  await page.getByRole("textbox", { name: "Rules" }).press("ControlOrMeta+End");
  await page.keyboard.type("# mine");
  await page.reload();
  await expect(page.getByRole("textbox", { name: "Rules" })).toContainText("# mine");
  await showTab(page, "Table");
  await expect(page.locator(".cell")).toHaveText(["5", "6", "7", "8", "9"]);
});

test("a link that is pasted into an open page is followed, and Back returns", async ({ page }) => {
  await open(page, { view: "solve", rules: rulesOf("nim"), position: "41" });
  await page.goto(linkTo({ view: "solve", rules: rulesOf("half"), position: "63" }));
  await expect(page.locator(".solution")).toContainText(/loses.*n = 63/s);
  await page.goBack();
  await expect(page.locator(".solution")).toContainText(/wins.*n = 41/s);
});

test("a damaged link gets a message, and is never misread", async ({ page }) => {
  const good = linkTo({ view: "solve", rules: rulesOf("nim"), position: "41" });
  const bomb = deflateSync(JSON.stringify({ view: "solve", rules: " ".repeat(30 << 20) }));
  const damaged = [
    good.slice(0, -3),
    good.slice(0, 40) + (good[40] === "A" ? "B" : "A") + good.slice(41),
    "./#v1.",
    "./#%E0%A4%A",
    `./#v1.${bomb.toString("base64url")}`,
    linkTo({ view: "elsewhere" }),
    linkTo({ view: "table", wrap: -1 }),
    linkTo({ view: "solve", rules: 7 }),
    linkTo([]),
  ];
  for (const link of [
    ...damaged,
    good.replace("#v1", "#v2"),
    linkTo({ view: "solve", plus: "nim" }),
  ]) {
    await page.goto("about:blank");
    await page.goto(link);
    const cause = damaged.includes(link) ? "This link is damaged" : "a newer version";
    await expect(page.getByRole("alert")).toContainText(cause);
    await expect(page.locator(".solution")).toContainText("n = 1000000000000000000");
  }
});

test("a link whose moves or cell do not fit its game is refused by the library", async ({
  page,
}) => {
  await open(page, { view: "play", rules: rulesOf("nim"), start: "3", moves: ["3 → 7"] });
  await expect(page.getByRole("alert")).toContainText("cannot be answered");
  await button(page, "New game").click();
  await expect(page.locator(".stone")).toHaveCount(3);
  await open(page, { view: "table", rules: rulesOf("nim"), cell: 2 ** 50 });
  await expect(page.getByRole("alert")).toContainText("no position");
});

test("markup in rules, names and positions stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const rules = `# ${markup}\nparam __proto__ = 1\nposition constructor: text
    move constructor[__proto__..] if len(constructor) > 0`;
  const position = `"=${markup}"`;
  await open(page, {
    view: "solve",
    rules,
    position,
    start: position,
    ranges: [["constructor", position]],
  });
  for (const view of ["Solve", "Table", "Play"]) {
    await showTab(page, view);
    await expect(page.getByRole("tabpanel").locator(".answer").first()).toContainText(markup);
    await expect(page.getByRole("main").locator("img[src]")).toHaveCount(0);
  }
  await showTab(page, "Table");
  expect(String(await saved(page, "Save as CSV"))).toContain(`\n"""=${markup}""",`);
  await page.getByLabel("Parameter __proto__").fill(markup);
  await answered(page);
  await expect(page.getByRole("alert")).toContainText("<img");
});
