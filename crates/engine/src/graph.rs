//! A game as the solvers see it: keys, and the moves from each.

use sprague_core::{Meter, Outcome, Result};
use sprague_rules::{Evaluator, Game, Options, Play};

#[cfg(feature = "jit")]
use crate::jit::Expander;

/// Compiling takes about as long as this many steps of the evaluator.
#[cfg(feature = "jit")]
pub(crate) const STEPS_BEFORE_COMPILING: u64 = 100_000;

/// Positions, each named by a key, and the moves between them.
pub(crate) trait Graph {
    /// Fills `options` for one position.
    fn expand(&mut self, key: &[i64], options: &mut Options) -> Result<()>;
    /// What happens to a player with no move.
    fn play(&self) -> Play;
    /// The result that an ending condition gives the player about to move.
    fn ending(&self, index: usize) -> Outcome;
    /// What the player collects who has no move from a position, if the game has a payoff.
    fn payoff(&mut self, _key: &[i64]) -> Result<Option<i64>> {
        Ok(None)
    }
    /// The position, for a message.
    fn describe(&self, key: &[i64]) -> String;
    /// Whether the game is Rust code, whose slips only a search can notice. Rules have a `SlipFinder`.
    fn is_code(&self) -> bool {
        false
    }
}

/// The graph of a game's rules. It starts on the evaluator, and compiles once that is worth it.
pub(crate) struct Moves<'g> {
    pub(crate) game: &'g Game,
    pub(crate) evaluator: Evaluator<'g>,
    #[cfg(feature = "jit")]
    compiled: Option<Expander<'g>>,
    pub(crate) meter: Meter,
}

impl<'g> Moves<'g> {
    /// The moves of `game`, within `meter`'s limits.
    pub(crate) fn new(game: &'g Game, meter: &Meter) -> Self {
        #[cfg_attr(not(feature = "jit"), expect(unused_mut))]
        let mut moves = Self::plain(game, meter);
        #[cfg(feature = "jit")]
        moves.evaluator.allow(Some(STEPS_BEFORE_COMPILING));
        moves
    }

    /// The same, but never compiled.
    pub(crate) fn plain(game: &'g Game, meter: &Meter) -> Self {
        Self {
            game,
            evaluator: Evaluator::new(game, meter),
            #[cfg(feature = "jit")]
            compiled: None,
            meter: meter.clone(),
        }
    }

    /// Whether the key is that of a position, and not outside the game.
    pub(crate) fn is_position(&mut self, key: &[i64]) -> Result<bool> {
        let game = self.game;
        self.evaluate(|evaluator| {
            evaluator
                .is_position(key)
                .map_err(|fault| fault.at(&game.source, &game.describe_key(key)))
        })
    }

    /// Runs `work` to its end, even if the evaluator's allowance runs out on the way.
    pub(crate) fn evaluate<T>(
        &mut self,
        mut work: impl FnMut(&mut Evaluator<'g>) -> Result<T>,
    ) -> Result<T> {
        let result = work(&mut self.evaluator);
        if self.compile_if_due() && result.is_err() { work(&mut self.evaluator) } else { result }
    }

    fn compile_if_due(&mut self) -> bool {
        let due = self.evaluator.is_exhausted();
        if due {
            self.evaluator.allow(None);
            #[cfg(feature = "jit")]
            {
                self.compiled = Expander::compile(self.game, &self.meter);
            }
        }
        due
    }
}

impl Graph for Moves<'_> {
    #[inline]
    fn expand(&mut self, key: &[i64], options: &mut Options) -> Result<()> {
        #[cfg(feature = "jit")]
        if let Some(compiled) = &mut self.compiled
            && compiled.expand(key, options)?
        {
            return Ok(());
        }
        let result = self.evaluator.expand(key, options);
        if self.compile_if_due() && result.is_err() { self.expand(key, options) } else { result }
    }

    fn play(&self) -> Play {
        self.game.play
    }

    fn ending(&self, index: usize) -> Outcome {
        self.game.endings[index].outcome
    }

    fn payoff(&mut self, key: &[i64]) -> Result<Option<i64>> {
        let game = self.game;
        if game.payoff.is_none() {
            return Ok(None);
        }
        self.evaluate(|evaluator| {
            let payoff = evaluator.payoff_at(key).map(Some);
            payoff.map_err(|fault| fault.at(&game.source, &game.describe_key(key)))
        })
    }

    fn describe(&self, key: &[i64]) -> String {
        self.game.describe_key(key)
    }
}
