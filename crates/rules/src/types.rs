//! The types of expressions.

use std::fmt;

use sprague_core::wording::joined;

/// The type of an expression. Truth values are numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// An integer.
    Number,
    /// Characters.
    Text,
    /// Any number of items of one type.
    List(Box<Type>),
    /// A fixed number of items, each of its own type.
    Tuple(Vec<Type>),
    /// The type of the items of `[]`. It fits anywhere, since no such value is ever computed.
    Unknown,
}

impl Type {
    /// The type of a list of `self`.
    #[must_use]
    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    /// What iterating gives, if this can be iterated.
    pub fn item(&self) -> Option<Self> {
        match self {
            Self::List(item) => Some((**item).clone()),
            Self::Text | Self::Unknown => Some(self.clone()),
            Self::Number | Self::Tuple(_) => None,
        }
    }

    /// The one type that both are, if there is one.
    pub(crate) fn join(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Unknown, known) | (known, Self::Unknown) => Some(known.clone()),
            (Self::List(a), Self::List(b)) => a.join(b).map(Self::list),
            (Self::Tuple(a), Self::Tuple(b)) if a.len() == b.len() => {
                a.iter().zip(b).map(|(a, b)| a.join(b)).collect::<Option<_>>().map(Self::Tuple)
            }
            _ => (self == other).then(|| self.clone()),
        }
    }

    /// How many types this is made of, itself included.
    pub(crate) fn size(&self) -> usize {
        match self {
            Self::List(item) => 1 + item.size(),
            Self::Tuple(items) => 1 + items.iter().map(Self::size).sum::<usize>(),
            _ => 1,
        }
    }

    fn sketch(&self) -> String {
        match self {
            Self::Number => "number".into(),
            Self::Text => "text".into(),
            Self::List(item) => format!("[{}]", item.sketch()),
            Self::Tuple(items) => format!("({})", joined(items.iter().map(Self::sketch), ", ")),
            Self::Unknown => "…".into(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number => write!(f, "a number"),
            Self::Text => write!(f, "a text"),
            Self::List(item) if **item == Self::Unknown => write!(f, "a list"),
            Self::List(item) if **item == Self::Number => write!(f, "a list of numbers"),
            Self::List(item) => write!(f, "a list of {}", item.sketch()),
            Self::Tuple(_) => write!(f, "a tuple {}", self.sketch()),
            Self::Unknown => write!(f, "any value"),
        }
    }
}
