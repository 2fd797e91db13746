//! Putting positions to the law of a game that was made from theirs.

use std::borrow::Cow;

use sprague_core::{Error, Meter, Result};
use sprague_prover::game_of_sums;
use sprague_rules::{Field, Game, Position};

/// How the game of a law is made from the game of a question.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Translation {
    /// The params that the law takes as variables, with their values.
    pub params: Vec<(String, i64)>,
    /// Whether the law takes a whole sum as one bag of heaps.
    pub is_of_sums: bool,
}

impl Translation {
    /// The game of the law.
    pub fn game(&self, game: &Game, meter: &Meter) -> Result<Game> {
        let names: Vec<&String> = self.params.iter().map(|(name, _)| name).collect();
        let freed = game.with_free_params(&names)?;
        if self.is_of_sums { game_of_sums(&freed, meter) } else { Ok(freed) }
    }

    /// The positions that the law is asked about, for a sum of `parts` in `game`.
    pub fn sum<'p>(&self, game: &Game, parts: &'p [Position]) -> Result<Cow<'p, [Position]>> {
        Ok(match parts {
            [first, ..] if self.is_of_sums => {
                vec![self.with_params(game, &as_bag(first, parts)?).into_owned()].into()
            }
            _ if self.params.is_empty() => parts.into(),
            _ => parts.iter().map(|part| self.with_params(game, part).into_owned()).collect(),
        })
    }

    /// The position with the law's params, which follow any that are variables of `game` already.
    pub(super) fn with_params<'p>(&self, game: &Game, position: &'p Position) -> Cow<'p, Position> {
        if self.params.is_empty() {
            return Cow::Borrowed(position);
        }
        let place = game.variables.iter().filter(|variable| variable.is_param).count();
        let mut fields = position.0.clone();
        let values = self.params.iter().map(|&(_, value)| Field::Number(value.into()));
        fields.splice(place..place, values);
        Cow::Owned(Position(fields))
    }
}

/// A sum of heaps as one position, whose last variable is the bag of them. It has the params of `model`.
pub fn as_bag<'p>(
    model: &Position,
    parts: impl IntoIterator<Item = &'p Position>,
) -> Result<Position> {
    let params = &model.0[..model.0.len() - 1];
    let heap = |part: &Position| {
        let (heap, own_params) = part.0.split_last()?;
        i64::try_from(heap.number()?).ok().filter(|_| own_params == params)
    };
    let mut heaps: Vec<i64> =
        parts.into_iter().map(heap).collect::<Option<_>>().ok_or_else(|| {
            Error::out_of_reach("a law of sums needs heaps of 64 bits, with the same params")
        })?;
    heaps.sort_unstable();
    Ok(Position([params, &[Field::List(heaps)]].concat()))
}
