/** What the page and a worker say to each other. The types of questions and answers come from Rust. */

import type { Failure as LibraryFailure, Solver } from "../../generated/sprague_wasm";

export type * from "../../generated/sprague_wasm";

export type Method = Exclude<keyof Solver, "free" | "setLimits" | symbol>;
export type Question<M extends Method> = Parameters<Solver[M]>[0];
export type Answer<M extends Method> = ReturnType<Solver[M]>;

/** Why there is no answer: the library says so, the visitor has stopped it, or the worker has died. */
export type Failure = LibraryFailure | { kind: "stopped" | "crash"; message: string };
export type Result<T> = { value: T; failure?: never } | { value?: never; failure: Failure };

export interface Limits {
  seconds: number | "usual";
  mebibytes: number;
}

export interface Progress {
  text: string;
  /** The share of the work that is done, if all of it is known. */
  fraction: number | undefined;
}

export interface Request {
  /** A worker starts the module when it is first asked something. */
  module: WebAssembly.Module;
  seconds: number;
  mebibytes: number;
  method: Method;
  question: unknown;
}

export type Reply = { progress: Progress } | { result: Result<unknown> };
