//! The local names of rules that are read and not run: each is a constant, or a symbol of type `T`.

use sprague_rules::ir::{Expr, Pattern};
use sprague_rules::{Evaluator, Fault, Game, Value};

/// A slot may hold a symbol in one pass of an outer loop, and a constant in the next. A symbol that
/// outlived its pass would describe another game, so both kinds are bound only here.
pub(crate) struct Scope<'g, T> {
    game: &'g Game,
    constants: Evaluator<'g>,
    symbols: Vec<Option<T>>,
}

impl<'g, T: Clone> Scope<'g, T> {
    pub(crate) fn new(game: &'g Game, constants: Evaluator<'g>) -> Self {
        Self { game, constants, symbols: vec![None; game.slots] }
    }

    pub(crate) fn is_constant(&self, expr: &Expr) -> bool {
        self.game.is_constant(expr, |slot| self.symbols[slot].is_some())
    }

    /// The value of `expr`, unless it depends on the position or on a symbol.
    pub(crate) fn constant(&mut self, expr: &Expr) -> Option<Result<Value, Fault>> {
        self.is_constant(expr).then(|| self.constants.value(expr))
    }

    pub(crate) fn symbol(&self, slot: usize) -> Option<T> {
        self.symbols[slot].clone()
    }

    pub(crate) fn bind_symbol(&mut self, slot: usize, symbol: T) {
        self.symbols[slot] = Some(symbol);
    }

    pub(crate) fn bind(&mut self, pattern: &Pattern, value: Value) {
        self.forget(pattern);
        self.constants.bind(pattern, value);
    }

    fn forget(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::Slot(slot) => self.symbols[*slot] = None,
            Pattern::Tuple(patterns) => patterns.iter().for_each(|pattern| self.forget(pattern)),
        }
    }
}
