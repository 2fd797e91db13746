/** What surrounds a plot: its title, its axes and its legend. */

import { type Side, numberAt } from "../plane.ts";
import type { Palette } from "./marks.ts";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A plot that has been laid out. Its lengths are in the pixels of CSS. */
export interface Drawing {
  height: number;
  paint: (pen: CanvasRenderingContext2D) => void;
  cellAt: (x: number, y: number) => number | undefined;
  boxOf: (cell: number) => Box;
  /** The cell that is some steps to the right and down the screen. */
  step: (cell: number, by: [number, number]) => number;
}

export interface Sheet {
  width: number;
  title: string;
  palette: Palette;
}

export interface LegendEntry {
  label: string;
  drawSwatch: (pen: CanvasRenderingContext2D, centre: [number, number]) => void;
}

export const FONT = "12px system-ui, sans-serif";
const TITLE_FONT = "600 14px system-ui, sans-serif";
const DIGIT_WIDTH = 7;
const MARGINS = { top: 52, right: 20, bottom: 68 };
const TICK_LENGTH = 4;
/** An axis that starts further out than this is labelled from its own start. */
const LARGEST_LABEL = 10n ** 7n;

function fromOrigin(side: Side): Side {
  if (-LARGEST_LABEL < side.first && side.first < LARGEST_LABEL) {
    return side;
  }
  const shift = side.first < 0 ? `+ ${String(-side.first)}` : `− ${String(side.first)}`;
  return { ...side, title: `${side.title} ${shift}`, first: 0n };
}

function labelAt(side: Side, place: number): string {
  return side.names?.[place] ?? String(numberAt(side, place));
}

function labelWidth(side: Side): number {
  const labels = side.names ?? [labelAt(side, 0), labelAt(side, side.count - 1)];
  return DIGIT_WIDTH * Math.max(...labels.map((label) => label.length));
}

/** The places that get a label: round numbers, with at least `gap` pixels between them. */
function ticks(side: Side, length: number, gap: number): number[] {
  const least = Math.max(1, (side.count * gap) / length);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const past = side.stride === 1 ? Number(side.first % BigInt(step)) : 0;
  const places = [];
  for (let place = (step - past) % step; place < side.count; place += step) {
    places.push(place);
  }
  return places;
}

/** The room that a sheet leaves for the plot itself. */
export function roomOn(sheet: Sheet, up: Side): Omit<Box, "height"> {
  const left = Math.min(labelWidth(fromOrigin(up)) + 20, sheet.width / 2);
  return { left, top: MARGINS.top, width: sheet.width - left - MARGINS.right };
}

export function heightAround(box: Box): number {
  return box.top + box.height + MARGINS.bottom;
}

export interface Frame {
  box: Box;
  across: Side;
  up: Side;
  /** Whether the first of the places `up` is at the top. */
  runsDown: boolean;
  legend: LegendEntry[];
}

export function paintFrame(pen: CanvasRenderingContext2D, sheet: Sheet, frame: Frame): void {
  const { box } = frame;
  const [across, up] = [fromOrigin(frame.across), fromOrigin(frame.up)];
  const bottom = box.top + box.height;
  const write = (words: string, x: number, y: number, align: CanvasTextAlign): void => {
    pen.fillStyle = sheet.palette.ink;
    pen.textAlign = align;
    pen.fillText(words, x, y, sheet.width - 16);
  };

  pen.fillStyle = sheet.palette.paper;
  pen.fillRect(0, 0, sheet.width, heightAround(box));
  pen.strokeStyle = sheet.palette.rule;
  pen.strokeRect(box.left - 0.5, box.top - 0.5, box.width + 1, box.height + 1);
  pen.textBaseline = "middle";
  pen.font = TITLE_FONT;
  write(sheet.title, 8, 14, "left");
  pen.font = FONT;
  write(up.title, 8, box.top - 14, "left");
  write(across.title, box.left + box.width / 2, bottom + 32, "center");

  for (const place of ticks(across, box.width, labelWidth(across) + 20)) {
    const x = box.left + ((place + 0.5) / across.count) * box.width;
    write(labelAt(across, place), x, bottom + 14, "center");
    pen.fillRect(x - 0.5, bottom, 1, TICK_LENGTH);
  }
  for (const place of ticks(up, box.height, 24)) {
    const depth = ((place + 0.5) / up.count) * box.height;
    const y = frame.runsDown ? box.top + depth : bottom - depth;
    write(labelAt(up, place), box.left - 8, y, "right");
    pen.fillRect(box.left - TICK_LENGTH, y - 0.5, TICK_LENGTH, 1);
  }

  let x = 8;
  for (const { label, drawSwatch } of frame.legend) {
    drawSwatch(pen, [x + 6, bottom + 54]);
    write(label, x + 17, bottom + 54, "left");
    x += pen.measureText(label).width + 30;
  }
}
