/** The colours and the shapes of a plot. Each outcome has a shape, so no colour is the only sign. */

import type { Outcome } from "../../../library/protocol.ts";

export interface Palette extends Record<Outcome, string> {
  paper: string;
  ink: string;
  rule: string;
}

export const PALETTES: Record<"light" | "dark", Palette> = {
  light: {
    paper: "#ffffff",
    ink: "#1d2130",
    rule: "#c9ccd6",
    win: "#5b7fd6",
    draw: "#c98a00",
    loss: "#c2302b",
  },
  dark: {
    paper: "#1b1e27",
    ink: "#e6e8ef",
    rule: "#474d5e",
    win: "#7c9cf0",
    draw: "#e5b33f",
    loss: "#ff7b72",
  },
};

/** On a heat map the losses are far darker than all else, in either theme. */
export const HEAT: Record<Outcome, string> = { loss: "#0b0a14", draw: "#d99a1c", win: "#dbe7f7" };

/** Stops of the lighter part of viridis, by Stéfan van der Walt and Nathaniel Smith. */
const RAMP = [
  [42, 120, 142],
  [34, 168, 132],
  [122, 209, 81],
  [253, 231, 37],
] as const;
const RAMP_STEPS = 256;

const RAMP_COLOURS = Array.from({ length: RAMP_STEPS }, (_, step) => {
  const place = (step / RAMP_STEPS) * (RAMP.length - 1);
  const from = RAMP[Math.floor(place)] ?? RAMP[0];
  const to = RAMP[Math.floor(place) + 1] ?? from;
  const mixed = from.map((start, i) =>
    Math.round(start + ((to[i] ?? start) - start) * (place % 1)),
  );
  return `rgb(${mixed.join(" ")})`;
});

/** The colour for a share from 0 to 1. It grows lighter all the way, so it reads in grey too. */
export function rampColour(share: number): string {
  return RAMP_COLOURS[Math.floor(share * (RAMP_STEPS - 1))] ?? HEAT.win;
}

/** Smaller marks than this could not be told apart by shape, and squares are the quickest to draw. */
const LEAST_SHAPED_RADIUS = 1.5;

/** Draws a loss as a diamond, a draw as a ring and a win as a dot. */
export function drawMark(
  pen: CanvasRenderingContext2D,
  outcome: Outcome,
  [x, y]: [number, number],
  radius: number,
  colour: string,
): void {
  pen.fillStyle = pen.strokeStyle = colour;
  if (radius < LEAST_SHAPED_RADIUS && outcome === "win") {
    pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    return;
  }
  pen.beginPath();
  if (outcome === "loss") {
    const reach = radius + 1.5;
    pen.moveTo(x - reach, y);
    pen.lineTo(x, y - reach);
    pen.lineTo(x + reach, y);
    pen.lineTo(x, y + reach);
  } else {
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  if (outcome === "draw") {
    pen.stroke();
  } else {
    pen.fill();
  }
}
