//! Answers from a proved automaton, for positions that no search could reach.

use std::cell::LazyCell;

use num_bigint::{BigInt, BigUint};
use sprague_automata::{Dfa, Formula, Linear};
use sprague_core::{Meter, Nimber, Outcome, Result};
use sprague_engine::{Axis, Quantity, Query, Region, Solution, Summary, Verdict};
use sprague_rules::{Game, Position};

use crate::answer::{solution, with_moves};
use crate::move_automata::MoveAutomata;
use crate::prover::{Coding, Model, Relation, fixed};

/// Past this many from one move of the rules, winning moves are not counted.
const MOST_COUNTED: usize = 40;

pub(crate) fn naturals(position: &Position) -> Option<Vec<BigUint>> {
    position.numbers()?.iter().map(BigInt::to_biguint).collect()
}

impl Relation {
    pub(crate) fn method(&self) -> String {
        format!(
            "a proved law: an automaton of {} states over {} digits",
            self.dfa.states(),
            self.dfa.numeration
        )
    }

    pub(crate) fn verdict(&self, value: &BigUint) -> Verdict {
        match u64::try_from(value) {
            Ok(value) if self.coding != Coding::Loses => Verdict::Grundy(Nimber::new(value)),
            Ok(0) => Verdict::Outcome(Outcome::Loss),
            _ => Verdict::Outcome(Outcome::Win),
        }
    }

    /// Solves a sum. For a law of outcomes, that must have one part.
    pub(crate) fn solve(
        &self,
        game: &Game,
        parts: &[Vec<BigUint>],
        query: Query,
        meter: &Meter,
    ) -> Result<Solution<Position>> {
        let values =
            parts.iter().map(|part| self.value(part, meter)).collect::<Result<Vec<_>>>()?;
        let total = values.iter().fold(BigUint::ZERO, |xor, value| xor ^ value);
        let shown = if self.coding == Coding::Loses { Vec::new() } else { values.clone() };
        let solution = solution(self.verdict(&total), shown, self.method());
        // Each move may turn up in both orders of its parts.
        let most = query.listed.max(MOST_COUNTED).saturating_mul(2);
        let automata =
            LazyCell::new(|| MoveAutomata::new(game, self.dfa.numeration, Some(self), meter));
        with_moves(solution, parts, query, |part, _| {
            let target = [self.encode(&values[part] ^ &total)];
            let automata = automata.as_ref().map_err(Clone::clone)?;
            let (moves, whole) =
                automata.list(&[&parts[part][..], &target].concat(), most, meter)?;
            let count = whole.then_some(moves.len() as u64);
            Ok((moves, count))
        })
    }

    /// Counts the positions of a box and its losses. `None` if the region is no box of natural numbers.
    pub(crate) fn summary(
        &self,
        game: &Game,
        region: &Region,
        of: Quantity,
        meter: &Meter,
    ) -> Result<Option<Summary>> {
        let side = |axis: &Axis| match axis {
            Axis::Range(first, last) => {
                Some((first.to_biguint().unwrap_or_default(), last.to_biguint()?))
            }
            Axis::Fixed(field) => {
                field.number()?.to_biguint().map(|number| (number.clone(), number))
            }
            Axis::Default => None,
        };
        let Some(sides) = region.0.iter().map(side).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let model = Model::new(game, self.dfa.numeration, meter)?;
        let tracks = model.position.iter().map(|&var| Formula::Natural(Linear::var(var)));
        let domain = Formula::All(tracks.chain([model.domain.clone()]).collect())
            .automaton(self.dfa.numeration, meter)?;
        // By inclusion and exclusion over the corners.
        let count = |dfa: &Dfa| {
            (0..1usize << sides.len()).try_fold(BigInt::ZERO, |total, corner| {
                let bound = |(i, (first, last)): (usize, &(BigUint, BigUint))| {
                    if corner >> i & 1 == 0 {
                        Some(last.clone())
                    } else {
                        (BigInt::from(first.clone()) - 1u8).to_biguint()
                    }
                };
                let Some(bounds) = sides.iter().enumerate().map(bound).collect::<Option<Vec<_>>>()
                else {
                    return Ok(total);
                };
                dfa.count_up_to(&bounds, meter).map(|count| {
                    total + BigInt::from(count) * (1 - 2 * (corner.count_ones() as i32 % 2))
                })
            })
        };
        let (positions, losses) = (count(&domain)?, count(&self.losses(meter)?.dfa)?);
        let corner: Vec<BigUint> = sides.into_iter().map(|(_, last)| last).collect();
        let inside = !domain.solutions(&fixed(&corner), &[], 1, meter)?.is_empty();
        let last = inside
            .then(|| self.value(&corner, meter))
            .transpose()?
            .map(|value| self.verdict(&value));
        let last = last
            .filter(|verdict| of == Quantity::Outcome || verdict.grundy().is_some())
            .map(|verdict| {
                if of == Quantity::Outcome { Verdict::Outcome(verdict.outcome()) } else { verdict }
            });
        Ok(Some(Summary {
            wins: positions - &losses,
            losses,
            draws: BigInt::ZERO,
            largest: None,
            last,
        }))
    }
}
