//! Guessing a law in one domain. A guess stands only if it is right at positions that it was not fitted to.

use std::sync::Arc;

use sprague_core::{Error, ErrorKind, Meter, Quantity, Result, Work};
use sprague_rules::Game;

use super::{Guess, Guesser, Material};
use crate::challenge::{Challenge, Excerpts, challenge_at_random};
use crate::domain::Domain;
use crate::examples::{Example, Examples, Subject};
use crate::fit::Cost;
use crate::form::Form;
use crate::survey::Survey;

/// The first examples get this much work, and each test on fresh ones gets more, so as to reach farther.
pub(super) const FIRST_EXAMPLES_WORK: Work = 1 << 25;
const FRESH_EXAMPLES_WORK: Work = 1 << 27;
/// A position at which a guess has failed far out is solved, with its options, if this work is enough.
const COUNTEREXAMPLE_WORK: Work = 1 << 26;
/// A guesser gets this many tries, each with the examples that its last guess failed on.
const MOST_GUESSES: usize = 5;
/// A guess must be right at this many fresh positions, and at this many more for each unit of its cost.
const FEWEST_FRESH: usize = 24;
const FRESH_A_COST: usize = 2;

/// What every trial of one search shares.
#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub(super) game: &'a Arc<Game>,
    pub(super) survey: &'a Survey,
    pub(super) quantity: Quantity,
    pub(super) excerpts: &'a Excerpts,
    pub(super) meter: &'a Meter,
}

impl<'a> Setup<'a> {
    pub(super) fn subject(self, domain: &'a Domain) -> Subject<'a> {
        Subject { game: self.game, survey: self.survey, quantity: self.quantity, domain }
    }
}

/// Whether a guess is right at all these examples.
pub(super) fn fits(
    subject: Subject,
    form: &dyn Form,
    examples: &[Example],
    meter: &Meter,
) -> Result<bool> {
    for Example { key, verdict } in examples {
        meter.spend(form.reading_work() * key.len() as Work)?;
        match form.verdict(&subject.game.position_of(key), subject.quantity, meter) {
            Ok(claimed) if claimed == *verdict => {}
            Err(error) if error.is_about_budget() => return Err(error),
            _ => return Ok(false),
        }
    }
    Ok(true)
}

/// One domain, with the examples that have been found in it.
pub(super) struct Trial {
    pub(super) domain: Domain,
    pub(super) examples: Examples,
    /// Why no law can be shown here, if that has been found.
    pub(super) obstacle: Option<Error>,
}

/// What came of testing a guess.
#[derive(PartialEq, Eq)]
pub(super) enum Tested {
    Passed,
    /// It is wrong at some of the examples that have now been added.
    Corrected,
    /// It cannot be shown, and the examples do not say why.
    Rejected,
}

impl Trial {
    pub(super) fn new(domain: Domain, meter: &Meter) -> Self {
        Self { domain, examples: Examples::new(meter), obstacle: None }
    }

    pub(super) fn checked(&self) -> u64 {
        self.examples.all().len() as u64
    }

    /// A guess of `guesser`'s that passes every test.
    pub(super) fn run(
        &mut self,
        setup: Setup,
        guesser: Guesser,
        most_cost: Cost,
    ) -> Result<Option<Guess>> {
        if self.obstacle.is_some() {
            return Ok(None);
        }
        let mut guess_and_test = || -> Result<Option<Guess>> {
            if self.examples.all().is_empty() {
                self.draw(setup, FIRST_EXAMPLES_WORK)?;
            }
            for _ in 0..MOST_GUESSES {
                let Setup { game, meter, .. } = setup;
                let subject = setup.subject(&self.domain);
                let material =
                    Material { game, subject, examples: &self.examples, most_cost, meter };
                let Some(guess) = guesser(&material)? else { break };
                match self.test(setup, &guess)? {
                    Tested::Passed => return Ok(Some(guess)),
                    Tested::Corrected => {}
                    Tested::Rejected => break,
                }
            }
            Ok(None)
        };
        match guess_and_test() {
            Err(error) if !error.is_about_budget() => {
                // Rules that fail at a position which nobody asked about are no fault of the question.
                let kind =
                    if error.stops_one_method() { error.kind() } else { ErrorKind::OutOfReach };
                self.obstacle = Some(Error::new(kind, error.to_string()));
                Ok(None)
            }
            found => found,
        }
    }

    pub(super) fn draw(&mut self, setup: Setup, work: Work) -> Result<()> {
        self.examples.draw(setup.subject(&self.domain), work, setup.meter)
    }

    /// Tests a guess that fits the examples so far: on fresh ones, and then far beyond any.
    pub(super) fn test(&mut self, setup: Setup, guess: &Guess) -> Result<Tested> {
        let known = self.examples.all().len();
        self.draw(setup, FRESH_EXAMPLES_WORK)?;
        let fresh = &self.examples.all()[known..];
        let subject = setup.subject(&self.domain);
        if !fits(subject, &*guess.form, fresh, setup.meter)? {
            return Ok(Tested::Corrected);
        }
        if fresh.len() < FEWEST_FRESH + FRESH_A_COST * guess.cost as usize {
            return Ok(Tested::Rejected);
        }
        let challenge = match setup.excerpts.refute(subject, &*guess.form, setup.meter)? {
            Some(key) => Challenge::Refuted(key),
            None => challenge_at_random(subject, &*guess.form, &self.examples, setup.meter)?,
        };
        match challenge {
            Challenge::Survived => Ok(Tested::Passed),
            Challenge::UntestedPast(constant) => Err(Error::out_of_reach(format!(
                "a pattern in the small positions could not be tested past {constant}, \
                 which is a constant in the rules"
            ))),
            Challenge::Refuted(key) => {
                let known = self.examples.all().len();
                self.examples.add_around(subject, &key, COUNTEREXAMPLE_WORK, setup.meter)?;
                let is_shown_wrong =
                    !fits(subject, &*guess.form, &self.examples.all()[known..], setup.meter)?;
                Ok(if is_shown_wrong { Tested::Corrected } else { Tested::Rejected })
            }
        }
    }
}
