/** A table as numbers in columns and rows. A large one is shown a page at a time. */

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { text } from "../../text/index.ts";
import { type DisplayProps, fullText, shortText } from "./display.ts";
import { rampColour } from "./drawing/marks.ts";
import { type Plane, type Side, moved, numberAt, stepOfKey } from "./plane.ts";

/** A page has this many columns and this many rows. */
const PAGE_SIDE = 40;

/** The places along one side of the page that holds `place`. */
function pageAround(place: number, side: Side): number[] {
  const first = place - (place % PAGE_SIDE);
  return Array.from({ length: Math.min(PAGE_SIDE, side.count - first) }, (_, i) => first + i);
}

export function Grid(props: DisplayProps & { plane: Plane }): VNode {
  const { cells, plane, cursor, selected, onCursor, onHover, onSelect } = props;
  const t = text.value.table;
  const [cursorColumn, cursorRow] = plane.placeOf(cursor);
  const columns = pageAround(cursorColumn, plane.columns);
  const rows = pageAround(cursorRow, plane.rows);

  const cursorButton = useRef<HTMLButtonElement>(null);
  const wasMovedByKey = useRef(false);
  useLayoutEffect(() => {
    if (wasMovedByKey.current) {
      cursorButton.current?.focus();
    }
    wasMovedByKey.current = false;
  });

  function onKeyDown(event: KeyboardEvent): void {
    const step = stepOfKey(event);
    if (step) {
      event.preventDefault();
      wasMovedByKey.current = true;
      onCursor(moved(plane, cells.count, cursor, step));
    }
  }

  /** Equal values get equal tints, which makes a pattern easier to see. */
  const tintOf = (cell: number): Record<string, string> =>
    cells.hasValues && cells.outcome(cell)
      ? { "--tint": rampColour(cells.shareOf(cells.level(cell))) }
      : {};

  const cellButton = (cell: number): VNode => (
    <button
      type="button"
      ref={cell === cursor ? cursorButton : null}
      class={`cell ${cells.outcome(cell) ?? "none"}`}
      style={tintOf(cell)}
      tabIndex={cell === cursor ? 0 : -1}
      aria-label={fullText(cells, cell)}
      aria-pressed={cell === selected}
      onPointerEnter={() => onHover(cell)}
      onClick={() => onSelect(cell)}
    >
      {shortText(cells, cell)}
    </button>
  );

  const pageButton = (label: string, across: number, down: number): VNode => {
    const target = moved(plane, cells.count, cursor, [across * PAGE_SIDE, down * PAGE_SIDE]);
    const [column, row] = plane.placeOf(target);
    const isSamePage = columns.includes(column) && rows.includes(row);
    return (
      <button type="button" aria-disabled={isSamePage} onClick={() => onCursor(target)}>
        {label}
      </button>
    );
  };

  return (
    <>
      <div class="grid" onPointerLeave={() => onHover(undefined)}>
        <table onKeyDown={onKeyDown}>
          <thead>
            <tr>
              <th scope="col">
                {plane.isWrapped ? plane.rows.title : `${plane.rows.title}∖${plane.columns.title}`}
              </th>
              {columns.map((column) => (
                <th key={column} scope="col">
                  {(plane.isWrapped ? "+" : "") + String(numberAt(plane.columns, column))}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row}>
                <th scope="row">{String(numberAt(plane.rows, row))}</th>
                {columns.map((column) => {
                  const cell = plane.cellAt(column, row);
                  return <td key={column}>{cell < cells.count && cellButton(cell)}</td>;
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="actions">
        {plane.rows.count > PAGE_SIDE && pageButton(t.earlierRows, 0, -1)}
        {plane.rows.count > PAGE_SIDE && pageButton(t.laterRows, 0, 1)}
        {plane.columns.count > PAGE_SIDE && pageButton(t.earlierColumns, -1, 0)}
        {plane.columns.count > PAGE_SIDE && pageButton(t.laterColumns, 1, 0)}
      </div>
    </>
  );
}
