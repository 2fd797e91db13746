//! Periods of a game of one heap, and arithmetic periods, whose values grow by a saltus in each cycle.

use std::sync::Arc;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;
use sprague_core::wording::joined;
use sprague_core::{Error, Meter, Quantity, Result, Work};
use sprague_kernels::sequence::{Period, repeat};
use sprague_prover::Theorem;
use sprague_rules::ir::Comparison;
use sprague_rules::{Arithmetic, Game, Position};

use super::guesser::Guesser;
use crate::emit::{Code, LONGEST_TABLE, Writer, no_translation};
use crate::form::{Form, LawKind, Pattern};
use crate::law::Law;
use crate::sample::{DRAW, Sample};

/// A pattern is believed only if the table is this many times as long as its preperiod and period.
pub(crate) const MARGIN: u64 = 4;
/// It must also have held this many times as far as the stretches that came to an end.
const CONVINCING_FACTOR: f64 = 2.0;
/// A pattern is sought in at most this many values, and then checked against all of them.
pub(crate) const LONGEST_SEARCHED: usize = 1 << 24;
/// This many values of a cycle are shown.
const CYCLE_SHOWN: u64 = 64;
/// A longer pattern is not written out as a formula.
const LONGEST_FORMULA: u64 = 1000;
const VALUE_WORK: Work = 10;

impl LawKind {
    /// The values repeat, perhaps with a saltus.
    pub const PERIODIC: Self = Self("periodic");
}

pub(super) struct PeriodGuesser;

impl Guesser for PeriodGuesser {
    fn guess(
        &mut self,
        game: &Arc<Game>,
        sample: &Sample,
        meter: &Meter,
    ) -> Result<Vec<Arc<dyn Form>>> {
        let Some((first, values)) = sample.last_run() else { return Ok(Vec::new()) };
        meter.spend(VALUE_WORK * values.len() as Work)?;
        let Some(mut pattern) = find_pattern(values, sample.quantity, meter)? else {
            return Ok(Vec::new());
        };
        pattern.preperiod += first;
        // A heap that is no position may have any value, and gets 0.
        let mut head = vec![0; (pattern.preperiod + pattern.period) as usize];
        for row in sample.rows() {
            let Some(value) = head.get_mut(row.key[0] as usize) else { break };
            *value = row.value;
        }
        let form = Periodic::new(&game.variables[0].name, sample.quantity, pattern, |heap| {
            head[heap as usize]
        });
        Ok(vec![Arc::new(Periodic { head, ..form })])
    }

    fn restates_theorems(&self) -> bool {
        true
    }
}

/// The least period that most of the values follow. Grundy values may grow by a saltus.
pub(crate) fn find_pattern<T: Copy + Into<u32>>(
    values: &[T],
    quantity: Quantity,
    meter: &Meter,
) -> Result<Option<Pattern>> {
    let searched = &values[..values.len().min(LONGEST_SEARCHED)];
    let mut claim = meter.claim("the search for a period");
    claim.resize((searched.len() * size_of::<u32>()) as u64)?;
    // The differences repeat whether or not there is a saltus.
    let differences: Vec<u32> =
        searched.windows(2).map(|pair| pair[1].into().wrapping_sub(pair[0].into())).collect();
    // The last half of them must have come before.
    let Some(found) = repeat(&differences, differences.len() / 2) else { return Ok(None) };
    let is_too_long = MARGIN * (found.preperiod + found.period) > searched.len() as u64;
    if is_too_long || has_misled_before(&differences, found) {
        return Ok(None);
    }
    Ok(with_saltus(found, values, quantity))
}

/// The pattern of values whose differences have this period, if all of them follow it.
fn with_saltus<T: Copy + Into<u32>>(
    found: Period,
    values: &[T],
    quantity: Quantity,
) -> Option<Pattern> {
    let periodic_part = &values[found.preperiod as usize..];
    let one_cycle_on = &periodic_part[found.period as usize..];
    let saltus = one_cycle_on[0].into().checked_sub(periodic_part[0].into())?;
    if saltus != 0 && quantity != Quantity::Grundy {
        return None;
    }
    let holds =
        periodic_part.iter().zip(one_cycle_on).all(|(&a, &b)| a.into() + saltus == b.into());
    holds.then_some(Pattern {
        preperiod: found.preperiod,
        period: found.period,
        saltus: saltus.into(),
    })
}

/// Whether the same period has twice held about as convincingly earlier in the table, and then broken. Values
/// whose runs grow geometrically always end in such a stretch.
fn has_misled_before(differences: &[u32], Period { preperiod, period }: Period) -> bool {
    // A stretch is as convincing as the ratio of its end to the end of its first cycle.
    let ratio = |start: u64, end: u64| end as f64 / (start + period) as f64;
    let last_ratio = ratio(preperiod, differences.len() as u64);
    let (mut start, mut misleading) = (0, 0);
    for heap in 0..preperiod {
        if differences[heap as usize] != differences[(heap + period) as usize] {
            if CONVINCING_FACTOR * ratio(start, heap + period) > last_ratio {
                misleading += 1;
            }
            start = heap + 1;
        }
    }
    misleading >= 2
}

/// The period of a quantity, if `theorem` is one on periods and covers that quantity.
pub(crate) fn periodic_form(theorem: &Theorem, quantity: Quantity) -> Option<Periodic> {
    let (sequence, Period { preperiod, period }) = theorem.periodic_values(quantity)?;
    let value = |heap| seen_as(quantity, sequence.get(heap).unwrap_or(0)).into();
    let pattern = Pattern { preperiod, period, saltus: 0 };
    let form = Periodic::new(&theorem.game().variables[0].name, quantity, pattern, value);
    Some(Periodic { theorem: Some(theorem.clone()), ..form })
}

/// A Grundy value as it is, or as an outcome: 0 for a loss and 1 for a win.
pub(crate) fn seen_as(quantity: Quantity, value: u16) -> u16 {
    if quantity == Quantity::Outcome { value.min(1) } else { value }
}

/// A period, with its values.
#[derive(Debug)]
pub(crate) struct Periodic {
    variable: String,
    quantity: Quantity,
    pattern: Pattern,
    /// The values up to the end of the first cycle. It is empty for a long period that a kernel holds.
    head: Vec<u32>,
    /// The theorem on periods that holds that kernel's values, if there is one.
    theorem: Option<Theorem>,
    /// The first values of the cycle.
    shown: Vec<u32>,
}

impl Periodic {
    pub(crate) fn new(
        variable: &str,
        quantity: Quantity,
        pattern: Pattern,
        value: impl Fn(u64) -> u32,
    ) -> Self {
        let Pattern { preperiod, period, .. } = pattern;
        let kept = if preperiod + period <= LONGEST_FORMULA { preperiod + period } else { 0 };
        Self {
            variable: variable.to_owned(),
            quantity,
            pattern,
            head: (0..kept).map(&value).collect(),
            theorem: None,
            shown: (preperiod..preperiod + period.min(CYCLE_SHOWN)).map(&value).collect(),
        }
    }

    /// The same period with the values up to the end of its first cycle, unless those are too many to
    /// write out.
    pub(crate) fn with_head(mut self, value: impl Fn(u64) -> u32) -> Self {
        let length = self.pattern.preperiod + self.pattern.period;
        if length <= LONGEST_TABLE {
            self.head = (0..length).map(value).collect();
        }
        self
    }

    /// The values of one cycle, or its first ones.
    pub(crate) fn shown_cycle(&self) -> String {
        let show = |&value: &u32| match (self.quantity, value) {
            (Quantity::Outcome, 0) => "L".into(),
            (Quantity::Outcome, 1) => "W".into(),
            (Quantity::Outcome, _) => "D".into(),
            _ => value.to_string(),
        };
        let cycle = joined(self.shown.iter().map(show), " ");
        let more = if self.pattern.period > CYCLE_SHOWN { " …" } else { "" };
        cycle + more
    }

    fn small_value(&self, heap: u64) -> Option<u64> {
        let cycles = heap.saturating_sub(self.pattern.preperiod) / self.pattern.period;
        let first_cycle_value = self.value_in_head(heap - cycles * self.pattern.period)?;
        Some(u64::from(first_cycle_value) + cycles * self.pattern.saltus)
    }

    fn value_in_head(&self, heap: u64) -> Option<u32> {
        if let Some(&value) = self.head.get(heap as usize) {
            return Some(value);
        }
        let (sequence, _) = self.theorem.as_ref()?.periodic_values(self.quantity)?;
        Some(seen_as(self.quantity, sequence.get(heap)?).into())
    }
}

impl Form for Periodic {
    fn kind(&self) -> LawKind {
        LawKind::PERIODIC
    }

    fn sentence(&self) -> String {
        let Pattern { preperiod, period, saltus } = self.pattern;
        let saltus = if saltus > 0 { format!(" and saltus {saltus}") } else { String::new() };
        format!("Period {period}{saltus}, from heap {preperiod} on: {}", self.shown_cycle())
    }

    fn name(&self) -> String {
        let Pattern { preperiod, period, saltus } = self.pattern;
        format!("period {period} and saltus {saltus} from heap {preperiod} on")
    }

    fn value(&self, position: &Position, _: &Meter) -> Result<BigUint> {
        let Pattern { preperiod, period, saltus } = self.pattern;
        let heap = position.naturals().unwrap_or_default().pop().unwrap_or_default();
        let (cycles, in_head) = if heap < preperiod.into() {
            (BigUint::ZERO, heap)
        } else {
            let (cycles, phase) = (heap - preperiod).div_rem(&period.into());
            (cycles, phase + preperiod)
        };
        match in_head.to_u64().and_then(|heap| self.small_value(heap)) {
            Some(value) => Ok(cycles * saltus + value),
            None => Err(Error::out_of_reach("the values of this period were not kept")),
        }
    }

    fn expression(&self) -> Option<String> {
        let Pattern { preperiod, period, saltus } = self.pattern;
        if preperiod + period > LONGEST_FORMULA {
            return None;
        }
        let n = &self.variable;
        let (before, cycle) = self.head.split_at(preperiod as usize);
        let past = if preperiod == 0 { n.clone() } else { format!("({n} - {preperiod})") };
        let mut text = format!("{past} % {period}");
        if !cycle.iter().copied().eq(0..period as u32) {
            text = format!("{cycle:?}[{text}]");
        }
        if saltus > 0 {
            text += &format!(" + {saltus} * ({past} / {period})");
        }
        if preperiod > 0 {
            text = format!("{before:?}[{n}] if {n} < {preperiod} else {text}");
        }
        Some(if self.quantity == Quantity::Outcome { format!("({text}) == 0") } else { text })
    }

    fn emit(&self, law: &Law, writer: &mut Writer) -> Result<()> {
        let Pattern { preperiod, period, saltus } = self.pattern;
        let heap = writer.variable(0);
        let values: Vec<i64> =
            match law.theorem().and_then(|theorem| theorem.periodic_values(self.quantity)) {
                _ if !self.head.is_empty() => self.head.iter().map(|&value| value.into()).collect(),
                Some((sequence, _)) if preperiod + period <= LONGEST_TABLE => (0..preperiod
                    + period)
                    .map(|heap| sequence.get(heap).unwrap_or(0).into())
                    .collect(),
                _ => return Err(no_translation()),
            };
        if preperiod == 0 && saltus == 0 && values.iter().copied().eq(0..period as i64) {
            writer.give_value(writer.apply(
                Arithmetic::Remainder,
                heap,
                Code::number(period as i64),
            ));
            return Ok(());
        }
        let table = writer.table("VALUES", values);
        emit_period(self.pattern, &table, Code::number(0), heap, writer)
    }

    fn knows_draws(&self) -> bool {
        true
    }

    fn has_draws(&self) -> bool {
        self.quantity == Quantity::Outcome && self.head.contains(&DRAW)
    }

    fn fits(&self, sample: &Sample, meter: &Meter) -> Result<bool> {
        meter.spend(VALUE_WORK * sample.len() as Work)?;
        let agrees =
            sample.rows().all(|row| self.small_value(row.key[0] as u64) == Some(row.value.into()));
        Ok(agrees && sample.last_run().is_some())
    }

    fn pattern(&self) -> Option<Pattern> {
        Some(self.pattern)
    }
}

/// Writes the statements that return the value of a heap. Those up to the end of its first cycle are in a
/// table, from the place `start` on.
pub(crate) fn emit_period(
    pattern: Pattern,
    table: &Code,
    start: Code,
    heap: Code,
    writer: &mut Writer,
) -> Result<()> {
    use Arithmetic::{Add, Divide, Multiply, Remainder, Subtract};
    let [preperiod, period, saltus] = [pattern.preperiod, pattern.period, pattern.saltus]
        .map(|number| Code::number(number as i64));
    if pattern.preperiod > 0 {
        let value = writer.item(table, writer.apply(Add, start.clone(), heap.clone()));
        writer.give_value_if(
            &writer.compare(Comparison::Less, heap.clone(), preperiod.clone()),
            value,
        )?;
    }
    let past = writer.apply(Subtract, heap, preperiod.clone()).natural_if(true);
    let phase = writer.apply(Remainder, past.clone(), period.clone());
    let mut value =
        writer.item(table, writer.apply(Add, writer.apply(Add, start, preperiod), phase));
    if pattern.saltus > 0 {
        value = writer.apply(
            Add,
            value,
            writer.apply(Multiply, writer.apply(Divide, past, period), saltus),
        );
    }
    writer.give_value(value);
    Ok(())
}
