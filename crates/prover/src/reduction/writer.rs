//! The rules for some lengths and some fixed values, as rules about plain numbers.

use std::ops::RangeInclusive;

use sprague_core::wording::joined;
use sprague_core::{Meter, Result};
use sprague_rules::ir::{Comparison, Expr, Leaves, Move, Shape};
use sprague_rules::{Game, Variable};

use super::path::{Ran, Run, Stop, each_path, failure, items_of};
use super::symbol::Symbol;

/// The `move` statements of the new rules.
#[derive(Default)]
pub(super) struct Moves {
    /// The old moves, and one that stands still wherever those could fail or leave the lengths.
    pub(super) text: String,
    /// The moves that stand still wherever an old one could break the condition.
    pub(super) leaks: String,
    /// Whether an old move may lead to a list of another length than those that are written out.
    pub(super) leave_the_lengths: bool,
}

/// Writes the old rules in terms of the new variables: `len` if the length varies, `a0`, `a1`, … for the
/// items, and `v0`, `v1`, … for the other variables. The items past the length are 0.
pub(super) struct Writer<'a> {
    pub(super) game: &'a Game,
    pub(super) lengths: RangeInclusive<usize>,
    pub(super) fixed: &'a [Option<i64>],
    pub(super) meter: &'a Meter,
}

fn item(place: usize) -> Symbol {
    Symbol::Number(format!("a{place}"))
}

impl Writer<'_> {
    fn has_length_variable(&self) -> bool {
        self.lengths.start() != self.lengths.end()
    }

    /// The old variables, for a list of this length.
    fn variables(&self, length: usize) -> Vec<Symbol> {
        let symbol = |(index, variable): (usize, &Variable)| match self.fixed[index] {
            _ if variable.shape != Shape::Number => Symbol::Items((0..length).map(item).collect()),
            Some(value) => Symbol::Known(value),
            None => Symbol::Number(format!("v{index}")),
        };
        self.game.variables.iter().enumerate().map(symbol).collect()
    }

    /// The new variables that stand for the old ones. `None` if those are not in the case.
    fn encode(&self, variables: &[Symbol]) -> Option<Vec<Symbol>> {
        let mut numbers = Vec::new();
        for (variable, fixed) in variables.iter().zip(self.fixed) {
            match (variable, fixed) {
                (_, Some(value)) if *variable == Symbol::Known(*value) => {}
                (_, Some(_)) => return None,
                (Symbol::Items(items), _) if self.lengths.contains(&items.len()) => {
                    numbers.extend(
                        self.has_length_variable().then_some(Symbol::Known(items.len() as i64)),
                    );
                    numbers.extend(items.iter().cloned());
                    numbers.extend(vec![Symbol::Known(0); self.lengths.end() - items.len()]);
                }
                (Symbol::Items(_), _) => return None,
                _ => numbers.push(variable.clone()),
            }
        }
        // A position needs at least one variable, so an empty one has a spare that stays 0.
        numbers.extend(numbers.is_empty().then_some(Symbol::Known(0)));
        Some(numbers)
    }

    pub(super) fn names(&self) -> Vec<String> {
        let longest = self.encode(&self.variables(*self.lengths.end())).unwrap_or_default();
        let name = |symbol| if let Symbol::Number(name) = symbol { name } else { "len".to_owned() };
        longest.into_iter().map(name).collect()
    }

    /// Says that the new variables stand for a list of this length.
    fn has_length(&self, length: usize) -> String {
        if self.has_length_variable() { format!("len == {length}") } else { "1".into() }
    }

    /// What holds of the items of a bag of this length.
    fn facts(&self, length: usize) -> Vec<Symbol> {
        let is_bag = self.game.variables.iter().any(|variable| variable.shape == Shape::Bag);
        let pairs = (0..length).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let in_order =
            pairs.map(|(earlier, later)| item(earlier).compare(Comparison::AtMost, &item(later)));
        if is_bag { in_order.collect() } else { Vec::new() }
    }

    pub(super) fn is_position(&self) -> Result<String> {
        let mut shapes = Vec::new();
        for length in self.lengths.clone() {
            let encoded = self.encode(&self.variables(length)).unwrap_or_default();
            let equation = |(name, value): (String, Symbol)| {
                Symbol::Number(name).compare(Comparison::Equal, &value)
            };
            let equations = self.names().into_iter().zip(encoded).map(equation);
            shapes.push(Symbol::all(equations.chain(self.facts(length))).text());
        }
        let passes = match &self.game.condition {
            Some(condition) => self.expression(self.game, condition)?,
            None => "1".into(),
        };
        Ok(format!("({}) and {passes}", shapes.join(" or ")))
    }

    /// An expression of the old rules as one of the new. Where the old one fails, so does the new one.
    pub(super) fn expression(&self, rules: &Game, expr: &Expr) -> Result<String> {
        let failure = failure(&self.names()[0]);
        let mut text = String::new();
        for length in self.lengths.clone() {
            let paths = each_path(
                rules,
                &self.variables(length),
                &self.facts(length),
                self.meter,
                |run| run.value(expr),
            )?;
            for path in paths {
                let value = path.result.as_ref().map_or(failure.clone(), Symbol::text);
                text +=
                    &format!("{value} if {} and {} else ", self.has_length(length), path.test());
            }
        }
        Ok(format!("({text}0)"))
    }

    /// Adds what one rule becomes to `moves`.
    pub(super) fn write_move(
        &self,
        rule: &Move,
        condition: &(Game, Expr),
        moves: &mut Moves,
    ) -> Result<()> {
        let tuple = |numbers: Vec<String>| format!("({})", numbers.join(", "));
        let stand_still = tuple(self.names());
        for length in self.lengths.clone() {
            let run_rule = |run: &mut Run| self.parts(rule, run);
            for path in each_path(
                self.game,
                &self.variables(length),
                &self.facts(length),
                self.meter,
                run_rule,
            )? {
                let clauses = format!("if {} {}", self.has_length(length), path.clauses.join(" "));
                let encode = |parts: &Vec<Vec<Symbol>>| {
                    parts.iter().map(|part| self.encode(part)).collect::<Option<Vec<_>>>()
                };
                let Some(parts) = path.result.as_ref().and_then(encode) else {
                    moves.leave_the_lengths |= path.result.is_some();
                    moves.text += &format!("move {stand_still} {clauses}\n");
                    continue;
                };
                let texts = parts.iter().map(|part| tuple(part.iter().map(Symbol::text).collect()));
                let result =
                    if parts.is_empty() { "nothing".into() } else { joined(texts, " plus ") };
                moves.text += &format!("move {result} {clauses}\n");
                if condition.1.literal() != Some(1) {
                    for test in
                        self.breaches(path.result.as_deref().unwrap_or_default(), condition)?
                    {
                        moves.leaks += &format!("move {stand_still} {clauses} {test}\n");
                    }
                }
            }
        }
        Ok(())
    }

    /// The variables of each part that a rule leaves on this path.
    fn parts(&self, rule: &Move, run: &mut Run) -> Ran<Vec<Vec<Symbol>>> {
        run.enter(&rule.clauses)?;
        let results = match &rule.leaves {
            Leaves::Parts(parts) => parts.iter().map(|part| run.value(part)).collect::<Ran<_>>()?,
            Leaves::Each(list) => run.items(list)?,
        };
        let mut parts = Vec::new();
        for result in results {
            let mut part =
                if self.game.variables.len() == 1 { vec![result] } else { items_of(result)? };
            for (value, variable) in part.iter_mut().zip(&self.game.variables) {
                if variable.shape != Shape::Number {
                    let items = items_of(value.clone())?;
                    *value = Symbol::Items(if variable.shape == Shape::Bag {
                        run.sorted(items)?
                    } else {
                        items
                    });
                }
            }
            parts.push(part);
        }
        Ok(parts)
    }

    /// Clauses for each way in which one of `parts` could be a position that breaks the `condition`.
    fn breaches(
        &self,
        parts: &[Vec<Symbol>],
        (rules, condition): &(Game, Expr),
    ) -> Result<Vec<String>> {
        let mut tests = Vec::new();
        for part in parts {
            let is_natural =
                |number: &Symbol| number.compare(Comparison::AtLeast, &Symbol::Known(0));
            let is_natural =
                Symbol::all(self.encode(part).unwrap_or_default().iter().map(is_natural));
            let breaks = |run: &mut Run| {
                let mut is_position = run.holds(&is_natural);
                if let (true, Some(own)) = (is_position, &rules.condition) {
                    let passes = run.value(own)?;
                    is_position = run.holds(&passes);
                }
                if !is_position {
                    return Err(Stop::DoesNotApply);
                }
                let meets = run.value(condition)?;
                if run.holds(&meets) { Err(Stop::DoesNotApply) } else { Ok(()) }
            };
            tests.extend(
                each_path(rules, part, &[], self.meter, breaks)?
                    .iter()
                    .map(|path| path.clauses.join(" ")),
            );
        }
        Ok(tests)
    }
}
