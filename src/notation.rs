//! The ways to give a game in one piece of text.

use sprague_rules as rules;

use crate::{Game, Result, catalogue};

/// What a piece of text that stands for a game is taken to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// A name, which the [`catalogue`] may or may not have.
    Name,
    /// The code of a take-and-break game, such as `0.77`.
    Code,
    /// The rules themselves.
    Rules,
    /// The path of a rules file.
    #[cfg(feature = "files")]
    File,
}

impl Notation {
    /// Says how [`Game::load`] reads `text`. A catalogue name comes first, and then a file that exists.
    pub fn of(text: &str) -> Self {
        if catalogue::rules(text).is_some() {
            return Self::Name;
        }
        let by_spelling = if rules::Game::is_code(text) {
            Self::Code
        } else if text.contains([' ', ';', '\n', '；', '\u{3000}']) {
            Self::Rules
        } else {
            Self::Name
        };
        #[cfg(feature = "files")]
        if by_spelling.gives_way_to_file(text) {
            return Self::File;
        }
        by_spelling
    }

    /// Whether `text`, though it is spelt in this notation, is better taken as a path.
    #[cfg(feature = "files")]
    fn gives_way_to_file(self, text: &str) -> bool {
        let path = std::path::Path::new(text);
        match self {
            Self::Code => path.is_file(),
            Self::Rules => text.ends_with(".game") || path.exists(),
            _ => text.contains(['/', '\\', '.']) || !matches!(path.try_exists(), Ok(false)),
        }
    }
}

impl Game {
    /// Reads a game in any [`Notation`], as the command line does.
    ///
    /// With the `files` feature this may read any file, so use [`Game::parse`] for a stranger's text.
    ///
    /// ```
    /// for text in ["kayles", "0.77", "position n; move n - 1"] {
    ///     assert_eq!(sprague::Game::load(text)?.variables().count(), 1);
    /// }
    /// # Ok::<(), sprague::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such game or file, or the rules are wrong.
    pub fn load(text: &str) -> Result<Self> {
        match Notation::of(text) {
            Notation::Name => rules::Game::parse(text, catalogue::find(text)?).map(Self::new),
            Notation::Code => Self::from_code(text),
            Notation::Rules => Self::parse(text),
            #[cfg(feature = "files")]
            Notation::File => Self::open(text),
        }
    }
}
