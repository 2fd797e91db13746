//! What a question needs from a law.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use sprague_core::{Meter, Quantity, Result};
use sprague_engine::{Axis, Region};
use sprague_rules::{Evaluator, FixedValues, Game, Play, Position};

use super::methods::Asked;

/// A region is not split into more slices than this.
const MOST_SLICES: u64 = 100_000;

/// Whether the outcome will do, when the Grundy value is wanted and is out of reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fallback {
    Never,
    /// It will do if the value would take long.
    IfValueIsSlow,
    /// It will do only if the value cannot be had at all.
    IfValueIsOutOfReach,
}

/// How much of a region would be read from a law, one position at a time.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    EveryPosition,
    FewPositions,
}

/// The positions of a question, as far as laws need to know them.
#[derive(Clone)]
pub(super) struct Demand {
    pub(super) quantity: Quantity,
    pub(super) fallback: Fallback,
    /// The largest value that each variable takes.
    pub(super) corner: Position,
    /// The same for each slice that has some of the positions. It is empty if the game cannot be sliced.
    pub(super) slice_corners: Vec<Position>,
    /// Whether the positions are those of a region, and not the parts of a sum.
    pub(super) is_region: bool,
    /// How many values will be read one by one.
    pub(super) reads: u64,
}

impl Demand {
    /// The demand of some positions. `None` if no law could solve them.
    pub(super) fn of_parts(
        game: &Game,
        Asked { parts, is_sum }: Asked,
        quantity: Quantity,
        fallback: Fallback,
    ) -> Option<Self> {
        // Parts can be added only by their values, whatever is wanted of the whole.
        let (quantity, fallback) =
            if is_sum { (Quantity::Grundy, Fallback::Never) } else { (quantity, fallback) };
        if !can_have_law(game, quantity) {
            return None;
        }
        let mut corner = parts.first()?.clone();
        for part in parts {
            raise_to_cover(&mut corner, part);
        }
        Some(Self {
            quantity,
            fallback,
            corner,
            slice_corners: slice_corners_of_sum(game, parts),
            is_region: false,
            reads: parts.len() as u64,
        })
    }

    /// The demand of every position in a region. `None` if no law could give them.
    pub(super) fn of_region(
        game: &Game,
        region: &Region,
        quantity: Quantity,
        fallback: Fallback,
        reading: Reading,
        meter: &Meter,
    ) -> Result<Option<Self>> {
        if !can_have_law(game, quantity) {
            return Ok(None);
        }
        let last_offsets: Vec<BigInt> =
            region.ranges().map(|(_, first, last)| last - first).collect();
        let evaluator = &mut Evaluator::new(game, meter);
        let corner = region.position_at(last_offsets.iter().cloned(), game, evaluator)?;
        let places: BigInt = last_offsets.iter().map(|offset| offset + 1).product();
        Ok(Some(Self {
            quantity,
            fallback,
            slice_corners: slice_corners_of_region(game, region, &last_offsets, evaluator)?,
            corner,
            is_region: true,
            reads: match reading {
                Reading::EveryPosition => places.to_u64().unwrap_or(u64::MAX),
                // So few cost next to nothing.
                Reading::FewPositions => 0,
            },
        }))
    }

    /// Whether only the corner itself is asked about.
    pub(super) fn is_one_position(&self) -> bool {
        !self.is_region && self.reads == 1
    }

    /// The part of the demand that falls in one slice, whose corner is `corner` in the narrower game.
    pub(super) fn of_slice(&self, corner: Position) -> Self {
        let Self { quantity, fallback, is_region, reads, .. } = *self;
        Self { quantity, fallback, corner, slice_corners: Vec::new(), is_region, reads }
    }
}

/// Whether some kind of law could give this quantity. Without Grundy values, parts cannot be added.
fn can_have_law(game: &Game, quantity: Quantity) -> bool {
    let needs_values = quantity == Quantity::Grundy || game.splits();
    game.is_natural() && game.play != Play::Scoring && (game.has_grundy_values() || !needs_values)
}

fn raise_to_cover(corner: &mut Position, part: &Position) {
    for (largest, field) in corner.0.iter_mut().zip(&part.0) {
        if field > largest {
            *largest = field.clone();
        }
    }
}

/// The far corner of the parts in each slice. There are none if the game cannot be sliced.
fn slice_corners_of_sum(game: &Game, parts: &[Position]) -> Vec<Position> {
    let mut corners: BTreeMap<FixedValues, Position> = BTreeMap::new();
    for part in parts {
        let Some(fixed) = game.fixed_values(part) else { return Vec::new() };
        raise_to_cover(corners.entry(fixed).or_insert_with(|| part.clone()), part);
    }
    corners.into_values().collect()
}

/// The far corner of each slice of a region. There are none unless the slices are few, and each is a box.
fn slice_corners_of_region(
    game: &Game,
    region: &Region,
    last_offsets: &[BigInt],
    evaluator: &mut Evaluator,
) -> Result<Vec<Position>> {
    if !slices_are_boxes(game, region) {
        return Ok(Vec::new());
    }
    let mut corners = Vec::new();
    for offsets in corner_offsets(game, region, last_offsets) {
        let corner = region.position_at(offsets.into_iter(), game, evaluator)?;
        let Some(fixed) = game.fixed_values(&corner) else { return Ok(Vec::new()) };
        // A value past 64 bits cannot be fixed, and the slices along its range would then overlap.
        for (variable, first, last) in region.ranges() {
            if game.never_changes(variable) && first != last && fixed[variable].is_none() {
                return Ok(Vec::new());
            }
        }
        // Where a fixed variable is negative, the slice has no positions.
        if fixed.iter().flatten().all(|&value| value >= 0) {
            corners.push(corner);
        }
    }
    Ok(corners)
}

/// They are not if a variable that never changes has a default which may depend on one that does.
fn slices_are_boxes(game: &Game, region: &Region) -> bool {
    let mut follows_a_changing_range = false;
    for (index, (axis, variable)) in region.0.iter().zip(&game.variables).enumerate() {
        if !game.never_changes(index) {
            follows_a_changing_range |= matches!(axis, Axis::Range(..));
        } else if follows_a_changing_range
            && let (Axis::Default, Some(default)) = (axis, &variable.default)
            && !game.is_constant(default, |_| false)
        {
            return false;
        }
    }
    true
}

/// The place in the region of each slice's far corner. There are none if the slices are too many.
fn corner_offsets(game: &Game, region: &Region, last_offsets: &[BigInt]) -> Vec<Vec<BigInt>> {
    let mut places = vec![last_offsets.to_vec()];
    for (axis, (variable, ..)) in region.ranges().enumerate() {
        if !game.never_changes(variable) {
            continue;
        }
        let last = last_offsets[axis].to_u64().unwrap_or(u64::MAX);
        if last >= MOST_SLICES / places.len() as u64 {
            return Vec::new();
        }
        let with_offset = |place: &Vec<BigInt>, offset: u64| {
            [&place[..axis], &[offset.into()], &place[axis + 1..]].concat()
        };
        places = places
            .iter()
            .flat_map(|place| (0..=last).map(|offset| with_offset(place, offset)))
            .collect();
    }
    places
}
