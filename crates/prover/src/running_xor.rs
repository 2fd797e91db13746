//! The xor of the claimed values of all the heaps below a number, for moves that leave a range of parts.
//!
//! The parts from `first` up to `end` are worth the xor of two such totals. The automaton of the totals is
//! built by counting bits, but that is not trusted: it is checked to follow the claim from heap to heap.

use std::sync::Arc;

use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Error, Meter, Result};
use sprague_rules::ir::Comparison::{Equal, Less};

use crate::relation::{Coding, Relation};
use crate::sentences::{Impossibility, Model, compare, differ, is_power_of_two, rule_out};

/// The heap is variable 0, as it is in the game's domain.
const HEAP: Var = 0;
const END: Var = 1;
const VALUE: Var = 2;
const TOTAL: Var = 3;
const OTHER_TOTAL: Var = 4;
const BIT: Var = 5;

/// An automaton that gives each number one total. Going past a position changes it by the position's value.
pub struct RunningXor {
    dfa: Arc<Dfa>,
    /// The sentences that showed that.
    pub(crate) sentences: Vec<Impossibility>,
}

impl RunningXor {
    /// The totals of a law. `None` if no move leaves a range of parts, so that they are not needed.
    pub fn of(law: &Relation, model: &Model, meter: &Meter) -> Result<Option<Self>> {
        if model.moves.iter().all(|each| each.range.is_none()) {
            return Ok(None);
        }
        if law.coding != Coding::Value || model.numeration != Numeration::BINARY {
            return Err(cannot_add_parts());
        }
        let has_value = Formula::All(vec![model.domain.clone(), law.at(&[HEAP], VALUE)]);
        let mut totals = Self { dfa: build(&has_value, meter)?.into(), sentences: Vec::new() };

        let is_next =
            compare(Equal, &Linear::var(END), &Linear { constant: 1, ..Linear::var(HEAP) })?;
        let xor = Arc::new(Dfa::bitwise(|a, b| a ^ b, meter)?);
        let are_unequal = !compare(Equal, &Linear::var(TOTAL), &Linear::var(OTHER_TOTAL))?;
        let has_none = !Formula::Exists(vec![TOTAL], vec![totals.at(END, TOTAL)]);
        let has_two = vec![totals.at(END, TOTAL), totals.at(END, OTHER_TOTAL), are_unequal];
        let goes_astray = vec![
            has_value,
            is_next,
            totals.at(HEAP, TOTAL),
            totals.at(END, OTHER_TOTAL),
            !Formula::Accepts(xor, vec![TOTAL, VALUE, OTHER_TOTAL]),
        ];
        totals.sentences = vec![
            ("the xor of the values below some heap is missing".into(), has_none),
            (
                "the xor of the values below some heap is not one number".into(),
                Formula::Exists(vec![END, TOTAL, OTHER_TOTAL], has_two),
            ),
            (
                "the xor of the values below some heap does not follow from the last".into(),
                Formula::Exists(vec![HEAP, END, VALUE, TOTAL, OTHER_TOTAL], goes_astray),
            ),
        ];
        rule_out(&totals.sentences, Numeration::BINARY, meter)?;
        Ok(Some(totals))
    }

    /// Says that the heaps below `end` are worth `total`.
    pub(crate) fn at(&self, end: Var, total: Var) -> Formula {
        Formula::Accepts(self.dfa.clone(), vec![end, total])
    }
}

pub(crate) fn cannot_add_parts() -> Error {
    Error::out_of_reach("the prover can add parts only by their Grundy values, in binary")
}

/// The total has a bit exactly if an odd count of the heaps below the end have it in their values.
fn build(has_value: &Formula, meter: &Meter) -> Result<Dfa> {
    let and = Arc::new(Dfa::bitwise(|a, b| a & b, meter)?);
    let has_bit = |var| Formula::Accepts(and.clone(), vec![var, BIT, BIT]);
    let is_bit = is_power_of_two(BIT, meter)?;
    let is_below = compare(Less, &Linear::var(HEAP), &Linear::var(END))?;
    let is_counted = vec![is_below, has_value.clone(), has_bit(VALUE), is_bit.clone()];
    let is_counted =
        Formula::Exists(vec![VALUE], is_counted).automaton(Numeration::BINARY, meter)?;
    let is_odd = Formula::of_automaton(is_counted.with_odd_count_of(HEAP, meter)?.into());
    let is_wrong = differ(is_odd, has_bit(TOTAL));
    (!Formula::Exists(vec![BIT], vec![is_bit, is_wrong])).automaton(Numeration::BINARY, meter)
}
