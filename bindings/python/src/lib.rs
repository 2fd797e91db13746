//! `sprague._native`: the public API for the Python package, which is its only caller.
//!
//! This layer converts values and runs the work. A result leaves it as a dict of fields, which the package
//! turns into a documented class. `sprague/_native.pyi` declares all that is here.

// `cargo test --lib` builds even this crate's tests, which could not link with no interpreter.
#![cfg(not(test))]

mod arrays;
mod budget;
mod check;
// A wheel holds either an extension or a program, so the `sprague` command is built into the extension.
#[path = "../../../src/cli/mod.rs"]
mod cli;
mod editor;
mod failure;
mod finding;
mod function;
mod game;
mod integers;
mod kernels;
mod law;
mod play;
mod positions;
mod problem;
mod ranges;
mod recipe;
mod solution;
mod sweep;
mod table;
mod terms;
mod texts;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `sprague` command, and returns its exit status. It takes over the process.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| cli::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "this is Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use super::{
        budget::{Budget, cores, default_memory_limit, panic_in_work, read_size},
        check::Checker,
        editor::{diagnostics, functions, reserved_words, unreserved_words},
        finding::Finding,
        function::Function,
        game::{Game, catalogue, notation},
        integers::decimal,
        kernels::{
            coin_row_best_play, coin_row_score, nim_count_lost_openings, nim_count_shares,
            split_pairs_grundy, split_pairs_winning_move, threshold_outcome,
            threshold_winning_amounts,
        },
        law::Law,
        play::Match,
        problem::{Problem, problem_names},
        ranges::{Ranges, Scope},
        run_command,
        sweep::find_laws,
        table::Table,
        texts::{escaped, in_quotes, read_text},
    };
}
