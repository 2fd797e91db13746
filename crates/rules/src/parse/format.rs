//! The statements `read` and `print`.

use super::Parser;
use crate::lex::Kind;
use crate::source::Checked;
use crate::syntax::{Expr, Item, Statement, ValueItem};

impl Parser<'_> {
    pub(super) fn read(&mut self) -> Checked<Statement> {
        let mut items = vec![self.item()?];
        while self.eat(",") {
            items.push(self.item()?);
        }
        let until = self.eat_word("until").then(|| self.expression()).transpose()?;
        Ok(Statement::Read(items, until))
    }

    pub(super) fn print(&mut self) -> Checked<Statement> {
        let mut items = vec![self.expression()?];
        while self.eat(",") {
            items.push(self.expression()?);
        }
        Ok(Statement::Print(items, self.expression_after("if")?))
    }

    fn item(&mut self) -> Checked<Item> {
        let span = self.peek().span;
        if self.fixed_at(self.at + 1) != "[" && self.eat_word("cases") {
            return Ok(Item::Cases(span, self.eat("in").then(|| self.range()).transpose()?));
        }
        if !self.eat("parts") {
            return Ok(Item::Value(self.value_item()?.into()));
        }
        let Some(count) = self.length()? else {
            return Err(self.unexpected("`[`").help("say how many: `parts[k] n in 1..100`"));
        };
        let mut items = vec![self.value_item()?];
        while self.eat(",") {
            items.push(self.value_item()?);
        }
        // The words follow the last item, but are about the parts.
        let is_by_line = items.last_mut().is_some_and(|last| std::mem::take(&mut last.is_by_line));
        Ok(Item::Parts { count, items, is_by_line })
    }

    fn value_item(&mut self) -> Checked<ValueItem> {
        let name = self.name("a name to read")?;
        let length = self.length()?;
        if !self.eat("in") {
            let advice = format!("give its limits, as in `{} in 1..10**9`", name.text);
            return Err(self.unexpected("`in`").help(advice));
        }
        let limits = self.range()?;
        let total = self.eat_word("total").then(|| self.range()).transpose()?;
        let is_by_line = self.eat_word("by");
        if is_by_line && !self.eat_word("line") {
            return Err(self.unexpected("`line`"));
        }
        Ok(ValueItem { name, length, limits, total, is_by_line })
    }

    /// What is in the square brackets that come next, if any do.
    fn length(&mut self) -> Checked<Option<Expr>> {
        if self.peek().kind != Kind::Fixed("[") {
            return Ok(None);
        }
        self.bump();
        let length = self.expression()?;
        self.expect("]")?;
        Ok(Some(length))
    }
}
