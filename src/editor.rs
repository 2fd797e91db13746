//! What an editor of rules needs: where they are wrong, the words of the language, and what a game declares.
//!
//! ```
//! use sprague::editor;
//!
//! let rules = "position n; move n - stones";
//! let error = &editor::diagnostics(rules)[0];
//! assert!(error.is_error());
//! assert_eq!(&rules[error.range()], "stones");
//! ```

use std::ops::Range;

use sprague_rules::ir::Shape;
use sprague_rules::{self as rules, MAX_SOURCE_BYTES, Type};

use crate::Game;

/// An error or a warning, at one place in the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    range: Range<usize>,
    is_error: bool,
    message: String,
    help: Option<String>,
}

impl Diagnostic {
    /// The bytes of the text that it is about. The range is empty where something is missing.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Whether the rules are wrong. Otherwise they are legal, but probably not what was meant.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// The cause, for people.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The likely fix, for people.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }
}

/// The error that [`Game::parse`] has for this text, or else the game's [warnings](Game::warnings).
pub fn diagnostics(text: &str) -> Vec<Diagnostic> {
    if text.len() > MAX_SOURCE_BYTES
        && let Err(too_long) = Game::parse(text)
    {
        let message = too_long.to_string();
        return vec![Diagnostic { range: 0..0, is_error: true, message, help: None }];
    }
    let placed = |found: &rules::Diagnostic, is_error| Diagnostic {
        range: found.range_in(text),
        is_error,
        message: found.cause().to_owned(),
        help: found.advice().map(str::to_owned),
    };
    match rules::editor::diagnose(text) {
        Ok(warnings) => warnings.iter().map(|warning| placed(warning, false)).collect(),
        Err(error) => vec![placed(&error, true)],
    }
}

/// The words that cannot be names, such as `move`.
pub fn reserved_words() -> impl Iterator<Item = &'static str> {
    rules::editor::reserved_words()
}

/// The words that have a meaning in some places and may be names in the others, such as `step`.
pub fn unreserved_words() -> impl Iterator<Item = &'static str> {
    rules::editor::unreserved_words()
}

/// The name of each built-in function, with the arguments of a usual call: `("powers", "base, n")`.
pub fn functions() -> impl Iterator<Item = (&'static str, &'static str)> {
    rules::editor::functions()
}

/// What a [`Variable`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VariableKind {
    /// One number.
    Number,
    /// A list or a bag of numbers.
    List,
    /// A list or a bag of tuples, each of this many numbers.
    Tuples(usize),
    /// A text.
    Text,
}

/// One of the variables of a game's positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    name: String,
    kind: VariableKind,
    has_default: bool,
    is_heap: bool,
}

impl Variable {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it holds.
    pub fn kind(&self) -> VariableKind {
        self.kind
    }

    /// Whether a position may leave it out.
    pub fn has_default(&self) -> bool {
        self.has_default
    }

    /// Whether it is a number that is best pictured as a heap, and not a limit, a turn or a place. This is
    /// a guess, and no answer depends on it.
    pub fn is_heap(&self) -> bool {
        self.is_heap
    }
}

/// The variables of a game's positions, in their order.
pub fn variables(game: &Game) -> Vec<Variable> {
    let describe = |variable: &rules::Variable| {
        let kind = match variable.shape {
            Shape::Number => VariableKind::Number,
            Shape::List | Shape::Bag => VariableKind::List,
            Shape::Tuples { width, .. } => VariableKind::Tuples(width),
            Shape::Text => VariableKind::Text,
        };
        let is_heap =
            kind == VariableKind::Number && rules::editor::counts_stones(&game.0, variable);
        let has_default = variable.default.is_some();
        Variable { name: variable.name.clone(), kind, has_default, is_heap }
    };
    game.0.variables.iter().map(describe).collect()
}

/// What a [`Param`] holds, or an item of one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParamKind {
    /// One number.
    Number,
    /// A text.
    Text,
    /// Any number of items of one kind.
    List(Box<ParamKind>),
    /// One item of each of these kinds.
    Tuple(Vec<ParamKind>),
    /// Anything. This is the kind of the items of a param that is written `[]`.
    Any,
}

impl ParamKind {
    fn of(ty: &Type) -> Self {
        match ty {
            Type::Number => Self::Number,
            Type::Text => Self::Text,
            Type::List(item) => Self::List(Box::new(Self::of(item))),
            Type::Tuple(items) => Self::Tuple(items.iter().map(Self::of).collect()),
            Type::Unknown => Self::Any,
        }
    }
}

/// One of a game's params.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    name: String,
    written: String,
    kind: ParamKind,
}

impl Param {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its value as the rules spell it, on one line. [`Game::with_param`] does not change that.
    pub fn written(&self) -> &str {
        &self.written
    }

    /// Whether it is one number. Only such a param can have a range, or be an unknown of a law.
    pub fn is_number(&self) -> bool {
        self.kind == ParamKind::Number
    }

    /// What it holds.
    pub fn kind(&self) -> &ParamKind {
        &self.kind
    }
}

/// The same params as [`Game::params`] names, in the order of the rules.
pub fn params(game: &Game) -> Vec<Param> {
    let describe = |(name, written): (String, String)| {
        // A param that has become a variable has no type here, and is left out.
        let kind = ParamKind::of(game.0.param_type(&name).ok()?);
        Some(Param { name, written, kind })
    };
    rules::editor::written_params(&game.0).into_iter().filter_map(describe).collect()
}
