//! The numbers that an automaton accepts: listed in order, or counted.

use num_bigint::BigUint;
use sprague_core::{Meter, Result, Work};

use crate::dfa::{Dfa, Var, alphabet};

/// The work of following one letter from one state, and that of adding to one count.
const LETTER_WORK: Work = 2;
const COUNTING_WORK: Work = 40;

impl Dfa {
    /// The least accepted values of `wanted`, in dictionary order, given the `fixed` ones: at most
    /// `most` of them. Other tracks may hold anything. Of infinitely many, only the first is sure to be
    /// in its place. A wanted variable that is no track is zero.
    pub fn solutions(
        &self,
        fixed: &[(Var, BigUint)],
        wanted: &[Var],
        most: usize,
        meter: &Meter,
    ) -> Result<Vec<Vec<BigUint>>> {
        let place = |var: &Var| self.tracks.iter().position(|track| track == var);
        let known: Vec<(usize, Vec<u8>)> = fixed
            .iter()
            .filter_map(|(var, value)| Some((place(var)?, self.numeration.digits(value))))
            .collect();
        // A longer word would repeat a state after the fixed numbers end, and could be cut.
        let length =
            known.iter().map(|(_, digits)| digits.len()).max().unwrap_or(0) + 2 * self.states();
        let letters = alphabet(self.numeration, self.tracks.len())?;
        let fitting = |at: usize| {
            let fits = move |digits: &Vec<u8>, known: &[(usize, Vec<u8>)]| {
                known.iter().all(|(place, own)| digits[*place] == own.get(at).copied().unwrap_or(0))
            };
            let known = &known;
            letters.iter().enumerate().filter(move |(_, digits)| fits(digits, known))
        };
        let mut claim = meter.claim("an automaton's run");
        claim.resize((length * (2 * self.states() + 64)) as u64)?;
        let mut reached = vec![vec![false; self.states()]; length + 1];
        reached[0][0] = true;
        for at in 0..length {
            meter.spend(LETTER_WORK * (letters.len() * self.states()) as Work)?;
            for (letter, _) in fitting(at) {
                for state in 0..self.states() {
                    let was = reached[at][state];
                    reached[at + 1][self.row(state)[letter] as usize] |= was;
                }
            }
        }
        let ends: Vec<bool> = (0..self.states())
            .map(|state| reached[length][state] && self.is_accepting(state))
            .collect();
        let Some((&var, rest)) = wanted.split_first() else {
            return Ok(if ends.contains(&true) && most > 0 {
                vec![Vec::new()]
            } else {
                Vec::new()
            });
        };

        // From the most significant digit down, keeping the states that can still end well.
        let (mut found, mut digits, mut stack) =
            (Vec::new(), vec![0; length + 1], vec![(length, 0, ends)]);
        while found.len() < most
            && let Some((at, digit, good)) = stack.pop()
        {
            digits[at] = digit;
            if !good.contains(&true) {
                continue;
            }
            if at == 0 {
                let value = self.numeration.value(&digits);
                let more = self.solutions(
                    &[fixed, &[(var, value.clone())]].concat(),
                    rest,
                    most - found.len(),
                    meter,
                )?;
                found.extend(more.into_iter().map(|others| [vec![value.clone()], others].concat()));
                continue;
            }
            for digit in (0..self.numeration.base() as u8).rev() {
                let letters: Vec<usize> = fitting(at - 1)
                    .filter(|(_, own)| place(&var).map_or(0, |place| own[place]) == digit)
                    .map(|(letter, _)| letter)
                    .collect();
                let leads_on = |state: usize| {
                    reached[at - 1][state]
                        && letters.iter().any(|&letter| good[self.row(state)[letter] as usize])
                };
                stack.push((at - 1, digit, (0..self.states()).map(leads_on).collect()));
            }
        }
        Ok(found)
    }

    /// How many tuples are accepted whose numbers are each at most their bound, in the order of the tracks.
    pub fn count_up_to(&self, bounds: &[BigUint], meter: &Meter) -> Result<BigUint> {
        let bounds: Vec<Vec<u8>> =
            bounds.iter().map(|bound| self.numeration.digits(bound)).collect();
        let letters = alphabet(self.numeration, self.tracks.len())?;
        // By state, and by the set of numbers whose digits so far are above their bound's.
        let mut counts = foldhash::HashMap::from_iter([((0, 0usize), BigUint::from(1u8))]);
        for at in 0..bounds.iter().map(Vec::len).max().unwrap_or(0) {
            meter.spend(COUNTING_WORK * (counts.len() * letters.len()) as Work)?;
            for ((state, above), count) in std::mem::take(&mut counts) {
                for (digits, &to) in letters
                    .iter()
                    .zip(self.row(state))
                    .filter(|&(_, &to)| !self.is_dead(to as usize))
                {
                    let is_above = |track: usize| {
                        digits[track]
                            .cmp(bounds[track].get(at).unwrap_or(&0))
                            .then((above >> track & 1).cmp(&0))
                            .is_gt()
                    };
                    let above =
                        (0..digits.len()).map(|track| usize::from(is_above(track)) << track).sum();
                    *counts.entry((to as usize, above)).or_default() += &count;
                }
            }
        }
        Ok(counts
            .into_iter()
            .filter(|&((state, above), _)| above == 0 && self.is_accepting(state))
            .map(|(_, count)| count)
            .sum())
    }
}
