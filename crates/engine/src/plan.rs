//! Chooses among the solvers, by trying the cheap ones first.
//!
//! A tiny search settles small jobs with nothing compiled. After that a game of numbers gets a dense
//! table, over a box that doubles until play stays inside. Whenever the box is much larger than what
//! was asked for, a search is first given a fraction of its cost, in case play visits little of it.

use sprague_core::{Error, ErrorKind, Meter, Result};
use sprague_rules::{Game, Options, Play};

use crate::dense::{Grid, Side, Sweep, enlarge, probes};
use crate::fold::Goal;
use crate::oracle::{Attempt, Oracle, Stop};
use crate::search::{Allowance, Retrograde, Search, Space};
use crate::{Graph, Moves};

const TINY: Allowance = Allowance { positions: 1000, words: 50_000 };
/// A table of fewer moves than this is done before it could be compiled.
const MOVES_WORTH_COMPILING: u64 = 20_000;

/// Work that asks an oracle for verdicts. It is started afresh with each solver that is tried.
pub(crate) type Job<'j, G, T> = &'j mut dyn FnMut(&mut G, &mut dyn Oracle) -> Attempt<T>;

/// What kind of verdicts a job needs.
#[derive(Clone, Copy)]
pub(crate) struct Task {
    pub(crate) goal: Goal,
    /// Whether a position can be several parts or none.
    pub(crate) sums: bool,
}

impl Task {
    pub(crate) fn new(play: Play, has_grundy_values: bool, sums: bool, outcome_only: bool) -> Self {
        let goal = match play {
            Play::Scoring => Goal::Score,
            _ if has_grundy_values && (sums || !outcome_only) => Goal::Grundy,
            _ => Goal::Outcome,
        };
        Self { goal, sums }
    }

    fn whole_sums(self) -> bool {
        self.sums && self.goal != Goal::Grundy
    }

    fn search(self, play: Play, meter: &Meter) -> Search {
        Search::new(Space::new(self.whole_sums(), meter), self.goal, play, meter)
    }
}

/// Runs `job` on the positions in the box `asked`, if they are in one, and on what play reaches.
pub(crate) fn run<'g, T>(
    moves: &mut Moves<'g>,
    task: Task,
    asked: Option<(Vec<Side>, u64)>,
    job: Job<Moves<'g>, T>,
) -> Result<T> {
    let (game, meter) = (moves.game, moves.meter.clone());
    if !game.endings.is_empty() && game.is_numeric() {
        look_for_slips(game, &meter);
    }
    let mut attempt = match asked {
        Some((_, count)) if count > TINY.positions => Err(Stop::Abandoned),
        _ => job(moves, &mut task.search(game.play, &meter).within(TINY).thorough()),
    };
    if let (Err(Stop::Abandoned), Some((sides, count))) =
        (&attempt, asked.filter(|_| !task.whole_sums()))
    {
        attempt = by_table(moves, task, sides, count, job);
    }
    finish(attempt, moves, task, &meter, job)
}

/// Takes over from an attempt that may have stopped, with the solvers that work on any graph.
pub(crate) fn finish<G: Graph, T>(
    mut attempt: Attempt<T>,
    graph: &mut G,
    mut task: Task,
    meter: &Meter,
    job: Job<G, T>,
) -> Result<T> {
    loop {
        attempt = match attempt {
            Ok(answer) => return Ok(answer),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Cycle(position)) if task.goal == Goal::Score => {
                let remedy = "make every move use something up";
                return Err(Error::input(format!(
                    "play can come back to {position}, but a scoring game must end; {remedy}"
                )));
            }
            Err(Stop::Cycle(_)) => {
                job(graph, &mut Retrograde::new(Space::new(task.sums, meter), meter))
            }
            Err(stop) => {
                if matches!(stop, Stop::Ended) {
                    task.goal = Goal::Outcome;
                }
                let mut search = task.search(graph.play(), meter);
                job(graph, &mut search)
            }
        };
    }
}

fn by_table<'g, T>(
    moves: &mut Moves<'g>,
    task: Task,
    mut sides: Vec<Side>,
    asked: u64,
    job: Job<Moves<'g>, T>,
) -> Attempt<T> {
    let (game, meter) = (moves.game, moves.meter.clone());
    let sample = Sample::take(moves, &mut sides)?;
    let mut tried = TINY.positions;
    loop {
        let grid = Grid::new(sides.clone(), &sample.steps).ok_or(Stop::Abandoned)?;
        if grid.len / 16 > asked.max(4 * tried) {
            tried = grid.len / 16;
            let words =
                if crate::dense::has_lines(game, &grid, &meter) { grid.len } else { u64::MAX };
            match job(
                moves,
                &mut task.search(game.play, &meter).within(Allowance { positions: tried, words }),
            ) {
                Err(Stop::Abandoned) => {}
                Err(Stop::Failed(error)) if error.kind() == ErrorKind::MemoryLimit => {}
                attempt => return attempt,
            }
        }
        let compile = grid.len.saturating_mul(1 + sample.most_moves) > MOVES_WORTH_COMPILING;
        let sweep = Sweep::run(game, task.goal, grid, compile, &meter).map_err(Stop::from);
        match sweep.and_then(|mut sweep| job(moves, &mut sweep)) {
            Err(Stop::Escaped(key)) => enlarge(&mut sides, &key, game),
            // A search may need less of the game: less memory, or none of the positions that fail.
            Err(Stop::Failed(error)) if asked < 1 << 24 && !ends_all_work(&error) => {
                return Err(Stop::Abandoned);
            }
            attempt => return attempt,
        }
    }
}

/// Whether no other method could get past this error.
fn ends_all_work(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::Interrupted)
}

/// A few moves that play really makes, from which the box and its order are guessed.
struct Sample {
    steps: Vec<Vec<i64>>,
    most_moves: u64,
}

impl Sample {
    const WALK: usize = 12;
    const STEPS_A_POSITION: usize = 8;
    const MOST_WORDS: usize = 200_000;

    /// Walks a little way from the corners of the box, and grows it to hold what is met.
    fn take(moves: &mut Moves, sides: &mut [Side]) -> Result<Self> {
        let (mut sample, mut words) = (Self { steps: Vec::new(), most_moves: 0 }, 0);
        let mut options = Options::new(&moves.meter);
        for mut key in probes(sides) {
            for turn in 0..Self::WALK {
                match moves
                    .is_position(&key)
                    .and_then(|is| is.then(|| moves.expand(&key, &mut options)).transpose())
                {
                    Ok(Some(())) => {}
                    Err(error) if ends_all_work(&error) => return Err(error),
                    _ => break,
                }
                let count = options.iter().count();
                let picked = options
                    .iter()
                    .step_by(count.div_ceil(Self::STEPS_A_POSITION).max(1))
                    .chain(options.iter().last());
                let parts: Vec<&[i64]> =
                    picked.flat_map(|(_, parts)| parts).take(4 * Self::STEPS_A_POSITION).collect();
                for part in &parts {
                    enlarge(sides, part, moves.game);
                    sample.steps.push(
                        part.iter().zip(&key).map(|(to, from)| to.saturating_sub(*from)).collect(),
                    );
                }
                sample.most_moves = sample.most_moves.max(count as u64);
                words += options.words.len();
                match parts.iter().cycle().nth(turn) {
                    _ if words > Self::MOST_WORDS => return Ok(sample),
                    Some(next) => key = next.to_vec(),
                    None => break,
                }
            }
        }
        Ok(sample)
    }
}

/// Compiled rules drop a negative result in silence. That happens near zero, so the evaluator looks there.
fn look_for_slips(game: &Game, meter: &Meter) {
    let (mut evaluator, mut options) =
        (sprague_rules::Evaluator::new(game, meter), Options::new(meter));
    evaluator.allow(Some(20_000));
    for value in 0..16 {
        let key = vec![value; game.variables.len()];
        if evaluator.is_position(&key).is_ok_and(|is| is)
            && evaluator.try_expand(&key, &mut options).is_err()
            && evaluator.is_exhausted()
        {
            return;
        }
    }
}
