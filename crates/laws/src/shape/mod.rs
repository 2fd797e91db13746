//! Recognises rules that are a subtraction game or an octal game, whatever they are called.

mod case;
mod linear;

use std::collections::BTreeMap;

use sprague_core::Meter;
use sprague_kernels::octal::{Code, Split};
use sprague_kernels::subtraction::MAX_AMOUNTS;
use sprague_kernels::threshold::Rule;
use sprague_rules::{Game, Play};

pub(crate) use case::{Case, Form};

/// The largest constant in the conditions of an octal game's move, and the most that such a move takes.
const LARGEST_MARGIN: i128 = 8;
const LARGEST_AMOUNT: i128 = 1000;

/// A game of one heap that a kernel can compute.
#[derive(Debug)]
pub(crate) struct Shape {
    pub(crate) family: Family,
    /// The least heap that is a position: 0 or 1.
    pub(crate) floor: u64,
    /// The moves, in the order of the rules.
    pub(crate) cases: Vec<Case>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Subtraction(Vec<Rule>),
    Octal(Code),
}

impl Shape {
    pub(crate) fn of(game: &Game, meter: &Meter) -> Option<Self> {
        let one_heap = matches!(&game.variables[..], [heap] if !heap.signed)
            && game.is_numeric()
            && !game.is_partizan();
        (one_heap && game.endings.is_empty() && game.play != Play::Scoring).then_some(())?;
        let (floor, mut cases) = linear::cases(game, meter)?;
        cases.retain(|case| {
            !case
                .at_least_zero
                .iter()
                .any(|form| (form.heap, form.index) == (0, 0) && form.constant < 0)
        });
        let family =
            subtraction(&cases).or_else(|| octal(&cases).filter(|_| game.play == Play::Normal))?;
        Some(Self { family, floor: u64::try_from(floor).ok().filter(|&floor| floor <= 1)?, cases })
    }
}

/// Every move takes a constant from a heap of at least some size.
fn subtraction(cases: &[Case]) -> Option<Family> {
    let rule = |case: &Case| {
        let [Form { heap: 1, index: 0, constant: change @ ..0 }] = case.parts[..] else {
            return None;
        };
        let thresholds = case.at_least_zero.iter().map(|form| match form.heap {
            0 => Some(0),
            1.. => Some(-form.constant.div_euclid(form.heap)),
            _ => None,
        });
        let threshold = thresholds.collect::<Option<Vec<_>>>()?.into_iter().max()?;
        (!case.has_index && case.not_zero.is_empty()).then_some((threshold as u64, -change as u64))
    };
    let rules: Vec<Rule> = cases.iter().map(rule).collect::<Option<_>>()?;
    let amounts: std::collections::BTreeSet<u64> =
        rules.iter().map(|&(_, amount)| amount).collect();
    (amounts.len() <= MAX_AMOUNTS).then_some(Family::Subtraction(rules))
}

/// A condition on the two heaps `a` and `b` that a move leaves, either of which may be empty.
#[derive(Clone, Copy)]
struct Condition {
    factors: [i128; 2],
    constant: i128,
    at_least_zero: bool,
}

/// Every move takes a constant and leaves at most two heaps, and only their number matters.
fn octal(cases: &[Case]) -> Option<Family> {
    let mut by_amount: BTreeMap<i128, Vec<Vec<Condition>>> = BTreeMap::new();
    for case in cases {
        let (amount, conditions) = in_terms_of_parts(case)?;
        by_amount.entry(amount).or_default().push(conditions);
    }
    let mut code = Code::default();
    for (amount, moves) in by_amount {
        let holds = |c: &Condition, a, b| {
            let value = c.factors[0] * a + c.factors[1] * b + c.constant;
            if c.at_least_zero { value >= 0 } else { value != 0 }
        };
        let leaves = |a, b| {
            moves.iter().any(|conditions| {
                [(a, b), (b, a)].iter().any(|&(a, b)| conditions.iter().all(|c| holds(c, a, b)))
            })
        };
        let (none, one, two, equal) = (leaves(0, 0), leaves(0, 1), leaves(1, 2), leaves(1, 1));
        // Each condition compares a, b, a + b or a - b with a small number. So any two heaps pass and
        // fail the same conditions as some two in this square.
        let side = 3 * (LARGEST_MARGIN + 2);
        let expected = |a, b| match (a, b) {
            (0, 0) => none,
            (0, _) => one,
            _ if a == b => equal,
            _ => two,
        };
        let uniform = (0..=side).all(|b| (0..=b).all(|a| leaves(a, b) == expected(a, b)));
        (uniform && (two || !equal) && (amount > 0 || !none && !one)).then_some(())?;
        let amount = amount as usize;
        code.clears.extend(none.then_some(amount));
        code.shrinks.extend(one.then_some(amount));
        code.splits.extend(two.then_some(Split { amount, unequal: !equal }));
    }
    Some(Family::Octal(code))
}

/// What a case takes, and its conditions with the heap and the index put in terms of what it leaves.
fn in_terms_of_parts(case: &Case) -> Option<(i128, Vec<Condition>)> {
    let first_is_empty = Condition { factors: [-1, 0], constant: 0, at_least_zero: true };
    let (amount, first, mut conditions) = match (&case.parts[..], case.has_index) {
        // Leaving nothing takes the whole heap, so the conditions must say what that is.
        ([], false) => (
            -case
                .at_least_zero
                .iter()
                .filter(|form| form.heap == 1)
                .map(|form| form.constant)
                .min()?,
            None,
            vec![first_is_empty],
        ),
        ([only], false) if only.heap == 1 => (-only.constant, None, vec![first_is_empty]),
        ([a, b], true) if a.heap + b.heap == 1 && a.index + b.index == 0 && a.index.abs() == 1 => {
            (-a.constant - b.constant, Some(*a), Vec::new())
        }
        _ => return None,
    };
    let all = case
        .at_least_zero
        .iter()
        .map(|form| (form, true))
        .chain(case.not_zero.iter().map(|form| (form, false)));
    for (form, at_least_zero) in all {
        // The heap is a + b + amount, and the index follows from a = first.
        let share = first.map_or(0, |first| form.index * first.index);
        let rest = form.plus(-share, first.unwrap_or(Form::of(0)))?;
        conditions.push(Condition {
            factors: [rest.heap + share, rest.heap],
            constant: rest.constant + rest.heap * amount,
            at_least_zero,
        });
    }
    let is_small = |c: &Condition| {
        c.factors == [0, 0]
            || c.factors.iter().all(|factor| factor.abs() <= 1)
                && c.constant.abs() <= LARGEST_MARGIN
    };
    // A bound that every two heaps pass, such as `k <= n`, says nothing.
    conditions.retain(|c| {
        !(c.at_least_zero && c.constant >= 0 && c.factors.iter().all(|&factor| factor >= 0))
    });
    let takes_all = !case.parts.is_empty()
        || conditions.iter().any(|c| c.at_least_zero && c.factors == [-1, -1] && c.constant <= 0);
    ((0..=LARGEST_AMOUNT).contains(&amount) && takes_all && conditions.iter().all(is_small))
        .then_some((amount, conditions))
}
