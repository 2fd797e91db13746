//! A position as offsets from the start of its ranges. In this form it is drawn, ordered and shrunk.

use std::ops::RangeInclusive;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use sprague_engine::{Axis, Domain, Selection};
use sprague_rules::{Field, Position};

/// For each range, the offsets of its items. A number is one item.
pub(super) type Offsets = Vec<Vec<BigUint>>;

/// One position or sum of a selection.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Choice {
    pub(super) params: Offsets,
    pub(super) parts: Vec<Offsets>,
}

impl Choice {
    /// Every offset: those of the params, and then those of each part.
    pub(super) fn offsets(&self) -> impl Iterator<Item = &BigUint> {
        self.params.iter().chain(self.parts.iter().flatten()).flatten()
    }

    /// How many parts, numbers and letters it has.
    pub(super) fn length(&self) -> usize {
        self.parts.len() + self.offsets().count()
    }

    /// A measure that grows with its length and with its numbers.
    pub(super) fn size(&self) -> BigUint {
        self.offsets().sum::<BigUint>() + self.length()
    }
}

/// The limits of one range.
pub(super) struct Bounds {
    variable: usize,
    /// The number at offset 0. For letters it is 0.
    pub(super) first: BigInt,
    pub(super) last_offset: BigUint,
    pub(super) lengths: RangeInclusive<usize>,
    is_unordered: bool,
}

impl Bounds {
    fn of(variable: usize, domain: &Domain) -> Option<Self> {
        let (first, last_offset, lengths, is_unordered) = match domain {
            Domain::Axis(Axis::Range(first, last)) => {
                (first.clone(), (last - first).into_parts().1, 1..=1, false)
            }
            Domain::Axis(_) => return None,
            Domain::Sequences(sequences) => {
                let first = sequences.items.field([0]);
                let first = if let Field::List(items) = first { items[0] } else { 0 };
                let last_offset = sequences.items.last_offset().into();
                (first.into(), last_offset, sequences.lengths.clone(), sequences.is_unordered)
            }
        };
        Some(Self { variable, first, last_offset, lengths, is_unordered })
    }

    /// The number at an offset.
    pub(super) fn number(&self, offset: &BigUint) -> BigInt {
        &self.first + BigInt::from(offset.clone())
    }

    /// The offset of a number, if that is within the bounds.
    pub(super) fn offset(&self, number: &BigInt) -> Option<BigUint> {
        (number - &self.first).to_biguint().filter(|offset| *offset <= self.last_offset)
    }
}

/// All the choices of a selection.
pub(super) struct Choices<'a> {
    pub(super) selection: &'a Selection,
    pub(super) params: Vec<Bounds>,
    /// The ranges of one part.
    pub(super) part: Vec<Bounds>,
    pub(super) part_counts: RangeInclusive<usize>,
}

impl<'a> Choices<'a> {
    pub(super) fn of(selection: &'a Selection) -> Self {
        let domains = selection.domains.iter().enumerate();
        let bounds = domains.filter_map(|(variable, domain)| Bounds::of(variable, domain));
        let (params, part) = bounds.partition(|bounds| bounds.variable < selection.params);
        let part_counts = selection.parts.as_ref().map_or(1..=1, |parts| parts.counts.clone());
        Self { selection, params, part, part_counts }
    }

    /// The shortest choice, with every offset at 0.
    pub(super) fn least(&self) -> Choice {
        let parts = vec![least_offsets(&self.part); *self.part_counts.start()];
        Choice { params: least_offsets(&self.params), parts }
    }

    /// Every offset of a choice with its bounds, in the order of [`Choice::offsets`].
    pub(super) fn offsets_mut<'c>(
        &'c self,
        choice: &'c mut Choice,
    ) -> impl Iterator<Item = (&'c mut BigUint, &'c Bounds)> {
        let of_parts = choice.parts.iter_mut().flat_map(|part| part.iter_mut().zip(&self.part));
        let ranges = choice.params.iter_mut().zip(&self.params).chain(of_parts);
        ranges.flat_map(|(items, bounds)| items.iter_mut().map(move |offset| (offset, bounds)))
    }

    /// The same choice with whatever has no order sorted, so that equal positions have equal choices.
    pub(super) fn sorted(&self, mut choice: Choice) -> Choice {
        for (items, bounds) in
            choice.parts.iter_mut().flat_map(|part| part.iter_mut().zip(&self.part))
        {
            if bounds.is_unordered {
                items.sort_unstable();
            }
        }
        if self.selection.parts.as_ref().is_some_and(|parts| parts.is_unordered) {
            // A table has the parts in this order, and a condition on the whole sum may depend on it.
            choice.parts.sort_by(|a, b| by_length(a).cmp(by_length(b)));
        }
        choice
    }

    /// The value of each variable in one part, unless that is its default.
    pub(super) fn fields(&self, params: &Offsets, part: &Offsets) -> Vec<Option<Field>> {
        let mut ranges = params.iter().chain(part).zip(self.params.iter().chain(&self.part));
        let field = |domain: &Domain| match domain {
            Domain::Axis(Axis::Range(..)) => {
                let (items, bounds) = ranges.next()?;
                Some(Field::Number(bounds.number(&items[0])))
            }
            Domain::Axis(_) => domain.field(0),
            Domain::Sequences(sequences) => {
                let (items, bounds) = ranges.next()?;
                let mut offsets: Vec<u64> = items.iter().filter_map(BigUint::to_u64).collect();
                if bounds.is_unordered {
                    offsets.sort_unstable();
                }
                Some(sequences.items.field(offsets))
            }
        };
        self.selection.domains.iter().map(field).collect()
    }

    /// The choice that has the same value as these parts along every range, if there is one.
    pub(super) fn locate(&self, parts: &[Position]) -> Option<Choice> {
        if !self.part_counts.contains(&parts.len()) {
            return None;
        }
        let offsets = |ranges: &[Bounds], part: &Position| -> Option<Offsets> {
            ranges
                .iter()
                .map(|bounds| self.locate_items(bounds, &part.0[bounds.variable]))
                .collect()
        };
        Some(Choice {
            params: offsets(&self.params, &parts[0])?,
            parts: parts.iter().map(|part| offsets(&self.part, part)).collect::<Option<_>>()?,
        })
    }

    fn locate_items(&self, bounds: &Bounds, field: &Field) -> Option<Vec<BigUint>> {
        let items = match &self.selection.domains[bounds.variable] {
            Domain::Sequences(sequences) => {
                sequences.items.offsets(field)?.into_iter().map(BigUint::from).collect()
            }
            Domain::Axis(_) => vec![bounds.offset(field.number()?)?],
        };
        if bounds.lengths.contains(&items.len()) { Some(items) } else { None }
    }
}

/// The fewest items that each range allows, all at offset 0.
pub(super) fn least_offsets(ranges: &[Bounds]) -> Offsets {
    ranges.iter().map(|bounds| vec![BigUint::ZERO; *bounds.lengths.start()]).collect()
}

fn by_length(part: &Offsets) -> impl Iterator<Item = (usize, &Vec<BigUint>)> {
    part.iter().map(|items| (items.len(), items))
}
