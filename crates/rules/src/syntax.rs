//! The rules as they were written.

use sprague_core::Outcome;

use crate::ir::Comparison;
use crate::{Play, Span};

/// The deepest that an expression may nest, counting what its functions and names stand for.
pub(crate) const MAX_DEPTH: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Param(Name, Expr),
    Let(Name, Expr),
    Function(Name, Vec<Name>, Expr),
    Play(Play),
    Position(Vec<Variable>, Option<Expr>),
    Move {
        result: Leaves,
        gain: Option<Expr>,
        clauses: Vec<Clause>,
    },
    Ending(Outcome, Expr),
    Payoff(Expr),
    Read(Vec<Item>, Option<Expr>),
    /// The items of a line, and the condition under which it is printed.
    Print(Vec<Expr>, Option<Expr>),
}

/// One item of a `read`.
#[derive(Debug)]
pub(crate) enum Item {
    /// `cases`, with the limits of their number if the input has that.
    Cases(Span, Option<Expr>),
    Value(Box<ValueItem>),
    /// `parts[COUNT] …`.
    Parts {
        count: Expr,
        items: Vec<ValueItem>,
        is_by_line: bool,
    },
}

/// `NAME[LENGTH] in LIMITS`.
#[derive(Debug)]
pub(crate) struct ValueItem {
    pub(crate) name: Name,
    pub(crate) length: Option<Expr>,
    pub(crate) limits: Expr,
    pub(crate) total: Option<Expr>,
    pub(crate) is_by_line: bool,
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) name: Name,
    pub(crate) shape: Shape,
    pub(crate) signed: bool,
    pub(crate) default: Option<Expr>,
}

/// What a position's variable holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One integer.
    Number,
    /// Integers in order.
    List,
    /// Integers that are kept sorted.
    Bag,
    /// Characters.
    Text,
    /// Tuples of integers.
    Tuples {
        /// How many integers each has.
        width: usize,
        /// Whether the tuples are kept sorted.
        is_bag: bool,
    },
}

impl Shape {
    /// Whether its items are kept sorted.
    pub fn is_sorted(self) -> bool {
        matches!(self, Self::Bag | Self::Tuples { is_bag: true, .. })
    }
}

#[derive(Debug)]
pub(crate) enum Leaves {
    /// `nothing`, one part, or `A plus B`.
    Parts(Vec<Expr>),
    /// `parts LIST`.
    Each(Expr),
}

#[derive(Debug)]
pub(crate) enum Clause {
    For(Pattern, Expr),
    If(Expr),
    With(Pattern, Expr),
}

#[derive(Debug)]
pub(crate) enum Pattern {
    Name(Name),
    Tuple(Vec<Pattern>, Span),
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub(crate) form: Form,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum Form {
    Number(i64),
    Text(String),
    Name(String),
    Bracketed(Box<Expr>),
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Comprehension(Box<Expr>, Vec<Clause>),
    Call(Name, Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    /// `list[first..last]` with one end or both left out.
    OpenSlice {
        list: Box<Expr>,
        first: Option<Box<Expr>>,
        last: Option<Box<Expr>>,
        inclusive: bool,
    },
    Prefix(&'static str, Box<Expr>),
    /// Operators of one precedence, applied from the left. Flat, so that a long sum is not deep.
    Infix(Box<Expr>, Vec<(&'static str, Expr)>),
    Compare(Box<Expr>, Vec<(Relation, Expr)>),
    Range {
        first: Box<Expr>,
        last: Box<Expr>,
        inclusive: bool,
        step: Option<Box<Expr>>,
    },
    Conditional {
        then: Box<Expr>,
        condition: Box<Expr>,
        otherwise: Box<Expr>,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Relation {
    Order(Comparison),
    In,
    NotIn,
}
