//! Positions as people type and read them.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};
use sprague_core::wording::{ascii_form, counted, joined, quoted};
use sprague_core::{Error, ErrorKind, Meter, Result};

use crate::ir::{Expr, Shape};
use crate::literal::Reader;
use crate::text::{in_quotes, needs_quotes, read_quoted};
use crate::{Evaluator, Game, Layout, Type, Value, Variable};

/// The value of one variable.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    /// An integer of any size.
    Number(BigInt),
    /// A list or a bag.
    List(Vec<i64>),
    /// A text.
    Text(String),
    /// A list or a bag of tuples: how many numbers each has, and all the numbers in a row.
    Tuples(usize, Vec<i64>),
}

/// One part of a game: a value for every variable. It displays in the syntax of an argument.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub Vec<Field>);

impl Field {
    /// The value of a variable of this shape. A bag is sorted.
    pub fn new(value: &Value, shape: Shape) -> Self {
        match shape {
            Shape::Tuples { width, is_bag } => {
                let tuples = if is_bag { value.sorted() } else { value.clone() };
                Self::Tuples(width, tuples.items().iter().flat_map(Value::numbers).collect())
            }
            Shape::Number => Self::Number(value.number().into()),
            Shape::List => Self::List(value.numbers().collect()),
            Shape::Bag => Self::List(value.sorted().numbers().collect()),
            Shape::Text => Self::Text(value.string()),
        }
    }

    /// Zero, or a list or a text with no items.
    pub fn empty(shape: Shape) -> Self {
        let value = if shape == Shape::Number { Value::Number(0) } else { Value::Items([].into()) };
        Self::new(&value, shape)
    }

    /// The number, if it is one.
    pub fn number(&self) -> Option<&BigInt> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The same as the evaluator holds it, unless it is a number past 64 bits.
    pub fn value(&self) -> Option<Value> {
        Some(match self {
            Self::Tuples(width, numbers) => Value::of_tuples(numbers, *width),
            Self::Number(number) => i64::try_from(number).ok()?.into(),
            Self::List(items) => items.iter().copied().collect(),
            Self::Text(text) => Value::text(text),
        })
    }

    fn is_negative(&self) -> bool {
        match self {
            Self::Number(number) => number.sign() == Sign::Minus,
            Self::List(items) | Self::Tuples(_, items) => items.iter().any(|&item| item < 0),
            Self::Text(_) => false,
        }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::List(items) => write!(f, "[{}]", joined(items, ",")),
            Self::Tuples(width, numbers) => {
                let tuples =
                    numbers.chunks(*width).map(|tuple| format!("({})", joined(tuple, ",")));
                write!(f, "[{}]", joined(tuples, ","))
            }
            Self::Text(text) if needs_quotes(text) => write!(f, "{}", in_quotes(text)),
            Self::Text(text) => write!(f, "{text}"),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&joined(&self.0, ","))
    }
}

impl Position {
    /// A position of numbers alone.
    pub fn of_numbers(numbers: impl IntoIterator<Item = impl Into<BigInt>>) -> Self {
        Self(numbers.into_iter().map(|number| Field::Number(number.into())).collect())
    }

    /// The numbers, if every variable is one.
    pub fn numbers(&self) -> Option<Vec<BigInt>> {
        self.0.iter().map(|field| field.number().cloned()).collect()
    }

    /// The numbers, if every variable is a natural one.
    pub fn naturals(&self) -> Option<Vec<BigUint>> {
        self.0.iter().map(|field| field.number()?.to_biguint()).collect()
    }

    /// The bits of its numbers, added up: the size of the box between it and zero.
    pub fn bits(&self) -> u64 {
        self.0.iter().filter_map(Field::number).map(BigInt::bits).sum()
    }
}

pub(crate) fn too_large() -> Error {
    Error::new(
        ErrorKind::OutOfReach,
        "a position past 64 bits cannot be searched; it needs a proved law",
    )
}

/// Whether a text has `..`, or the ellipsis that an editor makes of dots.
fn looks_like_range(text: &str) -> bool {
    text.contains('…') || text.chars().map(ascii_form).collect::<String>().contains("..")
}

impl Variable {
    /// Reads all of `text` as the one value that this variable has in a table.
    pub fn parse(&self, text: &str) -> Result<Field> {
        let mut reader = Reader::new(text);
        let unquoted = read_quoted(reader.ahead()).ok().flatten().map_or(text, |(_, rest)| rest);
        if self.shape != Shape::Number && looks_like_range(unquoted) {
            return Err(self.no_range(text));
        }
        let field = self.read(&mut reader, false)?;
        if reader.at_end() { Ok(field) } else { Err(reader.unexpected("one value")) }
    }

    fn no_range(&self, text: &str) -> Error {
        let (name, ty, range) = (&self.name, self.ty(), quoted(text));
        let advice = if let Shape::Tuples { .. } = self.shape {
            format!("it has no range, only one value, as in `'{name}=[(1,2),(3,4)]'`")
        } else if self.shape == Shape::Text {
            format!(
                "its range is letters and lengths, as in `'{name}=\"ab\"*1..8'` with all of those \
                 quotes; one text that holds dots is `'{name}=\"a..b\"'`"
            )
        } else {
            format!(
                "its range is items and lengths, as in `'{name}=[0..5]*1..4'`; one value is \
                 `'{name}=[1,2,3]'`"
            )
        };
        Error::input(format!("range {range}: `{name}` is {ty}, so {advice}"))
    }

    /// Whether a value has this variable's shape.
    pub fn can_hold(&self, field: &Field) -> bool {
        match (self.shape, field) {
            (Shape::Bag, Field::List(items)) => items.is_sorted(),
            (Shape::Tuples { width, is_bag }, Field::Tuples(own, numbers)) => {
                width == *own && (!is_bag || numbers.chunks(width).is_sorted())
            }
            (Shape::Number, Field::Number(_))
            | (Shape::List, Field::List(_))
            | (Shape::Text, Field::Text(_)) => true,
            _ => false,
        }
    }

    /// A list that `may_be_bare` needs no brackets, and then takes all that follows.
    fn read(&self, reader: &mut Reader, may_be_bare: bool) -> Result<Field> {
        let field = match self.shape {
            Shape::Number => reader.number().map(Field::Number),
            shape if may_be_bare => {
                reader.literal_or_row(&self.ty()).map(|literal| Field::new(&literal.value, shape))
            }
            shape => reader.literal(&self.ty(), 0).map(|literal| Field::new(&literal.value, shape)),
        };
        field.map_err(|error| error.within(&format!("`{}`", self.name)))
    }
}

impl Game {
    /// Reads one part as it is typed in an argument. `None` is the part of all the defaults.
    pub fn position(&self, text: Option<&str>, meter: &Meter) -> Result<Position> {
        let evaluator = &mut Evaluator::new(self, meter);
        let given = text.map_or(Ok(Vec::new()), |text| {
            self.fields(text).map_err(|error| error.within(&format!("position {}", quoted(text))))
        })?;
        let count = given.len();
        if let Some(missing) =
            self.variables[count..].iter().find(|variable| variable.default.is_none())
        {
            let start = text.map_or("a position is needed".into(), |text| {
                format!("position {} is incomplete", quoted(text))
            });
            let (name, all) = (&missing.name, self.names(","));
            let advice = if self.variables.len() > 1 {
                format!("; write a part as `{all}`, with commas and no spaces")
            } else {
                String::new()
            };
            return Err(Error::input(format!("{start}: `{name}` has no default{advice}")));
        }
        let position = self.complete(given.into_iter().map(Some).collect(), evaluator)?;
        self.check_position(&position, evaluator)?;
        Ok(position)
    }

    /// Fails unless each part is a position of this game. They may have been read for another.
    pub fn check_positions(&self, parts: &[Position], meter: &Meter) -> Result<()> {
        let evaluator = &mut Evaluator::new(self, meter);
        for part in parts {
            let fits = |(variable, field): (&Variable, &Field)| variable.can_hold(field);
            if part.0.len() != self.variables.len() || !self.variables.iter().zip(&part.0).all(fits)
            {
                let (part, names) = (quoted(&part.to_string()), self.names(","));
                return Err(Error::input(format!(
                    "{part} is a position of another game; this one has `{names}`"
                )));
            }
            self.check_position(part, evaluator)?;
        }
        Ok(())
    }

    /// Fails if a position that has this game's variables is outside the game.
    pub fn check_position(&self, position: &Position, evaluator: &mut Evaluator) -> Result<()> {
        match self.why_not_a_position(position, evaluator)? {
            Some(why) => Err(Error::input(format!(
                "{} is not a position of this game: {why}",
                self.describe(position)
            ))),
            None => Ok(()),
        }
    }

    /// Reads the variables that are typed in `text`, and supplies no defaults.
    pub fn fields(&self, text: &str) -> Result<Vec<Field>> {
        let (mut reader, mut fields) = (Reader::new(text), Vec::new());
        let bracketed = self.variables[0].shape != Shape::Text && reader.eat('(');
        for variable in &self.variables {
            if !fields.is_empty() && !reader.eat(',') {
                break;
            }
            let may_be_bare = fields.is_empty() && !bracketed && self.takes_bare_row();
            fields.push(variable.read(&mut reader, may_be_bare)?);
        }
        if reader.eat(',') {
            let has = format!(
                "this game has {}, `{}`",
                counted(self.variables.len(), "variable"),
                self.names(",")
            );
            let advice = if matches!(fields.last(), Some(Field::Text(_))) {
                "commas separate variables, so put a text that has one in double quotes"
            } else {
                "commas separate variables, so write 1000 without one, and a space between parts"
            };
            return Err(Error::input(format!("too many values: {has}; {advice}")));
        }
        if bracketed && !reader.eat(')') || !reader.at_end() {
            return Err(reader.unexpected(if bracketed {
                "a final `)`"
            } else {
                "`,` or the end"
            }));
        }
        Ok(fields)
    }

    /// Whether a position can be typed as a bare row of numbers, which is then its list.
    pub fn takes_bare_row(&self) -> bool {
        matches!(self.variables[0].shape, Shape::List | Shape::Bag)
            && self.variables[1..].iter().all(|later| later.default.is_some())
    }

    /// Gives each variable that has no value its default, which it must have.
    pub fn complete(
        &self,
        given: Vec<Option<Field>>,
        evaluator: &mut Evaluator,
    ) -> Result<Position> {
        let (mut given, mut position) = (given.into_iter(), Position(Vec::new()));
        for variable in &self.variables {
            let field = match (given.next().flatten(), &variable.default) {
                (Some(field), _) => field,
                (None, Some(default)) => {
                    self.compute(default, variable.shape, &position, evaluator)?
                }
                (None, None) => {
                    return Err(Error::input(format!("`{}` needs a value", variable.name)));
                }
            };
            position.0.push(field);
        }
        Ok(position)
    }

    /// Why `position` is outside the game, if it is.
    pub fn why_not_a_position(
        &self,
        position: &Position,
        evaluator: &mut Evaluator,
    ) -> Result<Option<String>> {
        let mut fields = self.variables.iter().zip(&position.0);
        if let Some((variable, _)) =
            fields.find(|(variable, field)| !variable.signed && field.is_negative())
        {
            return Ok(Some(format!("`{}` may not be negative", variable.name)));
        }
        let Some(condition) = &self.condition else { return Ok(None) };
        let fails = self.compute(condition, Shape::Number, position, evaluator)?
            == Field::Number(BigInt::ZERO);
        Ok(fails.then(|| format!("it needs {}", quoted(self.source.at(condition.span)))))
    }

    /// The value of `expr` at a position of any size, as text that is laid out by `layout`.
    pub fn spell(
        &self,
        expr: &Expr,
        at: &Position,
        layout: Layout,
        meter: &Meter,
    ) -> Result<String> {
        let evaluator = &mut Evaluator::new(self, meter);
        if expr.ty == Type::Number {
            return self
                .compute(expr, Shape::Number, at, evaluator)
                .map(|number| number.to_string());
        }
        if !self.is_constant(expr, |_| false) {
            evaluator.stand_at(
                at.0.iter().map(Field::value).collect::<Option<Vec<_>>>().ok_or_else(too_large)?,
            );
        }
        let value =
            evaluator.value(expr).map_err(|fault| fault.at(&self.source, &self.describe(at)))?;
        Ok(value.spell(&expr.ty, layout))
    }

    /// The value of an expression for a number, at a position of any size.
    pub fn number_at(
        &self,
        expr: &Expr,
        at: &Position,
        evaluator: &mut Evaluator,
    ) -> Result<BigInt> {
        match self.compute(expr, Shape::Number, at, evaluator)? {
            Field::Number(number) => Ok(number),
            _ => unreachable!("a number was asked for"),
        }
    }

    fn compute(
        &self,
        expr: &Expr,
        shape: Shape,
        at: &Position,
        evaluator: &mut Evaluator,
    ) -> Result<Field> {
        let exact = || Some(Field::Number(self.exact(expr, &at.numbers()?)?));
        let Some(values) = at.0.iter().map(Field::value).collect::<Option<Vec<_>>>() else {
            return exact().ok_or_else(too_large);
        };
        evaluator.stand_at(values);
        match evaluator.value(expr) {
            Ok(value) => Ok(Field::new(&value, shape)),
            Err(fault) => exact().ok_or_else(|| fault.at(&self.source, &self.describe(at))),
        }
    }

    /// The position with its variables named: `x = 3, y = 5`.
    pub fn describe(&self, position: &Position) -> String {
        let named = self
            .variables
            .iter()
            .zip(&position.0)
            .map(|(variable, field)| format!("{} = {field}", variable.name));
        joined(named, ", ")
    }

    /// The same, from a key.
    pub fn describe_key(&self, key: &[i64]) -> String {
        self.describe(&self.position_of(key))
    }
}
