//! A match against a perfect opponent.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sprague::MixedAnalysis;
use sprague::play::{self, LegalMove, Player};

use crate::budget::Budget;
use crate::failure::{Failure, Result};
use crate::game::{Game, Term};
use crate::positions::{to_part, to_parts};
use crate::terms::{choose, outcome_name};
use crate::texts::{for_python, with_keywords};

const PLAYERS: [Player; 2] = [Player::User, Player::Computer];

#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Match(Mutex<play::Match>);

/// All that is known of the board without solving it.
#[derive(IntoPyObject)]
struct BoardFields<'py> {
    parts: Vec<Bound<'py, PyAny>>,
    mover: &'static str,
    totals: [i128; 2],
    is_over: bool,
    winner: Option<&'static str>,
    text: String,
}

#[derive(IntoPyObject)]
struct MoveFields<'py> {
    part: usize,
    source: Bound<'py, PyAny>,
    to: Vec<Bound<'py, PyAny>>,
    gain: i64,
    _text: String,
}

impl<'py> MoveFields<'py> {
    fn new(py: Python<'py>, legal: &LegalMove) -> PyResult<Self> {
        Ok(Self {
            part: legal.part(),
            source: to_part(py, &legal.from())?,
            to: to_parts(py, &legal.to())?,
            gain: legal.gain(),
            _text: legal.to_string(),
        })
    }
}

fn player_name(player: Player) -> &'static str {
    if player == Player::User { "user" } else { "computer" }
}

impl Match {
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        budget: &Budget,
        question: impl Send + FnOnce(&mut play::Match) -> sprague::Result<T>,
    ) -> Result<T> {
        budget.run(py, |budget| {
            let Ok(mut state) = self.0.try_lock() else {
                return Err(Failure::input("this match is busy with another call, or has failed"));
            };
            state.set_budget(budget.clone());
            Ok(question(&mut state)?)
        })
    }
}

#[pymethods]
impl Match {
    #[new]
    fn new(
        game: &Game,
        parts: &Bound<'_, PyTuple>,
        others: Vec<Term>,
        first: &str,
        trusts_conjectures: bool,
    ) -> Result<Self> {
        let first = choose("first", first, &PLAYERS.map(|player| (player_name(player), player)))?;
        let analysis = MixedAnalysis::new().with_conjectures_trusted(trusts_conjectures);
        Ok(Self(Mutex::new(play::Match::of_mixed(
            analysis,
            &game.read_sum(parts, &others)?,
            first,
        )?)))
    }

    fn board<'py>(&self, py: Python<'py>, budget: &Budget) -> Result<BoardFields<'py>> {
        let (parts, mover, totals, text, result) = self.ask(py, budget, |state| {
            let totals = PLAYERS.map(|player| state.total(player));
            Ok((state.parts(), state.mover(), totals, state.board_text(), state.result()?))
        })?;
        let ending = result.as_ref().map(ToString::to_string).unwrap_or_default();
        Ok(BoardFields {
            parts: to_parts(py, &parts)?,
            mover: player_name(mover),
            totals,
            is_over: result.is_some(),
            winner: result.and_then(|result| result.winner()).map(player_name),
            text: for_python(&(text + &ending)),
        })
    }

    /// The evidence of the least sure answer so far, and all the warnings so far.
    fn doubts(&self, py: Python<'_>, budget: &Budget) -> Result<(String, Vec<String>)> {
        self.ask(py, budget, |state| {
            let warnings = state.warnings();
            let warnings = warnings.iter().map(|warning| with_keywords(warning)).collect();
            Ok((state.evidence().to_string(), warnings))
        })
    }

    fn outcome(&self, py: Python<'_>, budget: &Budget) -> Result<&'static str> {
        self.ask(py, budget, |state| state.outcome().map(outcome_name))
    }

    fn moves<'py>(
        &self,
        py: Python<'py>,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<MoveFields<'py>>> {
        let list = self.ask(py, budget, |state| state.first_moves(limit))?;
        Ok(list.moves().iter().map(|legal| MoveFields::new(py, legal)).collect::<PyResult<_>>()?)
    }

    fn hint<'py>(&self, py: Python<'py>, budget: &Budget) -> Result<MoveFields<'py>> {
        Ok(MoveFields::new(py, self.ask(py, budget, play::Match::hint)?.best_move())?)
    }

    fn why(&self, py: Python<'_>, budget: &Budget) -> Result<String> {
        Ok(for_python(&self.ask(py, budget, play::Match::why)?.to_text()))
    }

    /// Makes the move that a line means, or with `None` a best move.
    fn make_move<'py>(
        &self,
        py: Python<'py>,
        line: Option<&str>,
        budget: &Budget,
    ) -> Result<MoveFields<'py>> {
        let made = self.ask(py, budget, |state| {
            let chosen = match line {
                Some(line) => state.read_move(line)?,
                None => state.hint()?.best_move().clone(),
            };
            state.make_move(&chosen)?;
            Ok(chosen)
        })?;
        Ok(MoveFields::new(py, &made)?)
    }

    fn undo(&self, py: Python<'_>, budget: &Budget) -> Result<bool> {
        self.ask(py, budget, |state| Ok(state.undo()))
    }
}
