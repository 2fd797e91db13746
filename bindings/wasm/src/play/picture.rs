//! A part of a board, as heaps that can be drawn.

use serde::Serialize;
use sprague::play::Match;
use sprague::{Game, Position, editor};
use tsify::Tsify;

use crate::terms::shown;

/// A list with more items than this is not drawn.
const MOST_HEAPS_IN_A_LIST: usize = 20;

#[derive(Clone, Serialize, Tsify)]
pub struct Part {
    /// The part as it is typed, and with its variables named.
    text: String,
    description: String,
    heaps: Vec<Heap>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Heap {
    /// The variable, with the place of an item, such as `rows[2]`.
    name: String,
    stones: u32,
}

/// In a match of several games, the description names the part's own.
pub fn picture_in(play: &Match, part: &sprague::Part) -> Part {
    let drawn = picture(part.game(), part.position());
    if play.games().count() > 1 {
        Part { description: shown(part.describe()), ..drawn }
    } else {
        drawn
    }
}

pub fn picture(game: &Game, part: &Position) -> Part {
    let heap = |name: String, size: i64| Some(Heap { name, stones: size.try_into().ok()? });
    let mut heaps = Vec::new();
    for (place, variable) in editor::variables(game).iter().enumerate() {
        let name = variable.name();
        if variable.is_heap() {
            heaps.extend(part.number(place).and_then(|size| heap(name.into(), size)));
        } else if let Some(items) = part.list(place)
            && items.len() <= MOST_HEAPS_IN_A_LIST
        {
            let item = |(index, &size)| heap(format!("{name}[{index}]"), size);
            heaps.extend(items.iter().enumerate().filter_map(item));
        }
    }
    Part { text: shown(part), description: shown(game.describe(part)), heaps }
}
