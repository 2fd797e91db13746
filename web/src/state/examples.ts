/** Questions to begin with: for each game of the catalogue, for any other game, and for the contests. */

import type { Variable } from "../library/protocol.ts";
import { BLANK_GAME, type Fields, type Pairs } from "./fields.ts";

/** A visitor arrives on this game. */
export const FIRST_GAME = "kayles";

function square(range: string): Pairs {
  return [
    ["x", range],
    ["y", range],
  ];
}

const EXAMPLES = {
  threshold: { position: "10^18", start: "31", wrap: 13 },
  "split-pairs": {
    position: "10^18,10^17 6,9",
    start: "6,9 4,7",
    ranges: square("1..64"),
    display: "heat",
  },
  "coin-row": {
    ranges: [
      ["i", "0..5"],
      ["limit", "1..4"],
    ],
  },
  nim: { position: "3 4 5", start: "3 4 5" },
  bash: { position: "10^18 21", start: "21", wrap: 12 },
  subtraction: { position: "10^18 20", start: "20", wrap: 14 },
  wythoff: { position: "12,18", start: "9,12", ranges: square("0..39"), display: "heat" },
  "fibonacci-nim": { position: "100", start: "20" },
  euclid: { position: "34,12", start: "25,7", ranges: square("1..60"), display: "heat" },
  lasker: { position: "10^9 7 12", start: "4 7", wrap: 12 },
  kayles: { position: "7 12 10^18", start: "6 10", ranges: [["n", "0..119"]], wrap: 12 },
  dawson: { position: "10^9 15", start: "13", ranges: [["n", "0..169"]], wrap: 17 },
  grundy: { position: "1000", start: "15", ranges: [["n", "0..3000"]], display: "scatter" },
  officers: { position: "1000", start: "13", ranges: [["n", "0..3000"]], display: "scatter" },
  squares: { position: "1000", start: "29", ranges: [["n", "0..5000"]], display: "scatter" },
  primes: { position: "1000", start: "30", ranges: [["n", "0..999"]], display: "scatter" },
  half: { position: "10^18", start: "20", ranges: [["n", "0..300"]], display: "scatter" },
  "powers-of-two": { position: "10^18", start: "20", wrap: 12 },
  "mock-turtles": { position: "2 5 9", start: "2 5 9", ranges: [["n", "1..60"]] },
  ruler: { position: "4 6 12", start: "4 6", ranges: [["n", "1..128"]], wrap: 16 },
  moore: {
    position: "5,9,12",
    start: "3,5,6",
    ranges: [...square("0..15"), ["z", "5"]],
  },
  staircase: {
    position: "3,1,4,2",
    start: "3,1,4,2",
    ranges: [
      ["a", "0..9"],
      ["b", "1"],
      ["c", "0..9"],
      ["d", "2"],
    ],
  },
  chomp: { position: "[5,5,5]", start: "[5,5,5,5]", ranges: [["rows", "[1..4]*1..3"]] },
  "either-end": {
    ranges: [
      ["i", "0..6"],
      ["j", "0..6"],
    ],
  },
  "put-or-take": { position: "11", start: "11", ranges: [["n", "0..99"]] },
} satisfies Record<string, Partial<Fields>>;

export type GameName = keyof typeof EXAMPLES;

export function isGameName(name: string | undefined): name is GameName {
  return name !== undefined && Object.hasOwn(EXAMPLES, name);
}

/** The fields of a game that has just been picked. */
export function newGame(rules: string, name?: string): Partial<Fields> {
  return { ...BLANK_GAME, ...(isGameName(name) ? EXAMPLES[name] : {}), rules };
}

const EXAMPLE_VALUES = { list: "[3,1,2]", text: "abba", other: "[]" };
const EXAMPLE_HEAPS = [12, 7, 5, 3];

/** The position that an empty field stands for. */
export function examplePosition(variables: Variable[]): string {
  const needed = variables.slice(0, variables.findLastIndex((each) => !each.hasDefault) + 1);
  const value = ({ kind }: Variable, place: number): string =>
    kind === "number" ? String(EXAMPLE_HEAPS[place] ?? 1) : EXAMPLE_VALUES[kind];
  return needed.map(value).join(",");
}

/** The range that an empty field stands for. A variable with a default needs none. */
export function exampleRange(variable: Variable, variables: Variable[]): string {
  if (variable.hasDefault) {
    return "";
  }
  const needed = variables.filter((each) => !each.hasDefault).length;
  const numbers = ["0..99", "0..15"][needed - 1] ?? "0..3";
  return { number: numbers, list: "[0..3]*1..3", text: '"ab"*1..5', other: "[]" }[variable.kind];
}

export const SAMPLE_INPUTS: Record<Fields["problem"], string> = {
  threshold: "2 31\n6 8\n3 5\n",
  "nim-count": "3\n2 4 5\n",
  "split-pairs": "2\n4\n1 2 3 1\n6\n1 1 1 1 1 1\n",
  "coin-row": "5\n1\n3\n1\n7\n2\n",
};
