/** The board of a match, with all that the player to move can do. */

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import { Warnings } from "../../components/AnswerPane.tsx";
import { LibraryText } from "../../components/LibraryText.tsx";
import { Badge } from "../../components/Badge.tsx";
import type { Board, LegalMove, MatchQuestion } from "../../library/protocol.ts";
import { lookUp } from "../../state/fields.ts";
import { declarations } from "../../state/game.ts";
import { choose } from "../../state/workspace.ts";
import { text } from "../../text/index.ts";
import { Heaps } from "./Heaps.tsx";
import { MoveButtons, MoveField, Played } from "./moves.tsx";

/** The record shows this many of the latest moves. */
const MOVES_RECORDED = 200;

interface Props {
  board: Board;
  question: MatchQuestion;
  /** A board that is about to be replaced takes no move. */
  isLive: boolean;
}

export function Match({ board, question, isLive }: Props): VNode {
  const t = text.value;
  const isUsersTurn = board.mover === "user" && !board.ending;
  const status = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<{ board: Board; move?: LegalMove } | undefined>();
  const preview = (pointed?.board === board ? pointed.move : undefined) ?? board.best?.made;
  const point = (move: LegalMove | undefined): void => setPointed({ board, move });

  function play(move: LegalMove): void {
    if (isLive && isUsersTurn) {
      choose({ moves: [...question.moves, move.text] });
    }
  }

  /** The button that is pressed is about to go, and a keyboard needs a place to go on from. */
  function playByButton(move: LegalMove): void {
    status.current?.focus({ preventScroll: true });
    play(move);
  }

  return (
    <>
      <Warnings warnings={board.warnings} />
      <div class="card board">
        <div ref={status} class="status" role="status" tabIndex={-1}>
          <Status board={board} />
        </div>
        <Params question={question} />
        <Heaps board={board} preview={preview} onPoint={point} onPlay={play} />
        {board.evidence === "conjectured" && (
          <p class="evidence">
            <Badge of="conjectured" /> {t.play.conjectured}
          </p>
        )}
      </div>
      {!board.ending && (
        <>
          <MoveField
            board={board}
            question={question}
            isOpen={isLive && isUsersTurn}
            onPlay={play}
          />
          {isUsersTurn && <Help board={board} onPlay={playByButton} />}
          <MoveButtons board={board} onPoint={point} onPlay={playByButton} />
        </>
      )}
      {board.record.length > 0 && <Record board={board} />}
    </>
  );
}

function Status({ board }: { board: Board }): VNode {
  const t = text.value.play;
  const { ending, mover, totals, record } = board;
  const last = record.at(-1);
  return (
    <>
      <h3 class={ending ? "verdict" : undefined}>
        {ending ? t.endings[ending.winner ?? "draw"] : t.turns[mover]}
      </h3>
      <p class="muted">
        {last ? (
          <>
            {t.played[last.player]} <Played move={last.made} />
          </>
        ) : (
          !ending && t.howToMove
        )}
      </p>
      {ending && <p lang="en">{ending.reason}</p>}
      {totals && <p>{t.totals(...totals)}</p>}
    </>
  );
}

/** A row of coins is as much in play as the position is, so the params are on the board too. */
function Params({ question }: { question: MatchQuestion }): VNode {
  return (
    <>
      {declarations.value.params.map(({ name, written }) => (
        <p key={name} class="code muted">
          {name} = {lookUp(question.start.setup.params, name) ?? written}
        </p>
      ))}
    </>
  );
}

function Help({ board, onPlay }: { board: Board; onPlay: (move: LegalMove) => void }): VNode {
  const t = text.value.play;
  const { best, why } = board;
  return (
    <div class="help" aria-live="polite">
      {best && (
        <p class="card hinted">
          {t.hints[best.outcome]}{" "}
          <button type="button" onClick={() => onPlay(best.made)}>
            <Played move={best.made} />
          </button>
        </p>
      )}
      {why && <LibraryText>{why}</LibraryText>}
    </div>
  );
}

function Record({ board }: { board: Board }): VNode {
  const t = text.value.play;
  const first = Math.max(0, board.record.length - MOVES_RECORDED);
  return (
    <div>
      <h4>{t.record}</h4>
      <ol class="record" start={first + 1}>
        {board.record.slice(first).map(({ player, made }, index) => (
          <li key={index}>
            {t.played[player]} <Played move={made} />
          </li>
        ))}
      </ol>
    </div>
  );
}
