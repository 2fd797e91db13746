/** Asking a worker. Work is stopped by ending the worker, so stopping never waits for the library. */

import moduleAddress from "../../generated/sprague_wasm_bg.wasm?url";
import type { Answer, Failure, Limits, Method, Progress } from "./protocol.ts";
import type { Question, Reply, Request, Result } from "./protocol.ts";
// The worker's script is in the page's own, so a new worker needs no network.
import LibraryWorker from "./worker.ts?worker&inline";

/** The library gets this long after its time limit to say what it has found. */
const GRACE_SECONDS = 3;
/** These are the limits of `sprague law` and `sprague solve`. The search for a law may never end, so it gets less. */
const USUAL_SECONDS = { forLaws: 10, forOthers: 60 };
const STOPPED: Failure = { kind: "stopped", message: "" };

interface Options {
  limits: Limits;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Compiles the library. It is not streamed, since that needs a media type which some hosts lack. */
async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(moduleAddress);
  if (!response.ok) {
    throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  }
  return WebAssembly.compile(await response.arrayBuffer());
}

const compiled = compile();

/** A worker that answers its questions one at a time, in order. */
export class Library {
  #worker = new LibraryWorker();
  #lastAnswer: Promise<unknown> = Promise.resolve();

  /** Asks a question. The promise is never rejected: whatever goes wrong is a failure. */
  ask<M extends Method>(
    method: M,
    question: Question<M>,
    options: Options,
  ): Promise<Result<Answer<M>>> {
    const request = {
      method,
      question,
      ...options.limits,
      seconds: secondsFor(method, options.limits),
    };
    const answer = this.#lastAnswer
      .then(() => compiled)
      .then((module) => this.#run({ ...request, module }, options))
      .catch((error: unknown) => ({ failure: { kind: "crash", message: String(error) } }));
    this.#lastAnswer = answer;
    return answer as Promise<Result<Answer<M>>>;
  }

  #run(request: Request, { signal, onProgress }: Options): Promise<Result<unknown>> {
    if (signal?.aborted) {
      return Promise.resolve({ failure: STOPPED });
    }
    return new Promise((resolve) => {
      const listeners = new AbortController();
      const untilDone = { signal: listeners.signal };
      const finish = (result: Result<unknown>): void => {
        listeners.abort();
        clearTimeout(watchdog);
        resolve(result);
      };
      const abandon = (failure: Failure): void => {
        this.#worker.terminate();
        this.#worker = new LibraryWorker();
        finish({ failure });
      };
      const onReply = ({ data }: MessageEvent<Reply>): void => {
        if ("progress" in data) {
          onProgress?.(data.progress);
        } else if (data.result.failure && spoilsWorker(data.result.failure)) {
          abandon(data.result.failure);
        } else {
          finish(data.result);
        }
      };
      const onError = (event: ErrorEvent): void =>
        abandon({ kind: "crash", message: event.message });

      const message = `the time limit of ${request.seconds} s was reached`;
      const patience = (request.seconds + GRACE_SECONDS) * 1000;
      const watchdog = setTimeout(() => abandon({ kind: "timeLimit", message }), patience);
      signal?.addEventListener("abort", () => abandon(STOPPED), untilDone);
      this.#worker.addEventListener("message", onReply, untilDone);
      this.#worker.addEventListener("error", onError, untilDone);
      this.#worker.postMessage(request);
    });
  }
}

function secondsFor(method: Method, { seconds }: Limits): number {
  if (seconds !== "usual") {
    return seconds;
  }
  return method === "laws" || method === "guess" ? USUAL_SECONDS.forLaws : USUAL_SECONDS.forOthers;
}

/** A crash leaves the library in any state, and WebAssembly returns its memory only by ending. */
function spoilsWorker(failure: Failure): boolean {
  return failure.kind === "crash" || failure.kind === "memoryLimit";
}

/** This one answers questions about games. */
export const solver = new Library();
/** This one only reads rules, so that errors are underlined even during long work. */
export const reader = new Library();
