//! The template that turns a position into a program's input.

use sprague_core::wording::{joined, quoted};
use sprague_core::{Error, Meter, Result};
use sprague_rules::ir::{Expr, Kind, Shape};
use sprague_rules::{Evaluator, Field, Game, Position};

pub(super) struct Template(Vec<Piece>);

enum Piece {
    Text(char),
    Variable(usize),
    /// With the copy of the rules that it was checked in.
    Formula(Box<(Game, Expr)>),
}

impl Template {
    pub(super) fn parse(text: &str, game: &Game) -> Result<Self> {
        let wrong = |why: &str| Error::input(format!("--input {}: {why}", quoted(text)));
        let (mut pieces, mut rest) = (Vec::new(), text);
        let escapes =
            [("\\n", '\n'), ("\\t", '\t'), ("\\r", '\r'), ("\\\\", '\\'), ("{{", '{'), ("}}", '}')];
        while let Some(c) = rest.chars().next() {
            let escaped =
                escapes.iter().find_map(|(from, to)| Some((*to, rest.strip_prefix(from)?)));
            let piece;
            (piece, rest) = match (escaped, c) {
                (Some((c, rest)), _) => (Piece::Text(c), rest),
                (_, '\\') => return Err(wrong(r"the escapes are \n, \t, \r and \\")),
                (_, '}') => return Err(wrong("a `}` has no `{`; write `}}` for the character")),
                (_, '{') => {
                    let unclosed = || wrong("a `{` has no `}`; write `{{` for the character");
                    let (inside, rest) = rest[1..].split_once('}').ok_or_else(unclosed)?;
                    (Piece::of(inside.trim(), game).map_err(|error| error.within("--input"))?, rest)
                }
                _ => (Piece::Text(c), &rest[c.len_utf8()..]),
            };
            pieces.push(piece);
        }
        Ok(Self(pieces))
    }

    /// Whether the input may depend on this variable.
    pub(super) fn shows(&self, variable: usize) -> bool {
        self.0.iter().any(|piece| match piece {
            Piece::Text(_) => false,
            Piece::Variable(index) => *index == variable,
            Piece::Formula(formula) => formula.1.contains(&mut |kind| match *kind {
                Kind::Variable(index) => index == variable,
                Kind::Defined(id) => !formula.0.definitions[id].constant,
                _ => false,
            }),
        })
    }

    pub(super) fn fill(&self, position: &Position, meter: &Meter) -> Result<String> {
        let fill = |piece: &Piece| match piece {
            Piece::Text(c) => Ok(c.to_string()),
            Piece::Variable(index) => Ok(match &position.0[*index] {
                Field::Number(number) => number.to_string(),
                Field::List(items) => joined(items, " "),
                Field::Text(text) => text.clone(),
            }),
            Piece::Formula(formula) => {
                let (game, expr) = &**formula;
                let value =
                    game.compute(expr, Shape::Number, position, &mut Evaluator::new(game, meter));
                value.map(|value| value.to_string())
            }
        };
        self.0.iter().map(fill).collect()
    }
}

impl Piece {
    fn of(text: &str, game: &Game) -> Result<Self> {
        match game.variables.iter().position(|variable| variable.name == text) {
            Some(index) => Ok(Self::Variable(index)),
            None if text.is_empty() => Err(Error::input(format!(
                "`{{}}` needs a name in it; the game has `{}`",
                game.names(", ")
            ))),
            None => game.with_expression(text).map(|formula| Self::Formula(formula.into())),
        }
    }
}
