//! Who wins a position, and how.

use std::any::Any;
use std::fmt::{self, Display, Formatter};

use serde::Serialize;
use sprague_core::wording::{counted, joined};
use sprague_engine as engine;
use sprague_rules::Play;

use super::json::{self, AsText, InFull, Totals};
use crate::{Evidence, Genus, Integer, Outcome, Part, Solution};

/// The most parts that people are shown one by one.
const PARTS_SHOWN: usize = 20;

#[derive(Serialize)]
struct SolutionJson<'a> {
    outcome: AsText<Outcome>,
    grundy: Option<InFull<Integer>>,
    score: Option<Totals>,
    length: Option<u64>,
    method: &'a str,
    moves: Vec<MoveJson>,
    move_count: Option<u64>,
    evidence: AsText<Evidence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    genus: Option<AsText<&'a Genus>>,
}

#[derive(Serialize)]
struct MoveJson {
    part: usize,
    from: String,
    to: Vec<String>,
}

impl<P: Display> Solution<P> {
    /// The JSON object that `sprague solve --json` prints.
    pub fn to_json(&self) -> String {
        let moves = self.moves().iter().map(|each| MoveJson {
            part: each.part(),
            from: self.parts()[each.part()].to_string(),
            to: each.to().iter().map(P::to_string).collect(),
        });
        json::to_string(&SolutionJson {
            outcome: AsText(self.value().outcome()),
            grundy: self.grundy().map(InFull),
            score: self.value().score().map(Totals::from),
            length: self.length(),
            method: self.method(),
            moves: moves.collect(),
            move_count: self.move_count(),
            evidence: AsText(self.evidence()),
            genus: self.value().genus().map(AsText),
        })
    }
}

impl<P: Display + 'static> Solution<P> {
    /// The report that `sprague solve` prints.
    pub fn to_text(&self) -> String {
        let text = fmt::from_fn(|f| {
            self.write_parts(f)?;
            self.write_value(f)?;
            self.write_moves(f)?;
            writeln!(f, "Method: {}.", self.method())
        });
        text.to_string()
    }

    /// A part with its variables named. A part of a game that is given as code has no variables.
    fn describe(&self, part: &P) -> String {
        if let Some(part) = (part as &dyn Any).downcast_ref::<Part>() {
            return part.describe();
        }
        match (&self.question.game, (part as &dyn Any).downcast_ref()) {
            (Some(game), Some(position)) => game.describe(position),
            _ => part.to_string(),
        }
    }

    fn write_parts(&self, f: &mut Formatter) -> fmt::Result {
        let parts = self.parts();
        if let [part] = parts {
            return writeln!(f, "Position: {}", self.describe(part));
        }
        for (i, part) in parts.iter().enumerate().take(PARTS_SHOWN) {
            write!(f, "Part {}: {}", i + 1, self.describe(part))?;
            if let Some(value) = self.part_values().get(i) {
                write!(f, "  (value {value})")?;
            }
            writeln!(f)?;
        }
        if parts.len() > PARTS_SHOWN {
            writeln!(f, "… and {}", counted(parts.len() - PARTS_SHOWN, "more part"))?;
        }
        Ok(())
    }

    fn write_value(&self, f: &mut Formatter) -> fmt::Result {
        let length = in_moves(self.length());
        match self.value().outcome() {
            Outcome::Win => write!(f, "The player to move wins{length}.")?,
            Outcome::Loss => write!(f, "The player to move loses{length}.")?,
            Outcome::Draw => write!(f, "The game is a draw.")?,
        }
        if let Some(value) = self.grundy() {
            write!(f, " Grundy value: {value}.")?;
        }
        if let Some(genus) = self.value().genus() {
            write!(f, " Genus: {genus}.")?;
        }
        if let Some(score) = self.value().score() {
            let (first, second) = (score.first(), score.second());
            write!(f, " Totals: {first} for the player to move, {second} for the other.")?;
        }
        writeln!(f)
    }

    fn write_moves(&self, f: &mut Formatter) -> fmt::Result {
        let play = self.question.play;
        let outcome = self.value().outcome();
        let noun = match (play, outcome) {
            (Play::Scoring, _) => "best move",
            (_, Outcome::Draw) => "drawing move",
            _ => "winning move",
        };
        let listed = self.moves().len() as u64;
        match self.move_count() {
            Some(0) if outcome == Outcome::Loss => {}
            Some(0) => writeln!(f, "The game is over already.")?,
            Some(count) if listed == 0 => writeln!(f, "{}.", counted(count, noun))?,
            Some(count) => writeln!(f, "{}:", counted(count, noun))?,
            None if !self.question.query.wants_moves() => {}
            None if self.question.query.listed == 0 => {
                writeln!(f, "The {noun}s could not all be counted.")?
            }
            None if listed == 0 => writeln!(f, "No {noun} was found within the limits.")?,
            None => writeln!(f, "The {noun}s could not all be counted; here are some:")?,
        }
        for each in self.moves() {
            writeln!(f, "  {}", describe_move(play, self.parts(), &each.0))?;
        }
        if let Some(count) = self.move_count()
            && (1..count).contains(&listed)
        {
            writeln!(f, "  … and {} more; --moves N lists N", count - listed)?;
        }
        Ok(())
    }
}

/// The words ` in 3 moves`, or nothing if the length of the game is not known.
pub(crate) fn in_moves(length: Option<u64>) -> String {
    match length {
        Some(length) => format!(" in {}", counted(length, "move")),
        None => String::new(),
    }
}

/// Words a move from the sum of `parts`: `part 2: 5 → 1 plus 3`.
pub(crate) fn describe_move<P: Display>(play: Play, parts: &[P], made: &engine::Move<P>) -> String {
    let mut text = String::new();
    if parts.len() > 1 {
        text += &format!("part {}: ", made.part + 1);
    }
    let to = if made.to.is_empty() { "nothing".into() } else { joined(&made.to, " plus ") };
    text += &format!("{} → {to}", parts[made.part]);
    if play == Play::Scoring {
        text += &format!(", gaining {}", made.gain);
    }
    // Not every winning move gets nearer to the end of a game with cycles.
    if let Some(length) = made.length {
        text += &format!(", with {} left", counted(length, "move"));
    }
    text
}
