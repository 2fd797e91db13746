//! Reading what people type and save: text in its encodings, numbers, and the parts of a sum.

mod digits;
pub(crate) mod encoding;
mod numbers;
mod parts;
mod separators;
mod words;

pub(crate) use numbers::{Numbers, bound};
pub(crate) use words::words;
