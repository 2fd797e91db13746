//! A guessed law, on its way through the prover.

use std::sync::Arc;

use sprague_core::{Error, Meter, Quantity, Result, Work};
use sprague_prover::{Decision, Ranking, Theorem, by_induction};
use sprague_rules::Game;

use crate::challenge::Verdict;
use crate::form::Form;

pub(super) struct Candidate {
    pub(super) form: Arc<dyn Form>,
    /// The place of its guesser in the list of them.
    pub(super) guesser: usize,
    pub(super) status: ProofStatus,
    /// Whether it is a hasty guess that has yet to fit a later sample.
    pub(super) is_tentative: bool,
    /// The largest allowance that the prover has used up on it.
    pub(super) work_tried: Work,
    /// What came of testing it far outside its table, once that has been done.
    pub(super) verdict: Option<Verdict>,
}

pub(super) enum ProofStatus {
    /// The prover has not finished with it.
    Open,
    /// The prover can neither prove it nor refute it, for this reason.
    Undecidable(Error),
    Proved(Theorem),
    /// It is wrong, or a theorem has made it needless. It is kept only so that it is not guessed again.
    Refuted,
}

impl Candidate {
    pub(super) fn new(form: Arc<dyn Form>, guesser: usize, is_tentative: bool) -> Self {
        Self {
            form,
            guesser,
            status: ProofStatus::Open,
            is_tentative,
            work_tried: 0,
            verdict: None,
        }
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(self.status, ProofStatus::Open)
    }

    pub(super) fn is_proved(&self) -> bool {
        matches!(self.status, ProofStatus::Proved(_))
    }

    pub(super) fn is_refuted(&self) -> bool {
        matches!(self.status, ProofStatus::Refuted)
    }

    /// Asks the prover. A law that is `known` already is quicker to compare with than a new induction is.
    pub(super) fn judge(
        &self,
        game: &Arc<Game>,
        quantity: Quantity,
        known: Option<&Theorem>,
        ranking: &Ranking,
        meter: &Meter,
    ) -> Result<ProofStatus> {
        let decide = || {
            let claim = self.form.claim(game, quantity, meter)?;
            match known.map(|theorem| theorem.decide(&claim, meter)) {
                Some(Err(error)) if error.stops_one_method() => {
                    by_induction(&claim, ranking, meter)
                }
                Some(decided) => decided,
                None => by_induction(&claim, ranking, meter),
            }
        };
        match decide() {
            Ok(Decision::Proved(theorem)) => Ok(ProofStatus::Proved(theorem)),
            Ok(Decision::Refuted { .. }) => Ok(ProofStatus::Refuted),
            Err(error) if error.is_about_budget() => Err(error),
            Err(error) => Ok(ProofStatus::Undecidable(error)),
        }
    }
}
