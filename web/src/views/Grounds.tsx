import type { VNode } from "preact";

import type { Failure } from "../library/protocol.ts";
import { text } from "../text/index.ts";

interface Props {
  domain: string | undefined;
  words?: string[];
  proof: string | undefined;
  provedWhere: string | undefined;
  stopReason: Failure | undefined;
}

/** What a law or a guess is about, and what it rests on. */
export function Grounds({ domain, words = [], proof, provedWhere, stopReason }: Props): VNode {
  const t = text.value.grounds;
  const lines = [
    [t.domain, domain],
    ...words.map((each) => [t.words, each]),
    [t.proof, proof],
    [t.provedWhere, provedWhere],
    [t.stopReason, stopReason?.message],
  ];
  const isAboutLimit = stopReason?.kind === "timeLimit" || stopReason?.kind === "memoryLimit";
  return (
    <>
      <dl class="grounds">
        {lines.map(
          ([title, line], index) =>
            line && (
              <div key={index}>
                <dt>{title}</dt>
                <dd lang="en">{line}</dd>
              </div>
            ),
        )}
      </dl>
      {isAboutLimit && <p class="muted">{text.value.failures[stopReason.kind][1]}</p>}
    </>
  );
}
