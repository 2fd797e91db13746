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

    /// Fills `options` with the moves of one rule from the position in hand. `clauses` are the last of the
    /// rule's own, and the names of the earlier ones must be bound already.
    pub fn expand_rule(
        &mut self,
        rule: &Move,
        clauses: &[Clause],
        options: &mut Options,
    ) -> Evaluated<()> {
        options.clear();
        let live = self.live;
        let take: Taker = &mut |gain, parts| options.push(gain, parts.words());
        self.clauses(clauses, &mut |this| this.make(rule, take))?;
        self.live = live;
        Ok(())
    }

    /// Binds the names of clauses that have no loop, and says whether their conditions hold.
    pub fn passes(&mut self, clauses: &[Clause]) -> Evaluated<bool> {
        self.pick_a_way(clauses, &mut |_| 0)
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
            let mut fields = Vec::new();
            this.push_results(rule, &mut fields)?;
            for part in fields.chunks(this.variables.len()) {
                let mut key = Vec::new();
                part.iter().for_each(|value| value.encode(&mut key));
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
        let mut fields = mem::take(&mut self.fields);
        fields.clear();
        self.push_results(each, &mut fields)?;
        let is_move = self.accept_all(&mut fields)?;
        self.fields = fields;
        if !is_move {
            return Ok(());
        }
        let gain = each.gain.as_ref().map_or(Ok(0), |gain| self.number(gain))?;
        Ok(take(gain, Parts::new(&self.parts))?)
    }

    /// Appends the variables of each part that a rule leaves, once its clauses have bound their names.
    #[inline]
    fn push_results(&mut self, each: &Move, fields: &mut Vec<Value>) -> Evaluated<()> {
        let width = self.variables.len();
        match &each.leaves {
            Leaves::Parts(parts) => {
                for part in parts {
                    self.push_part(part, fields)?;
                }
            }
            Leaves::Each(list) => {
                for part in self.value(list)?.items() {
                    fields.extend_from_slice(part.as_variables(width));
                }
            }
        }
        // The work is that of the list of parts, each of which is a tuple unless it has one variable.
        let tuples = if width == 1 { 0 } else { (fields.len() / width) as u64 };
        self.work(
            Value::WEIGHT_OF_ITEMS * (1 + tuples) + fields.iter().map(Value::weight).sum::<u64>(),
        )?;

        for (field, variable) in fields.iter_mut().zip(self.game.variables.iter().cycle()) {
            if variable.shape.is_sorted() {
                *field = field.sorted();
            }
        }
        Ok(())
    }

    #[inline]
    fn push_part(&mut self, part: &Expr, fields: &mut Vec<Value>) -> Evaluated<()> {
        let width = self.variables.len();
        match &part.kind {
            // Most moves are written as a tuple, and building that would take most of their time.
            Kind::Items(items) if width > 1 => {
                self.work(1)?;
                for item in items {
                    fields.push(self.held(item)?);
                }
            }
            _ => fields.extend_from_slice(self.value(part)?.as_variables(width)),
        }
        Ok(())
    }

    /// Fills `parts` from the variables of each part. Returns whether all are positions.
    #[inline]
    fn accept_all(&mut self, fields: &mut [Value]) -> Evaluated<bool> {
        self.parts.clear();
        for part in fields.chunks_mut(self.variables.len()) {
            self.variables.swap_with_slice(part);
            let accepted = self.accept();
            self.variables.swap_with_slice(part);
            if !accepted? {
                return Ok(false);
            }
        }
        Ok(true)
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
