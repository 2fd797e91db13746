//! Rules text, and messages that point into it.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use sprague_core::wording::quoted;
use sprague_core::{Error, ErrorKind};

/// The longest rules text.
pub const MAX_SOURCE_BYTES: usize = 4 << 20;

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
    formula: Option<usize>,
}

impl Source {
    /// Drops a byte-order mark and a final Ctrl-Z, and makes every line end a line feed.
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
        Self {
            name: name.to_owned(),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            formula: None,
        }
    }

    /// The rules, and then a line that is `lead` and `formula`.
    pub(crate) fn followed_by(&self, lead: &str, formula: &str) -> Self {
        let text = format!("{}\n{lead}{formula}", self.text);
        Self { name: self.name.clone(), formula: Some(text.len() - formula.len()), text }
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text that `span` covers.
    pub fn at(&self, span: Span) -> &str {
        &self.text[span.start..span.end]
    }

    /// The cause, the line with the place underlined, and the likely fix.
    pub fn render(&self, diagnostic: &Diagnostic) -> String {
        let Diagnostic { span, cause, help } = diagnostic;
        let (name, start) = match self.formula {
            Some(start) if span.end >= start => ("formula", start),
            _ => (self.name.as_str(), 0),
        };
        let place =
            AnnotationKind::Primary.span(span.start.saturating_sub(start)..span.end - start);
        let snippet = Snippet::source(&self.text[start..]).path(name).annotation(place);
        let group = Group::with_level(Level::ERROR).element(snippet);
        let group = group.elements(help.iter().map(|help| Level::HELP.message(help)));
        format!("{cause}\n{}", Renderer::plain().render(&[group]))
    }

    /// The rendered diagnostic as an error of bad input.
    pub fn error(&self, diagnostic: &Diagnostic) -> Error {
        Error::new(ErrorKind::Input, self.render(diagnostic))
    }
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
