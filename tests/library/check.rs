//! Checks, with functions for programs.

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use sprague::check::{Checker, Exit, Program, Report, Run, Template};
use sprague::contest::Problem;
use sprague::{Analysis, Budget, Game, Ranges};

use crate::contest::output;

fn check(problem: Problem, program: &impl Program, threads: usize) -> Report {
    let budget = Budget::default().with_threads(NonZeroUsize::new(threads).unwrap());
    Checker::new().with_count(30).check_problem(problem, program, &budget).unwrap()
}

fn numbers(input: &str) -> Vec<u64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// A program for `coin-row` whose runs end as a function of the input's numbers says.
struct Scripted<F>(F);

impl<F: Fn(&[u64]) -> Exit + Sync> Program for Scripted<F> {
    fn run(&self, input: &str, _: Duration, _: &dyn Fn() -> bool) -> io::Result<Run> {
        Ok(Run::new(self.0(&numbers(input)), output(Problem::CoinRow, input)))
    }
}

#[test]
fn with_one_thread_every_run_is_on_the_callers() {
    let caller = thread::current().id();
    let program = |input: &str| {
        assert_eq!(thread::current().id(), caller);
        if numbers(input)[1] > 150 { "wrong".into() } else { output(Problem::NimCount, input) }
    };
    assert_eq!(check(Problem::NimCount, &program, 1).counterexample().unwrap().input(), "1\n151\n");
}

#[test]
fn shrinking_that_is_cut_short_ends_at_the_same_input_on_any_threads() {
    let runs = AtomicUsize::new(0);
    // Only many large coins are slow, so there is far more to try than is allowed.
    let program = Scripted(|numbers: &[u64]| {
        runs.fetch_add(1, Relaxed);
        let large = numbers.iter().filter(|&&coin| coin > 1000).count();
        if large > 50 { Exit::TimeLimit } else { Exit::Finished }
    });
    let alone = check(Problem::CoinRow, &program, 1);
    assert!(runs.load(Relaxed) - (alone.passed() as usize) < 310);
    assert_eq!(alone.counterexample().unwrap().run().exit(), &Exit::TimeLimit);
    assert_eq!(alone.to_json(), check(Problem::CoinRow, &program, 4).to_json());
}

#[test]
fn a_slow_run_does_not_replace_a_sure_failure() {
    let program = Scripted(|numbers: &[u64]| match numbers.iter().max() {
        Some(100_000) => Exit::Crashed("a trap".into()),
        Some(50_000..) => Exit::TimeLimit,
        _ => Exit::Finished,
    });
    let report = check(Problem::CoinRow, &program, 2);
    assert!(report.to_text().starts_with("Failed: the program crashed, with a trap."));
}

#[test]
#[should_panic = "the program's own panic"]
fn a_panic_in_a_run_reaches_the_caller() {
    check(Problem::CoinRow, &|_: &str| -> String { panic!("the program's own panic") }, 2);
}

#[test]
fn a_small_range_of_a_game_is_tried_whole() {
    let game = Game::named("nim").unwrap();
    let ranges = Ranges::parse(&game, &["0..50"]).unwrap();
    let echo = |input: &str| input.to_owned();
    let check = |template: &Template| {
        Checker::new().check_game(&mut Analysis::new(&game), &ranges, template, None, &echo)
    };
    let report = check(&Template::parse(&game, "{n}").unwrap()).unwrap();
    assert!(report.counterexample().is_none() && report.is_exhaustive() && report.passed() == 51);

    assert_eq!(Template::parse(&game, "7").unwrap().hidden_variables(&ranges), ["n"]);
    assert!(check(&Template::parse(&Game::named("wythoff").unwrap(), "{y}").unwrap()).is_err());
}
