//! The one place where a method is chosen: work is dealt out in growing rounds.
//!
//! Nobody can tell beforehand whether a search will stay small, or whether a game has a law. So in each
//! round every method that is cheap enough gets some work, and the first to finish gives the answer.
//! Each round is four times the last, so the rounds that fail cost little more than the one that succeeds.

use sprague_core::{Error, Meter, Result, Step, Work};

/// The work of the first round, which is about a tenth of a second, and how fast the rounds grow.
const FIRST_ROUND: Work = 1 << 27;
const GROWTH: Work = 4;
/// A method that may well come to nothing gets this fraction of the work of one that is sure to finish.
const TRIAL_FRACTION: Work = 16;

/// The allowance of a method that may well come to nothing, beside a sure one that gets `work`.
pub(super) fn trial_allowance(work: Work) -> Work {
    work / TRIAL_FRACTION
}

/// The allowance of a method that runs to its end, since it is bounded, or no later one could be quicker.
pub(super) const UNLIMITED: Work = Work::MAX;

/// A question, with all that its methods share and remember between rounds.
pub(super) trait Situation {
    type Answer;
}

/// One way to answer a question.
pub(super) trait Method<S: Situation> {
    /// The least round in which it is worth running, which for a sure method is its estimated cost.
    /// `None` if it has nothing to do at present.
    fn first_round(&self, situation: &S) -> Option<Work>;

    /// The work that it gets in a round of this size.
    fn allowance(&self, _situation: &S, round: Work) -> Work {
        round
    }

    /// Works on the question until the meter stops it. What it has done it keeps in the situation.
    fn advance(&self, situation: &mut S, round: Work) -> Result<Step<S::Answer>>;
}

/// Runs the methods, in their order within each round, until one has the answer.
///
/// If none is left with anything to do, the result is the last reason that one gave for giving up, or
/// else [`Step::Inapplicable`].
pub(super) fn plan<S: Situation>(
    situation: &mut S,
    methods: &[&dyn Method<S>],
    meter: &Meter,
) -> Result<Step<S::Answer>> {
    let mut is_retired = vec![false; methods.len()];
    let mut outcome = Step::Inapplicable;
    let mut round = FIRST_ROUND;
    loop {
        let mut has_work = false;
        for (index, method) in methods.iter().enumerate() {
            let first_round = |index: usize| {
                if is_retired[index] { None } else { methods[index].first_round(situation) }
            };
            let Some(own_first_round) = first_round(index) else { continue };
            has_work = true;
            if own_first_round > round {
                continue;
            }
            // The last method that is left has nothing to make way for.
            let has_rival =
                (0..methods.len()).any(|other| other != index && first_round(other).is_some());
            let allowance = if has_rival { method.allowance(situation, round) } else { UNLIMITED };
            match meter.step(allowance, || method.advance(situation, round))? {
                Step::Done(answer) => return Ok(Step::Done(answer)),
                Step::Unfinished => {}
                Step::Inapplicable => is_retired[index] = true,
                Step::GaveUp(reason) => {
                    is_retired[index] = true;
                    outcome = Step::GaveUp(reason);
                }
            }
        }
        if !has_work {
            return Ok(outcome);
        }
        meter.check()?;
        round = round.saturating_mul(GROWTH);
    }
}

/// The same, for a question that has nothing to fall back on if no method has the answer.
pub(super) fn answer<S: Situation>(
    situation: &mut S,
    methods: &[&dyn Method<S>],
    meter: &Meter,
) -> Result<S::Answer> {
    match plan(situation, methods, meter)? {
        Step::Done(answer) => Ok(answer),
        Step::GaveUp(reason) => Err(reason),
        _ => Err(Error::out_of_reach("no method can answer this")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Situation for Meter {
        type Answer = &'static str;
    }

    /// A method that starts afresh in each round, and ends after `needs` work.
    struct Fake {
        name: &'static str,
        cost: Work,
        needs: Work,
        is_trial: bool,
        succeeds: bool,
    }

    impl Method<Meter> for Fake {
        fn first_round(&self, _: &Meter) -> Option<Work> {
            Some(self.cost)
        }

        fn allowance(&self, _: &Meter, round: Work) -> Work {
            if self.is_trial { trial_allowance(round) } else { round }
        }

        fn advance(&self, meter: &mut Meter, _: Work) -> Result<Step<&'static str>> {
            const BATCH: Work = 1 << 20;
            for _ in 0..self.needs / BATCH {
                meter.spend(BATCH)?;
            }
            if self.succeeds {
                Ok(Step::Done(self.name))
            } else {
                Err(Error::out_of_reach(self.name))
            }
        }
    }

    fn table(work: Work) -> Fake {
        Fake { name: "table", cost: work, needs: work, is_trial: false, succeeds: true }
    }

    fn trial(needs: Work, succeeds: bool) -> Fake {
        Fake { name: "trial", cost: 0, needs, is_trial: true, succeeds }
    }

    fn run(methods: &[&dyn Method<Meter>]) -> (Step<&'static str>, Work) {
        let meter = Meter::default();
        (plan(&mut meter.clone(), methods, &meter).unwrap(), meter.spent())
    }

    #[test]
    fn a_hopeless_trial_adds_little_to_a_table() {
        for work in [1 << 26, 1 << 30, (1 << 33) + (1 << 20), 1 << 36] {
            let (step, spent) = run(&[&table(work), &trial(Work::MAX, false)]);
            assert!(
                matches!(step, Step::Done("table")) && spent <= work + work / 10,
                "{spent} for {work}"
            );
        }
    }

    #[test]
    fn a_lucky_trial_saves_a_large_table() {
        let (step, spent) = run(&[&table(1 << 40), &trial(1 << 28, true)]);
        assert!(matches!(step, Step::Done("trial")) && spent < 1 << 30, "{spent}");
    }

    #[test]
    fn a_method_with_no_rival_is_not_started_twice_and_gives_its_reason() {
        let (step, spent) = run(&[&trial(1 << 33, false)]);
        assert!(matches!(step, Step::GaveUp(reason) if reason.to_string() == "trial"));
        assert_eq!(spent, 1 << 33);
    }
}
