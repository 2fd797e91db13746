/** The fields as they now are, and the two ways to change them. */

import { batch, signal } from "@preact/signals";

import { BLANK, type Fields } from "./fields.ts";

/** A question is asked once the keys have been still for this long. */
const TYPING_PAUSE_MS = 350;

export const fields = signal(BLANK);
export const isTyping = signal(false);

let pause: ReturnType<typeof setTimeout> | undefined;

/** Changes fields, and lets the page answer at once. */
export function choose(changes: Partial<Fields>): void {
  clearTimeout(pause);
  batch(() => {
    apply(changes);
    isTyping.value = false;
  });
}

/** Changes fields that are being typed, and lets the page answer after a pause. */
export function type(changes: Partial<Fields>): void {
  clearTimeout(pause);
  pause = setTimeout(() => (isTyping.value = false), TYPING_PAUSE_MS);
  batch(() => {
    apply(changes);
    isTyping.value = true;
  });
}

/** Makes the changes, and clears what they leave with no meaning, such as the moves of another game. */
function apply(changes: Partial<Fields>): void {
  const changesAny = (...names: (keyof Fields)[]): boolean => names.some((name) => name in changes);
  const changesGame = changesAny("rules", "params", "misere");
  const cleared: Partial<Fields> = {};
  if (changesGame || changesAny("start", "first")) {
    cleared.moves = [];
  }
  if (cleared.moves || changesAny("moves")) {
    cleared.typedMove = "";
    cleared.help = null;
  }
  if (changesGame || changesAny("ranges", "tableParts", "tableCondition")) {
    cleared.cell = null;
  }
  if (changesAny("problem", "inputs")) {
    cleared.step = 0;
  }
  fields.value = { ...fields.value, ...cleared, ...changes };
}
