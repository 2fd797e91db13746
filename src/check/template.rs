//! The template that turns a position into a program's input.

use std::sync::Arc;

use sprague_core::Meter;
use sprague_core::wording::{joined, quoted, suggestion};
use sprague_rules::ir::{Expr, Kind};
use sprague_rules::{self as rules, Layout, Position};

use crate::{Error, Game, Ranges, Result};

const ESCAPES: [(&str, char); 6] =
    [(r"\n", '\n'), (r"\t", '\t'), (r"\r", '\r'), (r"\\", '\\'), ("{{", '{'), ("}}", '}')];

/// The text of a program's input, with expressions of the position in braces: `{x} {y}\n`.
///
/// A list gets spaces between its numbers, or a line for each of its tuples. The escapes are `\n`, `\t`,
/// `\r`, `\\`, `{{` and `}}`.
#[derive(Clone, Debug)]
pub struct Template {
    game: Game,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
enum Piece {
    Letter(char),
    Value(Box<Placeholder>),
}

/// An expression, with the copy of the rules that it was checked in.
#[derive(Clone, Debug)]
struct Placeholder {
    rules: rules::Game,
    expr: Expr,
}

impl Template {
    /// Reads a template for the positions of `game`.
    ///
    /// # Errors
    ///
    /// If an escape, a brace or an expression is wrong.
    pub fn parse(game: &Game, text: &str) -> Result<Self> {
        let malformed = |cause: &str| Error::input(format!("--input {}: {cause}", quoted(text)));
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some(c) = rest.chars().next() {
            if let Some(&(escape, letter)) = ESCAPES.iter().find(|each| rest.starts_with(each.0)) {
                pieces.push(Piece::Letter(letter));
                rest = &rest[escape.len()..];
                continue;
            }
            rest = &rest[c.len_utf8()..];
            match c {
                '\\' => return Err(malformed(r"the escapes are \n, \t, \r and \\")),
                '}' => return Err(malformed("a `}` has no `{`; write `}}` for the character")),
                '{' => {
                    let Some((inside, after)) = rest.split_once('}') else {
                        return Err(malformed("a `{` has no `}`; write `{{` for the character"));
                    };
                    let value = Placeholder::parse(game, inside.trim());
                    pieces
                        .push(Piece::Value(value.map_err(|error| error.within("--input"))?.into()));
                    rest = after;
                }
                _ => pieces.push(Piece::Letter(c)),
            }
        }
        Ok(Self { game: game.clone(), pieces })
    }

    /// The variables that have a range, but that the input does not tell the program of.
    pub fn hidden_variables(&self, ranges: &Ranges) -> Vec<&str> {
        let has_range = |variable| ranges.0.ranges().any(|(other, ..)| other == variable);
        let is_shown = |variable| {
            let uses =
                |piece: &Piece| matches!(piece, Piece::Value(value) if value.may_use(variable));
            self.pieces.iter().any(uses)
        };
        let variables = self.game.variables().enumerate();
        variables.filter(|&(i, _)| has_range(i) && !is_shown(i)).map(|(_, name)| name).collect()
    }

    pub(super) fn is_for(&self, game: &Game) -> bool {
        Arc::ptr_eq(&self.game.0, &game.0)
    }

    pub(super) fn fill(&self, position: &Position, meter: &Meter) -> Result<String> {
        let mut input = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Letter(c) => input.push(*c),
                Piece::Value(value) => {
                    input += &value.rules.spell(&value.expr, position, Layout::Bare, meter)?;
                }
            }
        }
        Ok(input)
    }
}

impl Placeholder {
    fn parse(game: &Game, text: &str) -> Result<Self> {
        let is_name = text.chars().all(|c| c.is_alphanumeric() || c == '_');
        match game.0.with_expression(text) {
            Ok((rules, expr)) => Ok(Self { rules, expr }),
            Err(_) if is_name => {
                let names = || game.variables().chain(game.params());
                let all = format!("it has `{}`", joined(names(), ", "));
                let advice = suggestion(text, names(), &all);
                let name = quoted(text);
                Err(Error::input(format!("the game has no variable or param {name}; {advice}")))
            }
            Err(error) => Err(error),
        }
    }

    /// Whether the value may depend on this variable.
    fn may_use(&self, variable: usize) -> bool {
        self.expr.contains(&mut |kind| match *kind {
            Kind::Variable(index) => index == variable,
            Kind::Defined(id) => !self.rules.definitions[id].constant,
            _ => false,
        })
    }
}
