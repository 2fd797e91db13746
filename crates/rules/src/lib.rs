//! The rule language: text to a typed [`Game`], and the plain evaluator that defines what it means.
//!
//! The stages are `lex`, `parse` and `check`, which ends in the [`ir`] that every solver reads.

mod arithmetic;
mod check;
mod clip;
mod code;
pub mod editor;
mod eval;
pub mod format;
mod formula;
mod game;
pub mod ir;
mod key;
mod lex;
mod literal;
mod narrow;
mod options;
mod params;
mod parse;
mod position;
mod source;
mod sum;
mod syntax;
mod text;
mod types;
mod value;

pub use arithmetic::{Arithmetic, Undefined};
pub use eval::{Evaluator, Fault};
pub use formula::Formula;
pub use game::{Game, Play, Variable, no_grundy_values};
pub use narrow::{FixedValues, Narrowed};
pub use options::{Options, Parts};
pub use position::{Field, Position};
pub use source::{Diagnostic, MAX_SOURCE_BYTES, Source, Span};
pub use sum::Sum;
pub use text::{closing_quotes, in_quotes, read_quoted};
pub use types::Type;
pub use value::{Layout, Value};
