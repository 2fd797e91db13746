//! Hiding one of the numbers that an automaton reads.
//!
//! The subset construction can be run from the lowest place, or from the highest and then turned round.
//! Each is sometimes far the cheaper: a bound on the hidden number is settled in the high places, and a
//! remainder in the low. So the two take turns, with growing allowances.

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
/// The work of following one transition backwards.
const EDGE_WORK: Work = 2;
/// The first allowance is this much for each transition of the automaton, which nearly always is enough.
const FIRST_WORK_A_TRANSITION: Work = 200;
const LEAST_FIRST_WORK: Work = 1 << 21;
const GROWTH: Work = 4;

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
        let accepting = self.may_accept_later(place, meter)?;
        let upwards = || self.hide(place, Quantifier::AtLeastOne, &accepting, meter);
        let downwards = || self.hide_from_highest(place, &accepting, meter);
        let transitions = (self.states() * self.letters()) as Work;
        let mut ways: Vec<&dyn Fn() -> Result<Self>> = vec![&upwards, &downwards];
        let mut allowance = (FIRST_WORK_A_TRANSITION * transitions).max(LEAST_FIRST_WORK);
        while ways.len() > 1 {
            for index in 0..ways.len() {
                match meter.attempt(allowance, ways[index]) {
                    Ok(Some(dfa)) => return Ok(dfa),
                    Ok(None) => {}
                    Err(error) if error.stops_one_method() => {
                        ways.remove(index);
                        break;
                    }
                    Err(error) => return Err(error),
                }
            }
            allowance = allowance.saturating_mul(GROWTH);
        }
        ways[0]()
    }

    /// Brzozowski's construction: the automaton is turned round without a track, and then turned back.
    fn hide_from_highest(&self, place: usize, accepting: &[bool], meter: &Meter) -> Result<Self> {
        let reversed = self.reversed(Some(place), accepting, meter)?;
        reversed.reversed(None, &reversed.verdicts(), meter)
    }

    /// For each state, whether it accepts.
    fn verdicts(&self) -> Vec<bool> {
        (0..self.states()).map(|state| self.is_accepting(state)).collect()
    }

    /// For each state, whether some further digits on one track alone can lead to one that accepts. The
    /// hidden number may be longer than the others, which are then padded with zeros.
    fn may_accept_later(&self, place: usize, meter: &Meter) -> Result<Vec<bool>> {
        let (base, weight) = (self.numeration.base(), self.numeration.base().pow(place as u32));
        let mut accepting = self.verdicts();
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
        Ok(accepting)
    }

    /// Accepts the words that this does, read from the other end, and without the track at `hidden`.
    /// A state is the set of those from which the letters so far can lead to one that is `accepting`.
    fn reversed(&self, hidden: Option<usize>, accepting: &[bool], meter: &Meter) -> Result<Self> {
        let base = self.numeration.base();
        let mut tracks = self.tracks.clone();
        let (weight, digits) = match hidden {
            Some(place) => (base.pow(place as u32), base),
            None => (1, 1),
        };
        if let Some(place) = hidden {
            tracks.remove(place);
        }
        let mut claim = meter.claim("an automaton");
        let transitions = self.states() * self.letters();
        let mut bytes = transitions * size_of::<(u32, u32)>();
        claim.resize(bytes as u64)?;
        meter.spend(MEMBER_WORK * transitions as Work)?;
        let dead = self.dead_state();
        let mut edges: Vec<Vec<(u32, u32)>> = vec![Vec::new(); self.letters() / digits];
        for from in 0..self.states() {
            for (letter, &to) in self.row(from).iter().enumerate() {
                if Some(to) != dead {
                    edges[letter % weight + letter / (weight * digits) * weight]
                        .push((from as u32, to));
                }
            }
        }

        let mut next = vec![0u64; self.states().div_ceil(64)];
        for (state, &accepts) in accepting.iter().enumerate() {
            next[state / 64] |= u64::from(accepts) << (state % 64);
        }
        let mut sets = vec![next.clone()];
        let mut ids = HashMap::from_iter([(next.clone(), 0)]);
        let step = |&set: &u32, letter: usize, _: &[u8]| {
            let members = &sets[set as usize];
            next.fill(0);
            for &(from, to) in &edges[letter] {
                next[from as usize / 64] |=
                    (members[to as usize / 64] >> (to % 64) & 1) << (from % 64);
            }
            meter.spend(SORTING_WORK + EDGE_WORK * (edges[letter].len() + next.len()) as Work)?;
            if let Some(&known) = ids.get(&next) {
                return Ok(known);
            }
            // Each set is kept twice.
            bytes += 2 * size_of_val(&next[..]);
            if sets.len() * next.len() > MOST_SET_MEMBERS {
                return Err(too_large());
            }
            claim.resize(bytes as u64)?;
            ids.insert(next.clone(), sets.len() as u32);
            sets.push(next.clone());
            Ok(sets.len() as u32 - 1)
        };
        let explored = Self::explore(self.numeration, tracks, 0, step, meter)?;
        explored.finish(|&set| sets[set as usize][0] & 1 == 1, meter)
    }

    /// Accepts where an odd count of values of `var` is accepted. It must be a track, and no value that
    /// is accepted may be larger than all the other numbers.
    pub fn with_odd_count_of(&self, var: Var, meter: &Meter) -> Result<Self> {
        let place = self.tracks.iter().position(|&track| track == var).expect("it is a track");
        self.hide(place, Quantifier::AnOddCount, &self.verdicts(), meter)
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

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use num_bigint::BigUint;

    use super::*;
    use crate::tests::{numeration_for, random_formula};
    use crate::{Formula, Linear};

    #[test]
    fn hiding_from_either_end_gives_one_automaton() {
        let meter = &Meter::default();
        for seed in 0..200 {
            let formula = random_formula(&mut Rng::with_seed(seed), 3, 1);
            let dfa = formula.automaton(numeration_for(seed), meter).unwrap();
            for place in 0..dfa.tracks.len() {
                let accepting = dfa.may_accept_later(place, meter).unwrap();
                assert_eq!(
                    dfa.hide_from_highest(place, &accepting, meter).unwrap(),
                    dfa.hide(place, Quantifier::AtLeastOne, &accepting, meter).unwrap(),
                    "{formula:?}"
                );
            }
        }
    }

    #[test]
    fn an_odd_count_is_what_counting_gives() {
        let meter = &Meter::default();
        for seed in 0..100 {
            let is_below = Linear { terms: [(0, -1), (1, 1)].into(), constant: -1 };
            let formula = random_formula(&mut Rng::with_seed(seed), 2, 1);
            let formula = Formula::All(vec![formula, Formula::Natural(is_below)]);
            let dfa = formula.automaton(numeration_for(seed), meter).unwrap();
            let is_odd = dfa.with_odd_count_of(0, meter).unwrap();
            for end in 0..30u8 {
                let accepted =
                    (0..end).filter(|&each| dfa.accepts(&[each, end].map(BigUint::from)));
                assert_eq!(is_odd.accepts(&[end.into()]), accepted.count() % 2 == 1, "{formula:?}");
            }
        }
    }
}
