use std::fmt::Display;

use sprague_core::wording::joined;

/// A language to write a law in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    /// C++17, for GCC or Clang.
    Cpp,
    /// Python 3.
    Python,
    /// Rust.
    Rust,
}

impl Language {
    /// The one of three spellings that is for this language.
    pub(super) fn pick<T>(self, cpp: T, python: T, rust: T) -> T {
        match self {
            Self::Cpp => cpp,
            Self::Python => python,
            Self::Rust => rust,
        }
    }

    /// The empty lines between two definitions.
    pub(super) fn gap(self) -> &'static str {
        self.pick("\n", "\n\n", "\n")
    }

    /// The literal of a list.
    pub(super) fn list(self, items: impl IntoIterator<Item = impl Display>) -> String {
        let items = joined(items, ", ");
        if self == Self::Cpp { format!("{{{items}}}") } else { format!("[{items}]") }
    }
}

/// Replaces each `$name` in a template. No name may be the start of another.
pub(super) fn fill(template: &str, values: &[(&str, String)]) -> String {
    values
        .iter()
        .fold(template.to_owned(), |text, (name, value)| text.replace(&format!("${name}"), value))
}
