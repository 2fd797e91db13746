//! A front end may use only the public API.

use std::fs;
use std::path::{Path, PathBuf};

/// The inner crates, a way round the module tree, and the functions that the docs hide.
const FORBIDDEN: [&str; 9] = [
    "sprague_",
    "#[path",
    "include!",
    "Error::new(",
    "Error::input(",
    "Error::out_of_reach(",
    ".within(",
    ".stops_one_method(",
    "OutOfWork",
];

/// The Python extension holds the command line, which is another front end.
const COMMAND_LINE_IN_PYTHON: &str = r#"#[path = "../../../src/cli/mod.rs"]"#;

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else {
            files.push(path);
        }
    }
    files
}

#[test]
fn the_front_ends_use_only_the_public_api() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut files = rust_files(&root.join("src/cli"));
    files.push(root.join("src/main.rs"));
    files.extend(rust_files(&root.join("bindings/wasm/src")));
    files.extend(rust_files(&root.join("bindings/python/src")));
    assert!(files.len() > 10);
    for file in files {
        let text = fs::read_to_string(&file).unwrap().replace("io::Error::new(", "");
        let text = text.replace(COMMAND_LINE_IN_PYTHON, "");
        for word in FORBIDDEN {
            assert!(!text.contains(word), "{} has `{word}`", file.display());
        }
    }
}
