//! The searches for a formula that can answer a question, with the params as they are or as unknowns.

use std::borrow::Cow;
use std::sync::Arc;

use sprague_core::{Meter, Quantity, Result, Work};
use sprague_laws::valuation::StatedLaw;
use sprague_laws::{Domain, FormulaSearch};
use sprague_rules::{Field, Game, Position};

/// Examples seldom get well past a param that is larger than this, so it must be an unknown of the law.
pub(super) const LARGEST_FIXED_PARAM: i64 = 12;

/// Every search that has been started for one game.
#[derive(Default)]
pub(super) struct Formulas {
    searches: Vec<Entry>,
}

struct Entry {
    /// The names of the params that are unknowns, and their values in the game that was asked about.
    unknowns: Vec<String>,
    params: Vec<Field>,
    search: FormulaSearch,
}

impl Formulas {
    /// Starts the searches that could give one of the `quantities` at the `asked` positions, unless they
    /// are under way. Returns their places, with the likeliest to succeed first.
    pub(super) fn prepare(
        &mut self,
        game: &Arc<Game>,
        asked: &[Position],
        quantities: &[Quantity],
        meter: &Meter,
    ) -> Result<Vec<usize>> {
        let mut places = Vec::new();
        for unknowns in choices_of_unknowns(game, meter)? {
            let (unknowns, params): (Vec<String>, Vec<Field>) = unknowns.into_iter().unzip();
            let freed = if unknowns.is_empty() {
                game.clone()
            } else {
                game.with_free_params(&unknowns)?.into()
            };
            let asked = &with_params(&params, asked);
            let domains = FormulaSearch::domains(&freed, &Domain::default(), asked, meter)?;
            for &quantity in quantities {
                let is_same = |entry: &Entry| {
                    entry.unknowns == unknowns && entry.search.is_for(quantity, &domains)
                };
                places.push(self.searches.iter().position(is_same).unwrap_or_else(|| {
                    let search = FormulaSearch::new(&freed, quantity, domains.clone(), meter);
                    let (unknowns, params) = (unknowns.clone(), params.clone());
                    self.searches.push(Entry { unknowns, params, search });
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
        let Entry { search, params, .. } = &mut self.searches[place];
        loop {
            // The prover may refute a guess, and the search then goes on.
            let proved = search.prove_around(&with_params(params, asked), proof_work, meter)?;
            let law = StatedLaw::new(&proved.unwrap_or_else(|| search.law(None)), game, params);
            if law.is_some() || search.has_finished() || !is_slow && search.is_on_last_stage() {
                return Ok(law);
            }
            search.advance(meter)?;
        }
    }
}

/// The positions in the game whose params are variables.
fn with_params<'p>(params: &[Field], positions: &'p [Position]) -> Cow<'p, [Position]> {
    if params.is_empty() {
        return positions.into();
    }
    positions.iter().map(|each| Position([params, &each.0].concat())).collect()
}

/// The sets of params to treat as unknowns, with their values: those that are large, and then all.
fn choices_of_unknowns(game: &Game, meter: &Meter) -> Result<Vec<Vec<(String, Field)>>> {
    let params = game.number_params(meter)?;
    let from = |least: i64| -> Vec<(String, Field)> {
        let chosen = params.iter().filter(|&&(_, value)| value >= least);
        chosen.map(|&(name, value)| (name.to_owned(), Field::Number(value.into()))).collect()
    };
    let mut choices = vec![from(LARGEST_FIXED_PARAM + 1), from(0)];
    choices.dedup();
    // A law that fails for the params as they are will not hold for them all.
    if choices[0].is_empty() {
        choices.truncate(1);
    }
    Ok(choices)
}
