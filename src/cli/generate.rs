//! `sprague gen`: a contest problem's test data.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;
use sprague_core::Error;
use sprague_core::wording::counted;

use super::failure::warn;
use super::limits::Limits;
use super::output::{self, Output};
use super::{Failure, number};
use crate::contest::Problem;

const EXAMPLES: &str = "\
Examples:
  sprague gen split-pairs --out data
  sprague gen P2964 --out data --seed 7 --count 50 --force";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Generate {
    /// The problem, by name or by number
    #[arg(ignore_case = true)]
    problem: Problem,
    /// The folder for 01.in, 01.out and so on; it is made if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many inputs to write
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = number(1..=1000))]
    count: u64,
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

impl Generate {
    pub(crate) fn run(self, limits: &Limits, out: &mut Output) -> Result<(), Failure> {
        let width = self.count.to_string().len().max(2);
        let paths = |i| ["in", "out"].map(|kind| self.out.join(format!("{i:0width$}.{kind}")));
        let tests: Vec<[PathBuf; 2]> = (1..=self.count).map(paths).collect();
        let is_taken = |path: &&PathBuf| !self.force && path.symlink_metadata().is_ok();
        if let Some(path) = tests.iter().flatten().find(is_taken) {
            let remedy = "nothing was written; choose another --out, or replace files with --force";
            return Err(Error::input(format!("{} exists, so {remedy}", path.display())).into());
        }
        fs::create_dir_all(&self.out).map_err(|cause| output::unwritable(&self.out, &cause))?;

        let watch = limits.start(None);
        watch.catch_interrupt();
        let inputs = self.problem.test_data(self.seed, self.count);
        for (done, (paths, input)) in (0..).zip(tests.iter().zip(inputs)) {
            watch.meter.progress(done, Some(self.count), "inputs")?;
            for (path, text) in paths.iter().zip([input.to_string(), input.answer()?]) {
                self.write(path, &text).map_err(|cause| output::unwritable(path, &cause))?;
            }
        }
        drop(watch);

        let is_stray = |path: &PathBuf| {
            path.extension().is_some_and(|kind| kind == "in")
                && !tests.iter().any(|[input, _]| input == path)
        };
        let entries = fs::read_dir(&self.out).into_iter().flatten().flatten();
        if let Some(stray) = entries.map(|entry| entry.path()).filter(is_stray).min() {
            warn(&format!("the folder also holds other inputs, such as {}", stray.display()));
        }
        if self.json {
            let test = |[input, answer]: &[PathBuf; 2]| json!({"input": input.to_string_lossy(), "answer": answer.to_string_lossy()});
            let tests: Vec<_> = tests.iter().map(test).collect();
            return Ok(output::json(out, &json!({"seed": self.seed, "tests": tests}))?);
        }
        let (inputs, folder) = (counted(self.count, "input"), self.out.display());
        Ok(writeln!(out, "Wrote {inputs} with answers to {folder} (seed {}).", self.seed)?)
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        // A link is replaced, and not what it leads to.
        if self.force && path.symlink_metadata().is_ok() {
            fs::remove_file(path)?;
        }
        File::create_new(path)?.write_all(text.as_bytes())
    }
}
