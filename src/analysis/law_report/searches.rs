//! The searches that go into a report, as methods that take turns.

use std::sync::Arc;

use sprague_core::{Error, ErrorKind, Meter, Quantity, Result, Step, Work};
use sprague_laws::{Aim, Domain, FormulaSearch, Law, Status};
use sprague_prover::Shape;
use sprague_rules::Position;

use crate::analysis::knowledge::Knowledge;
use crate::analysis::planner::{Method, Situation, plan};

/// The first turn of each search is about two seconds, which is all that most of them need.
const FIRST_TURN: Work = 1 << 31;

pub(super) struct Report<'a> {
    pub(super) knowledge: &'a mut Knowledge,
    /// What the laws are to be about.
    pub(super) quantities: Vec<Quantity>,
    pub(super) stated: &'a Domain,
    pub(super) asked: &'a [Position],
    /// The search for a formula of each quantity, once those have started.
    pub(super) formulas: Vec<FormulaSearch>,
    pub(super) meter: &'a Meter,
}

/// No method has an answer of its own. The plan ends when they have all put what they found in `knowledge`.
impl Situation for Report<'_> {
    type Answer = ();
}

impl Report<'_> {
    pub(super) fn has_unknowns(&self) -> bool {
        self.knowledge.game.variables.iter().any(|variable| variable.is_param)
    }

    pub(super) fn has_nothing(&self) -> Result<bool> {
        Ok(self.laws(None)?.iter().all(|law| law.status() == Status::None))
    }

    /// For each quantity, the surer of the law from its tables and the law from its examples.
    pub(super) fn laws(&self, stopped: Option<&Error>) -> Result<Vec<Law>> {
        let mut laws = Vec::new();
        for (index, &quantity) in self.quantities.iter().enumerate() {
            let from_examples = self.formulas.get(index).map(|search| search.law(stopped));
            let from_tables =
                match self.knowledge.search(quantity).map(|search| search.law(stopped)) {
                    // The rules were not meant for every value of a param, and a table starts at 0.
                    Some(Err(_)) if self.has_unknowns() => None,
                    from_tables => from_tables.transpose()?,
                };
            laws.push(match (from_tables, from_examples) {
                (Some(first), Some(second)) if second.status() > first.status() => second,
                (Some(law), _) | (None, Some(law)) => law,
                (None, None) => Law::none(&self.knowledge.game, quantity, stopped.cloned()),
            });
        }
        Ok(laws)
    }

    /// Runs the methods until they have all finished. Returns the limit that stopped any of them.
    pub(super) fn run(&mut self, methods: &[impl Method<Self>]) -> Result<Option<Error>> {
        self.run_all(&methods.iter().map(|method| method as _).collect::<Vec<_>>())
    }

    pub(super) fn run_all(&mut self, methods: &[&dyn Method<Self>]) -> Result<Option<Error>> {
        match plan(self, methods, self.meter) {
            Err(error) if error.kind() == ErrorKind::Input => Err(error),
            Err(limit) | Ok(Step::GaveUp(limit)) => Ok(Some(limit)),
            Ok(_) => Ok(None),
        }
    }
}

/// Runs a kernel until it has proved the period of one quantity.
pub(super) struct Period<'s>(pub(super) &'s Arc<Shape>, pub(super) Quantity);

impl Method<Report<'_>> for Period<'_> {
    fn first_round(&self, report: &Report) -> Option<Work> {
        let is_proved =
            report.knowledge.heaps(self.1).is_some_and(|heaps| heaps.theorem().is_some());
        if is_proved { None } else { Some(0) }
    }

    fn advance(&self, report: &mut Report, _: Work) -> Result<Step<()>> {
        report.knowledge.compute_heaps(self.0, self.1, u64::MAX, report.meter)?;
        Ok(Step::Unfinished)
    }
}

/// Guesses and proves the law of one quantity, as far as an aim.
pub(super) struct Guess(pub(super) Quantity, pub(super) Aim);

impl Method<Report<'_>> for Guess {
    fn first_round(&self, report: &Report) -> Option<Work> {
        if report.knowledge.has_finished(self.0, self.1) { None } else { Some(FIRST_TURN) }
    }

    fn advance(&self, report: &mut Report, round: Work) -> Result<Step<()>> {
        report.knowledge.advance_search(self.0, self.1, round, report.meter)?;
        Ok(Step::Unfinished)
    }
}

/// Fits a formula to examples for each quantity, unless the tables have given some law.
pub(super) struct FitFormulas;

impl Method<Report<'_>> for FitFormulas {
    fn first_round(&self, _: &Report) -> Option<Work> {
        Some(FIRST_TURN)
    }

    fn advance(&self, report: &mut Report, _: Work) -> Result<Step<()>> {
        let (game, meter) = (report.knowledge.game.clone(), report.meter);
        if report.formulas.is_empty() {
            if !report.has_nothing()? {
                return Ok(Step::Inapplicable);
            }
            let domains = FormulaSearch::domains(&game, report.stated, report.asked, meter)?;
            let search = |&quantity| {
                FormulaSearch::new(&game, quantity, domains.clone(), meter)
                    .tested_near(report.asked)
            };
            report.formulas = report.quantities.iter().map(search).collect();
        }
        // Every search has its quick stages before any has its slow one, which is left out if one has a law.
        for is_slow in [false, true] {
            for index in (0..report.formulas.len()).rev() {
                if is_slow && !report.has_nothing()? {
                    break;
                }
                let search = &mut report.formulas[index];
                meter.aside(|| advance_formula(search, is_slow, meter))?;
            }
        }
        Ok(Step::Inapplicable)
    }
}

/// Runs the quick stages of a search, or the slow one too, and has what it finds widened and proved.
fn advance_formula(search: &mut FormulaSearch, is_slow: bool, meter: &Meter) -> Result<()> {
    loop {
        // The prover may refute a guess, and the search then goes on.
        search.widen(meter)?;
        search.prove(meter)?;
        if search.has_finished() || !is_slow && search.is_on_last_stage() {
            return Ok(());
        }
        search.advance(meter)?;
    }
}
