//! A game's moves as automata, which list and test the moves from a position of any size.

use std::collections::BTreeSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use num_bigint::BigUint;
use sprague_automata::{Dfa, Formula, Numeration, SolutionCounter, Var};
use sprague_core::{Error, Meter, Result, Work};
use sprague_prover::{Model, MoveFormula, Relation, RunningXor, assignment};
use sprague_rules::{Game, Position};

/// The most parts that a listed move leaves, and the work of making one.
const MOST_PARTS: u64 = 1 << 16;
const PART_WORK: Work = 200;

type Assignment = Vec<(Var, BigUint)>;

pub(crate) struct MoveAutomata {
    model: Model,
    /// There is one for each of the model's moves. Its tracks are the position, the loops' counters, and
    /// the parts that are left.
    dfas: Vec<Dfa>,
    /// There is one for each ending condition, made when it is first asked about.
    endings: Vec<OnceLock<Dfa>>,
    /// There is one for each move, once moves have been counted.
    counters: Mutex<Vec<SolutionCounter>>,
}

/// The parts that a move leaves, as they are compared: in no order of their own.
pub(crate) fn sorted<T: Clone + Ord>(parts: &[T]) -> Vec<T> {
    let mut parts = parts.to_vec();
    parts.sort_unstable();
    parts
}

impl MoveAutomata {
    /// The automata of all the moves.
    pub(crate) fn new(game: &Game, numeration: Numeration, meter: &Meter) -> Result<Self> {
        let model = Model::new(game, numeration, meter)?;
        model.rule_out_failures(meter)?;
        if model.moves.iter().any(|each| each.range.is_some()) {
            return Err(Error::out_of_reach("automata cannot test a move to a range of parts"));
        }
        Self::build(model, |each| Ok((each.fresh.clone(), each.conditions.clone())), meter)
    }

    /// The automata of the moves to parts that are worth a given value under a proved law. That value is
    /// one more number, after the position's.
    pub(crate) fn to_value(game: &Game, law: &Relation, meter: &Meter) -> Result<Self> {
        let model = Model::new(game, law.dfa.numeration, meter)?;
        let value = model.position.len() as Var;
        let totals = RunningXor::of(law, &model, meter)?;
        Self::build(model, |each| law.after_move(each, value, totals.as_ref(), meter), meter)
    }

    fn build(
        model: Model,
        says: impl Fn(&MoveFormula) -> Result<(Vec<Var>, Vec<Formula>)>,
        meter: &Meter,
    ) -> Result<Self> {
        let mut dfas = Vec::new();
        for each in &model.moves {
            let (mut hidden, conditions) = says(each)?;
            hidden.retain(|var| !shown(each).contains(var));
            dfas.push(Formula::Exists(hidden, conditions).automaton(model.numeration, meter)?);
        }
        let endings = vec![OnceLock::new(); model.endings.len()];
        Ok(Self { model, dfas, endings, counters: Mutex::default() })
    }

    /// No move from `position` has a number of more bits than this on any track, if the automata are binary.
    /// Past that an automaton would go round a cycle, and so would accept infinitely many moves.
    pub(crate) fn most_bits(&self, position: &Position) -> u64 {
        position.bits() + self.dfas.iter().map(|dfa| dfa.states() as u64).max().unwrap_or(0)
    }

    /// The first moves from `position`, and whether they are all that there are. It stops at a move of
    /// the rules that has `most` ways through its loops.
    pub(crate) fn list(
        &self,
        position: &[BigUint],
        most: usize,
        meter: &Meter,
    ) -> Result<(Vec<Vec<Position>>, bool)> {
        let known = assignment(position);
        let mut found = Vec::new();
        let mut seen = BTreeSet::new();
        for (each, dfa) in self.model.moves.iter().zip(&self.dfas) {
            let mut unknown: Vec<Var> = Vec::new();
            for var in shown(each) {
                if var as usize >= known.len() && !unknown.contains(&var) {
                    unknown.push(var);
                }
            }
            let solutions = dfa.solutions(&known, &unknown, most, meter)?;
            for solution in &solutions {
                let number = |var: &Var| match unknown.iter().position(|other| other == var) {
                    Some(place) => solution[place].clone(),
                    None => position[*var as usize].clone(),
                };
                let parts: Vec<Position> = match &each.range {
                    Some(range) => heaps(range.each_ref().map(number), meter)?,
                    None => {
                        let part = |vars: &Vec<Var>| Position::of_numbers(vars.iter().map(number));
                        each.parts.iter().map(part).collect()
                    }
                };
                if seen.insert(sorted(&parts)) {
                    found.push(parts);
                }
            }
            if solutions.len() == most {
                return Ok((found, false));
            }
        }
        Ok((found, true))
    }

    /// How many moves [`list`](Self::list) would give, if that is none or one. This is far quicker.
    pub(crate) fn count_few(&self, position: &[BigUint]) -> Option<u8> {
        let mut counters = self.counters.lock().unwrap_or_else(PoisonError::into_inner);
        if counters.is_empty() {
            counters.extend(
                self.dfas.iter().map(|dfa| SolutionCounter::new(dfa, position.len() as Var)),
            );
        }
        let known = assignment(position);
        let mut total = 0;
        for counter in counters.iter_mut() {
            total += counter.count(&known)?;
            // Two moves of the rules may leave the same parts, so only listing could count those.
            if total > 1 {
                return None;
            }
        }
        Some(total)
    }

    /// Whether a move from `position` leaves the parts `to`, in any order.
    pub(crate) fn leads(
        &self,
        position: &[BigUint],
        to: &[Vec<BigUint>],
        meter: &Meter,
    ) -> Result<bool> {
        for (each, dfa) in self.model.moves.iter().zip(&self.dfas) {
            if each.parts.len() == to.len()
                && can_match(dfa, &assignment(position), &each.parts, to, meter)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The first ending condition that holds at `position`, by its place in the rules.
    pub(crate) fn ending(&self, position: &[BigUint], meter: &Meter) -> Result<Option<usize>> {
        for (index, (holds, _)) in self.model.endings.iter().enumerate() {
            let dfa = match self.endings[index].get() {
                Some(dfa) => dfa,
                None => {
                    let dfa = holds.automaton(self.model.numeration, meter)?;
                    self.endings[index].get_or_init(|| dfa)
                }
            };
            if is_satisfiable(dfa, &assignment(position), meter)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

/// The variables that tell one way to make a move from another.
fn shown(made: &MoveFormula) -> Vec<Var> {
    let results = made.range.map_or_else(|| made.parts.concat(), Vec::from);
    [made.counters.clone(), results].concat()
}

/// The heaps from `first` up to `end`.
fn heaps([first, end]: [BigUint; 2], meter: &Meter) -> Result<Vec<Position>> {
    let count = u64::try_from(end - &first).ok().filter(|&count| count <= MOST_PARTS);
    let count = count.ok_or_else(|| Error::out_of_reach("a move leaves too many parts to list"))?;
    meter.spend(PART_WORK * count)?;
    Ok((0..count).map(|offset| Position::of_numbers([&first + offset])).collect())
}

fn is_satisfiable(dfa: &Dfa, known: &Assignment, meter: &Meter) -> Result<bool> {
    Ok(!dfa.solutions(known, &[], 1, meter)?.is_empty())
}

/// Whether each of `parts` can be given a different one of `to`.
fn can_match(
    dfa: &Dfa,
    known: &Assignment,
    parts: &[Vec<Var>],
    to: &[Vec<BigUint>],
    meter: &Meter,
) -> Result<bool> {
    // A variable that two results share may be no track, so the automaton would not see them disagree.
    let is_consistent =
        known.iter().all(|(var, a)| known.iter().all(|(other, b)| var != other || a == b));
    if !is_consistent || !is_satisfiable(dfa, known, meter)? {
        return Ok(false);
    }
    let Some((vars, later_parts)) = parts.split_first() else { return Ok(true) };
    for (i, numbers) in to.iter().enumerate() {
        let known =
            known.iter().cloned().chain(vars.iter().copied().zip(numbers.clone())).collect();
        if can_match(dfa, &known, later_parts, &[&to[..i], &to[i + 1..]].concat(), meter)? {
            return Ok(true);
        }
    }
    Ok(false)
}
