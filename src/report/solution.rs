//! `sprague solve`: who wins, and how.

use std::io::{self, Write};

use clap::Args;
use num_bigint::BigUint;
use serde::Serialize;
use serde_json::{Value, json};
use sprague_core::wording::{counted, joined};
use sprague_core::{Error, ErrorKind, Outcome};
use sprague_engine::{Move, Quantity, Query, Solution, kind_of_table, no_grundy_values};
use sprague_rules::{Game, Play, Position};

use super::limits::Limits;
use super::output::{self, InFull, Output};
use super::parts::read_parts;
use super::rules::Rules;
use super::{Failure, Wanted, number};

const DEFAULT_SECONDS: u64 = 60;
/// The most parts that people are shown one by one.
const PARTS_SHOWN: usize = 20;

const EXAMPLES: &str = "\
Examples:
  sprague solve nim 3 4 5
  sprague solve 0.77 10^250 10^100
  sprague solve wythoff 3,5 --json
  sprague solve 'position n; move n - k for k in [1,3,4]' 100
  sprague solve coin-row --set coins=@row.txt
  sprague solve chomp '[5,5,5]'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    #[command(flatten)]
    rules: Rules,
    /// One argument a part, with commas between its variables; `-` reads them from standard input
    #[arg(value_name = "POSITION", allow_negative_numbers = true)]
    parts: Vec<String>,
    /// List at most this many moves; 0 with `--of outcome` does not even count them
    #[arg(long, value_name = "N", default_value_t = Query::default().listed as u64, value_parser = number(0..=u64::MAX))]
    moves: u64,
    /// What is wanted; an outcome alone can be much quicker
    #[arg(long)]
    of: Option<Wanted>,
    /// Let a period that is only conjectured answer for large heaps
    #[arg(long)]
    trust_conjecture: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let watch = limits.start(Some(DEFAULT_SECONDS));
        let game = self.rules.load(&watch.meter)?;
        let parts = read_parts(&game, &self.parts, &watch.meter)?;
        let query = Query {
            outcome_only: kind_of_table(&game, self.of.map(Quantity::from))? == Quantity::Outcome,
            listed: self.moves.try_into().unwrap_or(usize::MAX),
            ..Query::default()
        };
        watch.catch_interrupt();
        let solution =
            sprague_laws::solve(&game, &parts, query, self.trust_conjecture, &watch.meter)?;
        drop(watch);
        if matches!(self.of, Some(Wanted::Grundy)) && solution.grundy().is_none() {
            return Err(no_value(&solution).into());
        }
        if !self.json {
            self.rules.restate(&game, out)?;
        }
        Ok(if self.json {
            json(&parts, &solution, out)
        } else {
            explain(&game, &parts, &solution, query, out)
        }?)
    }
}

fn no_value(solution: &Solution<Position>) -> Error {
    if solution.can_repeat() {
        return no_grundy_values("play can repeat");
    }
    let known = format!("the outcome is a {}", solution.verdict.outcome());
    Error::new(ErrorKind::OutOfReach, format!("{known}, but the Grundy value is out of reach"))
}

fn json(parts: &[Position], solution: &Solution<Position>, out: &mut Output) -> io::Result<()> {
    let score = solution.verdict.score();
    let moves = solution.moves.iter().map(|each| {
        let to: Vec<String> = each.to.iter().map(Position::to_string).collect();
        json!({"part": each.part, "from": parts[each.part].to_string(), "to": to})
    });
    #[derive(Serialize)]
    struct Facts<'a> {
        outcome: String,
        grundy: Option<InFull<BigUint>>,
        score: Option<Value>,
        length: Option<u64>,
        method: &'a str,
        moves: Vec<Value>,
        move_count: Option<u64>,
    }
    let facts = Facts {
        outcome: solution.verdict.outcome().to_string(),
        grundy: solution.grundy().map(InFull),
        score: score.map(output::score),
        length: solution.length,
        method: &solution.method,
        moves: moves.collect(),
        move_count: solution.move_count,
    };
    output::json(out, &facts)
}

fn explain(
    game: &Game,
    parts: &[Position],
    solution: &Solution<Position>,
    query: Query,
    out: &mut Output,
) -> io::Result<()> {
    for (i, part) in parts.iter().enumerate().take(PARTS_SHOWN) {
        let value =
            solution.values.get(i).map(|value| format!("  (value {value})")).unwrap_or_default();
        match parts.len() {
            1 => writeln!(out, "Position: {}", game.describe(part))?,
            _ => writeln!(out, "Part {}: {}{value}", i + 1, game.describe(part))?,
        }
    }
    if parts.len() > PARTS_SHOWN {
        writeln!(out, "… and {}", counted(parts.len() - PARTS_SHOWN, "more part"))?;
    }

    let outcome = solution.verdict.outcome();
    let length = solution
        .length
        .map(|length| format!(" in {}", counted(length, "move")))
        .unwrap_or_default();
    match outcome {
        Outcome::Win => write!(out, "The player to move wins{length}.")?,
        Outcome::Loss => write!(out, "The player to move loses{length}.")?,
        Outcome::Draw => write!(out, "The game is a draw.")?,
    }
    if let Some(value) = solution.grundy() {
        write!(out, " Grundy value: {value}.")?;
    }
    if let Some(score) = solution.verdict.score() {
        write!(
            out,
            " Totals: {} for the player to move, {} for the other.",
            score.first(),
            score.second()
        )?;
    }
    writeln!(out)?;

    let noun = match outcome {
        _ if game.play == Play::Scoring => "best move",
        Outcome::Draw => "drawing move",
        _ => "winning move",
    };
    let colon = if solution.moves.is_empty() { "." } else { ":" };
    match solution.move_count {
        None if !query.wants_moves() => {}
        Some(0) if outcome == Outcome::Loss => {}
        Some(0) => writeln!(out, "The game is over already.")?,
        Some(count) => writeln!(out, "{}{colon}", counted(count, noun))?,
        None => writeln!(
            out,
            "The {noun}s could not all be counted{}",
            if colon == ":" { "; here are some:" } else { "." }
        )?,
    }
    for each in &solution.moves {
        writeln!(out, "  {}", describe_move(game, parts, each))?;
    }
    if let Some(more @ 1..) = solution
        .move_count
        .map(|count| count - solution.moves.len() as u64)
        .filter(|_| colon == ":")
    {
        writeln!(out, "  … and {more} more; --moves N lists N")?;
    }
    writeln!(out, "Method: {}.", solution.method)
}

pub(super) fn describe_move(game: &Game, parts: &[Position], each: &Move<Position>) -> String {
    let part = if parts.len() > 1 { format!("part {}: ", each.part + 1) } else { String::new() };
    let to = if each.to.is_empty() { "nothing".into() } else { joined(&each.to, " plus ") };
    let gain =
        if game.play == Play::Scoring { format!(", gaining {}", each.gain) } else { String::new() };
    // Not every winning move gets nearer to the end of a game with cycles.
    let length = each
        .length
        .map(|length| format!(", with {} left", counted(length, "move")))
        .unwrap_or_default();
    format!("{part}{} → {to}{gain}{length}", parts[each.part])
}
