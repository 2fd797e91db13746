/** What the tests and the benchmark both need: rules, links, and the size of the built page. */

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";

import { PROJECT } from "./programs.ts";

export function rulesOf(name: string): string {
  return readFileSync(join(PROJECT, "games", `${name}.game`), "utf8");
}

/** Makes a link as its documentation says, with none of the page's code. */
export function linkTo(fields: object): string {
  return `./#v1.${deflateSync(JSON.stringify(fields)).toString("base64url")}`;
}

export function builtFiles(): string[] {
  return readdirSync(join(PROJECT, "web", "dist"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((file) => join(file.parentPath, file.name));
}

export function gzippedSize(files: string[]): number {
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
}
