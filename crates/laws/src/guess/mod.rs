//! Guessing a law from a table. Each kind of law has a file here, with its [`Guesser`] and its
//! [`Form`](crate::form::Form).

pub(crate) mod automaton;
pub(crate) mod formula;
mod grid;
mod guesser;
pub(crate) mod period;
mod pieces;
mod readings;
mod recurrence;
mod runs;
mod state_merging;

pub(crate) use guesser::Guesser;

/// Every guesser. Of those that find one kind of law, the one whose laws read best is first.
pub(crate) fn guessers() -> Vec<Box<dyn Guesser>> {
    vec![
        Box::new(period::PeriodGuesser),
        Box::new(formula::FormulaGuesser::QUICK),
        Box::new(recurrence::RecurrenceGuesser),
        Box::new(runs::RunsGuesser::default()),
        Box::new(formula::FormulaGuesser::THOROUGH),
        Box::new(automaton::AutomatonGuesser::default()),
        Box::new(grid::GridGuesser),
        Box::new(pieces::PieceGuesser),
    ]
}
