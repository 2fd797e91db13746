import type { VNode } from "preact";

import { text } from "../text/index.ts";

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
  return (
    <span class="move">
      {showsPart && <span class="muted">{t.part(part + 1)} </span>}
      <span class="code">
        {from} → {to.length > 0 ? to.join(" plus ") : t.nothing}
      </span>
      {gain !== undefined && <span class="muted"> {t.gain(gain)}</span>}
      {length !== undefined && <span class="muted"> {t.movesLeft(length)}</span>}
    </span>
  );
}
