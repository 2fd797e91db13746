//! The state of a translation from rules to formulas.
//!
//! A number becomes a linear form over variables for natural numbers. What is not linear gets a fresh
//! variable, and a formula in the *context* that fixes its value. Wherever an operation could fail, the
//! context and the failure are noted as something that must be shown impossible.

use sprague_automata::{Formula, Linear, Numeration, Var};
use sprague_core::wording::quoted;
use sprague_core::{Error, Meter, Result, Work};
use sprague_rules::ir::{Comparison, Expr};
use sprague_rules::{Evaluator, Game, Span, Value};

use super::counts::Count;
use super::lists::Symbol;
use super::terms::{Impossibility, compare, difference};
use crate::scope::Scope;

/// The longest constant list that is written out, and the most expressions that are translated.
pub(super) const LONGEST_LIST: usize = 2000;
const MOST_EXPRESSIONS: usize = 50_000;
const EXPRESSION_WORK: Work = 1000;
/// A shift or a power of two by this many places would pass the bound on coefficients.
pub(super) const TOO_MANY_PLACES: i128 = 62;

/// A result, with the fresh variables and the context that were added while it was made.
pub(super) struct Isolated<T> {
    pub(super) result: T,
    pub(super) fresh: Vec<Var>,
    pub(super) context: Vec<Formula>,
}

impl Isolated<Formula> {
    /// Says that the formula holds for the values that its context gives the fresh variables.
    pub(super) fn close(mut self) -> Formula {
        self.context.push(self.result);
        Formula::Exists(self.fresh, self.context)
    }
}

pub(crate) struct Translator<'g> {
    pub(super) game: &'g Game,
    pub(super) numeration: Numeration,
    /// Whether a loop over a short constant range is written out, and not given a variable.
    pub(super) writes_out_ranges: bool,
    /// The position in hand.
    pub(super) variables: Vec<Linear>,
    pub(super) scope: Scope<'g, Symbol>,
    /// The counts of digits that have been given stand-ins.
    pub(super) counts: Vec<Count>,
    /// What is known to hold here, and the fresh variables that it is about.
    pub(super) context: Vec<Formula>,
    pub(super) fresh: Vec<Var>,
    next_var: Var,
    failures: Vec<Impossibility>,
    expressions: usize,
    pub(super) items_made: usize,
    pub(super) meter: Meter,
}

impl<'g> Translator<'g> {
    /// The position is variables 0, 1, …. The next two are kept for its value and an option's value.
    pub(crate) fn new(game: &'g Game, numeration: Numeration, meter: &Meter) -> Self {
        let count = game.variables.len() as Var;
        Self {
            game,
            numeration,
            writes_out_ranges: false,
            variables: (0..count).map(Linear::var).collect(),
            scope: Scope::new(game, Evaluator::new(game, meter)),
            counts: Vec::new(),
            context: Vec::new(),
            fresh: Vec::new(),
            next_var: count + 2,
            failures: Vec::new(),
            expressions: 0,
            items_made: 0,
            meter: meter.clone(),
        }
    }

    /// Makes each `int` variable the difference of two natural numbers.
    pub(crate) fn allow_negative_variables(&mut self) -> Result<()> {
        for (index, variable) in self.game.variables.iter().enumerate() {
            if variable.signed {
                self.variables[index] = self.fresh_integer(false)?;
            }
        }
        Ok(())
    }

    /// Each way for what was translated to fail. Its formulas are true to the rules only once these
    /// are ruled out.
    pub(crate) fn into_failures(self) -> Vec<Impossibility> {
        self.failures
    }

    pub(crate) fn assume(&mut self, formula: Formula) {
        self.context.push(formula);
    }

    pub(super) fn inexpressible(&self, expr: &Expr) -> Error {
        self.inexpressible_at(expr.span)
    }

    pub(super) fn inexpressible_at(&self, span: Span) -> Error {
        let text = quoted(self.game.source.at(span));
        Error::out_of_reach(format!("the prover cannot express {text}"))
    }

    pub(super) fn too_long() -> Error {
        Error::out_of_reach("the rules are too long for the prover")
    }

    pub(super) fn fresh_natural(&mut self) -> Var {
        let var = self.next_var;
        self.next_var += 1;
        self.fresh.push(var);
        var
    }

    /// A fresh integer. Unless it is known to be natural, it is the difference of two natural numbers.
    pub(super) fn fresh_integer(&mut self, is_natural: bool) -> Result<Linear> {
        let first = Linear::var(self.fresh_natural());
        if is_natural { Ok(first) } else { difference(&first, &Linear::var(self.fresh_natural())) }
    }

    /// Runs `translate`, and takes what it added to the context back out.
    pub(super) fn isolated<T>(
        &mut self,
        translate: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Isolated<T>> {
        let (context_before, fresh_before) = (self.context.len(), self.fresh.len());
        let result = translate(self)?;
        Ok(Isolated {
            result,
            fresh: self.fresh.split_off(fresh_before),
            context: self.context.split_off(context_before),
        })
    }

    /// Makes a formula that binds all of its own fresh variables, so that it can be negated.
    pub(crate) fn closed(
        &mut self,
        translate: impl FnOnce(&mut Self) -> Result<Formula>,
    ) -> Result<Formula> {
        Ok(self.isolated(translate)?.close())
    }

    /// Notes that `expr` fails wherever the context holds and `requirement` does not.
    pub(super) fn fails_unless(&mut self, requirement: Formula, expr: &Expr) {
        let text = quoted(self.game.source.at(expr.span));
        let words = format!("{text} meets a number that the prover cannot handle there");
        let conditions = [self.context.clone(), vec![!requirement]].concat();
        self.failures.push((words, Formula::Exists(self.fresh.clone(), conditions)));
    }

    /// A variable that equals `form`. The context then says that the form is not negative.
    pub(super) fn variable_for(&mut self, form: &Linear) -> Result<Var> {
        if let Some(&var) = form.terms.keys().next()
            && *form == Linear::var(var)
        {
            return Ok(var);
        }
        let var = self.fresh_natural();
        self.assume(compare(Comparison::Equal, form, &Linear::var(var))?);
        Ok(var)
    }

    /// The value of `expr`, if it is the same at every position. Every expression comes here first.
    pub(super) fn constant(&mut self, expr: &Expr) -> Result<Option<Value>> {
        self.expressions += 1;
        if self.expressions > MOST_EXPRESSIONS {
            return Err(Self::too_long());
        }
        self.meter.spend(EXPRESSION_WORK)?;
        let value = self.scope.constant(expr).transpose();
        value.map_err(|fault| fault.limit().unwrap_or_else(|| self.inexpressible(expr)))
    }
}
