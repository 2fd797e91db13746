//! The methods that settle a user's own claim: checks that may refute it, and the ways to prove it.

use num_bigint::BigUint;
use sprague_core::{Error, ErrorKind, Meter, Quantity, Result, Step, Work};
use sprague_laws::{
    Aim, Check, Counterexample, Domain, Goal, Progress, Settlement, find_ranking, independence,
    values_by_induction,
};
use sprague_prover::{Claim, Decision, Theorem, by_induction, check_has_positions};
use sprague_rules::{Field, Position};

use super::knowledge::Knowledge;
use super::planner::{Method, Situation, UNLIMITED, plan};

/// A claim is compared with this many positions before any proof is tried.
const QUICK_CHECK: Checking = Checking { positions: 200, first_round: 0 };
/// The proofs start in this round, by which the quick check has usually ended.
const FIRST_PROOF_ROUND: Work = 1 << 29;
/// The long check starts in a later round, or as soon as the proofs have failed.
const LONG_CHECK: Checking = Checking { positions: u64::MAX, first_round: 1 << 31 };
/// The proofs of single cases get this much work, which is about two seconds.
const CASES_WORK: Work = 1 << 31;

/// What came of a claim.
pub(super) struct Examined {
    pub(super) settlement: Settlement,
    /// If it is unproved, the theorem about a part of its domain.
    pub(super) proved_part: Option<Theorem>,
    /// At how many positions it was right, and the side of the last table if they were in one.
    pub(super) checked: u64,
    pub(super) side: Option<u64>,
}

/// Settles the claim that `formula` gives this quantity throughout a domain.
pub(super) fn settle(
    knowledge: &mut Knowledge,
    formula: &str,
    quantity: Quantity,
    domain: &Domain,
    meter: &Meter,
) -> Result<Examined> {
    let game = knowledge.game.clone();
    let claim = Claim::formula(&game, formula, quantity)?;
    check_has_positions(&game, meter)?;
    let goal = Goal { game: &game, formula, quantity, domain };
    let is_plain = game.is_natural() && domain.text().is_none();
    let methods: &[&dyn Method<Examination>] = if is_plain {
        &[&QUICK_CHECK, &Induction, &Comparison, &ByCases, &LONG_CHECK]
    } else {
        &[&QUICK_CHECK, &ByItems, &ByCases, &LONG_CHECK]
    };
    let mut exam = Examination {
        knowledge,
        goal,
        claim,
        check: sprague_laws::check_of(goal, meter)?,
        obstacle: None,
        proved_part: None,
        is_plain,
        is_law_pending: is_plain,
        meter,
    };
    let settlement = match (plan(&mut exam, methods, meter), exam.obstacle) {
        (Ok(Step::Done(settlement)), _) => settlement,
        (Err(error), _) if error.kind() == ErrorKind::Input => return Err(error),
        // A limit is the cause only if a proof was still under way. More tables could prove nothing.
        (Err(limit), obstacle) if obstacle.is_none() || exam.is_law_pending => {
            Settlement::Unproved(limit)
        }
        (_, obstacle) => Settlement::Unproved(
            obstacle.unwrap_or_else(|| Error::out_of_reach("no proof was found")),
        ),
    };
    if let Settlement::Proved(theorem) = &settlement {
        exam.knowledge.learn(theorem);
    }
    let proved_part = exam.proved_part.filter(|_| matches!(settlement, Settlement::Unproved(_)));
    Ok(Examined { settlement, proved_part, checked: exam.check.agreed(), side: exam.check.side() })
}

struct Examination<'a> {
    knowledge: &'a mut Knowledge,
    goal: Goal<'a>,
    claim: Claim,
    check: Box<dyn Check>,
    /// Why induction has given up, once it has.
    obstacle: Option<Error>,
    proved_part: Option<Theorem>,
    /// Whether the claim is about every position of a game of natural numbers.
    is_plain: bool,
    /// Whether the comparison with the game's own law may still succeed.
    is_law_pending: bool,
    meter: &'a Meter,
}

impl Situation for Examination<'_> {
    type Answer = Settlement;
}

impl Examination<'_> {
    /// Where moves leave several parts, outcomes follow only from a law of the Grundy values.
    fn needs_law_of_values(&self) -> bool {
        let game = &self.knowledge.game;
        self.claim.quantity() == Quantity::Outcome && game.splits() && game.has_grundy_values()
    }

    fn conclude(&self, decision: Decision) -> Result<Settlement> {
        match decision {
            Decision::Proved(theorem) => Ok(Settlement::Proved(theorem)),
            Decision::Refuted { at, actual } => self.refutation(at, actual),
        }
    }

    fn refutation(&self, at: Position, actual: BigUint) -> Result<Settlement> {
        let actual = actual.into();
        Ok(match self.claim.reader(self.meter)(&at) {
            Ok(claimed) => Settlement::Refuted(Counterexample { at, claimed, actual }),
            Err(error) if error.is_about_budget() => return Err(error),
            Err(_) => Settlement::Unproved(Error::out_of_reach(
                "the claim is wrong at a position past 64 bits, where it cannot be computed",
            )),
        })
    }
}

/// Compares the claim with what can be computed, until it has held at enough positions.
struct Checking {
    positions: u64,
    first_round: Work,
}

impl Method<Examination<'_>> for Checking {
    fn first_round(&self, _: &Examination) -> Option<Work> {
        Some(self.first_round)
    }

    fn advance(&self, exam: &mut Examination, _: Work) -> Result<Step<Settlement>> {
        let extended = exam.check.extend(self.positions, exam.meter);
        if exam.check.has_met_cycle() {
            let reason = Error::out_of_reach("play can repeat, so the game has no Grundy values");
            return Ok(Step::Done(Settlement::Unproved(reason)));
        }
        match (exam.check.counterexample(), extended) {
            (_, Err(error)) if error.kind() == ErrorKind::OutOfWork => Err(error),
            // It stands, though a limit may have stopped the look for a smaller one.
            (Some(counterexample), _) => {
                Ok(Step::Done(Settlement::Refuted(counterexample.clone())))
            }
            (None, extended) => extended.map(|()| Step::Inapplicable),
        }
    }
}

/// Proves the claim from the rules, by induction on play.
struct Induction;

impl Method<Examination<'_>> for Induction {
    fn first_round(&self, exam: &Examination) -> Option<Work> {
        if exam.needs_law_of_values() { None } else { Some(FIRST_PROOF_ROUND) }
    }

    fn advance(&self, exam: &mut Examination, _: Work) -> Result<Step<Settlement>> {
        let ranking = find_ranking(&exam.knowledge.game, exam.meter);
        match ranking.and_then(|ranking| by_induction(&exam.claim, &ranking, exam.meter)) {
            Ok(decision) => exam.conclude(decision).map(Step::Done),
            Err(error) if error.is_about_budget() => Err(error),
            Err(error) => Ok(Step::GaveUp(exam.obstacle.insert(error).clone())),
        }
    }
}

/// Proves the claim in its domain, or for each short length and each small param.
struct ByCases;

impl Method<Examination<'_>> for ByCases {
    fn first_round(&self, exam: &Examination) -> Option<Work> {
        let game = exam.goal.game;
        let has_params = (0..game.variables.len()).any(|variable| game.never_changes(variable));
        let is_due = !exam.is_plain || has_params && exam.obstacle.is_some();
        is_due.then_some(FIRST_PROOF_ROUND)
    }

    fn allowance(&self, _: &Examination, _: Work) -> Work {
        UNLIMITED
    }

    fn advance(&self, exam: &mut Examination, _: Work) -> Result<Step<Settlement>> {
        let reason = match exam.goal.prove(CASES_WORK, exam.meter)? {
            Progress::Proved(theorem) => return Ok(Step::Done(Settlement::Proved(theorem))),
            Progress::Refuted(at, actual) => return exam.refutation(at, actual).map(Step::Done),
            Progress::PartlyProved(theorem) => {
                exam.proved_part = Some(theorem);
                Error::out_of_reach(
                    "the prover takes one length or one value at a time, so it cannot cover them all",
                )
            }
            Progress::Unproved(reason) => reason,
        };
        Ok(Step::GaveUp(exam.obstacle.get_or_insert(reason).clone()))
    }
}

/// Proves a xor over a list's items from the claim about one, if the items are independent.
struct ByItems;

impl Method<Examination<'_>> for ByItems {
    fn first_round(&self, _: &Examination) -> Option<Work> {
        Some(FIRST_PROOF_ROUND)
    }

    fn allowance(&self, _: &Examination, _: Work) -> Work {
        UNLIMITED
    }

    fn advance(&self, exam: &mut Examination, _: Work) -> Result<Step<Settlement>> {
        let (Goal { game, formula, quantity, domain }, meter) = (exam.goal, exam.meter);
        let Some(items) = independence(game, meter)? else { return Ok(Step::Inapplicable) };
        let Some(of_item) = items.claim_about_an_item(formula, quantity, meter)? else {
            return Ok(Step::Inapplicable);
        };
        let knowledge = &mut Knowledge::new(items.item_game());
        let settlement =
            match settle(knowledge, &of_item, Quantity::Grundy, &Domain::default(), meter) {
                // The rules and the claim as they were written give the better message.
                Err(_) => return Ok(Step::Inapplicable),
                Ok(examined) => examined.settlement,
            };
        match settlement {
            Settlement::Proved(law) => {
                Ok(Step::Done(Settlement::Proved(items.conclude(&law, quantity)?)))
            }
            Settlement::Refuted(mut wrong)
                if quantity == Quantity::Grundy && domain.text().is_none() =>
            {
                let item = &mut wrong.at.0[items.list()];
                let Some(Ok(number)) = item.number().map(i64::try_from) else {
                    return Ok(Step::Inapplicable);
                };
                *item = Field::List(vec![number]);
                Ok(Step::Done(Settlement::Refuted(wrong)))
            }
            _ => Ok(Step::Inapplicable),
        }
    }
}

/// Compares the claim with the game's own law: one that is known, a period, or a law of the Grundy values.
struct Comparison;

impl Method<Examination<'_>> for Comparison {
    fn first_round(&self, exam: &Examination) -> Option<Work> {
        Some(if exam.knowledge.automaton(exam.claim.quantity()).is_some() {
            0
        } else {
            FIRST_PROOF_ROUND
        })
    }

    fn advance(&self, exam: &mut Examination, round: Work) -> Result<Step<Settlement>> {
        let step = exam.meter.step(round, || compare_with_law(exam, round))?;
        exam.is_law_pending = matches!(step, Step::Unfinished);
        if let Step::GaveUp(reason) = &step
            && exam.needs_law_of_values()
        {
            let message =
                format!("moves leave several parts, so the Grundy values are needed, and {reason}");
            exam.obstacle = Some(Error::new(reason.kind(), message));
        }
        Ok(step)
    }
}

fn compare_with_law(exam: &mut Examination, work: Work) -> Result<Step<Settlement>> {
    let meter = exam.meter;
    let theorem = match game_law(exam, work)? {
        Step::Done(theorem) => theorem,
        Step::Unfinished => return Ok(Step::Unfinished),
        Step::Inapplicable => return Ok(Step::Inapplicable),
        Step::GaveUp(reason) => return Ok(Step::GaveUp(reason)),
    };
    let decision = match theorem.decide(&exam.claim, meter) {
        // The claim does not plainly repeat, but automata may still compare it with the period.
        Err(error)
            if error.stops_one_method()
                && theorem.period().is_some()
                && exam.needs_law_of_values() =>
        {
            values_by_induction(&theorem, meter)?.decide(&exam.claim, meter)?
        }
        decided => decided?,
    };
    exam.conclude(decision).map(Step::Done)
}

/// A theorem that covers the claim's quantity. Induction on a guessed law is no easier than on the claim
/// itself, so one is guessed only where the claim needs it.
fn game_law(exam: &mut Examination, work: Work) -> Result<Step<Theorem>> {
    let (quantity, meter) = (exam.claim.quantity(), exam.meter);
    let needs_law_of_values = exam.needs_law_of_values();
    if let Some(shape) = exam.knowledge.shape(meter)? {
        let heaps = exam.knowledge.compute_heaps(&shape, quantity, u64::MAX, meter)?;
        return Ok(heaps.theorem().cloned().map_or(Step::Inapplicable, Step::Done));
    }
    let knowledge = &mut *exam.knowledge;
    if let Some(law) = knowledge.automaton(quantity) {
        return Ok(Step::Done(law.theorem().clone()));
    }
    if knowledge.quotient_search(meter)?.is_some_and(|search| search.options().shape().is_some()) {
        let quotient = knowledge.compute_quotient(u64::MAX, meter)?.quotient();
        return Ok(quotient.theorem().cloned().map_or(Step::Inapplicable, Step::Done));
    }
    if !needs_law_of_values {
        return Ok(Step::Inapplicable);
    }
    knowledge.advance_search(Quantity::Grundy, Aim::Theorem, work, meter)?;
    Ok(match knowledge.search(Quantity::Grundy) {
        Some(search) if search.has_finished(Aim::Theorem) => match search.theorem() {
            Some(theorem) => Step::Done(theorem.clone()),
            None => Step::GaveUp(
                search
                    .obstacle()
                    .unwrap_or_else(|| Error::out_of_reach("no law of them was found")),
            ),
        },
        _ => Step::Unfinished,
    })
}
