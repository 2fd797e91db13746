//! What an editor needs to know of rules that are being typed.

use crate::lex::{OTHER_KEYWORDS, STATEMENTS, UNRESERVED_WORDS};
use crate::params::Settings;
use crate::syntax::Statement;
use crate::{Diagnostic, Game, Source, Variable, check, parse};

/// Checks rules as [`Game::parse`] does. Returns their warnings, or else their first error.
pub fn diagnose(text: &str) -> Result<Vec<Diagnostic>, Diagnostic> {
    let source = Source::new("rules", text);
    let statements = parse::parse(&source)?;
    let game = check::check(&source, &statements, Settings::default())?;
    if game.has_format {
        check::check_format(&game, &statements)?;
    }
    Ok(game.placed_warnings)
}

/// The words that cannot be names.
pub fn reserved_words() -> impl Iterator<Item = &'static str> {
    STATEMENTS.into_iter().chain(OTHER_KEYWORDS)
}

/// The words that have a meaning in some places, and may be names in the others.
pub fn unreserved_words() -> impl Iterator<Item = &'static str> {
    UNRESERVED_WORDS.into_iter()
}

/// The name of each built-in function, with the arguments of a usual call.
pub fn functions() -> impl Iterator<Item = (&'static str, &'static str)> {
    check::builtin_functions()
}

/// Each `param` statement's name, and its value as the rules spell it.
pub fn written_params(game: &Game) -> Vec<(String, String)> {
    let mut params = Vec::new();
    // A game's source has been parsed once before, so this cannot fail.
    for (statement, _) in parse::parse(&game.source).unwrap_or_default() {
        if let Statement::Param(name, value) = statement {
            params.push((name.text, game.source.on_one_line(value.span)));
        }
    }
    params
}

/// Whether a number is best pictured as a heap. One with a default is a limit, a turn or a place.
pub fn counts_stones(game: &Game, variable: &Variable) -> bool {
    variable.default.is_none() || game.variables.len() == 1
}
