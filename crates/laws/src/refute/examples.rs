//! Comparing a claim with examples, where no table suits: for lists, for texts, and within a domain.

use std::sync::Arc;

use num_bigint::BigInt;
use sprague_core::{Meter, Outcome, Quantity, Result, Work};
use sprague_engine::Verdict;
use sprague_prover::Claim;
use sprague_rules::Game;

use super::{Check, Counterexample};
use crate::cases::Goal;
use crate::challenge::{Challenge, challenge_at_random};
use crate::domain::Domain;
use crate::examples::{Example, Examples, Subject, size_of_key};
use crate::form::READING_WORK;
use crate::guess::formula::Formula;
use crate::survey::Survey;

/// The work of each draw of examples. The first is brief, since most wrong claims fail at once.
const DRAWS: [Work; 3] = [1 << 24, 1 << 27, 1 << 29];
/// A position at which the claim contradicts itself is solved, with its options, if this work is enough.
const COUNTEREXAMPLE_WORK: Work = 1 << 28;

/// How far a claim has been compared with examples.
pub(super) struct ExampleCheck {
    game: Arc<Game>,
    claim: Claim,
    form: Formula,
    survey: Survey,
    domain: Domain,
    examples: Examples,
    /// How many draws have been made, and how many of their examples have been compared.
    draws: usize,
    compared: usize,
    agreed: u64,
    counterexample: Option<Counterexample>,
}

impl ExampleCheck {
    pub(super) fn new(goal: Goal, claim: Claim, meter: &Meter) -> Result<Self> {
        let Goal { game, formula, quantity, domain } = goal;
        let mut examples = Examples::new(meter);
        examples.is_lenient = true;
        Ok(Self {
            game: game.clone(),
            claim,
            form: Formula::new(game, formula.into(), quantity)?,
            survey: Survey::of_claim(game, formula)?.within(domain),
            domain: domain.clone(),
            examples,
            draws: 0,
            compared: 0,
            agreed: 0,
            counterexample: None,
        })
    }

    fn compare(&mut self, meter: &Meter) -> Result<()> {
        let mut fresh: Vec<&Example> = self.examples.all()[self.compared..].iter().collect();
        fresh.sort_by_key(|example| (size_of_key(&example.key), &example.key));
        let mut read_claim = self.claim.reader(meter);
        let mut agreed = self.agreed;
        for Example { key, verdict } in fresh {
            meter.spend(READING_WORK * key.len() as Work)?;
            let (expected, actual): (u64, u64) = match (*verdict, self.claim.quantity()) {
                (Verdict::Grundy(value), Quantity::Grundy) => (value.get(), value.get()),
                // Play can repeat from here, so there is no Grundy value to compare.
                (_, Quantity::Grundy) => continue,
                _ if verdict.outcome() == Outcome::Loss => (0, 0),
                _ if verdict.outcome() == Outcome::Win => (1, 1),
                _ => (1, 2),
            };
            let at = self.game.position_of(key);
            let claimed = read_claim(&at)?;
            if claimed != BigInt::from(expected) {
                self.counterexample = Some(Counterexample { at, claimed, actual: actual.into() });
                break;
            }
            agreed += 1;
        }
        (self.agreed, self.compared) = (agreed, self.examples.all().len());
        Ok(())
    }
}

impl Check for ExampleCheck {
    fn agreed(&self) -> u64 {
        self.agreed
    }

    fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }

    fn extend(&mut self, enough: u64, meter: &Meter) -> Result<()> {
        while self.counterexample.is_none() && self.agreed < enough && self.draws <= DRAWS.len() {
            let Self { game, survey, domain, examples, .. } = self;
            let subject = Subject { game, survey, quantity: self.claim.quantity(), domain };
            if let Some(&work) = DRAWS.get(self.draws) {
                examples.draw(subject, work, meter)?;
            } else if let Challenge::Refuted(key) =
                challenge_at_random(subject, &self.form, examples, meter)?
            {
                examples.add_around(subject, &key, COUNTEREXAMPLE_WORK, meter)?;
            }
            self.compare(meter)?;
            self.draws += 1;
        }
        Ok(())
    }

    /// Only a cycle keeps an example from being compared, and a few such do not end the check.
    fn has_met_cycle(&self) -> bool {
        self.compared > 0 && self.agreed == 0 && self.counterexample.is_none()
    }
}
