/** The ways to make a move that need no pointer: a field to type it in, and a button for each. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { focusByArrowKeys } from "../../components/arrow-keys.ts";
import { Form, TextField } from "../../components/controls.tsx";
import { solver } from "../../library/client.ts";
import type { Board, LegalMove, MatchQuestion } from "../../library/protocol.ts";
import { limits } from "../../state/preferences.ts";
import { choose, fields } from "../../state/workspace.ts";
import { text } from "../../text/index.ts";
import { MoveText } from "../MoveText.tsx";

export function Played({ move }: { move: LegalMove }): VNode {
  return <MoveText {...move} to={move.to.map((part) => part.text)} showsPart={move.isInSum} />;
}

interface FieldProps {
  board: Board;
  question: MatchQuestion;
  /** Whether a move can be made now. The field stays while it cannot, and so keeps the focus. */
  isOpen: boolean;
  onPlay: (move: LegalMove) => void;
}

export function MoveField({ board, question, isOpen, onPlay }: FieldProps): VNode {
  const t = text.value.play;
  const { typedMove: line, moves } = fields.value;
  const [refusal, setRefusal] = useState<{ line: string; message: string } | undefined>();

  async function submit(): Promise<void> {
    if (!isOpen || line.trim() === "") {
      return;
    }
    const typed = { start: question.start, moves: question.moves, line };
    const result = await solver.ask("readMove", typed, { limits: limits.value });
    setRefusal(result.failure && { line, message: result.failure.message });
    if (result.value && fields.peek().moves === moves) {
      onPlay(result.value);
    }
  }

  const helpButton = (help: "hint" | "why"): VNode => (
    <button type="button" aria-disabled={board.mover !== "user"} onClick={() => choose({ help })}>
      {t[help]}
    </button>
  );

  return (
    <Form onSubmit={() => void submit()}>
      <div class="ask">
        <TextField
          label={t.typeMove}
          value={line}
          hint={t.typeMoveHint}
          onInput={(typedMove) => choose({ typedMove })}
        />
        <div class="actions">
          <button type="submit" aria-disabled={board.mover !== "user"}>
            {t.makeMove}
          </button>
          {helpButton("hint")}
          {helpButton("why")}
        </div>
      </div>
      {refusal?.line === line && (
        <p class="problem bad" role="alert">
          <strong>
            <span aria-hidden="true">✗</span> {t.refused}
          </strong>{" "}
          <span lang="en">{refusal.message}</span>
        </p>
      )}
    </Form>
  );
}

interface ButtonsProps {
  board: Board;
  onPoint: (move: LegalMove | undefined) => void;
  onPlay: (move: LegalMove) => void;
}

export function MoveButtons({ board, onPoint, onPlay }: ButtonsProps): VNode | null {
  const t = text.value.play;
  if (board.moves.length === 0) {
    return null;
  }
  return (
    <div>
      <h4>{board.hasMoreMoves ? t.someMoves : t.allMoves}</h4>
      <div class="move-buttons" onKeyDown={focusByArrowKeys}>
        {board.moves.map((move, index) => (
          <button
            key={index}
            type="button"
            tabIndex={index === 0 ? 0 : -1}
            onPointerEnter={() => onPoint(move)}
            onPointerLeave={() => onPoint(undefined)}
            onFocus={() => onPoint(move)}
            onBlur={() => onPoint(undefined)}
            onClick={() => onPlay(move)}
          >
            <Played move={move} />
          </button>
        ))}
      </div>
    </div>
  );
}
