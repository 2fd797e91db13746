//! The rules in a form that gives the moves from a position of any size.

use std::sync::Arc;

use num_bigint::BigInt;
use sprague_core::{Meter, Result, Work};
use sprague_prover::{LinearMove, Shape, numerations};
use sprague_rules::{Game, Position};

use super::choices::{Choices, Collector};
use crate::move_automata::{MoveAutomata, sorted};

/// The automata of the moves in one numeration are given up after this much work: a few seconds.
const WORK_FOR_AUTOMATA: Work = 1 << 32;

pub(crate) enum Symbolic {
    Linear(Shape),
    Automata(Box<MoveAutomata>),
}

impl Symbolic {
    pub(crate) fn of(game: &Arc<Game>, meter: &Meter) -> Result<Option<Self>> {
        if let Some(shape) = Shape::of(game, meter)? {
            return Ok(Some(Self::Linear(shape)));
        }
        for numeration in numerations(game, None, meter)? {
            match meter.attempt(WORK_FOR_AUTOMATA, || MoveAutomata::new(game, numeration, meter)) {
                Ok(Some(automata)) => return Ok(Some(Self::Automata(automata.into()))),
                Err(error) if error.is_about_budget() => return Err(error),
                _ => {}
            }
        }
        Ok(None)
    }

    pub(crate) fn ending(&self, part: &Position, meter: &Meter) -> Result<Option<usize>> {
        match self {
            Self::Linear(_) => Ok(None),
            Self::Automata(automata) => {
                automata.ending(&part.naturals().unwrap_or_default(), meter)
            }
        }
    }

    pub(crate) fn choices(&self, part: &Position, most: usize, meter: &Meter) -> Result<Choices> {
        let numbers = part.naturals().unwrap_or_default();
        let mut collector = Collector::new(most);
        let is_whole = match self {
            Self::Linear(shape) => {
                let heap = numbers[0].clone().into();
                let mut results = shape.moves().iter().flat_map(|each| results_of(each, &heap));
                results.all(|heaps| {
                    collector.add(
                        0,
                        heaps.into_iter().map(|heap| Position::of_numbers([heap])).collect(),
                    )
                })
            }
            Self::Automata(automata) => {
                // Each move may turn up in both orders of its parts.
                let (moves, is_whole) = automata.list(&numbers, 2 * most + 1, meter)?;
                moves.into_iter().all(|to| collector.add(0, to)) && is_whole
            }
        };
        Ok(Choices { whole: is_whole, ..collector.finish() })
    }

    /// Whether a move from `part` leaves the parts `to`, in any order.
    pub(crate) fn leads(&self, part: &Position, to: &[Position], meter: &Meter) -> Result<bool> {
        let to: Option<Vec<_>> = to.iter().map(Position::naturals).collect();
        let (Some(from), Some(to)) = (part.naturals(), to) else { return Ok(false) };
        match self {
            Self::Linear(shape) => {
                let heap = from[0].clone().into();
                let to: Vec<BigInt> = to.into_iter().flatten().map(BigInt::from).collect();
                Ok(shape.moves().iter().any(|each| can_leave(each, &heap, &to)))
            }
            Self::Automata(automata) => automata.leads(&from, &to, meter),
        }
    }
}

/// What a move leaves at each of its indices, in order.
fn results_of(each: &LinearMove, heap: &BigInt) -> impl Iterator<Item = Vec<BigInt>> {
    let indices = each.indices(heap).into_iter().flat_map(|(first, last)| {
        std::iter::successors(Some(first), |index| Some(index + 1))
            .take_while(move |index| *index <= last)
    });
    indices.filter_map(|index| each.leaves(heap, &index))
}

/// Whether some index of a move leaves these heaps, in any order.
fn can_leave(each: &LinearMove, heap: &BigInt, to: &[BigInt]) -> bool {
    let Some((first, last)) = each.indices(heap) else { return false };
    let works = |index: &BigInt| {
        (&first..=&last).contains(&index)
            && each.leaves(heap, index).is_some_and(|left| sorted(&left) == sorted(to))
    };
    match each.parts().iter().find(|part| part.slope() != 0) {
        // That part must be one of the heaps, which leaves one index to try for each.
        Some(part) => {
            to.iter().any(|to| works(&((to - part.at(heap, &BigInt::ZERO)) / part.slope())))
        }
        None => works(&first),
    }
}
