//! Pictures of tables: a scatter plot for one variable, a heat map for two.

mod png;
mod scene;
mod svg;

use std::collections::BTreeSet;
use std::path::Path;

use num_bigint::BigInt;
use sprague_core::{Error, Outcome, Result};
use sprague_engine::{Quantity, Region, Verdict};

use super::{View, names};
use scene::{Anchor, Bitmap, Colour, INK, LETTER, PAPER, Scene};

const LOSS: Colour = [24, 20, 40];
const WIN: Colour = [66, 146, 198];
const PALE_WIN: Colour = [222, 235, 247];
const MARKED_LOSS: Colour = [214, 39, 40];
const DRAW: Colour = [253, 174, 97];
const SCATTER: (u64, u64) = (800, 440);
const MAP: u64 = 768;
const TOP: i64 = 44;
const LEGEND: i64 = 170;

pub(super) struct Plot<'a> {
    path: &'a Path,
    render: fn(&Scene) -> Vec<u8>,
}

/// One side of a plot: its name, and its labels, each at a distance in pixels from the origin.
struct Scale {
    name: String,
    pixels: u64,
    ticks: Vec<(i64, String)>,
}

impl<'a> Plot<'a> {
    /// Refuses what cannot be drawn, before the table is computed.
    pub(super) fn new(path: &'a Path, region: &Region) -> Result<Self> {
        let render = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => png::render,
            Some(extension) if extension == "svg" => svg::render,
            _ => return Err(Error::input("--plot takes a file name that ends in .png or .svg")),
        };
        if !(1..=2).contains(&region.ranges().count()) {
            return Err(Error::input(
                "a plot needs one or two ranges; fix the other variables, as in `y=5`",
            ));
        }
        Ok(Self { path, render })
    }

    pub(super) fn draw(&self, game: &str, view: &View) -> Result<()> {
        let title = format!("{} of {game}", names(view.table.of).1);
        let scene = if view.table.lengths.len() == 1 {
            scatter(&title, view)
        } else {
            heat_map(&title, view)
        };
        crate::cli::output::save(self.path, (self.render)(&scene))
    }
}

/// Where a verdict stands on an axis or on a colour ramp.
fn height(verdict: Verdict) -> i128 {
    match verdict {
        Verdict::Grundy(value) => value.get().into(),
        Verdict::Score(score) => score.first().into(),
        Verdict::Outcome(outcome) => [Outcome::Loss, Outcome::Draw, Outcome::Win]
            .iter()
            .take_while(|&&other| other != outcome)
            .count() as i128,
    }
}

fn extremes(verdicts: impl Iterator<Item = Verdict>) -> (i128, i128) {
    verdicts
        .map(height)
        .fold(None, |known, height| {
            Some(known.map_or((height, height), |(low, high): (i128, i128)| {
                (low.min(height), high.max(height))
            }))
        })
        .unwrap_or((0, 0))
}

/// The pixel in the middle of item `offset`, of `count` items that share `pixels`.
fn centre(offset: u128, count: u128, pixels: u64) -> i64 {
    ((2 * offset + 1) * u128::from(pixels) / (2 * count)) as i64
}

impl Scale {
    /// Ticks at round numbers, for `count` values from `first`. Long numbers become offsets.
    fn new(name: &str, first: &BigInt, count: u128, pixels: u64) -> Self {
        let (name, first) = match i128::try_from(first) {
            Ok(first)
                if first.abs() < 10i128.pow(9)
                    || count > 10u128.pow(8) && first.abs() < 1 << 100 =>
            {
                (name.to_owned(), first)
            }
            _ => (format!("{name} - {first}"), 0),
        };
        let most = if count > 10u128.pow(7) { 5 } else { 8 };
        let steps = (0..38).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
        let step = steps.into_iter().find(|step| count / step <= most).unwrap_or(count);
        let offsets = ((-first).rem_euclid(step as i128) as u128..count).step_by(step as usize);
        let ticks = offsets
            .map(|offset| (centre(offset, count, pixels), (first + offset as i128).to_string()))
            .collect();
        Self { name, pixels, ticks }
    }

    fn of_range(view: &View, range: usize, pixels: u64) -> Self {
        let ranges: Vec<_> = view.table.region.ranges().collect();
        let (variable, first, _) = ranges[range];
        Self::new(
            &view.game.variables[variable].name,
            first,
            view.table.lengths[range].into(),
            pixels,
        )
    }
}

/// A scene with the title and both axes. Returns it with the left edge of the plot.
fn frame(title: &str, across: &Scale, up: &Scale) -> (Scene, i64) {
    let left =
        30 + LETTER * up.ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0) as i64;
    let (width, height) = (across.pixels as i64, up.pixels as i64);
    let (mut scene, bottom) =
        (Scene::new(left + width + LEGEND, TOP + 20 + height + 60), TOP + 20 + height);
    scene.text((left, 18), Anchor::Start, title);
    scene.rectangle((left - 1, bottom - height), (1, height + 1), INK);
    scene.rectangle((left, bottom), (width, 1), INK);
    for (at, label) in &across.ticks {
        scene.rectangle((left + at, bottom), (1, 6), INK);
        scene.text((left + at, bottom + 18), Anchor::Middle, label);
    }
    for (at, label) in &up.ticks {
        scene.rectangle((left - 6, bottom - 1 - at), (6, 1), INK);
        scene.text((left - 10, bottom - 1 - at), Anchor::End, label);
    }
    scene.text((left + width / 2, bottom + 42), Anchor::Middle, &across.name);
    scene.text((10, TOP + 2), Anchor::Start, &up.name);
    (scene, left)
}

fn legend(scene: &mut Scene, entries: impl IntoIterator<Item = (Colour, String)>) {
    let left = scene.size.0 - LEGEND + 20;
    for ((colour, label), top) in entries.into_iter().zip((TOP + 20..).step_by(22)) {
        scene.rectangle((left, top), (14, 14), colour);
        scene.text((left + 22, top + 7), Anchor::Start, &label);
    }
}

fn scatter(title: &str, view: &View) -> Scene {
    let (table, len) = (view.table, view.table.lengths[0]);
    let points = || (0..len).filter_map(|offset| Some((offset, table.get(&[offset])?)));
    let (low, high) = if table.of == Quantity::Outcome {
        (0, 2)
    } else {
        extremes(points().map(|(_, verdict)| verdict))
    };
    let levels = (high - low + 1) as u128;
    let mut up = Scale::new(names(table.of).0, &low.into(), levels, SCATTER.1);
    if table.of == Quantity::Outcome {
        up.ticks
            .iter_mut()
            .zip(["loss", "draw", "win"])
            .for_each(|(tick, word)| tick.1 = word.into());
    }
    let (mut scene, left) = frame(title, &Scale::of_range(view, 0, SCATTER.0), &up);
    let kinds = [(Outcome::Win, WIN), (Outcome::Draw, DRAW), (Outcome::Loss, MARKED_LOSS)];
    let mut shown = Vec::new();
    for (outcome, colour) in kinds {
        let dot = |(offset, verdict): (u64, Verdict)| {
            let up = centre((height(verdict) - low) as u128, levels, SCATTER.1);
            (left + centre(offset.into(), len.into(), SCATTER.0), TOP + 19 + SCATTER.1 as i64 - up)
        };
        let mut dots = BTreeSet::new();
        dots.extend(points().filter(|(_, verdict)| verdict.outcome() == outcome).map(dot));
        shown.extend((!dots.is_empty()).then(|| (colour, outcome.to_string())));
        scene.dots(dots.into_iter().collect(), if len <= 400 { 5 } else { 2 }, colour);
    }
    legend(&mut scene, shown);
    scene
}

fn heat_map(title: &str, view: &View) -> Scene {
    let table = view.table;
    let lengths = [table.lengths[0], table.lengths[1]];
    let [columns, rows] = lengths.map(|len| len.min(MAP));
    // Where positions share a pixel, a loss among them shows: those are what people look for.
    let mut pixels: Vec<Option<Verdict>> = vec![None; (columns * rows) as usize];
    for (x, y) in (0..lengths[0]).flat_map(|x| (0..lengths[1]).map(move |y| (x, y))) {
        let pixel = &mut pixels
            [((rows - 1 - y * rows / lengths[1]) * columns + x * columns / lengths[0]) as usize];
        if pixel.is_none_or(|shown| shown.outcome() != Outcome::Loss) {
            *pixel = table.get(&[x, y]).or(*pixel);
        }
    }
    let on_ramp =
        |verdict: &Verdict| table.of == Quantity::Score || verdict.outcome() != Outcome::Loss;
    let (low, high) = extremes(pixels.iter().flatten().copied().filter(on_ramp));
    let ramp = |height: i128| {
        colorous::VIRIDIS
            .eval_continuous(0.35 + 0.65 * (height - low) as f64 / (high - low).max(1) as f64)
            .as_array()
    };
    let colour = |pixel: &Option<Verdict>| match pixel {
        None => PAPER,
        Some(Verdict::Outcome(Outcome::Win)) => PALE_WIN,
        Some(Verdict::Outcome(Outcome::Draw)) => DRAW,
        Some(verdict) if on_ramp(verdict) => ramp(height(*verdict)),
        Some(_) => LOSS,
    };
    let size = [columns, rows].map(|count| MAP / count * count);
    let (mut scene, left) =
        frame(title, &Scale::of_range(view, 0, size[0]), &Scale::of_range(view, 1, size[1]));
    let bitmap =
        Bitmap { size: (columns as i64, rows as i64), pixels: pixels.iter().map(colour).collect() };
    scene.image((left, TOP + 20), (size[0] as i64, size[1] as i64), bitmap);

    let steps = (high - low).min(8);
    let shades = (0..=steps)
        .map(|i| low + (high - low) * i / steps.max(1))
        .map(|height| (ramp(height), height.to_string()));
    match table.of {
        Quantity::Outcome => legend(
            &mut scene,
            [(LOSS, "loss".into()), (PALE_WIN, "win".into()), (DRAW, "draw".into())],
        ),
        Quantity::Grundy => legend(
            &mut scene,
            [(LOSS, "0, a loss".into())].into_iter().chain(shades.filter(|_| high > 0)),
        ),
        _ => legend(&mut scene, shades),
    }
    scene
}
