//! Why a position is won or lost.

use std::io::{self, Write};

use num_bigint::BigUint;
use sprague_core::Outcome;
use sprague_core::wording::counted;
use sprague_engine::Solution;
use sprague_rules::{Game, Position};

use super::board::Board;
use crate::cli::columns::Columns;

/// Longer values are not shown in binary.
const MOST_BITS: u64 = 64;

pub(super) fn explain(
    game: &Game,
    board: &Board,
    solution: &Solution<Position>,
    out: &mut impl Write,
) -> io::Result<()> {
    match (solution.grundy().filter(|_| !solution.values.is_empty()), solution.verdict.score()) {
        (Some(total), _) if board.parts.len() == 1 => {
            let verdict = if total == BigUint::ZERO {
                "no move leaves 0, so you lose against best play"
            } else {
                "some move leaves 0, so you can win"
            };
            writeln!(out, "The Grundy value is {total}: {verdict}.")?;
        }
        (Some(total), _) => by_values(&board.parts, &solution.values, &total, out)?,
        (_, Some(rest)) => {
            let [yours, theirs] = board.totals_with(rest);
            let (first, second) = (rest.first(), rest.second());
            writeln!(out, "With best play you gain {first} from here, and sprague {second}.")?;
            writeln!(out, "It ends {yours} to {theirs}: a {} for you.", board.outcome_with(rest))?;
        }
        _ => by_outcome(game, solution, out)?,
    }
    writeln!(out, "Method: {}.", solution.method)
}

fn by_values(
    parts: &[Position],
    values: &[BigUint],
    total: &BigUint,
    out: &mut impl Write,
) -> io::Result<()> {
    let bits = values.iter().map(BigUint::bits).max().unwrap_or(0);
    let binary = |value: &BigUint| match bits {
        0..=MOST_BITS => format!("{value:00$b}", bits as usize),
        _ => String::new(),
    };
    let mut table =
        Columns::new(["part", "position", "value", if bits <= MOST_BITS { "binary" } else { "" }]);
    for (number, (part, value)) in (1..).zip(parts.iter().zip(values)) {
        table.row([&number, part, value, &binary(value)]);
    }
    table.row([&"xor", &"", total, &binary(total)]);
    table.write(out)?;
    match (1..).zip(values).find(|&(_, value)| value ^ total < *value) {
        None => {
            writeln!(out, "The xor is 0, and every move changes it, so you lose against best play.")
        }
        Some((number, value)) => writeln!(
            out,
            "The xor is not 0, so you can win. Make it 0: take part {number} from value {value} to {}.",
            value ^ total
        ),
    }
}

fn by_outcome(game: &Game, solution: &Solution<Position>, out: &mut impl Write) -> io::Result<()> {
    let outcome = solution.verdict.outcome();
    let repeats = solution.can_repeat().then_some("play can repeat");
    match game.why_no_grundy_values().or(repeats) {
        Some(why) => writeln!(out, "This game has no values to xor, since {why}.")?,
        None => writeln!(out, "The Grundy value is out of reach, but the outcome is known.")?,
    }
    let length = solution
        .length
        .map(|length| format!(" in {}", counted(length, "move")))
        .unwrap_or_default();
    match outcome {
        Outcome::Win => writeln!(out, "You can win{length}: some move leaves sprague a loss."),
        Outcome::Loss => {
            writeln!(out, "You lose{length} against best play: every move leaves sprague a win.")
        }
        Outcome::Draw => {
            writeln!(out, "It is a draw: no move leaves sprague a loss, but some leaves no win.")
        }
    }
}
