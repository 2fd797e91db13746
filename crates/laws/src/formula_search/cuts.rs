//! The ways to cut a list or a text into pieces that may be independent games.

use sprague_rules::Variable;
use sprague_rules::ir::Shape;

use crate::survey::{Survey, text_literal};

/// The edges of a row act like walls that are up to this many places outside it.
const WIDEST_MARGIN: usize = 2;
/// This letter is the wall in a text whose rules name only one letter.
const OTHER_LETTER: char = '|';

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    /// This is 0 if all the pieces of one size are alike.
    pub(super) place: i64,
    pub(super) size: i64,
}

type Cutting = dyn Fn(&[i64]) -> Vec<Piece>;

/// One way to cut.
pub(super) struct Cut {
    /// The clauses that go through the pieces, in the rule language, and the names that they give a
    /// piece's place and size, or only its size.
    pub(super) clauses: String,
    pub(super) names: Vec<String>,
    pub(super) words: String,
    /// The pieces of some items. Those that plainly have no move may be left out.
    pub(super) pieces: Box<Cutting>,
    /// Items in which this piece is the only one with a move.
    pub(super) alone: Box<dyn Fn(Piece) -> Vec<i64>>,
}

/// Every way to cut this variable, the simplest first.
pub(super) fn cuts(variable: &Variable, survey: &Survey) -> Vec<Cut> {
    let cutter = Cutter { list: &variable.name, x: &survey.item_name, i: &survey.place_name };
    let mut cuts = Vec::new();
    match variable.shape {
        Shape::Bag => {
            cuts.push(cutter.items());
            cuts.extend([(0, 0), (0, 1), (-1, 1)].map(|(floor, width)| cutter.gaps(floor, width)));
        }
        Shape::List => {
            cuts.push(cutter.items());
            for (marked, other) in [(1, 0), (0, 1)] {
                let mark = Mark {
                    code: marked,
                    other,
                    text: marked.to_string(),
                    row: format!("[{marked}]"),
                };
                cuts.extend(cutter.of_marks(&mark));
            }
            cuts.extend([false, true].map(|is_reversed| cutter.placed_items(is_reversed)));
            cuts.extend([(0, 0), (0, 1), (-1, 1)].map(|(floor, width)| cutter.gaps(floor, width)));
        }
        _ => {
            for &letter in &survey.letters {
                let others = survey.letters.iter().copied().find(|&other| other != letter);
                let [code, other] =
                    [letter, others.unwrap_or(OTHER_LETTER)].map(|c| u32::from(c).into());
                let text = text_literal(&[letter]);
                cuts.extend(cutter.of_marks(&Mark { code, other, row: text.clone(), text }));
            }
        }
    }
    cuts
}

/// A letter or a number that stands for a coin or for a free cell.
struct Mark {
    code: i64,
    /// What stands where it does not.
    other: i64,
    /// The mark in the rule language, and a row of that mark alone.
    text: String,
    row: String,
}

/// The names of the list, of an item and of a place.
struct Cutter<'a> {
    list: &'a str,
    x: &'a str,
    i: &'a str,
}

fn of_size(size: i64) -> Piece {
    Piece { place: 0, size }
}

fn with_places(sizes: impl Iterator<Item = i64>) -> Vec<Piece> {
    let pieces = (0..).zip(sizes).map(|(place, size)| Piece { place, size });
    pieces.filter(|piece| piece.size != 0).collect()
}

fn reversed_if(is_reversed: bool, mut items: Vec<i64>) -> Vec<i64> {
    if is_reversed {
        items.reverse();
    }
    items
}

impl Cutter<'_> {
    fn items(&self) -> Cut {
        let Self { list, x, .. } = self;
        Cut {
            clauses: format!("for {x} in {list}"),
            names: vec![x.to_string()],
            words: format!("each item {x}"),
            pieces: Box::new(|items| items.iter().copied().map(of_size).collect()),
            alone: Box::new(|piece| vec![piece.size]),
        }
    }

    /// The list and the end that places are counted from, in the rule language and in words.
    fn counted_from(&self, is_reversed: bool) -> (String, &'static str) {
        if is_reversed {
            (format!("reversed({})", self.list), "end")
        } else {
            (self.list.into(), "start")
        }
    }

    fn placed_items(&self, is_reversed: bool) -> Cut {
        let (Self { x, i, .. }, (list, end)) = (self, self.counted_from(is_reversed));
        Cut {
            clauses: format!("for ({i}, {x}) in enumerate({list})"),
            names: vec![i.to_string(), x.to_string()],
            words: format!("each item {x} that is {i} places from the {end}"),
            pieces: Box::new(move |items| {
                with_places(reversed_if(is_reversed, items.to_vec()).into_iter())
            }),
            alone: Box::new(move |Piece { place, size }| {
                reversed_if(is_reversed, [vec![0; place as usize], vec![size]].concat())
            }),
        }
    }

    /// The free room below each item, where each item is `width` wide and none goes below `floor + width`.
    fn gaps(&self, floor: i64, width: i64) -> Cut {
        let Self { list, x, i } = self;
        let mut gaps = format!("reversed(gaps([{floor}] + {list}))");
        if width != 0 {
            gaps = format!("[{x} - {width} for {x} in {gaps}]");
        }
        Cut {
            clauses: format!("for ({i}, {x}) in enumerate({gaps})"),
            names: vec![i.to_string(), x.to_string()],
            words: format!("the room {x} below each item that has {i} items above it"),
            pieces: Box::new(move |items| {
                let floored = [&[floor], items].concat();
                with_places(floored.windows(2).rev().map(|pair| pair[1] - pair[0] - width))
            }),
            alone: Box::new(move |Piece { place, size }| {
                (1..=place + 1).map(|count| floor + size + count * width).collect()
            }),
        }
    }

    fn of_marks(&self, mark: &Mark) -> Vec<Cut> {
        let coins = [false, true].map(|is_reversed| self.coins(mark, is_reversed));
        (0..=WIDEST_MARGIN).map(|margin| self.runs(mark, margin)).chain(coins).collect()
    }

    /// Each mark is a coin, as in a game of turning them over.
    fn coins(&self, &Mark { code, other, ref text, .. }: &Mark, is_reversed: bool) -> Cut {
        let (Self { x, i, .. }, (list, end)) = (self, self.counted_from(is_reversed));
        Cut {
            clauses: format!("for ({i}, {x}) in enumerate({list}) if {x} == {text}"),
            names: vec![i.to_string()],
            words: format!("each {text} that is {i} places from the {end}"),
            pieces: Box::new(move |items| {
                let placed = (0..).zip(reversed_if(is_reversed, items.to_vec()));
                placed.filter(|&(_, item)| item == code).map(|(place, _)| of_size(place)).collect()
            }),
            alone: Box::new(move |piece| {
                reversed_if(is_reversed, [vec![other; piece.size as usize], vec![code]].concat())
            }),
        }
    }

    /// Each run of the mark is a piece, once the row has `margin` more marks at each end.
    fn runs(&self, &Mark { code, other, ref text, ref row }: &Mark, margin: usize) -> Cut {
        let Self { list, x, .. } = self;
        let (mut padded, mut words) =
            (list.to_string(), format!("the length {x} of each run of {text}"));
        if margin > 0 {
            let edge = if margin == 1 { row.clone() } else { format!("{row} * {margin}") };
            padded = format!("{edge} + {list} + {edge}");
            words += &format!(", with {margin} more at each end of the row");
        }
        Cut {
            clauses: format!("for {x} in run_lengths({padded}, {text})"),
            names: vec![x.to_string()],
            words,
            pieces: Box::new(move |items| {
                let edge = vec![code; margin];
                let padded = [&edge, items, &edge].concat();
                let runs = padded.split(|&item| item != code).filter(|run| !run.is_empty());
                runs.map(|run| of_size(run.len() as i64)).collect()
            }),
            alone: Box::new(move |piece| {
                [vec![other], vec![code; piece.size as usize], vec![other]].concat()
            }),
        }
    }
}
