//! The automata of linear equations and inequalities.
//!
//! A *column* is what the digits of one place add up to, each times its variable's factor. In an ordinary
//! base, the state is the carry out of the columns so far. Under a recurrence a carry also goes down, so
//! the form is first followed from its highest place, and that automaton is then turned round. All of it
//! is done in whole numbers, and is exact.

use foldhash::{HashMap, HashMapExt};
use sprague_core::{MemoryClaim, Meter, Result, Work};

use crate::dfa::{alphabet, too_large};
use crate::numeration::LONGEST_RECURRENCE;
use crate::{Dfa, Linear, Numeration, Var};

/// Under a recurrence the sizes of the factors add up to at most this, and the high places leave at most
/// this many different sums. The automaton takes work with the square of that count.
const WIDEST_FORM: i128 = 64;
const MOST_HIGH_SUMS: usize = 1 << 16;
/// The work of following one column from one sum, when the sums are found and when a set of them moves.
const SUM_WORK: Work = 30;
const MEMBER_WORK: Work = 3;
/// The memory for one column from one sum.
const BYTES_A_STEP: usize = 32;

impl Dfa {
    /// `form = 0`, or with `or_more`, `form ≥ 0`.
    pub(crate) fn linear(
        numeration: Numeration,
        form: &Linear,
        or_more: bool,
        meter: &Meter,
    ) -> Result<Self> {
        let tracks: Vec<Var> = form.terms.keys().copied().collect();
        let column = |digits: Vec<u8>| {
            form.terms.values().zip(digits).map(|(factor, digit)| factor * i128::from(digit)).sum()
        };
        let columns: Vec<i128> =
            alphabet(numeration, tracks.len())?.into_iter().map(column).collect();
        if !numeration.is_positional() {
            return by_recurrence(numeration, form, &columns, or_more, meter);
        }
        // An inequality ignores the digits that it leaves behind.
        let base = numeration.base() as i128;
        let step = |carry: &Option<i128>, letter: usize, _: &[u8]| {
            Ok(carry
                .map(|carry| carry + columns[letter])
                .filter(|sum| or_more || sum % base == 0)
                .map(|sum| sum.div_euclid(base)))
        };
        let accepts =
            |carry: &Option<i128>| carry.is_some_and(|carry| carry == 0 || or_more && carry > 0);
        Self::build(numeration, tracks, Some(form.constant), step, accepts, meter)
    }
}

/// The state of the automaton of a form under a recurrence.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LowPlaces {
    /// The set of high sums that would make the form hold, if they stood above these places.
    fitting: u32,
    /// How many of the constant's digits have been read.
    place: u32,
    /// The state of the automaton of well-formed words.
    form: u32,
}

fn by_recurrence(
    numeration: Numeration,
    form: &Linear,
    columns: &[i128],
    or_more: bool,
    meter: &Meter,
) -> Result<Dfa> {
    // The constant is one more number, whose digits are known, and whose factor is its sign.
    let sign = form.constant.signum();
    let constant = numeration.digits(&form.constant.unsigned_abs().into());
    let constant_column =
        |place: u32| sign * i128::from(*constant.get(place as usize).unwrap_or(&0));
    let factors = || form.terms.values().copied().chain([sign]);
    let rising: i128 = factors().filter(|&factor| factor > 0).sum();
    let falling: i128 = -factors().filter(|&factor| factor < 0).sum::<i128>();
    if rising + falling > WIDEST_FORM {
        return Err(too_large());
    }
    let sums = HighSums::explore(numeration, rising as i64, falling as i64, meter)?;
    let mut sets = SumSets::new(&sums, or_more, meter)?;
    let tracks: Vec<Var> = form.terms.keys().copied().collect();
    let numbers = Dfa::any_numbers(numeration, tracks.clone(), meter)?;

    // A word is accepted if nothing need stand above it, once the rest of the constant has been read.
    let mut verdicts = HashMap::new();
    let mut step = |state: &Option<LowPlaces>, letter: usize| -> Result<Option<LowPlaces>> {
        let Some(LowPlaces { fitting, place, form }) = *state else { return Ok(None) };
        if letter == 0 {
            let mut at_end = fitting;
            for later in place..constant.len() as u32 {
                at_end = sets.after(at_end, constant_column(later) as i64)?;
            }
            verdicts.insert((fitting, place), sets.has_empty_sum(at_end));
        }
        let form = numbers.row(form as usize)[letter];
        if !numbers.is_accepting(form as usize) {
            return Ok(None);
        }
        let fitting = sets.after(fitting, (columns[letter] + constant_column(place)) as i64)?;
        let place = (place + 1).min(constant.len() as u32);
        Ok((fitting != SumSets::EMPTY).then_some(LowPlaces { fitting, place, form }))
    };
    let start = Some(LowPlaces { fitting: SumSets::START, place: 0, form: 0 });
    let explored =
        Dfa::explore(numeration, tracks, start, |state, letter, _| step(state, letter), meter)?;
    explored.finish(|state| state.is_some_and(|low| verdicts[&(low.fitting, low.place)]), meter)
}

/// What the columns of some high places add up to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum HighSum {
    /// Item `j` is their worth with `j` places below them. The recurrence gives it for any more places.
    Exactly([i64; LONGEST_RECURRENCE]),
    /// The whole form has this sign, whatever numbers stand in however many places below.
    Positive,
    Negative,
}

/// The automaton that follows a form from its highest place. Its first state is the sum of no columns.
struct HighSums {
    sums: Vec<HighSum>,
    least_column: i64,
    /// For each column from the least, and for each sum, the sums from which that column leads to it.
    sources: Vec<Vec<Vec<u32>>>,
    _memory: MemoryClaim,
}

impl HighSums {
    /// `rising` and `falling` are the totals of the form's factors of each sign.
    fn explore(numeration: Numeration, rising: i64, falling: i64, meter: &Meter) -> Result<Self> {
        let coefficients = numeration.coefficients();
        let order = coefficients.len();
        let weights: Vec<i64> =
            numeration.weights().take(order).filter_map(|each| each.try_into().ok()).collect();
        let after = |sum: HighSum, column: i64| {
            let HighSum::Exactly(before) = sum else { return sum };
            let latest_first = before[..order].iter().rev();
            let mut worths = [0; LONGEST_RECURRENCE];
            worths[..order - 1].copy_from_slice(&before[1..order]);
            worths[order - 1] =
                latest_first.zip(coefficients).map(|(worth, &each)| worth * i64::from(each)).sum();
            for (worth, weight) in worths.iter_mut().zip(&weights) {
                *worth += column * weight;
            }
            // A number of `j` places is below weight `j`. Worths and weights follow one recurrence, whose
            // coefficients are positive. So a bound that holds for the first few `j` holds for all.
            let pairs = || worths.iter().zip(&weights);
            if pairs().all(|(&worth, weight)| worth > falling * weight) {
                HighSum::Positive
            } else if pairs().all(|(&worth, weight)| worth < -rising * weight) {
                HighSum::Negative
            } else {
                HighSum::Exactly(worths)
            }
        };

        let largest_digit = numeration.base() as i64 - 1;
        let columns = -falling * largest_digit..=rising * largest_digit;
        let mut sources = vec![vec![Vec::new()]; columns.clone().count()];
        let mut sums = vec![HighSum::Exactly([0; LONGEST_RECURRENCE])];
        let mut ids = HashMap::from_iter([(sums[0], 0)]);
        let mut memory = meter.claim("an automaton");
        let mut source = 0;
        while let Some(&sum) = sums.get(source) {
            for (index, column) in columns.clone().enumerate() {
                let target = *ids.entry(after(sum, column)).or_insert_with_key(|&new| {
                    sums.push(new);
                    sources.iter_mut().for_each(|each| each.push(Vec::new()));
                    sums.len() - 1
                });
                sources[index][target].push(source as u32);
            }
            if sums.len() > MOST_HIGH_SUMS {
                return Err(too_large());
            }
            memory.resize((BYTES_A_STEP * sums.len() * sources.len()) as u64)?;
            meter.spend(SUM_WORK * sources.len() as Work)?;
            source += 1;
        }
        Ok(Self { sums, least_column: *columns.start(), sources, _memory: memory })
    }
}

/// Sets of high sums, as bits. Each set has a number, and each step between two is computed once.
struct SumSets<'a> {
    sums: &'a HighSums,
    sets: Vec<Vec<u64>>,
    ids: HashMap<Vec<u64>, u32>,
    /// For each set and each column, the set that follows, once that is known.
    steps: Vec<Option<u32>>,
    memory: MemoryClaim,
    meter: &'a Meter,
}

impl<'a> SumSets<'a> {
    const EMPTY: u32 = 0;
    /// The sums that make the form hold with no places below them.
    const START: u32 = 1;

    fn new(sums: &'a HighSums, or_more: bool, meter: &'a Meter) -> Result<Self> {
        let memory = meter.claim("an automaton");
        let mut sets =
            Self { sums, sets: Vec::new(), ids: HashMap::new(), steps: Vec::new(), memory, meter };
        let mut members = vec![0; sums.sums.len().div_ceil(64)];
        sets.id(members.clone())?;
        for (index, sum) in sums.sums.iter().enumerate() {
            let holds = match *sum {
                HighSum::Exactly([worth, ..]) => worth == 0 || or_more && worth > 0,
                HighSum::Positive => or_more,
                HighSum::Negative => false,
            };
            members[index / 64] |= u64::from(holds) << (index % 64);
        }
        sets.id(members)?;
        Ok(sets)
    }

    fn has_empty_sum(&self, set: u32) -> bool {
        self.sets[set as usize][0] & 1 == 1
    }

    /// The sums from which a column leads into a set.
    fn after(&mut self, set: u32, column: i64) -> Result<u32> {
        let column = (column - self.sums.least_column) as usize;
        let step = set as usize * self.sums.sources.len() + column;
        if let Some(known) = self.steps[step] {
            return Ok(known);
        }
        let targets = &self.sets[set as usize];
        let mut members = vec![0; targets.len()];
        let mut visited = targets.len();
        for (index, mut bits) in targets.iter().copied().enumerate() {
            while bits != 0 {
                let target = 64 * index + bits.trailing_zeros() as usize;
                for &source in &self.sums.sources[column][target] {
                    members[source as usize / 64] |= 1 << (source % 64);
                    visited += 1;
                }
                bits &= bits - 1;
            }
        }
        self.meter.spend(SUM_WORK + MEMBER_WORK * visited as Work)?;
        let id = self.id(members)?;
        self.steps[step] = Some(id);
        Ok(id)
    }

    fn id(&mut self, members: Vec<u64>) -> Result<u32> {
        if let Some(&id) = self.ids.get(&members) {
            return Ok(id);
        }
        let (id, columns) = (self.sets.len(), self.sums.sources.len());
        // The set is kept twice.
        let bytes = 2 * size_of_val(&members[..]) + columns * size_of::<Option<u32>>();
        self.memory.resize(((id + 1) * bytes) as u64)?;
        self.steps.resize((id + 1) * columns, None);
        self.sets.push(members.clone());
        self.ids.insert(members, id as u32);
        Ok(id as u32)
    }
}
