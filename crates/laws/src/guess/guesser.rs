//! What the search asks of each kind of law.

use std::sync::Arc;

use sprague_core::{Meter, Result};
use sprague_rules::Game;

use crate::form::Form;
use crate::sample::Sample;

/// Looks for one kind of law in ever larger samples.
pub(crate) trait Guesser: Send + Sync {
    /// The laws that it believes after this sample, the best first. Each must fit the sample.
    ///
    /// If it runs out of work, it is called again with the same sample.
    fn guess(
        &mut self,
        game: &Arc<Game>,
        sample: &Sample,
        meter: &Meter,
    ) -> Result<Vec<Arc<dyn Form>>>;

    /// Whether it is shown every sample. Otherwise it waits until the samples are large or dear, and is
    /// not asked while a guess of its own still stands.
    fn needs_every_sample(&self) -> bool {
        false
    }

    /// Whether it offers a guess on slight evidence, since a proof may be had sooner than a larger sample.
    /// Such a guess is no conjecture until it has fitted a later sample too.
    fn is_hasty(&self) -> bool {
        false
    }

    /// Whether it is so slow that it is asked only after all the others, if they have nothing readable.
    fn is_last_resort(&self) -> bool {
        false
    }

    /// Whether it is still asked once there is a theorem, since its guess may say the same more plainly.
    fn restates_theorems(&self) -> bool {
        false
    }

    /// Tells it that the prover could not judge its guess. Returns whether it has another to offer.
    fn try_again(&mut self) -> bool {
        false
    }
}
