/** A line of best play in the coin row, one turn at a time. */

import type { VNode } from "preact";

import type { BestLine } from "../../library/protocol.ts";
import { text } from "../../text/index.ts";
import { Stepper, currentStep } from "./Stepper.tsx";

/** A longer row is shown only round the turn in hand. */
const COINS_SHOWN = 60;

export function CoinLine({ line: { coins, turns } }: { line: BestLine }): VNode {
  const t = text.value.coins;
  const played = turns.slice(0, currentStep(turns.length));
  const last = played.at(-1);
  const totalOf = (player: number): string =>
    String(played.reduce((sum, { gain }, i) => (i % 2 === player ? sum + BigInt(gain) : sum), 0n));

  const centred = (last?.start ?? 0) - COINS_SHOWN / 3;
  const first = Math.max(0, Math.min(centred, coins.length - COINS_SHOWN));
  const shown = coins.slice(first, first + COINS_SHOWN);
  const turnOf = (coin: number): number =>
    played.findLastIndex(({ start, take }) => start <= coin && coin < start + take);
  const taken = last ? last.start + last.take : 0;

  return (
    <>
      <Stepper last={turns.length} />
      <div class="card">
        <h4 class="card-title" aria-live="polite">
          {last
            ? t.turn(played.length, (played.length - 1) % 2, last.mayTake, last.take, last.gain)
            : t.before}
        </h4>
        <ol class="coins">
          {first > 0 && <li>…</li>}
          {shown.map((value, offset) => {
            const turn = first + offset < taken ? turnOf(first + offset) : undefined;
            const owner = turn === undefined ? "" : turn % 2 === 0 ? "first" : "second";
            const isLatest = turn === played.length - 1;
            return (
              <li key={first + offset} class={`coin ${owner} ${isLatest ? "latest" : ""}`}>
                <span class="coin-value">{value}</span>
                <span class="coin-owner">{owner && t.owners[owner]}</span>
              </li>
            );
          })}
          {first + shown.length < coins.length && <li>…</li>}
        </ol>
        <p>{t.totals(totalOf(0), totalOf(1))}</p>
      </div>
    </>
  );
}
