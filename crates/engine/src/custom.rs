//! Games that are given as Rust code.

use std::hash::Hash;

use foldhash::{HashMap, HashMapExt};
use sprague_core::{Error, MemoryClaim, Meter, Nimber, Outcome, Result};
use sprague_rules::{Options, Play};

use crate::fold::{Goal, Verdict};
use crate::graph::Graph;
use crate::oracle::{Attempt, Oracle, Stop, Task, check_cycle_is_allowed};
use crate::search::{Retrograde, Search, Space};
use crate::solution::{Query, Solution};
use crate::solve::solve_with;

/// Where endings hold for several parts at once, the first of these counts.
const ENDINGS: [Outcome; 3] = [Outcome::Win, Outcome::Loss, Outcome::Draw];

/// A gain, and the parts that a move leaves.
pub type Choice<P> = (i64, Vec<P>);

/// Solves the sum of `parts`. `expand` lists a position's moves, or gives the result of its ending.
pub fn solve<P: Clone + Eq + Hash>(
    play: Play,
    mut expand: impl FnMut(&P, &mut Vec<Choice<P>>) -> Option<Outcome>,
    parts: &[P],
    query: Query,
    meter: &Meter,
) -> Result<Solution<P>> {
    try_solve(play, |position, choices| Ok(expand(position, choices)), parts, query, meter)
}

/// The same, where `expand` may fail.
pub fn try_solve<P: Clone + Eq + Hash>(
    play: Play,
    expand: impl FnMut(&P, &mut Vec<Choice<P>>) -> Result<Option<Outcome>>,
    parts: &[P],
    query: Query,
    meter: &Meter,
) -> Result<Solution<P>> {
    let mut graph = Numbered::new(play, expand, meter);
    let keys = graph.keys(parts)?;
    let solution = with_first_oracle(play, query, meter, |oracle| {
        solve_with(&mut graph, oracle, &keys, Nimber::default(), query, meter)
    })?;
    Ok(solution.map(|key| graph.positions[key[0] as usize].clone()))
}

/// The verdict of each position alone, from one search. `expand` is as for [`solve`].
pub fn verdicts<P: Clone + Eq + Hash>(
    play: Play,
    mut expand: impl FnMut(&P, &mut Vec<Choice<P>>) -> Option<Outcome>,
    positions: &[P],
    outcome_only: bool,
    meter: &Meter,
) -> Result<Vec<Verdict>> {
    let expand = |position: &P, choices: &mut Vec<Choice<P>>| Ok(expand(position, choices));
    let mut graph = Numbered::new(play, expand, meter);
    let keys = graph.keys(positions)?;
    with_first_oracle(play, Query { outcome_only, ..Query::default() }, meter, |oracle| {
        keys.iter().map(|key| oracle.verdict(&mut graph, &[key])).collect()
    })
}

/// Asks the first oracle that suits the game. Nothing is known of the code, so Grundy values are tried
/// until an ending or a cycle turns up.
fn with_first_oracle<T>(
    play: Play,
    Query { outcome_only, lengths, .. }: Query,
    meter: &Meter,
    mut ask: impl FnMut(&mut dyn Oracle) -> Attempt<T>,
) -> Result<T> {
    let mut task = Task::new(play, play == Play::Normal && !outcome_only, true, outcome_only);
    let mut attempt = if lengths {
        ask(&mut Retrograde::new(Space::new(task.sums, meter), meter))
    } else {
        ask(&mut Search::new(task, play, meter))
    };
    loop {
        attempt = match attempt {
            Ok(answer) => return Ok(answer),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Cycle(position)) => {
                check_cycle_is_allowed(task, &position)?;
                ask(&mut Retrograde::new(Space::new(task.sums, meter), meter))
            }
            Err(_) => {
                task.goal = Goal::Outcome;
                ask(&mut Search::new(task, play, meter))
            }
        };
    }
}

/// A position's key is its number.
struct Numbered<P, F> {
    play: Play,
    expand: F,
    positions: Vec<P>,
    ids: HashMap<P, i64>,
    choices: Vec<Choice<P>>,
    claim: MemoryClaim,
}

impl<P: Clone + Eq + Hash, F> Numbered<P, F> {
    fn new(play: Play, expand: F, meter: &Meter) -> Self {
        let claim = meter.claim("the positions");
        Self {
            play,
            expand,
            positions: Vec::new(),
            ids: HashMap::new(),
            choices: Vec::new(),
            claim,
        }
    }

    fn keys(&mut self, positions: &[P]) -> Result<Vec<Vec<i64>>> {
        positions.iter().map(|position| Ok(vec![self.id(position)?])).collect()
    }

    fn id(&mut self, position: &P) -> Result<i64> {
        if let Some(&id) = self.ids.get(position) {
            return Ok(id);
        }
        let id = self.positions.len();
        // There are two copies with their slack, and what a position owns on the heap is a guess.
        self.claim.resize((id * (5 * size_of::<P>() + 64)) as u64)?;
        self.positions.push(position.clone());
        self.ids.insert(position.clone(), id as i64);
        Ok(id as i64)
    }
}

impl<P: Clone + Eq + Hash, F: FnMut(&P, &mut Vec<Choice<P>>) -> Result<Option<Outcome>>> Graph
    for Numbered<P, F>
{
    fn expand(&mut self, key: &[i64], options: &mut Options) -> Result<()> {
        let mut choices = std::mem::take(&mut self.choices);
        let ending = (self.expand)(&self.positions[key[0] as usize], &mut choices)?;
        if ending.is_some() && self.play == Play::Scoring {
            return Err(Error::input(
                "a scoring game has no endings; it ends when there is no move",
            ));
        }
        options.clear();
        options.ending = ENDINGS.iter().position(|&outcome| Some(outcome) == ending);
        if ending.is_some() {
            choices.clear();
        }
        let mut words = Vec::new();
        for (gain, parts) in choices.drain(..) {
            words.clear();
            for part in &parts {
                words.extend([1, self.id(part)?]);
            }
            options.push(gain, &words)?;
        }
        self.choices = choices;
        Ok(())
    }

    fn play(&self) -> Play {
        self.play
    }

    fn ending(&self, index: usize) -> Outcome {
        ENDINGS[index]
    }

    fn describe(&self, _: &[i64]) -> String {
        "one position".into()
    }

    fn is_code(&self) -> bool {
        true
    }
}
