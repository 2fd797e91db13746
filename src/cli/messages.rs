//! Standard error.

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use clap::builder::styling::{AnsiColor, Style};
use sprague::Evidence;
use sprague::report::escaped_lines;

/// Gives a warning, unless it has been given already. The library's lists of warnings only grow, so a
/// command may pass on a whole list after each step.
pub(crate) fn warn(message: &str) {
    static GIVEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let is_new = GIVEN.lock().unwrap_or_else(PoisonError::into_inner).insert(message.to_owned());
    if is_new {
        tell("warning", AnsiColor::Yellow, message);
    }
}

pub(crate) fn warn_all(messages: &[String]) {
    for message in messages {
        warn(message);
    }
}

/// Writes a labelled message, with nothing in it that could command a terminal.
pub(crate) fn tell(label: &str, colour: AnsiColor, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let message = escaped_lines(message);
    // If standard error is gone too, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}

/// Warns if what was printed or written rests on a conjecture.
pub(crate) fn warn_if_conjectured(evidence: Evidence, what: &str) {
    if evidence == Evidence::Conjectured {
        warn(&format!("{what} rest on a conjecture, not a proof"));
    }
}
