//! Guess and prove: automata and formulas from ever larger tables.

use std::time::Duration;

use sprague_automata::Numeration;
use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_engine::Quantity;
use sprague_rules::Game;

use crate::claim::Claim;
use crate::guess::{automaton, formula, words};
use crate::prover::{Coding, Model, Proof, Prover, Relation, Ruling};
use crate::sample::{Sample, rankings};
use crate::{Law, conjecture};

/// Formulas are fitted to at least this many positions, if they can be had in this time.
const ROWS_FOR_A_FORMULA: usize = 1000;
const EXTRA_TABLE_TIME: Duration = Duration::from_millis(300);
const FORMULA_TIME: Duration = Duration::from_millis(900);

/// One way to read the digits, and what it suggested last.
struct Learner {
    numeration: Numeration,
    coding: Coding,
    last: Option<(Relation, u32)>,
    /// Whether that has held for two tables, and whether the prover has seen it.
    steady: bool,
    tried: bool,
}

/// What the tables led to.
pub(crate) struct Discovery {
    pub(crate) proof: Option<Proof>,
    /// The simplest automaton that held for two tables, and that the prover could not judge.
    guess: Option<Relation>,
    sample: Option<Sample>,
    stopped: Option<Error>,
}

/// Learns automata until one is proved. Only one that two successive tables agree on goes to the prover,
/// since wrong guesses are what is expensive.
pub(crate) fn discover(game: &Game, of: Quantity, meter: &Meter) -> Result<Discovery> {
    let codings =
        if of == Quantity::Grundy { &[Coding::Value, Coding::Power][..] } else { &[Coding::Loses] };
    let all = Numeration::ALL
        .into_iter()
        .flat_map(|numeration| codings.iter().map(move |&coding| (numeration, coding)));
    let learners = all.filter(|&(numeration, coding)| {
        coding != Coding::Power || numeration == Numeration::Binary
    });
    let mut learners: Vec<Learner> = learners
        .map(|(numeration, coding)| Learner {
            numeration,
            coding,
            last: None,
            steady: false,
            tried: false,
        })
        .collect();
    let mut found = Discovery { proof: None, guess: None, sample: None, stopped: None };
    for side in
        Sample::sides(game).filter(|_| game.variables.iter().all(|variable| !variable.signed))
    {
        let sample = match Sample::take(game, of, side, &meter.share(0.6)) {
            Ok(sample) if sample.of == of => sample,
            Ok(_) => {
                return Ok(Discovery {
                    stopped: Some(Error::new(
                        ErrorKind::OutOfReach,
                        "play can repeat, so there are no Grundy values",
                    )),
                    sample: None,
                    guess: None,
                    proof: None,
                });
            }
            Err(error) if error.kind() == ErrorKind::Input => return Err(error),
            Err(error) => {
                found.stopped.get_or_insert(error);
                break;
            }
        };
        for learner in &mut learners {
            match learner.advance(game, &sample, meter) {
                Ok(Some(proof)) => {
                    return Ok(Discovery {
                        proof: Some(proof),
                        sample: Some(sample),
                        guess: None,
                        stopped: None,
                    });
                }
                Ok(None) => {}
                Err(error) => _ = found.stopped.get_or_insert(error),
            }
        }
        found.sample = Some(sample);
    }
    let steady =
        learners.into_iter().filter(|learner| learner.steady).filter_map(|learner| learner.last);
    Ok(Discovery {
        guess: steady.map(|(relation, _)| relation).min_by_key(|relation| relation.dfa.states()),
        ..found
    })
}

impl Learner {
    fn advance(&mut self, game: &Game, sample: &Sample, meter: &Meter) -> Result<Option<Proof>> {
        let new = automaton::learn(sample, self.numeration, self.coding, meter)?;
        if new == self.last {
            return Ok(None);
        }
        self.steady =
            new.as_ref().zip(self.last.as_ref()).is_some_and(|(new, last)| new.0 == last.0);
        (self.tried, self.last) = (self.tried && self.steady, new);
        let Some((relation, _)) =
            self.last.as_ref().filter(|_| self.steady && !std::mem::replace(&mut self.tried, true))
        else {
            return Ok(None);
        };
        let meter = &meter.share(0.3);
        match Prover::new(Model::new(game, self.numeration, meter)?, rankings(game, meter), meter)?
            .decide(relation, meter)?
        {
            Ruling::Proved(proof) => Ok(Some(proof)),
            Ruling::Refuted(..) => {
                (self.steady, self.tried, self.last) = (false, false, None);
                Ok(None)
            }
        }
    }
}

impl Discovery {
    /// The outcomes' law that follows from a proved law of the Grundy values.
    pub(crate) fn of_outcomes(&self, meter: &Meter) -> Result<Self> {
        let proof = self
            .proof
            .as_ref()
            .map(|proof| {
                proof.relation.losses(meter).map(|relation| Proof { relation, ..proof.clone() })
            })
            .transpose()?;
        let outcomes = |sample: &Sample| Sample {
            side: sample.side,
            of: Quantity::Outcome,
            rows: sample.rows.iter().map(|(key, value)| (key.clone(), (*value).min(1))).collect(),
        };
        Ok(Self {
            proof,
            guess: None,
            sample: self.sample.as_ref().map(outcomes),
            stopped: self.stopped.clone(),
        })
    }

    /// The law, with the simplest description that is as sure as it is.
    pub(crate) fn into_law(mut self, game: &Game, of: Quantity, meter: &Meter) -> Law {
        let extra = meter.within(EXTRA_TABLE_TIME);
        for side in Sample::sides(game) {
            if self
                .sample
                .as_ref()
                .is_some_and(|sample| sample.side < side && sample.rows.len() < ROWS_FOR_A_FORMULA)
            {
                self.sample = Sample::take(game, of, side, &extra)
                    .ok()
                    .filter(|sample| sample.of == of)
                    .or(self.sample);
            }
        }
        let automaton = self.proof.as_ref().map(|proof| proof.relation.clone()).or(self.guess);
        let mut law = Law {
            automaton,
            certificate: self.proof,
            stopped: self.stopped,
            ..Law::new(of, None, 0, |_| 0)
        };
        let Some(sample) = self.sample else { return law };
        law.checked = sample.rows.len() as u64;

        let periodic = periodic(game, &sample);
        let searching = meter.share(0.5).within(FORMULA_TIME);
        let first = formula::find(game, &sample, false, &searching);
        // The shortest formula may be one that the prover cannot express.
        let needs_another = first.as_ref().is_some_and(|text| {
            law.certificate.is_some() && law.settle(game, text, &searching).is_none()
        });
        let searched = needs_another
            .then(|| formula::find(game, &sample, true, &searching))
            .flatten()
            .or(first);
        let mut conjecture = None;
        for (text, is_searched) in searched
            .into_iter()
            .map(|text| (text, true))
            .chain(periodic.as_ref().and_then(|law| law.as_formula(game)).map(|text| (text, false)))
        {
            match law.settle(game, &text, &meter.share(0.5)) {
                Some(true) => {
                    law.formula.get_or_insert(text);
                    if let Some(periodic) = periodic.as_ref().filter(|_| !is_searched) {
                        (law.pattern, law.cycle) = (periodic.pattern, periodic.cycle.clone());
                    }
                }
                None if is_searched => conjecture = Some(text),
                _ => {}
            }
        }
        match law.certificate.as_ref().map(|proof| proof.relation.clone()) {
            Some(relation) => {
                law.proof = law.certificate.as_ref().map(Proof::to_string);
                law.words = words::describe(game, &relation, &sample, meter).unwrap_or_default();
                law.words.extend(
                    conjecture
                        .filter(|_| law.formula.is_none())
                        .map(|text| format!("the formula {text} fits the table (not proved)")),
                );
                (law.automaton, law.stopped) = (Some(relation), None);
            }
            None => law.formula = conjecture,
        }
        law
    }
}

/// The period that a sample of one variable suggests.
fn periodic(game: &Game, sample: &Sample) -> Option<Law> {
    let first = u64::try_from(sample.rows.first()?.0[0]).ok().filter(|&first| {
        game.variables.len() == 1 && first + sample.rows.len() as u64 == sample.side
    })?;
    let values: Vec<u32> = sample.rows.iter().map(|&(_, value)| value as u32).collect();
    let mut pattern = conjecture::pattern(&values, sample.of == Quantity::Grundy)?;
    pattern.preperiod += first;
    Some(Law::new(sample.of, Some(pattern), sample.side, |heap| {
        heap.checked_sub(first).map_or(0, |index| values[index as usize])
    }))
}

impl Law {
    /// Whether a formula is true, if the prover can tell. A proof of it is a proof of the law.
    fn settle(&mut self, game: &Game, text: &str, meter: &Meter) -> Option<bool> {
        let claim = Claim::new(game, text, self.of).ok()?;
        if let Some(Proof { relation, .. }) = &self.certificate {
            let said = Relation::of_claim(
                &claim.game,
                &claim.expr,
                self.of == Quantity::Outcome,
                relation.dfa.numeration,
                meter,
            );
            if let Some(said) = said.ok().filter(|said| said.coding == relation.coding) {
                return Some(said == *relation);
            }
        }
        // That would only come back here for the Grundy values.
        (self.of == Quantity::Grundy || !game.splits()).then_some(())?;
        let Ruling::Proved(proof) = claim.decide(meter).ok()? else { return Some(false) };
        self.certificate.get_or_insert(proof);
        Some(true)
    }
}
