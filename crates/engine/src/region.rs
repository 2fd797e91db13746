//! A box of positions, in which only numbers have ranges.

use std::ops::Add;

use num_bigint::{BigInt, BigUint};
use sprague_core::{Error, ErrorKind, Result};
use sprague_rules::{Evaluator, Field, Game, Position};

use crate::selection::Selection;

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
        let region = Selection::parse(game, arguments)?.as_box();
        region.ok_or_else(|| Error::input("only a number can have a range here"))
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

/// Steps to the next place, with the last range running fastest. Returns false after the last place.
#[inline]
pub(crate) fn advance(place: &mut [u64], lengths: &[u64]) -> bool {
    place.iter_mut().zip(lengths).rev().any(|(offset, &length)| {
        *offset = if *offset + 1 == length { 0 } else { *offset + 1 };
        *offset != 0
    })
}
