//! Finding a game's laws: from a kernel and a theorem, or by guessing and proving.

use std::time::Duration;

use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_engine::{Quantity, kind_of_table};
use sprague_kernels::sequence::Period;
use sprague_rules::Game;

use crate::conjecture::{self, Survey};
use crate::heaps::Heaps;
use crate::search::discover;
use crate::shape::{Family, Shape};
use crate::{Law, Laws, Pattern, Status};

const ASIDE: Duration = Duration::from_millis(500);

/// Looks for the law that is `wanted`, or for both. Running out of budget is a result, not an error.
pub fn find_laws(game: &Game, wanted: Option<Quantity>, meter: &Meter) -> Result<Laws> {
    let of = kind_of_table(game, wanted)?;
    if of == Quantity::Score
        || !game.is_numeric()
        || game.variables.iter().any(|variable| variable.signed)
    {
        let reason = match of {
            Quantity::Score => "no law is sought for a scoring game",
            _ => "laws are sought only where every variable is a natural number",
        };
        let law =
            Law::new(if of == Quantity::Score { Quantity::Outcome } else { of }, None, 0, |_| 0);
        return Ok(Laws(vec![Law {
            stopped: Some(Error::new(ErrorKind::OutOfReach, reason)),
            ..law
        }]));
    }
    let both = wanted.is_none() && of == Quantity::Grundy;
    Ok(Laws(match Shape::of(game, meter) {
        // Outcomes are the cheaper, and often have by far the shorter period.
        Some(shape @ Shape { family: Family::Subtraction(_), .. }) if both => {
            let outcomes = by_kernel(game, &shape, &[Quantity::Outcome], &meter.share(0.7));
            [by_kernel(game, &shape, &[Quantity::Grundy], meter), outcomes].concat()
        }
        Some(shape) => by_kernel(
            game,
            &shape,
            if both { &[Quantity::Grundy, Quantity::Outcome] } else { std::slice::from_ref(&of) },
            meter,
        ),
        None => by_guessing(game, of, both, meter)?,
    }))
}

fn periodic(Period { preperiod, period }: Period) -> Pattern {
    Pattern { preperiod, period, saltus: 0 }
}

fn by_kernel(game: &Game, shape: &Shape, wanted: &[Quantity], meter: &Meter) -> Vec<Law> {
    // What was computed is still to be summed up when this stops.
    let mut heaps = Heaps::new(game, shape, wanted == [Quantity::Outcome], &meter.share(0.9));
    let stopped = heaps.reach(&u64::MAX.into(), u64::MAX).err();
    let sequence = heaps.sequence();
    let law = |&of: &Quantity| {
        let view = |value: u16| if of == Quantity::Outcome { value.min(1) } else { value };
        let derived = of == Quantity::Outcome && heaps.grundy;
        let (pattern, proof) = match sequence.proved() {
            Some(proved) if derived => {
                let proof = format!(
                    "the period {} of the Grundy values, which is proved by {}",
                    proved.period,
                    heaps.theorem()
                );
                (sequence.least_period(view).map(periodic), Some(proof))
            }
            Some(proved) => (Some(periodic(proved)), Some(heaps.theorem().to_owned())),
            // Losses that have run out so far are no pattern while the values have none.
            None if derived && wanted.len() == 1 => (
                conjecture::pattern(
                    &sequence.start().iter().map(|&value| value > 0).collect::<Vec<_>>(),
                    false,
                ),
                None,
            ),
            None if matches!(shape.family, Family::Octal(_)) && !derived => {
                (conjecture::pattern(sequence.start(), false), None)
            }
            None => (None, None),
        };
        Law {
            proof,
            largest: sequence
                .largest()
                .filter(|_| of == Quantity::Grundy)
                .map(|(value, heap)| (value.into(), heap)),
            rare: (pattern.is_none() && of == Quantity::Grundy)
                .then(|| heaps.rare_heaps())
                .flatten(),
            stopped: stopped.clone(),
            ..Law::new(of, pattern, sequence.computed(), |heap| {
                view(heaps.value(heap) as u16).into()
            })
        }
    };
    wanted.iter().map(law).collect()
}

fn by_guessing(game: &Game, of: Quantity, both: bool, meter: &Meter) -> Result<Vec<Law>> {
    if of == Quantity::Outcome && !(game.splits() && game.has_grundy_values()) {
        let law = discover(game, of, &meter.share(0.6))?.into_law(game, of, &meter.share(0.6));
        return Ok(vec![with_survey(law, game, &meter.share(0.9))?]);
    }
    let first = meter.share(if both { 0.5 } else { 0.9 });
    let values = discover(game, Quantity::Grundy, &first.share(0.6))?;
    let derived =
        (values.proof.is_some() || game.splits()).then(|| values.of_outcomes(meter)).transpose()?;
    let mut laws = Vec::new();
    if of == Quantity::Grundy {
        laws.push(with_survey(values.into_law(game, of, &first.share(0.6)), game, &first)?);
    }
    // Beside a proved law of the values, that of the outcomes is only an aside.
    let rest = if laws.iter().any(|law| law.proof.is_some()) {
        meter.within(ASIDE)
    } else {
        meter.share(0.9)
    };
    match derived {
        _ if of == Quantity::Grundy && !both => {}
        Some(outcomes) => laws.push(outcomes.into_law(game, Quantity::Outcome, &rest)),
        None => laws.extend(by_guessing(game, Quantity::Outcome, false, &rest)?),
    }
    Ok(laws)
}

/// An unproved law of one heap, with what a much longer table says of a period.
fn with_survey(law: Law, game: &Game, meter: &Meter) -> Result<Law> {
    if law.proof.is_some() || game.variables.len() != 1 {
        return Ok(law);
    }
    let survey = Survey::take(game, law.of, meter)?;
    if survey.of != law.of {
        return Ok(law);
    }
    let value =
        |heap: u64| heap.checked_sub(survey.first).map_or(0, |index| survey.values[index as usize]);
    let periodic = Law::new(law.of, survey.pattern(), survey.values.len() as u64, value);
    let largest =
        survey.values.iter().zip(survey.first..).min_by_key(|&(value, _)| std::cmp::Reverse(value));
    let largest =
        largest.filter(|_| law.of == Quantity::Grundy).map(|(&value, heap)| (value.into(), heap));
    // A formula or an automaton was checked only as far as its own table.
    let stands = periodic.pattern.is_none() && law.status() != Status::None;
    let periodic = Law { checked: periodic.checked.max(law.checked), ..periodic };
    let stopped = law.stopped.clone().or(survey.stopped);
    Ok(Law { largest, stopped, ..if stands { law } else { periodic } })
}
