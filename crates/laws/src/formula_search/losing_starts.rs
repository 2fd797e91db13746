//! Games whose losing starts thin out by a recurrence, as they do where a move limits the next one.
//!
//! Each losing start is the last one plus an earlier one: the least whose multiple reaches the last. With
//! the multiple 2 these are the Fibonacci numbers. Schwenk (1970) proved that of a family of games, but
//! here it is only guessed from the examples.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Error, Meter, Quantity, Result, Work};
use sprague_rules::Position;
use sprague_rules::ir::Shape;

use super::trial::fits;
use super::{Guess, Material};
use crate::emit::{Code, Writer};
use crate::fit::Cost;
use crate::form::{Form, LawKind};
use crate::law::Law;
use crate::sample::{LOSS, WIN};

/// The multiple is a variable that never changes, or a number up to this.
const LARGEST_MULTIPLE: i64 = 16;
/// One of these is added to the multiple of a loss.
const ADDENDS: [i64; 7] = [0, 1, -1, 2, -2, 3, 4];
const COST: Cost = 20;
/// The work of one term of the sequence.
const TERM_WORK: Work = 10;

pub(super) fn guess(material: &Material) -> Result<Option<Guess>> {
    let Material { game, subject, examples, meter, .. } = *material;
    let defaults = subject.domain.defaults();
    let given = (0..game.variables.len()).filter(|variable| !defaults.contains(variable));
    let (fixed, changing): (Vec<usize>, Vec<usize>) =
        given.partition(|&variable| game.never_changes(variable));
    let &[heap] = &changing[..] else { return Ok(None) };
    if subject.quantity != Quantity::Outcome || game.variables[heap].shape != Shape::Number {
        return Ok(None);
    }
    let variables = fixed
        .into_iter()
        .map(|variable| Multiple::Variable(variable, game.variables[variable].name.clone()));
    for multiple in variables.chain((1..=LARGEST_MULTIPLE).map(Multiple::Number)) {
        for addend in ADDENDS {
            let form = LosingStarts {
                heap,
                name: game.variables[heap].name.clone(),
                multiple: multiple.clone(),
                addend,
            };
            if fits(subject, &form, examples.all(), meter)? {
                return Ok(Some(Guess { form: Arc::new(form), cost: COST }));
            }
        }
    }
    Ok(None)
}

#[derive(Clone, Debug)]
enum Multiple {
    Number(i64),
    /// The place of a variable, and its name.
    Variable(usize, String),
}

#[derive(Debug)]
struct LosingStarts {
    /// The place of the heap among the variables, and its name.
    heap: usize,
    name: String,
    multiple: Multiple,
    addend: i64,
}

impl Form for LosingStarts {
    fn kind(&self) -> LawKind {
        LawKind::RECURRENCE
    }

    fn sentence(&self) -> String {
        format!("The player to move loses when {} is in {}", self.name, self.name())
    }

    fn name(&self) -> String {
        let multiple = match &self.multiple {
            Multiple::Number(number) => number.to_string(),
            Multiple::Variable(_, name) => name.clone(),
        };
        let addend = match self.addend {
            0 => String::new(),
            addend => format!(" {} {}", if addend < 0 { '-' } else { '+' }, addend.abs()),
        };
        format!(
            "the sequence that starts with 1, where each term is the last one \
             plus the least term t for which {multiple} * t{addend} is at least the last one"
        )
    }

    fn emit(&self, _: &Law, writer: &mut Writer) -> Result<()> {
        let multiple = match self.multiple {
            Multiple::Number(number) => Code::number(number),
            Multiple::Variable(variable, _) => writer.variable(variable),
        };
        let arguments = [writer.variable(self.heap), multiple, Code::number(self.addend)];
        writer.give(writer.test("in_sequence", &arguments));
        Ok(())
    }

    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        let number = |variable: usize| {
            let number =
                position.0[variable].number().and_then(|number| i64::try_from(number).ok());
            number
                .map(i128::from)
                .ok_or_else(|| Error::out_of_reach("the sequence is followed only up to 64 bits"))
        };
        let multiple = match self.multiple {
            Multiple::Number(number) => number.into(),
            Multiple::Variable(variable, _) => number(variable)?,
        };
        let heap = number(self.heap)?;
        let mut memory = meter.claim("a sequence of losses");
        let (mut terms, mut last, mut least) = (Vec::new(), 1, 0);
        while last < heap {
            meter.spend(TERM_WORK)?;
            memory.push(&mut terms, last)?;
            while terms
                .get(least)
                .is_some_and(|&term| multiple * term + i128::from(self.addend) < last)
            {
                least += 1;
            }
            let Some(step) = terms.get(least) else { return Ok(WIN.into()) };
            last += step;
        }
        Ok(if last == heap { LOSS } else { WIN }.into())
    }
}
