//! Well-known games, as rules text that is built into the library.
//!
//! ```
//! assert!(sprague::catalogue::names().any(|name| name == "wythoff"));
//! assert!(sprague::catalogue::rules("nim").unwrap().contains("position n"));
//! ```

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
