//! The positions that a law is about, if it is not about them all.

use std::sync::Arc;

use num_bigint::BigInt;
use sprague_core::{Error, Meter, Result};
use sprague_rules::ir::{Expr, Kind, Shape};
use sprague_rules::{Evaluator, Formula, Game, Position};

use crate::fit::{Binding, Phrase};
use crate::form::Form;

/// Says whether the position with a key is in a domain.
pub(crate) type KeyTest<'a> = Box<dyn FnMut(&[i64]) -> bool + 'a>;

/// One of the conditions that make up a domain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assumption {
    /// The condition, in the rule language.
    pub(crate) text: String,
    pub(crate) kind: AssumptionKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AssumptionKind {
    /// The user has stated it.
    Stated,
    /// This variable has its default, as it does at the start of a game.
    Default(usize),
    /// Problems often promise it, as they do that no heap is empty.
    Usual,
    /// The user's ranges bound the items of the list or the text in this variable.
    Items(usize),
    /// This variable has one of the few values that play gives it.
    Side(usize),
    /// The list or text in this variable has some least length. Of several such, the last implies the rest.
    Length(usize),
}

impl Assumption {
    /// A condition that the user has stated.
    pub fn stated(text: impl Into<String>) -> Self {
        Self { text: text.into(), kind: AssumptionKind::Stated }
    }

    /// Says of each variable that has a default, and passes `test`, that it has that value.
    pub fn defaults(game: &Game, test: impl Fn(usize) -> bool) -> Vec<Self> {
        let mut assumptions = Vec::new();
        for (index, variable) in game.variables.iter().enumerate() {
            let (Some(default), true) = (&variable.default, test(index)) else { continue };
            let mut value = game.source.on_one_line(default.span);
            if variable.shape == Shape::Bag {
                value = format!("sorted({value})");
            } else if matches!(default.kind, Kind::If(_) | Kind::Compare(..) | Kind::Let(..)) {
                value = format!("({value})");
            }
            let text = format!("{} == {value}", variable.name);
            assumptions.push(Self { text, kind: AssumptionKind::Default(index) });
        }
        assumptions
    }

    /// A comparison that a law may rely on, but does without if it can.
    pub fn optional(text: impl Into<String>) -> Self {
        Self { text: text.into(), kind: AssumptionKind::Usual }
    }
}

/// The positions of a game that meet some assumptions.
#[derive(Clone, Debug, Default)]
pub struct Domain {
    assumptions: Vec<Assumption>,
    /// Their text, its expression, and the copy of the rules that it was checked as a part of.
    condition: Option<Arc<(String, Expr, Game)>>,
}

impl Domain {
    /// It is an error if an assumption is no condition about the game's positions.
    pub fn new(game: &Game, assumptions: Vec<Assumption>) -> Result<Self> {
        let mut phrases = Vec::new();
        for (place, Assumption { text, kind }) in assumptions.iter().enumerate() {
            let is_implied = matches!(kind, AssumptionKind::Length(_))
                && assumptions[place + 1..].iter().any(|later| later.kind == *kind);
            if *kind == AssumptionKind::Stated {
                let (rules, expr) = game.with_formula(text)?;
                // Only a comparison or a call is sure to need no brackets beside an `and`.
                let is_comparison = matches!(expr.kind, Kind::Compare(..) | Kind::Call(..));
                let binding =
                    if is_comparison { Binding::Comparison } else { Binding::Conditional };
                phrases.push(Phrase::plain(rules.source.on_one_line(expr.span), binding));
            } else if !is_implied {
                phrases.push(Phrase::plain(text, Binding::Comparison));
            }
        }
        let Some(whole) = phrases.into_iter().reduce(|all, next| all.and(&next)) else {
            return Ok(Self::default());
        };
        let (rules, expr) = game.with_formula(&whole.text)?;
        Ok(Self { assumptions, condition: Some(Arc::new((whole.text, expr, rules))) })
    }

    /// The part of it that also meets these assumptions.
    pub fn narrowed(&self, game: &Game, more: Vec<Assumption>) -> Result<Self> {
        let is_new = |one: &Assumption| self.assumptions.iter().all(|own| own.text != one.text);
        Self::new(
            game,
            self.assumptions.iter().cloned().chain(more.into_iter().filter(is_new)).collect(),
        )
    }

    /// The same, less the assumptions about variables that moves change.
    pub(crate) fn about_fixed_variables(&self, game: &Game) -> Result<Self> {
        let mut kept = Vec::new();
        for assumption in &self.assumptions {
            let formula = Formula::of_part(game, &assumption.text)?;
            if (0..game.variables.len()).all(|each| game.never_changes(each) || !formula.uses(each))
            {
                kept.push(assumption.clone());
            }
        }
        Self::new(game, kept)
    }

    /// The positions at which a form gives a value.
    pub(crate) fn of_form(game: &Game, form: &dyn Form) -> Result<Self> {
        Self::new(game, form.domain().into_iter().map(Assumption::stated).collect())
    }

    /// The condition in the rule language. `None` if the domain has every position.
    pub fn text(&self) -> Option<&str> {
        self.condition.as_deref().map(|(text, ..)| text.as_str())
    }

    /// The condition, with the copy of the rules that it was checked as a part of.
    pub(crate) fn condition(&self) -> Option<(&Game, &Expr)> {
        self.condition.as_deref().map(|(_, expr, rules)| (rules, expr))
    }

    /// How many assumptions it makes.
    pub fn narrowness(&self) -> usize {
        self.assumptions.len()
    }

    /// Whether a law must keep to it, and is not just allowed to.
    pub fn is_stated(&self) -> bool {
        self.assumptions.iter().any(|assumption| assumption.kind == AssumptionKind::Stated)
    }

    pub(crate) fn assumptions(&self) -> &[Assumption] {
        &self.assumptions
    }

    /// The variables that have their defaults.
    pub(crate) fn defaults(&self) -> Vec<usize> {
        let variable = |assumption: &Assumption| match assumption.kind {
            AssumptionKind::Default(variable) => Some(variable),
            _ => None,
        };
        self.assumptions.iter().filter_map(variable).collect()
    }

    /// Whether it holds these positions, of any size. It holds none at which its condition has no value.
    pub fn contains_all(&self, positions: &[Position], meter: &Meter) -> Result<bool> {
        let Some((_, expr, rules)) = self.condition.as_deref() else { return Ok(true) };
        let mut evaluator = Evaluator::new(rules, meter);
        for position in positions {
            match rules.number_at(expr, position, &mut evaluator) {
                Ok(truth) if truth != BigInt::ZERO => {}
                Err(error) if error.is_about_budget() => return Err(error),
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Fails unless it holds this position, since a law says nothing outside its domain.
    pub(crate) fn check_contains(&self, position: &Position, meter: &Meter) -> Result<()> {
        if self.contains_all(std::slice::from_ref(position), meter)? {
            return Ok(());
        }
        let condition = self.text().unwrap_or_default();
        Err(Error::out_of_reach(format!("the law holds only where {condition}")))
    }

    /// The same test for many keys.
    pub(crate) fn tester(&self, meter: &Meter) -> KeyTest<'_> {
        let condition = self.condition.as_deref();
        let mut reader = condition.map(|(_, expr, rules)| (expr, Evaluator::new(rules, meter)));
        Box::new(move |key| match &mut reader {
            Some((expr, evaluator)) => {
                evaluator.value_at(expr, key).is_ok_and(|truth| truth.number() != 0)
            }
            None => true,
        })
    }
}
