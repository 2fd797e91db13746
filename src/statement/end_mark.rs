//! Finding a line that an `until` holds for, to end a made-up input with.

use sprague_core::Meter;
use sprague_rules::Sum;
use sprague_rules::format::{Form, Format, Item, Line, Scope};
use sprague_rules::ir::{Expr, Kind};
use sprague_rules::{Diagnostic, Value};

use super::fill::length_of;
use super::input::{Block, pack};
use crate::Result;

/// The mark of the end, if the format has one. Its numbers are all the same, and it has no list with items.
pub(super) fn end_mark(format: &Format, meter: &Meter) -> Result<Option<Block>> {
    let Some((line, until)) = format.lines().find_map(|line| Some((line, line.until.as_ref()?)))
    else {
        return Ok(None);
    };
    let (mut numbers, mut words) = (vec![0, -1], vec![Vec::new()]);
    until.contains(&mut |kind| {
        match kind {
            Kind::Literal(Value::Number(number)) => numbers.push(*number),
            Kind::Literal(text)
                if text.items().iter().all(|item| matches!(item, Value::Number(_))) =>
            {
                words.insert(0, text.numbers().collect());
            }
            _ => {}
        }
        false
    });
    let scope = &mut Scope::new(format, meter);
    for (&number, word) in
        numbers.iter().flat_map(|number| words.iter().map(move |word| (number, word)))
    {
        if let Some(block) = uniform_line(line, number, word, scope)
            && scope.number(until).is_ok_and(|holds| holds != 0)
        {
            return Ok(Some(block));
        }
    }
    let cause = "no line was found that this holds for, so no input can be ended";
    let diagnostic = Diagnostic::new(until.span, cause)
        .help("sprague tries lines whose numbers are all the same");
    Err(format.rules.source.error(&diagnostic))
}

/// A line in which every number is `number` and every text is `word`. `None` if a list would have items.
fn uniform_line(line: &Line, number: i64, word: &[i64], scope: &mut Scope) -> Option<Block> {
    let is_empty =
        |length: &Expr, scope: &mut Scope| scope.number(length).is_ok_and(|length| length <= 0);
    let mut block = Block::default();
    for item in &line.items {
        let entry = match item {
            Item::Value(entry) => entry,
            Item::Parts(parts) => {
                block.parts = Some(is_empty(&parts.count, scope).then(Sum::default)?.into());
                continue;
            }
        };
        let numbers = match (&entry.form, length_of(&entry.form)) {
            (Form::Number(_), _) => &[number],
            (_, Some(length)) if is_empty(length, scope) => &[][..],
            (Form::Word { .. }, _) => word,
            (Form::List { .. }, _) => return None,
        };
        pack(entry, numbers, &mut block.values);
        scope.set(entry.name, entry.form.value(numbers));
    }
    Some(block)
}
