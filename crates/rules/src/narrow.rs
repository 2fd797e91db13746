//! A game without the variables that no move changes.
//!
//! In `position n, k; move (n - d, k) for d in [1, 2, k]` each `k` is a game of its own, with a period,
//! though the whole has no law. With `k` written into the rules, the solvers can see that.

use std::sync::Arc;

use crate::ir::{Clause, Expr, Kind, Leaves, Move, Shape};
use crate::{Field, Game, Position, Type};

/// For each variable of a game, its value if it is fixed.
pub type FixedValues = Vec<Option<i64>>;

/// The rules for one value of each variable that stays as it is.
#[derive(Clone, Debug)]
pub struct Narrowed {
    /// The game of the other variables.
    pub game: Arc<Game>,
    fixed: FixedValues,
}

impl Narrowed {
    /// The game that `position` stays in. `None` unless some of its numbers can change, and some cannot.
    pub fn of(wide: &Game, position: &Position) -> Option<Self> {
        let fixed = wide.fixed_values(position)?;
        let mut game = wide.clone();
        game.fix(&fixed);
        Some(Self { game: game.into(), fixed })
    }

    /// The same position without the fixed variables, if it has their values.
    pub fn narrow(&self, position: &Position) -> Option<Position> {
        for (field, fixed) in position.0.iter().zip(&self.fixed) {
            if fixed.is_some_and(|value| *field != Field::Number(value.into())) {
                return None;
            }
        }
        Some(Position(self.drop_fixed(position.0.clone())))
    }

    /// Those of the items, one for each variable of the wider game, whose variables are not fixed.
    pub fn drop_fixed<T>(&self, items: Vec<T>) -> Vec<T> {
        free(items, &self.fixed)
    }

    /// The same position with them.
    pub fn widen(&self, position: Position) -> Position {
        let mut free = position.0.into_iter();
        let field = |fixed: &Option<i64>| {
            fixed.map(|value| Field::Number(value.into())).or_else(|| free.next())
        };
        Position(self.fixed.iter().filter_map(field).collect())
    }
}

impl Game {
    /// Whether a variable is a number that every move leaves as it is.
    pub fn never_changes(&self, variable: usize) -> bool {
        let keeps = |part: &Expr| match &part.kind {
            Kind::Items(items) => {
                matches!(items[variable].kind, Kind::Variable(same) if same == variable)
            }
            _ => false,
        };
        let move_keeps = |each: &Move| match &each.leaves {
            Leaves::Parts(parts) => parts.iter().all(keeps),
            Leaves::Each(_) => false,
        };
        self.variables.len() > 1
            && !self.is_partizan()
            && self.variables[variable].shape == Shape::Number
            && self.moves.iter().all(move_keeps)
    }

    /// For each variable, its value at `position` if it never changes. Positions with the same such
    /// values stay in the same [`Narrowed`] game. `None` unless some variables are fixed, and some are not.
    pub fn fixed_values(&self, position: &Position) -> Option<FixedValues> {
        let value = |(variable, field): (usize, &Field)| {
            if self.never_changes(variable) { field.number()?.try_into().ok() } else { None }
        };
        let fixed: FixedValues = position.0.iter().enumerate().map(value).collect();
        (fixed.contains(&None) && fixed.iter().any(Option::is_some)).then_some(fixed)
    }

    /// Writes the `fixed` values into rules whose every result is a tuple that keeps them.
    pub(crate) fn fix(&mut self, fixed: &[Option<i64>]) {
        self.narrowings.push(fixed.to_vec());
        self.variables = free(std::mem::take(&mut self.variables), fixed);
        let defaults = self.variables.iter_mut().filter_map(|variable| variable.default.as_mut());
        let endings = self.endings.iter_mut().map(|ending| &mut ending.condition);
        let others = self.condition.iter_mut().chain(&mut self.payoff).chain(&mut self.last_let);
        defaults.chain(endings).chain(others).for_each(|expr| substitute(expr, fixed));
        for id in 0..self.definitions.len() {
            substitute(&mut self.definitions[id].expr, fixed);
            self.definitions[id].constant = self.is_constant(&self.definitions[id].expr, |_| false);
        }
        for each in &mut self.moves {
            let clauses = each.clauses.iter_mut().map(Clause::expr_mut);
            clauses.chain(&mut each.gain).for_each(|expr| substitute(expr, fixed));
            let Leaves::Parts(parts) = &mut each.leaves else { continue };
            for part in parts {
                substitute(part, fixed);
                let Kind::Items(items) = &mut part.kind else { continue };
                *items = free(std::mem::take(items), fixed);
                part.ty = Type::Tuple(items.iter().map(|item| item.ty.clone()).collect());
                if let [only] = &items[..] {
                    *part = only.clone();
                }
            }
            each.clip(&self.variables, &self.endings);
        }
    }
}

/// Those of the items, one for each variable, whose variables are not fixed.
fn free<T>(items: Vec<T>, fixed: &[Option<i64>]) -> Vec<T> {
    items
        .into_iter()
        .zip(fixed)
        .filter(|(_, fixed)| fixed.is_none())
        .map(|(item, _)| item)
        .collect()
}

/// Puts in the fixed values, renumbers the other variables, and folds what has become constant.
fn substitute(expr: &mut Expr, fixed: &[Option<i64>]) {
    expr.children_mut().into_iter().for_each(|child| substitute(child, fixed));
    let known = match &mut expr.kind {
        Kind::Variable(index) => {
            let value = fixed[*index];
            *index -= fixed[..*index].iter().flatten().count();
            value
        }
        Kind::Arithmetic(operation, operands) => operation.of_literals(operands),
        _ => None,
    };
    if let Some(value) = known {
        expr.kind = Kind::Literal(value.into());
    }
}
