import type { VNode } from "preact";

import type { Evidence, GuessStatus, LawStatus } from "../library/protocol.ts";
import { text } from "../text/index.ts";

export type Certainty = Evidence | LawStatus | GuessStatus;

const SIGNS: Record<Certainty, string> = {
  computed: "=",
  proved: "✓",
  conjectured: "?",
  unproved: "?",
  refuted: "✗",
  none: "–",
};

/** Says how sure something is, by a word, a sign and a kind of border as well as a colour. */
export function Badge({ of }: { of: Certainty }): VNode {
  return (
    <span class={`badge ${of}`}>
      <span aria-hidden="true">{SIGNS[of]}</span> {text.value.certainty[of]}
    </span>
  );
}

/** How sure an answer is, in a sentence, and how it was found. */
export function EvidenceNote(props: { evidence: Evidence; method: string }): VNode {
  const t = text.value;
  return (
    <p class="evidence">
      <Badge of={props.evidence} /> {t.evidence[props.evidence]}{" "}
      <span class="muted">
        {t.method} <span lang="en">{props.method}.</span>
      </span>
    </p>
  );
}
