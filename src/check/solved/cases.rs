//! The order in which positions are tried: the smallest, then random ones of rising size, then the largest.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::vec;

use num_bigint::BigUint;
use sprague_core::wording::{counted, quoted};
use sprague_core::{MemoryClaim, Work};
use sprague_engine::{Places, Selection};
use sprague_rules::{Evaluator, Position};

use super::answers::Answer;
use super::choice::{Bounds, Choice};
use super::random::{FULL_SCALE, Sketch};
use super::{Case, Solved};
use crate::check::positions::{ALWAYS_WHOLE, PLACES_A_CASE, SMALLEST};
use crate::random::Rng;
use crate::{Error, ErrorKind, Evidence, Outcome, Quantity, Result};

/// Each answer may take this much work, which is about a tenth of a second.
const WORK_A_CASE: Work = 1 << 27;
/// Beyond that they share this much, about a quarter of a minute, for a long search or for finding a law.
const SHARED_WORK: Work = 1 << 34;
/// A random input is given up once this many items have been drawn for it in vain.
const MOST_WASTED_ITEMS: usize = 1 << 18;
/// A sum is given up once one of its parts has been left out this many times running.
const MOST_MISSES: usize = 1000;
/// A part, a number or a letter takes about this much memory in all the cases that are held at once.
const BYTES_AN_ITEM: u64 = 512;

/// The cases of a check. They end early, at one that has no answer.
pub(in crate::check) struct Cases<'t, 'a> {
    target: &'t Solved<'a>,
    /// The first cases are solved before any is run, since they show whether play can repeat.
    first: vec::IntoIter<(Choice, Answer)>,
    pub(in crate::check) is_exhaustive: bool,
    /// How many random cases are wanted, how many have had their turn, and how many could not be drawn.
    count: u32,
    turn: u32,
    pub(in crate::check) missing: u32,
    rng: Rng,
    seen: HashSet<u64>,
    hasher: RandomState,
    shared_work: Work,
    claim: MemoryClaim,
    /// The evidence of each case so far.
    pub(in crate::check) evidence: Vec<Evidence>,
    /// Why the cases ended early.
    obstacle: Option<Error>,
}

impl<'t, 'a> Cases<'t, 'a> {
    pub(in crate::check) fn new(target: &'t Solved<'a>, seed: u64, count: u32) -> Result<Self> {
        let places = Places::of(target.choices.selection);
        let mut cases = Self {
            target,
            first: Vec::new().into_iter(),
            is_exhaustive: places.count() <= count.max(ALWAYS_WHOLE).into(),
            count,
            turn: 0,
            missing: 0,
            rng: Rng::new(seed),
            seen: HashSet::new(),
            hasher: RandomState::new(),
            shared_work: SHARED_WORK,
            claim: target.meter.claim("the inputs"),
            evidence: Vec::new(),
            obstacle: None,
        };
        let largest = cases.largest_length()?;
        let choices = if cases.is_exhaustive {
            cases.claim.resize(places.count() * largest * size_of::<BigUint>() as u64)?;
            cases.every_choice(&places)?
        } else {
            cases.claim.resize(largest * BYTES_AN_ITEM)?;
            target.choices.rising().take(SMALLEST * PLACES_A_CASE).collect()
        };
        let mut first = Vec::new();
        cases.obstacle = cases.solve_first(choices, &mut first).err();
        target.meter.check()?;
        // As in a table, one cycle leaves only the outcomes.
        if first.iter().any(|(_, answer)| answer.value.is_none()) {
            target.answers.borrow_mut().quantity = Quantity::Outcome;
        }
        cases.first = first.into_iter();
        Ok(cases)
    }

    /// The [length](Choice::length) of the largest input. It fails if even short lists make that too great.
    fn largest_length(&self) -> Result<u64> {
        let choices = &self.target.choices;
        let parts = *choices.part_counts.end();
        let longest = |bounds| *choices.lengths_among(parts, bounds).end() as u64 * parts as u64;
        if choices.part.iter().any(|bounds| longest(bounds) > Selection::MOST_ITEMS as u64) {
            return Err(Error::input(
                "the parts of one input would have more than 10^7 items; ask for fewer parts or \
                 shorter lists",
            ));
        }
        Ok(parts as u64 + choices.part.iter().map(longest).sum::<u64>())
    }

    fn every_choice(&self, places: &Places) -> Result<Vec<Choice>> {
        let Solved { game, choices, meter, .. } = self.target;
        let evaluator = &mut Evaluator::new(game, meter);
        let mut all = Vec::new();
        for number in 0..places.count() {
            meter.check()?;
            all.extend(choices.locate(&places.parts(&places.nth(number), game, evaluator)?));
        }
        all.sort_by_cached_key(Choice::size);
        Ok(all)
    }

    fn solve_first(
        &mut self,
        choices: Vec<Choice>,
        first: &mut Vec<(Choice, Answer)>,
    ) -> Result<()> {
        for choice in choices {
            if !self.is_exhaustive && first.len() == SMALLEST {
                break;
            }
            self.target.meter.progress(first.len() as u64, None, "answers")?;
            if let Some(parts) = self.target.parts(&choice)? {
                self.is_new(&choice);
                first.push((choice, self.answer(&parts)?));
            }
        }
        Ok(())
    }

    /// Notes a choice, and says whether that is for the first time.
    fn is_new(&mut self, choice: &Choice) -> bool {
        self.seen.insert(self.hasher.hash_one(choice))
    }

    /// Solves a position with the work that is left.
    fn answer(&mut self, parts: &[Position]) -> Result<Answer> {
        let Solved { answers, meter, ranges, .. } = self.target;
        let found =
            meter.attempt(WORK_A_CASE + self.shared_work, || answers.borrow_mut().of(parts));
        let cause = match found {
            Ok(Some(answer)) => {
                let extra_work = answer.work.saturating_sub(WORK_A_CASE);
                self.shared_work = self.shared_work.saturating_sub(extra_work);
                return Ok(answer);
            }
            Ok(None) => Error::out_of_reach("it needs more work than a check allows"),
            Err(error) if error.stops_one_method() => error,
            Err(error) => return Err(error),
        };
        let position = quoted(&ranges.describe(parts));
        Err(cause.within(&format!("the right answer at {position} is out of reach")))
    }

    fn next_case(&mut self) -> Result<Option<Case>> {
        if let Some((choice, answer)) = self.first.next() {
            return Ok(self.target.parts(&choice)?.map(|parts| Case { choice, parts, answer }));
        }
        while self.obstacle.is_none() && !self.is_exhaustive && self.turn <= self.count {
            self.turn += 1;
            if self.turn > self.count {
                return self.largest();
            }
            match self.random()? {
                Some(case) => return Ok(Some(case)),
                None => self.missing += 1,
            }
        }
        Ok(None)
    }

    /// The case with the most parts, the longest lists and the last items, unless it is left out.
    fn largest(&mut self) -> Result<Option<Case>> {
        let choices = &self.target.choices;
        let part_count = *choices.part_counts.end();
        let last = |bounds: &Bounds| {
            vec![bounds.last_offset.clone(); *choices.lengths_among(part_count, bounds).end()]
        };
        let parts = vec![choices.part.iter().map(last).collect(); part_count];
        let choice = Choice { params: choices.params.iter().map(last).collect(), parts };
        match self.target.parts(&choice)? {
            Some(parts) if self.is_new(&choice) => {
                Ok(Some(Case { answer: self.answer(&parts)?, choice, parts }))
            }
            _ => Ok(None),
        }
    }

    /// Draws a case. Half are moved on to a loss, and a quarter to just beside one.
    fn random(&mut self) -> Result<Option<Case>> {
        let Some((choice, parts)) = self.new_position()? else { return Ok(None) };
        let drawn = Case { answer: self.answer(&parts)?, choice, parts };
        let quarter = self.rng.uniform(1..=4);
        if quarter == 1 || drawn.answer.outcome == Outcome::Loss {
            return Ok(Some(drawn));
        }
        let Some(mut moved) = self.target.loss_like(&drawn, &mut self.rng)? else {
            return Ok(Some(drawn));
        };
        if quarter == 2
            && let Some(beside) = self.target.nudged(&moved.choice, &mut self.rng)
        {
            moved = self.target.case_in_reach(beside)?.unwrap_or(moved);
        }
        Ok(Some(if self.is_new(&moved.choice) { moved } else { drawn }))
    }

    /// Draws a position that has not been tried. The scale rises to be full for the last quarter of them.
    fn new_position(&mut self) -> Result<Option<(Choice, Vec<Position>)>> {
        let rising = FULL_SCALE * 4 * u64::from(self.turn) / (3 * u64::from(self.count));
        let mut scale = rising.clamp(1, FULL_SCALE);
        let mut items = 0;
        for _ in 0..PLACES_A_CASE {
            if items > MOST_WASTED_ITEMS {
                break;
            }
            let Some(choice) = self.draw(scale, &mut items)? else { continue };
            let Some(parts) = self.target.parts(&choice)? else { continue };
            if self.is_new(&choice) {
                return Ok(Some((choice, parts)));
            }
            // The small positions are running out.
            scale = (scale + 1).min(FULL_SCALE);
        }
        Ok(None)
    }

    /// Draws each part until it is kept, since a long sum would never be kept by chance. Counts the `items`.
    fn draw(&mut self, scale: u64, items: &mut usize) -> Result<Option<Choice>> {
        let target = self.target;
        let sketch = Sketch::new(&target.choices, scale, &mut self.rng);
        let mut parts = Vec::new();
        let (mut misses, mut wasted_items) = (0, 0);
        while parts.len() < sketch.part_count {
            let part = sketch.part(&mut self.rng);
            let length = 1 + part.iter().map(Vec::len).sum::<usize>();
            *items += length;
            if target.part(&sketch.params, &part)?.is_some() {
                parts.push(part);
                (misses, wasted_items) = (0, 0);
                continue;
            }
            (misses, wasted_items) = (misses + 1, wasted_items + length);
            // Another sketch may suit a lone part better than another draw from this one.
            if sketch.part_count == 1 || misses > MOST_MISSES || wasted_items > MOST_WASTED_ITEMS {
                return Ok(None);
            }
        }
        Ok(Some(target.choices.sorted(Choice { params: sketch.params, parts })))
    }

    /// The error that ends a check in which `passed` inputs passed, and none failed.
    pub(in crate::check) fn take_error(&mut self, passed: usize) -> Option<Error> {
        let Some(error) = self.obstacle.take() else {
            let empty = || Error::input("no position of the game was found in this range");
            return (passed == 0).then(empty);
        };
        if !matches!(error.kind(), ErrorKind::OutOfReach | ErrorKind::MemoryLimit) {
            return Some(error);
        }
        let message = format!(
            "the check is not complete: the program passed {}, but {error}\n\
             = help: narrow the ranges; a law that is not proved answers only under --trust-conjecture",
            counted(passed, "input")
        );
        Some(Error::new(error.kind(), message))
    }
}

impl Iterator for Cases<'_, '_> {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        let next = self.next_case();
        let checked = |case: Case| self.target.expected_text(&case.answer).map(|_| case);
        match next.and_then(|case| case.map(checked).transpose()) {
            Ok(case) => case.inspect(|case| self.evidence.push(case.answer.evidence)),
            Err(error) => {
                (self.first, self.obstacle) = (Vec::new().into_iter(), Some(error));
                None
            }
        }
    }
}
