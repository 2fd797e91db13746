/** Times the built page beside the native command line, in one run. `docs/performance.md` has the figures. */

import { spawnSync } from "node:child_process";

import { type Browser, chromium } from "@playwright/test";
import { preview } from "vite";

import type { Reply, Request } from "../src/library/protocol.ts";
import type { Fields } from "../src/state/fields.ts";
import { provideChromium } from "./chromium.ts";
import { builtFiles, gzippedSize, linkTo, rulesOf } from "./fixtures.ts";
import { provideCommandLine } from "./programs.ts";

const RUNS = 5;
/** A new tab keeps both cores busy for a while, and that is no part of loading the page. */
const TAB_SETTLING_MS = 1000;
const PATIENCE_MS = 120_000;

interface Job {
  name: string;
  /** With no fields, the page is opened as a new visitor opens it. */
  fields?: Partial<Fields>;
  command: string[];
  input?: string;
  targetMs?: number;
}

function table(name: string, ranges: Fields["ranges"]): Pick<Job, "fields" | "command"> {
  return {
    fields: { view: "table", rules: rulesOf(name), ranges, display: "heat" },
    command: ["table", name, ...ranges.map((range) => range.join("=")), "--summary"],
  };
}

function solve(name: string, position: string): Pick<Job, "fields" | "command"> {
  return {
    fields: { view: "solve", rules: rulesOf(name), position },
    command: ["solve", name, position],
  };
}

function law(name: string): Pick<Job, "fields" | "command"> {
  return { fields: { view: "law", rules: rulesOf(name) }, command: ["law", name] };
}

function judge(problem: Fields["problem"], input: string): Omit<Job, "name"> {
  const fields = { view: "contest", problem, inputs: [[problem, input]] } satisfies Job["fields"];
  return { fields, command: ["judge", problem], input };
}

const square = (range: string): Fields["ranges"] => ["x", "y"].map((name) => [name, range]);
const coins = Array.from({ length: 20_000 }, (_, place) => (place * place) % 97);

const JOBS: Job[] = [
  { name: "the first answer", command: ["solve", "kayles", "7", "12", "10^18"], targetMs: 1000 },
  { name: "both laws of split pairs", ...law("split-pairs"), targetMs: 2000 },
  { name: "both laws of Lasker's Nim", ...law("lasker") },
  { name: "grundy, the value of 10^6", ...solve("grundy", "10^6") },
  { name: "chomp, the value of 8 × 8", ...solve("chomp", "[8,8,8,8,8,8,8,8]") },
  { name: "wythoff, values to 1000²", ...table("wythoff", square("0..999")) },
  { name: "euclid, values to 1000²", ...table("euclid", square("0..999")) },
  { name: "squares, values to 10^6", ...table("squares", [["n", "0..10^6"]]) },
  {
    name: "threshold, {13,22,39,48,61}, m = 10^18",
    ...judge("threshold", "5 1000000000000000000 1 13 1 22 1 39 1 48 1 61"),
  },
  { name: "coin-row, n = 20,000", ...judge("coin-row", `${coins.length} ${coins.join(" ")}`) },
];

interface Times {
  /** From the start of loading until the answer has been painted. */
  page: number;
  /** From the question's being sent to the worker until its answer is back. */
  work: number;
  /** The longest that the page's own thread was busy at a stretch. */
  pause: number;
}

/** This runs in the page, before any script of its own. */
function watchForAnswer(): void {
  const times = new Promise<Times>((resolve) => {
    let [work, pause] = [0, 0];
    window.Worker = class extends Worker {
      override postMessage(request: Request): void {
        const sent = performance.now();
        if (["solve", "laws", "table", "judge"].includes(request.method)) {
          this.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
            work ||= "result" in data ? performance.now() - sent : 0;
          });
        }
        super.postMessage(request);
      }
    };
    new PerformanceObserver((tasks) => {
      pause = Math.max(pause, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
    const look = (): void => {
      const canvas = document.querySelector("canvas");
      const isPainted = !canvas || canvas.width === canvas.clientWidth;
      if (document.querySelector(".solution, .law, .counts, .output") && isPainted) {
        const page = performance.now();
        setTimeout(() => resolve({ page, work, pause }), 100);
      } else {
        requestAnimationFrame(look);
      }
    };
    look();
  });
  Object.assign(window, { times });
}

/** Each run has a context of its own, and so an empty cache. */
async function timePage(browser: Browser, address: string, job: Job): Promise<Times> {
  const context = await browser.newContext({ locale: "en" });
  const page = await context.newPage();
  await page.waitForTimeout(TAB_SETTLING_MS);
  await page.addInitScript(watchForAnswer);
  await page.goto(job.fields ? new URL(linkTo(job.fields), address).href : address);
  const times = await page.waitForFunction(
    () => (window as unknown as { times: Promise<Times> }).times,
    undefined,
    { timeout: PATIENCE_MS },
  );
  const result = await times.jsonValue();
  await context.close();
  return result;
}

function timeCommand(program: string, job: Job): number {
  const start = performance.now();
  const { status } = spawnSync(program, [...job.command, "--threads", "1"], { input: job.input });
  if (status !== 0) {
    throw new Error(`sprague ${job.command.join(" ")} has failed`);
  }
  return performance.now() - start;
}

function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? NaN;
}

const program = provideCommandLine("release");
const server = await preview({ logLevel: "silent" });
const address = server.resolvedUrls?.local[0] ?? "";
const browser = await chromium.launch({ executablePath: provideChromium() });
const filter = process.argv[2] ?? "";
const ms = (time: number): string => `${time.toFixed(0)} ms`;

console.log(`${(gzippedSize(builtFiles()) / 2 ** 20).toFixed(2)} MiB gzipped\n`);
console.log(
  "| Job | Page | Target | Work | Native | Ratio | Longest pause |\n|---|--:|--:|--:|--:|--:|--:|",
);
for (const job of JOBS.filter(({ name }) => name.includes(filter))) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    runs.push({ native: timeCommand(program, job), ...(await timePage(browser, address, job)) });
  }
  const page = median(runs.map((each) => each.page));
  const work = median(runs.map((each) => each.work));
  const native = median(runs.map((each) => each.native));
  const pause = median(runs.map((each) => each.pause));
  const verdict = job.targetMs !== undefined && page > job.targetMs ? ", missed" : "";
  const target = job.targetMs === undefined ? "" : ms(job.targetMs) + verdict;
  const ratio = `${(work / native).toFixed(1)}×`;
  console.log(
    `| ${[job.name, ms(page), target, ms(work), ms(native), ratio, ms(pause)].join(" | ")} |`,
  );
}
await browser.close();
await server.close();
