/** The threshold game's program with five blanks. The library's checker marks each choice. */

import type { VNode } from "preact";
import { useId } from "preact/hooks";

import { AnswerPane } from "../../components/AnswerPane.tsx";
import { useAnswer } from "../../components/use-answer.ts";
import type { Attempt, Choice, Marking, Refutation } from "../../library/protocol.ts";
import { BLANK, CHOICES, type Fields, withPair } from "../../state/fields.ts";
import { reference } from "../../state/game.ts";
import { choose, fields } from "../../state/workspace.ts";
import { text } from "../../text/index.ts";

/** Each `@` is a blank. */
const PROGRAM = `uint64_t status = @, trans = 0;
bool win = false;
for (int i = 1, j = 0; i <= m; ++i) {
    for (; j < n && @; ++j) {
        uint64_t bit = 1ull << (b[j] - 1);
        @;
    }
    win = @;
    @;
}
puts(win ? "Win" : "Loss");`;
const NUMERALS = ["①", "②", "③", "④", "⑤"];

function codeOf(blank: number, choice: Choice): string | undefined {
  return reference.value.blanks[blank]?.[CHOICES.indexOf(choice)];
}

export function ExerciseView(): VNode {
  const t = text.value.exercise;
  const { choices } = fields.value;
  const id = useId();
  const attempt = { choices: choices.map((choice) => choice ?? undefined) } as Attempt;
  const asked = useAnswer("mark", attempt);
  const { question: marked, result } = asked.last ?? {};

  return (
    <section class="panel columns" aria-labelledby={id}>
      <div class="stack sticky">
        <h2 id={id}>{t.title}</h2>
        <p>{t.problem}</p>
        <p>{t.idea}</p>
        <Program choices={choices} />
        <AnswerPane asked={asked}>{(marking) => <Verdict marking={marking} />}</AnswerPane>
      </div>
      <div class="stack">
        {choices.map((choice, blank) => (
          <Blank
            key={blank}
            blank={blank}
            choice={choice}
            marking={choice && marked?.choices[blank] === choice ? result?.value : undefined}
          />
        ))}
        <div class="actions">
          <button type="button" onClick={() => choose({ choices: BLANK.choices })}>
            {t.clear}
          </button>
        </div>
      </div>
    </section>
  );
}

function Program({ choices }: Pick<Fields, "choices">): VNode {
  return (
    <pre lang="en" tabIndex={0}>
      {PROGRAM.split("@").map((code, blank) => {
        const choice = choices[blank];
        return (
          <span key={blank}>
            {code}
            {choice !== undefined && (
              <mark>{choice ? codeOf(blank, choice) : ` ${NUMERALS[blank] ?? ""} `}</mark>
            )}
          </span>
        );
      })}
    </pre>
  );
}

interface BlankProps {
  blank: number;
  choice: Choice | null;
  /** This is missing until the choice has been marked. */
  marking: Marking | undefined;
}

function Blank({ blank, choice, marking }: BlankProps): VNode {
  const t = text.value.exercise;
  const group = useId();
  const refutation = marking?.blanks[blank];
  const pick = (picked: Choice): void =>
    choose({ choices: fields.value.choices.with(blank, picked) as Fields["choices"] });
  return (
    <fieldset class="blank">
      <legend>
        {NUMERALS[blank]} {t.blanks[blank]?.title}
      </legend>
      <div class="choices">
        {CHOICES.map((each) => (
          <label key={each} class="checkbox">
            <input
              type="radio"
              name={group}
              checked={each === choice}
              onChange={() => pick(each)}
            />
            {each} <code>{codeOf(blank, each)}</code>
          </label>
        ))}
      </div>
      <div role="status">
        {marking && choice && (
          <div class={refutation ? "card bad" : "card proved"}>
            <p>
              <strong>{refutation ? t.wrong : t.right}</strong> {t.blanks[blank]?.[choice]}
            </p>
            {refutation && <Refuted refutation={refutation} />}
          </div>
        )}
      </div>
    </fieldset>
  );
}

function Verdict({ marking: { program } }: { marking: Marking }): VNode {
  const t = text.value.exercise;
  if (!program) {
    return <p class="muted">{t.howTo}</p>;
  }
  return (
    <div class={"passed" in program ? "card proved" : "card bad"} role="status">
      <p class="card-title">{"passed" in program ? t.passed(program.passed) : t.failed}</p>
      {"failed" in program && <Refuted refutation={program.failed} />}
    </div>
  );
}

function Refuted({ refutation: { input, expected, printed } }: { refutation: Refutation }): VNode {
  const t = text.value.exercise;
  function stepThrough(): void {
    const inputs = withPair(fields.value.inputs, "threshold", input);
    choose({ view: "contest", problem: "threshold", inputs });
  }
  return (
    <div class="row spread">
      <table class="plain">
        <thead>
          <tr>
            <th scope="col">{text.value.contest.input}</th>
            <th scope="col">{t.expected}</th>
            <th scope="col">{t.printed}</th>
          </tr>
        </thead>
        <tbody>
          <tr class="code">
            <td class="lines">{input.trim()}</td>
            <td>{expected}</td>
            <td>{printed}</td>
          </tr>
        </tbody>
      </table>
      <button type="button" onClick={stepThrough}>
        {t.stepThrough}
      </button>
    </div>
  );
}
