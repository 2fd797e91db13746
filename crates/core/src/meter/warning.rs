//! Warnings about the rules, which show only in play.

use std::sync::{MutexGuard, PoisonError};

use super::Meter;

/// A mistake that legal rules often hide. Each kind is reported once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// An ending condition that only says "no move is left" stops a sum while other parts can still move.
    EndedSum,
    /// A move leads from a position to itself, and is not written as a pass.
    StandingStill,
    /// A result that overshoots an ending condition is dropped as negative.
    DroppedEnding,
}

impl Meter {
    /// Notes a warning, unless there is one of this kind already.
    pub fn warn(&self, kind: Warning, message: impl FnOnce() -> String) {
        if !self.has_warned(kind) {
            let message = message();
            self.noted_warnings().push((kind, message));
        }
    }

    /// Whether there is a warning of this kind.
    pub fn has_warned(&self, kind: Warning) -> bool {
        self.noted_warnings().iter().any(|(other, _)| *other == kind)
    }

    /// The warnings so far, in the order in which they turned up.
    pub fn warnings(&self) -> Vec<(Warning, String)> {
        self.noted_warnings().clone()
    }

    /// The same, as their messages alone.
    pub fn warning_messages(&self) -> Vec<String> {
        self.noted_warnings().iter().map(|(_, message)| message.clone()).collect()
    }

    fn noted_warnings(&self) -> MutexGuard<'_, Vec<(Warning, String)>> {
        self.0.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
