/** The question of a table: its ranges, and which positions in them count. */

import type { VNode } from "preact";

import { AnswerPane } from "../../components/AnswerPane.tsx";
import { Fold, Form, TextField } from "../../components/controls.tsx";
import { useAnswer } from "../../components/use-answer.ts";
import type { TableQuestion } from "../../library/protocol.ts";
import { exampleRange } from "../../state/examples.ts";
import { lookUp, withPair } from "../../state/fields.ts";
import { declarations, setup, wantedOfPositions } from "../../state/game.ts";
import { fields, type } from "../../state/workspace.ts";
import { text } from "../../text/index.ts";
import { GenusOrOutcomes } from "../shared-fields.tsx";
import { TableResult } from "./TableResult.tsx";

interface RangeField {
  name: string;
  typed: string;
  /** What the field stands for while it is empty. */
  example: string;
}

function rangeField(name: string, example: string): RangeField {
  return { name, example, typed: lookUp(fields.value.ranges, name) ?? "" };
}

export function TableView(): VNode {
  const t = text.value;
  const { tableParts, tableCondition } = fields.value;
  const { variables, params } = declarations.value;
  const ofVariables = variables.map((each) => rangeField(each.name, exampleRange(each, variables)));
  const ofParams = params
    .filter(({ isNumber }) => isNumber)
    .map(({ name }) => rangeField(name, ""));

  const ranges = [...ofParams, ...ofVariables].flatMap(({ name, typed, example }) => {
    const range = typed.trim() || example;
    return range ? [`${name}=${range}`] : [];
  });
  const question: TableQuestion = {
    setup: setup.value,
    ranges,
    parts: tableParts,
    condition: tableCondition,
    of: wantedOfPositions.value,
  };
  const asked = useAnswer("table", question);
  const hasMore = [tableParts, tableCondition, ...ofParams.map(({ typed }) => typed)].some(Boolean);

  return (
    <>
      <Form onSubmit={asked.askAgain}>
        <div class="row ranges">
          {ofVariables.map((field) => (
            <Range key={field.name} {...field} />
          ))}
          <button type="submit" class="primary">
            {t.table.button}
          </button>
        </div>
        <GenusOrOutcomes />
        <Fold title={t.scope.title} isInUse={hasMore}>
          <div class="row">
            {ofParams.map((field) => (
              <Range key={field.name} {...field} />
            ))}
            <TextField
              label={t.scope.condition}
              value={tableCondition}
              hint={t.scope.conditionHint}
              onInput={(tableCondition) => type({ tableCondition })}
            />
            <TextField
              label={t.scope.parts}
              value={tableParts}
              hint={t.scope.partsHint}
              onInput={(tableParts) => type({ tableParts })}
            />
          </div>
        </Fold>
      </Form>
      <AnswerPane asked={asked}>
        {(table, answered) => <TableResult table={table} question={answered} />}
      </AnswerPane>
    </>
  );
}

function Range({ name, typed, example }: RangeField): VNode {
  const t = text.value.table;
  return (
    <TextField
      label={t.range(name)}
      value={typed}
      placeholder={example || t.itsDefault}
      onInput={(range) => type({ ranges: withPair(fields.value.ranges, name, range) })}
    />
  );
}
