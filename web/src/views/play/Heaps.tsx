/** The parts of a board, with each heap drawn as its stones. */

import type { VNode } from "preact";

import type { Board, Heap, LegalMove, Part } from "../../library/protocol.ts";
import { text } from "../../text/index.ts";
import { type Stretch, moveAtStone, takenBy } from "./stones.ts";

/** A larger heap could not be counted by eye, and is shown only as a number. */
const MOST_STONES = 100;
/** A move may leave more parts than a match can start with, and only this many are drawn. */
const MOST_PARTS = 200;

interface Props {
  board: Board;
  /** A move whose stones are crossed out. */
  preview: LegalMove | undefined;
  onPoint: (move: LegalMove | undefined) => void;
  onPlay: (move: LegalMove) => void;
}

export function Heaps({ board, preview, onPoint, onPlay }: Props): VNode {
  const t = text.value.move;
  if (board.parts.length === 0) {
    return <p class="muted">{t.nothing}</p>;
  }
  return (
    <ol class="parts">
      {board.parts.slice(0, MOST_PARTS).map((part, index) => (
        <li key={index}>
          <p>
            {board.parts.length > 1 && <span class="muted">{t.part(index + 1)} </span>}
            <span class="code">{part.description}</span>
          </p>
          {part.heaps
            .filter(({ stones }) => stones <= MOST_STONES)
            .map((heap) => (
              <Stones
                key={heap.name}
                part={part}
                heap={heap}
                moves={board.moves.filter((move) => move.part === index)}
                taken={preview?.part === index ? takenBy(preview, part, heap.name) : undefined}
                onPoint={onPoint}
                onPlay={onPlay}
              />
            ))}
        </li>
      ))}
      {board.parts.length > MOST_PARTS && (
        <li class="muted">{text.value.solve.more(String(board.parts.length - MOST_PARTS))}</li>
      )}
    </ol>
  );
}

interface StonesProps extends Pick<Props, "onPoint" | "onPlay"> {
  part: Part;
  heap: Heap;
  moves: LegalMove[];
  taken: Stretch | undefined;
}

/** The stones are for a pointer. A keyboard or a screen reader has the same moves as buttons. */
function Stones({ part, heap, moves, taken, onPoint, onPlay }: StonesProps): VNode {
  function classOf(stone: number): string {
    if (taken && taken.first <= stone && stone < taken.end) {
      return "stone taken";
    }
    return stone === taken?.first && stone === taken.end ? "stone split" : "stone";
  }
  const moveAt = (stone: number): LegalMove | undefined =>
    moveAtStone(moves, part, heap.name, stone);

  function onClick(stone: number): void {
    const move = moveAt(stone);
    if (move) {
      onPlay(move);
    }
  }

  return (
    <div class="heap" aria-hidden="true">
      {part.heaps.length > 1 && <span class="heap-name code muted">{heap.name}</span>}
      <div class="stones" onPointerLeave={() => onPoint(undefined)}>
        {Array.from({ length: heap.stones }, (_, stone) => (
          <span
            key={stone}
            class={classOf(stone)}
            onPointerEnter={() => onPoint(moveAt(stone))}
            onClick={() => onClick(stone)}
          />
        ))}
      </div>
    </div>
  );
}
