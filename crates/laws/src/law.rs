//! Finding a game's law, and saying honestly how sure it is.

use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_engine::{Of, kind_of_table};
use sprague_kernels::sequence::Period;
use sprague_rules::Game;

use crate::claim::Claim;
use crate::conjecture::{self, Survey};
use crate::heaps::Heaps;
use crate::prover::{Proof, Relation, Ruling};
use crate::search::discover;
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
    /// A formula in the rule language that is as sure as the law: the value, or the condition for a loss.
    pub formula: Option<String>,
    /// An automaton that is as sure as the law.
    pub automaton: Option<Relation>,
    /// Other ways to put it, each with how sure it is.
    pub words: Vec<String>,
    pub(crate) certificate: Option<Proof>,
    /// The values up to the end of the first cycle, if they are few.
    pub(crate) head: Vec<u32>,
    /// The theorem that proves it, if one does.
    pub proof: Option<String>,
    /// The positions that were computed.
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
/// A longer pattern is not written out as a formula.
const LONGEST_HEAD: u64 = 1000;
const ASIDE: std::time::Duration = std::time::Duration::from_millis(500);

impl Law {
    /// How sure it is.
    pub fn status(&self) -> Status {
        match (&self.proof, self.pattern) {
            (Some(_), _) => Status::Proved,
            (_, Some(_)) => Status::Conjectured,
            _ if self.formula.is_some() || self.automaton.is_some() => Status::Conjectured,
            _ => Status::None,
        }
    }

    pub(crate) fn new(
        of: Of,
        pattern: Option<Pattern>,
        checked: u64,
        value: impl Fn(u64) -> u32,
    ) -> Self {
        let cycle = pattern.iter().flat_map(|pattern| {
            pattern.preperiod..pattern.preperiod + pattern.period.min(CYCLE_SHOWN)
        });
        let head = pattern
            .map(|pattern| pattern.preperiod + pattern.period)
            .filter(|&end| end <= LONGEST_HEAD);
        Self {
            of,
            pattern,
            formula: None,
            automaton: None,
            words: Vec::new(),
            certificate: None,
            head: (0..head.unwrap_or(0)).map(&value).collect(),
            proof: None,
            checked,
            cycle: cycle.map(&value).collect(),
            largest: None,
            rare: None,
            stopped: None,
        }
    }

    /// A short periodic pattern, as a formula.
    pub(crate) fn as_formula(&self, game: &Game) -> Option<String> {
        let Pattern { preperiod, period, saltus } =
            self.pattern.filter(|_| !self.head.is_empty())?;
        let (n, (before, cycle)) =
            (&game.variables[0].name, self.head.split_at(preperiod as usize));
        let past = if preperiod == 0 { n.clone() } else { format!("({n} - {preperiod})") };
        let growth =
            if saltus == 0 { String::new() } else { format!(" + {saltus} * ({past} / {period})") };
        let mut text = format!("{cycle:?}[{past} % {period}]{growth}");
        if preperiod > 0 {
            text = format!("{before:?}[{n}] if {n} < {preperiod} else {text}");
        }
        Some(if self.of == Of::Outcome { format!("({text}) == 0") } else { text })
    }

    /// The law's proof by automata. A period that a theorem proved is proved again, in that way.
    pub fn automaton_proof(&self, game: &Game, meter: &Meter) -> Result<Proof> {
        let none = |why: &str| {
            Error::new(ErrorKind::OutOfReach, format!("there is no proof by automata: {why}"))
        };
        if let Some(proof) = &self.certificate {
            return Ok(proof.clone());
        }
        self.proof.as_ref().ok_or_else(|| none("no law is proved"))?;
        let text =
            self.as_formula(game).ok_or_else(|| none("the period is too long to write out"))?;
        match Claim::new(game, &text, self.of)?.decide(meter)? {
            Ruling::Proved(proof) => Ok(proof),
            Ruling::Refuted(..) => {
                Err(none("the prover disagrees with the theorem, which is a fault in sprague"))
            }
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
        || !game.is_numeric()
        || game.variables.iter().any(|variable| variable.signed)
    {
        let reason = match of {
            Of::Score => "no law is sought for a scoring game",
            _ => "laws are sought only where every variable is a natural number",
        };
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
        None => by_guessing(game, of, both, meter)?,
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

fn by_guessing(game: &Game, of: Of, both: bool, meter: &Meter) -> Result<Vec<Law>> {
    if of == Of::Outcome && !(game.splits() && game.has_grundy_values()) {
        let law = discover(game, of, &meter.share(0.6))?.into_law(game, of, &meter.share(0.6));
        return Ok(vec![with_survey(law, game, &meter.share(0.9))?]);
    }
    let first = meter.share(if both { 0.5 } else { 0.9 });
    let values = discover(game, Of::Grundy, &first.share(0.6))?;
    let derived =
        (values.proof.is_some() || game.splits()).then(|| values.of_outcomes(meter)).transpose()?;
    let mut laws = Vec::new();
    if of == Of::Grundy {
        laws.push(with_survey(values.into_law(game, of, &first.share(0.6)), game, &first)?);
    }
    // Beside a proved law of the values, that of the outcomes is only an aside.
    let rest = if laws.iter().any(|law| law.proof.is_some()) {
        meter.within(ASIDE)
    } else {
        meter.share(0.9)
    };
    match derived {
        _ if of == Of::Grundy && !both => {}
        Some(outcomes) => laws.push(outcomes.into_law(game, Of::Outcome, &rest)),
        None => laws.extend(by_guessing(game, Of::Outcome, false, &rest)?),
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
        largest.filter(|_| law.of == Of::Grundy).map(|(&value, heap)| (value.into(), heap));
    // A formula or an automaton was checked only as far as its own table.
    let stands = periodic.pattern.is_none() && law.status() != Status::None;
    let periodic = Law { checked: periodic.checked.max(law.checked), ..periodic };
    let stopped = law.stopped.clone().or(survey.stopped);
    Ok(Law { largest, stopped, ..if stands { law } else { periodic } })
}
