//! The prover and the valuations against the evaluator and the engine, on seeded random games.

mod conjectures;
mod emit;
mod heaps;
mod numerations;
mod random;
mod ranking;
mod referee;
mod soundness;
