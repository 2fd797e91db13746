//! What every kind of law can do.

use std::fmt::{self, Debug};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Error, Meter, Quantity, Result, Work};
use sprague_engine::Verdict;
use sprague_prover::{Claim, Relation};
use sprague_rules::{Game, Position};

use crate::emit::{Writer, no_translation};
use crate::law::Law;
use crate::sample::Sample;
use crate::valuation::verdict;

/// The work of reading most laws at one position.
pub(crate) const READING_WORK: Work = 400;

/// The way in which a law is stated. It displays as the `kind` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LawKind(pub(crate) &'static str);

impl fmt::Display for LawKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

/// `G(n + period) = G(n) + saltus` for every heap `n` from `preperiod` on, with the least such numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pattern {
    /// The first heap at which it holds, counting from heap 0.
    pub preperiod: u64,
    /// The length of a cycle.
    pub period: u64,
    /// How much the values grow in a cycle.
    pub saltus: u64,
}

/// One statement of a law, such as a period, a formula or an automaton. It may be false.
pub trait Form: Debug + Send + Sync + RefUnwindSafe {
    /// What kind of statement it is.
    fn kind(&self) -> LawKind;

    /// The statement as a sentence of a report.
    fn sentence(&self) -> String;

    /// The statement as a noun phrase, for an answer that rests on it.
    fn name(&self) -> String;

    /// A position's Grundy value. An outcome is 0 for a loss, 1 for a win and 2 for a draw.
    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint>;

    /// What it says of a position, if it is a law of `quantity`.
    fn verdict(&self, position: &Position, quantity: Quantity, meter: &Meter) -> Result<Verdict> {
        Ok(verdict(&self.value(position, meter)?, quantity))
    }

    /// The condition in the rule language under which it gives a value, if it does not always.
    fn domain(&self) -> Option<String> {
        None
    }

    /// The same statement, followed far enough for its [`domain`](Self::domain) to hold `position`, if it
    /// can be.
    fn extended(
        &self,
        _game: &Game,
        _position: &Position,
        _meter: &Meter,
    ) -> Result<Option<Arc<dyn Form>>> {
        Ok(None)
    }

    /// The statement in plain words, if those add to its sentence.
    fn words(&self) -> Option<String> {
        None
    }

    /// The work of reading one [`value`](Self::value).
    fn reading_work(&self) -> Work {
        READING_WORK
    }

    /// The formula, if that is what it is.
    fn formula(&self) -> Option<&str> {
        None
    }

    /// The statement in the rule language, if it is short enough: the value, or the condition for a loss.
    fn expression(&self) -> Option<String> {
        self.formula().map(String::from)
    }

    /// Writes the body of a function that gives what this form of `law` says.
    fn emit(&self, law: &Law, writer: &mut Writer) -> Result<()> {
        match (self.expression(), self.relation()) {
            (Some(text), _) => writer.give_formula(&law.game, &text),
            (None, Some(relation)) => writer.give_automaton(relation),
            (None, None) => Err(no_translation()),
        }
    }

    /// The statement as the prover takes it.
    fn claim(&self, game: &Arc<Game>, quantity: Quantity, _meter: &Meter) -> Result<Claim> {
        match self.expression() {
            Some(text) => Claim::formula(game, &text, quantity),
            None => Err(Error::out_of_reach("the law is too long to write out for the prover")),
        }
    }

    /// Whether it can tell a draw from a win.
    fn knows_draws(&self) -> bool {
        false
    }

    /// Whether it says that some position is a draw.
    fn has_draws(&self) -> bool {
        false
    }

    /// Whether it agrees with every row of a sample.
    fn fits(&self, sample: &Sample, meter: &Meter) -> Result<bool> {
        for row in sample.rows() {
            meter.spend(self.reading_work())?;
            let expected =
                if self.knows_draws() { row.value } else { sample.without_draws(row.value) };
            match self.value(&Position::of_numbers(row.key.iter().copied()), meter) {
                Ok(value) if value == expected.into() => {}
                Err(error) if error.is_about_budget() => return Err(error),
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The period, if that is what it states.
    fn pattern(&self) -> Option<Pattern> {
        None
    }

    /// The automaton, if that is what it is.
    fn relation(&self) -> Option<&Relation> {
        None
    }
}

/// The plain words of those forms that have some, each with how sure it is.
pub(crate) fn words_of(forms: &[Arc<dyn Form>], status: &str) -> Vec<String> {
    forms.iter().filter_map(|form| Some(format!("{} ({status})", form.words()?))).collect()
}
