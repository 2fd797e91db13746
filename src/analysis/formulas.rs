//! The searches for a formula that can answer a question, with the params as they are or as unknowns.

use std::sync::Arc;

use sprague_core::{Meter, Quantity, Result, Work};
use sprague_laws::valuation::{StatedLaw, Translation};
use sprague_laws::{Domain, FormulaSearch};
use sprague_rules::{Game, Position};

/// Examples seldom get well past a param that is larger than this, so it must be an unknown of the law.
pub(super) const LARGEST_FIXED_PARAM: i64 = 12;

/// Every search that has been started for one game.
#[derive(Default)]
pub(super) struct Formulas {
    searches: Vec<Entry>,
}

struct Entry {
    translation: Translation,
    search: FormulaSearch,
}

impl Formulas {
    /// Starts the searches that could give one of the `quantities` at the `asked` positions, unless they
    /// are under way. Returns their places, with the likeliest to succeed first.
    pub(super) fn prepare(
        &mut self,
        game: &Arc<Game>,
        asked: &[Position],
        is_sum: bool,
        quantities: &[Quantity],
        meter: &Meter,
    ) -> Result<Vec<usize>> {
        let mut places = Vec::new();
        let is_of_sums = is_sum && !game.has_grundy_values();
        for params in choices_of_unknowns(game, meter)? {
            let translation = Translation { params, is_of_sums };
            let (translated, asked) =
                match (translation.game(game, meter), translation.sum(game, asked)) {
                    (Ok(translated), Ok(asked)) => (Arc::new(translated), asked),
                    (Err(error), _) if error.is_about_budget() => return Err(error),
                    // Not every sum can be written as a bag.
                    _ => continue,
                };
            let domains = FormulaSearch::domains(&translated, &Domain::default(), &asked, meter)?;
            for &quantity in quantities {
                let is_same = |entry: &Entry| {
                    entry.translation == translation && entry.search.is_for(quantity, &domains)
                };
                places.push(self.searches.iter().position(is_same).unwrap_or_else(|| {
                    let search = FormulaSearch::new(&translated, quantity, domains.clone(), meter)
                        .tested_near(&asked);
                    self.searches.push(Entry { translation: translation.clone(), search });
                    self.searches.len() - 1
                }));
            }
        }
        Ok(places)
    }

    /// Runs the quick stages of a search, or the slow one too. What it finds is a valuation of `game`, which
    /// is proved for the `asked` positions if `proof_work` is enough.
    pub(super) fn pursue(
        &mut self,
        place: usize,
        is_slow: bool,
        proof_work: Work,
        game: &Arc<Game>,
        asked: &[Position],
        meter: &Meter,
    ) -> Result<Option<StatedLaw>> {
        let Entry { search, translation } = &mut self.searches[place];
        let asked = translation.sum(game, asked)?;
        loop {
            // The prover may refute a guess, and the search then goes on.
            let proved = search.prove_around(&asked, proof_work, meter)?;
            let law = proved.unwrap_or_else(|| search.law(None));
            let law = StatedLaw::new(&law, game, translation.clone());
            if law.is_some() || search.has_finished() || !is_slow && search.is_on_last_stage() {
                return Ok(law);
            }
            search.advance(meter)?;
        }
    }
}

/// The sets of params to treat as unknowns, with their values: those that are large, and then all.
fn choices_of_unknowns(game: &Game, meter: &Meter) -> Result<Vec<Vec<(String, i64)>>> {
    let params = game.number_params(meter)?;
    let from = |least: i64| -> Vec<(String, i64)> {
        let chosen = params.iter().filter(|&&(_, value)| value >= least);
        chosen.map(|&(name, value)| (name.to_owned(), value)).collect()
    };
    let mut choices = vec![from(LARGEST_FIXED_PARAM + 1), from(0)];
    choices.dedup();
    // A law that fails for the params as they are will not hold for them all.
    if choices[0].is_empty() {
        choices.truncate(1);
    }
    Ok(choices)
}
