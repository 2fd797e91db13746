/** The threshold game's two words of bits, one heap at a time. */

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { WindowStep, WindowTrace } from "../../library/protocol.ts";
import { text } from "../../text/index.ts";
import { Stepper, currentStep } from "./Stepper.tsx";

/** A wider word is shown by its lowest bits. */
const BITS_SHOWN = 64;
/** Longer lists of rules, amounts and cycles are cut here. */
const ITEMS_SHOWN = 8;

function listed(items: (string | number)[]): string {
  return items.slice(0, ITEMS_SHOWN).join(", ") + (items.length > ITEMS_SHOWN ? ", …" : "");
}

export function BitWindow({ trace: { steps, cycles } }: { trace: WindowTrace }): VNode | null {
  const t = text.value.window;
  const index = currentStep(steps.length - 1);
  const [previous, step] = [steps[index - 1], steps[index]];
  if (!step) {
    return null;
  }
  const skipped = previous ? BigInt(step.stones) - BigInt(previous.stones) - 1n : 0n;
  const newRules = step.newRules.map(([least, amount]) => `(${least}, ${amount})`);
  return (
    <>
      <Stepper last={steps.length - 1} />
      <div class="card">
        <h4 class="card-title" aria-live="polite">
          {t.heap(step.stones)} <span class={`tag ${step.outcome}`}>{t.verdict(step.outcome)}</span>
        </h4>
        <Bits step={step} />
        {step.window.length > BITS_SHOWN && <p class="muted">{t.lowestBits(BITS_SHOWN)}</p>}
        <p>{step.outcome === "win" ? t.wins(listed(step.winningAmounts)) : t.loses}</p>
        {newRules.length > 0 && <p>{t.newRules(listed(newRules))}</p>}
        {skipped > 0n && <p class="muted">{t.skipped(String(skipped))}</p>}
      </div>
      <p class="muted">{t.key}</p>
      {cycles.slice(0, ITEMS_SHOWN).map(({ from, to, period }) => (
        <p key={from} class="muted">
          {t.cycle(from, to, period)}
        </p>
      ))}
      {cycles.length > ITEMS_SHOWN && (
        <p class="muted">{text.value.solve.more(String(cycles.length - ITEMS_SHOWN))}</p>
      )}
    </>
  );
}

function Bits({ step }: { step: WindowStep }): VNode {
  const t = text.value.window;
  const width = Math.min(BITS_SHOWN, step.window.length);
  // As in a binary number, the bit for one stone is on the right. A wide word is scrolled to that end.
  const amounts = Array.from({ length: width }, (_, place) => width - place);
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.scrollTo({ left: holder.current.scrollWidth }), [width]);

  const row = (title: string, bitFor: (amount: number) => string | undefined): VNode => (
    <tr>
      <th scope="row">{title}</th>
      {amounts.map((amount) => (
        <td key={amount} class={step.winningAmounts.includes(amount) ? "wins" : undefined}>
          <span class={bitFor(amount) === "1" ? "bit one" : "bit"}>{bitFor(amount)}</span>
        </td>
      ))}
    </tr>
  );

  return (
    <div class="bits" ref={holder} tabIndex={0} role="group" aria-label={t.heap(step.stones)}>
      <table>
        <thead>
          <tr>
            <th scope="row">{t.amount}</th>
            {amounts.map((amount) => (
              <th key={amount} scope="col">
                {amount}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {row("allowed", (amount) => step.allowed.at(-amount))}
          {row("window", (amount) => step.window.at(-amount))}
          {row("allowed & ~window", (amount) => (step.winningAmounts.includes(amount) ? "1" : "0"))}
        </tbody>
      </table>
    </div>
  );
}
