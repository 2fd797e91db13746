//! The classes of tame positions, from a table or from a proof.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::wording::counted;
use sprague_core::{Error, Genus, Meter, Result};
use sprague_engine::misere::TameTable;
use sprague_prover::misere::Tameness;
use sprague_rules::{Game, Position};

use super::Classes;
use crate::valuation::interface::{Basis, MovesFound, Valuation, moves_where};

/// Where only some of the moves to a value win, this many more than are to be listed are looked through.
const SPARE_MOVES: usize = 1000;

/// All that matters of a tame sum. It loses if it is firm with the value 0, or fickle with the value 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TameClass {
    grundy: BigUint,
    is_firm: bool,
}

impl TameClass {
    /// Conway's theorem: a sum of tame positions is tame, and is firm if any of them is.
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        Self { grundy: &self.grundy ^ &other.grundy, is_firm: self.is_firm || other.is_firm }
    }

    /// The genus. It is out of reach if the Grundy value passes 64 bits.
    pub fn genus(&self) -> Result<Genus> {
        let grundy = u64::try_from(&self.grundy).map_err(|_| {
            Error::out_of_reach("the sum is tame, but a genus holds only values of up to 64 bits")
        })?;
        Ok(Genus::of_tame(grundy, self.is_firm))
    }

    fn is_loss(&self) -> bool {
        self.grundy == u8::from(!self.is_firm).into()
    }
}

impl Classes for TameTable {
    type Class = TameClass;

    fn game(&self) -> &Arc<Game> {
        TameTable::game(self)
    }

    fn basis(&self) -> Basis {
        Basis::Computed
    }

    fn method(&self) -> String {
        let positions = counted(self.position_count(), "position");
        format!("Conway's genus, since a search of {positions} found each to be tame")
    }

    fn class(&self, part: &Position, _: &Meter) -> Result<TameClass> {
        let tame = self.get(&part.key()?);
        let tame = tame.ok_or_else(|| Error::out_of_reach("a part is not known to be tame"))?;
        Ok(TameClass { grundy: tame.grundy.into(), is_firm: tame.is_firm })
    }

    fn add(&self, first: &TameClass, second: &TameClass) -> TameClass {
        first.plus(second)
    }

    fn is_loss(&self, class: &TameClass) -> bool {
        class.is_loss()
    }

    fn winning_moves(
        &self,
        part: &Position,
        rest: &TameClass,
        listed: usize,
        meter: &Meter,
    ) -> Result<MovesFound> {
        let wins = |to: &[Position]| Ok(self.class_of_sum(to, meter)?.plus(rest).is_loss());
        moves_where(TameTable::game(self), part, listed, meter, &wins)
    }
}

/// A game that is proved to be tame.
pub struct ProvedTame {
    /// The proof.
    pub tameness: Tameness,
    /// The Grundy values of the same rules under normal play.
    pub values: Arc<dyn Valuation>,
}

impl Classes for ProvedTame {
    type Class = TameClass;

    fn game(&self) -> &Arc<Game> {
        self.tameness.theorem().game()
    }

    fn basis(&self) -> Basis {
        match self.values.basis() {
            Basis::Proved(_) => Basis::Proved(self.tameness.theorem().clone()),
            less_sure => less_sure,
        }
    }

    fn method(&self) -> String {
        format!(
            "Conway's genus, since the game is proved tame by {}; its Grundy values are from {}",
            self.tameness.theorem().argument(),
            self.values.method()
        )
    }

    fn class(&self, part: &Position, meter: &Meter) -> Result<TameClass> {
        let grundy = self.values.value(part, meter)?;
        Ok(TameClass { is_firm: !self.tameness.is_fickle(part, &grundy), grundy })
    }

    fn add(&self, first: &TameClass, second: &TameClass) -> TameClass {
        first.plus(second)
    }

    fn is_loss(&self, class: &TameClass) -> bool {
        class.is_loss()
    }

    fn winning_moves(
        &self,
        part: &Position,
        rest: &TameClass,
        listed: usize,
        meter: &Meter,
    ) -> Result<MovesFound> {
        if rest.is_firm {
            return self.values.moves_to(part, &rest.grundy, listed, meter);
        }
        // The rest is fickle. So a move wins if it leaves a firm 0 in all, or a fickle 1.
        let mut winning = MovesFound { moves: Vec::new(), count: Some(0) };
        for target in [rest.grundy.clone(), &rest.grundy ^ BigUint::from(1u8)] {
            let found =
                self.values.moves_to(part, &target, listed.saturating_add(SPARE_MOVES), meter)?;
            if found.count != Some(found.moves.len() as u64) {
                winning.count = None;
            }
            for to in found.moves {
                if self.class_of_sum(&to, meter)?.plus(rest).is_loss() {
                    winning.moves.push(to);
                }
            }
        }
        winning.count = winning.count.and(Some(winning.moves.len() as u64));
        winning.moves.truncate(listed);
        Ok(winning)
    }
}
