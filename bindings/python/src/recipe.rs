//! Making a game from the package's `Recipe`. Once that has been read, this needs nothing of Python's.

use std::iter::repeat;

use pyo3::prelude::*;
use sprague::editor::{self, ParamKind};
use sprague::report::quoted;
use sprague::{Game, catalogue};

use crate::failure::{Failure, Result};
use crate::texts::in_quotes;

#[derive(FromPyObject)]
pub(crate) struct Recipe {
    name: String,
    notation: String,
    file_rules: Option<String>,
    params: Vec<(String, ParamValue)>,
    misere: bool,
}

/// The package has checked how deeply these are nested.
#[derive(FromPyObject)]
enum ParamValue {
    Number(i64),
    Text(String),
    Items(Vec<ParamValue>),
}

impl Recipe {
    /// Makes the game, from its rules if those have been `opened` already.
    pub(crate) fn build(&self, opened: Option<&Game>) -> Result<Game> {
        let mut game = match opened {
            Some(game) => game.clone(),
            None => self.parse()?,
        };
        for (name, value) in &self.params {
            game = with_param(&game, name, value)?;
        }
        Ok(if self.misere { game.misere()? } else { game })
    }

    fn parse(&self) -> sprague::Result<Game> {
        match self.notation.as_str() {
            // The catalogue has the better message for a name that is not there.
            "name" => catalogue::find(&self.name).and_then(|_| Game::named(&self.name)),
            "code" => Game::from_code(&self.name),
            _ => Game::parse(self.file_rules.as_ref().unwrap_or(&self.name)),
        }
    }
}

/// The same game with a param replaced. Unless the param is a text, a str is read as `--set` reads it.
fn with_param(game: &Game, name: &str, value: &ParamValue) -> Result<Game> {
    let params = editor::params(game);
    // The library words the error for a name that is no param.
    let param = params.iter().find(|param| param.name() == name);
    let kind = param.map_or(&ParamKind::Any, |param| param.kind());
    let text = match value {
        ParamValue::Text(text) if *kind != ParamKind::Text => text.clone(),
        _ => literal(value, kind, false)
            .map_err(|cause| Failure::input(format!("param {}: {cause}", quoted(name))))?,
    };
    Ok(game.with_param(name, &text)?)
}

/// Spells a value, or says why it does not fit. Python's lists and tuples are alike here, so the brackets
/// follow the param. Where the rules do not say what the items of a list are, they are taken for tuples.
fn literal(value: &ParamValue, kind: &ParamKind, is_item: bool) -> Spelling {
    match (value, kind) {
        (ParamValue::Number(number), ParamKind::Number | ParamKind::Any) => Ok(number.to_string()),
        (ParamValue::Text(text), ParamKind::Text | ParamKind::Any) => Ok(in_quotes(text)),
        (ParamValue::Items(items), ParamKind::List(kind)) => {
            bracketed(items, repeat(&**kind), "[]")
        }
        (ParamValue::Items(items), ParamKind::Tuple(kinds)) if items.len() == kinds.len() => {
            bracketed(items, kinds.iter(), "()")
        }
        (ParamValue::Items(items), ParamKind::Any) => {
            bracketed(items, repeat(kind), if is_item { "()" } else { "[]" })
        }
        (_, ParamKind::Number) => Err("expected an int".into()),
        (_, ParamKind::Text) => Err("expected a str".into()),
        (_, ParamKind::Tuple(kinds)) => Err(format!("expected {} items", kinds.len())),
        _ => Err("expected a list".into()),
    }
}

type Spelling = std::result::Result<String, String>;

fn bracketed<'a>(
    items: &[ParamValue],
    kinds: impl Iterator<Item = &'a ParamKind>,
    brackets: &str,
) -> Spelling {
    let mut texts = Vec::new();
    for (index, (item, kind)) in items.iter().zip(kinds).enumerate() {
        texts.push(literal(item, kind, true).map_err(|cause| format!("item {index}: {cause}"))?);
    }
    let (opening, closing) = brackets.split_at(1);
    Ok(format!("{opening}{}{closing}", texts.join(",")))
}
