//! The template that turns a position into a program's input.

use std::sync::Arc;

use sprague_core::Meter;
use sprague_core::wording::{joined, quoted, suggestion};
use sprague_rules::{Formula, Layout, Position};

use crate::ranges::LISTS_OF_PARTS;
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
    /// The game before any of its params were made variables.
    original: Game,
    text: String,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
enum Piece {
    Letter(char),
    Value(Box<Formula>),
}

impl Template {
    /// Reads a template for the positions of `game`.
    ///
    /// # Errors
    ///
    /// If an escape, a brace or an expression is wrong.
    pub fn parse(game: &Game, text: &str) -> Result<Self> {
        let pieces = Self::pieces(game, text, false)?;
        Ok(Self { game: game.clone(), original: game.clone(), text: text.into(), pieces })
    }

    /// Reads a template for the positions of some ranges. If they have parts, each variable stands for the
    /// list of its values in those, as in `{len(n)}\n{n}\n`. A param stays one value.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse).
    pub fn for_ranges(ranges: &Ranges, text: &str) -> Result<Self> {
        let pieces = Self::pieces(&ranges.game, text, ranges.selection.parts.is_some())?;
        let (game, original) = (ranges.game.clone(), ranges.original.clone());
        Ok(Self { game, original, text: text.into(), pieces })
    }

    /// The same text, as it reads for these ranges.
    pub(super) fn read_again_for(&self, ranges: &Ranges) -> Result<Self> {
        Self::for_ranges(ranges, &self.text)
    }

    fn pieces(game: &Game, text: &str, is_about_sums: bool) -> Result<Vec<Piece>> {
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
                    let value = placeholder(game, inside.trim(), is_about_sums);
                    pieces
                        .push(Piece::Value(value.map_err(|error| error.within("--input"))?.into()));
                    rest = after;
                }
                _ => pieces.push(Piece::Letter(c)),
            }
        }
        Ok(pieces)
    }

    /// The variables that have a range, but that the input does not tell the program of.
    pub fn hidden_variables(&self, ranges: &Ranges) -> Vec<&str> {
        // Ranges that free a param have more variables than the game that this may have been read for.
        let has_range = |name| {
            let mut domains = ranges.game.variables().zip(&ranges.selection.domains);
            domains.any(|(other, domain)| other == name && domain.is_range())
        };
        let is_shown = |variable| {
            let uses = |piece: &Piece| matches!(piece, Piece::Value(value) if value.uses(variable));
            self.pieces.iter().any(uses)
        };
        let variables = self.game.variables().enumerate();
        variables
            .filter(|&(i, name)| has_range(name) && !is_shown(i))
            .map(|(_, name)| name)
            .collect()
    }

    pub(super) fn is_for(&self, game: &Game) -> bool {
        Arc::ptr_eq(&self.game.0, &game.0) || Arc::ptr_eq(&self.original.0, &game.0)
    }

    pub(super) fn fill(&self, parts: &[Position], meter: &Meter) -> Result<String> {
        let mut input = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Letter(c) => input.push(*c),
                Piece::Value(value) => input += &value.spell(parts, Layout::Bare, meter)?,
            }
        }
        Ok(input)
    }
}

/// Checks what stands between two braces.
fn placeholder(game: &Game, text: &str, is_about_sums: bool) -> Result<Formula> {
    let is_name = text.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_name && Formula::of_part(&game.0, text).is_err() {
        let names = || game.variables().chain(game.params());
        let all = format!("it has `{}`", joined(names(), ", "));
        let advice = suggestion(text, names(), &all);
        let name = quoted(text);
        return Err(Error::input(format!("the game has no variable or param {name}; {advice}")));
    }
    if is_about_sums {
        Formula::of_sum(&game.0, text)
            .map_err(|error| Error::input(format!("{error}{LISTS_OF_PARTS}")))
    } else {
        Formula::of_part(&game.0, text)
    }
}
