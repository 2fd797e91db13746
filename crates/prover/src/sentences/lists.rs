//! Tuples, and lists whose length is the same at every position.

use sprague_automata::{Formula, Linear};
use sprague_core::Result;
use sprague_rules::ir::{Clause, Comparison, Expr, Function, Kind, Pattern};
use sprague_rules::{Arithmetic, Type, Value};

use super::terms::{add_multiple, compare, multiple};
use super::translator::{LONGEST_LIST, Translator};

/// A longer list is not sorted, since that takes two variables for each pair of its items.
const LONGEST_SORTED: usize = 6;
/// The most items that are made in one translation. Naming a list twice in another doubles them.
const MOST_ITEMS: usize = 1 << 20;

/// A value that depends on the position.
#[derive(Clone)]
pub(super) enum Symbol {
    Number(Linear),
    Items(Vec<Symbol>),
}

impl From<Linear> for Symbol {
    fn from(form: Linear) -> Self {
        Self::Number(form)
    }
}

impl Symbol {
    fn of_constant(value: &Value) -> Result<Self> {
        match value {
            // Taking a multiple holds the constant to the bound on coefficients.
            Value::Number(number) => multiple(1, &Linear::of(*number)).map(Self::Number),
            Value::Items(items) => {
                items.iter().map(Self::of_constant).collect::<Result<_>>().map(Self::Items)
            }
        }
    }

    /// How many numbers it is made of.
    fn size(&self) -> usize {
        match self {
            Self::Number(_) => 1,
            Self::Items(items) => items.iter().map(Self::size).sum(),
        }
    }

    /// Says that it equals another value of its type.
    pub(super) fn equals(&self, other: &Self) -> Result<Formula> {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => compare(Comparison::Equal, a, b),
            (Self::Items(ours), Self::Items(theirs)) if ours.len() == theirs.len() => {
                let pairs = ours.iter().zip(theirs).map(|(a, b)| a.equals(b));
                Ok(Formula::All(pairs.collect::<Result<_>>()?))
            }
            _ => Ok(Formula::Any(Vec::new())),
        }
    }
}

impl Translator<'_> {
    /// Gives the names in `pattern` the value of an expression.
    pub(super) fn bind(&mut self, pattern: &Pattern, value: &Expr) -> Result<()> {
        if let Some(constant) = self.constant(value)? {
            self.scope.bind(pattern, constant);
            return Ok(());
        }
        match (pattern, &value.kind) {
            // Item by item, those that are constants stay so.
            (Pattern::Tuple(patterns), Kind::Items(items)) => {
                for (pattern, item) in patterns.iter().zip(items) {
                    self.bind(pattern, item)?;
                }
            }
            _ if value.ty == Type::Number => {
                let form = self.number_with_counts(value)?;
                self.bind_symbol(pattern, form.into());
            }
            _ => {
                let symbol = self.symbol(value)?;
                self.bind_symbol(pattern, symbol);
            }
        }
        Ok(())
    }

    pub(super) fn bind_symbol(&mut self, pattern: &Pattern, symbol: Symbol) {
        match (pattern, symbol) {
            (Pattern::Slot(slot), symbol) => self.scope.bind_symbol(*slot, symbol),
            (Pattern::Tuple(patterns), Symbol::Items(items)) => {
                for (pattern, item) in patterns.iter().zip(items) {
                    self.bind_symbol(pattern, item);
                }
            }
            (Pattern::Tuple(_), Symbol::Number(_)) => unreachable!("the rules' types are checked"),
        }
    }

    /// The value of an expression of any type.
    pub(super) fn symbol(&mut self, expr: &Expr) -> Result<Symbol> {
        if expr.ty == Type::Number {
            return self.number(expr).map(Symbol::Number);
        }
        let symbol = match self.constant(expr)? {
            Some(known) if known.items().len() <= LONGEST_LIST => Symbol::of_constant(&known)?,
            Some(_) => return Err(self.inexpressible(expr)),
            None => self.varying_items(expr)?,
        };
        self.items_made += symbol.size();
        self.meter.spend(symbol.size() as u64)?;
        if self.items_made > MOST_ITEMS {
            return Err(Self::too_long());
        }
        Ok(symbol)
    }

    fn varying_items(&mut self, expr: &Expr) -> Result<Symbol> {
        let items = match (&expr.kind, &expr.ty) {
            (Kind::Local(slot), _) => {
                return self.scope.symbol(*slot).ok_or_else(|| self.inexpressible(expr));
            }
            (Kind::Defined(id), _) => return self.symbol(&self.game.definitions[*id].expr),
            (Kind::Let(slot, value, body), _) => {
                self.bind(&Pattern::Slot(*slot), value)?;
                return self.symbol(body);
            }
            (Kind::Field(tuple, index), _) => return Ok(self.items(tuple)?.swap_remove(*index)),
            (Kind::Items(items), _) => items.iter().map(|item| self.symbol(item)).collect(),
            (Kind::If(_), Type::Tuple(types)) => {
                types.iter().enumerate().map(|(i, ty)| self.symbol(&expr.field(i, ty))).collect()
            }
            (Kind::Comprehension(item, clauses), _) => {
                let [Clause::For(pattern, list)] = &clauses[..] else {
                    return Err(self.inexpressible(expr));
                };
                let sources = self.items(list)?.into_iter();
                let made = sources.map(|source| {
                    self.bind_symbol(pattern, source);
                    self.symbol(item)
                });
                made.collect()
            }
            (Kind::Call(Function::Sorted, one), _) => self.sorted(&one[0], expr),
            _ => Err(self.inexpressible(expr)),
        };
        items.map(Symbol::Items)
    }

    /// The items of a tuple or a list.
    pub(super) fn items(&mut self, expr: &Expr) -> Result<Vec<Symbol>> {
        match self.symbol(expr)? {
            Symbol::Items(items) => Ok(items),
            Symbol::Number(_) => Err(self.inexpressible(expr)),
        }
    }

    /// The same, where they are numbers.
    pub(super) fn numbers(&mut self, expr: &Expr) -> Result<Vec<Linear>> {
        let items = self.items(expr)?;
        let number = |item| match item {
            Symbol::Number(form) => Ok(form),
            Symbol::Items(_) => Err(self.inexpressible(expr)),
        };
        items.into_iter().map(number).collect()
    }

    /// The value of `expr`, which is `sorted(list)`, by insertion.
    fn sorted(&mut self, list: &Expr, expr: &Expr) -> Result<Vec<Symbol>> {
        let mut forms = self.numbers(list)?;
        if forms.len() > LONGEST_SORTED {
            return Err(self.inexpressible(expr));
        }
        for end in 1..forms.len() {
            for place in (0..end).rev() {
                let (a, b) = (forms[place].clone(), forms[place + 1].clone());
                forms[place] = self.arithmetic(Arithmetic::Min, &a, &b, expr)?;
                forms[place + 1] = self.arithmetic(Arithmetic::Max, &a, &b, expr)?;
            }
        }
        Ok(forms.into_iter().map(Symbol::Number).collect())
    }

    /// The value of `expr`, which is a function from a list to a number.
    pub(super) fn number_from_list(
        &mut self,
        function: Function,
        arguments: &[Expr],
        expr: &Expr,
    ) -> Result<Linear> {
        match function {
            Function::Len => Ok(Linear::of(self.items(&arguments[0])?.len() as i64)),
            Function::Index => self.item(&arguments[0], &arguments[1], expr),
            Function::Any | Function::All => {
                let holds = self.condition(expr)?;
                self.truth_value(holds)
            }
            Function::Count => {
                let (items, sought) = (self.items(&arguments[0])?, self.symbol(&arguments[1])?);
                let mut count = Linear::default();
                for item in items {
                    count = add_multiple(&count, 1, &self.truth_value(item.equals(&sought)?)?)?;
                }
                Ok(count)
            }
            Function::Fold(operation) => {
                let mut forms = self.numbers(&arguments[0])?.into_iter();
                let first = forms.next().or(operation.identity().map(Linear::of));
                // A list of one item must not get past an operation that the prover lacks.
                let is_plain = matches!(
                    operation,
                    Arithmetic::Add | Arithmetic::Xor | Arithmetic::Min | Arithmetic::Max
                );
                let first = first.filter(|_| is_plain).ok_or_else(|| self.inexpressible(expr))?;
                forms.try_fold(first, |so_far, form| {
                    self.arithmetic(operation, &so_far, &form, expr)
                })
            }
            _ => Err(self.inexpressible(expr)),
        }
    }

    /// The value of `expr`, which is `list[index]`.
    fn item(&mut self, list: &Expr, index: &Expr, expr: &Expr) -> Result<Linear> {
        let items = self.numbers(list)?;
        let index = self.number(index)?;
        if index.terms.is_empty()
            && let Some(item) = usize::try_from(index.constant).ok().and_then(|at| items.get(at))
        {
            return Ok(item.clone());
        }
        let is_below_length = compare(Comparison::Less, &index, &Linear::of(items.len() as i64))?;
        self.fails_unless(
            Formula::All(vec![Formula::Natural(index.clone()), is_below_length]),
            expr,
        );
        let mut cases = Vec::new();
        for (place, item) in (0..).zip(items) {
            cases.push((compare(Comparison::Equal, &index, &Linear::of(place))?, item));
        }
        self.by_cases(cases, false)
    }

    /// Says that `sought` is in `list`.
    pub(super) fn is_among(&mut self, sought: &Expr, list: &Expr) -> Result<Formula> {
        let sought = self.symbol(sought)?;
        if let Some((_, item)) = self.any_item(list)? {
            return sought.equals(&item.into());
        }
        let items = self.items(list)?;
        Ok(Formula::Any(items.iter().map(|item| item.equals(&sought)).collect::<Result<_>>()?))
    }
}
