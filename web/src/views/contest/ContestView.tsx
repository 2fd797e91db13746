/** The four contest games: a judge's input in, and its output out, with the work behind it. */

import type { VNode } from "preact";
import { useId } from "preact/hooks";

import { AnswerPane } from "../../components/AnswerPane.tsx";
import { LibraryText } from "../../components/LibraryText.tsx";
import { CopyButton } from "../../components/CopyButton.tsx";
import { Tabs } from "../../components/Tabs.tsx";
import { Form, VERBATIM } from "../../components/controls.tsx";
import { useAnswer } from "../../components/use-answer.ts";
import type { JudgeQuestion } from "../../library/protocol.ts";
import { SAMPLE_INPUTS, isGameName } from "../../state/examples.ts";
import { type Fields, PROBLEMS, lookUp, withPair } from "../../state/fields.ts";
import { catalogueGame } from "../../state/game.ts";
import { choose, fields, type } from "../../state/workspace.ts";
import { text } from "../../text/index.ts";
import { BitWindow } from "./BitWindow.tsx";
import { CoinLine } from "./CoinLine.tsx";

/** A longer output is shown in part, since a page lays out long texts slowly. Copying gives it all. */
const LONGEST_OUTPUT_SHOWN = 20_000;

export function ContestView(): VNode {
  const t = text.value.contest;
  const { problem } = fields.value;
  return (
    <section class="panel tabbed" aria-label={text.value.sections.contest}>
      <Tabs
        label={text.value.sections.contest}
        tabs={PROBLEMS}
        current={problem}
        nameOf={(each) => t.problems[each].name}
        onChange={(problem) => choose({ problem })}
      >
        <Problem key={problem} problem={problem} />
      </Tabs>
    </section>
  );
}

function Problem({ problem }: Pick<Fields, "problem">): VNode {
  const t = text.value.contest;
  const { name, source, rules, format, method } = t.problems[problem];
  const { inputs } = fields.value;
  const id = useId();
  const input = lookUp(inputs, problem) ?? SAMPLE_INPUTS[problem];
  const asked = useAnswer("judge", { problem, input });
  const inputsWith = (typed: string): Partial<Fields> => ({
    inputs: withPair(inputs, problem, typed),
  });

  return (
    <div class="columns">
      <div class="stack">
        <h2>
          {name} <span class="muted source">{source}</span>
        </h2>
        <p>{rules}</p>
        <p>{method}</p>
        <Form onSubmit={asked.askAgain}>
          <div class="field">
            <label for={id}>{t.input}</label>
            <textarea
              id={id}
              rows={8}
              wrap="off"
              value={input}
              aria-describedby={`${id}-format`}
              onInput={(event) => type(inputsWith(event.currentTarget.value))}
              {...VERBATIM}
            />
            <span class="hint" id={`${id}-format`}>
              {format}
            </span>
          </div>
          <div class="actions">
            <button type="submit" class="primary">
              {t.button}
            </button>
            <button type="button" onClick={() => choose(inputsWith(SAMPLE_INPUTS[problem]))}>
              {t.sample}
            </button>
            {isGameName(problem) && (
              <button
                type="button"
                onClick={() => choose({ ...catalogueGame(problem), view: "solve" })}
              >
                {t.openRules}
              </button>
            )}
          </div>
        </Form>
      </div>
      <AnswerPane asked={asked}>
        {(output, question) => (
          <>
            <div class="row spread">
              <h3>{t.output}</h3>
              <CopyButton content={output.text} />
            </div>
            <pre class="output" role="status" tabIndex={0}>
              {output.text.slice(0, LONGEST_OUTPUT_SHOWN)}
              {output.text.length > LONGEST_OUTPUT_SHOWN && "…"}
            </pre>
            <h3>{t.working}</h3>
            <Working question={asked.isCurrent ? question : undefined} />
          </>
        )}
      </AnswerPane>
    </div>
  );
}

/** The work can take more time and memory than the answer, so it is a question of its own. */
function Working({ question }: { question: JudgeQuestion | undefined }): VNode | null {
  const asked = useAnswer("working", question);
  if (!question) {
    return null;
  }
  return (
    <AnswerPane asked={asked}>
      {(working) => (
        <>
          {working.kind === "window" && <BitWindow trace={working} />}
          {working.kind === "line" && <CoinLine line={working} />}
          {working.kind === "text" && <LibraryText>{working.text}</LibraryText>}
        </>
      )}
    </AnswerPane>
  );
}
