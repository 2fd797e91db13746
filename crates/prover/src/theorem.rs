//! A law that is proved, and what follows from it.

use std::sync::Arc;

use num_bigint::BigUint;
use sprague_automata::Formula;
use sprague_core::{Error, Meter, Quantity, Result};
use sprague_kernels::sequence::{Period, Sequence};
use sprague_rules::{Game, Position};

use crate::claim::{Claim, Statement};
use crate::period::PeriodicValues;
use crate::relation::Relation;
use crate::sentences::{Impossibility, differ};
use crate::tail;

/// The most heaps at which a formula is compared with a period.
const MOST_HEAPS_COMPARED: u64 = 1 << 28;
/// The work of comparing them at one heap, apart from the evaluator's.
const COMPARING_WORK: u64 = 100;

/// The Grundy value or the outcome of every position of a game or of its [`domain`](Self::domain), with
/// its proof.
///
/// Only this crate can make one:
///
/// ```compile_fail
/// fn forge(true_one: sprague_prover::Theorem) -> sprague_prover::Theorem {
///     sprague_prover::Theorem { argument: "trust me".into(), ..true_one }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Theorem {
    game: Arc<Game>,
    quantity: Quantity,
    proof: Proof,
    /// The proof in words.
    argument: String,
}

#[derive(Clone, Debug)]
enum Proof {
    /// The law as an automaton, and the sentences that were shown to have no solution.
    Induction(Relation, Arc<[Impossibility]>),
    /// The values of a heap game, and the least period of the theorem's quantity.
    Period(Arc<PeriodicValues>, Period),
    /// It follows from facts that are not kept here, such as theorems about other games. It holds where this condition does, if there is one.
    Corollary(Option<String>),
}

/// Whether a claim is true.
#[derive(Debug)]
pub enum Decision {
    /// It holds at every position.
    Proved(Theorem),
    /// It is wrong at a position.
    Refuted {
        /// The position.
        at: Position,
        /// The true Grundy value there. For outcomes it is 0 for a loss and 1 for a win.
        actual: BigUint,
    },
}

impl Theorem {
    pub(crate) fn by_induction(
        game: &Arc<Game>,
        law: Relation,
        sentences: Arc<[Impossibility]>,
    ) -> Self {
        let (numeration, states) = (law.dfa.numeration, law.dfa.states());
        Self {
            game: game.clone(),
            quantity: law.quantity(),
            proof: Proof::Induction(law, sentences),
            argument: format!(
                "induction on play, which ends, decided by automata over {numeration} digits; \
                 the law's automaton has {states} states"
            ),
        }
    }

    pub(crate) fn by_period(game: &Arc<Game>, values: Arc<PeriodicValues>) -> Self {
        let (quantity, argument) = (values.quantity, values.theorem.into());
        Self {
            game: game.clone(),
            quantity,
            argument,
            proof: Proof::Period(values.clone(), values.period),
        }
    }

    pub(crate) fn corollary(
        game: &Arc<Game>,
        quantity: Quantity,
        domain: Option<String>,
        argument: String,
    ) -> Self {
        Self { game: game.clone(), quantity, proof: Proof::Corollary(domain), argument }
    }

    /// The condition in the rule language under which it holds. `None` if it is about every position.
    pub fn domain(&self) -> Option<&str> {
        match &self.proof {
            Proof::Corollary(domain) => domain.as_deref(),
            _ => None,
        }
    }

    /// The game that it is about.
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// Whether it gives Grundy values or only outcomes.
    pub fn quantity(&self) -> Quantity {
        self.quantity
    }

    /// The law as an automaton, if it was proved by induction.
    pub fn relation(&self) -> Option<&Relation> {
        match &self.proof {
            Proof::Induction(relation, _) => Some(relation),
            _ => None,
        }
    }

    /// The same, with an error if it was not.
    pub fn into_relation(self) -> Result<Relation> {
        self.relation().cloned().ok_or_else(not_by_induction)
    }

    /// The proof, in words.
    pub fn argument(&self) -> &str {
        &self.argument
    }

    /// The least preperiod and period, if it was proved by a theorem on periods.
    pub fn period(&self) -> Option<Period> {
        match self.proof {
            Proof::Period(_, period) => Some(period),
            _ => None,
        }
    }

    /// The values of every heap, with the least period of `quantity`, if it was proved by a theorem on
    /// periods that covers that quantity. For outcomes, any value above 0 is a win.
    pub fn periodic_values(&self, quantity: Quantity) -> Option<(&Sequence, Period)> {
        let Proof::Period(values, period) = &self.proof else { return None };
        if quantity == self.quantity {
            Some((&values.sequence, *period))
        } else if quantity == values.quantity {
            Some((&values.sequence, values.period))
        } else {
            None
        }
    }

    /// The proof as a file for MONA, an independent checker. Only a proof by induction has one.
    pub fn certificate(&self, meter: &Meter) -> Result<String> {
        let Proof::Induction(relation, sentences) = &self.proof else {
            return Err(not_by_induction());
        };
        sprague_automata::mona(relation.dfa.numeration, sentences, meter)
    }

    /// The corollary for outcomes: a position loses exactly when its Grundy value is zero.
    pub fn of_outcomes(&self, meter: &Meter) -> Result<Self> {
        if self.quantity == Quantity::Outcome {
            return Ok(self.clone());
        }
        Ok(match &self.proof {
            Proof::Induction(values, sentences) => {
                Self::by_induction(&self.game, values.losses(meter)?, sentences.clone())
            }
            Proof::Period(values, _) => Self {
                game: self.game.clone(),
                quantity: Quantity::Outcome,
                proof: Proof::Period(values.clone(), values.period_of_outcomes()),
                argument: format!(
                    "the period {} of the Grundy values, which is proved by {}",
                    values.period.period, values.theorem
                ),
            },
            Proof::Corollary(_) => Self { quantity: Quantity::Outcome, ..self.clone() },
        })
    }

    /// Decides a formula about the same game, by comparing it with this law.
    pub fn decide(&self, claim: &Claim, meter: &Meter) -> Result<Decision> {
        if !Arc::ptr_eq(&self.game, &claim.game) {
            return Err(Error::input("the claim is about another game"));
        }
        if claim.quantity == Quantity::Grundy && self.quantity == Quantity::Outcome {
            return Err(Error::out_of_reach(
                "a law of the outcomes says nothing of the Grundy values",
            ));
        }
        let Statement::Formula(rules, expr) = &claim.statement else {
            return Err(Error::out_of_reach("only a formula can be compared with a law"));
        };
        match &self.proof {
            Proof::Induction(law, sentences) => self.compare_automata(law, sentences, claim, meter),
            Proof::Period(values, _) => {
                let repeats = tail::period_of(rules, expr, claim.quantity, meter)?;
                let law = if claim.quantity == Quantity::Outcome {
                    self.of_outcomes(meter)?
                } else {
                    self.clone()
                };
                law.compare_periods(values, repeats, claim, meter)
            }
            Proof::Corollary(_) => Err(not_by_induction()),
        }
    }

    fn compare_automata(
        &self,
        law: &Relation,
        sentences: &[Impossibility],
        claim: &Claim,
        meter: &Meter,
    ) -> Result<Decision> {
        let numeration = law.dfa.numeration;
        let claimed = claim.relation(numeration, meter)?;
        let (truth, says_truth) = if claim.quantity == self.quantity {
            (law.clone(), law.accepts_its_tracks())
        } else {
            (law.losses(meter)?, law.value_is_zero()?)
        };
        if claimed.coding != truth.coding {
            return Err(Error::out_of_reach(
                "the claim and the law write their values differently",
            ));
        }
        // Minimal automata are equal exactly when they accept the same numbers.
        if claimed == truth {
            let wrong = differ(says_truth, claimed.accepts_its_tracks());
            let last = ("the claim differs from the law that is proved above".into(), wrong);
            let sentences = sentences.iter().cloned().chain([last]).collect();
            return Ok(Decision::Proved(Self::by_induction(&self.game, law.clone(), sentences)));
        }
        let position = &law.dfa.tracks[..self.game.variables.len()];
        let wrong = differ(truth.accepts_its_tracks(), claimed.accepts_its_tracks());
        let wrong =
            Formula::Exists(vec![position.len() as _], vec![wrong]).automaton(numeration, meter)?;
        let at = wrong.solutions(&[], position, 1, meter)?.concat();
        Ok(Decision::Refuted { actual: truth.value(&at), at: Position::of_numbers(at) })
    }

    /// Two sequences that both repeat from some heap on are equal if they agree for one common period more.
    fn compare_periods(
        &self,
        values: &PeriodicValues,
        claimed: Period,
        claim: &Claim,
        meter: &Meter,
    ) -> Result<Decision> {
        let own = self.period().unwrap_or(values.period);
        let common_period = num_integer::lcm(u128::from(own.period), claimed.period.into());
        let start = own.preperiod.max(claimed.preperiod).max(values.least_heap);
        let end = u128::from(start) + common_period;
        if end > MOST_HEAPS_COMPARED.into() {
            return Err(Error::out_of_reach(
                "the claim and the game's period repeat too late to be compared",
            ));
        }
        let mut read_claim = claim.reader(meter);
        for heap in values.least_heap..end as u64 {
            meter.spend(COMPARING_WORK)?;
            let (at, actual) = (Position::of_numbers([heap]), values.value(heap, self.quantity));
            if read_claim(&at)? != actual.into() {
                return Ok(Decision::Refuted { at, actual: actual.into() });
            }
        }
        let argument = format!(
            "the claim has period {} from heap {} on, and agrees up to heap {} with the game's period {}, \
             which is proved by {}",
            claimed.period,
            claimed.preperiod,
            end - 1,
            values.period.period,
            values.theorem
        );
        Ok(Decision::Proved(Self { argument, ..self.clone() }))
    }
}

fn not_by_induction() -> Error {
    Error::out_of_reach("the law was not proved by automata")
}
