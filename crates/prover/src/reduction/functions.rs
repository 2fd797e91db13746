//! The functions that take or make lists, on symbols.

use sprague_rules::ir::{Comparison, Function, Scan};
use sprague_rules::{Arithmetic, Span};

use super::path::{LONGEST_LIST, Ran, Run, Stop, items_of, unsupported};
use super::symbol::Symbol;

fn count(count: usize) -> Symbol {
    Symbol::Known(count as i64)
}

impl Run<'_> {
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: Vec<Symbol>,
        span: Span,
    ) -> Ran<Symbol> {
        if let Some(values) = arguments.iter().map(Symbol::value).collect::<Option<Vec<_>>>() {
            return match self.evaluator.call(function, &values, span) {
                Ok(value) => Ok(Symbol::of_value(&value)),
                Err(fault) => Err(fault.limit().map_or(Stop::Fails, Stop::Error)),
            };
        }
        let sequence =
            |name: &str| Ok(Symbol::Sequence(format!("{name}({})", arguments[0].text())));
        match (function, &arguments[..]) {
            (Function::Divisors, _) => sequence("divisors"),
            (Function::Factors, _) => sequence("factors"),
            (Function::Primes, _) => sequence("primes"),
            (Function::Fibonacci, _) => sequence("fibonacci"),
            (Function::Powers, [Symbol::Known(base @ 2..), most]) => {
                Ok(Symbol::Sequence(format!("powers({base}, {})", most.text())))
            }
            _ => self.of_list(function, items_of(arguments[0].clone())?, &arguments[1..]),
        }
    }

    fn of_list(
        &mut self,
        function: Function,
        mut list: Vec<Symbol>,
        others: &[Symbol],
    ) -> Ran<Symbol> {
        match function {
            Function::Len => return Ok(count(list.len())),
            Function::Index => {
                return Ok(list.swap_remove(self.place_below(&others[0], list.len())?));
            }
            Function::Fold(operation) => return self.fold(operation, list),
            Function::All => return Ok(Symbol::all(list)),
            Function::Any => return Ok(Symbol::all(list.iter().map(Symbol::not)).not()),
            Function::Count => {
                let equalities =
                    list.iter().map(|item| self.compare(item, Comparison::Equal, &others[0]));
                let equalities = equalities.collect::<Ran<_>>()?;
                return self.fold(Arithmetic::Add, equalities);
            }
            Function::Occurrences => return self.occurrences(&list, items_of(others[0].clone())?),
            Function::Scan(scan) => return self.scan(scan, list, others.first()),
            Function::Slice if self.holds(&others[1].compare(Comparison::Less, &others[0])) => {
                list.clear()
            }
            Function::Slice => {
                list.truncate(self.place_below(&others[1], list.len())? + 1);
                list.drain(..self.place_below(&others[0], list.len())?);
            }
            Function::Join => list.extend(items_of(others[0].clone())?),
            Function::ReplaceAt => {
                let place = self.place_below(&others[0], list.len())?;
                list[place] = others[1].clone();
            }
            Function::RemoveAt => _ = list.remove(self.place_below(&others[0], list.len())?),
            Function::Sorted => list = self.sorted(list)?,
            Function::Reversed => list.reverse(),
            Function::Distinct => {
                list = self.classes(list)?.into_iter().map(|(item, _)| item).collect()
            }
            Function::Enumerate => {
                let pair = |(place, item)| Symbol::Items(vec![count(place), item]);
                list = list.into_iter().enumerate().map(pair).collect();
            }
            Function::Letters => {
                list = list.into_iter().map(|code| Symbol::Items(vec![code])).collect()
            }
            Function::Spelled => {
                list = list.into_iter().map(items_of).collect::<Ran<Vec<_>>>()?.concat()
            }
            _ => return Err(unsupported("this function of a list")),
        }
        if list.len() > LONGEST_LIST {
            Err(unsupported("so long a list"))
        } else {
            Ok(Symbol::Items(list))
        }
    }

    fn scan(&mut self, scan: Scan, list: Vec<Symbol>, second: Option<&Symbol>) -> Ran<Symbol> {
        let mut items = Vec::new();
        match (scan, second) {
            (Scan::Counts, _) => {
                items.extend(self.classes(list)?.into_iter().map(|(_, size)| count(size)))
            }
            (Scan::EveryOther, None) => items.extend(list.into_iter().step_by(2)),
            (Scan::EveryOther, Some(&Symbol::Known(first @ 0..))) => {
                let first = usize::try_from(first).unwrap_or(usize::MAX);
                items.extend(list.into_iter().skip(first).step_by(2));
            }
            (Scan::Find, Some(wanted)) => return Ok(count(self.find(&list, wanted)?)),
            (Scan::Gaps, _) => {
                for pair in list.windows(2) {
                    items.push(self.arithmetic(Arithmetic::Subtract, &pair[1], &pair[0])?);
                }
            }
            (Scan::Inversions, _) => {
                for (place, later) in list.iter().enumerate() {
                    for earlier in &list[..place] {
                        items.push(self.compare(earlier, Comparison::Greater, later)?);
                    }
                }
                return self.fold(Arithmetic::Add, items);
            }
            (Scan::Leading, _) => {
                return Ok(count(list.iter().take_while(|item| self.holds(item)).count()));
            }
            (Scan::Mex, _) => {
                let mut least = 0;
                while least < list.len() && self.find(&list, &count(least))? < list.len() {
                    least += 1;
                }
                return Ok(count(least));
            }
            (Scan::PrefixSums, _) => {
                for length in 1..=list.len() {
                    items.push(self.fold(Arithmetic::Add, list[..length].to_vec())?);
                }
            }
            (Scan::Reduced, _) => {
                for item in list {
                    match items.last() {
                        Some(top) if self.are_equal(top, &item)? => _ = items.pop(),
                        _ => items.push(item),
                    }
                }
            }
            (Scan::RunLengths, _) => return self.run_lengths(&list, second),
            _ => return Err(unsupported("this function of a list")),
        }
        Ok(Symbol::Items(items))
    }

    fn fold(&mut self, operation: Arithmetic, list: Vec<Symbol>) -> Ran<Symbol> {
        let mut items = list.into_iter();
        let start = operation.identity().map(Symbol::Known).or_else(|| items.next());
        items.try_fold(start.ok_or(Stop::Fails)?, |total, item| {
            self.arithmetic(operation, &total, &item)
        })
    }

    /// The first place of an item, or the length if it has none.
    fn find(&mut self, list: &[Symbol], wanted: &Symbol) -> Ran<usize> {
        for (place, item) in list.iter().enumerate() {
            if self.are_equal(item, wanted)? {
                return Ok(place);
            }
        }
        Ok(list.len())
    }

    /// Each different item, with how often it occurs.
    fn classes(&mut self, list: Vec<Symbol>) -> Ran<Vec<(Symbol, usize)>> {
        let (mut firsts, mut sizes) = (Vec::new(), Vec::new());
        for item in list {
            let place = self.find(&firsts, &item)?;
            if place == firsts.len() {
                firsts.push(item);
                sizes.push(0);
            }
            sizes[place] += 1;
        }
        Ok(firsts.into_iter().zip(sizes).collect())
    }

    /// Sorts by insertion, which forks least on a list that is nearly sorted.
    pub(super) fn sorted(&mut self, mut list: Vec<Symbol>) -> Ran<Vec<Symbol>> {
        for end in 1..list.len() {
            for place in (0..end).rev() {
                let is_in_order =
                    self.compare(&list[place], Comparison::AtMost, &list[place + 1])?;
                if self.holds(&is_in_order) {
                    break;
                }
                list.swap(place, place + 1);
            }
        }
        Ok(list)
    }

    fn run_lengths(&mut self, list: &[Symbol], wanted: Option<&Symbol>) -> Ran<Symbol> {
        let (mut lengths, mut start) = (Vec::new(), 0);
        for end in 1..=list.len() {
            if end == list.len() || !self.are_equal(&list[end - 1], &list[end])? {
                if wanted.map_or(Ok(true), |wanted| self.are_equal(&list[start], wanted))? {
                    lengths.push(count(end - start));
                }
                start = end;
            }
        }
        Ok(Symbol::Items(lengths))
    }

    /// How often a text holds another, without overlaps.
    fn occurrences(&mut self, text: &[Symbol], wanted: Vec<Symbol>) -> Ran<Symbol> {
        let (length, wanted) = (wanted.len(), Symbol::Items(wanted));
        let (mut found, mut start) = (0, 0);
        while let Some(stretch) = text.get(start..start + length) {
            let is_match = self.are_equal(&Symbol::Items(stretch.to_vec()), &wanted)?;
            found += usize::from(is_match);
            start += if is_match { length.max(1) } else { 1 };
        }
        Ok(count(found))
    }
}
