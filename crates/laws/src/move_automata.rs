//! A game's moves as automata, which list and test the moves from a position of any size.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use sprague_automata::{Dfa, Formula, Numeration, Var};
use sprague_core::{Meter, Result};
use sprague_rules::{Game, Position};

use crate::prover::{Model, Relation, fixed, rule_out};
use crate::referee::sorted;

type Fixed = Vec<(Var, BigUint)>;

pub(crate) struct MoveAutomata {
    model: Model,
    /// For each of the model's moves. Its tracks are the position, the loops, and the parts that are left.
    dfas: Vec<Dfa>,
}

impl MoveAutomata {
    /// With a `law`, only the moves to parts worth a further number, which follows the position.
    pub(crate) fn new(
        game: &Game,
        numeration: Numeration,
        law: Option<&Relation>,
        meter: &Meter,
    ) -> Result<Self> {
        let model = Model::new(game, numeration, meter)?;
        // The proof of a law has shown this already.
        if law.is_none() {
            rule_out(&model.failures, numeration, meter)?;
        }
        let dfas = model.moves.iter().map(|case| {
            let (mut hidden, all) = match law {
                Some(law) => law.after(case, model.position.len() as Var, meter)?,
                None => (case.fresh.clone(), case.context.clone()),
            };
            hidden.retain(|var| !case.loops.contains(var) && !case.parts.concat().contains(var));
            Formula::Exists(hidden, all).automaton(numeration, meter)
        });
        Ok(Self { dfas: dfas.collect::<Result<_>>()?, model })
    }

    /// The first moves from `position`, and whether they are all that there are. It stops at a move of
    /// the rules that has `most` ways through its loops.
    pub(crate) fn list(
        &self,
        position: &[BigUint],
        most: usize,
        meter: &Meter,
    ) -> Result<(Vec<Vec<Position>>, bool)> {
        let (fixed, mut found, mut seen) = (fixed(position), Vec::new(), BTreeSet::new());
        for (case, dfa) in self.model.moves.iter().zip(&self.dfas) {
            let mut wanted: Vec<Var> = Vec::new();
            for &var in case.loops.iter().chain(case.parts.iter().flatten()) {
                wanted
                    .extend((var as usize >= fixed.len() && !wanted.contains(&var)).then_some(var));
            }
            let solutions = dfa.solutions(&fixed, &wanted, most, meter)?;
            for solution in &solutions {
                let number = |var: &Var| match wanted.iter().position(|other| other == var) {
                    Some(place) => solution[place].clone(),
                    None => position[*var as usize].clone(),
                };
                let part = |part: &Vec<Var>| Position::of_numbers(part.iter().map(number));
                let parts: Vec<Position> = case.parts.iter().map(part).collect();
                found.extend(seen.insert(sorted(&parts)).then_some(parts));
            }
            if solutions.len() == most {
                return Ok((found, false));
            }
        }
        Ok((found, true))
    }

    /// Whether a move from `position` leaves the parts `to`, in any order.
    pub(crate) fn leads(
        &self,
        position: &[BigUint],
        to: &[Vec<BigUint>],
        meter: &Meter,
    ) -> Result<bool> {
        for (case, dfa) in self.model.moves.iter().zip(&self.dfas) {
            if case.parts.len() == to.len() && fits(dfa, &fixed(position), &case.parts, to, meter)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The first ending condition that holds at `position`, by its place in the rules.
    pub(crate) fn ending(&self, position: &[BigUint], meter: &Meter) -> Result<Option<usize>> {
        for (index, (holds, _)) in self.model.endings.iter().enumerate() {
            if accepts(&holds.automaton(self.model.numeration, meter)?, &fixed(position), meter)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

fn accepts(dfa: &Dfa, fixed: &Fixed, meter: &Meter) -> Result<bool> {
    Ok(!dfa.solutions(fixed, &[], 1, meter)?.is_empty())
}

/// Whether each of `parts` can be given a different one of `to`.
fn fits(
    dfa: &Dfa,
    fixed: &Fixed,
    parts: &[Vec<Var>],
    to: &[Vec<BigUint>],
    meter: &Meter,
) -> Result<bool> {
    // A variable that two results share may be no track, so the automaton cannot be left to object.
    let agree = fixed.iter().all(|(var, a)| fixed.iter().all(|(other, b)| var != other || a == b));
    if !agree || !accepts(dfa, fixed, meter)? {
        return Ok(false);
    }
    let Some((vars, parts)) = parts.split_first() else { return Ok(true) };
    for (i, numbers) in to.iter().enumerate() {
        let fixed =
            fixed.iter().cloned().chain(vars.iter().copied().zip(numbers.clone())).collect();
        if fits(dfa, &fixed, parts, &[&to[..i], &to[i + 1..]].concat(), meter)? {
            return Ok(true);
        }
    }
    Ok(false)
}
