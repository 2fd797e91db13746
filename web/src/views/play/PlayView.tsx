/** A match against the perfect opponent. */

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";

import { AnswerPane } from "../../components/AnswerPane.tsx";
import { Form, Segments } from "../../components/controls.tsx";
import { useAnswer } from "../../components/use-answer.ts";
import { setup } from "../../state/game.ts";
import { choose, fields, type } from "../../state/workspace.ts";
import { text } from "../../text/index.ts";
import { PositionField, positionOrExample } from "../shared-fields.tsx";
import { Match } from "./Match.tsx";

/** The opponent shows its move for this long before making it, so that it can be followed. */
const REPLY_DELAY_MS = 700;

export function PlayView(): VNode {
  const t = text.value.play;
  const { start: typed, first, moves, help } = fields.value;
  const start = { setup: setup.value, position: positionOrExample(typed), first };
  const asked = useAnswer("board", { start, moves, help: help ?? undefined });

  const board = asked.isCurrent ? asked.last?.result.value : undefined;
  const reply = board?.mover === "computer" ? board.best?.made.text : undefined;
  useEffect(() => {
    if (reply === undefined) {
      return undefined;
    }
    const timer = setTimeout(() => {
      // An effect is cleared a moment after its cause, and the moves may change in that moment.
      if (fields.peek().moves === moves) {
        choose({ moves: [...moves, reply] });
      }
    }, REPLY_DELAY_MS);
    return () => clearTimeout(timer);
  }, [reply, moves]);

  // The players alternate, so the user's moves are every other one.
  const lastOwnMove = moves.findLastIndex((_, turn) => (turn % 2 === 0) === (first === "user"));
  function undo(): void {
    if (lastOwnMove >= 0) {
      choose({ moves: moves.slice(0, lastOwnMove) });
    }
  }

  return (
    <>
      <Form onSubmit={() => choose({ moves: [] })}>
        <div class="ask">
          <PositionField label={t.start} value={typed} onInput={(start) => type({ start })} />
          <button type="submit" class="primary">
            {t.newGame}
          </button>
        </div>
        <div class="row spread">
          <Segments
            label={t.whoStarts}
            options={["user", "computer"] as const}
            value={first}
            nameOf={(player) => t.starts[player]}
            onChange={(first) => choose({ first })}
          />
          <button type="button" aria-disabled={lastOwnMove < 0} onClick={undo}>
            {t.undo}
          </button>
        </div>
      </Form>
      <AnswerPane asked={asked}>
        {(board, question) => <Match board={board} question={question} isLive={asked.isCurrent} />}
      </AnswerPane>
    </>
  );
}
