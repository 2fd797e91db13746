//! Proving a law such as `n % (l + r) < l` for all values of the params at once.
//!
//! Automata cannot divide by a variable. But the heap's remainder can be one more variable of the
//! position. A move changes it by what the move takes, give or take a few times the modulus, and that is
//! linear. The step of the induction is then shown for *every* remainder of a large heap, and so for the
//! true one. A small heap's true remainder is one of a few differences.

use std::sync::Arc;

use sprague_core::wording::joined;
use sprague_core::{Error, Meter, Quantity, Result};
use sprague_rules::ir::{Comparison, Expr, Kind, Leaves, Move};
use sprague_rules::{Arithmetic, Game};

use super::path::{Ran, Run, Stop, each_path, failure, items_of};
use super::rewriting::{Case, Reduction, endings, parse, too_long};
use super::symbol::Symbol;
use super::writer::Writer;
use crate::claim::Claim;
use crate::induction::follows_wherever;
use crate::ranking::Ranking;
use crate::theorem::Theorem;

/// A heap counts as small below this many times the modulus, and no move may take as much.
const MULTIPLES: i64 = 3;
/// The new variable. No name that [`Writer`] makes is like it.
const REMAINDER: &str = "rest";

/// A variable that holds the heap modulo a number that no move changes.
#[derive(Clone)]
pub(super) struct Remainder {
    heap: Symbol,
    modulus: Symbol,
}

impl Run<'_> {
    /// `number % divisor`, without a division. It counts as a failure unless the divisor is the modulus and
    /// the number is near the heap.
    pub(super) fn reduced(
        &mut self,
        known: &Remainder,
        number: &Symbol,
        divisor: &Symbol,
    ) -> Ran<Symbol> {
        use Arithmetic::{Add, Multiply, Subtract};
        let offset = self.arithmetic(Subtract, number, &known.heap)?;
        let shifted = self.arithmetic(Add, &Symbol::Number(REMAINDER.into()), &offset)?;
        for multiple in -1..MULTIPLES {
            let correction = self.arithmetic(Multiply, &Symbol::Known(multiple), &known.modulus)?;
            let rest = self.arithmetic(Add, &shifted, &correction)?;
            let is_the_remainder = Symbol::all([
                divisor.compare(Comparison::Equal, &known.modulus),
                rest.compare(Comparison::AtLeast, &Symbol::Known(0)),
                rest.compare(Comparison::Less, &known.modulus),
            ]);
            if self.holds(&is_the_remainder) {
                return Ok(rest);
            }
        }
        Err(Stop::Fails)
    }
}

/// Proves that `formula` gives this quantity wherever `condition` holds, if it takes a heap modulo some
/// of the params. `None` if it has no such part, or if this way does not show it.
pub fn by_remainder(
    game: &Arc<Game>,
    formula: &str,
    quantity: Quantity,
    condition: Option<&str>,
    find_ranking: impl Fn(&Game) -> Result<Ranking>,
    meter: &Meter,
) -> Result<Option<Theorem>> {
    if !game.is_natural() {
        return Ok(None);
    }
    let case = Case { lengths: 0..=0, fixed: Vec::new(), condition: condition.map(String::from) };
    let reduction = Reduction::new(game, formula, quantity, case, meter)?;
    let (rules, expr) =
        reduction.closed_game().with_formula(reduction.formula()).map_err(too_long)?;
    let Some((heap, modulus)) = division_by_params(&rules, &expr) else { return Ok(None) };
    let writer =
        Writer { game: &rules, lengths: 0..=0, fixed: &vec![None; rules.variables.len()], meter };
    let variables: Vec<Symbol> = writer.names().into_iter().map(Symbol::Number).collect();
    let modulus = writer.expression(&rules, modulus)?;
    let known =
        Remainder { heap: variables[heap].clone(), modulus: Symbol::Number(modulus.clone()) };
    let rewriter = Rewriter { rules: &rules, variables: &variables, heap, known: &known, meter };

    // Where the modulus is below 1 there must be a position too, at which the formula then fails.
    let is_remainder = format!("({REMAINDER} < {modulus} or {REMAINDER} == 0)");
    let mut text = format!(
        "position {} where {} and {is_remainder}\n",
        rewriter.names(),
        writer.is_position()?
    );
    text += &endings(&rules, &writer)?;
    for rule in &rules.moves {
        text += &rewriter.moves(rule)?;
    }
    let wider = parse(&text)?;
    let heap = known.heap.text();
    let differences =
        (0..MULTIPLES).map(|multiple| format!("{REMAINDER} == {heap} - {multiple} * {modulus}"));
    let may_be_true =
        format!("{heap} >= {MULTIPLES} * {modulus} or {}", joined(differences, " or "));
    let claim = Claim::formula(&wider, &rewriter.formula(&expr)?, quantity).map_err(too_long)?;
    let may_be_true = Claim::formula(&wider, &may_be_true, Quantity::Outcome).map_err(too_long)?;
    let argument = "induction on play, which ends, decided by automata that carry the remainder as one more number";
    let follows = follows_wherever(&claim, &may_be_true, &find_ranking(&wider)?, meter)?;
    Ok(follows
        .then(|| Theorem::corollary(game, quantity, condition.map(String::from), argument.into())))
}

/// The heap and the divisor of the first remainder whose divisor is made of variables that never change.
fn division_by_params<'e>(game: &Game, expr: &'e Expr) -> Option<(usize, &'e Expr)> {
    let may_change = |kind: &Kind| match *kind {
        Kind::Variable(variable) => !game.never_changes(variable),
        Kind::Local(_) | Kind::Defined(_) => true,
        _ => false,
    };
    if let Kind::Arithmetic(Arithmetic::Remainder, two) = &expr.kind
        && two[1].literal().is_none()
        && !two[1].contains(&mut |kind| may_change(kind))
    {
        let is_in_dividend = |&heap: &usize| {
            two[0].contains(&mut |kind| {
                matches!(kind, Kind::Variable(own) if *own == heap) && may_change(kind)
            })
        };
        return (0..game.variables.len()).find(is_in_dividend).map(|heap| (heap, &two[1]));
    }
    expr.children().into_iter().find_map(|child| division_by_params(game, child))
}

struct Rewriter<'a> {
    rules: &'a Game,
    variables: &'a [Symbol],
    heap: usize,
    known: &'a Remainder,
    meter: &'a Meter,
}

impl Rewriter<'_> {
    fn names(&self) -> String {
        format!("{}, {REMAINDER}", joined(self.variables.iter().map(Symbol::text), ", "))
    }

    fn formula(&self, expr: &Expr) -> Result<String> {
        let value = |run: &mut Run| {
            run.remainder = Some(self.known.clone());
            run.value(expr)
        };
        let mut text = String::new();
        for path in each_path(self.rules, self.variables, &[], self.meter, value)? {
            let value = path.result.as_ref().map_or(failure(REMAINDER), Symbol::text);
            text += &format!("{value} if {} else ", path.test());
        }
        Ok(text + "0")
    }

    /// A rule's moves, each with the remainder that it leaves. Where that is not known, a move stands
    /// still, so that play cannot be shown to end.
    fn moves(&self, rule: &Move) -> Result<String> {
        let Leaves::Parts(parts) = &rule.leaves else {
            return Err(Error::out_of_reach("the prover cannot write out a list of parts"));
        };
        let parts_left = |run: &mut Run| {
            run.enter(&rule.clauses)?;
            let mut texts = Vec::new();
            for part in parts {
                let mut numbers = items_of(run.value(part)?)?;
                numbers.push(run.reduced(self.known, &numbers[self.heap], &self.known.modulus)?);
                texts.push(format!("({})", joined(numbers.iter().map(Symbol::text), ", ")));
            }
            Ok(if texts.is_empty() { "nothing".into() } else { joined(texts, " plus ") })
        };
        let mut text = String::new();
        for path in each_path(self.rules, self.variables, &[], self.meter, parts_left)? {
            let result = path.result.unwrap_or_else(|| format!("({})", self.names()));
            text += &format!("move {result} {}\n", path.clauses.join(" "));
        }
        Ok(text)
    }
}
