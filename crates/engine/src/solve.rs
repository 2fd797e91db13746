//! One position: who wins, and with which moves.

use foldhash::{HashMap, HashMapExt};
use sprague_core::{ErrorKind, Meter, Nimber, Outcome, Result, Work};
use sprague_rules::{Game, Options, Parts, Position};

use crate::dense::Side;
use crate::fold::{Goal, Verdict, score_after};
use crate::graph::{Graph, Moves};
use crate::job::{Asked, Job};
use crate::oracle::{Attempt, Oracle, Stop, Task};
use crate::search::Keys;
use crate::solution::{Move, Query, Solution};

/// The work of looking up one move's verdict.
const MOVE_WORK: Work = 20;
/// Counting this many good moves of one part takes seconds, and no more are worth the wait.
const MOST_MOVES_COUNTED: usize = 1 << 24;

/// Solves the sum of `parts` with no planner. See [`Job::finish`].
pub fn solve(
    game: &Game,
    parts: &[Position],
    query: Query,
    meter: &Meter,
) -> Result<Solution<Position>> {
    Job::solve(game, parts, query, meter)?.finish()
}

impl<'a> Job<'a, Solution<Position>> {
    /// The job of solving the sum of `parts`, which must be positions of `game`.
    pub fn solve(game: &'a Game, parts: &[Position], query: Query, meter: &Meter) -> Result<Self> {
        Self::solve_beside(game, parts, None, query, meter)
    }

    /// The same, where the sum may also have something else, whose Grundy value is `beside`. That counts only if
    /// the parts have Grundy values too, and only the moves in the parts are listed.
    pub fn solve_beside(
        game: &'a Game,
        parts: &[Position],
        beside: Option<Nimber>,
        query: Query,
        meter: &Meter,
    ) -> Result<Self> {
        let keys = parts.iter().map(Position::key).collect::<Result<Vec<_>>>()?;
        let sums = game.splits() || parts.len() != 1 || beside.is_some();
        let task = Task::new(game.play, game.has_grundy_values(), sums, query.outcome_only);
        let sides = if game.is_numeric() { box_around(&keys) } else { None };
        let asked = Asked { sides, count: keys.len() as u64 };
        let read = move |moves: &mut Moves, oracle: &mut dyn Oracle| {
            let meter = moves.meter.clone();
            let solution =
                solve_with(moves, oracle, &keys, beside.unwrap_or_default(), query, &meter)?;
            Ok(solution.map(|key| game.position_of(&key)))
        };
        let mut job = Self::new(game, task, asked, Box::new(read), meter);
        if query.lengths {
            job.assume_cycle();
        }
        Ok(job)
    }
}

fn box_around(keys: &[Vec<i64>]) -> Option<Vec<Side>> {
    let side = |variable: usize| {
        let values = keys.iter().map(|key| key[variable]);
        Some(Side { low: values.clone().min()?, high: values.max()? })
    };
    (0..keys.first()?.len()).map(side).collect()
}

/// Finds the verdict of a sum and its good moves, from any oracle.
pub(crate) fn solve_with(
    graph: &mut dyn Graph,
    oracle: &mut dyn Oracle,
    keys: &[Vec<i64>],
    beside: Nimber,
    query: Query,
    meter: &Meter,
) -> Attempt<Solution<Vec<i64>>> {
    let parts: Vec<&[i64]> = keys.iter().map(Vec::as_slice).collect();
    let mut sum = Sum { graph, oracle, parts: &parts, meter };
    let mut values = Vec::new();
    let verdict = if sum.has_values() {
        for part in &parts {
            values.push(sum.value(part)?);
        }
        Verdict::Grundy(values.iter().copied().chain([beside]).sum())
    } else {
        sum.oracle.verdict(sum.graph, &parts)?
    };
    let mut solution = Solution {
        verdict,
        values: values.into_iter().map(|value| value.get().into()).collect(),
        length: sum.oracle.length(sum.graph, &parts)?,
        moves: Vec::new(),
        move_count: None,
        method: String::new(),
    };
    let has_good_moves =
        verdict.outcome() != Outcome::Loss || verdict.score().is_some() || query.lengths;
    if !has_good_moves {
        solution.move_count = Some(0);
    } else if query.wants_moves() {
        match sum.list_moves(query.listed, &mut solution) {
            Ok(count) => solution.move_count = count,
            // Where a table cannot list the moves, a search still may.
            Err(Stop::Failed(error))
                if error.stops_one_method() && sum.oracle.as_dense().is_some() =>
            {
                return Err(error.into());
            }
            // The verdict stands, though the search for more winning moves passed one of the user's limits.
            Err(Stop::Failed(error))
                if !matches!(error.kind(), ErrorKind::Input | ErrorKind::OutOfWork) => {}
            Err(stop) => return Err(stop),
        }
    }
    Ok(Solution { method: sum.oracle.method(), ..solution })
}

/// A sum of parts, with the oracle that knows their verdicts.
struct Sum<'a> {
    graph: &'a mut dyn Graph,
    oracle: &'a mut dyn Oracle,
    parts: &'a [&'a [i64]],
    meter: &'a Meter,
}

impl Sum<'_> {
    /// Whether the sum's value is the xor of its parts' values.
    fn has_values(&self) -> bool {
        self.oracle.goal() == Goal::Grundy
    }

    fn value(&mut self, part: &[i64]) -> Attempt<Nimber> {
        Ok(self.oracle.verdict(self.graph, &[part])?.grundy().unwrap_or_default())
    }

    /// Lists the first good moves in `solution`, and returns how many there are in all, unless too many.
    fn list_moves(
        &mut self,
        listed: usize,
        solution: &mut Solution<Vec<i64>>,
    ) -> Attempt<Option<u64>> {
        let mut options = Options::new(self.meter);
        if !self.has_values() {
            for part in self.parts {
                self.graph.expand(part, &mut options)?;
                if options.ending.is_some() {
                    return Ok(Some(0));
                }
            }
        }
        // Equal parts have the same moves, so each maps to its first index and its count of moves.
        let mut done: HashMap<&[i64], (usize, u64)> = HashMap::new();
        let mut total = 0;
        for (index, &part) in self.parts.iter().enumerate() {
            if let Some(&(first, count)) = done.get(part) {
                repeat_moves(&mut solution.moves, first, index, listed);
                total += count;
            } else {
                self.graph.expand(part, &mut options)?;
                let Some(count) = self.list_moves_of_part(index, &options, listed, solution)?
                else {
                    return Ok(None);
                };
                done.insert(part, (index, count));
                total += count;
            }
        }
        Ok(Some(total))
    }

    fn list_moves_of_part(
        &mut self,
        index: usize,
        options: &Options,
        listed: usize,
        solution: &mut Solution<Vec<i64>>,
    ) -> Attempt<Option<u64>> {
        let mut seen = Keys::new(self.meter);
        let mut after = Vec::new();
        for (gain, left) in options.iter() {
            if seen.len() >= MOST_MOVES_COUNTED.max(listed) {
                return Ok(None);
            }
            self.meter.spend(MOVE_WORK)?;
            after.clear();
            after.extend(left.clone());
            if !self.has_values() {
                after.extend(self.parts[..index].iter().chain(&self.parts[index + 1..]));
            }
            if !self.is_good(index, gain, &after, solution.verdict)? {
                continue;
            }
            let new_id = seen.len();
            let is_new = seen.id(&move_key(gain, left.clone()))? as usize == new_id;
            if is_new && solution.moves.len() < listed {
                let length = self.oracle.length(self.graph, &after)?;
                let to = left.map(<[i64]>::to_vec).collect();
                solution.moves.push(Move { part: index, to, gain, length });
            }
        }
        Ok(Some(seen.len() as u64))
    }

    /// Whether a move in part `index` achieves the verdict. `after` is what that part becomes if values
    /// add, and otherwise the whole new sum.
    fn is_good(
        &mut self,
        index: usize,
        gain: i64,
        after: &[&[i64]],
        verdict: Verdict,
    ) -> Attempt<bool> {
        if let Verdict::Grundy(total) = verdict {
            let left = after.iter().map(|part| self.value(part)).sum::<Attempt<Nimber>>()?;
            return Ok(left == total + self.value(self.parts[index])?);
        }
        Ok(match (verdict, self.oracle.verdict(self.graph, after)?) {
            (Verdict::Score(best), Verdict::Score(reply)) => score_after(gain, reply)? == best,
            (Verdict::Outcome(Outcome::Win), reply) => reply.outcome() == Outcome::Loss,
            (Verdict::Outcome(Outcome::Loss), _) => true,
            (_, reply) => reply.outcome() == Outcome::Draw,
        })
    }
}

/// Moves have the same key if they gain the same and leave the same parts, in any order.
fn move_key(gain: i64, parts: Parts) -> Vec<i64> {
    let mut parts: Vec<&[i64]> = parts.collect();
    parts.sort_unstable();
    let mut key = vec![gain];
    for part in parts {
        key.push(part.len() as i64);
        key.extend(part);
    }
    key
}

/// Lists the moves of part `first` again for an equal part, as far as there is room.
fn repeat_moves(moves: &mut Vec<Move<Vec<i64>>>, first: usize, part: usize, listed: usize) {
    let room = listed - moves.len();
    let same = moves.iter().filter(|each| each.part == first).take(room);
    let copies: Vec<_> = same.map(|each| Move { part, ..each.clone() }).collect();
    moves.extend(copies);
}
