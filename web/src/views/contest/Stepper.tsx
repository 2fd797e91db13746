import type { VNode } from "preact";

import { choose, fields } from "../../state/workspace.ts";
import { text } from "../../text/index.ts";

/** The step that is shown, from 0 to `last`. A link may name one that is further on. */
export function currentStep(last: number): number {
  return Math.min(fields.value.step, last);
}

export function Stepper({ last }: { last: number }): VNode {
  const t = text.value.contest;
  const step = currentStep(last);
  const goTo = (target: number): void => choose({ step: Math.max(0, Math.min(target, last)) });
  return (
    <div class="stepper">
      <button type="button" aria-disabled={step === 0} onClick={() => goTo(step - 1)}>
        {t.back}
      </button>
      <input
        type="range"
        aria-label={t.step}
        min={0}
        max={last}
        value={step}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
      <button type="button" aria-disabled={step === last} onClick={() => goTo(step + 1)}>
        {t.next}
      </button>
    </div>
  );
}
