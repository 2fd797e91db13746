//! Summing up a box of any size from an automaton, by counting the words that it accepts.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Meter, Quantity, Result, Work};
use sprague_engine::{Axis, Region, Summary, Verdict};
use sprague_kernels::xor_sums::Tally;
use sprague_prover::{Coding, MoveFormula, Relation, numerations};
use sprague_rules::Game;
use sprague_rules::ir::{Comparison, Expr, Kind};

use super::interface::verdict;
use crate::polynomial::Polynomial;

/// The work of a count grows eightfold with each variable, so a sum has at most this many.
const MOST_TRACKS: usize = 5;
/// Each value of a histogram takes a count, so there are at most this many.
const MOST_VALUES: usize = 256;
/// The largest value and the last position take a count for each of their bits. Each is left out if that
/// needs more than this.
const WORK_FOR_LARGEST: Work = 1 << 28;

/// The first and the last value of one variable.
type Side = (BigUint, BigUint);

/// Some positions, with the automaton of their law.
#[derive(Clone)]
pub struct Census {
    /// It accepts nothing outside the positions.
    law: Relation,
    /// They are those in the box that this accepts.
    positions: Arc<Dfa>,
    sides: Vec<Side>,
}

impl Census {
    /// The positions of a region. `None` unless that has only natural numbers, and automata can express any
    /// defaults.
    pub fn of(game: &Game, law: &Relation, region: &Region, meter: &Meter) -> Result<Option<Self>> {
        let numeration = law.dfa.numeration;
        let always = game.with_formula("1")?.1;
        let is_position =
            Relation::of_formula(game, &always, Quantity::Outcome, numeration, meter)?;
        let mut conditions = vec![is_position.accepts_its_tracks()];
        for (variable, _) in region.0.iter().enumerate().filter(|(_, axis)| **axis == Axis::Default)
        {
            conditions.push(has_default(game, variable, numeration, meter)?.accepts_its_tracks());
        }
        let positions = Arc::new(Formula::All(conditions).automaton(numeration, meter)?);
        let given = region.0.iter().filter(|axis| **axis != Axis::Default);
        let Some(given) = given.map(side).collect::<Option<Vec<Side>>>() else { return Ok(None) };
        // A default is longer than the numbers that decide it by fewer digits than there are states.
        let longest =
            given.iter().map(|(_, last)| numeration.digits(last).len()).max().unwrap_or(0);
        let beyond = numeration.weights().nth(longest + positions.states()).unwrap_or_default();
        let sides = region
            .0
            .iter()
            .map(|axis| side(axis).unwrap_or((BigUint::ZERO, beyond.clone())))
            .collect();
        let census = Self { law: law.clone(), positions, sides };
        census.within(Formula::All(Vec::new()), meter).map(Some)
    }

    /// The same for a law that is a formula, in the first numeration that can express that.
    pub(super) fn of_formula(
        game: &Game,
        text: &str,
        quantity: Quantity,
        region: &Region,
        meter: &Meter,
    ) -> Result<Option<Self>> {
        let (rules, expr) = game.with_formula(text)?;
        for numeration in numerations(&rules, Some(&expr), meter)? {
            match Relation::of_formula(&rules, &expr, quantity, numeration, meter) {
                Err(error) if error.stops_one_method() => {}
                law => return Self::of(game, &law?, region, meter),
            }
        }
        Ok(None)
    }

    /// Those of the positions that meet a condition, which belongs to `rules`.
    pub fn meeting(&self, rules: &Game, condition: &Expr, meter: &Meter) -> Result<Self> {
        let condition = Relation::of_formula(
            rules,
            condition,
            Quantity::Outcome,
            self.law.dfa.numeration,
            meter,
        )?;
        self.within(condition.accepts_its_tracks(), meter)
    }

    fn within(&self, condition: Formula, meter: &Meter) -> Result<Self> {
        let both =
            |a, b| Formula::All(vec![a, b]).automaton(self.law.dfa.numeration, meter).map(Arc::new);
        let positions = both(Formula::of_automaton(self.positions.clone()), condition)?;
        let dfa = both(self.law.accepts_its_tracks(), Formula::of_automaton(positions.clone()))?;
        Ok(Self { law: Relation { dfa, ..self.law }, positions, sides: self.sides.clone() })
    }

    /// The sums of so many of the positions, with the variables of each part in a row. `None` if those are
    /// too many, or the automaton cannot xor its values.
    pub fn of_sums(&self, parts: usize, is_unordered: bool, meter: &Meter) -> Result<Option<Self>> {
        let (width, numeration) = (self.sides.len(), self.law.dfa.numeration);
        if width * parts > MOST_TRACKS
            || self.law.coding != Coding::Value
            || numeration != Numeration::BINARY
        {
            return Ok(None);
        }
        let tracks: Vec<Var> = (0..(width * parts) as Var).collect();
        let parts: Vec<Vec<Var>> = tracks.chunks(width).map(Vec::from).collect();
        let mut conditions: Vec<Formula> = parts
            .iter()
            .map(|part| Formula::Accepts(self.positions.clone(), part.clone()))
            .collect();
        if is_unordered {
            conditions.extend(parts.windows(2).map(|pair| is_not_after(&pair[0], &pair[1])));
        }
        let positions = Formula::All(conditions).automaton(numeration, meter)?.into();
        let sides = vec![self.sides.clone(); parts.len()].concat();
        let whole = MoveFormula {
            fresh: Vec::new(),
            conditions: Vec::new(),
            counters: Vec::new(),
            parts,
            range: None,
        };
        let (values, has_total) = self.law.after_move(&whole, tracks.len() as Var, None, meter)?;
        let dfa = Formula::Exists(values, has_total).automaton(numeration, meter)?.into();
        Self { law: Relation { dfa, ..self.law }, positions, sides }
            .within(Formula::All(Vec::new()), meter)
            .map(Some)
    }

    /// How many positions there are.
    pub fn count(&self, meter: &Meter) -> Result<BigInt> {
        count(&self.positions, &self.sides, meter)
    }

    /// Counts the outcomes, and finds the largest value and the last.
    pub fn summary(&self, quantity: Quantity, meter: &Meter) -> Result<Summary> {
        let Self { law, positions: domain, sides } = self;
        let positions = self.count(meter)?;
        let losses = count(&law.losses(meter)?.dfa, sides, meter)?;

        let mut last = None;
        if positions > BigInt::ZERO
            && let Some(corner) =
                meter.attempt(WORK_FOR_LARGEST, || last_position(domain, sides, meter))?
        {
            last = match (verdict(&law.value(&corner), law.quantity()), quantity) {
                (verdict, Quantity::Outcome) => Some(Verdict::Outcome(verdict.outcome())),
                (verdict @ Verdict::Grundy(_), _) => Some(verdict),
                // The value has more than 64 bits.
                _ => None,
            };
        }
        let mut largest = None;
        if quantity == Quantity::Grundy && positions > BigInt::ZERO {
            largest =
                meter.attempt(WORK_FOR_LARGEST, || largest_value(law, sides, &positions, meter))?;
        }
        Ok(Summary { wins: positions - &losses, losses, draws: BigInt::ZERO, largest, last })
    }

    /// The sum of a polynomial over the positions, or over those that lose.
    pub fn sum(&self, term: &Polynomial, only_losses: bool, meter: &Meter) -> Result<BigInt> {
        let dfa = if only_losses { self.law.losses(meter)?.dfa } else { self.positions.clone() };
        sum(&dfa, &self.sides, term, meter)
    }

    /// For each value, how many positions have it, and the sum of a polynomial over them. `None` if the law
    /// gives no values, or too many.
    pub fn histogram(&self, term: &Polynomial, meter: &Meter) -> Result<Option<Vec<Tally>>> {
        let (mut histogram, mut left) = (Vec::new(), self.count(meter)?);
        while left > BigInt::ZERO {
            if histogram.len() == MOST_VALUES || self.law.coding == Coding::Loses {
                return Ok(None);
            }
            let value = self.law.encode(&histogram.len().into());
            let sides = [&self.sides[..], &[(value.clone(), value)]].concat();
            let count = count(&self.law.dfa, &sides, meter)?;
            left -= &count;
            histogram.push(Tally { count, weight: sum(&self.law.dfa, &sides, term, meter)? });
        }
        Ok(Some(histogram))
    }
}

/// The automaton of the positions at which a variable has its default.
pub(super) fn has_default(
    game: &Game,
    variable: usize,
    numeration: Numeration,
    meter: &Meter,
) -> Result<Relation> {
    let default = game.variables[variable]
        .default
        .as_ref()
        .expect("only a variable with a default is left to it");
    let itself = Expr { kind: Kind::Variable(variable), ..default.clone() };
    let kind = Kind::Compare(Comparison::Equal, [itself, default.clone()].into());
    Relation::of_formula(
        game,
        &Expr { kind, ..default.clone() },
        Quantity::Outcome,
        numeration,
        meter,
    )
}

/// Says that the first numbers do not come after the second in the dictionary.
fn is_not_after(first: &[Var], second: &[Var]) -> Formula {
    first.iter().zip(second).rfold(Formula::All(Vec::new()), |of_later, (&a, &b)| {
        let excess = |constant| Linear { terms: [(b, 1), (a, -1)].into(), constant };
        Formula::Any(vec![
            Formula::Natural(excess(-1)),
            Formula::All(vec![Formula::Zero(excess(0)), of_later]),
        ])
    })
}

fn side(axis: &Axis) -> Option<Side> {
    match axis {
        Axis::Range(first, last) => {
            Some((first.to_biguint().unwrap_or_default(), last.to_biguint()?))
        }
        Axis::Fixed(field) => field.number()?.to_biguint().map(|number| (number.clone(), number)),
        Axis::Default => None,
    }
}

/// How many tuples in a box are accepted.
fn count(dfa: &Dfa, sides: &[Side], meter: &Meter) -> Result<BigInt> {
    sum_of_term(dfa, sides, &[], meter)
}

fn sum(dfa: &Dfa, sides: &[Side], polynomial: &Polynomial, meter: &Meter) -> Result<BigInt> {
    let term = |(exponents, coefficient): (&Vec<u32>, _)| {
        Ok(sum_of_term(dfa, sides, exponents, meter)? * coefficient)
    };
    polynomial.0.iter().map(term).sum()
}

/// The sum of a product of powers over the accepted tuples in a box. This is inclusion and exclusion over the
/// box's corners.
fn sum_of_term(dfa: &Dfa, sides: &[Side], exponents: &[u32], meter: &Meter) -> Result<BigInt> {
    let mut total = BigInt::ZERO;
    for corner in 0..1u32 << sides.len() {
        // A set bit takes the number just before a side, where there is one, in place of its last.
        let bound = |(i, (first, last)): (usize, &Side)| match corner >> i & 1 {
            0 => Some(last.clone()),
            _ => (*first > BigUint::ZERO).then(|| first - 1u8),
        };
        let Some(bounds) = sides.iter().enumerate().map(bound).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let up_to_corner = BigInt::from(dfa.sum_up_to(&bounds, exponents, meter)?);
        total += if corner.count_ones() % 2 == 0 { up_to_corner } else { -up_to_corner };
    }
    Ok(total)
}

/// The last in the dictionary of the positions in a box, which must have one.
fn last_position(domain: &Dfa, sides: &[Side], meter: &Meter) -> Result<Vec<BigUint>> {
    let mut sides = sides.to_vec();
    let corner = |sides: &[Side]| sides.iter().map(|(_, last)| last.clone()).collect::<Vec<_>>();
    for axis in 0..sides.len() {
        // Each side in turn is halved until it is one number. The upper half is kept if it has a position.
        while sides[axis].0 < sides[axis].1 && !domain.accepts(&corner(&sides)) {
            let (first, last) = sides[axis].clone();
            let middle = (&first + &last) / 2u8;
            sides[axis] = (&middle + 1u8, last);
            if count(domain, &sides, meter)? == BigInt::ZERO {
                sides[axis] = (first, middle);
            }
        }
    }
    Ok(corner(&sides))
}

/// The least bound on the value that all of the box's `positions` keep to, found by binary search.
fn largest_value(
    law: &Relation,
    sides: &[Side],
    positions: &BigInt,
    meter: &Meter,
) -> Result<BigInt> {
    let is_upper_bound = |value: &BigUint| -> Result<bool> {
        let with_value = [sides, &[(BigUint::ZERO, law.encode(value))]].concat();
        Ok(count(&law.dfa, &with_value, meter)? == *positions)
    };
    let (mut low, mut high) = (BigUint::ZERO, BigUint::ZERO);
    while !is_upper_bound(&high)? {
        low = &high + 1u8;
        high = &low * 2u8;
    }
    while low < high {
        let middle = (&low + &high) / 2u8;
        if is_upper_bound(&middle)? {
            high = middle;
        } else {
            low = middle + 1u8;
        }
    }
    Ok(high.into())
}
