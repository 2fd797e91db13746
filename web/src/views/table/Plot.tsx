/** A plot that can be pointed at, and walked through with the arrow keys. */

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { theme } from "../../state/preferences.ts";
import { text } from "../../text/index.ts";
import { type DisplayProps, fullText } from "./display.ts";
import type { Box } from "./drawing/frame.ts";
import { type Subject, drawingOf, paintOn } from "./drawing/index.ts";
import { PALETTES } from "./drawing/marks.ts";
import { stepOfKey } from "./plane.ts";

interface Props extends DisplayProps {
  subject: Subject;
  title: string;
  hovered: number | undefined;
}

export function Plot(props: Props): VNode {
  const { subject, title, cells, cursor, selected, hovered, onCursor, onHover, onSelect } = props;
  const holder = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(holder.current?.clientWidth ?? 0));
    if (holder.current) {
      observer.observe(holder.current);
    }
    return () => observer.disconnect();
  }, []);

  const palette = PALETTES[theme.value];
  const drawing = useMemo(
    () => (width > 0 ? drawingOf(subject, { width, title, palette }) : undefined),
    [subject, width, title, palette],
  );
  useEffect(() => {
    if (canvas.current && drawing) {
      paintOn(canvas.current, drawing, width, devicePixelRatio);
    }
  }, [drawing, width]);

  const pointedAt = (event: MouseEvent): number | undefined =>
    drawing?.cellAt(event.offsetX, event.offsetY);

  function onClick(event: MouseEvent): void {
    const cell = pointedAt(event);
    if (cell !== undefined) {
      onSelect(cell);
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = stepOfKey(event);
    if (step && drawing) {
      event.preventDefault();
      onCursor(drawing.step(cursor, step));
    } else if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      onSelect(cursor);
    }
  }

  const outline = (kind: string, cell: number | undefined | null): VNode | undefined =>
    typeof cell === "number" && cell < cells.count
      ? drawing && <div class={`outline ${kind}`} style={inPixels(drawing.boxOf(cell))} />
      : undefined;

  return (
    <div
      ref={holder}
      class="plot"
      role="application"
      tabIndex={0}
      aria-label={`${title}. ${text.value.table.plotKeys}`}
      onKeyDown={onKeyDown}
    >
      <canvas
        ref={canvas}
        style={{ height: `${drawing?.height ?? 0}px` }}
        onPointerMove={(event) => onHover(pointedAt(event))}
        onPointerLeave={() => onHover(undefined)}
        onClick={onClick}
      />
      {outline("cursor", cursor)}
      {outline("selected", selected)}
      {outline("hovered", hovered)}
      {drawing && hovered !== undefined && (
        <Tip box={drawing.boxOf(hovered)} width={width} words={fullText(cells, hovered)} />
      )}
    </div>
  );
}

/** The tip slides along its mark, so that it stays inside the plot at both ends. */
function Tip({ box, width, words }: { box: Box; width: number; words: string }): VNode {
  const { left, top } = inPixels(box);
  const transform = `translate(${(-100 * box.left) / width}%, calc(-100% - 8px))`;
  return (
    <div class="tip" aria-hidden="true" style={{ left, top, transform }}>
      {words}
    </div>
  );
}

function inPixels({ left, top, width, height }: Box): Record<keyof Box, string> {
  return { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
}
