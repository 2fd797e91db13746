//! The places of a selection, which form a box even where its positions do not.
//!
//! A place has an offset along each range, and that of a list or a text is its number among the
//! [`Sequences`]. For sums, a place has an offset along each param's range, and then the number of the
//! sum, which is a sequence of the numbers of its parts.

use sprague_core::{Error, Meter, Result};
use sprague_rules::{Evaluator, Field, Game, Position};

use super::sequences::{Items, Sequences};
use super::{Domain, Selection};
use crate::fold::Verdict;
use crate::region::{Axis, Region, advance};
use crate::table::Table;

/// Going through this many lists or sums one by one takes minutes, and a search of them takes gigabytes.
const MOST_LISTED: u64 = 100_000_000;
/// A few long lists take as long as many short ones, so their items have a limit too.
const MOST_ITEMS_LISTED: u64 = 10_000_000_000;

impl Domain {
    /// How many values it has, or `u64::MAX` if it has at least that many. The default counts as one.
    pub fn count(&self) -> u64 {
        match self {
            Self::Axis(Axis::Range(first, last)) => {
                (last - first + 1u8).try_into().unwrap_or(u64::MAX)
            }
            Self::Axis(_) => 1,
            Self::Sequences(sequences) => sequences.count(),
        }
    }

    /// The value at an offset, unless that is the default.
    pub fn field(&self, offset: u64) -> Option<Field> {
        match self {
            Self::Axis(Axis::Range(first, _)) => Some(Field::Number(first + offset)),
            Self::Axis(Axis::Fixed(field)) => Some(field.clone()),
            Self::Axis(Axis::Default) => None,
            Self::Sequences(sequences) => Some(sequences.items.field(sequences.nth(offset))),
        }
    }
}

/// The numbering of a selection's positions.
#[derive(Clone, Debug)]
pub struct Places {
    selection: Selection,
    /// How many values each variable has.
    counts: Vec<u64>,
    sums: Option<Sequences>,
}

impl Places {
    /// Numbers the positions of a selection. Unless their [`count`](Self::count) is exact, none of them
    /// may be asked for.
    pub fn of(selection: &Selection) -> Self {
        let counts: Vec<u64> = selection.domains.iter().map(Domain::count).collect();
        let last_part = product(&counts[selection.params..]) - 1;
        // Only the offsets of these items are used. From the least number on, there is room for any count.
        let sums = selection.parts.as_ref().map(|parts| Sequences {
            items: Items::Numbers(i64::MIN, i64::MIN.wrapping_add_unsigned(last_part)),
            lengths: parts.counts.clone(),
            is_unordered: parts.is_unordered,
        });
        Self { selection: selection.clone(), counts, sums }
    }

    /// What is numbered.
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// The sums, if the positions are sums. The offset of an item is the number of a part.
    pub fn sums(&self) -> Option<&Sequences> {
        self.sums.as_ref()
    }

    /// The variables that have an offset of their own in a place.
    pub fn variables(&self) -> impl Iterator<Item = usize> {
        let end = if self.sums.is_some() { self.selection.params } else { self.counts.len() };
        (0..end).filter(|&variable| self.selection.domains[variable].is_range())
    }

    /// How many offsets there are along each side of the box.
    pub fn lengths(&self) -> Vec<u64> {
        let ranges = self.variables().map(|variable| self.counts[variable]);
        ranges.chain(self.sums.as_ref().map(Sequences::count)).collect()
    }

    /// How many places there are, or `u64::MAX` if there are at least that many.
    pub fn count(&self) -> u64 {
        product(&self.lengths())
    }

    /// Fails if there are too many places to go through one by one.
    pub fn check_can_be_listed(&self) -> Result<()> {
        let count = match self.count() {
            ..=MOST_LISTED => return self.check_items_can_be_listed(),
            u64::MAX => "more than 10^19".into(),
            count => count.to_string(),
        };
        Err(Error::out_of_reach(format!(
            "these ranges have {count} positions, and a table of lists, texts or sums has at most \
             10^8; narrow them"
        )))
    }

    fn check_items_can_be_listed(&self) -> Result<()> {
        let longest = |domain: &Domain| match domain {
            Domain::Sequences(sequences) => *sequences.lengths.end() as u64,
            Domain::Axis(_) => 0,
        };
        let in_part = self.selection.domains.iter().map(longest).sum::<u64>().max(1);
        let items = in_part.saturating_mul(self.selection.most_parts() as u64);
        if self.count().saturating_mul(items) <= MOST_ITEMS_LISTED {
            return Ok(());
        }
        Err(Error::out_of_reach(format!(
            "these ranges have {} positions of up to {items} items, and a table has room for at most \
             10^10 items; narrow them",
            self.count()
        )))
    }

    /// The region of a table that has these places. Unless the selection is a box, its axes are offsets.
    pub(super) fn region(&self) -> Region {
        let offsets = |length: u64| Axis::Range(0.into(), (length - 1).into());
        let of_offsets = || Region(self.lengths().into_iter().map(offsets).collect());
        self.selection.as_box().unwrap_or_else(of_offsets)
    }

    /// The place with this number, where the last offset runs fastest.
    pub fn nth(&self, number: u64) -> Vec<u64> {
        nth_place(number, &self.lengths())
    }

    /// The value of each variable but the params in the part with this number, unless that is the default.
    pub fn fields_of_part(&self, number: u64) -> impl Iterator<Item = Option<Field>> {
        let params = self.selection.params;
        let offsets = nth_place(number, &self.counts[params..]);
        self.selection.domains[params..]
            .iter()
            .zip(offsets)
            .map(|(each, offset)| each.field(offset))
    }

    /// The parts at a place. They may be outside the game.
    pub fn parts(
        &self,
        place: &[u64],
        game: &Game,
        evaluator: &mut Evaluator,
    ) -> Result<Vec<Position>> {
        let Selection { domains, params, .. } = &self.selection;
        let mut offsets = place.iter().copied();
        let field =
            |domain: &Domain| domain.field(if domain.is_range() { offsets.next()? } else { 0 });
        let Some(sums) = &self.sums else {
            return Ok(vec![game.complete(domains.iter().map(field).collect(), evaluator)?]);
        };
        let params: Vec<_> = domains[..*params].iter().map(field).collect();
        let part = |number| {
            let fields = params.iter().cloned().chain(self.fields_of_part(number));
            game.complete(fields.collect(), evaluator)
        };
        sums.nth(place[place.len() - 1]).into_iter().map(part).collect()
    }

    /// The parts of every position in a table of these places whose verdict is `wanted`, in order.
    pub fn rows<'a>(
        &'a self,
        table: &'a Table,
        game: &'a Game,
        wanted: impl Fn(Verdict) -> bool + 'a,
    ) -> impl Iterator<Item = (Vec<Position>, Verdict)> + 'a {
        let mut evaluator = Evaluator::new(game, &Meter::default());
        let (mut place, mut has_more) = (vec![0; table.lengths.len()], true);
        std::iter::from_fn(move || {
            while has_more {
                let verdict = table.get(&place).filter(|&verdict| wanted(verdict));
                // A place has a verdict only if its parts were made once before.
                let row = verdict.and_then(|verdict| {
                    Some((self.parts(&place, game, &mut evaluator).ok()?, verdict))
                });
                has_more = advance(&mut place, &table.lengths);
                if row.is_some() {
                    return row;
                }
            }
            None
        })
    }
}

fn product(counts: &[u64]) -> u64 {
    counts.iter().fold(1, |product, &count| product.saturating_mul(count))
}

/// The place with this number in a box of these lengths, where the last offset runs fastest.
pub fn nth_place(mut number: u64, lengths: &[u64]) -> Vec<u64> {
    let mut place = vec![0; lengths.len()];
    for (offset, length) in place.iter_mut().zip(lengths).rev() {
        (number, *offset) = (number / length, number % length);
    }
    place
}
