//! Going through a list in another language. C++ and Rust get loops, and Python gets comprehensions.

use sprague_core::Result;
use sprague_core::wording::joined;
use sprague_rules::ir::{Clause, Expr, Function, Kind, Pattern};
use sprague_rules::{Arithmetic, Span};

use super::code::{Binding, Code, Sort};
use super::expression::Translator;
use super::language::Language;
use super::writer::{Writer, no_translation};

/// Writes what is done with one item.
type Visit<'v> = &'v mut dyn FnMut(&mut Writer, Code) -> Result<()>;

/// The head of a loop, and what stands for each item of it.
pub(super) struct Loop {
    pub(super) head: String,
    /// A pair of a place and an item has two.
    pub(super) items: Vec<Code>,
}

impl Writer {
    /// A loop over the numbers from `first` to `last`.
    pub(super) fn loop_over_range(
        &mut self,
        wanted: &str,
        first: Code,
        last: Code,
        step: Code,
    ) -> Loop {
        let name = self.names.local(wanted);
        let items = vec![Code::whole(&name, Sort::Number).natural_if(first.is_natural)];
        let is_plain = step.literal() == Some(1);
        let end = match last.text.strip_suffix(" - 1").filter(|_| last.binding == Binding::Sum) {
            Some(end) => Code::new(end, Binding::Sum, Sort::Number),
            None => self.apply(Arithmetic::Add, last, Code::number(1)),
        };
        let head = match self.language {
            Language::Cpp => {
                let next = if is_plain { format!("{name}++") } else { format!("{name} += {step}") };
                format!(
                    "for (long long {name} = {first}; {name} < {}; {next})",
                    end.at_least(Binding::Sum)
                )
            }
            Language::Python if is_plain => format!("for {name} in range({first}, {end})"),
            Language::Python => format!("for {name} in range({first}, {end}, {step})"),
            Language::Rust => {
                let range = format!(
                    "{}..{}",
                    self.wide(first).at_least(Binding::Sum),
                    end.at_least(Binding::Sum)
                );
                let steps =
                    format!("({range}).step_by({} as usize)", step.at_least(Binding::Prefix));
                format!("for {name} in {}", if is_plain { range } else { steps })
            }
        };
        Loop { head, items }
    }

    pub(super) fn loop_over_list(&mut self, wanted: &str, list: &Code) -> Loop {
        let (name, sort) =
            (self.names.local(wanted), list.sort.item().cloned().unwrap_or(Sort::Number));
        let head = match self.language {
            Language::Cpp => format!("for ({} {name} : {list})", sort.name(self.language)),
            Language::Python => format!("for {name} in {}", list.at_least(Binding::Or)),
            Language::Rust => format!("for &{name} in {}", list.argument(self.language)),
        };
        Loop { head, items: vec![Code::whole(name, sort).natural_if(list.is_natural)] }
    }

    /// A loop over the places and the items of a list.
    fn loop_over_places(&mut self, [place, item]: [&str; 2], mut list: Code) -> Loop {
        if self.language == Language::Cpp {
            if list.text.contains('(') || list.text.contains('{') {
                list = self.declare("items", &list, false);
            }
            let last = self.apply(Arithmetic::Subtract, self.length(&list), Code::number(1));
            let Loop { head, items } =
                self.loop_over_range(place, Code::number(0), last, Code::number(1));
            return Loop {
                head,
                items: vec![items[0].clone(), self.item(&list, items[0].clone())],
            };
        }
        let place = Code::whole(self.names.local(place), Sort::Number).natural_if(true);
        let item = self.loop_over_list(item, &list).items.remove(0);
        let head = match self.language {
            Language::Python => format!("for {place}, {item} in enumerate({list})"),
            _ => {
                format!("for ({place}, &{item}) in (0_i64..).zip({})", list.argument(self.language))
            }
        };
        Loop { head, items: vec![place, item] }
    }

    /// Xors a value for each item of a list.
    pub(crate) fn xor_over(
        &mut self,
        list: &Code,
        item: &str,
        value: impl FnOnce(&mut Self, Code) -> Result<Code>,
    ) -> Result<Code> {
        let total = self.declare("total", &Code::number(0), true);
        let Loop { head, mut items } = self.loop_over_list(item, list);
        self.block(&head, |writer| {
            value(writer, items.remove(0))
                .map(|value| writer.statement(format!("{total} ^= {value}")))
        })?;
        Ok(total)
    }

    /// Declares a list with no items yet.
    pub(super) fn empty_list(&mut self, wanted: &str, sort: Sort) -> Code {
        self.declare(wanted, &Code::whole(self.language.pick("", "[]", "Vec::new()"), sort), true)
    }

    pub(super) fn push(&mut self, list: &Code, item: Code) {
        let method = self.language.pick("push_back", "append", "push");
        self.statement(format!("{list}.{method}({})", self.number(item)));
    }
}

impl Translator<'_> {
    /// A range or a comprehension, as a list.
    pub(super) fn collect(&mut self, list: &Expr) -> Result<Code> {
        let sort = Sort::of(&list.ty).ok_or_else(no_translation)?;
        if self.writer.language == Language::Python {
            let items = self.generator(list)?;
            return Ok(Code::whole(format!("[{items}]"), sort).natural_if(items.is_natural));
        }
        let (all, mut is_natural) = (self.writer.empty_list("items", sort), true);
        self.each(list, &mut |writer, item| {
            is_natural &= item.is_natural;
            writer.push(&all, item);
            Ok(())
        })?;
        Ok(all.natural_if(is_natural))
    }

    /// What gives the items of a list one by one, in Python.
    pub(super) fn generator(&mut self, list: &Expr) -> Result<Code> {
        let scope = self.writer.names.enter();
        let (item, clauses) = match &list.kind {
            Kind::Comprehension(item, clauses) => {
                let clauses = clauses
                    .iter()
                    .map(|clause| self.head(clause, list))
                    .collect::<Result<Vec<_>>>()?;
                (self.code(item)?, joined(clauses.into_iter().flatten(), " "))
            }
            Kind::Range(_) => {
                let Loop { head, mut items } = self.start_loop(list, &["i".into()])?;
                (items.remove(0), head)
            }
            _ => return self.list(list),
        };
        self.writer.names.leave(scope);
        let code =
            Code::new(format!("{item} {clauses}"), Binding::Conditional, item.sort.clone().list());
        Ok(code.natural_if(item.is_natural))
    }

    /// Writes the loops that visit each item of a list, in C++ or Rust. No comprehension is built for that.
    pub(super) fn each(&mut self, list: &Expr, visit: Visit) -> Result<()> {
        if let Kind::Comprehension(item, clauses) = &list.kind {
            return self.clauses(clauses, list, &mut |this| {
                this.code(item).and_then(|item| visit(this.writer, item))
            });
        }
        let Loop { head, mut items } = self.start_loop(list, &["x".into()])?;
        let name = items[0].text.clone();
        self.writer.block(&head, |writer| visit(writer, items.remove(0)))?;
        self.writer.names.release(&name);
        Ok(())
    }

    fn clauses(
        &mut self,
        clauses: &[Clause],
        whole: &Expr,
        write: &mut dyn FnMut(&mut Translator) -> Result<()>,
    ) -> Result<()> {
        let Some((clause, inner)) = clauses.split_first() else { return write(self) };
        let Some(head) = self.head(clause, whole)? else {
            return self.clauses(inner, whole, write);
        };
        self.within(&head, |this| this.clauses(inner, whole, write))?;
        if let Clause::For(pattern, _) = clause {
            let items =
                pattern.slots().into_iter().filter_map(|slot| self.slots.remove(&slot)).flatten();
            items.for_each(|item| self.writer.names.release(&item.text));
        }
        Ok(())
    }

    /// Binds the names of a clause of `whole`, and returns the head of its loop or its `if`, if it has one.
    fn head(&mut self, clause: &Clause, whole: &Expr) -> Result<Option<String>> {
        let (pattern, Loop { head, items }) = match clause {
            Clause::If(condition) => {
                let condition = self.code(condition)?;
                let condition =
                    Code::whole(self.writer.truth(condition).at_least(Binding::Or), Sort::Truth);
                return Ok(Some(self.writer.head_of_if(&condition)));
            }
            Clause::With(pattern, value) => {
                (pattern, Loop { head: String::new(), items: vec![self.code(value)?] })
            }
            Clause::For(pattern, list) => {
                let names: Vec<String> =
                    pattern.slots().into_iter().map(|slot| self.name_of(slot, whole)).collect();
                (pattern, self.start_loop(list, &names)?)
            }
        };
        match (pattern, &items[..]) {
            (Pattern::Slot(slot), _) => _ = self.slots.insert(*slot, items),
            (Pattern::Tuple(patterns), _) => {
                for (place, pattern) in patterns.iter().enumerate() {
                    let Pattern::Slot(slot) = pattern else { return Err(no_translation()) };
                    let item = match &items[..] {
                        [tuple] => self.writer.item(tuple, Code::number(place as i64)),
                        _ => items[place].clone(),
                    };
                    self.slots.insert(*slot, vec![item]);
                }
            }
        }
        Ok(Some(head).filter(|head| !head.is_empty()))
    }

    fn start_loop(&mut self, list: &Expr, names: &[String]) -> Result<Loop> {
        Ok(match &list.kind {
            Kind::Range(range) => {
                let [first, last, step] =
                    [self.code(&range[0])?, self.code(&range[1])?, self.code(&range[2])?];
                let [first, last] = [first, last].map(|end| self.writer.number(end));
                self.writer.loop_over_range(&names[0], first, last, step)
            }
            Kind::Call(Function::Enumerate, arguments) => {
                let list = self.list(&arguments[0])?;
                self.writer.loop_over_places([&names[0], &names[names.len() - 1]], list)
            }
            _ => {
                let list = self.list(list)?;
                self.writer.loop_over_list(&names[0], &list)
            }
        })
    }

    /// The name that the rules use for a slot, where `whole` uses it.
    fn name_of(&self, slot: usize, whole: &Expr) -> String {
        fn place(slot: usize, expr: &Expr) -> Option<Span> {
            if matches!(expr.kind, Kind::Local(own) if own == slot) {
                return Some(expr.span);
            }
            expr.children().into_iter().find_map(|child| place(slot, child))
        }
        place(slot, whole).map_or("x", |span| self.rules.source.at(span)).into()
    }
}
