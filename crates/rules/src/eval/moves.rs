//! The moves from a position.

use std::mem;

use sprague_core::Result;

use super::{Evaluated, Evaluator, Fault, LONGEST_LOOP};
use crate::ir::{Clause, Expr, Kind, Leaves, Move};
use crate::{Options, Parts, Undefined, Value};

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
            self.moves_in_hand(&mut |gain, parts| options.push(gain, parts.words()))?;
        }
        Ok(())
    }

    /// Makes `key` the position in hand, and finds the first ending condition that holds there.
    pub fn ending_at(&mut self, key: &[i64]) -> Evaluated<Option<usize>> {
        self.stand_at(self.game.decode(key));
        self.ending()
    }

    /// Makes `key` the position in hand, and gives the value of `expr` there.
    pub fn value_at(&mut self, expr: &Expr, key: &[i64]) -> Evaluated<Value> {
        self.stand_at(self.game.decode(key));
        self.value(expr)
    }

    /// Hands `take` the gain and the parts of each move from `key`, whatever the ending conditions say.
    pub fn each_move(&mut self, key: &[i64], take: Taker) -> Evaluated<()> {
        self.stand_at(self.game.decode(key));
        self.moves_in_hand(take)
    }

    /// Hands `take` the keys of the parts in each result of one rule, though they may be no positions.
    /// A loop may have any length, so the caller must stop it, or [`allow`](Self::allow) only some steps.
    pub fn each_result(
        &mut self,
        key: &[i64],
        rule: &Move,
        take: &mut dyn FnMut(Vec<Vec<i64>>) -> Result<()>,
    ) -> Evaluated<()> {
        self.stand_at(self.game.decode(key));
        self.longest_loop = u64::MAX;
        let walked = self.clauses(&rule.clauses, &mut |this| {
            let mut keys = Vec::new();
            for result in this.results(rule)?.items() {
                let mut key = Vec::new();
                this.variables_of(result).iter().for_each(|value| value.encode(&mut key));
                keys.push(key);
            }
            Ok(take(keys)?)
        });
        self.longest_loop = LONGEST_LOOP;
        walked
    }

    /// Hands `take` moves from `key`, with one item picked from each loop, until it fails or the work runs
    /// out. `pick` gives a number below the one that it is given.
    pub fn sample_moves(
        &mut self,
        key: &[i64],
        pick: &mut dyn FnMut(u64) -> u64,
        take: Taker,
    ) -> Evaluated<()> {
        self.stand_at(self.game.decode(key));
        self.longest_loop = u64::MAX;
        let sampled = self.game.moves.iter().cycle().try_for_each(|each| {
            let live = self.live;
            if self.pick_a_way(&each.clauses, pick)? {
                self.make(each, take)?;
            }
            self.live = live;
            self.work(1)
        });
        self.longest_loop = LONGEST_LOOP;
        sampled
    }

    /// Binds the names of one way through the clauses. Returns whether that meets their conditions.
    fn pick_a_way(
        &mut self,
        clauses: &[Clause],
        pick: &mut dyn FnMut(u64) -> u64,
    ) -> Evaluated<bool> {
        for clause in clauses {
            let (pattern, value) = match clause {
                Clause::For(pattern, Expr { kind: Kind::Range(range), span, .. }) => {
                    let (count, _) = self.range(range, *span)?;
                    let (first, step) = (self.number(&range[0])?, self.number(&range[2])?);
                    let number =
                        || first.wrapping_add(step.wrapping_mul(pick(count) as i64)).into();
                    (pattern, (count > 0).then(number))
                }
                Clause::For(pattern, list) => {
                    let list = self.value(list)?;
                    let place = pick(list.items().len().max(1) as u64);
                    (pattern, list.items().get(place as usize).cloned())
                }
                Clause::With(pattern, value) => (pattern, Some(self.value(value)?)),
                Clause::If(condition) if self.number(condition)? != 0 => continue,
                Clause::If(_) => return Ok(false),
            };
            let Some(value) = value else { return Ok(false) };
            self.bind(pattern, value);
        }
        Ok(true)
    }

    fn moves_in_hand(&mut self, take: Taker) -> Evaluated<()> {
        let game = self.game;
        game.moves
            .iter()
            .try_for_each(|each| self.clauses(&each.clauses, &mut |this| this.make(each, take)))
    }

    /// Whether the variables in `key` are within their types and pass the `where`.
    pub fn is_position(&mut self, key: &[i64]) -> Evaluated<bool> {
        self.stand_at(self.game.decode(key));
        Ok(!self.has_negative_variable() && self.passes_where()?)
    }

    /// Whether the variables in `key` pass the `where`, though they may be negative.
    pub fn passes_where_at(&mut self, key: &[i64]) -> Evaluated<bool> {
        self.stand_at(self.game.decode(key));
        self.passes_where()
    }

    /// What the player collects who has no move from `key`, in a scoring game.
    pub fn payoff_at(&mut self, key: &[i64]) -> Evaluated<i64> {
        let Some(payoff) = &self.game.payoff else { return Ok(0) };
        match self.value_at(payoff, key)?.number() {
            // Tables keep this number for "not known".
            i64::MIN => Err(Fault::undefined(Undefined::Overflow, payoff.span)),
            number => Ok(number),
        }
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

    /// Whether a variable in hand holds a negative number and may not.
    fn has_negative_variable(&self) -> bool {
        let mut variables = self.game.variables.iter().zip(&self.variables);
        variables.any(|(variable, value)| !variable.signed && value.has_negative())
    }

    /// Hands over the move that the clauses have arrived at, if it is one.
    fn make(&mut self, each: &Move, take: Taker) -> Evaluated<()> {
        let results = self.results(each)?;
        self.parts.clear();
        for result in results.items() {
            let part = self.variables_of(result);
            let here = mem::replace(&mut self.variables, part);
            let accepted = self.accept();
            self.variables = here;
            if !accepted? {
                return Ok(());
            }
        }
        let gain = each.gain.as_ref().map_or(Ok(0), |gain| self.number(gain))?;
        Ok(take(gain, Parts::new(&self.parts))?)
    }

    /// The parts that a rule leaves, once its clauses have bound their names.
    #[inline]
    fn results(&mut self, each: &Move) -> Evaluated<Value> {
        let results = match &each.leaves {
            Leaves::Parts(parts) => {
                parts.iter().map(|part| self.value(part)).collect::<Evaluated<Value>>()?
            }
            Leaves::Each(list) => self.value(list)?,
        };
        self.work(results.weight())?;
        Ok(results)
    }

    /// One part's variables, with its bags sorted.
    #[inline]
    fn variables_of(&self, result: &Value) -> Vec<Value> {
        let values =
            if self.variables.len() == 1 { std::slice::from_ref(result) } else { result.items() };
        let shapes = self.game.variables.iter().map(|variable| variable.shape);
        let part = values
            .iter()
            .zip(shapes)
            .map(|(value, shape)| if shape.is_sorted() { value.sorted() } else { value.clone() });
        part.collect()
    }

    /// Appends the variables in hand to `parts`, if they are a position.
    fn accept(&mut self) -> Evaluated<bool> {
        if self.has_negative_variable() || !self.passes_where()? {
            return Ok(false);
        }
        let start = self.parts.len();
        self.parts.push(0);
        self.variables.iter().for_each(|value| value.encode(&mut self.parts));
        self.parts[start] = (self.parts.len() - start - 1) as i64;
        Ok(true)
    }
}
