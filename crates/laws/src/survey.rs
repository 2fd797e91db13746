//! What the rules suggest of their law: the numbers, letters and functions that they mention.

use std::collections::BTreeSet;
use std::mem;

use sprague_core::{Budget, Meter, Result};
use sprague_rules::ir::{Expr, Function, Kind};
use sprague_rules::{Arithmetic, Evaluator, Game, Type, Value};

use crate::domain::Domain;

/// Constants that must be computed get this many steps in all, and this much memory.
const MOST_STEPS: u64 = 1 << 20;
const MOST_BYTES: u64 = 4 << 20;
/// A formula may use this many of the smallest constants, and as many of the largest.
const TELLING_AT_EACH_END: usize = 3;
/// Only this many letters and bases get features of their own.
pub(crate) const MOST_LETTERS: usize = 4;
const MOST_BASES: usize = 2;
/// The usual numbers of a formula include the periods up to this one.
const USUAL_PERIOD: i64 = 4;

pub(crate) struct Survey {
    /// The sizes of the constants, in rising order. A game may change its ways at each. Those that are
    /// computed, or are in lists, count too.
    pub(crate) constants: Vec<i64>,
    /// The constants of a domain. Its positions may all lie near those.
    pub(crate) limits: Vec<i64>,
    /// The first letters that the rules' texts hold.
    pub(crate) letters: Vec<char>,
    /// The bases other than 2 in which the digits may matter.
    pub(crate) bases: Vec<i64>,
    /// Whether a move may leave several parts.
    pub(crate) splits: bool,
    /// Whether the rules turn an item from 0 to 1 and back, as in a row of coins.
    pub(crate) turns_coins: bool,
    /// Whether the rules speak of primes or divisors.
    pub(crate) is_about_primes: bool,
    /// Whether they multiply or divide by a variable.
    pub(crate) is_about_ratios: bool,
    /// The pairs of variables that are the two ends of a range.
    pub(crate) range_ends: BTreeSet<(usize, usize)>,
    /// Names for an item and for its place, which hide none of the game's own.
    pub(crate) item_name: String,
    pub(crate) place_name: String,
}

/// A meter for running the rules at positions that no question reaches, so their warnings stay on it.
/// Far out, the lists in the rules may be huge, and it allows only small ones.
pub(crate) fn side_meter() -> Meter {
    Meter::start(&Budget::default().with_memory_limit(MOST_BYTES))
}

impl Survey {
    pub(crate) fn of(game: &Game) -> Self {
        Self::of_expressions(game, expressions_of_rules(game))
    }

    /// The same for the rules and a claim together, since the claim may change its ways at its own constants.
    pub(crate) fn of_claim(game: &Game, formula: &str) -> Result<Self> {
        let (rules, claim) = game.with_formula(formula)?;
        Ok(Self::of_expressions(&rules, [expressions_of_rules(&rules), vec![&claim]].concat()))
    }

    /// The same, with the letters and the numbers that a domain names.
    pub(crate) fn within(mut self, domain: &Domain) -> Self {
        let Some((rules, condition)) = domain.condition() else { return self };
        let own = Self::of_expressions(rules, vec![condition]);
        self.letters.retain(|letter| !own.letters.contains(letter));
        self.letters = own.letters.into_iter().chain(self.letters).take(MOST_LETTERS).collect();
        Self { limits: own.constants, ..self }
    }

    fn of_expressions(game: &Game, roots: Vec<&Expr>) -> Self {
        let mut evaluator = Evaluator::new(game, &side_meter());
        evaluator.allow(Some(MOST_STEPS));
        let mut found = Findings::default();
        for expr in every_expression(game, roots) {
            found.note_operation(expr);
            match &expr.kind {
                Kind::Literal(value) => found.note_value(value, &expr.ty),
                // A range is known by its ends.
                Kind::Range(_) => {}
                _ if !evaluator.is_exhausted() && game.is_constant(expr, |_| true) => {
                    evaluator.stand_at([]);
                    if let Ok(value) = evaluator.value(expr) {
                        found.note_value(&value, &expr.ty);
                    }
                }
                _ => {}
            }
        }
        Self {
            constants: found.constants.into_iter().collect(),
            limits: Vec::new(),
            splits: game.splits(),
            turns_coins: found.turns_coins,
            letters: found.letters.into_iter().take(MOST_LETTERS).collect(),
            bases: found.bases.into_iter().filter(|&base| base > 2).take(MOST_BASES).collect(),
            is_about_primes: found.is_about_primes,
            is_about_ratios: found.is_about_ratios,
            range_ends: found.range_ends,
            item_name: unused_name(game, "x"),
            place_name: unused_name(game, "i"),
        }
    }

    /// The constants that a formula is likeliest to mention.
    pub(crate) fn telling_constants(&self) -> impl Iterator<Item = i64> {
        let above_one = &self.constants[self.constants.partition_point(|&each| each < 2)..];
        let is_near_an_end =
            |place: usize| place.min(above_one.len() - 1 - place) < TELLING_AT_EACH_END;
        (0..above_one.len())
            .filter(move |&place| is_near_an_end(place))
            .map(|place| above_one[place])
    }

    /// The periods of the games that take up to a constant, or from the least constant to the greatest.
    pub(crate) fn periods(&self) -> BTreeSet<i64> {
        let least = self.telling_constants().next().unwrap_or(1);
        let periods = self
            .telling_constants()
            .flat_map(|most| [1, least].map(|least| most.saturating_add(least)));
        periods.filter(|&period| period > USUAL_PERIOD).collect()
    }
}

#[derive(Default)]
struct Findings {
    constants: BTreeSet<i64>,
    letters: BTreeSet<char>,
    bases: BTreeSet<i64>,
    turns_coins: bool,
    is_about_primes: bool,
    is_about_ratios: bool,
    range_ends: BTreeSet<(usize, usize)>,
}

impl Findings {
    fn note_value(&mut self, value: &Value, ty: &Type) {
        match (value, ty) {
            (Value::Number(number), _) => _ = self.constants.insert(number.saturating_abs()),
            (_, Type::Text) => {
                self.letters.extend(value.numbers().filter_map(|code| char::from_u32(code as u32)));
            }
            (_, Type::Tuple(types)) => {
                value.items().iter().zip(types).for_each(|(item, ty)| self.note_value(item, ty));
            }
            _ => {
                let ty = ty.item().unwrap_or(Type::Unknown);
                value.items().iter().for_each(|item| self.note_value(item, &ty));
            }
        }
    }

    fn note_operation(&mut self, expr: &Expr) {
        use Arithmetic::{Divide, Gcd, IsPrime, Multiply, Power, Remainder, Subtract, Xor};
        let is_item = |expr: &Expr| matches!(expr.kind, Kind::Call(Function::Index, _));
        self.turns_coins |= match &expr.kind {
            Kind::Arithmetic(Subtract, two) => two[0].literal() == Some(1) && is_item(&two[1]),
            Kind::Arithmetic(Xor, two) => is_item(&two[0]) && two[1].literal() == Some(1),
            _ => false,
        };
        if let Kind::Arithmetic(Multiply | Divide | Remainder, two) = &expr.kind {
            self.is_about_ratios |= two.iter().all(|operand| operand.literal().is_none());
        }
        match &expr.kind {
            Kind::Call(Function::Digits, two) | Kind::Arithmetic(Divide, two) => {
                self.bases.extend(two[1].literal());
                self.is_about_primes |= matches!(two[1].kind, Kind::Local(_));
            }
            Kind::Call(Function::Powers, two) | Kind::Arithmetic(Power, two) => {
                self.bases.extend(two[0].literal());
            }
            Kind::Arithmetic(Remainder, two) => {
                self.is_about_primes |= matches!(two[1].kind, Kind::Local(_));
            }
            Kind::Call(Function::Divisors | Function::Factors | Function::Primes, _)
            | Kind::Arithmetic(IsPrime | Gcd, _) => self.is_about_primes = true,
            Kind::Range(range) => {
                let variables = |end: &Expr| {
                    let mut found = Vec::new();
                    end.contains(&mut |kind| {
                        if let Kind::Variable(index) = *kind {
                            found.push(index);
                        }
                        false
                    });
                    found
                };
                for first in variables(&range[0]) {
                    self.range_ends.extend(variables(&range[1]).iter().map(|&last| (first, last)));
                }
            }
            _ => {}
        }
    }
}

/// Every expression that play may compute, and every one inside those.
fn expressions_of_rules(game: &Game) -> Vec<&Expr> {
    let mut roots: Vec<&Expr> = game.moves.iter().flat_map(|each| each.exprs()).collect();
    roots.extend(&game.condition);
    roots.extend(game.endings.iter().map(|ending| &ending.condition));
    roots
}

/// Some expressions, with all that are inside them or in the definitions that they use.
fn every_expression<'g>(game: &'g Game, mut pending: Vec<&'g Expr>) -> Vec<&'g Expr> {
    let mut is_seen = vec![false; game.definitions.len()];
    let mut all = Vec::new();
    while let Some(expr) = pending.pop() {
        if let Kind::Defined(id) = expr.kind {
            if mem::replace(&mut is_seen[id], true) {
                continue;
            }
            pending.push(&game.definitions[id].expr);
        }
        all.push(expr);
        pending.extend(expr.children());
    }
    all
}

/// `wanted`, with a number after it if the game has a variable or a param of that name.
fn unused_name(game: &Game, wanted: &str) -> String {
    let mut name = wanted.to_owned();
    for number in 1.. {
        let variables = game.variables.iter().map(|variable| variable.name.as_str());
        if variables.chain(game.params()).all(|own| own != name) {
            break;
        }
        name = format!("{wanted}{number}");
    }
    name
}

/// These letters as a text in the rule language.
pub(crate) fn text_literal(letters: &[char]) -> String {
    let text: String = letters.iter().collect();
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
