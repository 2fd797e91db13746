import type { VNode } from "preact";

import { text } from "../text/index.ts";

/** A move may leave any number of parts, and only this many are shown. */
const PARTS_SHOWN = 50;

interface Props {
  part: number;
  from: string;
  to: string[];
  gain?: string;
  /** In a game with cycles, how many moves are left after this one. */
  length?: string;
  showsPart: boolean;
}

/** A move in the visitor's language, with its positions as they are typed. */
export function MoveText({ part, from, to, gain, length, showsPart }: Props): VNode {
  const t = text.value.move;
  const parts = to.length > PARTS_SHOWN ? [...to.slice(0, PARTS_SHOWN), "…"] : to;
  return (
    <span class="move">
      {showsPart && <span class="muted">{t.part(part + 1)} </span>}
      <span class="code">
        {from} → {parts.length > 0 ? parts.join(" plus ") : t.nothing}
      </span>
      {gain !== undefined && <span class="muted"> {t.gain(gain)}</span>}
      {length !== undefined && <span class="muted"> {t.movesLeft(length)}</span>}
    </span>
  );
}
