//! All that has been learnt about one game's laws.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use sprague_core::{Meter, Quantity, Result, Work};
use sprague_laws::valuation::ProvedAutomaton;
use sprague_laws::{Aim, Cycles, LawSearch};
use sprague_prover::{CodeValues, HeapValues, Interval, Shape, Theorem, WindowSearch};
use sprague_rules::{FixedValues, Game, Narrowed, Position};

use super::formulas::Formulas;
use super::methods::FixedSet;
use super::misere::Misere;

/// The work of writing the fixed values into a copy of the rules, and reading its shape.
pub(super) const SLICE_WORK: Work = 50_000;
/// A kernel finds a period of taking from an interval in a moment, if it is no longer than this.
const LONGEST_EASY_PERIOD: u64 = 128;

pub(super) struct Knowledge {
    pub(super) game: Arc<Game>,
    /// The shape of the rules, once it has been looked for.
    shape: Option<Option<Arc<Shape>>>,
    /// The same for a wide interval of amounts, and for a fixed set of them.
    interval: Option<Option<Arc<Interval>>>,
    pub(super) fixed_set: FixedSet,
    /// What the kernel has computed, if the game has a shape.
    pub(super) heaps: BTreeMap<Quantity, Arc<HeapValues>>,
    /// The same, if it is a code that leaves more heaps.
    pub(super) code_values: Option<Arc<CodeValues>>,
    pub(super) misere: Misere,
    /// Where the work of those three is saved.
    #[cfg(feature = "files")]
    pub(super) checkpoint: Option<super::checkpoint::Checkpoint>,
    windows: BTreeMap<Quantity, Window>,
    searches: BTreeMap<Quantity, LawSearch>,
    /// The searches for a formula that questions about positions have started.
    pub(super) formulas: Formulas,
    /// Each theorem that was proved by induction, ready to answer from.
    automata: BTreeMap<Quantity, Arc<ProvedAutomaton>>,
    /// The same for each game that is left when the variables that never change have values.
    slices: BTreeMap<FixedValues, (Narrowed, Knowledge)>,
}

/// How far the search for the period of a heap with side variables has come.
enum Window {
    Searching(Box<WindowSearch>),
    Finished(Option<Cycles>),
}

impl Knowledge {
    pub(super) fn new(game: &Arc<Game>) -> Self {
        Self {
            game: game.clone(),
            shape: None,
            interval: None,
            fixed_set: FixedSet::default(),
            heaps: BTreeMap::new(),
            code_values: None,
            misere: Misere::default(),
            #[cfg(feature = "files")]
            checkpoint: None,
            windows: BTreeMap::new(),
            searches: BTreeMap::new(),
            formulas: Formulas::default(),
            automata: BTreeMap::new(),
            slices: BTreeMap::new(),
        }
    }

    pub(super) fn shape(&mut self, meter: &Meter) -> Result<Option<Arc<Shape>>> {
        if self.shape.is_none() {
            self.shape = Some(Shape::of(&self.game, meter)?.map(Arc::new));
        }
        Ok(self.shape.clone().flatten())
    }

    /// The theorem of a game that takes from an interval, if a kernel would be slow to find its period.
    pub(super) fn wide_interval(&mut self, meter: &Meter) -> Result<Option<Arc<Interval>>> {
        if self.interval.is_none() {
            let found = Interval::of(&self.game, meter)?;
            self.interval = Some(
                found.filter(|interval| interval.period() > LONGEST_EASY_PERIOD).map(Arc::new),
            );
        }
        Ok(self.interval.clone().flatten())
    }

    /// The proved period of a heap with side variables. What is done is kept, even if the work runs out.
    pub(super) fn side_period(
        &mut self,
        quantity: Quantity,
        meter: &Meter,
    ) -> Result<Option<Cycles>> {
        let mut advance = || {
            if let Entry::Vacant(place) = self.windows.entry(quantity)
                && let Some(search) = WindowSearch::new(&self.game, quantity, meter)?
            {
                place.insert(Window::Searching(search.into()));
            }
            match self.windows.get_mut(&quantity) {
                Some(Window::Searching(search)) => Ok(Some(Cycles(search.prove(meter)?.into()))),
                Some(Window::Finished(cycles)) => Ok(cycles.clone()),
                None => Ok(None),
            }
        };
        let found: Result<Option<Cycles>> = meter.aside(&mut advance);
        let cycles = match found {
            Err(error) if error.is_about_budget() => return Err(error),
            found => found.ok().flatten(),
        };
        self.windows.insert(quantity, Window::Finished(cycles.clone()));
        Ok(cycles)
    }

    pub(super) fn search(&self, quantity: Quantity) -> Option<&LawSearch> {
        self.searches.get(&quantity)
    }

    pub(super) fn has_finished(&self, quantity: Quantity, aim: Aim) -> bool {
        self.search(quantity).is_some_and(|search| search.has_finished(aim))
    }

    /// Goes on with the search for a law. `work` is the allowance that the caller has been given.
    pub(super) fn advance_search(
        &mut self,
        quantity: Quantity,
        aim: Aim,
        work: Work,
        meter: &Meter,
    ) -> Result<()> {
        let search =
            self.searches.entry(quantity).or_insert_with(|| LawSearch::new(&self.game, quantity));
        let advanced = search.advance(aim, work, meter);
        // The search may have found its theorem, and then run out of work while putting it in words.
        if let Some(theorem) = search.theorem().cloned() {
            self.learn(&theorem);
        }
        advanced
    }

    /// Keeps a theorem that was proved by induction, for every later question.
    pub(super) fn learn(&mut self, theorem: &Theorem) {
        let Entry::Vacant(place) = self.automata.entry(theorem.quantity()) else { return };
        let Some(automaton) = ProvedAutomaton::new(theorem) else { return };
        place.insert(Arc::new(automaton));
        for quantity in [theorem.quantity(), Quantity::Outcome] {
            self.searches
                .entry(quantity)
                .or_insert_with(|| LawSearch::new(&self.game, quantity))
                .adopt(theorem);
        }
    }

    /// A proved automaton that gives this quantity. One of the Grundy values gives outcomes too.
    pub(super) fn automaton(&self, quantity: Quantity) -> Option<&Arc<ProvedAutomaton>> {
        self.automata.get(&Quantity::Grundy).or(self.automata.get(&quantity))
    }

    /// What is known of the slice that `position` is in. `None` if the game cannot be sliced there.
    pub(super) fn slice(
        &mut self,
        position: &Position,
        meter: &Meter,
    ) -> Result<Option<&mut (Narrowed, Knowledge)>> {
        let Some(fixed) = self.game.fixed_values(position) else { return Ok(None) };
        Ok(match self.slices.entry(fixed) {
            Entry::Occupied(known) => Some(known.into_mut()),
            Entry::Vacant(place) => {
                meter.spend(SLICE_WORK)?;
                Narrowed::of(&self.game, position).map(|narrowed| {
                    let knowledge = Self::new(&narrowed.game);
                    place.insert((narrowed, knowledge))
                })
            }
        })
    }
}
