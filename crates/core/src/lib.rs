//! The vocabulary that every part of sprague shares.

mod block;
mod budget;
mod error;
mod genus;
mod machine;
mod meter;
mod nimber;
pub mod numeral;
mod outcome;
pub mod partitions;
mod quantity;
mod step;
pub mod take_and_break;
pub mod wording;

pub use block::Block;
pub use budget::{Budget, Progress};
pub use error::{Error, ErrorKind, Result};
pub use genus::Genus;
pub use meter::{MemoryClaim, Meter, Warning, Work};
pub use nimber::Nimber;
pub use outcome::{Outcome, Score};
pub use quantity::Quantity;
pub use step::Step;
