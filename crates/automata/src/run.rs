//! Running an automaton on given numbers, in time that is linear in their digits.

use num_bigint::BigUint;

use crate::dfa::Dfa;

/// One way to read the digits so far, when those of the last number are guessed.
#[derive(Clone, Copy)]
struct Guess {
    state: usize,
    digit: u8,
    /// The guess that this one goes on from.
    previous: usize,
}

impl Dfa {
    /// Whether it accepts these numbers, one for each track.
    pub fn accepts(&self, numbers: &[BigUint]) -> bool {
        assert_eq!(numbers.len(), self.tracks.len());
        let letters = self.word_of(numbers);
        self.is_accepting(
            letters.into_iter().fold(0, |state, letter| self.row(state)[letter] as usize),
        )
    }

    /// The number on the last track that is accepted with these on the others. There must be at most one.
    pub fn last_number(&self, numbers: &[BigUint]) -> Option<BigUint> {
        assert_eq!(numbers.len() + 1, self.tracks.len());
        let letters = self.word_of(numbers);
        let base = self.numeration.base();
        let last_weight = base.pow(numbers.len() as u32);
        let mut guesses = vec![Guess { state: 0, digit: 0, previous: 0 }];
        let mut alive = 0..1;
        // The last number may be the longest. Past this many places, a run would only repeat a state.
        for place in 0..letters.len() + self.states() {
            if place >= letters.len()
                && let Some(end) = alive.clone().find(|&i| self.is_accepting(guesses[i].state))
            {
                return Some(self.guessed_number(&guesses, end));
            }
            let letter = letters.get(place).copied().unwrap_or(0);
            let start = guesses.len();
            for previous in alive {
                for digit in 0..base {
                    let state =
                        self.row(guesses[previous].state)[letter + digit * last_weight] as usize;
                    // Of two guesses in one state, neither can be accepted, or both would be.
                    if !self.is_dead(state)
                        && guesses[start..].iter().all(|other| other.state != state)
                    {
                        guesses.push(Guess { state, digit: digit as u8, previous });
                    }
                }
            }
            alive = start..guesses.len();
        }
        None
    }

    fn guessed_number(&self, guesses: &[Guess], mut end: usize) -> BigUint {
        let mut digits = Vec::new();
        while end != 0 {
            digits.push(guesses[end].digit);
            end = guesses[end].previous;
        }
        digits.reverse();
        self.numeration.value(&digits)
    }

    /// The word that has these numbers on its first tracks.
    fn word_of(&self, numbers: &[BigUint]) -> Vec<usize> {
        let mut letters = Vec::new();
        let mut weight = 1;
        for number in numbers {
            let digits = self.numeration.digits(number);
            letters.resize(letters.len().max(digits.len()), 0);
            for (letter, digit) in letters.iter_mut().zip(digits) {
                *letter += weight * usize::from(digit);
            }
            weight *= self.numeration.base();
        }
        letters
    }
}
