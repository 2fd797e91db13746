//! A contest problem's input in, and the judge's output out.

mod coin_row;
mod lists;
mod nim_count;
mod split_pairs;
mod threshold;

use std::fmt;
use std::io::{self, Read, Write};

use num_bigint::BigUint;
use sprague_core::Meter;

use super::formats::read_case_count;
use super::problem::MODULUS;
use super::{Answer, Problem};
use crate::input::Numbers;
use crate::{Budget, Error, Integer, Result};

/// Answers the inputs of one problem.
///
/// An input is whole numbers in any line layout. It may be in UTF-16 if the `files` feature is on.
#[derive(Clone, Debug)]
pub struct Judge {
    problem: Problem,
    modulus: Option<BigUint>,
    budget: Budget,
}

impl Judge {
    /// A judge with the contest's own modulus and the default [`Budget`].
    pub fn new(problem: Problem) -> Self {
        Self { problem, modulus: Some(MODULUS.get().into()), budget: Budget::default() }
    }

    /// Holds each input to this budget.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Counts modulo this number, or exactly if it is `None`. Only `nim-count` counts.
    ///
    /// # Errors
    ///
    /// If the modulus is below 1.
    pub fn with_modulus(self, modulus: Option<Integer>) -> Result<Self> {
        if modulus.as_ref().is_some_and(|modulus| *modulus < 1.into()) {
            return Err(Error::input("the modulus must be at least 1"));
        }
        Ok(Self { modulus: modulus.map(|modulus| modulus.0.into_parts().1), ..self })
    }

    /// Answers each case of an input as it is read, and keeps no more of it than the problem needs.
    /// `name` stands for the input in errors.
    ///
    /// # Errors
    ///
    /// If the input is malformed or past the problem's limits, or the budget runs out. Such an error may
    /// also be the last item, even after the last answer, so read them all.
    pub fn answers<'a>(&self, input: impl Read + 'a, name: &str) -> Result<Answers<'a>> {
        let meter = Meter::start(&self.budget);
        let mut input = Numbers::new(input, name, &meter)?;
        let cases = match self.problem {
            Problem::SplitPairs => read_case_count(&mut input)?,
            _ => 1,
        };
        Ok(Answers { judge: self.clone(), input, meter, cases, answered: 0, has_ended: false })
    }

    /// Answers an input, and keeps the work that leads to the answer.
    ///
    /// ```
    /// use sprague::contest::{Judge, Problem};
    ///
    /// let explanation = Judge::new(Problem::NimCount).explain("3  2 4 5".as_bytes(), "the input")?;
    /// let mut json = Vec::new();
    /// explanation.write_json(&mut json)?;
    /// assert!(json.starts_with(br#"{"problem":"nim-count","answer":5,"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the input is malformed or past the problem's limits, or the budget runs out.
    pub fn explain(&self, input: impl Read, name: &str) -> Result<Explanation> {
        let meter = &Meter::start(&self.budget);
        let input = &mut Numbers::new(input, name, meter)?;
        Ok(Explanation(match self.problem {
            Problem::Threshold => Working::Threshold(threshold::Working::read(input, meter)?),
            Problem::NimCount => {
                let working = nim_count::Working::read(input, self.modulus.clone(), meter)?;
                Working::NimCount(working.into())
            }
            Problem::SplitPairs => Working::SplitPairs(split_pairs::Working::read(input, meter)?),
            Problem::CoinRow => Working::CoinRow(coin_row::Working::read(input, meter)?),
        }))
    }
}

/// The answers to an input, one for each case. It ends after the first error.
pub struct Answers<'a> {
    judge: Judge,
    input: Numbers<'a>,
    meter: Meter,
    cases: u64,
    answered: u64,
    has_ended: bool,
}

impl Answers<'_> {
    fn next_answer(&mut self) -> Result<Option<Answer>> {
        let input = &mut self.input;
        if self.answered == self.cases {
            input.finish(self.cases, "case")?;
            return Ok(None);
        }
        self.answered += 1;
        let answer = match self.judge.problem {
            Problem::SplitPairs => return split_pairs::answer(input, self.answered).map(Some),
            Problem::Threshold => threshold::answer(input, &self.meter)?,
            Problem::NimCount => nim_count::answer(input, self.judge.modulus.as_ref())?,
            Problem::CoinRow => coin_row::answer(input, &self.meter)?,
        };
        // These problems have one case, and their readers have seen the end of the input already.
        self.has_ended = true;
        Ok(Some(answer))
    }
}

impl Iterator for Answers<'_> {
    type Item = Result<Answer>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let answer = self.next_answer().transpose();
        if !matches!(answer, Some(Ok(_))) {
            self.has_ended = true;
        }
        answer
    }
}

impl fmt::Debug for Answers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answers").field("judge", &self.judge).finish_non_exhaustive()
    }
}

/// The answer to an input, with the work that leads to it.
pub struct Explanation(Working);

enum Working {
    Threshold(threshold::Working),
    NimCount(Box<nim_count::Working>),
    SplitPairs(split_pairs::Working),
    CoinRow(coin_row::Working),
}

impl Explanation {
    /// Writes the work for people, with long lists cut short.
    ///
    /// # Errors
    ///
    /// If a write fails.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.0 {
            Working::Threshold(working) => working.write_text(out),
            Working::NimCount(working) => working.write_text(out),
            Working::SplitPairs(working) => working.write_text(out),
            Working::CoinRow(working) => working.write_text(out),
        }
    }

    /// Writes the answer and all the work as one JSON object on one line.
    ///
    /// # Errors
    ///
    /// If a write fails.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        match &self.0 {
            Working::Threshold(working) => working.write_json(out),
            Working::NimCount(working) => working.write_json(out),
            Working::SplitPairs(working) => working.write_json(out),
            Working::CoinRow(working) => working.write_json(out),
        }
    }
}

impl fmt::Debug for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explanation").finish_non_exhaustive()
    }
}
