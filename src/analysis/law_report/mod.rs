//! Finding a game's laws for their own sake: which searches suit which rules.

mod codes;
mod quotients;
mod searches;

use std::sync::Arc;

use sprague_core::{Meter, Quantity, Result, Work};
use sprague_laws::{
    Aim, Assumption, CASES_WORK, Cycles, Domain, FormulaSearch, Law, Status, independence,
};
use sprague_prover::{CodeValues, Shape, check_has_positions};
use sprague_rules::{Play, Position};

use super::knowledge::Knowledge;
use super::planner::Method;
use searches::{FitFormulas, Guess, Period, Report};

/// A shorter period of taking from an interval is computed, since a kernel's theorem can also settle claims.
const LONGEST_COMPUTED_PERIOD: u64 = 4096;
/// The law of one item of a list is sought for this long, before that of the whole list is.
const ITEM_WORK: Work = 1 << 33;
/// The period of a heap with side variables is sought for this long, and then a law of the whole game.
const WINDOW_WORK: Work = 1 << 31;
const WHOLE_LAW_WORK: Work = 1 << 28;
/// Beside an automaton, a formula for the starts is sought for this long.
const START_WORK: Work = 1 << 30;

/// Finds the law that is `wanted`, or those of the Grundy values and of the outcomes in that order. It
/// need hold only in the `stated` domain, and assumes nothing that is false of the `asked` positions.
///
/// Reaching one of the user's limits is no error, since each law says how far its search got.
pub(super) fn find(
    knowledge: &mut Knowledge,
    wanted: Option<Quantity>,
    stated: &Domain,
    asked: &[Position],
    meter: &Meter,
) -> Result<Vec<Law>> {
    let game = knowledge.game.clone();
    let quantity = game.quantity(wanted)?;
    check_has_positions(&game, meter)?;
    let quantities = match (wanted, quantity) {
        (None, Quantity::Grundy) => vec![Quantity::Grundy, Quantity::Outcome],
        // The outcomes of a scoring game include draws, so they follow only from the totals.
        _ if game.play == Play::Scoring => vec![Quantity::Score],
        _ => vec![quantity],
    };
    if let Ok(Some(interval)) = knowledge.wide_interval(meter)
        && interval.period() > LONGEST_COMPUTED_PERIOD
    {
        return quantities
            .into_iter()
            .map(|quantity| Law::of_interval(&interval, quantity, meter))
            .collect();
    }
    let mut report = Report { knowledge, quantities, stated, asked, formulas: Vec::new(), meter };
    if !stated.is_stated() {
        if let Some(law) = report.by_quotient(wanted)? {
            return Ok(vec![law]);
        }
        if CodeValues::suits(&game) {
            return report.by_code_kernel();
        }
    }
    match report.knowledge.shape(meter) {
        Ok(Some(shape)) if stated.is_stated() => report.by_formulas_or_kernel(&shape),
        Ok(Some(shape)) => report.by_kernel(&shape),
        Ok(None) => match report.by_items()? {
            Some(laws) => Ok(laws),
            None => report.by_window_or_guessing(),
        },
        Err(limit) => Ok(vec![Law::none(&game, quantity, Some(limit))]),
    }
}

/// If the Grundy values have no proved period, a long run of wins is no sign that the losses have ended. So a
/// conjecture of the outcomes that follows a law of the values is left out.
fn without_rash_outcomes(mut laws: Vec<Law>) -> Vec<Law> {
    if let [_, outcomes] = &mut laws[..]
        && outcomes.status() == Status::Conjectured
    {
        *outcomes = outcomes.clone().without_conjectures();
    }
    laws
}

impl Report<'_> {
    /// A theorem about the stated domain is what was asked for. Failing that, the whole game may have one.
    fn by_formulas_or_kernel(&mut self, shape: &Arc<Shape>) -> Result<Vec<Law>> {
        let stopped = self.run(&[FitFormulas])?;
        let narrow = self.laws(stopped.as_ref())?;
        if narrow[0].status() == Status::Proved {
            return Ok(narrow);
        }
        let pairs = narrow.into_iter().zip(self.by_kernel(shape)?);
        Ok(pairs
            .map(|(narrow, whole)| if whole.status() > narrow.status() { whole } else { narrow })
            .collect())
    }

    fn by_kernel(&mut self, shape: &Arc<Shape>) -> Result<Vec<Law>> {
        // Outcomes are the cheaper, and often have by far the shorter period.
        let mut computed: Vec<Quantity> =
            self.quantities.iter().rev().map(|&wanted| shape.quantity(wanted)).collect();
        computed.dedup();
        let stopped = self.run(
            &computed.into_iter().map(|quantity| Period(shape, quantity)).collect::<Vec<_>>(),
        )?;

        let mut laws = Vec::new();
        for &quantity in &self.quantities {
            laws.push(match self.knowledge.heaps(shape.quantity(quantity)) {
                Some(heaps) => Law::of_heaps(heaps, quantity, stopped.clone(), self.meter)?,
                None => Law::none(shape.game(), quantity, stopped.clone()),
            });
        }
        Ok(without_rash_outcomes(laws))
    }

    /// The laws of a list of independent items. `None` unless it is one, and an item's values have a law.
    fn by_items(&self) -> Result<Option<Vec<Law>>> {
        let found = || -> Result<Option<Vec<Law>>> {
            let Some(items) = independence(&self.knowledge.game, self.meter)? else {
                return Ok(None);
            };
            let knowledge = &mut Knowledge::new(items.item_game());
            let of_item =
                find(knowledge, Some(Quantity::Grundy), &Domain::default(), &[], self.meter)?;
            self.quantities
                .iter()
                .map(|&quantity| of_item[0].over_items(&items, quantity))
                .collect()
        };
        // An item's game may have no law, though the lists of some domain do. A limit or a failure of the
        // rules is met again by the search for that.
        let laws = self.meter.attempt(ITEM_WORK, found).ok().flatten().flatten();
        Ok(laws.filter(|laws| !self.stated.is_stated() || laws[0].status() == Status::Proved))
    }

    /// A heap with side variables has its period proved, if it has one.
    fn by_window_or_guessing(&mut self) -> Result<Vec<Law>> {
        let mut periods = Vec::new();
        for &quantity in self.quantities.iter().filter(|_| !self.stated.is_stated()) {
            // A limit that is reached here stops the guessing too, which reports it.
            let found = self
                .meter
                .attempt(WINDOW_WORK, || self.knowledge.side_period(quantity, self.meter));
            periods.push(found.ok().flatten().flatten());
        }
        let Some(Some(outcomes)) = periods.last() else {
            let mut laws = self.by_guessing()?;
            self.add_formula_of_starts(&mut laws);
            return Ok(laws);
        };
        let last_law = self.law_with_period(outcomes)?;
        let mut laws = match &periods[..periods.len() - 1] {
            [] => Vec::new(),
            [Some(values), ..] => vec![self.law_with_period(values)?],
            [None, ..] => {
                self.quantities.pop();
                self.by_guessing()?
            }
        };
        laws.push(last_law);
        Ok(laws)
    }

    /// A law by induction is better than the period alone, if it can be had soon. It may add a formula,
    /// and it holds however large the side variables are.
    fn law_with_period(&mut self, period: &Cycles) -> Result<Law> {
        let (law, meter) = (period.law()?, self.meter);
        let mut by_induction = || {
            for aim in [Aim::Theorem, Aim::Report] {
                let seek =
                    || self.knowledge.advance_search(law.quantity, aim, WHOLE_LAW_WORK, meter);
                meter.attempt(WHOLE_LAW_WORK, seek).ok()?;
                self.knowledge.search(law.quantity)?.theorem()?;
            }
            self.knowledge.search(law.quantity)?.law(None).ok()?.with_period(period, meter).ok()
        };
        Ok(by_induction().unwrap_or(law))
    }

    /// A game whose law is only an automaton may have a short one at its starts, which is told beside it.
    fn add_formula_of_starts(&self, laws: &mut [Law]) {
        let (game, meter) = (&self.knowledge.game, self.meter);
        let defaults = Assumption::defaults(game, |_| true);
        let is_obscure =
            |law: &&mut Law| matches!(law.forms(), [only] if only.relation().is_some());
        let Some(law) = laws.last_mut().filter(is_obscure).filter(|_| !defaults.is_empty()) else {
            return;
        };
        let seek = || {
            let mut domains =
                FormulaSearch::domains(game, &Domain::new(game, defaults)?, &[], meter)?;
            domains.truncate(1);
            let mut search = FormulaSearch::new(game, law.quantity, domains, meter);
            while !search.is_on_last_stage() {
                search.advance(meter)?;
            }
            Ok(search.law(None))
        };
        // The law stands without it, so a limit that is reached here is no matter.
        if let Ok(Some(of_starts)) = meter.attempt(START_WORK, || meter.aside(seek))
            && let (Some(form), Some(domain)) = (of_starts.forms().first(), of_starts.domain.text())
        {
            law.words.push(format!("where {domain}, there is {} (not proved)", form.name()));
        }
    }

    fn by_guessing(&mut self) -> Result<Vec<Law>> {
        let game = self.knowledge.game.clone();
        let has_tables = game.is_natural() && game.play != Play::Scoring;
        let has_defaults = game.variables.iter().any(|variable| variable.default.is_some());
        let needs_examples = !has_tables || self.has_unknowns() || self.stated.is_stated();

        let mut stopped = None;
        if needs_examples {
            stopped = self.run(&[FitFormulas])?;
        }
        if has_tables && stopped.is_none() && self.has_nothing()? {
            let mut methods: Vec<Box<dyn Method<Self>>> = Vec::new();
            // Where moves leave several parts, outcomes can be proved only from the Grundy values.
            if self.quantities == [Quantity::Outcome] && game.splits() && game.has_grundy_values() {
                methods.push(Box::new(Guess(Quantity::Grundy, Aim::Theorem)));
            }
            methods.extend(
                self.quantities.iter().map(|&each| Box::new(Guess(each, Aim::Report)) as _),
            );
            if (has_defaults || self.stated.text().is_some()) && !needs_examples {
                methods.push(Box::new(FitFormulas));
            }
            stopped = self.run_all(&methods.iter().map(Box::as_ref).collect::<Vec<_>>())?;
        }
        if has_tables && stopped.is_none() && self.has_nothing()? {
            let searches: Vec<Guess> =
                self.quantities.iter().map(|&quantity| Guess(quantity, Aim::AnyPeriod)).collect();
            stopped = self.run(&searches)?;
        }
        let mut laws = self.laws(stopped.as_ref())?;
        // A conjecture from tables has met the prover as a whole, but not for each small param.
        if self.formulas.is_empty()
            && (0..game.variables.len()).any(|each| game.never_changes(each))
        {
            for law in &mut laws {
                if let Err(limit) = law.prove_cases(CASES_WORK, self.meter) {
                    law.stop_reason.get_or_insert(limit);
                }
            }
        }
        Ok(laws)
    }
}
