//! Reading the moves of a one-heap game as linear forms, from the structure of its rules.
//!
//! Each function here returns `None` if the rules are not linear.

use sprague_core::{Meter, Result};
use sprague_rules::ir::{Clause, Comparison, Expr, Kind, Leaves, Move, Pattern};
use sprague_rules::{Arithmetic, Evaluator, Game, Value};

use super::linear::{LinearForm, LinearMove};
use crate::scope::Scope;

/// Loops over constants are written out, up to this many moves.
const MOST_MOVES: usize = 200_000;
/// Where ranges are kept, no more than this many moves are read.
const FEW_MOVES: usize = 16;
/// Reading stops after this many expressions and clauses, or this many steps of the evaluator.
const MOST_EXPRESSIONS: usize = 50 * MOST_MOVES;
const MOST_STEPS: u64 = 20 * MOST_MOVES as u64;

/// What becomes of a range that constants bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ranges {
    /// It gives a move for each of its items.
    WrittenOut,
    /// It is the move's index, as any other range is. Only a few moves are then read.
    Kept,
}

/// The least heap, and every move in the order of the rules.
pub(super) fn read_moves(
    game: &Game,
    ranges: Ranges,
    meter: &Meter,
) -> Result<Option<(i128, Vec<LinearMove>)>> {
    let mut evaluator = Evaluator::new(game, meter);
    evaluator.allow(Some(MOST_STEPS));
    let scope = Scope::new(game, evaluator);
    let mut reader =
        Reader { game, scope, ranges, least_heap: 0, moves: Vec::new(), expressions: 0 };
    if reader.read_game().is_some() {
        return Ok(Some((reader.least_heap, reader.moves)));
    }
    // The evaluator may have been stopped by the budget, which says nothing of the rules.
    meter.check_all()?;
    Ok(None)
}

struct Reader<'g> {
    game: &'g Game,
    scope: Scope<'g, LinearForm>,
    ranges: Ranges,
    least_heap: i128,
    moves: Vec<LinearMove>,
    expressions: usize,
}

impl Reader<'_> {
    fn read_game(&mut self) -> Option<()> {
        if let Some(condition) = &self.game.condition {
            self.least_heap = self.least_heap_under(condition)?;
        }
        for rule in &self.game.moves {
            self.clauses(rule, &rule.clauses, LinearMove::default())?;
        }
        Some(())
    }

    /// The least heap that passes a `where`, if that holds nothing but lower bounds.
    fn least_heap_under(&mut self, condition: &Expr) -> Option<i128> {
        let mut domain = LinearMove::default();
        self.require(condition, &mut domain)?;
        let mut least_heap = 0;
        for bound in domain.at_least_zero {
            match bound.heap {
                0 if bound.constant == 0 => {}
                1 => least_heap = least_heap.max(-bound.constant),
                _ => return None,
            }
        }
        domain.not_zero.is_empty().then_some(least_heap)
    }

    fn count_expression(&mut self) -> Option<()> {
        self.expressions += 1;
        let most_moves = if self.ranges == Ranges::Kept { FEW_MOVES } else { MOST_MOVES };
        if self.expressions >= MOST_EXPRESSIONS || self.moves.len() >= most_moves {
            return None;
        }
        Some(())
    }

    fn constant(&mut self, expr: &Expr) -> Option<Value> {
        self.scope.constant(expr)?.ok()
    }

    fn form(&mut self, expr: &Expr) -> Option<LinearForm> {
        self.count_expression()?;
        let zero = LinearForm::of(0);
        if self.scope.is_constant(expr) {
            let Value::Number(number) = self.constant(expr)? else { return None };
            // Adding it to zero holds the constant to the bound on coefficients.
            return zero.plus(1, LinearForm::of(number.into()));
        }
        match &expr.kind {
            Kind::Variable(_) => Some(LinearForm::HEAP),
            Kind::Local(slot) => self.scope.symbol(*slot),
            Kind::Defined(id) => self.form(&self.game.definitions[*id].expr),
            Kind::Let(slot, value, body) => {
                self.bind(&Pattern::Slot(*slot), value)?;
                self.form(body)
            }
            Kind::Arithmetic(operation, two) if two.len() == 2 => {
                let (a, b) = (self.form(&two[0])?, self.form(&two[1])?);
                match (operation, a.as_constant(), b.as_constant()) {
                    (Arithmetic::Add, ..) => a.plus(1, b),
                    (Arithmetic::Subtract, ..) => a.plus(-1, b),
                    (Arithmetic::Multiply, Some(factor), _) => zero.plus(factor, b),
                    (Arithmetic::Multiply, _, Some(factor)) => zero.plus(factor, a),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Gives the names in `pattern` the value of an expression.
    fn bind(&mut self, pattern: &Pattern, value: &Expr) -> Option<()> {
        match (pattern, self.constant(value)) {
            (_, Some(constant)) => self.scope.bind(pattern, constant),
            (Pattern::Slot(slot), None) => {
                let form = self.form(value)?;
                self.scope.bind_symbol(*slot, form);
            }
            _ => return None,
        }
        Some(())
    }

    /// Adds `low ≤ high` to the move. `high` may be a `min`, or be rounded down by a division.
    fn require_at_most(
        &mut self,
        low: LinearForm,
        high: &Expr,
        each: &mut LinearMove,
    ) -> Option<()> {
        match &high.kind {
            Kind::Arithmetic(Arithmetic::Min, two) => {
                two.iter().try_for_each(|high| self.require_at_most(low, high, each))
            }
            Kind::Arithmetic(Arithmetic::Divide, two) => {
                let divisor @ 1.. = two[1].literal()? else { return None };
                self.require_at_most(LinearForm::of(0).plus(divisor.into(), low)?, &two[0], each)
            }
            Kind::Arithmetic(Arithmetic::Subtract, two) if self.scope.is_constant(&two[1]) => {
                let low = low.plus(1, self.form(&two[1])?)?;
                self.require_at_most(low, &two[0], each)
            }
            _ => {
                each.at_least_zero.push(self.form(high)?.plus(-1, low)?);
                Some(())
            }
        }
    }

    /// Adds to the move that `condition` holds.
    fn require(&mut self, condition: &Expr, each: &mut LinearMove) -> Option<()> {
        if self.scope.is_constant(condition) {
            let holds = self.constant(condition)? != Value::Number(0);
            each.at_least_zero.push(LinearForm::of(if holds { 0 } else { -1 }));
            return Some(());
        }
        match &condition.kind {
            // This is how `a and b` is written.
            Kind::If(three) if three[2].literal() == Some(0) => {
                self.require(&three[0], each)?;
                self.require(&three[1], each)?;
            }
            Kind::Let(slot, value, body) => {
                self.bind(&Pattern::Slot(*slot), value)?;
                self.require(body, each)?;
            }
            Kind::Compare(Comparison::NotEqual, two)
                if two[1].literal() == Some(0) && self.form(&two[0]).is_none() =>
            {
                self.require(&two[0], each)?;
            }
            Kind::Compare(comparison, two) => {
                let excess = self.form(&two[0])?.plus(-1, self.form(&two[1])?)?;
                let shortfall = LinearForm::of(0).plus(-1, excess)?;
                let one = LinearForm::of(1);
                match comparison {
                    Comparison::AtLeast => each.at_least_zero.push(excess),
                    Comparison::Greater => each.at_least_zero.push(excess.plus(-1, one)?),
                    Comparison::AtMost => each.at_least_zero.push(shortfall),
                    Comparison::Less => each.at_least_zero.push(shortfall.plus(-1, one)?),
                    Comparison::Equal => each.at_least_zero.extend([excess, shortfall]),
                    Comparison::NotEqual => each.not_zero.push(excess),
                }
            }
            _ => each.not_zero.push(self.form(condition)?),
        }
        Some(())
    }

    /// Adds a move for each way through the remaining `clauses` of a rule.
    fn clauses(&mut self, rule: &Move, clauses: &[Clause], mut each: LinearMove) -> Option<()> {
        self.count_expression()?;
        let Some((clause, inner)) = clauses.split_first() else {
            return self.finish_move(rule, each);
        };
        match clause {
            Clause::If(condition) => self.require(condition, &mut each)?,
            Clause::With(pattern, value) => self.bind(pattern, value)?,
            Clause::For(pattern, Expr { kind: Kind::Range(range), .. })
                if range[2].literal() == Some(1) =>
            {
                return self.range(rule, pattern, [&range[0], &range[1]], inner, each);
            }
            Clause::For(pattern, list) => {
                for item in self.constant(list)?.items() {
                    self.scope.bind(pattern, item.clone());
                    self.clauses(rule, inner, each.clone())?;
                }
                return Some(());
            }
        }
        self.clauses(rule, inner, each)
    }

    fn finish_move(&mut self, rule: &Move, mut each: LinearMove) -> Option<()> {
        let Leaves::Parts(parts) = &rule.leaves else { return None };
        for part in parts {
            let part = self.form(part)?;
            each.at_least_zero.push(part.plus(-1, LinearForm::of(self.least_heap))?);
            each.parts.push(part);
        }
        let mut forms = each.parts.iter().chain(&each.at_least_zero).chain(&each.not_zero);
        if !each.has_index && forms.any(|form| form.index != 0) {
            return None;
        }
        self.moves.push(each);
        Some(())
    }

    /// Writes out a range that constants bound, as in `1..min(3, n)`. Any other becomes the move's index.
    fn range(
        &mut self,
        rule: &Move,
        pattern: &Pattern,
        [first, last]: [&Expr; 2],
        inner: &[Clause],
        mut each: LinearMove,
    ) -> Option<()> {
        let &Pattern::Slot(slot) = pattern else { return None };
        let first = self.form(first)?;
        // For `last = 7 / 2` this gives 7, which is too large. That is safe, since each item is checked
        // against `last` below.
        let mut bounds = LinearMove::default();
        self.require_at_most(LinearForm::of(0), last, &mut bounds)?;
        let constant_end = bounds.at_least_zero.iter().filter_map(|form| form.as_constant()).min();
        if let (Some(start @ 0..), Some(end), Ranges::WrittenOut) =
            (first.as_constant(), constant_end, self.ranges)
        {
            if end - start >= MOST_MOVES as i128 {
                return None;
            }
            for item in start..=end {
                let mut each = each.clone();
                self.require_at_most(LinearForm::of(item), last, &mut each)?;
                self.scope.bind(pattern, Value::Number(item as i64));
                self.clauses(rule, inner, each)?;
            }
            return Some(());
        }
        if each.has_index {
            return None;
        }
        each.has_index = true;
        each.at_least_zero.push(LinearForm::INDEX.plus(-1, first)?);
        self.require_at_most(LinearForm::INDEX, last, &mut each)?;
        self.scope.bind_symbol(slot, LinearForm::INDEX);
        self.clauses(rule, inner, each)
    }
}
