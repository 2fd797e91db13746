//! Text on its way to and from people.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use pyo3::prelude::*;
use sprague::report::escaped_lines;

use crate::failure::{Failure, Result};

/// This holds a list of ten million games.
const LONGEST_FILE: u64 = 256 << 20;

/// The library's messages name the command line's options. These are their keywords in Python.
const KEYWORDS: [(&str, &str); 10] = [
    ("--misere", "misere=True"),
    ("--trust-conjecture", "trust_conjecture=True"),
    ("--where", "where="),
    ("--parts", "parts="),
    ("--sum", "sum="),
    ("--set", "params="),
    ("--input", "input="),
    ("--win", "win="),
    ("--loss", "loss="),
    ("--draw", "draw="),
];

/// The advice in reports that is for the command line, with what to do in Python.
const ADVICE: [(&str, &str); 5] = [
    ("; --moves N lists N", "; moves=N lists N"),
    ("; --dot FILE draws it", "; to_dot() draws it"),
    ("; --json has more", "; to_json() has more"),
    ("; --json has them all", "; json=True has them all"),
    (" s (--run-limit)", " s (run_limit)"),
];

/// A message of the library, with Python's keywords for the options that it names.
pub(crate) fn with_keywords(message: &str) -> String {
    let reworded = |word: &str| {
        let bare = word.trim_end_matches([' ', ',', ':', ';', '\n']);
        match KEYWORDS.iter().find(|(option, _)| *option == bare) {
            Some((option, keyword)) => word.replacen(option, keyword, 1),
            None => word.to_owned(),
        }
    };
    let message: String = message.split_inclusive([' ', '\n']).map(reworded).collect();
    escaped_lines(&message.replace("`sprague games`", "`sprague.catalogue()`"))
}

/// A report of the library, with its advice put for Python, and without its final line break.
pub(crate) fn for_python(report: &str) -> String {
    let report = report.trim_end_matches('\n').to_owned();
    ADVICE.iter().fold(report, |text, (old, new)| text.replace(old, new))
}

/// The text with nothing in it that could command a terminal.
#[pyfunction]
pub(crate) fn escaped(text: &str) -> String {
    escaped_lines(text)
}

/// A text as a literal that stands for exactly those letters.
#[pyfunction]
pub(crate) fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// What a file holds, in UTF-8 or UTF-16.
#[pyfunction]
pub(crate) fn read_text(path: PathBuf) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        sprague::decode_text(File::open(&path)?)?.take(LONGEST_FILE + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > LONGEST_FILE {
            return Err(io::Error::other("it is longer than 256 MiB, which is the limit"));
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    read().map_err(|cause| {
        Failure::input(escaped_lines(&format!("cannot read {}: {cause}", path.display())))
    })
}
