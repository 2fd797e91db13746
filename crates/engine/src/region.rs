//! The positions that a table covers.

use std::ops::Add;

use num_bigint::{BigInt, BigUint};
use sprague_core::wording::{ascii_form, quoted, suggestion};
use sprague_core::{Error, ErrorKind, Result, numeral};
use sprague_rules::ir::Shape;
use sprague_rules::{Evaluator, Field, Game, Position, Variable};

/// The values that one variable takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Every number from the first to the last.
    Range(BigInt, BigInt),
    /// One value.
    Fixed(Field),
    /// Whatever its default is at each position.
    Default,
}

/// An axis for each variable. A *place* in it is an offset along each of its ranges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region(pub Vec<Axis>);

impl Region {
    /// Reads arguments such as `n=0..100`, `0..<8` and `y=5`.
    pub fn parse(game: &Game, arguments: &[impl AsRef<str>]) -> Result<Self> {
        let (mut axes, mut unnamed) = (vec![Axis::Default; game.variables.len()], Vec::new());
        for argument in arguments.iter().map(AsRef::as_ref) {
            let named = argument
                .split_once(['=', '＝'])
                .filter(|(name, _)| name.trim().chars().all(|c| c.is_alphanumeric() || c == '_'));
            let Some((name, text)) = named.map(|(name, text)| (name.trim(), text)) else {
                unnamed.push(argument);
                continue;
            };
            let names = || game.variables.iter().map(|variable| variable.name.as_str());
            let index = names().position(|other| other == name).ok_or_else(|| {
                let advice = suggestion(name, names(), &format!("it has `{}`", game.names(", ")));
                Error::input(format!("the game has no variable {}; {advice}", quoted(name)))
            })?;
            if axes[index] != Axis::Default {
                return Err(Error::input(format!("`{name}` is given twice")));
            }
            axes[index] = Axis::parse(text, &game.variables[index])?;
        }
        let mut free: Vec<usize> = (0..axes.len()).filter(|&i| axes[i] == Axis::Default).collect();
        let required = |i: &usize| game.variables[*i].default.is_none();
        if unnamed.len() > free.len() {
            return Err(Error::input(format!(
                "too many ranges: the game's variables are `{}`",
                game.names(", ")
            )));
        }
        if unnamed.len() <= free.iter().filter(|i| required(i)).count() {
            free.retain(required);
        }
        for (&index, text) in free.iter().zip(&unnamed) {
            axes[index] = Axis::parse(text, &game.variables[index])?;
        }
        match (0..axes.len())
            .find(|i| axes[*i] == Axis::Default && required(i))
            .map(|i| &game.variables[i])
        {
            Some(Variable { name, shape: Shape::Number, .. }) => {
                Err(Error::input(format!("`{name}` needs a range, such as `{name}=0..100`")))
            }
            Some(Variable { name, .. }) => {
                Err(Error::input(format!("`{name}` needs a value: `{name}=…`")))
            }
            None => Ok(Self(axes)),
        }
    }

    /// Fails unless there is a fitting axis for each variable. The region may have been read for another game.
    pub fn check_fits(&self, game: &Game) -> Result<()> {
        let fits = |(axis, variable): (&Axis, &Variable)| match axis {
            Axis::Range(..) => variable.shape == Shape::Number,
            Axis::Fixed(field) => variable.can_hold(field),
            Axis::Default => variable.default.is_some(),
        };
        if self.0.len() != game.variables.len() || !self.0.iter().zip(&game.variables).all(fits) {
            return Err(Error::input(format!(
                "the ranges are for another game; this one has `{}`",
                game.names(",")
            )));
        }
        Ok(())
    }

    /// Each variable that has a range, with its first and last value.
    pub fn ranges(&self) -> impl Iterator<Item = (usize, &BigInt, &BigInt)> {
        self.0.iter().enumerate().filter_map(|(i, axis)| {
            if let Axis::Range(first, last) = axis { Some((i, first, last)) } else { None }
        })
    }

    /// The length of each range; an error if there are more places than any table could hold.
    pub fn lengths(&self) -> Result<Vec<u64>> {
        let lengths: Vec<BigInt> = self.ranges().map(|(_, first, last)| last - first + 1).collect();
        if lengths.iter().product::<BigInt>().bits() > 48 {
            return Err(Error::new(
                ErrorKind::OutOfReach,
                "the table has more than 2^48 positions",
            ));
        }
        Ok(lengths.iter().filter_map(|length| length.try_into().ok()).collect())
    }

    /// The place of a position of the region.
    pub fn offsets(&self, position: &Position) -> impl Iterator<Item = BigUint> {
        self.ranges().filter_map(|(i, first, _)| (position.0[i].number()? - first).to_biguint())
    }

    /// The variables at a place. They may be outside the game.
    pub fn position(
        &self,
        place: &[u64],
        game: &Game,
        evaluator: &mut Evaluator,
    ) -> Result<Position> {
        self.position_at(place.iter().copied(), game, evaluator)
    }

    /// The same, with offsets of any size.
    pub fn position_at<O>(
        &self,
        mut offsets: impl Iterator<Item = O>,
        game: &Game,
        evaluator: &mut Evaluator,
    ) -> Result<Position>
    where
        for<'a> &'a BigInt: Add<O, Output = BigInt>,
    {
        let field = |axis: &Axis| match axis {
            Axis::Range(first, _) => offsets.next().map(|offset| Field::Number(first + offset)),
            Axis::Fixed(field) => Some(field.clone()),
            Axis::Default => None,
        };
        game.complete(self.0.iter().map(field).collect(), evaluator)
    }
}

impl Axis {
    fn parse(text: &str, variable: &Variable) -> Result<Self> {
        let plain: String = text.chars().map(ascii_form).collect();
        let Some((first, last)) =
            plain.split_once("..").filter(|_| variable.shape == Shape::Number)
        else {
            return variable.parse(text).map(Self::Fixed);
        };
        let number = |part: &str| {
            numeral::parse(part.trim())
                .map_err(|error| error.within(&format!("range {}", quoted(text))))
        };
        let (first, last) = match last.strip_prefix('<') {
            Some(end) => (number(first)?, number(end)? - 1),
            None => (number(first)?, number(last.strip_prefix('=').unwrap_or(last))?),
        };
        if last < first {
            return Err(Error::input(format!(
                "range {} is empty; the smaller number comes first",
                quoted(text)
            )));
        }
        Ok(Self::Range(first, last))
    }
}

/// Steps to the next place, with the last range running fastest. Returns false after the last place.
#[inline]
pub(crate) fn advance(place: &mut [u64], lengths: &[u64]) -> bool {
    place.iter_mut().zip(lengths).rev().any(|(offset, &length)| {
        *offset = if *offset + 1 == length { 0 } else { *offset + 1 };
        *offset != 0
    })
}
