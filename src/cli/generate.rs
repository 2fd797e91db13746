//! `sprague gen`: a problem's test data.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use sprague::Evidence;
use sprague::contest::TestCase;
use sprague::report::{escaped, escaped_json};

use super::failure::Failure;
use super::files::{check_folder, draft};
use super::limits::Limits;
use super::messages::{warn, warn_all, warn_if_conjectured};
use super::output::{Output, unwritable};
use super::rules::{Rules, problem_or_game};
use super::values::number;
use super::watch::{Watch, hold_off_watchdog};

const EXAMPLES: &str = "\
Examples:
  sprague gen split-pairs --out data
  sprague gen P2964 --out data --seed 7 --count 50 --force
  sprague gen problem.game --out data";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(problem_or_game))]
pub(crate) struct Generate {
    #[command(flatten)]
    rules: Rules,
    /// The folder for 01.in, 01.out and so on; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many inputs to write
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = number(1..=1000u32))]
    count: u32,
    /// The same seed and count give the same files
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = number(0..=u64::MAX))]
    seed: u64,
    /// Replace files of the same names
    #[arg(long)]
    force: bool,
    /// Let a law that is only conjectured answer for large cases
    #[arg(long)]
    trust_conjecture: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Where one test is written.
struct TestFiles {
    input: PathBuf,
    answer: PathBuf,
}

impl Generate {
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let watch = limits.start(None);
        let files = self.files();
        let (mut evidence, mut shortfall) = (Evidence::Computed, None);
        if let Some(problem) = self.rules.problem() {
            self.write_all(
                &files,
                &mut problem.test_data(self.seed, self.count, watch.budget()),
                &watch,
            )?;
        } else {
            let statement = self
                .rules
                .load_statement(watch.budget(), "")?
                .with_conjectures_trusted(self.trust_conjecture);
            let mut tests = statement.test_data(self.seed, self.count)?;
            self.write_all(&files, &mut tests, &watch)?;
            (evidence, shortfall) = (tests.evidence(), tests.shortfall());
            watch.finish();
            warn_all(&tests.warnings());
        }
        drop(watch);

        warn_if_conjectured(evidence, "the answers");
        warn_all(shortfall.as_slice());
        self.warn_of_other_inputs(&files);
        Ok(self.report(&files, evidence, shortfall, out)?)
    }

    fn write_all(
        &self,
        files: &[TestFiles],
        tests: &mut impl Iterator<Item = sprague::Result<TestCase>>,
        watch: &Watch,
    ) -> Result<(), Failure> {
        for path in files.iter().flat_map(|test| [&test.input, &test.answer]) {
            self.check_free(path)?;
        }
        fs::create_dir_all(&self.out)
            .and_then(|()| check_folder(&self.out))
            .map_err(|cause| unwritable(&self.out, cause))?;
        watch.catch_interrupt();
        for (files, test) in files.iter().zip(tests) {
            let test = test?;
            self.write(files, test.input(), test.answer())?;
        }
        Ok(())
    }

    fn files(&self) -> Vec<TestFiles> {
        let width = self.count.to_string().len().max(2);
        let files = |number| TestFiles {
            input: self.out.join(format!("{number:0width$}.in")),
            answer: self.out.join(format!("{number:0width$}.out")),
        };
        (1..=self.count).map(files).collect()
    }

    /// A judge may take every input in the folder, so those of an earlier run are pointed out.
    fn warn_of_other_inputs(&self, files: &[TestFiles]) {
        let is_other_input = |path: &PathBuf| {
            path.extension().is_some_and(|extension| extension == "in")
                && !files.iter().any(|test| test.input == *path)
        };
        let Ok(entries) = fs::read_dir(&self.out) else { return };
        if let Some(other) =
            entries.flatten().map(|entry| entry.path()).filter(is_other_input).min()
        {
            warn(&format!("the folder also holds other inputs, such as {}", shown(&other)));
        }
    }

    fn report(
        &self,
        files: &[TestFiles],
        evidence: Evidence,
        shortfall: Option<String>,
        out: &mut Output,
    ) -> io::Result<()> {
        let Self { count, seed, .. } = self;
        if self.json {
            let paths = |TestFiles { input, answer }: &TestFiles| json!({"input": input.to_string_lossy(), "answer": answer.to_string_lossy()});
            let tests: Vec<_> = files.iter().map(paths).collect();
            let object = json!({"seed": seed, "tests": tests, "evidence": evidence.to_string(), "shortfall": shortfall});
            return writeln!(out, "{}", escaped_json(&object.to_string()));
        }
        let inputs = if *count == 1 { "input" } else { "inputs" };
        let folder = shown(&self.out);
        writeln!(out, "Wrote {count} {inputs} with answers to {folder} (seed {seed}).")
    }

    /// Fails if something has this name, and may not be replaced.
    fn check_free(&self, path: &Path) -> Result<(), Failure> {
        let Ok(found) = path.symlink_metadata() else { return Ok(()) };
        if !found.is_file() && !found.is_symlink() {
            return Err(unwritable(path, "that is not a regular file, so nothing was written"));
        }
        if !self.force {
            let remedy = "nothing was written; choose another --out, or replace files with --force";
            return Err(Failure::usage(format!("{} exists, so {remedy}", shown(path))));
        }
        Ok(())
    }

    /// Writes one test. Wherever this stops, no input is left without its own answer: an old input goes
    /// first, and the new one comes last.
    fn write(&self, files: &TestFiles, input: &str, answer: &str) -> Result<(), Failure> {
        let _hold = hold_off_watchdog();
        let mut drafts = Vec::new();
        for (path, text) in [(&files.answer, answer), (&files.input, input)] {
            drafts.push((
                path,
                draft(path, text.as_bytes()).map_err(|cause| unwritable(path, cause))?,
            ));
        }
        if self.force && files.input.symlink_metadata().is_ok() {
            fs::remove_file(&files.input).map_err(|cause| unwritable(&files.input, cause))?;
        }
        for (path, draft) in drafts {
            // A link is replaced, and not what it leads to.
            let placed =
                if self.force { draft.persist(path) } else { draft.persist_noclobber(path) };
            placed.map_err(|failure| unwritable(path, failure.error))?;
        }
        Ok(())
    }
}

fn shown(path: &Path) -> String {
    escaped(&path.to_string_lossy())
}
