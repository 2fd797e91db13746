//! Whether an automaton has no solution, one or several, for each of millions of given numbers.
//!
//! A run counts the ways into each state, as far as two. There are only so many such rows of counts, so they
//! are the states of another automaton, over the given tracks alone. It is built as it is needed.

use foldhash::{HashMap, HashMapExt};
use num_bigint::BigUint;

use crate::dfa::{Dfa, Var};

/// No more rows are made once they have this many bytes.
const MOST_BYTES: usize = 1 << 24;
const SEVERAL: u8 = 2;

/// Counts the ways to fill in an automaton's other tracks, if there is at most one.
#[derive(Debug)]
pub struct SolutionCounter {
    dfa: Dfa,
    /// The letters that have zeros on the given tracks.
    free_letters: Vec<usize>,
    /// The ways into each state. The first row is that of the empty word.
    rows: Vec<Vec<u8>>,
    row_numbers: HashMap<Vec<u8>, usize>,
    /// By a row and the given digits, the next row.
    next: Vec<Option<u32>>,
    /// By a row, the solutions if the given numbers end there.
    totals: Vec<Option<u8>>,
}

impl SolutionCounter {
    /// Prepares for `dfa`. The variables below `given` will have their numbers.
    pub fn new(dfa: &Dfa, given: Var) -> Self {
        let base = dfa.numeration.base();
        let is_free = |letter: &usize| {
            let mut given_tracks = dfa.tracks.iter().filter(|&&track| track < given);
            given_tracks.all(|&track| (letter / dfa.weight(track)).is_multiple_of(base))
        };
        let mut counter = Self {
            dfa: dfa.clone(),
            free_letters: (0..dfa.letters()).filter(is_free).collect(),
            rows: Vec::new(),
            row_numbers: HashMap::new(),
            next: Vec::new(),
            totals: Vec::new(),
        };
        counter.number_of((0..dfa.states()).map(|state| (state == 0).into()).collect());
        counter
    }

    /// How many solutions there are with these given numbers. `None` for several, or if the rows are too many.
    pub fn count(&mut self, given: &[(Var, BigUint)]) -> Option<u8> {
        let mut row = 0;
        for letter in self.dfa.word(given)? {
            row = self.after(row, letter)?;
        }
        self.total(row).filter(|&total| total < SEVERAL)
    }

    fn total(&mut self, start: usize) -> Option<u8> {
        if let Some(total) = self.totals[start] {
            return Some(total);
        }
        // The other numbers may be longer. Zeros never lose a solution, so once a row repeats, all are counted.
        let (mut row, mut seen) = (start, Vec::new());
        while !seen.contains(&row) {
            seen.push(row);
            row = self.after(row, 0)?;
        }
        let accepted = (0..self.dfa.states()).filter(|&state| self.dfa.is_accepting(state));
        let total = accepted.fold(0, |total, state| SEVERAL.min(total + self.rows[row][state]));
        self.totals[start] = Some(total);
        Some(total)
    }

    fn after(&mut self, row: usize, letter: usize) -> Option<usize> {
        let entry = row * self.dfa.letters() + letter;
        if self.next[entry].is_none() {
            self.next[entry] = Some(self.make_row_after(row, letter)? as u32);
        }
        self.next[entry].map(|next| next as usize)
    }

    #[cold]
    fn make_row_after(&mut self, row: usize, letter: usize) -> Option<usize> {
        if self.rows.len() * self.dfa.states() + size_of_val(&self.next[..]) > MOST_BYTES {
            return None;
        }
        let mut ways = vec![0; self.dfa.states()];
        for (state, &so_far) in self.rows[row].iter().enumerate().filter(|way| *way.1 > 0) {
            for free in &self.free_letters {
                let next = self.dfa.row(state)[letter + free] as usize;
                ways[next] = SEVERAL.min(ways[next] + so_far);
            }
        }
        Some(self.number_of(ways))
    }

    fn number_of(&mut self, row: Vec<u8>) -> usize {
        *self.row_numbers.entry(row).or_insert_with_key(|row| {
            self.rows.push(row.clone());
            self.next.resize(self.rows.len() * self.dfa.letters(), None);
            self.totals.push(None);
            self.rows.len() - 1
        })
    }
}
