//! Trying to refute a guess far outside the table that suggested it.
//!
//! No table is needed there. A true law gives each position the value that follows from its own values at
//! that position's options, so one position at which it does not is enough to refute it.

mod drawn;
mod excerpts;
mod probes;
mod scores;
mod tester;

use sprague_core::{Meter, Result, Work};
use sprague_prover::Relation;
use sprague_rules::Game;

use crate::domain::Domain;
use crate::examples::Subject;
use crate::form::Form;
use crate::sample::Sample;
use crate::survey::Survey;
pub(crate) use drawn::{Challenge, challenge_at_random};
pub(crate) use excerpts::Excerpts;
use probes::Probes;
use tester::{Test, Tester};

/// Each of the many scattered positions gets a little work, until they have had a tenth of a second in all.
const QUICK_LOOK: Work = 1 << 18;
const ALL_QUICK_LOOKS: Work = 1 << 27;
/// A few positions get this much, so that a game with many moves is tested too.
const LONG_LOOK: Work = 1 << 26;
const ALL_LONG_LOOKS: Work = 1 << 28;
/// In place of a larger table, an automaton must foretell this many losses outside the last one.
const LOSSES_FORETOLD: usize = 3;

/// What came of a challenge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Survived,
    /// It was not refuted, but the positions past this constant of the rules have too many moves to test.
    UntestedPast(i64),
    Refuted,
}

/// Tests a guess that fits `sample`. `truth` is the game's proved law, if it has one.
pub(crate) fn challenge(
    game: &Game,
    form: &dyn Form,
    sample: &Sample,
    truth: Option<&Relation>,
    meter: &Meter,
) -> Result<Verdict> {
    let survey = &Survey::of(game);
    let constants = &survey.constants;
    let mut probes = Probes::new(game, sample.side);
    let subject =
        Subject { game, survey, quantity: sample.quantity, domain: &Domain::of_form(game, form)? };
    let mut tester = Tester::new(subject, form, meter);
    tester.truth = truth;
    tester.may_hide_draws = sample.has_draws() && !form.knows_draws();

    let spent_before = meter.spent();
    for key in probes.scattered(constants, form.pattern()) {
        if meter.spent() - spent_before > ALL_QUICK_LOOKS {
            break;
        }
        if let Test::Failed(_) = tester.test(&key, QUICK_LOOK)? {
            return Ok(Verdict::Refuted);
        }
    }
    let spent_before = meter.spent();
    for key in probes.ladder() {
        match tester.test(&key, LONG_LOOK)? {
            Test::Failed(_) => return Ok(Verdict::Refuted),
            Test::Unfinished => break,
            _ if meter.spent() - spent_before > ALL_LONG_LOOKS => break,
            Test::Passed | Test::NoPosition => {}
        }
    }
    let Some(&largest) = constants.last().filter(|&&largest| !sample.is_past(largest)) else {
        return Ok(Verdict::Survived);
    };
    for key in probes.past(largest) {
        match tester.test(&key, LONG_LOOK)? {
            Test::Failed(_) => return Ok(Verdict::Refuted),
            Test::Unfinished => return Ok(Verdict::UntestedPast(largest)),
            Test::Passed | Test::NoPosition => {}
        }
    }
    Ok(Verdict::Survived)
}

/// Whether an automaton is right about the first losses outside its table. Few positions have no move to
/// a loss, so a wrong guess would hardly name several.
pub(crate) fn foretells_losses(
    game: &Game,
    form: &dyn Form,
    sample: &Sample,
    meter: &Meter,
) -> Result<bool> {
    let Some(relation) = form.relation() else { return Ok(false) };
    let in_table = sample.rows().filter(|row| row.value == 0).count();
    let losses = relation.losses(meter)?.dfa;
    let first = losses.solutions(&[], &losses.tracks, in_table + LOSSES_FORETOLD, meter)?;
    let keys = first.iter().filter_map(|numbers| {
        numbers.iter().map(|each| each.try_into().ok()).collect::<Option<Vec<i64>>>()
    });
    let outside = keys.filter(|key| key.iter().any(|&number| number as u64 >= sample.side));

    let (survey, domain) = (&Survey::of(game), &Domain::default());
    let mut tester =
        Tester::new(Subject { game, survey, quantity: sample.quantity, domain }, form, meter);
    let mut passed = 0;
    for key in outside.take(LOSSES_FORETOLD) {
        if tester.test(&key, ALL_LONG_LOOKS)? != Test::Passed {
            break;
        }
        passed += 1;
    }
    Ok(passed == LOSSES_FORETOLD)
}
