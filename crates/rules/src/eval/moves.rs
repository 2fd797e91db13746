//! The moves from a position, and the mistakes that show only when rules run.

use std::mem;

use sprague_core::{Result, Warning};

use super::{Evaluated, Evaluator};
use crate::ir::{Leaves, Move, Shape};
use crate::{Diagnostic, Options, Parts, Span, Value};

type Taker<'t> = &'t mut dyn FnMut(i64, Parts) -> Result<()>;

impl Evaluator<'_> {
    /// Fills `options` for the position whose key is `key`.
    pub fn expand(&mut self, key: &[i64], options: &mut Options) -> Result<()> {
        let game = self.game;
        self.try_expand(key, options)
            .map_err(|fault| fault.at(&game.source, &game.describe_key(key)))
    }

    /// The same, for a caller who may not need the error's words.
    pub fn try_expand(&mut self, key: &[i64], options: &mut Options) -> Evaluated<()> {
        options.clear();
        options.ending = self.ending_at(key)?;
        if options.ending.is_none() {
            self.moves_in_hand(key, &mut |gain, parts| options.push(gain, parts.words()))?;
        }
        Ok(())
    }

    /// Makes `key` the position in hand, and finds the first ending condition that holds there.
    pub fn ending_at(&mut self, key: &[i64]) -> Evaluated<Option<usize>> {
        self.stand_at(self.game.decode(key));
        self.ending()
    }

    /// Hands `take` the gain and the parts of each move from `key`, whatever the ending conditions say.
    pub fn each_move(&mut self, key: &[i64], take: Taker) -> Evaluated<()> {
        self.stand_at(self.game.decode(key));
        self.moves_in_hand(key, take)
    }

    fn moves_in_hand(&mut self, key: &[i64], take: Taker) -> Evaluated<()> {
        let game = self.game;
        game.moves.iter().try_for_each(|each| {
            self.clauses(&each.clauses, &mut |this| this.make(each, key, take))
        })
    }

    /// Whether the variables in `key` are within their types and pass the `where`.
    pub fn is_position(&mut self, key: &[i64]) -> Evaluated<bool> {
        self.stand_at(self.game.decode(key));
        Ok(self.negative_variable().is_none() && self.passes_where()?)
    }

    fn ending(&mut self) -> Evaluated<Option<usize>> {
        for (index, ending) in self.game.endings.iter().enumerate() {
            if self.number(&ending.condition)? != 0 {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn passes_where(&mut self) -> Evaluated<bool> {
        self.game.condition.as_ref().map_or(Ok(true), |condition| Ok(self.number(condition)? != 0))
    }

    /// The first variable in hand that holds a negative number and may not.
    fn negative_variable(&self) -> Option<usize> {
        self.game.variables.iter().zip(&self.variables).position(|(variable, value)| match value {
            _ if variable.signed => false,
            Value::Number(number) => *number < 0,
            Value::Items(_) => value.numbers().any(|number| number < 0),
        })
    }

    /// Hands over the move that the clauses have arrived at, if it is one.
    fn make(&mut self, each: &Move, from: &[i64], take: Taker) -> Evaluated<()> {
        let results = match &each.leaves {
            Leaves::Parts(parts) => {
                parts.iter().map(|part| self.value(part)).collect::<Evaluated<Value>>()?
            }
            Leaves::Each(list) => self.value(list)?,
        };
        self.work(results.weight())?;
        self.parts.clear();
        for result in results.items() {
            let values = if self.variables.len() == 1 {
                std::slice::from_ref(result)
            } else {
                result.items()
            };
            let shapes = self.game.variables.iter().map(|variable| variable.shape);
            let part = values.iter().zip(shapes).map(|(value, shape)| {
                if shape == Shape::Bag { value.sorted() } else { value.clone() }
            });
            let here = mem::replace(&mut self.variables, part.collect());
            let accepted = self.accept(each.span);
            self.variables = here;
            if !accepted? {
                return Ok(());
            }
        }
        if self.parts.get(1..) == Some(from) {
            self.warn_of_standing_still(each.span, from);
        }
        let gain = each.gain.as_ref().map_or(Ok(0), |gain| self.number(gain))?;
        Ok(take(gain, Parts::new(&self.parts))?)
    }

    /// Appends the variables in hand to `parts`, if they are a position.
    fn accept(&mut self, span: Span) -> Evaluated<bool> {
        if let Some(variable) = self.negative_variable() {
            self.warn_of_dropped_ending(variable, span);
            return Ok(false);
        }
        if !self.passes_where()? {
            return Ok(false);
        }
        let start = self.parts.len();
        self.parts.push(0);
        self.variables.iter().for_each(|value| value.encode(&mut self.parts));
        self.parts[start] = (self.parts.len() - start - 1) as i64;
        Ok(true)
    }

    fn warn_of_standing_still(&self, span: Span, key: &[i64]) {
        self.meter.warn(Warning::StandingStill, || {
            let cause = format!(
                "at {} this move changes nothing, so play can go on for ever",
                self.game.describe_key(key)
            );
            self.game.source.render(
                &Diagnostic::new(span, cause)
                    .help("unless a pass is meant, rule it out with an `if`"),
            )
        });
    }

    fn warn_of_dropped_ending(&mut self, variable: usize, span: Span) {
        if self.game.endings.is_empty() || self.meter.has_warned(Warning::DroppedEnding) {
            return;
        }
        // What is defined at the dropped result must not be kept for the position in hand.
        let constants = self.defined.iter().zip(&self.game.definitions);
        let constants = constants
            .map(|(value, definition)| value.clone().filter(|_| definition.constant))
            .collect();
        let (defined, kept) = (mem::replace(&mut self.defined, constants), self.kept);
        let caught =
            matches!(self.ending(), Ok(Some(_))) && matches!(self.passes_where(), Ok(true));
        (self.defined, self.kept) = (defined, kept);
        if caught {
            let variable = &self.game.variables[variable];
            let ty = match variable.shape {
                Shape::List => "list of int",
                Shape::Bag => "bag of int",
                _ => "int",
            };
            let cause = format!(
                "a result with `{}` below zero is not a move, though an ending condition would catch it",
                variable.name
            );
            let help = format!("to allow it, declare `{}: {ty}`", variable.name);
            self.meter.warn(Warning::DroppedEnding, || {
                self.game.source.render(&Diagnostic::new(span, cause).help(help))
            });
        }
    }
}
