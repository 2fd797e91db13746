//! Recognising rules whose moves take a fixed set of amounts, though that may have no end.
//!
//! `move n - k*k for k in 1..isqrt(n)` mentions the heap twice. But the heap only bounds the loop, by something
//! that never falls as the heap grows. So a way through the clauses that is open at one heap is open at all larger
//! ones. If it is open as soon as the heap has its amount, the bound changes nothing.

use std::collections::BTreeMap;

use sprague_core::{Meter, Result};
use sprague_rules::ir::{Clause, Comparison, Expr, Function, Kind, Leaves, Move, Pattern};
use sprague_rules::{Arithmetic, Evaluator, Fault, Game, Options, Type, Value};

/// The rules are run at this many of the smallest heaps, where a bound such as `ilog2(n - 1)` would fail.
const SMALL_HEAPS: i64 = 16;

/// The moves of a game, as the lists of what they take.
#[derive(Debug)]
pub struct Amounts {
    rules: Vec<Rule>,
    /// Whether no loop depends on the heap, so that the amounts can be listed for any heap at once.
    pub are_finite: bool,
}

#[derive(Debug)]
struct Rule {
    /// This lists a tuple for each way through the clauses. It has the amount, and then a value for each slot.
    ways: Expr,
    slots: Vec<usize>,
    /// What must hold of the heap and those slots for the way to be open.
    bounds: Vec<Expr>,
}

impl Amounts {
    /// `None` unless the rules plainly have this form.
    pub fn of(game: &Game) -> Option<Self> {
        if !game.is_one_plain_heap() || game.condition.is_some() {
            return None;
        }
        let reader = Reader(game);
        let clauses = game.moves.iter().flat_map(|each| &each.clauses);
        let are_finite = clauses
            .filter(|clause| matches!(clause, Clause::For(..)))
            .all(|clause| reader.is_fixed(clause.expr()));
        Some(Self {
            rules: game.moves.iter().map(|each| reader.rule(each)).collect::<Option<_>>()?,
            are_finite,
        })
    }

    /// The amounts up to `last`, in rising order. `None` if some heap up to that may not take one that it has, a
    /// move takes nothing, or the rules fail.
    pub fn up_to(&self, game: &Game, last: i64, meter: &Meter) -> Result<Option<Vec<u64>>> {
        match self.list(last, &mut Evaluator::new(game, meter), meter) {
            Ok(amounts) => Ok(amounts),
            Err(fault) => fault.limit().map_or(Ok(None), Err),
        }
    }

    fn list(
        &self,
        last: i64,
        evaluator: &mut Evaluator,
        meter: &Meter,
    ) -> std::result::Result<Option<Vec<u64>>, Fault> {
        let options = &mut Options::new(meter);
        (0..SMALL_HEAPS.min(last)).try_for_each(|heap| evaluator.try_expand(&[heap], options))?;
        // This says of each amount whether some way takes it from a heap of just that size.
        let mut is_open = BTreeMap::new();
        for rule in &self.rules {
            for way in evaluator.value_at(&rule.ways, &[last])?.items() {
                let amount = way.items()[0].number();
                if amount > last {
                    continue;
                }
                evaluator.stand_at([Value::Number(amount)]);
                for (&slot, value) in rule.slots.iter().zip(&way.items()[1..]) {
                    evaluator.bind(&Pattern::Slot(slot), value.clone());
                }
                let holds =
                    |all, bound| Ok::<_, Fault>(all && evaluator.value(bound)?.number() != 0);
                *is_open.entry(amount).or_insert(false) |=
                    amount > 0 && rule.bounds.iter().try_fold(true, holds)?;
            }
        }
        Ok(is_open.into_iter().map(|(amount, is_open)| is_open.then_some(amount as u64)).collect())
    }
}

struct Reader<'g>(&'g Game);

impl Reader<'_> {
    fn rule(&self, each: &Move) -> Option<Rule> {
        let Leaves::Parts(parts) = &each.leaves else { return None };
        let [part] = &parts[..] else { return None };
        let number = |kind| Expr { kind, ty: Type::Number, span: part.span };
        let (mut slots, mut bounds) = (Vec::new(), Vec::new());
        for clause in &each.clauses {
            match clause {
                Clause::For(Pattern::Slot(slot), list) if !self.is_fixed(list) => {
                    let within = [number(Kind::Local(*slot)), self.rising_end(list)?.clone()];
                    bounds.push(number(Kind::Compare(Comparison::AtMost, within.into())));
                }
                _ if self.is_fixed(clause.expr()) => {}
                Clause::If(condition) if self.stays_true(condition) => {
                    bounds.push(condition.clone())
                }
                _ => return None,
            }
            if let Clause::For(pattern, _) | Clause::With(pattern, _) = clause {
                slots.extend(pattern.slots());
            }
        }
        // The types of the other slots are of no matter to the evaluator.
        let way = [self.amount(part)?]
            .into_iter()
            .chain(slots.iter().map(|&slot| number(Kind::Local(slot))));
        let ways =
            Kind::Comprehension(number(Kind::Items(way.collect())).into(), each.clauses.clone());
        Some(Rule { ways: number(ways), slots, bounds })
    }

    /// What a result takes from the heap.
    fn amount(&self, part: &Expr) -> Option<Expr> {
        let Kind::Arithmetic(Arithmetic::Subtract, two) = &part.kind else { return None };
        let taken = Some(two[1].clone()).filter(|taken| self.is_fixed(taken))?;
        if matches!(two[0].kind, Kind::Variable(_)) {
            return Some(taken);
        }
        Some(Expr {
            kind: Kind::Arithmetic(Arithmetic::Add, vec![self.amount(&two[0])?, taken]),
            ..part.clone()
        })
    }

    fn is_fixed(&self, expr: &Expr) -> bool {
        self.0.is_constant(expr, |_| false)
    }

    /// The end of a list that is the start of one rising sequence, whatever the heap.
    fn rising_end<'e>(&self, list: &'e Expr) -> Option<&'e Expr> {
        let (end, others) = match &list.kind {
            Kind::Range(range) => (&range[1], vec![&range[0], &range[2]]),
            Kind::Call(Function::Primes | Function::Fibonacci | Function::Powers, arguments) => {
                let (end, others) = arguments.split_last()?;
                (end, others.iter().collect())
            }
            _ => return None,
        };
        (self.never_falls(end) && others.into_iter().all(|other| self.is_fixed(other)))
            .then_some(end)
    }

    fn never_falls(&self, expr: &Expr) -> bool {
        use Arithmetic::*;
        let is_positive = |expr: &Expr| expr.literal().is_some_and(|number| number > 0);
        match &expr.kind {
            _ if self.is_fixed(expr) => true,
            Kind::Variable(_) => true,
            Kind::Arithmetic(Add | Min | Max | Isqrt | Ilog2, operands) => {
                operands.iter().all(|each| self.never_falls(each))
            }
            Kind::Arithmetic(Subtract | Iroot, two) => {
                self.never_falls(&two[0]) && self.is_fixed(&two[1])
            }
            Kind::Arithmetic(Divide, two) => self.never_falls(&two[0]) && is_positive(&two[1]),
            _ => false,
        }
    }

    /// Whether a condition that holds at one heap holds at all larger ones.
    fn stays_true(&self, condition: &Expr) -> bool {
        use Comparison::*;
        match &condition.kind {
            _ if self.is_fixed(condition) => true,
            Kind::Compare(Less | AtMost, two) => {
                self.is_fixed(&two[0]) && self.never_falls(&two[1])
            }
            Kind::Compare(Greater | AtLeast, two) => {
                self.never_falls(&two[0]) && self.is_fixed(&two[1])
            }
            // This is how `a and b` is written.
            Kind::If(three) if three[2].literal() == Some(0) => {
                three[..2].iter().all(|each| self.stays_true(each))
            }
            _ => false,
        }
    }
}
