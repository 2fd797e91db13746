//! The misère quotient of a heap game: finding it, and stating it.

mod expansion;
mod form;
mod numbers;
mod presentation;
mod search;

pub use form::NamedQuotient;
pub use search::QuotientSearch;
