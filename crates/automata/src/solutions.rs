//! The numbers that an automaton accepts, listed in order.

use std::iter::repeat_n;

use num_bigint::BigUint;
use sprague_core::{Meter, Result};

use crate::Numeration;
use crate::dfa::{Dfa, Var};
use crate::state_sets::{FreeTracks, SetId, StateSets};

/// The memory for one place of a wanted number, and that of a number found, apart from its digits.
const BYTES_A_PLACE: u64 = 40;
const BYTES_A_NUMBER: u64 = 64;

impl Dfa {
    /// The least accepted values of `wanted`, in dictionary order, given the `fixed` ones: at most
    /// `most` of them. Other tracks may hold anything. Of infinitely many, only the first is sure to be
    /// in its place. A wanted variable that is no track is zero. None may be fixed, or wanted twice.
    pub fn solutions(
        &self,
        fixed: &[(Var, BigUint)],
        wanted: &[Var],
        most: usize,
        meter: &Meter,
    ) -> Result<Vec<Vec<BigUint>>> {
        let Some(mut word) = self.word(fixed) else { return Ok(Vec::new()) };
        let mut known: Vec<Var> = fixed.iter().map(|&(var, _)| var).collect();
        let mut sets = StateSets::new(self, meter);
        if wanted.is_empty() {
            let free = sets.leave_free(&known)?;
            let mut reached = StateSets::START;
            // The other tracks may be longer, but past this many places a run would only repeat a state.
            for letter in word.into_iter().chain(repeat_n(0, self.states())) {
                reached = sets.after(reached, letter, free)?;
            }
            let is_accepted = sets.accepting(reached)? != StateSets::EMPTY;
            return Ok(if is_accepted && most > 0 { vec![Vec::new()] } else { Vec::new() });
        }

        // In the same way, each wanted number may be longer than those before it.
        word.resize(word.len() + (wanted.len() + 1) * self.states(), 0);
        let mut claim = meter.claim("an automaton's run");
        let mut bytes = wanted.len() as u64 * word.len() as u64 * BYTES_A_PLACE;
        claim.resize(bytes)?;
        let mut unknowns = Vec::new();
        for &var in wanted {
            let free_with_it = sets.leave_free(&known)?;
            known.push(var);
            let free_without_it = sets.leave_free(&known)?;
            unknowns.push(Unknown::new(self, var, word.len(), free_with_it, free_without_it));
        }

        // The numbers turn like the wheels of an odometer. When one moves, those after it start again.
        let mut found = Vec::new();
        let mut moved = 0;
        let mut changed_places = unknowns[0].start(word, &mut sets)?;
        while found.len() < most
            && let Some(mut places) = changed_places
        {
            for later in moved + 1..unknowns.len() {
                let letters = unknowns[later - 1].letters_with_own_digits(places);
                places = unknowns[later].start(letters, &mut sets)?.expect("the earlier ones fit");
            }
            let numbers: Vec<BigUint> = unknowns.iter().map(|each| each.value.clone()).collect();
            let own_bytes = numbers.iter().map(|n| BYTES_A_NUMBER + n.bits() / 8).sum::<u64>();
            bytes += own_bytes;
            claim.resize(bytes)?;
            meter.spend(own_bytes)?;
            found.push(numbers);

            moved = unknowns.iter().rposition(Unknown::can_grow).unwrap_or(0);
            changed_places = unknowns[moved].grow(&mut sets)?;
        }
        Ok(found)
    }

    /// The letters that have the `fixed` numbers on their tracks, and zeros on the others. `None` if a
    /// track is given two numbers.
    pub(crate) fn word(&self, fixed: &[(Var, BigUint)]) -> Option<Vec<usize>> {
        let mut word = Vec::new();
        for &track in &self.tracks {
            let mut numbers = fixed.iter().filter(|(var, _)| *var == track);
            let Some((_, number)) = numbers.next() else { continue };
            if numbers.any(|(_, other)| other != number) {
                return None;
            }
            let (digits, weight) = (self.numeration.digits(number), self.weight(track));
            word.resize(word.len().max(digits.len()), 0);
            for (letter, digit) in word.iter_mut().zip(digits) {
                *letter += weight * usize::from(digit);
            }
        }
        Some(word)
    }

    /// What a one on a variable's track adds to a letter. It is 0 if there is no such track.
    pub(crate) fn weight(&self, var: Var) -> usize {
        let track = self.tracks.iter().position(|&track| track == var);
        track.map_or(0, |track| self.numeration.base().pow(track as u32))
    }
}

/// One wanted number, which goes through its accepted values in order, given the numbers before it.
///
/// Neighbouring solutions mostly differ only in their low digits. So it keeps its whole run, and redoes
/// just the low places that have changed.
struct Unknown {
    numeration: Numeration,
    /// What a one on its track adds to a letter.
    weight: usize,
    /// The tracks that may hold anything, before its digit is chosen and after.
    free_with_it: FreeTracks,
    free_without_it: FreeTracks,
    /// The digits of the numbers before it.
    letters: Vec<usize>,
    /// For each place, the states that the lower places can lead to.
    reached: Vec<SetId>,
    /// Those of them from which its digits, from that place up, can end in acceptance.
    viable: Vec<SetId>,
    digits: Vec<u8>,
    value: BigUint,
    /// The places at which a larger digit would also do, with the lowest last.
    forks: Vec<usize>,
    /// From this place up, the digits are still those of its least value.
    least_from: usize,
}

impl Unknown {
    fn new(
        dfa: &Dfa,
        var: Var,
        length: usize,
        free_with_it: FreeTracks,
        free_without_it: FreeTracks,
    ) -> Self {
        let mut reached = vec![StateSets::EMPTY; length + 1];
        reached[0] = StateSets::START;
        Self {
            numeration: dfa.numeration,
            weight: dfa.weight(var),
            free_with_it,
            free_without_it,
            letters: vec![0; length],
            reached,
            viable: vec![StateSets::EMPTY; length + 1],
            digits: vec![0; length],
            value: BigUint::ZERO,
            forks: Vec::new(),
            least_from: 0,
        }
    }

    /// Takes its least value, after the lowest letters are replaced. Returns how many of the low places
    /// may have changed, or `None` if no value is accepted.
    fn start(&mut self, low_letters: Vec<usize>, sets: &mut StateSets) -> Result<Option<usize>> {
        self.letters[..low_letters.len()].copy_from_slice(&low_letters);
        let length = self.letters.len();
        let mut places = 0;
        while places < length {
            let next = sets.after(self.reached[places], self.letters[places], self.free_with_it)?;
            places += 1;
            let before = std::mem::replace(&mut self.reached[places], next);
            // Once the run has joined the last one, it stays with it.
            if places >= low_letters.len() && next == before {
                break;
            }
        }
        self.viable[length] = sets.accepting(self.reached[length])?;
        if self.viable[length] == StateSets::EMPTY {
            return Ok(None);
        }
        places = places.max(std::mem::take(&mut self.least_from));
        self.choose_digits(places, 0, sets)?;
        Ok(Some(places))
    }

    fn can_grow(&self) -> bool {
        !self.forks.is_empty()
    }

    /// Takes its next value. Returns how many of the low places may have changed, or `None` at the end.
    fn grow(&mut self, sets: &mut StateSets) -> Result<Option<usize>> {
        let Some(fork) = self.forks.pop() else { return Ok(None) };
        self.least_from = self.least_from.max(fork + 1);
        self.choose_digits(fork + 1, self.digits[fork] + 1, sets)?;
        Ok(Some(fork + 1))
    }

    /// Gives the low `places` the least digits that can be accepted, from the highest of them down.
    /// That one's digit is at least `least`.
    fn choose_digits(&mut self, places: usize, mut least: u8, sets: &mut StateSets) -> Result<()> {
        let base = if self.weight == 0 { 1 } else { self.numeration.base() as u8 };
        self.value -= self.numeration.value(&self.digits[..places]);
        for place in (0..places).rev() {
            let mut is_chosen = false;
            for digit in least..base {
                let letter = self.letters[place] + self.weight * usize::from(digit);
                let (from, to) = (self.reached[place], self.viable[place + 1]);
                let viable = sets.leading_to(from, letter, self.free_without_it, to)?;
                if viable == StateSets::EMPTY {
                    continue;
                }
                if is_chosen {
                    self.forks.push(place);
                    break;
                }
                (self.digits[place], self.viable[place], is_chosen) = (digit, viable, true);
            }
            least = 0;
        }
        self.value += self.numeration.value(&self.digits[..places]);
        Ok(())
    }

    /// The letters of the low `places`, as the next wanted number is given them.
    fn letters_with_own_digits(&self, places: usize) -> Vec<usize> {
        let pairs = self.letters[..places].iter().zip(&self.digits);
        pairs.map(|(letter, &digit)| letter + self.weight * usize::from(digit)).collect()
    }
}
