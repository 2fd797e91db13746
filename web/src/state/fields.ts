/**
 * All that a visitor has typed and chosen.
 *
 * Links hold these fields by name, and old links must open. So a field may be added, with a value in
 * `BLANK`, but a change to one needs a new version in `link.ts`.
 */

import * as v from "valibot";

export const GAME_VIEWS = ["solve", "table", "law", "guess", "play"] as const;
export const PROBLEMS = ["threshold", "nim-count", "split-pairs", "coin-row"] as const;
export const DISPLAYS = ["grid", "scatter", "heat"] as const;
export const CODE_LANGUAGES = ["cpp", "python", "rust"] as const;
export const CHOICES = ["A", "B", "C", "D"] as const;
export const MOST_COLUMNS = 2000;

const natural = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const choice = v.nullable(v.picklist(CHOICES));
/** Names with their texts. A visitor chooses the names, so they are not the keys of an object. */
const pairs = v.array(v.tuple([v.string(), v.string()]));

export const Fields = v.object({
  view: v.picklist([...GAME_VIEWS, "contest", "exercise"]),

  // The editor has only line feeds, and the places of errors are counted in its text.
  rules: v.pipe(
    v.string(),
    v.transform((text) => text.replace(/\r\n?/g, "\n")),
  ),
  code: v.string(),
  params: pairs,
  misere: v.boolean(),
  trustsConjectures: v.boolean(),
  outcomesOnly: v.boolean(),
  showsGenus: v.boolean(),

  position: v.string(),

  ranges: pairs,
  tableParts: v.string(),
  tableCondition: v.string(),
  display: v.picklist(DISPLAYS),
  wrap: v.pipe(natural, v.minValue(1), v.maxValue(MOST_COLUMNS)),
  cell: v.nullable(natural),

  unknowns: v.array(v.string()),
  lawParts: v.string(),
  lawCondition: v.string(),
  codeLanguage: v.picklist(CODE_LANGUAGES),
  guessOf: v.picklist(["grundy", "outcome"]),
  guess: v.string(),

  start: v.string(),
  first: v.picklist(["user", "computer"]),
  moves: v.array(v.string()),
  typedMove: v.string(),
  help: v.nullable(v.picklist(["hint", "why"])),

  problem: v.picklist(PROBLEMS),
  inputs: pairs,
  step: natural,

  choices: v.strictTuple([choice, choice, choice, choice, choice]),
});

export type Fields = v.InferOutput<typeof Fields>;
export type Pairs = v.InferOutput<typeof pairs>;

/** The fields that belong to one game, and are cleared when another is picked. */
export const BLANK_GAME = {
  rules: "",
  code: "",
  params: [],
  misere: false,
  trustsConjectures: false,
  outcomesOnly: false,
  showsGenus: false,
  position: "",
  ranges: [],
  tableParts: "",
  tableCondition: "",
  display: "grid",
  wrap: 10,
  cell: null,
  unknowns: [],
  lawParts: "",
  lawCondition: "",
  guessOf: "grundy",
  guess: "",
  start: "",
  first: "user",
  moves: [],
  typedMove: "",
  help: null,
} satisfies Partial<Fields>;

export const BLANK: Fields = {
  ...BLANK_GAME,
  view: "solve",
  codeLanguage: "cpp",
  problem: "threshold",
  inputs: [],
  step: 0,
  choices: [null, null, null, null, null],
};

export function lookUp(pairs: Pairs, name: string): string | undefined {
  return pairs.find(([other]) => other === name)?.[1];
}

export function withPair(pairs: Pairs, name: string, text: string): Pairs {
  return [...pairs.filter(([other]) => other !== name), [name, text]];
}
