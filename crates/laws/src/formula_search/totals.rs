//! Formulas for the totals of a scoring game.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_core::{Error, Meter, Quantity, Result, Score};
use sprague_engine::Verdict;
use sprague_rules::ir::Expr;
use sprague_rules::{Evaluator, Game, Position, Type};

use super::{Guess, Material};
use crate::emit::Writer;
use crate::fit::{Binding, Effort, Fitted, Fitter, Operations, Phrase, Target, Vocabulary};
use crate::form::{Form, LawKind};
use crate::law::Law;
use crate::sample::outcome_number;

/// The numbers that may have a formula: the mover's total, the other's, and the lead. Any two give the third.
const SOUGHT: [fn(Score) -> i64; 3] =
    [Score::first, Score::second, |score| score.first().saturating_sub(score.second())];

/// Fits two of the three numbers. The first that is found may stand in the formula for the second.
pub(super) fn guess(material: &Material, effort: Effort) -> Result<Option<Guess>> {
    let Material { game, subject, examples, most_cost, meter, .. } = *material;
    let hidden = subject.domain.defaults();
    let mut vocabulary = Vocabulary::new(game, subject.survey, &hidden, Operations::All, meter)?;
    let mut found: [Option<Fitted>; 3] = Default::default();
    // The lead is the likeliest to be simple, and a total that has failed may follow from a later find.
    for index in [2, 0, 1, 0] {
        if found[index].is_some() || found.iter().flatten().count() == 2 {
            continue;
        }
        let wanted = examples.by_size(|verdict| SOUGHT[index](verdict.score().unwrap_or_default()));
        let fitter = Fitter {
            game,
            vocabulary: &vocabulary,
            target: Target::Number,
            effort,
            most_cost,
            largest_exception: None,
            meter,
        };
        found[index] = fitter.fit(&wanted)?;
        match &found[index] {
            Some(fitted) => vocabulary.add_known(game, fitted.phrase.clone(), meter)?,
            None if index == 1 => break,
            None => {}
        }
    }
    let cost = found.iter().flatten().map(|fitted| fitted.cost).sum();
    let (first, second) = match found.map(|each| each.map(|fitted| fitted.phrase)) {
        [Some(first), Some(second), _] => (first, second),
        [Some(first), None, Some(lead)] => (first.clone(), combined(&first, '-', &lead)),
        [None, Some(second), Some(lead)] => (combined(&second, '+', &lead), second),
        _ => return Ok(None),
    };
    let (rules, pair) = game.with_expression(&format!("({}, {})", first.text, second.text))?;
    Ok(Some(Guess { form: Arc::new(Totals { first, second, rules, pair }), cost }))
}

fn combined(total: &Phrase, sign: char, lead: &Phrase) -> Phrase {
    Phrase::plain(
        format!("{} {sign} {}", total.above(Binding::Bitwise), lead.above(Binding::Sum)),
        Binding::Sum,
    )
}

/// The total of the player to move, and that of the other.
#[derive(Debug)]
struct Totals {
    first: Phrase,
    second: Phrase,
    /// The expression of both, with the copy of the rules that it was checked as a part of.
    pair: Expr,
    rules: Game,
}

impl Form for Totals {
    fn kind(&self) -> LawKind {
        LawKind::FORMULA
    }

    fn sentence(&self) -> String {
        format!(
            "The player to move collects {}\n  The other collects {}",
            self.first.text, self.second.text
        )
    }

    fn name(&self) -> String {
        format!("the totals {} and {}", self.first.text, self.second.text)
    }

    fn words(&self) -> Option<String> {
        Some(format!(
            "the player to move collects {}, and the other collects {}",
            self.first.words, self.second.words
        ))
    }

    fn value(&self, position: &Position, meter: &Meter) -> Result<BigUint> {
        Ok(outcome_number(self.verdict(position, Quantity::Score, meter)?.outcome()).into())
    }

    fn verdict(&self, position: &Position, _: Quantity, meter: &Meter) -> Result<Verdict> {
        let totals = Evaluator::new(&self.rules, meter).value_at(&self.pair, &position.key()?);
        let totals = totals.map_err(|fault| {
            fault.limit().unwrap_or_else(|| Error::out_of_reach("the formula has no value here"))
        })?;
        let [first, second] = [0, 1].map(|place| totals.items()[place].number());
        Ok(Verdict::Score(Score::new(first, second)))
    }

    fn formula(&self) -> Option<&str> {
        Some(&self.first.text)
    }

    fn emit(&self, _: &Law, writer: &mut Writer) -> Result<()> {
        let [first, second] = [0, 1].map(|place| self.pair.field(place, &Type::Number));
        let totals =
            [writer.translate(&self.rules, &first)?, writer.translate(&self.rules, &second)?];
        writer.give_pair(totals);
        Ok(())
    }

    fn knows_draws(&self) -> bool {
        true
    }
}
