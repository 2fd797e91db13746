/** Reading the arrays of a table. */

import type { Outcome, Table } from "../../library/protocol.ts";

const OUTCOMES = [undefined, "loss", "win", "draw"] as const;

export class Cells {
  readonly table: Table;
  readonly count: number;
  /** The highest `level` of any cell. */
  readonly topLevel: number = 0;
  readonly #levels: DataView;
  readonly #otherTotals: DataView;

  constructor(table: Table) {
    const viewOf = (bytes: Uint8Array): DataView =>
      new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.table = table;
    this.count = table.outcomes.length;
    this.#levels = viewOf(table.levels);
    this.#otherTotals = viewOf(table.otherTotals);
    for (let cell = 0; this.hasValues && cell < this.count; cell++) {
      this.topLevel = Math.max(this.topLevel, this.level(cell));
    }
  }

  /** Whether the cells have numbers, and not only outcomes. */
  get hasValues(): boolean {
    return this.#levels.byteLength > 0;
  }

  /** An empty cell has none. */
  outcome(cell: number): Outcome | undefined {
    return OUTCOMES[this.table.outcomes[cell] ?? 0];
  }

  /** How far the value is above the table's lowest. It may be rounded, so it is only for drawing. */
  level(cell: number): number {
    const low = this.#levels.getUint32(8 * cell, true);
    return this.#levels.getUint32(8 * cell + 4, true) * 2 ** 32 + low;
  }

  /** How far a level is from the lowest to the highest, from 0 to 1. */
  shareOf(level: number): number {
    return level / Math.max(1, this.topLevel);
  }

  /** The exact Grundy value, both totals, or the genus. A table of outcomes has none of those. */
  value(cell: number): string | undefined {
    if (!this.hasValues) {
      return this.table.genera[cell];
    }
    const first = BigInt(this.table.lowest) + this.#levels.getBigUint64(8 * cell, true);
    if (this.table.quantity === "score") {
      return `${String(first)}:${String(this.#otherTotals.getBigInt64(8 * cell, true))}`;
    }
    return String(first);
  }

  /** The position, as far as it varies in the table: `x = 3, y = 5`. */
  position(cell: number): string {
    const { axes, labels } = this.table;
    const innerLength = axes[1]?.length ?? 1;
    const offsets = [Math.floor(cell / innerLength), cell % innerLength];
    const named = axes.map(
      ({ name, first }, index) =>
        `${name} = ${String(BigInt(first) + BigInt(offsets[index] ?? 0))}`,
    );
    return labels[cell] ?? named.join(", ");
  }

  firstFilled(): number {
    return this.table.outcomes.findIndex((outcome) => outcome !== 0);
  }
}
