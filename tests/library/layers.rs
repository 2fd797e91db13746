//! The command line is a front end like any other, so it may use only the public API.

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
fn the_command_line_uses_only_the_public_api() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = rust_files(&source.join("cli"));
    files.push(source.join("main.rs"));
    assert!(files.len() > 10);
    for file in files {
        let text = fs::read_to_string(&file).unwrap().replace("io::Error::new(", "");
        for word in FORBIDDEN {
            assert!(!text.contains(word), "{} has `{word}`", file.display());
        }
    }
}
