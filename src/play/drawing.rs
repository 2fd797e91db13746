//! A board and its moves, drawn in text.

use std::mem::take;

use sprague_core::Meter;
use sprague_rules::editor::counts_stones;
use sprague_rules::{Field, Game, Layout, Play, Position};

use super::board::{Board, Player};
use super::rulebooks::Rulebooks;

const SCREEN_WIDTH: usize = 80;
/// An example or a param is shown up to this many characters, which is three lines of the screen.
pub(super) const LONGEST_SHOWN: usize = 240;
/// The most stones that fit in a row.
const MOST_STONES: usize = 50;
/// The most rows that are drawn for a list, or for the params, so that they fit on a screen.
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

/// One line of a board. Only the first line of a part has its label, and only the first line of a
/// variable has its value.
struct Row {
    label: String,
    value: String,
    stones: String,
}

pub(super) fn board(rulebooks: &Rulebooks, params: &[String], board: &Board) -> String {
    let rows = rows(rulebooks, board);
    let label_width = rows.iter().map(|row| row.label.chars().count()).max().unwrap_or(0);
    let drawn = rows.iter().filter(|row| !row.stones.is_empty());
    let value_width = drawn.map(|row| row.value.chars().count()).max().unwrap_or(0);

    let mut text: String = params.iter().map(|param| format!("  {param}\n")).collect();
    if rows.is_empty() {
        text += "  nothing\n";
    }
    for Row { label, value, stones } in &rows {
        text += format!("  {label:label_width$}{value:value_width$}  {stones}").trim_end();
        text += "\n";
    }
    if rulebooks.play() == Play::Scoring {
        let (yours, theirs) = (board.total(Player::User), board.total(Player::Computer));
        text += &format!("  Totals: you {yours}, sprague {theirs}\n");
    }
    text
}

fn rows(rulebooks: &Rulebooks, board: &Board) -> Vec<Row> {
    let mut rows = Vec::new();
    for (place, part) in board.parts.iter().enumerate() {
        let (number, game) = (place + 1, &*rulebooks.of(board, place).game.0);
        let mut label = if rulebooks.0.len() > 1 {
            format!("part {number}, {:.LONGEST_SHOWN$}:  ", game.source.name())
        } else if board.parts.len() > 1 {
            format!("part {number}:  ")
        } else {
            String::new()
        };
        for (variable, field) in game.variables.iter().zip(&part.0) {
            let mut value = format!("{} = {field}", variable.name);
            let is_heap = counts_stones(game, variable);
            for stones in picture(field, is_heap).unwrap_or_else(|| vec![String::new()]) {
                rows.push(Row { label: take(&mut label), value: take(&mut value), stones });
            }
        }
    }
    rows
}

/// Draws a variable as rows of stones, if they fit.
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

/// Draws stones in fives, so that they can be counted at a glance.
fn stones(count: usize) -> Option<String> {
    if count > MOST_STONES {
        return None;
    }
    Some("●●●●● ".repeat(count / 5) + &"●".repeat(count % 5))
}

/// Numbers the items from 1, and lays them out in as many columns as fit.
pub(super) fn numbered_columns(items: impl Iterator<Item = String>) -> String {
    let cells: Vec<String> =
        (1..).zip(items).map(|(number, item)| format!("{number:>4}) {item}")).collect();
    let width = cells.iter().map(|cell| cell.chars().count() + 1).max().unwrap_or(1);
    let rows = cells.len().div_ceil((SCREEN_WIDTH / width).max(1));
    // A format's width cannot pass 16 bits, and a cell can.
    let padded = |cell: &String| cell.clone() + &" ".repeat(width - cell.chars().count());
    let mut text = String::new();
    for row in 0..rows {
        let line: String = cells.iter().skip(row).step_by(rows).map(padded).collect();
        text += line.trim_end();
        text += "\n";
    }
    text
}
