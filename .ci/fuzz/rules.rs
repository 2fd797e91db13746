//! Any text is rules or an error, and any rules get an answer or an error: never a panic or a hang.

#![no_main]

use std::time::Duration;

use sprague::{Budget, Game, Solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(game) = Game::parse(text) else { return };
    let budget = Budget::default().with_time_limit(Duration::from_millis(20)).with_memory_limit(64 << 20);
    let solver = Solver::new().with_budget(budget);
    for part in ["9", "2000", "4,7", "40,70", "[3,2,2]", "abba"] {
        if let Ok(part) = game.position(part) {
            let _ = solver.solve(&game, &[part]);
        }
    }
});
