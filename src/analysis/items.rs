//! Solving a list whose items are independent games, as the sum of those.

use std::collections::HashSet;

use num_bigint::BigUint;
use sprague_core::{ErrorKind, Outcome, Quantity, Result, Work};
use sprague_engine::{Move, Query, Solution};
use sprague_laws::valuation::verdict;
use sprague_laws::{independence, items_of};
use sprague_prover::{Independence, Placement};
use sprague_rules::ir::Shape;
use sprague_rules::{Field, Position, Sum};

use super::demand::Fallback;
use super::evidence::Evidence;
use super::questions::Context;
use super::verdicts::Known;

/// A list whose items have at most this many bits in all is first searched as it is, with this much work,
/// since a search can always count the moves.
const SMALL_LIST_BITS: u64 = 20;
const SMALL_LIST_WORK: Work = 1 << 27;
/// The moves of a longer list than this are sought in only a few of its items.
const MOST_ITEMS_WITH_MOVES: usize = 200;
/// Each move has the whole list that it leaves, so no more are listed than have this many items in all.
const MOST_ITEMS_LISTED: usize = 1 << 20;
pub(super) const ONLY_VALUES: Query = Query { outcome_only: true, listed: 0, lengths: false };

/// The game of one item, with what has been learnt about it.
pub(super) struct ItemGame {
    independence: Independence,
    context: Context,
}

/// An item, with the part that it is in and its place there.
#[derive(Clone)]
struct Item {
    part: usize,
    place: usize,
}

impl Context {
    fn look_for_items(&mut self) -> Result<()> {
        if self.items.is_none() {
            let found = independence(&self.knowledge.game, &self.meter)?;
            self.items = Some(found.map(|independence| {
                let context = Context::new(independence.item_game(), self.meter.clone());
                Box::new(ItemGame { independence, context })
            }));
        }
        Ok(())
    }

    /// The verdicts of sums of lists, as those of the sums of their items. `None` as for the next function.
    pub(super) fn verdicts_by_items(&mut self, sums: &[&Sum]) -> Result<Option<Vec<Known>>> {
        self.look_for_items()?;
        let Some(Some(items)) = &mut self.items else { return Ok(None) };
        let (game, list) = (&self.knowledge.game, items.independence.list());
        let of_items = |sum: &&Sum| {
            let mut words = Vec::new();
            for key in sum.keys(game) {
                // Every other variable is one number.
                let (before, rest) = key.split_at(list);
                let (own, after) = rest[1..].split_at(rest[0] as usize);
                own.iter().for_each(|item| words.extend(before.iter().chain([item]).chain(after)));
            }
            Sum(words)
        };
        let sums: Vec<Sum> = sums.iter().map(of_items).collect();
        items.context.trusts_conjectures = self.trusts_conjectures;
        match items.context.verdicts(&sums.iter().collect::<Vec<_>>(), Quantity::Grundy) {
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            found => found.map(Some),
        }
    }

    /// `None` unless the rules show that the items are independent, and their own game can be solved.
    pub(super) fn solve_by_items(
        &mut self,
        parts: &[Position],
        beside: Option<&BigUint>,
        query: Query,
        fallback: Fallback,
    ) -> Result<Option<(Solution<Position>, Evidence)>> {
        if query.lengths || self.knowledge.game.is_numeric() {
            return Ok(None);
        }
        self.look_for_items()?;
        if matches!(self.items, Some(Some(_))) && bits_of_items(parts) <= SMALL_LIST_BITS {
            let meter = self.meter.clone();
            match meter
                .attempt(SMALL_LIST_WORK, || self.solve_whole(parts, beside, query, fallback))
            {
                Ok(None) => {}
                solved => return solved,
            }
        }
        let Some(Some(items)) = &mut self.items else { return Ok(None) };
        items.context.trusts_conjectures = self.trusts_conjectures;
        match items.solve(parts, beside, query, fallback) {
            // The rules as they were written give the better message.
            Err(error) if error.kind() == ErrorKind::Input => Ok(None),
            solved => solved,
        }
    }
}

/// Each item counts one bit at least, since even a 0 may have a move.
fn bits_of_items(parts: &[Position]) -> u64 {
    let bits = |field: &Field| match field {
        Field::List(items) => items.iter().map(|item| u64::from(item.max(&1).ilog2()) + 1).sum(),
        _ => 0,
    };
    parts.iter().flat_map(|part| &part.0).map(bits).sum()
}

impl ItemGame {
    fn solve(
        &mut self,
        parts: &[Position],
        beside: Option<&BigUint>,
        query: Query,
        fallback: Fallback,
    ) -> Result<Option<(Solution<Position>, Evidence)>> {
        let (mut items, mut positions) = (Vec::new(), Vec::new());
        for (part, whole) in parts.iter().enumerate() {
            for (place, position) in items_of(&self.independence, whole).enumerate() {
                items.push(Item { part, place });
                positions.push(position);
            }
        }
        let is_long = items.len() > MOST_ITEMS_WITH_MOVES;
        let (mut solution, mut evidence) = self.context.solve_beside(
            &positions,
            beside,
            if is_long { ONLY_VALUES } else { query },
            fallback,
        )?;
        if solution.can_repeat() || is_long && solution.values.len() != items.len() {
            return Ok(None);
        }
        let values = std::mem::take(&mut solution.values);
        if !values.is_empty() {
            solution.values = vec![BigUint::ZERO; parts.len()];
            items.iter().zip(&values).for_each(|(item, value)| solution.values[item.part] ^= value);
            let total = solution.grundy().unwrap_or_default() ^ beside.unwrap_or(&BigUint::ZERO);
            solution.verdict = verdict(&total, Quantity::Grundy);
        }
        if is_long && solution.verdict.outcome() == Outcome::Win && query.wants_moves() {
            let chosen = with_the_same_xor(&values);
            let few: Vec<Position> = chosen.iter().map(|&index| positions[index].clone()).collect();
            let (of_few, how_sure) = self.context.solve_beside(&few, beside, query, fallback)?;
            items = chosen.iter().map(|&index| items[index].clone()).collect();
            solution.moves = of_few.moves;
            if how_sure == Evidence::Conjectured {
                evidence = how_sure;
            }
        }
        let is_loss = solution.verdict.outcome() == Outcome::Loss;
        let are_moves_different = !is_long && self.are_moves_different(parts, &positions);
        solution.move_count =
            if is_loss { Some(0) } else { solution.move_count.filter(|_| are_moves_different) };
        solution.moves.truncate((MOST_ITEMS_LISTED / positions.len()).max(1));
        solution.moves = self.moves_in_lists(parts, &items, &solution.moves);
        solution.method = format!("each item as a game of its own, by {}", solution.method);
        Ok(Some((solution, evidence)))
    }

    fn is_bag(&self) -> bool {
        self.independence.game().variables[self.independence.list()].shape == Shape::Bag
    }

    /// Whether different moves of the items are sure to leave different lists, and the other way round.
    fn are_moves_different(&self, parts: &[Position], items: &[Position]) -> bool {
        let keeps_order = self.independence.placement() != Placement::Mixed
            && !self.independence.item_game().splits();
        parts.len() == 1
            && (self.is_bag() || keeps_order)
            && items.iter().collect::<HashSet<_>>().len() == items.len()
    }

    /// The moves of some items, as moves of their lists. There are none if it is not known where in a
    /// list a move puts its items.
    fn moves_in_lists(
        &self,
        parts: &[Position],
        items: &[Item],
        moves: &[Move<Position>],
    ) -> Vec<Move<Position>> {
        let (list, placement) = (self.independence.list(), self.independence.placement());
        let mut whole_moves = Vec::new();
        for each in moves.iter().filter(|_| self.is_bag() || placement != Placement::Mixed) {
            let Item { part, place } = items[each.part];
            let new_item = |position: &Position| i64::try_from(position.0[list].number()?).ok();
            let Some(new_items) = each.to.iter().map(new_item).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let mut whole = parts[part].clone();
            let Field::List(numbers) = &mut whole.0[list] else { continue };
            numbers.remove(place);
            let at = if placement == Placement::InPlace { place } else { numbers.len() };
            numbers.splice(at..at, new_items);
            if self.is_bag() {
                numbers.sort_unstable();
            }
            let whole_move = Move { part, to: vec![whole], gain: 0, length: None };
            if !whole_moves.contains(&whole_move) {
                whole_moves.push(whole_move);
            }
        }
        whole_moves
    }
}

/// The places of a few values whose xor is that of them all, found by Gaussian elimination. A winning
/// move in the sum of those wins in the whole sum too.
fn with_the_same_xor(values: &[BigUint]) -> Vec<usize> {
    // Each row is a xor of some of the chosen values, and has a bit for each of those.
    let mut rows: Vec<(BigUint, BigUint)> = Vec::new();
    let mut chosen = Vec::new();
    let reduce = |rows: &[(BigUint, BigUint)], mut value: BigUint| {
        let mut used = BigUint::ZERO;
        for (row, made_of) in rows {
            if value.bit(row.bits() - 1) {
                value ^= row;
                used ^= made_of;
            }
        }
        (value, used)
    };
    let total = values.iter().fold(BigUint::ZERO, |total, value| total ^ value);
    for (place, value) in values.iter().enumerate() {
        let (rest, mut used) = reduce(&rows, value.clone());
        if rest == BigUint::ZERO {
            continue;
        }
        used.set_bit(chosen.len() as u64, true);
        rows.push((rest, used));
        chosen.push(place);
        let (missing, used) = reduce(&rows, total.clone());
        if missing == BigUint::ZERO {
            return (0..)
                .zip(chosen)
                .filter(|&(bit, _)| used.bit(bit))
                .map(|(_, place)| place)
                .collect();
        }
    }
    Vec::new()
}
