//! The template that turns a position into a program's input.

use sprague_core::wording::{joined, quoted, suggestion};
use sprague_core::{Error, Meter, Result};
use sprague_rules::ir::{Expr, Kind};
use sprague_rules::{Game, Layout, Position};

const ESCAPES: [(&str, char); 4] = [(r"\n", '\n'), (r"\t", '\t'), (r"\r", '\r'), (r"\\", '\\')];

pub(super) struct Template(Vec<Piece>);

enum Piece {
    Text(char),
    /// With the copy of the rules that it was checked in.
    Value(Box<(Game, Expr)>),
}

/// The text with its escapes read. Any other backslash stands for itself.
pub(super) fn unescaped(text: &str) -> String {
    let read = |piece: &str| {
        ESCAPES
            .iter()
            .fold(piece.to_owned(), |piece, (from, to)| piece.replace(from, &to.to_string()))
    };
    joined(text.split(r"\\").map(read), r"\")
}

impl Template {
    pub(super) fn parse(text: &str, game: &Game) -> Result<Self> {
        let wrong = |why: &str| Error::input(format!("--input {}: {why}", quoted(text)));
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some(c) = rest.chars().next() {
            let mut escapes = ESCAPES.into_iter().chain([("{{", '{'), ("}}", '}')]);
            let piece;
            (piece, rest) =
                match (escapes.find_map(|(from, to)| Some((to, rest.strip_prefix(from)?))), c) {
                    (Some((c, rest)), _) => (Piece::Text(c), rest),
                    (_, '\\') => return Err(wrong(r"the escapes are \n, \t, \r and \\")),
                    (_, '}') => {
                        return Err(wrong("a `}` has no `{`; write `}}` for the character"));
                    }
                    (_, '{') => {
                        let unclosed = || wrong("a `{` has no `}`; write `{{` for the character");
                        let (inside, rest) = rest[1..].split_once('}').ok_or_else(unclosed)?;
                        (
                            Piece::of(inside.trim(), game)
                                .map_err(|error| error.within("--input"))?,
                            rest,
                        )
                    }
                    _ => (Piece::Text(c), &rest[c.len_utf8()..]),
                };
            pieces.push(piece);
        }
        Ok(Self(pieces))
    }

    /// Whether the input may depend on this variable.
    pub(super) fn shows(&self, variable: usize) -> bool {
        self.0.iter().any(|piece| {
            let Piece::Value(value) = piece else { return false };
            value.1.contains(&mut |kind| match *kind {
                Kind::Variable(index) => index == variable,
                Kind::Defined(id) => !value.0.definitions[id].constant,
                _ => false,
            })
        })
    }

    pub(super) fn fill(&self, position: &Position, meter: &Meter) -> Result<String> {
        let fill = |piece: &Piece| match piece {
            Piece::Text(c) => Ok(c.to_string()),
            Piece::Value(value) => value.0.spell(&value.1, position, Layout::Bare, meter),
        };
        self.0.iter().map(fill).collect()
    }
}

impl Piece {
    fn of(text: &str, game: &Game) -> Result<Self> {
        let is_name = text.chars().all(|c| c.is_alphanumeric() || c == '_');
        let names =
            || game.variables.iter().map(|variable| variable.name.as_str()).chain(game.params());
        match game.with_expression(text) {
            Err(_) if is_name => {
                let advice =
                    suggestion(text, names(), &format!("it has `{}`", joined(names(), ", ")));
                Err(Error::input(format!(
                    "the game has no variable or param {}; {advice}",
                    quoted(text)
                )))
            }
            value => value.map(|value| Self::Value(value.into())),
        }
    }
}
