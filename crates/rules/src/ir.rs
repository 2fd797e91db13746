//! Checked rules: names are resolved, functions are inlined, and every expression has its type.

use std::cmp::Ordering;

use sprague_core::Outcome;

pub use crate::syntax::Shape;
use crate::{Arithmetic, Span, Type, Value};

/// A typed expression.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it computes.
    pub kind: Kind,
    /// Its type.
    pub ty: Type,
    /// Where it was written.
    pub span: Span,
}

/// What an expression computes. `and`, `or`, `not`, `-x` and `~x` are written with the others.
#[derive(Clone, Debug)]
pub enum Kind {
    /// A value that is known already.
    Literal(Value),
    /// One of the position's variables.
    Variable(usize),
    /// A value bound by a clause or passed to a function. Every binding has a slot of its own.
    Local(usize),
    /// One of [`Game::definitions`](crate::Game::definitions), computed when first used.
    Defined(usize),
    /// `Let(slot, value, body)`.
    Let(usize, Box<Expr>, Box<Expr>),
    /// `[condition, then, otherwise]`; only one branch is computed.
    If(Box<[Expr; 3]>),
    /// An operation on one or two numbers.
    Arithmetic(Arithmetic, Vec<Expr>),
    /// A comparison of two values of one type.
    Compare(Comparison, Box<[Expr; 2]>),
    /// A tuple or a list, item by item.
    Items(Vec<Expr>),
    /// One item of a tuple.
    Field(Box<Expr>, usize),
    /// `[first, last, step]`, with `last` included.
    Range(Box<[Expr; 3]>),
    /// A list with an item for each way through the clauses.
    Comprehension(Box<Expr>, Vec<Clause>),
    /// An operation that takes or makes a list or a text.
    Call(Function, Vec<Expr>),
}

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    /// Whether it holds for operands in this order.
    #[inline]
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }
}

/// An operation that takes or makes a list or a text. The list is the first argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "most are the language's function of that name")]
pub enum Function {
    /// `sum`, `product`, `xor`, `min`, `max`, `gcd` or `lcm` of a list.
    Fold(Arithmetic),
    Scan(Scan),
    Any,
    All,
    Len,
    Index,
    /// `(list, first, last)`, with `last` included.
    Slice,
    Join,
    Repeat,
    Count,
    Sorted,
    Reversed,
    Distinct,
    Enumerate,
    Subsets,
    /// `subsets(list, size)`.
    Combinations,
    Choices,
    /// `partitions(total)` or `partitions(total, count)`.
    Partitions,
    /// `text(number)`.
    Numeral,
    ReplaceAt,
    RemoveAt,
    Digits,
    Divisors,
    Factors,
    Primes,
    Fibonacci,
    Powers,
    /// A text as a list of texts of length 1.
    Letters,
    /// A list of texts as one.
    Spelled,
    /// How often a text holds another, without overlaps.
    Occurrences,
}

/// A function that sums a list up for a law, in one pass over it or one sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the language's function of that name")]
pub enum Scan {
    Counts,
    EveryOther,
    Find,
    Gaps,
    Inversions,
    Leading,
    Mex,
    NimProduct,
    PrefixSums,
    Reduced,
    RunLengths,
}

/// One of the nested steps of a move or a comprehension.
#[derive(Clone, Debug)]
pub enum Clause {
    /// Goes on once for each item of a list.
    For(Pattern, Expr),
    /// Goes on if the number is not zero.
    If(Expr),
    /// Names a value.
    With(Pattern, Expr),
}

impl Clause {
    pub(crate) fn expr_mut(&mut self) -> &mut Expr {
        let (Self::For(_, expr) | Self::If(expr) | Self::With(_, expr)) = self;
        expr
    }

    /// The expression that the clause computes.
    pub fn expr(&self) -> &Expr {
        let (Self::For(_, expr) | Self::If(expr) | Self::With(_, expr)) = self;
        expr
    }
}

/// Where a clause puts a value.
#[derive(Clone, Debug)]
pub enum Pattern {
    /// In one local slot.
    Slot(usize),
    /// Item by item.
    Tuple(Vec<Pattern>),
}

impl Pattern {
    /// The slots that it fills, from left to right.
    pub fn slots(&self) -> Vec<usize> {
        match self {
            Self::Slot(slot) => vec![*slot],
            Self::Tuple(patterns) => patterns.iter().flat_map(Self::slots).collect(),
        }
    }
}

/// A `move` statement.
#[derive(Clone, Debug)]
pub struct Move {
    /// Its clauses, outermost first.
    pub clauses: Vec<Clause>,
    /// What it leaves. A part is a tuple if the position has several variables.
    pub leaves: Leaves,
    /// What the mover collects.
    pub gain: Option<Expr>,
    /// Where the result was written.
    pub span: Span,
}

/// The parts that a move leaves.
#[derive(Clone, Debug)]
pub enum Leaves {
    /// One for each expression.
    Parts(Vec<Expr>),
    /// One for each item of a list.
    Each(Expr),
}

impl Move {
    /// The expressions of the result.
    pub fn results(&self) -> &[Expr] {
        match &self.leaves {
            Leaves::Parts(parts) => parts,
            Leaves::Each(list) => std::slice::from_ref(list),
        }
    }

    /// Every expression of the move.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.clauses.iter().map(Clause::expr).chain(self.results()).chain(&self.gain)
    }
}

/// A `win if`, `lose if` or `draw if` statement.
#[derive(Clone, Debug)]
pub struct Ending {
    /// The result for the player about to move.
    pub outcome: Outcome,
    /// When it applies.
    pub condition: Expr,
}

/// A `param` or a `let`.
#[derive(Clone, Debug)]
pub struct Definition {
    /// Its value.
    pub expr: Expr,
    /// Whether that is the same at every position.
    pub constant: bool,
}

impl Expr {
    /// The number, if this is a literal one.
    pub fn literal(&self) -> Option<i64> {
        match self.kind {
            Kind::Literal(Value::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// One item of this tuple, whose type is `ty`. Where it can, it leaves the other items out.
    #[must_use]
    pub fn field(&self, index: usize, ty: &Type) -> Self {
        let kind = match &self.kind {
            Kind::Items(items) => return items[index].clone(),
            Kind::If(three) => {
                let [test, then, otherwise] = &**three;
                Kind::If([test.clone(), then.field(index, ty), otherwise.field(index, ty)].into())
            }
            Kind::Let(slot, value, body) => {
                Kind::Let(*slot, value.clone(), body.field(index, ty).into())
            }
            _ => Kind::Field(self.clone().into(), index),
        };
        Self { kind, ty: ty.clone(), span: self.span }
    }

    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            Kind::Literal(_) | Kind::Variable(_) | Kind::Local(_) | Kind::Defined(_) => Vec::new(),
            Kind::Let(_, value, body) => vec![value, body],
            Kind::If(three) | Kind::Range(three) => three.iter().collect(),
            Kind::Compare(_, two) => two.iter().collect(),
            Kind::Arithmetic(_, all) | Kind::Items(all) | Kind::Call(_, all) => {
                all.iter().collect()
            }
            Kind::Field(tuple, _) => vec![tuple],
            Kind::Comprehension(item, clauses) => {
                clauses.iter().map(Clause::expr).chain([&**item]).collect()
            }
        }
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.kind {
            Kind::Literal(_) | Kind::Variable(_) | Kind::Local(_) | Kind::Defined(_) => Vec::new(),
            Kind::Let(_, value, body) => vec![value, body],
            Kind::If(three) | Kind::Range(three) => three.iter_mut().collect(),
            Kind::Compare(_, two) => two.iter_mut().collect(),
            Kind::Arithmetic(_, all) | Kind::Items(all) | Kind::Call(_, all) => {
                all.iter_mut().collect()
            }
            Kind::Field(tuple, _) => vec![tuple],
            Kind::Comprehension(item, clauses) => {
                clauses.iter_mut().map(Clause::expr_mut).chain([&mut **item]).collect()
            }
        }
    }

    /// Whether `test` holds for this expression or for any inside it.
    pub fn contains(&self, test: &mut impl FnMut(&Kind) -> bool) -> bool {
        test(&self.kind) || self.children().into_iter().any(|child| child.contains(test))
    }
}

impl Arithmetic {
    /// The result, if the operands are literals and it has one.
    pub(crate) fn of_literals(self, operands: &[Expr]) -> Option<i64> {
        self.apply(operands[0].literal()?, operands[operands.len() - 1].literal()?).ok()
    }
}
