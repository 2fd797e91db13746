//! The moves from the first heaps of a misère game, as the evaluator gives them.

use std::sync::Arc;

use sprague_core::{Error, MemoryClaim, Meter, Result, Work};
use sprague_rules::{Evaluator, Game, Options, Play};

use crate::shape::Shape;

/// This follows the heaps of each move. No move can leave a heap so large.
const END_OF_MOVE: u16 = u16::MAX;
/// The work of keeping one heap that a move leaves, and of reading it later.
const PART_WORK: Work = 10;

/// What each move leaves, for the heaps from 0 up to some size. Every such heap is smaller than the one
/// that it came from.
#[derive(Debug)]
pub struct HeapOptions {
    game: Arc<Game>,
    shape: Option<Arc<Shape>>,
    of_heaps: Vec<Box<[u16]>>,
    bytes: u64,
    memory: MemoryClaim,
}

impl HeapOptions {
    /// Stands before heap 0. `None` unless the game is one heap under misère play.
    pub fn new(game: &Arc<Game>, meter: &Meter) -> Result<Option<Self>> {
        if !game.is_one_plain_heap() || game.play != Play::Misere {
            return Ok(None);
        }
        Ok(Some(Self {
            game: game.clone(),
            shape: Shape::of(&Arc::new(game.under_normal_play()), meter)?.map(Arc::new),
            of_heaps: Vec::new(),
            bytes: 0,
            memory: meter.claim("the moves of the heaps"),
        }))
    }

    /// The shape of the same rules under normal play, if they have one.
    pub fn shape(&self) -> Option<&Arc<Shape>> {
        self.shape.as_ref()
    }

    /// The game.
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// The heaps that each move from `heap` leaves, which must have been [reached](Self::reach). A heap that
    /// is no position has no move.
    pub fn of(&self, heap: usize) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        let moves = self.of_heaps[heap].split_inclusive(|&part| part == END_OF_MOVE);
        moves.map(|parts| parts[..parts.len() - 1].iter().map(|&part| part.into()))
    }

    /// Lists the moves from every heap up to `last`.
    pub fn reach(&mut self, last: u16, meter: &Meter) -> Result<()> {
        let game = &self.game;
        let (evaluator, options) = (&mut Evaluator::new(game, meter), &mut Options::new(meter));
        for heap in self.of_heaps.len() as i64..=last.into() {
            options.clear();
            if game.why_not_a_position(&game.position_of(&[heap]), evaluator)?.is_none() {
                evaluator.expand(&[heap], options)?;
            }
            let mut moves = Vec::new();
            for (_, parts) in options.iter() {
                if parts.clone().any(|part| part[0] >= heap) {
                    return Err(Error::out_of_reach(format!(
                        "a misère quotient needs moves to smaller heaps, and heap {heap} has another"
                    )));
                }
                moves.extend(parts.map(|part| part[0] as u16).chain([END_OF_MOVE]));
            }
            meter.spend(moves.len() as Work * PART_WORK)?;
            self.memory.resize(self.bytes + size_of_val(&moves[..]) as u64)?;
            self.bytes += size_of_val(&moves[..]) as u64;
            self.of_heaps.push(moves.into());
        }
        Ok(())
    }
}
