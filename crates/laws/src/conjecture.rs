//! Periods that a table suggests but no theorem proves, arithmetic ones too.

use sprague_core::{Error, ErrorKind, Meter};
use sprague_engine::{Axis, Quantity, Region, Verdict};
use sprague_kernels::sequence::repeat;
use sprague_rules::Game;

use crate::Pattern;

/// A pattern is believed only if the table is this many times as long as its preperiod and period.
const MARGIN: u64 = 4;
/// A table grows to this length even if it shows a pattern, since many hold for a while and then break.
const LONG_ENOUGH: u64 = 1 << 18;
const LONGEST: u64 = 1 << 24;

/// The values of a one-heap game from heap `first` on. An outcome is 0 to lose, 1 to win, 2 to draw.
pub(crate) struct Survey {
    pub(crate) first: u64,
    pub(crate) values: Vec<u32>,
    pub(crate) of: Quantity,
    /// What stopped the table from growing.
    pub(crate) stopped: Option<Error>,
}

impl Survey {
    /// Tabulates ever more heaps, until a pattern has long held or the budget runs out.
    pub(crate) fn take(game: &Game, of: Quantity, meter: &Meter) -> Result<Self, Error> {
        let mut survey = Self { first: 0, values: Vec::new(), of, stopped: None };
        let mut len = 64;
        while len <= LONGEST {
            let region = Region(vec![Axis::Range(0.into(), (len - 1).into())]);
            let table = match sprague_engine::tabulate(
                game,
                &region,
                (of == Quantity::Outcome).then_some(of),
                meter,
            ) {
                Ok(table) => table,
                Err(error) if error.kind() == ErrorKind::Input => return Err(error),
                Err(error) => return Ok(Self { stopped: Some(error), ..survey }),
            };
            survey.of = table.of;
            survey.first =
                (0..len).rfind(|&heap| table.get(&[heap]).is_none()).map_or(0, |heap| heap + 1);
            let number = |verdict: Verdict| {
                verdict.grundy().map_or_else(
                    || crate::answer::outcome_number(verdict.outcome()),
                    |value| value.get() as u32,
                )
            };
            survey.values =
                (survey.first..len).filter_map(|heap| table.get(&[heap])).map(number).collect();
            // Where the positions have gaps, or end, a period of the heaps means nothing.
            if survey.first > len / 2 || len >= LONG_ENOUGH && survey.pattern().is_some() {
                break;
            }
            len *= 2;
        }
        Ok(survey)
    }

    pub(crate) fn pattern(&self) -> Option<Pattern> {
        let pattern = pattern(&self.values, self.of == Quantity::Grundy)
            .filter(|_| self.first <= self.values.len() as u64)?;
        Some(Pattern { preperiod: pattern.preperiod + self.first, ..pattern })
    }
}

/// The least period that most of `values` follow; if `arithmetic`, the values may grow by a saltus.
pub(crate) fn pattern<T: Copy + Into<u32>>(values: &[T], arithmetic: bool) -> Option<Pattern> {
    // A table too long to copy is judged by its start, and then checked in full.
    let start = &values[..values.len().min(LONGEST as usize)];
    let steps: Vec<u32> =
        start.windows(2).map(|pair| pair[1].into().wrapping_sub(pair[0].into())).collect();
    let found = repeat(&steps, steps.len() / 2)
        .filter(|found| MARGIN * (found.preperiod + found.period) <= start.len() as u64)?;
    let (from, period) = (found.preperiod as usize, found.period as usize);
    let saltus = values[from + period]
        .into()
        .checked_sub(values[from].into())
        .filter(|&saltus| arithmetic || saltus == 0)?;
    let holds = values[from..]
        .iter()
        .zip(&values[from + period..])
        .all(|(&a, &b)| a.into() + saltus == b.into());
    holds.then_some(Pattern {
        preperiod: found.preperiod,
        period: found.period,
        saltus: saltus.into(),
    })
}
