//! An expression in another language, with what is needed to use it in a larger one.

use std::fmt;

use sprague_core::wording::is_unprintable;
use sprague_rules::Type;

use super::language::Language;

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Conditional,
    Or,
    And,
    Comparison,
    /// The languages disagree on these, so they get brackets beside anything but more of the same.
    Bitwise(char),
    Sum,
    Product,
    Prefix,
    Whole,
}

/// The type of an expression. A text is a list of letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Number,
    Truth,
    Letter,
    /// This many numbers.
    Tuple(usize),
    List(Box<Sort>),
}

impl Sort {
    pub(super) fn list(self) -> Self {
        Self::List(self.into())
    }

    /// `None` for a type that no law needs.
    pub(super) fn of(ty: &Type) -> Option<Self> {
        match ty {
            Type::Number | Type::Unknown => Some(Self::Number),
            Type::Text => Some(Self::Letter.list()),
            Type::List(item) if **item == Type::Text => Some(Self::Letter.list()),
            Type::List(item) => Self::of(item).filter(|item| item.item().is_none()).map(Self::list),
            Type::Tuple(items) => {
                items.iter().all(|item| *item == Type::Number).then_some(Self::Tuple(items.len()))
            }
        }
    }

    pub(super) fn item(&self) -> Option<&Self> {
        if let Self::List(item) = self { Some(item) } else { None }
    }

    pub(super) fn is_text(&self) -> bool {
        self.item() == Some(&Self::Letter)
    }

    /// The type of a variable that owns such a value.
    pub(super) fn name(&self, language: Language) -> String {
        match (self, language) {
            (Self::Number, _) => language.pick("long long", "int", "i64").into(),
            (Self::Truth, _) => "bool".into(),
            (Self::Letter, _) => language.pick("char", "str", "u8").into(),
            (Self::Tuple(width), Language::Cpp) => format!("array<long long, {width}>"),
            (Self::Tuple(_), Language::Python) => "tuple".into(),
            (Self::Tuple(width), Language::Rust) => format!("[i64; {width}]"),
            (_, Language::Cpp | Language::Python) if self.is_text() => {
                language.pick("string", "str", "").into()
            }
            (Self::List(item), Language::Cpp) => format!("vector<{}>", item.name(language)),
            (Self::List(_), Language::Python) => "list".into(),
            (Self::List(item), Language::Rust) => format!("Vec<{}>", item.name(language)),
        }
    }
}

/// An expression.
#[derive(Clone, Debug)]
pub struct Code {
    pub(super) text: String,
    pub(super) binding: Binding,
    pub(super) sort: Sort,
    /// Whether it is plainly not negative, or has no negative item.
    pub(super) is_natural: bool,
    /// For a number that C++ and Rust would hold in 32 bits, a bound on its size.
    pub(super) narrow: Option<u64>,
    /// Whether it is a reference in Rust.
    pub(super) is_borrowed: bool,
}

impl Code {
    pub(super) fn new(text: impl Into<String>, binding: Binding, sort: Sort) -> Self {
        let is_natural = sort == Sort::Truth;
        Self { text: text.into(), binding, sort, is_natural, narrow: None, is_borrowed: false }
    }

    pub(super) fn whole(text: impl Into<String>, sort: Sort) -> Self {
        Self::new(text, Binding::Whole, sort)
    }

    pub(crate) fn number(number: i64) -> Self {
        if number == i64::MIN {
            return Self::new(format!("{} - 1", i64::MIN + 1), Binding::Sum, Sort::Number);
        }
        let binding = if number < 0 { Binding::Prefix } else { Binding::Whole };
        let code = Self::new(number.to_string(), binding, Sort::Number);
        Self { is_natural: number >= 0, narrow: Some(number.unsigned_abs()), ..code }
    }

    /// The same, with what the caller knows about its sign.
    #[must_use]
    pub(crate) fn natural_if(self, is_natural: bool) -> Self {
        Self { is_natural, ..self }
    }

    pub(super) fn literal(&self) -> Option<i64> {
        self.text.parse().ok()
    }

    /// The text, in brackets unless it binds at least so tightly.
    pub(super) fn at_least(&self, binding: Binding) -> String {
        if self.binding >= binding { self.text.clone() } else { format!("({self})") }
    }

    /// The text as what is indexed, or has a method called on it.
    pub(super) fn receiver(&self) -> String {
        self.at_least(Binding::Whole)
    }

    /// The text as the argument of a function.
    pub(super) fn argument(&self, language: Language) -> String {
        let needs_borrow =
            language == Language::Rust && self.sort.item().is_some() && !self.is_borrowed;
        if needs_borrow { format!("&{}", self.receiver()) } else { self.text.clone() }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A literal that has just this text, whatever is in it.
pub(super) fn in_quotes(text: &str, quote: char, language: Language) -> String {
    let mut literal = String::from(quote);
    for c in text.chars() {
        match language {
            // Two question marks may start a trigraph.
            _ if c == quote
                || c == '\\'
                || c == '?' && language == Language::Cpp && literal.ends_with('?') =>
            {
                literal.extend(['\\', c]);
            }
            _ if !is_unprintable(c) => literal.push(c),
            Language::Cpp => {
                literal.extend(c.to_string().bytes().map(|byte| format!("\\{byte:03o}")))
            }
            Language::Python => literal += &format!("\\u{:04x}", u32::from(c)),
            Language::Rust => literal.extend(c.escape_unicode()),
        }
    }
    literal.push(quote);
    literal
}
