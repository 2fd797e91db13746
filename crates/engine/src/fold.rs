//! From the verdicts of a position's options to its own.

use sprague_core::{Error, ErrorKind, Nimber, Outcome, Result, Score};
use sprague_rules::Play;

/// What is known of a position, for the player about to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Its Grundy value.
    Grundy(Nimber),
    /// Only who wins.
    Outcome(Outcome),
    /// The totals of a scoring game.
    Score(Score),
}

impl Verdict {
    /// Who wins.
    #[inline]
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Grundy(value) => value.outcome(),
            Self::Outcome(outcome) => outcome,
            Self::Score(score) => score.outcome(),
        }
    }

    /// The Grundy value, if that is what is known.
    #[inline]
    pub fn grundy(self) -> Option<Nimber> {
        if let Self::Grundy(value) = self { Some(value) } else { None }
    }

    /// The totals, in a scoring game.
    pub fn score(self) -> Option<Score> {
        if let Self::Score(score) = self { Some(score) } else { None }
    }
}

/// Which kind of verdict is being computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Grundy,
    Outcome,
    Score,
}

/// A verdict as tables store it: a Grundy value plus one, or one of the outcomes below.
/// Zero is "not known", so a table starts out right without being written.
pub(crate) type Code = u64;
pub(crate) const LOSS: Code = 1;
pub(crate) const WIN: Code = 2;
pub(crate) const DRAW: Code = 3;

pub(crate) fn outcome_code(outcome: Outcome) -> Code {
    match outcome {
        Outcome::Loss => LOSS,
        Outcome::Win => WIN,
        Outcome::Draw => DRAW,
    }
}

impl Goal {
    /// The verdict of a code that is not zero. Scores have no codes.
    #[inline]
    pub(crate) fn verdict(self, code: Code) -> Verdict {
        match (self, code) {
            (Self::Grundy, _) => Verdict::Grundy(Nimber::new(code - 1)),
            (_, LOSS) => Verdict::Outcome(Outcome::Loss),
            (_, WIN) => Verdict::Outcome(Outcome::Win),
            _ => Verdict::Outcome(Outcome::Draw),
        }
    }
}

/// The outcome of a position whose options' codes are the bits of `mask`.
#[inline]
pub(crate) fn outcome_of_options(mask: u64, play: Play) -> Code {
    match mask {
        0 if play == Play::Misere => WIN,
        _ if mask & 1 << LOSS != 0 => WIN,
        _ if mask & 1 << DRAW != 0 => DRAW,
        _ => LOSS,
    }
}

/// The mover's totals after collecting `gain` and leaving a position worth `reply`.
pub fn score_after(gain: i64, reply: Score) -> Result<Score> {
    // Tables keep the least 64-bit number for "not known".
    let first = gain.checked_add(reply.second()).filter(|&first| first != i64::MIN);
    let first =
        first.ok_or_else(|| Error::new(ErrorKind::OutOfReach, "a total overflows 64 bits"))?;
    Ok(Score::new(first, reply.first()))
}

/// The better of two scores for the mover: by the lead, and then by the mover's own total.
#[inline]
pub fn better(best: Option<Score>, score: Score) -> Option<Score> {
    let merit =
        |score: &Score| (i128::from(score.first()) - i128::from(score.second()), score.first());
    best.into_iter().chain([score]).max_by_key(merit)
}

/// A set of codes that is emptied in constant time: a code is in it if it bears the latest stamp.
#[derive(Debug, Default)]
pub(crate) struct Stamps {
    pub(crate) marks: Vec<u32>,
    pub(crate) stamp: u32,
}

impl Stamps {
    #[inline]
    pub(crate) fn clear(&mut self) {
        if self.stamp == u32::MAX {
            self.marks.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    /// The memory that it holds once it has [room](Self::make_room) for this code.
    #[cfg(feature = "jit")]
    pub(crate) fn bytes_for(code: Code) -> u64 {
        (code + 1).next_power_of_two() * size_of::<u32>() as u64
    }

    pub(crate) fn make_room(&mut self, code: Code) {
        if code as usize >= self.marks.len() {
            self.marks.resize((code as usize + 1).next_power_of_two(), 0);
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, code: Code) {
        self.make_room(code);
        self.marks[code as usize] = self.stamp;
    }

    #[inline]
    pub(crate) fn contains(&self, code: Code) -> bool {
        self.marks.get(code as usize) == Some(&self.stamp)
    }

    /// The code of the mex.
    #[inline(always)]
    pub(crate) fn first_missing(&self) -> Code {
        // A wide read must wait for the marks that were just written, so the first few are read one by one.
        const READ_SINGLY: usize = 8;
        let Some([_unknown, first @ ..]) = self.marks.first_chunk::<{ 1 + READ_SINGLY }>() else {
            return self.first_missing_from(1);
        };
        match first.iter().position(|&mark| mark != self.stamp) {
            Some(missing) => 1 + missing as Code,
            None => self.first_missing_from(1 + READ_SINGLY),
        }
    }

    /// The first code from `least` on that is missing. The marks are read eight at a time, since where a long
    /// loop ends is hard to predict.
    fn first_missing_from(&self, least: usize) -> Code {
        // Each mark of a chunk becomes one bit of a byte.
        const CHUNK: usize = u8::BITS as usize;
        let marks = self.marks.get(least..).unwrap_or_default();
        let (chunks, rest) = marks.as_chunks::<CHUNK>();
        for (start, chunk) in (least as Code..).step_by(CHUNK).zip(chunks) {
            let present = chunk
                .iter()
                .zip(0..)
                .fold(0u8, |bits, (&mark, i)| bits | u8::from(mark == self.stamp) << i);
            if present != u8::MAX {
                return start + Code::from(present.trailing_ones());
            }
        }
        let present = rest.iter().take_while(|&&mark| mark == self.stamp).count();
        (least + CHUNK * chunks.len() + present) as Code
    }
}

/// The plain fold, an option at a time.
#[derive(Debug)]
pub(crate) struct Fold {
    goal: Goal,
    play: Play,
    values: Stamps,
    outcomes: u64,
    best: Option<Score>,
}

impl Fold {
    pub(crate) fn new(goal: Goal, play: Play) -> Self {
        Self { goal, play, values: Stamps::default(), outcomes: 0, best: None }
    }

    pub(crate) fn start(&mut self) {
        self.values.clear();
        (self.outcomes, self.best) = (0, None);
    }

    #[inline]
    pub(crate) fn add(&mut self, gain: i64, option: Verdict) -> Result<()> {
        match option {
            Verdict::Grundy(value) => {
                self.values.insert(value.get() + 1);
            }
            Verdict::Outcome(outcome) => self.outcomes |= 1 << outcome_code(outcome),
            Verdict::Score(reply) => self.best = better(self.best, score_after(gain, reply)?),
        }
        Ok(())
    }

    /// Whether an outcome is a win, whatever options are still to come.
    pub(crate) fn has_losing_option(&self) -> bool {
        self.outcomes & 1 << LOSS != 0
    }

    pub(crate) fn finish(&self) -> Verdict {
        match self.goal {
            Goal::Grundy => self.goal.verdict(self.values.first_missing()),
            Goal::Outcome => self.goal.verdict(outcome_of_options(self.outcomes, self.play)),
            Goal::Score => Verdict::Score(self.best.unwrap_or_default()),
        }
    }
}
