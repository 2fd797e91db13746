//! The verdicts of cases whose params may differ.
//!
//! Each setting of small params is a game of its own, which has the quickest methods. Large numbers would give
//! too many such games, each too hard. So they become variables of one game, and one law serves them all.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use sprague_core::{Meter, Work};
use sprague_rules::format::{Finding, Format};
use sprague_rules::{Game, Play, Sum, Type, Value};

use super::cases::{Case, read_params};
use crate::analysis::{Context, Known};
use crate::{Quantity, Result};

/// A setting whose numbers are at most this is small.
const LARGEST_SMALL_PARAM: i64 = 12;
/// A small setting that takes more work than this, which is under a second, is left to the game of them all.
const QUICK_SETTING_WORK: Work = 3 << 28;
/// What has been learnt is dropped once there are this many games.
const MOST_GAMES_KEPT: usize = 2048;
/// The work of checking the rules again, with other params.
const SETTING_WORK: Work = 100_000;

/// The value of each param that is read. `None` makes it a variable.
type Setting = Vec<Option<Value>>;

pub(super) struct Solver<'f> {
    game: &'f Arc<Game>,
    params: Vec<(&'f str, &'f Type)>,
    pub(super) quantity: Quantity,
    trusts_conjectures: bool,
    /// Whether the params vary from case to case. For a single setting it is not worth freeing them.
    pub(super) has_many_settings: bool,
    contexts: HashMap<Setting, Context>,
    meter: Meter,
}

impl<'f> Solver<'f> {
    pub(super) fn new(
        game: &'f Arc<Game>,
        format: &'f Format,
        trusts_conjectures: bool,
        meter: &Meter,
    ) -> Self {
        let quantity = match game.play {
            Play::Scoring => Quantity::Score,
            _ if format.prints(Finding::Grundy) => Quantity::Grundy,
            _ => Quantity::Outcome,
        };
        let param = |name: usize| (format.names[name].text.as_str(), &format.names[name].ty);
        Self {
            game,
            params: read_params(game, format).into_iter().map(param).collect(),
            quantity,
            trusts_conjectures,
            has_many_settings: false,
            contexts: HashMap::new(),
            meter: meter.clone(),
        }
    }

    /// The verdict of each case.
    pub(super) fn solve(&mut self, cases: &[Case]) -> Result<Vec<Known>> {
        let mut settings = cases.iter().filter(|case| can_be_freed(case));
        if let Some(first) = settings.next() {
            self.has_many_settings |= settings.any(|case| numbers(case).ne(numbers(first)));
        }
        let mut known = vec![None; cases.len()];
        let large = places(cases, &known, |case| {
            case.sum.is_none() || self.has_many_settings && is_large(case)
        });
        self.solve_freed(cases, large, &mut known)?;
        for (case, known) in cases.iter().zip(&mut known).filter(|(_, known)| known.is_none()) {
            *known = self.known_from_freed(case)?;
        }
        if self.has_many_settings {
            let meter = self.meter.clone();
            for group in groups(cases, places(cases, &known, can_be_freed), false) {
                match meter.attempt(QUICK_SETTING_WORK, || {
                    self.solve_group(cases, &group, false, &mut known)
                }) {
                    Ok(Some(())) => {}
                    Err(error) if !error.stops_one_method() => return Err(error),
                    _ => break,
                }
            }
            let slow = places(cases, &known, |case| can_be_freed(case) && !is_large(case));
            self.solve_freed(cases, slow, &mut known)?;
        }
        for group in groups(cases, places(cases, &known, |_| true), false) {
            self.solve_group(cases, &group, false, &mut known)?;
        }
        Ok(known.into_iter().flatten().collect())
    }

    fn solve_freed(
        &mut self,
        cases: &[Case],
        places: Vec<usize>,
        known: &mut [Option<Known>],
    ) -> Result<()> {
        for group in groups(cases, places, true) {
            match self.solve_group(cases, &group, true, known) {
                // A game with its params written in may have a method that the wider one lacks.
                Err(error) if error.stops_one_method() && cases[group[0]].sum.is_some() => {}
                solved => solved?,
            }
        }
        Ok(())
    }

    /// Solves the cases at some places, which all have one setting.
    fn solve_group(
        &mut self,
        cases: &[Case],
        group: &[usize],
        is_freed: bool,
        known: &mut [Option<Known>],
    ) -> Result<()> {
        let (game, quantity) = (self.game, self.quantity);
        let cases: Vec<&Case> = group.iter().map(|&place| &cases[place]).collect();
        let context = self.context(setting(cases[0], is_freed))?;
        let found = if cases[0].sum.is_none() {
            let params: Vec<Vec<i64>> = cases.iter().map(|case| numbers(case).collect()).collect();
            context.verdicts_of_starts(
                &params.iter().map(Vec::as_slice).collect::<Vec<_>>(),
                quantity,
            )?
        } else {
            let sums: Vec<Cow<Sum>> =
                cases.iter().map(|case| sum_of(game, case, is_freed)).collect();
            context.verdicts(&sums.iter().map(Cow::as_ref).collect::<Vec<_>>(), quantity)?
        };
        group.iter().zip(found).for_each(|(&place, found)| known[place] = Some(found));
        Ok(())
    }

    /// The verdict of a case by a law in the params, if one has been found that is about it.
    fn known_from_freed(&self, case: &Case) -> Result<Option<Known>> {
        if !self.has_many_settings || !can_be_freed(case) {
            return Ok(None);
        }
        let Some(context) = self.contexts.get(&setting(case, true)) else { return Ok(None) };
        Ok(context.kept_verdicts(&[&sum_of(self.game, case, true)], self.quantity)?.swap_remove(0))
    }

    /// What has solved a case, with the sum as it holds that. Any params come first in each of its parts.
    pub(super) fn context_of<'c>(
        &mut self,
        case: &'c Case,
    ) -> Result<(&mut Context, Cow<'c, Sum>)> {
        let is_freed = self.known_from_freed(case)?.is_some()
            || !self.contexts.contains_key(&setting(case, false))
                && self.contexts.contains_key(&setting(case, true));
        let sum = sum_of(self.game, case, is_freed);
        Ok((self.context(setting(case, is_freed))?, sum))
    }

    fn context(&mut self, setting: Setting) -> Result<&mut Context> {
        if self.contexts.len() >= MOST_GAMES_KEPT {
            self.contexts.retain(|setting, _| setting.contains(&None));
        }
        let place = match self.contexts.entry(setting) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(place) => place,
        };
        let mut game = self.game.clone();
        if !self.params.is_empty() {
            self.meter.spend(SETTING_WORK)?;
            let params = || self.params.iter().zip(place.key());
            let fixed = params()
                .filter_map(|(&(name, ty), value)| Some((name, value.clone()?, ty.clone())));
            let free: Vec<&str> =
                params().filter(|(_, value)| value.is_none()).map(|(&(name, _), _)| name).collect();
            game = game.with_values(fixed)?.into();
            if !free.is_empty() {
                game = game.with_free_params(&free)?.into();
            }
        }
        Ok(place.insert(Context::trusting(&game, self.trusts_conjectures, &self.meter)))
    }
}

/// The values of the params that are single numbers.
fn numbers(case: &Case) -> impl Iterator<Item = i64> {
    case.params
        .iter()
        .filter_map(|value| if let Value::Number(number) = value { Some(*number) } else { None })
}

/// A param that becomes a variable is a natural number.
fn can_be_freed(case: &Case) -> bool {
    numbers(case).next().is_some() && !numbers(case).any(i64::is_negative)
}

fn is_large(case: &Case) -> bool {
    can_be_freed(case) && numbers(case).any(|number| number > LARGEST_SMALL_PARAM)
}

/// The places of the cases that have no verdict yet, and pass a test.
fn places(cases: &[Case], known: &[Option<Known>], test: impl Fn(&Case) -> bool) -> Vec<usize> {
    (0..cases.len()).filter(|&place| known[place].is_none() && test(&cases[place])).collect()
}

fn setting(case: &Case, is_freed: bool) -> Setting {
    let kept =
        |value: &Value| (!is_freed || matches!(value, Value::Items(_))).then(|| value.clone());
    case.params.iter().map(kept).collect()
}

fn sum_of<'c>(game: &Game, case: &'c Case, is_freed: bool) -> Cow<'c, Sum> {
    let Some(sum) = case.sum.as_deref() else { return Cow::Owned(Sum::default()) };
    if !is_freed || numbers(case).next().is_none() {
        return Cow::Borrowed(sum);
    }
    Cow::Owned(Sum(sum
        .keys(game)
        .flat_map(|key| numbers(case).chain(key.iter().copied()))
        .collect()))
}

/// Sorts the places of some cases by their setting, in the order in which those first come.
fn groups(cases: &[Case], places: Vec<usize>, is_freed: bool) -> Vec<Vec<usize>> {
    // A long list that many cases share must not be hashed for each of them.
    let is_same = |a: &Value, b: &Value| match (a, b) {
        (Value::Items(a), Value::Items(b)) => Arc::ptr_eq(a, b),
        _ => is_freed || a == b,
    };
    let is_alike = |&a: &usize, &b: &usize| {
        let (a, b) = (&cases[a], &cases[b]);
        a.sum.is_some() == b.sum.is_some()
            && a.params.iter().zip(&b.params).all(|(a, b)| is_same(a, b))
    };
    let (mut groups, mut numbers) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for run in places.chunk_by(is_alike) {
        let first = &cases[run[0]];
        let number =
            *numbers.entry((setting(first, is_freed), first.sum.is_some())).or_insert(groups.len());
        groups.resize(groups.len().max(number + 1), Vec::new());
        groups[number].extend(run);
    }
    groups
}
