//! Memoised depth-first search, on a stack of its own so that play may be millions of moves deep.

use sprague_core::{MemoryClaim, Meter, Nimber, Result, Score, Work};
use sprague_rules::Play;

use super::keys::{ID_LIMIT, Id};
use super::space::Space;
use crate::fold::{Code, Fold, Goal, LOSS, Verdict, WIN, outcome_code};
use crate::graph::Graph;
use crate::oracle::{Attempt, Oracle, Stop, Task};

const UNSEEN: u32 = 0;
/// On the current line of play.
const OPEN: u32 = u32::MAX;
/// Marks a part that has another after it in the same move.
const MORE: Id = ID_LIMIT;
const WORDS_BETWEEN_REPORTS: u64 = 1 << 16;
/// The work of listing one word of a move, of looking a part up, and of storing a new state.
const WORD_WORK: Work = 6;
const PART_WORK: Work = 30;
const STATE_WORK: Work = 400;
/// Opening a state counts as this many words, besides those of its moves.
const WORDS_A_STATE: u64 = 8;

/// How large a short search may grow.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub(crate) positions: u64,
    pub(crate) words: u64,
}

pub(crate) struct Search {
    space: Space,
    goal: Goal,
    /// Whether an outcome is settled by the first winning move.
    hurry: bool,
    allowance: Allowance,
    /// For each state: `UNSEEN`, `OPEN` or its code. A score has the code 1, and is kept apart.
    codes: Vec<u32>,
    scores: Vec<Score>,
    line: Vec<Frame>,
    /// The parts that the moves of every open state leave, and in a scoring game their gains.
    parts: Vec<Id>,
    gains: Vec<i64>,
    fold: Fold,
    /// Whether a verdict is being looked for, or the last look was stopped by an error.
    is_busy: bool,
    words: u64,
    next_report: u64,
    claim: MemoryClaim,
    meter: Meter,
}

struct Frame {
    state: Id,
    /// Whether one of its moves leaves nothing.
    can_vanish: bool,
    /// Where its parts start, and the first of them that may still lack a verdict.
    start: usize,
    next: usize,
}

impl Search {
    pub(crate) fn new(task: Task, play: Play, meter: &Meter) -> Self {
        let goal = task.goal;
        Self {
            space: Space::new(task.needs_whole_sums(), meter),
            goal,
            hurry: goal == Goal::Outcome,
            allowance: Allowance { positions: u64::MAX, words: u64::MAX },
            codes: Vec::new(),
            scores: Vec::new(),
            line: Vec::new(),
            parts: Vec::new(),
            gains: Vec::new(),
            fold: Fold::new(goal, play),
            is_busy: false,
            words: 0,
            next_report: 0,
            claim: meter.claim("the search"),
            meter: meter.clone(),
        }
    }

    /// Gives up past `allowance`.
    pub(crate) fn within(self, allowance: Allowance) -> Self {
        Self { allowance, ..self }
    }

    /// Visits every reachable position, so that no cycle and no error in the rules goes unseen.
    pub(crate) fn thorough(self) -> Self {
        Self { hurry: false, ..self }
    }

    /// How many positions it has met.
    pub(crate) fn visited(&self) -> u64 {
        self.space.states.len() as u64
    }

    /// Whether it has finished all that it was asked, and so can be asked more.
    pub(crate) fn is_at_rest(&self) -> bool {
        !self.is_busy
    }

    /// Forgets the line of play on which it ran out of work. The verdicts that it has are kept.
    pub(crate) fn leave_line_of_play(&mut self) {
        for frame in self.line.drain(..) {
            self.codes[frame.state as usize] = UNSEEN;
        }
        self.parts.clear();
        self.gains.clear();
    }

    /// The verdict of a part, if it has been found. No line of play may be open.
    pub(crate) fn recall(&mut self, graph: &mut dyn Graph, key: &[i64]) -> Result<Option<Verdict>> {
        let state = self.space.state(graph, &[key])?;
        self.cover_new_states()?;
        Ok((self.codes[state as usize] != UNSEEN).then(|| self.known(state)))
    }

    #[inline]
    fn known(&self, state: Id) -> Verdict {
        match self.goal {
            Goal::Score => Verdict::Score(self.scores[state as usize]),
            goal => goal.verdict(self.codes[state as usize].into()),
        }
    }

    fn settle(&mut self, state: Id, verdict: Verdict) {
        self.codes[state as usize] = match verdict {
            Verdict::Grundy(value) => value.get() as u32 + 1,
            Verdict::Outcome(outcome) => outcome_code(outcome) as u32,
            Verdict::Score(score) => {
                self.scores[state as usize] = score;
                1
            }
        };
    }

    fn cover_new_states(&mut self) -> Result<()> {
        let (count, more) = (self.space.states.len(), self.space.states.len() - self.codes.len());
        self.claim.reserve(&mut self.codes, more)?;
        self.codes.resize(count, UNSEEN);
        if self.goal == Goal::Score {
            self.claim.reserve(&mut self.scores, more)?;
            self.scores.resize(count, Score::default());
        }
        Ok(())
    }

    /// Puts a state on the line of play, unless it can be settled at once.
    fn open(&mut self, graph: &mut dyn Graph, state: Id) -> Attempt<()> {
        if let Some(outcome) = self.space.expand(graph, state)? {
            if self.goal == Goal::Grundy {
                return Err(Stop::Ended);
            }
            self.settle(state, Verdict::Outcome(outcome));
            return Ok(());
        }
        if let Some(payoff) = self.space.payoff(graph)? {
            self.settle(state, Verdict::Score(Score::new(payoff, 0)));
            return Ok(());
        }
        let Space { states, options, .. } = &mut self.space;
        let words = WORDS_A_STATE + options.words.len() as u64;
        self.words += words;
        if self.words > self.allowance.words {
            return Err(Stop::Abandoned);
        }
        self.meter.spend(WORD_WORK * words)?;
        if self.words >= self.next_report {
            self.next_report = self.words + WORDS_BETWEEN_REPORTS;
            self.meter.progress(states.len() as u64, None, "positions")?;
        }
        let mut frame =
            Frame { state, can_vanish: false, start: self.parts.len(), next: self.parts.len() };
        for (gain, parts) in options.iter() {
            let (before, states_before) = (self.parts.len(), states.len());
            for key in parts {
                self.claim.push(&mut self.parts, states.id(key)? | MORE)?;
            }
            match self.parts[before..].last_mut() {
                Some(last) => *last ^= MORE,
                None => frame.can_vanish = true,
            }
            if self.goal == Goal::Score {
                self.claim.push(&mut self.gains, gain)?;
            }
            if states.len() as u64 > self.allowance.positions {
                return Err(Stop::Abandoned);
            }
            let (new_parts, new_states) = (self.parts.len() - before, states.len() - states_before);
            self.meter.spend(PART_WORK * new_parts as Work + STATE_WORK * new_states as Work)?;
        }
        self.cover_new_states()?;
        self.codes[state as usize] = OPEN;
        let loses = |&part: &Id| Code::from(self.codes[part as usize]) == LOSS;
        if self.hurry
            && let Some(i) = self.parts[frame.start..].iter().position(loses)
        {
            frame.next += i;
        }
        Ok(self.claim.push(&mut self.line, frame)?)
    }

    /// Takes the last state off the line of play. Unless it is `won`, its options all have verdicts.
    fn close(&mut self, won: bool) -> Result<()> {
        let Some(Frame { state, can_vanish, start, .. }) = self.line.pop() else { return Ok(()) };
        self.fold.start();
        let mut sum = Nimber::default();
        if can_vanish {
            self.fold.add(0, Verdict::Grundy(sum))?;
        }
        let end = if won { start } else { self.parts.len() };
        for at in start..end {
            match self.known(self.parts[at] & !MORE) {
                Verdict::Grundy(value) if self.parts[at] & MORE != 0 => sum = sum + value,
                Verdict::Grundy(value) => {
                    self.fold.add(0, Verdict::Grundy(std::mem::take(&mut sum) + value))?
                }
                verdict => self.fold.add(self.gains.get(at).copied().unwrap_or(0), verdict)?,
            }
        }
        self.settle(state, if won { self.goal.verdict(WIN) } else { self.fold.finish() });
        self.parts.truncate(start);
        self.gains.truncate(start);
        Ok(())
    }
}

impl Oracle for Search {
    fn goal(&self) -> Goal {
        self.goal
    }

    fn verdict(&mut self, graph: &mut dyn Graph, parts: &[&[i64]]) -> Attempt<Verdict> {
        self.is_busy = true;
        let root = self.space.state(graph, parts)?;
        self.cover_new_states()?;
        if self.codes[root as usize] == UNSEEN {
            self.open(graph, root)?;
        }
        while let Some(frame) = self.line.last_mut() {
            let code = |part: Id| self.codes[(part & !MORE) as usize];
            let decisive = |code: u32| {
                code == UNSEEN || code == OPEN || self.hurry && Code::from(code) == LOSS
            };
            let Some(skipped) =
                self.parts[frame.next..].iter().position(|&part| decisive(code(part)))
            else {
                self.close(false)?;
                continue;
            };
            frame.next += skipped;
            let part = self.parts[frame.next] & !MORE;
            match code(part) {
                UNSEEN => self.open(graph, part)?,
                OPEN => return Err(Stop::Cycle(self.space.describe(graph, part))),
                _ => self.close(true)?,
            }
        }
        self.is_busy = false;
        Ok(self.known(root))
    }

    fn method(&self) -> String {
        format!("a search of {}", self.space.extent())
    }
}
