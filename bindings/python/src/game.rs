//! A game from rules, with what has been learnt about it.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use sprague::{Analysis, Claim, MixedAnalysis, Notation, Part, RowSum, editor};

use crate::budget::{Budget, without_panic};
use crate::failure::Result;
use crate::finding::Finding;
use crate::law::Law;
use crate::positions::{PositionReader, to_part};
use crate::ranges::{Ranges, Scope};
use crate::recipe::Recipe;
use crate::solution::{SolutionFields, read_query};
use crate::table::{SummaryFields, Table};
use crate::terms::read_quantity;
use crate::texts::with_keywords;

/// A game of a sum, with its parts.
pub(crate) type Term<'py> = (Bound<'py, Game>, Bound<'py, PyTuple>);

#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Game {
    pub(crate) game: sprague::Game,
    reader: OnceLock<PositionReader>,
    memory: Mutex<Memory>,
}

/// What is kept between questions.
///
/// A question takes its analysis out, and puts it back when it ends. So no lock is held during the work,
/// a second thread starts an analysis of its own, and one that a panic has cut short is dropped.
#[derive(Default)]
struct Memory {
    strict: Option<Analysis>,
    /// This is apart, so that no conjecture can reach a question that does not trust them.
    trusting: Option<Analysis>,
    warnings: Vec<String>,
}

impl Memory {
    fn analysis(&mut self, trusts_conjectures: bool) -> &mut Option<Analysis> {
        if trusts_conjectures { &mut self.trusting } else { &mut self.strict }
    }
}

impl Game {
    fn of(load: impl FnOnce() -> Result<sprague::Game>) -> Result<Self> {
        let game = without_panic(load)?;
        let memory = Memory { warnings: game.warnings().to_vec(), ..Memory::default() };
        Ok(Self { game, reader: OnceLock::new(), memory: Mutex::new(memory) })
    }

    pub(crate) fn reader(&self) -> &PositionReader {
        self.reader.get_or_init(|| PositionReader::new(&self.game))
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, warnings: Vec<String>) {
        let mut memory = self.memory();
        for warning in warnings {
            if !memory.warnings.contains(&warning) {
                memory.warnings.push(warning);
            }
        }
    }

    /// The parts of this game, and then those of each other game.
    pub(crate) fn read_sum(&self, parts: &Bound<PyTuple>, others: &[Term]) -> Result<Vec<Part>> {
        let others = others.iter().map(|(game, parts)| (game.get(), parts));
        let mut sum = Vec::new();
        for (game, parts) in [(self, parts)].into_iter().chain(others) {
            let positions = game.reader().read_parts(parts)?;
            sum.extend(positions.into_iter().map(|position| Part::new(&game.game, position)));
        }
        Ok(sum)
    }

    /// Puts a question to the game's analysis. One with a checkpoint has an analysis of its own.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        budget: &Budget,
        trusts_conjectures: bool,
        checkpoint: Option<PathBuf>,
        question: impl Send + FnOnce(&mut Analysis) -> sprague::Result<T>,
    ) -> Result<T> {
        budget.run(py, |budget| {
            let fresh = || Analysis::new(&self.game).with_conjectures_trusted(trusts_conjectures);
            if let Some(path) = checkpoint {
                return Ok(question(
                    &mut fresh().with_budget(budget.clone()).with_checkpoint(path)?,
                )?);
            }
            let kept = self.memory().analysis(trusts_conjectures).take();
            let mut analysis = kept.unwrap_or_else(fresh).with_budget(budget.clone());
            let answer = question(&mut analysis);
            self.note(analysis.warnings());
            *self.memory().analysis(trusts_conjectures) = Some(analysis);
            Ok(answer?)
        })
    }
}

#[pymethods]
impl Game {
    /// Rules that have just been `opened` keep their file's name in messages.
    #[new]
    fn new(recipe: Recipe, opened: Option<&Self>) -> Result<Self> {
        Self::of(|| recipe.build(opened.map(|opened| &opened.game)))
    }

    #[staticmethod]
    fn open(path: PathBuf) -> Result<Self> {
        Self::of(|| Ok(sprague::Game::open(path)?))
    }

    fn rules(&self) -> &str {
        self.game.rules()
    }

    fn description(&self) -> Vec<&str> {
        self.game.description().collect()
    }

    /// The name of each variable, and whether it has a default.
    fn variables(&self) -> Vec<(&str, bool)> {
        self.reader().variables.iter().map(|each| (each.name(), each.has_default())).collect()
    }

    /// The name of each param, and its value as the rules spell it.
    fn params(&self) -> Vec<(String, String)> {
        let params = editor::params(&self.game);
        params.iter().map(|param| (param.name().into(), param.written().into())).collect()
    }

    fn is_scoring(&self) -> bool {
        self.game.is_scoring()
    }

    /// All the warnings so far. The list only grows.
    fn warnings(&self) -> Vec<String> {
        self.memory().warnings.iter().map(|warning| with_keywords(warning)).collect()
    }

    fn solve<'py>(
        &self,
        parts: &Bound<'py, PyTuple>,
        others: Vec<Term<'py>>,
        of: Option<&str>,
        move_limit: usize,
        trusts_conjectures: bool,
        budget: &Budget,
    ) -> Result<SolutionFields<'py>> {
        let (py, query) = (parts.py(), read_query(of, move_limit)?);
        if !others.is_empty() {
            let sum = self.read_sum(parts, &others)?;
            let solution = budget.run(py, |budget| {
                let mut analysis = MixedAnalysis::new()
                    .with_conjectures_trusted(trusts_conjectures)
                    .with_budget(budget.clone());
                let solution = analysis.solve(&sum, query);
                self.note(analysis.warnings());
                Ok(solution?)
            })?;
            return Ok(SolutionFields::new(py, &solution, |part| to_part(py, part.position()))?);
        }
        let solution = if parts.is_empty() {
            self.ask(py, budget, trusts_conjectures, None, |analysis| analysis.solve_start(query))?
        } else {
            let parts = self.reader().read_parts(parts)?;
            self.ask(py, budget, trusts_conjectures, None, |analysis| {
                analysis.solve(&parts, query)
            })?
        };
        Ok(SolutionFields::new(py, &solution, |part| to_part(py, part))?)
    }

    fn table(
        &self,
        py: Python<'_>,
        ranges: &Ranges,
        of: Option<&str>,
        trusts_conjectures: bool,
        budget: &Budget,
        checkpoint: Option<PathBuf>,
    ) -> Result<Table> {
        let quantity = read_quantity(of)?;
        let tabulate = |analysis: &mut Analysis| analysis.table(&ranges.ranges, quantity);
        Ok(Table::new(self.ask(py, budget, trusts_conjectures, checkpoint, tabulate)?, ranges))
    }

    /// `sum` is an expression, and whether it is added over the losses alone.
    #[expect(clippy::too_many_arguments, reason = "they are the keywords of the method in Python")]
    fn summary<'py>(
        &self,
        py: Python<'py>,
        ranges: &Ranges,
        of: Option<&str>,
        sum: Option<(String, bool)>,
        trusts_conjectures: bool,
        budget: &Budget,
        checkpoint: Option<PathBuf>,
    ) -> Result<SummaryFields<'py>> {
        let quantity = read_quantity(of)?;
        let sum =
            sum.map(|(term, is_over_losses)| RowSum::of(&term).with_losses_only(is_over_losses));
        let summary =
            self.ask(py, budget, trusts_conjectures, checkpoint, |analysis| match &sum {
                Some(sum) => analysis.summary_with_sum(&ranges.ranges, quantity, sum),
                None => analysis.summary(&ranges.ranges, quantity),
            })?;
        Ok(SummaryFields::new(py, &summary)?)
    }

    /// Each law that was sought, and the place among them of the best.
    fn laws(
        &self,
        py: Python<'_>,
        scope: &Scope,
        of: Option<&str>,
        budget: &Budget,
        checkpoint: Option<PathBuf>,
    ) -> Result<(Vec<Law>, usize)> {
        let quantity = read_quantity(of)?;
        let laws = self
            .ask(py, budget, false, checkpoint, |analysis| analysis.laws_in(&scope.0, quantity))?;
        let best = laws.iter().position(|law| std::ptr::eq(law, laws.best())).unwrap_or(0);
        Ok((laws.iter().cloned().map(Law::new).collect(), best))
    }

    /// The claim is that `formula` is the Grundy value, or else the condition for a loss.
    fn prove(
        &self,
        py: Python<'_>,
        scope: &Scope,
        formula: &str,
        is_grundy: bool,
        budget: &Budget,
    ) -> Result<Finding> {
        let claim = if is_grundy { Claim::grundy(formula) } else { Claim::loses(formula) };
        Ok(Finding(
            self.ask(py, budget, false, None, |analysis| analysis.prove_in(&scope.0, &claim))?,
        ))
    }
}

/// What a piece of text that stands for a game is taken to be.
#[pyfunction]
pub(crate) fn notation(text: &str) -> &'static str {
    match Notation::of(text) {
        Notation::Name => "name",
        Notation::Code => "code",
        Notation::File => "file",
        _ => "rules",
    }
}

/// The names of the games that are built in.
#[pyfunction]
pub(crate) fn catalogue() -> Vec<&'static str> {
    sprague::catalogue::names().collect()
}
