/** The place of an answer: the answer itself, the work on it, or why there is none. */

import type { ComponentChildren, VNode } from "preact";

import type { Answer, Failure, Method, Progress, Question } from "../library/protocol.ts";
import { text } from "../text/index.ts";
import { LibraryText } from "./LibraryText.tsx";
import type { Asked } from "./use-answer.ts";

interface Props<M extends Method> {
  asked: Asked<M>;
  children: (answer: Answer<M>, question: Question<M>) => ComponentChildren;
}

/** An answer to an earlier question fades, and stays until the new one is there, so nothing jumps. */
export function AnswerPane<M extends Method>({ asked, children }: Props<M>): VNode {
  const { last, isCurrent } = asked;
  return (
    <div class="answer" aria-busy={!isCurrent}>
      {!isCurrent && <Working progress={asked.progress} stop={asked.stop} />}
      <div class={isCurrent ? "result" : "result stale"}>
        {last?.result.failure ? (
          <FailureMessage failure={last.result.failure} askAgain={asked.askAgain} />
        ) : (
          last?.result.value !== undefined && children(last.result.value, last.question)
        )}
      </div>
    </div>
  );
}

function Working({ progress, stop }: { progress?: Progress; stop: () => void }): VNode {
  const t = text.value;
  return (
    <div class="working">
      <progress aria-label={t.working} value={progress?.fraction} />
      <span class="working-text">
        {t.working} <span lang="en">{progress?.text}</span>
      </span>
      <button type="button" class="stop" onClick={stop}>
        <span aria-hidden="true">■</span> {t.stop}
      </button>
    </div>
  );
}

export function FailureMessage(props: { failure: Failure; askAgain?: () => void }): VNode {
  const { kind, message } = props.failure;
  const [title, advice] = text.value.failures[kind];
  return (
    <div class={kind === "input" || kind === "crash" ? "card bad" : "card undecided"} role="alert">
      <p class="card-title">
        <span aria-hidden="true">{kind === "stopped" ? "■" : "!"}</span> {title}
      </p>
      {message && <LibraryText>{message}</LibraryText>}
      {advice && <p class="muted">{advice}</p>}
      {props.askAgain && kind !== "input" && kind !== "outOfReach" && (
        <button type="button" onClick={props.askAgain}>
          {text.value.askAgain}
        </button>
      )}
    </div>
  );
}

export function Warnings({ warnings }: { warnings: string[] }): VNode {
  return (
    <>
      {warnings.map((warning) => (
        <div class="card warning" key={warning}>
          <p class="card-title">
            <span aria-hidden="true">△</span> {text.value.warning}
          </p>
          <LibraryText>{warning}</LibraryText>
        </div>
      ))}
    </>
  );
}
