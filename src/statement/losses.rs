//! From a case to one like it with the other outcome. Random cases nearly all win, and a program that always
//! says so would pass on them.

use sprague_core::Work;
use sprague_engine::Query;
use sprague_rules::format::{Entry, Form, Section};
use sprague_rules::{Position, Sum};

use super::cases::Case;
use super::edit::{packed, unpacked};
use super::fill::Purpose;
use super::input::Block;
use super::maker::Maker;
use crate::{Quantity, Result};

/// Each way gets this much work, which is a few hundredths of a second, and more for a long case.
const LEAST_WORK: Work = 1 << 25;
const WORK_A_WORD: Work = 5000;
/// This many moves are looked at for one that stays within the limits.
const MOVES_LISTED: usize = 4;
/// The moves of a sum of more parts than this are sought in this many of them.
const FEW_PARTS: usize = 16;
/// This many changes of one number are tried, or as many as have the second figure of words in all.
const NUDGES: usize = 32;
const WORDS_NUDGED: usize = 1 << 16;
/// One in so many of those changes sets its number to zero.
const NUDGES_FOR_A_ZERO: u64 = 8;

/// Makes some blocks that may have the wanted outcome. They need not keep to the limits.
type Way<'f> = fn(&mut Maker<'f>, &Block, &Case) -> Result<Vec<Block>>;

/// How many ways there are, and the place of the one that also leads from a loss to a win.
pub(super) const WAYS: usize = 4;
const NUDGING: usize = 1;
/// A way that has failed this often in a row gets only one turn in so many.
const MOST_FAILURES: u32 = 4;
const TURNS_BETWEEN_RETRIES: u64 = 64;

/// How well one way to a loss has done in this game.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    turns: u64,
    work: Work,
    successes: u64,
    failures_in_a_row: u32,
}

impl Record {
    fn note(&mut self, work: Work, has_succeeded: bool) {
        self.work += work;
        self.successes += u64::from(has_succeeded);
        self.failures_in_a_row = if has_succeeded { 0 } else { self.failures_in_a_row + 1 };
    }

    fn work_a_success(&self) -> Work {
        self.work / (self.successes + 1)
    }
}

impl<'f> Maker<'f> {
    pub(super) fn depth_of_cases(&self) -> usize {
        self.filler.walk.format.sections.len() - 1
    }

    fn section(&self) -> &'f Section {
        &self.filler.walk.format.sections[self.depth_of_cases()]
    }

    /// A case that is like `block` and has the wanted outcome, if one is found soon. The blocks around it
    /// must have been entered.
    pub(super) fn with_outcome(
        &mut self,
        block: &Block,
        case: &Case,
        loses: bool,
    ) -> Result<Option<Block>> {
        let ways: [Way; WAYS] =
            [Self::by_symmetry, Self::nudged, Self::at_next_loss, Self::after_moves];
        let mut order: Vec<usize> = if loses { (0..WAYS).collect() } else { vec![NUDGING] };
        order.sort_by_key(|&way| self.records[way].work_a_success());
        for way in order {
            let record = &mut self.records[way];
            record.turns += 1;
            if loses
                && record.failures_in_a_row >= MOST_FAILURES
                && !record.turns.is_multiple_of(TURNS_BETWEEN_RETRIES)
            {
                continue;
            }
            let before = self.meter.spent();
            let found = self.try_way(ways[way], block, case, loses)?;
            if loses {
                self.records[way].note(self.meter.spent() - before, found.is_some());
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        self.try_way(Self::smaller_draws, block, case, loses)
    }

    fn try_way(
        &mut self,
        way: Way<'f>,
        block: &Block,
        case: &Case,
        loses: bool,
    ) -> Result<Option<Block>> {
        let (meter, allowance) =
            (self.meter.clone(), LEAST_WORK + WORK_A_WORD * block.size() as Work);
        let search =
            || way(self, block, case).and_then(|blocks| self.first_with_outcome(&blocks, loses));
        match meter.attempt(allowance, search) {
            Err(error) if error.is_about_budget() => Err(error),
            found => Ok(found.ok().flatten().flatten()),
        }
    }

    fn first_with_outcome(&mut self, edited: &[Block], loses: bool) -> Result<Option<Block>> {
        for block in edited {
            if let Some(block) = self.filler.repaired(self.depth_of_cases(), block)?
                && self.solve_entered()?.1 == loses
            {
                return Ok(Some(block));
            }
        }
        Ok(None)
    }

    /// The block after each of some winning moves.
    fn after_moves(&mut self, block: &Block, case: &Case) -> Result<Vec<Block>> {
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
        let mut cases: Vec<Case> = sum.keys(game).take(FEW_PARTS * FEW_PARTS).map(alone).collect();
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
    fn at_next_loss(&mut self, block: &Block, case: &Case) -> Result<Vec<Block>> {
        let (game, format) = (self.filler.walk.game, self.filler.walk.format);
        let mut blocks = Vec::new();
        if !game.is_numeric() || case.sum.as_ref().is_none_or(|sum| sum.part_count(game) != 1) {
            return Ok(blocks);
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
        blocks.extend(
            found.into_iter().filter_map(|position| self.with_parts(block, 0, &[position])),
        );
        Ok(blocks)
    }

    /// The block with its numbers xoring to zero, and with its parts or items in equal pairs. Many games are Nim
    /// in disguise, and in many the second player can copy the first.
    fn by_symmetry(&mut self, block: &Block, _: &Case) -> Result<Vec<Block>> {
        let (section, mut total) = (self.section(), 0);
        let is_free = |entry: &Entry| self.filler.purposes[entry.name] == Purpose::Value;
        let (mut balanced, mut paired) = (block.clone(), block.clone());
        balanced.change_values(section, &mut |entry, numbers| {
            total = numbers
                .iter()
                .filter(|_| is_free(entry))
                .fold(total, |total, number| total ^ number);
        });
        balanced.change_values(section, &mut |entry, numbers| {
            if let Some(number) =
                numbers.iter_mut().find(|number| is_free(entry) && **number ^ total < **number)
            {
                *number ^= std::mem::take(&mut total);
            }
        });
        match section.parts() {
            Some(parts) => {
                paired.parts = Some(Sum(in_pairs(&block.rows(parts).collect::<Vec<_>>())).into())
            }
            None => paired.change_values(section, &mut |entry, numbers| {
                if !matches!(entry.form, Form::Number(_)) {
                    *numbers = in_pairs(&numbers.chunks(entry.form.width()).collect::<Vec<_>>());
                }
            }),
        }
        Ok(vec![balanced, paired])
    }

    /// The block with one number changed a little, in several ways. The ends of a row often matter most.
    fn nudged(&mut self, block: &Block, _: &Case) -> Result<Vec<Block>> {
        let (section, mut count) = (self.section(), 0);
        block.clone().change_values(section, &mut |_, numbers| count += numbers.len());
        let mut blocks = Vec::new();
        for turn in 0..NUDGES.min(WORDS_NUDGED / count.max(1) + 2).min(count * NUDGES) {
            let rng = &mut self.filler.rng;
            let anywhere = rng.index(count);
            let mut place =
                rng.choose(&[0, 1.min(count - 1), count - 1, anywhere, anywhere]) as isize;
            let change = (turn as i64 / 2 + 1) * if turn % 2 == 0 { -1 } else { 1 };
            let (is_least, mut nudged) = (rng.uniform(1..=NUDGES_FOR_A_ZERO) == 1, block.clone());
            nudged.change_values(section, &mut |entry, numbers| {
                if let Some(number) =
                    usize::try_from(place).ok().and_then(|place| numbers.get_mut(place))
                {
                    *number = match &entry.form {
                        Form::Word { letters, .. } => u32::from(rng.choose(letters)).into(),
                        _ if is_least => 0,
                        _ => number.saturating_add(change),
                    };
                }
                place -= numbers.len() as isize;
            });
            blocks.push(nudged);
        }
        Ok(blocks)
    }

    /// New draws of falling size, since small cases have both outcomes.
    fn smaller_draws(&mut self, block: &Block, _: &Case) -> Result<Vec<Block>> {
        let (size, mut blocks) = (self.filler.size, Vec::new());
        let mut drawn = Ok(None);
        for turn in 0..NUDGES.min(WORDS_NUDGED / block.size().max(1) + 2) as u32 {
            self.filler.size.numbers =
                (size.numbers * (NUDGES as u32 - turn) / NUDGES as u32).max(2);
            self.filler.size.is_extreme = false;
            drawn = self.filler.draw(self.depth_of_cases());
            let Ok(found) = &mut drawn else { break };
            blocks.extend(found.take());
        }
        self.filler.size = size;
        drawn.map(|_| blocks)
    }
}

/// Makes every second item a copy of the one before, and drops an odd one out.
fn in_pairs(items: &[&[i64]]) -> Vec<i64> {
    items.chunks_exact(2).flat_map(|pair| [pair[0], pair[0]].concat()).collect()
}
