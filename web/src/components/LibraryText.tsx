import type { VNode } from "preact";

/** A run of lines that are indented or numbered, as tables and quoted rules are. Advice is prose again. */
const LINED_UP = /((?:^(?! *= )(?: |\d+ \|).*\n?)+)/m;

/** A message or a report of the library's own. Its prose wraps, and its columns stay lined up. */
export function LibraryText({ children }: { children: string }): VNode {
  // The pattern has a group, so the pieces are prose and columns by turns.
  const pieces = children.split(LINED_UP);
  return (
    <div class="library-text" lang="en">
      {pieces.map((piece, index) =>
        index % 2 === 1 ? (
          <pre key={index} tabIndex={0}>
            {piece}
          </pre>
        ) : (
          piece.trim() && <p key={index}>{piece.trim().replace(/^= /, "")}</p>
        ),
      )}
    </div>
  );
}
