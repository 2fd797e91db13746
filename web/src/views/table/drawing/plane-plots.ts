/** Plots with a square for each position: the heat map, and the scatter plot of the losses. */

import type { Outcome } from "../../../library/protocol.ts";
import { text } from "../../../text/index.ts";
import type { Cells } from "../cells.ts";
import { shortText } from "../display.ts";
import { type Plane, moved } from "../plane.ts";
import type { Box, Drawing, LegendEntry, Sheet } from "./frame.ts";
import { FONT, heightAround, paintFrame, roomOn } from "./frame.ts";
import { HEAT, drawMark, rampColour } from "./marks.ts";
import { markLegend, outcomesIn } from "./scatter.ts";

const TALLEST_PLOT = 520;
const LARGEST_SQUARE = 40;
/** Positions share a square where each would get less than this, which bounds the work of drawing. */
const SMALLEST_SQUARE = 2;
/** A square of this side has room for its value. */
const SIDE_FOR_TEXT = 20;
/** On this first share of the ramp, white letters read better than black. */
const DARK_END_OF_RAMP = 0.1;
const LEGEND_STEPS = 3;

/** The squares of a plot, each with the cell that it shows. */
interface Squares {
  box: Box;
  each: (visit: (cell: number, outcome: Outcome, square: Box) => void) => void;
  drawing: Omit<Drawing, "paint">;
}

function layOut(sheet: Sheet, cells: Cells, plane: Plane): Squares {
  const room = roomOn(sheet, plane.rows);
  const fit = (count: number, length: number): { squares: number; side: number } => {
    const squares = Math.min(count, Math.floor(length / SMALLEST_SQUARE));
    return { squares, side: Math.min(LARGEST_SQUARE, length / squares) };
  };
  const [across, up] = [fit(plane.columns.count, room.width), fit(plane.rows.count, TALLEST_PLOT)];
  if (plane.columns.count === plane.rows.count && across.squares === up.squares) {
    across.side = up.side = Math.min(across.side, up.side);
  }
  const box = { ...room, width: across.squares * across.side, height: up.squares * up.side };

  const squareOf = (column: number, row: number): number => {
    const line = Math.floor((row * up.squares) / plane.rows.count);
    const fromTop = plane.isWrapped ? line : up.squares - 1 - line;
    return fromTop * across.squares + Math.floor((column * across.squares) / plane.columns.count);
  };
  const boxOfSquare = (square: number): Box => ({
    left: box.left + (square % across.squares) * across.side,
    top: box.top + Math.floor(square / across.squares) * up.side,
    width: across.side,
    height: up.side,
  });

  // Where positions share a square, a loss among them shows, since those are what people look for.
  const shown = new Int32Array(across.squares * up.squares).fill(-1);
  for (let column = 0; column < plane.columns.count; column++) {
    for (let row = 0; row < plane.rows.count; row++) {
      const cell = plane.cellAt(column, row);
      const square = squareOf(column, row);
      const outcome = cells.outcome(cell);
      if (outcome === "loss" || (outcome && shown[square] === -1)) {
        shown[square] = cell;
      }
    }
  }

  return {
    box,
    each: (visit) =>
      shown.forEach((cell, square) => {
        const outcome = cell >= 0 && cells.outcome(cell);
        if (outcome) {
          visit(cell, outcome, boxOfSquare(square));
        }
      }),
    drawing: {
      height: heightAround(box),
      boxOf: (cell) => boxOfSquare(squareOf(...plane.placeOf(cell))),
      step: (cell, [right, down]) =>
        moved(plane, cells.count, cell, [right, plane.isWrapped ? down : -down]),
      cellAt: (x, y) => {
        const column = Math.floor((x - box.left) / across.side);
        const line = Math.floor((y - box.top) / up.side);
        const isInside = 0 <= column && column < across.squares;
        const cell = isInside ? shown[line * across.squares + column] : undefined;
        return cell === -1 ? undefined : cell;
      },
    },
  };
}

function sidesOf(plane: Plane): { across: Plane["columns"]; up: Plane["rows"]; runsDown: boolean } {
  return { across: plane.columns, up: plane.rows, runsDown: plane.isWrapped };
}

/** A colour for each position. */
export function heatMap(sheet: Sheet, cells: Cells, plane: Plane): Drawing {
  const { box, each, drawing } = layOut(sheet, cells, plane);
  const isOnRamp = (outcome: Outcome): boolean =>
    cells.hasValues && (outcome !== "loss" || cells.table.quantity === "score");

  function paint(pen: CanvasRenderingContext2D): void {
    paintFrame(pen, sheet, { box, ...sidesOf(plane), legend: heatLegend(sheet, cells) });
    // Squares meet at whole pixels of the screen, or else seams would show between them.
    const scale = pen.getTransform().a;
    const snap = (length: number): number => Math.round(length * scale) / scale;
    pen.font = FONT;
    pen.textAlign = "center";
    each((cell, outcome, { left, top, width, height }) => {
      const share = isOnRamp(outcome) ? cells.shareOf(cells.level(cell)) : undefined;
      pen.fillStyle = share === undefined ? HEAT[outcome] : rampColour(share);
      const [x, y] = [snap(left), snap(top)];
      pen.fillRect(x, y, snap(left + width) - x, snap(top + height) - y);
      if (Math.min(width, height) >= SIDE_FOR_TEXT) {
        const isDark = share === undefined ? outcome === "loss" : share < DARK_END_OF_RAMP;
        pen.fillStyle = isDark ? "white" : "black";
        pen.fillText(shortText(cells, cell), left + width / 2, top + height / 2, width - 2);
      }
    });
  }
  return { ...drawing, paint };
}

function heatLegend(sheet: Sheet, cells: Cells): LegendEntry[] {
  const entry = (label: string, colour: string): LegendEntry => ({
    label,
    drawSwatch: (pen, [x, y]) => {
      pen.fillStyle = colour;
      pen.fillRect(x - 6, y - 6, 12, 12);
      pen.strokeStyle = sheet.palette.rule;
      pen.strokeRect(x - 6.5, y - 6.5, 13, 13);
    },
  });
  const ofOutcome = (outcome: Outcome): LegendEntry =>
    entry(text.value.outcomes[outcome], HEAT[outcome]);
  if (!cells.hasValues) {
    return outcomesIn(cells).map(ofOutcome);
  }
  const hasDarkLosses = cells.table.quantity === "grundy" && cells.table.losses !== "0";
  const least = hasDarkLosses ? 1 : 0;
  const levels = Array.from({ length: LEGEND_STEPS + 1 }, (_, step) =>
    Math.round(least + ((cells.topLevel - least) * step) / LEGEND_STEPS),
  );
  const onRamp = [...new Set(least <= cells.topLevel ? levels : [])].map((level) => {
    const value = BigInt(cells.table.lowest) + BigInt(level);
    return entry(String(value), rampColour(cells.shareOf(level)));
  });
  return hasDarkLosses ? [ofOutcome("loss"), ...onRamp] : onRamp;
}

/** A mark for each position that is not a win, which shows lines such as those of Wythoff's game. */
export function lossPlot(sheet: Sheet, cells: Cells, plane: Plane): Drawing {
  const { box, each, drawing } = layOut(sheet, cells, plane);
  const marked = outcomesIn(cells).filter((outcome) => outcome !== "win");

  function paint(pen: CanvasRenderingContext2D): void {
    paintFrame(pen, sheet, { box, ...sidesOf(plane), legend: markLegend(sheet, marked) });
    each((_, outcome, { left, top, width, height }) => {
      if (outcome !== "win") {
        const centre: [number, number] = [left + width / 2, top + height / 2];
        drawMark(pen, outcome, centre, Math.min(width, height) / 4, sheet.palette[outcome]);
      }
    });
  }
  return { ...drawing, paint };
}
