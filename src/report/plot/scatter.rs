//! A table of one range, with a dot for each position.

use std::collections::BTreeSet;

use super::axes::{DRAW_COLOUR, Scale, add_legend, centre, extremes, frame, level};
use super::scene::{Colour, Scene};
use crate::report::names::quantity_key;
use crate::{Outcome, Quantity, Table};

const WIDTH: u64 = 800;
const HEIGHT: u64 = 440;
/// More dots than this are drawn small, so that they do not run together.
const MOST_LARGE_DOTS: u64 = 400;
/// Losses come last, so that they are drawn on top.
const COLOURS: [(Outcome, Colour); 3] =
    [(Outcome::Win, [66, 146, 198]), (Outcome::Draw, DRAW_COLOUR), (Outcome::Loss, [214, 39, 40])];
/// The outcomes in the order of their levels.
const OUTCOME_LABELS: [&str; 3] = ["loss", "draw", "win"];

pub(super) fn draw(title: &str, table: &Table) -> Scene {
    let length = table.lengths()[0];
    let points = || (0..length).filter_map(|offset| Some((offset, table.table.get(&[offset])?)));
    let is_of_outcomes = table.quantity() == Quantity::Outcome;
    let (low, high) =
        if is_of_outcomes { (0, 2) } else { extremes(points().map(|(_, verdict)| verdict)) };
    let levels = (high - low + 1) as u128;
    let mut up = Scale::new(quantity_key(table.quantity()), &low.into(), levels, HEIGHT);
    if is_of_outcomes {
        for ((_, label), word) in up.ticks.iter_mut().zip(OUTCOME_LABELS) {
            *label = word.into();
        }
    }
    let (mut scene, (left, top)) = frame(title, &Scale::of_range(table, 0, WIDTH), &up);
    let bottom = top + HEIGHT as i64 - 1;
    let side = if length <= MOST_LARGE_DOTS { 5 } else { 2 };
    let mut legend = Vec::new();
    for (outcome, colour) in COLOURS {
        let mut dots = BTreeSet::new();
        for (offset, verdict) in points().filter(|(_, verdict)| verdict.outcome() == outcome) {
            let x = left + centre(offset.into(), length.into(), WIDTH);
            let y = bottom - centre((level(verdict) - low) as u128, levels, HEIGHT);
            dots.insert((x, y));
        }
        if !dots.is_empty() {
            legend.push((colour, outcome.to_string()));
        }
        scene.dots(dots.into_iter().collect(), side, colour);
    }
    add_legend(&mut scene, legend);
    scene
}
