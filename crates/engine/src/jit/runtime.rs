//! What machine code shares with Rust: the frame, scratch memory, and the helpers that it calls.
//!
//! A helper returns 0 to bail. Whatever has no code of its own goes to the evaluator, as values.

use std::{ptr, slice};

use sprague_core::{MemoryClaim, Meter};
use sprague_rules::ir::Function;
use sprague_rules::{Arithmetic, Evaluator, Game, Span, Type, Value};

use crate::dense::MOST_LINES;

/// The rounds of loops that one position may take: about a second's worth.
pub(super) const FUEL: i64 = 1 << 29;
/// The arena has this many words, or this fraction of the memory limit if that is less.
const ARENA_WORDS: u64 = 1 << 19;
const ARENA_DIVISOR: u64 = 32;
/// Three arguments of the largest type that the checker allows.
const CALL_WORDS: usize = 600;

#[repr(C)]
pub(super) struct Frame {
    pub(super) fuel: i64,
    pub(super) out: *mut i64,
    pub(super) out_end: *mut i64,
    pub(super) cells: *const u8,
    pub(super) marks: *mut u32,
    pub(super) marks_len: usize,
    pub(super) stamp: u64,
    pub(super) score: [i64; 2],
    pub(super) ranges: [[i64; 2]; MOST_LINES],
    /// A helper's arguments, and then its result.
    pub(super) words: [i64; CALL_WORDS],
}

/// A job for [`delegate`].
pub(super) enum Task {
    Call(Function),
    /// -1, 0 or 1, as the first argument is less than, equal to or greater than the second.
    Order,
}

/// Machine code gets a pointer to this, and so to the frame at its start.
#[repr(C)]
pub(super) struct Runtime<'g> {
    pub(super) frame: Frame,
    pub(super) game: &'g Game,
    pub(super) evaluator: Evaluator<'g>,
    /// The lists made at one position. `arena` points at the `arena_words` of `_pages`.
    pub(super) arena: *mut i64,
    pub(super) arena_words: usize,
    _pages: Vec<i64>,
    /// Lists that outlive a position. They never move, since the code holds their addresses.
    kept: Vec<Vec<i64>>,
    claim: MemoryClaim,
    /// Which of them holds the primes, and up to where.
    primes: Option<(usize, i64)>,
    pub(super) operations: Vec<Arithmetic>,
    pub(super) tasks: Vec<(Task, Vec<Type>, Type)>,
}

/// The words that a value of this type takes.
pub(super) fn width(ty: &Type) -> usize {
    match ty {
        Type::Number | Type::Unknown => 1,
        Type::List(_) | Type::Text => 2,
        Type::Tuple(items) => items.iter().map(width).sum(),
    }
}

/// The type of the items as they are stored: a text holds code points.
pub(super) fn stored_item(list: &Type) -> &Type {
    if let Type::List(item) = list { item } else { &Type::Number }
}

impl<'g> Runtime<'g> {
    pub(super) fn new(game: &'g Game, meter: &Meter) -> Self {
        // This is not claimed, since a refusal would leave a whole table to the far slower evaluator.
        let share = meter.memory_limit() / ARENA_DIVISOR / size_of::<i64>() as u64;
        let mut pages = vec![0; share.min(ARENA_WORDS) as usize];
        let frame = Frame {
            fuel: FUEL,
            out: ptr::null_mut(),
            out_end: ptr::null_mut(),
            cells: ptr::null(),
            marks: ptr::null_mut(),
            marks_len: 0,
            stamp: 0,
            score: [0; 2],
            ranges: [[0; 2]; MOST_LINES],
            words: [0; CALL_WORDS],
        };
        Self {
            frame,
            game,
            evaluator: Evaluator::new(game, meter),
            arena: pages.as_mut_ptr(),
            arena_words: pages.len(),
            _pages: pages,
            kept: Vec::new(),
            claim: meter.claim("the compiled rules"),
            primes: None,
            operations: Vec::new(),
            tasks: Vec::new(),
        }
    }

    /// Stores words for as long as the code lives, and returns their address.
    pub(super) fn keep(&mut self, words: &[i64]) -> Option<i64> {
        let mut kept = Vec::new();
        self.claim.reserve(&mut kept, words.len()).ok()?;
        kept.extend_from_slice(words);
        let address = kept.as_ptr() as i64;
        self.kept.push(kept);
        Some(address)
    }
}

/// Appends the words of `value`; `store` finds a home for each list's items.
pub(super) fn flatten(
    value: &Value,
    ty: &Type,
    words: &mut Vec<i64>,
    store: &mut impl FnMut(&[i64]) -> Option<i64>,
) -> Option<()> {
    match ty {
        Type::Number | Type::Unknown => words.push(value.number()),
        Type::Tuple(types) => value
            .items()
            .iter()
            .zip(types)
            .try_for_each(|(item, ty)| flatten(item, ty, words, store))?,
        Type::List(_) | Type::Text => {
            let start = words.len();
            value
                .items()
                .iter()
                .try_for_each(|item| flatten(item, stored_item(ty), words, store))?;
            let address = store(&words[start..])?;
            words.truncate(start);
            words.extend([address, value.items().len() as i64]);
        }
    }
    Some(())
}

/// # Safety
///
/// `words` starts with a value of type `ty`, whose lists are alive.
unsafe fn gather(words: &[i64], ty: &Type, fuel: &mut i64) -> Option<Value> {
    *fuel = Some(*fuel - 16).filter(|&fuel| fuel >= 0)?;
    // SAFETY: the caller's promise covers the value's parts.
    unsafe {
        match ty {
            Type::Number | Type::Unknown => Some(words[0].into()),
            Type::Tuple(types) => gather_each(words, types, fuel).map(Value::from_iter),
            Type::List(_) | Type::Text => {
                let (item, stride) = (stored_item(ty), width(stored_item(ty)));
                list(words[0], words[1] * stride as i64)
                    .chunks(stride)
                    .map(|words| gather(words, item, fuel))
                    .collect()
            }
        }
    }
}

/// # Safety
///
/// As for [`gather`], with a value for each of `types`.
unsafe fn gather_each(mut words: &[i64], types: &[Type], fuel: &mut i64) -> Option<Vec<Value>> {
    let own = types.iter().map(|ty| (words.split_off(..width(ty)), ty));
    // SAFETY: the caller's promise.
    own.map(|(words, ty)| unsafe { gather(words?, ty, fuel) }).collect()
}

/// # Safety
///
/// Unless `len` is zero, `address` is that of `len` words that nothing writes meanwhile.
unsafe fn list<'a>(address: i64, len: i64) -> &'a [i64] {
    if len == 0 {
        return &[];
    }
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts(address as *const i64, len as usize) }
}

/// Applies one of `operations`.
pub(super) extern "C" fn arithmetic(
    runtime: &mut Runtime,
    operation: usize,
    a: i64,
    b: i64,
) -> i64 {
    runtime.frame.fuel -= 16;
    runtime.operations[operation]
        .apply(a, b)
        .map(|result| runtime.frame.words[0] = result)
        .is_ok()
        .into()
}

/// Has the evaluator do one of `tasks`. New lists go in the arena from `top`; returns the new top.
///
/// # Safety
///
/// The frame holds the task's arguments, and the arena is free from `top` on.
pub(super) unsafe extern "C" fn delegate(
    runtime: &mut Runtime,
    task: usize,
    mut top: *mut i64,
) -> i64 {
    let Runtime { frame, evaluator, tasks, arena, arena_words, .. } = runtime;
    let (task, types, result) = &tasks[task];
    let mut store = |items: &[i64]| {
        let (start, used) = (top, (top as usize - *arena as usize) / 8);
        // SAFETY: there is room from `top`, and nothing else refers to it.
        (items.len() <= *arena_words - used).then(|| unsafe {
            start.copy_from_nonoverlapping(items.as_ptr(), items.len());
            top = top.add(items.len());
            start as i64
        })
    };
    // SAFETY: the caller's promise.
    let done = unsafe { gather_each(&frame.words, types, &mut frame.fuel) }.and_then(|arguments| {
        evaluator.stand_at([]);
        let value = match task {
            Task::Call(function) => evaluator.call(*function, &arguments, Span::default()).ok()?,
            Task::Order => Value::Number(arguments[0].cmp(&arguments[1]) as i64),
        };
        let mut words = Vec::new();
        flatten(&value, result, &mut words, &mut store)?;
        frame.words[..words.len()].copy_from_slice(&words);
        Some(())
    });
    done.map_or(0, |()| top as i64)
}

/// Gives the primes up to `limit` as a list that is kept.
pub(super) extern "C" fn primes(runtime: &mut Runtime, limit: i64) -> i64 {
    if runtime.primes.is_none_or(|(_, sieved)| sieved < limit) {
        let sieved = limit.saturating_mul(2);
        let all = runtime.evaluator.primes(sieved).map(<[i64]>::to_vec);
        let Some(_) = all.ok().and_then(|all| runtime.keep(&all)) else { return 0 };
        runtime.primes = Some((runtime.kept.len() - 1, sieved));
    }
    let all = runtime.primes.map_or(&[][..], |(index, _)| &runtime.kept[index]);
    let count = all.partition_point(|&prime| prime <= limit);
    runtime.frame.words[..2].copy_from_slice(&[all.as_ptr() as i64, count as i64]);
    1
}

/// # Safety
///
/// `items` points at `len` words in the arena that nothing else refers to.
pub(super) unsafe extern "C" fn sort(_: &mut Runtime, items: *mut i64, len: usize) -> i64 {
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts_mut(items, len) }.sort_unstable();
    1
}

/// # Safety
///
/// `items` points at `len` tuples of `width` words in the arena that nothing else refers to.
pub(super) unsafe extern "C" fn sort_tuples(
    _: &mut Runtime,
    items: *mut i64,
    len: usize,
    width: usize,
) -> i64 {
    // SAFETY: the caller's promise.
    let words = unsafe { slice::from_raw_parts_mut(items, len * width) };
    let mut tuples: Vec<&[i64]> = words.chunks(width).collect();
    tuples.sort_unstable();
    let sorted = tuples.concat();
    words.copy_from_slice(&sorted);
    1
}

/// [`Task::Order`] for two lists of numbers.
///
/// # Safety
///
/// Both lists are alive.
pub(super) unsafe extern "C" fn order(
    runtime: &mut Runtime,
    a: i64,
    a_len: i64,
    b: i64,
    b_len: i64,
) -> i64 {
    runtime.frame.fuel -= a_len;
    // SAFETY: the caller's promise.
    runtime.frame.words[0] = unsafe { list(a, a_len).cmp(list(b, b_len)) } as i64;
    1
}
