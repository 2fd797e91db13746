/** Runs the library, away from the page's own thread. */

import start, { Solver } from "../../generated/sprague_wasm";
import type { Failure, Reply, Request } from "./protocol.ts";

let solver: Solver | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

async function answer({ module, seconds, mebibytes, method, question }: Request): Promise<unknown> {
  await start({ module_or_path: module });
  solver ??= new Solver((text, fraction) => reply({ progress: { text, fraction } }));
  solver.setLimits(seconds, mebibytes);
  return solver[method](question as never);
}

function failureOf(thrown: unknown): Failure {
  // A panic arrives as a plain error, so this trap can only be an allocation that failed.
  if (thrown instanceof WebAssembly.RuntimeError && thrown.message.includes("unreachable")) {
    return { kind: "memoryLimit", message: "the browser has no more memory to give" };
  }
  return thrown instanceof Error ? { kind: "crash", message: thrown.message } : (thrown as Failure);
}

addEventListener("message", (event: MessageEvent<Request>) => {
  answer(event.data).then(
    (value) => reply({ result: { value } }),
    (thrown: unknown) => reply({ result: { failure: failureOf(thrown) } }),
  );
});
