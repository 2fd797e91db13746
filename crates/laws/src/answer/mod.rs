//! Answers, from a law where there is one.

mod lookup;
mod solve;
mod table;
mod trust;

use std::collections::hash_map::{Entry, HashMap};
use std::hash::Hash;
use std::time::Duration;

use num_bigint::BigUint;
use sprague_core::{ErrorKind, Meter, Nimber, Outcome, Result};
use sprague_engine::{Move, Quantity, Query, Solution, Verdict};
use sprague_rules::{Game, Position};

use crate::prover::Relation;
use crate::search::discover;

pub use lookup::Lookup;
pub use solve::{Solver, solve};
pub use table::{Totals, summarise, tabulate};

/// A box of positions with this many bits is searched without a look for a law. A larger one is searched
/// briefly, in case play visits little of it, and then a law is sought for a while.
const SMALL_BITS: u64 = 22;
const SHORT_SEARCH: Duration = Duration::from_millis(300);
const LAW_TIME: Duration = Duration::from_secs(3);

pub(crate) fn outcome_number(outcome: Outcome) -> u32 {
    match outcome {
        Outcome::Loss => 0,
        Outcome::Win => 1,
        Outcome::Draw => 2,
    }
}

fn verdict(value: u64, grundy: bool) -> Verdict {
    match value {
        _ if grundy => Verdict::Grundy(Nimber::new(value)),
        0 => Verdict::Outcome(Outcome::Loss),
        1 => Verdict::Outcome(Outcome::Win),
        _ => Verdict::Outcome(Outcome::Draw),
    }
}

/// The automata that have been sought for one game, so that none is sought twice.
#[derive(Default)]
struct Sought(HashMap<Quantity, Option<Relation>>);

impl Sought {
    /// A proved automaton for `of`, or failing that for outcomes if those are `enough`.
    fn proved_law(
        &mut self,
        game: &Game,
        of: Quantity,
        enough: bool,
        meter: &Meter,
    ) -> Option<&Relation> {
        let kinds: &[Quantity] = match (of, game.has_grundy_values(), game.splits()) {
            (Quantity::Grundy, _, false) if enough => &[Quantity::Grundy, Quantity::Outcome],
            (Quantity::Grundy, ..) | (Quantity::Outcome, true, true) => &[Quantity::Grundy],
            (Quantity::Outcome, true, false) => &[Quantity::Outcome, Quantity::Grundy],
            (Quantity::Outcome, false, false) => &[Quantity::Outcome],
            _ => &[],
        };
        let is_found =
            |&&of: &&Quantity| self.0.entry(of).or_insert_with(|| seek(game, of, meter)).is_some();
        let of = kinds.iter().find(is_found)?;
        self.0[of].as_ref()
    }

    /// One that is proved already, and answers for `of`.
    fn known(&self, of: Quantity) -> Option<&Relation> {
        [Quantity::Grundy, of].iter().find_map(|of| self.0.get(of)?.as_ref())
    }
}

fn seek(game: &Game, of: Quantity, meter: &Meter) -> Option<Relation> {
    let meter = &meter.share(0.3).within(LAW_TIME);
    let found = discover(game, of, meter).ok()?;
    // A long period is easier to see than to learn.
    let proof = if found.proof.is_none() && game.variables.len() == 1 {
        found.into_law(game, of, meter).certificate
    } else {
        found.proof
    };
    proof.map(|proof| proof.relation)
}

pub(crate) fn solution(
    verdict: Verdict,
    values: Vec<BigUint>,
    method: String,
) -> Solution<Position> {
    Solution { verdict, values, length: None, moves: Vec::new(), move_count: Some(0), method }
}

/// The first winning moves from one part, each as what it leaves, and how many there are in all.
type Found = (Vec<Vec<Position>>, Option<u64>);

/// Adds the winning moves of a sum. `find` is given a part's index and the room left in the list, and is
/// asked only once for equal parts. The verdict stands even if it runs out of budget.
pub(crate) fn with_moves<P: Eq + Hash>(
    mut solution: Solution<Position>,
    parts: &[P],
    query: Query,
    mut find: impl FnMut(usize, usize) -> Result<Found>,
) -> Result<Solution<Position>> {
    if solution.verdict.outcome() == Outcome::Loss {
        return Ok(solution);
    }
    solution.move_count = query.wants_moves().then_some(0);
    let mut known = HashMap::new();
    for (part, position) in parts.iter().enumerate() {
        let room = query.listed - solution.moves.len();
        // Once the count is out of reach, only moves that will be listed are worth finding.
        if room == 0 && solution.move_count.is_none() {
            break;
        }
        let (moves, count) = match known.entry(position) {
            Entry::Occupied(found) => found.into_mut(),
            Entry::Vacant(place) => match find(part, room) {
                Ok(found) => place.insert(found),
                Err(error) if error.kind() == ErrorKind::Input => return Err(error),
                Err(_) => return Ok(Solution { move_count: None, ..solution }),
            },
        };
        let a_move = |to: &Vec<Position>| Move { part, to: to.clone(), gain: 0, length: None };
        solution.moves.extend(moves.iter().take(room).map(a_move));
        solution.move_count = solution.move_count.zip(*count).map(|(a, b)| a + b);
    }
    Ok(solution)
}
