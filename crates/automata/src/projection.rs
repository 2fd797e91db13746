//! Hiding one of the numbers that an automaton reads.

use foldhash::{HashMap, HashMapExt};
use sprague_core::{Meter, Result, Work};

use crate::dfa::{COMPARING_WORK, too_large};
use crate::{Dfa, Var};

/// Hiding a number is given up once its sets of states have this many members in all.
const MOST_SET_MEMBERS: usize = 1 << 25;
/// The work of following one digit from one member of a set.
const MEMBER_WORK: Work = 3;
/// The work of sorting one member of a new set, and of looking it up.
const SORTING_WORK: Work = 10;

/// What is asked of the values of a hidden number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quantifier {
    AtLeastOne,
    AnOddCount,
}

impl Dfa {
    /// Accepts where some value of `var` is accepted.
    pub(crate) fn without(&self, var: Var, meter: &Meter) -> Result<Self> {
        let Some(place) = self.tracks.iter().position(|&track| track == var) else {
            return Ok(self.clone());
        };
        // The hidden number may be longer than the others, which are then padded with zeros.
        let (base, weight) = (self.numeration.base(), self.numeration.base().pow(place as u32));
        let mut accepting: Vec<bool> = (0..self.states()).map(|at| self.is_accepting(at)).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            meter.spend(COMPARING_WORK * (base * self.states()) as Work)?;
            for state in (0..self.states()).rev() {
                let mut targets = (0..base).map(|digit| self.row(state)[digit * weight]);
                if !accepting[state] && targets.any(|to| accepting[to as usize]) {
                    (accepting[state], changed) = (true, true);
                }
            }
        }
        self.hide(place, Quantifier::AtLeastOne, &accepting, meter)
    }

    /// Accepts where an odd count of values of `var` is accepted. It must be a track, and no value that
    /// is accepted may be larger than all the other numbers.
    pub fn with_odd_count_of(&self, var: Var, meter: &Meter) -> Result<Self> {
        let place = self.tracks.iter().position(|&track| track == var).expect("it is a track");
        let accepting: Vec<bool> = (0..self.states()).map(|at| self.is_accepting(at)).collect();
        self.hide(place, Quantifier::AnOddCount, &accepting, meter)
    }

    /// The subset construction. A state is the set of those that some digits on the hidden track lead to,
    /// or that an odd count of them do.
    fn hide(
        &self,
        place: usize,
        quantifier: Quantifier,
        accepting: &[bool],
        meter: &Meter,
    ) -> Result<Self> {
        let (base, weight) = (self.numeration.base(), self.numeration.base().pow(place as u32));
        let dead = self.dead_state();
        let mut sets: Vec<Vec<u32>> = vec![vec![0]];
        let mut ids = HashMap::new();
        ids.insert(sets[0].clone(), 0);
        let mut is_member = vec![false; self.states()];
        let mut next = Vec::new();
        let mut members = 0;
        let mut claim = meter.claim("an automaton");
        let step = |&set: &u32, letter: usize, _: &[u8]| {
            let first_letter = letter % weight + letter / weight * base * weight;
            next.clear();
            for &state in &sets[set as usize] {
                let row = self.row(state as usize);
                for digit in 0..base {
                    let to = row[first_letter + digit * weight];
                    if Some(to) == dead {
                        continue;
                    }
                    if !is_member[to as usize] {
                        is_member[to as usize] = true;
                        next.push(to);
                    } else if quantifier == Quantifier::AnOddCount {
                        is_member[to as usize] = false;
                    }
                }
            }
            next.retain(|&state| std::mem::take(&mut is_member[state as usize]));
            next.sort_unstable();
            let followed = (base * sets[set as usize].len()) as Work;
            meter.spend(MEMBER_WORK * followed + SORTING_WORK * next.len() as Work)?;
            if let Some(&known) = ids.get(&next) {
                return Ok(known);
            }
            members += next.len();
            if members > MOST_SET_MEMBERS {
                return Err(too_large());
            }
            // Each set is kept twice.
            claim.resize((2 * members * size_of::<u32>()) as u64)?;
            ids.insert(next.clone(), sets.len() as u32);
            sets.push(next.clone());
            Ok(sets.len() as u32 - 1)
        };
        let mut tracks = self.tracks.clone();
        tracks.remove(place);
        let explored = Self::explore(self.numeration, tracks, 0, step, meter)?;
        let accepts = |&set: &u32| {
            let count = sets[set as usize].iter().filter(|&&at| accepting[at as usize]).count();
            if quantifier == Quantifier::AnOddCount { count % 2 == 1 } else { count > 0 }
        };
        explored.finish(accepts, meter)
    }
}
