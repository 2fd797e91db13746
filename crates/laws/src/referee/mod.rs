//! Which moves are legal, from a position of any size.
//!
//! The evaluator says, where it can go through the moves in a moment. Past that the rules are read as
//! linear forms or as automata, and failing both the evaluator takes as long as it needs.

mod choices;
pub(crate) mod symbolic;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_rules::{Evaluator, Game, Narrowed, Parts, Play, Position};

use crate::move_automata::sorted;
pub use choices::Choices;
use choices::Collector;
use symbolic::Symbolic;

/// The evaluator takes this many steps in a moment.
const QUICK_STEPS: u64 = 2_000_000;

/// Knows the rules of one game. Only [`ending`](Self::ending) looks at the ending conditions.
pub struct Referee {
    game: Arc<Game>,
    symbolic: OnceLock<Option<Symbolic>>,
    /// The referee of the narrower game that the last large position stayed in.
    narrower: Mutex<Option<Arc<(Narrowed, Referee)>>>,
}

impl Referee {
    /// Makes a referee for `game`.
    pub fn new(game: Arc<Game>) -> Self {
        Self { game, symbolic: OnceLock::new(), narrower: Mutex::default() }
    }

    /// The first ending condition that holds at `part`, by its place in the rules.
    pub fn ending(&self, part: &Position, meter: &Meter) -> Result<Option<usize>> {
        if self.game.endings.is_empty() {
            return Ok(None);
        }
        if let Some((narrower, part)) = self.narrower(part) {
            return narrower.1.ending(&part, meter);
        }
        let by_evaluator = |_| {
            let ending = Evaluator::new(&self.game, meter).ending_at(&part.key()?);
            ending.map_err(|fault| fault.at(&self.game.source, &self.game.describe(part)))
        };
        self.decide(meter, by_evaluator, |symbolic| symbolic.ending(part, meter))
    }

    /// At most `most` of the moves from `part`.
    pub fn choices(&self, part: &Position, most: usize, meter: &Meter) -> Result<Choices> {
        if let Some((narrower, part)) = self.narrower(part) {
            let (narrowed, referee) = &*narrower;
            let mut choices = referee.choices(&part, most, meter)?;
            for part in choices.moves.iter_mut().flat_map(|(_, to)| to) {
                *part = narrowed.widen(part.clone());
            }
            return Ok(choices);
        }
        let by_evaluator = |steps| {
            let mut collector = Collector::new(most);
            self.each_move(part, steps, meter, |gain, parts| {
                collector.add(gain, parts.map(|key| self.game.position_of(key)).collect())
            })?;
            Ok(collector.finish())
        };
        self.decide(meter, by_evaluator, |symbolic| symbolic.choices(part, most, meter))
    }

    /// The most that is gained by a move from `part` that leaves `to`. `None` if there is no such move.
    pub fn gain(&self, part: &Position, to: &[Position], meter: &Meter) -> Result<Option<i64>> {
        if let Some((narrower, part)) = self.narrower(part) {
            let (narrowed, referee) = &*narrower;
            return match to.iter().map(|part| narrowed.narrow(part)).collect::<Option<Vec<_>>>() {
                Some(to) => referee.gain(&part, &to, meter),
                None => Ok(None),
            };
        }
        // No move that the evaluator makes leaves a number past 64 bits.
        let wanted =
            to.iter().map(Position::key).collect::<Result<Vec<_>>>().ok().map(|keys| sorted(&keys));
        let by_evaluator = |steps| {
            let mut best = None;
            self.each_move(part, steps, meter, |gain, parts| {
                let mut left: Vec<&[i64]> = parts.collect();
                left.sort_unstable();
                if wanted.as_ref().is_some_and(|wanted| *wanted == left) {
                    best = best.max(Some(gain));
                }
                best.is_none() || self.game.play == Play::Scoring
            })?;
            Ok(best)
        };
        self.decide(meter, by_evaluator, |symbolic| {
            Ok(symbolic.leads(part, to, meter)?.then_some(0))
        })
    }

    /// For a large part, the game without the variables that never change, and the part in that game.
    /// The rules may be linear only once those variables are constants.
    fn narrower(&self, part: &Position) -> Option<(Arc<(Narrowed, Referee)>, Position)> {
        if part.bits() <= QUICK_STEPS.ilog2().into() {
            return None;
        }
        let mut kept = self.narrower.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.as_ref().is_none_or(|kept| kept.0.narrow(part).is_none()) {
            let narrowed = Narrowed::of(&self.game, part)?;
            let referee = Referee::new(narrowed.game.clone());
            *kept = Some(Arc::new((narrowed, referee)));
        }
        let narrower = kept.clone()?;
        let part = narrower.0.narrow(part)?;
        Some((narrower, part))
    }

    /// Answers one question. `by_evaluator` is given the most steps that it may take.
    fn decide<T>(
        &self,
        meter: &Meter,
        by_evaluator: impl Fn(Option<u64>) -> Result<T>,
        by_symbols: impl FnOnce(&Symbolic) -> Result<T>,
    ) -> Result<T> {
        match by_evaluator(Some(QUICK_STEPS)) {
            Err(error) if error.kind() == ErrorKind::OutOfReach => {}
            decided => return decided,
        }
        let symbolic = match self.symbolic.get() {
            Some(symbolic) => symbolic,
            None => {
                let symbolic = Symbolic::of(&self.game, meter)?;
                self.symbolic.get_or_init(|| symbolic)
            }
        };
        match symbolic {
            Some(symbolic) => by_symbols(symbolic),
            None => by_evaluator(None),
        }
    }

    /// Hands the moves to `take`, until that returns false.
    fn each_move(
        &self,
        part: &Position,
        steps: Option<u64>,
        meter: &Meter,
        mut take: impl FnMut(i64, Parts) -> bool,
    ) -> Result<()> {
        let mut evaluator = Evaluator::new(&self.game, meter);
        evaluator.allow(steps);
        let mut has_enough = false;
        let walked = evaluator.each_move(&part.key()?, &mut |gain, parts| {
            has_enough = !take(gain, parts);
            // An error is the only way out of the evaluator's loops.
            if has_enough { Err(Error::out_of_reach("enough moves")) } else { Ok(()) }
        });
        match walked {
            Err(fault) if !has_enough => {
                Err(fault.at(&self.game.source, &self.game.describe(part)))
            }
            _ => Ok(()),
        }
    }
}
