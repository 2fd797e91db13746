//! Times `sprague` beside textbook solutions, as whole processes, and prints the ratios.
//!
//! `cargo bench` runs every job; `cargo bench -- WORD` runs those whose name has the word.

mod contest;
mod heaps;
mod laws;
mod race;
mod rules;
mod statements;

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let track = race::Track::new(filter.unwrap_or_default());
    contest::run(&track);
    rules::run(&track);
    statements::run(&track);
    heaps::run(&track);
    laws::run(&track);
}
