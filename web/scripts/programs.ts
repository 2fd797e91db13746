/** Running the programs that the build and the tests need. */

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

/** Runs a program with its output shown, and says whether it succeeded. */
export function run(program: string, ...args: string[]): boolean {
  return spawnSync(program, args, { cwd: PROJECT, stdio: "inherit" }).status === 0;
}

/** What a program prints, unless it fails or is not installed. */
export function outputOf(program: string, ...args: string[]): string | undefined {
  const result = spawnSync(program, args, { cwd: PROJECT, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

export function findOnPath(program: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, program)).find(existsSync);
}

/** Ends the script with a message that says what to do. */
export function giveUp(advice: string): never {
  console.error(`\nerror: ${advice}`);
  process.exit(1);
}

/** The folder in which Cargo builds. */
export function targetFolder(): string {
  const metadata = outputOf("cargo", "metadata", "--no-deps", "--format-version", "1");
  if (metadata === undefined) {
    giveUp("Cargo does not run here. Install Rust 1.95 or later from https://rustup.rs.");
  }
  return (JSON.parse(metadata) as { target_directory: string }).target_directory;
}

/** The `sprague` command that the page is compared with. It is built, unless SPRAGUE names one. */
export function provideCommandLine(profile: "dev" | "release"): string {
  if (process.env.SPRAGUE) {
    return process.env.SPRAGUE;
  }
  if (!run("cargo", "build", "--locked", "--bin", "sprague", "--profile", profile)) {
    giveUp("The command line did not compile. Cargo's message is above.");
  }
  return join(targetFolder(), profile === "dev" ? "debug" : "release", "sprague");
}
