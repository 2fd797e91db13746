//! Machine code for expressions and clauses.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder};
use sprague_rules::ir::{Clause, Comparison, Expr, Kind, Pattern};
use sprague_rules::{Type, Value};

use super::emitter::{Emitted, Emitter, LONGEST, Word, Words};
use super::exit::Exit;
use super::runtime::{self, Frame, Task, flatten, stored_item, width};

pub(super) type Body<'b, E> = &'b mut dyn FnMut(&mut E) -> Emitted<()>;

impl Emitter<'_, '_> {
    pub(super) fn number(&mut self, expr: &Expr) -> Emitted<Word> {
        Some(self.words(expr)?[0])
    }

    pub(super) fn words(&mut self, expr: &Expr) -> Emitted<Words> {
        self.has_room().filter(|()| expr.ty != Type::Unknown)?;
        Some(match &expr.kind {
            Kind::Literal(value) => self.literal(value, &expr.ty)?,
            Kind::Variable(index) => self.variables[*index].clone(),
            Kind::Local(slot) => self.locals[*slot].clone(),
            Kind::Defined(id) => match self.defined[*id].clone() {
                Some(words) => words,
                None => {
                    let value = self.known(expr)?;
                    self.literal(&value, &expr.ty)?
                }
            },
            Kind::Let(slot, value, body) => {
                self.locals[*slot] = self.words(value)?;
                self.words(body)?
            }
            Kind::If(three) => self.conditional(three)?,
            Kind::Arithmetic(operation, operands) => {
                let a = self.number(&operands[0])?;
                let b = operands.get(1).map_or(Some(a), |operand| self.number(operand))?;
                vec![self.arithmetic(*operation, a, b)]
            }
            Kind::Compare(comparison, two) => vec![self.compare(*comparison, two)?],
            Kind::Items(items) => {
                let words = items
                    .iter()
                    .map(|item| self.words(item))
                    .collect::<Emitted<Vec<_>>>()?
                    .concat();
                if matches!(expr.ty, Type::Tuple(_)) {
                    words
                } else {
                    self.short_list(&words, items.len())
                }
            }
            Kind::Field(tuple, field) => {
                let Type::Tuple(types) = &tuple.ty else { return None };
                let start: usize = types[..*field].iter().map(width).sum();
                self.words(tuple)?[start..][..width(&expr.ty)].to_vec()
            }
            Kind::Range(_) | Kind::Comprehension(..) => self.collect(expr)?,
            Kind::Call(function, arguments) => self.call(*function, arguments, &expr.ty)?,
        })
    }

    /// The value of a literal or of a constant. One that fails is left to the evaluator altogether.
    pub(super) fn known(&mut self, expr: &Expr) -> Option<Value> {
        match expr.kind {
            Kind::Literal(_) => {}
            Kind::Defined(id) if self.runtime.game.definitions[id].constant => {}
            _ => return None,
        }
        self.runtime.evaluator.value(expr).ok()
    }

    pub(super) fn literal(&mut self, value: &Value, ty: &Type) -> Emitted<Words> {
        let mut flat = Vec::new();
        flatten(value, ty, &mut flat, &mut |items| self.runtime.keep(items))?;
        let mut words: Words = flat.into_iter().map(|word| self.constant(word)).collect();
        bound_items(&mut words, value, ty);
        Some(words)
    }

    /// Computes, at the start of the function, the definitions that depend on the position and that
    /// `exprs` may use. One that fails here might never have been needed, but bailing is always right.
    pub(super) fn define<'e>(&mut self, exprs: impl Iterator<Item = &'e Expr>) -> Emitted<()> {
        let definitions = &self.runtime.game.definitions;
        let mut needed = vec![false; definitions.len()];
        let mark = |expr: &Expr, needed: &mut [bool]| {
            expr.contains(&mut |kind| {
                if let Kind::Defined(id) = *kind {
                    needed[id] = !definitions[id].constant;
                }
                false
            });
        };
        exprs.for_each(|expr| mark(expr, &mut needed));
        for (id, definition) in definitions.iter().enumerate().rev() {
            if needed[id] {
                mark(&definition.expr, &mut needed);
            }
        }
        for (id, definition) in definitions.iter().enumerate() {
            if needed[id] && self.defined[id].is_none() {
                self.defined[id] = Some(self.words(&definition.expr)?);
            }
        }
        Some(())
    }

    /// Goes on if `condition` holds, and otherwise to `other`.
    pub(super) fn only_if(&mut self, condition: &Expr, other: Block) -> Emitted<()> {
        match &condition.kind {
            Kind::If(three) if three[2].literal() == Some(0) => {
                self.only_if(&three[0], other)?;
                self.only_if(&three[1], other)
            }
            _ => {
                let (truth, next) = (self.number(condition)?, self.code.create_block());
                self.code.ins().brif(truth.value, next, &[], other, &[]);
                self.code.switch_to_block(next);
                Some(())
            }
        }
    }

    fn conditional(&mut self, [condition, then, otherwise]: &[Expr; 3]) -> Emitted<Words> {
        let (other, join) = (self.code.create_block(), self.code.create_block());
        self.only_if(condition, other)?;
        let mut branch = |expr, next| {
            let words = self.words(expr)?;
            self.code.ins().jump(
                join,
                &words.iter().map(|word| BlockArg::from(word.value)).collect::<Vec<_>>(),
            );
            self.code.switch_to_block(next);
            Some(words)
        };
        let (a, b) = (branch(then, other)?, branch(otherwise, join)?);
        Some(
            a.into_iter()
                .zip(b)
                .map(|(a, b)| a.either(b, self.code.append_block_param(join, I64)))
                .collect(),
        )
    }

    fn compare(&mut self, comparison: Comparison, two: &[Expr; 2]) -> Emitted<Word> {
        let (a, b) = match &two[0].ty {
            Type::Number => (self.number(&two[0])?, self.number(&two[1])?),
            Type::Text | Type::List(_) if *stored_item(&two[0].ty) == Type::Number => {
                let lists = [self.words(&two[0])?, self.words(&two[1])?].concat();
                self.help(
                    runtime::order as *const (),
                    &lists.iter().map(|word| word.value).collect::<Vec<_>>(),
                );
                (self.result(0), self.constant(0))
            }
            _ => (self.delegate(Task::Order, two, &Type::Number)?[0], self.constant(0)),
        };
        let comparison = match comparison {
            Comparison::Equal => IntCC::Equal,
            Comparison::NotEqual => IntCC::NotEqual,
            Comparison::Less => IntCC::SignedLessThan,
            Comparison::AtMost => IntCC::SignedLessThanOrEqual,
            Comparison::Greater => IntCC::SignedGreaterThan,
            Comparison::AtLeast => IntCC::SignedGreaterThanOrEqual,
        };
        Some(self.truth(comparison, a, b))
    }

    pub(super) fn truth(&mut self, comparison: IntCC, a: Word, b: Word) -> Word {
        let holds = self.code.ins().icmp(comparison, a.value, b.value);
        Word { value: self.code.ins().uextend(I64, holds), low: 0, high: 1 }
    }

    /// Has the evaluator do `task`.
    pub(super) fn delegate(&mut self, task: Task, arguments: &[Expr], ty: &Type) -> Emitted<Words> {
        let words = arguments
            .iter()
            .map(|argument| self.words(argument))
            .collect::<Emitted<Vec<_>>>()?
            .concat();
        for (i, word) in words.iter().enumerate() {
            self.write(offset_of!(Frame, words) + 8 * i, word.value);
        }
        let (index, top) =
            (self.constant(self.runtime.tasks.len() as i64), self.code.use_var(self.top));
        self.runtime.tasks.push((
            task,
            arguments.iter().map(|argument| argument.ty.clone()).collect(),
            ty.clone(),
        ));
        let top = self.help(runtime::delegate as *const (), &[index.value, top]);
        self.code.def_var(self.top, top);
        let mut words: Words = (0..width(ty)).map(|word| self.result(word)).collect();
        bound_lengths(&mut words, ty);
        Some(words)
    }

    /// Emits `body` inside `clauses`. If `tidy`, each round of a loop frees what it allocated.
    pub(super) fn clauses(
        &mut self,
        clauses: &[Clause],
        tidy: bool,
        body: Body<Self>,
    ) -> Emitted<()> {
        let Some((clause, inner)) = clauses.split_first() else { return body(self) };
        match clause {
            Clause::For(pattern, list) => {
                let item = list.ty.item()?;
                self.each(list, tidy, &mut |this, words| {
                    this.bind(pattern, &words, &item)?;
                    this.clauses(inner, tidy, body)
                })
            }
            Clause::With(pattern, value) => {
                let words = self.words(value)?;
                self.bind(pattern, &words, &value.ty)?;
                self.clauses(inner, tidy, body)
            }
            Clause::If(condition) => {
                let next = self.code.create_block();
                self.only_if(condition, next)?;
                self.clauses(inner, tidy, body)?;
                self.go_on_at(next);
                Some(())
            }
        }
    }

    fn bind(&mut self, pattern: &Pattern, mut words: &[Word], ty: &Type) -> Emitted<()> {
        match (pattern, ty) {
            (Pattern::Slot(slot), _) => self.locals[*slot] = words.to_vec(),
            (Pattern::Tuple(patterns), Type::Tuple(types)) => {
                for (pattern, ty) in patterns.iter().zip(types) {
                    self.bind(pattern, words.split_off(..width(ty))?, ty)?;
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// Bails unless `index` is below `len`.
    pub(super) fn require_index(&mut self, index: Word, len: Word) -> Word {
        self.exit_if(IntCC::UnsignedGreaterThanOrEqual, index.value, len.value, Exit::Bail);
        index.within(0, len.high - 1)
    }
}

/// Gives the lengths of the lists in a value that was just loaded their bounds.
pub(super) fn bound_lengths(mut words: &mut [Word], ty: &Type) {
    match ty {
        Type::List(_) | Type::Text => words[1] = words[1].within(0, LONGEST),
        Type::Tuple(types) => types.iter().for_each(|ty| {
            words.split_off_mut(..width(ty)).into_iter().for_each(|own| bound_lengths(own, ty))
        }),
        Type::Number | Type::Unknown => {}
    }
}

/// Gives the pointers in a literal the bounds of their items.
fn bound_items(mut words: &mut [Word], value: &Value, ty: &Type) {
    match ty {
        Type::List(_) | Type::Text => {
            let numbers = || {
                value.items().iter().filter_map(|item| {
                    if let Value::Number(number) = item { Some(*number) } else { None }
                })
            };
            (words[0].low, words[0].high) =
                (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
        }
        Type::Tuple(types) => {
            for (item, ty) in value.items().iter().zip(types) {
                words
                    .split_off_mut(..width(ty))
                    .into_iter()
                    .for_each(|own| bound_items(own, item, ty));
            }
        }
        Type::Number | Type::Unknown => {}
    }
}
