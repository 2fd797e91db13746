/** The left side of the playground: which game, its rules, and its settings. */

import type { VNode } from "preact";
import { useId } from "preact/hooks";

import { Checkbox, Fold, TextField } from "../components/controls.tsx";
import { isGameName } from "../state/examples.ts";
import { lookUp, withPair } from "../state/fields.ts";
import { declarations, nameOfRules, reading, setup } from "../state/game.ts";
import { isNarrow } from "../state/screen.ts";
import { choose, fields, type } from "../state/workspace.ts";
import { text } from "../text/index.ts";
import { Editor } from "./Editor.tsx";
import { GamePicker } from "./GamePicker.tsx";

/** Examples of the language. The texts have the meaning of each, in this order. */
const PHRASES = [
  "position x, y where x <= y",
  "move n - k for k in [1, 3, 4]",
  "move (x - k, y) for k in 1..x",
  "move n / 2 if n % 2 == 0 and n > 0",
  "move i plus n - i for i in 1..<n",
  "move nothing if n == 1",
  "param m = 3",
  "win if n == 100",
  "play scoring; move … gain k",
  "position a: list, s: text",
  "^  &  |  **  /  %",
];

export function RulesPanel(): VNode {
  const t = text.value.rules;
  const { rules, params, misere, trustsConjectures } = setup.value;
  const id = useId();
  const isChanged = !nameOfRules(rules) || params.length > 0 || misere || trustsConjectures;
  return (
    <section class="panel rules-panel" aria-labelledby={id}>
      <h2 id={id} class="visually-hidden">
        {t.title}
      </h2>
      <GamePicker />
      <Summary />
      {isNarrow.value ? (
        // Above the answer, the rules would push it off a phone's screen.
        <Fold title={t.fold} isInUse={isChanged}>
          <Rules />
        </Fold>
      ) : (
        <Rules />
      )}
    </section>
  );
}

/** A game of the catalogue in a line, where the comment that opens its rules will not do. */
function Summary(): VNode | null {
  const { rules } = fields.value;
  const name = nameOfRules(rules);
  if (!isGameName(name)) {
    return null;
  }
  const comment = isNarrow.value ? /^# (.*)/.exec(rules)?.[1] : undefined;
  const summary = text.value.gameRules[name] ?? comment;
  return summary ? <p class="muted">{summary}</p> : null;
}

function Rules(): VNode {
  const t = text.value.rules;
  const { params, misere, trustsConjectures } = fields.value;
  return (
    <div class="stack">
      <Editor />
      <Problems />
      <div class="params">
        {declarations.value.params.map(({ name, written }) => (
          <TextField
            key={name}
            label={t.param(name)}
            value={lookUp(params, name) ?? ""}
            placeholder={written}
            onInput={(value) => type({ params: withPair(params, name, value) })}
          />
        ))}
      </div>
      <Checkbox label={t.misere} isOn={misere} onChange={(misere) => choose({ misere })} />
      <Checkbox
        label={t.trust}
        isOn={trustsConjectures}
        onChange={(trustsConjectures) => choose({ trustsConjectures })}
      />
      <Fold title={t.guide}>
        <dl class="guide">
          {PHRASES.map((phrase, index) => (
            <div key={phrase}>
              <dt>
                <code>{phrase}</code>
              </dt>
              <dd>{t.phrases[index]}</dd>
            </div>
          ))}
        </dl>
        <p class="hint">{t.keys}</p>
      </Fold>
    </div>
  );
}

/** The underlined errors again, for those who cannot hover over them. */
function Problems(): VNode {
  const t = text.value;
  const { rules = "", diagnostics } = reading.value;
  const lineAt = (offset: number): number => rules.slice(0, offset).split("\n").length;
  return (
    <div class="problems" role="status">
      {diagnostics.map(({ from, isError, message, help }, index) => (
        <p key={index} class={isError ? "problem bad" : "problem warning"}>
          <strong>
            <span aria-hidden="true">{isError ? "✗" : "△"}</span>{" "}
            {t.rules.problem(isError, lineAt(from))}
          </strong>{" "}
          <span lang="en">
            {message}
            {help && <span class="muted">; {help}</span>}
          </span>
        </p>
      ))}
    </div>
  );
}
