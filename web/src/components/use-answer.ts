/** Keeps an answer in step with its question. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { solver } from "../library/client.ts";
import type { Answer, Method, Progress, Question, Result } from "../library/protocol.ts";
import { isSettled } from "../state/game.ts";
import { limits } from "../state/preferences.ts";
import { choose } from "../state/workspace.ts";

export interface Asked<M extends Method> {
  /** The last result, with its own question. Unless `isCurrent`, that is an earlier one. */
  last: { question: Question<M>; result: Result<Answer<M>> } | undefined;
  isCurrent: boolean;
  progress: Progress | undefined;
  stop: () => void;
  /** Asks now, without waiting for a pause in the typing, even if the question is the same. */
  askAgain: () => void;
}

/** Asks the question, if there is one, and again whenever it changes. Work on an earlier one is stopped. */
export function useAnswer<M extends Method>(
  method: M,
  question: Question<M> | undefined,
): Asked<M> {
  // Questions are compared as text, since each drawing of the page makes a new object.
  const typed = question === undefined ? undefined : JSON.stringify(question);
  const lastSettled = useRef<string | undefined>(undefined);
  if (isSettled.value) {
    lastSettled.current = typed;
  }
  const settled = lastSettled.current;
  const currentLimits = limits.value;
  const [attempt, setAttempt] = useState(0);
  const job = useMemo(
    () => ({ settled, attempt, limits: currentLimits, stopper: new AbortController() }),
    [settled, attempt, currentLimits],
  );

  const [progress, setProgress] = useState<Progress | undefined>(undefined);
  const [done, setDone] = useState<{ job: typeof job; last: Asked<M>["last"] } | undefined>();
  // The worker starts before the page is painted, so that both go on at once.
  useLayoutEffect(() => {
    if (job.settled === undefined) {
      return undefined;
    }
    let isWanted = true;
    const question = JSON.parse(job.settled) as Question<M>;
    const options = { limits: job.limits, signal: job.stopper.signal, onProgress: setProgress };
    void solver.ask(method, question, options).then((result) => {
      if (isWanted) {
        setDone({ job, last: { question, result } });
        setProgress(undefined);
      }
    });
    return () => {
      isWanted = false;
      job.stopper.abort();
      setProgress(undefined);
    };
  }, [method, job]);

  return {
    last: done?.last,
    isCurrent: done?.job === job && settled === typed,
    progress,
    stop: () => job.stopper.abort(),
    askAgain: () => {
      choose({});
      setAttempt(attempt + 1);
    },
  };
}
