//! Proof by induction on play.
//!
//! Suppose that no operation in the rules can fail, that play ends, and that at every position the claim
//! follows from the claim at its options. Then the claim is true everywhere. Each of the three is a
//! sentence about natural numbers, which automata decide.

use std::sync::Arc;

use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Error, Meter, Result};
use sprague_rules::ir::Comparison;
use sprague_rules::{Game, Position};

use crate::claim::Claim;
use crate::numerations::numerations;
use crate::ranking::Ranking;
use crate::relation::{Coding, Relation, assignment};
use crate::running_xor::RunningXor;
use crate::sentences::{Impossibility, Model, compare, differ, is_power_of_two, rule_out};
use crate::theorem::{Decision, Theorem};

/// Decides a claim. `ranking` is a guess at why play ends, which is checked before it is used.
///
/// If no numeration succeeds, the error is that of the first, since binary can express the most.
pub fn by_induction(claim: &Claim, ranking: &Ranking, meter: &Meter) -> Result<Decision> {
    first_success(&claim.numerations(meter)?, |numeration| {
        let model = Model::new(&claim.game, numeration, meter)?;
        let relation = claim.relation(numeration, meter)?;
        Induction::new(&claim.game, model, ranking, meter)?.decide(&relation)
    })
}

/// Whether play ends, and a claim follows from the claim at the options wherever `test` holds. If play
/// from some positions meets only such ones, the claim is then true of those.
pub(crate) fn follows_wherever(
    claim: &Claim,
    test: &Claim,
    ranking: &Ranking,
    meter: &Meter,
) -> Result<bool> {
    let model = Model::new(&claim.game, Numeration::BINARY, meter)?;
    let relation = claim.relation(Numeration::BINARY, meter)?;
    let mut induction = Induction::new(&claim.game, model, ranking, meter)?;
    let is_option = induction.is_option(&relation)?.shared();
    let holds = test.relation(Numeration::BINARY, meter)?.accepts_its_tracks();
    let is_wrong = Formula::All(vec![holds, induction.does_not_follow(&relation, &is_option)?]);
    Ok(induction.automaton(&is_wrong)?.is_empty())
}

/// The rules as formulas, in the first numeration that can express them. If there is none, the error says
/// why, and no claim can be proved.
pub fn express(game: &Game, meter: &Meter) -> Result<Model> {
    first_success(&numerations(game, None, meter)?, |numeration| {
        Model::new(game, numeration, meter)
    })
}

fn first_success<T>(
    numerations: &[Numeration],
    attempt: impl Fn(Numeration) -> Result<T>,
) -> Result<T> {
    let mut errors = Vec::new();
    for &numeration in numerations {
        match attempt(numeration) {
            Err(error) if error.stops_one_method() => errors.push(error),
            result => return result,
        }
    }
    Err(errors.remove(0))
}

/// A game whose rules never fail, and whose play ends.
struct Induction<'a> {
    game: &'a Arc<Game>,
    model: Model,
    ranking: &'a Ranking,
    /// The sentences that showed those two things.
    sentences: Vec<Impossibility>,
    meter: &'a Meter,
}

impl<'a> Induction<'a> {
    fn new(
        game: &'a Arc<Game>,
        model: Model,
        ranking: &'a Ranking,
        meter: &'a Meter,
    ) -> Result<Self> {
        model.rule_out_failures(meter)?;
        let words = "a move fails to lower the ranking, which shows that play ends";
        let fails = (words.into(), ranking.fails_at_some_move(&model)?);
        rule_out(std::slice::from_ref(&fails), model.numeration, meter)?;
        let sentences = model.failures.iter().cloned().chain([fails]).collect();
        Ok(Self { game, model, ranking, sentences, meter })
    }

    /// The variable for a position's value, which follows the position's own.
    fn value(&self) -> Var {
        self.model.position.len() as Var
    }

    /// The variable for the value of an option.
    fn option_value(&self) -> Var {
        self.value() + 1
    }

    fn automaton(&self, formula: &Formula) -> Result<Arc<Dfa>> {
        formula.automaton(self.model.numeration, self.meter).map(Arc::new)
    }

    fn decide(mut self, claim: &Relation) -> Result<Decision> {
        let is_option = self.is_option(claim)?;
        // This formula is used twice, so its automaton is made once. The certificate has it written out.
        let is_option_decided = Formula::of_automaton(self.automaton(&is_option)?);
        let wrong_at = self.automaton(&self.does_not_follow(claim, &is_option_decided)?)?;
        if !wrong_at.is_empty() {
            return self.counterexample(claim, wrong_at, &is_option_decided);
        }
        let words = "the law at a position does not follow from the law at its options";
        self.sentences.push((words.into(), self.does_not_follow(claim, &is_option)?));

        // Nothing was shown of what the claim says outside the game, so that part is dropped.
        let inside = Formula::All(vec![
            self.model.domain.clone(),
            claim.at(&self.model.position, self.value()),
        ]);
        let law = Relation { dfa: self.automaton(&inside)?, coding: claim.coding };
        Ok(Decision::Proved(Theorem::by_induction(self.game, law, self.sentences.into())))
    }

    /// Says that, by the claim, some move leaves the option value. For outcomes it says that one leaves a loss.
    fn is_option(&mut self, claim: &Relation) -> Result<Formula> {
        let totals = RunningXor::of(claim, &self.model, self.meter)?;
        let mut moves = Vec::new();
        for each in &self.model.moves {
            let (fresh, conditions) =
                claim.after_move(each, self.option_value(), totals.as_ref(), self.meter)?;
            moves.push(Formula::Exists(fresh, conditions));
        }
        self.sentences.extend(totals.into_iter().flat_map(|totals| totals.sentences));
        Ok(Formula::Any(moves))
    }

    /// Says that the claim at a position of the game differs from what its options give.
    fn does_not_follow(&self, claim: &Relation, is_option: &Formula) -> Result<Formula> {
        let claimed = claim.at(&self.model.position, self.value());
        let differs = differ(claimed, self.given_by_options(claim, is_option)?);
        Ok(Formula::Exists(vec![self.value()], vec![self.model.domain.clone(), differs]))
    }

    /// Says that the value is the mex of the options' values. For outcomes it says that the position loses.
    fn given_by_options(&self, claim: &Relation, is_option: &Formula) -> Result<Formula> {
        if claim.coding == Coding::Loses {
            // Under misère play, a player with no move wins.
            let may_lose = if self.model.is_misere {
                self.model.has_move()
            } else {
                self.model.goes_on.clone()
            };
            let no_winning_move = Formula::All(vec![may_lose, !is_option.clone()]);
            return Ok(Formula::Any(vec![self.model.ends_lost(), no_winning_move]));
        }
        let other = self.option_value();
        let is_value = match claim.coding {
            Coding::Power => self.is_power_of_two(other)?,
            _ => Formula::All(Vec::new()),
        };
        let is_missing = Formula::All(vec![is_value, !is_option.clone()]);
        let one_is_missing = |comparison| -> Result<Formula> {
            let compared = compare(comparison, &Linear::var(other), &Linear::var(self.value()))?;
            Ok(Formula::Exists(vec![other], vec![is_missing.clone(), compared]))
        };
        Ok(Formula::All(vec![
            one_is_missing(Comparison::Equal)?,
            !one_is_missing(Comparison::Less)?,
        ]))
    }

    fn is_power_of_two(&self, var: Var) -> Result<Formula> {
        if self.model.numeration != Numeration::BINARY {
            return Err(Error::out_of_reach("a count of bits needs binary digits"));
        }
        is_power_of_two(var, self.meter)
    }

    /// Finds the position of lowest rank at which the claim does not follow. The claim is right at all
    /// that play reaches from there, so its options give its true value.
    fn counterexample(
        &self,
        claim: &Relation,
        wrong_at: Arc<Dfa>,
        is_option: &Formula,
    ) -> Result<Decision> {
        let position = &self.model.position;
        let ranks: Vec<Var> = (self.option_value()..).take(self.ranking.0.len()).collect();
        let has_ranks = self.ranking.has_ranks(position, &ranks)?;
        let ranked =
            self.automaton(&Formula::All(vec![Formula::of_automaton(wrong_at), has_ranks]))?;
        let ranks_then_position = [&ranks[..], position].concat();
        let lowest = ranked.solutions(&[], &ranks_then_position, 1, self.meter)?.concat();
        let lowest = lowest[ranks.len()..].to_vec();

        let truth = self.automaton(&self.given_by_options(claim, is_option)?)?;
        let on_value_track =
            truth.solutions(&assignment(&lowest), &[self.value()], 1, self.meter)?.concat().pop();
        // For outcomes the automaton has a solution, which reads as 0, exactly at a loss.
        let actual = on_value_track.map_or(1u8.into(), |number| claim.decode(number));
        Ok(Decision::Refuted { at: Position::of_numbers(lowest), actual })
    }
}
