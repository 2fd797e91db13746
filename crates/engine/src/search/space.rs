//! The states that a search moves between: single parts, or whole sums where xor is not valid.

use sprague_core::{MemoryClaim, Meter, Outcome, Result, Warning, Work};
use sprague_rules::Options;

use super::keys::{Id, Keys};
use crate::graph::Graph;
use crate::slips::ended_sum_message;

/// The work of copying one part into a new sum.
const PART_WORK: Work = 2;

pub(crate) struct Space {
    pub(super) states: Keys,
    /// The moves from the state that was expanded last.
    pub(super) options: Options,
    key: Vec<i64>,
    sums: Option<Sums>,
    /// The key of the first part that was seen to have a move to itself.
    pub(crate) standing_still: Option<Vec<i64>>,
}

impl Space {
    /// With `whole_sums`, a state is a multiset of parts, and every move leaves one state.
    pub(crate) fn new(whole_sums: bool, meter: &Meter) -> Self {
        let sums = whole_sums.then(|| Sums::new(meter));
        Self {
            states: Keys::new(meter),
            options: Options::new(meter),
            key: Vec::new(),
            sums,
            standing_still: None,
        }
    }

    pub(super) fn has_whole_sums(&self) -> bool {
        self.sums.is_some()
    }

    pub(super) fn state(&mut self, graph: &mut dyn Graph, parts: &[&[i64]]) -> Result<Id> {
        let Some(sums) = &mut self.sums else { return self.states.id(parts[0]) };
        self.key.clear();
        for part in parts {
            let id = sums.keys.id(part)?;
            if sums.matters(graph, id)? {
                self.key.push(id.into());
            }
        }
        self.key.sort_unstable();
        self.states.id(&self.key)
    }

    /// Fills `options`, and returns the result if an ending condition holds.
    #[inline]
    pub(super) fn expand(&mut self, graph: &mut dyn Graph, state: Id) -> Result<Option<Outcome>> {
        self.states.get(state, &mut self.key);
        match &mut self.sums {
            Some(sums) => sums.expand(graph, &self.key, &mut self.options)?,
            None => graph.expand(&self.key, &mut self.options)?,
        }
        Ok(self.options.ending.map(|index| graph.ending(index)))
    }

    /// The payoff of the state that was expanded last, if it has no move and the game has one.
    #[inline]
    pub(super) fn payoff(&self, graph: &mut dyn Graph) -> Result<Option<i64>> {
        if self.options.words.is_empty() { graph.payoff(&self.key) } else { Ok(None) }
    }

    /// Notes that the state which was expanded last has a move to itself.
    pub(super) fn note_standing_still(&mut self) {
        if self.sums.is_none() && self.standing_still.is_none() {
            self.standing_still = Some(self.key.clone());
        }
    }

    pub(super) fn describe(&mut self, graph: &dyn Graph, state: Id) -> String {
        self.states.get(state, &mut self.key);
        match &mut self.sums {
            Some(sums) => self
                .key
                .iter()
                .map(|&id| sums.describe(graph, id as Id))
                .collect::<Vec<_>>()
                .join(" plus "),
            None => graph.describe(&self.key),
        }
    }

    /// What was visited, for people.
    pub(super) fn extent(&self) -> String {
        let count = sprague_core::wording::counted(self.states.len(), "position");
        if self.sums.is_some() { count + ", each a whole sum" } else { count }
    }
}

/// A part turns up in many sums, so its moves are computed once.
struct Sums {
    keys: Keys,
    parts: Vec<Option<Part>>,
    /// For each move its gain, how many parts it leaves, and their ids.
    moves: Vec<i64>,
    options: Options,
    key: Vec<i64>,
    claim: MemoryClaim,
    meter: Meter,
}

#[derive(Clone, Copy)]
struct Part {
    ending: Option<usize>,
    /// Its stretch of `moves`.
    start: usize,
    end: usize,
}

impl Sums {
    fn new(meter: &Meter) -> Self {
        Self {
            keys: Keys::new(meter),
            parts: Vec::new(),
            moves: Vec::new(),
            options: Options::new(meter),
            key: Vec::new(),
            claim: meter.claim("the search"),
            meter: meter.clone(),
        }
    }

    fn expanded(&mut self, graph: &mut dyn Graph, id: Id) -> Result<Part> {
        if let Some(&Some(part)) = self.parts.get(id as usize) {
            return Ok(part);
        }
        self.keys.get(id, &mut self.key);
        graph.expand(&self.key, &mut self.options)?;
        let start = self.moves.len();
        self.claim.reserve(&mut self.moves, self.options.words.len())?;
        for (gain, parts) in self.options.iter() {
            self.moves.extend([gain, parts.clone().count() as i64]);
            for key in parts {
                self.moves.push(self.keys.id(key)?.into());
            }
        }
        let more = self.keys.len() - self.parts.len();
        self.claim.reserve(&mut self.parts, more)?;
        self.parts.resize(self.keys.len(), None);
        Ok(*self.parts[id as usize].insert(Part {
            ending: self.options.ending,
            start,
            end: self.moves.len(),
        }))
    }

    /// A part with no move and no ending changes nothing. Leaving it out makes more sums equal.
    fn matters(&mut self, graph: &mut dyn Graph, id: Id) -> Result<bool> {
        self.expanded(graph, id).map(|part| part.ending.is_some() || part.start < part.end)
    }

    fn expand(&mut self, graph: &mut dyn Graph, sum: &[i64], options: &mut Options) -> Result<()> {
        options.clear();
        let parts =
            sum.iter().map(|&id| self.expanded(graph, id as Id)).collect::<Result<Vec<_>>>()?;
        if let Some((ending, id)) =
            parts.iter().zip(sum).filter_map(|(part, &id)| Some((part.ending?, id))).min()
        {
            options.ending = Some(ending);
            if graph.is_code() && parts.iter().any(|part| part.ending.is_none()) {
                let part = self.describe(graph, id as Id);
                self.meter.warn(Warning::EndedSum, || ended_sum_message(&part, Outcome::Loss));
            }
            return Ok(());
        }
        let mut after = Vec::new();
        for (i, part) in parts.iter().enumerate().filter(|&(i, _)| i == 0 || sum[i] != sum[i - 1]) {
            let mut at = part.start;
            while at < part.end {
                let (gain, count) = (self.moves[at], self.moves[at + 1] as usize);
                after.clear();
                after.extend([0].iter().chain(&sum[..i]).chain(&sum[i + 1..]));
                for at in at + 2..at + 2 + count {
                    if self.matters(graph, self.moves[at] as Id)? {
                        after.push(self.moves[at]);
                    }
                }
                after[1..].sort();
                after[0] = after.len() as i64 - 1;
                options.push(gain, &after)?;
                at += 2 + count;
            }
            self.meter.spend(PART_WORK * sum.len() as Work * (part.end - part.start) as Work)?;
        }
        Ok(())
    }

    fn describe(&mut self, graph: &dyn Graph, id: Id) -> String {
        self.keys.get(id, &mut self.key);
        graph.describe(&self.key)
    }
}
