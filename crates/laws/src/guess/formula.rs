//! Searches for a short formula, bottom up, keeping one term for each behaviour on a few positions.

use std::collections::HashSet;

use sprague_core::Meter;
use sprague_engine::Quantity;
use sprague_rules::{Arithmetic, Game};

use crate::sample::Sample;

const PROBES: usize = 24;
const MOST_TERMS: usize = 300_000;
const LARGEST_SIZE: usize = 9;
/// Conditions on terms up to this size are also tried in conjunction.
const SMALL: usize = 3;
/// A formula must fit at least this many positions to mean anything.
const FEWEST_ROWS: usize = 32;

/// Those that the prover can express come first, so that they are kept in preference.
const UNARY: [(Arithmetic, i64, &str); 8] = {
    use Arithmetic::*;
    [
        (Subtract, 1, ""),
        (Add, 1, ""),
        (Abs, 0, "abs"),
        (Lowbit, 0, "lowbit"),
        (TrailingOnes, 0, "trailing_ones"),
        (TrailingZeros, 0, "trailing_zeros"),
        (Ilog2, 0, "ilog2"),
        (Popcount, 0, "popcount"),
    ]
};
const BINARY: [(Arithmetic, &str); 11] = {
    use Arithmetic::*;
    [
        (Add, "+"),
        (Subtract, "-"),
        (Xor, "^"),
        (And, "&"),
        (Or, "|"),
        (Remainder, "%"),
        (Divide, "/"),
        (Min, "min"),
        (Max, "max"),
        (Multiply, "*"),
        (ShiftRight, ">>"),
    ]
};

/// How many of each those are.
const PLAIN: (usize, usize) = (4, 9);

#[derive(Clone, Copy)]
enum Term {
    Variable(usize),
    Number(i64),
    Unary(usize, usize),
    Binary(usize, usize, usize),
}

struct Search<'a> {
    game: &'a Game,
    sample: &'a Sample,
    probes: Vec<&'a (Vec<i64>, u64)>,
    terms: Vec<(Term, [i32; PROBES])>,
    seen: HashSet<[i32; PROBES]>,
    /// Equations that hold at every loss: a term, and its value there.
    equations: Vec<(usize, i64)>,
}

/// A formula in the rule language that fits the whole sample: the value, or the condition for a loss.
/// If `plain`, it has only operations that the prover can express anywhere.
pub(crate) fn find(game: &Game, sample: &Sample, plain: bool, meter: &Meter) -> Option<String> {
    let kind = |lost: bool| {
        sample.rows.iter().filter(move |(_, value)| (*value == 0) == lost).collect::<Vec<_>>()
    };
    let (losses, others) = (kind(true), kind(false));
    (sample.rows.len() >= FEWEST_ROWS && !losses.is_empty() && !others.is_empty()
        || sample.of == Quantity::Grundy && others.len() >= FEWEST_ROWS)
        .then_some(())?;
    // Small positions and large ones, with enough losses to tell conditions apart.
    let share = if losses.is_empty() {
        0
    } else if sample.of == Quantity::Outcome {
        PROBES / 2
    } else {
        3
    };
    let pick = |i: usize| {
        let rows = if i < share { &losses } else { &others };
        rows[(i * 7919 + i * i * 104_729)
            % if i.is_multiple_of(3) { rows.len().min(12) } else { rows.len() }]
    };
    let mut search = Search {
        game,
        sample,
        probes: (0..PROBES).map(pick).collect(),
        terms: Vec::new(),
        seen: HashSet::new(),
        equations: Vec::new(),
    };
    let leaves =
        (0..game.variables.len()).map(Term::Variable).chain([1, 2, 3, 4, 0].map(Term::Number));
    let mut sizes = vec![std::ops::Range::default()];
    for size in 1..=LARGEST_SIZE {
        let start = search.terms.len();
        let unary = (0..if plain { PLAIN.0 } else { UNARY.len() })
            .flat_map(|operation| sizes[size - 1].clone().map(move |a| Term::Unary(operation, a)));
        let operands = || {
            (1..size.max(2) - 1)
                .flat_map(|left| sizes[left].clone().map(move |a| (a, left)))
                .flat_map(|(a, left)| sizes[size - 1 - left].clone().map(move |b| (a, b)))
        };
        let binary = (0..if plain { PLAIN.1 } else { BINARY.len() })
            .flat_map(|operation| operands().map(move |(a, b)| Term::Binary(operation, a, b)));
        for (round, term) in
            leaves.clone().filter(|_| size == 1).chain(unary).chain(binary).enumerate()
        {
            if round % 4096 == 0 {
                meter.check().ok()?;
            }
            if let Some(found) = search.consider(term, size) {
                return Some(found);
            }
        }
        if let Some(found) = (size == SMALL).then(|| search.conjunction()).flatten() {
            return Some(found);
        }
        sizes.push(start..search.terms.len());
        if search.terms.len() >= MOST_TERMS {
            break;
        }
    }
    None
}

/// Only `abs` takes a negative number: that keeps the search small, and formulas alike in any language.
fn apply(operation: Arithmetic, a: i64, b: i64) -> Option<i64> {
    ((a >= 0 || operation == Arithmetic::Abs) && b >= 0).then(|| operation.apply(a, b).ok())?
}

impl Search<'_> {
    fn step(term: Term, key: &[i64], operand: impl Fn(usize) -> Option<i64>) -> Option<i64> {
        match term {
            Term::Variable(index) => Some(key[index]),
            Term::Number(number) => Some(number),
            Term::Unary(operation, a) => apply(UNARY[operation].0, operand(a)?, UNARY[operation].1),
            Term::Binary(operation, a, b) => apply(BINARY[operation].0, operand(a)?, operand(b)?),
        }
    }

    fn value(&self, term: Term, key: &[i64]) -> Option<i64> {
        Self::step(term, key, |operand| self.value(self.terms[operand].0, key))
    }

    fn consider(&mut self, term: Term, size: usize) -> Option<String> {
        let mut values = [0; PROBES];
        for (i, (key, _)) in self.probes.iter().enumerate() {
            values[i] = Self::step(term, key, |operand| Some(self.terms[operand].1[i].into()))?
                .try_into()
                .ok()?;
        }
        let found = self.fit(term, &values);
        if self.terms.len() < MOST_TERMS && self.seen.insert(values) {
            let at_loss = values[0].into();
            let holds = || {
                self.sample
                    .rows
                    .iter()
                    .filter(|(_, value)| *value == 0)
                    .all(|(key, _)| self.value(term, key) == Some(at_loss))
            };
            if size <= SMALL && self.sample.of == Quantity::Outcome && holds() {
                self.equations.push((self.terms.len(), at_loss));
            }
            self.terms.push((term, values));
        }
        found
    }

    /// The formula, if the term is the value, or a comparison of it with a small number finds the losses.
    fn fit(&self, term: Term, values: &[i32; PROBES]) -> Option<String> {
        let fits =
            |test: &dyn Fn(i64, u64) -> bool| {
                values.iter().zip(&self.probes).all(|(&own, (_, value))| test(own.into(), *value))
                    && self.sample.rows.iter().all(|(key, value)| {
                        self.value(term, key).is_some_and(|own| test(own, *value))
                    })
            };
        if self.sample.of == Quantity::Grundy {
            return fits(&|own, value| own == value as i64).then(|| self.text(term, false));
        }
        let bound = i64::from(*values[..PROBES / 2].iter().max()?);
        let tests = [("==", i64::eq as fn(&i64, &i64) -> bool), ("<=", i64::le)];
        let (symbol, _) = tests.into_iter().find(|(_, test)| {
            bound <= 9 && fits(&|own, value| test(&own, &bound) == (value == 0))
        })?;
        Some(self.comparison(term, symbol, bound))
    }

    fn comparison(&self, term: Term, symbol: &str, bound: i64) -> String {
        match term {
            Term::Binary(operation, a, b)
                if symbol == "==" && bound == 0 && ["-", "^"].contains(&BINARY[operation].1) =>
            {
                format!(
                    "{} == {}",
                    self.text(self.terms[a].0, true),
                    self.text(self.terms[b].0, true)
                )
            }
            _ => format!("{} {symbol} {bound}", self.text(term, true)),
        }
    }

    /// Picks equations greedily until only the losses satisfy them all.
    fn conjunction(&self) -> Option<String> {
        let (mut others, mut chosen) = (
            self.sample.rows.iter().filter(|(_, value)| *value != 0).collect::<Vec<_>>(),
            Vec::new(),
        );
        while !others.is_empty() {
            let holds = |&(term, value): &(usize, i64), key: &[i64]| {
                self.value(self.terms[term].0, key) == Some(value)
            };
            let best = self
                .equations
                .iter()
                .min_by_key(|equation| {
                    others.iter().filter(|(key, _)| holds(equation, key)).count()
                })
                .filter(|_| chosen.len() < 4)?;
            others.retain(|(key, _)| holds(best, key));
            chosen.push(self.comparison(self.terms[best.0].0, "==", best.1));
        }
        Some(chosen.join(" and "))
    }

    /// With `nested`, an operator gets brackets.
    fn text(&self, term: Term, nested: bool) -> String {
        let operand = |index: usize, nested| self.text(self.terms[index].0, nested);
        let infix = |text: String| if nested { format!("({text})") } else { text };
        match term {
            Term::Variable(index) => self.game.variables[index].name.clone(),
            Term::Number(number) => number.to_string(),
            Term::Unary(operation @ 0..2, a) => {
                infix(format!("{} {} 1", operand(a, true), ["-", "+"][operation]))
            }
            Term::Unary(operation, a) => format!("{}({})", UNARY[operation].2, operand(a, false)),
            Term::Binary(operation, a, b) => match BINARY[operation].1 {
                name @ ("min" | "max") => {
                    format!("{name}({}, {})", operand(a, false), operand(b, false))
                }
                symbol => infix(format!("{} {symbol} {}", operand(a, true), operand(b, true))),
            },
        }
    }
}
