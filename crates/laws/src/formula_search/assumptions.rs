//! The domains in which a law is sought. A game often has a short law only where its problem's
//! promises hold: no heap is empty, say, or the game is at its start.

use std::collections::BTreeSet;

use sprague_core::{Meter, Result};
use sprague_rules::ir::Shape;
use sprague_rules::{Evaluator, Field, Game, Options, Play, Position};

use crate::domain::{Assumption, AssumptionKind, Domain};
use crate::examples::{Drawer, Size};
use crate::survey::{MOST_LETTERS, Survey, side_meter, text_literal};

/// A side variable, such as a turn or the last move, takes no value above this.
const LARGEST_SIDE_VALUE: i64 = 12;
/// Its values are found by this many games of at most this many moves, from starts of this size.
const PLAYOUTS: usize = 40;
const PLAYOUT_MOVES: usize = 12;
const PLAYOUT_START: Size = Size { length: 6, item: 30, number: 60, param: 20 };
const PLAYOUT_STEPS: u64 = 1 << 20;
/// The prover is seldom equal to a longer list than this.
const LONGEST_PROVED: usize = 8;

/// The domains to try, in order. Each holds the `asked` positions, and lies within the `stated` one.
pub(super) fn domains(
    game: &Game,
    survey: &Survey,
    stated: &Domain,
    asked: &[Position],
    meter: &Meter,
) -> Result<Vec<Domain>> {
    let keep_true = |assumptions: Vec<Assumption>| -> Result<Vec<Assumption>> {
        let mut kept = Vec::new();
        for assumption in assumptions {
            // The rules may hide a function behind a name of their own, and the text then means nothing.
            let Ok(domain) = Domain::new(game, vec![assumption.clone()]) else { continue };
            if domain.contains_all(asked, meter)? {
                kept.push(assumption);
            }
        }
        Ok(kept)
    };
    let mut usual = stated.assumptions().to_vec();
    let is_new =
        |promise: &Assumption| stated.assumptions().iter().all(|own| own.text != promise.text);
    usual.extend(
        keep_true(usual_promises(game, survey, stated, asked, meter)?)?.into_iter().filter(is_new),
    );
    // A default may be a list of many millions of items, so one that is stated is not computed again.
    let start =
        keep_true(Assumption::defaults(game, |_| true).into_iter().filter(is_new).collect())?;
    let rare = keep_true(rare_promises(game, survey, !asked.is_empty()))?;

    let with = |extras: &[&[Assumption]]| {
        // A variable that has its default needs no other promise.
        let extras = extras.concat();
        let is_needless = |own: &&Assumption| match own.kind {
            AssumptionKind::Side(variable) => {
                extras.iter().any(|other| other.kind == AssumptionKind::Default(variable))
            }
            _ => false,
        };
        usual.iter().filter(|own| !is_needless(own)).chain(&extras).cloned().collect()
    };
    let mut lists: Vec<Vec<Assumption>> =
        vec![usual.clone(), with(&[&start]), with(&[&start, &rare])];
    // Where the sides differ, a law of every position would have to say everything twice.
    let has_built_start =
        game.variables.iter().any(|each| each.shape != Shape::Number && each.default.is_some());
    if game.is_partizan() || game.play == Play::Scoring || has_built_start {
        lists.swap(0, 1);
    }
    let mut domains: Vec<Domain> = Vec::new();
    for assumptions in lists {
        if domains.iter().all(|earlier| earlier.assumptions() != assumptions) {
            domains.push(Domain::new(game, assumptions)?);
        }
    }
    Ok(domains)
}

/// Says that a list is no longer than in the `asked` positions, and that the numbers which never change
/// are as they are there. `None` if the prover could not manage so long a list.
pub(super) fn limits(game: &Game, asked: &[Position]) -> Option<Vec<Assumption>> {
    let mut limits = Vec::new();
    for (index, variable) in game.variables.iter().enumerate() {
        let name = &variable.name;
        let sizes = asked.iter().map(|position| match &position.0[index] {
            Field::Number(number) => number.clone(),
            Field::List(items) => items.len().into(),
            Field::Text(text) => text.chars().count().into(),
            Field::Tuples(width, numbers) => (numbers.len() / width).into(),
        });
        let (least, most) = (sizes.clone().min()?, sizes.max()?);
        if variable.shape != Shape::Number {
            if most > LONGEST_PROVED.into() {
                return None;
            }
            limits.push(format!("len({name}) <= {most}"));
        } else if game.never_changes(index) {
            limits.push(format!("{least} <= {name} <= {most}"));
        }
    }
    Some(limits.into_iter().map(Assumption::stated).collect())
}

fn usual_promises(
    game: &Game,
    survey: &Survey,
    stated: &Domain,
    asked: &[Position],
    meter: &Meter,
) -> Result<Vec<Assumption>> {
    let mut promises = Vec::new();
    let x = &survey.item_name;
    for (index, variable) in game.variables.iter().enumerate() {
        let name = &variable.name;
        if variable.default.is_some() {
            if let Some(bound) = side_bound(game, survey, index, meter)? {
                let text = format!("{name} <= {bound}");
                promises.push(Assumption { text, kind: AssumptionKind::Side(index) });
            }
            continue;
        }
        if variable.shape != Shape::Number {
            for least in [1, 2] {
                let text = format!("len({name}) >= {least}");
                promises.push(Assumption { text, kind: AssumptionKind::Length(index) });
            }
        }
        let has_range =
            stated.assumptions().iter().any(|own| own.kind == AssumptionKind::Items(index));
        let letters = alphabet(survey, asked, index);
        match variable.shape {
            _ if has_range => {}
            Shape::List if survey.turns_coins && !variable.signed => {
                promises.push(Assumption::optional(format!("all([{x} <= 1 for {x} in {name}])")));
            }
            Shape::Text if letters.len() > 1 => {
                let letters = text_literal(&letters);
                promises.push(Assumption::optional(format!(
                    "all([{x} in {letters} for {x} in {name}])"
                )));
            }
            _ if variable.signed || variable.shape == Shape::Text => {}
            Shape::Number => promises.push(Assumption::optional(format!("{name} >= 1"))),
            _ => promises.push(Assumption::optional(format!("0 not in {name}"))),
        }
    }
    for &(first, last) in &survey.range_ends {
        let [first, last] = [first, last].map(|index| &game.variables[index]);
        if first.is_param && last.is_param && first.name != last.name {
            promises.push(Assumption::optional(format!("{} <= {}", first.name, last.name)));
        }
    }
    Ok(promises)
}

/// The letters of the rules, and those of the `asked` texts too if they are few.
fn alphabet(survey: &Survey, asked: &[Position], variable: usize) -> Vec<char> {
    let mut letters: BTreeSet<char> = survey.letters.iter().copied().collect();
    for position in asked {
        if let Field::Text(text) = &position.0[variable] {
            letters.extend(text.chars());
        }
    }
    if letters.len() > MOST_LETTERS { survey.letters.clone() } else { Vec::from_iter(letters) }
}

/// The promises that fewer problems make. Some are worth a try only because a question keeps them.
fn rare_promises(game: &Game, survey: &Survey, has_question: bool) -> Vec<Assumption> {
    let mut texts = Vec::new();
    let x = &survey.item_name;
    for variable in game.variables.iter().filter(|variable| variable.default.is_none()) {
        let name = &variable.name;
        if matches!(variable.shape, Shape::List | Shape::Bag) {
            texts.push(format!("len(distinct({name})) == len({name})"));
            if has_question {
                texts.push(format!("all([0 <= {x} <= 1 for {x} in {name}])"));
                texts.push(format!("sorted({name}) == 1..len({name})"));
            }
        }
        if variable.shape == Shape::List && has_question {
            texts.push(format!("{name} == sorted({name})"));
        }
        if variable.shape != Shape::Number && has_question {
            texts.extend([0, 1].map(|parity| format!("len({name}) % 2 == {parity}")));
        }
    }
    let params = || game.variables.iter().filter(|variable| variable.is_param);
    for (a, b) in params().flat_map(|a| params().map(move |b| (&a.name, &b.name))) {
        if has_question && a != b {
            texts.push(format!("{a} < {b}"));
        }
    }
    texts.into_iter().map(Assumption::optional).collect()
}

/// The largest value that play gives a variable whose default is a constant, if that stays small.
fn side_bound(game: &Game, survey: &Survey, variable: usize, meter: &Meter) -> Result<Option<i64>> {
    let own = &game.variables[variable];
    let Some(mut largest) = own.default.as_ref().and_then(|default| default.literal()) else {
        return Ok(None);
    };
    let Ok(starts) = Domain::new(game, Assumption::defaults(game, |_| true)) else {
        return Ok(None);
    };
    let mut drawer = Drawer::new(game, survey, &starts, 0, meter);
    let side_meter = side_meter();
    let (mut evaluator, mut options) =
        (Evaluator::new(game, &side_meter), Options::new(&side_meter));
    evaluator.allow(Some(PLAYOUT_STEPS));
    for _ in 0..PLAYOUTS {
        let Some((_, mut key)) = drawer.position(PLAYOUT_START)? else { break };
        for _ in 0..PLAYOUT_MOVES {
            if evaluator.try_expand(&key, &mut options).is_err() {
                break;
            }
            let parts: Vec<&[i64]> = options.iter().flat_map(|(_, parts)| parts).collect();
            if parts.is_empty() {
                break;
            }
            key = drawer.pick(&parts).to_vec();
            let value =
                game.position_of(&key).0[variable].number().and_then(|own| own.try_into().ok());
            largest = largest.max(value.unwrap_or(i64::MAX));
        }
    }
    meter.spend(evaluator.steps() * Evaluator::STEP_WORK)?;
    Ok((largest <= LARGEST_SIDE_VALUE).then_some(largest))
}
