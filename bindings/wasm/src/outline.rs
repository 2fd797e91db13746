//! What the editor and the forms need: the catalogue, the words of the language, and a game's declarations.

use serde::Serialize;
use sprague::{Game, catalogue, editor};
use tsify::Tsify;

use crate::exercise;
use crate::failure::Failure;
use crate::session::{is_code, read_rules};
use crate::terms::shown;

/// Each param gets a field, and a page lays out thousands of those slowly.
const MOST_PARAMS: usize = 100;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Reference {
    /// The name and the rules of each built-in game.
    games: Vec<(String, String)>,
    reserved_words: Vec<String>,
    unreserved_words: Vec<String>,
    /// The name and the usual arguments of each built-in function.
    functions: Vec<(String, String)>,
    /// The code of each choice, for each blank of the exercise.
    blanks: Vec<Vec<String>>,
}

pub fn reference() -> Reference {
    let game = |name: &str| Some((name.into(), catalogue::rules(name)?.into()));
    Reference {
        games: catalogue::names().filter_map(game).collect(),
        reserved_words: editor::reserved_words().map(String::from).collect(),
        unreserved_words: editor::unreserved_words().map(String::from).collect(),
        functions: editor::functions().map(|(name, usual)| (name.into(), usual.into())).collect(),
        blanks: exercise::CHOICES.map(|choices| choices.map(String::from).to_vec()).to_vec(),
    }
}

pub fn rules_of_code(code: &str) -> Result<String, Failure> {
    Ok(Game::from_code(code.trim())?.rules().to_owned())
}

#[derive(Serialize, Tsify)]
pub struct Outline {
    diagnostics: Vec<Diagnostic>,
    /// This is missing if the rules are wrong.
    declarations: Option<Declarations>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Diagnostic {
    /// The ends of the place, counted in UTF-16 as JavaScript does.
    from: usize,
    to: usize,
    is_error: bool,
    message: String,
    help: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Declarations {
    variables: Vec<Variable>,
    params: Vec<Param>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Variable {
    name: String,
    kind: VariableKind,
    has_default: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum VariableKind {
    Number,
    List,
    Text,
    Other,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Param {
    name: String,
    written: String,
    is_number: bool,
}

pub fn outline(rules: &str) -> Outline {
    let game = read_rules(rules);
    let utf16_offset = |byte: usize| rules[..byte].encode_utf16().count();
    let diagnostics = match &game {
        Ok(_) if is_code(rules) => Vec::new(),
        Err(error) if is_code(rules) => {
            let (to, message) = (utf16_offset(rules.len()), shown(error));
            vec![Diagnostic { from: 0, to, is_error: true, message, help: None }]
        }
        _ => {
            let place = |found: &editor::Diagnostic| Diagnostic {
                from: utf16_offset(found.range().start),
                to: utf16_offset(found.range().end),
                is_error: found.is_error(),
                message: shown(found.message()),
                help: found.help().map(shown),
            };
            editor::diagnostics(rules).iter().map(place).collect()
        }
    };
    Outline { diagnostics, declarations: game.as_ref().ok().map(declarations) }
}

fn declarations(game: &Game) -> Declarations {
    let variable = |variable: &editor::Variable| Variable {
        name: variable.name().into(),
        kind: match variable.kind() {
            editor::VariableKind::Number => VariableKind::Number,
            editor::VariableKind::List => VariableKind::List,
            editor::VariableKind::Text => VariableKind::Text,
            _ => VariableKind::Other,
        },
        has_default: variable.has_default(),
    };
    let param = |param: &editor::Param| Param {
        name: param.name().into(),
        written: shown(param.written()),
        is_number: param.is_number(),
    };
    Declarations {
        variables: editor::variables(game).iter().map(variable).collect(),
        params: editor::params(game).iter().take(MOST_PARAMS).map(param).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_counted_in_utf16() {
        let rules = "# 石 🎲\nposition n; move n - 堆";
        let error = &outline(rules).diagnostics[0];
        let units: Vec<u16> = rules.encode_utf16().collect();
        assert_eq!(String::from_utf16(&units[error.from..error.to]).unwrap(), "堆");
    }

    #[test]
    fn a_code_stands_for_its_rules() {
        assert!(outline(" 0.77\n").diagnostics.is_empty());
        assert_eq!(outline("0.7z").diagnostics[0].to, 4);
        assert!(outline(&rules_of_code("0.77").unwrap()).declarations.is_some());
    }
}
