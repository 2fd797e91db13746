/** Proving or refuting the visitor's own formula. */

import type { ComponentChildren, VNode } from "preact";

import { AnswerPane, Warnings } from "../components/AnswerPane.tsx";
import { Badge } from "../components/Badge.tsx";
import { Form, Segments, TextField } from "../components/controls.tsx";
import { useAnswer } from "../components/use-answer.ts";
import type { Finding, GuessedValue } from "../library/protocol.ts";
import { declarations, scope, setup } from "../state/game.ts";
import { choose, fields, type } from "../state/workspace.ts";
import { text } from "../text/index.ts";
import { Grounds } from "./Grounds.tsx";
import { ScopeFields } from "./shared-fields.tsx";

export function GuessView(): VNode {
  const { guess, guessOf } = fields.value;
  const question = { setup: setup.value, scope: scope.value, of: guessOf, formula: guess };
  const isEmpty = guess.trim() === "";
  const asked = useAnswer("guess", isEmpty ? undefined : question);
  return (
    <>
      <Form onSubmit={asked.askAgain}>
        <GuessFields />
        <ScopeFields />
      </Form>
      {isEmpty ? (
        <p class="empty">{text.value.guess.about}</p>
      ) : (
        <AnswerPane asked={asked}>{(finding) => <FindingCard finding={finding} />}</AnswerPane>
      )}
    </>
  );
}

function GuessFields(): ComponentChildren {
  const t = text.value.guess;
  const { guess, guessOf } = fields.value;
  const name = declarations.value.variables[0]?.name ?? "n";
  return (
    <>
      <Segments
        label={t.kind}
        options={["grundy", "outcome"] as const}
        value={guessOf}
        nameOf={(of) => t.kinds[of]}
        onChange={(guessOf) => choose({ guessOf })}
      />
      <div class="ask">
        <TextField
          label={t.labels[guessOf]}
          value={guess}
          hint={t.hint(guessOf === "grundy" ? `${name} % 3` : `${name} % 3 == 0`)}
          onInput={(guess) => type({ guess })}
        />
        <button type="submit" class="primary">
          {t.button}
        </button>
      </div>
    </>
  );
}

function FindingCard({ finding }: { finding: Finding }): VNode {
  const t = text.value;
  const { status, counterexample } = finding;
  const word = (value: GuessedValue | undefined): string | undefined =>
    value && ("grundy" in value ? value.grundy : t.outcomes[value.outcome]);
  return (
    <>
      <Warnings warnings={finding.warnings} />
      <article class={`card law ${status}`}>
        <div role="status">
          <h3 class="card-title">
            {t.guess.title} <Badge of={status} />
          </h3>
          <p>
            {status === "proved" && finding.domain
              ? t.grounds.provedWithin
              : t.guess.meanings[status](finding.checked)}
          </p>
        </div>
        {counterexample && (
          <table class="plain">
            <thead>
              <tr>
                <th scope="col">{t.solve.position}</th>
                <th scope="col">{t.guess.claimed}</th>
                <th scope="col">{t.guess.actual}</th>
              </tr>
            </thead>
            <tbody>
              <tr class="code">
                <td>{counterexample.description}</td>
                <td>{word(counterexample.claimed)}</td>
                <td>{word(counterexample.actual)}</td>
              </tr>
            </tbody>
          </table>
        )}
        <Grounds {...finding} />
      </article>
    </>
  );
}
