//! Losses that fall into a few pieces, each given by linear equations, inequalities and remainders.
//!
//! With four or five variables, the automaton of such a law is too large to learn from a table. So the
//! losses are covered one piece at a time. A piece grows round a loss that no piece has yet, and takes on
//! conditions until it holds nothing but losses.

mod condition;

use std::sync::Arc;

use oorandom::Rand32;
use sprague_core::wording::joined;
use sprague_core::{Meter, Quantity, Result, Work};
use sprague_rules::Game;

use super::formula::Formula;
use super::guesser::Guesser;
use crate::form::Form;
use crate::sample::{LOSS, Sample};
use condition::{Condition, Sum, sums};

/// Each further variable triples the sums that are tried.
const MOST_VARIABLES: usize = 6;
/// A smaller table would be covered by chance, and the other guessers see to the laws that it shows.
const FEWEST_ROWS: usize = 10_000;
const MOST_PIECES: usize = 40;
const MOST_CONDITIONS: usize = 16;
/// A cover with fewer losses than this for each condition has only learnt the table by heart.
const LOSSES_A_CONDITION: usize = 5;
/// Each piece is the largest of those that grow round this many losses.
const SEEDS: usize = 4;
/// The search in one table is given up after this much work, which is about half a second.
const MOST_WORK: Work = 1 << 29;
/// The work of testing one condition at one position, and of shuffling one.
const TESTING_WORK: Work = 10;

/// A position, filled up with zeros. No sample of several variables has a number that needs more bits.
type Key = [i16; MOST_VARIABLES];
type Piece<'s> = Vec<Condition<'s>>;

pub(super) struct PieceGuesser;

impl Guesser for PieceGuesser {
    fn guess(
        &mut self,
        game: &Arc<Game>,
        sample: &Sample,
        meter: &Meter,
    ) -> Result<Vec<Arc<dyn Form>>> {
        let applies = sample.quantity == Quantity::Outcome
            && (2..=MOST_VARIABLES).contains(&game.variables.len())
            && sample.len() >= FEWEST_ROWS
            && !sample.is_large()
            && (1..sample.len()).contains(&sample.losses());
        if !applies {
            return Ok(Vec::new());
        }
        let mut memory = meter.claim("the search for a formula");
        // Each position is in the search's own list, and in that of the piece that is growing.
        memory.resize((2 * sample.len() * size_of::<Key>()) as u64)?;
        let sums = sums(game.variables.len());
        let pieces = meter.attempt(MOST_WORK, || Cover::new(sample, &sums, meter)?.find())?;
        let Some(pieces) = pieces.flatten() else { return Ok(Vec::new()) };
        let piece_text = |piece: &Piece| {
            let text = joined(piece.iter().map(|each| each.text(game)), " and ");
            if pieces.len() > 1 && piece.len() > 1 { format!("({text})") } else { text }
        };
        let text = joined(pieces.iter().map(piece_text), " or ");
        match Formula::new(game, text, Quantity::Outcome) {
            Ok(formula) => Ok(vec![Arc::new(formula)]),
            Err(_) => Ok(Vec::new()),
        }
    }

    fn needs_every_sample(&self) -> bool {
        true
    }

    fn is_hasty(&self) -> bool {
        true
    }
}

struct Cover<'a> {
    sums: &'a [Sum],
    side: i64,
    /// The losses and the other positions, each in a random order.
    losses: Vec<Key>,
    others: Vec<Key>,
    meter: &'a Meter,
}

fn is_inside(piece: &[Condition], key: &Key) -> bool {
    piece.iter().all(|condition| condition.holds(key))
}

impl<'a> Cover<'a> {
    fn new(sample: &Sample, sums: &'a [Sum], meter: &'a Meter) -> Result<Self> {
        meter.spend(TESTING_WORK * sample.len() as Work)?;
        let mut random = Rand32::new(1);
        let (mut losses, mut others) = (Vec::new(), Vec::new());
        for row in sample.rows() {
            let keys: &mut Vec<Key> = if row.value == LOSS { &mut losses } else { &mut others };
            keys.push(std::array::from_fn(|index| row.key.get(index).map_or(0, |&n| n as i16)));
            let last = keys.len() - 1;
            keys.swap(last, random.rand_range(0..last as u32 + 1) as usize);
        }
        Ok(Self { sums, side: sample.side as i64, losses, others, meter })
    }

    /// Pieces that hold every loss and nothing else, if a few do.
    fn find(&self) -> Result<Option<Vec<Piece<'a>>>> {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut uncovered = self.losses.clone();
        while !uncovered.is_empty() {
            let Some((piece, size)) = self.largest_piece(&uncovered)? else { return Ok(None) };
            // Later pieces are seldom larger, so at this rate they would run out.
            if uncovered.len() > size * (MOST_PIECES - pieces.len()) {
                return Ok(None);
            }
            uncovered.retain(|key| !is_inside(&piece, key));
            pieces.push(piece);
        }
        // The later pieces may cover an earlier one.
        for index in (0..pieces.len()).rev() {
            self.meter.spend(TESTING_WORK * (self.losses.len() * pieces.len()) as Work)?;
            let piece = pieces.remove(index);
            let is_elsewhere = |key: &Key| pieces.iter().any(|other| is_inside(other, key));
            if self.losses.iter().any(|key| is_inside(&piece, key) && !is_elsewhere(key)) {
                pieces.insert(index, piece);
            }
        }
        let conditions: usize = pieces.iter().map(Vec::len).sum();
        Ok((LOSSES_A_CONDITION * conditions <= self.losses.len()).then_some(pieces))
    }

    /// A piece, and how many of the `uncovered` losses it holds.
    fn largest_piece(&self, uncovered: &[Key]) -> Result<Option<(Piece<'a>, usize)>> {
        let mut largest: Option<(Piece, usize)> = None;
        for seed in uncovered.iter().take(SEEDS) {
            let Some(piece) = self.grow(seed, uncovered)? else { continue };
            self.meter.spend(TESTING_WORK * uncovered.len() as Work)?;
            let size = uncovered.iter().filter(|key| is_inside(&piece, key)).count();
            let is_better = |(best, best_size): &(Piece, usize)| {
                size > *best_size || size == *best_size && piece.len() < best.len()
            };
            if largest.as_ref().is_none_or(is_better) {
                largest = Some((piece, size));
            }
        }
        Ok(largest)
    }

    /// A piece that holds `seed`, many of the `uncovered` losses, and nothing but losses.
    fn grow(&self, seed: &Key, uncovered: &[Key]) -> Result<Option<Piece<'a>>> {
        let (mut losses, mut others) = (uncovered.to_vec(), self.others.clone());
        let mut piece = Piece::new();
        while !others.is_empty() {
            let best = Condition::best(self.sums, seed, [&losses, &others], self.side, self.meter)?;
            let Some(condition) = best.filter(|_| piece.len() < MOST_CONDITIONS) else {
                return Ok(None);
            };
            self.meter.spend(TESTING_WORK * (losses.len() + others.len()) as Work)?;
            losses.retain(|key| condition.holds(key));
            others.retain(|key| condition.holds(key));
            piece.push(condition);
        }
        // The later conditions may make an earlier one needless.
        piece.sort_by_key(Condition::intricacy);
        for index in (0..piece.len()).rev() {
            let condition = piece.remove(index);
            let let_in = self.others.iter().position(|key| is_inside(&piece, key));
            self.meter.spend(TESTING_WORK * let_in.unwrap_or(self.others.len()) as Work)?;
            if let_in.is_some() {
                piece.insert(index, condition);
            }
        }
        Ok(Some(piece))
    }
}
