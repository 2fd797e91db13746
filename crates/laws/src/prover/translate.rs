//! The state of a translation from rules to formulas. This is trusted: no checker sees it.
//!
//! A number becomes a linear form over variables for natural numbers. What is not linear gets a fresh
//! variable, and a formula in the *context* that fixes its value. Wherever an operation could fail, the
//! context and the failure are noted as something that must be shown impossible.

use sprague_automata::{Formula, Linear, Numeration, Var};
use sprague_core::wording::quoted;
use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_rules::ir::{Comparison, Expr, Kind, Pattern};
use sprague_rules::{Evaluator, Game, Value};

use crate::scope::Scope;

/// The longest constant list that is written out, and the most expressions that are translated.
pub(super) const LONGEST_LIST: usize = 2000;
const MOST_WORK: usize = 50_000;

/// A result, with the fresh variables and the context that it needs.
pub(super) type Apart<T> = (T, Vec<Var>, Vec<Formula>);

pub(super) struct Translator<'g> {
    pub(super) game: &'g Game,
    pub(super) numeration: Numeration,
    /// The position in hand.
    pub(super) variables: Vec<Linear>,
    pub(super) scope: Scope<'g, Linear>,
    /// What is known to hold here, and the fresh variables that it is about.
    pub(super) context: Vec<Formula>,
    pub(super) fresh: Vec<Var>,
    next: Var,
    /// Each way for an expression to fail, in words and as a formula.
    pub(super) failures: Vec<(String, Formula)>,
    work: usize,
    pub(super) meter: Meter,
}

pub(super) fn difference(a: &Linear, b: &Linear) -> Result<Linear> {
    scaled(a, -1, b)
}

pub(super) fn scaled(a: &Linear, factor: i128, b: &Linear) -> Result<Linear> {
    a.plus(factor, b)
        .ok_or_else(|| Error::new(ErrorKind::OutOfReach, "the prover's constants are at most 2^62"))
}

pub(super) fn compare(comparison: Comparison, a: &Linear, b: &Linear) -> Result<Formula> {
    Ok(match comparison {
        Comparison::Equal => Formula::Zero(difference(a, b)?),
        Comparison::NotEqual => !Formula::Zero(difference(a, b)?),
        Comparison::AtLeast => Formula::Natural(difference(a, b)?),
        Comparison::AtMost => Formula::Natural(difference(b, a)?),
        Comparison::Greater => Formula::Natural(difference(&difference(a, b)?, &Linear::of(1))?),
        Comparison::Less => compare(Comparison::Greater, b, a)?,
    })
}

impl<'g> Translator<'g> {
    /// The position is variables 0, 1, …. The one after those is kept for its value, and one more is spare.
    pub(super) fn new(game: &'g Game, numeration: Numeration, meter: &Meter) -> Self {
        let count = game.variables.len() as Var;
        Self {
            game,
            numeration,
            variables: (0..count).map(Linear::var).collect(),
            scope: Scope::new(game, Evaluator::new(game, meter)),
            context: Vec::new(),
            fresh: Vec::new(),
            next: count + 2,
            failures: Vec::new(),
            work: 0,
            meter: meter.clone(),
        }
    }

    pub(super) fn beyond(&self, expr: &Expr) -> Error {
        let text = quoted(self.game.source.at(expr.span));
        Error::new(ErrorKind::OutOfReach, format!("the prover cannot express {text}"))
    }

    pub(super) fn fresh(&mut self) -> Var {
        self.next += 1;
        self.fresh.push(self.next - 1);
        self.next - 1
    }

    /// A fresh integer: one natural number, or the difference of two.
    pub(super) fn unknown(&mut self, natural: bool) -> Result<Linear> {
        let plus = Linear::var(self.fresh());
        if natural { Ok(plus) } else { difference(&plus, &Linear::var(self.fresh())) }
    }

    /// Runs `work`, and takes what it added to the context back out.
    pub(super) fn apart<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Apart<T>> {
        let (context, fresh) = (self.context.len(), self.fresh.len());
        let result = work(self)?;
        Ok((result, self.fresh.split_off(fresh), self.context.split_off(context)))
    }

    /// A formula that needs none of the fresh variables that making it took.
    pub(super) fn closed(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<Formula>,
    ) -> Result<Formula> {
        let (formula, fresh, mut context) = self.apart(work)?;
        context.push(formula);
        Ok(Formula::Exists(fresh, context))
    }

    pub(super) fn fails_unless(&mut self, fine: Formula, expr: &Expr) {
        let failure =
            Formula::Exists(self.fresh.clone(), [self.context.clone(), vec![!fine]].concat());
        self.failures.push((
            format!(
                "{} meets a number that the prover cannot handle there",
                quoted(self.game.source.at(expr.span))
            ),
            failure,
        ));
    }

    /// A variable equal to `form`. The context then says that the form is not negative.
    pub(super) fn named(&mut self, form: &Linear) -> Result<Var> {
        if let Some(&var) = form.terms.keys().next().filter(|&&var| *form == Linear::var(var)) {
            return Ok(var);
        }
        let var = self.fresh();
        self.context.push(compare(Comparison::Equal, form, &Linear::var(var))?);
        Ok(var)
    }

    pub(super) fn constant(&mut self, expr: &Expr) -> Result<Option<Value>> {
        self.work += 1;
        if self.work > MOST_WORK {
            return Err(Error::new(ErrorKind::OutOfReach, "the rules are too long for the prover"));
        }
        let value = self.scope.constant(expr).transpose();
        value.map_err(|fault| fault.limit().unwrap_or_else(|| self.beyond(expr)))
    }

    pub(super) fn name(&mut self, pattern: &Pattern, value: &Expr) -> Result<()> {
        match (pattern, self.constant(value)?, &value.kind) {
            (_, Some(value), _) => self.scope.bind(pattern, value),
            (Pattern::Slot(slot), ..) => {
                self.number(value).map(|form| self.scope.bind_symbol(*slot, form))?
            }
            (Pattern::Tuple(patterns), _, Kind::Items(items)) => patterns
                .iter()
                .zip(items)
                .try_for_each(|(pattern, item)| self.name(pattern, item))?,
            _ => return Err(self.beyond(value)),
        }
        Ok(())
    }
}
