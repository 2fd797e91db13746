//! A game's positions as cases, where the ranges are no box with one table or law: lists, texts, sums, or
//! many values of a param. Each position is solved on its own, as `solve` would.
//!
//! | Module | Job |
//! |---|---|
//! | `cases` | Says which positions are tried, and in what order. |
//! | `choice` | Holds a position as offsets from the start of its ranges. |
//! | `smallest`, `random` | Make the smallest choices, and random ones. |
//! | `losses` | Finds a loss that is like a given position. |
//! | `edits` | Makes a choice smaller. |
//! | `answers` | Solves a position. |

mod answers;
mod cases;
mod choice;
mod edits;
mod losses;
mod random;
mod smallest;

use std::cell::RefCell;

use num_bigint::BigUint;
use sprague_core::{Meter, Work};
use sprague_engine::{Filter, Places};
use sprague_rules::{Evaluator, Formula, Game, Position};

use super::target::Target;
use super::template::Template;
use super::words::{OutcomeWords, no_word_for_draws};
use crate::{Analysis, Error, Outcome, Quantity, Ranges, Result};
use answers::{Answer, Answers};
pub(super) use cases::Cases;
use choice::{Choice, Choices, Offsets};
use edits::Edit;

/// A case that is not needed is passed over if its answer takes more work than this, half a second.
const SPARE_CASE_WORK: Work = 1 << 29;

/// A position or a sum, with its right answer.
pub(super) struct Case {
    choice: Choice,
    pub(super) parts: Vec<Position>,
    answer: Answer,
}

impl Case {
    pub(super) fn evidence(&self) -> crate::Evidence {
        self.answer.evidence
    }
}

pub(super) struct Solved<'a> {
    ranges: &'a Ranges,
    game: &'a Game,
    choices: Choices<'a>,
    template: &'a Template,
    /// Without words for the outcomes, a position's value is expected.
    words: Option<&'a OutcomeWords>,
    meter: &'a Meter,
    // A target is shared while cases are run, though only the thread that started the check uses it.
    answers: RefCell<Answers<'a>>,
    filter: RefCell<Filter<'a>>,
    evaluator: RefCell<Evaluator<'a>>,
}

impl<'a> Solved<'a> {
    /// The `condition` is that of the ranges, and the analysis is of their game.
    pub(super) fn new(
        analysis: &'a mut Analysis,
        ranges: &'a Ranges,
        condition: Option<&'a Formula>,
        template: &'a Template,
        words: Option<&'a OutcomeWords>,
        meter: &'a Meter,
    ) -> Result<Self> {
        let game = &ranges.game.0;
        let quantity = game.quantity(words.map(|_| Quantity::Outcome))?;
        Ok(Self {
            ranges,
            game,
            choices: Choices::of(&ranges.selection),
            template,
            words,
            meter,
            answers: RefCell::new(Answers { analysis, quantity, meter }),
            filter: RefCell::new(Filter::new(game, condition, meter)),
            evaluator: RefCell::new(Evaluator::new(game, meter)),
        })
    }

    /// One part, unless it is outside the game or fails the condition.
    fn part(&self, params: &Offsets, offsets: &Offsets) -> Result<Option<Position>> {
        let fields = self.choices.fields(params, offsets);
        let part = self.game.complete(fields, &mut self.evaluator.borrow_mut())?;
        self.meter.spend(Places::work_of(std::slice::from_ref(&part)))?;
        Ok(self.filter.borrow_mut().keeps_part(&part)?.then_some(part))
    }

    /// The same for all the parts of a choice.
    fn parts(&self, choice: &Choice) -> Result<Option<Vec<Position>>> {
        let mut parts = Vec::new();
        for offsets in &choice.parts {
            let Some(part) = self.part(&choice.params, offsets)? else { return Ok(None) };
            parts.push(part);
        }
        Ok(self.filter.borrow_mut().keeps_whole(&parts)?.then_some(parts))
    }

    /// The same with the answer.
    fn case(&self, choice: Choice) -> Result<Option<Case>> {
        let choice = self.choices.sorted(choice);
        let Some(parts) = self.parts(&choice)? else { return Ok(None) };
        let answer = self.answers.borrow_mut().of(&parts)?;
        Ok(Some(Case { choice, parts, answer }))
    }

    /// The same for a case that can be done without, if its answer is slow or cannot be told.
    fn case_in_reach(&self, choice: Choice) -> Result<Option<Case>> {
        match self.meter.attempt(SPARE_CASE_WORK, || self.case(choice)) {
            Ok(case) => Ok(case.flatten().filter(|case| self.expected_text(&case.answer).is_ok())),
            Err(error) if error.is_about_budget() => Err(error),
            Err(_) => Ok(None),
        }
    }

    fn expected_text(&self, answer: &Answer) -> Result<String> {
        let needs_value = self.answers.borrow().quantity != Quantity::Outcome;
        match (self.words, &answer.value) {
            (Some(words), _) if answer.outcome == Outcome::Draw && !words.has_draw() => {
                Err(no_word_for_draws())
            }
            (Some(words), _) => Ok(format!("{}\n", words.of(answer.outcome))),
            (None, _) if !needs_value => Ok(format!("{}\n", answer.outcome)),
            (None, Some(value)) => Ok(format!("{value}\n")),
            (None, None) => Err(Error::input(
                "play can repeat from some positions of this range, so they have no Grundy values; \
                 check who wins, with --win and --loss",
            )),
        }
    }

    /// The case that an edit leads to, if it is smaller. With `seeks_loss` it moves on to a loss.
    fn after(&self, case: &Case, edit: &Edit, seeks_loss: bool) -> Option<Case> {
        let is_smaller = |choice: &Choice| extent(choice) < extent(&case.choice);
        let choice = self.choices.edited(&case.choice, edit);
        if !is_smaller(&choice) {
            return None;
        }
        let edited = self.case_in_reach(choice).ok()??;
        if !seeks_loss {
            return Some(edited);
        }
        if edited.answer.outcome == Outcome::Loss {
            return None;
        }
        let loss = self.nearest_loss(&edited).ok()??;
        if is_smaller(&loss.choice) && self.expected_text(&loss.answer).is_ok() {
            Some(loss)
        } else {
            None
        }
    }
}

/// What shrinking lowers: first the length, and then the numbers.
fn extent(choice: &Choice) -> (usize, BigUint) {
    (choice.length(), choice.size())
}

impl Target for Solved<'_> {
    type Case = Case;

    // The analysis learns from each answer. A larger batch would hold more long inputs at once.
    const BATCH: Option<usize> = Some(4);

    fn input(&self, case: &Case) -> Result<String> {
        self.template.fill(&case.parts, self.meter)
    }

    fn expected(&self, case: &Case) -> Result<String> {
        self.expected_text(&case.answer)
    }

    fn smaller(&self, case: &Case, skip: usize) -> impl Iterator<Item = Option<Case>> {
        // An edit of a loss nearly always wins, and the failure may need a loss.
        let ways: &[bool] =
            if case.answer.outcome == Outcome::Loss { &[false, true] } else { &[false] };
        let edits = self.choices.edits(&case.choice).into_iter();
        let steps = edits.flat_map(move |edit| ways.iter().map(move |&way| (edit.clone(), way)));
        steps.skip(skip).map(move |(edit, seeks_loss)| self.after(case, &edit, seeks_loss))
    }
}
