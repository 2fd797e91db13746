//! Testing a guess at the totals of a scoring game, against what it says of a position's options.

use sprague_core::{Error, Quantity, Result, Score};
use sprague_engine::{better, score_after};
use sprague_rules::Evaluator;

use super::tester::{Guess, Test};

pub(super) fn test(guess: &mut Guess, evaluator: &mut Evaluator, key: &[i64]) -> Result<Test> {
    let Some(claimed) = totals(guess, key)? else { return Ok(Test::Unfinished) };
    let mut best = None;
    let listed = evaluator.each_move(key, &mut |gain, parts| {
        let reply = match parts.collect::<Vec<_>>()[..] {
            [] => Some(Score::default()),
            [part] if (guess.is_in_domain)(part) => totals(guess, part)?,
            _ => None,
        };
        let reply =
            reply.ok_or_else(|| Error::out_of_reach("the guess says nothing of this move"))?;
        best = better(best, score_after(gain, reply)?);
        Ok(())
    });
    guess.meter.check_all()?;
    Ok(match listed {
        Err(_) => Test::Unfinished,
        Ok(()) if best.unwrap_or_default() == claimed => Test::Passed,
        Ok(()) => Test::Failed(key.to_vec()),
    })
}

fn totals(guess: &Guess, key: &[i64]) -> Result<Option<Score>> {
    let verdict =
        guess.read(key, |position| guess.form.verdict(position, Quantity::Score, guess.meter))?;
    Ok(verdict.and_then(|verdict| verdict.score()))
}
