//! The ways to solve a sum of different games: by Grundy values, by tame genera, and by a search of the whole.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::wording::joined;
use sprague_core::{Error, ErrorKind, Meter, Quantity, Result, Step, Work};
use sprague_engine::{Move, Query, Solution, Verdict, custom};
use sprague_laws::valuation::misere::{TameClass, TameClasses};
use sprague_laws::valuation::verdict;
use sprague_rules::{Evaluator, Game, Options, Position};

use super::MixedSum;
use crate::analysis::demand::Fallback;
use crate::analysis::items::ONLY_VALUES;
use crate::analysis::methods::or_inapplicable;
use crate::analysis::planner::{Method, Situation, answer, trial_allowance};
use crate::analysis::{Analysis, Evidence};

type Solved = (Solution<Position>, Evidence);

/// The parts of one game.
#[derive(Default)]
struct Group {
    /// Their places in the whole sum.
    places: Vec<usize>,
    parts: Vec<Position>,
    /// Their classes, once those are known to be tame.
    tame: Option<Arc<TameClasses>>,
    /// Whether a proof that the game is tame has been given up, and whether a table has.
    has_no_proof: bool,
    has_no_table: bool,
}

struct Inquiry<'a> {
    analyses: &'a mut [Analysis],
    sum: MixedSum<'a>,
    /// The groups, by the places of their games among the analyses.
    groups: BTreeMap<usize, Group>,
    query: Query,
    meter: &'a Meter,
}

impl Situation for Inquiry<'_> {
    type Answer = Solved;
}

pub(super) fn solve(
    analyses: &mut [Analysis],
    sum: MixedSum,
    query: Query,
    meter: &Meter,
) -> Result<Solved> {
    let mut groups: BTreeMap<usize, Group> = BTreeMap::new();
    for (place, (&game, part)) in sum.games.iter().zip(sum.parts).enumerate() {
        let group = groups.entry(game).or_default();
        group.places.push(place);
        group.parts.push(part.clone());
    }
    let mut inquiry = Inquiry { analyses, sum, groups, query, meter };
    if let Some(solved) = inquiry.by_grundy_values()? {
        return Ok(solved);
    }
    answer(&mut inquiry, &[&Search, &ByTameGenera], meter)
        .map_err(|error| inquiry.with_note_on_wild_game(error))
}

impl Inquiry<'_> {
    /// Says why a search was needed, if that is because some parts are not known to be tame.
    fn with_note_on_wild_game(&self, error: Error) -> Error {
        match self.groups.iter().find(|(_, group)| group.has_no_proof && group.has_no_table) {
            Some((&game, _)) if error.kind() != ErrorKind::Input => {
                let name = self.analyses[game].game.0.source.name();
                error.with_note(&format!(
                    "the parts of {name} are not known to be tame, so the sum needs a search"
                ))
            }
            _ => error,
        }
    }

    /// Whether the answer can be added up from the parts, if `adds` says which games allow that. The length of
    /// play never can.
    fn can_add_parts(&self, adds: impl Fn(&Game) -> bool) -> bool {
        !self.query.lengths && self.groups.keys().all(|&game| adds(&self.analyses[game].game.0))
    }

    /// `None` unless every part has a Grundy value.
    fn by_grundy_values(&mut self) -> Result<Option<Solved>> {
        if !self.can_add_parts(Game::has_grundy_values) {
            return Ok(None);
        }
        let mut values = vec![BigUint::ZERO; self.sum.parts.len()];
        let (mut answers, mut evidence) = (Vec::new(), Evidence::Computed);
        // The values are found beside a part of value 0, so that outcomes will not do.
        let mut ask = |game: usize, group: &Group, beside: &BigUint, query: Query| {
            let Analysis { game, context, .. } = &mut self.analyses[game];
            let solved = context.solve_beside(&group.parts, Some(beside), query, Fallback::Never);
            let (solution, how_sure) = solved.map_err(|error| in_game(error, &game.0))?;
            evidence = evidence.and(how_sure);
            Ok::<_, Error>(solution)
        };
        for (&game, group) in &self.groups {
            let solution = ask(game, group, &BigUint::ZERO, ONLY_VALUES)?;
            if solution.values.len() != group.parts.len() {
                return Ok(None);
            }
            for (&place, value) in group.places.iter().zip(&solution.values) {
                values[place] = value.clone();
            }
            answers.push(Solution { move_count: None, ..solution });
        }
        let total = values.iter().fold(BigUint::ZERO, |total, value| total ^ value);
        for ((&game, group), answer) in self.groups.iter().zip(&mut answers) {
            if total == BigUint::ZERO {
                answer.move_count = Some(0);
            } else if self.query.wants_moves() {
                *answer =
                    ask(game, group, &(&total ^ answer.grundy().unwrap_or_default()), self.query)?;
            }
        }
        Ok(Some((
            Solution { values, ..self.joined(verdict(&total, Quantity::Grundy), answers) },
            evidence,
        )))
    }

    /// The solution of the whole, from the answer of each group beside the others.
    fn joined(&self, verdict: Verdict, answers: Vec<Solution<Position>>) -> Solution<Position> {
        let (mut moves, mut move_count, mut methods) = (Vec::new(), Some(0u64), Vec::new());
        for ((&game, group), answer) in self.groups.iter().zip(answers) {
            moves.extend(
                answer.moves.into_iter().map(|each| Move { part: group.places[each.part], ..each }),
            );
            move_count = move_count
                .zip(answer.move_count)
                .and_then(|(so_far, more)| so_far.checked_add(more));
            methods.push(format!(
                "for {}, {}",
                self.analyses[game].game.0.source.name(),
                answer.method
            ));
        }
        moves.sort_by_key(|each| each.part);
        moves.truncate(self.query.listed);
        Solution {
            verdict,
            values: Vec::new(),
            length: None,
            moves,
            move_count,
            method: joined(methods, "; "),
        }
    }
}

/// An error that is about rules points at them already. Any other is given the name of its game.
fn in_game(error: Error, game: &Game) -> Error {
    if error.stops_one_method() || error.is_about_budget() {
        error.within(game.source.name())
    } else {
        error
    }
}

/// Adds the genera of the parts under misère play, if they are all tame.
struct ByTameGenera;

impl Method<Inquiry<'_>> for ByTameGenera {
    fn first_round(&self, inquiry: &Inquiry) -> Option<Work> {
        inquiry.can_add_parts(Game::is_impartial_misere).then_some(0)
    }

    fn advance(&self, inquiry: &mut Inquiry, round: Work) -> Result<Step<Solved>> {
        let (meter, work) = (inquiry.meter, round / (2 * inquiry.groups.len() as Work));
        for (&game, group) in &mut inquiry.groups {
            group.seek_tame_classes(&mut inquiry.analyses[game], work, meter)?;
            if group.has_no_proof && group.has_no_table {
                return Ok(Step::Inapplicable);
            }
        }
        let tame = inquiry.groups.values().map(|group| Some((group.tame.as_ref()?, &group.parts)));
        let Some(tame) = tame.collect::<Option<Vec<_>>>() else { return Ok(Step::Unfinished) };
        let totals = tame.iter().map(|(classes, parts)| classes.class_of_sum(parts, meter));
        let totals = totals.collect::<Result<Vec<_>>>()?;
        let (mut answers, mut evidence) = (Vec::new(), Evidence::Computed);
        for (place, (classes, parts)) in tame.iter().enumerate() {
            let others = totals[..place].iter().chain(&totals[place + 1..]);
            let beside = others.fold(TameClass::default(), |total, class| total.plus(class));
            answers.push(classes.solve_beside(parts, &beside, inquiry.query, meter)?);
            evidence = evidence.and(Evidence::of(&classes.basis()));
        }
        Ok(Step::Done((inquiry.joined(answers[0].verdict, answers), evidence)))
    }
}

impl Group {
    /// Gives a proof and a table this much work each, unless the classes are known already.
    fn seek_tame_classes(
        &mut self,
        analysis: &mut Analysis,
        work: Work,
        meter: &Meter,
    ) -> Result<()> {
        let knowledge = &mut analysis.context.knowledge;
        if self.tame.is_none() && !self.has_no_proof {
            match meter
                .step(work, || or_inapplicable(knowledge.prove_tame(&self.parts, work, meter)))?
            {
                Step::Done(classes) => self.tame = Some(classes),
                Step::Unfinished => {}
                _ => self.has_no_proof = true,
            }
        }
        if self.tame.is_none() && !self.has_no_table {
            match meter.step(work, || {
                or_inapplicable(knowledge.tabulate_tame(&self.parts, meter).map(Step::Done))
            })? {
                Step::Done(classes) => self.tame = Some(classes),
                Step::Unfinished => {}
                _ => self.has_no_table = true,
            }
        }
        Ok(())
    }
}

/// Searches the whole sum as one position. It starts afresh in each round.
struct Search;

impl Method<Inquiry<'_>> for Search {
    fn first_round(&self, _: &Inquiry) -> Option<Work> {
        Some(0)
    }

    fn allowance(&self, _: &Inquiry, round: Work) -> Work {
        trial_allowance(round)
    }

    fn advance(&self, inquiry: &mut Inquiry, _: Work) -> Result<Step<Solved>> {
        let (meter, MixedSum { games: places, parts }) = (inquiry.meter, inquiry.sum);
        let games: Vec<&Game> = inquiry.analyses.iter().map(|analysis| &*analysis.game.0).collect();
        let mut evaluators: Vec<Evaluator> =
            games.iter().map(|game| Evaluator::new(game, meter)).collect();
        let mut options = Options::new(meter);
        let expand = |(game, key): &(usize, Vec<i64>), choices: &mut Vec<custom::Choice<_>>| {
            evaluators[*game].expand(key, &mut options)?;
            for (gain, left) in options.iter() {
                choices.push((gain, left.map(|key| (*game, key.to_vec())).collect()));
            }
            Ok(options.ending.map(|ending| games[*game].endings[ending].outcome))
        };
        let keys = places.iter().zip(parts).map(|(&game, part)| Ok((game, part.key()?)));
        let keys = keys.collect::<Result<Vec<_>>>()?;
        let solution =
            custom::try_solve(games[places[0]].play, expand, &keys, inquiry.query, meter)?;
        Ok(Step::Done((
            solution.map(|(game, key)| games[game].position_of(&key)),
            Evidence::Computed,
        )))
    }
}
