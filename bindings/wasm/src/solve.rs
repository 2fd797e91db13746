//! Who wins a position, and how.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use sprague::{Game, MixedAnalysis, Part, Query};
use tsify::Tsify;

use crate::failure::Failure;
use crate::session::{PLUS, Session, Setup, read_mixed_sum, read_sum};
use crate::terms::{Evidence, Outcome, Quantity, Score, filled, shown};

/// The most parts that are shown one by one.
const PARTS_SHOWN: usize = 20;

#[derive(Deserialize, Tsify)]
pub struct SolveQuestion {
    pub setup: Setup,
    pub position: String,
    pub of: Option<Quantity>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Solution {
    outcome: Outcome,
    grundy: Option<String>,
    score: Option<Score>,
    genus: Option<String>,
    /// In a game with cycles, how many moves are left.
    length: Option<String>,
    /// The first few parts of the sum.
    parts: Vec<SolvedPart>,
    part_count: usize,
    /// The first few best moves.
    moves: Vec<BestMove>,
    move_count: Option<String>,
    method: String,
    evidence: Evidence,
    warnings: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct SolvedPart {
    description: String,
    grundy: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct BestMove {
    part: usize,
    from: String,
    to: Vec<String>,
    gain: Option<String>,
    /// In a game with cycles, how many moves are left after this one.
    length: Option<String>,
}

pub fn solve(session: &mut Session, question: &SolveQuestion) -> Result<Solution, Failure> {
    let budget = session.budget.clone();
    let analysis = session.analysis(&question.setup)?;
    let query = match question.of {
        Some(quantity) => Query::default().of(quantity.into()),
        None => Query::default(),
    };
    let game = analysis.game().clone();
    if question.position.contains(PLUS) {
        let parts = read_mixed_sum(&game, &question.setup, &question.position, &budget)?;
        let trusts_conjectures = question.setup.trusts_conjectures;
        let mut mixed =
            MixedAnalysis::new().with_conjectures_trusted(trusts_conjectures).with_budget(budget);
        return Ok(describe(&game, &mixed.solve(&parts, query)?, Part::describe));
    }
    let solution = match filled(&question.position) {
        Some(text) => analysis.solve(&read_sum(&game, text, &budget)?, query)?,
        None => analysis.solve_start(query)?,
    };
    Ok(describe(&game, &solution, |part| game.describe(part)))
}

fn describe<P: Display>(
    game: &Game,
    solution: &sprague::Solution<P>,
    describe_part: impl Fn(&P) -> String,
) -> Solution {
    let parts = solution.parts();
    let part = |(index, part)| SolvedPart {
        description: shown(describe_part(part)),
        grundy: solution.part_values().get(index).map(shown),
    };
    let best_move = |each: &sprague::Move<P>| BestMove {
        part: each.part(),
        from: shown(&parts[each.part()]),
        to: each.to().iter().map(shown).collect(),
        gain: game.is_scoring().then(|| shown(each.gain())),
        length: each.length().map(shown),
    };
    Solution {
        outcome: solution.value().outcome().into(),
        grundy: solution.grundy().map(shown),
        score: solution.value().score().map(Score::from),
        genus: solution.value().genus().map(shown),
        length: solution.length().map(shown),
        parts: parts.iter().enumerate().take(PARTS_SHOWN).map(part).collect(),
        part_count: parts.len(),
        moves: solution.moves().iter().map(best_move).collect(),
        move_count: solution.move_count().map(shown),
        method: shown(solution.method()),
        evidence: solution.evidence().into(),
        warnings: solution.warnings().iter().map(shown).collect(),
    }
}
