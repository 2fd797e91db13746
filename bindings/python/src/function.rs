//! A game whose moves come from a Python function.
//!
//! The package gives each position a number, and only those cross. So positions are equal when Python says
//! that they are.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::time::{Duration, Instant};

use pyo3::intern;
use pyo3::prelude::*;
use sprague::custom::{Moves, Play, Rules};
use sprague::report::escaped;
use sprague::{ErrorKind, Outcome, Quantity, Solver, Value};

use crate::arrays::{Arrays, Source};
use crate::budget::{Budget, Watch};
use crate::failure::{Failure, Result};
use crate::solution::SolutionFields;
use crate::terms::{choose, quantity_name, read_outcome, read_quantity};

const PLAYS: [(&str, Play); 3] =
    [("normal", Play::Normal), ("misere", Play::Misere), ("scoring", Play::Scoring)];

#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Function {
    /// The package's `Numbering` of the positions.
    numbering: Py<PyAny>,
    play: Play,
    has_endings: bool,
}

#[pymethods]
impl Function {
    #[new]
    fn new(numbering: Py<PyAny>, play: &str, has_endings: bool) -> Result<Self> {
        Ok(Self { numbering, play: choose("play", play, &PLAYS)?, has_endings })
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        parts: Vec<usize>,
        of: Option<&str>,
        move_limit: usize,
        budget: &Budget,
    ) -> Result<SolutionFields<'py>> {
        let wanted = read_quantity(of)?;
        let solution = self.ask(py, wanted, budget, |solver, rules| {
            solver.with_move_limit(move_limit).solve_custom(rules, &rules.positions(&parts))
        })?;
        check_has(wanted, quantity_of(solution.value()))?;
        let numbering = self.numbering.bind(py);
        let to_part = |part: &Numbered| numbering.call_method1("position", (part.number,));
        Ok(SolutionFields::new(py, &solution, to_part)?)
    }

    /// The name of the quantity that was found, and the value of each position.
    fn values<'py>(
        &self,
        py: Python<'py>,
        positions: Vec<usize>,
        of: Option<&str>,
        budget: &Budget,
    ) -> Result<(&'static str, Arrays<'py>)> {
        let wanted = read_quantity(of)?;
        let values = self.ask(py, wanted, budget, |solver, rules| {
            solver.values_custom(rules, &rules.positions(&positions))
        })?;
        let found = values.first().map_or(Quantity::Outcome, quantity_of);
        check_has(wanted, found)?;
        let quantity = wanted.unwrap_or(found);
        Ok((quantity_name(quantity), Arrays::new(py, Source::List(&values), quantity, budget)?))
    }
}

impl Function {
    fn ask<T>(
        &self,
        py: Python<'_>,
        wanted: Option<Quantity>,
        budget: &Budget,
        question: impl FnOnce(Solver, &FunctionRules) -> sprague::Result<T>,
    ) -> Result<T> {
        budget.run_attached(py, |limits, watch| {
            let rules = FunctionRules {
                py,
                function: self,
                numbering: Rc::new(self.numbering.clone_ref(py)),
                started: Instant::now(),
                time_limit: budget.time_limit,
                watch,
            };
            let mut solver = Solver::new().with_budget(limits.clone());
            if wanted == Some(Quantity::Outcome) {
                solver = solver.outcomes_only();
            }
            Ok(question(solver, &rules)?)
        })
    }
}

fn quantity_of(value: &Value) -> Quantity {
    if value.grundy().is_some() {
        Quantity::Grundy
    } else if value.score().is_some() {
        Quantity::Score
    } else {
        Quantity::Outcome
    }
}

/// Only play can show whether a function's game has Grundy values.
fn check_has(wanted: Option<Quantity>, found: Quantity) -> Result<()> {
    match wanted {
        Some(Quantity::Grundy) if found != Quantity::Grundy => Err(Failure::input(
            "this game has no Grundy values: they need normal play, no endings and no cycles",
        )),
        Some(Quantity::Score) if found != Quantity::Score => {
            Err(Failure::input("this game is not played for a score; that takes scoring=True"))
        }
        Some(Quantity::Genus) => Err(Failure::input("a genus needs a game from rules")),
        _ => Ok(()),
    }
}

/// The rules of one question. After an exception they have no moves, until the library sees that it must stop.
struct FunctionRules<'a> {
    py: Python<'a>,
    function: &'a Function,
    numbering: Rc<Py<PyAny>>,
    started: Instant,
    time_limit: Option<Duration>,
    watch: &'a Watch,
}

impl FunctionRules<'_> {
    fn position(&self, number: usize) -> Numbered {
        Numbered { number, numbering: self.numbering.clone() }
    }

    fn positions(&self, numbers: &[usize]) -> Vec<Numbered> {
        numbers.iter().map(|&number| self.position(number)).collect()
    }

    /// Calls Python, unless the work has been stopped. An exception stops it.
    fn attempt<T>(&self, call: impl FnOnce(&Bound<'_, PyAny>) -> Result<T>) -> Option<T> {
        // The library looks at the clock only after many positions, and a function may be slow at each.
        if let Some(limit) = self.time_limit
            && self.started.elapsed() >= limit
        {
            let message = format!("the time limit of {} s was reached", limit.as_secs_f64());
            self.watch.fail(Failure::undecided(ErrorKind::TimeLimit, &message));
        }
        if self.watch.has_failed() {
            return None;
        }
        call(self.numbering.bind(self.py)).map_err(|failure| self.watch.fail(failure)).ok()
    }
}

/// A move to one position, or its gain with the parts that it leaves.
#[derive(FromPyObject)]
enum Choice {
    Plain(usize),
    Sum(i64, Vec<usize>),
}

impl Rules for FunctionRules<'_> {
    type Position = Numbered;

    fn moves(&self, position: &Numbered, moves: &mut Moves<Numbered>) {
        let choices: Option<Vec<Choice>> = self.attempt(|numbering| {
            Ok(numbering.call_method1(intern!(self.py, "moves"), (position.number,))?.extract()?)
        });
        for choice in choices.unwrap_or_default() {
            match choice {
                Choice::Plain(number) => moves.add(self.position(number)),
                Choice::Sum(gain, parts) => moves.add_sum(self.positions(&parts), gain),
            }
        }
    }

    fn play(&self) -> Play {
        self.function.play
    }

    fn ending(&self, position: &Numbered) -> Option<Outcome> {
        if !self.function.has_endings {
            return None;
        }
        self.attempt(|numbering| {
            let word = numbering.call_method1(intern!(self.py, "ending"), (position.number,))?;
            word.extract::<Option<&str>>()?.map(read_outcome).transpose()
        })?
    }
}

/// A position's number, with the numbering that can show it.
#[derive(Clone)]
struct Numbered {
    number: usize,
    numbering: Rc<Py<PyAny>>,
}

impl PartialEq for Numbered {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Numbered {}

impl Hash for Numbered {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

impl fmt::Display for Numbered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = Python::attach(|py| {
            self.numbering.call_method1(py, "label", (self.number,))?.extract::<String>(py)
        });
        // A `__repr__` that fails is no reason to lose the answer.
        f.pad(&escaped(label.as_deref().unwrap_or("a position")))
    }
}
