/** Choosing a plot for a table, and putting it on a canvas. */

import type { Axis } from "../../../library/protocol.ts";
import type { Fields } from "../../../state/fields.ts";
import type { Cells } from "../cells.ts";
import { planeOf } from "../plane.ts";
import type { Drawing, Sheet } from "./frame.ts";
import { heatMap, lossPlot } from "./plane-plots.ts";
import { scatterPlot } from "./scatter.ts";

export interface Subject extends Pick<Fields, "display" | "wrap"> {
  cells: Cells;
  across: Axis;
  along: Axis | undefined;
}

/** Lays out a plot. The picture of a grid is its heat map, which has the same columns and rows. */
export function drawingOf({ cells, across, along, display, wrap }: Subject, sheet: Sheet): Drawing {
  const plane = planeOf(across, along, wrap);
  if (display !== "scatter") {
    return heatMap(sheet, cells, plane);
  }
  return along ? lossPlot(sheet, cells, plane) : scatterPlot(sheet, cells, across);
}

/** Paints with `scale` pixels of the canvas to each pixel of CSS. */
export function paintOn(
  canvas: HTMLCanvasElement,
  drawing: Drawing,
  width: number,
  scale: number,
): void {
  canvas.width = Math.round(width * scale);
  canvas.height = Math.round(drawing.height * scale);
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.scale(scale, scale);
    drawing.paint(pen);
  }
}
