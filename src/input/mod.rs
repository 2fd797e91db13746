//! Reading what people type and save: text in its encodings, numbers, and the parts of a sum.

mod digits;
pub(crate) mod encoding;
mod numbers;
mod parts;
mod separators;

pub(crate) use numbers::Numbers;
pub(crate) use parts::words;
