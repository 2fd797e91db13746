//! The moves of a one-heap game as linear forms, read from the structure of its rules.

use sprague_core::Meter;
use sprague_rules::ir::{Clause, Comparison, Expr, Kind, Leaves, Move, Pattern};
use sprague_rules::{Arithmetic, Evaluator, Game, Value};

use super::{Case, Form};
use crate::scope::Scope;

/// Loops over constants are written out, up to this many moves.
const MOST_CASES: usize = 200_000;

/// The least heap, and every move in the order of the rules. `None` if they are not all linear.
pub(super) fn cases(game: &Game, meter: &Meter) -> Option<(i128, Vec<Case>)> {
    let mut evaluator = Evaluator::new(game, meter);
    evaluator.allow(Some(20 * MOST_CASES as u64));
    let scope = Scope::new(game, evaluator);
    let mut reader = Reader { game, scope, floor: 0, cases: Vec::new(), work: 0 };
    let mut domain = Case::default();
    game.condition.iter().try_for_each(|condition| reader.require(condition, &mut domain))?;
    for form in domain.at_least_zero.iter().filter(|&&form| form != Form::of(0)) {
        reader.floor = reader.floor.max((form.heap == 1).then_some(-form.constant)?);
    }
    domain.not_zero.is_empty().then_some(())?;
    game.moves.iter().try_for_each(|rule| reader.clauses(rule, &rule.clauses, Case::default()))?;
    Some((reader.floor, reader.cases))
}

struct Reader<'g> {
    game: &'g Game,
    scope: Scope<'g, Form>,
    floor: i128,
    cases: Vec<Case>,
    work: usize,
}

impl Reader<'_> {
    fn constant(&mut self, expr: &Expr) -> Option<Value> {
        self.scope.constant(expr)?.ok()
    }

    fn form(&mut self, expr: &Expr) -> Option<Form> {
        self.work = Some(self.work + 1).filter(|&work| work < 50 * MOST_CASES)?;
        if self.scope.is_constant(expr) {
            let Value::Number(number) = self.constant(expr)? else { return None };
            return Form::of(0).plus(1, Form::of(number.into()));
        }
        match &expr.kind {
            Kind::Variable(_) => Some(Form::HEAP),
            Kind::Local(slot) => self.scope.symbol(*slot),
            Kind::Defined(id) => self.form(&self.game.definitions[*id].expr),
            Kind::Let(slot, value, body) => {
                self.name(&Pattern::Slot(*slot), value)?;
                self.form(body)
            }
            Kind::Arithmetic(operation, two) if two.len() == 2 => {
                match (operation, self.form(&two[0])?, self.form(&two[1])?) {
                    (Arithmetic::Add, a, b) => a.plus(1, b),
                    (Arithmetic::Subtract, a, b) => a.plus(-1, b),
                    (Arithmetic::Multiply, Form { heap: 0, index: 0, constant }, other)
                    | (Arithmetic::Multiply, other, Form { heap: 0, index: 0, constant }) => {
                        Form::of(0).plus(constant, other)
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn name(&mut self, pattern: &Pattern, value: &Expr) -> Option<()> {
        match (pattern, self.constant(value)) {
            (_, Some(value)) => self.scope.bind(pattern, value),
            (Pattern::Slot(slot), None) => {
                self.form(value).map(|form| self.scope.bind_symbol(*slot, form))?
            }
            _ => return None,
        }
        Some(())
    }

    /// Adds `low ≤ high` to the case. `high` may be a `min`, or rounded down by a division.
    fn at_most(&mut self, low: Form, high: &Expr, case: &mut Case) -> Option<()> {
        match &high.kind {
            Kind::Arithmetic(Arithmetic::Min, two) => {
                two.iter().try_for_each(|high| self.at_most(low, high, case))
            }
            Kind::Arithmetic(Arithmetic::Divide, two) if two[1].literal()? > 0 => {
                self.at_most(Form::of(0).plus(two[1].literal()?.into(), low)?, &two[0], case)
            }
            Kind::Arithmetic(Arithmetic::Subtract, two) if self.scope.is_constant(&two[1]) => {
                let low = low.plus(1, self.form(&two[1])?)?;
                self.at_most(low, &two[0], case)
            }
            _ => self.form(high)?.plus(-1, low).map(|form| case.at_least_zero.push(form)),
        }
    }

    fn require(&mut self, condition: &Expr, case: &mut Case) -> Option<()> {
        if self.scope.is_constant(condition) {
            case.at_least_zero.push(Form::of(if self.constant(condition)? == Value::Number(0) {
                -1
            } else {
                0
            }));
            return Some(());
        }
        match &condition.kind {
            Kind::If(three) if three[2].literal() == Some(0) => {
                three[..2].iter().try_for_each(|condition| self.require(condition, case))?
            }
            Kind::Let(slot, value, body) => {
                self.name(&Pattern::Slot(*slot), value)?;
                self.require(body, case)?;
            }
            Kind::Compare(Comparison::NotEqual, two)
                if two[1].literal() == Some(0) && self.form(&two[0]).is_none() =>
            {
                self.require(&two[0], case)?
            }
            Kind::Compare(comparison, two) => {
                let difference = self.form(&two[0])?.plus(-1, self.form(&two[1])?)?;
                let bounds: &[(i128, i128)] = match comparison {
                    Comparison::AtLeast => &[(0, 1)],
                    Comparison::Greater => &[(-1, 1)],
                    Comparison::AtMost => &[(0, -1)],
                    Comparison::Less => &[(-1, -1)],
                    Comparison::Equal => &[(0, 1), (0, -1)],
                    Comparison::NotEqual => &[],
                };
                case.not_zero.extend(bounds.is_empty().then_some(difference));
                for &(offset, sign) in bounds {
                    case.at_least_zero.push(Form::of(offset).plus(sign, difference)?);
                }
            }
            _ => case.not_zero.push(self.form(condition)?),
        }
        Some(())
    }

    fn clauses(&mut self, rule: &Move, clauses: &[Clause], mut case: Case) -> Option<()> {
        self.work = Some(self.work + 1)
            .filter(|&work| work < 50 * MOST_CASES && self.cases.len() < MOST_CASES)?;
        let Some((clause, inner)) = clauses.split_first() else {
            let Leaves::Parts(parts) = &rule.leaves else { return None };
            for part in parts {
                let part = self.form(part)?;
                case.at_least_zero.push(part.plus(-1, Form::of(self.floor))?);
                case.parts.push(part);
            }
            let mut forms = case.parts.iter().chain(&case.at_least_zero).chain(&case.not_zero);
            (case.has_index || forms.all(|form| form.index == 0)).then_some(())?;
            self.cases.push(case);
            return Some(());
        };
        match clause {
            Clause::If(condition) => self.require(condition, &mut case)?,
            Clause::With(pattern, value) => self.name(pattern, value)?,
            Clause::For(pattern, Expr { kind: Kind::Range(range), .. })
                if range[2].literal() == Some(1) =>
            {
                return self.range(rule, pattern, [&range[0], &range[1]], inner, case);
            }
            Clause::For(pattern, list) => {
                return self.constant(list)?.items().iter().try_for_each(|item| {
                    self.scope.bind(pattern, item.clone());
                    self.clauses(rule, inner, case.clone())
                });
            }
        }
        self.clauses(rule, inner, case)
    }

    /// Writes out a range that constants bound, as in `1..min(3, n)`. Any other becomes the index.
    fn range(
        &mut self,
        rule: &Move,
        pattern: &Pattern,
        [first, last]: [&Expr; 2],
        inner: &[Clause],
        mut case: Case,
    ) -> Option<()> {
        let (&Pattern::Slot(slot), first) = (pattern, self.form(first)?) else { return None };
        let mut ends = Case::default();
        self.at_most(Form::of(0), last, &mut ends)?;
        let is_number = |form: &Form| (form.heap, form.index) == (0, 0);
        // Before a division, a bound only errs on the large side.
        let end = ends
            .at_least_zero
            .iter()
            .filter(|form| is_number(form))
            .map(|form| form.constant)
            .min();
        if let Some(end) = end.filter(|_| is_number(&first) && first.constant >= 0) {
            (end - first.constant < MOST_CASES as i128).then_some(())?;
            return (first.constant..=end).try_for_each(|k| {
                let mut case = case.clone();
                self.at_most(Form::of(k), last, &mut case)?;
                self.scope.bind(pattern, Value::Number(k as i64));
                self.clauses(rule, inner, case)
            });
        }
        (!std::mem::replace(&mut case.has_index, true)).then_some(())?;
        case.at_least_zero.push(Form::INDEX.plus(-1, first)?);
        self.at_most(Form::INDEX, last, &mut case)?;
        self.scope.bind_symbol(slot, Form::INDEX);
        self.clauses(rule, inner, case)
    }
}
