//! A game whose rules have been checked.

use std::sync::Arc;

use sprague_core::take_and_break::TakeAndBreak;
use sprague_core::wording::joined;
use sprague_core::{Error, Quantity, Result};

use crate::ir::{Definition, Ending, Expr, Kind, Leaves, Move, Shape};
use crate::params::Settings;
use crate::{Diagnostic, MAX_SOURCE_BYTES, Source, Type, check, code, parse};

/// What happens to a player who has no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Play {
    /// They lose.
    #[default]
    Normal,
    /// They win.
    Misere,
    /// The game ends, and the gains decide.
    Scoring,
}

/// One of a position's variables.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// What it holds.
    pub shape: Shape,
    /// Whether its numbers may be negative.
    pub signed: bool,
    /// Its value when a query leaves it out.
    pub default: Option<Expr>,
    /// Whether the rules declare it as a `param`, which has been [freed](Game::with_free_params).
    pub is_param: bool,
}

impl Variable {
    /// Its type in expressions.
    pub fn ty(&self) -> Type {
        match self.shape {
            Shape::Number => Type::Number,
            Shape::List | Shape::Bag => Type::Number.list(),
            Shape::Text => Type::Text,
            Shape::Tuples { width, .. } => Type::Tuple(vec![Type::Number; width]).list(),
        }
    }
}

/// Checked rules.
#[derive(Clone, Debug)]
pub struct Game {
    /// The text that they came from.
    pub source: Source,
    /// The digits of the code that the text was written from, if it was.
    pub code: Option<Arc<TakeAndBreak>>,
    /// What ends the game.
    pub play: Play,
    /// The position's variables.
    pub variables: Vec<Variable>,
    /// The position's `where`.
    pub condition: Option<Expr>,
    /// Each `param` and `let` that is not a literal. One refers only to earlier ones.
    pub definitions: Vec<Definition>,
    /// The moves, in file order.
    pub moves: Vec<Move>,
    /// The ending conditions, in file order.
    pub endings: Vec<Ending>,
    /// What a player who has no move collects, in a scoring game.
    pub payoff: Option<Expr>,
    /// Whether the rules have a `read` or a `print`, and so a [`Format`](crate::format::Format).
    pub has_format: bool,
    /// How many local slots the expressions use.
    pub slots: usize,
    /// What is legal but probably a mistake, rendered.
    pub warnings: Vec<String>,
    /// The same, with their places.
    pub(crate) placed_warnings: Vec<Diagnostic>,
    /// Whether a `fn` has the name of a built-in function, so that a formula may not mean what it seems to.
    pub hides_a_builtin: bool,
    pub(crate) last_let: Option<Expr>,
    /// What has been [`Narrowed`](crate::Narrowed) out of the rules as the source has them.
    pub(crate) narrowings: Vec<Vec<Option<i64>>>,
    /// The params that are not variables, each with what stands for its value.
    pub(crate) params: Vec<(String, Expr)>,
    pub(crate) settings: Settings,
}

impl Game {
    /// Reads and checks rules; `name` stands for them in messages.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        Self::parse_decoded(name, text, false)
    }

    /// The same, for the text of a file. If it `is_lossy`, U+FFFD stands for bytes that could not be
    /// decoded, which may be only in comments.
    pub fn parse_decoded(name: &str, text: &str, is_lossy: bool) -> Result<Self> {
        if text.len() > MAX_SOURCE_BYTES {
            return Err(Error::input(format!("{name} is longer than the limit of 4 MiB")));
        }
        let mut source = Source::new(name, text);
        source.is_lossy = is_lossy;
        let game = Self::build(&source, Settings::default())?;
        // The format is checked apart from the rules, and its errors must not wait for a judge.
        game.format()?;
        Ok(Self { code: code::digits_behind(&source.text).map(Arc::new), ..game })
    }

    pub(crate) fn build(source: &Source, settings: Settings) -> Result<Self> {
        let statements = parse::parse(source).map_err(|error| source.error(&error))?;
        check::check(source, &statements, settings).map_err(|error| source.error(&error))
    }

    /// Checks a formula about the position, which must give a number.
    pub fn with_formula(&self, text: &str) -> Result<(Self, Expr)> {
        let (game, expr) = self.with_expression(text)?;
        if expr.ty != Type::Number {
            return Err(game.source.error(&Diagnostic::new(
                expr.span,
                format!("expected a number, but this is {}", expr.ty),
            )));
        }
        Ok((game, expr))
    }

    /// Checks an expression of any type. It joins a copy of the rules, so that errors can point at it.
    pub fn with_expression(&self, text: &str) -> Result<(Self, Expr)> {
        if text.trim().is_empty() {
            return Err(Error::input("the formula is empty"));
        }
        let source = self.source.with_formula(&text.replace(['\n', '\r'], " "));
        let mut game = Self::build(&source, self.settings.clone())?;
        self.narrowings.iter().for_each(|fixed| game.fix(fixed));
        let expr = game.last_let.take().ok_or_else(|| Error::input("expected an expression"))?;
        Ok((Self { play: self.play, ..game }, expr))
    }

    /// The same rules, but the player with no move wins.
    pub fn misere(&self) -> Result<Self> {
        if self.play == Play::Scoring || !self.endings.is_empty() {
            let has = if self.endings.is_empty() {
                "is played for a score"
            } else {
                "has ending conditions"
            };
            return Err(Error::input(format!(
                "misère play reverses normal play, but this game {has}"
            )));
        }
        Ok(Self { play: Play::Misere, ..self.clone() })
    }

    /// The same rules under normal play.
    #[must_use]
    pub fn under_normal_play(&self) -> Self {
        Self { play: Play::Normal, ..self.clone() }
    }

    /// The comment that opens the rules, a line at a time, without its `#`.
    pub fn description(&self) -> impl Iterator<Item = &str> {
        let lines = self.source.text.trim_start().lines();
        lines.map_while(|line| Some(line.trim_start().strip_prefix(['#', '＃'])?.trim()))
    }

    /// Whether `expr` is the same at every position; `varies` says which local slots are not.
    pub fn is_constant(&self, expr: &Expr, varies: impl Fn(usize) -> bool) -> bool {
        !expr.contains(&mut |kind| match *kind {
            Kind::Variable(_) => true,
            Kind::Local(slot) => varies(slot),
            Kind::Defined(id) => !self.definitions[id].constant,
            _ => false,
        })
    }

    /// Whether `test` holds for a piece of `expr`, or of a definition that its value depends on.
    pub fn reads(&self, expr: &Expr, test: impl Fn(&Kind) -> bool) -> bool {
        let reads = |expr: &Expr, definitions: &[bool]| {
            expr.contains(&mut |kind| {
                test(kind) || matches!(*kind, Kind::Defined(id) if definitions[id])
            })
        };
        // A definition refers only to earlier ones.
        let mut definitions = Vec::new();
        for definition in &self.definitions {
            definitions.push(reads(&definition.expr, &definitions));
        }
        reads(expr, &definitions)
    }

    /// Whether the sides differ, which a variable named `turn` says.
    pub fn is_partizan(&self) -> bool {
        self.variables.iter().any(|variable| variable.name == "turn" && !variable.is_param)
    }

    /// Why a position cannot be a sum of several parts, if it cannot.
    pub fn why_one_part(&self) -> Option<&'static str> {
        if self.is_partizan() {
            Some("a game with a `turn` variable is one part")
        } else if self.payoff.is_some() {
            Some("a game with a `payoff` is one part")
        } else {
            None
        }
    }

    /// Whether parts have Grundy values, provided that play from them cannot repeat.
    pub fn has_grundy_values(&self) -> bool {
        self.why_no_grundy_values().is_none()
    }

    /// The reason, if they have none.
    pub fn why_no_grundy_values(&self) -> Option<&'static str> {
        match self.play {
            Play::Scoring => Some("it is played for a score"),
            Play::Misere => Some("it is played misère"),
            _ if self.is_partizan() => Some("its sides differ"),
            _ => (!self.endings.is_empty()).then_some("it has ending conditions"),
        }
    }

    /// The quantity that is `wanted`, if the game has it. By default it is the fullest that the game has.
    pub fn quantity(&self, wanted: Option<Quantity>) -> Result<Quantity> {
        let fullest = match self.play {
            Play::Scoring => Quantity::Score,
            _ if self.has_grundy_values() => Quantity::Grundy,
            _ => Quantity::Outcome,
        };
        match wanted {
            None => Ok(fullest),
            Some(quantity) if quantity == fullest || quantity == Quantity::Outcome => Ok(quantity),
            Some(Quantity::Score) => {
                Err(Error::input("only a game with `play scoring` has scores"))
            }
            Some(Quantity::Genus) => Err(Error::input(
                "a genus is given only by `table` and `solve`; `law --misere` gives the quotient",
            )),
            Some(_) => Err(no_grundy_values(self.why_no_grundy_values().unwrap_or_default())),
        }
    }

    /// Whether every variable is a single natural number.
    pub fn is_natural(&self) -> bool {
        self.is_numeric() && self.variables.iter().all(|variable| !variable.signed)
    }

    /// Whether a position is one natural number, and the game is decided just by who moves last.
    pub fn is_one_plain_heap(&self) -> bool {
        let is_one_heap = self.variables.len() == 1 && self.is_natural() && !self.is_partizan();
        is_one_heap && self.endings.is_empty() && self.play != Play::Scoring
    }

    /// Whether both sides have the same moves, and the game is decided just by who has none, and wins.
    pub fn is_impartial_misere(&self) -> bool {
        self.play == Play::Misere && self.endings.is_empty() && !self.is_partizan()
    }

    /// Whether it is a code of finitely many digits, each at most F and with no mark.
    pub fn is_hexadecimal(&self) -> bool {
        self.code.as_ref().is_some_and(|code| code.is_hexadecimal())
    }

    /// Whether some move may leave other than one part.
    pub fn splits(&self) -> bool {
        !self
            .moves
            .iter()
            .all(|each| matches!(&each.leaves, Leaves::Parts(parts) if parts.len() == 1))
    }

    /// Whether every variable is a single integer.
    pub fn is_numeric(&self) -> bool {
        self.variables.iter().all(|variable| variable.shape == Shape::Number)
    }

    /// The variables' names with `separator` between them.
    pub fn names(&self, separator: &str) -> String {
        joined(self.variables.iter().map(|variable| &variable.name), separator)
    }
}

/// The error for a request for Grundy values, in a game that has none.
pub fn no_grundy_values(why: &str) -> Error {
    Error::input(format!("this game has no Grundy values, since {why}; ask for outcomes"))
}
