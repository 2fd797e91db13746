//! A table of two ranges, with a colour for each position.

use sprague_engine::Verdict;

use super::axes::{DRAW_COLOUR, Scale, add_legend, extremes, frame, level};
use super::scene::{Bitmap, Colour, PAPER, Scene};
use crate::{Outcome, Quantity, Table};

/// The most pixels along each side.
const SIDE: u64 = 768;
const LOSS_COLOUR: Colour = [24, 20, 40];
const WIN_COLOUR: Colour = [222, 235, 247];
/// The darkest part of the ramp is left out, since it would look like a loss.
const RAMP_START: f64 = 0.35;
const MOST_LEGEND_STEPS: i128 = 8;

pub(super) fn draw(title: &str, table: &Table) -> Scene {
    let columns = table.lengths()[0].min(SIDE);
    let rows = table.lengths()[1].min(SIDE);
    let cells = downsample(table, columns, rows);
    let is_on_ramp = |verdict: &Verdict| {
        table.quantity() == Quantity::Score || verdict.outcome() != Outcome::Loss
    };
    let (low, high) = extremes(cells.iter().flatten().copied().filter(is_on_ramp));
    let ramp = Ramp { low, high };
    let colour = |cell: &Option<Verdict>| match cell {
        None => PAPER,
        Some(Verdict::Outcome(Outcome::Win)) => WIN_COLOUR,
        Some(Verdict::Outcome(Outcome::Draw)) => DRAW_COLOUR,
        Some(verdict) if is_on_ramp(verdict) => ramp.colour(level(*verdict)),
        Some(_) => LOSS_COLOUR,
    };
    let bitmap =
        Bitmap { size: (columns as i64, rows as i64), pixels: cells.iter().map(colour).collect() };

    // Every cell gets the same whole number of pixels.
    let (width, height) = (SIDE / columns * columns, SIDE / rows * rows);
    let (mut scene, corner) =
        frame(title, &Scale::of_range(table, 0, width), &Scale::of_range(table, 1, height));
    scene.image(corner, (width as i64, height as i64), bitmap);
    add_legend(&mut scene, legend(table.quantity(), &ramp));
    scene
}

/// The verdict of each cell, row by row from the top. Where positions share a cell, a loss among them
/// shows, since those are what people look for.
fn downsample(table: &Table, columns: u64, rows: u64) -> Vec<Option<Verdict>> {
    let (width, height) = (table.lengths()[0], table.lengths()[1]);
    let mut cells: Vec<Option<Verdict>> = vec![None; (columns * rows) as usize];
    for x in 0..width {
        let column = x * columns / width;
        for y in 0..height {
            let row = rows - 1 - y * rows / height;
            let cell = &mut cells[(row * columns + column) as usize];
            if cell.is_none_or(|shown| shown.outcome() != Outcome::Loss) {
                *cell = table.table.get(&[x, y]).or(*cell);
            }
        }
    }
    cells
}

fn legend(quantity: Quantity, ramp: &Ramp) -> Vec<(Colour, String)> {
    match quantity {
        Quantity::Outcome => vec![
            (LOSS_COLOUR, "loss".into()),
            (WIN_COLOUR, "win".into()),
            (DRAW_COLOUR, "draw".into()),
        ],
        Quantity::Grundy => {
            let mut entries = vec![(LOSS_COLOUR, "0, a loss".into())];
            if ramp.high > 0 {
                entries.extend(ramp.samples());
            }
            entries
        }
        _ => ramp.samples().collect(),
    }
}

/// The colours of the levels from `low` to `high`.
struct Ramp {
    low: i128,
    high: i128,
}

impl Ramp {
    fn colour(&self, level: i128) -> Colour {
        let span = (self.high - self.low).max(1) as f64;
        let place = RAMP_START + (1.0 - RAMP_START) * (level - self.low) as f64 / span;
        colorous::VIRIDIS.eval_continuous(place).as_array()
    }

    /// Evenly spaced levels, each with its colour.
    fn samples(&self) -> impl Iterator<Item = (Colour, String)> {
        let span = self.high - self.low;
        let steps = span.min(MOST_LEGEND_STEPS);
        (0..=steps).map(move |step| {
            let level = self.low + span * step / steps.max(1);
            (self.colour(level), level.to_string())
        })
    }
}
