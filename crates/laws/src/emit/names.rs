//! Names in emitted code. The user's own are kept, unless one could be anything but a plain name there.

use std::collections::BTreeSet;

use super::helpers;
use super::language::Language;

/// The keywords, and the names of the standard library that emitted code uses or that are macros.
const OF_CPP: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class compl concept const consteval constexpr constinit const_cast continue co_await co_return \
    co_yield decltype default delete do double dynamic_cast else enum explicit export extern false float for \
    friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private \
    protected public register reinterpret_cast requires return short signed sizeof static static_assert \
    static_cast struct switch template this thread_local throw true try typedef typeid typename typeof union \
    unsigned using virtual void volatile wchar_t while xor xor_eq abs array assert cin cout errno gcd ios lcm \
    linux main max min pair size_t sort std stderr stdin stdout string unix vector ws";
const OF_PYTHON: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield abs all \
    any bin bool dict enumerate int len list main map max min print range sorted str sum sys tokens tuple zip";
const OF_RUST: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self Self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield Err None Ok Some String \
    Vec i64 u8 usize input main out std tokens";

#[derive(Clone)]
pub(super) struct Names {
    language: Language,
    globals: BTreeSet<String>,
    /// The names that are in scope, with the innermost last, and all that have ever been.
    locals: Vec<String>,
    past_locals: BTreeSet<String>,
}

impl Names {
    pub(super) fn new(language: Language) -> Self {
        let reserved =
            language.pick(OF_CPP, OF_PYTHON, OF_RUST).split(' ').chain(helpers::names(language));
        let globals = reserved.map(String::from).collect();
        Self { language, globals, locals: Vec::new(), past_locals: BTreeSet::new() }
    }

    /// A name for a function or a table.
    pub(super) fn global(&mut self, wanted: &str) -> String {
        let name = self.unused(wanted, |name| self.past_locals.contains(name));
        self.globals.insert(name.clone());
        name
    }

    /// A name that is as like `wanted` as can be. It lasts until the scope is [left](Self::leave).
    pub(super) fn local(&mut self, wanted: &str) -> String {
        let is_plain = wanted.starts_with(|c: char| c.is_ascii_alphabetic())
            && wanted.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && !wanted.contains("__");
        // A longer name in capitals may be a macro.
        let is_like_macro =
            self.language == Language::Cpp && wanted.len() > 2 && wanted == wanted.to_uppercase();
        let wanted = match wanted {
            _ if !is_plain => "x".into(),
            _ if is_like_macro => wanted.to_lowercase(),
            _ => wanted.into(),
        };
        let name = self.unused(&wanted, |_| false);
        self.locals.push(name.clone());
        self.past_locals.insert(name.clone());
        name
    }

    fn unused(&self, wanted: &str, is_taken: impl Fn(&String) -> bool) -> String {
        let is_free = |name: &String| {
            !self.globals.contains(name) && !self.locals.contains(name) && !is_taken(name)
        };
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        [wanted.into()].into_iter().chain(numbered).find(is_free).expect("the numbers do not end")
    }

    /// Frees the name of a loop's variable, once the loop has ended. Any other text changes nothing.
    pub(super) fn release(&mut self, name: &str) {
        self.locals.retain(|local| local != name);
    }

    /// Starts a scope, and returns what [`leave`](Self::leave) needs.
    pub(super) fn enter(&self) -> usize {
        self.locals.len()
    }

    pub(super) fn leave(&mut self, scope: usize) {
        self.locals.truncate(scope);
    }

    /// Puts other names in scope, and returns those that were.
    pub(super) fn replace_locals(&mut self, locals: Vec<String>) -> Vec<String> {
        std::mem::replace(&mut self.locals, locals)
    }
}
