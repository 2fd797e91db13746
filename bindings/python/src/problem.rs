//! A problem with an input and an output: one of the four contest problems, or rules with `read` and `print`.

use pyo3::prelude::*;
use sprague::Evidence;
use sprague::contest::{self, Judge, TestCase};
use sprague::statement::Statement;

use crate::budget::Budget;
use crate::failure::{Failure, Result};
use crate::game::Game;
use crate::integers::read_integer;
use crate::law::Law;
use crate::terms::read_language;
use crate::texts::{for_python, with_keywords};

#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Problem(pub(crate) Kind);

pub(crate) enum Kind {
    Contest(contest::Problem, Judge),
    Stated { game: sprague::Game, trusts_conjectures: bool },
}

/// What a result should be taken with.
#[derive(IntoPyObject)]
pub(crate) struct Doubts {
    evidence: String,
    warnings: Vec<String>,
}

impl Doubts {
    pub(crate) fn new(evidence: Evidence, warnings: &[String]) -> Self {
        let warnings = warnings.iter().map(|warning| with_keywords(warning)).collect();
        Self { evidence: evidence.to_string(), warnings }
    }

    /// A contest's kernel computes its answers, and has no rules to warn of.
    fn none() -> Self {
        Self::new(Evidence::Computed, &[])
    }
}

pub(crate) fn statement(
    game: &sprague::Game,
    trusts_conjectures: bool,
    budget: &sprague::Budget,
) -> sprague::Result<Statement> {
    Ok(Statement::of(game)?
        .with_conjectures_trusted(trusts_conjectures)
        .with_budget(budget.clone()))
}

#[pymethods]
impl Problem {
    #[staticmethod]
    fn named(name: &str) -> Option<Self> {
        let problem = name.parse().ok()?;
        Some(Self(Kind::Contest(problem, Judge::new(problem))))
    }

    #[staticmethod]
    fn stated(game: &Game, trusts_conjectures: bool) -> Result<Self> {
        Statement::of(&game.game)?;
        Ok(Self(Kind::Stated { game: game.game.clone(), trusts_conjectures }))
    }

    /// The same problem, counted modulo this number, or exactly for `None`.
    fn with_modulus(&self, modulus: Option<Bound<'_, PyAny>>) -> Result<Self> {
        let Kind::Contest(problem @ contest::Problem::NimCount, judge) = &self.0 else {
            return Err(Failure::input("modulus and exact apply only to nim-count"));
        };
        let modulus = modulus.as_ref().map(read_integer).transpose()?;
        Ok(Self(Kind::Contest(*problem, judge.clone().with_modulus(modulus)?)))
    }

    fn judge(
        &self,
        py: Python<'_>,
        input: &[u8],
        name: &str,
        budget: &Budget,
    ) -> Result<(String, Doubts)> {
        budget.run(py, |budget| match &self.0 {
            Kind::Contest(_, judge) => {
                let mut output = String::new();
                for answer in judge.clone().with_budget(budget.clone()).answers(input, name)? {
                    output += &format!("{}\n", answer?);
                }
                Ok((output, Doubts::none()))
            }
            Kind::Stated { game, trusts_conjectures } => {
                let judgement = statement(game, *trusts_conjectures, budget)?.judge(input, name)?;
                let doubts = Doubts::new(judgement.evidence(), judgement.warnings());
                Ok((judgement.output().to_owned(), doubts))
            }
        })
    }

    fn explain(
        &self,
        py: Python<'_>,
        input: &[u8],
        name: &str,
        as_json: bool,
        budget: &Budget,
    ) -> Result<String> {
        let report = budget.run(py, |budget| match &self.0 {
            Kind::Contest(_, judge) => {
                let explanation = judge.clone().with_budget(budget.clone()).explain(input, name)?;
                let mut bytes = Vec::new();
                let written = if as_json {
                    explanation.write_json(&mut bytes)
                } else {
                    explanation.write_text(&mut bytes)
                };
                written.map_err(PyErr::from)?;
                Ok(String::from_utf8_lossy(&bytes).into_owned())
            }
            Kind::Stated { game, trusts_conjectures } => {
                let judgement = statement(game, *trusts_conjectures, budget)?.judge(input, name)?;
                Ok(if as_json { judgement.to_json() } else { judgement.to_text() })
            }
        })?;
        Ok(if as_json { report.trim_end().to_owned() } else { for_python(&report) })
    }

    fn validate(
        &self,
        py: Python<'_>,
        input: &[u8],
        name: &str,
        budget: &Budget,
    ) -> Result<Option<String>> {
        budget.run(py, |budget| match &self.0 {
            Kind::Contest(problem, _) => Ok(problem.validate(input, name, budget)?),
            Kind::Stated { game, .. } => Ok(statement(game, false, budget)?.validate(input, name)?),
        })
    }

    /// Each input with its answer. The doubts include any shortfall.
    fn test_data(
        &self,
        py: Python<'_>,
        count: u32,
        seed: u64,
        budget: &Budget,
    ) -> Result<(Vec<(String, String)>, Doubts)> {
        budget.run(py, |budget| match &self.0 {
            Kind::Contest(problem, _) => {
                Ok((as_pairs(problem.test_data(seed, count, budget))?, Doubts::none()))
            }
            Kind::Stated { game, trusts_conjectures } => {
                let statement = statement(game, *trusts_conjectures, budget)?;
                let mut tests = statement.test_data(seed, count)?;
                let pairs = as_pairs(&mut tests)?;
                let mut warnings = tests.warnings();
                warnings.extend(tests.shortfall());
                Ok((pairs, Doubts::new(tests.evidence(), &warnings)))
            }
        })
    }

    /// A program to submit, the law that it applies, and any warnings.
    fn submission(
        &self,
        py: Python<'_>,
        language: &str,
        budget: &Budget,
    ) -> Result<(Option<String>, Law, Vec<String>)> {
        let language = read_language(language)?;
        let game = match &self.0 {
            Kind::Contest(problem, _) => &sprague::Game::named(problem.name()).map_err(|_| {
                Failure::input(format!("{problem} has no rules to write a program from"))
            })?,
            Kind::Stated { game, .. } => game,
        };
        let submission =
            budget.run(py, |budget| Ok(statement(game, false, budget)?.submission(language)?))?;
        let warnings = submission.warnings().iter().map(|warning| with_keywords(warning)).collect();
        Ok((submission.code().map(String::from), Law::new(submission.law().clone()), warnings))
    }
}

fn as_pairs(
    tests: impl Iterator<Item = sprague::Result<TestCase>>,
) -> sprague::Result<Vec<(String, String)>> {
    tests.map(|test| test.map(|test| (test.input().into(), test.answer().into()))).collect()
}

/// The name of each contest problem, and what it is about.
#[pyfunction]
pub(crate) fn problem_names() -> Vec<(&'static str, &'static str)> {
    contest::Problem::ALL.iter().map(|problem| (problem.name(), problem.description())).collect()
}
