//! Solving the start of a game, even if that is a list too long to be written out, such as `[1] * n`.

use std::slice;
use std::sync::Arc;

use sprague_core::{Meter, Quantity, Work};
use sprague_engine as engine;
use sprague_laws::valuation::{self, StatedLaw, Translation, Valuation};
use sprague_laws::{Assumption, Domain, FormulaSearch, Status};
use sprague_rules::ir::Shape;
use sprague_rules::{Field, Formula, Game, Position};

use super::methods::with_note_of;
use super::{Analysis, Evidence, Query};
use crate::solution::Question;
use crate::{Budget, ErrorKind, Result, Solution};

/// A start that takes more memory than this is not written out, if a law in the params can answer.
const LARGEST_START_BYTES: u64 = 64 << 20;
/// That law is sought for this long, which is a few seconds.
const LAW_WORK: Work = 1 << 32;

impl Analysis {
    /// Solves the position in which every variable has its default.
    ///
    /// If that is a list of many millions of items, a trusted conjecture in the params may answer without
    /// writing it out. The solution then has no parts and no moves.
    ///
    /// # Errors
    ///
    /// If some variable has no default, and otherwise as for [`solve`](Self::solve).
    pub fn solve_start(&mut self, query: Query) -> Result<Solution> {
        let meter = self.begin();
        let game = self.game.0.clone();
        let small_meter = Meter::start(&Budget::default().with_memory_limit(LARGEST_START_BYTES));
        let is_huge = game
            .position(None, &small_meter)
            .is_err_and(|error| error.kind() == ErrorKind::MemoryLimit);
        let mut conjecture = None;
        if is_huge {
            let quantity = game.quantity(query.quantity)?;
            let fallback = (query.quantity.is_none() && quantity == Quantity::Grundy)
                .then_some(Quantity::Outcome);
            let quantities: Vec<Quantity> = [quantity].into_iter().chain(fallback).collect();
            conjecture = meter
                .attempt(LAW_WORK, || meter.aside(|| by_law(&game, &quantities, &meter)))?
                .flatten();
        }
        match conjecture {
            Some(solution) if self.context.trusts_conjectures => {
                let question =
                    Question { game: Some(self.game.clone()), parts: Vec::new(), query: NO_MOVES };
                Ok(Solution::new(
                    question,
                    solution.map(crate::Position),
                    Evidence::Conjectured,
                    self.warnings(),
                ))
            }
            _ => {
                let start = game.position(None, &meter).map(crate::Position);
                let solved = start.and_then(|start| self.solve_on_the_clock(&[start], query));
                solved.map_err(|error| {
                    with_note_of(conjecture.map(|solution| solution.method), error)
                })
            }
        }
    }
}

const NO_MOVES: engine::Query = engine::Query { outcome_only: true, listed: 0, lengths: false };

/// What a formula in the params says of the start, if one is found for any of the `quantities`.
fn by_law(
    game: &Arc<Game>,
    quantities: &[Quantity],
    meter: &Meter,
) -> Result<Option<engine::Solution<Position>>> {
    let (names, values): (Vec<&str>, Vec<i64>) =
        game.number_params(meter)?.into_iter().filter(|&(_, value)| value >= 0).unzip();
    let freed = Arc::new(game.with_free_params(&names)?);
    // The formula will not read the position's own variables, so blanks can stand for them.
    let blanks = game.variables.iter().map(|variable| match variable.shape {
        Shape::Number => Field::Number(0.into()),
        Shape::List | Shape::Bag => Field::List(Vec::new()),
        Shape::Text => Field::Text(String::new()),
    });
    let start =
        Position(values.iter().map(|&value| Field::Number(value.into())).chain(blanks).collect());
    let start = slice::from_ref(&start);
    let starts = Domain::new(&freed, Assumption::defaults(&freed, |_| true))?;
    let mut domains = FormulaSearch::domains(&freed, &starts, start, meter)?;
    domains.truncate(1);
    let mut searches: Vec<_> = quantities
        .iter()
        .map(|&quantity| FormulaSearch::new(&freed, quantity, domains.clone(), meter))
        .collect();
    while !searches.iter().all(FormulaSearch::has_finished) {
        for search in &mut searches {
            search.advance(meter)?;
            let mut law = search.law(None);
            let (Status::Conjectured, Some(text)) = (law.status(), law.formula()) else { continue };
            let formula = Formula::of_part(&freed, text)?;
            if (names.len()..freed.variables.len()).any(|variable| formula.uses(variable)) {
                continue;
            }
            let method = StatedLaw::new(&law, &freed, Translation::default())
                .map(|law| law.method())
                .unwrap_or_default();
            // The blanks are outside the domain, though the start that they stand for is in it.
            law.domain = Domain::default();
            let Some(anywhere) = StatedLaw::new(&law, &freed, Translation::default()) else {
                continue;
            };
            return Ok(Some(engine::Solution {
                method,
                ..valuation::solve(&anywhere, start, NO_MOVES, meter)?
            }));
        }
    }
    Ok(None)
}
