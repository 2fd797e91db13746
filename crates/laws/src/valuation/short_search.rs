//! Looking for good moves one by one, for as long as that takes only a moment.

use std::collections::HashSet;

use oorandom::Rand64;
use sprague_core::{Error, ErrorKind, Meter, Result, Work};
use sprague_engine::Move;
use sprague_rules::{Evaluator, Game, Parts, Position};

use crate::move_automata::sorted;

/// Each pass ends after this much work, which is about a quarter of a second. One part gets a fraction
/// of it, unless it is the only one.
const MOST_WORK: Work = 1 << 28;
const PART_SHARE: Work = 4;
/// The work of judging a move, and that for each word of what it leaves.
const MOVE_WORK: Work = 800;
const WORD_WORK: Work = 60;
/// This many items at the end of a loop are picked as often as all the others together.
const LAST_FEW: u64 = 3;

pub(super) struct ShortSearch<'a> {
    pub(super) game: &'a Game,
    /// The most moves to list.
    pub(super) listed: usize,
    pub(super) meter: &'a Meter,
}

/// How the moves of a part are gone through.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Walk {
    InOrder,
    /// The good moves of a long loop may all lie far along it, and this finds one if they are many.
    AtRandom,
}

/// The good moves that have been met.
#[derive(Default)]
struct Findings {
    moves: Vec<Move<Position>>,
    count: u64,
    /// Whether some move has not been judged.
    is_incomplete: bool,
}

impl ShortSearch<'_> {
    /// The first good moves from the parts in this `order`, and how many there are if all were judged.
    ///
    /// `is_good` is given a move's part, its gain and what it leaves. It fails where it cannot tell.
    pub(super) fn run(
        &self,
        parts: &[Position],
        order: &[usize],
        is_good: impl Fn(usize, i64, &[Position]) -> Result<bool>,
    ) -> Result<(Vec<Move<Position>>, Option<u64>)> {
        let mut findings = Findings::default();
        let is_whole = self.pass(parts, order, Walk::InOrder, &is_good, &mut findings)?;
        if !is_whole && findings.count == 0 && self.listed > 0 {
            self.pass(parts, order, Walk::AtRandom, &is_good, &mut findings)?;
        }
        findings.moves.sort_by_key(|each| each.part);
        Ok((findings.moves, is_whole.then_some(findings.count)))
    }

    /// Goes through the parts once. Returns whether every move was judged.
    fn pass(
        &self,
        parts: &[Position],
        order: &[usize],
        walk: Walk,
        is_good: &impl Fn(usize, i64, &[Position]) -> Result<bool>,
        findings: &mut Findings,
    ) -> Result<bool> {
        let allowance = if parts.len() == 1 { MOST_WORK } else { MOST_WORK / PART_SHARE };
        let search = || {
            for &index in order {
                let of_part = || self.search_part(index, &parts[index], walk, is_good, findings);
                let is_whole = match self.meter.attempt(allowance, of_part) {
                    Err(error) if error.is_about_budget() => return Err(error),
                    searched => matches!(searched, Ok(Some(()))),
                };
                findings.is_incomplete |= !is_whole;
                let enough = if walk == Walk::InOrder { self.listed } else { 1 };
                if findings.is_incomplete && findings.moves.len() >= enough {
                    break;
                }
            }
            Ok(())
        };
        match self.meter.attempt(MOST_WORK, search) {
            Err(error) if error.kind() == ErrorKind::OutOfWork => Err(error),
            // The verdict stands, though the search for its moves has passed a limit.
            searched => Ok(matches!(searched, Ok(Some(()))) && !findings.is_incomplete),
        }
    }

    fn search_part(
        &self,
        index: usize,
        part: &Position,
        walk: Walk,
        is_good: &impl Fn(usize, i64, &[Position]) -> Result<bool>,
        findings: &mut Findings,
    ) -> Result<()> {
        let Self { game, listed, meter } = *self;
        let key = part.key()?;
        meter.spend(MOVE_WORK + WORD_WORK * key.len() as Work)?;
        let fault_to_error = |fault: sprague_rules::Fault| {
            fault.limit().unwrap_or_else(|| Error::out_of_reach("the moves cannot be listed"))
        };
        let mut evaluator = Evaluator::new(game, meter);
        if evaluator.ending_at(&key).map_err(fault_to_error)?.is_some() {
            return Ok(());
        }
        let mut seen = HashSet::new();
        let judge = &mut |gain, parts: Parts| {
            let words: usize = parts.clone().map(<[i64]>::len).sum();
            meter.spend(MOVE_WORK + WORD_WORK * words as Work)?;
            let to: Vec<Position> = parts.map(|key| game.position_of(key)).collect();
            match is_good(index, gain, &to) {
                Ok(true) if seen.insert((gain, sorted(&to))) => {
                    findings.count += 1;
                    if findings.moves.len() < listed {
                        findings.moves.push(Move { part: index, to, gain, length: None });
                    }
                }
                Ok(_) => {}
                Err(error) if error.is_about_budget() => return Err(error),
                Err(_) => findings.is_incomplete = true,
            }
            if walk == Walk::AtRandom && findings.count > 0 {
                return Err(Error::out_of_reach("one move is enough"));
            }
            Ok(())
        };
        let mut random = Rand64::new(0);
        let walked = match walk {
            Walk::InOrder => evaluator.each_move(&key, judge),
            Walk::AtRandom => {
                evaluator.sample_moves(&key, &mut |end| pick(&mut random, end), judge)
            }
        };
        walked.map_err(fault_to_error)
    }
}

/// A number below `end`. Taking all, or all but one, is so often right that the last few are favoured.
fn pick(random: &mut Rand64, end: u64) -> u64 {
    let first = if random.rand_range(0..2) == 0 { end.saturating_sub(LAST_FEW) } else { 0 };
    random.rand_range(first..end)
}
