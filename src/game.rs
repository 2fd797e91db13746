use std::fmt;
use std::sync::Arc;

use sprague_core::Meter;
use sprague_rules::ir::Shape;
use sprague_rules::{self as rules, Evaluator};

use crate::{Error, Integer, Result, catalogue};

/// A game, from rules in sprague's language.
///
/// ```
/// let game = sprague::Game::named("subtraction")?.with_param("amounts", "[2, 5]")?.misere()?;
/// assert_eq!(game.variables().collect::<Vec<_>>(), ["n"]);
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game(pub(crate) Arc<rules::Game>);

impl Game {
    pub(crate) fn new(rules: rules::Game) -> Self {
        Self(Arc::new(rules))
    }

    /// Reads and checks rules.
    ///
    /// # Errors
    ///
    /// If they are wrong. The message shows the line, with the place underlined.
    pub fn parse(text: &str) -> Result<Self> {
        rules::Game::parse("rules", text).map(Self::new)
    }

    /// A take-and-break game by its code, such as `0.77`, `4!.0`, `0.[3]`, `sub:1,3,4` or `allbut:2,3`.
    ///
    /// # Errors
    ///
    /// If the code is malformed. The message points at the character.
    pub fn from_code(code: &str) -> Result<Self> {
        rules::Game::from_code(code).map(Self::new)
    }

    /// A game of the [`catalogue`].
    ///
    /// # Errors
    ///
    /// If there is none of that name.
    pub fn named(name: &str) -> Result<Self> {
        let text = catalogue::rules(name)
            .ok_or_else(|| Error::input(format!("the catalogue has no game {name:?}")))?;
        rules::Game::parse(name, text).map(Self::new)
    }

    /// The same game with a `param` replaced by a literal, such as `10^7` or `[(3,5),(6,8)]`.
    ///
    /// # Errors
    ///
    /// If there is no such `param`, or the value is not of its type.
    pub fn with_param(&self, name: &str, value: &str) -> Result<Self> {
        self.0.with_param(name, value).map(Self::new)
    }

    /// The game in which these params are variables, in the order of the rules. That is this very game
    /// if they already are.
    pub(crate) fn with_free_params(&self, names: &[&str]) -> Result<Self> {
        let is_free =
            |name: &&str| self.0.variables.iter().any(|it| it.is_param && it.name == *name);
        if names.iter().all(is_free) {
            return Ok(self.clone());
        }
        let mut names = names.to_vec();
        names.sort_by_key(|name| self.0.params().position(|param| param == *name));
        self.0.with_free_params(&names).map(Self::new)
    }

    /// The same game, but the player with no move wins.
    ///
    /// # Errors
    ///
    /// If the game is played for a score, or has ending conditions.
    pub fn misere(&self) -> Result<Self> {
        self.0.misere().map(Self::new)
    }

    /// The names of a position's variables.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.0.variables.iter().map(|variable| variable.name.as_str())
    }

    /// The names of the params.
    pub fn params(&self) -> impl Iterator<Item = &str> {
        self.0.params()
    }

    /// Whether the rules have a `read` or a `print`, and so are a [`Statement`](crate::statement::Statement).
    pub fn has_statement(&self) -> bool {
        self.0.has_format
    }

    /// Whether the game is played for a score.
    pub fn is_scoring(&self) -> bool {
        self.0.play == rules::Play::Scoring
    }

    /// The text of the rules.
    pub fn rules(&self) -> &str {
        self.0.source.text()
    }

    /// The comment that opens the rules, a line at a time. For a code, this says what the code means.
    ///
    /// The lines are as the author wrote them, so pass them through [`escaped`](crate::report::escaped)
    /// for a terminal. U+FFFD stands for bytes of a file that could not be decoded.
    pub fn description(&self) -> impl Iterator<Item = &str> {
        self.0.description()
    }

    /// What in the text of the rules is legal but probably a mistake, for people.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// A position with its variables named: `x = 3, y = 5`.
    pub fn describe(&self, position: &Position) -> String {
        self.0.describe(&position.0)
    }

    /// Reads one part, with commas between its variables: `3,5` or `[1,2,2],0`.
    /// Trailing variables with defaults may be left out, and all of them for the empty text.
    ///
    /// # Errors
    ///
    /// If that is malformed, or outside the game.
    pub fn position(&self, text: &str) -> Result<Position> {
        let text = if text.is_empty() { None } else { Some(text) };
        self.0.position(text, &Meter::default()).map(Position)
    }

    /// Makes one part from the value of each variable. Trailing variables with defaults may be left out.
    ///
    /// ```
    /// use sprague::{Field, Game};
    ///
    /// let chomp = Game::named("chomp")?;
    /// assert_eq!(chomp.position_of([Field::List(vec![3, 2])])?, chomp.position("[3,2]")?);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a value is missing or of the wrong kind, or the position is outside the game.
    pub fn position_of(&self, fields: impl IntoIterator<Item = Field>) -> Result<Position> {
        let mut variables = self.0.variables.iter();
        let mut given = Vec::new();
        for field in fields {
            let Some(variable) = variables.next() else {
                let names = self.0.names(", ");
                return Err(Error::input(format!("too many values: this game has `{names}`")));
            };
            given.push(Some(field.held_by(variable)?));
        }
        let evaluator = &mut Evaluator::new(&self.0, &Meter::default());
        let position = self.0.complete(given, evaluator)?;
        self.0.check_position(&position, evaluator)?;
        Ok(Position(position))
    }
}

/// The value of one variable, for [`Game::position_of`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// A number of any size.
    Number(Integer),
    /// The items of a list or a bag.
    List(Vec<i64>),
    /// The items of a list or a bag of tuples.
    Tuples(Vec<Vec<i64>>),
    /// A text, exactly as it is.
    Text(String),
}

impl Field {
    /// The value as `variable` holds it. A bag is sorted.
    fn held_by(self, variable: &rules::Variable) -> Result<rules::Field> {
        Ok(match (self, variable.shape) {
            (Self::Number(number), Shape::Number) => rules::Field::Number(number.0),
            (Self::Text(text), Shape::Text) => rules::Field::Text(text),
            (Self::List(items), Shape::List) => rules::Field::List(items),
            (Self::List(mut items), Shape::Bag) => {
                items.sort_unstable();
                rules::Field::List(items)
            }
            (Self::Tuples(mut tuples), Shape::Tuples { width, is_bag })
                if tuples.iter().all(|tuple| tuple.len() == width) =>
            {
                if is_bag {
                    tuples.sort_unstable();
                }
                rules::Field::Tuples(width, tuples.concat())
            }
            _ => {
                let (name, ty) = (&variable.name, variable.ty());
                return Err(Error::input(format!("`{name}` must be {ty}")));
            }
        })
    }
}

/// One part of a [`Game`]: a value for every variable. It displays as [`Game::position`] reads it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub(crate) rules::Position);

impl Position {
    /// The value of a variable, by its place, if that is a number of up to 64 bits.
    pub fn number(&self, variable: usize) -> Option<i64> {
        self.0.0.get(variable)?.number()?.try_into().ok()
    }

    /// The value of a variable, by its place, if that is a number of any size.
    pub fn integer(&self, variable: usize) -> Option<Integer> {
        self.0.0.get(variable)?.number().cloned().map(Integer)
    }

    /// The items of a variable, by its place, if that is a list or a bag.
    pub fn list(&self, variable: usize) -> Option<&[i64]> {
        if let rules::Field::List(items) = self.0.0.get(variable)? { Some(items) } else { None }
    }

    /// The tuples of a variable, by its place, if that is a list or a bag of them.
    pub fn tuples(&self, variable: usize) -> Option<impl Iterator<Item = &[i64]>> {
        match self.0.0.get(variable)? {
            rules::Field::Tuples(width, numbers) => Some(numbers.chunks(*width)),
            _ => None,
        }
    }

    /// The value of a variable, by its place, if that is a text.
    pub fn text(&self, variable: usize) -> Option<&str> {
        if let rules::Field::Text(text) = self.0.0.get(variable)? { Some(text) } else { None }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
