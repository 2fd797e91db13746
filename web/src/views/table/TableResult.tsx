/** A table in the chosen display, with the position that has been picked from it. */

import type { VNode } from "preact";
import { useId, useMemo, useState } from "preact/hooks";

import { Warnings } from "../../components/AnswerPane.tsx";
import { EvidenceNote } from "../../components/Badge.tsx";
import { Segments } from "../../components/controls.tsx";
import type { Table, TableQuestion } from "../../library/protocol.ts";
import { isGameName } from "../../state/examples.ts";
import { DISPLAYS, MOST_COLUMNS } from "../../state/fields.ts";
import { nameOfRules } from "../../state/game.ts";
import { choose, fields } from "../../state/workspace.ts";
import { text } from "../../text/index.ts";
import { CellList } from "./CellList.tsx";
import { Downloads } from "./Downloads.tsx";
import { Grid } from "./Grid.tsx";
import { Plot } from "./Plot.tsx";
import { SolvedCell } from "./SolvedCell.tsx";
import { Cells } from "./cells.ts";
import { type DisplayProps, fullText } from "./display.ts";
import { planeOf } from "./plane.ts";

interface Props {
  table: Table;
  question: TableQuestion;
}

/** A saved picture travels alone, so its title also says if it rests on a conjecture. */
function titleOf({ table, question }: Props): string {
  const t = text.value;
  const name = nameOfRules(question.setup.rules);
  return [
    t.quantities[table.quantity],
    isGameName(name) && t.games[name],
    question.setup.misere && t.table.misere,
    table.evidence === "conjectured" && t.certainty.conjectured,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function TableResult({ table, question }: Props): VNode {
  const t = text.value.table;
  const { display, wrap, cell: selected } = fields.value;
  const cells = useMemo(() => new Cells(table), [table]);
  const subject = useMemo(() => {
    const [across, along] = table.axes;
    return across && { cells, across, along, display, wrap };
  }, [table, cells, display, wrap]);

  const [movedTo, setMovedTo] = useState(selected);
  const [hovered, setHovered] = useState<number | undefined>(undefined);
  const cursor = movedTo !== null && movedTo < cells.count ? movedTo : cells.firstFilled();
  const pointed = hovered !== undefined && hovered < cells.count ? hovered : undefined;
  const title = titleOf({ table, question });

  const shared: DisplayProps = {
    cells,
    cursor,
    selected,
    onCursor: (cell) => {
      setMovedTo(cell);
      setHovered(undefined);
    },
    onHover: setHovered,
    onSelect: (cell) => {
      setMovedTo(cell);
      choose({ cell: cells.outcome(cell) ? cell : null });
    },
  };

  return (
    <>
      <Warnings warnings={table.warnings} />
      {subject && (
        <div class="row spread">
          <Segments
            label={t.display}
            options={DISPLAYS}
            value={display}
            nameOf={(each) => t.displays[each]}
            onChange={(display) => choose({ display })}
          />
          {!subject.along && display !== "scatter" && <Wrap />}
        </div>
      )}
      <p class="readout">
        <span class="code" role="status">
          {fullText(cells, pointed ?? cursor)}
        </span>
        <span class="muted">{t.clickToSolve}</span>
      </p>
      {!subject && <CellList {...shared} />}
      {subject && display === "grid" && (
        <Grid {...shared} plane={planeOf(subject.across, subject.along, wrap)} />
      )}
      {subject && display !== "grid" && (
        <Plot {...shared} subject={subject} title={title} hovered={pointed} />
      )}
      {selected !== null && <SolvedCell table={question} cell={selected} />}
      <p class="counts">
        {t.counts(table.losses, table.wins, table.draws)}{" "}
        {(!subject || display === "grid") && <span class="muted">{t.lossesAreFilled}</span>}
      </p>
      <EvidenceNote evidence={table.evidence} method={table.method} />
      <Downloads question={question} subject={subject} title={title} />
    </>
  );
}

/** How many cells a row has. When that is the period, the columns repeat. */
function Wrap(): VNode {
  const id = useId();
  // The field keeps its own text, since it passes through numbers that will not do as it is typed.
  const [typed, setTyped] = useState<string | undefined>(undefined);
  return (
    <div class="field inline">
      <label for={id}>{text.value.table.wrap}</label>
      <input
        id={id}
        type="number"
        required
        min={1}
        max={MOST_COLUMNS}
        value={typed ?? fields.value.wrap}
        onBlur={() => setTyped(undefined)}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          if (currentTarget.validity.valid) {
            choose({ wrap: currentTarget.valueAsNumber });
          }
        }}
      />
    </div>
  );
}
