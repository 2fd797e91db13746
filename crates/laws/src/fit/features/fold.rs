//! The ways to make one number of a list.

use sprague_rules::{Arithmetic, Type, Value};

use crate::fit::phrase::{Cost, Phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fold {
    /// The source is a number already.
    Itself,
    /// The source is a condition.
    Truth,
    Len,
    Sum,
    Xor,
    Min,
    Max,
    /// How often this number is an item.
    Count(i64),
}

use Fold::*;

/// These suit a list whose length follows from that of the position's.
pub(super) const TOTALS: &[Fold] = &[Sum, Xor];
pub(super) const OF_ITEMS: &[Fold] = &[Sum, Xor, Min, Max];
/// These suit a list of lengths or counts.
pub(super) const OF_COUNTS: &[Fold] = &[Len, Xor, Min, Max, Count(1)];

impl Fold {
    pub(super) fn cost(self) -> Cost {
        match self {
            Itself | Truth => 0,
            Len | Sum | Xor | Min | Max => 3,
            Count(_) => 4,
        }
    }

    pub(super) fn accepts(self, ty: &Type) -> bool {
        match self {
            Itself | Truth => *ty == Type::Number,
            _ => *ty == Type::Number.list(),
        }
    }

    /// The fold of a list, as the rule language computes it.
    pub(super) fn apply(self, source: &Value) -> Option<i64> {
        let operation = match self {
            Itself => return Some(source.number()),
            Truth => return Some((source.number() != 0).into()),
            Len => return Some(source.items().len() as i64),
            Count(item) => return Some(source.numbers().filter(|&own| own == item).count() as i64),
            Sum => Arithmetic::Add,
            Xor => Arithmetic::Xor,
            Min => Arithmetic::Min,
            Max => Arithmetic::Max,
        };
        let mut numbers = source.numbers();
        let start = operation.identity().or_else(|| numbers.next())?;
        numbers.try_fold(start, |a, b| operation.apply(a, b).ok())
    }

    pub(super) fn phrase(self, source: &Phrase) -> Phrase {
        let Phrase { text, words, .. } = source;
        let (function, noun) = match self {
            Itself | Truth => return source.clone(),
            Count(item) => {
                let words = format!("the number of times that {item} is among {words}");
                return Phrase::whole(format!("count({text}, {item})"), words);
            }
            Len => {
                let things = words.strip_prefix("the ").unwrap_or(words);
                return Phrase::whole(format!("len({text})"), format!("the number of {things}"));
            }
            Sum => ("sum", "the sum"),
            Xor => ("xor", "the xor"),
            Min => ("min", "the least"),
            Max => ("max", "the greatest"),
        };
        Phrase::whole(format!("{function}({text})"), format!("{noun} of {words}"))
    }
}
