//! Testing a command or a Python function against the right answers.

use std::ffi::OsString;
use std::io;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use sprague::Analysis;
use sprague::check::{self, Exit, OutcomeWords, Program, Report, Run, Template};

use crate::budget::{Budget, Watch};
use crate::cli::check::process::CommandLine;
use crate::failure::Result;
use crate::positions::to_parts;
use crate::problem::{Doubts, Kind, Problem, statement};
use crate::ranges::Ranges;
use crate::texts::{for_python, with_keywords};

/// What is tested, and how.
#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Checker {
    checker: check::Checker,
    subject: Subject,
}

#[derive(FromPyObject)]
enum Subject {
    /// A program, and its arguments.
    Command(OsString, Vec<OsString>),
    /// A function from an input to its output, and to the text and traceback of any exception.
    Function(Py<PyAny>),
}

#[derive(IntoPyObject)]
struct ReportFields<'py> {
    counterexample: Option<FailedRunFields<'py>>,
    passed: u64,
    slowest: f64,
    is_exhaustive: bool,
    shortfall: Option<String>,
    seed: u64,
    doubts: Doubts,
    _text: String,
    _json: String,
}

#[derive(IntoPyObject)]
struct FailedRunFields<'py> {
    input: String,
    expected: String,
    output: String,
    errors: String,
    verdict: &'static str,
    parts: Vec<Bound<'py, PyAny>>,
}

#[pymethods]
impl Checker {
    #[new]
    fn new(subject: Subject, count: u32, seed: u64, run_limit: f64, is_strict: bool) -> Self {
        let run_limit = Duration::try_from_secs_f64(run_limit).unwrap_or(Duration::MAX);
        let checker = check::Checker::new().with_count(count).with_seed(seed);
        Self { checker: checker.with_run_limit(run_limit).with_strict_lines(is_strict), subject }
    }

    fn check_problem<'py>(
        &self,
        py: Python<'py>,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<ReportFields<'py>> {
        let report = self.run(py, budget, |program, budget| match &problem.0 {
            Kind::Contest(problem, _) => self.checker.check_problem(*problem, program, budget),
            Kind::Stated { game, trusts_conjectures } => self
                .checker
                .check_statement(&statement(game, *trusts_conjectures, budget)?, program),
        })?;
        Ok(ReportFields::new(py, &report, Vec::new())?)
    }

    /// `words` are what the program prints for a win, a loss and a draw.
    fn check_game<'py>(
        &self,
        py: Python<'py>,
        ranges: &Ranges,
        template: &str,
        words: Option<(String, String, Option<String>)>,
        trusts_conjectures: bool,
        budget: &Budget,
    ) -> Result<ReportFields<'py>> {
        let ranges = &ranges.ranges;
        let template = Template::for_ranges(ranges, template)?;
        let words = words.map(read_words).transpose()?;
        let mut analysis =
            Analysis::new(ranges.game()).with_conjectures_trusted(trusts_conjectures);
        let report = self.run(py, budget, |program, budget| {
            analysis.set_budget(budget.clone());
            self.checker.check_game(&mut analysis, ranges, &template, words.as_ref(), program)
        })?;
        let mut warnings = analysis.warnings();
        for name in template.hidden_variables(ranges) {
            warnings
                .push(format!("input= has no `{{{name}}}`, so the program is not told `{name}`"));
        }
        Ok(ReportFields::new(py, &report, warnings)?)
    }
}

impl Checker {
    fn run(
        &self,
        py: Python<'_>,
        budget: &Budget,
        check: impl Send + FnOnce(&Runnable, &sprague::Budget) -> sprague::Result<Report>,
    ) -> Result<Report> {
        match &self.subject {
            Subject::Command(name, arguments) => budget.run_beside(py, |budget| {
                Ok(check(&Runnable::Command(CommandLine { name, arguments }), budget)?)
            }),
            // On one thread the function is called on the caller's own, where Ctrl-C reaches it.
            Subject::Function(function) => budget.run_attached(py, |budget, watch| {
                let budget = budget.clone().with_threads(NonZeroUsize::MIN);
                Ok(check(&Runnable::Function(function, watch), &budget)?)
            }),
        }
    }
}

fn read_words((win, loss, draw): (String, String, Option<String>)) -> Result<OutcomeWords> {
    let words = OutcomeWords::new(&win, &loss)?;
    Ok(match draw {
        Some(draw) => words.with_draw(&draw),
        None => words,
    })
}

enum Runnable<'a> {
    Command(CommandLine<'a>),
    Function(&'a Py<PyAny>, &'a Watch),
}

impl Program for Runnable<'_> {
    fn run(
        &self,
        input: &str,
        time_limit: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Run> {
        match self {
            Self::Command(command) => command.run(input, time_limit, is_cancelled),
            Self::Function(function, watch) => {
                run_function(function, input, time_limit).map_err(|exception| {
                    watch.fail(exception);
                    io::ErrorKind::Interrupted.into()
                })
            }
        }
    }
}

/// A function cannot be cut short, so it fails for its time only once it has returned.
fn run_function(function: &Py<PyAny>, input: &str, time_limit: Duration) -> PyResult<Run> {
    let started = Instant::now();
    let (output, crash, traceback): (String, Option<String>, String) =
        Python::attach(|py| function.call1(py, (input,))?.extract(py))?;
    let exit = match crash {
        Some(crash) => Exit::Crashed(crash),
        None if started.elapsed() > time_limit => Exit::TimeLimit,
        None => Exit::Finished,
    };
    Ok(Run::new(exit, output).with_errors(traceback).with_time(started.elapsed()))
}

impl<'py> ReportFields<'py> {
    fn new(py: Python<'py>, report: &Report, mut warnings: Vec<String>) -> PyResult<Self> {
        warnings.extend_from_slice(report.warnings());
        let failed_run = report.counterexample().map(|wrong| FailedRunFields::new(py, wrong));
        Ok(Self {
            counterexample: failed_run.transpose()?,
            passed: report.passed(),
            slowest: report.slowest().as_secs_f64(),
            is_exhaustive: report.is_exhaustive(),
            shortfall: report.shortfall().map(with_keywords),
            seed: report.seed(),
            doubts: Doubts::new(report.evidence(), &warnings),
            _text: for_python(&report.to_text()),
            _json: report.to_json(),
        })
    }
}

impl<'py> FailedRunFields<'py> {
    fn new(py: Python<'py>, wrong: &check::Counterexample) -> PyResult<Self> {
        let run = wrong.run();
        Ok(Self {
            input: wrong.input().into(),
            expected: wrong.expected().into(),
            output: run.output().into(),
            errors: run.errors().into(),
            verdict: match run.exit() {
                Exit::Crashed(_) => "crashed",
                Exit::TimeLimit => "time_limit",
                Exit::OutputLimit => "output_limit",
                _ => "wrong_answer",
            },
            parts: to_parts(py, wrong.parts())?,
        })
    }
}
