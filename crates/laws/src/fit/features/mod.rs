//! What a formula may be made of: the *features* of a position, which are numbers such as `xor(xs)`,
//! and the constants of the rules.

mod fold;
mod lists;
mod numbers;
mod texts;

use std::collections::BTreeMap;

use sprague_core::{Meter, Result, Work};
use sprague_rules::ir::{Expr, Function, Kind, Shape};
use sprague_rules::{Arithmetic, Evaluator, Game, Value, Variable};

use super::operation::{Operation, UNDEFINED};
use super::phrase::{Binding, Cost, Phrase};
use super::terms::Column;
use crate::survey::Survey;
use fold::Fold;

/// The cost of a variable, which sets the scale of all the costs.
pub(super) const VARIABLE_COST: Cost = 2;
/// The numbers that any formula may compute with, and those that it may compare with.
const USUAL_NUMBERS: [(i64, Cost); 8] =
    [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3), (7, 3), (8, 3)];
const USUAL_BOUNDS: [(i64, Cost); 10] =
    [(-1, 4), (0, 1), (1, 1), (2, 2), (3, 2), (4, 2), (5, 3), (6, 3), (7, 3), (8, 3)];
/// A constant of the rules costs this much, and so does the next number, which is often the period.
const CONSTANT_COST: Cost = 3;
/// An ending condition of the rules costs this much, however long it is.
const ENDING_COST: Cost = 9;
/// The work of checking the rules once more, for each byte of them, and that of reading one feature.
const SOURCE_BYTE_WORK: Work = 300;
const READING_WORK: Work = 150;
/// A feature that takes more steps than this at a small position would be useless at a large one.
const MOST_STEPS: u64 = 20_000;

/// One number that a position has.
pub(super) struct Feature {
    pub(super) phrase: Phrase,
    pub(super) cost: Cost,
    /// Whether it is true or false, and needs no comparison.
    pub(super) is_condition: bool,
    /// Whether it is a variable that no move changes.
    pub(super) is_fixed: bool,
    /// Its outermost operation, if that is one on plain numbers.
    pub(super) operation: Option<Arithmetic>,
    source: usize,
    fold: Fold,
}

/// An expression, from which each of some folds makes a feature.
struct Source {
    phrase: Phrase,
    cost: Cost,
    folds: &'static [Fold],
}

impl Source {
    /// A list, with the folds that are worth taking of it.
    fn new(text: &str, words: &str, cost: Cost, folds: &'static [Fold]) -> Self {
        Self { phrase: Phrase::whole(text, words), cost, folds }
    }

    fn number(text: &str, words: &str, cost: Cost) -> Self {
        Self::new(text, words, cost, &[Fold::Itself])
    }

    fn condition(text: &str, words: &str, cost: Cost) -> Self {
        let phrase = Phrase { binding: Binding::Comparison, ..Phrase::whole(text, words) };
        Self { phrase, cost, folds: &[Fold::Truth] }
    }
}

/// Which operations a formula may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Operations {
    #[default]
    All,
    /// Only those that the prover can express.
    Provable,
}

/// The features and the numbers for the formulas about one game.
pub(crate) struct Vocabulary {
    pub(super) features: Vec<Feature>,
    /// Each source, with the copy of the rules that it was checked as a part of.
    sources: Vec<(Game, Expr)>,
    pub(super) numbers: Vec<(i64, Cost)>,
    /// The numbers that a term may be compared with, in rising order.
    pub(super) bounds: Vec<(i64, Cost)>,
    operations: Operations,
}

impl Vocabulary {
    /// The vocabulary for the game that was surveyed, with no word for the `hidden` variables.
    pub(crate) fn new(
        game: &Game,
        survey: &Survey,
        hidden: &[usize],
        operations: Operations,
        meter: &Meter,
    ) -> Result<Self> {
        let mut vocabulary = Self {
            features: Vec::new(),
            sources: Vec::new(),
            numbers: with_constants(&USUAL_NUMBERS, survey),
            bounds: with_constants(&USUAL_BOUNDS, survey),
            operations,
        };
        for source in sources(game, survey, hidden, operations) {
            vocabulary.add(game, &source, meter)?;
        }
        Ok(vocabulary)
    }

    /// Adds a feature that costs no more than a variable, such as a formula that was found before.
    pub(crate) fn add_known(&mut self, game: &Game, phrase: Phrase, meter: &Meter) -> Result<()> {
        self.add(game, &Source { phrase, cost: VARIABLE_COST, folds: &[Fold::Itself] }, meter)
    }

    fn add(&mut self, game: &Game, source: &Source, meter: &Meter) -> Result<()> {
        meter.spend(SOURCE_BYTE_WORK * game.source.text().len() as Work)?;
        // The rules may hide a function behind a name of their own, and the text then means nothing.
        let Ok((rules, expr)) = game.with_expression(&source.phrase.text) else { return Ok(()) };
        for &fold in source.folds.iter().filter(|fold| fold.accepts(&expr.ty)) {
            self.features.push(Feature {
                phrase: fold.phrase(&source.phrase),
                cost: source.cost + fold.cost(),
                is_condition: fold == Fold::Truth,
                is_fixed: matches!(expr.kind, Kind::Variable(index) if game.never_changes(index) || game.variables[index].is_param),
                operation: match (fold, &expr.kind) {
                    (Fold::Xor, _) => Some(Arithmetic::Xor),
                    (Fold::Itself, Kind::Arithmetic(operation, _)) => Some(*operation),
                    _ => None,
                },
                source: self.sources.len(),
                fold,
            });
        }
        self.sources.push((rules, expr));
        Ok(())
    }

    pub(super) fn allows(&self, operation: &Operation, has_constant: bool) -> bool {
        self.operations == Operations::All || operation.is_provable(has_constant)
    }

    /// Appends to each feature's column its values at these positions.
    pub(super) fn read(
        &self,
        keys: &[&[i64]],
        columns: &mut [Column],
        meter: &Meter,
    ) -> Result<()> {
        let mut features = self.features.iter().zip(columns).peekable();
        for (index, (rules, expr)) in self.sources.iter().enumerate() {
            let mut evaluator = Evaluator::new(rules, meter);
            let value_at = |key: &&[i64]| {
                evaluator.allow(Some(MOST_STEPS));
                evaluator.value_at(expr, key).ok()
            };
            let values: Vec<Option<Value>> = keys.iter().map(value_at).collect();
            meter.spend(READING_WORK * keys.len() as Work)?;
            while let Some((feature, column)) = features.next_if(|(each, _)| each.source == index) {
                let folded = |value: &Option<Value>| feature.fold.apply(value.as_ref()?);
                column.values.extend(values.iter().map(|value| folded(value).unwrap_or(UNDEFINED)));
            }
        }
        meter.check_all()
    }
}

/// Some numbers with their costs, and the constants of the rules, in rising order.
fn with_constants(usual: &[(i64, Cost)], survey: &Survey) -> Vec<(i64, Cost)> {
    let mut costs: BTreeMap<i64, Cost> = usual.iter().copied().collect();
    for constant in survey.telling_constants() {
        for number in [constant, constant.saturating_add(1)] {
            let cost = costs.entry(number).or_insert(CONSTANT_COST);
            *cost = CONSTANT_COST.min(*cost);
        }
    }
    costs.into_iter().collect()
}

fn sources(game: &Game, survey: &Survey, hidden: &[usize], operations: Operations) -> Vec<Source> {
    let shown = || game.variables.iter().enumerate().filter(|(index, _)| !hidden.contains(index));
    let numbers = shown().map(|(_, variable)| variable).filter(|each| each.shape == Shape::Number);
    let mut sources = numbers::sources(&numbers.collect::<Vec<&Variable>>(), survey, operations);
    for (_, variable) in shown() {
        let name = &variable.name;
        let own = match variable.shape {
            Shape::Number => continue,
            Shape::List | Shape::Bag => lists::sources(game, variable, survey),
            Shape::Tuples { width, .. } => {
                let column = |place| Variable {
                    name: format!("[{0}[{place}] for {0} in {name}]", survey.item_name),
                    shape: Shape::List,
                    ..variable.clone()
                };
                (0..width).flat_map(|place| lists::sources(game, &column(place), survey)).collect()
            }
            Shape::Text => texts::sources(name, survey),
        };
        sources.extend(own);
    }
    if hidden.is_empty() {
        for ending in &game.endings {
            let text = game.source.on_one_line(ending.condition.span);
            let is_call =
                matches!(ending.condition.kind, Kind::Call(Function::All | Function::Any, _));
            let phrase =
                Phrase::plain(text, if is_call { Binding::Whole } else { Binding::Conditional });
            sources.push(Source { phrase, cost: ENDING_COST, folds: &[Fold::Truth] });
        }
    }
    sources
}
