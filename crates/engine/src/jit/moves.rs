//! Machine code for whole positions: endings, moves, and the test that a result is a position.

use std::mem::{self, offset_of};

use cranelift_codegen::ir::{Block, InstBuilder};
use sprague_rules::ir::{Clause, Leaves, Move, Shape};
use sprague_rules::{Arithmetic, Type, Variable};

use super::emitter::{Emitted, Emitter, Word, Words};
use super::exit::Exit;
use super::runtime::{Frame, stored_item, width};
use super::sink::{Lookup, Sink, Target};
use crate::dense::Line;

impl Emitter<'_, '_> {
    /// A function that sends every move to `target`, but of `lines` only reports their ranges.
    pub(super) fn position(&mut self, target: Target, lines: &[Line]) -> Emitted<()> {
        let game = self.runtime.game;
        if let (Target::Fold(_), Some(condition)) = (target, &game.condition) {
            let outside = self.exit(Exit::NoPosition);
            self.only_if(condition, outside)?;
        }
        for (index, ending) in game.endings.iter().enumerate() {
            self.define([&ending.condition].into_iter())?;
            let (holds, exit) = (self.number(&ending.condition)?, self.exit(Exit::Ending(index)));
            self.leave_if(holds.value, exit);
        }
        self.define(game.moves.iter().flat_map(Move::exprs))?;
        // The ranges come first, since a fold of outcomes may end early.
        for (i, line) in lines.iter().enumerate() {
            let report = |this: &mut Self, first: Word, last: Word| {
                this.write(offset_of!(Frame, ranges) + 16 * i, first.value);
                this.write(offset_of!(Frame, ranges) + 16 * i + 8, last.value);
            };
            let (zero, one) = (self.constant(0), self.constant(1));
            report(self, one, zero);
            self.clauses(line.before, true, &mut |this| {
                let (first, last) = (this.number(line.first)?, this.number(line.last)?);
                report(this, first, last);
                Some(())
            })?;
        }
        let sink = self.open_sink(target);
        for (index, rule) in game.moves.iter().enumerate() {
            if !lines.iter().any(|line| line.index == index) {
                self.scoped(|this| {
                    this.clauses(&rule.clauses, true, &mut |this| this.make(rule, &sink))
                })?;
            }
        }
        self.close_sink(&sink);
        Some(())
    }

    /// A function that looks up the one option of a line that its argument `k` gives.
    pub(super) fn element(&mut self, lookup: Lookup, line: &Line) -> Emitted<()> {
        self.define(line.rule.exprs())?;
        let sink = self.open_sink(Target::Element(lookup));
        self.locals[line.slot] = vec![Word::any(self.k)];
        let clauses: Vec<Clause> = line.before.iter().chain(line.after).cloned().collect();
        self.clauses(&clauses, true, &mut |this| this.make(line.rule, &sink))?;
        self.close_sink(&sink);
        Some(())
    }

    /// Sends the move that the clauses have arrived at, if it is one.
    fn make(&mut self, rule: &Move, sink: &Sink) -> Emitted<()> {
        let no_move = self.code.create_block();
        let pending = match &rule.leaves {
            Leaves::Parts(parts) => {
                let parts =
                    parts.iter().map(|part| self.words(part)).collect::<Emitted<Vec<_>>>()?;
                let parts = parts
                    .iter()
                    .map(|part| self.accept(part, no_move))
                    .collect::<Emitted<Vec<_>>>()?;
                let pending = self.begin_move(sink, parts.len() == 1);
                parts.iter().try_for_each(|part| self.send_part(sink, &pending, part))?;
                pending
            }
            Leaves::Each(list) => {
                let (item, list): (&Type, _) = (stored_item(&list.ty), self.words(list)?);
                self.each_stored(&list, item, &mut |this, part| {
                    this.scoped(|this| this.accept(&part, no_move).map(drop))
                })?;
                let pending = self.begin_move(sink, false);
                self.each_stored(&list, item, &mut |this, part| {
                    this.scoped(|this| {
                        this.accept(&part, no_move)
                            .and_then(|part| this.send_part(sink, &pending, &part))
                    })
                })?;
                pending
            }
        };
        let gain = match &rule.gain {
            Some(gain) => self.number(gain)?,
            None => self.constant(0),
        };
        self.end_move(sink, &pending, gain);
        self.code.ins().jump(no_move, &[]);
        self.code.switch_to_block(no_move);
        Some(())
    }

    /// The variables of a result, with its bags sorted. Goes to `no_move` if it is no position.
    fn accept(&mut self, mut result: &[Word], no_move: Block) -> Emitted<Vec<Words>> {
        let game = self.runtime.game;
        let mut part = Vec::new();
        for variable in &game.variables {
            let mut words = result.split_off(..width(&variable.ty()))?.to_vec();
            if let Shape::Tuples { .. } = variable.shape {
                part.push(self.accept_tuples(words, variable, no_move)?);
                continue;
            }
            if variable.shape == Shape::Number && !variable.signed {
                words[0] = self.confine(words[0], 0, i64::MAX, no_move);
            } else if !variable.signed && words[0].low < 0 {
                self.each_stored(&words, &Type::Number, &mut |this, item| {
                    this.confine(item[0], 0, i64::MAX, no_move);
                    Some(())
                })?;
            }
            part.push(if variable.shape == Shape::Bag { self.sorted(&words)? } else { words });
        }
        if let Some(condition) = &game.condition {
            mem::swap(&mut self.variables, &mut part);
            self.only_if(condition, no_move)?;
            mem::swap(&mut self.variables, &mut part);
        }
        // A key counts the numbers of a list of tuples, and not the tuples.
        for (words, variable) in part.iter_mut().zip(&game.variables) {
            if let Shape::Tuples { width, .. } = variable.shape {
                let width = self.constant(width as i64);
                words[1] = self.arithmetic(Arithmetic::Multiply, words[1], width);
            }
        }
        Some(part)
    }

    fn accept_tuples(
        &mut self,
        list: Words,
        variable: &Variable,
        no_move: Block,
    ) -> Emitted<Words> {
        let ty = variable.ty();
        let tuple = stored_item(&ty);
        if !variable.signed {
            self.each_stored(&list, tuple, &mut |this, numbers| {
                for number in numbers {
                    this.confine(number, 0, i64::MAX, no_move);
                }
                Some(())
            })?;
        }
        if variable.shape.is_sorted() { self.sorted_tuples(&list, tuple) } else { Some(list) }
    }
}
