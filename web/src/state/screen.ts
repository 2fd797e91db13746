/** What the visitor's screen is like, as it changes. */

import { type ReadonlySignal, signal } from "@preact/signals";

function matches(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const current = signal(media.matches);
  media.addEventListener("change", () => (current.value = media.matches));
  return current;
}

export const prefersDark = matches("(prefers-color-scheme: dark)");
/** Below this width the styles put the rules above the answer, and not beside it. */
export const isNarrow = matches("(width < 56rem)");
