//! Machine code for lists. One that is only gone through is never built.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use sprague_rules::ir::{Clause, Expr, Function, Kind};
use sprague_rules::{Arithmetic, Type};

use super::emitter::{Emitted, Emitter, LONGEST, Word, Words};
use super::exit::Exit;
use super::expression::bound_lengths;
use super::runtime::{self, Task, stored_item, width};

/// A constant list this short is gone through without a loop, so that its items are constants.
const UNROLLED: usize = 8;

type Visit<'v, E> = &'v mut dyn FnMut(&mut E, Words) -> Emitted<()>;

fn has_lists(ty: &Type) -> bool {
    matches!(ty, Type::List(_) | Type::Text)
        || matches!(ty, Type::Tuple(types) if types.iter().any(has_lists))
}

impl Emitter<'_, '_> {
    /// Emits `visit` for each item. If `tidy`, what is allocated for one item is freed after it.
    pub(super) fn each(&mut self, list: &Expr, tidy: bool, visit: Visit<Self>) -> Emitted<()> {
        let item = stored_item(&list.ty);
        let mut round = |this: &mut Self, words| {
            if tidy { this.scoped(|this| visit(this, words)) } else { visit(this, words) }
        };
        if let Some(known) = self.known(list).filter(|known| known.items().len() <= UNROLLED) {
            return known.items().iter().try_for_each(|value| {
                self.literal(value, item).and_then(|words| round(self, words))
            });
        }
        match &list.kind {
            Kind::Range(range) if range[2].literal() == Some(1) => {
                let (first, last) = (self.number(&range[0])?, self.number(&range[1])?);
                self.count(first, last, &mut |this, number| round(this, vec![number]))
            }
            Kind::Range(range) => {
                let ([first, last, step], len) = self.range(range)?;
                self.indices(len, &mut |this, i| {
                    let distance = this.code.ins().imul(i.value, step.value);
                    let number = Word::any(this.code.ins().iadd(first.value, distance));
                    round(this, vec![number.within(first.low, last.high)])
                })
            }
            Kind::Comprehension(body, clauses) => self.clauses(clauses, tidy, &mut |this| {
                this.words(body).and_then(|words| round(this, words))
            }),
            Kind::Call(Function::Enumerate, arguments) => {
                let zero = self.constant(0);
                let counter = self.variable(zero.value);
                self.each(&arguments[0], tidy, &mut |this, words| {
                    let index = Word::any(this.code.use_var(counter)).within(0, LONGEST);
                    let next = this.code.ins().iadd_imm_s(index.value, 1);
                    this.code.def_var(counter, next);
                    round(this, [vec![index], words].concat())
                })
            }
            Kind::Call(Function::Letters, arguments) => {
                let (text, one) = (self.words(&arguments[0])?, self.constant(1));
                self.indices(text[1], &mut |this, i| {
                    let letter = Word { value: this.offset(text[0].value, i.value, 1), ..text[0] };
                    round(this, vec![letter, one])
                })
            }
            _ => {
                let list = self.words(list)?;
                self.each_stored(&list, item, &mut round)
            }
        }
    }

    pub(super) fn each_stored(
        &mut self,
        list: &[Word],
        item: &Type,
        visit: Visit<Self>,
    ) -> Emitted<()> {
        if *item == Type::Unknown {
            return Some(());
        }
        self.indices(list[1], &mut |this, i| {
            let words = this.item(list[0], i.value, item);
            visit(this, words)
        })
    }

    fn item(&mut self, items: Word, index: Value, ty: &Type) -> Words {
        let address = self.offset(items.value, index, width(ty));
        let mut words: Words =
            (0..width(ty)).map(|word| Word::any(self.load(address, word))).collect();
        match ty {
            Type::Number => words[0] = words[0].within(items.low, items.high),
            _ => bound_lengths(&mut words, ty),
        }
        words
    }

    /// A range's bounds and step, and its length.
    fn range(&mut self, [first, last, step]: &[Expr; 3]) -> Emitted<([Word; 3], Word)> {
        let (first, last, step) = (self.number(first)?, self.number(last)?, self.number(step)?);
        let (step, none) = (self.require(step, 1, i64::MAX), self.constant(-1));
        let distance = self.arithmetic(Arithmetic::Subtract, last, first);
        let steps = self.divide(true, distance, step);
        let steps = self.arithmetic(Arithmetic::Max, steps, none);
        let steps = self.require(steps, -1, LONGEST - 1);
        Some(([first, last, step], self.arithmetic(Arithmetic::Subtract, steps, none)))
    }

    /// A list of `len` items, whose words are `words`.
    pub(super) fn short_list(&mut self, words: &[Word], len: usize) -> Words {
        let size = self.constant(words.len() as i64);
        let start = self.allocate(size.value, 1);
        words.iter().enumerate().for_each(|(i, word)| self.store(start, i, word.value));
        let bounds =
            words.iter().fold(words.first().copied().unwrap_or(size), |a, b| a.either(*b, start));
        vec![Word { value: start, ..bounds }, self.constant(len as i64)]
    }

    /// Builds a range or a comprehension.
    pub(super) fn collect(&mut self, list: &Expr) -> Emitted<Words> {
        let (item, zero) = (stored_item(&list.ty), self.constant(0));
        let capacity = match self.most_items(list) {
            Some(capacity) => capacity,
            None => self.tally(list, &mut |this, _| this.constant(1))?,
        };
        let start = self.allocate(capacity.value, width(item));
        let (len, mut bounds) = (self.variable(zero.value), None);
        self.each(list, !has_lists(item), &mut |this, words| {
            let index = this.code.use_var(len);
            let (address, next) =
                (this.offset(start, index, width(item)), this.code.ins().iadd_imm_s(index, 1));
            words.iter().enumerate().for_each(|(i, word)| this.store(address, i, word.value));
            this.code.def_var(len, next);
            bounds = Some(words[0].either(bounds.unwrap_or(words[0]), start));
            Some(())
        })?;
        let items = Word { value: start, ..bounds.unwrap_or(zero) };
        Some(vec![items, Word::any(self.code.use_var(len)).within(0, capacity.high.min(LONGEST))])
    }

    /// A bound on a list's length, where one is cheap to compute.
    fn most_items(&mut self, list: &Expr) -> Option<Word> {
        match &list.kind {
            Kind::Range(range) => Some(self.range(range)?.1),
            Kind::Comprehension(_, clauses) => match &clauses[..] {
                [Clause::For(_, list), rest @ ..]
                    if !rest.iter().any(|clause| matches!(clause, Clause::For(..))) =>
                {
                    self.most_items(list)
                }
                _ => None,
            },
            Kind::Call(Function::Enumerate | Function::Letters, arguments) => {
                self.most_items(&arguments[0])
            }
            Kind::Literal(_) | Kind::Variable(_) | Kind::Local(_) | Kind::Defined(_) => {
                Some(self.words(list)?[1])
            }
            _ => None,
        }
    }

    /// The sum over a list of `weight`, which is 0 or 1.
    fn tally(
        &mut self,
        list: &Expr,
        weight: &mut dyn FnMut(&mut Self, Words) -> Word,
    ) -> Emitted<Word> {
        let zero = self.constant(0);
        let total = self.variable(zero.value);
        self.each(list, true, &mut |this, words| {
            let (before, weight) = (this.code.use_var(total), weight(this, words));
            let after = this.code.ins().iadd(before, weight.value);
            this.code.def_var(total, after);
            Some(())
        })?;
        Some(Word::any(self.code.use_var(total)).within(0, LONGEST))
    }

    /// Copies the items of each piece, one after another, into a new list.
    fn joined(&mut self, pieces: &[&[Word]], item: &Type) -> Emitted<Words> {
        let zero = self.constant(0);
        let len =
            pieces.iter().fold(zero, |len, piece| self.arithmetic(Arithmetic::Add, len, piece[1]));
        let start = self.allocate(len.value, width(item));
        let (mut to, mut bounds) = (start, pieces[0][0]);
        for piece in pieces {
            self.copy(piece, to, width(item))?;
            (to, bounds) =
                (self.offset(to, piece[1].value, width(item)), bounds.either(piece[0], start));
        }
        Some(vec![bounds, len.within(0, LONGEST)])
    }

    pub(super) fn copy(&mut self, list: &[Word], to: Value, width: usize) -> Emitted<()> {
        self.indices(list[1], &mut |this, i| {
            let (from, to) =
                (this.offset(list[0].value, i.value, width), this.offset(to, i.value, width));
            for word in 0..width {
                let value = this.load(from, word);
                this.store(to, word, value);
            }
            Some(())
        })
    }

    pub(super) fn sorted(&mut self, numbers: &[Word]) -> Emitted<Words> {
        let copy = self.joined(&[numbers], &Type::Number)?;
        self.help(runtime::sort as *const (), &[copy[0].value, copy[1].value]);
        Some(copy)
    }

    /// Sorts a list of tuples of numbers.
    pub(super) fn sorted_tuples(&mut self, tuples: &[Word], tuple: &Type) -> Emitted<Words> {
        let (copy, width) = (self.joined(&[tuples], tuple)?, self.constant(width(tuple) as i64));
        self.help(runtime::sort_tuples as *const (), &[copy[0].value, copy[1].value, width.value]);
        Some(copy)
    }

    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &[Expr],
        ty: &Type,
    ) -> Emitted<Words> {
        let (list, item) = (&arguments[0], stored_item(&arguments[0].ty));
        let of_numbers = *item == Type::Number;
        Some(match function {
            Function::Len if matches!(list.kind, Kind::Comprehension(..)) => {
                vec![self.tally(list, &mut |this, _| this.constant(1))?]
            }
            Function::Len => vec![self.words(list)?[1]],
            Function::Index => {
                let (list, index) = (self.words(list)?, self.number(&arguments[1])?);
                let index = self.require_index(index, list[1]);
                self.item(list[0], index.value, item)
            }
            Function::Slice => {
                let list = self.words(list)?;
                let (first, len) = self.slice(list[1], arguments)?;
                vec![Word { value: self.offset(list[0].value, first, width(item)), ..list[0] }, len]
            }
            Function::Join => {
                let (a, b) = (self.words(list)?, self.words(&arguments[1])?);
                self.joined(&[&a, &b], stored_item(ty))?
            }
            Function::ReplaceAt | Function::RemoveAt if item == stored_item(ty) => {
                self.edit(arguments, item)?
            }
            Function::Fold(operation) => vec![self.fold(operation, list)?],
            Function::Any | Function::All => {
                let zero = self.constant(0);
                // Some items are not zero; no items are zero.
                let test = if function == Function::Any { IntCC::NotEqual } else { IntCC::Equal };
                let count =
                    self.tally(list, &mut |this, words| this.truth(test, words[0], zero))?;
                vec![self.truth(test, count, zero)]
            }
            Function::Count if of_numbers => {
                let wanted = self.number(&arguments[1])?;
                vec![
                    self.tally(list, &mut |this, words| {
                        this.truth(IntCC::Equal, words[0], wanted)
                    })?,
                ]
            }
            Function::Sorted if of_numbers => {
                self.words(list).and_then(|numbers| self.sorted(&numbers))?
            }
            Function::Digits => self.digits(arguments)?,
            Function::Primes => {
                let limit = self.number(list)?;
                self.help(runtime::primes as *const (), &[limit.value]);
                vec![self.result(0).within(2, limit.high), self.result(1).within(0, LONGEST)]
            }
            _ => self.delegate(Task::Call(function), arguments, ty)?,
        })
    }

    /// Where a slice of a list of `len` items starts, and its length. An empty one starts at 0.
    fn slice(&mut self, len: Word, arguments: &[Expr]) -> Emitted<(Value, Word)> {
        let (first, last) = (self.number(&arguments[1])?, self.number(&arguments[2])?);
        let (zero, none) = (self.constant(0), self.constant(-1));
        let empty = self.code.ins().icmp(IntCC::SignedLessThan, last.value, first.value);
        let (first, last) = (
            self.code.ins().select(empty, zero.value, first.value),
            self.code.ins().select(empty, none.value, last.value),
        );
        self.exit_if(IntCC::SignedLessThan, first, zero.value, Exit::Bail);
        self.exit_if(IntCC::SignedGreaterThanOrEqual, last, len.value, Exit::Bail);
        let distance = self.code.ins().isub(last, first);
        Some((
            first,
            Word { value: self.code.ins().iadd_imm_s(distance, 1), low: 0, high: len.high },
        ))
    }

    /// `replace_at` with three arguments, `remove_at` with two.
    fn edit(&mut self, arguments: &[Expr], item: &Type) -> Emitted<Words> {
        let (list, index) = (self.words(&arguments[0])?, self.number(&arguments[1])?);
        let index = self.require_index(index, list[1]);
        if let Some(new) = arguments.get(2) {
            let (new, mut copy) = (self.words(new)?, self.joined(&[&list], item)?);
            let address = self.offset(copy[0].value, index.value, width(item));
            new.iter().enumerate().for_each(|(i, word)| self.store(address, i, word.value));
            copy[0] = copy[0].either(new[0], copy[0].value);
            return Some(copy);
        }
        let next = self.code.ins().iadd_imm_s(index.value, 1);
        let rest =
            Word { value: self.code.ins().isub(list[1].value, next), low: 0, high: list[1].high };
        let tail = Word { value: self.offset(list[0].value, next, width(item)), ..list[0] };
        self.joined(&[&[list[0], index], &[tail, rest]], item)
    }

    fn fold(&mut self, operation: Arithmetic, list: &Expr) -> Emitted<Word> {
        if let (Arithmetic::Add, Kind::Call(Function::Slice, arguments)) = (operation, &list.kind)
            && let Some(sum) = self.prefix_sums(arguments)
        {
            return Some(sum);
        }
        let extreme = if operation == Arithmetic::Min { i64::MAX } else { i64::MIN };
        let start = self.constant(operation.identity().unwrap_or(extreme));
        let total = self.variable(start.value);
        self.each(list, true, &mut |this, words| {
            let before = Word::any(this.code.use_var(total));
            let after = this.arithmetic(operation, before, words[0]);
            this.code.def_var(total, after.value);
            Some(())
        })?;
        let total = Word::any(self.code.use_var(total));
        // If the extreme is left, the list may have been empty.
        Some(if operation.identity().is_none() {
            self.require(total, i64::MIN + 1, i64::MAX - 1)
        } else {
            total
        })
    }

    /// The sum of a slice of a constant list, in constant time. No sum of its items may overflow.
    fn prefix_sums(&mut self, slice: &[Expr]) -> Option<Word> {
        let list = self.known(&slice[0])?;
        let (sums, most) = list.running_totals()?;
        let address = self.runtime.keep(&sums)?;
        let (sums, len) = (self.constant(address), self.constant(list.items().len() as i64));
        let (first, len) = self.slice(len, slice)?;
        let from = self.offset(sums.value, first, 1);
        let to = self.offset(from, len.value, 1);
        let (before, after) = (self.load(from, 0), self.load(to, 0));
        Some(Word { value: self.code.ins().isub(after, before), low: -most, high: most })
    }

    /// Writes the digits backwards from the end of a buffer that holds any number's.
    fn digits(&mut self, arguments: &[Expr]) -> Emitted<Words> {
        let (number, base) = (self.number(&arguments[0])?, self.number(&arguments[1])?);
        let (number, base, room) =
            (self.require(number, 0, i64::MAX), self.require(base, 2, i64::MAX), self.constant(64));
        self.allocate(room.value, 1);
        let end = self.code.use_var(self.top);
        let (rest, at) = (self.variable(number.value), self.variable(end));
        let round = self.code.create_block();
        self.go_on_at(round);
        let before = Word::any(self.code.use_var(rest)).within(0, number.high);
        let (after, digit) = (self.divide(true, before, base), self.divide(false, before, base));
        let start = self.code.use_var(at);
        let start = self.code.ins().iadd_imm_s(start, -8);
        self.store(start, 0, digit.value);
        self.code.def_var(at, start);
        self.code.def_var(rest, after.value);
        self.leave_if(after.value, round);
        let bytes = self.code.ins().isub(end, start);
        Some(vec![
            Word { value: start, ..digit },
            Word { value: self.code.ins().ushr_imm_s(bytes, 3), low: 1, high: 64 },
        ])
    }
}
