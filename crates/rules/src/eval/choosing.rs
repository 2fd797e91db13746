//! The functions that list the ways to choose: some items of one list, one item of each of several, or the
//! parts of a number.

use std::ops::ControlFlow;

use sprague_core::partitions::each_partition;

use super::{Evaluated, Evaluator, Fault};
use crate::{Span, Value};

/// More ways than this would fill any memory.
const MOST_WAYS: u64 = 1 << 30;
/// Partitions are counted only as they are made, so they have a lower limit: this many parts in all.
const MOST_PARTS: u64 = 1 << 25;

impl Evaluator<'_> {
    /// The subsets of `size` items, in the dictionary order of their places.
    pub(super) fn combinations(
        &mut self,
        list: &[Value],
        size: i64,
        span: Span,
    ) -> Evaluated<Value> {
        let Some(size) = usize::try_from(size).ok().filter(|&size| size <= list.len()) else {
            return Ok(Value::Items([].into()));
        };
        let spare = list.len() - size;
        let mut ways = 1;
        for taken in 1..=size.min(spare) {
            ways = within_reach(ways * (list.len() + 1 - taken) as u64 / taken as u64, span)?;
        }
        self.prepare_for(ways, size)?;
        let (mut subsets, mut places): (Vec<Value>, Vec<usize>) = (Vec::new(), (0..size).collect());
        loop {
            self.work(size as u64 + 1)?;
            subsets.push(places.iter().map(|&place| list[place].clone()).collect());
            let Some(moved) = (0..size).rfind(|&i| places[i] < i + spare) else {
                return Ok(Value::Items(subsets.into()));
            };
            let first = places[moved] + 1;
            places.splice(moved.., first..first + size - moved);
        }
    }

    /// Every way to take one item from each list. The last item changes fastest.
    pub(super) fn choices(&mut self, lists: &[Value], span: Span) -> Evaluated<Value> {
        let mut lengths = lists.iter().map(|list| list.items().len() as u64);
        let ways = if lengths.clone().any(|length| length == 0) {
            0
        } else {
            lengths.try_fold(1, |ways, length| within_reach(length.saturating_mul(ways), span))?
        };
        self.prepare_for(ways, lists.len())?;
        let mut choice = |mut number: u64| {
            self.work(lists.len() as u64 + 1)?;
            let mut chosen = Vec::new();
            for list in lists.iter().rev().map(Value::items) {
                chosen.push(list[(number % list.len() as u64) as usize].clone());
                number /= list.len() as u64;
            }
            Ok(chosen.into_iter().rev().collect::<Value>())
        };
        (0..ways).map(&mut choice).collect()
    }

    /// The partitions of `total` into `count` parts, or into any number with the fewest first.
    pub(super) fn partitions(
        &mut self,
        total: i64,
        count: Option<i64>,
        span: Span,
    ) -> Evaluated<Value> {
        let too_many = || Fault::out_of_reach(span, format!("{total} has too many partitions"));
        let counts = count.map_or(0..=total, |count| count.max(0)..=count.min(total));
        let (mut partitions, mut parts_in_all) = (Vec::new(), 0);
        for count in counts {
            if count as u64 > MOST_PARTS {
                return Err(too_many());
            }
            let mut keep = |parts: &[u64]| {
                parts_in_all += parts.len() as u64;
                if parts_in_all > MOST_PARTS {
                    return Err(too_many());
                }
                self.prepare_for(1, parts.len())?;
                self.work(parts.len() as u64 + 1)?;
                partitions.push(parts.iter().map(|&part| part as i64).collect::<Value>());
                Ok(())
            };
            let stopped = each_partition(total as u64, count as usize, 0, &mut |parts| {
                keep(parts).map_or_else(ControlFlow::Break, ControlFlow::Continue)
            });
            if let ControlFlow::Break(fault) = stopped {
                return Err(fault);
            }
        }
        Ok(Value::Items(partitions.into()))
    }

    fn prepare_for(&mut self, lists: u64, length: usize) -> Evaluated<()> {
        self.allocate(lists.saturating_mul(length as u64 + 2))
    }
}

fn within_reach(ways: u64, span: Span) -> Evaluated<u64> {
    if ways > MOST_WAYS {
        return Err(Fault::out_of_reach(span, "there are too many ways to choose".into()));
    }
    Ok(ways)
}
