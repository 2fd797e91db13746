//! Checking the lines of an input.

use sprague_core::wording::{is_blank, is_unprintable};

use super::FormatChecker;
use crate::Type;
use crate::check::build;
use crate::format::{Entry, Form, Item, Line, Parts, Range, Repeat, Role, Section};
use crate::ir::{Expr, Kind};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::{self, Statement, ValueItem};

/// Cases may be grouped, and those groups again, but only this deep.
const MAX_SECTIONS: usize = 4;
const MAX_NAMES: usize = 200;

impl<'a> FormatChecker<'a> {
    pub(super) fn line(
        &mut self,
        written: &'a [syntax::Item],
        until: Option<&'a syntax::Expr>,
        keyword: Span,
    ) -> Checked<()> {
        if self.names.len() > MAX_NAMES {
            return Err(Diagnostic::new(
                keyword,
                format!("an input has at most {MAX_NAMES} names"),
            ));
        }
        let (mut items, mut repeat) = (Vec::new(), None);
        for item in written {
            match item {
                syntax::Item::Value(value) => items.push(Item::Value(self.entry(value)?)),
                syntax::Item::Parts { count, items: values, is_by_line } => {
                    items.push(Item::Parts(self.parts(count, values, *is_by_line)?));
                }
                syntax::Item::Cases(span, limits) => {
                    self.check_can_repeat(*span, repeat.is_some(), limits.is_some())?;
                    let count =
                        limits.as_ref().map(|limits| self.case_count(limits)).transpose()?;
                    repeat = Some(
                        count
                            .as_ref()
                            .map_or(Repeat::UntilEnd, |count| Repeat::Counted(count.name)),
                    );
                    items.extend(count.map(Item::Value));
                }
            }
        }
        let until = until.map(|until| self.condition(until)).transpose()?;
        let section = self.sections.last_mut().expect("the first section is always there");
        if let Some(until) = &until
            && (section.repeat != Repeat::UntilEnd || !section.lines.is_empty() || items.is_empty())
        {
            let cause =
                "`until` belongs to the first line of a case, where the cases are not counted";
            return Err(
                Diagnostic::new(until.span, cause).help("put the line `read cases` just before it")
            );
        }
        if !items.is_empty() {
            section.lines.push(Line { items, until });
        }
        self.sections.extend(repeat.map(|repeat| Section { repeat, lines: Vec::new() }));
        Ok(())
    }

    fn check_can_repeat(&self, span: Span, is_second: bool, is_counted: bool) -> Checked<()> {
        let cause = if is_second {
            "this line has `cases` already".into()
        } else if self.sections.len() == MAX_SECTIONS {
            format!("cases nest at most {} deep", MAX_SECTIONS - 1)
        } else if !is_counted && self.sections.len() > 1 {
            "only the outermost cases can go on until the input ends".into()
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(span, cause))
    }

    /// A case that reads nothing could not be told from the next.
    pub(super) fn check_last_section(&self, statements: &[(Statement, Span)]) -> Checked<()> {
        let last_read = statements.iter().rfind(|(each, _)| matches!(each, Statement::Read(..)));
        match (&self.sections[..], last_read) {
            ([_, .., last], Some((_, span))) if last.lines.is_empty() => {
                Err(Diagnostic::new(*span, "nothing is read for each of these cases")
                    .help("the lines after `read cases` are those that repeat, so put it first"))
            }
            _ => Ok(()),
        }
    }

    fn case_count(&mut self, limits: &'a syntax::Expr) -> Checked<Entry> {
        let form = Form::Number(self.range(limits)?);
        let (name, expr) = self.add_name("cases", Type::Number, Role::Other);
        self.is_known[name] = true;
        self.checker.locals.push(("cases", expr));
        Ok(Entry { name, form, total: None })
    }

    fn parts(
        &mut self,
        count: &'a syntax::Expr,
        values: &'a [ValueItem],
        is_by_line: bool,
    ) -> Checked<Parts> {
        let count = self.number(count)?;
        let error = |cause: &str| Err(Diagnostic::new(count.span, cause));
        if self.has_read_parts {
            return error("the parts of the sum have been read already");
        }
        if let Some(why) = self.game.why_one_part() {
            return error(why);
        }
        let entries = values.iter().map(|value| self.entry(value)).collect::<Checked<Vec<_>>>()?;
        // From here on, each of the names stands for the list of its values in the parts.
        for (entry, value) in entries.iter().zip(values) {
            if self.names[entry.name].role == Role::Param {
                let cause = "a param is the same in all the parts of a sum";
                return Err(Diagnostic::new(value.name.span, cause)
                    .help("read it before the parts, or make it a variable of the position"));
            }
            let ty = self.names[entry.name].ty.clone().list();
            let (column, expr) = self.add_name(&value.name.text, ty, Role::Column(entry.name));
            (self.is_known[entry.name], self.is_known[column]) = (false, true);
            self.checker.locals.push((&value.name.text, expr));
        }
        self.has_read_parts = true;
        Ok(Parts { count, entries, is_by_line })
    }

    fn entry(&mut self, item: &'a ValueItem) -> Checked<Entry> {
        let name = self.find(&item.name.text).expect("every name that is read has been declared");
        let form = match (&item.limits.form, &item.length) {
            (syntax::Form::Text(letters), _) => self.word(item, letters)?,
            (_, None) => Form::Number(self.range(&item.limits)?),
            (limits, Some(length)) => {
                let (ranges, is_by_line) = match limits {
                    syntax::Form::Tuple(ranges) if ranges.len() > 1 => (&ranges[..], true),
                    _ => (std::slice::from_ref(&item.limits), item.is_by_line),
                };
                let length = self.number(length)?.into();
                let ranges =
                    ranges.iter().map(|range| self.range(range)).collect::<Checked<_>>()?;
                Form::List { length, ranges, is_by_line }
            }
        };
        if item.is_by_line && !matches!(form, Form::List { .. }) {
            return Err(Diagnostic::new(
                item.name.span,
                "only a list or the parts can be read by line",
            ));
        }
        let total = item.total.as_ref().map(|total| self.total(total, &form)).transpose()?;
        self.is_known[name] = true;
        Ok(Entry { name, form, total })
    }

    fn word(&mut self, item: &'a ValueItem, letters: &str) -> Checked<Form> {
        if letters.is_empty() || letters.contains(|c| is_blank(c) || is_unprintable(c)) {
            let cause = "a word needs some letters, and no space can be one of them";
            return Err(Diagnostic::new(item.limits.span, cause));
        }
        let one = build::number(1, item.name.span);
        let lengths = match &item.length {
            Some(range @ syntax::Expr { form: syntax::Form::Range { .. }, .. }) => {
                self.range(range)?
            }
            Some(length) => {
                let length = self.number(length)?;
                [length.clone(), length, one].into()
            }
            None => [one.clone(), one.clone(), one].into(),
        };
        let mut letters: Vec<char> = letters.chars().collect();
        letters.sort_unstable();
        letters.dedup();
        Ok(Form::Word { lengths, letters })
    }

    fn total(&mut self, written: &'a syntax::Expr, form: &Form) -> Checked<i64> {
        match (self.number(written)?.literal(), form) {
            (Some(total), Form::Number(_)) => Ok(total),
            _ => Err(Diagnostic::new(
                written.span,
                "a total is a fixed bound on the sum of one number over all the cases",
            )),
        }
    }

    fn number(&mut self, written: &'a syntax::Expr) -> Checked<Expr> {
        let number = self.checker.number(written)?;
        self.known(number)
    }

    fn range(&mut self, written: &'a syntax::Expr) -> Checked<Range> {
        let expr = self.expr(written)?;
        let Kind::Range(range) = expr.kind else {
            return Err(Diagnostic::new(expr.span, "expected the limits of a number")
                .help("write a range, such as `1..10**9`"));
        };
        let [first, last] = [&range[0], &range[1]].map(|end| end.literal());
        if first.zip(last).is_some_and(|(first, last)| first > last) {
            return Err(Diagnostic::new(expr.span, "no number is within these limits"));
        }
        Ok(range)
    }
}
