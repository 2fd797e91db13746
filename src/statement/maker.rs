//! Making inputs with their answers, as large as those answers are in reach.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use sprague_core::wording::{joined, quoted};
use sprague_core::{Meter, Work};
use sprague_rules::Play;
use sprague_rules::format::{Entry, Finding, Form, Repeat};

use super::Statement;
use super::end_mark::end_mark;
use super::fill::Filler;
use super::input::{Block, Input};
use super::judgement::Judgement;
use super::losses::{Record, WAYS};
use super::size::Size;
use super::solver::Solver;
use crate::input::bound;
use crate::{Error, Evidence, Outcome, Result};

/// An input may take this much work, which is about a quarter of a second, and this much for each word.
const WORK_AN_INPUT: Work = 1 << 28;
const WORK_A_WORD: Work = 20_000;
/// Beyond that, each may take half of what is left of this, for a long search or for finding a law.
const SHARED_WORK: Work = 1 << 34;
/// A law is sought for an input of this size.
const TRIAL_SIZE: Size = Size::new(u64::BITS, 8, 2);
/// Small inputs are few, so after this many draws a repeated one is accepted.
const DRAWS_FOR_A_NEW_INPUT: usize = 10;

/// An input with its answer.
pub(crate) struct Test {
    pub(super) input: Input,
    pub(crate) text: String,
    pub(crate) expected: String,
    pub(crate) evidence: Evidence,
    /// Whether an earlier test has had the same input.
    pub(crate) is_repeat: bool,
}

pub(crate) struct Maker<'f> {
    pub(super) filler: Filler<'f>,
    pub(super) solver: Solver<'f>,
    pub(super) meter: Meter,
    /// The most bytes that an answer may have.
    pub(crate) most_output: usize,
    /// The size that the limits allow, the size that may still be in reach, and the size that has been answered.
    pub(crate) limits: Size,
    reach: Size,
    answered: Size,
    /// Why some input was out of reach, if one was.
    obstacle: Option<Error>,
    /// The greatest number that each name has had, or the greatest length of a word.
    greatest: Vec<Option<i64>>,
    shared_work: Work,
    has_looked_for_law: bool,
    /// How many more wins than losses there have been.
    pub(super) surplus: i64,
    pub(super) records: [Record; WAYS],
    end_mark: Option<Block>,
    seen: HashSet<u64>,
    hasher: RandomState,
}

impl<'f> Maker<'f> {
    pub(crate) fn new(statement: &'f Statement, seed: u64, meter: &Meter) -> Result<Self> {
        let mut maker = Self {
            filler: Filler::new(statement.walk(meter), seed),
            solver: statement.solver(meter)?,
            meter: meter.clone(),
            most_output: usize::MAX,
            limits: Size::FULL,
            reach: Size::FULL,
            answered: Size::default(),
            obstacle: None,
            greatest: vec![None; statement.format.names.len()],
            shared_work: SHARED_WORK,
            has_looked_for_law: false,
            surplus: 0,
            records: Default::default(),
            end_mark: end_mark(&statement.format, meter)?,
            seen: HashSet::new(),
            hasher: RandomState::new(),
        };
        maker.solver.has_many_settings = true;
        maker.draw(Size { is_extreme: true, ..Size::new(u64::BITS, 2, 1) })?;
        maker.limits = maker.filler.widest;
        Ok(maker)
    }

    /// Answers a short input of the largest numbers. Any law is then found at once, and serves every size.
    fn look_for_law(&mut self) -> Result<()> {
        let (surplus, size) =
            (self.surplus, Size { is_extreme: true, ..self.limits.zip(TRIAL_SIZE, u32::min) });
        self.attempt(size)?.ok();
        (self.surplus, self.has_looked_for_law) = (surplus, true);
        Ok(())
    }

    /// Makes a test of this size, or a smaller one if its answer is out of reach.
    pub(crate) fn test(&mut self, size: Size) -> Result<Test> {
        if !self.has_looked_for_law && !size.is_tiny() {
            self.look_for_law()?;
        }
        let mut draws = 0;
        loop {
            let size = size.zip(self.reach, u32::min).zip(self.limits, u32::min);
            let surplus = self.surplus;
            match self.attempt(size)? {
                Ok(test) if test.expected.len() > self.most_output && size.cases > 0 => {
                    self.limits.cases = size.cases - 1
                }
                Ok(mut test) => {
                    test.is_repeat = !self.seen.insert(self.hasher.hash_one(&test.text));
                    draws += 1;
                    if !test.is_repeat || draws == DRAWS_FOR_A_NEW_INPUT {
                        self.note(size, &test.input);
                        return Ok(test);
                    }
                }
                Err(obstacle) => self.lower_reach(size, obstacle)?,
            }
            self.surplus = surplus;
        }
    }

    fn note(&mut self, size: Size, input: &Input) {
        self.answered = self.answered.zip(size, u32::max);
        input.root.clone().change_all(self.filler.walk.format, 0, &mut |entry, numbers| {
            let own = if let Form::Word { .. } = entry.form {
                Some(numbers.len() as i64)
            } else {
                numbers.iter().copied().max()
            };
            self.greatest[entry.name] = self.greatest[entry.name].max(own);
        });
    }

    /// Lowers each kind of range in which `size` is beyond what has been answered, or all if it is in none.
    fn lower_reach(&mut self, size: Size, obstacle: Error) -> Result<()> {
        let is_beyond = size.zip(self.answered, u32::min) != size;
        let lowered = |own: u32, answered: u32| match is_beyond {
            true if own > answered => own.midpoint(answered),
            true => u32::MAX,
            false => own.saturating_sub(1),
        };
        let mut reach = self.reach.zip(size.zip(self.answered, lowered), u32::min);
        // The number of cases is the least likely cause, so it is lowered last.
        if size.numbers > self.answered.numbers || size.lengths > self.answered.lengths {
            reach.cases = self.reach.cases;
        }
        if size.zip(reach, u32::min) == size {
            return Err(obstacle.within("even the smallest input is out of reach"));
        }
        (self.reach, self.answered) = (reach, self.answered.zip(reach, u32::min));
        self.obstacle.get_or_insert(obstacle);
        Ok(())
    }

    /// Says how far the tests went, if the limits were out of reach.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let obstacle = self.obstacle.as_ref()?;
        let format = self.filler.walk.format;
        let reached = |entry: &Entry| {
            let what = if let Form::Word { .. } = entry.form { "the length of " } else { "" };
            let (name, greatest) =
                (quoted(&format.names[entry.name].text), bound(self.greatest[entry.name]?.into()));
            Some(format!("{what}{name} up to {greatest}"))
        };
        let reached = joined(format.entries().filter_map(reached), ", ");
        Some(format!(
            "the limits were out of reach, so the inputs have only {reached}\n= note: {obstacle}"
        ))
    }

    /// Makes a test with the work that it may have. The inner error says why its answer is out of reach.
    fn attempt(&mut self, size: Size) -> Result<Result<Test>> {
        let (meter, mut input) = (self.meter.clone(), self.draw(size)?);
        let (before, own_work) =
            (meter.spent(), WORK_AN_INPUT + WORK_A_WORD * input.root.size() as Work);
        let answered =
            meter.attempt(own_work + self.shared_work / 2, || meter.aside(|| self.judge(&input)));
        self.shared_work -=
            (meter.spent() - before).saturating_sub(own_work).min(self.shared_work / 2);
        let mut judgement = match answered {
            Ok(Some(judgement)) => judgement,
            Ok(None) => return Ok(Err(too_much_work())),
            Err(error) if error.stops_one_method() => return Ok(Err(error)),
            Err(error) => return Err(error),
        };
        let format = self.filler.walk.format;
        if self.filler.walk.game.play != Play::Scoring || format.prints(Finding::Wins) {
            let mut losses = judgement.values().map(|value| value.outcome() == Outcome::Loss);
            let balanced = meter.aside(|| {
                self.balance(0, &mut input.root, &mut losses, meter.spent())?;
                self.judge(&input)
            });
            drop(losses);
            judgement = match balanced {
                Err(error) if error.stops_one_method() => return Ok(Err(error)),
                judgement => judgement?,
            };
        }
        Ok(Ok(self.as_test(input, &judgement)))
    }

    pub(super) fn judge(&mut self, input: &Input) -> Result<Judgement> {
        Judgement::of(input, "", &mut self.filler.walk, &mut self.solver)
    }

    pub(super) fn as_test(&self, input: Input, judgement: &Judgement) -> Test {
        let text = input.to_text(self.filler.walk.format);
        Test {
            input,
            text,
            expected: judgement.output().into(),
            evidence: judgement.evidence(),
            is_repeat: false,
        }
    }

    /// Draws an input, with whatever outcomes come.
    pub(super) fn draw(&mut self, size: Size) -> Result<Input> {
        (self.filler.size, self.filler.shares) = (size, 1);
        Ok(Input { root: self.draw_block(0)?, end_mark: self.end_mark.clone() })
    }

    fn draw_block(&mut self, depth: usize) -> Result<Block> {
        let Some(mut block) = self.filler.draw(depth)? else {
            return Err(Error::input(
                "no input could be drawn that keeps to the limits of `read` and is a position",
            ));
        };
        let count =
            match self.filler.walk.format.sections.get(depth + 1).map(|section| section.repeat) {
                Some(Repeat::Counted(name)) => {
                    usize::try_from(self.filler.walk.scope.get(name).number().max(0))
                        .map_err(|_| Error::out_of_reach("an input would have too many cases"))?
                }
                Some(_) => self.filler.count_of_cases(),
                None => return Ok(block),
            };
        block.blocks = self.sharing(count, |maker| {
            (0..count).map(|_| maker.draw_block(depth + 1)).collect::<Result<_>>()
        })?;
        Ok(block)
    }

    /// Does some work on `count` blocks that share the room of the one around them.
    pub(super) fn sharing<T>(&mut self, count: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let shares = self.filler.shares;
        self.filler.shares = shares.saturating_mul(count.max(1) as u64);
        let result = work(self);
        self.filler.shares = shares;
        result
    }
}

fn too_much_work() -> Error {
    Error::out_of_reach(
        "a larger case needs more work than is allowed for one; a law that is not proved answers only under \
         --trust-conjecture",
    )
}
