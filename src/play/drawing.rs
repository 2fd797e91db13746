//! A position and its moves, on the screen.

use std::io::{self, Write};

use sprague_core::Meter;
use sprague_engine::Move;
use sprague_rules::{Field, Game, Layout, Play, Position};

use super::LONGEST_SHOWN;
use super::board::Board;
use crate::cli::solve::describe_move;

const SCREEN_WIDTH: usize = 80;
/// The most stones that are drawn in a row, and the most rows for a list.
const MOST_STONES: usize = 50;
const MOST_ROWS: usize = 20;

/// Each param with its value, since a row of coins is as much in play as the position is.
pub(super) fn params(game: &Game, at: &Position, meter: &Meter) -> Vec<String> {
    let show = |name| {
        let (game, expr) = game.with_expression(name).ok()?;
        let value = game.spell(&expr, at, Layout::Literal, meter).ok()?;
        let more = if value.chars().nth(LONGEST_SHOWN).is_some() { "…" } else { "" };
        Some(format!("{name} = {value:.LONGEST_SHOWN$}{more}"))
    };
    game.params().take(MOST_ROWS).filter_map(show).collect()
}

pub(super) fn board(
    game: &Game,
    params: &[String],
    board: &Board,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut rows: Vec<[String; 3]> = Vec::new();
    for (number, part) in (1..).zip(&board.parts) {
        let mut label =
            if board.parts.len() > 1 { format!("part {number}:  ") } else { String::new() };
        for (variable, field) in game.variables.iter().zip(&part.0) {
            let mut name = format!("{} = {field}", variable.name);
            // A number with a default is a limit, a turn or a place, and not a heap.
            let is_heap = variable.default.is_none() || game.variables.len() == 1;
            for stones in picture(field, is_heap).unwrap_or_else(|| vec![String::new()]) {
                rows.push([std::mem::take(&mut label), std::mem::take(&mut name), stones]);
            }
        }
    }
    let width = |i: usize| {
        let aligned = rows.iter().filter(|row| i == 0 || !row[2].is_empty());
        aligned.map(|row| row[i].chars().count()).max().unwrap_or(0)
    };
    let (labels, names) = (width(0), width(1));
    writeln!(out)?;
    params.iter().try_for_each(|param| writeln!(out, "  {param}"))?;
    if rows.is_empty() {
        writeln!(out, "  nothing")?;
    }
    for [label, name, stones] in &rows {
        writeln!(out, "{}", format!("  {label:labels$}{name:names$}  {stones}").trim_end())?;
    }
    if game.play == Play::Scoring {
        let [yours, theirs] =
            [!board.yours, board.yours].map(|side| board.totals[usize::from(side)]);
        writeln!(out, "  Totals: you {yours}, sprague {theirs}")?;
    }
    Ok(())
}

/// Rows of stones, if they fit.
fn picture(field: &Field, is_heap: bool) -> Option<Vec<String>> {
    match field {
        Field::Number(number) if is_heap => Some(vec![stones(number.try_into().ok()?)?]),
        Field::List(items) if (1..=MOST_ROWS).contains(&items.len()) => {
            let row = |&item: &i64| {
                if item == 0 { Some("·".into()) } else { stones(item.try_into().ok()?) }
            };
            items.iter().map(row).collect()
        }
        _ => None,
    }
}

/// In fives, to be counted at a glance.
fn stones(count: usize) -> Option<String> {
    (count <= MOST_STONES).then(|| "●●●●● ".repeat(count / 5) + &"●".repeat(count % 5))
}

/// The moves with their numbers, in as many columns as fit.
pub(super) fn moves(
    game: &Game,
    parts: &[Position],
    moves: &[Move<Position>],
    out: &mut impl Write,
) -> io::Result<()> {
    let cell = |(number, each)| format!("{number:>4}) {}", describe_move(game, parts, each));
    let cells: Vec<String> = (1..).zip(moves).map(cell).collect();
    let width = cells.iter().map(|cell| cell.chars().count() + 1).max().unwrap_or(1);
    let rows = cells.len().div_ceil((SCREEN_WIDTH / width).max(1));
    (0..rows).try_for_each(|row| {
        let padded = |cell: &String| cell.clone() + &" ".repeat(width - cell.chars().count());
        writeln!(
            out,
            "{}",
            cells.iter().skip(row).step_by(rows).map(padded).collect::<String>().trim_end()
        )
    })
}
