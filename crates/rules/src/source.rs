//! Rules text, and messages that point into it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use sprague_core::wording::{escaped, escaped_lines, quoted};
use sprague_core::{Error, ErrorKind};

use crate::lex::lex;

/// The longest rules text.
pub const MAX_SOURCE_BYTES: usize = 4 << 20;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// A stretch of the text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// Rules text with the name that messages give it.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    pub(crate) text: String,
    /// Where a formula starts that the user gave apart from the rules. Messages show it apart too.
    pub(crate) formula: Option<usize>,
    /// Whether U+FFFD stands for bytes that could not be decoded, and not for itself.
    pub(crate) is_lossy: bool,
}

impl Source {
    /// What messages call the rules. It is safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Drops a byte-order mark and a final Ctrl-Z, and makes every line end a line feed.
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches('\u{1A}');
        Self {
            name: escaped(name),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            formula: None,
            is_lossy: false,
        }
    }

    /// The rules, and then a line that is `formula`.
    pub(crate) fn with_formula(&self, formula: &str) -> Self {
        let text = format!("{}\n{formula}", self.rules());
        let formula = Some(text.len() - formula.len());
        Self { name: self.name.clone(), text, formula, is_lossy: self.is_lossy }
    }

    /// The text without the line of any formula.
    pub(crate) fn rules(&self) -> &str {
        self.formula.map_or(&self.text, |start| &self.text[..start - 1])
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text that `span` covers.
    pub fn at(&self, span: Span) -> &str {
        &self.text[span.start..span.end]
    }

    /// The text that `span` covers, on one line and with no comments.
    pub fn on_one_line(&self, span: Span) -> String {
        let mut text = String::new();
        let mut end = span.start;
        for token in lex(self, span.start..span.end).unwrap_or_default() {
            if token.span.start > end {
                text.push(' ');
            }
            text += self.at(token.span);
            end = token.span.end;
        }
        text
    }

    /// The cause, the line with the place underlined, and the likely fix.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let Diagnostic { span, cause, help } = diagnostic;
        let (name, start) = match self.formula {
            Some(start) if span.end >= start => ("formula", start),
            _ => (self.name.as_str(), 0),
        };
        // Escapes make the text longer, so the place is measured after they are written.
        let cuts = [start, span.start.clamp(start, span.end), span.end, self.text.len()];
        let [before, marked, after] =
            [0, 1, 2].map(|i| escaped_lines(&self.text[cuts[i]..cuts[i + 1]]));
        let place = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let snippet = Snippet::source(before + &marked + &after).path(name).annotation(place);
        let group = Group::with_level(Level::ERROR).element(snippet);
        let group = group.elements(help.iter().map(|help| Level::HELP.message(help)));
        format!("{cause}\n{}", Renderer::plain().render(&[group]))
    }

    /// The rendered diagnostic as an error of bad input.
    pub fn error(&self, diagnostic: &Diagnostic) -> Error {
        Error::new(ErrorKind::Input, self.render(diagnostic))
    }
}

/// Undoes what [`Source::new`] does to an offset, by counting the bytes that it drops.
fn offset_as_typed(typed: &str, offset: usize) -> usize {
    let text = typed.trim_start_matches(BYTE_ORDER_MARK);
    let mut offset_in_text = offset;
    for (line_end, _) in text.match_indices("\r\n") {
        if line_end < offset_in_text {
            offset_in_text += 1;
        }
    }
    typed.len() - text.len() + offset_in_text
}

/// Something wrong at one place in the rules.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    span: Span,
    cause: String,
    help: Option<String>,
}

/// What the stages before evaluation return.
pub(crate) type Checked<T> = Result<T, Diagnostic>;

impl Diagnostic {
    /// A diagnostic with no advice yet.
    pub fn new(span: Span, cause: impl Into<String>) -> Self {
        Self { span, cause: cause.into(), help: None }
    }

    pub(crate) fn span(&self) -> Span {
        self.span
    }

    /// The bytes that it is about in `typed`, which is the text that its [`Source`] was made from.
    pub fn range_in(&self, typed: &str) -> Range<usize> {
        offset_as_typed(typed, self.span.start)..offset_as_typed(typed, self.span.end)
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The likely fix.
    pub fn advice(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Adds the likely fix.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Suggests the nearest of the `known` names, or gives `otherwise` as the advice.
    pub(crate) fn suggest<'a>(
        self,
        name: &str,
        known: impl Iterator<Item = &'a str>,
        otherwise: &str,
    ) -> Self {
        match sprague_core::wording::nearest(name, known) {
            Some(near) => self.help(format!("did you mean {}?", quoted(near))),
            None => self.help(otherwise),
        }
    }
}
