//! What a search has found, put together as a law.

use std::cmp::Reverse;
use std::slice;
use std::sync::Arc;

use sprague_core::{Error, ErrorKind, Meter, Quantity, Result};
use sprague_rules::Position;

use super::LawSearch;
use super::candidate::{Candidate, ProofStatus};
use crate::challenge::Verdict;
use crate::domain::Domain;
use crate::form::{Form, words_of};
use crate::guess::automaton::Automaton;
use crate::guess::formula::Formula;
use crate::law::Law;
use crate::restate::Restatement;
use crate::sample::Sample;
use crate::valuation::{StatedLaw, Translation};

impl LawSearch {
    /// The law so far. `interruption` is the limit that stopped the search, if one did.
    ///
    /// It is an error if the rules fail in one of the tables.
    pub fn law(&self, interruption: Option<&Error>) -> Result<Law> {
        if let Some(error) =
            self.table_failure.as_ref().filter(|error| error.kind() == ErrorKind::Input)
        {
            return Err(error.clone());
        }
        let mut law = Law::none(&self.game, self.quantity, None);
        law.checked = self.sample.as_ref().map_or(0, |sample| sample.len() as u64);
        let Some(theorem) = &self.theorem else {
            law.forms = self.best_of_each_kind(|candidate| self.is_conjecture(candidate));
            if let Some(best) = law.forms.first() {
                law.domain = Domain::of_form(&self.game, &**best)?;
            }
            law.has_draws = self.sample.as_ref().is_some_and(Sample::has_draws);
            law.words = words_of(&law.forms, "not proved");
            law.largest_value = self.largest_value();
            law.stop_reason = self.why_unproved(interruption);
            return Ok(law);
        };
        law.theorem = Some(theorem.clone());
        law.forms = self.best_of_each_kind(Candidate::is_proved);
        let restatement = self.restatement.as_ref().and_then(Option::as_ref);
        if let Some(Restatement { form, is_proved: true }) = restatement {
            let is_shorter = |old: &str| form.formula().is_some_and(|new| new.len() < old.len());
            if law.formula().is_none_or(is_shorter) {
                law.forms.retain(|old| old.formula().is_none());
                law.forms.insert(law.pattern().is_some().into(), form.clone());
            }
        }
        law.words = words_of(&law.forms, "proved");
        law.words.extend(self.words.iter().flatten().cloned());
        if law.formula().is_none() {
            let unproved = self.conjectures().map(|each| &each.form);
            let mut unproved = restatement.iter().map(|each| &each.form).chain(unproved);
            // A period can be written as a formula too. That is not pretty, so it comes after the period.
            if let Some(text) = law.expression() {
                law.forms.insert(1, Arc::new(Formula::new(&self.game, text, self.quantity)?));
            } else if let Some(form) = unproved.find(|form| form.formula().is_some()) {
                law.words.push(format!("{} fits the table (not proved)", form.name()));
            }
        }
        // The theorem's own automaton replaces any that was guessed.
        law.forms.retain(|form| form.relation().is_none());
        if let Some(relation) = theorem.relation() {
            law.forms.push(Arc::new(Automaton(relation.clone())));
        }
        Ok(law)
    }

    /// The best guess that can answer for the positions up to `corner`, though it is not proved.
    pub fn conjecture(&self, corner: &Position, meter: &Meter) -> Result<Option<StatedLaw>> {
        let Some(sample) = &self.sample else { return Ok(None) };
        let has_draws = sample.has_draws();
        let is_usable =
            |each: &Candidate| self.is_conjecture(each) && (each.form.knows_draws() || !has_draws);
        for form in self.best_of_each_kind(is_usable) {
            let form = form.extended(&self.game, corner, meter)?.unwrap_or(form);
            let mut law = Law::none(&self.game, self.quantity, None);
            law.domain = Domain::of_form(&self.game, &*form)?;
            law.forms.push(form);
            law.checked = sample.len() as u64;
            if law.domain.contains_all(slice::from_ref(corner), meter)? {
                return Ok(StatedLaw::new(&law, &self.game, Translation::default()));
            }
        }
        Ok(None)
    }

    /// Why there is no theorem, unless there was simply nothing more to try.
    ///
    /// A limit of the user's is named only if raising it could help. It cannot where a guess stands that
    /// the prover has finished with.
    fn why_unproved(&self, interruption: Option<&Error>) -> Option<Error> {
        let obstacle = |candidate: &Candidate| match (&candidate.status, candidate.verdict) {
            (ProofStatus::Undecidable(reason), _) if self.is_conjecture(candidate) => {
                Some(reason.clone())
            }
            (ProofStatus::Undecidable(_), Some(Verdict::UntestedPast(constant))) => {
                Some(Error::out_of_reach(format!(
                    "a pattern in the small positions could not be tested past {constant}, \
                     which is a constant in the rules"
                )))
            }
            _ => None,
        };
        let was_cancelled =
            interruption.is_some_and(|error| error.kind() == ErrorKind::Interrupted);
        let is_unfinished = was_cancelled || self.candidates.iter().any(Candidate::is_open);
        let obstacle = if is_unfinished { None } else { self.candidates.iter().find_map(obstacle) };
        obstacle.or_else(|| interruption.or(self.what_was_missed()).cloned())
    }

    /// What stood in the way of a theorem in a search that has finished, if anything is known to have.
    pub fn obstacle(&self) -> Option<Error> {
        let undecidable = self.candidates.iter().find_map(|candidate| match &candidate.status {
            ProofStatus::Undecidable(reason) => Some(reason),
            _ => None,
        });
        self.why_no_induction().or(undecidable).or(self.what_was_missed()).cloned()
    }

    /// Why a table or a guess was left out, if one was.
    fn what_was_missed(&self) -> Option<&Error> {
        self.lack_of_memory.as_ref().or(self.table_failure.as_ref())
    }

    fn conjectures(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| self.is_conjecture(candidate))
    }

    /// Of the candidates that pass `test`, the smallest automaton, and the first of each other kind.
    fn best_of_each_kind(&self, test: impl Fn(&Candidate) -> bool) -> Vec<Arc<dyn Form>> {
        let mut passing: Vec<&Candidate> =
            self.candidates.iter().filter(|candidate| test(candidate)).collect();
        passing.sort_by_key(|each| {
            (each.form.relation().map(|relation| relation.dfa.states()), each.guesser)
        });
        let mut best: Vec<Arc<dyn Form>> = Vec::new();
        for candidate in passing {
            if best.iter().all(|form| form.kind() != candidate.form.kind()) {
                best.push(candidate.form.clone());
            }
        }
        best
    }

    /// For a game of one heap, the largest Grundy value in the sample, and its first heap.
    fn largest_value(&self) -> Option<(u64, u64)> {
        if self.quantity != Quantity::Grundy || self.game.variables.len() != 1 {
            return None;
        }
        let row = self.sample.as_ref()?.rows().min_by_key(|row| Reverse(row.value))?;
        Some((row.value.into(), row.key[0] as u64))
    }
}
