//! The plain evaluator. It defines what rules mean; every faster path is tested against it.

mod choosing;
mod exact;
mod fault;
mod functions;
mod moves;
mod scans;
mod totals;

use std::cmp::Ordering;

use num_bigint::BigInt;
use sprague_core::{MemoryClaim, Meter, Work};

use fault::Evaluated;
pub use fault::Fault;
use totals::RunningTotals;

use crate::ir::{Clause, Expr, Function, Kind, Pattern};
use crate::{Arithmetic, Game, Span, Type, Value};

const STEPS_BETWEEN_CHECKS: u64 = 1 << 14;
/// An operation past 64 bits counts as this many steps, and one more for each word of its result.
const WIDE_STEPS: u64 = 8;
/// A longer loop would take hours, so it is refused at once.
const LONGEST_LOOP: u64 = 100_000_000_000;

/// Computes the expressions and the moves of one game.
#[derive(Debug)]
pub struct Evaluator<'g> {
    game: &'g Game,
    variables: Vec<Value>,
    locals: Vec<Value>,
    defined: Vec<Option<Value>>,
    /// Every prime up to `sieved`.
    primes: Vec<i64>,
    sieved: i64,
    totals: Vec<RunningTotals>,
    steps: u64,
    next_check: u64,
    last_step: u64,
    longest_loop: u64,
    /// Memory in values: those of the work in hand, those of definitions, those of constants among
    /// them, and how many the claim covers. Counting up and resetting is cheaper than tracking drops.
    live: u64,
    kept: u64,
    kept_for_good: u64,
    claimed: u64,
    claim: MemoryClaim,
    meter: Meter,
    /// The parts of the move in hand: as their variables, and then as keys.
    fields: Vec<Value>,
    parts: Vec<i64>,
}

impl<'g> Evaluator<'g> {
    /// The work of one step.
    pub const STEP_WORK: Work = 10;

    /// An evaluator that obeys `meter`'s limits.
    pub fn new(game: &'g Game, meter: &Meter) -> Self {
        Self {
            game,
            variables: Vec::new(),
            locals: vec![Value::Number(0); game.slots],
            defined: vec![None; game.definitions.len()],
            primes: Vec::new(),
            sieved: 0,
            totals: Vec::new(),
            steps: 0,
            next_check: STEPS_BETWEEN_CHECKS,
            last_step: u64::MAX,
            longest_loop: LONGEST_LOOP,
            live: 0,
            kept: 0,
            kept_for_good: 0,
            claimed: 0,
            claim: meter.claim("the lists in the rules"),
            meter: meter.clone(),
            fields: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// Makes it fail after about `steps` more steps; `None` lifts that.
    pub fn allow(&mut self, steps: Option<u64>) {
        self.last_step = steps.map_or(u64::MAX, |steps| self.steps + steps);
    }

    /// The steps that it has taken.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Whether the steps that were allowed are used up.
    pub fn is_exhausted(&self) -> bool {
        self.steps > self.last_step
    }

    /// Makes `variables` the position in hand.
    pub fn stand_at(&mut self, variables: impl IntoIterator<Item = Value>) {
        self.variables.clear();
        self.variables.extend(variables);
        self.forget_definitions();
    }

    /// Changes one variable of the position in hand.
    pub fn set_variable(&mut self, index: usize, value: Value) {
        self.variables[index] = value;
        self.forget_definitions();
    }

    /// One variable of the position in hand.
    pub fn variable(&self, index: usize) -> &Value {
        &self.variables[index]
    }

    fn forget_definitions(&mut self) {
        for (value, definition) in self.defined.iter_mut().zip(&self.game.definitions) {
            value.take_if(|_| !definition.constant);
        }
        (self.live, self.kept) = (0, self.kept_for_good);
    }

    /// The value of `expr` at the position in hand.
    pub fn value(&mut self, expr: &Expr) -> Evaluated<Value> {
        self.work(1)?;
        Ok(match &expr.kind {
            Kind::Literal(value) => value.clone(),
            Kind::Variable(index) => self.variables[*index].clone(),
            Kind::Local(slot) => self.locals[*slot].clone(),
            Kind::Defined(id) => self.definition(*id)?,
            Kind::Let(slot, value, body) => {
                self.locals[*slot] = self.value(value)?;
                self.value(body)?
            }
            Kind::If(three) => {
                let branch = if self.number(&three[0])? != 0 { 1 } else { 2 };
                self.value(&three[branch])?
            }
            Kind::Arithmetic(operation, operands) => {
                let a = self.number(&operands[0])?;
                let b = operands.get(1).map_or(Ok(0), |operand| self.number(operand))?;
                operation.apply(a, b).map_err(|why| Fault::undefined(why, expr.span))?.into()
            }
            Kind::Compare(comparison, two) => comparison.holds(self.order(two)?).into(),
            Kind::Items(items) => {
                items.iter().map(|item| self.held(item)).collect::<Evaluated<_>>()?
            }
            Kind::Field(tuple, field) => self.value(tuple)?.items()[*field].clone(),
            Kind::Range(range) => {
                let (count, numbers) = self.range(range, expr.span)?;
                self.allocate(count)?;
                numbers.collect()
            }
            Kind::Comprehension(item, clauses) => {
                let (mut items, mut weight) = (Vec::new(), 0);
                self.clauses(clauses, &mut |this| {
                    let item = this.value(item)?;
                    let own = item.weight();
                    weight += own;
                    items.push(item);
                    // Each round of a loop forgets what it allocated, so the items are counted anew.
                    this.allocate(2 * weight)?;
                    this.work(own)
                })?;
                self.allocate(weight)?;
                Value::Items(items.into())
            }
            Kind::Call(Function::Fold(Arithmetic::Add), one)
                if let Kind::Call(Function::Slice, slice) = &one[0].kind =>
            {
                self.sum_of_slice(slice, [one[0].span, expr.span])?
            }
            Kind::Call(function, arguments) => {
                let arguments = arguments.iter().map(|argument| self.value(argument));
                let arguments = arguments.collect::<Evaluated<Vec<_>>>()?;
                self.call(*function, &arguments, expr.span)?
            }
        })
    }

    #[inline]
    fn number(&mut self, expr: &Expr) -> Evaluated<i64> {
        match expr.kind {
            Kind::Literal(Value::Number(number)) => Ok(number),
            Kind::Variable(index) => Ok(self.variables[index].number()),
            Kind::Local(slot) => Ok(self.locals[slot].number()),
            _ => Ok(self.value(expr)?.number()),
        }
    }

    /// Compares two values. Numbers may pass 64 bits on the way, as in `y**4 >= n`.
    fn order(&mut self, [a, b]: &[Expr; 2]) -> Evaluated<Ordering> {
        match self.value(a).and_then(|a| Ok((a, self.value(b)?))) {
            Ok((a, b)) => {
                self.work(a.weight())?;
                Ok(a.cmp(&b))
            }
            Err(fault) if fault.is_overflow() && a.ty == Type::Number => {
                let mut widely = || Ok(self.wide_number(a)?.cmp(&self.wide_number(b)?));
                widely().map_err(Fault::beyond_retrying)
            }
            Err(fault) => Err(fault),
        }
    }

    /// The value of a number whose outermost arithmetic may pass 64 bits.
    fn wide_number(&mut self, expr: &Expr) -> Evaluated<BigInt> {
        let (operation, operands) = match &expr.kind {
            Kind::Arithmetic(operation, operands) => (operation, operands),
            Kind::Defined(id) if self.defined[*id].is_none() => {
                return self.wide_number(&self.game.definitions[*id].expr);
            }
            Kind::Let(slot, value, body) => {
                self.locals[*slot] = self.value(value)?;
                return self.wide_number(body);
            }
            Kind::If(three) => {
                let branch = if self.number(&three[0])? != 0 { 1 } else { 2 };
                return self.wide_number(&three[branch]);
            }
            _ => return self.number(expr).map(BigInt::from),
        };
        let a = self.wide_number(&operands[0])?;
        let b = operands.get(1).map_or(Ok(BigInt::ZERO), |operand| self.wide_number(operand))?;
        let result = operation.exact(&a, &b).map_err(|why| Fault::undefined(why, expr.span))?;
        self.work(WIDE_STEPS + result.bits() / u64::from(u64::BITS))?;
        Ok(result)
    }

    /// A value that is about to become an item of another.
    fn held(&mut self, expr: &Expr) -> Evaluated<Value> {
        let value = self.value(expr)?;
        self.allocate(value.weight())?;
        self.work(value.weight())?;
        Ok(value)
    }

    fn definition(&mut self, id: usize) -> Evaluated<Value> {
        if let Some(value) = &self.defined[id] {
            return Ok(value.clone());
        }
        let definition = &self.game.definitions[id];
        let value = self.value(&definition.expr)?;
        self.kept += value.weight();
        self.kept_for_good += if definition.constant { value.weight() } else { 0 };
        Ok(self.defined[id].insert(value).clone())
    }

    fn range(
        &mut self,
        [first, last, step]: &[Expr; 3],
        span: Span,
    ) -> Evaluated<(u64, impl Iterator<Item = i64> + use<>)> {
        let (first, last, step) = (self.number(first)?, self.number(last)?, self.number(step)?);
        if step < 1 {
            return Err(Fault::wrong(span, format!("a step of {step}, where the least is 1")));
        }
        let count =
            if last < first { 0 } else { (last.abs_diff(first) / step as u64).saturating_add(1) };
        if count > self.longest_loop {
            return Err(Fault::out_of_reach(
                span,
                format!("{count} items are too many to go through"),
            ));
        }
        Ok((count, (0..count as i64).map(move |i| first.wrapping_add(i.wrapping_mul(step)))))
    }

    /// Calls `body` once for each way through `clauses`.
    fn clauses(
        &mut self,
        clauses: &[Clause],
        body: &mut dyn FnMut(&mut Self) -> Evaluated<()>,
    ) -> Evaluated<()> {
        let Some((clause, inner)) = clauses.split_first() else { return body(self) };
        let mut go_on = |this: &mut Self, pattern, value| {
            let live = this.live;
            this.work(1)?;
            this.bind(pattern, value);
            this.clauses(inner, body)?;
            this.live = live;
            Ok(())
        };
        match clause {
            Clause::For(pattern, Expr { kind: Kind::Range(range), span, .. }) => self
                .range(range, *span)?
                .1
                .try_for_each(|number| go_on(self, pattern, number.into())),
            Clause::For(pattern, list) => self
                .value(list)?
                .items()
                .iter()
                .try_for_each(|item| go_on(self, pattern, item.clone())),
            Clause::With(pattern, value) => {
                let value = self.value(value)?;
                go_on(self, pattern, value)
            }
            Clause::If(condition) if self.number(condition)? != 0 => self.clauses(inner, body),
            Clause::If(_) => Ok(()),
        }
    }

    /// Puts a value in the slots of a pattern.
    pub fn bind(&mut self, pattern: &Pattern, value: Value) {
        match pattern {
            Pattern::Slot(slot) => self.locals[*slot] = value,
            Pattern::Tuple(patterns) => {
                patterns
                    .iter()
                    .zip(value.items())
                    .for_each(|(pattern, item)| self.bind(pattern, item.clone()));
            }
        }
    }

    #[inline]
    fn work(&mut self, steps: u64) -> Evaluated<()> {
        self.steps += steps;
        if self.steps >= self.next_check {
            let uncounted = self.steps - self.next_check + STEPS_BETWEEN_CHECKS;
            self.next_check = self.steps + STEPS_BETWEEN_CHECKS;
            self.meter.spend(uncounted.saturating_mul(Self::STEP_WORK))?;
            if self.is_exhausted() {
                return Err(Fault::out_of_reach(Span::default(), "too many steps".into()));
            }
        }
        Ok(())
    }

    /// Claims the memory for `values` more values, before they are made.
    fn allocate(&mut self, values: u64) -> Evaluated<()> {
        self.live = self.live.saturating_add(values);
        let needed = self.live.saturating_add(self.kept);
        if needed > self.claimed {
            let room = needed.saturating_add(needed / 8);
            self.claim.resize(room.saturating_mul(size_of::<Value>() as u64))?;
            self.claimed = room;
        }
        Ok(())
    }
}
