/** Who wins a position, and how. */

import type { VNode } from "preact";

import { AnswerPane } from "../components/AnswerPane.tsx";
import { Form } from "../components/controls.tsx";
import { useAnswer } from "../components/use-answer.ts";
import { setup, wantedOfPositions } from "../state/game.ts";
import { choose, fields, type } from "../state/workspace.ts";
import { text } from "../text/index.ts";
import { SolutionCard } from "./SolutionCard.tsx";
import { GenusOrOutcomes, PositionField, positionOrExample } from "./shared-fields.tsx";

export function SolveView(): VNode {
  const t = text.value.solve;
  const typed = fields.value.position;
  const position = positionOrExample(typed);
  const asked = useAnswer("solve", { setup: setup.value, position, of: wantedOfPositions.value });
  return (
    <>
      <Form onSubmit={asked.askAgain}>
        <div class="ask">
          <PositionField
            label={t.position}
            value={typed}
            onInput={(position) => type({ position })}
          />
          <button type="submit" class="primary">
            {t.button}
          </button>
        </div>
        <GenusOrOutcomes />
      </Form>
      <AnswerPane asked={asked}>
        {(solution, { position: start }) => (
          <SolutionCard solution={solution}>
            <button type="button" onClick={() => choose({ view: "play", start })}>
              {t.playFromHere}
            </button>
          </SolutionCard>
        )}
      </AnswerPane>
    </>
  );
}
