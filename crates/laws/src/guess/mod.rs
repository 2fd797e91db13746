//! Guessing a law from a table. Nothing here is trusted: the prover has the last word.

pub(crate) mod automaton;
pub(crate) mod formula;
pub(crate) mod words;
