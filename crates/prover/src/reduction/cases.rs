//! Proving a claim for each short length of a list, and for each small value of a param.

use std::sync::Arc;

use sprague_core::wording::{counted, joined};
use sprague_core::{Error, Meter, Quantity, Result};
use sprague_rules::Game;
use sprague_rules::ir::Shape;

use super::bounds::Bounds;
use super::path::LONGEST_LIST;
use super::rewriting::{Case, Reduction};
use crate::theorem::{Decision, Theorem};

/// A claim, and how far it has been proved.
///
/// The cases come in *layers*. In the first, the length and each fixed number are as small as the
/// claim's condition allows. In each later one, the largest of them is one more above that.
pub struct Cases {
    game: Arc<Game>,
    formula: String,
    quantity: Quantity,
    condition: Option<String>,
    /// The variables whose sizes make the cases.
    sized: Vec<(usize, Bounds)>,
    /// How many layers and how many cases have been proved, and the proof of the last.
    layers: i64,
    proved: u64,
    last_argument: String,
}

impl Cases {
    /// The claim that `formula` gives this quantity wherever `condition` holds. The `fixed` numbers will
    /// be given one value after another, so no move may change them.
    pub fn new(
        game: &Arc<Game>,
        formula: &str,
        quantity: Quantity,
        condition: Option<&str>,
        fixed: &[usize],
    ) -> Result<Self> {
        if game.hides_a_builtin && !game.is_numeric() {
            return Err(Error::out_of_reach(
                "the prover cannot state a length, since the rules hide a built-in function",
            ));
        }
        if game.variables.iter().any(|variable| matches!(variable.shape, Shape::Tuples { .. })) {
            return Err(Error::out_of_reach("the prover cannot write out a list of tuples"));
        }
        let (_, expr) = game.with_formula(condition.unwrap_or("1"))?;
        let is_sized =
            |each: &usize| fixed.contains(each) || game.variables[*each].shape != Shape::Number;
        let sized = (0..game.variables.len()).filter(is_sized);
        let sized: Vec<_> = sized.map(|each| (each, Bounds::of(game, each, &expr))).collect();
        if sized.iter().any(|(_, bounds)| bounds.most < bounds.least) {
            return Err(Error::out_of_reach("no position meets the condition"));
        }
        Ok(Self {
            game: game.clone(),
            formula: formula.into(),
            quantity,
            condition: condition.map(String::from),
            sized,
            layers: 0,
            proved: 0,
            last_argument: String::new(),
        })
    }

    /// How many layers have been proved.
    pub fn layers(&self) -> i64 {
        self.layers
    }

    /// Whether the condition leaves only so many cases that they could all be proved.
    pub fn is_finite(&self) -> bool {
        self.sized.iter().all(|(_, bounds)| bounds.most != Bounds::NONE.most)
    }

    /// Whether every case has been proved.
    pub fn is_complete(&self) -> bool {
        self.layers > 0 && self.limits().next().is_none()
    }

    /// Proves one more layer, or finds a position at which the claim is wrong.
    ///
    /// `settle` decides the claim about a reduction's closed game, or gives the law of its open game.
    pub fn advance(
        &mut self,
        settle: impl Fn(&Reduction) -> Result<Decision>,
        meter: &Meter,
    ) -> Result<Decision> {
        let layer = self.next_layer(meter)?;
        for sizes in &layer {
            let reduction = self.reduction(sizes, meter)?;
            let law = match settle(&reduction)? {
                Decision::Proved(law) => law,
                Decision::Refuted { at, actual } => {
                    return Ok(Decision::Refuted { at: reduction.decode(&at)?, actual });
                }
            };
            if let Some(refutation) = reduction.counterexample(&law, meter)? {
                return Ok(refutation);
            }
            self.last_argument = law.argument().into();
        }
        self.layers += 1;
        self.proved += layer.len() as u64;
        Ok(Decision::Proved(self.theorem()))
    }

    /// The sizes in each case of the next layer.
    fn next_layer(&self, meter: &Meter) -> Result<Vec<Vec<i64>>> {
        let mut offsets: Vec<Vec<i64>> = vec![Vec::new()];
        for (_, Bounds { least, most }) in &self.sized {
            let own = 0..=self.layers.min(most - least);
            offsets = offsets
                .iter()
                .flat_map(|start| own.clone().map(move |last| [start, &[last][..]].concat()))
                .collect();
            meter.spend(offsets.len() as u64)?;
        }
        offsets.retain(|each| self.layers == 0 || each.contains(&self.layers));
        let sizes = |offsets: Vec<i64>| {
            offsets
                .iter()
                .zip(&self.sized)
                .map(|(offset, (_, bounds))| bounds.least + offset)
                .collect()
        };
        Ok(offsets.into_iter().map(sizes).collect())
    }

    /// A case has one length if moves keep to it, and else the shorter ones too.
    fn reduction(&self, sizes: &[i64], meter: &Meter) -> Result<Reduction> {
        let fixed = vec![None; self.game.variables.len()];
        let mut case = Case { lengths: 0..=0, fixed, condition: self.condition.clone() };
        for (&size, &(variable, _)) in sizes.iter().zip(&self.sized) {
            if self.game.variables[variable].shape == Shape::Number {
                case.fixed[variable] = Some(size);
            } else if size <= LONGEST_LIST as i64 {
                case.lengths = size as usize..=size as usize;
            } else {
                return Err(Error::out_of_reach("the prover cannot write out so long a list"));
            }
        }
        let reduce = |case| Reduction::new(&self.game, &self.formula, self.quantity, case, meter);
        let of_one_length = reduce(case.clone())?;
        if of_one_length.leaves_the_lengths() {
            return reduce(Case { lengths: 0..=*case.lengths.end(), ..case });
        }
        Ok(of_one_length)
    }

    /// What keeps a position within the layers that are proved, apart from the claim's own condition.
    fn limits(&self) -> impl Iterator<Item = String> {
        self.sized.iter().filter_map(|&(variable, Bounds { least, most })| {
            let (variable, reached) = (&self.game.variables[variable], least + (self.layers - 1));
            let name = &variable.name;
            let size =
                if variable.shape == Shape::Number { name.clone() } else { format!("len({name})") };
            (reached < most).then(|| format!("{size} <= {reached}"))
        })
    }

    fn theorem(&self) -> Theorem {
        let mut conditions: Vec<String> = self.limits().collect();
        if let Some(own) = &self.condition {
            conditions.push(if may_bind_loosely(own) && !conditions.is_empty() {
                format!("({own})")
            } else {
                own.clone()
            });
        }
        let argument = match self.proved {
            1 => self.last_argument.clone(),
            cases => format!(
                "induction on play, decided by automata, in each of {}",
                counted(cases, "case")
            ),
        };
        let domain = (!conditions.is_empty()).then(|| joined(conditions, " and "));
        Theorem::corollary(&self.game, self.quantity, domain, argument)
    }
}

/// Whether a condition may need brackets beside an `and`.
fn may_bind_loosely(condition: &str) -> bool {
    let mut words = condition.split(|c: char| !c.is_alphabetic());
    // An operator may also be spelt in symbols, or in full-width ones.
    words.any(|word| matches!(word, "or" | "if"))
        || condition.contains('|')
        || !condition.is_ascii()
}
