//! One position: from a kernel, a proved law or the engine.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_engine::{self as engine, Move, Quantity, Query, Solution, kind_of_table};
use sprague_kernels::threshold;
use sprague_rules::{Game, Narrowed, Play, Position};

use crate::beyond::naturals;
use crate::heaps::Heaps;
use crate::shape::{Family, Shape};
use crate::winning;

use super::trust::Guess;
use super::{SHORT_SEARCH, SMALL_BITS, Sought, solution, verdict, with_moves};

/// A known law answers for a position of more bits than this; a search is quicker below.
const TINY_BITS: u64 = 10;
/// Past a box of this many bits no table is within reach.
const HUGE_BITS: u64 = SMALL_BITS + 6;

/// Solves the sum of `parts`. If `trusting`, a conjectured period may answer for large heaps.
pub fn solve(
    game: &Game,
    parts: &[Position],
    query: Query,
    trusting: bool,
    meter: &Meter,
) -> Result<Solution<Position>> {
    Solver { trusting, ..Solver::new(game) }.solve(parts, query, meter)
}

/// Solves one position of a game after another, and keeps the laws and the heaps' values that it finds.
pub struct Solver<'g> {
    game: &'g Game,
    trusting: bool,
    kept: Kept,
    /// The narrower game that the last large position stayed in.
    narrowed: Option<(Narrowed, Kept)>,
}

#[derive(Default)]
struct Kept {
    sought: Sought,
    heaps: Option<Heaps>,
}

impl<'g> Solver<'g> {
    /// One that knows nothing yet, and trusts no conjecture.
    pub fn new(game: &'g Game) -> Self {
        Self { game, trusting: false, kept: Kept::default(), narrowed: None }
    }

    /// Solves the sum of `parts`.
    pub fn solve(
        &mut self,
        parts: &[Position],
        query: Query,
        meter: &Meter,
    ) -> Result<Solution<Position>> {
        let game = self.game;
        let by_engine = || engine::solve(game, parts, query, meter);
        if query.lengths {
            return by_engine();
        }
        if let Some(solved) = self.by_narrowing(parts, query, meter) {
            return solved;
        }
        let sizes: Option<Vec<&BigInt>> =
            parts.iter().map(|part| part.0[0].number().filter(|_| part.0.len() == 1)).collect();
        let single = parts.len() == 1 && !game.splits();
        let Some(sizes) =
            sizes.filter(|sizes| !sizes.is_empty() && (single || game.has_grundy_values()))
        else {
            return self.by_automaton(parts, query, meter).unwrap_or_else(by_engine);
        };
        if let Some(shape) = Shape::of(game, meter) {
            return self.by_shape(&shape, &sizes, query, meter);
        }
        if let Some(solved) = self.by_automaton(parts, query, meter) {
            return solved;
        }
        let of = needed(game, query, single)?;
        let largest = sizes.iter().copied().max().cloned().unwrap_or_default();
        match Guess::trusted(game, of, &largest, self.trusting, meter)? {
            Some(guess) if guess.survey.of == Quantity::Grundy || single => Ok(guess.solve(&sizes)),
            _ => by_engine(),
        }
    }

    /// Solves parts that agree in the variables that never change, as a game without those.
    fn by_narrowing(
        &mut self,
        parts: &[Position],
        query: Query,
        meter: &Meter,
    ) -> Option<Result<Solution<Position>>> {
        parts.iter().any(|part| part.bits() > TINY_BITS).then_some(())?;
        let known =
            self.narrowed.take().filter(|(narrowed, _)| narrowed.narrow(&parts[0]).is_some());
        let (narrowed, kept) =
            known.or_else(|| Some((Narrowed::of(self.game, &parts[0])?, Kept::default())))?;
        let parts = parts.iter().map(|part| narrowed.narrow(part)).collect::<Option<Vec<_>>>()?;
        let mut solver = Solver { trusting: self.trusting, kept, ..Solver::new(&narrowed.game) };
        let solved = solver
            .solve(&parts, query, meter)
            .map(|solution| solution.map(|part| narrowed.widen(part)));
        let kept = solver.kept;
        self.narrowed = Some((narrowed, kept));
        // The wider game may have a law of its own, and its errors name every variable.
        let is_final =
            |error: &Error| !matches!(error.kind(), ErrorKind::Input | ErrorKind::OutOfReach);
        Some(solved).filter(|solved| solved.as_ref().err().is_none_or(is_final))
    }

    /// Solves from a proved automaton a position that a short search does not settle.
    fn by_automaton(
        &mut self,
        parts: &[Position],
        query: Query,
        meter: &Meter,
    ) -> Option<Result<Solution<Position>>> {
        let (game, single) = (self.game, parts.len() == 1);
        let numbers = parts.iter().map(naturals).collect::<Option<Vec<_>>>()?;
        let bits = parts.iter().map(Position::bits).max()?;
        let of = needed(game, query, single).ok().filter(|&of| single || of == Quantity::Grundy)?;
        if let Some(law) = self.kept.sought.known(of).filter(|_| bits > TINY_BITS) {
            return Some(law.solve(game, &numbers, query, meter));
        }
        (bits > SMALL_BITS).then_some(())?;
        match engine::solve(game, parts, query, &meter.share(0.1).within(SHORT_SEARCH)) {
            Err(error) if !matches!(error.kind(), ErrorKind::Input | ErrorKind::Interrupted) => {}
            Ok(solution) if solution.move_count.is_none() && query.wants_moves() => {}
            settled => return Some(settled),
        }
        // A table that is within reach gives a Grundy value, which a law of the outcomes would not.
        let law = self.kept.sought.proved_law(game, of, single && bits > HUGE_BITS, meter)?;
        Some(law.solve(game, &numbers, query, meter))
    }

    fn by_shape(
        &mut self,
        shape: &Shape,
        sizes: &[&BigInt],
        query: Query,
        meter: &Meter,
    ) -> Result<Solution<Position>> {
        let is_one_heap = matches!(shape.family, Family::Subtraction(_)) && sizes.len() == 1;
        if !is_one_heap || self.game.splits() || self.game.play == Play::Misere {
            return self.by_kernel(shape, sizes, false, query, meter);
        }
        // The outcomes may repeat long before the values do.
        let share = if sizes[0].bits() > 34 { 0.1 } else { 0.8 };
        match (!query.outcome_only)
            .then(|| self.by_kernel(shape, sizes, false, query, &meter.share(share)))
        {
            Some(Err(error)) if error.kind() == ErrorKind::Interrupted => Err(error),
            Some(Ok(solution)) => Ok(solution),
            _ => by_bit_window(self.game, shape, sizes[0], query, meter)
                .unwrap_or_else(|| self.by_kernel(shape, sizes, true, query, meter)),
        }
    }

    fn by_kernel(
        &mut self,
        shape: &Shape,
        sizes: &[&BigInt],
        outcome_only: bool,
        query: Query,
        meter: &Meter,
    ) -> Result<Solution<Position>> {
        let largest = sizes.iter().copied().max().unwrap_or(&BigInt::ZERO);
        let has_values = self.game.play == Play::Normal && !outcome_only;
        let kept = self
            .kept
            .heaps
            .take()
            .filter(|heaps| heaps.knows(largest) && (heaps.grundy || !has_values));
        let heaps = match kept {
            Some(heaps) => heaps,
            None => {
                let mut heaps = Heaps::new(self.game, shape, outcome_only, meter);
                heaps.reach(largest, u64::MAX).map_err(|error| heaps.so_far(&error))?;
                heaps
            }
        };
        by_values(self.kept.heaps.insert(heaps), shape, sizes, query, meter)
    }
}

/// Parts can be added only by their values, whatever is wanted of the whole.
fn needed(game: &Game, query: Query, single: bool) -> Result<Quantity> {
    kind_of_table(game, (query.outcome_only && single).then_some(Quantity::Outcome))
}

fn as_parts(heaps: impl IntoIterator<Item = BigInt>) -> Vec<Position> {
    heaps.into_iter().map(|heap| Position::of_numbers([heap])).collect()
}

fn by_values(
    heaps: &Heaps,
    shape: &Shape,
    sizes: &[&BigInt],
    query: Query,
    meter: &Meter,
) -> Result<Solution<Position>> {
    let values: Vec<u64> = sizes.iter().map(|size| heaps.value(heaps.reduced(size))).collect();
    let total = values.iter().fold(0, |xor, value| xor ^ value);
    let shown = values.iter().filter(|_| heaps.grundy).map(|&value| value.into()).collect();
    let solution = solution(verdict(total, heaps.grundy), shown, heaps.method());
    with_moves(solution, sizes, query, |part, room| {
        let target = values[part] ^ total;
        let (moves, count) = winning::moves(&shape.cases, heaps, sizes[part], target, room, meter)?;
        Ok((moves.into_iter().map(as_parts).collect(), count))
    })
}

/// The contest kernel, which keeps no table and decides 64 heaps in a step; `None` past its limits.
fn by_bit_window(
    game: &Game,
    shape: &Shape,
    size: &BigInt,
    query: Query,
    meter: &Meter,
) -> Option<Result<Solution<Position>>> {
    let (Family::Subtraction(rules), Play::Normal) = (&shape.family, game.play) else {
        return None;
    };
    let stones = size.to_u64()?;
    let mut amounts = match threshold::winning_amounts(stones, rules, meter) {
        Ok(amounts) => amounts,
        Err(error) => return (error.kind() != ErrorKind::Input).then_some(Err(error)),
    };
    amounts.sort_by_cached_key(|&amount| {
        rules.iter().position(|&(from, other)| other == amount && from <= stones)
    });
    let a_move = |amount| Move { part: 0, to: as_parts([size - amount]), gain: 0, length: None };
    Some(Ok(Solution {
        moves: amounts.iter().take(query.listed).map(a_move).collect(),
        move_count: Some(amounts.len() as u64),
        ..solution(
            verdict(u64::from(!amounts.is_empty()), false),
            Vec::new(),
            "the bit window of the outcomes, with its cycles jumped".into(),
        )
    }))
}
