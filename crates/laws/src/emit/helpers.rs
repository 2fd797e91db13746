//! The imports and the small functions that emitted code may need.
//!
//! Each language has a file of them. A line `--- a b` starts one that is needed by code with the word `a` or `b`.
//! One may use only those before it.

use std::collections::HashSet;

use super::language::Language;

fn all(language: Language) -> impl DoubleEndedIterator<Item = (&'static str, &'static str)> {
    let file = language.pick(
        include_str!("helpers/cpp.txt"),
        include_str!("helpers/python.txt"),
        include_str!("helpers/rust.txt"),
    );
    file.split("--- ").filter_map(|helper| helper.split_once('\n')).collect::<Vec<_>>().into_iter()
}

pub(super) fn names(language: Language) -> impl Iterator<Item = &'static str> {
    all(language).flat_map(|(names, _)| names.split(' '))
}

/// What must come before `code`, with the empty lines that follow it.
pub(super) fn needed_by(code: &str, language: Language) -> String {
    /// The words of a comment need no helper, so they are left out.
    fn words(text: &str) -> impl Iterator<Item = &str> {
        let is_comment =
            |line: &str| ["//", "# "].iter().any(|mark| line.trim_start().starts_with(mark));
        let lines = text.lines().filter(move |line| !is_comment(line));
        lines.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
    }
    let mut used: HashSet<&str> = words(code).collect();
    let (mut imports, mut functions) = (Vec::new(), Vec::new());
    for (names, text) in all(language).rev() {
        if names.split(' ').any(|name| used.contains(name)) {
            used.extend(words(text));
            let is_import =
                ["#include", "import", "from", "use"].iter().any(|word| text.starts_with(word));
            if is_import { &mut imports } else { &mut functions }.insert(0, text.to_owned());
        }
    }
    if language == Language::Cpp && !imports.is_empty() {
        imports.push("using namespace std;\n".into());
    }
    let blocks = [imports.concat()].into_iter().chain(functions).filter(|block| !block.is_empty());
    blocks.map(|block| block + language.gap()).collect()
}
