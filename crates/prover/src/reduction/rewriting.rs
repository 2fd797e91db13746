//! A claim about some of a game's positions, as a claim about a game of plain numbers.

use std::ops::RangeInclusive;
use std::sync::Arc;

use num_traits::ToPrimitive;
use sprague_automata::{Formula, Var};
use sprague_core::wording::joined;
use sprague_core::{Error, Meter, Outcome, Quantity, Result};
use sprague_rules::ir::Shape;
use sprague_rules::{Field, Game, Play, Position};

use super::writer::{Moves, Writer};
use crate::claim::Claim;
use crate::sentences::differ;
use crate::theorem::{Decision, Theorem};

/// Some of a game's positions.
#[derive(Clone, Debug)]
pub struct Case {
    /// The lengths of its list or text, if it has one.
    pub lengths: RangeInclusive<usize>,
    /// For each variable, its value if it is a number that is fixed.
    pub fixed: Vec<Option<i64>>,
    /// A condition in the rule language that the positions meet.
    pub condition: Option<String>,
}

/// A claim about a case, rewritten for the prover.
///
/// If a move of the old rules could leave the positions of a new game, that game has a move that changes
/// nothing. So a proof that its play ends also shows that it is a part of the old game.
pub struct Reduction {
    original: Arc<Game>,
    quantity: Quantity,
    case: Case,
    closed_game: Arc<Game>,
    open_game: Arc<Game>,
    leaves_the_lengths: bool,
    /// The case's condition and the claim's formula, in the new variables.
    condition: String,
    formula: String,
}

impl Reduction {
    /// Rewrites the claim that `formula` gives this quantity throughout a case.
    pub fn new(
        game: &Arc<Game>,
        formula: &str,
        quantity: Quantity,
        mut case: Case,
        meter: &Meter,
    ) -> Result<Self> {
        let is_number = |variable: usize| game.variables[variable].shape == Shape::Number;
        let lists = (0..game.variables.len()).filter(|&each| !is_number(each)).count();
        if lists > 1 || game.play == Play::Scoring || game.variables.iter().any(|each| each.signed)
        {
            return Err(Error::out_of_reach(
                "the prover cannot express scores, negative numbers or several lists",
            ));
        }
        case.fixed = (0..game.variables.len())
            .map(|each| *case.fixed.get(each).filter(|_| is_number(each))?)
            .collect();
        if lists == 0 {
            case.lengths = 0..=0;
        }
        let writer = Writer { game, lengths: case.lengths.clone(), fixed: &case.fixed, meter };
        let old_condition = game.with_formula(case.condition.as_deref().unwrap_or("1"))?;
        let mut moves = Moves::default();
        for rule in &game.moves {
            writer.write_move(rule, &old_condition, &mut moves)?;
        }
        let condition = writer.expression(&old_condition.0, &old_condition.1)?;
        let position =
            format!("position {} where {}", joined(writer.names(), ", "), writer.is_position()?);
        let rules = endings(game, &writer)? + &moves.text;
        let open_game = parse(&format!("{position}\n{rules}"))?;
        let closed_game = match case.condition {
            Some(_) => parse(&format!("{position} and {condition}\n{rules}{}", moves.leaks))?,
            None => open_game.clone(),
        };
        let claimed = game.with_formula(formula)?;
        Ok(Self {
            original: game.clone(),
            quantity: game.quantity(Some(quantity))?,
            closed_game,
            open_game,
            leaves_the_lengths: moves.leave_the_lengths,
            condition,
            formula: writer.expression(&claimed.0, &claimed.1)?,
            case,
        })
    }

    /// The game whose positions are just those of the case.
    pub fn closed_game(&self) -> &Arc<Game> {
        &self.closed_game
    }

    /// The game of the case's lengths and fixed values, with no regard to its condition.
    pub fn open_game(&self) -> &Arc<Game> {
        &self.open_game
    }

    /// The claim about one of those two games.
    pub fn claim(&self, game: &Arc<Game>) -> Result<Claim> {
        Claim::formula(game, &self.formula, self.quantity).map_err(too_long)
    }

    /// The claim's formula, in the new variables.
    pub(super) fn formula(&self) -> &str {
        &self.formula
    }

    /// Whether a move may lead to a list whose length is not in the case.
    pub(super) fn leaves_the_lengths(&self) -> bool {
        self.leaves_the_lengths
    }

    /// A position of the case at which the claim is wrong, given the law of one of the two games.
    pub(super) fn counterexample(&self, law: &Theorem, meter: &Meter) -> Result<Option<Decision>> {
        let game = law.game();
        if !Arc::ptr_eq(game, &self.open_game) && !Arc::ptr_eq(game, &self.closed_game) {
            return Err(Error::input("the theorem is about another game"));
        }
        let law =
            if self.quantity == Quantity::Outcome { law.of_outcomes(meter)? } else { law.clone() };
        let truth = law.into_relation()?;
        let numeration = truth.dfa.numeration;
        let relation = |text: &str, quantity| {
            Claim::formula(game, text, quantity).map_err(too_long)?.relation(numeration, meter)
        };
        // Outside the condition the formula may have no value, so it is not computed there.
        let claimed =
            relation(&format!("{} if {} else 0", self.formula, self.condition), self.quantity)?;
        if claimed.coding != truth.coding {
            return Err(Error::out_of_reach(
                "the claim and the law write their values differently",
            ));
        }
        let value = game.variables.len() as Var;
        let is_in_case = relation(&self.condition, Quantity::Outcome)?.accepts_its_tracks();
        let differs = differ(truth.accepts_its_tracks(), claimed.accepts_its_tracks());
        let wrong_at =
            Formula::Exists(vec![value], vec![is_in_case, differs]).automaton(numeration, meter)?;
        if wrong_at.is_empty() {
            return Ok(None);
        }
        let at = wrong_at.solutions(&[], &(0..value).collect::<Vec<_>>(), 1, meter)?.concat();
        let actual = truth.value(&at);
        Ok(Some(Decision::Refuted { at: self.decode(&Position::of_numbers(at))?, actual }))
    }

    /// The position of the old game that one of the new games stands for.
    pub fn decode(&self, position: &Position) -> Result<Position> {
        let mut numbers = position.numbers().unwrap_or_default().into_iter();
        let (shortest, longest) = self.case.lengths.clone().into_inner();
        let mut field = |shape: Shape, fixed: Option<i64>| {
            if shape == Shape::Number {
                return Some(Field::Number(fixed.map(Into::into).or_else(|| numbers.next())?));
            }
            let length = if shortest == longest { longest } else { numbers.next()?.to_usize()? };
            let items: Vec<i64> =
                (0..longest).map(|_| numbers.next()?.to_i64()).collect::<Option<_>>()?;
            let items = items.get(..length)?;
            let letter = |&code: &i64| char::from_u32(code.try_into().ok()?);
            Some(match shape {
                Shape::Text => Field::Text(items.iter().map(letter).collect::<Option<_>>()?),
                _ => Field::List(items.to_vec()),
            })
        };
        let variables = self.original.variables.iter().zip(&self.case.fixed);
        let fields: Option<_> =
            variables.map(|(variable, &fixed)| field(variable.shape, fixed)).collect();
        fields.map(Position).ok_or_else(|| {
            Error::out_of_reach("the claim is wrong where an item is too large to be written")
        })
    }
}

/// The statements that say how play ends.
pub(super) fn endings(game: &Game, writer: &Writer) -> Result<String> {
    let mut text = String::from(if game.play == Play::Misere { "play misere\n" } else { "" });
    for ending in &game.endings {
        let word = match ending.outcome {
            Outcome::Win => "win",
            Outcome::Loss => "lose",
            Outcome::Draw => "draw",
        };
        text += &format!("{word} if {}\n", writer.expression(game, &ending.condition)?);
    }
    Ok(text)
}

pub(super) fn parse(text: &str) -> Result<Arc<Game>> {
    Game::parse("the rules written out", text).map(Arc::new).map_err(too_long)
}

pub(super) fn too_long(_: Error) -> Error {
    Error::out_of_reach("the rules are too long for the prover, once they are written out")
}
