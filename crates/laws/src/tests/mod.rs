//! The prover and the valuations against the evaluator and the engine, on seeded random games.

mod heaps;
mod random;
mod referee;
mod soundness;
