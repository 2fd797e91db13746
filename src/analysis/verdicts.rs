//! The question of a judge: the verdicts of many sums at once, with no moves.
//!
//! The engine is given them all, so that one table or search serves every sum. Laws are told of a few parts
//! that stand for the rest. A valuation that is found is kept, and tried first on later sums.

use std::collections::{BTreeMap, HashSet};
use std::iter::{from_fn, once};
use std::sync::Arc;

use sprague_core::{Error, Outcome, Quantity, Result, Score};
use sprague_engine::{Job, Verdict};
use sprague_laws::valuation::{Basis, Valuation};
use sprague_rules::{Game, Play, Position, Sum, no_grundy_values};

use super::demand::{Demand, Fallback};
use super::evidence::Evidence;
use super::methods::{Asked, Found};
use super::questions::Context;

/// A sum whose numbers have at most this many bits in all is small. Small sums often break a law's promises,
/// as a list of one item does, so they are asked about apart.
const SMALL_SUM_BITS: usize = 14;
/// Beside the largest parts, about this many others stand for the rest.
const SAMPLED_PARTS: usize = 32;
const MOST_VALUATIONS_KEPT: usize = 8;

/// The verdict of a sum, and how it was found.
#[derive(Clone, Debug)]
pub(crate) struct Known {
    pub(crate) verdict: Verdict,
    pub(crate) evidence: Evidence,
    pub(crate) method: Arc<str>,
}

/// Some sums, with the verdicts that they have so far.
struct Batch<'s> {
    sums: &'s [&'s Sum],
    quantity: Quantity,
    known: Vec<Option<Known>>,
}

impl Batch<'_> {
    fn pending(&self) -> impl Iterator<Item = usize> {
        (0..self.sums.len()).filter(|&place| self.known[place].is_none())
    }
}

impl Context {
    /// The verdicts of sums of positions. Each has `quantity`, and perhaps more.
    pub(crate) fn verdicts(&mut self, sums: &[&Sum], quantity: Quantity) -> Result<Vec<Known>> {
        let game = self.knowledge.game.clone();
        if !sums.iter().all(|sum| is_small(sum))
            && let Some(known) = self.verdicts_by_items(sums)?
        {
            return Ok(known);
        }
        let known = sums.iter().map(|sum| sum.0.is_empty().then(|| of_no_parts(&game))).collect();
        let mut batch = Batch { sums, quantity, known };
        for wants_small in [false, true] {
            loop {
                self.read_kept(&mut batch)?;
                let pending: Vec<usize> =
                    batch.pending().filter(|&place| is_small(sums[place]) == wants_small).collect();
                if pending.is_empty() {
                    break;
                }
                self.ask(&mut batch, &pending)?;
            }
        }
        Ok(batch.known.into_iter().flatten().collect())
    }

    /// The same, for the sums that a kept valuation knows.
    pub(crate) fn kept_verdicts(
        &self,
        sums: &[&Sum],
        quantity: Quantity,
    ) -> Result<Vec<Option<Known>>> {
        let mut batch = Batch { sums, quantity, known: vec![None; sums.len()] };
        self.read_kept(&mut batch)?;
        Ok(batch.known)
    }

    fn read_kept(&self, batch: &mut Batch) -> Result<()> {
        for law in &self.valuations {
            // A small sum is sooner computed than taken on trust.
            let is_sure = !matches!(law.basis(), Basis::Conjectured);
            let pending: Vec<usize> =
                batch.pending().filter(|&place| is_sure || !is_small(batch.sums[place])).collect();
            self.read(&**law, batch, &pending)?;
        }
        Ok(())
    }

    /// Gives those of the `pending` sums their verdicts that a valuation knows. Returns why it knows none of
    /// them, if that is so.
    fn read(
        &self,
        law: &dyn Valuation,
        batch: &mut Batch,
        pending: &[usize],
    ) -> Result<Option<Error>> {
        if pending.is_empty() {
            return Ok(None);
        }
        let (evidence, method): (_, Arc<str>) = (Evidence::of(&law.basis()), law.method().into());
        let (mut obstacle, mut has_known) = (None, false);
        for &place in pending {
            match law.verdict_of_sum(batch.sums[place], &self.meter) {
                Ok(verdict) if batch.quantity == Quantity::Grundy && verdict.grundy().is_none() => {
                    obstacle = Some(Error::out_of_reach(
                        "the outcome is known, but the Grundy value is out of reach",
                    ));
                }
                Ok(verdict) => {
                    batch.known[place] = Some(Known { verdict, evidence, method: method.clone() });
                    has_known = true;
                }
                Err(error) if error.stops_one_method() => obstacle = Some(error),
                Err(error) => return Err(error),
            }
        }
        Ok(obstacle.filter(|_| !has_known))
    }

    /// Has the planner find the verdicts of the `pending` sums, or of some of them.
    fn ask(&mut self, batch: &mut Batch, pending: &[usize]) -> Result<()> {
        let (game, quantity) = (self.knowledge.game.clone(), batch.quantity);
        let sums: Vec<&Sum> = pending.iter().map(|&place| batch.sums[place]).collect();
        let is_sum = sums.iter().any(|sum| sum.part_count(&game) > 1);
        let parts = if is_sum && !game.has_grundy_values() {
            let longest = sums.iter().max_by_key(|sum| sum.0.len());
            longest.map(|sum| sum.positions(&game)).unwrap_or_default()
        } else {
            representatives(&game, &sums)
        };
        let few = &parts[..parts.len().min(if is_sum { SAMPLED_PARTS } else { 1 })];
        self.slips.look_from_sum(&game, few, &self.meter);
        // A kernel cannot go on with a table that is still being read.
        self.valuations.retain(|law| !matches!(law.basis(), Basis::Computed));

        let asked = Asked { parts: &parts, is_sum };
        let wanted = if quantity == Quantity::Grundy { quantity } else { Quantity::Outcome };
        let mut demand = Demand::of_parts(&game, asked, wanted, Fallback::Never);
        if let Some(demand) = &mut demand
            && sums.len() > 1
        {
            demand.reads = demand.reads.max(2);
        }
        let job = Job::verdicts(&game, &sums, quantity == Quantity::Outcome, &self.meter);
        match self.find_for(job, demand, asked, Some((wanted, Fallback::Never)))? {
            Found::Computed(verdicts) => {
                let method: Arc<str> = verdicts.method.into();
                for (&place, verdict) in pending.iter().zip(verdicts.each) {
                    if quantity == Quantity::Grundy && verdict.grundy().is_none() {
                        return Err(no_grundy_values("play can repeat"));
                    }
                    batch.known[place] = Some(Known {
                        verdict,
                        evidence: Evidence::Computed,
                        method: method.clone(),
                    });
                }
                Ok(())
            }
            Found::Valuation(law) => {
                let obstacle = self.read(&*law, batch, pending)?;
                self.valuations.insert(0, law);
                self.valuations.truncate(MOST_VALUATIONS_KEPT);
                obstacle.map_or(Ok(()), Err)
            }
        }
    }
}

fn is_small(sum: &Sum) -> bool {
    let bits = |word: &i64| word.unsigned_abs().max(1).ilog2() as usize + 1;
    sum.0.len() <= SMALL_SUM_BITS && sum.0.iter().map(bits).sum::<usize>() <= SMALL_SUM_BITS
}

fn of_no_parts(game: &Game) -> Known {
    let verdict = match game.play {
        Play::Scoring => Verdict::Score(Score::default()),
        Play::Misere => Verdict::Outcome(Outcome::Win),
        _ if game.has_grundy_values() => Verdict::Grundy(Default::default()),
        _ => Verdict::Outcome(Outcome::Loss),
    };
    Known {
        verdict,
        evidence: Evidence::Computed,
        method: "a sum of no parts, which has no move".into(),
    }
}

/// A few parts that stand for all those of the sums, with the largest first. In a game of numbers they have
/// the greatest value of each variable in each slice, so that a table for them has every other part.
fn representatives(game: &Game, sums: &[&Sum]) -> Vec<Position> {
    let keys = || sums.iter().flat_map(|sum| sum.keys(game));
    let mut chosen = if game.is_numeric() {
        extremes(game, sums)
    } else {
        [keys().max_by_key(|key| key.len()), keys().min_by_key(|key| key.len())]
            .into_iter()
            .flatten()
            .collect()
    };
    let parts_a_sum = SAMPLED_PARTS.div_ceil(sums.len());
    for sum in sums.iter().step_by(sums.len().div_ceil(SAMPLED_PARTS)) {
        chosen.extend(sum.keys(game).take(parts_a_sum));
    }
    let mut seen = HashSet::new();
    chosen.into_iter().filter(|key| seen.insert(*key)).map(|key| game.position_of(key)).collect()
}

/// For each slice and each variable, a part in which that variable is greatest.
fn extremes<'s>(game: &Game, sums: &[&'s Sum]) -> Vec<&'s [i64]> {
    let variables = game.variables.len();
    let fixed: Vec<usize> =
        (0..variables).filter(|&variable| game.never_changes(variable)).collect();
    let is_same_slice =
        |a: &[i64], b: &[i64]| fixed.iter().all(|&variable| a[variable] == b[variable]);
    let mut slices: BTreeMap<Vec<i64>, Vec<&[i64]>> = BTreeMap::new();
    for sum in sums {
        let mut keys = sum.0.chunks_exact(variables).peekable();
        while let Some(first) = keys.next() {
            let slice = fixed.iter().map(|&variable| first[variable]).collect();
            let greatest = slices.entry(slice).or_insert_with(|| vec![first; variables]);
            for key in once(first).chain(from_fn(|| keys.next_if(|key| is_same_slice(first, key))))
            {
                for (variable, greatest) in greatest.iter_mut().enumerate() {
                    if key[variable] > greatest[variable] {
                        *greatest = key;
                    }
                }
            }
        }
    }
    slices.into_values().rev().flatten().collect()
}
