//! Random positions of any game. They are the same on every run.

use oorandom::Rand64;
use sprague_core::{Meter, Result, Work};
use sprague_rules::ir::Shape;
use sprague_rules::{Evaluator, Field, Game, Value, Variable};

use crate::domain::{Domain, KeyTest};
use crate::survey::{Survey, side_meter};

/// A draw that is outside the game or the domain is tried again, up to this many times.
const MOST_TRIES: usize = 40;
/// The work of one try, apart from the evaluator's, and the steps that the evaluator may take on it.
const TRY_WORK: Work = 400;
const MOST_STEPS: u64 = 20_000;
/// These letters join those of the rules, in some texts.
const OTHER_LETTERS: &str = "abcde";
/// A variable whose default is a constant is mostly a turn or a flag, so it is often at most this.
const SMALL_SIDE_VALUE: i64 = 3;
/// The items of some lists are all alike modulo one of these.
const MODULI: [i64; 3] = [2, 3, 4];

/// How large a position may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub(crate) length: i64,
    pub(crate) item: i64,
    pub(crate) number: i64,
    pub(crate) param: i64,
}

/// A value for each variable, or `None` where it has its default.
pub(crate) type Given = Vec<Option<Field>>;

pub(crate) struct Drawer<'a> {
    game: &'a Game,
    survey: &'a Survey,
    is_in_domain: KeyTest<'a>,
    defaults: Vec<usize>,
    /// Half of the numbers are drawn from just around these, if there are any.
    pub(crate) landmarks: Vec<i64>,
    evaluator: Evaluator<'a>,
    random: Rand64,
    meter: &'a Meter,
}

impl<'a> Drawer<'a> {
    pub(crate) fn new(
        game: &'a Game,
        survey: &'a Survey,
        domain: &'a Domain,
        seed: u64,
        meter: &'a Meter,
    ) -> Self {
        Self {
            game,
            survey,
            is_in_domain: domain.tester(meter),
            defaults: domain.defaults(),
            landmarks: Vec::new(),
            evaluator: Evaluator::new(game, &side_meter()),
            random: Rand64::new(seed.into()),
            meter,
        }
    }

    /// A position in the domain, and its key. `None` if none turns up soon.
    pub(crate) fn position(&mut self, size: Size) -> Result<Option<(Given, Vec<i64>)>> {
        for tries in 0..MOST_TRIES {
            let given = if tries < MOST_TRIES / 2 {
                self.given(size)
            } else {
                self.given_near_limits(size)
            };
            if let Some(key) = self.key(given.clone())? {
                return Ok(Some((given, key)));
            }
        }
        Ok(None)
    }

    /// The key of the position with these variables, if that is in the domain.
    pub(crate) fn key(&mut self, given: Given) -> Result<Option<Vec<i64>>> {
        let steps_before = self.evaluator.steps();
        self.evaluator.allow(Some(MOST_STEPS));
        let key = self.game.complete(given, &mut self.evaluator).and_then(|each| each.key()).ok();
        let key =
            key.filter(|key| self.evaluator.is_position(key).unwrap_or(false) && self.allows(key));
        let steps = self.evaluator.steps() - steps_before;
        self.meter.spend(TRY_WORK + steps.min(MOST_STEPS) * Evaluator::STEP_WORK)?;
        Ok(key)
    }

    /// Whether a position is in the domain.
    pub(crate) fn allows(&mut self, key: &[i64]) -> bool {
        (self.is_in_domain)(key)
    }

    /// Where a domain is hard to meet by chance, its own constants are the landmarks.
    fn given_near_limits(&mut self, size: Size) -> Given {
        let own_landmarks = self.landmarks.len();
        self.landmarks.extend(&self.survey.limits);
        let given = self.given(size);
        self.landmarks.truncate(own_landmarks);
        given
    }

    fn given(&mut self, size: Size) -> Given {
        let is_start = self.one_in(2);
        let mut numbers = Vec::new();
        let mut given = Vec::new();
        for (index, variable) in self.game.variables.iter().enumerate() {
            if variable.default.is_some() && (is_start || self.defaults.contains(&index)) {
                given.push(None);
                continue;
            }
            given.push(Some(match variable.shape {
                Shape::Number => {
                    let number = self.variable(variable, size, &numbers);
                    numbers.push(number);
                    Field::Number(number.into())
                }
                Shape::List | Shape::Bag => Field::List(self.list(variable, size)),
                Shape::Text => Field::Text(self.text(size)),
                Shape::Tuples { width, .. } => self.tuples(variable, width, size),
            }));
        }
        given
    }

    /// Laws often turn on equal numbers, so some are drawn beside an `earlier` one.
    fn variable(&mut self, variable: &Variable, size: Size, earlier: &[i64]) -> i64 {
        let is_side = variable.default.as_ref().is_some_and(|default| default.literal().is_some());
        let most = if variable.is_param { size.param } else { size.number };
        if is_side && !self.one_in(4) {
            self.up_to(SMALL_SIDE_VALUE)
        } else if !earlier.is_empty() && self.one_in(6) {
            self.pick(earlier) + self.pick(&[-1, 0, 0, 1])
        } else {
            let number = self.number(0, most);
            self.with_sign(number, variable)
        }
    }

    fn tuples(&mut self, variable: &Variable, width: usize, size: Size) -> Field {
        let mut numbers = Vec::new();
        for _ in 0..width * self.length(size) as usize {
            let number = self.number(0, size.item);
            numbers.push(self.with_sign(number, variable));
        }
        Field::new(&Value::of_tuples(&numbers, width), variable.shape)
    }

    fn list(&mut self, variable: &Variable, size: Size) -> Vec<i64> {
        let length = self.length(size);
        // A row of coins holds only 0 and 1, and the draws below seldom give a long one.
        if self.survey.turns_coins && variable.shape == Shape::List && self.one_in(2) {
            return (0..length).map(|_| self.up_to(1)).collect();
        }
        let least = i64::from(!self.one_in(3));
        let mut items: Vec<i64> = match self.up_to(7) {
            0 => self.different_numbers(length, least, 0),
            1 => self.different_numbers(length, least, size.item),
            2 => {
                let few = [least, self.number(least, size.item), self.number(least, size.item)];
                (0..length).map(|_| self.pick(&few)).collect()
            }
            3 => {
                let rare_item =
                    |_| if self.one_in(3) { self.number(least, size.item) } else { least };
                (0..length).map(rare_item).collect()
            }
            4 => self.congruent_numbers(length, least, size.item),
            _ => (0..length).map(|_| self.number(least, size.item)).collect(),
        };
        items.iter_mut().for_each(|item| *item = self.with_sign(*item, variable));
        if variable.shape == Shape::Bag || self.one_in(8) {
            items.sort_unstable();
        }
        items
    }

    /// Different numbers from `least` up, in any order, with at most `room` left out between them.
    fn different_numbers(&mut self, length: i64, least: i64, room: i64) -> Vec<i64> {
        let mut items: Vec<i64> = (0..length).map(|_| self.number(0, room)).collect();
        items.sort_unstable();
        for (place, item) in (0..).zip(&mut items) {
            *item += least + place;
        }
        for last in (1..items.len()).rev() {
            let other = self.up_to(last as i64);
            items.swap(last, other as usize);
        }
        items
    }

    /// Numbers from `least` to about `most` that all leave the same remainder.
    fn congruent_numbers(&mut self, length: i64, least: i64, most: i64) -> Vec<i64> {
        let modulus = self.pick(&MODULI);
        let first = least + self.up_to(modulus - 1);
        (0..length).map(|_| first + modulus * self.up_to(most / modulus)).collect()
    }

    fn text(&mut self, size: Size) -> String {
        let mut letters = self.survey.letters.clone();
        let mut others = OTHER_LETTERS.chars().filter(|other| !self.survey.letters.contains(other));
        while letters.len() < 2 || self.one_in(3) {
            let Some(other) = others.next() else { break };
            letters.push(other);
        }
        // Some texts have long runs of one letter.
        let favourite = self.pick(&letters);
        let extra_copies = self.pick(&[0, 0, 1, 3]) * letters.len();
        letters.extend(vec![favourite; extra_copies]);
        (0..self.length(size)).map(|_| self.pick(&letters)).collect()
    }

    /// Short lists are few, so most lengths are near the greatest.
    fn length(&mut self, size: Size) -> i64 {
        size.length - self.up_to(size.length).min(self.up_to(size.length))
    }

    fn number(&mut self, least: i64, most: i64) -> i64 {
        if !self.landmarks.is_empty() && self.one_in(2) {
            let place = self.up_to(self.landmarks.len() as i64 - 1);
            return self.landmarks[place as usize]
                .saturating_add(self.pick(&[-1, 0, 0, 1, 2]))
                .max(least);
        }
        let mut span = (most - least).max(0);
        if self.one_in(4) {
            span >>= self.up_to(span.max(1).ilog2().into());
        }
        least + self.up_to(span)
    }

    fn with_sign(&mut self, number: i64, variable: &Variable) -> i64 {
        if variable.signed && self.one_in(3) { -number } else { number }
    }

    pub(crate) fn up_to(&mut self, most: i64) -> i64 {
        self.random.rand_range(0..most as u64 + 1) as i64
    }

    pub(crate) fn one_in(&mut self, chances: i64) -> bool {
        self.up_to(chances - 1) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.up_to(choices.len() as i64 - 1) as usize]
    }
}
