import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { text } from "../text/index.ts";

/** The button says what has happened for this long. */
const FEEDBACK_MS = 2500;

export function CopyButton({ content }: { content: string }): VNode {
  const [state, setState] = useState<"ready" | "done" | "refused">("ready");
  useEffect(() => {
    const timer = setTimeout(() => setState("ready"), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [state]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(content);
      setState("done");
    } catch {
      // A page that comes over plain HTTP has no clipboard.
      setState("refused");
    }
  }

  return (
    <button type="button" aria-live="polite" onClick={() => void copy()}>
      {text.value.copy[state]}
    </button>
  );
}
