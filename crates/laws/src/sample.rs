//! Tables over a box of positions, to guess from and to check against.

use sprague_core::{Error, MemoryClaim, Meter, Outcome, Quantity, Result, Work};
use sprague_engine::{Axis, Region, Verdict};
use sprague_prover::upper_bounds;
use sprague_rules::Game;

use crate::sieve::Sieve;

/// A sample of the usual size has at most this many positions, and a large one at most this many losses.
const USUAL_ROWS: u64 = 1 << 18;
/// No sample of several variables has more cells than this, whether or not they are positions.
const MOST_CELLS: u64 = 1 << 22;
/// The side of a game with finitely many positions stops at this many times their largest number.
const MOST_OVERSHOOT: u64 = 4;
/// A sample of one variable is this long, unless only a period is still sought in it.
pub(crate) const USUAL_LENGTH: u64 = 1 << 14;
const FIRST_SIDE: u64 = 4;
/// The next sample is taken only if it is expected to cost less than this: about two seconds.
pub(crate) const AFFORDABLE: Work = 1 << 31;
/// A sample is abandoned once it has cost more than that, and this many times what was expected.
const MOST_OVERRUN: Work = 4;
/// The work of copying one cell of a table.
const CELL_WORK: Work = 30;

/// The outcomes as numbers.
pub(crate) const LOSS: u32 = 0;
pub(crate) const WIN: u32 = 1;
pub(crate) const DRAW: u32 = 2;

/// The positions in a box, each with its value. They are in order of their sums, and then of the dictionary.
#[derive(Debug)]
pub struct Sample {
    /// The side of the box. It starts at zero, or for a signed variable has zero in its middle. It is cut
    /// short for a variable that `where` keeps below it.
    pub(crate) side: u64,
    /// For each variable, the least number that it is always below, if one is known.
    bounds: Vec<Option<u64>>,
    /// This is the outcome, whatever was asked for, if play can repeat.
    pub(crate) quantity: Quantity,
    variables: usize,
    keys: Vec<i64>,
    values: Vec<u32>,
    losses: usize,
    /// Whether a sieve made it, and not the engine.
    pub(crate) is_sifted: bool,
    /// The work that it took, and that the sample before it took.
    work: Work,
    earlier_work: Work,
    _memory: MemoryClaim,
}

/// A position with its Grundy value. An outcome is 0 for a loss, 1 for a win and 2 for a draw.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) key: &'a [i64],
    pub(crate) value: u32,
}

impl Sample {
    /// The side of the sample that follows `last`, if one of the usual size does.
    pub(crate) fn next_side(game: &Game, last: Option<&Self>) -> Option<u64> {
        let Some(last) = last else {
            let cells = FIRST_SIDE.checked_pow(game.variables.len() as u32)?;
            return (game.is_numeric() && cells <= USUAL_ROWS).then_some(FIRST_SIDE);
        };
        // An empty sample says nothing of how thin the game is.
        let rows = if last.len() == 0 { cells(&last.bounds, last.side) } else { last.len() as u64 };
        last.doubled_side(rows)
    }

    /// The side of the next sample, past the usual size, if its losses are few enough to learn from.
    pub(crate) fn next_large_side(&self) -> Option<u64> {
        let has_few_words = self.quantity == Quantity::Outcome && self.len() > 0;
        self.doubled_side(self.losses as u64).filter(|_| has_few_words)
    }

    /// Twice the side, unless that would have too many cells, or would make too many of these `rows`.
    fn doubled_side(&self, rows: u64) -> Option<u64> {
        let side = 2 * self.side;
        let is_pointless = self.variables > 1
            && self.bounds.iter().all(|bound| bound.is_some_and(|end| side / MOST_OVERSHOOT > end));
        let is_small = side <= USUAL_LENGTH
            && cells(&self.bounds, side) <= MOST_CELLS
            && rows.saturating_mul(self.cell_growth()) <= USUAL_ROWS;
        (is_small && !is_pointless).then_some(side)
    }

    /// How many cells the next sample has.
    pub(crate) fn next_cells(&self) -> u64 {
        cells(&self.bounds, 2 * self.side)
    }

    /// How many times as many cells the next sample has.
    fn cell_growth(&self) -> u64 {
        self.next_cells().div_ceil(cells(&self.bounds, self.side))
    }

    /// Whether it is past the usual size for several variables.
    pub(crate) fn is_large(&self) -> bool {
        self.variables > 1 && self.len() as u64 > 2 * USUAL_ROWS
    }

    /// Takes the sample of this side. `last` is the one before it, by which its successor's cost is judged.
    pub(crate) fn take(
        game: &Game,
        quantity: Quantity,
        side: u64,
        last: Option<&Self>,
        meter: &Meter,
    ) -> Result<Self> {
        let spent_before = meter.spent();
        let low = |signed| if signed { -(side as i64) / 2 } else { 0 };
        let lows: Vec<i64> = game.variables.iter().map(|variable| low(variable.signed)).collect();
        let bounds = match last {
            Some(last) => last.bounds.clone(),
            None => upper_bounds(game, meter)?,
        };
        let axes = lows.iter().zip(&bounds).map(|(&low, &bound)| {
            Axis::Range(low.into(), (low + length(bound, side) as i64 - 1).into())
        });
        let wanted = (quantity == Quantity::Outcome).then_some(quantity);
        let region = Region(axes.collect());
        let allowance =
            last.map_or(0, Self::next_work).saturating_mul(MOST_OVERRUN).max(AFFORDABLE);
        let Some(table) =
            meter.attempt(allowance, || sprague_engine::tabulate(game, &region, wanted, meter))?
        else {
            return Err(Error::out_of_reach(format!(
                "a table of side {side} needs too much of the game to be computed"
            )));
        };

        let get = |place: &[u64]| table.get(place).map(verdict_number);
        let sample = Self::of_table(side, bounds, table.quantity, &lows, get, meter)?;
        let earlier_work = last.map_or(0, |last| last.work);
        Ok(Self { work: meter.spent() - spent_before, earlier_work, ..sample })
    }

    /// Takes the sample of outcomes that follows this one, by a sieve. `None` if that costs too much.
    pub(crate) fn sift_next(
        &self,
        side: u64,
        sieve: &Sieve,
        meter: &Meter,
    ) -> Result<Option<Self>> {
        let spent_before = meter.spent();
        let lengths: Vec<u64> = self.bounds.iter().map(|&bound| length(bound, side)).collect();
        let allowance = self.next_work().saturating_mul(MOST_OVERRUN).min(AFFORDABLE);
        let Some(table) = meter.attempt(allowance, || sieve.sift(side, &lengths, meter))? else {
            return Ok(None);
        };
        let (bounds, lows) = (self.bounds.clone(), vec![0; self.variables]);
        let get = |place: &[u64]| table.get(place);
        let sample = Self::of_table(side, bounds, Quantity::Outcome, &lows, get, meter)?;
        let work = meter.spent() - spent_before;
        // The cost of another kind of table says nothing of how this kind's grows.
        let earlier_work = if self.is_sifted { self.work } else { work };
        Ok(Some(Self { is_sifted: true, work, earlier_work, ..sample }))
    }

    /// `get` gives the value at each offset from the `lows`, unless that is no position.
    fn of_table(
        side: u64,
        bounds: Vec<Option<u64>>,
        quantity: Quantity,
        lows: &[i64],
        get: impl Fn(&[u64]) -> Option<u32>,
        meter: &Meter,
    ) -> Result<Self> {
        meter.spend(cells(&bounds, side) * CELL_WORK)?;
        let lengths: Vec<u64> = bounds.iter().map(|&bound| length(bound, side)).collect();
        let mut memory = meter.claim("a table to guess from");
        let (keys, values) = rows_of(&lengths, lows, get, &mut memory)?;
        Ok(Self {
            side,
            bounds,
            quantity,
            variables: lows.len(),
            losses: values.iter().filter(|&&value| value == LOSS).count(),
            keys,
            values,
            is_sifted: false,
            work: 0,
            earlier_work: 0,
            _memory: memory,
        })
    }

    /// An estimate of the work of the next sample. It is taken to grow as much as this one did.
    pub(crate) fn next_work(&self) -> Work {
        let cell_growth = self.cell_growth();
        // Tiny samples cost too little to be measured, and no game's cost grows faster than this.
        let most_growth = 8 * cell_growth;
        self.work
            .saturating_mul((self.work / self.earlier_work.max(1)).clamp(cell_growth, most_growth))
    }

    pub(crate) fn variables(&self) -> u32 {
        self.variables as u32
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    /// How many of its positions lose.
    pub(crate) fn losses(&self) -> usize {
        self.losses
    }

    /// How many values of a variable the box has.
    pub(crate) fn length(&self, variable: usize) -> u64 {
        length(self.bounds[variable], self.side)
    }

    /// Whether the box has every value that a variable can take.
    pub(crate) fn covers(&self, variable: usize) -> bool {
        self.bounds[variable].is_some_and(|bound| bound <= self.side)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.keys.chunks(self.variables).zip(&self.values).map(|(key, &value)| Row { key, value })
    }

    /// Whether it goes far enough beyond a constant of the rules to show what that does.
    pub(crate) fn is_past(&self, constant: i64) -> bool {
        self.side / 2 > constant.unsigned_abs()
    }

    pub(crate) fn has_draws(&self) -> bool {
        self.quantity == Quantity::Outcome && self.values.contains(&DRAW)
    }

    /// A value as a statement about losses has it, to which a draw is the same as a win.
    pub(crate) fn without_draws(&self, value: u32) -> u32 {
        if self.quantity == Quantity::Outcome { value.min(1) } else { value }
    }

    /// For one natural variable, the heap from which every heap is a position, and the values from there
    /// on. `None` if that is less than half of the sample, since a period would then mean nothing.
    pub(crate) fn last_run(&self) -> Option<(u64, &[u32])> {
        if self.variables != 1 {
            return None;
        }
        let heaps_downwards = (0..self.side as i64).rev();
        let run = self
            .keys
            .iter()
            .rev()
            .zip(heaps_downwards)
            .take_while(|&(&key, heap)| key == heap)
            .count();
        let first = self.side - run as u64;
        (first <= self.side / 2).then(|| (first, &self.values[self.len() - run..]))
    }
}

fn length(bound: Option<u64>, side: u64) -> u64 {
    bound.unwrap_or(side).clamp(1, side)
}

fn cells(bounds: &[Option<u64>], side: u64) -> u64 {
    bounds.iter().map(|&bound| length(bound, side)).fold(1, u64::saturating_mul)
}

/// The keys of a table's positions, one after another, and their values. They are sorted by counting.
fn rows_of(
    lengths: &[u64],
    lows: &[i64],
    get: impl Fn(&[u64]) -> Option<u32>,
    memory: &mut MemoryClaim,
) -> Result<(Vec<i64>, Vec<u32>)> {
    let row_bytes = size_of::<u32>() + size_of_val(lows);
    if lows == [0] {
        // These are in order already, and may be millions.
        let heaps = lengths[0] as usize;
        memory.resize((heaps * row_bytes) as u64)?;
        let (mut keys, mut values) = (Vec::with_capacity(heaps), Vec::with_capacity(heaps));
        each_position(lengths, lows, &get, |key, value| {
            keys.push(key[0]);
            values.push(value);
        });
        return Ok((keys, values));
    }
    let size = |key: &[i64]| key.iter().map(|number| number.unsigned_abs() as usize).sum::<usize>();
    // Item `i` comes to be the row of the next position of size `i`.
    let mut next_rows = vec![0; lengths.iter().sum::<u64>() as usize + 2];
    each_position(lengths, lows, &get, |key, _| next_rows[size(key) + 1] += 1);
    for index in 1..next_rows.len() {
        next_rows[index] += next_rows[index - 1];
    }
    let rows = next_rows[next_rows.len() - 1];
    memory.resize((rows * row_bytes) as u64)?;
    let (mut keys, mut values) = (vec![0; rows * lows.len()], vec![0; rows]);
    each_position(lengths, lows, &get, |key, value| {
        let row = &mut next_rows[size(key)];
        keys[*row * key.len()..][..key.len()].copy_from_slice(key);
        values[*row] = value;
        *row += 1;
    });
    Ok((keys, values))
}

/// Visits a table's positions in the order of the dictionary.
fn each_position(
    lengths: &[u64],
    lows: &[i64],
    get: impl Fn(&[u64]) -> Option<u32>,
    mut visit: impl FnMut(&[i64], u32),
) {
    let (mut place, mut key) = (vec![0; lows.len()], lows.to_vec());
    loop {
        if let Some(value) = get(&place) {
            visit(&key, value);
        }
        let can_rise = |&axis: &usize| place[axis] + 1 < lengths[axis];
        let Some(axis) = (0..place.len()).rfind(can_rise) else { return };
        place[axis] += 1;
        key[axis] += 1;
        for later in axis + 1..place.len() {
            (place[later], key[later]) = (0, lows[later]);
        }
    }
}

fn verdict_number(verdict: Verdict) -> u32 {
    match verdict.grundy() {
        Some(value) => value.get() as u32,
        None => outcome_number(verdict.outcome()),
    }
}

pub(crate) fn outcome_number(outcome: Outcome) -> u32 {
    match outcome {
        Outcome::Loss => LOSS,
        Outcome::Win => WIN,
        Outcome::Draw => DRAW,
    }
}
