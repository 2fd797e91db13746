/** What the ways of showing a table have in common. */

import { text } from "../../text/index.ts";
import type { Cells } from "./cells.ts";

export interface DisplayProps {
  cells: Cells;
  /** The cell that the keys move from. */
  cursor: number;
  /** The cell that has been solved. */
  selected: number | null;
  onCursor: (cell: number) => void;
  onHover: (cell: number | undefined) => void;
  onSelect: (cell: number) => void;
}

/** What is written in a cell: its value, or else the letter of its outcome. */
export function shortText(cells: Cells, cell: number): string {
  const outcome = cells.outcome(cell);
  return outcome ? (cells.value(cell) ?? text.value.table.letters[outcome]) : "·";
}

/** A cell's position and its value, in words. */
export function fullText(cells: Cells, cell: number): string {
  const t = text.value;
  const outcome = cells.outcome(cell);
  if (!outcome) {
    return t.table.emptyCell(cells.position(cell));
  }
  const value = cells.value(cell);
  const named = value === undefined ? undefined : t.table.value(cells.table.quantity, value);
  return t.table.cell(cells.position(cell), named, t.outcomes[outcome]);
}
