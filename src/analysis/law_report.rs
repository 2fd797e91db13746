//! The methods that find a game's laws for their own sake.

use std::sync::Arc;

use sprague_core::{Error, ErrorKind, Meter, Quantity, Result, Step, Work};
use sprague_laws::{Aim, Cycles, Domain, FormulaSearch, Law, Status, independence};
use sprague_prover::{Shape, check_has_positions};
use sprague_rules::Play;

use super::knowledge::Knowledge;
use super::planner::{Method, Situation, plan};

/// The first turn of each search is about two seconds, which is all that most of them need.
const FIRST_TURN: Work = 1 << 31;
/// The law of one item of a list is sought for this long, before that of the whole list is.
const ITEM_WORK: Work = 1 << 33;
/// The period of a heap with side variables is sought for this long, and then a law of the whole game.
const WINDOW_WORK: Work = 1 << 31;
const WHOLE_LAW_WORK: Work = 1 << 29;

/// Finds the law that is `wanted`, or those of the Grundy values and of the outcomes in that order. It
/// need hold only in the `stated` domain.
///
/// Reaching one of the user's limits is no error, since each law says how far its search got.
pub(super) fn find(
    knowledge: &mut Knowledge,
    wanted: Option<Quantity>,
    stated: &Domain,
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
    let mut report = Report { knowledge, quantities, stated, formulas: Vec::new(), meter };
    match report.knowledge.shape(meter) {
        Ok(Some(shape)) if !stated.is_stated() => report.by_kernel(&shape),
        Ok(_) => match report.by_items()? {
            Some(laws) => Ok(laws),
            None => report.by_window_or_guessing(),
        },
        Err(limit) => Ok(vec![Law::none(&game, quantity, Some(limit))]),
    }
}

struct Report<'a> {
    knowledge: &'a mut Knowledge,
    /// What the laws are to be about.
    quantities: Vec<Quantity>,
    stated: &'a Domain,
    /// The search for a formula of each quantity, once those have started.
    formulas: Vec<FormulaSearch>,
    meter: &'a Meter,
}

/// No method has an answer of its own. The plan ends when they have all put what they found in `knowledge`.
impl Situation for Report<'_> {
    type Answer = ();
}

impl Report<'_> {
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
            let law = match self.knowledge.heaps(shape.quantity(quantity)) {
                Some(heaps) => Law::of_heaps(heaps, quantity, stopped.clone(), self.meter)?,
                None => Law::none(shape.game(), quantity, stopped.clone()),
            };
            // If the Grundy values have no proved period, a long run of wins is no sign that the losses
            // have ended.
            let follows_law_of_values = !laws.is_empty();
            if follows_law_of_values && law.status() == Status::Conjectured {
                laws.push(law.without_conjectures());
            } else {
                laws.push(law);
            }
        }
        Ok(laws)
    }

    /// The laws of a list of independent items. `None` unless it is one, and an item's values have a law.
    fn by_items(&self) -> Result<Option<Vec<Law>>> {
        let found = || -> Result<Option<Vec<Law>>> {
            let Some(items) = independence(&self.knowledge.game, self.meter)? else {
                return Ok(None);
            };
            let knowledge = &mut Knowledge::new(items.item_game());
            let of_item = find(knowledge, Some(Quantity::Grundy), &Domain::default(), self.meter)?;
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
            periods.extend(found.ok().flatten().flatten());
        }
        if periods.len() < self.quantities.len() {
            return self.by_guessing();
        }
        let mut laws = Vec::new();
        for period in &periods {
            let law = period.law()?;
            laws.push(self.whole_law(law.quantity, period).unwrap_or(law));
        }
        Ok(laws)
    }

    /// A law by induction, if it can be had soon. Beside a period it may add a formula, and it holds
    /// however large the side variables are.
    fn whole_law(&mut self, quantity: Quantity, period: &Cycles) -> Option<Law> {
        let meter = self.meter;
        for aim in [Aim::Theorem, Aim::Report] {
            let seek = || self.knowledge.advance_search(quantity, aim, WHOLE_LAW_WORK, meter);
            meter.attempt(WHOLE_LAW_WORK, seek).ok()?;
            self.knowledge.search(quantity)?.theorem()?;
        }
        self.knowledge.search(quantity)?.law(None).ok()?.with_period(period, meter).ok()
    }

    fn by_guessing(&mut self) -> Result<Vec<Law>> {
        let game = self.knowledge.game.clone();
        let has_tables = game.is_natural() && game.play != Play::Scoring;
        let has_unknowns = game.variables.iter().any(|variable| variable.is_param);
        let has_defaults = game.variables.iter().any(|variable| variable.default.is_some());
        let needs_examples = !has_tables || has_unknowns || self.stated.is_stated();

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
                if let Err(limit) = law.prove_cases(self.meter) {
                    law.stop_reason.get_or_insert(limit);
                }
            }
        }
        Ok(laws)
    }

    fn has_nothing(&self) -> Result<bool> {
        Ok(self.laws(None)?.iter().all(|law| law.status() == Status::None))
    }

    /// For each quantity, the surer of the law from its tables and the law from its examples.
    fn laws(&self, stopped: Option<&Error>) -> Result<Vec<Law>> {
        let mut laws = Vec::new();
        for (index, &quantity) in self.quantities.iter().enumerate() {
            let from_examples = self.formulas.get(index).map(|search| search.law(stopped));
            let from_tables = self.knowledge.search(quantity).map(|search| search.law(stopped));
            laws.push(match (from_tables.transpose()?, from_examples) {
                (Some(first), Some(second)) if second.status() > first.status() => second,
                (Some(law), _) | (None, Some(law)) => law,
                (None, None) => Law::none(&self.knowledge.game, quantity, stopped.cloned()),
            });
        }
        Ok(laws)
    }

    /// Runs the methods until they have all finished. Returns the limit that stopped any of them.
    fn run(&mut self, methods: &[impl Method<Self>]) -> Result<Option<Error>> {
        self.run_all(&methods.iter().map(|method| method as _).collect::<Vec<_>>())
    }

    fn run_all(&mut self, methods: &[&dyn Method<Self>]) -> Result<Option<Error>> {
        match plan(self, methods, self.meter) {
            Err(error) if error.kind() == ErrorKind::Input => Err(error),
            Err(limit) | Ok(Step::GaveUp(limit)) => Ok(Some(limit)),
            Ok(_) => Ok(None),
        }
    }
}

/// Runs a kernel until it has proved the period of one quantity.
struct Period<'s>(&'s Arc<Shape>, Quantity);

impl Method<Report<'_>> for Period<'_> {
    fn first_round(&self, report: &Report) -> Option<Work> {
        let is_proved =
            report.knowledge.heaps(self.1).is_some_and(|heaps| heaps.theorem().is_some());
        if is_proved { None } else { Some(0) }
    }

    fn advance(&self, report: &mut Report, _: Work) -> Result<Step<()>> {
        report.knowledge.compute_heaps(self.0, self.1, u64::MAX, report.meter)?;
        Ok(Step::Unfinished)
    }
}

/// Guesses and proves the law of one quantity, as far as an aim.
struct Guess(Quantity, Aim);

impl Method<Report<'_>> for Guess {
    fn first_round(&self, report: &Report) -> Option<Work> {
        if report.knowledge.has_finished(self.0, self.1) { None } else { Some(FIRST_TURN) }
    }

    fn advance(&self, report: &mut Report, round: Work) -> Result<Step<()>> {
        report.knowledge.advance_search(self.0, self.1, round, report.meter)?;
        Ok(Step::Unfinished)
    }
}

/// Fits a formula to examples for each quantity, unless the tables have given some law.
struct FitFormulas;

impl Method<Report<'_>> for FitFormulas {
    fn first_round(&self, _: &Report) -> Option<Work> {
        Some(FIRST_TURN)
    }

    fn advance(&self, report: &mut Report, _: Work) -> Result<Step<()>> {
        let (game, meter) = (report.knowledge.game.clone(), report.meter);
        if report.formulas.is_empty() {
            if !report.has_nothing()? {
                return Ok(Step::Inapplicable);
            }
            let domains = FormulaSearch::domains(&game, report.stated, &[], meter)?;
            let search = |&quantity| FormulaSearch::new(&game, quantity, domains.clone(), meter);
            report.formulas = report.quantities.iter().map(search).collect();
        }
        // Every search has its quick stages before any has its slow one, which is left out if one has a law.
        for is_slow in [false, true] {
            for index in (0..report.formulas.len()).rev() {
                if is_slow && !report.has_nothing()? {
                    break;
                }
                let search = &mut report.formulas[index];
                meter.aside(|| advance_formula(search, is_slow, meter))?;
            }
        }
        Ok(Step::Inapplicable)
    }
}

/// Runs the quick stages of a search, or the slow one too, and has what it finds widened and proved.
fn advance_formula(search: &mut FormulaSearch, is_slow: bool, meter: &Meter) -> Result<()> {
    loop {
        // The prover may refute a guess, and the search then goes on.
        search.widen(meter)?;
        search.prove(meter)?;
        if search.has_finished() || !is_slow && search.is_on_last_stage() {
            return Ok(());
        }
        search.advance(meter)?;
    }
}
