//! sprague for its playground: the public API as WebAssembly, with TypeScript types.
//!
//! Each method of [`Solver`] takes one question and returns one answer, both as plain data, or throws a
//! `Failure`. A question holds all that its answer depends on. So the page may end a worker at any moment,
//! and ask a new one the same thing.
//!
//! A number that may pass 2^53 crosses as a string of digits, since JavaScript would round it.

#![expect(
    unreachable_pub,
    reason = "JavaScript is the only caller, and it reaches the types as data"
)]

mod contest;
mod exercise;
mod failure;
mod guess;
mod law;
mod outline;
mod play;
mod session;
mod solve;
mod table;
mod terms;

use std::cell::RefCell;
use std::time::Duration;

use js_sys::Function;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sprague::Budget;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use failure::Failure;
use session::Session;

thread_local! {
    /// A budget's listener must be `Send`, which no function of JavaScript is. So that is kept here.
    static LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// An answer, or the `Failure` that JavaScript catches.
type Answer<T> = Result<Ts<T>, JsValue>;

/// Answers the page's questions, and keeps what it learns about the last game.
#[wasm_bindgen]
pub struct Solver(Session);

#[wasm_bindgen]
impl Solver {
    /// Makes a solver that tells `listener` how far its long work has got.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "(text: string, fraction?: number) => void")]
        listener: Function,
    ) -> Self {
        LISTENER.set(Some(listener));
        // A panic is thrown with its message. Any bare trap is then known to be a failed allocation.
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        Self(Session::default())
    }

    /// Holds each later question to these limits.
    #[wasm_bindgen(js_name = setLimits)]
    pub fn set_limits(&mut self, seconds: u32, mebibytes: u32) {
        self.0.limits = Budget::default()
            .with_time_limit(Duration::from_secs(seconds.into()))
            .with_memory_limit(u64::from(mebibytes) << 20)
            .with_progress(report_progress);
    }

    /// Lists the built-in games, the words of the rule language and the choices of the exercise.
    pub fn reference(&self) -> Answer<outline::Reference> {
        to_javascript(&outline::reference())
    }

    /// Writes out the rules that a code such as `0.77` stands for.
    #[wasm_bindgen(js_name = rulesOfCode)]
    pub fn rules_of_code(&self, code: &str) -> Result<String, JsValue> {
        Ok(outline::rules_of_code(code)?)
    }

    /// Finds what is wrong with rules, and what they declare.
    pub fn outline(&self, rules: &str) -> Answer<outline::Outline> {
        to_javascript(&outline::outline(rules))
    }

    /// Finds who wins, and how.
    pub fn solve(&mut self, question: Ts<solve::SolveQuestion>) -> Answer<solve::Solution> {
        self.answer(question, solve::solve)
    }

    /// Makes a table.
    pub fn table(&mut self, question: Ts<table::TableQuestion>) -> Answer<table::Table> {
        self.answer(question, table::table)
    }

    /// Solves one cell of a table.
    pub fn cell(&mut self, question: Ts<table::CellQuestion>) -> Answer<table::SolvedCell> {
        self.answer(question, table::solve_cell)
    }

    /// Writes a table as CSV.
    pub fn csv(&mut self, question: Ts<table::TableQuestion>) -> Answer<table::Csv> {
        self.answer(question, table::csv)
    }

    /// Looks for the game's laws.
    pub fn laws(&mut self, question: Ts<law::LawQuestion>) -> Answer<law::Laws> {
        self.answer(question, law::laws)
    }

    /// Proves or refutes the visitor's own formula.
    pub fn guess(&mut self, question: Ts<guess::GuessQuestion>) -> Answer<guess::Finding> {
        self.answer(question, guess::settle)
    }

    /// Shows a match after its moves so far.
    pub fn board(&mut self, question: Ts<play::MatchQuestion>) -> Answer<play::Board> {
        self.answer(question, play::board)
    }

    /// Reads a move that was typed.
    #[wasm_bindgen(js_name = readMove)]
    pub fn read_move(&mut self, question: Ts<play::TypedMove>) -> Answer<play::LegalMove> {
        self.answer(question, play::read_move)
    }

    /// Answers the input of a contest problem.
    pub fn judge(&mut self, question: Ts<contest::JudgeQuestion>) -> Answer<contest::Output> {
        self.answer(question, contest::judge)
    }

    /// Shows the work behind that answer.
    pub fn working(&mut self, question: Ts<contest::JudgeQuestion>) -> Answer<contest::Working> {
        self.answer(question, contest::working)
    }

    /// Marks the five-blank exercise.
    pub fn mark(&mut self, question: Ts<exercise::Attempt>) -> Answer<exercise::Marking> {
        self.answer(question, exercise::mark)
    }
}

impl Solver {
    fn answer<Q, A>(
        &mut self,
        question: Ts<Q>,
        work: fn(&mut Session, &Q) -> Result<A, Failure>,
    ) -> Answer<A>
    where
        Q: Tsify<JsType: Clone> + DeserializeOwned,
        A: Tsify + Serialize,
    {
        self.0.start_clock();
        let question = question.to_rust().map_err(JsError::from)?;
        to_javascript(&work(&mut self.0, &question)?)
    }
}

fn to_javascript<T: Tsify + Serialize>(answer: &T) -> Answer<T> {
    Ok(answer.into_ts().map_err(JsError::from)?)
}

fn report_progress(progress: sprague::Progress) {
    let text = JsValue::from(progress.to_string());
    let fraction = JsValue::from(progress.total.map(|total| progress.done as f64 / total as f64));
    LISTENER.with_borrow(|listener| {
        if let Some(listener) = listener {
            // A listener that fails is no reason to stop the work.
            let _ = listener.call2(&JsValue::NULL, &text, &fraction);
        }
    });
}
