/** Which stones a move takes, and which move a stone stands for. Only the library says what is legal. */

import type { LegalMove, Part } from "../../library/protocol.ts";

/** The stones of one heap, from `first` up to but not including `end`. */
export interface Stretch {
  first: number;
  end: number;
}

/** What the move takes from a heap of its part. Where it only splits the heap, the stretch is empty. */
export function takenBy(move: LegalMove, part: Part, heapName: string): Stretch {
  const sizeIn = (each: Part): number =>
    each.heaps.find(({ name }) => name === heapName)?.stones ?? 0;
  // The first part that is left lies before the gap, and any others lie after it.
  const [before = 0, ...after] = move.to.map(sizeIn);
  return { first: before, end: sizeIn(part) - after.reduce((sum, size) => sum + size, 0) };
}

/** The same split, seen from the other end of the heap. The library lists only one of the two. */
function mirrored(move: LegalMove): LegalMove {
  return { ...move, to: move.to.toReversed() };
}

/** Of the moves that begin at this stone, the one that takes the fewest stones in all. */
export function moveAtStone(
  moves: LegalMove[],
  part: Part,
  heapName: string,
  stone: number,
): LegalMove | undefined {
  const beginsHere = (move: LegalMove): boolean => takenBy(move, part, heapName).first === stone;
  const stonesLeft = (move: LegalMove): number =>
    move.to.flatMap(({ heaps }) => heaps).reduce((sum, { stones }) => sum + stones, 0);
  const candidates = [...moves, ...moves.map(mirrored)].filter(beginsHere);
  return candidates.toSorted((a, b) => stonesLeft(b) - stonesLeft(a))[0];
}
