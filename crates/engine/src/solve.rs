//! One position: who wins, and with which moves.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use num_bigint::BigUint;
use sprague_core::{Error, ErrorKind, Meter, Nimber, Outcome, Result};
use sprague_rules::{Game, Options, Position};

use crate::dense::Side;
use crate::fold::{Goal, score_after};
use crate::oracle::{Attempt, Oracle, Stop};
use crate::plan::{self, Task};
use crate::{Graph, Moves, Verdict};

/// How much is wanted from a solver.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// Whether the Grundy value may be left out, if that is quicker.
    pub outcome_only: bool,
    /// The most moves to list.
    pub listed: usize,
    /// Whether every move needs its length, which takes retrograde analysis. A lost position then
    /// lists its moves too.
    pub lengths: bool,
}

impl Query {
    /// Whether more is wanted than who wins.
    pub fn wants_moves(self) -> bool {
        self.listed > 0 || !self.outcome_only
    }
}

impl Default for Query {
    fn default() -> Self {
        Self { outcome_only: false, listed: 20, lengths: false }
    }
}

/// A move in a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move<P> {
    /// Which part it is made in, counted from 0.
    pub part: usize,
    /// What that part becomes.
    pub to: Vec<P>,
    /// What the mover collects.
    pub gain: i64,
    /// In a game with cycles, the moves left after this one, unless it is a draw.
    pub length: Option<u64>,
}

/// What is known of a sum of parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<P> {
    /// The verdict of the whole.
    pub verdict: Verdict,
    /// Each part's Grundy value, where they add. If their xor passes 64 bits, the verdict is only a win.
    pub values: Vec<BigUint>,
    /// In a game with cycles, the moves left when the winner hurries and the loser stalls.
    pub length: Option<u64>,
    /// The first of the winning moves: the drawing ones in a draw, the best ones in a scoring game.
    pub moves: Vec<Move<P>>,
    /// How many such moves there are, if that is within reach.
    pub move_count: Option<u64>,
    /// How this was decided.
    pub method: String,
}

impl<P> Solution<P> {
    /// The Grundy value of the whole, of any size.
    pub fn grundy(&self) -> Option<BigUint> {
        let xor = self.values.iter().cloned().reduce(|xor, value| xor ^ value);
        xor.or_else(|| self.verdict.grundy().map(|value| value.get().into()))
    }

    /// Whether the solver met a cycle, as a length or a draw shows. Not for a scoring game.
    pub fn can_repeat(&self) -> bool {
        self.length.is_some() || self.verdict.outcome() == Outcome::Draw
    }

    /// The same, with each position converted.
    pub fn map<Q>(self, convert: impl Fn(P) -> Q) -> Solution<Q> {
        let Self { verdict, values, length, moves, move_count, method } = self;
        let moves = moves.into_iter().map(|Move { part, to, gain, length }| Move {
            part,
            to: to.into_iter().map(&convert).collect(),
            gain,
            length,
        });
        Solution { verdict, values, length, moves: moves.collect(), move_count, method }
    }
}

/// Solves the sum of `parts`, which must be positions of `game`.
pub fn solve(
    game: &Game,
    parts: &[Position],
    query: Query,
    meter: &Meter,
) -> Result<Solution<Position>> {
    if game.is_partizan() && parts.len() != 1 {
        return Err(Error::input(
            "a game with a `turn` variable is one part, so give one position",
        ));
    }
    let keys = parts.iter().map(Position::key).collect::<Result<Vec<_>>>()?;
    let task = Task::new(
        game.play,
        game.has_grundy_values(),
        game.splits() || parts.len() != 1,
        query.outcome_only,
    );
    let side = |i: usize| {
        Some(Side {
            low: keys.iter().map(|key| key[i]).min()?,
            high: keys.iter().map(|key| key[i]).max()?,
        })
    };
    let sides = game
        .is_numeric()
        .then(|| (0..game.variables.len()).map(side).collect::<Option<_>>())
        .flatten();
    let asked = sides.map(|sides| (sides, keys.len() as u64));
    let moves = &mut Moves::new(game, meter);
    let job = &mut |moves: &mut Moves, oracle: &mut dyn Oracle| {
        analyse(moves, oracle, &keys, query, meter)
    };
    let solution = match query.lengths {
        true => plan::finish(Err(Stop::Cycle(String::new())), moves, task, meter, job),
        false => plan::run(moves, task, asked, job),
    }?;
    Ok(solution.map(|key| game.position_of(&key)))
}

/// The verdict of a sum and its good moves, from whatever oracle.
pub(crate) fn analyse(
    graph: &mut dyn Graph,
    oracle: &mut dyn Oracle,
    keys: &[Vec<i64>],
    query: Query,
    meter: &Meter,
) -> Attempt<Solution<Vec<i64>>> {
    let parts: Vec<&[i64]> = keys.iter().map(Vec::as_slice).collect();
    let adds = oracle.goal() == Goal::Grundy;
    let mut judge = Judge { graph, oracle, adds };
    let values =
        parts.iter().filter(|_| adds).map(|part| judge.value(part)).collect::<Attempt<Vec<_>>>()?;
    let verdict = if adds {
        Verdict::Grundy(values.iter().copied().sum())
    } else {
        judge.oracle.verdict(judge.graph, &parts)?
    };
    let length = judge.oracle.length(judge.graph, &parts)?;
    let values = values.into_iter().map(|value| value.get().into()).collect();
    let mut solution = Solution {
        verdict,
        values,
        length,
        moves: Vec::new(),
        move_count: Some(0),
        method: String::new(),
    };
    let has_moves =
        verdict.outcome() != Outcome::Loss || verdict.score().is_some() || query.lengths;
    if has_moves && !query.wants_moves() {
        solution.move_count = None;
    } else if has_moves {
        match judge.list_moves(&parts, query.listed, &mut solution, meter) {
            // The verdict stands, though the search for more winning moves did not end.
            Err(Stop::Failed(error))
                if error.kind() != ErrorKind::Input && judge.oracle.as_dense().is_none() =>
            {
                solution.move_count = None
            }
            listed => listed?,
        }
    }
    Ok(Solution { method: judge.oracle.method(), ..solution })
}

struct Judge<'a> {
    graph: &'a mut dyn Graph,
    oracle: &'a mut dyn Oracle,
    /// Whether a sum's value is the xor of its parts'.
    adds: bool,
}

impl Judge<'_> {
    fn value(&mut self, part: &[i64]) -> Attempt<Nimber> {
        Ok(self.oracle.verdict(self.graph, &[part])?.grundy().unwrap_or_default())
    }

    fn list_moves(
        &mut self,
        parts: &[&[i64]],
        listed: usize,
        solution: &mut Solution<Vec<i64>>,
        meter: &Meter,
    ) -> Attempt<()> {
        let mut options = Options::new(meter);
        for part in parts.iter().filter(|_| !self.adds) {
            self.graph.expand(part, &mut options)?;
            if options.ending.is_some() {
                return Ok(());
            }
        }
        // Equal parts have the same moves: the first such part, and how many it has.
        let mut done: HashMap<&[i64], (usize, u64)> = HashMap::new();
        let mut total = 0;
        for (index, &part) in parts.iter().enumerate() {
            if let Some(&(first, count)) = done.get(part) {
                let room = listed - solution.moves.len();
                let same = solution
                    .moves
                    .iter()
                    .take(if room > 0 { listed } else { 0 })
                    .filter(|each| each.part == first);
                let same: Vec<_> =
                    same.take(room).map(|each| Move { part: index, ..each.clone() }).collect();
                solution.moves.extend(same);
                total += count;
                continue;
            }
            self.graph.expand(part, &mut options)?;
            let (mut seen, mut claim) = (HashSet::new(), meter.claim("the winning moves"));
            let mut after = Vec::new();
            for (round, (gain, left)) in options.iter().enumerate() {
                after.clear();
                after.extend(left.clone());
                if self.is_good(parts, index, gain, &mut after, solution)? {
                    let mut multiset: Vec<&[i64]> = left.clone().collect();
                    multiset.sort_unstable();
                    claim.resize(128 * seen.len() as u64)?;
                    if seen.insert((gain, multiset)) && solution.moves.len() < listed {
                        let length = self.oracle.length(self.graph, &after)?;
                        solution.moves.push(Move {
                            part: index,
                            to: left.map(<[i64]>::to_vec).collect(),
                            gain,
                            length,
                        });
                    }
                }
                if round % 4096 == 4095 {
                    meter.check()?;
                }
            }
            done.insert(part, (index, seen.len() as u64));
            total += seen.len() as u64;
        }
        solution.move_count = Some(total);
        Ok(())
    }

    /// Whether replacing part `index` with `after` keeps the verdict's promise.
    /// Where xor is not valid, the other parts are added to `after`.
    fn is_good<'k>(
        &mut self,
        parts: &[&'k [i64]],
        index: usize,
        gain: i64,
        after: &mut Vec<&'k [i64]>,
        solution: &Solution<Vec<i64>>,
    ) -> Attempt<bool> {
        if let Verdict::Grundy(total) = solution.verdict {
            let left = after.iter().map(|part| self.value(part)).sum::<Attempt<Nimber>>()?;
            return Ok(left == total + self.value(parts[index])?);
        }
        after.extend(parts[..index].iter().chain(&parts[index + 1..]));
        Ok(match (solution.verdict, self.oracle.verdict(self.graph, after)?) {
            (Verdict::Score(best), Verdict::Score(reply)) => score_after(gain, reply)? == best,
            (Verdict::Outcome(Outcome::Win), reply) => reply.outcome() == Outcome::Loss,
            (Verdict::Outcome(Outcome::Loss), _) => true,
            (_, reply) => reply.outcome() == Outcome::Draw,
        })
    }
}
