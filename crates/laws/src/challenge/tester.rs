//! Testing a guess at one position, against what it says of that position's options.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use sprague_core::{Error, Meter, Outcome, Quantity, Result, Work};
use sprague_prover::Relation;
use sprague_rules::{Evaluator, Game, Parts, Play, Position};

use super::scores;
use crate::domain::KeyTest;
use crate::examples::Subject;
use crate::form::Form;
use crate::sample::{DRAW, LOSS, WIN, outcome_number};
use crate::survey::side_meter;

/// Reading a guess takes its usual work again for each this many words of a position.
const WORDS_A_READING: usize = 3;
/// A true formula may have no value in 64 bits once a number is this large.
const SMALLEST_OVERFLOWING: u64 = 1 << 32;

/// What a guess does at one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Test {
    Passed,
    /// It is wrong at this position, or at one of its options.
    Failed(Vec<i64>),
    Unfinished,
    NoPosition,
}

pub(super) struct Guess<'a> {
    pub(super) game: &'a Game,
    pub(super) form: &'a dyn Form,
    pub(super) quantity: Quantity,
    /// Says whether the guess is about a position.
    pub(super) is_in_domain: KeyTest<'a>,
    pub(super) meter: &'a Meter,
}

pub(super) struct Tester<'a> {
    guess: Guess<'a>,
    evaluator: Evaluator<'a>,
    /// The game's proved law, if it has one.
    pub(super) truth: Option<&'a Relation>,
    /// Whether what the guess calls a win may be a draw.
    pub(super) may_hide_draws: bool,
}

/// What the guess says of a position's options.
#[derive(Default)]
struct OptionValues {
    values: BTreeSet<BigUint>,
    /// The first loss that a move leaves as its only part.
    first_loss: Option<Vec<i64>>,
    /// Whether some option has no value here, since it was not reached, is outside the domain, or has parts
    /// that cannot be added.
    are_incomplete: bool,
    is_guess_undefined: bool,
}

impl<'a> Tester<'a> {
    pub(super) fn new(subject: Subject<'a>, form: &'a dyn Form, meter: &'a Meter) -> Self {
        let Subject { game, quantity, domain, .. } = subject;
        let is_in_domain = domain.tester(meter);
        Self {
            guess: Guess { game, form, quantity, is_in_domain, meter },
            evaluator: Evaluator::new(game, &side_meter()),
            truth: None,
            may_hide_draws: false,
        }
    }

    /// Tests a position, and then the loss that it moves to, since a loss is seldom met by chance.
    pub(super) fn test(&mut self, key: &[i64], allowance: Work) -> Result<Test> {
        let meter = self.guess.meter;
        let steps_before = self.evaluator.steps();
        self.evaluator.allow(Some(allowance / Evaluator::STEP_WORK));
        let test = meter.attempt(allowance, || match self.test_one(key)? {
            (Test::Passed, Some(loss)) => Ok(self.test_one(&loss)?.0),
            (test, _) => Ok(test),
        })?;
        meter.spend(
            (self.evaluator.steps() - steps_before)
                .saturating_mul(Evaluator::STEP_WORK)
                .min(allowance),
        )?;
        Ok(test.unwrap_or(Test::Unfinished))
    }

    fn test_one(&mut self, key: &[i64]) -> Result<(Test, Option<Vec<i64>>)> {
        match self.evaluator.is_position(key) {
            Ok(true) if (self.guess.is_in_domain)(key) => {}
            Ok(_) => return Ok((Test::NoPosition, None)),
            Err(_) => return Ok((Test::Unfinished, None)),
        }
        if self.guess.quantity == Quantity::Score {
            return Ok((scores::test(&mut self.guess, &mut self.evaluator, key)?, None));
        }
        let failure = Test::Failed(key.to_vec());
        let may_overflow = key.iter().any(|number| number.unsigned_abs() >= SMALLEST_OVERFLOWING);
        let undefined = if may_overflow { Test::Unfinished } else { failure.clone() };
        let Some(claimed) = self.guess.value(key)? else { return Ok((undefined, None)) };
        if let Some(truth) = self.truth {
            let numbers: Vec<BigUint> =
                key.iter().map(|number| number.unsigned_abs().into()).collect();
            return Ok((self.compare(key, &claimed, truth.value(&numbers)), None));
        }
        match self.evaluator.ending_at(key) {
            Ok(None) => {}
            Ok(Some(index)) => {
                let outcome = outcome_number(self.guess.game.endings[index].outcome);
                return Ok((self.compare(key, &claimed, outcome.into()), None));
            }
            Err(_) => return Ok((Test::Unfinished, None)),
        }
        let options = self.option_values(key, &claimed)?;
        let test = match self.guess.value_from(&options) {
            _ if options.is_guess_undefined => undefined,
            Some(value) => self.compare(key, &claimed, value),
            None if self.guess.quantity == Quantity::Grundy
                && options.values.contains(&claimed) =>
            {
                failure
            }
            None => Test::Unfinished,
        };
        Ok((test, options.first_loss))
    }

    fn compare(&self, key: &[i64], claimed: &BigUint, follows: BigUint) -> Test {
        // Where a guess knows only the losses, a position with no move to one may be a draw.
        let may_be_draw = self.may_hide_draws && *claimed == WIN.into();
        if *claimed == follows || may_be_draw { Test::Passed } else { Test::Failed(key.to_vec()) }
    }

    /// Goes through the moves until they settle whether the `claimed` value follows.
    fn option_values(&mut self, key: &[i64], claimed: &BigUint) -> Result<OptionValues> {
        let guess = &mut self.guess;
        let decisive =
            if guess.quantity == Quantity::Grundy { claimed.clone() } else { LOSS.into() };
        let mut options = OptionValues::default();
        let listed = self.evaluator.each_move(key, &mut |_, parts| {
            guess.add_option(parts, &mut options)?;
            // An error is the only way out of the evaluator's loops.
            if options.is_guess_undefined || options.values.contains(&decisive) {
                return Err(Error::out_of_reach("enough moves"));
            }
            Ok(())
        });
        options.are_incomplete |= listed.is_err();
        guess.meter.check_all()?;
        Ok(options)
    }
}

impl Guess<'_> {
    /// What `read` makes of the guess at a position. `None` if the guess has no value there.
    pub(super) fn read<T>(
        &self,
        key: &[i64],
        read: impl Fn(&Position) -> Result<T>,
    ) -> Result<Option<T>> {
        self.meter.spend(self.form.reading_work() * (1 + key.len() / WORDS_A_READING) as Work)?;
        match read(&self.game.position_of(key)) {
            Err(error) if error.is_about_budget() => Err(error),
            value => Ok(value.ok()),
        }
    }

    fn value(&self, key: &[i64]) -> Result<Option<BigUint>> {
        self.read(key, |position| self.form.value(position, self.meter))
    }

    fn add_option(&mut self, parts: Parts, options: &mut OptionValues) -> Result<()> {
        let parts: Vec<&[i64]> = parts.collect();
        let (mut total, mut wins) = (BigUint::ZERO, 0);
        for part in &parts {
            if !(self.is_in_domain)(part) {
                options.are_incomplete = true;
                return Ok(());
            }
            let Some(value) = self.value(part)? else {
                options.is_guess_undefined = true;
                return Ok(());
            };
            wins += usize::from(value != BigUint::ZERO);
            total ^= value;
        }
        // Outcomes add only where a loss has Grundy value 0, and at most one part is anything else.
        let can_add =
            self.quantity == Quantity::Grundy || self.game.has_grundy_values() && wins <= 1;
        if parts.len() != 1 && !can_add {
            options.are_incomplete = true;
            return Ok(());
        }
        if let [part] = parts[..]
            && total == BigUint::ZERO
        {
            options.first_loss.get_or_insert_with(|| part.to_vec());
        }
        options.values.insert(total);
        Ok(())
    }

    /// The value of a position with these options, if they are enough to tell.
    fn value_from(
        &self,
        OptionValues { values, are_incomplete, .. }: &OptionValues,
    ) -> Option<BigUint> {
        let has = |value: u32| values.contains(&value.into());
        if self.quantity == Quantity::Outcome && has(LOSS) {
            return Some(WIN.into());
        }
        if *are_incomplete {
            return None;
        }
        if self.quantity == Quantity::Grundy {
            return (0..).find(|&value| !has(value)).map(BigUint::from);
        }
        let outcome = if has(DRAW) {
            Outcome::Draw
        } else if values.is_empty() && self.game.play == Play::Misere {
            Outcome::Win
        } else {
            Outcome::Loss
        };
        Some(outcome_number(outcome).into())
    }
}
