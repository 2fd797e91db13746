//! Every solver against a naive twin, on seeded random rules.

#[cfg(feature = "jit")]
mod compiled;
mod naive;
mod random;
mod solvers;
