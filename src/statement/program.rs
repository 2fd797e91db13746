//! A whole program for a statement, from a law that is about every case within its limits.

use std::collections::BTreeSet;
use std::sync::Arc;

use sprague_core::wording::{joined, quoted};
use sprague_core::{Meter, Work};
use sprague_laws as laws;
use sprague_laws::valuation::{StatedLaw, Translation, Valuation, as_bag};
use sprague_rules::format::Finding;
use sprague_rules::{Field, Game, Play, Position, Sum, Type, Value};

use super::Statement;
use super::cases::{Case, read_params};
use super::judgement::cases_of;
use super::maker::Maker;
use super::size::Size;
use crate::analysis::Context;
use crate::{Error, Language, Law, Outcome, Quantity, Result, Status};

/// So many inputs of each size show what the limits allow. They are short, since lengths alone are no matter.
const SAMPLES: [(Size, usize); 4] = [
    (Size::new(1, 2, 2), 20),
    (Size::new(3, 2, 2), 40),
    (Size::new(u64::BITS, 3, 2), 10),
    (Size { is_extreme: true, ..Size::new(u64::BITS, 3, 1) }, 10),
];
/// The law is compared with the computed answers of the smaller samples, within this much work.
const COMPARING_WORK: Work = 1 << 28;

/// A law, with a program that applies it.
#[derive(Clone, Debug)]
pub struct Submission {
    law: Law,
    code: Option<String>,
    warnings: Vec<String>,
}

impl Submission {
    /// The law. It says how sure the program is, or why the search for one ended.
    pub fn law(&self) -> &Law {
        &self.law
    }

    /// The text of the program, unless no law was found.
    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    /// What in the rules is legal but probably a mistake, for people.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Statement {
    /// Looks for the law that the output needs, and writes a program that reads the input and applies it.
    /// A comment says how sure the law is. The search ends with the budget, so set a time limit.
    ///
    /// # Errors
    ///
    /// If the output needs more than a law gives, the law is not about every case within the limits or
    /// cannot be written as code, or the rules fail somewhere in play.
    pub fn submission(&self, language: Language) -> Result<Submission> {
        let meter = &self.begin();
        let mut maker = Maker::new(self, 1, meter)?;
        let mut samples = Vec::new();
        for (size, count) in SAMPLES {
            for _ in 0..count {
                let cases = cases_of(&maker.draw(size)?, "", &mut maker.filler.walk)?;
                samples.extend(cases.into_iter().map(|case| (case, size.is_tiny())));
            }
        }
        let subject = Subject::of(self, meter)?;
        let mut asked = BTreeSet::new();
        for (case, _) in &samples {
            asked.extend(subject.positions(case)?);
        }
        let law = subject.seek(&Vec::from_iter(asked), meter)?;
        let (mut code, mut warnings) = (None, Vec::new());
        if language != Language::Python && may_overflow(&law, &samples) {
            warnings.push(
                "the law adds up numbers so large that their sum may pass 64 bits; the program in Python is exact"
                    .into(),
            );
        }
        if law.status() != Status::None {
            // The time may be up, but what is left is brief.
            let meter = &Meter::default();
            let tiny: Vec<Case> =
                samples.into_iter().filter(|&(_, is_tiny)| is_tiny).map(|(case, _)| case).collect();
            meter.attempt(COMPARING_WORK, || subject.compare(&law, &tiny, meter))?;
            let heading = joined(self.game.description(), "\n");
            code = Some(law.emit_program(&self.format, subject.is_of_sums, &heading, language)?);
        }
        warnings.extend(meter.warning_messages());
        Ok(Submission { law: Law(law), code, warnings })
    }
}

/// Whether the law has a sum, and the limits allow numbers of which a million would not add up in a word.
fn may_overflow(law: &laws::Law, samples: &[(Case, bool)]) -> bool {
    const LARGEST_ADDED: u64 = 1 << 42;
    let mut numbers = samples.iter().flat_map(|(case, _)| &case.sum).flat_map(|sum| &sum.0);
    law.formula().is_some_and(|formula| formula.contains("sum("))
        && numbers.any(|number| number.unsigned_abs() > LARGEST_ADDED)
}

/// The game that a statement needs a law of. The params that are read are its first variables.
struct Subject<'s> {
    statement: &'s Statement,
    game: Arc<Game>,
    /// Whether the parts have no values to add, so that a position of the game is the bag of them all.
    is_of_sums: bool,
}

impl<'s> Subject<'s> {
    fn of(statement: &'s Statement, meter: &Meter) -> Result<Self> {
        let (game, format) = (&statement.game.0, &statement.format);
        if format.prints(Finding::MoveCount) {
            return Err(Error::out_of_reach("a program from a law cannot print `move_count`"));
        }
        let params = read_params(game, format).into_iter().map(|name| &format.names[name]);
        if let Some(list) = params.clone().find(|param| param.ty != Type::Number) {
            let name = quoted(&list.text);
            return Err(Error::out_of_reach(format!(
                "no law is sought for every value of the param {name}, which is no number"
            )));
        }
        let is_of_sums = format.parts().is_some() && !game.has_grundy_values();
        let translation = Translation {
            params: params.map(|param| (param.text.clone(), 0)).collect(),
            is_of_sums,
        };
        Ok(Self { statement, game: translation.game(game, meter)?.into(), is_of_sums })
    }

    /// The positions that the law is asked about for a case. There are none for a start that is too long.
    fn positions(&self, case: &Case) -> Result<Vec<Position>> {
        if case.params.iter().any(Value::has_negative) {
            return Err(Error::out_of_reach("no law is sought for a param that may be negative"));
        }
        let params = || case.params.iter().map(|param| Field::Number(param.number().into()));
        let parts = case.sum.iter().flat_map(|sum| sum.positions(&self.statement.game.0));
        let parts: Vec<Position> =
            parts.map(|part| Position(params().chain(part.0).collect())).collect();
        if !self.is_of_sums {
            return Ok(parts);
        }
        let model = Position(params().chain([Field::Number(0.into())]).collect());
        Ok(vec![as_bag(&model, &parts)?])
    }

    fn seek(&self, asked: &[Position], meter: &Meter) -> Result<laws::Law> {
        let format = &self.statement.format;
        let needs_values =
            format.prints(Finding::Grundy) || format.parts().is_some() && !self.is_of_sums;
        let quantity = match self.game.play {
            Play::Scoring => Quantity::Score,
            _ if needs_values => Quantity::Grundy,
            _ => Quantity::Outcome,
        };
        if quantity == Quantity::Outcome
            && self.game.endings.iter().any(|ending| ending.outcome == Outcome::Draw)
        {
            return Err(has_draws());
        }
        let mut context = Context::trusting(&self.game, true, meter);
        let mut law = context.law_about(asked, quantity)?;
        if law.status() == Status::None
            && quantity == Quantity::Outcome
            && self.game.has_grundy_values()
            && meter.check().is_ok()
        {
            law = context.law_about(asked, Quantity::Grundy)?;
        }
        let meter = &if meter.check().is_ok() { meter.clone() } else { Meter::default() };
        for position in asked.iter().rev() {
            let is_inside =
                |law: &laws::Law| law.domain.contains_all(std::slice::from_ref(position), meter);
            if !is_inside(&law)? {
                law.extend_to(position, meter)?;
            }
            if !is_inside(&law)? {
                let (domain, position) =
                    (law.domain.text().unwrap_or_default(), quoted(&self.game.describe(position)));
                return Err(Error::out_of_reach(format!(
                    "the law holds only where {domain}, but the limits allow {position}"
                )));
            }
        }
        Ok(law)
    }

    /// Fails if the law gives another outcome than computing does. A law of the losses takes a draw for a win.
    fn compare(&self, law: &laws::Law, cases: &[Case], meter: &Meter) -> Result<()> {
        let Some(stated) = StatedLaw::new(law, &self.game, Translation::default()) else {
            return Ok(());
        };
        let statement = Statement { trusts_conjectures: false, ..self.statement.clone() };
        let mut solver = statement.solver(meter)?;
        for case in cases.iter().filter(|case| case.sum.is_some()) {
            let Ok(known) = solver.solve(std::slice::from_ref(case)) else {
                return meter.check_all();
            };
            let (actual, positions) = (known[0].verdict.outcome(), self.positions(case)?);
            let claimed = stated
                .verdict_of_sum(&Sum::of(&positions)?, meter)
                .map(|verdict| verdict.outcome());
            if actual == Outcome::Draw && law.quantity != Quantity::Score {
                return Err(has_draws());
            }
            if claimed.is_ok_and(|claimed| claimed != actual) {
                let position = quoted(&self.game.describe_sum(&positions));
                return Err(Error::out_of_reach(format!(
                    "the conjecture that was found is wrong at {position}"
                )));
            }
        }
        Ok(())
    }
}

fn has_draws() -> Error {
    Error::out_of_reach("the game has draws, which a program from a law cannot tell from wins")
}
