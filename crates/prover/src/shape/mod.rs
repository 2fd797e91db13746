//! Recognising rules that are a subtraction game or an octal game, whatever they are called.
//!
//! Most rules can be read as linear forms, which is quick. The others are put to automata.

mod decide;
mod interval;
mod linear;
mod octal;
mod reader;

use std::collections::BTreeSet;
use std::sync::Arc;

use sprague_core::{Meter, Quantity, Result};
use sprague_kernels::octal::Code;
use sprague_kernels::subtraction::MAX_AMOUNTS;
use sprague_kernels::threshold::Rule;
use sprague_rules::{Game, Play};

pub use interval::Interval;
pub use linear::{LinearForm, LinearMove};
use reader::Ranges;

/// A game of one heap that a kernel can compute, and that has a theorem on periods.
#[derive(Debug)]
pub struct Shape {
    game: Arc<Game>,
    family: Family,
    least_heap: u64,
    moves: Vec<LinearMove>,
    is_as_written: bool,
}

/// The kinds of heap game that are recognised.
#[derive(Debug, PartialEq, Eq)]
pub enum Family {
    /// Every move takes a constant from a heap of at least some size.
    Subtraction(Vec<Rule>),
    /// Every move takes a constant and leaves at most two heaps, and only their number matters.
    Octal(Code),
}

impl Shape {
    /// Finds the shape of the rules. `None` if they have none that is known.
    pub fn of(game: &Arc<Game>, meter: &Meter) -> Result<Option<Self>> {
        if !game.is_one_plain_heap() {
            return Ok(None);
        }
        match Self::as_written(game, meter)? {
            Some(shape) => Ok(Some(shape)),
            None => Self::by_automata(game, meter),
        }
    }

    fn as_written(game: &Arc<Game>, meter: &Meter) -> Result<Option<Self>> {
        let Some((least_heap, mut moves)) = reader::read_moves(game, Ranges::WrittenOut, meter)?
        else {
            return Ok(None);
        };
        // The kernels count from heap 0, and no heap but that one may be missing from the game.
        if !(0..=1).contains(&least_heap) {
            return Ok(None);
        }
        moves.retain(|each| !each.is_never_possible());
        let family = match subtraction_rules(&moves) {
            Some(rules) => Some(Family::Subtraction(rules)),
            None if game.play == Play::Normal => octal::code(&moves).map(Family::Octal),
            None => None,
        };
        Ok(family.map(|family| Self {
            game: game.clone(),
            family,
            least_heap: least_heap as u64,
            moves,
            is_as_written: true,
        }))
    }

    fn by_automata(game: &Arc<Game>, meter: &Meter) -> Result<Option<Self>> {
        let Some(decide::Octal { least_heap, code, moves }) = decide::decide(game, meter)? else {
            return Ok(None);
        };
        let family = match subtraction_rules(&moves) {
            Some(rules) => Family::Subtraction(rules),
            None if game.play == Play::Normal => Family::Octal(code),
            None => return Ok(None),
        };
        let least_heap = least_heap as u64;
        Ok(Some(Self { game: game.clone(), family, least_heap, moves, is_as_written: false }))
    }

    /// The game that has this shape.
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// What kind of heap game it is.
    pub fn family(&self) -> &Family {
        &self.family
    }

    /// The least heap that is a position, which is 0 or 1.
    pub fn least_heap(&self) -> u64 {
        self.least_heap
    }

    /// Whether the [`moves`](Self::moves) and their parts are in the order of the rules. Otherwise the
    /// moves are in order of what they take.
    pub fn is_as_written(&self) -> bool {
        self.is_as_written
    }

    /// The moves.
    pub fn moves(&self) -> &[LinearMove] {
        &self.moves
    }

    /// What the kernel computes when this is wanted. The outcomes of an octal game need its Grundy values.
    pub fn quantity(&self, wanted: Quantity) -> Quantity {
        match self.family {
            Family::Octal(_) => Quantity::Grundy,
            Family::Subtraction(_) if self.game.play == Play::Misere => Quantity::Outcome,
            Family::Subtraction(_) if wanted == Quantity::Outcome => Quantity::Outcome,
            Family::Subtraction(_) => Quantity::Grundy,
        }
    }
}

fn subtraction_rules(moves: &[LinearMove]) -> Option<Vec<Rule>> {
    let rules: Vec<Rule> = moves.iter().map(subtraction_rule).collect::<Option<_>>()?;
    let amounts: BTreeSet<u64> = rules.iter().map(|&(_, amount)| amount).collect();
    (amounts.len() <= MAX_AMOUNTS).then_some(rules)
}

fn subtraction_rule(each: &LinearMove) -> Option<Rule> {
    let [LinearForm { heap: 1, index: 0, constant: change @ ..0 }] = each.parts[..] else {
        return None;
    };
    if each.has_index || !each.not_zero.is_empty() {
        return None;
    }
    let mut threshold = 0;
    for bound in &each.at_least_zero {
        match bound.heap {
            0 => {}
            1.. => threshold = threshold.max(-bound.constant.div_euclid(bound.heap)),
            // The move is not allowed from large heaps.
            _ => return None,
        }
    }
    Some((threshold as u64, -change as u64))
}
