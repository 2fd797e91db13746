//! Lists whose items are independent games.
//!
//! If each move picks any one item, looks at no other, and puts some items in its place, then the list
//! is a sum. By the Sprague–Grundy theorem its value is the xor of the values of its items.

use std::sync::Arc;

use sprague_core::wording::joined;
use sprague_core::{Error, Meter, Quantity, Result};
use sprague_rules::ir::{Clause, Comparison, Expr, Function, Kind, Shape};
use sprague_rules::{Arithmetic, Game};

use super::path::{Run, each_path, failure};
use super::picking::{Placement, ignores_list, new_list, placements};
use super::symbol::Symbol;
use crate::theorem::Theorem;

/// A game of one list, whose items are independent.
#[derive(Clone, Debug)]
pub struct Independence {
    whole: Arc<Game>,
    list: usize,
    item_game: Arc<Game>,
    placement: Placement,
}

impl Independence {
    /// `None` unless the rules plainly show that the items are independent. `name` is for the item in
    /// its own game, and must be no variable's.
    pub fn of(game: &Arc<Game>, name: &str, meter: &Meter) -> Result<Option<Self>> {
        let changing: Vec<usize> =
            (0..game.variables.len()).filter(|&each| !game.never_changes(each)).collect();
        let &[list] = &changing[..] else { return Ok(None) };
        let is_plain = matches!(game.variables[list].shape, Shape::List | Shape::Bag)
            && game.variables.iter().all(|variable| !variable.signed)
            && game.condition.is_none()
            && game.has_grundy_values();
        let placements: Option<Vec<Vec<Placement>>> =
            game.moves.iter().map(|rule| placements(game, list, rule)).collect();
        let (true, Some(placements)) = (is_plain, placements) else { return Ok(None) };
        let suits_all =
            |placement: &Placement| placements.iter().all(|own| own.contains(placement));
        let placement = [Placement::InPlace, Placement::AtEnd].into_iter().find(suits_all);
        let item_game = match item_game(game, list, name, meter) {
            Err(error) if error.is_about_budget() => return Err(error),
            Err(_) => return Ok(None),
            Ok(item_game) => Arc::new(item_game),
        };
        Ok(Some(Self {
            whole: game.clone(),
            list,
            item_game,
            placement: placement.unwrap_or(Placement::Mixed),
        }))
    }

    /// The game of the whole list.
    pub fn game(&self) -> &Arc<Game> {
        &self.whole
    }

    /// The place of the list among the variables.
    pub fn list(&self) -> usize {
        self.list
    }

    /// The game of one item. It has the same variables, with the item in place of the list.
    pub fn item_game(&self) -> &Arc<Game> {
        &self.item_game
    }

    /// Where moves put their items.
    pub fn placement(&self) -> Placement {
        self.placement
    }

    /// The theorem that a list's value is the xor of those that `law` gives its items.
    pub fn conclude(&self, law: &Theorem, quantity: Quantity) -> Result<Theorem> {
        if !Arc::ptr_eq(law.game(), &self.item_game)
            || law.quantity() != Quantity::Grundy
            || law.domain().is_some()
        {
            return Err(Error::input("the theorem does not give the value of every item"));
        }
        let argument = format!(
            "the Sprague–Grundy theorem, since each move changes one item and looks at no other; \
             for one item, {}",
            law.argument()
        );
        Ok(Theorem::corollary(&self.whole, quantity, None, argument))
    }

    /// The formula for one item's value that implies this claim, if the claim says that the value is a xor over the
    /// items, or that a list loses where such a xor is 0.
    pub fn claim_about_an_item(
        &self,
        formula: &str,
        quantity: Quantity,
        meter: &Meter,
    ) -> Result<Option<String>> {
        let (rules, expr) = self.whole.with_formula(formula)?;
        let xor = match (&expr.kind, quantity) {
            (_, Quantity::Grundy) => &expr,
            (Kind::Compare(Comparison::Equal, two), _) if two[1].literal() == Some(0) => &two[0],
            _ => return Ok(None),
        };
        let is_list =
            |expr: &Expr| matches!(expr.kind, Kind::Variable(index) if index == self.list);
        let Kind::Call(Function::Fold(Arithmetic::Xor), one) = &xor.kind else { return Ok(None) };
        let is_over_items = match &one[0].kind {
            Kind::Comprehension(term, clauses) => {
                let mut others = clauses.iter().skip(1).map(Clause::expr).chain([&**term]);
                matches!(clauses.first(), Some(Clause::For(_, list)) if is_list(list))
                    && others.all(|other| ignores_list(&rules, self.list, other))
            }
            _ => is_list(&one[0]),
        };
        if !is_over_items {
            return Ok(None);
        }
        let name = &self.item_game.variables[self.list].name;
        let mut text = String::new();
        for path in each_path(&rules, &symbols(&self.whole, self.list, name), &[], meter, |run| {
            run.value(xor)
        })? {
            let value = path.result.as_ref().map_or(failure(name), Symbol::text);
            text += &format!("{value} if {} else ", path.test());
        }
        Ok(Some(text + "0"))
    }
}

/// The variables of a game whose list has one item, which is called `name`.
fn symbols(game: &Game, list: usize, name: &str) -> Vec<Symbol> {
    let mut symbols: Vec<Symbol> =
        game.variables.iter().map(|each| Symbol::Number(each.name.clone())).collect();
    symbols[list] = Symbol::Items(vec![Symbol::Number(name.into())]);
    symbols
}

/// The game of one item. Params keep their names if they can, so that a law in them can answer for a huge one.
fn item_game(game: &Game, list: usize, name: &str, meter: &Meter) -> Result<Game> {
    let mut params = game.number_params(meter)?;
    params.retain(|&(param, value)| value >= 0 && param != name);
    match write_item_game(game, list, name, &params, meter) {
        Err(error) if !error.is_about_budget() && !params.is_empty() => {
            write_item_game(game, list, name, &[], meter)
        }
        written => written,
    }
}

/// Runs the rules on a list of one item, and makes each item that is left a part. The `params` keep their
/// names, and any others become their values.
fn write_item_game(
    whole: &Game,
    list: usize,
    name: &str,
    params: &[(&str, i64)],
    meter: &Meter,
) -> Result<Game> {
    let mut names: Vec<&str> =
        whole.variables.iter().map(|variable| variable.name.as_str()).collect();
    names[list] = name;
    let mut text: String =
        params.iter().map(|(param, value)| format!("param {param} = {value}\n")).collect();
    text += &format!("position {}\n", names.join(", "));

    let freed = &whole.with_free_params(&params.iter().map(|param| param.0).collect::<Vec<_>>())?;
    let freed_list = list + params.len();
    let variables = symbols(freed, freed_list, name);
    for rule in &freed.moves {
        let run_rule = |run: &mut Run| {
            run.enter(&rule.clauses)?;
            run.items(new_list(rule, freed_list, freed).unwrap_or(&rule.results()[0]))
        };
        for path in each_path(freed, &variables, &[], meter, run_rule)? {
            let part = |item: &Symbol| {
                let mut numbers: Vec<String> = names.iter().map(|&name| name.to_owned()).collect();
                numbers[list] = item.text();
                format!("({})", numbers.join(", "))
            };
            let result = match &path.result {
                None => format!("nothing {} if {}", path.clauses.join(" "), failure(name)),
                Some(items) if items.is_empty() => format!("nothing {}", path.clauses.join(" ")),
                Some(items) => format!(
                    "{} {}",
                    joined(items.iter().map(part), " plus "),
                    path.clauses.join(" ")
                ),
            };
            text += &format!("move {result}\n");
        }
    }
    Game::parse("the rules of one item", &text)
}
