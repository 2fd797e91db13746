//! Saving the work on a heap game to a file, and going on from it.

mod file;
mod identity;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use sprague_core::wording::{escaped, quoted};
use sprague_core::{Error, Meter, Result};
use sprague_laws::quotient::QuotientSearch;
use sprague_prover::{CodeValues, HeapValues};

use super::Analysis;
use super::knowledge::Knowledge;
use file::{Contents, Section};

/// The time between two saves is a tenth of the time so far, within these bounds.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);
const LONGEST_INTERVAL: Duration = Duration::from_secs(60);
const INTERVAL_DIVISOR: u32 = 10;
/// It is also at least this many times as long as a save takes, since a table may have gigabytes.
const WORK_A_SAVE: u32 = 20;
/// The work can be saved between two steps. A step starts at this many heaps, and is halved or doubled so that
/// it takes about a quarter of the interval.
const FIRST_STEP: u64 = 16;
const STEPS_AN_INTERVAL: u32 = 4;

impl Analysis {
    /// Saves the work on a heap game in a file, and goes on from what that holds if it exists. This needs the
    /// `files` feature.
    ///
    /// Tables and laws then save every second at first and every minute later on, and again when they end for
    /// any reason. The file is replaced in one step, so it is whole whenever the process is killed.
    ///
    /// ```
    /// use sprague::{Analysis, Game, Ranges};
    ///
    /// let (folder, game) = (tempfile::tempdir()?, Game::from_code("0.6")?);
    /// for range in ["0..1000", "0..2000"] {
    ///     let mut analysis = Analysis::new(&game).with_checkpoint(folder.path().join("officers"))?;
    ///     analysis.summary(&Ranges::parse(&game, &[range])?, None)?;
    /// }
    /// assert!(Analysis::new(&Game::from_code("0.7")?).with_checkpoint(folder.path().join("officers")).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless the game is a subtraction game, an octal game or another code with a kernel. It is an error too if
    /// the file cannot be written, is damaged, or is not a checkpoint of this game. The file is then left as it is.
    pub fn with_checkpoint(mut self, path: impl AsRef<Path>) -> Result<Self> {
        let meter = self.begin();
        let knowledge = &mut self.context.knowledge;
        let mut checkpoint = Checkpoint::new(path.as_ref(), identity::of(&knowledge.game, &meter)?);
        match file::read(&checkpoint.path, &meter).map_err(|error| checkpoint.placed(error))? {
            Some(Contents { game, .. }) if game != checkpoint.game => {
                let (theirs, ours) = (quoted(&game), quoted(&checkpoint.game));
                return Err(checkpoint
                    .placed(Error::input(format!("it is of the game {theirs}, not {ours}"))));
            }
            Some(Contents { sections, .. }) => {
                checkpoint.heaps_saved = count_heaps(&sections);
                for section in sections {
                    knowledge.restore(section, &meter).map_err(|error| checkpoint.placed(error))?;
                }
            }
            // A place that cannot be written is found out before the work.
            None => checkpoint.write(Vec::new())?,
        }
        knowledge.checkpoint = Some(checkpoint);
        Ok(self)
    }
}

/// A file, and when it is next due to be saved.
#[derive(Debug)]
pub(super) struct Checkpoint {
    path: PathBuf,
    /// The [`identity`] of the game.
    game: String,
    heaps_saved: usize,
    opened: Instant,
    last_save: Instant,
    interval: Duration,
    heaps_a_step: u64,
}

impl Checkpoint {
    fn new(path: &Path, game: String) -> Self {
        let now = Instant::now();
        Self {
            path: path.to_owned(),
            game,
            heaps_saved: 0,
            opened: now,
            last_save: now,
            interval: SHORTEST_INTERVAL,
            heaps_a_step: FIRST_STEP,
        }
    }

    /// Fits the size of a step to the time that the last one took.
    fn adjust_step(&mut self, taken: Duration) {
        let wanted = self.interval / STEPS_AN_INTERVAL;
        if taken > wanted {
            self.heaps_a_step = self.heaps_a_step.div_ceil(2);
        } else if 2 * taken < wanted {
            self.heaps_a_step = self.heaps_a_step.saturating_mul(2);
        }
    }

    fn write(&mut self, sections: Vec<Section>) -> Result<()> {
        let (started, heaps) = (Instant::now(), count_heaps(&sections));
        let written = file::write(&self.path, &Contents { game: self.game.clone(), sections });
        written
            .map_err(|cause| self.placed(Error::input(format!("it cannot be written: {cause}"))))?;
        let usual =
            (self.opened.elapsed() / INTERVAL_DIVISOR).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        self.interval = usual.max(started.elapsed() * WORK_A_SAVE);
        (self.heaps_saved, self.last_save) = (heaps, Instant::now());
        Ok(())
    }

    fn placed(&self, error: Error) -> Error {
        error.within(&format!("the checkpoint {}", escaped(&self.path.to_string_lossy())))
    }
}

/// How many heaps the tables among the sections have.
fn count_heaps(sections: &[Section]) -> usize {
    let heaps = |section: &Section| match section {
        Section::Heaps(_, values) => values.len(),
        Section::Code(values) => values.len(),
        Section::Quotient(_) => 0,
    };
    sections.iter().map(heaps).sum()
}

impl Knowledge {
    pub(super) fn has_checkpoint(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Takes one of the steps of [`in_steps`](Self::in_steps), and saves if that is due.
    pub(super) fn take_step<T>(
        &mut self,
        step: impl FnOnce(&mut Self, u64) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let Some(checkpoint) = &self.checkpoint else { return step(self, u64::MAX) };
        let (started, most_heaps) = (Instant::now(), checkpoint.heaps_a_step);
        let result = step(self, most_heaps);
        let Some(checkpoint) = &mut self.checkpoint else { return result };
        if matches!(result, Ok(None)) {
            checkpoint.adjust_step(started.elapsed());
        }
        // A table that has passed the memory limit is about to be dropped.
        let is_last_chance = result.as_ref().is_err_and(Error::stops_one_method);
        if is_last_chance || checkpoint.last_save.elapsed() >= checkpoint.interval {
            self.save()?;
        }
        result
    }

    /// Saves the work, unless the file has it already.
    pub(super) fn save(&mut self) -> Result<()> {
        let Some(checkpoint) = &mut self.checkpoint else { return Ok(()) };
        let mut sections = Vec::new();
        for (&quantity, heaps) in &self.heaps {
            sections.push(Section::Heaps(quantity, Cow::Borrowed(heaps.sequence().start())));
        }
        sections.extend(
            self.code_values.iter().map(|heaps| Section::Code(Cow::Borrowed(heaps.values()))),
        );
        sections.extend(
            self.misere.quotient.iter().map(|search| Section::Quotient(search.to_numbers().into())),
        );
        // A table that was dropped or made afresh must not replace a longer one.
        let heaps = count_heaps(&sections);
        if heaps > checkpoint.heaps_saved
            || heaps == checkpoint.heaps_saved && self.misere.quotient.is_some()
        {
            checkpoint.write(sections)?;
        }
        Ok(())
    }

    fn restore(&mut self, section: Section, meter: &Meter) -> Result<()> {
        let does_not_fit = || Error::input("it is damaged: its values are not of this game");
        match section {
            Section::Heaps(quantity, values) => {
                let shape = self.shape(meter)?.ok_or_else(does_not_fit)?;
                let heaps = HeapValues::after(values.into_owned(), &shape, quantity, meter);
                self.heaps.insert(quantity, Arc::new(heaps.ok_or_else(does_not_fit)?));
            }
            Section::Code(values) => {
                let heaps = CodeValues::new(&self.game, values.into_owned(), meter);
                self.code_values = Some(Arc::new(heaps.ok_or_else(does_not_fit)?));
            }
            Section::Quotient(numbers) => {
                let search = QuotientSearch::from_numbers(&self.game, &numbers, meter)?;
                self.misere.quotient = Some(search.ok_or_else(does_not_fit)?);
            }
        }
        Ok(())
    }
}
