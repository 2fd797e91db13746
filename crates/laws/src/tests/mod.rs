//! The prover and the valuations against the evaluator and the engine, on seeded random games.

mod codes;
mod conjectures;
mod emit;
mod formulas;
mod heaps;
mod misere;
mod numerations;
mod random;
mod ranking;
mod reductions;
mod referee;
mod soundness;
mod windows;
