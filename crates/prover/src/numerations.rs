//! The numerations that a game's rules call for.

use sprague_automata::Numeration;
use sprague_core::{Meter, Result};
use sprague_rules::ir::{Expr, Function, Kind};
use sprague_rules::{Evaluator, Game};

/// The numerations in which the rules, and a claim about them, may be expressible. Binary is first, since
/// it can express the most. The others are those of the rules' `powers`, `digits` and `fibonacci`.
pub fn numerations(game: &Game, claim: Option<&Expr>, meter: &Meter) -> Result<Vec<Numeration>> {
    let mut pending: Vec<&Expr> = game.moves.iter().flat_map(|each| each.exprs()).collect();
    pending.extend(game.condition.iter().chain(claim));
    pending.extend(game.endings.iter().map(|ending| &ending.condition));
    pending.extend(game.definitions.iter().map(|definition| &definition.expr));
    let mut evaluator = Evaluator::new(game, meter);
    let mut base_of = |base: &Expr| {
        if !game.is_constant(base, |_| true) {
            return None;
        }
        u64::try_from(evaluator.value(base).ok()?.number()).ok()
    };
    let mut found = vec![Numeration::BINARY];
    while let Some(expr) = pending.pop() {
        let named = match &expr.kind {
            Kind::Call(Function::Fibonacci, _) => Some(Numeration::ZECKENDORF),
            Kind::Call(Function::Powers, two) => base_of(&two[0]).and_then(Numeration::of_root),
            Kind::Call(Function::Digits, two) => base_of(&two[1]).and_then(Numeration::of_base),
            _ => None,
        };
        if let Some(numeration) = named
            && !found.contains(&numeration)
        {
            found.push(numeration);
        }
        pending.extend(expr.children());
    }
    meter.check_all()?;
    Ok(found)
}
