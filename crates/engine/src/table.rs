//! Verdicts over a region.

use num_bigint::BigInt;
use sprague_core::{Error, Meter, Result};
use sprague_rules::{Evaluator, Field, Game, Play, Position};

use crate::dense::{Cells, Side};
use crate::fold::Goal;
use crate::oracle::{Attempt, Oracle, Stop};
use crate::plan::{self, Task};
use crate::region::advance;
use crate::{Axis, Moves, Region, Verdict};

/// What a table or a law is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Of {
    /// Grundy values.
    Grundy,
    /// Only who wins.
    Outcome,
    /// The totals of a scoring game.
    Score,
}

/// The verdict at each place of a region that is a position.
#[derive(Debug)]
pub struct Table {
    /// What it covers.
    pub region: Region,
    /// The length of each of the region's ranges.
    pub lengths: Vec<u64>,
    /// What kind of verdict it gives.
    pub of: Of,
    /// How it was computed.
    pub method: String,
    /// Whether that was from a pattern that is not proved.
    pub conjectured: bool,
    cells: Cells,
    /// The cell of the first place, and the distance between cells along each range.
    origin: u64,
    strides: Vec<u64>,
}

/// A table in a few numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// How many positions win.
    pub wins: BigInt,
    /// How many lose.
    pub losses: BigInt,
    /// How many are drawn.
    pub draws: BigInt,
    /// The largest Grundy value, or the largest total of the player to move.
    pub largest: Option<BigInt>,
    /// The verdict of the last position.
    pub last: Option<Verdict>,
}

impl Table {
    /// An empty table, for [`set`](Self::set) to fill.
    pub fn blank(region: &Region, of: Of, method: String, meter: &Meter) -> Result<Self> {
        let lengths = region.lengths()?;
        let goal = match of {
            Of::Grundy => Goal::Grundy,
            Of::Outcome => Goal::Outcome,
            Of::Score => Goal::Score,
        };
        let strides = (0..lengths.len()).map(|i| lengths[i + 1..].iter().product()).collect();
        let cells = Cells::new(goal, lengths.iter().product(), meter)?;
        Ok(Self {
            region: region.clone(),
            lengths,
            of,
            method,
            conjectured: false,
            cells,
            origin: 0,
            strides,
        })
    }

    #[inline]
    fn cell(&self, place: &[u64]) -> u64 {
        self.origin
            + place.iter().zip(&self.strides).map(|(offset, stride)| offset * stride).sum::<u64>()
    }

    /// Gives a place its verdict, once.
    #[inline]
    pub fn set(&mut self, place: &[u64], verdict: Verdict) -> Result<()> {
        self.cells.set(self.cell(place), self.reduced(verdict))
    }

    #[inline]
    fn reduced(&self, verdict: Verdict) -> Verdict {
        if self.of == Of::Outcome { Verdict::Outcome(verdict.outcome()) } else { verdict }
    }

    /// The verdict at a place of the region; `None` if that is outside the game.
    #[inline]
    pub fn get(&self, place: &[u64]) -> Option<Verdict> {
        self.cells.get(self.cell(place)).map(|verdict| self.reduced(verdict))
    }

    /// Every place, with the last range running fastest.
    pub fn places(&self) -> impl Iterator<Item = Vec<u64>> + use<> {
        let lengths = self.lengths.clone();
        std::iter::successors(Some(vec![0; lengths.len()]), move |place| {
            let mut next = place.clone();
            advance(&mut next, &lengths).then_some(next)
        })
    }

    /// Every position whose verdict is `wanted`, in the same order.
    pub fn rows<'a>(
        &'a self,
        game: &'a Game,
        wanted: impl Fn(Verdict) -> bool + 'a,
    ) -> impl Iterator<Item = (Position, Verdict)> + 'a {
        let mut evaluator = Evaluator::new(game, &Meter::default());
        let (mut place, mut more) = (vec![0; self.lengths.len()], true);
        std::iter::from_fn(move || {
            while more {
                let verdict = self.get(&place).filter(|&verdict| wanted(verdict));
                let row = verdict.and_then(|verdict| {
                    Some((self.region.position(&place, game, &mut evaluator).ok()?, verdict))
                });
                more = advance(&mut place, &self.lengths);
                if row.is_some() {
                    return row;
                }
            }
            None
        })
    }

    /// Counts the outcomes.
    pub fn summary(&self) -> Summary {
        let (mut counts, mut largest, mut last) = ([0u64; 3], None, None);
        let outer = self.lengths.len().saturating_sub(1);
        let (run, stride) = self
            .lengths
            .last()
            .zip(self.strides.last())
            .map_or((1, 0), |(&run, &stride)| (run, stride));
        let mut place = vec![0; outer];
        loop {
            let start = self.cell(&place);
            let (row, most, final_cell) = self.cells.census(start, stride, run);
            counts = std::array::from_fn(|i| counts[i] + row[i]);
            (largest, last) = (largest.max(most), final_cell.or(last));
            if !advance(&mut place, &self.lengths[..outer]) {
                break;
            }
        }
        let [wins, losses, draws] = counts.map(BigInt::from);
        let largest = largest.filter(|_| self.of != Of::Outcome).map(BigInt::from);
        Summary { wins, losses, draws, largest, last: last.map(|verdict| self.reduced(verdict)) }
    }
}

/// What a table of `game` holds: `wanted`, if the game has such verdicts, or else the fullest.
pub fn kind_of_table(game: &Game, wanted: Option<Of>) -> Result<Of> {
    let fullest = match game.play {
        Play::Scoring => Of::Score,
        _ if game.has_grundy_values() => Of::Grundy,
        _ => Of::Outcome,
    };
    match wanted {
        None => Ok(fullest),
        Some(of) if of == fullest || of == Of::Outcome => Ok(of),
        Some(Of::Score) => Err(Error::input("only a game with `play scoring` has scores")),
        Some(_) => Err(no_grundy_values(game.why_no_grundy_values().unwrap_or_default())),
    }
}

/// The error for a request for Grundy values, in a game that has none.
pub fn no_grundy_values(why: &str) -> Error {
    Error::input(format!("this game has no Grundy values, since {why}; ask for outcomes"))
}

/// Computes a table. Left to itself, it falls back from Grundy values to outcomes if play can repeat.
pub fn tabulate(game: &Game, region: &Region, wanted: Option<Of>, meter: &Meter) -> Result<Table> {
    let (of, lengths) = (kind_of_table(game, wanted)?, region.lengths()?);
    let task = Task::new(game.play, game.has_grundy_values(), game.splits(), of == Of::Outcome);
    let evaluator = &mut Evaluator::new(game, meter);
    let ends = [vec![0; lengths.len()], lengths.iter().map(|length| length - 1).collect()];
    let [first, last] = ends.map(|place| region.position(&place, game, evaluator)?.key());
    let (first, last) = (first?, last?);
    let side = |((&a, &b), variable): ((&i64, &i64), &sprague_rules::Variable)| {
        let floor = if variable.signed { i64::MIN } else { 0 };
        Side { low: a.min(b).max(floor), high: a.max(b).max(floor) }
    };
    let asked = game.is_numeric().then(|| {
        (first.iter().zip(&last).zip(&game.variables).map(side).collect(), lengths.iter().product())
    });
    plan::run(&mut Moves::new(game, meter), task, asked, &mut |moves, oracle| {
        let of = match (oracle.goal(), wanted) {
            (Goal::Outcome, Some(Of::Grundy)) => {
                return Err(no_grundy_values("play can repeat").into());
            }
            (Goal::Outcome, _) => Of::Outcome,
            _ => of,
        };
        Filler { moves, region, lengths: &lengths, first: &first, of }.fill(oracle)
    })
}

struct Filler<'a, 'g> {
    moves: &'a mut Moves<'g>,
    region: &'a Region,
    lengths: &'a [u64],
    /// The key of the first place.
    first: &'a [i64],
    of: Of,
}

impl Filler<'_, '_> {
    fn fill(&mut self, oracle: &mut dyn Oracle) -> Attempt<Table> {
        let (region, meter) = (self.region, self.moves.meter.clone());
        let last = self.key(&self.lengths.iter().map(|length| length - 1).collect::<Vec<_>>())?;
        let is_box = region
            .0
            .iter()
            .all(|axis| matches!(axis, Axis::Range(..) | Axis::Fixed(Field::Number(_))));
        let corner = |oracle: &mut dyn Oracle, key| {
            oracle.as_dense().and_then(|dense| dense.grid().cell(key))
        };
        if is_box && let Some((origin, _)) = corner(oracle, self.first).zip(corner(oracle, &last)) {
            // The solver's own cells serve, which halves the memory.
            if oracle.as_dense().is_some_and(|dense| !dense.is_complete()) {
                self.visit(oracle, &mut |_, _| Ok(()))?;
            }
            let method = oracle.method();
            let dense = oracle.as_dense().ok_or(Stop::Abandoned)?;
            let strides =
                region.ranges().map(|(variable, ..)| dense.grid().strides[variable]).collect();
            let (region, lengths) = (region.clone(), self.lengths.to_vec());
            return Ok(Table {
                region,
                lengths,
                of: self.of,
                method,
                conjectured: false,
                cells: dense.take_cells()?,
                origin,
                strides,
            });
        }
        let mut table = Table::blank(region, self.of, String::new(), &meter)?;
        self.visit(oracle, &mut |place, verdict| table.set(place, verdict))?;
        Ok(Table { method: oracle.method(), ..table })
    }

    fn key(&mut self, place: &[u64]) -> Result<Vec<i64>> {
        let (region, game) = (self.region, self.moves.game);
        if game.is_numeric() && !region.0.contains(&Axis::Default) {
            let mut key = self.first.to_vec();
            region
                .ranges()
                .zip(place)
                .for_each(|((variable, ..), &offset)| key[variable] += offset as i64);
            return Ok(key);
        }
        self.moves.evaluate(|evaluator| region.position(place, game, evaluator)?.key())
    }

    fn visit(
        &mut self,
        oracle: &mut dyn Oracle,
        found: &mut dyn FnMut(&[u64], Verdict) -> Result<()>,
    ) -> Attempt<()> {
        let (mut place, total) = (vec![0; self.lengths.len()], self.lengths.iter().product());
        for done in 0..total {
            if done % 1024 == 0 {
                self.moves.meter.progress(done, Some(total), "positions")?;
            }
            let key = self.key(&place)?;
            if self.moves.is_position(&key)? {
                found(&place, oracle.verdict(self.moves, &[&key])?)?;
            }
            advance(&mut place, self.lengths);
        }
        Ok(())
    }
}
