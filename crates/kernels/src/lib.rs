//! Hand-tuned algorithms on plain numbers. No text, no input or output.
//!
//! Each has a naive twin in its tests, which plays the game out from its rules.

pub mod coin_row;
pub mod fixed_set;
pub mod nim_count;
pub mod octal;
pub mod sequence;
pub mod split_pairs;
pub mod subtraction;
pub mod take_and_break;
pub mod threshold;
mod vector;
mod walsh_hadamard;
pub mod xor_sums;

/// The same cases on every run, so that a failure can be repeated.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1935), failure_persistence: None, ..Config::default() }
}
