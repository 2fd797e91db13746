import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

import { Warnings } from "../components/AnswerPane.tsx";
import { EvidenceNote } from "../components/Badge.tsx";
import type { Solution } from "../library/protocol.ts";
import { text } from "../text/index.ts";
import { MoveText } from "./MoveText.tsx";

/** This many moves are shown until the rest are asked for. */
const MOVES_AT_FIRST = 8;

interface Props {
  solution: Solution;
  /** What can be done next. */
  children: ComponentChildren;
}

/** The winner, the values and the best moves of one position. */
export function SolutionCard({ solution, children }: Props): VNode {
  const t = text.value.solve;
  const { outcome, grundy, genus, score, length, evidence } = solution;
  return (
    <>
      <Warnings warnings={solution.warnings} />
      <div class={evidence === "conjectured" ? "card conjectured solution" : "card solution"}>
        <div role="status">
          <h3 class={`verdict ${outcome}`}>{t.verdicts[outcome]}</h3>
          <p class="facts">
            {grundy !== undefined && t.grundyValue(grundy)}
            {genus !== undefined && t.genus(genus)}
            {score && t.totals(score.first, score.second)}
            {length !== undefined && t.length(length)}
          </p>
        </div>
        <EvidenceNote evidence={evidence} method={solution.method} />
        <Parts solution={solution} />
        <Moves solution={solution} />
        <div class="actions">{children}</div>
      </div>
    </>
  );
}

function Parts({ solution: { parts, partCount } }: { solution: Solution }): VNode {
  const t = text.value.solve;
  if (partCount <= 1) {
    return <p class="code">{parts[0]?.description}</p>;
  }
  const hasValues = parts.some(({ grundy }) => grundy !== undefined);
  return (
    <>
      <table class="plain">
        <thead>
          <tr>
            <th scope="col">{t.part}</th>
            <th scope="col">{t.position}</th>
            {hasValues && <th scope="col">{t.value}</th>}
          </tr>
        </thead>
        <tbody>
          {parts.map(({ description, grundy }, index) => (
            <tr key={index}>
              <td>{index + 1}</td>
              <td class="code">{description}</td>
              {hasValues && <td class="code">{grundy}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {partCount > parts.length && <p class="muted">{t.more(String(partCount - parts.length))}</p>}
    </>
  );
}

function Moves({ solution }: { solution: Solution }): VNode {
  const t = text.value.solve;
  const { outcome, score, moveCount, partCount } = solution;
  const [showsAll, setShowsAll] = useState(false);
  const moves = showsAll ? solution.moves : solution.moves.slice(0, MOVES_AT_FIRST);
  if (moveCount === "0") {
    return <p>{outcome === "loss" && !score ? t.noWinningMove : t.over}</p>;
  }
  if (moves.length === 0) {
    return <p>{t.noMoveFound}</p>;
  }
  const unlisted = moveCount === undefined ? 0n : BigInt(moveCount) - BigInt(moves.length);
  return (
    <div>
      <h4>{t.moves(score ? "score" : outcome, moveCount)}</h4>
      <ul class="move-list">
        {moves.map((move, index) => (
          <li key={index}>
            <MoveText {...move} showsPart={partCount > 1} />
          </li>
        ))}
      </ul>
      <p class="muted">
        {unlisted > 0n && t.more(String(unlisted))}{" "}
        {solution.moves.length > MOVES_AT_FIRST && (
          <button type="button" class="link" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? t.showFewer : t.showMore}
          </button>
        )}
      </p>
    </div>
  );
}
