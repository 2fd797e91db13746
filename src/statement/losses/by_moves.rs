//! The ways to a loss that ask the solver: for a winning move, or for the next loss in a row of positions.

use sprague_engine::Query;
use sprague_rules::format::Entry;
use sprague_rules::{Position, Sum};

use crate::statement::cases::Case;
use crate::statement::edit::{packed, unpacked};
use crate::statement::input::Block;
use crate::statement::maker::Maker;
use crate::{Quantity, Result};

/// This many moves are looked at for one that stays within the limits.
const MOVES_LISTED: usize = 4;
/// A sum of more parts than this is long.
const FEW_PARTS: usize = 16;
/// The moves of a long sum are sought in this many of its parts.
const PARTS_SEARCHED: usize = 256;

impl Maker<'_> {
    /// The block after each of some winning moves.
    pub(super) fn after_moves(&mut self, block: &Block, case: &Case) -> Result<Vec<Block>> {
        let game = self.filler.walk.game;
        let Some(sum) = &case.sum else { return Ok(Vec::new()) };
        let moves = if sum.part_count(game) > FEW_PARTS && game.has_grundy_values() {
            self.moves_of_long_sum(case, sum)?
        } else {
            let (context, sum) = self.solver.context_of(case)?;
            let query = Query { outcome_only: true, listed: MOVES_LISTED, lengths: false };
            context
                .good_moves(&sum, query)?
                .0
                .into_iter()
                .map(|each| (each.part, each.to))
                .collect()
        };
        Ok(moves.iter().filter_map(|(part, to)| self.with_parts(block, *part, to)).collect())
    }

    /// Moves from a few parts. Without a law to list those, a part is replaced by any other of the right value.
    fn moves_of_long_sum(&mut self, case: &Case, sum: &Sum) -> Result<Vec<(usize, Vec<Position>)>> {
        let game = self.filler.walk.game;
        let alone =
            |key: &[i64]| Case { params: case.params.clone(), sum: Some(Sum(key.to_vec()).into()) };
        let mut cases: Vec<Case> = sum.keys(game).take(PARTS_SEARCHED).map(alone).collect();
        cases.push(case.clone());
        let quantity = std::mem::replace(&mut self.solver.quantity, Quantity::Grundy);
        let known = self.solver.solve(&cases);
        self.solver.quantity = quantity;
        let mut values: Vec<u64> =
            known?.iter().map(|known| known.verdict.grundy().unwrap_or_default().get()).collect();
        let (total, mut moves) = (values.pop().unwrap_or(0), Vec::new());
        for (part, &value) in values.iter().enumerate() {
            if let Some(other) = values.iter().position(|&other| other == value ^ total) {
                moves.push((
                    part,
                    cases[other].sum.iter().flat_map(|sum| sum.positions(game)).collect(),
                ));
            } else if value ^ total < value {
                let (context, alone) = self.solver.context_of(&cases[part])?;
                moves.extend(
                    context
                        .moves_to(&alone, value ^ total, MOVES_LISTED)?
                        .into_iter()
                        .map(|to| (part, to)),
                );
            }
            if moves.len() >= MOVES_LISTED {
                break;
            }
        }
        Ok(moves)
    }

    /// The block with one part replaced by some others, as far as the input can say so.
    fn with_parts(&self, block: &Block, part: usize, positions: &[Position]) -> Option<Block> {
        let (format, section) = (self.filler.walk.format, self.section());
        let with_fields = |entries: &[&Entry], words: &[i64], position: &Position| {
            let mut record = unpacked(entries.iter().copied(), words);
            // Any params that have been freed come first.
            let fields = &position.0[position.0.len() - format.fields.len()..];
            for (&(name, _), field) in format.fields.iter().zip(fields) {
                let Some(place) = entries.iter().position(|entry| entry.name == name) else {
                    continue;
                };
                record[place].clear();
                field.value()?.encode(&mut record[place]);
                record[place].drain(..usize::from(field.number().is_none()));
            }
            Some(packed(entries.iter().copied(), &record))
        };
        let Some(parts) = section.parts() else {
            let [position] = positions else { return None };
            let values =
                with_fields(&section.entries().collect::<Vec<_>>(), &block.values, position)?;
            return Some(Block { values, ..block.clone() });
        };
        let (entries, mut words) = (parts.entries.iter().collect::<Vec<_>>(), Vec::new());
        for (place, row) in block.rows(parts).enumerate() {
            if place != part {
                words.extend_from_slice(row);
                continue;
            }
            for position in positions {
                words.extend(with_fields(&entries, row, position)?);
            }
        }
        Some(Block { parts: Some(Sum(words).into()), ..block.clone() })
    }

    /// The block with one variable at the next loss from half of its value, which finds even a rare start.
    pub(super) fn at_next_loss(&mut self, block: &Block, case: &Case) -> Result<Vec<Block>> {
        let (game, format) = (self.filler.walk.game, self.filler.walk.format);
        if !game.is_numeric() || case.sum.as_ref().is_none_or(|sum| sum.part_count(game) != 1) {
            return Ok(Vec::new());
        }
        let (context, sum) = self.solver.context_of(case)?;
        let params = sum.0.len() - format.fields.len();
        let mut follows = vec![false; params];
        follows.extend(format.fields.iter().map(|(_, default)| default.is_some()));
        let mut found = Vec::new();
        for variable in (params..sum.0.len()).rev().filter(|&variable| !follows[variable]) {
            let mut start = sum.0.clone();
            start[variable] /= 2;
            if let Some(loss) =
                context.next_loss(&Sum(start.clone()), variable, i64::MAX, &follows)?
            {
                start[variable] = loss;
                found.push(Position::of_numbers(start));
            }
        }
        Ok(found.into_iter().filter_map(|loss| self.with_parts(block, 0, &[loss])).collect())
    }
}
