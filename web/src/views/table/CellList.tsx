/** A table of lists, texts, sums or many numbers, as one labelled cell after another. */

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import { focusByArrowKeys } from "../../components/arrow-keys.ts";
import { text } from "../../text/index.ts";
import { type DisplayProps, fullText, shortText } from "./display.ts";

const PAGE_LENGTH = 120;

export function CellList(props: DisplayProps): VNode {
  const { cells, cursor, selected, onCursor, onHover, onSelect } = props;
  const t = text.value.table;
  const filled = useMemo(
    () => [...cells.table.outcomes.keys()].filter((cell) => cells.outcome(cell)),
    [cells],
  );
  const place = Math.max(0, filled.indexOf(cursor));
  const first = place - (place % PAGE_LENGTH);

  const pageButton = (label: string, target: number | undefined): VNode => (
    <button
      type="button"
      aria-disabled={target === undefined}
      onClick={() => onCursor(target ?? cursor)}
    >
      {label}
    </button>
  );

  return (
    <>
      <div class="cell-list" onKeyDown={focusByArrowKeys} onPointerLeave={() => onHover(undefined)}>
        {filled.slice(first, first + PAGE_LENGTH).map((cell) => (
          <button
            key={cell}
            type="button"
            tabIndex={cell === filled[place] ? 0 : -1}
            aria-label={fullText(cells, cell)}
            aria-pressed={cell === selected}
            onFocus={() => onCursor(cell)}
            onPointerEnter={() => onHover(cell)}
            onClick={() => onSelect(cell)}
          >
            <span class="label">{cells.position(cell)}</span>
            <span class={`cell ${cells.outcome(cell) ?? "none"}`}>{shortText(cells, cell)}</span>
          </button>
        ))}
      </div>
      {filled.length > PAGE_LENGTH && (
        <div class="actions">
          {pageButton(t.earlierRows, filled[first - PAGE_LENGTH])}
          {pageButton(t.laterRows, filled[first + PAGE_LENGTH])}
        </div>
      )}
    </>
  );
}
