//! Guess and prove: ever larger tables are shown to the guessers, and their guesses to the prover.

mod candidate;
mod judging;
mod sampling;
mod summary;

use std::sync::Arc;

use sprague_core::{Error, ErrorKind, Meter, Quantity, Result, Work};
use sprague_prover::{Ranking, Theorem, express};
use sprague_rules::Game;

use crate::challenge::Verdict;
use crate::form::Form;
use crate::guess::{Guesser, guessers};
use crate::restate::{Restatement, restate};
use crate::sample::{Sample, USUAL_LENGTH};
use crate::sieve::Sieve;
use crate::words;
use candidate::{Candidate, ProofStatus};

/// The guessers that wait for a large table stop waiting once the next one would cost this much.
const DEAR_TABLE: Work = 1 << 28;
/// One proof gets at most this fraction of a round's work, so that a hard one does not hold up the rest.
const PROOF_SHARE: Work = 3;
/// No shorter formula is sought for a theorem that has one of this many characters.
const SHORT_FORMULA: usize = 30;
/// A formula for a theorem is sought for this long, which is about two seconds.
const RESTATING_WORK: Work = 3 << 29;

/// How far a search is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// It stops at the first theorem, and does not start if the prover cannot express the rules.
    Theorem,
    /// It stops at the first theorem, or else finds the best conjecture.
    Conjecture,
    /// It also finds the simplest statement of a theorem.
    Report,
    /// With nothing to report, it also looks for a period in tables of any cost.
    AnyPeriod,
}

/// The search for the law of one quantity. It can be stopped and taken up again, with any aim.
pub struct LawSearch {
    game: Arc<Game>,
    quantity: Quantity,
    /// The largest sample so far, which every candidate that is not refuted fits.
    sample: Option<Sample>,
    /// Why there can be no larger sample, if one has failed.
    table_failure: Option<Error>,
    /// The last time that a guesser had too little memory to look.
    lack_of_memory: Option<Error>,
    guessers: Vec<GuesserState>,
    candidates: Vec<Candidate>,
    /// Whether the prover can express the rules, and why play ends, once each has been looked into.
    expressible: Option<Result<()>>,
    ranking: Option<Result<Ranking>>,
    /// The other way to make tables, once the engine's have grown dear.
    sieve: Option<Result<Sieve>>,
    theorem: Option<Theorem>,
    /// A theorem from elsewhere, from which this search's own is still to be derived.
    adopted: Option<Theorem>,
    /// The theorem in words, and as a formula that was fitted to it, once each has been sought.
    words: Option<Vec<String>>,
    restatement: Option<Option<Restatement>>,
    /// The aims for which nothing is left to try.
    finished: Vec<Aim>,
}

struct GuesserState {
    guesser: Box<dyn Guesser>,
    /// Whether it has seen the present sample, or has no need to.
    has_seen_sample: bool,
}

impl LawSearch {
    /// Stands before the first table. Every variable of the game must be a natural number.
    pub fn new(game: &Arc<Game>, quantity: Quantity) -> Self {
        Self {
            game: game.clone(),
            quantity,
            sample: None,
            table_failure: None,
            lack_of_memory: None,
            guessers: guessers()
                .into_iter()
                .map(|guesser| GuesserState { guesser, has_seen_sample: false })
                .collect(),
            candidates: Vec::new(),
            expressible: None,
            ranking: None,
            sieve: None,
            theorem: None,
            adopted: None,
            words: None,
            restatement: None,
            finished: Vec::new(),
        }
    }

    /// The theorem, once there is one.
    pub fn theorem(&self) -> Option<&Theorem> {
        self.theorem.as_ref()
    }

    /// Whether [`advance`](Self::advance) has met this aim, or has nothing left to try for it.
    pub fn has_finished(&self, aim: Aim) -> bool {
        self.finished.contains(&aim)
    }

    /// Takes over a theorem that was proved by induction elsewhere. One of the Grundy values serves for
    /// the outcomes too.
    pub fn adopt(&mut self, theorem: &Theorem) {
        if self.theorem.is_none() {
            self.adopted = Some(theorem.clone());
            self.finished.clear();
        }
    }

    /// Searches until it [has finished](Self::has_finished), or a proof needs more than its share of
    /// `work`, which is the allowance that the caller has been given.
    pub fn advance(&mut self, aim: Aim, work: Work, meter: &Meter) -> Result<()> {
        if self.has_finished(aim) {
            return Ok(());
        }
        let has_finished = self.pursue(aim, work, meter)?;
        if has_finished {
            self.finished.push(aim);
        }
        Ok(())
    }

    /// Returns whether it has finished.
    fn pursue(&mut self, aim: Aim, work: Work, meter: &Meter) -> Result<bool> {
        find_once(&mut self.expressible, || express(&self.game, meter).map(drop))?;
        if aim == Aim::Theorem && self.why_no_induction().is_some() {
            return Ok(true);
        }
        self.take_adopted(meter)?;
        let mut judged = 0;
        loop {
            if self.theorem.is_some() && matches!(aim, Aim::Theorem | Aim::Conjecture) {
                return Ok(true);
            }
            if judged < self.candidates.len() {
                self.examine(judged, aim, work / PROOF_SHARE, meter)?;
                judged += 1;
                continue;
            }
            self.prepare_sieve(meter)?;
            let has_asked = self.ask_a_guesser(aim, meter)?;
            if has_asked {
                continue;
            }
            judged = 0;
            if let Some(side) = self.next_side(aim) {
                self.take_sample(side, meter)?;
            } else if !self.can_try_harder(work / PROOF_SHARE) {
                break;
            }
        }
        self.make_readable(meter)?;
        Ok(!self.candidates.iter().any(Candidate::is_open))
    }

    fn make_readable(&mut self, meter: &Meter) -> Result<()> {
        let Some(theorem) = &self.theorem else { return Ok(()) };
        if self.words.is_none() {
            self.words = Some(words::describe(theorem, meter)?);
        }
        let proved = self.candidates.iter().filter(|candidate| candidate.is_proved());
        let shortest = proved.filter_map(|each| each.form.formula()).map(str::len).min();
        if self.restatement.is_none() && shortest.is_none_or(|length| length > SHORT_FORMULA) {
            let restate = || restate(theorem, shortest.is_none(), meter);
            self.restatement = Some(match meter.attempt(RESTATING_WORK, restate) {
                Err(error) if error.stops_one_method() => None,
                restated => restated?.flatten(),
            });
        }
        Ok(())
    }

    fn take_adopted(&mut self, meter: &Meter) -> Result<()> {
        let (Some(adopted), None) = (&self.adopted, &self.theorem) else { return Ok(()) };
        self.theorem = Some(if self.quantity == Quantity::Outcome {
            adopted.of_outcomes(meter)?
        } else {
            adopted.clone()
        });
        // A candidate that induction could not judge may be easy to compare with the theorem.
        for candidate in &mut self.candidates {
            if matches!(candidate.status, ProofStatus::Undecidable(_)) {
                candidate.status = ProofStatus::Open;
            }
            candidate.work_tried = 0;
        }
        Ok(())
    }

    /// Why no law can be proved by induction, if that has been found.
    fn why_no_induction(&self) -> Option<&Error> {
        match (&self.expressible, &self.ranking) {
            (Some(Err(reason)), _) | (_, Some(Err(reason))) => Some(reason),
            _ => None,
        }
    }

    /// Shows the sample to one guesser that is due to see it. Returns false if none is.
    fn ask_a_guesser(&mut self, aim: Aim, meter: &Meter) -> Result<bool> {
        let Some(sample) = &self.sample else { return Ok(false) };
        let is_large = self.next_side(aim).is_none()
            || Sample::next_side(&self.game, Some(sample)).is_none()
            || sample.side >= USUAL_LENGTH
            || self.next_work(sample) >= DEAR_TABLE;
        // While a well-tested guess is still with the prover, the slow guessers would only hold it up.
        let is_proof_pending = self.theorem.is_none()
            && self.candidates.iter().any(|each| each.is_open() && self.is_conjecture(each));
        let is_large = is_large && !is_proof_pending;
        let is_readable = |each: &Candidate| {
            self.is_conjecture(each) && (each.form.relation().is_none() || aim == Aim::Conjecture)
        };
        let has_readable = self.candidates.iter().any(is_readable);
        let is_due = |state: &GuesserState| {
            if state.guesser.is_last_resort() && has_readable {
                return false;
            }
            let is_wanted = self.theorem.is_none() || state.guesser.restates_theorems();
            is_wanted && !state.has_seen_sample && (is_large || state.guesser.needs_every_sample())
        };
        // Those that see every sample are the quick ones, so they go first.
        let due = (0..self.guessers.len()).filter(|&index| is_due(&self.guessers[index]));
        let Some(index) =
            due.min_by_key(|&index| !self.guessers[index].guesser.needs_every_sample())
        else {
            return Ok(false);
        };
        let state = &mut self.guessers[index];
        let forms = match state.guesser.guess(&self.game, sample, meter) {
            Err(error) if error.stops_one_method() => {
                if error.kind() == ErrorKind::MemoryLimit {
                    self.lack_of_memory = Some(error);
                }
                Vec::new()
            }
            forms => forms?,
        };
        state.has_seen_sample = true;
        let is_hasty = state.guesser.is_hasty();
        for form in forms {
            if !self.has_candidate(&*form) {
                self.candidates.push(Candidate::new(form, index, is_hasty));
            }
        }
        Ok(true)
    }

    fn has_candidate(&self, form: &dyn Form) -> bool {
        let is_same = |other: &dyn Form| {
            other.relation() == form.relation()
                && other.expression() == form.expression()
                && other.name() == form.name()
        };
        self.candidates.iter().any(|candidate| is_same(&*candidate.form))
    }

    fn has_conjecture(&self) -> bool {
        self.candidates.iter().any(|candidate| self.is_conjecture(candidate))
    }

    /// Whether a candidate has been tested well enough to be shown without a proof.
    fn is_conjecture(&self, candidate: &Candidate) -> bool {
        match (candidate.verdict, &self.sample) {
            _ if candidate.is_refuted() || candidate.is_tentative => false,
            (Some(Verdict::Survived), _) => true,
            (Some(Verdict::UntestedPast(constant)), Some(sample)) => sample.is_past(constant),
            _ => false,
        }
    }
}

/// Keeps what `find` gives, with any error but that of the budget, so that it is found only once.
fn find_once<T>(
    kept: &mut Option<Result<T>>,
    find: impl FnOnce() -> Result<T>,
) -> Result<&Result<T>> {
    match kept.take().unwrap_or_else(find) {
        Err(error) if error.is_about_budget() => Err(error),
        found => Ok(kept.insert(found)),
    }
}
