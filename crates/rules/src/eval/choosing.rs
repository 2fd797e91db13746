//! The functions that list the ways to choose: some items of one list, or one item of each of several.

use super::{Evaluated, Evaluator, Fault};
use crate::{Span, Value};

/// More ways than this would fill any memory.
const MOST_WAYS: u64 = 1 << 30;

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
