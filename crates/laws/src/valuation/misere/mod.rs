//! Sums under misère play, from something about each part that does add.

mod quotient;
mod tame;

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Meter, Outcome, Quantity, Result, Work};
use sprague_engine::{Query, Solution, Verdict};
use sprague_rules::{Game, Position};

use super::interface::{Basis, MovesFound, Valuation};
use super::sum::{list_moves, without_moves};
pub use quotient::QuotientClasses;
pub use tame::{ProvedTame, TameClass};

/// The work of finding and adding the class of one part.
const PART_WORK: Work = 100;

/// A way to sort sums into classes that decide their outcomes, and that add.
pub trait Classes: Send + Sync {
    /// What stands for a sum. The default stands for the sum of no parts.
    type Class: Clone + Default;

    /// The game.
    fn game(&self) -> &Arc<Game>;

    /// How sure it is.
    fn basis(&self) -> Basis;

    /// How the classes were found, for people.
    fn method(&self) -> String;

    /// The class of one part. It is out of reach if that is not known.
    fn class(&self, part: &Position, meter: &Meter) -> Result<Self::Class>;

    /// The class of two sums together.
    fn add(&self, first: &Self::Class, second: &Self::Class) -> Self::Class;

    /// Whether the player to move loses the sums of a class.
    fn is_loss(&self, class: &Self::Class) -> bool;

    /// At most `listed` of the moves from `part` that leave a loss, when the other parts have the class `rest`.
    fn winning_moves(
        &self,
        part: &Position,
        rest: &Self::Class,
        listed: usize,
        meter: &Meter,
    ) -> Result<MovesFound>;

    /// The class of a sum.
    fn class_of_sum(&self, parts: &[Position], meter: &Meter) -> Result<Self::Class> {
        let mut total = Self::Class::default();
        for part in parts {
            meter.spend(PART_WORK)?;
            total = self.add(&total, &self.class(part, meter)?);
        }
        Ok(total)
    }

    /// The outcome of the sums of a class.
    fn outcome(&self, class: &Self::Class) -> Outcome {
        if self.is_loss(class) { Outcome::Loss } else { Outcome::Win }
    }

    /// Solves the sum of `parts` and of something else, whose class is `beside`. Only moves in `parts` count.
    fn solve_beside(
        &self,
        parts: &[Position],
        beside: &Self::Class,
        query: Query,
        meter: &Meter,
    ) -> Result<Solution<Position>> {
        // A class may have no inverse, so the rest of the sum is what is before a part and what is after it.
        let mut from_each_place = vec![beside.clone()];
        let classes =
            parts.iter().map(|part| meter.spend(PART_WORK).and_then(|()| self.class(part, meter)));
        let classes = classes.collect::<Result<Vec<_>>>()?;
        for (count, class) in classes.iter().rev().enumerate() {
            from_each_place.push(self.add(class, &from_each_place[count]));
        }
        from_each_place.reverse();

        let outcome = self.outcome(&from_each_place[0]);
        let mut solution = without_moves(Verdict::Outcome(outcome), self.method());
        if outcome == Outcome::Loss {
            solution.move_count = Some(0);
        } else if query.wants_moves() {
            let (mut before, mut rests) = (Self::Class::default(), Vec::new());
            for (class, after) in classes.iter().zip(&from_each_place[1..]) {
                rests.push(self.add(&before, after));
                before = self.add(&before, class);
            }
            let of_part =
                |place: usize, room| self.winning_moves(&parts[place], &rests[place], room, meter);
            solution.move_count = list_moves(parts, query.listed, &mut solution.moves, of_part)?;
        }
        Ok(solution)
    }
}

/// The valuation that some classes give.
pub struct ByClasses<C: ?Sized>(pub Arc<C>);

/// The classes of a game that is tame.
pub type TameClasses = dyn Classes<Class = TameClass>;

impl<C: Classes + ?Sized> Valuation for ByClasses<C> {
    fn game(&self) -> &Arc<Game> {
        self.0.game()
    }

    fn quantity(&self) -> Quantity {
        Quantity::Outcome
    }

    fn basis(&self) -> Basis {
        self.0.basis()
    }

    fn method(&self) -> String {
        self.0.method()
    }

    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        Ok(u8::from(!self.0.is_loss(&self.0.class(position, meter)?)).into())
    }

    fn verdict_of_parts(&self, parts: &[Position], meter: &Meter) -> Result<Verdict> {
        Ok(Verdict::Outcome(self.0.outcome(&self.0.class_of_sum(parts, meter)?)))
    }

    fn solve_in_its_own_way(
        &self,
        parts: &[Position],
        query: Query,
        meter: &Meter,
    ) -> Option<Result<Solution<Position>>> {
        Some(self.0.solve_beside(parts, &C::Class::default(), query, meter))
    }
}
