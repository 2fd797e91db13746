/** The game in the editor, as the library has read it. */

import { computed, effect, signal } from "@preact/signals";

import { reader } from "../library/client.ts";
import type { Declarations, Diagnostic, Reference, Scope, Setup } from "../library/protocol.ts";
import { FIRST_GAME, newGame } from "./examples.ts";
import { type Fields, lookUp } from "./fields.ts";
import { limits } from "./preferences.ts";
import { fields, isTyping } from "./workspace.ts";

/** The catalogue and the words of the language. The page is drawn only once this is filled. */
export const reference = signal<Reference>({
  games: [],
  reservedWords: [],
  unreservedWords: [],
  functions: [],
  blanks: [],
});

interface Reading {
  rules?: string;
  diagnostics: Diagnostic[];
  /** While the rules are wrong these are the last good ones, so that the forms keep their fields. */
  declarations: Declarations;
}

export const reading = signal<Reading>({
  diagnostics: [],
  declarations: { variables: [], params: [] },
});

export const rules = computed(() => fields.value.rules);
export const declarations = computed(() => reading.value.declarations);

/** Whether the fields make a whole question: nobody is typing, and the forms fit the rules. */
export const isSettled = computed(() => !isTyping.value && reading.value.rules === rules.value);

/** Has the rules read, and from then on read again whenever they change. */
export async function keepReading(): Promise<void> {
  await read(rules.value);
  effect(() => {
    const text = rules.value;
    if (!isTyping.value && reading.value.rules !== text) {
      void read(text);
    }
  });
}

async function read(text: string): Promise<void> {
  const { value } = await reader.ask("outline", text, { limits: limits.peek() });
  if (text === rules.peek()) {
    reading.value = {
      rules: text,
      diagnostics: value?.diagnostics ?? [],
      declarations: value?.declarations ?? declarations.value,
    };
  }
}

/** The name of the catalogue's game that has just these rules. */
export function nameOfRules(text: string): string | undefined {
  return reference.value.games.find(([, rules]) => rules === text)?.[0];
}

export function catalogueGame(name = FIRST_GAME): Partial<Fields> {
  return newGame(lookUp(reference.value.games, name) ?? "", name);
}

function isParam(name: string): boolean {
  return declarations.value.params.some((param) => param.name === name);
}

/** The game for a question. A field counts only while it is on the screen. */
export const setup = computed<Setup>(() => {
  const { rules, params, misere, trustsConjectures } = fields.value;
  const replaced = params.filter(([name, value]) => isParam(name) && value.trim() !== "");
  return { rules, params: replaced, misere, trustsConjectures };
});

export const scope = computed<Scope>(() => {
  const { unknowns, lawParts, lawCondition } = fields.value;
  return { unknowns: unknowns.filter(isParam), parts: lawParts, condition: lawCondition };
});

/** What to ask for. With nothing, the library gives the most that the game has. */
export const wanted = computed(() => (fields.value.outcomesOnly ? "outcome" : undefined));

/** The same for a position or a table, which under misère play may have its genus. */
export const wantedOfPositions = computed(() =>
  fields.value.misere && fields.value.showsGenus ? "genus" : wanted.value,
);
