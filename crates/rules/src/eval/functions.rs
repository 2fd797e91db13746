//! The functions that take or make lists.

use std::collections::HashSet;
use std::iter::{repeat_n, successors};

use sprague_core::wording::counted;

use super::{Evaluated, Evaluator, Fault, scans};
use crate::ir::Function;
use crate::{Span, Value};

/// The subsets of more items than this would fill any memory.
const MOST_FOR_SUBSETS: usize = 30;

impl Evaluator<'_> {
    /// Applies `function`; `span` is blamed if it has no result.
    pub fn call(
        &mut self,
        function: Function,
        arguments: &[Value],
        span: Span,
    ) -> Evaluated<Value> {
        let number = |i: usize| arguments[i].number();
        let list = match &arguments[0] {
            Value::Items(list) => &list[..],
            Value::Number(total) if function == Function::Partitions => {
                return self.partitions(*total, arguments.get(1).map(Value::number), span);
            }
            Value::Number(_) => {
                return self.number_list(function, number(0), number(arguments.len() - 1), span);
            }
        };
        let outside = |what: String| {
            Fault::wrong(
                span,
                format!("{what} is out of range for {}", counted(list.len(), "item")),
            )
        };
        let index = || {
            match usize::try_from(number(1)) {
                Ok(at) if at < list.len() => Ok(at),
                _ if number(1) >= 0 => Err(outside(format!("index {}", number(1)))),
                // A place that was written from the end has had the length added to it.
                _ => Err(outside(format!("index {}, counted from the front,", number(1)))),
            }
        };
        match function {
            Function::Len => return Ok((list.len() as i64).into()),
            Function::Index => return Ok(list[index()?].clone()),
            Function::Slice => {
                let slice = match (number(1), number(2)) {
                    (first, last) if last < first => &[],
                    (first, last) if first < 0 || last >= list.len() as i64 => {
                        return Err(outside(format!("the slice {first}..{last}")));
                    }
                    (first, last) => &list[first as usize..=last as usize],
                };
                let weight = slice.iter().map(Value::weight).sum();
                self.allocate(weight)?;
                self.work(weight + 1)?;
                return Ok(Value::Items(slice.into()));
            }
            Function::Combinations => return self.combinations(list, number(1), span),
            Function::Choices => return self.choices(list, span),
            _ => {}
        }

        let weight = arguments.iter().map(Value::weight).sum::<u64>();
        let copies = match function {
            Function::Fold(_)
            | Function::Any
            | Function::All
            | Function::Count
            | Function::Occurrences => 0,
            Function::Repeat => number(1).max(0) as u64 * u64::from(!list.is_empty()),
            Function::Subsets if list.len() > MOST_FOR_SUBSETS => {
                return Err(Fault::out_of_reach(
                    span,
                    format!("{} items have too many subsets to list", list.len()),
                ));
            }
            Function::Subsets => 1 << list.len(),
            Function::Enumerate | Function::Letters | Function::Distinct | Function::Scan(_) => 4,
            _ => 1,
        };
        self.allocate((weight - 2).saturating_mul(copies))?;
        self.work(weight.saturating_mul(copies.max(1)))?;

        let (items, mut numbers) = (list.iter().cloned(), list.iter().map(Value::number));
        Ok(match function {
            Function::Fold(operation) => {
                let start = operation.identity().or_else(|| numbers.next());
                let start = start.ok_or_else(|| {
                    Fault::wrong(span, "an empty list has no least or greatest item".into())
                })?;
                numbers
                    .try_fold(start, |a, b| operation.apply(a, b))
                    .map_err(|why| Fault::undefined(why, span))?
                    .into()
            }
            Function::Scan(scan) => scans::apply(scan, list, arguments.get(1))
                .map_err(|why| Fault::undefined(why, span))?,
            Function::Any => numbers.any(|number| number != 0).into(),
            Function::All => numbers.all(|number| number != 0).into(),
            Function::Join => items.chain(arguments[1].items().iter().cloned()).collect(),
            Function::Repeat => {
                (0..list.len() * copies as usize).map(|i| list[i % list.len()].clone()).collect()
            }
            Function::Count => {
                (list.iter().filter(|&item| *item == arguments[1]).count() as i64).into()
            }
            Function::Occurrences => {
                (arguments[0].string().matches(&arguments[1].string()).count() as i64).into()
            }
            Function::Sorted => arguments[0].sorted(),
            Function::Reversed => items.rev().collect(),
            Function::Distinct => {
                let mut seen = HashSet::new();
                list.iter().filter(|&item| seen.insert(item)).cloned().collect()
            }
            Function::Enumerate => {
                (0i64..).zip(items).map(|(i, item)| Value::Items([i.into(), item].into())).collect()
            }
            Function::Subsets => {
                let subset = |mask: u64| {
                    (0..list.len())
                        .filter(|i| mask >> i & 1 == 1)
                        .map(|i| list[i].clone())
                        .collect()
                };
                let subsets = (0..copies)
                    .map(|mask| self.work(list.len() as u64).map(|()| -> Value { subset(mask) }));
                subsets.collect::<Evaluated<_>>()?
            }
            Function::ReplaceAt => {
                let at = index()?;
                items
                    .enumerate()
                    .map(|(i, item)| if i == at { arguments[2].clone() } else { item })
                    .collect()
            }
            Function::RemoveAt => {
                let at = index()?;
                list[..at].iter().chain(&list[at + 1..]).cloned().collect()
            }
            Function::Letters => items.map(|code| Value::Items([code].into())).collect(),
            Function::Spelled => list.iter().flat_map(Value::numbers).collect(),
            _ => unreachable!("{function:?} takes no list, or is done already"),
        })
    }

    /// The functions of the numbers `a` and perhaps `b`.
    fn number_list(&mut self, function: Function, a: i64, b: i64, span: Span) -> Evaluated<Value> {
        let wrong = |cause: &str| Err(Fault::wrong(span, cause.into()));
        let list: Vec<i64> = match function {
            Function::Digits if a < 0 => return wrong("`digits` of a negative number"),
            Function::Digits if b < 2 => return wrong("a base below 2"),
            Function::Digits => {
                let shrinking: Vec<i64> =
                    successors(Some(a), |rest| Some(rest / b).filter(|&rest| rest > 0)).collect();
                shrinking.into_iter().rev().map(|rest| rest % b).collect()
            }
            Function::Powers if a < 2 => return wrong("a base below 2"),
            Function::Powers => successors(Some(1), |power: &i64| power.checked_mul(a))
                .take_while(|&power| power <= b)
                .collect(),
            Function::Fibonacci => {
                let pairs = successors(Some((1i64, 1)), |&(before, last)| {
                    Some((last, before.checked_add(last)?))
                });
                pairs.map(|(_, last)| last).take_while(|&last| last <= a).collect()
            }
            Function::Numeral => a.to_string().bytes().map(i64::from).collect(),
            Function::Divisors => self.divisors(a)?,
            Function::Factors => self.factors(a)?,
            _ => self.primes(a)?.to_vec(),
        };
        self.allocate(2 * list.len() as u64)?;
        self.work(list.len() as u64)?;
        Ok(list.into_iter().collect())
    }

    /// The prime factors in rising order, each as often as it divides. A number below 2 has none.
    fn factors(&mut self, number: i64) -> Evaluated<Vec<i64>> {
        if number < 2 {
            return Ok(Vec::new());
        }
        // Pollard's method takes about the fourth root of the number in steps.
        self.work(number.isqrt().isqrt() as u64)?;
        let found = machine_factor::factorize(number as u64);
        let powers = found.factors.iter().zip(found.powers).take(found.len);
        let mut factors: Vec<i64> =
            powers.flat_map(|(&prime, power)| repeat_n(prime as i64, power.into())).collect();
        factors.sort_unstable();
        Ok(factors)
    }

    fn divisors(&mut self, number: i64) -> Evaluated<Vec<i64>> {
        let mut divisors = if number < 1 { Vec::new() } else { vec![1] };
        for equal_primes in self.factors(number)?.chunk_by(PartialEq::eq) {
            let known = divisors.len();
            for prime in equal_primes {
                let last_batch = divisors.len() - known;
                divisors.extend_from_within(last_batch..);
                divisors[last_batch + known..].iter_mut().for_each(|divisor| *divisor *= prime);
            }
        }
        divisors.sort_unstable();
        Ok(divisors)
    }

    /// The primes up to `limit`, from a list that is kept for the next call.
    pub fn primes(&mut self, limit: i64) -> Evaluated<&[i64]> {
        if limit > self.sieved {
            let sieved = limit.max(self.sieved.saturating_mul(2));
            let room = primal::estimate_prime_pi(sieved as u64).1;
            self.allocate(room)?;
            self.primes.clear();
            for prime in
                primal::Primes::all().map(|prime| prime as i64).take_while(|&prime| prime <= sieved)
            {
                self.sieved = prime - 1;
                self.work(1)?;
                self.primes.push(prime);
            }
            self.sieved = sieved;
            (self.kept, self.kept_for_good) = (self.kept + room / 2, self.kept_for_good + room / 2);
        }
        Ok(&self.primes[..self.primes.partition_point(|&prime| prime <= limit)])
    }
}
