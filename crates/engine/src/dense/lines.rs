//! Finds the moves that sweep a line of the table.
//!
//! A move with one loop over `k` is such a move if stepping the position by some `direction`, and
//! `k` by some `shift`, changes neither its result, nor its gain, nor its conditions. Neighbours along
//! that direction then share their options, but for a few at the ends of the range.

use sprague_rules::ir::{Clause, Expr, Kind, Leaves, Move, Pattern};
use sprague_rules::{Arithmetic, Evaluator, Game, Type, Value};

use super::grid::{Grid, probes};

/// Fewer options than this are quicker to visit than to keep track of.
const SHORTEST: i64 = if cfg!(test) { 2 } else { 16 };
/// Past this many variables, only directions along one axis are tried.
const MOST_FOR_DIAGONALS: usize = 4;
/// Each line takes two words of the machine code's frame.
pub(crate) const MOST_LINES: usize = 64;

pub(crate) struct Line<'g> {
    /// The move, and its place in the rules.
    pub(crate) rule: &'g Move,
    pub(crate) index: usize,
    /// The clauses outside the loop and inside it.
    pub(crate) before: &'g [Clause],
    pub(crate) after: &'g [Clause],
    /// The slot of `k`, and its range.
    pub(crate) slot: usize,
    pub(crate) first: &'g Expr,
    pub(crate) last: &'g Expr,
    pub(crate) direction: Vec<i64>,
    pub(crate) shift: i64,
    /// How many cells the sweep fills between one neighbour and the next.
    pub(crate) lag: u64,
}

pub(crate) fn find<'g>(game: &'g Game, grid: &Grid, evaluator: &mut Evaluator) -> Vec<Line<'g>> {
    let lines = game
        .moves
        .iter()
        .enumerate()
        .take(MOST_LINES)
        .filter_map(|(index, rule)| line(game, grid, index, rule));
    lines
        .filter(|line| probes(&grid.sides).iter().any(|probe| line.is_long_at(probe, evaluator)))
        .collect()
}

fn line<'g>(game: &'g Game, grid: &Grid, index: usize, rule: &'g Move) -> Option<Line<'g>> {
    let is_loop = |clause: &Clause| matches!(clause, Clause::For(..));
    let (before, rest) = rule.clauses.split_at(rule.clauses.iter().position(is_loop)?);
    let [Clause::For(Pattern::Slot(slot), Expr { kind: Kind::Range(range), .. }), after @ ..] =
        rest
    else {
        return None;
    };
    let [first, last, step] = &**range;
    if step.literal() != Some(1)
        || after.iter().any(is_loop)
        || matches!(rule.leaves, Leaves::Each(_))
    {
        return None;
    }
    let candidates = directions(grid).into_iter().flat_map(|(direction, lag)| {
        [0, 1, -1].map(|shift| Line {
            rule,
            index,
            before,
            after,
            slot: *slot,
            first,
            last,
            direction: direction.clone(),
            shift,
            lag,
        })
    });
    candidates.into_iter().find(|line| line.is_invariant(game))
}

/// The short steps that go forward in the sweep, shortest first, each with its lag.
fn directions(grid: &Grid) -> Vec<(Vec<i64>, u64)> {
    let count = grid.sides.len();
    let mut all: Vec<Vec<i64>> = if count <= MOST_FOR_DIAGONALS {
        let digit =
            |number: usize, place: usize| (number / 7usize.pow(place as u32) % 7) as i64 - 3;
        (0..7usize.pow(count as u32))
            .map(|number| (0..count).map(|place| digit(number, place)).collect())
            .collect()
    } else {
        (0..count)
            .map(|axis| {
                (0..count).map(|i| if i == axis { grid.directions[i] } else { 0 }).collect()
            })
            .collect()
    };
    all.retain(|step| {
        step.iter().zip(&grid.sides).all(|(step, side)| step.unsigned_abs() < side.len())
    });
    all.sort_by_key(|step| step.iter().map(|step| step.abs()).sum::<i64>());
    let lag = |step: &[i64]| {
        (0..count).map(|i| step[i] * grid.directions[i] * grid.strides[i] as i64).sum::<i64>()
    };
    all.into_iter()
        .filter_map(|step| {
            u64::try_from(lag(&step)).ok().filter(|&lag| lag > 0).map(|lag| (step, lag))
        })
        .collect()
}

impl Line<'_> {
    fn is_invariant(&self, game: &Game) -> bool {
        let mut change = Change {
            direction: &self.direction,
            locals: vec![Some(0); game.slots],
            defined: Vec::new(),
        };
        for definition in &game.definitions {
            let own = if definition.constant { Some(0) } else { change.of(&definition.expr) };
            change.defined.push(own);
        }
        // A condition outside the loop only decides whether the range is used at all.
        self.before.iter().for_each(|clause| _ = change.through(clause));
        change.locals[self.slot] = Some(self.shift);
        self.after.iter().all(|clause| change.through(clause))
            && self
                .rule
                .results()
                .iter()
                .chain(&self.rule.gain)
                .all(|expr| change.of(expr) == Some(0))
    }

    fn is_long_at(&self, key: &[i64], evaluator: &mut Evaluator) -> bool {
        let expr = |kind, ty| Expr { kind, ty, span: self.rule.span };
        let width = expr(
            Kind::Arithmetic(Arithmetic::Subtract, vec![self.last.clone(), self.first.clone()]),
            Type::Number,
        );
        let widths =
            expr(Kind::Comprehension(width.into(), self.before.to_vec()), Type::Number.list());
        evaluator.stand_at(key.iter().map(|&value| Value::Number(value)));
        evaluator.value(&widths).is_ok_and(|widths| widths.numbers().any(|width| width >= SHORTEST))
    }
}

/// How much an expression changes with one step; `None` where that is not a known constant.
struct Change<'a> {
    direction: &'a [i64],
    locals: Vec<Option<i64>>,
    defined: Vec<Option<i64>>,
}

impl Change<'_> {
    fn of(&mut self, expr: &Expr) -> Option<i64> {
        match &expr.kind {
            Kind::Variable(index) => Some(self.direction[*index]),
            Kind::Local(slot) => self.locals[*slot],
            Kind::Defined(id) => self.defined[*id],
            Kind::Let(slot, value, body) => {
                self.locals[*slot] = self.of(value);
                self.of(body)
            }
            Kind::Arithmetic(Arithmetic::Add, two) => {
                self.of(&two[0])?.checked_add(self.of(&two[1])?)
            }
            Kind::Arithmetic(Arithmetic::Subtract, two) => {
                self.of(&two[0])?.checked_sub(self.of(&two[1])?)
            }
            Kind::Arithmetic(Arithmetic::Multiply, two) if two[0].literal().is_some() => {
                self.of(&two[1])?.checked_mul(two[0].literal()?)
            }
            Kind::Arithmetic(Arithmetic::Multiply, two) if two[1].literal().is_some() => {
                self.of(&two[0])?.checked_mul(two[1].literal()?)
            }
            Kind::Compare(_, two) => (self.of(&two[0])? == self.of(&two[1])?).then_some(0),
            _ => expr.children().into_iter().all(|child| self.of(child) == Some(0)).then_some(0),
        }
    }

    /// Follows a clause that is no loop. Returns false if it is a condition that may change.
    fn through(&mut self, clause: &Clause) -> bool {
        let change = self.of(clause.expr());
        match clause {
            Clause::With(pattern, _) => self.bind(pattern, change),
            _ => return change == Some(0),
        }
        true
    }

    fn bind(&mut self, pattern: &Pattern, change: Option<i64>) {
        match pattern {
            Pattern::Slot(slot) => self.locals[*slot] = change,
            Pattern::Tuple(patterns) => {
                patterns.iter().for_each(|pattern| self.bind(pattern, change))
            }
        }
    }
}
