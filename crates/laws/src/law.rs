//! A game's law, and how sure it is.

use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_engine::Quantity;
use sprague_rules::Game;

use crate::claim::Claim;
use crate::prover::{Proof, Relation, Ruling};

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

/// What is known of the Grundy values, or of the outcomes.
#[derive(Clone, Debug)]
pub struct Law {
    /// Which of the two.
    pub of: Quantity,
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
        of: Quantity,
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
        Some(if self.of == Quantity::Outcome { format!("({text}) == 0") } else { text })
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
