//! Sums under misère play, where Grundy values do not add.
//!
//! | Module | Job |
//! |---|---|
//! | `tame` | Conway's theorem: sums of tame positions are played as in misère Nim. |
//! | `monoid`, `heap_options` | A guess at a misère quotient, and the moves that it is checked against. |
//! | `verifier` | The check that a guess is right for every sum of the first heaps. |
//! | `quotient` | What has passed that check, and Plambeck and Siegel's theorem on its period. |

mod heap_options;
mod monoid;
mod quotient;
mod tame;
mod verifier;

pub use heap_options::HeapOptions;
pub use monoid::{Class, ClassSet, IDENTITY, Monoid};
pub use quotient::Quotient;
pub use tame::Tameness;
pub use verifier::Verifier;
