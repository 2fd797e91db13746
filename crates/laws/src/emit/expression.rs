//! An expression of the rules in another language.

use std::collections::HashMap;
use std::mem;

use sprague_core::Result;
use sprague_core::wording::joined;
use sprague_rules::ir::{Comparison, Expr, Function, Kind};
use sprague_rules::{Arithmetic, Game, Type, Value};

use super::code::{Binding, Code, Sort, in_quotes};
use super::language::Language;
use super::writer::{Writer, no_translation};

/// Definitions are written out where they are used, and the code may have only this many expressions in all.
const MOST_STEPS: usize = 20_000;
/// A list of more numbers than this is a table with a name.
const LONGEST_IN_PLACE: usize = 4;
/// A value that a slot holds is written out where it is used, if it is no longer than this.
const LONGEST_REPEATED: usize = 200;

/// Translates the expressions of one game, whose variables are those of the writer.
pub(super) struct Translator<'a> {
    pub(super) rules: &'a Game,
    pub(super) writer: &'a mut Writer,
    /// What stands for each slot. That of a tuple has each of its items.
    pub(super) slots: HashMap<usize, Vec<Code>>,
}

impl Writer {
    /// Writes the statements that return what a formula gives.
    pub(crate) fn give_formula(&mut self, game: &Game, text: &str) -> Result<()> {
        let (rules, expr) = game.with_formula(text)?;
        Translator::new(&rules, self).give(&expr)
    }

    /// Translates an expression. Any statements that it needs are written first.
    pub(crate) fn translate(&mut self, rules: &Game, expr: &Expr) -> Result<Code> {
        Translator::new(rules, self).code(expr)
    }

    /// A text, which C++ and Rust hold as bytes.
    pub(super) fn text(&self, text: &str) -> Result<Code> {
        let literal = in_quotes(text, '"', self.language);
        let literal = match self.language {
            Language::Python => literal,
            _ if !text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) => {
                return Err(no_translation());
            }
            Language::Cpp => format!("string({literal})"),
            Language::Rust => format!("b{literal}"),
        };
        Ok(Code { is_borrowed: true, ..Code::whole(literal, Sort::Letter.list()) })
    }
}

impl<'a> Translator<'a> {
    fn new(rules: &'a Game, writer: &'a mut Writer) -> Self {
        Self { rules, writer, slots: HashMap::new() }
    }

    /// Returns the value of an expression, with a statement for each of its cases.
    fn give(&mut self, expr: &Expr) -> Result<()> {
        let has_loop = |expr: &Expr| {
            expr.contains(&mut |kind| {
                matches!(kind, Kind::Comprehension(..) | Kind::Call(Function::Fold(_), _))
            })
        };
        match &expr.kind {
            Kind::If(three)
                if logic(three).is_none()
                    || self.writer.language != Language::Python
                        && three[1..].iter().any(has_loop) =>
            {
                let [test, then, otherwise] = &**three;
                let test = self.code(test)?;
                // The short case comes first, so that the long one is not indented.
                let (test, first, last) = if otherwise.literal().is_some() && has_loop(then) {
                    (self.writer.is_zero(test), otherwise, then)
                } else {
                    (test, then, otherwise)
                };
                self.within(&self.writer.head_of_if(&test), |this| this.give(first))?;
                self.give(last)
            }
            _ => {
                let value = self.code(expr)?;
                self.writer.give(value);
                Ok(())
            }
        }
    }

    /// Writes a loop or an `if`, whose body is translated with the same slots.
    pub(super) fn within(
        &mut self,
        head: &str,
        write: impl FnOnce(&mut Translator) -> Result<()>,
    ) -> Result<()> {
        let (rules, slots) = (self.rules, self.slots.clone());
        self.writer.block(head, |writer| write(&mut Translator { rules, writer, slots }))
    }

    pub(super) fn code(&mut self, expr: &Expr) -> Result<Code> {
        self.writer.steps += 1;
        if self.writer.steps > MOST_STEPS {
            return Err(no_translation());
        }
        match &expr.kind {
            Kind::Literal(value) => self.literal(value, &expr.ty),
            Kind::Variable(index) => Ok(self.writer.variable(*index)),
            Kind::Local(slot) => match self.slots.get(slot).map(Vec::as_slice) {
                Some([only]) => Ok(only.clone()),
                _ => Err(no_translation()),
            },
            Kind::Defined(id) => self.code(&self.rules.definitions[*id].expr),
            Kind::Let(slot, value, body) => {
                let value = self.code(value)?;
                if value.text.len() > LONGEST_REPEATED && self.writer.language == Language::Python {
                    return Err(no_translation());
                }
                let is_long = value.text.len() > LONGEST_REPEATED;
                self.slots.insert(
                    *slot,
                    vec![if is_long { self.writer.declare("value", &value, false) } else { value }],
                );
                self.code(body)
            }
            Kind::If(three) => self.conditional(three),
            Kind::Arithmetic(operation, operands) => {
                let first = self.code(&operands[0])?;
                let Some(second) = operands.get(1) else {
                    return Ok(self.writer.apply_to_one(*operation, first));
                };
                let second = self.code(second)?;
                Ok(self.writer.apply(*operation, first, second))
            }
            Kind::Compare(comparison, two) => self.comparison(*comparison, two),
            Kind::Items(items) if expr.ty == Type::Text => self.code(&items[0]),
            Kind::Items(items) if expr.ty == Type::Number.list() => {
                let items = items.iter().map(|item| self.code(item)).collect::<Result<Vec<_>>>()?;
                Ok(self.list_of(items))
            }
            Kind::Field(tuple, field) => match &tuple.kind {
                Kind::Local(slot) if self.slots.get(slot).is_some_and(|items| items.len() > 1) => {
                    Ok(self.slots[slot][*field].clone())
                }
                _ => {
                    let tuple = self.code(tuple)?;
                    Ok(self.writer.item(&tuple, Code::number(*field as i64)))
                }
            },
            Kind::Range(_) | Kind::Comprehension(..) => self.collect(expr),
            Kind::Call(function, arguments) => self.call(*function, arguments),
            Kind::Items(_) => Err(no_translation()),
        }
    }

    fn literal(&mut self, value: &Value, ty: &Type) -> Result<Code> {
        match ty {
            Type::Number => Ok(Code::number(value.number())),
            Type::Text => self.writer.text(&value.string()),
            _ if Sort::of(ty) != Some(Sort::Number.list()) => Err(no_translation()),
            _ if value.items().len() > LONGEST_IN_PLACE => {
                Ok(self.writer.table("TABLE", value.numbers()))
            }
            _ => Ok(self.list_of(value.numbers().map(Code::number).collect())),
        }
    }

    fn list_of(&self, items: Vec<Code>) -> Code {
        let (language, is_natural) =
            (self.writer.language, items.iter().all(|item| item.is_natural));
        let item = |(place, item)| {
            if place == 0 && language == Language::Rust {
                self.writer.wide(item)
            } else {
                self.writer.number(item)
            }
        };
        let text = match language {
            Language::Rust if items.is_empty() => "[0_i64; 0]".into(),
            _ => {
                language.pick("vector<long long>", "", "").to_owned()
                    + &language.list(items.into_iter().enumerate().map(item))
            }
        };
        Code::whole(text, Sort::Number.list()).natural_if(is_natural)
    }

    /// An item of a list. A text of one letter is then that letter.
    pub(super) fn item(&mut self, expr: &Expr) -> Result<Code> {
        let language = self.writer.language;
        match (&expr.kind, &expr.ty) {
            (Kind::Literal(text), Type::Text)
                if text.items().len() == 1 && language != Language::Python =>
            {
                self.writer.text(&text.string())?;
                let literal = in_quotes(&text.string(), '\'', language);
                Ok(Code::whole(format!("{}{literal}", language.pick("", "", "b")), Sort::Letter))
            }
            (Kind::Literal(text), Type::Text) if text.items().len() == 1 => {
                Ok(Code { sort: Sort::Letter, ..self.code(expr)? })
            }
            _ => self.code(expr),
        }
    }

    fn comparison(&mut self, comparison: Comparison, [left, right]: &[Expr; 2]) -> Result<Code> {
        let is_test = right.literal() == Some(0)
            && matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let (mut a, mut b) = match &left.kind {
            Kind::Call(Function::Count, two) if is_test && let Some(few) = few_numbers(&two[0]) => {
                let item = self.code(&two[1])?;
                let is_item = |&number: &i64| {
                    self.writer.compare(Comparison::Equal, item.clone(), Code::number(number))
                };
                let is_any = few.iter().map(is_item).reduce(|a, b| self.writer.or(a, b));
                (is_any.unwrap_or(Code::number(0)), Code::number(0))
            }
            // Whether a remainder is zero does not depend on how a quotient is rounded.
            Kind::Arithmetic(Arithmetic::Remainder, two) if is_test => {
                let [a, b] =
                    [self.code(&two[0])?, self.code(&two[1])?].map(|code| code.natural_if(true));
                (self.writer.apply(Arithmetic::Remainder, a, b), Code::number(0))
            }
            _ => (self.item(left)?, self.item(right)?),
        };
        if a.sort == Sort::Truth && is_test {
            return Ok(if comparison == Comparison::Equal { self.writer.is_zero(a) } else { a });
        }
        if left.ty == Type::Text && a.sort != b.sort {
            (a, b) = (self.list(left)?, self.list(right)?);
        }
        Ok(self.writer.compare(comparison, a, b))
    }

    /// A list or a text. A letter is then a text that has just that.
    pub(super) fn list(&mut self, expr: &Expr) -> Result<Code> {
        let code = self.code(expr)?;
        if code.sort != Sort::Letter {
            return Ok(code);
        }
        let text = self.writer.language.pick(
            format!("string(1, {code})"),
            code.text.clone(),
            format!("[{code}]"),
        );
        Ok(Code::whole(text, Sort::Letter.list()))
    }

    fn conditional(&mut self, three: &[Expr; 3]) -> Result<Code> {
        let condition = self.code(&three[0])?;
        let Some(logic) = logic(three) else {
            let (then, otherwise) = (self.lazily(&three[1])?, self.lazily(&three[2])?);
            if then.sort.item().is_some() || otherwise.sort.item().is_some() {
                return Err(no_translation());
            }
            return Ok(self.writer.choice(condition, then, otherwise));
        };
        let other = self.lazily(&three[if logic == Logic::And { 1 } else { 2 }])?;
        Ok(if logic == Logic::And {
            self.writer.and(condition, other)
        } else {
            self.writer.or(condition, other)
        })
    }

    /// An expression that holds any statements which it needs, so that they run only if it does.
    fn lazily(&mut self, expr: &Expr) -> Result<Code> {
        let outer = mem::take(&mut self.writer.body.lines);
        let code = self.code(expr)?;
        let lines = mem::replace(&mut self.writer.body.lines, outer);
        if lines.is_empty() {
            return Ok(code);
        }
        let statements = joined(lines.iter().map(|line| line.trim_start()), " ");
        let text = match self.writer.language {
            Language::Cpp => format!("[&] {{ {statements} return {code}; }}()"),
            _ => format!("({{ {statements} {code} }})"),
        };
        // Two square brackets in a row would start an attribute in C++.
        Ok(Code {
            text: if text.starts_with('[') { format!("({text})") } else { text },
            binding: Binding::Whole,
            ..code
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Logic {
    And,
    Or,
}

/// What a conditional is, if it was written with `and` or `or`.
fn logic([_, then, otherwise]: &[Expr; 3]) -> Option<Logic> {
    let is_truth = |expr: &Expr| matches!(expr.kind, Kind::Compare(..));
    match (then.literal(), otherwise.literal()) {
        (_, Some(0)) if is_truth(then) => Some(Logic::And),
        (Some(1), _) if is_truth(otherwise) => Some(Logic::Or),
        _ => None,
    }
}

/// The items of a short list of literal numbers.
fn few_numbers(list: &Expr) -> Option<Vec<i64>> {
    match &list.kind {
        Kind::Literal(value)
            if list.ty == Type::Number.list() && value.items().len() <= LONGEST_IN_PLACE =>
        {
            Some(value.numbers().collect())
        }
        _ => None,
    }
}
