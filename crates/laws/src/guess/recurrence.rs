//! Recurrences for one heap, such as g(2n) = g(n) and g(2n + 1) = n.
//!
//! Each remainder of the heap has a rule of its own: a linear form of the heap, or of the value at a
//! fraction of the heap.

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;
use sprague_core::wording::joined;
use sprague_core::{Error, Meter, Quantity, Result, Work};
use sprague_prover::Claim;
use sprague_rules::ir::Comparison;
use sprague_rules::{Arithmetic, Game, Position};

use super::guesser::Guesser;
use crate::emit::{Code, Returns, Signature, Writer};
use crate::form::{Form, LawKind};
use crate::law::Law;
use crate::sample::{LOSS, Sample};
use crate::survey::Survey;

/// A recurrence must hold from this fraction of the table on, and from this heap at the latest.
const MARGIN: usize = 16;
const LATEST_START: usize = 64;
const SHORTEST_TABLE: usize = 512;
/// Every modulus up to the first is tried, and the constants of the rules up to the second.
const USUAL_MODULUS: i64 = 6;
const LARGEST_MODULUS: i64 = 32;
/// With one rule for all heaps, the heap may be divided by up to this.
const LARGEST_DIVISOR: i64 = 128;
/// The factors and the addends that a value may be changed by, the plainest first.
const CHANGES: [(i64, i64); 8] =
    [(1, 0), (-1, 1), (1, 1), (2, 0), (2, 1), (1, 2), (-1, 2), (-1, 3)];
/// The work of checking a rule at one heap, and that of one step in reading a value.
const ROW_WORK: Work = 15;
const STEP_WORK: Work = 150;

impl LawKind {
    /// Each value follows from one at a much smaller position.
    pub const RECURRENCE: Self = Self("recurrence");
}

/// `(factor × n + addend) / divisor`, rounded down.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Fraction {
    factor: i64,
    addend: i64,
    divisor: i64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Rule {
    Direct(Fraction),
    /// `factor × g(argument) + addend`.
    Recursive {
        argument: Fraction,
        factor: i64,
        addend: i64,
    },
}

#[derive(Debug)]
struct Recurrence {
    name: String,
    quantity: Quantity,
    /// The rule for each remainder.
    rules: Vec<Rule>,
    /// The values of the heaps that come before the rules apply.
    head: Vec<u32>,
}

pub(super) struct RecurrenceGuesser;

impl Guesser for RecurrenceGuesser {
    fn guess(
        &mut self,
        game: &Arc<Game>,
        sample: &Sample,
        meter: &Meter,
    ) -> Result<Vec<Arc<dyn Form>>> {
        let Some((first, values)) = sample.last_run() else { return Ok(Vec::new()) };
        if values.len() < SHORTEST_TABLE || first as usize >= LATEST_START {
            return Ok(Vec::new());
        }
        // A heap that is no position may have any value.
        let values = [&vec![0; first as usize], values].concat();
        let survey = Survey::of(game);
        let constants =
            survey.telling_constants().flat_map(|constant| [constant, constant.saturating_add(1)]);
        for modulus in (1..=USUAL_MODULUS)
            .chain(constants.filter(|each| (USUAL_MODULUS..=LARGEST_MODULUS).contains(each)))
        {
            let Some(rules) = rules_for(modulus, &values, meter)? else { continue };
            let breaks = |&heap: &usize| !rules[heap % rules.len()].holds(heap, &values);
            let start = (0..LATEST_START).rfind(breaks).map_or(0, |heap| heap + 1);
            // With no recursion it is a period, which another guesser states better.
            if rules.iter().all(|rule| matches!(rule, Rule::Direct(_))) {
                break;
            }
            let (name, quantity) = (game.variables[0].name.clone(), sample.quantity);
            return Ok(vec![Arc::new(Recurrence {
                name,
                quantity,
                rules,
                head: values[..start].into(),
            })]);
        }
        Ok(Vec::new())
    }
}

/// For each remainder, the first rule that holds at all its heaps but the smallest.
fn rules_for(modulus: i64, values: &[u32], meter: &Meter) -> Result<Option<Vec<Rule>>> {
    let start = (values.len() / MARGIN).min(LATEST_START);
    let mut rules = Vec::new();
    for remainder in 0..modulus as usize {
        let heaps =
            (remainder..values.len()).step_by(modulus as usize).skip_while(|&heap| heap < start);
        let mut found = None;
        for rule in candidates(modulus, values[heaps.clone().next().unwrap_or(0)].into()) {
            let held = heaps.clone().take_while(|&heap| rule.holds(heap, values)).count();
            meter.spend(ROW_WORK * (1 + held) as Work)?;
            if held == (values.len() - 1 - heaps.clone().next().unwrap_or(0)) / modulus as usize + 1
            {
                found = Some(rule);
                break;
            }
        }
        let Some(rule) = found else { return Ok(None) };
        rules.push(rule);
    }
    Ok(Some(rules))
}

/// The rules to try, the plainest first. A constant rule could only be `first_value`.
fn candidates(modulus: i64, first_value: i64) -> impl Iterator<Item = Rule> {
    let divisors = if modulus == 1 { 2..=LARGEST_DIVISOR } else { 2..=2 * modulus };
    let fractions = divisors.flat_map(move |divisor| {
        let addends = (0..=divisor).flat_map(|size| [size, -size]).skip(1);
        let factors = [1, divisor - 1].into_iter().take(if divisor > 2 { 2 } else { 1 });
        factors.flat_map(move |factor| {
            addends.clone().map(move |addend| Fraction { factor, addend, divisor })
        })
    });
    let constant = Rule::Direct(Fraction { factor: 0, addend: first_value, divisor: 1 });
    let recursive = fractions.clone().flat_map(|argument| {
        CHANGES.map(|(factor, addend)| Rule::Recursive { argument, factor, addend })
    });
    [constant].into_iter().chain(fractions.map(Rule::Direct)).chain(recursive)
}

impl Fraction {
    fn of<T: Integer + From<i64>>(self, heap: T) -> T {
        (heap * self.factor.into() + self.addend.into()).div_floor(&self.divisor.into())
    }

    fn text(self, n: &str) -> String {
        let Self { factor, addend, divisor } = self;
        match (factor, addend) {
            (0, _) => addend.to_string(),
            (_, 0) => format!("{} / {divisor}", linear(factor, n, 0)),
            _ => format!("({}) / {divisor}", linear(factor, n, addend)),
        }
    }
}

fn linear(factor: i64, term: &str, addend: i64) -> String {
    match (factor, addend) {
        (-1, _) => format!("{addend} - {term}"),
        (2.., _) => linear(1, &format!("{factor} * {term}"), addend),
        (_, 0) => term.into(),
        (_, ..0) => format!("{term} - {}", -addend),
        _ => format!("{term} + {addend}"),
    }
}

fn linear_code(factor: i64, term: Code, addend: i64, writer: &Writer) -> Code {
    if factor == -1 {
        return writer.apply(Arithmetic::Subtract, Code::number(addend), term);
    }
    writer.apply(
        Arithmetic::Add,
        writer.apply(Arithmetic::Multiply, Code::number(factor), term),
        Code::number(addend),
    )
}

impl Rule {
    fn code(self, n: &Code, writer: &Writer) -> Code {
        // A rule applies only where its fraction is a heap or a value, so that is never negative.
        let fraction = |Fraction { factor, addend, divisor }| {
            let top = linear_code(factor, n.clone(), addend, writer).natural_if(true);
            writer.apply(Arithmetic::Divide, top, Code::number(divisor))
        };
        match self {
            Self::Direct(direct) => fraction(direct),
            Self::Recursive { argument, factor, addend } => {
                linear_code(factor, writer.recurse(fraction(argument)), addend, writer)
            }
        }
    }

    fn holds(self, heap: usize, values: &[u32]) -> bool {
        let claimed = match self {
            Self::Direct(fraction) => fraction.of(heap as i64),
            Self::Recursive { argument, factor, addend } => {
                let smaller = usize::try_from(argument.of(heap as i64))
                    .ok()
                    .filter(|&smaller| smaller < heap);
                let Some(smaller) = smaller else { return false };
                factor * i64::from(values[smaller]) + addend
            }
        };
        claimed == values[heap].into()
    }

    fn text(self, n: &str) -> String {
        match self {
            Self::Direct(fraction) => fraction.text(n),
            Self::Recursive { argument, factor, addend } => {
                linear(factor, &format!("g({})", argument.text(n)), addend)
            }
        }
    }
}

impl Recurrence {
    /// Writes the body of a function that calls itself.
    fn emit_cases(&self, writer: &mut Writer) -> Result<()> {
        let n = writer.variable(0);
        if !self.head.is_empty() {
            let value = match self.head[..] {
                [only] => Code::number(only.into()),
                _ => {
                    let table =
                        writer.table("FIRST_VALUES", self.head.iter().map(|&value| value.into()));
                    writer.item(&table, n.clone())
                }
            };
            writer.give_value_if(
                &writer.compare(Comparison::Less, n.clone(), Code::number(self.head.len() as i64)),
                value,
            )?;
        }
        let remainder =
            writer.apply(Arithmetic::Remainder, n.clone(), Code::number(self.rules.len() as i64));
        let mut cases = self.cases();
        let (otherwise, _) = cases.pop().expect("a recurrence has a rule");
        for (rule, remainders) in cases {
            let is_it = |&own: &usize| {
                writer.compare(Comparison::Equal, remainder.clone(), Code::number(own as i64))
            };
            let applies = remainders
                .iter()
                .map(is_it)
                .reduce(|a, b| writer.or(a, b))
                .expect("a case has a remainder");
            writer.give_value_if(&applies, rule.code(&n, writer))?;
        }
        writer.give_value(otherwise.code(&n, writer));
        Ok(())
    }

    /// Each different rule with its remainders, the rarest first.
    fn cases(&self) -> Vec<(Rule, Vec<usize>)> {
        let mut cases: Vec<(Rule, Vec<usize>)> = Vec::new();
        for (remainder, &rule) in self.rules.iter().enumerate() {
            match cases.iter_mut().find(|(other, _)| *other == rule) {
                Some((_, remainders)) => remainders.push(remainder),
                None => cases.push((rule, vec![remainder])),
            }
        }
        cases.sort_by_key(|(_, remainders)| remainders.len());
        cases
    }

    fn equations(&self) -> String {
        let (n, modulus) = (&self.name, self.rules.len());
        let mut cases: Vec<_> =
            self.cases().into_iter().map(|(rule, own)| (rule.text(n), own)).collect();
        let (otherwise, _) = cases.pop().unwrap_or_default();
        let case = |(text, remainders): &(String, Vec<usize>)| match remainders[..] {
            [remainder] => format!("{text} if {n} % {modulus} == {remainder} else "),
            _ => format!("{text} if {n} % {modulus} in {remainders:?} else "),
        };
        let equation =
            format!("g({n}) = {}{otherwise}", cases.iter().map(case).collect::<String>());
        if self.head.is_empty() {
            equation
        } else {
            format!("{equation}, after the values {}", joined(&self.head, " "))
        }
    }
}

impl Form for Recurrence {
    fn kind(&self) -> LawKind {
        LawKind::RECURRENCE
    }

    fn sentence(&self) -> String {
        let meaning = if self.quantity == Quantity::Outcome {
            format!("; g is {LOSS} for a loss")
        } else {
            String::new()
        };
        format!("The recurrence {}{meaning}", self.equations())
    }

    fn name(&self) -> String {
        format!("the recurrence {}", self.equations())
    }

    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        let mut heap = position.0[0].number().cloned().unwrap_or_default();
        // The value is `scale × g(heap) + offset`, as the heap shrinks.
        let (mut scale, mut offset) = (BigInt::from(1), BigInt::ZERO);
        let last: BigInt = loop {
            meter.spend(STEP_WORK + heap.bits())?;
            if let Some(&value) = heap.to_usize().and_then(|heap| self.head.get(heap)) {
                break value.into();
            }
            match self.rules[(&heap % self.rules.len()).to_usize().unwrap_or(0)] {
                Rule::Direct(fraction) => break fraction.of(heap),
                Rule::Recursive { argument, factor, addend } => {
                    offset += &scale * addend;
                    scale *= factor;
                    heap = argument.of(heap);
                }
            }
        };
        (scale * last + offset)
            .to_biguint()
            .ok_or_else(|| Error::out_of_reach("the recurrence is negative here"))
    }

    fn emit(&self, law: &Law, writer: &mut Writer) -> Result<()> {
        if self.quantity == Quantity::Grundy {
            return self.emit_cases(writer);
        }
        let (comment, variables) = ("This is 0 for a loss.", &law.game.variables);
        let signature = Signature {
            name: "outcome",
            comment,
            variables,
            result: Returns::Number,
            takes_all: true,
        };
        let outcome = writer.function(&signature, |writer| self.emit_cases(writer))?;
        let outcome = writer.call(&outcome, |writer, index| Ok(writer.variable(index)))?;
        writer.give_value(outcome);
        Ok(())
    }

    fn claim(&self, _: &Arc<Game>, _: Quantity, _: &Meter) -> Result<Claim> {
        Err(Error::out_of_reach("the prover cannot express a recurrence"))
    }

    fn knows_draws(&self) -> bool {
        true
    }
}
