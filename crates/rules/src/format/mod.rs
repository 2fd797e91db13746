//! A judge's input and output, as the `read` and `print` statements give them.
//!
//! A format has variables of its own, its [`Name`]s: one for each value that is read, for each variable
//! of the position, and for each result that can be printed. A [`Scope`] holds their values.

mod scope;

pub use scope::{Limits, Scope};

use sprague_core::Result;

use crate::ir::{Expr, Kind, Shape};
use crate::{Game, Type, Value, check, parse};

/// The layout and the limits of an input, and what is printed for each of its cases.
#[derive(Clone, Debug)]
pub struct Format {
    /// The definitions and the source that its expressions refer to. These rules have no moves.
    pub rules: Game,
    /// What each [`Kind::Variable`] of its expressions stands for.
    pub names: Vec<Name>,
    /// The first section comes once. Each later one repeats after the one before, and the last is a case.
    pub sections: Vec<Section>,
    /// For each variable of the position, its name, and its default if it is not read.
    pub fields: Vec<(usize, Option<Expr>)>,
    /// The position's `where`.
    pub condition: Option<Expr>,
    /// The lines that are printed for a case.
    pub prints: Vec<Print>,
}

/// A value that a format knows by name.
#[derive(Clone, Debug)]
pub struct Name {
    /// How it is written.
    pub text: String,
    /// Its type.
    pub ty: Type,
    /// What it is.
    pub role: Role,
}

/// What a name of a format is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A variable of the position, which has this shape.
    Variable(Shape),
    /// A `param` of the rules.
    Param,
    /// A name that only the format has, such as a length.
    Other,
    /// The list of the values that this name has in the parts of a sum.
    Column(usize),
    /// Something that is found out about a case.
    Result(Finding),
}

/// What `print` may ask about a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the name that `print` knows it by")]
pub enum Finding {
    Wins,
    Draws,
    Grundy,
    First,
    Second,
    MoveCount,
    Case,
}

/// Lines that repeat together.
#[derive(Clone, Debug)]
pub struct Section {
    /// How often they come.
    pub repeat: Repeat,
    /// The lines.
    pub lines: Vec<Line>,
}

/// How often a section comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// Once.
    Once,
    /// As often as this name says.
    Counted(usize),
    /// Until the input ends, or the `until` of its first line holds.
    UntilEnd,
}

/// One `read` statement.
#[derive(Clone, Debug)]
pub struct Line {
    /// What it reads.
    pub items: Vec<Item>,
    /// The condition under which this line is no case, but the mark of the end.
    pub until: Option<Expr>,
}

/// One item of a line.
#[derive(Clone, Debug)]
pub enum Item {
    /// A value with a name.
    Value(Entry),
    /// The parts of a sum.
    Parts(Parts),
}

/// The parts of a sum in an input.
#[derive(Clone, Debug)]
pub struct Parts {
    /// How many there are.
    pub count: Expr,
    /// What is read for each.
    pub entries: Vec<Entry>,
    /// Whether each has a line of its own.
    pub is_by_line: bool,
}

/// A value in an input.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Which of the names it is.
    pub name: usize,
    /// What it looks like.
    pub form: Form,
    /// The most that a number may add up to over a whole input.
    pub total: Option<i64>,
}

/// The first number that is allowed, the last, and the step between them.
pub type Range = Box<[Expr; 3]>;

/// What a value in an input looks like.
#[derive(Clone, Debug)]
pub enum Form {
    /// One number.
    Number(Range),
    /// A list of numbers, or of tuples if there are several ranges.
    List {
        /// How many items it has.
        length: Box<Expr>,
        /// The limits of each number of an item.
        ranges: Vec<Range>,
        /// Whether each item has a line of its own.
        is_by_line: bool,
    },
    /// Letters with no space between them.
    Word {
        /// The lengths that it may have.
        lengths: Range,
        /// The letters that it may have.
        letters: Vec<char>,
    },
}

/// One `print` statement.
#[derive(Clone, Debug)]
pub struct Print {
    /// What it prints, with a space between.
    pub items: Vec<Printed>,
    /// The condition under which it prints its line at all.
    pub condition: Option<Expr>,
}

/// One item of a `print`.
#[derive(Clone, Debug)]
pub enum Printed {
    /// A value of any type.
    Value(Expr),
    /// The first item if the condition holds, and else the second. Their types may differ.
    Choice(Expr, Box<[Printed; 2]>),
}

impl Game {
    /// The format that the rules state, if they do. It is for the params as they are, with none of them free.
    pub fn format(&self) -> Result<Option<Format>> {
        if !self.has_format {
            return Ok(None);
        }
        let checked = parse::parse(&self.source).and_then(|all| check::check_format(self, &all));
        checked.map(Some).map_err(|error| self.source.error(&error))
    }
}

impl Format {
    /// Every line, in order.
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.sections.iter().flat_map(|section| &section.lines)
    }

    /// Every value that is read, those of a part too.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.lines().flat_map(|line| &line.items).flat_map(Item::entries)
    }

    /// The parts of the sum, if a case is one.
    pub fn parts(&self) -> Option<&Parts> {
        self.sections.iter().find_map(Section::parts)
    }

    /// Whether something that is printed depends on a finding.
    pub fn prints(&self, finding: Finding) -> bool {
        let name = self.names.iter().position(|name| name.role == Role::Result(finding));
        name.is_some_and(|name| self.printed_exprs().any(|expr| self.uses(expr, name)))
    }

    /// Whether any limit or anything that is printed depends on a name.
    pub fn is_used(&self, name: usize) -> bool {
        let of_lines = self.lines().flat_map(Line::exprs);
        of_lines.chain(self.printed_exprs()).any(|expr| self.uses(expr, name))
    }

    /// Whether the value of an expression may depend on a name.
    pub fn uses(&self, expr: &Expr, name: usize) -> bool {
        self.rules.reads(expr, |kind| matches!(*kind, Kind::Variable(own) if own == name))
    }

    fn printed_exprs(&self) -> impl Iterator<Item = &Expr> {
        self.prints.iter().flat_map(Print::exprs)
    }
}

impl Section {
    /// The values that it reads, apart from those of the parts.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.lines.iter().flat_map(|line| &line.items).filter_map(|item| match item {
            Item::Value(entry) => Some(entry),
            Item::Parts(_) => None,
        })
    }

    /// The parts of the sum, if it reads those.
    pub fn parts(&self) -> Option<&Parts> {
        self.lines.iter().flat_map(|line| &line.items).find_map(|item| match item {
            Item::Parts(parts) => Some(parts),
            Item::Value(_) => None,
        })
    }
}

impl Line {
    fn exprs(&self) -> Vec<&Expr> {
        let mut exprs: Vec<&Expr> = self.until.iter().collect();
        for item in &self.items {
            if let Item::Parts(parts) = item {
                exprs.push(&parts.count);
            }
            exprs.extend(item.entries().iter().flat_map(|entry| entry.form.exprs()));
        }
        exprs
    }
}

impl Item {
    /// The value, or those of one part.
    pub fn entries(&self) -> &[Entry] {
        match self {
            Self::Value(entry) => std::slice::from_ref(entry),
            Self::Parts(parts) => &parts.entries,
        }
    }
}

impl Form {
    /// How many numbers make up one item.
    pub fn width(&self) -> usize {
        if let Self::List { ranges, .. } = self { ranges.len() } else { 1 }
    }

    /// The value that these numbers make. Those of a word are its code points.
    pub fn value(&self, numbers: &[i64]) -> Value {
        match self {
            Self::Number(_) => numbers[0].into(),
            _ if self.width() > 1 => Value::of_tuples(numbers, self.width()),
            _ => numbers.iter().copied().collect(),
        }
    }

    /// The expressions of its length and its limits.
    pub fn exprs(&self) -> Vec<&Expr> {
        match self {
            Self::Number(range) | Self::Word { lengths: range, .. } => range.iter().collect(),
            Self::List { length, ranges, .. } => {
                ranges.iter().flat_map(|range| range.iter()).chain([&**length]).collect()
            }
        }
    }
}

impl Print {
    fn exprs(&self) -> Vec<&Expr> {
        let (mut exprs, mut pending): (Vec<_>, Vec<_>) =
            (self.condition.iter().collect(), self.items.iter().collect());
        while let Some(item) = pending.pop() {
            let (Printed::Value(expr) | Printed::Choice(expr, _)) = item;
            exprs.push(expr);
            if let Printed::Choice(_, branches) = item {
                pending.extend(branches.iter());
            }
        }
        exprs
    }
}
