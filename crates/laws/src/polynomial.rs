//! An expression as a polynomial in a position's variables, which an automaton can add up over its words.

use std::collections::{BTreeMap, HashMap};

use num_bigint::BigInt;
use sprague_rules::ir::{Clause, Expr, Function, Kind, Pattern};
use sprague_rules::{Arithmetic, Game};

/// The moments of a term are as many as its divisors, and the work grows with their square.
const HIGHEST_DEGREE: u32 = 6;
const MOST_TERMS: usize = 64;
const MOST_STEPS: usize = 10_000;

/// The coefficient of each term, by the exponents of the variables in it.
#[derive(Clone, Debug, Default)]
pub struct Polynomial(pub(crate) BTreeMap<Vec<u32>, BigInt>);

impl Polynomial {
    /// `None` unless the expression is plainly one.
    pub fn of(game: &Game, expr: &Expr) -> Option<Self> {
        Reader { game, slots: HashMap::new(), steps: 0 }.number(expr)
    }

    /// Its value where every variable is zero.
    pub fn constant(&self) -> BigInt {
        let is_constant =
            |(exponents, _): &(&Vec<u32>, _)| exponents.iter().all(|&exponent| exponent == 0);
        self.0
            .iter()
            .find(is_constant)
            .map(|(_, coefficient)| coefficient.clone())
            .unwrap_or_default()
    }

    fn plus(mut self, sign: i8, other: Self) -> Self {
        for (exponents, coefficient) in other.0 {
            *self.0.entry(exponents).or_default() += coefficient * sign;
        }
        self
    }

    fn times(&self, other: &Self) -> Option<Self> {
        let mut product = Self::default();
        for ((own, a), (others, b)) in
            self.0.iter().flat_map(|own| other.0.iter().map(move |other| (own, other)))
        {
            let exponents: Vec<u32> = own.iter().zip(others).map(|(a, b)| a + b).collect();
            if exponents.iter().sum::<u32>() > HIGHEST_DEGREE {
                return None;
            }
            *product.0.entry(exponents).or_default() += a * b;
        }
        (product.0.len() <= MOST_TERMS).then_some(product)
    }
}

struct Reader<'g> {
    game: &'g Game,
    slots: HashMap<usize, Polynomial>,
    steps: usize,
}

impl Reader<'_> {
    fn term(&self, variable: Option<usize>, coefficient: i64) -> Polynomial {
        let exponents = (0..self.game.variables.len()).map(|each| (Some(each) == variable).into());
        Polynomial([(exponents.collect(), coefficient.into())].into())
    }

    fn number(&mut self, expr: &Expr) -> Option<Polynomial> {
        self.steps += 1;
        match &expr.kind {
            _ if self.steps > MOST_STEPS => None,
            Kind::Literal(_) => Some(self.term(None, expr.literal()?)),
            Kind::Variable(index) => Some(self.term(Some(*index), 1)),
            Kind::Local(slot) => self.slots.get(slot).cloned(),
            Kind::Defined(id) => self.number(&self.game.definitions[*id].expr),
            Kind::Let(slot, value, body) => {
                let value = self.number(value)?;
                self.slots.insert(*slot, value);
                self.number(body)
            }
            Kind::Arithmetic(Arithmetic::Power, two) => {
                let exponent = two[1]
                    .literal()
                    .filter(|exponent| (0..=HIGHEST_DEGREE.into()).contains(exponent))?;
                let base = self.number(&two[0])?;
                self.fold(Arithmetic::Multiply, vec![base; exponent as usize])
            }
            Kind::Arithmetic(Arithmetic::Subtract, two) => {
                Some(self.number(&two[0])?.plus(-1, self.number(&two[1])?))
            }
            Kind::Arithmetic(operation, operands) => {
                let operands =
                    operands.iter().map(|operand| self.number(operand)).collect::<Option<_>>()?;
                self.fold(*operation, operands)
            }
            Kind::Call(Function::Fold(operation), one) => {
                self.list(&one[0]).and_then(|items| self.fold(*operation, items))
            }
            Kind::Call(Function::Len, one) => {
                self.list(&one[0]).map(|items| self.term(None, items.len() as i64))
            }
            Kind::Call(Function::Index, two) => {
                self.list(&two[0])?.get(usize::try_from(two[1].literal()?).ok()?).cloned()
            }
            _ => None,
        }
    }

    fn fold(&self, operation: Arithmetic, items: Vec<Polynomial>) -> Option<Polynomial> {
        match operation {
            Arithmetic::Add => {
                Some(items.into_iter().fold(Polynomial::default(), |sum, item| sum.plus(1, item)))
            }
            Arithmetic::Multiply => {
                items.iter().try_fold(self.term(None, 1), |product, item| product.times(item))
            }
            _ => None,
        }
    }

    fn list(&mut self, expr: &Expr) -> Option<Vec<Polynomial>> {
        match &expr.kind {
            Kind::Items(items) => items.iter().map(|item| self.number(item)).collect(),
            Kind::Comprehension(item, clauses) => {
                let [Clause::For(Pattern::Slot(slot), list)] = &clauses[..] else { return None };
                let items = self.list(list)?.into_iter();
                items
                    .map(|each| {
                        self.slots.insert(*slot, each);
                        self.number(item)
                    })
                    .collect()
            }
            _ => None,
        }
    }
}
