//! The terms that formulas are made of: their operations, their values and their text.

use sprague_rules::{Arithmetic, Game};

/// Which operations a formula may use.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Operations {
    #[default]
    All,
    /// Only those that the prover can express, though `/` and `%` still need a constant divisor.
    Provable,
}

/// An operation, and how it is written.
pub(super) struct Operation {
    pub(super) arithmetic: Arithmetic,
    spelling: Spelling,
    is_provable: bool,
}

#[derive(Clone, Copy)]
enum Spelling {
    Infix(&'static str),
    Call(&'static str),
}

const fn provable(arithmetic: Arithmetic, spelling: Spelling) -> Operation {
    Operation { arithmetic, spelling, is_provable: true }
}

const fn unprovable(arithmetic: Arithmetic, spelling: Spelling) -> Operation {
    Operation { arithmetic, spelling, is_provable: false }
}

/// Of two terms that behave alike the first is kept, so the provable operations come first.
/// An infix operation here has 1 as its second operand.
static UNARY: [Operation; 8] = [
    provable(Arithmetic::Subtract, Spelling::Infix("-")),
    provable(Arithmetic::Add, Spelling::Infix("+")),
    provable(Arithmetic::Abs, Spelling::Call("abs")),
    provable(Arithmetic::Lowbit, Spelling::Call("lowbit")),
    unprovable(Arithmetic::TrailingOnes, Spelling::Call("trailing_ones")),
    unprovable(Arithmetic::TrailingZeros, Spelling::Call("trailing_zeros")),
    unprovable(Arithmetic::Ilog2, Spelling::Call("ilog2")),
    unprovable(Arithmetic::Popcount, Spelling::Call("popcount")),
];
static BINARY: [Operation; 11] = [
    provable(Arithmetic::Add, Spelling::Infix("+")),
    provable(Arithmetic::Subtract, Spelling::Infix("-")),
    provable(Arithmetic::Xor, Spelling::Infix("^")),
    provable(Arithmetic::And, Spelling::Infix("&")),
    provable(Arithmetic::Or, Spelling::Infix("|")),
    provable(Arithmetic::Remainder, Spelling::Infix("%")),
    provable(Arithmetic::Divide, Spelling::Infix("/")),
    provable(Arithmetic::Min, Spelling::Call("min")),
    provable(Arithmetic::Max, Spelling::Call("max")),
    unprovable(Arithmetic::Multiply, Spelling::Infix("*")),
    unprovable(Arithmetic::ShiftRight, Spelling::Infix(">>")),
];

impl Operations {
    pub(super) fn unary(self) -> impl Iterator<Item = &'static Operation> {
        UNARY.iter().filter(move |operation| self == Self::All || operation.is_provable)
    }

    pub(super) fn binary(self) -> impl Iterator<Item = &'static Operation> {
        BINARY.iter().filter(move |operation| self == Self::All || operation.is_provable)
    }
}

impl Operation {
    /// Only `abs` takes a negative number. That keeps the search small, and formulas alike in any language.
    #[inline]
    fn apply(&self, a: i64, b: i64) -> Option<i64> {
        if (a < 0 && self.arithmetic != Arithmetic::Abs) || b < 0 {
            return None;
        }
        self.arithmetic.apply(a, b).ok()
    }
}

/// The place of an earlier term in the list of all the terms.
pub(super) type TermId = usize;

#[derive(Clone, Copy)]
pub(super) enum Term {
    Variable(usize),
    Number(i64),
    Unary(&'static Operation, TermId),
    Binary(&'static Operation, TermId, TermId),
}

impl Term {
    /// Its value at a position, given the values of its operands there.
    #[inline]
    pub(super) fn apply(self, key: &[i64], operand: impl Fn(TermId) -> Option<i64>) -> Option<i64> {
        match self {
            Self::Variable(index) => Some(key[index]),
            Self::Number(number) => Some(number),
            Self::Unary(operation, a) => operation.apply(operand(a)?, 1),
            Self::Binary(operation, a, b) => operation.apply(operand(a)?, operand(b)?),
        }
    }

    /// Its value at a position.
    pub(super) fn value(self, key: &[i64], terms: &[Term]) -> Option<i64> {
        self.apply(key, |operand| terms[operand].value(key, terms))
    }

    /// Its text in the rule language.
    pub(super) fn text(self, game: &Game, terms: &[Term]) -> String {
        let argument = |id: TermId| terms[id].text(game, terms);
        let operand = |id: TermId| terms[id].text_as_operand(game, terms);
        match self {
            Self::Variable(index) => game.variables[index].name.clone(),
            Self::Number(number) => number.to_string(),
            Self::Unary(operation, a) => match operation.spelling {
                Spelling::Infix(symbol) => format!("{} {symbol} 1", operand(a)),
                Spelling::Call(name) => format!("{name}({})", argument(a)),
            },
            Self::Binary(operation, a, b) => match operation.spelling {
                Spelling::Infix(symbol) => format!("{} {symbol} {}", operand(a), operand(b)),
                Spelling::Call(name) => format!("{name}({}, {})", argument(a), argument(b)),
            },
        }
    }

    /// Its text, in brackets if an operator beside it could break it up.
    pub(super) fn text_as_operand(self, game: &Game, terms: &[Term]) -> String {
        match self {
            Self::Unary(operation, _) | Self::Binary(operation, ..)
                if matches!(operation.spelling, Spelling::Infix(_)) =>
            {
                format!("({})", self.text(game, terms))
            }
            _ => self.text(game, terms),
        }
    }
}
