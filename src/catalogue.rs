//! Well-known games, as rules text that is built into the library.
//!
//! ```
//! assert!(sprague::catalogue::names().any(|name| name == "wythoff"));
//! assert!(sprague::catalogue::rules("nim").unwrap().contains("position n"));
//! ```

use sprague_core::wording::{quoted, suggestion};

use crate::{Error, Result};

macro_rules! games {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../games/", $name, ".game")))),*]
    };
}

const GAMES: &[(&str, &str)] = games![
    "threshold",
    "split-pairs",
    "coin-row",
    "nim",
    "bash",
    "subtraction",
    "wythoff",
    "fibonacci-nim",
    "euclid",
    "lasker",
    "kayles",
    "dawson",
    "grundy",
    "officers",
    "squares",
    "primes",
    "half",
    "powers-of-two",
    "mock-turtles",
    "ruler",
    "moore",
    "staircase",
    "chomp",
    "either-end",
    "put-or-take",
];

/// The name of every game.
pub fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|&(name, _)| name)
}

/// One game's rules, by its name in any letter case.
pub fn rules(name: &str) -> Option<&'static str> {
    GAMES.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|&(_, rules)| rules)
}

/// One game's rules, as [`rules`] gives them.
///
/// # Errors
///
/// If there is no game of that name. The message suggests the nearest name.
pub fn find(name: &str) -> Result<&'static str> {
    rules(name).ok_or_else(|| {
        let advice = suggestion(name, names(), "`sprague games` lists them");
        Error::input(format!("there is no game {}; {advice}", quoted(name)))
    })
}
