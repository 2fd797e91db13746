//! Tame positions, which add as Nim heaps do under misère play.

use std::iter::Sum;
use std::sync::Arc;

use sprague_core::{Error, Genus, MemoryClaim, Meter, Result};
use sprague_rules::{Game, Options};

use super::walk::{MovesById, Visitor, Walk, store};
use crate::graph::{Graph, Moves};
use crate::search::Id;

/// All that matters of a tame position. The default is that of a position with no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tame {
    /// Its Grundy value under normal play.
    pub grundy: u32,
    /// Whether that is its misère value too. Otherwise it is *fickle*: one is 0 and the other 1.
    pub is_firm: bool,
}

impl Tame {
    /// The value of a Nim heap.
    pub(super) fn nim_heap(size: u32) -> Self {
        Self { grundy: size, is_firm: size >= 2 }
    }

    /// The position that has these tame options. `None` if it is wild.
    pub(super) fn with_options(options: &[Self]) -> Option<Self> {
        if options.is_empty() {
            return Some(Self::default());
        }
        let grundy = mex(options.iter().map(|option| option.grundy.into())) as u32;
        let misere_value = mex(options.iter().map(|option| option.misere_value().into())) as u32;
        let is_firm = grundy == misere_value;
        (is_firm || grundy + misere_value == 1).then_some(Self { grundy, is_firm })
    }

    fn misere_value(self) -> u32 {
        if self.is_firm { self.grundy } else { self.grundy ^ 1 }
    }

    pub(super) fn genus(self) -> Genus {
        Genus::of_tame(self.grundy.into(), self.is_firm)
    }
}

/// Conway's theorem: a sum of tame positions is tame, and is firm if any of them is.
impl Sum for Tame {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |total, part| Self {
            grundy: total.grundy ^ part.grundy,
            is_firm: total.is_firm || part.is_firm,
        })
    }
}

/// The least natural number that is none of the values.
pub(super) fn mex(values: impl Iterator<Item = u64> + Clone) -> u64 {
    let mut is_seen = vec![false; values.clone().count()];
    for value in values {
        if let Some(is_seen) = usize::try_from(value).ok().and_then(|value| is_seen.get_mut(value))
        {
            *is_seen = true;
        }
    }
    is_seen.iter().take_while(|&&is_seen| is_seen).count() as u64
}

/// Positions that are tame, with all that play can reach from them.
pub struct TameTable {
    game: Arc<Game>,
    walk: Walk,
    values: Vec<Tame>,
    claim: MemoryClaim,
}

impl TameTable {
    /// An empty table, for a game with no ending conditions whose sides have the same moves.
    pub fn new(game: &Arc<Game>, meter: &Meter) -> Self {
        let claim = meter.claim("the search");
        Self { game: game.clone(), walk: Walk::new(meter), values: Vec::new(), claim }
    }

    /// The game.
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// How many positions have been met.
    pub fn position_count(&self) -> usize {
        self.walk.len()
    }

    /// The value of a position, if it is in the table.
    pub fn get(&self, key: &[i64]) -> Option<Tame> {
        self.walk.finished(key).map(|id| self.values[id as usize])
    }

    /// Adds positions. It is out of reach if play can repeat, or can reach a wild position.
    pub fn insert(&mut self, keys: &[Vec<i64>], meter: &Meter) -> Result<()> {
        let moves = Moves::new(&self.game, meter);
        let mut visitor = Taming { moves, values: &mut self.values, claim: &mut self.claim };
        keys.iter().try_for_each(|key| self.walk.finish(key, &mut visitor).map(drop))
    }
}

struct Taming<'a> {
    moves: Moves<'a>,
    values: &'a mut Vec<Tame>,
    claim: &'a mut MemoryClaim,
}

impl Visitor for Taming<'_> {
    fn expand(&mut self, key: &[i64], options: &mut Options) -> Result<()> {
        self.moves.expand(key, options)
    }

    fn finish(&mut self, id: Id, key: &[i64], moves: MovesById) -> Result<()> {
        let value_of = |parts: &[Id]| parts.iter().map(|&part| self.values[part as usize]).sum();
        match Tame::with_options(&moves.iter().map(value_of).collect::<Vec<_>>()) {
            Some(value) => store(self.values, id, value, self.claim),
            None => Err(Error::out_of_reach(format!("{} is wild", self.moves.describe(key)))),
        }
    }
}
