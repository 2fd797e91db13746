/** The scatter plot of one range: a mark for each position, at the height of its value. */

import type { Axis, Outcome } from "../../../library/protocol.ts";
import { text } from "../../../text/index.ts";
import type { Cells } from "../cells.ts";
import { type Side, sideOf } from "../plane.ts";
import type { Drawing, LegendEntry, Sheet } from "./frame.ts";
import { heightAround, paintFrame, roomOn } from "./frame.ts";
import { drawMark } from "./marks.ts";

const HEIGHTS = { values: 360, outcomes: 150 };
/** Marks shrink as they crowd: this many radii fit in their spacing, within the two bounds. */
const RADII = { least: 1, most: 3.5, inSpacing: 14 };
/** A table of outcomes has these levels, from the bottom. */
const OUTCOME_LEVELS = ["loss", "draw", "win"] as const;
/** Losses come last, so that they are drawn on top. */
const DRAWING_ORDER = ["win", "draw", "loss"] as const;
/** The pointer finds marks this many pixels to either side. */
const REACH = 10;
/** One mark stands for all that fall in a square of this side, which bounds the work of drawing. */
const GRAIN = 1.5;

export function outcomesIn({ table }: Cells): Outcome[] {
  const counts = { loss: table.losses, draw: table.draws, win: table.wins };
  return OUTCOME_LEVELS.filter((outcome) => counts[outcome] !== "0");
}

export function markLegend(sheet: Sheet, outcomes: Outcome[]): LegendEntry[] {
  return outcomes.map((outcome) => ({
    label: text.value.outcomes[outcome],
    drawSwatch: (pen, centre) => drawMark(pen, outcome, centre, 4, sheet.palette[outcome]),
  }));
}

function sideOfValues(cells: Cells): Side {
  const t = text.value;
  const side = { title: t.quantities[cells.table.quantity], first: 0n, stride: 1 };
  if (cells.hasValues) {
    return { ...side, first: BigInt(cells.table.lowest), count: cells.topLevel + 1 };
  }
  const names = OUTCOME_LEVELS.map((outcome) => t.table.letters[outcome]);
  return { ...side, count: names.length, names };
}

export function scatterPlot(sheet: Sheet, cells: Cells, axis: Axis): Drawing {
  const up = sideOfValues(cells);
  const box = { ...roomOn(sheet, up), height: cells.hasValues ? HEIGHTS.values : HEIGHTS.outcomes };
  const spacing = box.width / Math.sqrt(cells.count);
  const radius = Math.max(RADII.least, Math.min(RADII.most, spacing / RADII.inSpacing));

  const levelOf = (cell: number): number =>
    cells.hasValues ? cells.level(cell) : OUTCOME_LEVELS.indexOf(cells.outcome(cell) ?? "loss");
  const xOf = (cell: number): number => box.left + ((cell + 0.5) / cells.count) * box.width;
  const yOf = (cell: number): number =>
    box.top + box.height * (1 - (levelOf(cell) + 0.5) / up.count);

  function paint(pen: CanvasRenderingContext2D): void {
    const legend = markLegend(sheet, outcomesIn(cells));
    paintFrame(pen, sheet, { box, across: sideOf(axis), up, runsDown: false, legend });
    for (const outcome of DRAWING_ORDER) {
      // The marks go from left to right, so it is enough to know the last column that each line had.
      const lastColumn = new Int32Array(Math.ceil(heightAround(box) / GRAIN));
      for (let cell = 0; cell < cells.count; cell++) {
        if (cells.outcome(cell) !== outcome) {
          continue;
        }
        const [column, line] = [Math.floor(xOf(cell) / GRAIN), Math.floor(yOf(cell) / GRAIN)];
        if (lastColumn[line] !== column) {
          lastColumn[line] = column;
          drawMark(pen, outcome, [xOf(cell), yOf(cell)], radius, sheet.palette[outcome]);
        }
      }
    }
  }

  function nearestCell(x: number, y: number): number | undefined {
    const cellAbove = (pixel: number): number => ((pixel - box.left) / box.width) * cells.count;
    const end = Math.min(cells.count, cellAbove(x + REACH));
    let nearest: number | undefined;
    let least = Infinity;
    for (let cell = Math.max(0, Math.floor(cellAbove(x - REACH))); cell < end; cell++) {
      const distance = (xOf(cell) - x) ** 2 + (yOf(cell) - y) ** 2;
      if (distance < least && cells.outcome(cell)) {
        [nearest, least] = [cell, distance];
      }
    }
    return nearest;
  }

  return {
    height: heightAround(box),
    paint,
    cellAt: nearestCell,
    boxOf: (cell) => ({ left: xOf(cell) - 5, top: yOf(cell) - 5, width: 10, height: 10 }),
    step: (cell, [right, down]) => Math.max(0, Math.min(cell + right - down, cells.count - 1)),
  };
}
