//! Finding and proving laws. Each should take at most two seconds.

use crate::race::{Runner, Track};

const MISERE_NIM: &str = "play misere; position a, b, c; \
    move (k, b, c) for k in 0..<a; move (a, k, c) for k in 0..<b; move (a, b, k) for k in 0..<c";

pub(crate) fn run(track: &Track) {
    let values = [
        "split-pairs",
        "nim",
        "lasker",
        "powers-of-two",
        "mock-turtles",
        "staircase",
        "allbut:2,3,7",
    ];
    let outcomes =
        ["wythoff", "fibonacci-nim", "half", "moore", "examples/two-for-one.game", MISERE_NIM];
    for (game, of) in values
        .map(|game| (game, "grundy"))
        .into_iter()
        .chain(outcomes.map(|game| (game, "outcome")))
    {
        let name = if game == MISERE_NIM { "misère Nim on three heaps" } else { game };
        track.race(&format!("law: {name}, {of}"), || {
            (Runner::sprague(&["law", game, "--of", of]), None)
        });
    }
}
