//! Random choices, of a size that the caller sets.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use sprague_engine::Selection;

use super::choice::{Bounds, Choices, Offsets};
use crate::random::Rng;

/// A scale is the percentage of the bits of a range that a draw may use. This one uses them all.
pub(super) const FULL_SCALE: u64 = 100;
/// Where items are meant to repeat, they have at most this many different values.
const FEW_VALUES: u64 = 4;

/// How the items of one input are drawn. Uniform ones would hardly ever be equal, small or in order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Uniform,
    /// Each item has a scale of its own.
    MixedSizes,
    FewValues,
    Sorted,
}

const STYLES: [Style; 6] = {
    use Style::{FewValues, MixedSizes, Sorted, Uniform};
    [Uniform, Uniform, Uniform, MixedSizes, FewValues, Sorted]
};

/// What the parts of one random input have in common.
pub(super) struct Sketch<'a> {
    choices: &'a Choices<'a>,
    pub(super) params: Offsets,
    pub(super) part_count: usize,
    /// With `None`, each list is as long as it may be.
    length_scale: Option<u64>,
    item_scale: u64,
    style: Style,
    /// The values that each range of a part draws from, if they are to be few.
    values: Offsets,
}

impl<'a> Sketch<'a> {
    /// A sketch of up to this scale. At the full scale, one in four has the greatest lengths.
    pub(super) fn new(choices: &'a Choices, scale: u64, rng: &mut Rng) -> Self {
        let is_longest = scale == FULL_SCALE && rng.uniform(1..=4) == 1;
        // Lengths and items have their own scales, so that long lists of small items come up.
        let mut own_scale = || if rng.flip() { scale } else { rng.uniform(1..=scale) };
        let (param_scale, item_scale) = (own_scale(), own_scale());
        let length_scale = if is_longest { None } else { Some(own_scale()) };
        let param = |bounds: &Bounds| vec![offset(&bounds.last_offset, param_scale, rng)];
        let params = choices.params.iter().map(param).collect();
        let few = |bounds: &Bounds| {
            let count = rng.uniform(1..=FEW_VALUES);
            (0..count).map(|_| offset(&bounds.last_offset, item_scale, rng)).collect()
        };
        let values = choices.part.iter().map(few).collect();
        let part_count = length(&choices.part_counts, length_scale, rng);
        let style = rng.choose(&STYLES);
        Self { choices, params, part_count, length_scale, item_scale, style, values }
    }

    /// Draws one part.
    pub(super) fn part(&self, rng: &mut Rng) -> Offsets {
        let items = |(bounds, values): (&Bounds, &Vec<BigUint>)| {
            let lengths = self.choices.lengths_among(self.part_count, bounds);
            let count = length(&lengths, self.length_scale, rng);
            let mut items: Vec<_> = (0..count).map(|_| self.item(bounds, values, rng)).collect();
            if self.style == Style::Sorted {
                items.sort_unstable();
            }
            items
        };
        self.choices.part.iter().zip(&self.values).map(items).collect()
    }

    fn item(&self, bounds: &Bounds, values: &[BigUint], rng: &mut Rng) -> BigUint {
        let scale = match self.style {
            Style::FewValues => return values[rng.index(values.len())].clone(),
            Style::MixedSizes => rng.uniform(1..=self.item_scale),
            Style::Uniform | Style::Sorted => self.item_scale,
        };
        offset(&bounds.last_offset, scale, rng)
    }
}

impl Choices<'_> {
    /// The lengths of a range in a sum of so many parts. Together they keep to the most items of one list.
    pub(super) fn lengths_among(&self, parts: usize, bounds: &Bounds) -> RangeInclusive<usize> {
        let (shortest, longest) = (*bounds.lengths.start(), *bounds.lengths.end());
        shortest..=longest.min(Selection::MOST_ITEMS / parts).max(shortest)
    }
}

fn length(lengths: &RangeInclusive<usize>, scale: Option<u64>, rng: &mut Rng) -> usize {
    let Some(scale) = scale else { return *lengths.end() };
    let spare = BigUint::from(lengths.end() - lengths.start());
    lengths.start() + offset(&spare, scale, rng).to_usize().unwrap_or(0)
}

/// Draws an offset up to `last`, with only `scale` percent of its bits, but at least one.
fn offset(last: &BigUint, scale: u64, rng: &mut Rng) -> BigUint {
    let most = last >> (last.bits() * (FULL_SCALE - scale) / FULL_SCALE);
    match most.to_u64() {
        Some(most) if most < u64::MAX => rng.uniform(0..=most).into(),
        _ => rng.below(&(most + 1u8)),
    }
}
