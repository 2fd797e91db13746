//! Says why a move is illegal, and suggests one that is not.

use num_bigint::BigUint;
use sprague_core::Meter;
use sprague_core::wording::joined;
use sprague_rules::{Field, Position};

use super::rulebook::{FirstMoves, Rulebook};
use crate::Result;

pub(super) const NO_PASS: &str = "that changes nothing, and the rules allow no pass here";

/// Words the refusal of a move that would turn one of the `parts` into `to`.
pub(super) fn why_illegal(
    rulebook: &Rulebook,
    parts: &[Position],
    part: usize,
    to: &[Position],
    meter: &Meter,
) -> Result<String> {
    let from = &parts[part];
    if to == std::slice::from_ref(from) {
        return Ok(NO_PASS.into());
    }
    let FirstMoves { moves, is_complete } = rulebook.moves_of(parts, part, meter)?;
    let nearest = moves.iter().min_by_key(|each| distance(&each.to, to));
    let advice = match nearest.map(|nearest| rulebook.describe(parts, nearest)) {
        Some(nearest) if is_complete => format!("the nearest is `{nearest}`"),
        Some(example) => format!("one is `{example}`"),
        None => "that part has no move".into(),
    };
    let game = &rulebook.game.0;
    let named = |part| match game.variables.len() {
        1 => format!("{part}"),
        _ => format!("({})", game.describe(part)),
    };
    let result =
        if to.is_empty() { "nothing".into() } else { joined(to.iter().map(named), " plus ") };
    Ok(format!("no move leads from {} to {result}; {advice}", named(from)))
}

/// How unlike two results are: first in their numbers of parts, and then in their variables.
fn distance(a: &[Position], b: &[Position]) -> (usize, BigUint) {
    let fields = a.iter().zip(b).flat_map(|(a, b)| a.0.iter().zip(&b.0));
    (a.len().abs_diff(b.len()), fields.map(|(a, b)| field_distance(a, b)).sum())
}

fn field_distance(a: &Field, b: &Field) -> BigUint {
    if let (Field::Number(a), Field::Number(b)) = (a, b) {
        return (a - b).magnitude().clone();
    }
    let (a, b) = (a.to_string(), b.to_string());
    let changed = a.chars().zip(b.chars()).filter(|(a, b)| a != b).count();
    (a.len().abs_diff(b.len()) + changed).into()
}
