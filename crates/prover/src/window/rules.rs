//! What the repeated window supposes of the rules, as sentences for automata.

use std::sync::Arc;

use sprague_automata::{Formula, Linear, Numeration, Var};
use sprague_core::{Meter, Result, Work};
use sprague_rules::Game;
use sprague_rules::ir::Comparison::{self, AtLeast, Equal, Greater, Less};

use crate::domain::upper_bounds;
use crate::sentences::{Model, add_multiple, compare, differ};

/// A row has at most this many cells, and a move takes at most this much from the heap.
const WIDEST_ROW: u64 = 1 << 12;
const LONGEST_REACH: u64 = 1 << 20;
/// The side variables' ranges are widened this many times, to hold all that moves lead to.
const MOST_WIDENINGS: usize = 8;
/// A game in which no variable is shown to be small most likely has several heaps, whose moves may need a
/// vast automaton. It is given up after this much work.
const WORK_FOR_AN_UNLIKELY_GAME: Work = 1 << 26;
/// The variables of an option, and the spare ones, are numbered from here, far above any that rules need.
const FIRST_OPTION_VAR: Var = 1 << 28;
const FIRST_SPARE_VAR: Var = 1 << 29;

/// A game whose moves never fail, never raise the heap, and keep the side variables below their `ends`.
pub(super) struct SideRules {
    pub(super) game: Arc<Game>,
    pub(super) heap: usize,
    /// For each side variable, the number after its last value. The heap's is 1.
    pub(super) ends: Vec<u64>,
    /// The side variables that `where` does not keep below their ends.
    pub(super) limited: Vec<usize>,
    /// The most that a move takes from the heap.
    pub(super) reach: u64,
    model: Model,
    /// Says that the option's variables are the result of a move from the position's.
    is_move: Formula,
}

fn option(variable: usize) -> Var {
    FIRST_OPTION_VAR + variable as Var
}

fn versus(var: Var, comparison: Comparison, number: u64) -> Result<Formula> {
    compare(comparison, &Linear::var(var), &Linear::of(number as i64))
}

impl SideRules {
    /// `None` if the rules are not of this kind.
    pub(super) fn of(game: &Arc<Game>, meter: &Meter) -> Result<Option<Self>> {
        if !game.is_natural() || game.splits() || game.variables.len() < 2 {
            return Ok(None);
        }
        let bounds = upper_bounds(game, meter)?;
        let start =
            |variable: usize| game.variables[variable].default.as_ref()?.literal()?.try_into().ok();
        let first_end =
            |variable: usize| bounds[variable].or(start(variable).map(|value: u64| value + 1));
        let ends: Vec<Option<u64>> = (0..bounds.len()).map(first_end).collect();
        // The heap is the first variable that neither `where` nor a default shows to be small.
        let Some(heap) = ends.iter().position(Option::is_none) else { return Ok(None) };
        let model = Model::new(game, Numeration::BINARY, meter)?;
        model.rule_out_failures(meter)?;
        let is_move = if ends.iter().any(Option::is_some) {
            move_relation(&model, meter)?
        } else {
            meter.attempt(WORK_FOR_AN_UNLIKELY_GAME, || move_relation(&model, meter))?.flatten()
        };
        let Some(is_move) = is_move else { return Ok(None) };
        let limited =
            (0..ends.len()).filter(|&each| each != heap && bounds[each].is_none()).collect();
        let ends = ends.into_iter().map(|end| end.unwrap_or(1)).collect();
        let mut rules = Self { game: game.clone(), heap, ends, limited, reach: 0, model, is_move };
        // A variable that starts at 0 and that moves do not reset is most likely a second heap.
        for &side in &rules.limited {
            if rules.ends[side] == 1
                && rules.end_of(&Linear::var(option(side)), rules.is_move.clone(), meter)?.is_none()
            {
                return Ok(None);
            }
        }
        if !rules.widen(meter)? {
            return Ok(None);
        }
        let (from, to) = (Linear::var(heap as Var), Linear::var(option(heap)));
        let raises = Formula::All(vec![rules.moves_in_rows()?, compare(Greater, &to, &from)?]);
        if raises.is_satisfiable(Numeration::BINARY, meter)? {
            return Ok(None);
        }
        let Some(end) =
            rules.end_of(&add_multiple(&from, -1, &to)?, rules.moves_in_rows()?, meter)?
        else {
            return Ok(None);
        };
        rules.reach = end.saturating_sub(1);
        Ok((rules.reach <= LONGEST_REACH).then_some(rules))
    }

    fn sides(&self) -> impl Iterator<Item = usize> + use<> {
        let heap = self.heap;
        (0..self.ends.len()).filter(move |&variable| variable != heap)
    }

    /// Says that the position's side variables are below their ends.
    fn is_in_rows(&self) -> Result<Formula> {
        let is_below = |side: usize| versus(side as Var, Less, self.ends[side]);
        Ok(Formula::All(self.sides().map(is_below).collect::<Result<_>>()?))
    }

    fn moves_in_rows(&self) -> Result<Formula> {
        Ok(Formula::All(vec![self.is_in_rows()?, self.is_move.clone()]))
    }

    /// The least number that `form` is below at all of some `moves`, if there is one.
    fn end_of(&self, form: &Linear, moves: Formula, meter: &Meter) -> Result<Option<u64>> {
        let reaches = vec![moves, compare(AtLeast, form, &Linear::var(FIRST_SPARE_VAR))?];
        let hidden = (0..self.ends.len()).flat_map(|variable| [variable as Var, option(variable)]);
        let is_end =
            (!Formula::Exists(hidden.collect(), reaches)).automaton(Numeration::BINARY, meter)?;
        let least = is_end.solutions(&[], &[FIRST_SPARE_VAR], 1, meter)?.concat().pop();
        Ok(least.and_then(|least| least.try_into().ok()))
    }

    /// Raises the ends until no move leads past them. Returns false if the rows would be too wide.
    fn widen(&mut self, meter: &Meter) -> Result<bool> {
        for _ in 0..MOST_WIDENINGS {
            if self.ends.iter().copied().fold(1, u64::saturating_mul) > WIDEST_ROW {
                break;
            }
            let mut wider = self.ends.clone();
            for side in self.sides() {
                let Some(end) =
                    self.end_of(&Linear::var(option(side)), self.moves_in_rows()?, meter)?
                else {
                    return Ok(false);
                };
                wider[side] = wider[side].max(end);
            }
            if wider == self.ends {
                return Ok(true);
            }
            self.ends = wider;
        }
        Ok(false)
    }

    /// Whether the positions, the endings and the moves are the same at each heap from `start` on as they
    /// are `shift` further.
    pub(super) fn repeat_from(&self, start: u64, shift: u64, meter: &Meter) -> Result<bool> {
        let heaps = [self.heap as Var, option(self.heap)];
        let endings = self.model.endings.iter().map(|(holds, _)| holds);
        for part in [&self.model.domain, &self.is_move].into_iter().chain(endings) {
            let dfa = Arc::new(part.automaton(Numeration::BINARY, meter)?);
            let (mut vars, mut further, mut conditions) =
                (dfa.tracks.clone(), Vec::new(), Vec::new());
            for (var, spare) in
                vars.iter_mut().filter(|var| heaps.contains(var)).zip(FIRST_SPARE_VAR..)
            {
                let shifted = add_multiple(&Linear::var(*var), 1, &Linear::of(shift as i64))?;
                conditions.push(compare(Equal, &Linear::var(spare), &shifted)?);
                further.push(spare);
                *var = spare;
            }
            conditions.push(Formula::Accepts(dfa.clone(), vars));
            let changes = differ(Formula::of_automaton(dfa), Formula::Exists(further, conditions));
            let breach =
                Formula::All(vec![self.is_in_rows()?, versus(heaps[0], AtLeast, start)?, changes]);
            if breach.is_satisfiable(Numeration::BINARY, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// `None` if some move does not leave exactly one part.
fn move_relation(model: &Model, meter: &Meter) -> Result<Option<Formula>> {
    let mut moves = Vec::new();
    for each in &model.moves {
        let ([part], None) = (&each.parts[..], each.range) else { return Ok(None) };
        let mut conditions = each.conditions.clone();
        for (variable, &var) in part.iter().enumerate() {
            conditions.push(compare(Equal, &Linear::var(option(variable)), &Linear::var(var))?);
        }
        moves.push(Formula::Exists(each.fresh.clone(), conditions));
    }
    Ok(Some(Formula::of_automaton(
        Formula::Any(moves).automaton(Numeration::BINARY, meter)?.into(),
    )))
}
