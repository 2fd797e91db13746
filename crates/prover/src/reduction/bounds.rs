//! The bounds that a condition plainly puts on a number, or on the length of a list.

use sprague_rules::Game;
use sprague_rules::ir::{Comparison, Expr, Function, Kind, Shape};

/// The least and the greatest *size* of a variable: its value, or its length if it is a list or a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub(super) least: i64,
    pub(super) most: i64,
}

impl Bounds {
    pub(super) const NONE: Self = Self { least: 0, most: i64::MAX };

    /// Bounds that hold wherever `condition` does. They need not be the tightest.
    pub(super) fn of(game: &Game, variable: usize, condition: &Expr) -> Self {
        let is_number = game.variables[variable].shape == Shape::Number;
        let mut reader = Reader { variable, is_number, slots: Vec::new(), bounds: Self::NONE };
        reader.assume(condition);
        reader.bounds
    }

    /// Narrows them by the fact that the size compares in this way with `number`.
    fn narrow(&mut self, comparison: Comparison, number: i64) {
        let (least, most) = match comparison {
            Comparison::Equal => (number, number),
            Comparison::NotEqual => return,
            Comparison::Less => (0, number.saturating_sub(1)),
            Comparison::AtMost => (0, number),
            Comparison::Greater => (number.saturating_add(1), i64::MAX),
            Comparison::AtLeast => (number, i64::MAX),
        };
        *self = Self { least: self.least.max(least), most: self.most.min(most) };
    }
}

struct Reader {
    variable: usize,
    is_number: bool,
    /// The slots that hold the size, as the middle of `1 <= len(a) <= 4` does.
    slots: Vec<usize>,
    bounds: Bounds,
}

impl Reader {
    fn assume(&mut self, condition: &Expr) {
        match &condition.kind {
            // This is how `and` is written.
            Kind::If(three) if three[2].literal() == Some(0) => {
                self.assume(&three[0]);
                self.assume(&three[1]);
            }
            Kind::Let(slot, value, body) => {
                if self.is_size(value) {
                    self.slots.push(*slot);
                }
                self.assume(body);
            }
            Kind::Compare(comparison, two) => match (two[0].literal(), two[1].literal()) {
                (_, Some(number)) if self.is_size(&two[0]) => {
                    self.bounds.narrow(*comparison, number)
                }
                (Some(number), _) if self.is_size(&two[1]) => {
                    self.bounds.narrow(mirrored(*comparison), number)
                }
                (_, Some(0)) if *comparison == Comparison::NotEqual => self.assume(&two[0]),
                _ => {}
            },
            _ => {}
        }
    }

    fn is_size(&self, expr: &Expr) -> bool {
        let is_variable =
            |expr: &Expr| matches!(expr.kind, Kind::Variable(own) if own == self.variable);
        match &expr.kind {
            Kind::Local(slot) => self.slots.contains(slot),
            Kind::Call(Function::Len, one) => is_variable(&one[0]),
            _ => self.is_number && is_variable(expr),
        }
    }
}

/// The same comparison, with its sides exchanged.
fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::Greater => Comparison::Less,
        Comparison::AtLeast => Comparison::AtMost,
        Comparison::Equal | Comparison::NotEqual => comparison,
    }
}
