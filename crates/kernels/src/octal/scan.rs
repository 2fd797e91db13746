//! The exact mex of a heap, from all of its options.
//!
//! Marking an option costs a store, but comparing it with a few values costs a sixteenth of a vector.
//! So only the first options are marked, which finds most values. The rest are searched for the least
//! values still missing, round and round, until the least has been missing for a whole round.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use sprague_core::{Error, ErrorKind, Result};

use super::lanes::{GROUP, SIFTED, WINDOW};
use super::sift::Digits;
use super::{Code, LARGEST_VALUE, Split, lanes};
use crate::vector::{Vectors, mark_mirrored_xors};

/// Heaps whose options among the earlier heaps are searched at once, on all threads.
pub(super) const BLOCK: usize = 512;
/// The values that are searched for together, and the options between two looks at the result.
const TARGETS: usize = 4;
const CHUNK: usize = 512;
/// A search may look for this many values past the last that an option can have.
const SPARE_VALUES: usize = (WINDOW + 1) * GROUP;
/// Options marked for each value that there is.
const MARKS_A_VALUE: usize = 2;
/// Below this, a block is done before a thread could start.
const WORTH_THREADS: usize = 4096;

/// The values of the splits of `total` whose smaller heaps are `smaller`.
#[inline(always)]
pub(super) fn pairs(
    values: &[u16],
    total: usize,
    smaller: Range<usize>,
) -> impl Iterator<Item = u16> {
    let larger = &values[total + 1 - smaller.end..=total - smaller.start];
    values[smaller].iter().zip(larger.iter().rev()).map(|(a, b)| a ^ b)
}

/// Marks those values.
fn mark(values: &[u16], total: usize, smaller: Range<usize>, seen: &mut [bool]) {
    if !smaller.is_empty() {
        let larger = &values[total + 1 - smaller.end..=total - smaller.start];
        mark_mirrored_xors(&values[smaller], larger, seen);
    }
}

/// Which of `targets` are among those values.
#[inline]
pub(super) fn hits<const N: usize>(
    vectors: Vectors,
    values: &[u16],
    total: usize,
    smaller: Range<usize>,
    targets: [u16; N],
) -> [bool; N] {
    let larger = &values[total + 1 - smaller.end..=total - smaller.start];
    lanes::hits(vectors, &values[smaller], larger, targets)
}

pub(super) fn chunks(range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(CHUNK).map(move |start| start..range.end.min(start + CHUNK))
}

/// Appends up to a block of values, but none from `end` on.
pub(super) fn block(
    code: &Code,
    values: &mut Vec<u16>,
    end: usize,
    bound: &mut usize,
    mut digits: Option<&mut Digits>,
    threads: usize,
    vectors: Vectors,
) -> Result<()> {
    // Far out, a block is shorter, so that the clock is still read often.
    let end = end.min(values.len() + BLOCK.min(1 + (1 << 28) / (values.len() + 1)));
    if threads > 1 && values.len() >= WORTH_THREADS && end - values.len() >= 2 * threads {
        return together(code, values, end, bound, digits, threads, vectors);
    }
    (values.len()..end).try_for_each(|heap| {
        together(code, values, heap + 1, bound, digits.as_deref_mut(), 1, vectors)
    })
}

/// Searches among the known heaps for all the heaps up to `end`, and then finishes each in turn.
fn together(
    code: &Code,
    values: &mut Vec<u16>,
    end: usize,
    bound: &mut usize,
    mut digits: Option<&mut Digits>,
    threads: usize,
    vectors: Vectors,
) -> Result<()> {
    let (start, width) = (values.len(), *bound + SPARE_VALUES);
    if let Some(digits) = &mut digits {
        digits.follow(values, end);
    }
    let mut seen = vec![false; (end - start) * width];
    let rows = Mutex::new((start..).zip(seen.chunks_mut(width)));
    let marks = MARKS_A_VALUE * *bound;
    let work = || {
        while let Some((heap, seen)) = rows.lock().ok().and_then(|mut rows| rows.next()) {
            // A heap's other options spare the search some values, and a second search afterwards.
            mark_unsplit(code, values, heap, seen);
            search(code, values, digits.as_deref(), heap, seen, marks, vectors);
        }
    };
    thread::scope(|scope| {
        // If the system gives fewer threads, those that there are do all the rows.
        (1..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, work));
        work();
    });
    for (heap, seen) in (start..).zip(seen.chunks(width)) {
        if let Some(digits) = &mut digits {
            digits.follow(values, end);
        }
        let value = finish(code, values, digits.as_deref(), start, seen, *bound, vectors);
        if value > LARGEST_VALUE {
            return Err(Error::new(
                ErrorKind::OutOfReach,
                format!("the value of heap {heap} does not fit in 15 bits"),
            ));
        }
        values.push(value as u16);
        *bound = (*bound).max((value + 1).next_power_of_two());
    }
    Ok(())
}

/// Marks the options that leave no heap, or one heap that is in `values`.
fn mark_unsplit(code: &Code, values: &[u16], heap: usize, seen: &mut [bool]) {
    seen[0] |= code.clears.contains(&heap);
    for &value in code
        .shrinks
        .iter()
        .filter(|&&amount| amount < heap)
        .filter_map(|amount| values.get(heap - amount))
    {
        seen[usize::from(value)] = true;
    }
}

/// The smaller heaps of the splits whose larger heap is below `known`.
fn known_splits(split: Split, heap: usize, known: usize) -> Range<usize> {
    let end = split.smaller_up_to(heap) + 1;
    (heap + 1).saturating_sub(split.amount + known).clamp(1, end)..end
}

/// Marks values of the splits into heaps of `values`, at least until the least unmarked one is none.
fn search(
    code: &Code,
    values: &[u16],
    digits: Option<&Digits>,
    heap: usize,
    seen: &mut [bool],
    marks: usize,
    vectors: Vectors,
) {
    let mut rest = Vec::new();
    for &split in code.splits.iter().filter(|split| split.smaller_up_to(heap) > 0) {
        let (total, all) = (heap - split.amount, known_splits(split, heap, values.len()));
        let marked =
            all.end - all.len().saturating_sub(marks / code.splits.len()) / SIFTED * SIFTED;
        mark(values, total, all.start..marked, seen);
        rest.push((total, marked..all.end));
    }
    match digits {
        Some(digits) => digits.search(values, &rest, seen, vectors),
        None => compare(values, &rest, seen, vectors),
    }
}

/// The same for the splits of each total whose smaller heaps are in its range, a few values at a time.
fn compare(values: &[u16], splits: &[(usize, Range<usize>)], seen: &mut [bool], vectors: Vectors) {
    let in_chunks = |(total, smaller): &(usize, Range<usize>)| {
        std::iter::repeat(*total).zip(chunks(smaller.clone()))
    };
    let rest: Vec<_> = splits.iter().flat_map(in_chunks).collect();
    let mut next = 0;
    let mut unseen = |seen: &[bool]| {
        next += seen[next..].iter().take_while(|&&seen| seen).count() + 1;
        (next - 1) as u16
    };
    let mut targets: [u16; TARGETS] = std::array::from_fn(|_| unseen(seen));
    // How many more chunks each target must be missing from.
    let mut left = [rest.len(); TARGETS];
    for (total, chunk) in rest.iter().cycle() {
        for (i, hit) in
            hits(vectors, values, *total, chunk.clone(), targets).into_iter().enumerate()
        {
            left[i] = left[i].saturating_sub(1);
            if hit {
                seen[usize::from(targets[i])] = true;
                (targets[i], left[i]) = (unseen(seen), rest.len());
            }
        }
        if targets.iter().zip(left).min().is_some_and(|(_, left)| left == 0) {
            break;
        }
    }
}

/// The mex of the heap after `values`, whose options among the heaps below `start` have been `searched`.
fn finish(
    code: &Code,
    values: &[u16],
    digits: Option<&Digits>,
    start: usize,
    searched: &[bool],
    bound: usize,
    vectors: Vectors,
) -> usize {
    let least = |seen: &[bool]| seen.iter().take_while(|&&seen| seen).count();
    let (heap, mut seen) = (values.len(), searched.to_vec());
    seen.resize(bound + SPARE_VALUES, false);
    mark_unsplit(code, values, heap, &mut seen);
    for &split in &code.splits {
        let late = 1..known_splits(split, heap, start).start;
        mark(values, heap.saturating_sub(split.amount), late, &mut seen);
    }
    if seen[least(searched)] {
        search(code, values, digits, heap, &mut seen, 0, vectors);
    }
    least(&seen)
}
