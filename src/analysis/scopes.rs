//! The public questions about laws and claims.

use std::sync::Arc;

use num_bigint::BigInt;
use sprague_core::Meter;
use sprague_engine::{Places, Verdict};
use sprague_laws::valuation::as_bag;
use sprague_laws::{Counterexample, Domain, Purpose, Settlement};
use sprague_rules::{Formula, Position};

use super::claim::{self, Examined};
use super::demand::Fallback;
use super::{Analysis, Context, Evidence, law_report};
use crate::{Claim, ErrorKind, Finding, Game, Law, Laws, Outcome, Quantity, Ranges, Result, Scope};

/// A claim about at most this many positions is first compared with their table, if that takes no more
/// work than this, which is a few seconds.
const MOST_POSITIONS_LISTED: u64 = 10_000_000;
const TABLE_WORK: u64 = 1 << 32;

impl Analysis {
    /// Looks for the law of `quantity`, or with `None` for those of the Grundy values and of the outcomes.
    ///
    /// A game may have no law, and the search for a period then goes on until the budget ends, so set a
    /// time limit. Reaching it is no error: each [`Law`] says how far its search got, and why it stopped.
    ///
    /// # Errors
    ///
    /// If the game has no such quantity, or the rules fail somewhere in play.
    pub fn laws(&mut self, quantity: Option<Quantity>) -> Result<Laws> {
        self.laws_in(&Scope::default(), quantity)
    }

    /// The same, for laws that need hold only in a scope.
    ///
    /// # Errors
    ///
    /// As for [`laws`](Self::laws), and if the scope is malformed or does not fit the game.
    pub fn laws_in(&mut self, scope: &Scope, quantity: Option<Quantity>) -> Result<Laws> {
        let meter = self.begin();
        let (game, stated) = scope.resolve(&self.game, Purpose::Law, &meter)?;
        self.context.slips.look_everywhere(&self.game.0, &meter);
        let laws = self.ask_about_game(&game, |analysis| {
            law_report::find(&mut analysis.context.knowledge, quantity, &stated, &[], &meter)
        })?;
        Ok(Laws(laws.into_iter().map(Law).collect()))
    }

    /// Proves a claim for every position, or finds a position at which it is wrong. A claim that is proved
    /// by induction serves later questions as a law.
    ///
    /// Reaching a limit is no error: the [`Finding`] then says that the claim is unproved, and why.
    ///
    /// # Errors
    ///
    /// If the claim is malformed or fails at some position, or the rules fail somewhere in play.
    pub fn prove(&mut self, claim: &Claim) -> Result<Finding> {
        self.prove_in(&Scope::default(), claim)
    }

    /// The same, for a claim about only the positions in a scope.
    ///
    /// # Errors
    ///
    /// As for [`prove`](Self::prove), and if the scope is malformed or does not fit the game.
    pub fn prove_in(&mut self, scope: &Scope, claim: &Claim) -> Result<Finding> {
        let meter = self.begin();
        let (game, domain) = scope.resolve(&self.game, Purpose::Claim, &meter)?;
        self.context.slips.look_everywhere(&self.game.0, &meter);
        let examined = match self.compare_with_table(scope, claim, &meter)? {
            Some(examined) => examined,
            None => self.ask_about_game(&game, |analysis| {
                claim::settle(
                    &mut analysis.context.knowledge,
                    &claim.formula,
                    claim.quantity,
                    &domain,
                    &meter,
                )
            })?,
        };
        let Examined { settlement, proved_part, checked, side } = examined;
        let domain = domain.text().map(String::from);
        Ok(Finding { game, claim: claim.clone(), domain, settlement, proved_part, checked, side })
    }

    /// Puts a question to the analysis of `game`, on the clock that is running. That is this one, unless
    /// the game was made from its own for the question.
    pub(super) fn ask_about_game<T>(
        &mut self,
        game: &Game,
        question: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if Arc::ptr_eq(&game.0, &self.game.0) {
            let answer = question(self);
            self.context.knowledge.save()?;
            return answer;
        }
        if self.context.knowledge.has_checkpoint() {
            return Err(crate::Error::input(
                "a checkpoint is for one heap alone, with params that do not vary",
            ));
        }
        let mut other = Self::new(game)
            .with_budget(self.budget.clone())
            .with_conjectures_trusted(self.context.trusts_conjectures);
        other.context.meter = self.context.meter.clone();
        question(&mut other)
    }

    /// Settles a claim by computing each of its positions, if those are few.
    fn compare_with_table(
        &mut self,
        scope: &Scope,
        claim: &Claim,
        meter: &Meter,
    ) -> Result<Option<Examined>> {
        let is_small =
            |ranges: &Ranges| Places::of(&ranges.selection).count() <= MOST_POSITIONS_LISTED;
        let Some(ranges) = scope.as_ranges(&self.game).filter(is_small) else { return Ok(None) };
        let formula = ranges.formula(&claim.formula).and_then(Formula::numeric)?;
        let compare = |analysis: &mut Self, ranges: &Ranges| {
            let table = analysis.tabulate(ranges, Some(claim.quantity), Fallback::Never)?;
            let evaluator = &mut formula.evaluator(meter);
            let mut examined = Examined {
                settlement: Settlement::Computed,
                proved_part: None,
                checked: 0,
                side: None,
            };
            for (parts, verdict) in table.rows_where(|_| true) {
                meter.spend(Places::work_of(&parts))?;
                let number = formula.number(&parts, evaluator)?;
                if let Some((claimed, actual)) = disagreement(number, verdict, claim.quantity) {
                    let at = if ranges.selection.parts.is_some() {
                        as_bag(&parts[0], &parts)?
                    } else {
                        parts[0].clone()
                    };
                    examined.settlement =
                        Settlement::Refuted(Counterexample { at, claimed, actual });
                    break;
                }
                examined.checked += 1;
            }
            Ok((table.evidence() != Evidence::Conjectured).then_some(examined))
        };
        match meter.attempt(TABLE_WORK, || self.ask_about(&ranges, compare)) {
            Err(error) if error.kind() == ErrorKind::Input => Err(error),
            // The general methods have their turn, and report any limit that has been reached.
            compared => Ok(compared.ok().flatten().flatten()),
        }
    }
}

impl Context {
    /// Looks for a law of one quantity that is about the `asked` positions, and so about any like them.
    pub(crate) fn law_about(
        &mut self,
        asked: &[Position],
        quantity: Quantity,
    ) -> Result<sprague_laws::Law> {
        self.slips.look_from_sum(&self.knowledge.game, &asked[..asked.len().min(1)], &self.meter);
        let laws = law_report::find(
            &mut self.knowledge,
            Some(quantity),
            &Domain::default(),
            asked,
            &self.meter,
        );
        Ok(laws?.swap_remove(0))
    }
}

/// What a formula's `number` claims and what is true, if they differ. An outcome is 0 for a loss, 1 for a
/// win and 2 for a draw.
fn disagreement(number: BigInt, verdict: Verdict, quantity: Quantity) -> Option<(BigInt, BigInt)> {
    if let (Quantity::Grundy, Some(value)) = (quantity, verdict.grundy()) {
        let actual = BigInt::from(value.get());
        return (number != actual).then_some((number, actual));
    }
    let claims_loss = number != BigInt::ZERO;
    let actual = match verdict.outcome() {
        Outcome::Loss => 0,
        Outcome::Win => 1,
        Outcome::Draw => 2,
    };
    (claims_loss != (actual == 0)).then(|| (u8::from(!claims_loss).into(), actual.into()))
}
