//! The search for a formula from examples, for the games and the questions that no table suits: lists
//! and texts, params as unknowns, scores, and laws that hold only in some domain.
//!
//! | Module | Job |
//! |---|---|
//! | `assumptions` | The domains to try. |
//! | `trial` | Guessing in one domain, and testing each guess on positions that it has not seen. |
//! | `pieces`, `cuts` | The guesser for positions that fall apart. |
//! | `totals`, `losing_starts` | The guessers for scores, and for losses that thin out. |
//! | `widening` | Dropping the assumptions that a law does not need. |

mod assumptions;
mod cuts;
mod losing_starts;
mod pieces;
mod totals;
mod trial;
mod widening;

use std::sync::Arc;

use sprague_core::{Error, Meter, Outcome, Quantity, Result, Work};
use sprague_engine::Verdict;
use sprague_rules::{Game, Position};

use crate::challenge::Excerpts;
use crate::domain::Domain;
use crate::examples::{Examples, Subject};
use crate::fit::{Cost, Effort, Fitter, Operations, Vocabulary};
use crate::form::{Form, words_of};
use crate::guess::formula::{DEAREST_GUESS, Formula, target_of};
use crate::law::{CASES_WORK, Law};
use crate::survey::Survey;
use crate::valuation::verdict;
use trial::Trial;

/// What a guesser works from.
struct Material<'a> {
    game: &'a Arc<Game>,
    subject: Subject<'a>,
    examples: &'a Examples,
    most_cost: Cost,
    meter: &'a Meter,
}

/// A law that fits the examples.
#[derive(Clone)]
struct Guess {
    form: Arc<dyn Form>,
    cost: Cost,
}

/// A domain is given up once the prover has refuted this many guesses that had passed their tests.
const MOST_REFUTATIONS: usize = 3;

type Guesser = fn(&Material) -> Result<Option<Guess>>;

/// Every guesser, the quickest first. Each is tried in every domain before the next is.
const GUESSERS: [Guesser; 4] = [
    |material| formula(material, Effort::QUICK),
    pieces::guess,
    losing_starts::guess,
    |material| formula(material, Effort::THOROUGH),
];

fn formula(material: &Material, effort: Effort) -> Result<Option<Guess>> {
    let Material { game, subject, examples, most_cost, meter } = *material;
    let quantity = subject.quantity;
    if quantity == Quantity::Score {
        return totals::guess(material, effort);
    }
    let hidden = subject.domain.defaults();
    let vocabulary = &Vocabulary::new(game, subject.survey, &hidden, Operations::All, meter)?;
    let wanted = examples.by_size(|verdict| match verdict {
        Verdict::Grundy(value) => value.get() as i64,
        _ => (verdict.outcome() == Outcome::Loss).into(),
    });
    let fitter = Fitter {
        game,
        vocabulary,
        target: target_of(quantity),
        effort,
        most_cost,
        largest_exception: examples.complete_up_to,
        meter,
    };
    let Some(found) = fitter.fit(&wanted)? else { return Ok(None) };
    let form = Arc::new(Formula::of_phrase(game, found.phrase, quantity)?);
    Ok(Some(Guess { form, cost: found.cost }))
}

/// The search for a formula for one quantity. It can be stopped and taken up again.
pub struct FormulaSearch {
    game: Arc<Game>,
    quantity: Quantity,
    survey: Survey,
    domains: Vec<Domain>,
    excerpts: Excerpts,
    trials: Vec<Trial>,
    /// How many pairs of a guesser and a trial have failed.
    failed: usize,
    /// The guess that has passed its tests, with the trial that it came from.
    found: Option<(Trial, Guess)>,
    is_widened: bool,
    /// Its law, once the prover has been through the cases.
    judged: Option<Law>,
    refutations: usize,
}

impl FormulaSearch {
    /// The domains that are worth a try, which hold the `asked` positions and lie within the `stated` one.
    pub fn domains(
        game: &Game,
        stated: &Domain,
        asked: &[Position],
        meter: &Meter,
    ) -> Result<Vec<Domain>> {
        assumptions::domains(game, &Survey::of(game), stated, asked, meter)
    }

    /// Prepares to look for a law in each of some [`domains`](Self::domains).
    pub fn new(game: &Arc<Game>, quantity: Quantity, domains: Vec<Domain>, meter: &Meter) -> Self {
        Self {
            game: game.clone(),
            quantity,
            survey: domains.iter().take(1).fold(Survey::of(game), Survey::within),
            trials: domains.iter().map(|domain| Trial::new(domain.clone(), meter)).collect(),
            domains,
            excerpts: Excerpts::default(),
            failed: 0,
            found: None,
            is_widened: false,
            judged: None,
            refutations: 0,
        }
    }

    /// Has each guess tested at positions like the `asked` ones too.
    pub fn tested_near(self, asked: &[Position]) -> Self {
        Self { excerpts: Excerpts::of(asked), ..self }
    }

    /// Whether it was prepared for just this.
    pub fn is_for(&self, quantity: Quantity, domains: &[Domain]) -> bool {
        self.quantity == quantity
            && self.domains.iter().map(Domain::text).eq(domains.iter().map(Domain::text))
    }

    /// Whether only its slowest guesser is left.
    pub fn is_on_last_stage(&self) -> bool {
        self.stage() + 1 >= GUESSERS.len()
    }

    /// How many of the guessers it has finished with.
    fn stage(&self) -> usize {
        if self.found.is_some() { GUESSERS.len() } else { self.failed / self.trials.len() }
    }

    /// Whether it has found a law, or has nothing left to try.
    pub fn has_finished(&self) -> bool {
        self.stage() == GUESSERS.len()
    }

    /// Tries the next guesser in every domain. If that runs out of work, the next call goes on.
    pub fn advance(&mut self, meter: &Meter) -> Result<()> {
        let stage = self.stage();
        while self.stage() == stage && !self.has_finished() {
            let index = self.failed % self.trials.len();
            let Self { game, survey, quantity, excerpts, .. } = self;
            let setup = trial::Setup { game, survey, quantity: *quantity, excerpts, meter };
            match self.trials[index].run(setup, GUESSERS[stage], DEAREST_GUESS)? {
                Some(guess) => self.found = Some((self.trials.swap_remove(index), guess)),
                None => self.failed += 1,
            }
        }
        Ok(())
    }

    /// Drops the assumptions that the law does not need, or that a slightly longer law does not.
    pub fn widen(&mut self, meter: &Meter) -> Result<()> {
        if let (Some(found), false) = (&mut self.found, self.is_widened) {
            let Self { game, survey, quantity, excerpts, .. } = self;
            let setup = trial::Setup { game, survey, quantity: *quantity, excerpts, meter };
            widening::widen(setup, found)?;
            self.is_widened = true;
        }
        Ok(())
    }

    /// Has the law proved as far as it can be. If the prover refutes it, the search starts again with
    /// that one more example.
    pub fn prove(&mut self, meter: &Meter) -> Result<()> {
        if self.found.is_none() || self.judged.is_some() {
            return Ok(());
        }
        let law = self.judge(self.law(None), CASES_WORK, meter)?;
        self.judged = Some(law).filter(|_| self.found.is_some());
        Ok(())
    }

    /// The law as a theorem about the `asked` positions, if their lists are short enough, or if it can be
    /// proved for all values of the params.
    pub fn prove_around(
        &mut self,
        asked: &[Position],
        work: Work,
        meter: &Meter,
    ) -> Result<Option<Law>> {
        if self.game.is_numeric() {
            return self.law(None).proved_by_remainder(work, meter);
        }
        let (Some(_), Some(limits)) = (&self.found, assumptions::limits(&self.game, asked)) else {
            return Ok(None);
        };
        let mut law = self.law(None);
        law.domain = law.domain.narrowed(&self.game, limits)?;
        Ok(Some(self.judge(law, work, meter)?).filter(|law| law.theorem.is_some()))
    }

    /// What the prover makes of the guess that was found, as it is stated in `law`.
    fn judge(&mut self, mut law: Law, work: Work, meter: &Meter) -> Result<Law> {
        let Some((at, actual)) = law.prove_cases(work, meter)? else { return Ok(law) };
        let Some((mut trial, _)) = self.found.take() else { return Ok(law) };
        self.refutations += 1;
        match at.key() {
            Ok(key) if self.refutations < MOST_REFUTATIONS => {
                trial.examples.insert(&key, verdict(&actual, self.quantity))?
            }
            _ => trial.obstacle = law.stop_reason.clone(),
        }
        self.trials.insert(0, trial);
        (self.failed, self.is_widened, self.judged) = (0, false, None);
        Ok(law)
    }

    /// The law so far. `interruption` is the limit that stopped the search, if one did.
    pub fn law(&self, interruption: Option<&Error>) -> Law {
        if let Some(law) = &self.judged {
            return law.clone();
        }
        let mut law = Law::none(&self.game, self.quantity, None);
        match &self.found {
            Some((trial, guess)) => {
                law.domain = trial.domain.clone();
                law.checked = trial.checked();
                law.forms.push(guess.form.clone());
                law.words = words_of(&law.forms, "not proved");
            }
            None => {
                law.checked = self.trials.iter().map(Trial::checked).max().unwrap_or(0);
                let obstacle = self.trials.iter().find_map(|trial| trial.obstacle.as_ref());
                law.stop_reason = interruption.or(obstacle).cloned();
            }
        }
        law
    }
}
