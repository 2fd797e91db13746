//! The program that is tested, as a check sees it.

use std::io;
use std::time::Duration;

/// The most bytes of output that a run may have. No right answer comes near it.
pub const OUTPUT_LIMIT: usize = 1 << 20;

/// A program that can be run on an input. Several runs may go on at once, up to the budget's threads.
pub trait Program: Sync {
    /// Runs the program on `input`. The run should be cut short once it has taken `time_limit`, has
    /// printed more than [`OUTPUT_LIMIT`], or `is_cancelled` returns true.
    ///
    /// # Errors
    ///
    /// If the program cannot be run at all. That ends the check, with the error's message.
    fn run(
        &self,
        input: &str,
        time_limit: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Run>;
}

/// A function from the input to the output is a program that is never cut short.
impl<F: Fn(&str) -> String + Sync> Program for F {
    fn run(&self, input: &str, _: Duration, _: &dyn Fn() -> bool) -> io::Result<Run> {
        Ok(Run::new(Exit::Finished, self(input)))
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// The program ended normally.
    Finished,
    /// The program failed. The text says how, such as `exit status: 1`.
    Crashed(String),
    /// The run was cut short at its time limit.
    TimeLimit,
    /// The program printed more than [`OUTPUT_LIMIT`].
    OutputLimit,
    /// The run was cut short since it was cancelled.
    Cancelled,
}

/// What a program did with one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    exit: Exit,
    output: String,
    errors: String,
    time: Duration,
}

impl Run {
    /// A run that ended so, with this on its standard output.
    pub fn new(exit: Exit, output: String) -> Self {
        Self { exit, output, errors: String::new(), time: Duration::ZERO }
    }

    /// Adds what the program wrote to its standard error.
    #[must_use]
    pub fn with_errors(self, errors: String) -> Self {
        Self { errors, ..self }
    }

    /// Adds how long the run took. That is only reported, and decides nothing.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// How the run ended.
    pub fn exit(&self) -> &Exit {
        &self.exit
    }

    /// What the program wrote to its standard output.
    pub fn output(&self) -> &str {
        &self.output
    }

    /// What the program wrote to its standard error.
    pub fn errors(&self) -> &str {
        &self.errors
    }

    /// How long the run took.
    pub fn time(&self) -> Duration {
        self.time
    }

    pub(super) fn is_right(&self, expected: &str, compares_lines: bool) -> bool {
        self.exit == Exit::Finished
            && tokens(&self.output).eq(tokens(expected))
            && (!compares_lines || words_a_line(&self.output).eq(words_a_line(expected)))
    }
}

fn words_a_line(text: &str) -> impl Iterator<Item = usize> {
    text.trim_ascii_end().lines().map(|line| tokens(line).count())
}

/// The words of an output, however they are spaced.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace()
}
