//! Making blocks that keep to a format's limits: at random, or as near as can be to one that has been edited.

use sprague_core::Work;
use sprague_rules::Sum;
use sprague_rules::format::{Entry, Form, Format, Item, Limits, Parts, Repeat};
use sprague_rules::ir::Expr;

use super::cases::Walk;
use super::input::{Block, pack, take};
use super::size::Size;
use crate::random::Rng;
use crate::{ErrorKind, Result};

/// The cases of an input share room for about this many numbers. One case alone may have the second figure.
const ROOM: u64 = 1 << 21;
const LONGEST_LIST: u64 = 10_000_000;
const MOST_CASES: u64 = 1 << 20;
/// A part is drawn this often before its case is given up, and a case before its input is.
const MOST_DRAWS: usize = 200;
/// After each so many draws that fail, the numbers get one more bit.
const DRAWS_BEFORE_WIDENING: usize = 8;
/// Where items are meant to repeat, they have at most this many different values.
const FEW_VALUES: u64 = 4;
const NUMBER_WORK: Work = 20;

/// How the items of one case are drawn. Uniform ones would hardly ever be equal, small or in order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Uniform,
    MixedSizes,
    /// Each item is one of a few, which this seed picks.
    FewValues(u64),
    Sorted,
    /// No two items are equal, as far as the limits allow. With `true` they are sorted too.
    Different(bool),
    NearLimits,
}

/// What a number of an input is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Value,
    Length,
    Cases,
}

/// The purpose of each name.
pub(super) fn purposes(format: &Format) -> Vec<Purpose> {
    let of_lists = format.entries().flat_map(|entry| length_of(&entry.form));
    let lengths: Vec<&Expr> = of_lists.chain(format.parts().map(|parts| &parts.count)).collect();
    let purpose = |name: usize| {
        if format.sections.iter().any(|section| section.repeat == Repeat::Counted(name)) {
            Purpose::Cases
        } else if lengths.iter().any(|length| format.uses(length, name)) {
            Purpose::Length
        } else {
            Purpose::Value
        }
    };
    (0..format.names.len()).map(purpose).collect()
}

/// The expression that gives the length of a list or a word, if it has just one.
pub(super) fn length_of(form: &Form) -> Option<&Expr> {
    match form {
        Form::List { length, .. } => Some(length),
        Form::Word { lengths, .. } if lengths[0].span == lengths[1].span => Some(&lengths[0]),
        _ => None,
    }
}

pub(super) struct Filler<'f> {
    pub(super) walk: Walk<'f>,
    pub(super) purposes: Vec<Purpose>,
    pub(super) rng: Rng,
    pub(super) size: Size,
    /// The size of the widest ranges that have been met.
    pub(super) widest: Size,
    /// How many cases the input in hand has, or how many parts of cases while one is drawn.
    pub(super) shares: u64,
    style: Style,
}

impl<'f> Filler<'f> {
    pub(super) fn new(walk: Walk<'f>, seed: u64) -> Self {
        let (purposes, rng) = (purposes(walk.format), Rng::new(seed));
        Self {
            walk,
            purposes,
            rng,
            size: Size::default(),
            widest: Size::default(),
            shares: 1,
            style: Style::Uniform,
        }
    }

    /// Draws a round of a section until it keeps to the limits, and enters it. It has no inner blocks.
    pub(super) fn draw(&mut self, depth: usize) -> Result<Option<Block>> {
        let size = self.size;
        let mut drawn = Ok(None);
        for attempt in 1..=MOST_DRAWS {
            let seed = self.rng.uniform(0..=u32::MAX.into());
            let (uniform, different) = (Style::Uniform, Style::Different(self.rng.flip()));
            let last = if size.is_extreme { Style::NearLimits } else { Style::Sorted };
            self.style = self.rng.choose(&[
                uniform,
                uniform,
                uniform,
                Style::MixedSizes,
                Style::FewValues(seed),
                different,
                last,
            ]);
            drawn = self.fill(depth, &Block::default());
            if !matches!(drawn, Ok(None)) {
                break;
            }
            // Small ranges may hold no position at all.
            if attempt.is_multiple_of(DRAWS_BEFORE_WIDENING) {
                self.size.numbers += 1;
            }
        }
        self.size = size;
        drawn
    }

    /// The same block within the limits, with what it lacks drawn at random. It is entered, and has no inner
    /// blocks. `None` if the limits cannot be met, or it would be no position.
    pub(super) fn fill(&mut self, depth: usize, old: &Block) -> Result<Option<Block>> {
        let sections = &self.walk.format.sections;
        let (mut block, mut old_values) = (Block::default(), &old.values[..]);
        for line in &sections[depth].lines {
            for item in &line.items {
                let is_filled = match item {
                    Item::Value(entry) => self.value(entry, &mut old_values, &mut block.values)?,
                    Item::Parts(parts) => self.parts(parts, old, &mut block)?,
                };
                if !is_filled {
                    return Ok(None);
                }
            }
            if let Some(until) = &line.until
                && self.walk.scope.number(until)? != 0
            {
                return Ok(None);
            }
        }
        let is_case = depth + 1 == sections.len();
        Ok((!is_case || is_sound(self.walk.case())?).then_some(block))
    }

    /// How many rounds a section has that goes on to the end of the input.
    pub(super) fn count_of_cases(&mut self) -> usize {
        const USUAL_MOST: i64 = 100;
        let limits = self.within_room(Limits::between(1, USUAL_MOST), Purpose::Cases, None);
        self.number(limits, Purpose::Cases) as usize
    }

    fn parts(&mut self, parts: &Parts, old: &Block, block: &mut Block) -> Result<bool> {
        let Some(count) = self.length(&parts.count)? else { return Ok(false) };
        let (mut words, mut key, mut old_rows) = (Vec::new(), Vec::new(), old.rows(parts));
        let shares = self.shares;
        self.shares = shares.saturating_mul(count.max(1) as u64);
        // Where the parts come before their case, its params are not known yet.
        let is_in_case =
            self.walk.format.sections.last().is_some_and(|section| section.parts().is_some());
        let is_checked = is_in_case && self.walk.format.condition.is_some();
        let (mut done, mut misses) = (0, 0);
        while done < count && misses < MOST_DRAWS {
            let (start, mut old_row) = (words.len(), old_rows.next().unwrap_or_default());
            let mut is_filled = true;
            for entry in &parts.entries {
                is_filled = is_filled && self.value(entry, &mut old_row, &mut words)?;
            }
            key.clear();
            if is_filled && (!is_checked || is_sound(self.walk.add_key(&mut key))?) {
                (done, misses) = (done + 1, 0);
            } else {
                words.truncate(start);
                misses += 1;
            }
        }
        self.shares = shares;
        block.parts = Some(Sum(words).into());
        self.walk.enter_parts(block);
        Ok(done == count)
    }

    /// Appends one value, which is the next of the `old` ones if any are left. Returns whether that can be done.
    fn value(&mut self, entry: &Entry, old: &mut &[i64], words: &mut Vec<i64>) -> Result<bool> {
        let old = (!old.is_empty()).then(|| take(entry, old));
        let numbers = match &entry.form {
            Form::Number(range) => {
                let (limits, purpose) = (self.walk.scope.limits(range)?, self.purposes[entry.name]);
                self.items(1, &[self.within_room(limits, purpose, entry.total)], purpose, old)?
            }
            Form::List { length, ranges, .. } => {
                let Some(length) = self.length(length)? else { return Ok(false) };
                let limits = ranges.iter().map(|range| self.walk.scope.limits(range));
                let limits = limits.collect::<Result<Vec<_>>>()?;
                self.items(length, &limits, Purpose::Value, old)?
            }
            Form::Word { lengths, letters } => {
                let lengths = self.walk.scope.limits(lengths)?;
                self.word(lengths, letters, old)?
            }
        };
        let Some(numbers) = numbers else { return Ok(false) };
        pack(entry, &numbers, words);
        self.walk.scope.set(entry.name, entry.form.value(&numbers));
        Ok(true)
    }

    fn length(&mut self, length: &Expr) -> Result<Option<usize>> {
        let length = u64::try_from(self.walk.scope.number(length)?).ok();
        Ok(length.filter(|&length| length <= LONGEST_LIST).map(|length| length as usize))
    }

    /// So many items, each with a number within each of the `limits`.
    fn items(
        &mut self,
        length: usize,
        limits: &[Limits],
        purpose: Purpose,
        old: Option<&[i64]>,
    ) -> Result<Option<Vec<i64>>> {
        if length > 0 && limits.iter().any(|limits| limits.steps().is_none()) {
            return Ok(None);
        }
        self.walk.spend(NUMBER_WORK * (length * limits.len()) as Work)?;
        let number = |(place, &limits): (usize, &Limits)| match old.and_then(|old| old.get(place)) {
            Some(&old) => limits.nth(limits.place_of(old)),
            None => self.number(limits, purpose),
        };
        let mut numbers: Vec<i64> =
            limits.iter().cycle().take(length * limits.len()).enumerate().map(number).collect();
        match (self.style, old, limits) {
            (Style::Sorted, None, [_]) => numbers.sort_unstable(),
            (Style::Different(is_sorted), None, &[limits]) if length > 1 => {
                spread_out(&mut numbers, limits);
                if !is_sorted {
                    self.rng.shuffle(&mut numbers);
                }
            }
            _ => {}
        }
        Ok(Some(numbers))
    }

    fn word(
        &mut self,
        mut lengths: Limits,
        letters: &[char],
        old: Option<&[i64]>,
    ) -> Result<Option<Vec<i64>>> {
        // A judge that skips white space could not see an empty word.
        if lengths.first < 1 && lengths.last >= lengths.step {
            lengths.first = lengths.nth(lengths.place_of(0) + 1);
        }
        let lengths = [self.within_room(lengths, Purpose::Length, None)];
        let old_length = old.map(|old| [old.len() as i64]);
        let length =
            self.items(1, &lengths, Purpose::Length, old_length.as_ref().map(|old| &old[..]))?;
        let Some(length) = length
            .map(|length| length[0])
            .filter(|length| (0..=LONGEST_LIST as i64).contains(length))
        else {
            return Ok(None);
        };
        let codes: Vec<i64> = letters.iter().map(|&c| u32::from(c).into()).collect();
        let place_of = |code: &i64| codes.binary_search(code).unwrap_or(0) as i64;
        let old: Option<Vec<i64>> = old.map(|old| old.iter().map(place_of).collect());
        let limits = [Limits::between(0, letters.len() as i64 - 1)];
        let places = self.items(length as usize, &limits, Purpose::Value, old.as_deref())?;
        Ok(places.map(|places| places.into_iter().map(|place| codes[place as usize]).collect()))
    }

    /// The limits of a number, lowered so that the input keeps to its room and to any `total`.
    fn within_room(&self, limits: Limits, purpose: Purpose, total: Option<i64>) -> Limits {
        let room = match purpose {
            Purpose::Value => i64::MAX,
            Purpose::Length if self.shares == 1 => LONGEST_LIST as i64,
            Purpose::Length => (ROOM / self.shares) as i64,
            Purpose::Cases => (MOST_CASES.min(self.most_cases_by_totals()) / self.shares) as i64,
        };
        let share_of_total = total.map_or(i64::MAX, |total| total / self.shares as i64);
        Limits { last: limits.last.min(room.max(limits.first)).min(share_of_total), ..limits }
    }

    fn most_cases_by_totals(&self) -> u64 {
        let most = |entry: &Entry| {
            let Form::Number(range) = &entry.form else { return None };
            Some(entry.total?.max(0) as u64 / range[0].literal()?.max(1) as u64)
        };
        self.walk.format.entries().filter_map(most).min().unwrap_or(u64::MAX)
    }

    /// Draws a number. A small one is near zero, or near the limit that is closest to zero.
    fn number(&mut self, limits: Limits, purpose: Purpose) -> i64 {
        let (steps, origin) = (limits.steps().unwrap_or(0), limits.place_of(0));
        let (mut bits, widest) = match purpose {
            Purpose::Value => (self.size.numbers, &mut self.widest.numbers),
            Purpose::Length => (self.size.lengths, &mut self.widest.lengths),
            Purpose::Cases => (self.size.cases, &mut self.widest.cases),
        };
        let own_bits = u64::BITS - steps.leading_zeros();
        *widest = own_bits.max(*widest);
        if purpose == Purpose::Value && self.style == Style::MixedSizes {
            bits = self.rng.uniform(0..=bits.min(own_bits).into()) as u32;
        }
        let distance = u64::MAX.checked_shr(u64::BITS.saturating_sub(bits)).unwrap_or(0);
        let (low, high) = (
            origin.saturating_sub(distance),
            origin.saturating_add(distance).min(steps).min(u64::MAX - 1),
        );
        limits.nth(match self.style {
            _ if purpose != Purpose::Value && self.size.is_extreme => high.max(limits.place_of(1)),
            // An input with no case tests nothing.
            _ if purpose == Purpose::Cases => self.rng.uniform(low..=high).max(limits.place_of(1)),
            _ if purpose == Purpose::Length => self.rng.uniform(low..=high),
            Style::FewValues(seed) => {
                Rng::new(seed + self.rng.uniform(1..=FEW_VALUES)).uniform(low..=high)
            }
            Style::NearLimits => high - self.rng.uniform(0..=FEW_VALUES).min(high - low),
            _ => self.rng.uniform(low..=high),
        })
    }
}

/// Whether something was found to be a position. Only other errors than bad input are passed on.
fn is_sound<T>(result: Result<T>) -> Result<bool> {
    match result {
        Err(error) if error.kind() == ErrorKind::Input => Ok(false),
        result => result.map(|_| true),
    }
}

/// Sorts some numbers, and moves them apart until each is above the one before, if the limits have room.
fn spread_out(numbers: &mut [i64], limits: Limits) {
    numbers.sort_unstable();
    let Some(spare) = limits.steps().and_then(|steps| steps.checked_sub(numbers.len() as u64 - 1))
    else {
        return;
    };
    let mut lowest_free = 0;
    for (rank, number) in (0..).zip(numbers) {
        let place = limits.place_of(*number).max(lowest_free).min(spare + rank);
        (*number, lowest_free) = (limits.nth(place), place.saturating_add(1));
    }
}
