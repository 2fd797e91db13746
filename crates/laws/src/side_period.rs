//! The proved period of a heap with side variables, as a law and as a valuation.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_automata::{Formula, Linear, Var};
use sprague_core::wording::joined;
use sprague_core::{Meter, Quantity, Result};
use sprague_prover::{Relation, SidePeriod, Theorem};
use sprague_rules::{Arithmetic, Game, Position};

use crate::domain::{Assumption, Domain};
use crate::emit::{Code, LONGEST_TABLE, Writer, no_translation};
use crate::form::{Form, LawKind, Pattern};
use crate::guess::period::{Periodic, emit_period};
use crate::law::Law;
use crate::valuation::{Basis, Valuation};

/// The cycles of this many values of the side variables are shown.
const CYCLES_SHOWN: usize = 8;
/// A period with more values than this is not written out as a formula.
const LONGEST_FORMULA: u64 = 2000;

/// A period along the heap, for each value of the side variables.
#[derive(Clone, Debug)]
pub struct Cycles(pub Arc<SidePeriod>);

impl Cycles {
    /// The law that it proves.
    pub fn law(&self) -> Result<Law> {
        let theorem = self.0.theorem();
        let mut law = Law::none(theorem.game(), theorem.quantity(), None);
        law.domain = Domain::new(
            theorem.game(),
            theorem.domain().into_iter().map(Assumption::stated).collect(),
        )?;
        law.forms.push(Arc::new(self.clone()));
        law.theorem = Some(theorem.clone());
        law.checked = self.0.computed();
        Ok(law)
    }

    fn heap_name(&self) -> &str {
        &self.game().variables[self.0.heap()].name
    }

    fn shape(&self) -> Pattern {
        Pattern { preperiod: self.0.period().preperiod, period: self.0.period().period, saltus: 0 }
    }

    fn sentence_from(&self, preperiod: u64) -> String {
        let period = self.shape().period;
        let mut text =
            format!("Period {period} in {0}, from {0} = {preperiod} on:", self.heap_name());
        let mut cycles = self.each(preperiod);
        for (test, cycle) in cycles.by_ref().take(CYCLES_SHOWN) {
            text += &format!("\n    where {test}: {}", cycle.shown_cycle());
        }
        if cycles.next().is_some() { text + "\n    …" } else { text }
    }

    fn name_from(&self, preperiod: u64) -> String {
        let period = self.shape().period;
        format!("period {period} in {0} from {0} = {preperiod} on", self.heap_name())
    }

    /// Each value of the side variables, as a condition, with its period from `preperiod` on. A heap that is no position
    /// there is given the value 0.
    fn each(&self, preperiod: u64) -> impl Iterator<Item = (String, Periodic)> {
        let heap = self.0.heap();
        let value = move |key: &[i64], size: u64| {
            let key = [&key[..heap], &[size as i64], &key[heap + 1..]].concat();
            self.0.value(&Position::of_numbers(key)).ok()
        };
        let pattern @ Pattern { period, .. } = Pattern { preperiod, ..self.shape() };
        let has_positions =
            move |key: &Vec<i64>| (0..preperiod + period).any(|size| value(key, size).is_some());
        self.0.keys(0).filter(has_positions).map(move |key| {
            let sides = self
                .game()
                .variables
                .iter()
                .zip(&key)
                .enumerate()
                .filter(|&(index, _)| index != heap);
            let test = joined(
                sides.map(|(_, (side, number))| format!("{} == {number}", side.name)),
                " and ",
            );
            (
                test,
                Periodic::new(self.heap_name(), self.quantity(), pattern, |size| {
                    value(&key, size).unwrap_or(0)
                }),
            )
        })
    }
}

impl Law {
    /// The same law, which must be proved for every position, told together with its period.
    pub fn with_period(mut self, cycles: &Cycles, meter: &Meter) -> Result<Self> {
        let Some(domain) = cycles.0.theorem().domain() else {
            self.forms.insert(0, Arc::new(cycles.clone()));
            return Ok(self);
        };
        let relation = self.theorem.as_ref().and_then(Theorem::relation);
        let start =
            relation.map(|relation| start_of_period(relation, &cycles.0, meter)).transpose()?;
        match (relation, start.flatten()) {
            (Some(relation), Some(preperiod)) => {
                let whole =
                    WholePeriod { cycles: cycles.clone(), relation: relation.clone(), preperiod };
                self.forms.insert(0, Arc::new(whole));
            }
            _ => self.words.push(format!("where {domain}, there is {} (proved)", cycles.name())),
        }
        Ok(self)
    }
}

/// The least heap from which a law of every position has the same period, if there is one.
fn start_of_period(law: &Relation, period: &SidePeriod, meter: &Meter) -> Result<Option<u64>> {
    let tracks = &law.dfa.tracks;
    let (heap, further, start) =
        (period.heap() as Var, tracks.len() as Var, tracks.len() as Var + 1);
    let minus = |a: Var, b: Var| Linear::var(a).plus(-1, &Linear::var(b)).unwrap_or_default();
    let is_further = minus(further, heap).plus(-1, &Linear::of(period.period().period as i64));
    let mut further_tracks = tracks.clone();
    further_tracks[period.heap()] = further;
    let one_period_on = vec![
        Formula::Zero(is_further.unwrap_or_default()),
        Formula::Accepts(law.dfa.clone(), further_tracks),
    ];
    let (here, there) =
        (law.accepts_its_tracks(), Formula::Exists(vec![further], one_period_on).shared());
    let differs = Formula::Any(vec![
        Formula::All(vec![here.clone(), !there.clone()]),
        Formula::All(vec![!here, there]),
    ]);
    let holds =
        !Formula::Exists(tracks.clone(), vec![Formula::Natural(minus(heap, start)), differs]);
    let least = holds.automaton(law.dfa.numeration, meter)?.solutions(&[], &[start], 1, meter)?;
    Ok(least.concat().pop().and_then(|least| least.try_into().ok()))
}

/// A period that an automaton extends from the small values of the side variables to them all.
#[derive(Debug)]
struct WholePeriod {
    cycles: Cycles,
    relation: Relation,
    preperiod: u64,
}

impl Form for WholePeriod {
    fn kind(&self) -> LawKind {
        LawKind::PERIODIC
    }

    fn sentence(&self) -> String {
        self.cycles.sentence_from(self.preperiod)
    }

    fn name(&self) -> String {
        self.cycles.name_from(self.preperiod)
    }

    fn value(&self, position: &Position, _: &Meter) -> Result<BigUint> {
        Ok(self.relation.value(&position.naturals().unwrap_or_default()))
    }

    fn pattern(&self) -> Option<Pattern> {
        Some(Pattern { preperiod: self.preperiod, ..self.cycles.shape() })
    }
}

impl Form for Cycles {
    fn kind(&self) -> LawKind {
        LawKind::PERIODIC
    }

    fn sentence(&self) -> String {
        self.sentence_from(self.shape().preperiod)
    }

    fn name(&self) -> String {
        self.name_from(self.shape().preperiod)
    }

    fn value(&self, position: &Position, _: &Meter) -> Result<BigUint> {
        self.0.value(position).map(Into::into)
    }

    fn expression(&self) -> Option<String> {
        let Pattern { preperiod, period, .. } = self.shape();
        if (preperiod + period) * self.0.keys(0).count() as u64 > LONGEST_FORMULA {
            return None;
        }
        let case = |(test, cycle): (String, Periodic)| {
            Some(format!("({}) if {test} else ", cycle.expression()?))
        };
        Some(self.each(preperiod).map(case).collect::<Option<String>>()? + "0")
    }

    fn emit(&self, _: &Law, writer: &mut Writer) -> Result<()> {
        let (heap, pattern) = (self.0.heap(), self.shape());
        let length = pattern.preperiod + pattern.period;
        // The table has a row for each value of the side variables, with the last of those changing fastest.
        let (mut rows, mut row) = (vec![vec![0; self.game().variables.len()]], Code::number(0));
        for side in (0..self.game().variables.len()).filter(|&side| side != heap) {
            let count = self.0.keys(0).map(|key| key[side] + 1).max().unwrap_or(1);
            let with_side =
                |key: &Vec<i64>, value| [&key[..side], &[value], &key[side + 1..]].concat();
            rows =
                rows.iter().flat_map(|key| (0..count).map(|value| with_side(key, value))).collect();
            let own = writer.variable(side);
            row = writer.apply(
                Arithmetic::Add,
                writer.apply(Arithmetic::Multiply, row, Code::number(count)),
                own,
            );
        }
        if rows.len() as u64 * length > LONGEST_TABLE {
            return Err(no_translation());
        }
        let value = |key: &[i64], size: u64| {
            let key = [&key[..heap], &[size as i64], &key[heap + 1..]].concat();
            self.0.value(&Position::of_numbers(key)).unwrap_or(0).into()
        };
        let table = writer
            .table("VALUES", rows.iter().flat_map(|key| (0..length).map(|size| value(key, size))));
        let (start, heap) = (
            writer.apply(Arithmetic::Multiply, row, Code::number(length as i64)),
            writer.variable(heap),
        );
        emit_period(pattern, &table, start, heap, writer)
    }

    fn pattern(&self) -> Option<Pattern> {
        Some(self.shape())
    }
}

impl Valuation for Cycles {
    fn game(&self) -> &Arc<Game> {
        self.0.theorem().game()
    }

    fn quantity(&self) -> Quantity {
        self.0.theorem().quantity()
    }

    fn basis(&self) -> Basis {
        Basis::Proved(self.0.theorem().clone())
    }

    fn method(&self) -> String {
        format!("{}, proved by {}", self.name(), self.0.theorem().argument())
    }

    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        Form::value(self, position, meter)
    }
}
