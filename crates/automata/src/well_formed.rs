//! The words whose every track is a number's own digits.

use sprague_core::{Meter, Result};

use crate::numeration::Restriction;
use crate::{Dfa, Numeration, Var};

impl Dfa {
    /// Accepts all numbers on these tracks, which is every word that is well formed.
    pub(crate) fn any_numbers(
        numeration: Numeration,
        tracks: Vec<Var>,
        meter: &Meter,
    ) -> Result<Self> {
        // The state has each track's restriction in a byte. No automaton has 16 tracks.
        let step = |state: &Option<u128>, _, digits: &[u8]| {
            let Some(mut restrictions) = state.map(u128::to_le_bytes) else { return Ok(None) };
            for (restriction, &digit) in restrictions.iter_mut().zip(digits) {
                let before: Restriction = *restriction;
                let Some(after) = numeration.restriction_after(before, digit) else {
                    return Ok(None);
                };
                *restriction = after;
            }
            Ok(Some(u128::from_le_bytes(restrictions)))
        };
        Self::build(numeration, tracks, Some(0), step, Option::is_some, meter)
    }

    /// Accepts the well-formed numbers that this accepts, or with `negate` those that it does not.
    pub fn well_formed(&self, negate: bool, meter: &Meter) -> Result<Self> {
        let verdicts = if negate { self.flipped(meter)? } else { self.clone() };
        if self.numeration.is_positional() {
            return Ok(verdicts);
        }
        let numbers = Self::any_numbers(self.numeration, self.tracks.clone(), meter)?;
        // This keeps the tracks in their order, which a product would sort.
        let step = |&(own, form): &(u32, u32), letter: usize, _: &[u8]| {
            let form = numbers.row(form as usize)[letter];
            let is_ruined = !numbers.is_accepting(form as usize);
            Ok((if is_ruined { 0 } else { verdicts.row(own as usize)[letter] }, form))
        };
        let accepts = |&(own, form): &(u32, u32)| {
            verdicts.is_accepting(own as usize) && numbers.is_accepting(form as usize)
        };
        Self::build(self.numeration, self.tracks.clone(), (0, 0), step, accepts, meter)
    }
}
