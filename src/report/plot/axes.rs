//! What both kinds of plot have: scales, a frame and a legend. All lengths are in pixels.

use std::iter::successors;

use num_bigint::BigInt;
use sprague_engine::Verdict;

use super::font::LETTER_WIDTH;
use super::scene::{Anchor, Colour, INK, Point, Scene};
use crate::{Outcome, Table};

/// The room above the plot, for the title and the name of the upright axis.
const TOP_MARGIN: i64 = 64;
/// The room below the plot, for the labels and the name of the level axis.
const BOTTOM_MARGIN: i64 = 60;
/// The room to the left of the plot, beside that which its labels take.
const LEFT_MARGIN: i64 = 30;
/// The room to the right of the plot, for the legend.
const RIGHT_MARGIN: i64 = 170;
const TICK_LENGTH: i64 = 6;
const SWATCH_SIDE: i64 = 14;
const LEGEND_SPACING: i64 = 22;

/// An axis that starts this far from zero is labelled with offsets, which are shorter.
const FAR_START: u128 = 10u128.pow(9);
/// On an axis this long offsets would be no shorter, so it keeps its numbers up to the next limit.
const LONG_AXIS: u128 = 10u128.pow(8);
const FARTHEST_START: u128 = 1 << 100;
/// An axis with more values than this has wide labels, and so fewer of them.
const WIDE_LABELS: u128 = 10u128.pow(7);

pub(super) const DRAW_COLOUR: Colour = [253, 174, 97];

/// Where a verdict stands on an axis or on a colour ramp.
pub(super) fn level(verdict: Verdict) -> i128 {
    match verdict {
        Verdict::Grundy(value) => value.get().into(),
        Verdict::Score(score) => score.first().into(),
        Verdict::Outcome(Outcome::Loss) => 0,
        Verdict::Outcome(Outcome::Draw) => 1,
        Verdict::Outcome(Outcome::Win) => 2,
    }
}

/// The lowest and the highest level.
pub(super) fn extremes(verdicts: impl Iterator<Item = Verdict>) -> (i128, i128) {
    let mut levels = verdicts.map(level);
    let first = levels.next().unwrap_or(0);
    levels.fold((first, first), |(low, high), level| (low.min(level), high.max(level)))
}

/// The pixel in the middle of item `offset`, of `count` items that share `pixels`.
pub(super) fn centre(offset: u128, count: u128, pixels: u64) -> i64 {
    ((2 * offset + 1) * u128::from(pixels) / (2 * count)) as i64
}

/// One axis of a plot.
pub(super) struct Scale {
    name: String,
    pixels: u64,
    /// Each label, after its distance from the origin.
    pub(super) ticks: Vec<(i64, String)>,
}

impl Scale {
    /// Puts ticks at round numbers, for `count` values from `first`.
    pub(super) fn new(name: &str, first: &BigInt, count: u128, pixels: u64) -> Self {
        let limit = if count > LONG_AXIS { FARTHEST_START } else { FAR_START };
        let (name, first) = match i128::try_from(first) {
            Ok(first) if first.unsigned_abs() < limit => (name.to_owned(), first),
            _ => (format!("{name} - {first}"), 0),
        };
        let most_steps = if count > WIDE_LABELS { 5 } else { 8 };
        let powers = successors(Some(1u128), |power| power.checked_mul(10));
        let mut round_numbers = powers.flat_map(|power| [power, 2 * power, 5 * power]);
        let step = round_numbers.find(|step| count / step <= most_steps).unwrap_or(count);
        let first_tick = (-first).rem_euclid(step as i128) as u128;
        let ticks = successors(Some(first_tick), |offset| Some(offset + step))
            .take_while(|&offset| offset < count)
            .map(|offset| (centre(offset, count, pixels), (first + offset as i128).to_string()))
            .collect();
        Self { name, pixels, ticks }
    }

    /// The scale of the table's range number `index`.
    pub(super) fn of_range(table: &Table, index: usize, pixels: u64) -> Self {
        let ranges: Vec<_> = table.table.region.ranges().collect();
        let (variable, first, _) = ranges[index];
        let name = &table.game().0.variables[variable].name;
        Self::new(name, first, table.lengths()[index].into(), pixels)
    }
}

/// Starts a scene with the title and both axes. Returns it with the top left corner of the plot.
pub(super) fn frame(title: &str, across: &Scale, up: &Scale) -> (Scene, Point) {
    let longest_label = up.ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
    let (width, height) = (across.pixels as i64, up.pixels as i64);
    let left = LEFT_MARGIN + LETTER_WIDTH * longest_label as i64;
    let bottom = TOP_MARGIN + height;
    let mut scene = Scene::new(left + width + RIGHT_MARGIN, bottom + BOTTOM_MARGIN);
    scene.text((left, 18), Anchor::Start, title);
    scene.rectangle((left - 1, TOP_MARGIN), (1, height + 1), INK);
    scene.rectangle((left, bottom), (width, 1), INK);
    for (distance, label) in &across.ticks {
        let x = left + distance;
        scene.rectangle((x, bottom), (1, TICK_LENGTH), INK);
        scene.text((x, bottom + 18), Anchor::Middle, label);
    }
    for (distance, label) in &up.ticks {
        let y = bottom - 1 - distance;
        scene.rectangle((left - TICK_LENGTH, y), (TICK_LENGTH, 1), INK);
        scene.text((left - 10, y), Anchor::End, label);
    }
    scene.text((left + width / 2, bottom + 42), Anchor::Middle, &across.name);
    scene.text((10, TOP_MARGIN - 18), Anchor::Start, &up.name);
    (scene, (left, TOP_MARGIN))
}

pub(super) fn add_legend(scene: &mut Scene, entries: Vec<(Colour, String)>) {
    let left = scene.size.0 - RIGHT_MARGIN + 20;
    for (row, (colour, label)) in (0..).zip(entries) {
        let top = TOP_MARGIN + row * LEGEND_SPACING;
        scene.rectangle((left, top), (SWATCH_SIDE, SWATCH_SIDE), colour);
        scene.text((left + LEGEND_SPACING, top + SWATCH_SIDE / 2), Anchor::Start, &label);
    }
}
