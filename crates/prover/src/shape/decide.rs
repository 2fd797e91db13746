//! Deciding by automata whether rules are an octal game, however they are spelt.
//!
//! A move is put as the amount that it takes and the two heaps that it leaves, either of which may be
//! empty. The rules are octal if each amount that can leave one pair of heaps of some kind can leave every
//! pair of that kind. That is a sentence about natural numbers.

use std::collections::BTreeSet;
use std::sync::Arc;

use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Meter, Result, Work};
use sprague_kernels::octal::{Code, Split};
use sprague_rules::Game;
use sprague_rules::ir::Comparison::{self, AtLeast, Equal, Greater, Less};

use super::linear::{LinearForm, LinearMove};
use super::octal::LARGEST_AMOUNT;
use crate::sentences::{Model, add_multiple, compare, differ};

/// The question is left open after this much work, which is about a thirtieth of a second. Every game of
/// one heap is asked, and most are not octal.
const MOST_WORK: Work = 1 << 25;
const BINARY: Numeration = Numeration::BINARY;

/// The heap, and the two that are left. The translator keeps 1 and 2 free.
const HEAP: Var = 0;
const FIRST: Var = 1;
const SECOND: Var = 2;
/// This is used only once the translator's own variables are gone.
const AMOUNT: Var = 3;

/// An octal game, with moves that leave the same parts as its rules do, though in another order.
pub(super) struct Octal {
    pub(super) least_heap: i128,
    pub(super) code: Code,
    pub(super) moves: Vec<LinearMove>,
}

/// The amounts after which a move may leave each kind of pair of heaps.
struct Amounts {
    no_heap: BTreeSet<usize>,
    one_heap: BTreeSet<usize>,
    unequal_heaps: BTreeSet<usize>,
    equal_heaps: BTreeSet<usize>,
}

/// `None` if the rules are not octal, or if automata cannot tell.
pub(super) fn decide(game: &Game, meter: &Meter) -> Result<Option<Octal>> {
    match meter.attempt(MOST_WORK, || read_model(&Model::new(game, BINARY, meter)?, meter)) {
        Ok(octal) => Ok(octal.flatten()),
        Err(error) if error.is_about_budget() => Err(error),
        Err(_) => Ok(None),
    }
}

fn read_model(model: &Model, meter: &Meter) -> Result<Option<Octal>> {
    // An empty heap is still a part of a move's result, so results are grouped by their count of parts.
    let part_counts: BTreeSet<usize> = model.moves.iter().map(|each| each.parts.len()).collect();
    let leaves_a_range = model.moves.iter().any(|each| each.range.is_some());
    if leaves_a_range || part_counts.iter().any(|&parts| parts > 2) {
        return Ok(None);
    }
    let Some(least_heap) = least_heap(model, meter)? else { return Ok(None) };
    let mut octal =
        Octal { least_heap: least_heap.into(), code: Code::default(), moves: Vec::new() };
    for parts in part_counts {
        let Some(leaves) = leaves(model, parts, meter)? else { return Ok(None) };
        let Some(amounts) = Amounts::of(&leaves, meter)? else { return Ok(None) };
        amounts.add_to_code(&mut octal.code);
        octal.moves.extend(amounts.moves(parts));
    }
    model.rule_out_failures(meter)?;
    Ok(Some(octal))
}

fn is_impossible(formula: &Formula, meter: &Meter) -> Result<bool> {
    Ok(formula.automaton(BINARY, meter)?.is_empty())
}

fn against(var: Var, comparison: Comparison, number: i64) -> Result<Formula> {
    compare(comparison, &Linear::var(var), &Linear::of(number))
}

/// The least heap, if that is 0 or 1 and every larger heap is a position.
fn least_heap(model: &Model, meter: &Meter) -> Result<Option<i64>> {
    for least in [0, 1] {
        if is_impossible(&differ(model.domain.clone(), against(HEAP, AtLeast, least)?), meter)? {
            return Ok(Some(least));
        }
    }
    Ok(None)
}

/// Says that a move with this many parts takes the amount, and leaves the two heaps in either order.
/// `None` if some such move adds to the heap, or takes too much.
fn leaves(model: &Model, parts: usize, meter: &Meter) -> Result<Option<Formula>> {
    let left = add_multiple(&Linear::var(FIRST), 1, &Linear::var(SECOND))?;
    let taken = add_multiple(&Linear::var(HEAP), -1, &left)?;
    let is_too_far = Formula::Any(vec![
        compare(Less, &taken, &Linear::of(0))?,
        compare(Greater, &taken, &Linear::of(LARGEST_AMOUNT as i64))?,
    ]);
    let mut ways = Vec::new();
    for each in model.moves.iter().filter(|each| each.parts.len() == parts) {
        let mut conditions = each.conditions.clone();
        for (place, heap) in [FIRST, SECOND].into_iter().enumerate() {
            let part = each.parts.get(place).map_or(Linear::of(0), |part| Linear::var(part[0]));
            conditions.push(compare(Equal, &Linear::var(heap), &part)?);
        }
        ways.push(Formula::Exists(each.fresh.clone(), conditions));
    }
    let is_move = Formula::Any(ways).shared();
    if !is_impossible(&Formula::All(vec![is_move.clone(), is_too_far]), meter)? {
        return Ok(None);
    }
    let is_move = Formula::of_automaton(is_move.automaton(BINARY, meter)?.into());
    let takes_amount = compare(Equal, &taken, &Linear::var(AMOUNT))?;
    let in_order = Formula::Exists(vec![HEAP], vec![is_move, takes_amount]);
    let in_order: Arc<Dfa> = in_order.automaton(BINARY, meter)?.into();
    let either_order = [[FIRST, SECOND, AMOUNT], [SECOND, FIRST, AMOUNT]]
        .map(|tracks| Formula::Accepts(in_order.clone(), tracks.into()));
    Ok(Some(Formula::Any(either_order.into()).shared()))
}

impl Amounts {
    /// `None` if what the moves leave is not what some digits of a code say.
    fn of(leaves: &Formula, meter: &Meter) -> Result<Option<Self>> {
        let (first, second) = (Linear::var(FIRST), Linear::var(SECOND));
        let kinds = [
            [against(FIRST, Equal, 0)?, against(SECOND, Equal, 0)?],
            [against(FIRST, Equal, 0)?, against(SECOND, Greater, 0)?],
            [against(FIRST, Greater, 0)?, compare(Less, &first, &second)?],
            [against(FIRST, Greater, 0)?, compare(Equal, &first, &second)?],
        ];
        let mut sets: [BTreeSet<usize>; 4] = Default::default();
        for (set, kind) in sets.iter_mut().zip(kinds) {
            let is_of_kind = Formula::All(kind.into());
            let leaves_one =
                Formula::Exists(vec![FIRST, SECOND], vec![is_of_kind.clone(), leaves.clone()]);
            let amounts: Arc<Dfa> = leaves_one.automaton(BINARY, meter)?.into();
            if amounts.is_empty() {
                continue;
            }
            let misses_one =
                vec![Formula::of_automaton(amounts.clone()), is_of_kind, !leaves.clone()];
            if !is_impossible(&Formula::All(misses_one), meter)? {
                return Ok(None);
            }
            set.extend((0..=LARGEST_AMOUNT as usize).filter(|&k| amounts.accepts(&[k.into()])));
        }
        let [no_heap, one_heap, unequal_heaps, equal_heaps] = sets;
        let changes_nothing = no_heap.contains(&0) || one_heap.contains(&0);
        if changes_nothing || !equal_heaps.is_subset(&unequal_heaps) {
            return Ok(None);
        }
        Ok(Some(Self { no_heap, one_heap, unequal_heaps, equal_heaps }))
    }

    fn add_to_code(&self, code: &mut Code) {
        for (known, new) in [(&mut code.clears, &self.no_heap), (&mut code.shrinks, &self.one_heap)]
        {
            known.extend(new);
            known.sort_unstable();
            known.dedup();
        }
        for &amount in &self.unequal_heaps {
            code.splits.push(Split { amount, unequal: !self.equal_heaps.contains(&amount) });
        }
    }

    /// The moves as linear forms, each filled up with empty heaps to this many parts.
    fn moves(&self, parts: usize) -> Vec<LinearMove> {
        let form = |heap, index, constant| LinearForm { heap, index, constant };
        let mut moves = Vec::new();
        let mut add = |mut left: Vec<LinearForm>, at_least_zero: Vec<LinearForm>| {
            let has_index = left.len() == 2;
            left.resize(parts, LinearForm::of(0));
            moves.push(LinearMove { parts: left, at_least_zero, not_zero: Vec::new(), has_index });
        };
        for amount in 0..=LARGEST_AMOUNT as usize {
            let k = amount as i128;
            let (clears, shrinks) =
                (self.no_heap.contains(&amount), self.one_heap.contains(&amount));
            // A part that shrinks to an empty heap is the same move as one that shrinks to any other.
            let shrinks_to_empty = clears && shrinks && parts > 0;
            if clears && !shrinks_to_empty {
                add(Vec::new(), vec![form(1, 0, -k), form(-1, 0, k)]);
            }
            if shrinks {
                let least_left = if shrinks_to_empty { 0 } else { 1 };
                add(vec![form(1, 0, -k)], vec![form(1, 0, -k - least_left)]);
            }
            if self.unequal_heaps.contains(&amount) {
                // The index is the smaller heap.
                let least_gap = if self.equal_heaps.contains(&amount) { 0 } else { 1 };
                let bounds = vec![form(0, 1, -1), form(1, -2, -k - least_gap)];
                add(vec![LinearForm::INDEX, form(1, -1, -k)], bounds);
            }
        }
        moves
    }
}
