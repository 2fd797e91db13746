//! Writes the JavaScript and the TypeScript types of a module: `glue MODULE.wasm FOLDER`.
//!
//! This is what the `wasm-bindgen` command does. That must have the very version of its crate, and as a
//! library it gets that from `Cargo.lock`, with nothing to install.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("usage: glue MODULE.wasm FOLDER") };
    Bindgen::new()
        .input_path(module)
        .out_name("sprague_wasm")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
