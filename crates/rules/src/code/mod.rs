//! Codes such as `0.77`, `sub:1,3,4` and `allbut:2,3`, written out as rules.

mod amounts;
mod digits;
mod moves;
mod words;

use sprague_core::Result;
use sprague_core::take_and_break::TakeAndBreak;
use sprague_core::wording::{ascii_form, joined};

use crate::source::Checked;
use crate::{Game, Source};

/// Books print the point of a code raised, and each of these is taken for that.
const RAISED_POINTS: [char; 7] = ['·', '\u{387}', '⋅', '∙', '•', '‧', '・'];
/// With more letters than this before its point, a text is the name of a file.
const MOST_LETTERS_BEFORE_POINT: usize = 2;

/// What a code says, in words and as the moves of rules.
struct Written {
    words: String,
    moves: String,
}

impl Game {
    /// Whether `text` is meant as a code, though it may be a malformed one.
    pub fn is_code(text: &str) -> bool {
        let plain = in_ascii(text);
        let small = plain.to_lowercase();
        if small.starts_with("sub:") || small.starts_with("allbut:") {
            return true;
        }
        if small.contains(['/', '\\']) || small.ends_with(".game") {
            return false;
        }
        plain.split_once('.').is_some_and(|(before, after)| looks_like_digits(before, after))
    }

    /// The game that a code stands for. Its description restates the code in words.
    pub fn from_code(text: &str) -> Result<Self> {
        let text = in_ascii(text);
        let source = Source::new("code", &text);
        let (rules, _) = write_out(&source.text).map_err(|error| source.error(&error))?;
        Self::parse(&text, &rules)
    }
}

/// The digits of the code that `rules` were written from, if they are just as they were written.
pub(crate) fn digits_behind(rules: &str) -> Option<TakeAndBreak> {
    let (name, _) = rules.strip_prefix("# ")?.split_once(": ")?;
    let (written, digits) = write_out(name).ok()?;
    digits.filter(|_| written.trim_end() == rules.trim_end())
}

fn in_ascii(text: &str) -> String {
    text.chars().map(|c| if RAISED_POINTS.contains(&c) { '.' } else { ascii_form(c) }).collect()
}

/// Whether the text on each side of a point is more like a code than a file's name.
fn looks_like_digits(before: &str, after: &str) -> bool {
    let is_spaced_in_braces = |c: char| c == ' ' && before.contains('{');
    let is_of_code =
        |c: char| c.is_digit(digits::RADIX) || "{},+!?=*&;".contains(c) || is_spaced_in_braces(c);
    if !before.chars().all(is_of_code) {
        return false;
    }
    let letters = before.chars().filter(char::is_ascii_alphabetic).count();
    // Most letters are digits, so `c.in` could be read as a code.
    let is_word = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric());
    let has_extension = is_word(before)
        && is_word(after)
        && after.starts_with(|c: char| c.is_ascii_lowercase())
        && after.contains(|c: char| !c.is_ascii_hexdigit());
    letters == 0 || letters <= MOST_LETTERS_BEFORE_POINT && !has_extension
}

/// The rules of a code, and its digits if it has any.
fn write_out(text: &str) -> Checked<(String, Option<TakeAndBreak>)> {
    let (kind, list) = text.split_once(':').unwrap_or_default();
    let read_list = || amounts::read(list, kind.len() + 1);
    let (Written { words, moves }, digits) = match kind.to_lowercase().as_str() {
        "sub" => (amounts::only(&read_list()?), None),
        "allbut" => (amounts::all_but(&read_list()?), None),
        _ => {
            let code = digits::read(text)?;
            (Written { words: words::of(&code), moves: moves::of(&code) }, Some(code))
        }
    };
    let name = text.replace(char::is_whitespace, "");
    Ok((format!("# {name}: {words}.\nposition n\n{moves}"), digits))
}

/// `1, 2 or 3`.
fn one_of(items: &[impl ToString]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!(
            "{} or {}",
            joined(rest.iter().map(ToString::to_string), ", "),
            last.to_string()
        ),
        _ => joined(items.iter().map(ToString::to_string), ""),
    }
}
