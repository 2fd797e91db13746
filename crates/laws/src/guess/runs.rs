//! Values of one heap that stay the same for ever longer runs, as they do where moves divide or take roots.
//!
//! A table shows only the first runs. But where a heap's options lie in the same runs as another's, so
//! do those of the heaps between, if each move's result grows with the heap. Bisection then finds where
//! each later run ends, far past any table. That moves grow in this way is not proved.

use std::collections::BTreeSet;
use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::wording::joined;
use sprague_core::{Error, Meter, Outcome, Quantity, Result, Work};
use sprague_rules::{Evaluator, Game, Play, Position};

use super::guesser::Guesser;
use crate::form::{Form, LawKind};
use crate::sample::{LOSS, Sample, WIN, outcome_number};

/// A table is made of runs if the last half of it has at most this many, which is a small part of it.
const MOST_LATE_RUNS: usize = 24;
const SHORTEST_TABLE: usize = 512;
/// The runs are extended from this many values of the table, so that the rest of it tests the method.
const SEED_LENGTH: usize = 32;
/// They are extended by this factor at a time, with this much work in all, up to this heap.
const GROWTH: i64 = 4;
const MOST_WORK: Work = 1 << 29;
const FARTHEST: i64 = 1 << 62;
const MOST_RUNS: usize = 5000;
/// The work of finding the run of one option.
const OPTION_WORK: Work = 60;
/// This many runs are written as a chain of cases, and are named in a sentence.
const RUNS_SPELT: usize = 10;

/// The last heap of a run, and its value.
type Run = (i64, u32);

#[derive(Default)]
pub(super) struct RunsGuesser {
    has_tried: bool,
}

impl Guesser for RunsGuesser {
    fn guess(
        &mut self,
        game: &Arc<Game>,
        sample: &Sample,
        meter: &Meter,
    ) -> Result<Vec<Arc<dyn Form>>> {
        let Some((first, values)) = sample.last_run() else { return Ok(Vec::new()) };
        let late_runs = values[values.len() / 2..].chunk_by(PartialEq::eq).count();
        let is_worth_a_try = !self.has_tried && !game.splits() && !sample.has_draws();
        if !is_worth_a_try || values.len() < SHORTEST_TABLE || late_runs > MOST_LATE_RUNS {
            return Ok(Vec::new());
        }
        let mut runs = Runs {
            name: game.variables[0].name.clone(),
            quantity: sample.quantity,
            runs: Vec::new(),
        };
        for row in sample.rows().take_while(|row| row.key[0] < first as i64 + SEED_LENGTH as i64) {
            runs.extend_to(row.key[0], row.value);
        }
        let mut extender = Extender { game, evaluator: Evaluator::new(game, meter), runs, meter };
        let table_end = first as i64 + values.len() as i64;
        let mut extend = || {
            extender.reach(table_end)?;
            if extender.runs.fits(sample, meter)? { extender.reach(FARTHEST) } else { Ok(()) }
        };
        match meter.attempt(MOST_WORK, &mut extend) {
            Err(error) if error.is_about_budget() => return Err(error),
            // The runs so far stand, though the rules may overflow or fail beyond them.
            _ => self.has_tried = true,
        }
        let runs = extender.runs;
        let goes_past_table = runs.end() / GROWTH > table_end && runs.fits(sample, meter)?;
        Ok(if goes_past_table { vec![Arc::new(runs)] } else { Vec::new() })
    }
}

struct Extender<'a> {
    game: &'a Game,
    evaluator: Evaluator<'a>,
    runs: Runs,
    meter: &'a Meter,
}

/// All that a heap's value depends on.
#[derive(PartialEq, Eq)]
enum Options {
    Ended(Outcome),
    /// The places of the runs that its options lie in.
    InRuns(BTreeSet<usize>),
    /// Some option lies past the runs that are known.
    Unknown,
}

impl Extender<'_> {
    fn reach(&mut self, goal: i64) -> Result<()> {
        while self.runs.end() < goal && self.runs.runs.len() < MOST_RUNS {
            let first = self.runs.end() + 1;
            let options = self.options(first)?;
            let value = self.value(&options)?;
            // The heaps up to `same` have these options, and the heap `other` does not.
            let (mut same, mut other) = (first, first.saturating_mul(GROWTH).min(goal) + 1);
            if self.options(other - 1)? == options {
                same = other - 1;
            }
            while other - same > 1 {
                let middle = same.midpoint(other);
                if self.options(middle)? == options {
                    same = middle;
                } else {
                    other = middle;
                }
            }
            self.runs.extend_to(same, value);
        }
        Ok(())
    }

    fn options(&mut self, heap: i64) -> Result<Options> {
        let Self { game, evaluator, runs, meter } = self;
        let error =
            |fault: sprague_rules::Fault| fault.at(&game.source, &game.describe_key(&[heap]));
        meter.spend(OPTION_WORK)?;
        if let Some(ending) = evaluator.ending_at(&[heap]).map_err(error)? {
            return Ok(Options::Ended(game.endings[ending].outcome));
        }
        let (mut places, mut is_unknown) = (BTreeSet::new(), false);
        let listed = evaluator.each_move(&[heap], &mut |_, parts| {
            for part in parts {
                is_unknown |= part[0] > runs.end();
                places.insert(runs.place_of(part[0]));
            }
            meter.spend(OPTION_WORK)
        });
        listed.map_err(error)?;
        Ok(if is_unknown { Options::Unknown } else { Options::InRuns(places) })
    }

    fn value(&self, options: &Options) -> Result<u32> {
        let places = match options {
            Options::Ended(outcome) => return Ok(outcome_number(*outcome)),
            Options::InRuns(places) => places,
            Options::Unknown => return Err(Error::out_of_reach("a move does not lower the heap")),
        };
        let is_option = |value: u32| places.iter().any(|&place| self.runs.runs[place].1 == value);
        Ok(match self.runs.quantity {
            Quantity::Grundy => (0..).find(|&value| !is_option(value)).unwrap_or(0),
            _ if is_option(LOSS) || places.is_empty() && self.game.play == Play::Misere => WIN,
            _ => LOSS,
        })
    }
}

/// The values of the heaps up to some bound.
#[derive(Clone, Debug)]
struct Runs {
    name: String,
    quantity: Quantity,
    runs: Vec<Run>,
}

impl Runs {
    fn end(&self) -> i64 {
        self.runs.last().map_or(-1, |&(last, _)| last)
    }

    fn extend_to(&mut self, last: i64, value: u32) {
        self.runs.pop_if(|(_, own)| *own == value);
        self.runs.push((last, value));
    }

    fn place_of(&self, heap: i64) -> usize {
        self.runs.partition_point(|&(last, _)| last < heap)
    }

    fn text(&self) -> String {
        let n = &self.name;
        let (closed, [(_, last_value)]) = self.runs.split_at(self.runs.len() - 1) else {
            return String::new();
        };
        let value = if self.runs.len() <= RUNS_SPELT {
            let cases: String = closed
                .iter()
                .map(|(last, value)| format!("{value} if {n} <= {last} else "))
                .collect();
            format!("{cases}{last_value}")
        } else {
            let values = joined(self.runs.iter().map(|(_, value)| value), ", ");
            let ends = joined(closed.iter().map(|(last, _)| last), ", ");
            let end = if n == "last" { "end" } else { "last" };
            format!("[{values}][leading([{n} > {end} for {end} in [{ends}]])]")
        };
        if self.quantity == Quantity::Outcome { format!("({value}) == 0") } else { value }
    }
}

impl Form for Runs {
    fn kind(&self) -> LawKind {
        LawKind::FORMULA
    }

    fn sentence(&self) -> String {
        let spell = |&(last, value): &Run| match (self.quantity, value) {
            (Quantity::Outcome, LOSS) => format!("losses up to {last}"),
            (Quantity::Outcome, _) => format!("wins up to {last}"),
            _ => format!("{value} up to {last}"),
        };
        let more = if self.runs.len() > RUNS_SPELT { ", …" } else { "" };
        format!("Runs of {}{more}", joined(self.runs.iter().take(RUNS_SPELT).map(spell), ", "))
    }

    fn name(&self) -> String {
        format!("{} runs of equal values", self.runs.len())
    }

    fn value(&self, position: &Position, _: &Meter) -> Result<BigUint> {
        match self.runs.get(self.place_of(position.key()?[0])) {
            Some(&(_, value)) => Ok(value.into()),
            None => Err(Error::out_of_reach("the runs have not been followed so far")),
        }
    }

    fn expression(&self) -> Option<String> {
        Some(self.text())
    }

    fn extended(
        &self,
        game: &Game,
        position: &Position,
        meter: &Meter,
    ) -> Result<Option<Arc<dyn Form>>> {
        let mut extender =
            Extender { game, evaluator: Evaluator::new(game, meter), runs: self.clone(), meter };
        match position.key().and_then(|key| extender.reach(key[0].min(FARTHEST))) {
            Err(error) if error.is_about_budget() => Err(error),
            _ => Ok(Some(Arc::new(extender.runs))),
        }
    }

    fn domain(&self) -> Option<String> {
        Some(format!("{} <= {}", self.name, self.end()))
    }
}
