//! Minimal deterministic automata, and the operations of logic on them.

use std::hash::Hash;

use foldhash::{HashMap, HashMapExt};
use sprague_core::{Error, ErrorKind, MemoryClaim, Meter, Result, Work};

use crate::Numeration;

/// The name of a number that an automaton reads.
pub type Var = u32;

/// No automaton has more letters than this. A letter is a digit for each of its tracks.
pub const MOST_LETTERS: usize = 1 << 14;
const MOST_TRANSITIONS: usize = 1 << 25;

/// The work of making a transition, and of comparing one while minimising.
const TRANSITION_WORK: Work = 12;
pub(crate) const COMPARING_WORK: Work = 2;
/// The work of listing the digits of one letter.
const LETTER_WORK: Work = 60;
/// Making a state or comparing one costs as much as this many of its transitions.
const TRANSITIONS_A_STATE: usize = 12;
/// The memory that a transition and a state hold while an automaton is built.
const BYTES_A_TRANSITION: usize = 16;
const BYTES_A_STATE: usize = 256;

/// A minimal automaton whose states are numbered in a fixed order from 0, the start. So two are equal
/// exactly when they accept the same numbers on the same tracks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dfa {
    /// How the numbers are written.
    pub numeration: Numeration,
    /// The numbers that it reads. A letter is a digit of each, with that of the first lowest.
    pub tracks: Vec<Var>,
    letters: usize,
    next: Vec<u32>,
    accepting: Vec<bool>,
}

pub(crate) fn too_large() -> Error {
    Error::new(ErrorKind::OutOfReach, "an automaton grew too large")
}

/// The digits of each letter.
pub(crate) fn alphabet(numeration: Numeration, tracks: usize) -> Result<Vec<Vec<u8>>> {
    let base = numeration.base();
    let count = base
        .checked_pow(tracks as u32)
        .filter(|&count| count <= MOST_LETTERS)
        .ok_or_else(too_large)?;
    let mut digits = vec![0; tracks];
    let mut letters = Vec::with_capacity(count);
    for _ in 0..count {
        letters.push(digits.clone());
        for digit in &mut digits {
            *digit = (*digit + 1) % base as u8;
            if *digit != 0 {
                break;
            }
        }
    }
    Ok(letters)
}

/// The states that were reached and the transitions between them, before it is said which accept.
pub(crate) struct Explored<S> {
    dfa: Dfa,
    states: Vec<S>,
    _memory: MemoryClaim,
}

impl<S> Explored<S> {
    pub(crate) fn finish(self, accepts: impl Fn(&S) -> bool, meter: &Meter) -> Result<Dfa> {
        Dfa { accepting: self.states.iter().map(accepts).collect(), ..self.dfa }.minimal(meter)
    }
}

impl Dfa {
    /// Explores the states that `step` reaches from `start`, given the letter and its digits.
    pub fn build<S: Clone + Eq + Hash>(
        numeration: Numeration,
        tracks: Vec<Var>,
        start: S,
        step: impl FnMut(&S, usize, &[u8]) -> Result<S>,
        accepts: impl Fn(&S) -> bool,
        meter: &Meter,
    ) -> Result<Self> {
        Self::explore(numeration, tracks, start, step, meter)?.finish(accepts, meter)
    }

    /// The first half of [`build`](Self::build). It takes each state's letters in order, from 0.
    pub(crate) fn explore<S: Clone + Eq + Hash>(
        numeration: Numeration,
        tracks: Vec<Var>,
        start: S,
        mut step: impl FnMut(&S, usize, &[u8]) -> Result<S>,
        meter: &Meter,
    ) -> Result<Explored<S>> {
        let letters = alphabet(numeration, tracks.len())?;
        meter.spend(LETTER_WORK * letters.len() as Work)?;
        let mut memory = meter.claim("an automaton");
        let mut states = vec![start.clone()];
        let mut ids = HashMap::from_iter([(start, 0)]);
        let mut next = Vec::new();
        let mut last_id = 0;
        while let Some(state) = states.get(next.len() / letters.len()).cloned() {
            for (letter, digits) in letters.iter().enumerate() {
                let target = step(&state, letter, digits)?;
                // Most letters of a large alphabet lead to the same dead state, which saves looking it up.
                if target != states[last_id as usize] {
                    last_id = *ids.entry(target).or_insert_with_key(|new| {
                        states.push(new.clone());
                        states.len() as u32 - 1
                    });
                }
                next.push(last_id);
            }
            if states.len().saturating_mul(letters.len()) > MOST_TRANSITIONS {
                return Err(too_large());
            }
            memory
                .resize((BYTES_A_TRANSITION * next.len() + BYTES_A_STATE * states.len()) as u64)?;
            meter.spend(TRANSITION_WORK * (letters.len() + TRANSITIONS_A_STATE) as Work)?;
        }
        let dfa = Self { numeration, tracks, letters: letters.len(), next, accepting: Vec::new() };
        Ok(Explored { dfa, states, _memory: memory })
    }

    /// Merges equivalent states by Moore's algorithm. The states are in breadth-first order, and their
    /// classes inherit it.
    fn minimal(self, meter: &Meter) -> Result<Self> {
        let mut classes: Vec<u32> = self.accepting.iter().map(|&accepts| accepts.into()).collect();
        let mut class_count = 0;
        let mut targets = Vec::with_capacity(self.next.len());
        loop {
            let transitions = self.next.len() + 2 * TRANSITIONS_A_STATE * self.states();
            meter.spend(COMPARING_WORK * transitions as Work)?;
            targets.clear();
            targets.extend(self.next.iter().map(|&to| classes[to as usize]));
            let mut ids = HashMap::with_capacity(class_count);
            let mut first_members = Vec::new();
            for (state, row) in targets.chunks(self.letters).enumerate() {
                classes[state] = *ids.entry((classes[state], row)).or_insert_with(|| {
                    first_members.push(state);
                    first_members.len() as u32 - 1
                });
            }
            if first_members.len() == self.states() {
                return Ok(self);
            }
            if first_members.len() == class_count {
                let targets = first_members.iter().flat_map(|&state| self.row(state));
                let next = targets.map(|&to| classes[to as usize]).collect();
                let accepting = first_members.iter().map(|&state| self.accepting[state]).collect();
                return Ok(Self { next, accepting, ..self });
            }
            class_count = first_members.len();
        }
    }

    /// Whether further zeros never change what it accepts. Every operation here assumes that.
    pub fn ignores_padding(&self) -> bool {
        (0..self.states())
            .all(|state| self.accepting[state] == self.accepting[self.row(state)[0] as usize])
    }

    /// How many states it has.
    pub fn states(&self) -> usize {
        self.accepting.len()
    }

    /// How many letters its alphabet has.
    #[inline]
    pub fn letters(&self) -> usize {
        self.letters
    }

    /// Where each letter leads from a state.
    #[inline]
    pub fn row(&self, state: usize) -> &[u32] {
        &self.next[state * self.letters..][..self.letters]
    }

    /// Whether the numbers read so far are accepted, in this state.
    pub fn is_accepting(&self, state: usize) -> bool {
        self.accepting[state]
    }

    /// Whether nothing can be accepted from this state.
    pub(crate) fn is_dead(&self, state: usize) -> bool {
        !self.accepting[state] && self.row(state).iter().all(|&to| to as usize == state)
    }

    /// The state from which nothing can be accepted, if there is one.
    pub(crate) fn dead_state(&self) -> Option<u32> {
        (0..self.states()).find(|&state| self.is_dead(state)).map(|state| state as u32)
    }

    /// Whether it accepts nothing.
    pub fn is_empty(&self) -> bool {
        self.is_dead(0)
    }

    /// For each letter over `tracks`, the letter that this automaton sees if its own are called `names`.
    fn view(&self, names: &[Var], tracks: &[Var]) -> Result<Vec<usize>> {
        let places: Vec<usize> =
            names.iter().filter_map(|name| tracks.iter().position(|track| track == name)).collect();
        let letter = |digits: Vec<u8>| {
            places.iter().rev().fold(0, |letter, &place| {
                letter * self.numeration.base() + usize::from(digits[place])
            })
        };
        Ok(alphabet(self.numeration, tracks.len())?.into_iter().map(letter).collect())
    }

    /// The same relation on other numbers, which need not differ.
    pub(crate) fn renamed(&self, names: &[Var], meter: &Meter) -> Result<Self> {
        let tracks = union(names, &[]);
        if tracks == names {
            meter.spend(self.next.len() as Work)?;
            return Ok(Self { tracks, ..self.clone() });
        }
        let view = self.view(names, &tracks)?;
        Self::build(
            self.numeration,
            tracks,
            0,
            |&state, letter, _| Ok(self.row(state)[view[letter]] as usize),
            |&state| self.accepting[state],
            meter,
        )
    }

    /// Accepts where `keep` of the two verdicts is true.
    pub(crate) fn product(
        &self,
        other: &Self,
        keep: fn(bool, bool) -> bool,
        meter: &Meter,
    ) -> Result<Self> {
        let tracks = union(&self.tracks, &other.tracks);
        let (ours, theirs) =
            (self.view(&self.tracks, &tracks)?, other.view(&other.tracks, &tracks)?);
        // Where one dead state settles the verdict, the other automaton need not be followed.
        let our_end = self.dead_state().filter(|_| !keep(false, false) && !keep(false, true));
        let their_end = other.dead_state().filter(|_| !keep(false, false) && !keep(true, false));
        let step = |state: &Option<(u32, u32)>, letter: usize, _: &[u8]| {
            let Some((a, b)) = *state else { return Ok(None) };
            let (a, b) =
                (self.row(a as usize)[ours[letter]], other.row(b as usize)[theirs[letter]]);
            Ok((Some(a) != our_end && Some(b) != their_end).then_some((a, b)))
        };
        let accepts = |state: &Option<(u32, u32)>| {
            state
                .is_some_and(|(a, b)| keep(self.accepting[a as usize], other.accepting[b as usize]))
        };
        Self::build(self.numeration, tracks, Some((0, 0)), step, accepts, meter)
    }

    /// Accepts exactly the words that this does not, whether or not they are well formed.
    pub(crate) fn flipped(&self, meter: &Meter) -> Result<Self> {
        meter.spend(self.next.len() as Work)?;
        let accepting = self.accepting.iter().map(|accepts| !accepts).collect();
        Ok(Self { accepting, ..self.clone() })
    }
}

pub(crate) fn union(a: &[Var], b: &[Var]) -> Vec<Var> {
    let mut all = [a, b].concat();
    all.sort_unstable();
    all.dedup();
    all
}
