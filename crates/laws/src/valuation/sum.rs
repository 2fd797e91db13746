//! Solving a sum from the values of its parts.

use std::slice;

use foldhash::HashMap;
use num_bigint::BigUint;
use sprague_core::{Error, ErrorKind, Meter, Outcome, Quantity, Result, Score};
use sprague_engine::{Move, Query, Solution, Verdict, score_after};
use sprague_rules::Position;

use super::interface::{MovesFound, Valuation, verdict};
use super::short_search::ShortSearch;
use super::translation::as_bag;

/// Solves the sum of `parts`. If the valuation has only the outcomes of parts, there must be one.
pub fn solve(
    valuation: &dyn Valuation,
    parts: &[Position],
    query: Query,
    meter: &Meter,
) -> Result<Solution<Position>> {
    if let Some(solution) = valuation.solve_in_its_own_way(parts, query, meter) {
        return solution;
    }
    if let ([part], Quantity::Score) = (parts, valuation.quantity()) {
        return solve_for_score(valuation, part, query, meter);
    }
    if valuation.is_of_sums() {
        return solve_as_bag(valuation, parts, query, meter);
    }
    solve_beside(valuation, parts, &BigUint::ZERO, query, meter)
}

/// Solves the sum of `parts` and of something else, whose Grundy value is `beside`. Only moves in `parts` count.
pub fn solve_beside(
    valuation: &dyn Valuation,
    parts: &[Position],
    beside: &BigUint,
    query: Query,
    meter: &Meter,
) -> Result<Solution<Position>> {
    const PARTS_BETWEEN_REPORTS: usize = 256;
    let mut values = Vec::new();
    for part in parts {
        if values.len() % PARTS_BETWEEN_REPORTS == PARTS_BETWEEN_REPORTS - 1 {
            meter.progress(values.len() as u64, Some(parts.len() as u64), "parts")?;
        }
        values.push(valuation.value(part, meter)?);
    }
    let total = values.iter().fold(beside.clone(), |xor, value| xor ^ value);
    let mut solution = without_moves(verdict(&total, valuation.quantity()), valuation.method());
    // A good move leaves a total of 0, or keeps a draw.
    let target = |value: &BigUint| match solution.verdict.outcome() {
        Outcome::Draw => total.clone(),
        _ => value ^ &total,
    };
    if solution.verdict.outcome() == Outcome::Loss {
        solution.move_count = Some(0);
    } else if query.wants_moves() {
        let targets: Vec<BigUint> = values.iter().map(target).collect();
        if valuation.can_list_moves() {
            let of_part = |place: usize, room| {
                valuation.moves_to(&parts[place], &targets[place], room, meter)
            };
            solution.move_count = list_moves(parts, query.listed, &mut solution.moves, of_part)?;
        } else {
            // A move can always lower a value, and can seldom raise one, so those parts come first.
            let mut order: Vec<usize> = (0..parts.len()).collect();
            order.sort_by_key(|&part| targets[part] > values[part]);
            let is_good = |part: usize, _, left: &[Position]| {
                let mut values = left.iter().map(|each| valuation.value(each, meter));
                let total = values.try_fold(BigUint::ZERO, |total, value| Ok(total ^ value?))?;
                Ok(total == targets[part])
            };
            let search = ShortSearch { game: valuation.game(), listed: query.listed, meter };
            (solution.moves, solution.move_count) = search.run(parts, &order, is_good)?;
        }
    }
    if valuation.quantity() == Quantity::Grundy {
        solution.values = values;
    }
    Ok(solution)
}

fn solve_for_score(
    valuation: &dyn Valuation,
    part: &Position,
    query: Query,
    meter: &Meter,
) -> Result<Solution<Position>> {
    let mut solution = without_moves(valuation.verdict(part, meter)?, valuation.method());
    if query.wants_moves() {
        let is_best = |_, gain, left: &[Position]| {
            let reply = match left {
                [] => Score::default(),
                [part] => valuation.verdict(part, meter)?.score().unwrap_or_default(),
                _ => return Err(Error::out_of_reach("the scores of several parts do not add")),
            };
            Ok(Some(score_after(gain, reply)?) == solution.verdict.score())
        };
        let search = ShortSearch { game: valuation.game(), listed: query.listed, meter };
        (solution.moves, solution.move_count) = search.run(slice::from_ref(part), &[0], is_best)?;
    }
    Ok(solution)
}

fn solve_as_bag(
    valuation: &dyn Valuation,
    parts: &[Position],
    query: Query,
    meter: &Meter,
) -> Result<Solution<Position>> {
    let bag = as_bag(&parts[0], parts)?;
    let mut solution = without_moves(valuation.verdict(&bag, meter)?, valuation.method());
    if solution.verdict.outcome() == Outcome::Loss {
        solution.move_count = Some(0);
    } else if query.wants_moves() {
        let wins = |moved: usize, _, left: &[Position]| {
            let after = parts[..moved].iter().chain(left).chain(&parts[moved + 1..]);
            Ok(valuation.verdict(&as_bag(&parts[0], after)?, meter)?.outcome() == Outcome::Loss)
        };
        let order: Vec<usize> = (0..parts.len()).collect();
        let search = ShortSearch { game: valuation.game(), listed: query.listed, meter };
        (solution.moves, solution.move_count) = search.run(parts, &order, wins)?;
    }
    Ok(solution)
}

pub(super) fn without_moves(verdict: Verdict, method: String) -> Solution<Position> {
    Solution {
        verdict,
        values: Vec::new(),
        length: None,
        moves: Vec::new(),
        move_count: None,
        method,
    }
}

/// Lists the first good moves, and returns how many there are in all. `of_part` finds at most some number of
/// them in the part at some place.
pub(super) fn list_moves(
    parts: &[Position],
    listed: usize,
    moves: &mut Vec<Move<Position>>,
    of_part: impl Fn(usize, usize) -> Result<MovesFound>,
) -> Result<Option<u64>> {
    let mut count = Some(0u64);
    // Equal parts have the same moves. Among very many different parts, looking them up costs more than it saves.
    const MOST_KEPT: usize = 1 << 12;
    let mut known: HashMap<&Position, MovesFound> = HashMap::default();
    for (index, part) in parts.iter().enumerate() {
        let room = listed - moves.len();
        if room == 0 && count.is_none() {
            break;
        }
        let found = match known.remove(part) {
            Some(found) => Ok(found),
            None => of_part(index, room),
        };
        let found = match found {
            Ok(found) => found,
            Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::OutOfWork) => {
                return Err(error);
            }
            // The verdict stands, though the search for its moves has passed a limit.
            Err(_) => return Ok(None),
        };
        for to in found.moves.iter().take(room) {
            moves.push(Move { part: index, to: to.clone(), gain: 0, length: None });
        }
        count = count.zip(found.count).and_then(|(so_far, more)| so_far.checked_add(more));
        if known.len() < MOST_KEPT {
            known.insert(part, found);
        }
    }
    Ok(count)
}
