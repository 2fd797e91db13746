//! Running the rules on symbols.
//!
//! Wherever the way on depends on a number that is not known, the run *forks*: it is done again for each
//! answer. So each run follows one *path*, on which every list has a known length.

use sprague_core::wording::joined;
use sprague_core::{Error, Meter, Result, Work};
use sprague_rules::ir::{Clause, Comparison, Expr, Kind, Pattern};
use sprague_rules::{Arithmetic, Evaluator, Game, Undefined};

use super::remainder::Remainder;
use super::symbol::{Symbol, operation_text};

/// Past these sizes no automaton could be built from the result.
const MOST_PATHS: usize = 2000;
const LONGEST_TEXT: usize = 20_000;
pub(super) const LONGEST_LIST: usize = 200;
const EXPRESSION_WORK: Work = 200;

/// Why a path has no result.
pub(super) enum Stop {
    /// The rules may fail on it.
    Fails,
    /// It is no way through the clauses of a move.
    DoesNotApply,
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

pub(super) type Ran<T> = std::result::Result<T, Stop>;

pub(super) fn unsupported(what: &str) -> Stop {
    Error::out_of_reach(format!("the prover cannot write out {what}")).into()
}

/// One path: its clauses in the rule language, and its result, which is `None` if the rules fail there.
pub(super) struct Path<T> {
    pub(super) clauses: Vec<String>,
    pub(super) result: Option<T>,
}

impl<T> Path<T> {
    /// The condition for taking it, if it has no loop.
    pub(super) fn test(&self) -> String {
        let tests = self.clauses.iter().map(|clause| clause.trim_start_matches("if "));
        joined(["1"].into_iter().chain(tests), " and ")
    }
}

/// An expression that fails, to stand where the old rules do. `name` is a natural number's, which keeps
/// the failure from being found before the rules are run.
pub(super) fn failure(name: &str) -> String {
    format!("[0][{name} + 1]")
}

pub(super) struct Run<'a> {
    pub(super) game: &'a Game,
    pub(super) variables: Vec<Symbol>,
    locals: Vec<Symbol>,
    /// The answer at each fork, and how many answers it has. Forks that are new get their first.
    choices: &'a mut Vec<(usize, usize)>,
    forks: usize,
    /// The conditions that have been settled on this path.
    settled: Vec<(Symbol, bool)>,
    clauses: Vec<String>,
    /// The remainder that a variable holds, if one does.
    pub(super) remainder: Option<Remainder>,
    pub(super) evaluator: Evaluator<'a>,
    meter: &'a Meter,
}

/// Runs `body` along every path. The `facts` are conditions that are known to hold.
pub(super) fn each_path<T>(
    game: &Game,
    variables: &[Symbol],
    facts: &[Symbol],
    meter: &Meter,
    body: impl Fn(&mut Run) -> Ran<T>,
) -> Result<Vec<Path<T>>> {
    let (mut paths, mut choices) = (Vec::new(), Vec::new());
    for _ in 0..MOST_PATHS {
        let mut run = Run {
            game,
            variables: variables.to_vec(),
            locals: vec![Symbol::Known(0); game.slots],
            choices: &mut choices,
            forks: 0,
            settled: facts.iter().map(|fact| (fact.clone(), true)).collect(),
            clauses: Vec::new(),
            remainder: None,
            evaluator: Evaluator::new(game, meter),
            meter,
        };
        match body(&mut run) {
            Ok(result) => paths.push(Path { clauses: run.clauses, result: Some(result) }),
            Err(Stop::Fails) => paths.push(Path { clauses: run.clauses, result: None }),
            Err(Stop::DoesNotApply) => {}
            Err(Stop::Error(error)) => return Err(error),
        }
        while choices.pop_if(|(taken, count)| *taken + 1 == *count).is_some() {}
        match choices.last_mut() {
            Some((taken, _)) => *taken += 1,
            None => return Ok(paths),
        }
    }
    Err(Error::out_of_reach("the rules have too many cases to be written out"))
}

impl Run<'_> {
    /// Which of `count` ways this path takes. There is at least one.
    fn fork(&mut self, count: usize) -> usize {
        if self.forks == self.choices.len() {
            self.choices.push((0, count));
        }
        self.forks += 1;
        self.choices[self.forks - 1].0
    }

    /// Whether a number is true on this path.
    pub(super) fn holds(&mut self, condition: &Symbol) -> bool {
        if let Symbol::Known(number) = condition {
            return *number != 0;
        }
        if let Some(&(_, holds)) = self.settled.iter().find(|(other, _)| other == condition) {
            return holds;
        }
        let holds = self.fork(2) == 0;
        self.settled.push((condition.clone(), holds));
        self.clauses.push(format!("if {}{}", if holds { "" } else { "not " }, condition.text()));
        holds
    }

    /// The value of a number that must be known, and lies below `bound` unless the rules fail.
    pub(super) fn place_below(&mut self, number: &Symbol, bound: usize) -> Ran<usize> {
        let is_it = |&place: &usize| {
            self.holds(&number.compare(Comparison::Equal, &Symbol::Known(place as i64)))
        };
        (0..bound).find(is_it).ok_or(Stop::Fails)
    }

    /// Goes through a move's clauses. Each item of a list is a path, and a loop of unknown length stays a loop.
    pub(super) fn enter(&mut self, clauses: &[Clause]) -> Ran<()> {
        for clause in clauses {
            let value = self.value(clause.expr())?;
            match (clause, value) {
                (Clause::If(_), condition) if self.holds(&condition) => {}
                (Clause::If(_), _) => return Err(Stop::DoesNotApply),
                (Clause::With(pattern, _), value) => self.bind(pattern, value),
                (Clause::For(pattern, _), Symbol::Items(mut items)) => {
                    if items.is_empty() {
                        return Err(Stop::DoesNotApply);
                    }
                    let item = items.swap_remove(self.fork(items.len()));
                    self.bind(pattern, item);
                }
                (Clause::For(pattern, _), sequence) => {
                    let mut name = format!("k{}", self.clauses.len());
                    while self.is_taken(&name) {
                        name.push('_');
                    }
                    self.clauses.push(format!("for {name} in {}", sequence.text()));
                    self.bind(pattern, Symbol::Number(name));
                }
            }
        }
        Ok(())
    }

    fn is_taken(&self, name: &str) -> bool {
        self.variables.iter().any(|symbol| symbol.mentions(name))
            || self.game.variables.iter().any(|variable| variable.name == name)
    }

    fn bind(&mut self, pattern: &Pattern, value: Symbol) {
        match (pattern, value) {
            (Pattern::Slot(slot), value) => self.locals[*slot] = value,
            (Pattern::Tuple(patterns), Symbol::Items(items)) => {
                patterns.iter().zip(items).for_each(|(pattern, item)| self.bind(pattern, item));
            }
            _ => unreachable!("the checker lets only a tuple be taken apart"),
        }
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Ran<Symbol> {
        self.meter.spend(EXPRESSION_WORK)?;
        Ok(match &expr.kind {
            Kind::Literal(value) => Symbol::of_value(value),
            Kind::Variable(index) => self.variables[*index].clone(),
            Kind::Local(slot) => self.locals[*slot].clone(),
            Kind::Defined(id) => self.value(&self.game.definitions[*id].expr)?,
            Kind::Let(slot, value, body) => {
                self.locals[*slot] = self.value(value)?;
                self.value(body)?
            }
            Kind::If(three) => {
                let condition = self.value(&three[0])?;
                let branch = if self.holds(&condition) { 1 } else { 2 };
                self.value(&three[branch])?
            }
            Kind::Arithmetic(operation, operands) => {
                let operands = self.values(operands)?;
                self.arithmetic(*operation, &operands[0], &operands[operands.len() - 1])?
            }
            Kind::Compare(comparison, two) => {
                let (a, b) = (self.value(&two[0])?, self.value(&two[1])?);
                self.compare(&a, *comparison, &b)?
            }
            Kind::Items(items) => Symbol::Items(self.values(items)?),
            Kind::Field(tuple, field) => self.items(tuple)?.swap_remove(*field),
            Kind::Range(three) => range(&self.values(&three[..])?)?,
            Kind::Comprehension(item, clauses) => {
                let mut items = Vec::new();
                self.collect(item, clauses, &mut items)?;
                Symbol::Items(items)
            }
            Kind::Call(function, arguments) => {
                let arguments = self.values(arguments)?;
                self.call(*function, arguments, expr.span)?
            }
        })
    }

    fn values(&mut self, exprs: &[Expr]) -> Ran<Vec<Symbol>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    pub(super) fn items(&mut self, expr: &Expr) -> Ran<Vec<Symbol>> {
        items_of(self.value(expr)?)
    }

    fn collect(&mut self, item: &Expr, clauses: &[Clause], items: &mut Vec<Symbol>) -> Ran<()> {
        let Some((clause, inner)) = clauses.split_first() else {
            items.push(self.value(item)?);
            return if items.len() > LONGEST_LIST {
                Err(unsupported("so long a list"))
            } else {
                Ok(())
            };
        };
        match (clause, self.value(clause.expr())?) {
            (Clause::If(_), condition) if !self.holds(&condition) => Ok(()),
            (Clause::If(_), _) => self.collect(item, inner, items),
            (Clause::With(pattern, _), value) => {
                self.bind(pattern, value);
                self.collect(item, inner, items)
            }
            (Clause::For(pattern, _), list) => items_of(list)?.into_iter().try_for_each(|each| {
                self.bind(pattern, each);
                self.collect(item, inner, items)
            }),
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        operation: Arithmetic,
        a: &Symbol,
        b: &Symbol,
    ) -> Ran<Symbol> {
        use Arithmetic::*;
        if let (Symbol::Known(a), Symbol::Known(b)) = (a, b) {
            return operation.apply(*a, *b).map(Symbol::Known).map_err(|why| match why {
                // The evaluator may go on past 64 bits, so that is no failure of the rules.
                Undefined::Overflow => unsupported("a number past 64 bits"),
                Undefined::Because(_) => Stop::Fails,
            });
        }
        if let (Arithmetic::Remainder, Symbol::Number(_), Some(known)) =
            (operation, b, &self.remainder)
        {
            return self.reduced(&known.clone(), a, b);
        }
        let text = operation_text(operation, &a.text(), &b.text());
        if text.len() > LONGEST_TEXT {
            return Err(unsupported("so long an expression"));
        }
        // The result may be dropped later, and its failure would be lost with it. So the path forks
        // here, and the rules fail on one side.
        let (operand, comparison, number) = match operation {
            Divide | Arithmetic::Remainder => (b, Comparison::NotEqual, 0),
            Power | ShiftLeft | ShiftRight => (b, Comparison::AtLeast, 0),
            Isqrt | Popcount => (a, Comparison::AtLeast, 0),
            Ilog2 => (a, Comparison::AtLeast, 1),
            TrailingZeros => (a, Comparison::NotEqual, 0),
            TrailingOnes => (a, Comparison::NotEqual, -1),
            _ => return Ok(Symbol::Number(text)),
        };
        let is_defined = self.holds(&operand.compare(comparison, &Symbol::Known(number)));
        if is_defined { Ok(Symbol::Number(text)) } else { Err(Stop::Fails) }
    }

    /// Lists compare in dictionary order, so the path forks at each place until they differ.
    pub(super) fn compare(
        &mut self,
        a: &Symbol,
        comparison: Comparison,
        b: &Symbol,
    ) -> Ran<Symbol> {
        match (a, b) {
            (Symbol::Items(a), Symbol::Items(b)) => {
                for (a, b) in a.iter().zip(b) {
                    if !self.are_equal(a, b)? {
                        return self.compare(a, comparison, b);
                    }
                }
                Ok(comparison.holds(a.len().cmp(&b.len())).into())
            }
            (Symbol::Sequence(_), _) | (_, Symbol::Sequence(_)) => Err(unknown_length()),
            _ => Ok(a.compare(comparison, b)),
        }
    }

    pub(super) fn are_equal(&mut self, a: &Symbol, b: &Symbol) -> Ran<bool> {
        let equality = self.compare(a, Comparison::Equal, b)?;
        Ok(self.holds(&equality))
    }
}

fn unknown_length() -> Stop {
    unsupported("a list whose length depends on the numbers")
}

pub(super) fn items_of(list: Symbol) -> Ran<Vec<Symbol>> {
    if let Symbol::Items(items) = list { Ok(items) } else { Err(unknown_length()) }
}

/// A short range with known ends is written out, since its items may be places in a list.
fn range(three: &[Symbol]) -> Ran<Symbol> {
    match *three {
        [.., Symbol::Known(..1)] => Err(Stop::Fails),
        [Symbol::Known(first), Symbol::Known(last), Symbol::Known(step)]
            if last.saturating_sub(first) / step < LONGEST_LIST as i64 =>
        {
            // The step need not fit in a `usize`, as `step_by` would have it.
            let rising = std::iter::successors(Some(first), |number| number.checked_add(step));
            Ok(Symbol::Items(
                rising.take_while(|&number| number <= last).map(Symbol::Known).collect(),
            ))
        }
        [ref first, ref last, Symbol::Known(step)] => {
            Ok(Symbol::Sequence(format!("{}..{} step {step}", first.text(), last.text())))
        }
        _ => Err(unsupported("a range whose step varies")),
    }
}
