//! Tables of several variables that repeat along each of them.
//!
//! The automaton of such a table has a state for each combination of remainders. That is far too many to
//! learn by merging states, but it can be written down from one block of the table.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use sprague_automata::{Dfa, Numeration, Var};
use sprague_core::{Meter, Quantity, Result, Work};
use sprague_prover::{Coding, Relation};
use sprague_rules::Game;

use super::automaton::Automaton;
use super::guesser::Guesser;
use crate::form::Form;
use crate::sample::{LOSS, Sample};

/// A larger block would make an automaton that is too large to prove.
const LARGEST_BLOCK: u64 = 1 << 15;
/// A period must show this many times in the table.
const REPEATS: usize = 2;
/// The work of adding one position to the fingerprint of one slice.
const FINGERPRINT_WORK: Work = 4;
/// The work of following one digit, in making the automaton.
const TRACK_WORK: Work = 20;

/// The numbers from `start` on are alike if they differ by a multiple of `period`.
#[derive(Clone, Copy)]
struct Cycle {
    start: u64,
    period: u64,
}

impl Cycle {
    /// The least number that is like this one. Sums and products of like numbers are alike.
    fn least_like(self, number: u64) -> u64 {
        if number < self.start { number } else { self.start + (number - self.start) % self.period }
    }
}

pub(super) struct GridGuesser;

impl Guesser for GridGuesser {
    fn guess(
        &mut self,
        _: &Arc<Game>,
        sample: &Sample,
        meter: &Meter,
    ) -> Result<Vec<Arc<dyn Form>>> {
        if sample.variables() < 2 || sample.len() == 0 {
            return Ok(Vec::new());
        }
        let Some(mut cycles) = cycles(sample, meter)? else { return Ok(Vec::new()) };
        let coding =
            if sample.quantity == Quantity::Grundy { Coding::Value } else { Coding::Loses };
        if coding == Coding::Value {
            // The value is one more number. All that are past the largest are alike in being wrong.
            let largest = sample.rows().map(|row| row.value).max().unwrap_or(0);
            cycles.push(Cycle { start: u64::from(largest) + 1, period: 1 });
        }
        let block = cycles.iter().map(|cycle| cycle.start + cycle.period);
        if block.fold(1, u64::saturating_mul) > LARGEST_BLOCK {
            return Ok(Vec::new());
        }
        let dfa = automaton(sample, &cycles, coding, meter)?.into();
        Ok(vec![Arc::new(Automaton(Relation { dfa, coding }))])
    }

    fn needs_every_sample(&self) -> bool {
        true
    }

    fn is_hasty(&self) -> bool {
        true
    }
}

/// How the table repeats along each variable, if it does along all.
fn cycles(sample: &Sample, meter: &Meter) -> Result<Option<Vec<Cycle>>> {
    let mut cycles = Vec::new();
    for variable in 0..sample.variables() as usize {
        if sample.covers(variable) {
            cycles.push(Cycle { start: sample.length(variable), period: 1 });
            continue;
        }
        meter.spend(FINGERPRINT_WORK * Work::from(sample.variables()) * sample.len() as Work)?;
        let mut slices = vec![0u64; sample.length(variable) as usize];
        for row in sample.rows() {
            let others = (&row.key[..variable], &row.key[variable + 1..]);
            let slice = &mut slices[row.key[variable] as usize];
            *slice = slice.wrapping_add(FixedState::default().hash_one((others, row.value)));
        }
        let Some(cycle) = shortest_cycle(&slices) else { return Ok(None) };
        cycles.push(cycle);
    }
    Ok(Some(cycles))
}

/// The cycle with the shortest period that at least the last half of the slices follow.
fn shortest_cycle(slices: &[u64]) -> Option<Cycle> {
    (1..=slices.len() / REPEATS).find_map(|period| {
        let last_break = (period..slices.len()).rfind(|&at| slices[at] != slices[at - period]);
        let start = last_break.map_or(0, |at| at - period + 1);
        let is_shown = start <= slices.len() / 2 && start + REPEATS * period <= slices.len();
        is_shown.then_some(Cycle { start: start as u64, period: period as u64 })
    })
}

/// The state has two items for each track: the number so far, and the weight of the next place. Each is
/// the least that is like it.
fn automaton(sample: &Sample, cycles: &[Cycle], coding: Coding, meter: &Meter) -> Result<Dfa> {
    let variables = sample.variables() as usize;
    let is_in_block = |key: &[i64]| {
        key.iter().zip(cycles).all(|(&number, cycle)| (number as u64) < cycle.start + cycle.period)
    };
    meter.spend(FINGERPRINT_WORK * sample.len() as Work)?;
    let rows = sample.rows().filter(|row| is_in_block(row.key));
    let block: HashMap<&[i64], u32> = rows.map(|row| (row.key, row.value)).collect();

    let step = |state: &Vec<(u64, u64)>, _, digits: &[u8]| {
        meter.spend(TRACK_WORK * digits.len() as Work)?;
        let tracks = state.iter().zip(digits).zip(cycles);
        let read = tracks.map(|((&(number, weight), &digit), cycle)| {
            (cycle.least_like(number + u64::from(digit) * weight), cycle.least_like(2 * weight))
        });
        Ok(read.collect())
    };
    let accepts = |state: &Vec<(u64, u64)>| {
        let key: Vec<i64> = state[..variables].iter().map(|&(number, _)| number as i64).collect();
        let claimed = if coding == Coding::Loses { LOSS } else { state[variables].0 as u32 };
        block.get(&key[..]) == Some(&claimed)
    };
    let start = cycles.iter().map(|cycle| (0, cycle.least_like(1))).collect();
    let tracks = (0..cycles.len() as Var).collect();
    Dfa::build(Numeration::BINARY, tracks, start, step, accepts, meter)
}
