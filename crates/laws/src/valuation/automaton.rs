//! Answers from a proved automaton, for positions that no search could reach.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use num_bigint::{BigInt, BigUint};
use sprague_automata::{Dfa, Formula, Linear, Transducer, Var};
use sprague_core::{Meter, Nimber, Outcome, Quantity, Result, Work};
use sprague_engine::{Axis, Region, Summary, Verdict};
use sprague_prover::{Coding, Relation, Theorem};
use sprague_rules::{Game, Position, Sum};

use super::census::{Census, has_default};
use super::interface::{Basis, MovesFound, Valuation, moves_by_listing, verdict_by_parts};
use crate::form::Form;
use crate::guess::automaton::Automaton;
use crate::move_automata::MoveAutomata;

/// The automata count at most this many winning moves from one move of the rules.
const MOST_COUNTED: usize = 40;
/// From a position of at most this many bits, more winning moves are counted by going through all moves.
const MOST_BITS_LISTED: u64 = 22;
/// The work of putting one number through the transducer, and that of counting a part's few moves.
const NUMBER_WORK: Work = 15;
const COUNTING_WORK: Work = 500;

/// A variable that is raised, and the variables that follow it by taking their defaults.
type Direction = (usize, Vec<usize>);

/// A theorem that was proved by induction, as a valuation.
pub struct ProvedAutomaton {
    theorem: Theorem,
    law: Relation,
    moves: OnceLock<MoveAutomata>,
    transducer: Mutex<Option<Transducer>>,
    /// The automata of [`Self::later_losses`] that have been made.
    later_losses: Mutex<HashMap<Direction, Arc<Dfa>>>,
}

impl ProvedAutomaton {
    /// `None` if the theorem has no automaton.
    pub fn new(theorem: &Theorem) -> Option<Self> {
        let law = theorem.relation()?.clone();
        Some(Self {
            theorem: theorem.clone(),
            law,
            moves: OnceLock::new(),
            transducer: Mutex::default(),
            later_losses: Mutex::default(),
        })
    }

    /// The theorem.
    pub fn theorem(&self) -> &Theorem {
        &self.theorem
    }

    /// `None` where the transducer cannot tell.
    fn quick_verdict(&self, sum: &Sum) -> Option<Verdict> {
        let variables = self.game().variables.len();
        let mut transducer = self.transducer.lock().unwrap_or_else(PoisonError::into_inner);
        let transducer =
            transducer.get_or_insert_with(|| Transducer::new(&self.law.dfa, variables));
        if self.law.coding == Coding::Loses {
            let loses = (sum.0.len() == variables).then(|| transducer.accepts(&sum.0))??;
            return Some(Verdict::Outcome(if loses { Outcome::Loss } else { Outcome::Win }));
        }
        let mut total = 0;
        for key in sum.0.chunks_exact(variables) {
            let result = transducer.result(key)?;
            total ^= if self.law.coding == Coding::Power {
                result.checked_ilog2()?.into()
            } else {
                result
            };
        }
        Some(Verdict::Grundy(Nimber::new(total)))
    }

    fn move_automata(&self, meter: &Meter) -> Result<&MoveAutomata> {
        if let Some(moves) = self.moves.get() {
            return Ok(moves);
        }
        let moves = MoveAutomata::to_value(self.game(), &self.law, meter)?;
        Ok(self.moves.get_or_init(|| moves))
    }

    /// The automaton of the losses at which `variable` is at least one more number, which follows the
    /// position, and at which the variables in `following` have their defaults.
    fn later_losses(
        &self,
        variable: usize,
        following: Vec<usize>,
        meter: &Meter,
    ) -> Result<Arc<Dfa>> {
        let mut known = self.later_losses.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (variable, following);
        if let Some(dfa) = known.get(&key) {
            return Ok(dfa.clone());
        }
        let (game, numeration) = (self.game(), self.law.dfa.numeration);
        let excess = Linear {
            terms: [(variable as Var, 1), (game.variables.len() as Var, -1)].into(),
            constant: 0,
        };
        let mut conditions =
            vec![self.law.losses(meter)?.accepts_its_tracks(), Formula::Natural(excess)];
        for &index in &key.1 {
            conditions.push(has_default(game, index, numeration, meter)?.accepts_its_tracks());
        }
        let dfa = Arc::new(Formula::All(conditions).automaton(numeration, meter)?);
        known.insert(key, dfa.clone());
        Ok(dfa)
    }
}

impl Valuation for ProvedAutomaton {
    fn game(&self) -> &Arc<Game> {
        self.theorem.game()
    }

    fn quantity(&self) -> Quantity {
        self.theorem.quantity()
    }

    fn basis(&self) -> Basis {
        Basis::Proved(self.theorem.clone())
    }

    fn method(&self) -> String {
        format!("a proved law: {}", Automaton(self.law.clone()).name())
    }

    fn value(&self, position: &Position, _: &Meter) -> Result<BigUint> {
        if self.law.coding != Coding::Loses
            && let Ok(key) = position.key()
            && let Some(Verdict::Grundy(value)) = self.quick_verdict(&Sum(key))
        {
            return Ok(value.get().into());
        }
        Ok(self.law.value(&position.naturals().unwrap_or_default()))
    }

    fn verdict_of_sum(&self, sum: &Sum, meter: &Meter) -> Result<Verdict> {
        meter.spend(NUMBER_WORK * sum.0.len() as Work)?;
        self.quick_verdict(sum).map_or_else(|| verdict_by_parts(self, sum, meter), Ok)
    }

    fn moves_to(
        &self,
        part: &Position,
        target: &BigUint,
        listed: usize,
        meter: &Meter,
    ) -> Result<MovesFound> {
        // Beside another game the target may be any number, and two to its power could not be written.
        if self.law.coding == Coding::Power
            && *target > self.move_automata(meter)?.most_bits(part).into()
        {
            return Ok(MovesFound { moves: Vec::new(), count: Some(0) });
        }
        let mut numbers = part.naturals().unwrap_or_default();
        numbers.push(self.law.encode(target));
        if listed == 0
            && let Some(count) = self.move_automata(meter)?.count_few(&numbers)
        {
            meter.spend(COUNTING_WORK)?;
            return Ok(MovesFound { moves: Vec::new(), count: Some(count.into()) });
        }
        // Each move may turn up in both orders of its parts.
        let most = listed.max(MOST_COUNTED).saturating_mul(2);
        let (moves, is_whole) = self.move_automata(meter)?.list(&numbers, most, meter)?;
        let mut count = is_whole.then_some(moves.len() as u64);
        if !is_whole && part.bits() <= MOST_BITS_LISTED {
            count = moves_by_listing(self, part, target, 0, meter)?.count;
        }
        Ok(MovesFound { moves, count })
    }

    fn summary(
        &self,
        region: &Region,
        quantity: Quantity,
        meter: &Meter,
    ) -> Result<Option<Summary>> {
        if region.0.contains(&Axis::Default) {
            return Ok(None);
        }
        self.census(region, meter)?.map(|census| census.summary(quantity, meter)).transpose()
    }

    fn census(&self, region: &Region, meter: &Meter) -> Result<Option<Census>> {
        Census::of(self.game(), &self.law, region, meter)
    }

    fn next_loss(
        &self,
        region: &Region,
        position: &Position,
        variable: usize,
        meter: &Meter,
    ) -> Result<Option<BigInt>> {
        let (Axis::Range(_, last), Some(numbers)) = (&region.0[variable], position.naturals())
        else {
            return Ok(None);
        };
        let (following, given): (Vec<usize>, Vec<usize>) =
            (0..numbers.len()).partition(|&index| region.0[index] == Axis::Default);
        let fixed = given.into_iter().filter(|&index| index != variable);
        let mut known: Vec<(Var, BigUint)> =
            fixed.map(|index| (index as Var, numbers[index].clone())).collect();
        known.push((numbers.len() as Var, numbers[variable].clone()));
        let found = self.later_losses(variable, following, meter)?.solutions(
            &known,
            &[variable as Var],
            1,
            meter,
        )?;
        Ok(found.concat().pop().map(BigInt::from).filter(|found| found <= last))
    }
}
