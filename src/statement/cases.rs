//! The cases of an input, as questions about the game.

use std::sync::Arc;

use sprague_core::wording::quoted;
use sprague_core::{Meter, Work};
use sprague_rules::format::{Form, Format, Role, Scope};
use sprague_rules::ir::Expr;
use sprague_rules::{Game, Sum, Value};

use super::input::{Block, enter, take};
use crate::{Error, Result};

/// A default that takes more memory than this is not written out, if only params lead to it.
const LARGEST_START_BYTES: u64 = 1 << 16;
/// The work of making the key of one part.
const PART_WORK: Work = 100;

/// What one case asks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Case {
    /// The values of the params that are read, in the order of [`read_params`].
    pub(super) params: Vec<Value>,
    /// `None` stands for a start that is too long to be written out.
    pub(super) sum: Option<Arc<Sum>>,
}

/// The names of the params that are read, in the order of the rules.
pub(super) fn read_params(game: &Game, format: &Format) -> Vec<usize> {
    let name =
        |param| format.names.iter().position(|name| name.role == Role::Param && name.text == param);
    game.params().filter_map(name).collect()
}

/// Gives the list of its values in the parts to each name that `is_wanted` and stands for one.
pub(super) fn enter_columns(
    format: &Format,
    block: &Block,
    is_wanted: impl Fn(usize) -> bool,
    scope: &mut Scope,
) {
    let Some(parts) = format.parts().filter(|_| block.parts.is_some()) else { return };
    for (column, name) in format.names.iter().enumerate() {
        if let Role::Column(of_part) = name.role
            && is_wanted(column)
        {
            let value = |mut row| {
                let values = parts.entries.iter().map(|entry| (entry, take(entry, &mut row)));
                values
                    .filter(|(entry, _)| entry.name == of_part)
                    .map(|(entry, own)| entry.form.value(own))
                    .next()
            };
            scope.set(column, block.rows(parts).filter_map(value).collect());
        }
    }
}

/// Goes through the blocks of an input, with the values of those that enclose the one in hand.
pub(super) struct Walk<'f> {
    pub(super) game: &'f Game,
    pub(super) format: &'f Format,
    pub(super) scope: Scope<'f>,
    params: Vec<usize>,
    is_used: Vec<bool>,
    /// The last block that has had parts.
    with_parts: Block,
    meter: Meter,
}

impl<'f> Walk<'f> {
    pub(super) fn new(game: &'f Game, format: &'f Format, meter: &Meter) -> Self {
        Self {
            game,
            format,
            scope: Scope::new(format, meter),
            params: read_params(game, format),
            is_used: (0..format.names.len()).map(|name| format.is_used(name)).collect(),
            with_parts: Block::default(),
            meter: meter.clone(),
        }
    }

    pub(super) fn spend(&self, work: Work) -> Result<()> {
        self.meter.spend(work)
    }

    /// Gives the names of a section the values that they have in one round of it.
    pub(super) fn enter(&mut self, depth: usize, block: &Block) {
        enter(self.format.sections[depth].entries(), &block.values, &mut self.scope);
        self.enter_parts(block);
    }

    pub(super) fn enter_parts(&mut self, block: &Block) {
        if block.parts.is_some() {
            enter_columns(self.format, block, |name| self.is_used[name], &mut self.scope);
            self.with_parts.parts.clone_from(&block.parts);
        }
    }

    /// Enters each case of a block in turn, and visits it.
    pub(super) fn each_case(
        &mut self,
        depth: usize,
        block: &Block,
        visit: &mut impl FnMut(&mut Self, &Block) -> Result<()>,
    ) -> Result<()> {
        self.meter.spend(PART_WORK)?;
        self.enter(depth, block);
        if depth + 1 == self.format.sections.len() {
            return visit(self, block);
        }
        block.blocks.iter().try_for_each(|inner| self.each_case(depth + 1, inner, visit))
    }

    /// The case that has been entered. It is an error if some part of it is no position.
    pub(super) fn case(&mut self) -> Result<Case> {
        let params = self.params.iter().map(|&name| self.scope.get(name).clone()).collect();
        let mut words = Vec::new();
        let Some(parts) = self.format.parts() else {
            if self.is_long_start() {
                return Ok(Case { params, sum: None });
            }
            self.add_key(&mut words)?;
            return Ok(Case { params, sum: Some(Sum(words).into()) });
        };
        let block = self.with_parts.clone();
        let are_natural = |sum: &Arc<Sum>| sum.0.iter().fold(0, |bits, word| bits | word) >= 0;
        if self.rows_are_keys() && block.parts.as_ref().is_some_and(are_natural) {
            return Ok(Case { params, sum: block.parts });
        }
        for (part, row) in (1..).zip(block.rows(parts)) {
            enter(&parts.entries, row, &mut self.scope);
            let added = self.add_key(&mut words);
            added.map_err(|error| {
                if error.is_about_budget() { error } else { error.within(&format!("part {part}")) }
            })?;
        }
        Ok(Case { params, sum: Some(Sum(words).into()) })
    }

    /// Whether the parts are read just as the solvers hold them, with nothing to check but their signs.
    fn rows_are_keys(&self) -> bool {
        let (format, entries) =
            (self.format, self.format.parts().map_or(&[][..], |parts| &parts.entries));
        format.condition.is_none()
            && entries.iter().all(|entry| matches!(entry.form, Form::Number(_)))
            && entries
                .iter()
                .map(|entry| entry.name)
                .eq(format.fields.iter().map(|&(name, _)| name))
    }

    /// Whether nothing of the position is read, and the params alone make a list of it very long.
    fn is_long_start(&self) -> bool {
        let format = self.format;
        let defaults: Option<Vec<&Expr>> =
            format.fields.iter().map(|(_, default)| default.as_ref()).collect();
        let has_natural_params =
            self.params.iter().all(|&name| matches!(self.scope.get(name), Value::Number(0..)));
        let is_of_params = |default: &Expr| {
            (0..format.names.len())
                .all(|name| format.names[name].role == Role::Param || !format.uses(default, name))
        };
        let is_long = |default: &&Expr| {
            is_of_params(default) && self.scope.is_larger_than(default, LARGEST_START_BYTES)
        };
        !self.game.is_numeric()
            && has_natural_params
            && defaults.is_some_and(|all| all.iter().any(is_long))
    }

    /// Gives the variables that are not read their defaults.
    pub(super) fn enter_defaults(&mut self) -> Result<()> {
        for (name, default) in &self.format.fields {
            if let Some(default) = default {
                let value = self.scope.value(default)?;
                self.scope.set(*name, value);
            }
        }
        Ok(())
    }

    /// Appends the key of the part whose values have been entered.
    pub(super) fn add_key(&mut self, words: &mut Vec<i64>) -> Result<()> {
        self.meter.spend(PART_WORK)?;
        self.enter_defaults()?;
        let start = words.len();
        let mut why_not = None;
        for ((name, _), variable) in self.format.fields.iter().zip(&self.game.variables) {
            let value = self.scope.get(*name);
            value.encode(words);
            if !variable.signed && value.has_negative() {
                why_not = Some(format!("{} may not be negative", quoted(&variable.name)));
            }
        }
        if let (None, Some(condition)) = (&why_not, &self.format.condition)
            && self.scope.number(condition)? == 0
        {
            why_not = Some(format!("it needs {}", quoted(self.game.source.at(condition.span))));
        }
        let Some(why_not) = why_not else { return Ok(()) };
        let position = quoted(&self.game.describe_key(&words[start..]));
        Err(Error::input(format!("{position} is not a position of this game: {why_not}")))
    }
}
