/** A table of one or two ranges, laid out in columns and rows. */

import type { Axis } from "../../library/protocol.ts";

/** The `count` places along one side. They stand for `first`, and so on up by `stride`. */
export interface Side {
  title: string;
  first: bigint;
  stride: number;
  count: number;
  /** Words that stand in place of the numbers. */
  names?: string[];
}

export interface Plane {
  columns: Side;
  rows: Side;
  /** Whether one range is broken into rows, which then run down the page as lines of text do. */
  isWrapped: boolean;
  cellAt: (column: number, row: number) => number;
  placeOf: (cell: number) => [column: number, row: number];
}

export function sideOf({ name, first, length }: Axis): Side {
  return { title: name, first: BigInt(first), stride: 1, count: length };
}

export function numberAt(side: Side, place: number): bigint {
  return side.first + BigInt(place) * BigInt(side.stride);
}

/** The first range runs across and the second along the rows. One range alone has `wrap` cells a row. */
export function planeOf(across: Axis, along: Axis | undefined, wrap: number): Plane {
  if (along) {
    return {
      columns: sideOf(across),
      rows: sideOf(along),
      isWrapped: false,
      cellAt: (column, row) => column * along.length + row,
      placeOf: (cell) => [Math.floor(cell / along.length), cell % along.length],
    };
  }
  const width = Math.min(wrap, across.length);
  return {
    columns: { title: "+", first: 0n, stride: 1, count: width },
    rows: { ...sideOf(across), stride: width, count: Math.ceil(across.length / width) },
    isWrapped: true,
    cellAt: (column, row) => row * width + column,
    placeOf: (cell) => [cell % width, Math.floor(cell / width)],
  };
}

/** The cell that is some columns and rows away, or the nearest one inside the table's `count` cells. */
export function moved(plane: Plane, count: number, cell: number, by: [number, number]): number {
  const clamp = (place: number, side: Side): number => Math.max(0, Math.min(place, side.count - 1));
  const [column, row] = plane.placeOf(cell);
  const target = plane.cellAt(clamp(column + by[0], plane.columns), clamp(row + by[1], plane.rows));
  return Math.min(target, count - 1);
}

/** With Shift held, an arrow key goes this many cells. */
const LONG_STEP = 10;

/** How many columns to the right, and rows down the screen, a key asks for. */
export function stepOfKey(event: KeyboardEvent): [number, number] | undefined {
  const length = event.shiftKey ? LONG_STEP : 1;
  const steps: Partial<Record<string, [number, number]>> = {
    ArrowLeft: [-length, 0],
    ArrowRight: [length, 0],
    ArrowUp: [0, -length],
    ArrowDown: [0, length],
    Home: [-Infinity, 0],
    End: [Infinity, 0],
  };
  return steps[event.key];
}
