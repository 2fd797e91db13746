import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { AnswerPane } from "../../components/AnswerPane.tsx";
import { useAnswer } from "../../components/use-answer.ts";
import type { CellQuestion } from "../../library/protocol.ts";
import { choose } from "../../state/workspace.ts";
import { text } from "../../text/index.ts";
import { SolutionCard } from "../SolutionCard.tsx";

/** The position that has been picked from a table, with its winner and its moves. */
export function SolvedCell({ table, cell }: CellQuestion): VNode {
  const t = text.value.solve;
  const asked = useAnswer("cell", { table, cell });
  // Under a tall plot the answer could arrive unseen.
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => {
    top.current?.scrollIntoView({ block: "nearest" });
  }, [asked.last]);

  return (
    <div>
      <div ref={top} class="solved-cell-top" />
      <AnswerPane asked={asked}>
        {({ params, position, solution }) => (
          <SolutionCard solution={solution}>
            <button type="button" onClick={() => choose({ view: "solve", params, position })}>
              {t.openInSolve}
            </button>
            <button type="button" onClick={() => choose({ view: "play", params, start: position })}>
              {t.playFromHere}
            </button>
          </SolutionCard>
        )}
      </AnswerPane>
    </div>
  );
}
