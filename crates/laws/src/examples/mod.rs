//! Positions of any game with their true values, to guess a law from and to test it on.
//!
//! A table will not do for lists, or for several numbers. So positions are drawn at random, ever larger,
//! for as long as a search can solve them.

mod draw;

use foldhash::HashSet;
use sprague_core::{Error, ErrorKind, MemoryClaim, Meter, Outcome, Quantity, Result, Work};
use sprague_engine::{Explorer, Verdict};
use sprague_rules::ir::Shape;
use sprague_rules::{Field, Game};

use crate::domain::Domain;
use crate::survey::Survey;
use draw::Given;
pub(crate) use draw::{Drawer, Size};

/// This many positions are drawn of each size, and there are this many sizes on each track.
const DRAWS_A_SIZE: usize = 40;
const SIZES: i32 = 20;
/// One position gets at most this fraction of its track's work.
const POSITION_SHARE: Work = 4;
/// A sweep runs one variable through this many values, and one draw in this many starts one.
const SWEEP_LENGTH: i64 = 128;
const DRAWS_A_SWEEP: i64 = 16;
/// A game of numbers starts with a whole cube of about this many positions, and of at most this side.
const SMALLEST_POSITIONS: f64 = 1500.0;
const LONGEST_SIDE: i64 = 64;
/// No list or text is drawn longer than this.
const LONGEST: i64 = 64;
/// The work of keeping one example, and its memory apart from its key.
const EXAMPLE_WORK: Work = 300;
const BYTES_AN_EXAMPLE: usize = 120;

/// The ways in which positions grow: in every way at once, mostly in length, and mostly in their items.
/// Each gives the size at some step, which is also given as a factor that grows by half each step.
const TRACKS: [fn(i64, i64) -> Size; 3] = [
    |step, factor| Size { length: 2 + step, item: 3 + step, number: 4 * factor, param: 3 + step },
    |step, factor| Size {
        length: 3 + 2 * factor,
        item: 2 + step / 4,
        number: 12 * factor,
        param: 4,
    },
    |step, factor| Size {
        length: 3 + step / 6,
        item: 5 * factor,
        number: 6 * factor,
        param: 3 * factor,
    },
];

/// A position, with its value.
pub(crate) struct Example {
    pub(crate) key: Vec<i64>,
    pub(crate) verdict: Verdict,
}

/// What examples are of: one quantity, at some positions of a game.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) game: &'a Game,
    pub(crate) survey: &'a Survey,
    pub(crate) quantity: Quantity,
    pub(crate) domain: &'a Domain,
}

/// Different examples, in the order in which they were found.
pub(crate) struct Examples {
    list: Vec<Example>,
    seen: HashSet<Vec<i64>>,
    /// How often positions have been drawn, which seeds the next draw.
    draws: u64,
    /// In a game of numbers, every position whose numbers are at most this is an example.
    pub(crate) complete_up_to: Option<i64>,
    /// Whether a draw is an example, and a position at which the rules fail is passed over.
    pub(crate) is_lenient: bool,
    bytes: usize,
    memory: MemoryClaim,
}

impl Examples {
    pub(crate) fn new(meter: &Meter) -> Self {
        let memory = meter.claim("the positions to guess from");
        Self {
            list: Vec::new(),
            seen: HashSet::default(),
            draws: 0,
            complete_up_to: None,
            is_lenient: false,
            bytes: 0,
            memory,
        }
    }

    pub(crate) fn all(&self) -> &[Example] {
        &self.list
    }

    /// Spends about `work` on drawing and solving positions that are new.
    ///
    /// It is an error if the rules fail at one, or if one is a draw, which no formula tells from a win.
    pub(crate) fn draw(&mut self, subject: Subject, work: Work, meter: &Meter) -> Result<()> {
        self.draws += 1;
        let Subject { game, survey, quantity, domain } = subject;
        let mut solver = Solver {
            explorer: Explorer::new(game, quantity, meter),
            drawer: Drawer::new(game, survey, domain, self.draws, meter),
            allowance: work / TRACKS.len() as Work / POSITION_SHARE,
            examples: self,
            meter,
        };
        if solver.examples.draws == 1 && game.is_numeric() {
            let complete = meter.attempt(work, || solver.add_smallest(game, &domain.defaults()))?;
            solver.examples.complete_up_to = complete.flatten();
        }
        for track in TRACKS {
            meter.attempt(work / TRACKS.len() as Work, || solver.follow(track, game))?;
        }
        Ok(())
    }

    /// Adds a position and its options, as far as `work` can solve them.
    pub(crate) fn add_around(
        &mut self,
        subject: Subject,
        key: &[i64],
        work: Work,
        meter: &Meter,
    ) -> Result<()> {
        let Subject { game, survey, quantity, domain } = subject;
        let mut solver = Solver {
            explorer: Explorer::new(game, quantity, meter),
            drawer: Drawer::new(game, survey, domain, 0, meter),
            allowance: work / POSITION_SHARE,
            examples: self,
            meter,
        };
        let add_all = || {
            solver.add(key)?;
            for option in solver.explorer.moves(key)?.into_iter().flatten() {
                if solver.drawer.allows(&option) {
                    solver.add(&option)?;
                }
            }
            Ok(())
        };
        meter.attempt(work, add_all).map(drop)
    }

    /// Adds an example, unless it is there already.
    pub(crate) fn insert(&mut self, key: &[i64], verdict: Verdict) -> Result<()> {
        if !self.seen.contains(key) {
            self.bytes += BYTES_AN_EXAMPLE + 2 * size_of_val(key);
            self.memory.resize(self.bytes as u64)?;
            self.seen.insert(key.to_vec());
            self.list.push(Example { key: key.to_vec(), verdict });
        }
        Ok(())
    }

    /// The examples from the smallest up, each with the number that `wanted` makes of its verdict.
    pub(crate) fn by_size(&self, wanted: impl Fn(Verdict) -> i64) -> Vec<(&[i64], i64)> {
        let mut all: Vec<_> =
            self.list.iter().map(|each| (&each.key[..], wanted(each.verdict))).collect();
        all.sort_by_cached_key(|&(key, _)| (size_of_key(key), key));
        all
    }
}

/// The sum of a key's words, which for a list counts its length too.
pub(crate) fn size_of_key(key: &[i64]) -> u128 {
    key.iter().map(|word| u128::from(word.unsigned_abs())).sum()
}

struct Solver<'a> {
    explorer: Explorer<'a>,
    drawer: Drawer<'a>,
    /// The work for one position.
    allowance: Work,
    examples: &'a mut Examples,
    meter: &'a Meter,
}

impl Solver<'_> {
    fn follow(&mut self, track: fn(i64, i64) -> Size, game: &Game) -> Result<()> {
        for step in 0..SIZES {
            let mut size = track(step.into(), 1.5f64.powi(step) as i64);
            size.length = size.length.min(LONGEST);
            for _ in 0..DRAWS_A_SIZE {
                let Some((given, key)) = self.drawer.position(size)? else { break };
                if self.add(&key)? {
                    self.add_losing_option(&key)?;
                    if self.drawer.one_in(DRAWS_A_SWEEP) {
                        self.sweep(given, game)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds a cube of positions, apart from the variables that have `defaults`. Returns the largest
    /// number in it, unless some position could not be solved.
    fn add_smallest(&mut self, game: &Game, defaults: &[usize]) -> Result<Option<i64>> {
        let free = (game.variables.len() - defaults.len()).max(1) as u32;
        let side = LONGEST_SIDE.min(SMALLEST_POSITIONS.powf(1.0 / f64::from(free)) as i64);
        let mut is_complete = game.is_natural();
        for mut digits in 0..side.pow(free) {
            let mut given = vec![None; game.variables.len()];
            for variable in (0..given.len()).filter(|variable| !defaults.contains(variable)) {
                given[variable] = Some(Field::Number((digits % side).into()));
                digits /= side;
            }
            if let Some(key) = self.drawer.key(given)? {
                is_complete &= self.add(&key)? || self.examples.seen.contains(&key);
            }
        }
        Ok(is_complete.then_some(side - 1))
    }

    /// Returns whether the position is new, and was solved.
    fn add(&mut self, key: &[i64]) -> Result<bool> {
        self.meter.spend(EXAMPLE_WORK)?;
        if self.examples.seen.contains(key) {
            return Ok(false);
        }
        let verdict = match self.explorer.verdict(key, self.allowance) {
            Err(error) if error.kind() == ErrorKind::Input && self.examples.is_lenient => None,
            verdict => verdict?,
        };
        let Some(verdict) = verdict else { return Ok(false) };
        if verdict == Verdict::Outcome(Outcome::Draw) && !self.examples.is_lenient {
            return Err(Error::out_of_reach(
                "some positions are draws, and no formula is sought for those",
            ));
        }
        self.examples.insert(key, verdict)?;
        Ok(true)
    }

    /// A loss is seldom met by chance, but every win has a move to one.
    fn add_losing_option(&mut self, key: &[i64]) -> Result<()> {
        for option in self.explorer.moves(key)?.into_iter().flatten() {
            self.meter.spend(EXAMPLE_WORK)?;
            if self.explorer.is_known_loss(&option)?
                && self.drawer.allows(&option)
                && self.add(&option)?
            {
                break;
            }
        }
        Ok(())
    }

    /// Lowers one number step by step, so that losses are met however far apart they lie.
    fn sweep(&mut self, mut given: Given, game: &Game) -> Result<()> {
        let can_vary =
            |&index: &usize| game.variables[index].shape == Shape::Number && given[index].is_some();
        let variables: Vec<usize> = (0..given.len()).filter(can_vary).collect();
        if variables.is_empty() {
            return Ok(());
        }
        let variable = self.drawer.pick(&variables);
        for _ in 0..SWEEP_LENGTH {
            match &mut given[variable] {
                Some(Field::Number(number)) if *number > 0.into() => *number -= 1,
                _ => break,
            }
            if let Some(key) = self.drawer.key(given.clone())? {
                self.add(&key)?;
            }
        }
        Ok(())
    }
}
