//! Syntax to checked rules: statements and scopes.

mod build;
mod call;
mod edit;
mod expression;
mod format;
mod index;
mod moves;
mod operator;

use std::collections::HashMap;

use sprague_core::wording::quoted;

pub(crate) use call::builtin_functions;
pub(crate) use format::check_format;

use crate::ir::{Definition, Ending, Expr, Kind, Leaves, Move, Shape};
use crate::literal::Literal;
use crate::params::Settings;
use crate::source::{Checked, Diagnostic, Source, Span};
use crate::syntax::{self, Name, Statement};
use crate::{Game, Play, Type, Variable};

/// More variables than this belong in a list.
const MAX_VARIABLES: usize = 32;
/// One slip, repeated, should not bury the answer.
const MAX_WARNINGS: usize = 5;

pub(crate) fn check(
    source: &Source,
    statements: &[(Statement, Span)],
    settings: Settings,
) -> Checked<Game> {
    let mut checker = Checker::new(source, settings);
    checker.read_names =
        format::read_items(statements).map(|item| item.name.text.as_str()).collect();
    checker.game.has_format = statements
        .iter()
        .any(|(statement, _)| matches!(statement, Statement::Read(..) | Statement::Print(..)));
    let mut plays = statements.iter().filter_map(|(statement, span)| match statement {
        Statement::Play(play) => Some((*play, *span)),
        _ => None,
    });
    checker.game.play = plays.next().map_or(Play::Normal, |(play, _)| play);
    if let Some((_, span)) = plays.next() {
        return Err(Diagnostic::new(span, "there is a `play` already").help("keep one of them"));
    }
    for (index, (statement, span)) in statements.iter().enumerate() {
        // A formula is the last statement.
        if checker.game.settings.formula_is_about_sum && index + 1 == statements.len() {
            checker.list_variables_of_parts();
        }
        checker.statement(statement, *span)?;
    }
    checker.need_position(statements.first().map_or(Span::default(), |(_, span)| *span))?;
    checker.check_part_counts()?;
    let mut game = checker.game;
    game.carry_free_params();
    game.moves.iter_mut().for_each(|each| each.clip(&game.variables, &game.endings));
    Ok(game)
}

struct Checker<'a> {
    game: Game,
    /// What each `param`, `let` and variable stands for: a literal or a reference.
    values: HashMap<&'a str, Expr>,
    functions: Vec<(&'a Name, &'a [Name], &'a syntax::Expr)>,
    /// The names that clauses and arguments bind, innermost last.
    locals: Vec<(&'a str, Expr)>,
    /// How deep each definition nests.
    heights: Vec<usize>,
    /// Inside a function, only the functions before it can be called.
    visible_functions: usize,
    depth: usize,
    /// The expressions made by inlining functions so far.
    inlined: usize,
    /// The names that `read` statements have.
    read_names: Vec<&'a str>,
}

impl<'a> Checker<'a> {
    fn new(source: &Source, settings: Settings) -> Self {
        let free_param = |name: &String| Variable {
            name: name.clone(),
            shape: Shape::Number,
            signed: false,
            default: None,
            is_param: true,
        };
        let game = Game {
            source: source.clone(),
            code: None,
            play: Play::Normal,
            variables: settings.free.iter().map(free_param).collect(),
            condition: None,
            definitions: Vec::new(),
            moves: Vec::new(),
            endings: Vec::new(),
            payoff: None,
            has_format: false,
            slots: 0,
            warnings: Vec::new(),
            placed_warnings: Vec::new(),
            hides_a_builtin: false,
            last_let: None,
            narrowings: Vec::new(),
            params: Vec::new(),
            settings,
        };
        Self {
            game,
            values: HashMap::new(),
            functions: Vec::new(),
            locals: Vec::new(),
            heights: Vec::new(),
            visible_functions: usize::MAX,
            depth: 0,
            inlined: 0,
            read_names: Vec::new(),
        }
    }

    fn statement(&mut self, statement: &'a Statement, span: Span) -> Checked<()> {
        match statement {
            Statement::Param(name, written) => self.param(name, written)?,
            Statement::Let(name, written) => {
                let value = self.expr(written)?;
                self.game.last_let = Some(value.clone());
                self.define(name, value)?;
            }
            Statement::Function(name, arguments, body) => {
                self.declare_function(name, arguments, body)?
            }
            Statement::Play(_) | Statement::Read(..) | Statement::Print(..) => {}
            Statement::Payoff(amount) => self.payoff(amount, span)?,
            Statement::Position(variables, condition) => {
                self.position(variables, condition.as_ref(), span)?
            }
            Statement::Move { result, gain, clauses } => {
                self.need_position(span)?;
                let checked = self.a_move(result, gain.as_ref(), clauses, span)?;
                self.game.moves.push(checked);
            }
            Statement::Ending(outcome, condition) => {
                self.need_position(span)?;
                if self.game.play == Play::Scoring {
                    let error = Diagnostic::new(span, "a scoring game has no ending conditions");
                    return Err(error
                        .help("it ends when there is no move, so put the condition on the moves"));
                }
                let condition = self.condition(condition)?;
                self.game.endings.push(Ending { outcome: *outcome, condition });
            }
        }
        Ok(())
    }

    fn payoff(&mut self, amount: &'a syntax::Expr, span: Span) -> Checked<()> {
        self.need_position(span)?;
        if self.game.play != Play::Scoring {
            let error = Diagnostic::new(span, "a payoff counts only in a scoring game");
            return Err(error.help("add the line `play scoring`"));
        }
        if self.game.payoff.is_some() {
            let error = Diagnostic::new(span, "there is a `payoff` already");
            return Err(error.help("give its cases as `A if COND else B`"));
        }
        self.game.payoff = Some(self.number(amount)?);
        Ok(())
    }

    /// Refuses a move that leaves several parts where the game must stay one. A payoff also needs that
    /// part to be there at the end.
    fn check_part_counts(&self) -> Checked<()> {
        let Some(why) = self.game.why_one_part() else { return Ok(()) };
        let fewest = usize::from(self.game.payoff.is_some());
        let is_one_part = |each: &&Move| matches!(&each.leaves, Leaves::Parts(parts) if (fewest..=1).contains(&parts.len()));
        match self.game.moves.iter().find(|each| !is_one_part(each)) {
            Some(each) => Err(Diagnostic::new(each.span, why)
                .help("keep the whole board in the position, as a list or a bag")),
            None => Ok(()),
        }
    }

    fn param(&mut self, name: &'a Name, written: &'a syntax::Expr) -> Checked<()> {
        let value = self.expr(written)?;
        // With free params the rules have passed this test already, and a param may follow those.
        if !self.is_constant(&value) && self.game.settings.free.is_empty() {
            let error = Diagnostic::new(written.span, "a `param` cannot depend on the position");
            return Err(error.help("write `let`"));
        }
        if let Some(index) = self.game.settings.free.iter().position(|free| *free == name.text) {
            return self.declare(name, Expr { kind: Kind::Variable(index), ..value });
        }
        self.define(name, self.as_it_is_set(name, value))?;
        self.game.params.push((name.text.clone(), self.values[name.text.as_str()].clone()));
        Ok(())
    }

    /// What has replaced the `written` value of a param, or else that value.
    fn as_it_is_set(&self, name: &Name, written: Expr) -> Expr {
        let Some(Literal { value, ty }) = self.game.settings.values.get(&name.text) else {
            return written;
        };
        let ty = ty.join(&written.ty).unwrap_or_else(|| ty.clone());
        Expr { kind: Kind::Literal(value.clone()), ty, span: written.span }
    }

    /// Makes each variable's name stand for the list of its values in the parts of a sum. The evaluator
    /// is given those lists after the variables themselves.
    fn list_variables_of_parts(&mut self) {
        let variables = &self.game.variables;
        for (index, variable) in variables.iter().enumerate() {
            if !variable.is_param
                && let Some((&name, meaning)) = self.values.get_key_value(variable.name.as_str())
            {
                let kind = Kind::Variable(variables.len() + index);
                self.locals.push((name, Expr { kind, ty: variable.ty().list(), ..*meaning }));
            }
        }
    }

    /// The variables that the `position` statement has declared so far.
    fn declared_variables(&self) -> &[Variable] {
        &self.game.variables[self.game.settings.free.len()..]
    }

    fn warn(&mut self, diagnostic: &Diagnostic) {
        if self.game.warnings.len() == MAX_WARNINGS {
            return;
        }
        let warning = self.game.source.render(diagnostic);
        if !self.game.warnings.contains(&warning) {
            self.game.warnings.push(warning);
            self.game.placed_warnings.push(diagnostic.clone());
        }
    }

    fn need_position(&self, span: Span) -> Checked<()> {
        if self.declared_variables().is_empty() {
            let error = Diagnostic::new(span, "the rules must first say what a position is");
            return Err(error.help("start with a line such as `position n`"));
        }
        Ok(())
    }

    fn is_constant(&self, expr: &Expr) -> bool {
        self.game.is_constant(expr, |_| false)
    }

    fn define(&mut self, name: &'a Name, expr: Expr) -> Checked<()> {
        if matches!(expr.kind, Kind::Literal(_)) {
            return self.declare(name, expr);
        }
        let reference = Expr {
            kind: Kind::Defined(self.game.definitions.len()),
            ty: expr.ty.clone(),
            span: name.span,
        };
        self.heights.push(self.height(&expr));
        self.game.definitions.push(Definition { constant: self.is_constant(&expr), expr });
        self.declare(name, reference)
    }

    fn declare(&mut self, name: &'a Name, meaning: Expr) -> Checked<()> {
        match self.values.insert(&name.text, meaning) {
            Some(_) => Err(declared_twice(name)),
            None => Ok(()),
        }
    }

    fn position(
        &mut self,
        variables: &'a [syntax::Variable],
        condition: Option<&'a syntax::Expr>,
        span: Span,
    ) -> Checked<()> {
        if !self.declared_variables().is_empty() {
            let error = Diagnostic::new(span, "there is a `position` already");
            return Err(error.help("list all the variables in one: `position x, y`"));
        }
        if let Some(extra) = variables.get(MAX_VARIABLES) {
            let error = Diagnostic::new(
                extra.name.span,
                format!("a position has at most {MAX_VARIABLES} variables"),
            );
            return Err(error.help("use a list: `position heaps: list`"));
        }
        for syntax::Variable { name, shape, signed, default } in variables {
            let index = self.game.variables.len();
            let mut variable = Variable {
                name: name.text.clone(),
                shape: *shape,
                signed: *signed,
                default: None,
                is_param: false,
            };
            if let Some(written) = default
                && let Some(default) = self.default(written)?
            {
                let advice = format!(
                    "declare the variable's type, as in `{}: list` or `{0}: text`",
                    name.text
                );
                build::expect(&default, &variable.ty()).map_err(|error| error.help(advice))?;
                variable.default = Some(default);
            }
            self.declare(
                name,
                Expr { kind: Kind::Variable(index), ty: variable.ty(), span: name.span },
            )?;
            self.game.variables.push(variable);
        }
        self.game.condition = condition.map(|condition| self.condition(condition)).transpose()?;
        Ok(())
    }

    /// A variable's default. `None` if it needs a name that only an input gives a value.
    fn default(&mut self, written: &'a syntax::Expr) -> Checked<Option<Expr>> {
        let error = match self.expr(written) {
            Ok(default) => return Ok(Some(default)),
            Err(error) => error,
        };
        let culprit = self.game.source.at(error.span());
        if !self.read_names.contains(&culprit) || self.values.contains_key(culprit) {
            return Err(error);
        }
        (self.depth, self.visible_functions) = (0, usize::MAX);
        self.locals.clear();
        Ok(None)
    }

    fn new_local(&mut self, ty: Type, span: Span) -> (usize, Expr) {
        let slot = self.game.slots;
        self.game.slots += 1;
        (slot, Expr { kind: Kind::Local(slot), ty, span })
    }

    /// How deep evaluating `expr` recurses.
    fn height(&self, expr: &Expr) -> usize {
        let own = match &expr.kind {
            Kind::Defined(id) => self.heights[*id],
            Kind::Comprehension(_, clauses) => clauses.len(),
            _ => 0,
        };
        1 + own + expr.children().into_iter().map(|child| self.height(child)).max().unwrap_or(0)
    }
}

fn declared_twice(name: &Name) -> Diagnostic {
    Diagnostic::new(name.span, format!("{} is declared twice", quoted(&name.text)))
        .help("choose another name")
}
