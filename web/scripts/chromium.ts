/** Finding Chromium for the tests and the benchmark, and installing it if there is none. */

import { existsSync } from "node:fs";
import { join } from "node:path";

import { chromium } from "@playwright/test";

import { PROJECT, findOnPath, giveUp, run } from "./programs.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function find(): string | undefined {
  const candidates = [...NAMES.map(findOnPath), chromium.executablePath()];
  return candidates.find((path) => path !== undefined && existsSync(path));
}

function install(): void {
  if (process.getuid?.() === 0 && findOnPath("apt-get") && run("apt-get", "update", "-qq")) {
    run("apt-get", "install", "-y", "-qq", "chromium");
  } else {
    const playwright = join(PROJECT, "web", "node_modules", "playwright", "cli.js");
    run(process.execPath, playwright, "install", "--no-shell", "chromium");
  }
}

export function provideChromium(): string {
  if (process.env.CHROMIUM) {
    return process.env.CHROMIUM;
  }
  if (!find()) {
    install();
  }
  return find() ?? giveUp("Chromium is missing. Install it, or set CHROMIUM to its path.");
}
