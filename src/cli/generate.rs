//! `sprague gen`: a contest problem's test data.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::failure::Failure;
use super::limits::Limits;
use super::messages::warn;
use super::output::{Output, unwritable};
use super::values::{ProblemName, number};

const EXAMPLES: &str = "\
Examples:
  sprague gen split-pairs --out data
  sprague gen P2964 --out data --seed 7 --count 50 --force";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Generate {
    /// The problem, by name or by number
    #[arg(ignore_case = true)]
    problem: ProblemName,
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
        let files = self.files();
        if !self.force {
            refuse_to_replace(&files)?;
        }
        fs::create_dir_all(&self.out).map_err(|cause| unwritable(&self.out, cause))?;

        let watch = limits.start(None);
        watch.catch_interrupt();
        let tests = self.problem.0.test_data(self.seed, self.count, watch.budget());
        for (files, test) in files.iter().zip(tests) {
            let test = test?;
            for (path, text) in [(&files.input, test.input()), (&files.answer, test.answer())] {
                self.write(path, text).map_err(|cause| unwritable(path, cause))?;
            }
        }
        drop(watch);

        self.warn_of_other_inputs(&files);
        Ok(self.report(&files, out)?)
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
            warn(&format!("the folder also holds other inputs, such as {}", other.display()));
        }
    }

    fn report(&self, files: &[TestFiles], out: &mut Output) -> io::Result<()> {
        let Self { count, seed, .. } = self;
        if self.json {
            let paths = |TestFiles { input, answer }: &TestFiles| json!({"input": input.to_string_lossy(), "answer": answer.to_string_lossy()});
            let tests: Vec<_> = files.iter().map(paths).collect();
            return writeln!(out, "{}", json!({"seed": seed, "tests": tests}));
        }
        let inputs = if *count == 1 { "input" } else { "inputs" };
        let folder = self.out.display();
        writeln!(out, "Wrote {count} {inputs} with answers to {folder} (seed {seed}).")
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        // A link is replaced, and not what it leads to.
        if self.force && path.symlink_metadata().is_ok() {
            fs::remove_file(path)?;
        }
        File::create_new(path)?.write_all(text.as_bytes())
    }
}

fn refuse_to_replace(files: &[TestFiles]) -> Result<(), Failure> {
    let mut paths = files.iter().flat_map(|test| [&test.input, &test.answer]);
    if let Some(path) = paths.find(|path| path.symlink_metadata().is_ok()) {
        let remedy = "nothing was written; choose another --out, or replace files with --force";
        return Err(Failure::usage(format!("{} exists, so {remedy}", path.display())));
    }
    Ok(())
}
