//! Finding a game's law, and saying honestly how sure it is.

use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_engine::{Of, kind_of_table};
use sprague_kernels::sequence::Period;
use sprague_rules::Game;

use crate::conjecture::{self, Survey};
use crate::heaps::Heaps;
use crate::shape::{Family, Shape};

/// How sure a law is, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// No pattern was found.
    None,
    /// The pattern holds as far as it was checked.
    Conjectured,
    /// A theorem's conditions were checked, so the pattern holds for every position.
    Proved,
}

/// `G(n + period) = G(n) + saltus` for every heap `n` from `preperiod` on, with the least such numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pattern {
    /// The first heap at which it holds, counting from heap 0.
    pub preperiod: u64,
    /// The length of a cycle.
    pub period: u64,
    /// How much the values grow in a cycle.
    pub saltus: u64,
}

impl From<Period> for Pattern {
    fn from(Period { preperiod, period }: Period) -> Self {
        Self { preperiod, period, saltus: 0 }
    }
}

/// What is known of the Grundy values, or of the outcomes.
#[derive(Clone, Debug)]
pub struct Law {
    /// Which of the two.
    pub of: Of,
    /// The pattern, if one was found.
    pub pattern: Option<Pattern>,
    /// The theorem that proves it, if one does.
    pub proof: Option<String>,
    /// The heaps that were computed.
    pub checked: u64,
    /// The first values of the cycle; an outcome is 0 to lose, 1 to win and 2 to draw.
    pub cycle: Vec<u32>,
    /// The largest Grundy value, with its first heap.
    pub largest: Option<(u64, u64)>,
    /// For an octal game with no pattern, the best mask and the heaps that are rare under it.
    pub rare: Option<(u16, Vec<usize>)>,
    /// What ended the search before a proof.
    pub stopped: Option<Error>,
}

/// So many values of a cycle are kept for showing.
const CYCLE_SHOWN: u64 = 64;

impl Law {
    /// How sure it is.
    pub fn status(&self) -> Status {
        match (&self.proof, self.pattern) {
            (Some(_), _) => Status::Proved,
            (_, Some(_)) => Status::Conjectured,
            _ => Status::None,
        }
    }

    fn new(of: Of, pattern: Option<Pattern>, checked: u64, value: impl Fn(u64) -> u32) -> Self {
        let cycle = pattern.iter().flat_map(|pattern| {
            pattern.preperiod..pattern.preperiod + pattern.period.min(CYCLE_SHOWN)
        });
        Self {
            of,
            pattern,
            proof: None,
            checked,
            cycle: cycle.map(value).collect(),
            largest: None,
            rare: None,
            stopped: None,
        }
    }
}

/// One law, or those of the Grundy values and of the outcomes in that order.
#[derive(Clone, Debug)]
pub struct Laws(pub Vec<Law>);

impl Laws {
    /// The first law, unless a later one is surer.
    pub fn best(&self) -> &Law {
        self.0
            .iter()
            .fold(&self.0[0], |best, law| if law.status() > best.status() { law } else { best })
    }
}

/// Looks for the law that is `wanted`, or for both. Running out of budget is a result, not an error.
pub fn find_laws(game: &Game, wanted: Option<Of>, meter: &Meter) -> Result<Laws> {
    let of = kind_of_table(game, wanted)?;
    if of == Of::Score
        || game.variables.len() != 1
        || !game.is_numeric()
        || game.variables[0].signed
    {
        let reason = "laws are sought only for the Grundy values and the outcomes of games whose position is one natural number";
        let law = Law::new(if of == Of::Score { Of::Outcome } else { of }, None, 0, |_| 0);
        return Ok(Laws(vec![Law {
            stopped: Some(Error::new(ErrorKind::OutOfReach, reason)),
            ..law
        }]));
    }
    let both = wanted.is_none() && of == Of::Grundy;
    Ok(Laws(match Shape::of(game, meter) {
        // Outcomes are the cheaper, and often have by far the shorter period.
        Some(shape @ Shape { family: Family::Subtraction(_), .. }) if both => {
            let outcomes = by_kernel(game, &shape, &[Of::Outcome], &meter.share(0.7));
            [by_kernel(game, &shape, &[Of::Grundy], meter), outcomes].concat()
        }
        Some(shape) => by_kernel(
            game,
            &shape,
            if both { &[Of::Grundy, Of::Outcome] } else { std::slice::from_ref(&of) },
            meter,
        ),
        None => by_survey(game, of, both, meter)?,
    }))
}

fn by_kernel(game: &Game, shape: &Shape, wanted: &[Of], meter: &Meter) -> Vec<Law> {
    // What was computed is still to be summed up when this stops.
    let mut heaps = Heaps::new(game, shape, wanted == [Of::Outcome], &meter.share(0.9));
    let stopped = heaps.reach(&u64::MAX.into(), u64::MAX).err();
    let sequence = heaps.sequence();
    let law = |&of: &Of| {
        let view = |value: u16| if of == Of::Outcome { value.min(1) } else { value };
        let derived = of == Of::Outcome && heaps.grundy;
        let (pattern, proof) = match sequence.proved() {
            Some(proved) if derived => {
                let proof = format!(
                    "the period {} of the Grundy values, which is proved by {}",
                    proved.period,
                    heaps.theorem()
                );
                (sequence.least_period(view).map(Pattern::from), Some(proof))
            }
            Some(proved) => (Some(proved.into()), Some(heaps.theorem().to_owned())),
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
                .filter(|_| of == Of::Grundy)
                .map(|(value, heap)| (value.into(), heap)),
            rare: (pattern.is_none() && of == Of::Grundy).then(|| heaps.rare_heaps()).flatten(),
            stopped: stopped.clone(),
            ..Law::new(of, pattern, sequence.computed(), |heap| {
                view(heaps.value(heap) as u16).into()
            })
        }
    };
    wanted.iter().map(law).collect()
}

fn by_survey(game: &Game, of: Of, both: bool, meter: &Meter) -> Result<Vec<Law>> {
    let mut survey = Survey::take(game, of, &meter.share(0.9))?;
    let law = |survey: &Survey| {
        let largest = survey
            .values
            .iter()
            .zip(survey.first..)
            .min_by_key(|&(value, _)| std::cmp::Reverse(value));
        Law {
            largest: largest
                .filter(|_| survey.of == Of::Grundy)
                .map(|(&value, heap)| (value.into(), heap)),
            stopped: survey.stopped.clone(),
            ..Law::new(survey.of, survey.pattern(), survey.values.len() as u64, |heap| {
                survey.values[(heap - survey.first) as usize]
            })
        }
    };
    let mut laws = vec![law(&survey)];
    if both && survey.of == Of::Grundy {
        survey.of = Of::Outcome;
        survey.values.iter_mut().for_each(|value| *value = (*value).min(1));
        let outcomes = law(&survey);
        let ran_out = outcomes.cycle == [1] && laws[0].pattern.is_none();
        laws.push(if ran_out {
            Law { pattern: None, cycle: Vec::new(), ..outcomes }
        } else {
            outcomes
        });
    } else if of == Of::Grundy && survey.of != of && !both {
        return Err(Error::input(
            "this game has no Grundy values, since play can repeat; ask for outcomes",
        ));
    }
    Ok(laws)
}
