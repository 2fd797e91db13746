//! Why a position is won or lost.

use std::fmt::{self, Formatter};

use num_bigint::BigUint;
use sprague_engine::Solution;
use sprague_rules::Position;

use super::board::Board;
use super::rulebooks::Rulebooks;
use crate::report::columns::Columns;
use crate::report::solution::in_moves;
use crate::{Integer, Outcome, Score, Value};

/// Longer values are not shown in binary.
const MOST_BITS: u64 = 64;

/// What decides a board.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// Why some game on the board has no Grundy values, if one has none.
    why_no_values: Option<&'static str>,
    board: Board,
    solution: Solution<Position>,
}

impl Explanation {
    pub(super) fn new(rulebooks: &Rulebooks, board: &Board, solution: Solution<Position>) -> Self {
        let why_no_values =
            rulebooks.0.iter().find_map(|rulebook| rulebook.game.0.why_no_grundy_values());
        Self { why_no_values, board: board.clone(), solution }
    }

    /// The value of the board for the player to move. A score counts only what is still to be gained.
    pub fn value(&self) -> Value {
        Value::of(self.solution.verdict)
    }

    /// The Grundy value of each part. The list is empty if there are none, or they are out of reach.
    pub fn part_values(&self) -> Vec<Integer> {
        self.solution.values.iter().map(|value| Integer(value.clone().into())).collect()
    }

    /// The reasoning, for people.
    pub fn to_text(&self) -> String {
        let text = fmt::from_fn(|f| {
            match (&self.solution.values[..], self.solution.verdict.score()) {
                ([], Some(rest)) => self.write_totals(rest, f)?,
                ([], None) => self.write_outcome(f)?,
                ([value], _) => write_one_value(value, f)?,
                (values, _) => self.write_xor(values, f)?,
            }
            writeln!(f, "Method: {}.", self.solution.method)
        });
        text.to_string()
    }

    fn write_xor(&self, values: &[BigUint], f: &mut Formatter) -> fmt::Result {
        let xor = &self.solution.grundy().unwrap_or_default();
        let bits = values.iter().map(BigUint::bits).max().unwrap_or(0);
        let shows_binary = bits <= MOST_BITS;
        let binary = |value: &BigUint| {
            if shows_binary { format!("{value:00$b}", bits as usize) } else { String::new() }
        };
        let mut table =
            Columns::new(["part", "position", "value", if shows_binary { "binary" } else { "" }]);
        for (number, (part, value)) in (1..).zip(self.board.parts.iter().zip(values)) {
            table.row([&number, part, value, &binary(value)]);
        }
        table.row([&"xor", &"", xor, &binary(xor)]);
        write!(f, "{table}")?;

        let Some((number, value)) = (1..).zip(values).find(|&(_, value)| value ^ xor < *value)
        else {
            return writeln!(
                f,
                "The xor is 0, and every move changes it, so you lose against best play."
            );
        };
        writeln!(
            f,
            "The xor is not 0, so you can win. Make it 0: take part {number} from value {value} to {}.",
            value ^ xor
        )
    }

    fn write_totals(&self, rest: Score, f: &mut Formatter) -> fmt::Result {
        let (first, second) = (rest.first(), rest.second());
        writeln!(f, "With best play you gain {first} from here, and sprague {second}.")?;
        let (yours, theirs) = self.board.final_totals(rest);
        writeln!(f, "It ends {yours} to {theirs}: a {} for you.", self.board.final_outcome(rest))
    }

    fn write_outcome(&self, f: &mut Formatter) -> fmt::Result {
        if let Some(reason) = self.why_no_values {
            writeln!(f, "This game has no values to xor, since {reason}.")?;
        } else if self.solution.can_repeat() {
            writeln!(f, "This game has no values to xor, since play can repeat.")?;
        } else {
            writeln!(f, "The Grundy value is out of reach, but the outcome is known.")?;
        }
        let length = in_moves(self.solution.length);
        match self.solution.verdict.outcome() {
            Outcome::Win => writeln!(f, "You can win{length}: some move leaves sprague a loss."),
            Outcome::Loss => {
                writeln!(f, "You lose{length} against best play: every move leaves sprague a win.")
            }
            Outcome::Draw => {
                writeln!(f, "It is a draw: no move leaves sprague a loss, but some leaves no win.")
            }
        }
    }
}

fn write_one_value(value: &BigUint, f: &mut Formatter) -> fmt::Result {
    let meaning = if *value == BigUint::ZERO {
        "no move leaves 0, so you lose against best play"
    } else {
        "some move leaves 0, so you can win"
    };
    writeln!(f, "The Grundy value is {value}: {meaning}.")
}
