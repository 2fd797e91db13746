//! Learning an automaton from a table, by merging the prefixes that no suffix tells apart.
//!
//! A word is a position's digits from the lowest, with those of its value. The table lists the words to
//! accept. Any other word of a position in its box is to be rejected, and nothing is known outside it.

use std::cmp::Ordering;

use sprague_automata::{Dfa, MOST_LETTERS, Numeration, Var};
use sprague_core::{Meter, Result, Work};
use sprague_prover::{Coding, Relation};

use crate::sample::{LOSS, Sample};

const MOST_STATES: usize = 500;
/// An automaton is believed if its transitions take at most this many bits to write down for each word
/// that it accepts in the table. One that takes more has only learnt the table by heart.
const BITS_A_WORD: usize = 2;
/// A law may accept too few words for that. So an automaton of at most this many states is believed too,
/// if the table has this many places to spare after its longest prefix.
const FEW_STATES: usize = 10;
const SPARE_PLACES: usize = 4;
/// The work of writing and sorting one word, of passing it on to a longer prefix, of comparing two, and
/// of finding whether one is in the box.
const SORTING_WORK: Work = 80;
const PASSING_WORK: Work = 10;
const COMPARING_WORK: Work = 3;
const PLACING_WORK: Work = 30;

/// What is left of an accepted word after a prefix. Each digit has a few bits, and the next is the lowest.
/// So in sorted order the short come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Suffix {
    position: u128,
    value: u64,
}

struct Prefix {
    length: usize,
    /// What its digits are worth on each of the position's tracks.
    numbers: Vec<u64>,
    /// All that are accepted after it, in order.
    suffixes: Vec<Suffix>,
}

struct Learner<'a> {
    sample: &'a Sample,
    numeration: Numeration,
    coding: Coding,
    variables: usize,
    bits_a_digit: usize,
    /// The weight of each place that a number in the table may use.
    weights: Vec<u64>,
    meter: &'a Meter,
}

/// The automaton that the sample suggests, if it suggests one. It may yet differ from the sample.
pub(super) fn learn(
    sample: &Sample,
    numeration: Numeration,
    coding: Coding,
    meter: &Meter,
) -> Result<Option<Relation>> {
    let weights = numeration.weights().map_while(|weight| u64::try_from(weight).ok());
    let learner = Learner {
        sample,
        numeration,
        coding,
        variables: sample.variables() as usize,
        bits_a_digit: numeration.base().next_power_of_two().ilog2() as usize,
        weights: weights.take_while(|&weight| weight < sample.side).collect(),
        meter,
    };
    let Some(dfa) = learner.merge_prefixes()?.filter(Dfa::ignores_padding) else { return Ok(None) };
    Ok(Some(Relation { dfa: dfa.well_formed(false, meter)?.into(), coding }))
}

impl Learner<'_> {
    fn bits_a_place(&self) -> usize {
        self.bits_a_digit * self.variables
    }

    fn digit(&self, packed: u128, index: usize) -> u64 {
        (packed >> (index * self.bits_a_digit)) as u64 & ((1 << self.bits_a_digit) - 1)
    }

    /// A number's digits, each so many bits above the last.
    fn packed(&self, number: u64, stride: usize) -> u128 {
        let digits = self.numeration.digits(&number.into());
        digits.iter().rfold(0, |packed, &digit| packed << stride | u128::from(digit))
    }

    /// Every accepted word, in order. `None` if they are too long to pack.
    fn words(&self) -> Result<Option<Vec<Suffix>>> {
        if self.bits_a_place() * self.weights.len() >= u128::BITS as usize {
            return Ok(None);
        }
        self.meter.spend(SORTING_WORK * self.sample.side + self.sample.len() as Work)?;
        let on_first_track: Vec<u128> =
            (0..self.sample.side).map(|number| self.packed(number, self.bits_a_place())).collect();
        let mut words = Vec::new();
        for row in self.sample.rows() {
            let value = match self.coding {
                Coding::Loses if row.value == LOSS => 0,
                Coding::Loses => continue,
                Coding::Value => self.packed(row.value.into(), self.bits_a_digit) as u64,
                Coding::Power if row.value < u64::BITS => 1 << row.value,
                Coding::Power => return Ok(None),
            };
            let tracks = row.key.iter().enumerate();
            let on_track = |(track, &number): (usize, &i64)| {
                on_first_track[number as usize] << (track * self.bits_a_digit)
            };
            words.push(Suffix { position: tracks.map(on_track).sum(), value });
            self.meter.spend(SORTING_WORK)?;
        }
        words.sort_unstable();
        Ok(Some(words))
    }

    /// Finds the states, breadth first. Each is named by the first prefix that reached it. `None` if there
    /// are too many, or if the table is too short to tell them apart.
    fn merge_prefixes(&self) -> Result<Option<Dfa>> {
        let tracks = self.variables + usize::from(self.coding != Coding::Loses);
        let letters = self.numeration.base().saturating_pow(tracks as u32);
        if letters > MOST_LETTERS {
            return Ok(None);
        }
        let word_count = match self.coding {
            Coding::Loses => self.sample.losses(),
            _ => self.sample.len(),
        };
        let mut memory = self.meter.claim("the search for an automaton");
        // Beside the words that the states keep, those of one state are being passed on.
        let mut words_held = 2 * word_count;
        memory.resize((words_held * size_of::<Suffix>()) as u64)?;
        let Some(suffixes) = self.words()? else { return Ok(None) };
        let mut states = vec![Prefix { length: 0, numbers: vec![0; self.variables], suffixes }];
        // A letter that leads to no accepted word has no target.
        let mut targets: Vec<Option<usize>> = Vec::new();
        while let Some(state) = states.get(targets.len() / letters) {
            if states.len() > MOST_STATES || state.length + 1 >= self.weights.len() {
                return Ok(None);
            }
            for longer in self.extensions(state, letters)? {
                let Some(longer) = longer else {
                    targets.push(None);
                    continue;
                };
                let known = self.first_alike(&states, &longer)?;
                targets.push(known.or(Some(states.len())));
                if known.is_none() {
                    words_held += longer.suffixes.len();
                    memory.resize((words_held * size_of::<Suffix>()) as u64)?;
                    states.push(longer);
                }
            }
        }
        let bits = targets.iter().flatten().count() * (states.len().ilog2() as usize + 1);
        let is_small = states.len() <= FEW_STATES
            && states.iter().all(|state| state.length + SPARE_PLACES <= self.weights.len());
        if bits > BITS_A_WORD * word_count && !is_small {
            return Ok(None);
        }
        let step = |state: &Option<usize>, letter: usize, _: &[u8]| {
            Ok(state.and_then(|state| targets[state * letters + letter]))
        };
        let nothing = Suffix { position: 0, value: 0 };
        let accepts = |state: &Option<usize>| {
            state.is_some_and(|state| states[state].suffixes.first() == Some(&nothing))
        };
        let tracks = (0..tracks as Var).collect();
        Dfa::build(self.numeration, tracks, Some(0), step, accepts, self.meter).map(Some)
    }

    /// For each letter, the prefix with that letter after it, unless no accepted word starts so.
    fn extensions(&self, prefix: &Prefix, letters: usize) -> Result<Vec<Option<Prefix>>> {
        self.meter.spend(PASSING_WORK * (prefix.suffixes.len() + letters) as Work)?;
        let mut extensions: Vec<Option<Prefix>> = (0..letters).map(|_| None).collect();
        for &Suffix { position, value } in &prefix.suffixes {
            let digits = (0..self.variables).map(|track| self.digit(position, track));
            let base = self.numeration.base() as u64;
            let letter = digits
                .clone()
                .rfold(self.digit(value.into(), 0), |high, digit| high * base + digit);
            let longer = extensions[letter as usize].get_or_insert_with(|| {
                let weight = self.weights[prefix.length];
                let numbers = digits.zip(&prefix.numbers).map(|(digit, low)| low + digit * weight);
                Prefix {
                    length: prefix.length + 1,
                    numbers: numbers.collect(),
                    suffixes: Vec::new(),
                }
            });
            longer.suffixes.push(Suffix {
                position: position >> self.bits_a_place(),
                value: value >> self.bits_a_digit,
            });
        }
        Ok(extensions)
    }

    /// The first state that no suffix tells from a prefix, which is at least as long as any of theirs.
    fn first_alike(&self, states: &[Prefix], prefix: &Prefix) -> Result<Option<usize>> {
        let mut work = 0;
        let found = states.iter().position(|state| self.are_alike(state, prefix, &mut work));
        self.meter.spend(work)?;
        Ok(found)
    }

    /// Goes through the suffixes of both together. One that only one of them has tells them apart, unless
    /// it would take the other out of the table.
    fn are_alike(&self, shorter: &Prefix, longer: &Prefix, work: &mut Work) -> bool {
        let too_long = 1 << (self.bits_a_place() * (self.weights.len() - longer.length));
        let position = |prefix: &Prefix, index: usize| {
            prefix.suffixes.get(index).map_or(too_long, |suffix| suffix.position.min(too_long))
        };
        let (mut i, mut j) = (0, 0);
        loop {
            *work += COMPARING_WORK;
            let (ours, theirs) = (position(shorter, i), position(longer, j));
            let differs = match ours.cmp(&theirs) {
                Ordering::Equal if ours == too_long => return true,
                Ordering::Equal => shorter.suffixes[i].value != longer.suffixes[j].value,
                Ordering::Less => self.is_known(longer, ours, work),
                Ordering::Greater => self.is_known(shorter, theirs, work),
            };
            if differs {
                return false;
            }
            i += usize::from(ours <= theirs);
            j += usize::from(theirs <= ours);
        }
    }

    /// Whether the sample says anything of the position that has this prefix and this suffix.
    fn is_known(&self, prefix: &Prefix, suffix: u128, work: &mut Work) -> bool {
        *work += PLACING_WORK;
        prefix.numbers.iter().enumerate().all(|(track, low)| {
            let weights = self.weights[prefix.length..].iter().enumerate();
            let high = weights
                .map(|(place, weight)| weight * self.digit(suffix, place * self.variables + track));
            self.sample.covers(track) || low + high.sum::<u64>() < self.sample.side
        })
    }
}
