//! Running an automaton on millions of numbers of 64 bits, several digits at a time.
//!
//! The automaton accepts the given numbers together with at most one result. A pass from the highest digits
//! down finds, for each place, the states from which the rest can be accepted. A pass upwards then always
//! knows which digits of the result to take. Together the two are a *bimachine*. Its tables are filled in
//! only as they are needed.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use crate::dfa::Dfa;

/// A step reads as many places as have at most this many combinations of digits.
const MOST_LETTERS: usize = 256;
/// The tables stop growing at this many entries, which is 32 MiB.
const MOST_ENTRIES: usize = 1 << 22;
const UNKNOWN: u32 = u32::MAX;

/// Computes what an automaton's last track has, or else whether it accepts.
#[derive(Debug)]
pub struct Transducer {
    dfa: Arc<Dfa>,
    /// How many tracks are given. If the automaton has one more, that is the result.
    inputs: usize,
    /// The places in a step, and the combinations of their digits on the given tracks.
    places: usize,
    letters: usize,
    /// What a one is worth in each place, as far as 64 bits go.
    weights: Vec<u64>,
    /// Sets of states. The first has the accepting ones.
    sets: Vec<Vec<bool>>,
    set_numbers: HashMap<Vec<bool>, u32>,
    /// By a set and a letter, the set of the states that can get into it.
    backward: Vec<u32>,
    /// By a set and a state, the row of `forward` for getting from that state into that set.
    rows: Vec<u32>,
    /// By a row and a letter, the next state and the digits of the result, as a number.
    forward: Vec<(u32, u32)>,
    /// The letters of the word in hand, each with the set that it must lead into.
    word: Vec<(usize, u32)>,
}

impl Transducer {
    /// Prepares to run `dfa`, whose first `inputs` tracks are given.
    pub fn new(dfa: &Arc<Dfa>, inputs: usize) -> Self {
        let numeration = dfa.numeration;
        let letters_a_place = numeration.base().pow(inputs as u32);
        let places =
            if numeration.is_positional() { MOST_LETTERS.ilog(letters_a_place).max(1) } else { 1 };
        let mut transducer = Self {
            dfa: dfa.clone(),
            inputs,
            places: places as usize,
            letters: letters_a_place.pow(places),
            weights: numeration.weights().map_while(|weight| weight.try_into().ok()).collect(),
            sets: Vec::new(),
            set_numbers: HashMap::new(),
            backward: Vec::new(),
            rows: Vec::new(),
            forward: Vec::new(),
            word: Vec::new(),
        };
        transducer.number_of((0..dfa.states()).map(|state| dfa.is_accepting(state)).collect());
        transducer
    }

    /// Whether the numbers are accepted, which must be natural. `None` if the tables are full.
    pub fn accepts(&mut self, numbers: &[i64]) -> Option<bool> {
        self.spell(numbers);
        let first_set = self.pass_down()?;
        Some(self.sets[first_set as usize][0])
    }

    /// The result for these natural numbers. `None` if the tables are full, or there is no result that is
    /// about as long as they are and has 64 bits.
    #[inline]
    pub fn result(&mut self, numbers: &[i64]) -> Option<u64> {
        self.spell(numbers);
        if !self.pass_down().map(|first_set| self.sets[first_set as usize][0])? {
            self.word.push((0, 0));
            self.pass_down().filter(|&first_set| self.sets[first_set as usize][0])?;
        }
        let (states, mut state, mut result) = (self.dfa.states(), 0, 0u64);
        for step in 0..self.word.len() {
            let (letter, set) = self.word[step];
            let row = self.rows[set as usize * states + state as usize];
            let known = (row != UNKNOWN)
                .then(|| self.forward[row as usize * self.letters + letter])
                .filter(|entry| entry.0 != UNKNOWN);
            let digits;
            (state, digits) = match known {
                Some(entry) => entry,
                None => self.learn_forward(state, letter, set)?,
            };
            let weight = self.weights.get(step * self.places).or((digits == 0).then_some(&0))?;
            result = result.checked_add(weight.checked_mul(digits.into())?)?;
        }
        Some(result)
    }

    /// Makes the word of the numbers. A letter has the digits of the first number as its lowest.
    #[inline]
    fn spell(&mut self, numbers: &[i64]) {
        self.word.clear();
        let all_bits = numbers.iter().fold(0, |bits, &number| bits | number as u64);
        if self.dfa.numeration == crate::Numeration::BINARY {
            let (places, mask) = (self.places, (1 << self.places) - 1);
            for shift in (0..(u64::BITS - all_bits.leading_zeros()) as usize).step_by(places) {
                let add =
                    |letter, &number: &i64| letter << places | (number >> shift) as usize & mask;
                self.word.push((numbers.iter().rev().fold(0, add), 0));
            }
            return;
        }
        let steps =
            self.weights.partition_point(|&weight| weight <= all_bits).div_ceil(self.places);
        self.word.resize(steps, (0, 0));
        let radix = self.dfa.numeration.base().pow(self.places as u32);
        for &number in numbers.iter().rev() {
            let mut rest = number as u64;
            for (step, (letter, _)) in self.word.iter_mut().enumerate().rev() {
                let weight = self.weights[step * self.places];
                (*letter, rest) = (*letter * radix + (rest / weight) as usize, rest % weight);
            }
        }
    }

    /// Gives each letter of the word its set, and returns the set that the word must start in.
    #[inline]
    fn pass_down(&mut self) -> Option<u32> {
        let mut set = 0;
        for step in (0..self.word.len()).rev() {
            self.word[step].1 = set;
            let letter = self.word[step].0;
            set = match self.backward[set as usize * self.letters + letter] {
                UNKNOWN => self.learn_backward(set, letter)?,
                before => before,
            };
        }
        Some(set)
    }

    #[cold]
    fn learn_backward(&mut self, set: u32, letter: usize) -> Option<u32> {
        if self.is_full() {
            return None;
        }
        let before = self.sets_within(set, letter).swap_remove(0);
        let before = self.number_of(before);
        self.backward[set as usize * self.letters + letter] = before;
        Some(before)
    }

    #[cold]
    fn learn_forward(&mut self, from: u32, letter: usize, set: u32) -> Option<(u32, u32)> {
        if self.is_full() {
            return None;
        }
        let (sets, base) = (self.sets_within(set, letter), self.dfa.numeration.base());
        let (mut state, mut digits) = (from as usize, 0);
        for place in 0..self.places {
            let mut choices = self.choices(state, letter, place).enumerate();
            let digit;
            (digit, state) = choices.find(|&(_, next)| sets[place + 1][next])?;
            digits += digit * base.pow(place as u32);
        }
        let row = &mut self.rows[set as usize * self.dfa.states() + from as usize];
        if *row == UNKNOWN {
            *row = (self.forward.len() / self.letters) as u32;
            self.forward.resize(self.forward.len() + self.letters, (UNKNOWN, 0));
        }
        let entry = (state as u32, digits as u32);
        self.forward[*row as usize * self.letters + letter] = entry;
        Some(entry)
    }

    /// Before each place of a letter, and after the last, the states that can go on into `set`.
    fn sets_within(&self, set: u32, letter: usize) -> Vec<Vec<bool>> {
        let mut sets = vec![self.sets[set as usize].clone()];
        for place in (0..self.places).rev() {
            let can_go_on = |state| self.choices(state, letter, place).any(|next| sets[0][next]);
            let before = (0..self.dfa.states()).map(can_go_on).collect();
            sets.insert(0, before);
        }
        sets
    }

    /// Where a state goes at one place of a letter, for each digit of the result.
    fn choices(&self, state: usize, letter: usize, place: usize) -> impl Iterator<Item = usize> {
        let base = self.dfa.numeration.base();
        let digit = |track: usize| letter / base.pow((track * self.places + place) as u32) % base;
        let given = (0..self.inputs).rev().fold(0, |given, track| given * base + digit(track));
        let row = self.dfa.row(state)[given..].iter();
        row.step_by(base.pow(self.inputs as u32)).map(|&next| next as usize)
    }

    fn number_of(&mut self, set: Vec<bool>) -> u32 {
        *self.set_numbers.entry(set).or_insert_with_key(|set| {
            self.sets.push(set.clone());
            self.backward.resize(self.sets.len() * self.letters, UNKNOWN);
            self.rows.resize(self.sets.len() * set.len(), UNKNOWN);
            self.sets.len() as u32 - 1
        })
    }

    fn is_full(&self) -> bool {
        self.backward.len() + self.rows.len() + self.forward.len() >= MOST_ENTRIES
    }
}
