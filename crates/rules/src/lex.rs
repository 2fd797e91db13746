//! Text to tokens.

use std::ops::Range;

use sprague_core::numeral;
use sprague_core::wording::{ascii_form, quoted};

use crate::source::{Checked, Diagnostic, Source, Span};
use crate::text::is_quote;

pub(crate) const STATEMENTS: [&str; 9] =
    ["param", "let", "fn", "play", "position", "move", "win", "lose", "draw"];
pub(crate) const OTHER_KEYWORDS: [&str; 13] = [
    "where", "gain", "for", "in", "if", "else", "with", "plus", "parts", "nothing", "and", "or",
    "not",
];

/// These have a meaning in some places, and may be names in the others.
pub(crate) const UNRESERVED_WORDS: [&str; 17] = [
    "payoff", "read", "print", "cases", "until", "step", "normal", "misere", "scoring", "nat",
    "int", "text", "list", "bag", "of", "true", "false",
];

/// Longest first, so that `..<` is not read as `..` and `<`.
const SYMBOLS: [&str; 32] = [
    "..<", "..=", "..", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*",
    "/", "%", "&", "|", "^", "~", "<", ">", "=", "(", ")", "[", "]", ",", ":", ";",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Number(i64),
    Text(String),
    Name(String),
    /// A keyword or a symbol, in its usual spelling.
    Fixed(&'static str),
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
    pub(crate) starts_line: bool,
}

/// The tokens in a stretch of the source, ending with [`Kind::End`].
pub(crate) fn lex(source: &Source, stretch: Range<usize>) -> Checked<Vec<Token>> {
    let text = &source.text[..stretch.end];
    let mut lexer = Lexer { text, at: stretch.start, is_lossy: source.is_lossy };
    let (mut tokens, mut starts_line) = (Vec::<Token>::new(), true);
    while let Some(c) = lexer.peek() {
        let start = lexer.at;
        if c == '#' {
            lexer.take_while(|c| c != '\n');
        } else if c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}') {
            starts_line |= lexer.bump() == Some('\n');
        } else {
            let kind = lexer.token(c)?;
            tokens.push(Token { kind, span: lexer.since(start), starts_line });
            starts_line = false;
        }
    }
    let end = tokens.last().map_or(stretch.start, |token| token.span.end);
    tokens.push(Token { kind: Kind::End, span: Span { start: end, end }, starts_line: true });
    Ok(tokens)
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    is_lossy: bool,
}

impl Lexer<'_> {
    fn ahead(&self) -> impl Iterator<Item = char> {
        self.text[self.at..].chars().map(ascii_form)
    }

    fn peek(&self) -> Option<char> {
        self.ahead().next()
    }

    /// Passes one character, and returns it as it was written.
    fn bump(&mut self) -> Option<char> {
        let c = self.text[self.at..].chars().next()?;
        self.at += c.len_utf8();
        Some(c)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let mut taken = String::new();
        while let Some(c) = self.peek().filter(|&c| wanted(c)) {
            taken.push(c);
            self.bump();
        }
        taken
    }

    fn since(&self, start: usize) -> Span {
        Span { start, end: self.at }
    }

    fn token(&mut self, first: char) -> Checked<Kind> {
        let start = self.at;
        if first.is_ascii_digit() {
            return self.number();
        }
        if first.is_alphabetic() || first == '_' {
            let word = self.take_while(|c| c.is_alphanumeric() || c == '_');
            let keyword =
                STATEMENTS.into_iter().chain(OTHER_KEYWORDS).find(|&keyword| keyword == word);
            return Ok(keyword.map_or(Kind::Name(word), Kind::Fixed));
        }
        if first == '"' || first == '\'' {
            return self.text(first);
        }
        let written =
            SYMBOLS.into_iter().find(|symbol| self.ahead().take(symbol.len()).eq(symbol.chars()));
        for _ in 0..written.map_or(1, str::len) {
            self.bump();
        }
        Ok(Kind::Fixed(match (written, first) {
            (Some("&&"), _) => "and",
            (Some("||"), _) => "or",
            (Some("//"), _) | (_, '÷') => "/",
            (Some("..="), _) => "..",
            (Some(symbol), _) => symbol,
            (_, '≤' | '⩽') => "<=",
            (_, '≥' | '⩾') => ">=",
            (_, '≠') => "!=",
            (_, '×') => "*",
            _ if self.is_bad_byte(first) => return Err(bad_bytes(self.since(start))),
            _ => return Err(stray(first, self.since(start))),
        }))
    }

    fn is_bad_byte(&self, c: char) -> bool {
        self.is_lossy && c == char::REPLACEMENT_CHARACTER
    }

    /// Passes one of the `signs` if a digit follows it, and returns it.
    fn eat_before_digit(&mut self, signs: &[char]) -> Option<char> {
        let sign = self.peek().filter(|c| signs.contains(c))?;
        if !self.ahead().nth(1)?.is_ascii_digit() {
            return None;
        }
        self.bump();
        Some(sign)
    }

    /// Reads a literal such as `12`, `1.5e9`, `1e+9` or `10⁹`.
    fn number(&mut self) -> Checked<Kind> {
        let start = self.at;
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let mut word = self.take_while(is_in_word);
        if let Some(point) = self.eat_before_digit(&['.']) {
            word.push(point);
            word += &self.take_while(is_in_word);
        }
        if word.ends_with(['e', 'E'])
            && let Some(sign) = self.eat_before_digit(&['+', '-'])
        {
            word.push(sign);
            word += &self.take_while(is_in_word);
        }
        let error = |cause: &str| Diagnostic::new(self.since(start), cause);
        let too_large = || error("this number does not fit in 64 bits");
        match numeral::parse(&word) {
            Ok(number) => i64::try_from(number).map(Kind::Number).map_err(|_| too_large()),
            Err(_) if word.bytes().all(|byte| byte.is_ascii_digit()) => Err(too_large()),
            Err(_) if word.contains(['.', '-']) => Err(error(
                "there are no fractions, only whole numbers",
            )
            .help(
                "multiply first and then divide, as in `3 * n / 2`; a limit may be written `1.5e9`",
            )),
            Err(_) => Err(error(&format!("{} is not a number", quoted(&word)))
                .help("numbers look like `12`, `1_000` or `1e9`, and a product needs its `*`")),
        }
    }

    fn text(&mut self, quote: char) -> Checked<Kind> {
        let start = self.at;
        let plain = self.bump() == Some(quote);
        let mut text = String::new();
        loop {
            let end = self.at;
            match self.bump() {
                // Curly quotes close only what curly quotes opened.
                Some(c) if c == quote || !plain && ascii_form(c) == quote => {
                    return Ok(Kind::Text(text));
                }
                Some('\\') if matches!(self.peek(), Some('"' | '\'' | '\\')) => {
                    text.extend(self.bump())
                }
                Some(c) if self.is_bad_byte(c) => return Err(bad_bytes(self.since(end))),
                Some(c) if c != '\n' => text.push(c),
                _ => {
                    let error = Diagnostic::new(Span { start, end }, "this text is never closed");
                    return Err(error.help(format!("end it with {quote} on the same line")));
                }
            }
        }
    }
}

fn bad_bytes(span: Span) -> Diagnostic {
    Diagnostic::new(span, "this is not UTF-8 or UTF-16 text").help("save the file as UTF-8")
}

fn stray(c: char, span: Span) -> Diagnostic {
    let error = Diagnostic::new(span, format!("{} has no meaning here", quoted(&c.to_string())));
    match c {
        '!' => error.help("write `not`"),
        '?' => error.help("write `A if COND else B`"),
        '{' | '}' => error.help("write a set as a list, `[1, 3, 4]`, and a power as `10**18`"),
        '.' | '…' => error.help("write a range as `a..b`, and a function as `len(xs)`"),
        '\0' => error.help("save the file as UTF-8"),
        '·' | '⋅' => error.help("write a product with `*`"),
        '\\' => error.help("write a product with `*`, and a power with `**`"),
        _ if is_quote(c) => error.help("write a text in straight quotes: `\"ab\"`"),
        _ => error,
    }
}
