//! A table of outcomes, made by striking out the positions that move to each loss.
//!
//! Positions are taken in the order of a ranking, so one that has not been struck out when its turn comes
//! has no move to a loss. The automaton of the moves lists the positions that lead to it. Where losses are
//! rare and moves are many, that is far less work than going through the moves from every position.

use sprague_automata::{Dfa, Formula, Linear, Numeration, Var};
use sprague_core::{Error, MemoryClaim, Meter, Outcome, Result, Work};
use sprague_prover::{Model, Ranking};
use sprague_rules::{Game, Play};

use crate::sample::{LOSS, WIN};

const BINARY: Numeration = Numeration::BINARY;
/// The variables of the position that a move leaves start here, far above any that rules need.
const FIRST_OPTION_VAR: Var = 1 << 27;
/// The ranks of a position are packed into one number, with this many bits for each.
const BITS_A_RANK: usize = 32;
const MOST_RANKS: usize = 3;
/// The work of ranking and sorting one position, and that of trying one letter in a run.
const POSITION_WORK: Work = 60;
const LETTER_WORK: Work = 3;

/// The automata of a game whose moves each leave one part.
pub(crate) struct Sieve {
    variables: usize,
    ranking: Ranking,
    positions: Dfa,
    /// The positions that lose unless they have a move to a loss.
    may_lose: Dfa,
    /// Its tracks are a position, and then one that it moves to.
    moves: Dfa,
}

/// The outcomes in a box, with the last variable running fastest.
pub(crate) struct Sifted {
    cells: Vec<Cell>,
    strides: Vec<usize>,
    _memory: MemoryClaim,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    NoPosition,
    Win,
    /// Until its turn comes, it is only not known to win.
    Loss,
}

fn does_not_apply() -> Error {
    Error::out_of_reach("the table cannot be made by a sieve")
}

impl Sifted {
    /// The outcome at a place in the box. `None` if that is no position.
    pub(crate) fn get(&self, place: &[u64]) -> Option<u32> {
        let offsets = place.iter().zip(&self.strides).map(|(&at, stride)| at as usize * stride);
        match self.cells[offsets.sum::<usize>()] {
            Cell::NoPosition => None,
            Cell::Win => Some(WIN),
            Cell::Loss => Some(LOSS),
        }
    }
}

impl Sieve {
    /// `ranking` must be one that every move lowers, of rules that never fail.
    pub(crate) fn new(game: &Game, ranking: &Ranking, meter: &Meter) -> Result<Self> {
        let model = Model::new(game, BINARY, meter)?;
        let option: Vec<Var> = (FIRST_OPTION_VAR..).take(model.position.len()).collect();
        let mut ways = Vec::new();
        for each in &model.moves {
            let ([part], None) = (&each.parts[..], each.range) else {
                return Err(does_not_apply());
            };
            let is_same = |(&own, &named): (&Var, &Var)| {
                Formula::Zero(Linear { terms: [(own, 1), (named, -1)].into(), constant: 0 })
            };
            let conditions =
                each.conditions.iter().cloned().chain(part.iter().zip(&option).map(is_same));
            ways.push(Formula::Exists(each.fresh.clone(), conditions.collect()));
        }
        let moves = on_tracks(Formula::Any(ways), &[&model.position[..], &option].concat(), meter)?;

        let ends_as = |outcome| {
            let endings = model.endings.iter().filter(|(_, own)| *own == outcome);
            Formula::Any(endings.map(|(holds, _)| holds.clone()).collect())
        };
        let mut may_lose = vec![model.domain.clone(), !ends_as(Outcome::Win)];
        if game.play == Play::Misere {
            let has_move =
                Formula::Exists(option, vec![Formula::of_automaton(moves.clone().into())]);
            may_lose.push(Formula::Any(vec![has_move, ends_as(Outcome::Loss)]));
        }
        Ok(Self {
            variables: model.position.len(),
            ranking: ranking.clone(),
            positions: on_tracks(model.domain.clone(), &model.position, meter)?,
            may_lose: on_tracks(Formula::All(may_lose), &model.position, meter)?,
            moves,
        })
    }

    /// The outcomes of the positions whose numbers are below `side`, a power of two. `lengths` is the box
    /// that holds them. It is an error if a move leads out of it.
    pub(crate) fn sift(&self, side: u64, lengths: &[u64], meter: &Meter) -> Result<Sifted> {
        if !side.is_power_of_two()
            || self.ranking.0.len() > MOST_RANKS
            || self.escapes(side, meter)?
        {
            return Err(does_not_apply());
        }
        let count = lengths.iter().product::<u64>() as usize;
        let mut memory = meter.claim("a table to guess from");
        memory.resize((count * (size_of::<Cell>() + size_of::<u128>())) as u64)?;
        let stride = |axis: usize| lengths[axis + 1..].iter().product::<u64>() as usize;
        let strides: Vec<usize> = (0..lengths.len()).map(stride).collect();
        let places = side.ilog2() as usize;
        let mut cells = vec![Cell::NoPosition; count];
        for (dfa, cell) in [(&self.positions, Cell::Win), (&self.may_lose, Cell::Loss)] {
            Painter::new(dfa, &strides, places).paint(&[], cell, &mut cells, meter)?;
        }

        let key_of = |cell: usize, key: &mut Vec<u64>| {
            key.clear();
            key.extend(
                strides.iter().zip(lengths).map(|(stride, length)| (cell / stride) as u64 % length),
            );
        };
        let mut key = Vec::new();
        // Each item has a position's ranks, and below them its cell.
        let mut order: Vec<u128> = Vec::with_capacity(count);
        for cell in (0..count).filter(|&cell| cells[cell] == Cell::Loss) {
            meter.spend(POSITION_WORK)?;
            key_of(cell, &mut key);
            order.push(self.packed_ranks(&mut key)? << BITS_A_RANK | cell as u128);
        }
        order.sort_unstable();
        let mut painter = Painter::new(&self.moves, &strides, places);
        for cell in order.into_iter().map(|item| item as u32 as usize) {
            if cells[cell] == Cell::Loss {
                key_of(cell, &mut key);
                painter.paint(&key, Cell::Win, &mut cells, meter)?;
            }
        }
        memory.resize(size_of_val(&cells[..]) as u64)?;
        Ok(Sifted { cells, strides, _memory: memory })
    }

    /// Whether some move leads from a position whose numbers are below `side` to one whose are not.
    fn escapes(&self, side: u64, meter: &Meter) -> Result<bool> {
        let are_below = |vars: &[Var]| {
            let room = |&var| Linear { terms: [(var, -1)].into(), constant: i128::from(side) - 1 };
            Formula::All(vars.iter().map(room).map(Formula::Natural).collect())
        };
        let (position, option) = self.moves.tracks.split_at(self.variables);
        let is_move = Formula::of_automaton(self.moves.clone().into());
        Formula::All(vec![is_move, are_below(position), !are_below(option)])
            .is_satisfiable(BINARY, meter)
    }

    /// A number that each move lowers. The position's numbers in rising order are added to `key`.
    fn packed_ranks(&self, key: &mut Vec<u64>) -> Result<u128> {
        key.extend_from_within(..);
        key[self.variables..].sort_unstable();
        let mut packed = 0;
        for sum in &self.ranking.0 {
            let terms =
                sum.terms.iter().map(|(&var, weight)| weight * i128::from(key[var as usize]));
            let rank = (sum.constant + terms.sum::<i128>() + 1).max(0);
            let rank = u32::try_from(rank).map_err(|_| does_not_apply())?;
            packed = packed << BITS_A_RANK | u128::from(rank);
        }
        Ok(packed)
    }
}

/// The automaton of a formula, with a track for each of these variables, used or not.
fn on_tracks(formula: Formula, tracks: &[Var], meter: &Meter) -> Result<Dfa> {
    let has_tracks = tracks.iter().map(|&var| Formula::Natural(Linear::var(var)));
    Formula::All(has_tracks.chain([formula]).collect()).automaton(BINARY, meter)
}

/// Sets the cell of each position that an automaton accepts, when its later tracks are given.
struct Painter<'a> {
    dfa: &'a Dfa,
    /// For each letter of a position, how many cells it moves on if it is in the lowest place.
    offsets: Vec<usize>,
    /// For each place, what the given numbers add to the letter.
    given: Vec<usize>,
    /// For each place and state, the last run in which it was found to lead to nothing that is accepted.
    dead_in_run: Vec<u32>,
    run: u32,
    letters_tried: Work,
}

impl<'a> Painter<'a> {
    fn new(dfa: &'a Dfa, strides: &[usize], places: usize) -> Self {
        let offset = |letter: usize| {
            strides.iter().enumerate().map(|(track, stride)| (letter >> track & 1) * stride).sum()
        };
        Self {
            dfa,
            offsets: (0..1 << strides.len()).map(offset).collect(),
            given: vec![0; places],
            dead_in_run: vec![0; (places + 1) * dfa.states()],
            run: 0,
            letters_tried: 0,
        }
    }

    fn paint(
        &mut self,
        given: &[u64],
        paint: Cell,
        cells: &mut [Cell],
        meter: &Meter,
    ) -> Result<()> {
        for (place, letter) in self.given.iter_mut().enumerate() {
            let digits = given.iter().rfold(0, |high, number| 2 * high + (number >> place & 1));
            *letter = digits as usize * self.offsets.len();
        }
        self.run += 1;
        self.follow(0, 0, 0, &mut |cell| cells[cell] = paint);
        meter.spend(LETTER_WORK * std::mem::take(&mut self.letters_tried))
    }

    /// Goes on from a state, with the low places at `cell`. Returns whether anything was accepted.
    fn follow(
        &mut self,
        place: usize,
        state: usize,
        cell: usize,
        found: &mut impl FnMut(usize),
    ) -> bool {
        if place == self.given.len() {
            let accepts = self.dfa.is_accepting(state);
            if accepts {
                found(cell);
            }
            return accepts;
        }
        let (dfa, mut accepts) = (self.dfa, false);
        self.letters_tried += self.offsets.len() as Work;
        for letter in 0..self.offsets.len() {
            let next = dfa.row(state)[self.given[place] + letter] as usize;
            let index = (place + 1) * dfa.states() + next;
            if self.dead_in_run[index] == self.run {
                continue;
            }
            if self.follow(place + 1, next, cell + (self.offsets[letter] << place), found) {
                accepts = true;
            } else {
                self.dead_in_run[index] = self.run;
            }
        }
        accepts
    }
}
