//! A user's ranges, as assumptions about the positions of a law or a claim.

use sprague_engine::{Axis, Domain as Range, Items, Sequences};
use sprague_rules::{Field, Game, Variable};

use crate::domain::{Assumption, AssumptionKind};
use crate::survey::{Survey, text_literal};

/// A law may rely on the greatest item only if that is at most this, as it is in a row of coins.
const LARGEST_TELLING_ITEM: i64 = 2;

/// What some ranges are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A claim is about just the positions in them.
    Claim,
    /// A law is to hold at any size, so their ends say only which small positions it may leave out.
    Law,
}

/// What one condition of the ranges means to a law.
#[derive(Clone, Copy)]
enum Role {
    Binding,
    Optional,
    /// It is optional, and takes the place of the usual promises about this variable's items.
    OfItems(usize),
    Ignored,
}

/// The assumptions that a range for each variable makes.
pub fn assumptions_of_ranges(game: &Game, ranges: &[Range], purpose: Purpose) -> Vec<Assumption> {
    let item = &Survey::of(game).item_name;
    let mut conditions = Vec::new();
    for (index, (variable, range)) in game.variables.iter().zip(ranges).enumerate() {
        let name = &variable.name;
        match range {
            Range::Axis(Axis::Default) => {}
            Range::Axis(Axis::Fixed(value)) => {
                conditions.push((format!("{name} == {}", literal(value)), Role::Binding));
            }
            Range::Axis(Axis::Range(first, last)) => {
                if variable.signed || *first > 0.into() {
                    conditions.push((format!("{name} >= {first}"), Role::Optional));
                }
                conditions.push((format!("{name} <= {last}"), Role::Ignored));
            }
            Range::Sequences(sequences) => {
                conditions.extend(of_sequences(index, variable, sequences, item))
            }
        }
    }
    let assumption = |(text, role)| match (purpose, role) {
        (Purpose::Claim, _) | (_, Role::Binding) => Some(Assumption::stated(text)),
        (_, Role::Optional) => Some(Assumption::optional(text)),
        (_, Role::OfItems(variable)) => {
            Some(Assumption { text, kind: AssumptionKind::Items(variable) })
        }
        (_, Role::Ignored) => None,
    };
    conditions.into_iter().filter_map(assumption).collect()
}

fn of_sequences(
    index: usize,
    variable: &Variable,
    sequences: &Sequences,
    item: &str,
) -> Vec<(String, Role)> {
    let name = &variable.name;
    let (shortest, longest) = sequences.lengths.clone().into_inner();
    let mut conditions = Vec::new();
    if shortest == longest {
        conditions.push((format!("len({name}) == {longest}"), Role::Binding));
    } else {
        if shortest > 0 {
            conditions.push((format!("len({name}) >= {shortest}"), Role::Optional));
        }
        conditions.push((format!("len({name}) <= {longest}"), Role::Ignored));
    }
    let of_each = |test: String| format!("all([{item} {test} for {item} in {name}])");
    match sequences.items {
        Items::Letters(ref letters) => {
            conditions
                .push((of_each(format!("in {}", text_literal(letters))), Role::OfItems(index)));
        }
        Items::Numbers(first, last) => {
            if variable.signed || first > 1 {
                conditions.push((of_each(format!(">= {first}")), Role::OfItems(index)));
            } else if first == 1 {
                conditions.push((format!("0 not in {name}"), Role::OfItems(index)));
            }
            if last < i64::MAX {
                let role =
                    if last <= LARGEST_TELLING_ITEM { Role::OfItems(index) } else { Role::Ignored };
                conditions.push((of_each(format!("<= {last}")), role));
            }
        }
    }
    conditions
}

fn literal(value: &Field) -> String {
    match value {
        Field::Text(text) => text_literal(&text.chars().collect::<Vec<_>>()),
        _ => value.to_string(),
    }
}
