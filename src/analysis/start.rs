//! Solving the start of a game, even if that is a list too long to be written out, such as `[1] * n`.

use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

use sprague_core::{Meter, Quantity, Work};
use sprague_engine as engine;
use sprague_laws::valuation::{self, StatedLaw, Translation, Valuation};
use sprague_laws::{Assumption, Domain, FormulaSearch, Status};
use sprague_rules::{Field, Formula, Game, Position};

use super::methods::with_note_of;
use super::{Analysis, Context, Evidence, Known, Query};
use crate::solution::Question;
use crate::{Budget, Error, ErrorKind, Result, Solution};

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
            let (names, values): (Vec<&str>, Vec<i64>) =
                game.number_params(&meter)?.into_iter().filter(|&(_, value)| value >= 0).unzip();
            let freed = Arc::new(game.with_free_params(&names)?);
            let start = [blank_start(&freed, &values)];
            if let Some(law) = StartLaws::default().find(&freed, &start, &quantities, &meter)? {
                let solution = valuation::solve(&law.anywhere, &start, NO_MOVES, &meter)?;
                conjecture = Some(engine::Solution { method: law.method.clone(), ..solution });
            }
        }
        match conjecture {
            Some(solution) if self.context.trusts_conjectures => {
                let question = Question::about(&self.game, Vec::new(), NO_MOVES);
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

impl Context {
    /// The verdicts of starts that are too long to write out, in a game whose params are free. Each start
    /// is given by the values of those.
    pub(crate) fn verdicts_of_starts(
        &mut self,
        params: &[&[i64]],
        quantity: Quantity,
    ) -> Result<Vec<Known>> {
        let (game, meter) = (&self.knowledge.game, &self.meter);
        let starts: Vec<Position> = params.iter().map(|values| blank_start(game, values)).collect();
        let too_long = Error::out_of_reach("the start of the game is too long to be written out");
        let Some(law) = self.start_laws.find(game, &starts, &[quantity], meter)? else {
            return Err(too_long);
        };
        if !self.trusts_conjectures {
            return Err(with_note_of(Some(law.method.clone()), too_long));
        }
        let method: Arc<str> = law.method.as_str().into();
        let known = |start| {
            let verdict = law.anywhere.verdict(start, meter)?;
            Ok(Known { verdict, evidence: Evidence::Conjectured, method: method.clone() })
        };
        starts.iter().map(known).collect()
    }
}

/// The formula will not read the position's own variables, so blanks can stand for them.
fn blank_start(freed: &Game, params: &[i64]) -> Position {
    let blanks =
        freed.variables[params.len()..].iter().map(|variable| Field::empty(variable.shape));
    Position(params.iter().map(|&value| Field::Number(value.into())).chain(blanks).collect())
}

/// A formula in the params for the starts of a game.
struct StartLaw {
    /// The blanks are outside the law's domain, though the start that they stand for is in it. So this
    /// has no domain.
    anywhere: StatedLaw,
    method: String,
}

/// What the searches for such a formula have found, by the text of their domain and their quantities.
#[derive(Default)]
pub(super) struct StartLaws(BTreeMap<(String, Vec<Quantity>), Option<StartLaw>>);

impl StartLaws {
    /// A law of any of the `quantities` that is about these starts.
    fn find(
        &mut self,
        freed: &Arc<Game>,
        starts: &[Position],
        quantities: &[Quantity],
        meter: &Meter,
    ) -> Result<Option<&StartLaw>> {
        let every_start = Domain::new(freed, Assumption::defaults(freed, |_| true))?;
        let domain = FormulaSearch::domains(freed, &every_start, starts, meter)?.swap_remove(0);
        let key = (domain.text().unwrap_or_default().to_owned(), quantities.to_vec());
        Ok(match self.0.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let seek = || meter.aside(|| seek_law(freed, &domain, quantities, meter));
                place.insert(meter.attempt(LAW_WORK, seek)?.flatten())
            }
        }
        .as_ref())
    }
}

fn seek_law(
    freed: &Arc<Game>,
    domain: &Domain,
    quantities: &[Quantity],
    meter: &Meter,
) -> Result<Option<StartLaw>> {
    let search = |&quantity| FormulaSearch::new(freed, quantity, vec![domain.clone()], meter);
    let mut searches: Vec<_> = quantities.iter().map(search).collect();
    while !searches.iter().all(FormulaSearch::has_finished) {
        for search in &mut searches {
            search.advance(meter)?;
            let mut law = search.law(None);
            let (Status::Conjectured, Some(text)) = (law.status(), law.formula()) else { continue };
            let formula = Formula::of_part(freed, text)?;
            let mut variables = freed.variables.iter().enumerate();
            if variables.any(|(index, variable)| !variable.is_param && formula.uses(index)) {
                continue;
            }
            let stated = |law: &_| StatedLaw::new(law, freed, Translation::default());
            let method = stated(&law).map(|law| law.method()).unwrap_or_default();
            law.domain = Domain::default();
            return Ok(stated(&law).map(|anywhere| StartLaw { anywhere, method }));
        }
    }
    Ok(None)
}
