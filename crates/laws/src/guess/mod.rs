//! Guessing a law from a table. Each kind of law has a file here, with its [`Guesser`] and its
//! [`Form`](crate::form::Form).

pub(crate) mod automaton;
pub(crate) mod formula;
mod guesser;
pub(crate) mod period;
mod recurrence;
mod runs;

pub(crate) use guesser::Guesser;

/// Every guesser, with the simplest kind of law first.
pub(crate) fn guessers() -> Vec<Box<dyn Guesser>> {
    vec![
        Box::new(period::PeriodGuesser),
        Box::new(formula::FormulaGuesser::default()),
        Box::new(recurrence::RecurrenceGuesser),
        Box::new(runs::RunsGuesser::default()),
        Box::new(automaton::AutomatonGuesser::default()),
    ]
}
