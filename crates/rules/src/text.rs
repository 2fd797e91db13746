//! A text as it is typed in an argument, bare or in quotes. What is written here reads back the same.

use sprague_core::wording::{ascii_form, is_blank, is_invisible, is_unprintable, quoted};
use sprague_core::{Error, Result};

const CURLY_DOUBLE: &str = "“”„‟＂\"";
const CURLY_SINGLE: &str = "‘’‚‛＇'";
/// The marks that open a text, each with those that then close it. Languages differ in which way
/// round curly quotes and guillemets go.
const QUOTES: [(&str, &str); 11] = [
    ("\"", "\""),
    ("'", "'"),
    ("`", "`"),
    (CURLY_DOUBLE, CURLY_DOUBLE),
    (CURLY_SINGLE, CURLY_SINGLE),
    ("«»", "«»"),
    ("‹›", "‹›"),
    ("「｢", "」｣"),
    ("『", "』"),
    ("《", "》"),
    ("〝", "〞〟"),
];
/// The most hexadecimal digits in `\u{…}`.
const LONGEST_CODE: usize = 6;

/// The marks that close a text that `c` opens, if it is an opening quote.
pub fn closing_quotes(c: char) -> Option<&'static str> {
    QUOTES.iter().find(|(opening, _)| opening.contains(c)).map(|&(_, closing)| closing)
}

pub(crate) fn is_quote(c: char) -> bool {
    QUOTES.iter().any(|(opening, closing)| opening.contains(c) || closing.contains(c))
}

/// Reads a text in quotes from the start of `typed`, if there is one. Returns it with what follows.
pub fn read_quoted(typed: &str) -> Result<Option<(String, &str)>> {
    let mut chars = typed.chars();
    let Some(closing) = chars.next().and_then(closing_quotes) else { return Ok(None) };
    let is_escapable = |c: char| c == '\\' || closing.contains(c);
    let mut text = String::new();
    while let Some(c) = chars.next() {
        if closing.contains(c) {
            return Ok(Some((text, chars.as_str())));
        } else if c != '\\' {
            text.push(c);
        } else if chars.as_str().starts_with(is_escapable) {
            text.extend(chars.next());
        } else if let Some((coded, rest)) = read_code(chars.as_str()) {
            text.push(coded);
            chars = rest.chars();
        } else {
            text.push(c);
        }
    }
    Err(Error::input("a quoted text is never closed; end it with the same kind of quote"))
}

/// Reads `u{1b}`, and returns that character with what follows.
fn read_code(typed: &str) -> Option<(char, &str)> {
    let inside = typed.strip_prefix("u{")?;
    let length = inside.bytes().take(LONGEST_CODE).take_while(u8::is_ascii_hexdigit).count();
    let (digits, rest) = inside.split_at(length);
    Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest.strip_prefix('}')?))
}

/// Refuses a text without quotes if it holds what was probably not meant as one of its letters.
pub(crate) fn check_bare(text: &str) -> Result<()> {
    let Some(c) = doubtful_character(text) else { return Ok(()) };
    let shown = quoted(&c.to_string());
    let cause = if is_quote(c) {
        format!("the quote {shown} does not enclose the text; remove it")
    } else if is_invisible(c) {
        format!("the text holds the invisible character {shown}; remove it")
    } else {
        format!("the text holds {shown}, which only looks like `{}`; type that", ascii_form(c))
    };
    Err(Error::input(format!("{cause}, or put the whole text in double quotes to keep it")))
}

fn doubtful_character(text: &str) -> Option<char> {
    let is_doubtful = |&(at, c): &(usize, char)| {
        // Between letters, this is an apostrophe.
        if c == '\'' {
            return at == 0 || at + 1 == text.len();
        }
        is_quote(c) || is_invisible(c) || ascii_form(c) != c
    };
    text.char_indices().find(is_doubtful).map(|(_, c)| c)
}

/// Whether a text must be written in quotes to be read back.
pub(crate) fn needs_quotes(text: &str) -> bool {
    let is_special = |c| is_blank(c) || is_unprintable(c) || matches!(c, ',' | '(' | ')');
    // Alone, `-` means standard input and `--` ends the options.
    ["", "-", "--"].contains(&text)
        || text.contains(is_special)
        || doubtful_character(text).is_some()
}

/// Writes a text in double quotes, with a code such as `\u{1b}` for what cannot be shown.
pub fn in_quotes(text: &str) -> String {
    let mut written = String::from('"');
    for c in text.chars() {
        if c == '"' || c == '\\' {
            written.extend(['\\', c]);
        } else if is_unprintable(c) || is_invisible(c) {
            written.extend(c.escape_unicode());
        } else {
            written.push(c);
        }
    }
    written + "\""
}
