//! Formulas about natural numbers, and the automaton of each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use sprague_core::{Meter, Result};

use crate::dfa::union;
use crate::{Dfa, Numeration, Var};

/// No coefficient is larger, so that nothing overflows.
const LARGEST: i128 = 1 << 62;

/// A constant plus multiples of variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    /// The factor of each variable; none is zero.
    pub terms: BTreeMap<Var, i128>,
    /// The constant.
    pub constant: i128,
}

impl Linear {
    /// A constant.
    pub fn of(constant: i64) -> Self {
        Self { terms: BTreeMap::new(), constant: constant.into() }
    }

    /// A variable.
    pub fn var(var: Var) -> Self {
        Self { terms: [(var, 1)].into(), constant: 0 }
    }

    /// `self + factor × other`, unless a coefficient would pass 2^62.
    pub fn plus(&self, factor: i128, other: &Self) -> Option<Self> {
        let add = |a: i128, b: i128| {
            a.checked_add(factor.checked_mul(b)?).filter(|sum| sum.abs() <= LARGEST)
        };
        let mut terms = self.terms.clone();
        for (&var, &b) in &other.terms {
            let a = terms.entry(var).or_default();
            *a = add(*a, b)?;
        }
        terms.retain(|_, factor| *factor != 0);
        Some(Self { terms, constant: add(self.constant, other.constant)? })
    }

    /// Whether it is plainly never negative.
    pub fn is_natural(&self) -> bool {
        self.constant >= 0 && self.terms.values().all(|&factor| factor > 0)
    }
}

/// A statement about variables that range over all the natural numbers.
#[derive(Clone, Debug)]
pub enum Formula {
    /// The form is zero.
    Zero(Linear),
    /// The form is at least zero.
    Natural(Linear),
    /// The automaton accepts these variables, in the order of its tracks.
    Accepts(Arc<Dfa>, Vec<Var>),
    /// All hold; true if there are none.
    All(Vec<Formula>),
    /// One holds; false if there are none.
    Any(Vec<Formula>),
    /// It does not hold.
    Not(Box<Formula>),
    /// For some values of the variables, all the formulas hold.
    Exists(Vec<Var>, Vec<Formula>),
    /// It holds. See [`Formula::shared`].
    Shared(Arc<SharedFormula>),
}

/// A formula that stands in several places, with what would otherwise be worked out in each of them.
#[derive(Debug)]
pub struct SharedFormula {
    formula: Formula,
    pub(crate) free: BTreeSet<Var>,
    reads_digits: bool,
    /// Its automaton in each numeration that has been asked for.
    automata: Mutex<Vec<Dfa>>,
}

impl SharedFormula {
    /// What it says.
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    fn automaton(&self, numeration: Numeration, meter: &Meter) -> Result<Dfa> {
        let mut known = self.automata.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(dfa) = known.iter().find(|dfa| dfa.numeration == numeration) {
            return Ok(dfa.clone());
        }
        let dfa = self.formula.automaton(numeration, meter)?;
        known.push(dfa.clone());
        Ok(dfa)
    }
}

impl std::ops::Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(self.into())
    }
}

impl Formula {
    /// Says that an automaton accepts the variables that its own tracks name.
    pub fn of_automaton(dfa: Arc<Dfa>) -> Self {
        let tracks = dfa.tracks.clone();
        Self::Accepts(dfa, tracks)
    }

    /// The same formula, in a form whose copies cost nothing. A formula that is used twice at each level
    /// of a nest needs this, or the whole would double with each level.
    #[must_use]
    pub fn shared(self) -> Self {
        let (free, reads_digits) = (self.free(), self.reads_digits());
        let automata = Mutex::default();
        Self::Shared(Arc::new(SharedFormula { formula: self, free, reads_digits, automata }))
    }

    /// Whether it has an automaton in it. If not, it says the same in every numeration.
    fn reads_digits(&self) -> bool {
        match self {
            Self::Zero(_) | Self::Natural(_) => false,
            Self::Accepts(..) => true,
            Self::All(all) | Self::Any(all) | Self::Exists(_, all) => {
                all.iter().any(Self::reads_digits)
            }
            Self::Not(inner) => inner.reads_digits(),
            Self::Shared(shared) => shared.reads_digits,
        }
    }

    /// Whether it holds for some values of its free variables. Its automata must be in `numeration`.
    pub fn is_satisfiable(&self, numeration: Numeration, meter: &Meter) -> Result<bool> {
        // Binary has the smallest automata for plain arithmetic.
        let numeration = if self.reads_digits() { numeration } else { Numeration::BINARY };
        Ok(!self.automaton(numeration, meter)?.is_empty())
    }

    /// The variables that no quantifier binds.
    pub fn free(&self) -> BTreeSet<Var> {
        match self {
            Self::Zero(form) | Self::Natural(form) => form.terms.keys().copied().collect(),
            Self::Accepts(_, vars) => vars.iter().copied().collect(),
            Self::All(all) | Self::Any(all) => all.iter().flat_map(Self::free).collect(),
            Self::Not(inner) => inner.free(),
            Self::Shared(shared) => shared.free.clone(),
            Self::Exists(bound, all) => {
                all.iter().flat_map(Self::free).filter(|var| !bound.contains(var)).collect()
            }
        }
    }

    /// The automaton that accepts the values of the free variables for which this holds.
    pub fn automaton(&self, numeration: Numeration, meter: &Meter) -> Result<Dfa> {
        let always = |truth: bool| {
            Dfa::build(numeration, Vec::new(), (), |_, _, _| Ok(()), |_| truth, meter)
        };
        match self {
            Self::Zero(form) => Dfa::linear(numeration, form, false, meter),
            Self::Natural(form) => Dfa::linear(numeration, form, true, meter),
            Self::Accepts(dfa, vars) => {
                assert!(dfa.numeration == numeration && dfa.tracks.len() == vars.len());
                dfa.renamed(vars, meter)
            }
            Self::Not(inner) => inner.automaton(numeration, meter)?.well_formed(true, meter),
            Self::Any(any) => {
                let Some((first, others)) = any.split_first() else { return always(false) };
                let mut so_far = first.automaton(numeration, meter)?;
                for one in others {
                    let one = one.automaton(numeration, meter)?;
                    // Neither automaton checks the digits on a track that only the other reads.
                    let is_checked = one.tracks == so_far.tracks;
                    so_far = so_far.product(&one, |a, b| a || b, meter)?;
                    if !is_checked {
                        so_far = so_far.well_formed(false, meter)?;
                    }
                }
                Ok(so_far)
            }
            Self::All(all) => eliminate(&[], all, always(true)?, meter),
            Self::Exists(bound, all) => eliminate(bound, all, always(true)?, meter),
            Self::Shared(shared) => shared.automaton(numeration, meter),
        }
    }
}

/// Each variable goes as soon as the formulas that have it are joined, those with the fewest tracks first.
fn eliminate(bound: &[Var], all: &[Formula], truth: Dfa, meter: &Meter) -> Result<Dfa> {
    let mut pool =
        all.iter().map(|one| one.automaton(truth.numeration, meter)).collect::<Result<Vec<_>>>()?;
    let join = |mut dfas: Vec<Dfa>| {
        // Each product then has as few tracks as it can.
        dfas.sort_by_key(|dfa| dfa.tracks.len());
        let mut dfas = dfas.into_iter();
        let first = dfas.next().unwrap_or_else(|| truth.clone());
        dfas.try_fold(first, |so_far, dfa| so_far.product(&dfa, |a, b| a && b, meter))
    };
    let mut bound = bound.to_vec();
    loop {
        let tracks = |var: &Var| {
            pool.iter()
                .filter(|dfa| dfa.tracks.contains(var))
                .fold(Vec::new(), |tracks, dfa| union(&tracks, &dfa.tracks))
                .len()
        };
        let Some(var) = bound.iter().copied().min_by_key(tracks) else { return join(pool) };
        bound.retain(|&other| other != var);
        let with_var = pool.extract_if(.., |dfa| dfa.tracks.contains(&var)).collect();
        pool.push(join(with_var)?.without(var, meter)?);
    }
}
