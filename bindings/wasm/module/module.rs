//! The module that the playground loads, which is all of `sprague-wasm`.
//!
//! Link-time optimisation runs at the level of the last crate, and vectorises loops only at 2 or more. This
//! crate has no code of its own, so it can have that level while the binding is optimised for size.

pub use sprague_wasm::*;
