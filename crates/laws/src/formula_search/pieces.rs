//! Laws of positions that fall apart: the value of a list is the xor of the values of its pieces.
//!
//! If that is so, a piece's value is the mex over the moves from a list that has no other piece. So the
//! pieces can be tabulated far beyond the lists that a search could solve, and their own law is about
//! plain numbers.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use sprague_core::wording::joined;
use sprague_core::{Error, Meter, Quantity, Result, Work};
use sprague_engine::Explorer;
use sprague_rules::Game;
use sprague_rules::ir::Shape;

use super::cuts::{Cut, Piece, cuts};
use super::{Guess, Material};
use crate::fit::{
    Binding, Cost, Effort, Fitted, Fitter, Operations, Phrase, Target, Vocabulary, mistakes,
};
use crate::form::Form;
use crate::guess::formula::Formula;
use crate::guess::period::{Periodic, find_pattern};

/// Pieces of one number are tabulated up to each of these sizes in turn, and those of two up to the smaller.
const SINGLE_SIZES: [i64; 6] = [16, 32, 64, 128, 256, 512];
const PAIR_SIZES: [i64; 3] = [12, 24, 48];
/// The pieces are tabulated for this many values of the variables that never change.
const MOST_SETTINGS: usize = 12;
/// The work for one way to cut, and that for one word of a list that a move leaves.
const WORK_A_CUT: Work = 1 << 31;
const WORD_WORK: Work = 12;
/// A piece's value may wait for those of this many others in a chain.
const DEEPEST: usize = 100;
/// What the xor over the pieces adds to the cost of their law, and the cost of a period.
const XOR_COST: Cost = 8;
const PERIOD_COST: Cost = 30;

pub(super) fn guess(material: &Material) -> Result<Option<Guess>> {
    let Material { game, subject, meter, .. } = *material;
    let is_fixed = |&variable: &usize| game.never_changes(variable);
    let changing: Vec<usize> = (0..game.variables.len()).filter(|each| !is_fixed(each)).collect();
    let &[list] = &changing[..] else { return Ok(None) };
    if subject.quantity != Quantity::Grundy || game.variables[list].shape == Shape::Number {
        return Ok(None);
    }
    for cut in cuts(&game.variables[list], subject.survey) {
        let explorer = Explorer::new(game, Quantity::Grundy, meter);
        let mut table = PieceTable { cut: &cut, list, explorer, values: HashMap::default(), meter };
        match meter.attempt(WORK_A_CUT, || table.law(material)) {
            Ok(Some(Some(guess))) => return Ok(Some(guess)),
            Err(error) if error.is_about_budget() => return Err(error),
            // The rules may fail at a list of one piece, which is then no way to cut.
            _ => {}
        }
    }
    Ok(None)
}

/// The values of the variables that never change.
type Setting = Vec<i64>;

struct PieceTable<'a> {
    cut: &'a Cut,
    /// The place of the list among the variables. All the others are numbers.
    list: usize,
    explorer: Explorer<'a>,
    values: HashMap<(Setting, Piece), i64>,
    meter: &'a Meter,
}

impl PieceTable<'_> {
    fn law(&mut self, material: &Material) -> Result<Option<Guess>> {
        let Material { game, examples, .. } = *material;
        let mut settings: Vec<Setting> = Vec::new();
        for (key, value) in
            examples.by_size(|verdict| verdict.grundy().unwrap_or_default().get() as i64)
        {
            if self.total(key, 0)? != value {
                return Ok(None);
            }
            let (setting, _) = self.split(key);
            if settings.len() < MOST_SETTINGS && !settings.contains(&setting) {
                settings.push(setting);
            }
        }
        let Some(Fitted { phrase, cost }) = self.law_of_a_piece(&settings, material)? else {
            return Ok(None);
        };
        let phrase = Phrase::whole(
            format!("xor([{} {}])", phrase.above(Binding::Conditional), self.cut.clauses),
            format!("the xor, over {}, of {}", self.cut.words, phrase.words),
        );
        let form = Arc::new(Formula::of_phrase(game, phrase, Quantity::Grundy)?);
        Ok(Some(Guess { form, cost: cost + XOR_COST }))
    }

    /// Fits a law to ever larger tables, until one that was fitted to the last table holds in the next.
    fn law_of_a_piece(
        &mut self,
        settings: &[Setting],
        material: &Material,
    ) -> Result<Option<Fitted>> {
        let Material { game, subject, most_cost, meter, .. } = *material;
        let mut names: Vec<&str> = game.variables.iter().map(|each| each.name.as_str()).collect();
        names.remove(self.list);
        names.extend(self.cut.names.iter().map(String::as_str));
        let piece_game = &Game::parse("a piece", &format!("position {}", joined(names, ", ")))?;
        let vocabulary = &Vocabulary::new(piece_game, subject.survey, &[], Operations::All, meter)?;
        let (target, effort) = (Target::Number, Effort::QUICK);
        let fitter = Fitter {
            game: piece_game,
            vocabulary,
            target,
            effort,
            most_cost,
            largest_exception: Some(i64::MAX),
            meter,
        };

        let is_single = self.cut.names.len() == 1;
        let (mut law, mut is_exhausted): (Option<Fitted>, _) = (None, false);
        for &size in if is_single { &SINGLE_SIZES[..] } else { &PAIR_SIZES[..] } {
            let rows = self.rows(settings, size)?;
            let examples: Vec<_> = rows.iter().map(|(key, value)| (&key[..], *value)).collect();
            if let Some(law) = law.take()
                && mistakes(piece_game, &law.phrase.text, target, &examples, meter)?.is_empty()
            {
                return Ok(Some(law));
            }
            // A period is believed only if it holds for most of its table, so it needs no further test.
            if piece_game.variables.len() == 1
                && size > SINGLE_SIZES[2]
                && let Some(period) = period(piece_game, &examples, meter)?
            {
                return Ok(Some(period));
            }
            // Where no formula fits a small table, none fits a larger one.
            if !is_exhausted {
                law = fitter.fit(&examples)?;
                is_exhausted = law.is_none();
            }
        }
        Ok(None)
    }

    /// Each setting with each piece up to a size, and its value.
    fn rows(&mut self, settings: &[Setting], size: i64) -> Result<Vec<(Vec<i64>, i64)>> {
        let is_single = self.cut.names.len() == 1;
        let places = if is_single { 0..1 } else { 0..size };
        let mut rows = Vec::new();
        for piece in places.flat_map(|place| (0..size).map(move |size| Piece { place, size })) {
            for setting in settings {
                let numbers =
                    if is_single { &[piece.size][..] } else { &[piece.place, piece.size] };
                rows.push(([setting, numbers].concat(), self.value(setting, piece, 0)?));
            }
        }
        Ok(rows)
    }

    /// A key's numbers that never change, and its items.
    fn split<'k>(&self, key: &'k [i64]) -> (Setting, &'k [i64]) {
        let (items, after) = key[self.list + 1..].split_at(key[self.list] as usize);
        ([&key[..self.list], after].concat(), items)
    }

    /// The xor of the values of a position's pieces.
    fn total(&mut self, key: &[i64], depth: usize) -> Result<i64> {
        self.meter.spend(WORD_WORK * key.len() as Work)?;
        let (setting, items) = self.split(key);
        let mut total = 0;
        for piece in (self.cut.pieces)(items) {
            total ^= self.value(&setting, piece, depth)?;
        }
        Ok(total)
    }

    fn value(&mut self, setting: &Setting, piece: Piece, depth: usize) -> Result<i64> {
        if let Some(&value) = self.values.get(&(setting.clone(), piece)) {
            return Ok(value);
        }
        if depth == DEEPEST || piece.size < 0 {
            return Err(Error::out_of_reach("the pieces do not get smaller"));
        }
        let items = (self.cut.alone)(piece);
        let (before, after) = setting.split_at(self.list);
        let key = [before, &[items.len() as i64], &items, after].concat();
        let mut options = HashSet::default();
        for parts in self.explorer.moves(&key)? {
            let mut total = 0;
            for part in parts {
                total ^= self.total(&part, depth + 1)?;
            }
            options.insert(total);
        }
        let mex = (0..).find(|value| !options.contains(value)).unwrap_or(0);
        self.values.insert((setting.clone(), piece), mex);
        Ok(mex)
    }
}

fn period(piece_game: &Game, examples: &[(&[i64], i64)], meter: &Meter) -> Result<Option<Fitted>> {
    let values: Vec<u32> = examples.iter().map(|&(_, value)| value as u32).collect();
    let Some(pattern) = find_pattern(&values, Quantity::Grundy, meter)? else { return Ok(None) };
    let form = Periodic::new(&piece_game.variables[0].name, Quantity::Grundy, pattern, |size| {
        values[size as usize]
    });
    let words = format!("values that have {}", form.name());
    let phrase = |text| Phrase { text, words, binding: Binding::Conditional };
    Ok(form.expression().map(|text| Fitted { phrase: phrase(text), cost: PERIOD_COST }))
}
