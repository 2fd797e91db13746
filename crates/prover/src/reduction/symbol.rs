//! Values whose shape is known, though their numbers may not be.

use sprague_rules::ir::Comparison;
use sprague_rules::{Arithmetic, Value};

/// What an expression comes to, when some variables are only names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Known(i64),
    /// A number, as a text in the rule language that no operator beside it can break up.
    Number(String),
    /// A tuple, a list or a text, item by item.
    Items(Vec<Symbol>),
    /// A list whose length is not known, as a text. Only a move can loop over it.
    Sequence(String),
}

impl Symbol {
    pub(super) fn of_value(value: &Value) -> Self {
        match value {
            Value::Number(number) => Self::Known(*number),
            Value::Items(items) => Self::Items(items.iter().map(Self::of_value).collect()),
        }
    }

    /// The value, if all of it is known.
    pub(super) fn value(&self) -> Option<Value> {
        match self {
            Self::Known(number) => Some((*number).into()),
            Self::Items(items) => items.iter().map(Self::value).collect(),
            Self::Number(_) | Self::Sequence(_) => None,
        }
    }

    /// The text of a number. The checker lets nothing else stand where one must.
    pub(super) fn text(&self) -> String {
        match self {
            Self::Known(number) => format!("({number})"),
            Self::Number(text) | Self::Sequence(text) => text.clone(),
            Self::Items(_) => unreachable!("the checker lets only a number stand here"),
        }
    }

    /// Whether it is this name, or has it as an item.
    pub(super) fn mentions(&self, name: &str) -> bool {
        match self {
            Self::Items(items) => items.iter().any(|item| item.mentions(name)),
            _ => self.text() == name,
        }
    }

    /// The comparison of two numbers.
    pub(super) fn compare(&self, comparison: Comparison, other: &Self) -> Self {
        let symbol = match (self, other, comparison) {
            (Self::Known(a), Self::Known(b), _) => return comparison.holds(a.cmp(b)).into(),
            _ if self == other => return comparison.holds(std::cmp::Ordering::Equal).into(),
            (.., Comparison::Equal) => "==",
            (.., Comparison::NotEqual) => "!=",
            (.., Comparison::Less) => "<",
            (.., Comparison::AtMost) => "<=",
            (.., Comparison::Greater) => ">",
            (.., Comparison::AtLeast) => ">=",
        };
        Self::Number(format!("({} {symbol} {})", self.text(), other.text()))
    }

    /// Says that all these numbers are true.
    pub(super) fn all(conditions: impl IntoIterator<Item = Self>) -> Self {
        let mut texts = Vec::new();
        for condition in conditions {
            match condition {
                Self::Known(0) => return condition,
                Self::Known(_) => {}
                _ => texts.push(condition.text()),
            }
        }
        match texts.len() {
            0 => true.into(),
            1 => Self::Number(format!("({} != 0)", texts[0])),
            _ => Self::Number(format!("({})", texts.join(" and "))),
        }
    }

    pub(super) fn not(&self) -> Self {
        self.compare(Comparison::Equal, &Self::Known(0))
    }
}

impl From<bool> for Symbol {
    fn from(truth: bool) -> Self {
        Self::Known(truth.into())
    }
}

/// The text of an operation on the texts of one number or two.
pub(super) fn operation_text(operation: Arithmetic, a: &str, b: &str) -> String {
    use Arithmetic::*;
    let infix = |symbol: &str| format!("({a} {symbol} {b})");
    let of_two = |name: &str| format!("{name}({a}, {b})");
    let of_one = |name: &str| format!("{name}({a})");
    match operation {
        Add => infix("+"),
        Subtract => infix("-"),
        Multiply => infix("*"),
        Divide => infix("/"),
        Remainder => infix("%"),
        Power => infix("**"),
        And => infix("&"),
        Or => infix("|"),
        Xor => infix("^"),
        ShiftLeft => infix("<<"),
        ShiftRight => infix(">>"),
        Min => of_two("min"),
        Max => of_two("max"),
        Gcd => of_two("gcd"),
        Lcm => of_two("lcm"),
        Iroot => of_two("iroot"),
        Abs => of_one("abs"),
        Isqrt => of_one("isqrt"),
        Ilog2 => of_one("ilog2"),
        Popcount => of_one("popcount"),
        Lowbit => of_one("lowbit"),
        TrailingZeros => of_one("trailing_zeros"),
        TrailingOnes => of_one("trailing_ones"),
        IsPrime => of_one("is_prime"),
    }
}
