//! What is known of a game's law, and how sure that is.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Error, Meter, Outcome, Quantity, Result, Work};
use sprague_engine::Verdict;
use sprague_prover::{Relation, Theorem};
use sprague_rules::{Game, Position};

use crate::cases::{Goal, Progress};
use crate::certificate::prove_again_by_induction;
use crate::domain::Domain;
use crate::form::{Form, Pattern, words_of};
use crate::quotient::NamedQuotient;

/// The cases of a conjecture usually get this much work, which is about a quarter of a second.
pub const CASES_WORK: Work = 1 << 28;

/// How sure a law is, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// No pattern was found.
    None,
    /// The pattern holds as far as it was checked.
    Conjectured,
    /// A theorem's conditions were checked, so the pattern holds for every position.
    Proved,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Conjectured => "conjectured",
            Self::Proved => "proved",
        })
    }
}

/// What is known of the Grundy values, or of the outcomes.
#[derive(Clone, Debug)]
pub struct Law {
    /// The game.
    pub game: Arc<Game>,
    /// Which of the two it is about.
    pub quantity: Quantity,
    /// The positions that it is about.
    pub domain: Domain,
    /// For a conjecture, the condition under which it is proved, if there is one.
    pub proved_where: Option<String>,
    /// The proof, if there is one.
    pub(crate) theorem: Option<Theorem>,
    /// Its statements, at most one of each kind and the simplest first. With a theorem, each is proved.
    pub(crate) forms: Vec<Arc<dyn Form>>,
    /// Whether some computed position is a draw, which a conjecture about the losses does not show.
    pub(crate) has_draws: bool,
    /// Other ways to put it, each with how sure it is.
    pub words: Vec<String>,
    /// How many positions were computed.
    pub checked: u64,
    /// The largest Grundy value, with its first heap.
    pub largest_value: Option<(u64, u64)>,
    /// For an octal game with no pattern, the best mask and the heaps that are rare under it.
    pub rare_heaps: Option<(u16, Vec<usize>)>,
    /// For a heap game under misère play, its quotient as far as that is known.
    pub quotient: Option<Arc<NamedQuotient>>,
    /// Why the search ended with no proof, unless it simply ran out of things to try.
    pub stop_reason: Option<Error>,
}

impl Law {
    /// The law of a search that has found nothing.
    pub fn none(game: &Arc<Game>, quantity: Quantity, stop_reason: Option<Error>) -> Self {
        Self {
            game: game.clone(),
            quantity,
            domain: Domain::default(),
            proved_where: None,
            theorem: None,
            forms: Vec::new(),
            has_draws: false,
            words: Vec::new(),
            checked: 0,
            largest_value: None,
            rare_heaps: None,
            quotient: None,
            stop_reason,
        }
    }

    /// The same search, with its conjectures left out.
    #[must_use]
    pub fn without_conjectures(self) -> Self {
        Self { theorem: None, forms: Vec::new(), ..self }
    }

    /// How sure it is.
    pub fn status(&self) -> Status {
        if self.theorem.is_some() {
            Status::Proved
        } else if self.forms.is_empty() {
            Status::None
        } else {
            Status::Conjectured
        }
    }

    /// The proof, if there is one.
    pub fn theorem(&self) -> Option<&Theorem> {
        self.theorem.as_ref()
    }

    /// Its statements, the simplest first.
    pub fn forms(&self) -> &[Arc<dyn Form>] {
        &self.forms
    }

    /// The period, if it is periodic.
    pub fn pattern(&self) -> Option<Pattern> {
        self.forms.iter().find_map(|form| form.pattern())
    }

    /// Its formula, if it has one.
    pub fn formula(&self) -> Option<&str> {
        self.forms.iter().find_map(|form| form.formula())
    }

    /// Its formula, or else any statement of it that can be written in the rule language.
    pub(crate) fn expression(&self) -> Option<String> {
        self.formula()
            .map(String::from)
            .or_else(|| self.forms.iter().find_map(|form| form.expression()))
    }

    /// Its automaton, if one was learnt or proved.
    pub fn relation(&self) -> Option<&Relation> {
        self.forms.iter().find_map(|form| form.relation())
    }

    /// What it says of a position, as [`Form::value`] does.
    pub fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        self.read(position, meter, |form| form.value(position, meter))
    }

    /// What it says of a position, as [`Form::verdict`] does.
    pub fn verdict(&self, position: &Position, meter: &Meter) -> Result<Verdict> {
        self.read(position, meter, |form| {
            let verdict = form.verdict(position, self.quantity, meter)?;
            if self.has_draws && !form.knows_draws() && verdict.outcome() != Outcome::Loss {
                return Err(Error::out_of_reach(
                    "the law says that this is no loss, but cannot tell a win from a draw",
                ));
            }
            Ok(verdict)
        })
    }

    /// Reads the simplest statement that reaches a position.
    fn read<T>(
        &self,
        position: &Position,
        meter: &Meter,
        reading: impl Fn(&dyn Form) -> Result<T>,
    ) -> Result<T> {
        let Some((simplest, others)) = self.forms.split_first() else {
            return Err(Error::out_of_reach("no law was found"));
        };
        self.domain.check_contains(position, meter)?;
        let mut result = reading(&**simplest);
        // Two conjectures may disagree, and the domain is that of the simplest.
        if self.theorem.is_some() {
            for form in others {
                if result.as_ref().is_err_and(Error::stops_one_method) {
                    result = reading(&**form);
                }
            }
        }
        result
    }

    /// Follows a conjecture that ends somewhere, such as one of runs, far enough to hold `position` if it can.
    pub fn extend_to(&mut self, position: &Position, meter: &Meter) -> Result<()> {
        if let Some(form) = self.forms.first()
            && let Some(form) = form.extended(&self.game, position, meter)?
        {
            (self.domain, self.forms) = (Domain::of_form(&self.game, &*form)?, vec![form]);
        }
        Ok(())
    }

    /// Has a conjecture proved in its domain, or for short lengths and small params. One that proves
    /// wrong is withdrawn, and the result is then a position at which it is wrong, with its true value.
    pub fn prove_cases(
        &mut self,
        work: Work,
        meter: &Meter,
    ) -> Result<Option<(Position, BigUint)>> {
        let (Status::Conjectured, Some(formula)) = (self.status(), &self.expression()) else {
            return Ok(None);
        };
        let Self { game, domain, quantity, .. } = &*self;
        if *quantity == Quantity::Score {
            return Ok(None);
        }
        match (Goal { game, formula, quantity: *quantity, domain }).prove(work, meter)? {
            Progress::Proved(theorem) => {
                self.forms.retain(|form| form.expression().as_ref() == Some(formula));
                self.words = words_of(&self.forms, "proved");
                (self.theorem, self.stop_reason) = (Some(theorem), None);
            }
            Progress::PartlyProved(theorem) => {
                self.proved_where = theorem.domain().map(String::from)
            }
            Progress::Refuted(at, actual) => {
                let reason =
                    format!("a pattern in the small positions fails at {}", game.describe(&at));
                *self = Self {
                    checked: self.checked,
                    ..Self::none(game, *quantity, Some(Error::out_of_reach(reason)))
                };
                return Ok(Some((at, actual)));
            }
            Progress::Unproved(_) => {}
        }
        Ok(None)
    }

    /// A conjecture in the params as a theorem, if it is one by the remainder of its heap. Play would soon
    /// break an assumption about the heap, so the theorem makes none.
    pub(crate) fn proved_by_remainder(mut self, work: Work, meter: &Meter) -> Result<Option<Self>> {
        let (Some(formula), false) = (self.formula(), self.quantity == Quantity::Score) else {
            return Ok(None);
        };
        let domain = self.domain.about_fixed_variables(&self.game)?;
        let goal = Goal { game: &self.game, formula, quantity: self.quantity, domain: &domain };
        self.theorem = goal.prove_by_remainder(work, meter)?;
        Ok(self.theorem.is_some().then(|| Self { domain, ..self }))
    }

    /// Its proof by induction. A law that a theorem on periods proved is proved again in that way.
    pub fn proof_by_induction(&self, meter: &Meter) -> Result<Theorem> {
        match &self.theorem {
            Some(theorem) => prove_again_by_induction(
                theorem,
                self.expression().as_deref(),
                self.quantity,
                meter,
            ),
            None => Err(Error::out_of_reach("there is no proof by automata: no law is proved")),
        }
    }
}
