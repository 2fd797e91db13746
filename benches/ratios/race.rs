//! Runs two programs in turn, and compares their times.

use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use sprague_core::wording::bytes;
use wait4::Wait4;

/// Each job is repeated for about this long, within these counts.
const SECONDS_A_JOB: f64 = 4.0;
const ROUNDS: std::ops::RangeInclusive<usize> = 3..=201;

/// A program with its arguments and input.
#[derive(Clone)]
pub(crate) struct Runner {
    program: PathBuf,
    arguments: Vec<String>,
    input: Option<PathBuf>,
}

struct Lap {
    seconds: f64,
    memory: u64,
    output: String,
}

impl Runner {
    pub(crate) fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), arguments: Vec::new(), input: None }
    }

    pub(crate) fn sprague(arguments: &[&str]) -> Self {
        Self::new(env!("CARGO_BIN_EXE_sprague")).with(arguments)
    }

    /// Compiles a file of `benches/baselines` with `g++ -O2`.
    pub(crate) fn baseline(name: &str) -> Self {
        let source =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/baselines/{name}.cpp"));
        let program = scratch(name);
        let status = Command::new("g++")
            .args(["-O2", "-std=c++17", "-o"])
            .args([&program, &source])
            .status();
        assert!(status.expect("the baselines need g++").success(), "{name} did not compile");
        Self::new(program)
    }

    pub(crate) fn with(mut self, arguments: &[&str]) -> Self {
        self.arguments.extend(arguments.iter().map(ToString::to_string));
        self
    }

    pub(crate) fn reading(self, input: &Path) -> Self {
        Self { input: Some(input.to_owned()), ..self }
    }

    fn lap(&self) -> Lap {
        let input =
            self.input.as_ref().map_or(Stdio::null(), |path| File::open(path).unwrap().into());
        let mut command = Command::new(&self.program);
        // Cargo's library path would make every start slower than a user's.
        command.args(&self.arguments).env_remove("LD_LIBRARY_PATH");
        command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::null());
        let (started, mut output) = (Instant::now(), String::new());
        let mut child = command.spawn().unwrap();
        child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
        let usage = child.wait4().unwrap();
        let seconds = started.elapsed().as_secs_f64();
        assert!(usage.status.success(), "{command:?} failed");
        Lap { seconds, memory: usage.rusage.maxrss, output }
    }
}

fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ratios");
    fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

/// Writes an input file: a header line, then a line of numbers for each of `lines`.
pub(crate) fn input(
    name: &str,
    header: &str,
    lines: impl IntoIterator<Item = impl IntoIterator<Item = impl std::fmt::Display>>,
) -> PathBuf {
    let path = scratch(name);
    let mut file = BufWriter::new(File::create(&path).unwrap());
    write!(file, "{header}").unwrap();
    for line in lines {
        for (i, number) in line.into_iter().enumerate() {
            write!(file, "{}{number}", if i == 0 { '\n' } else { ' ' }).unwrap();
        }
    }
    writeln!(file).unwrap();
    path
}

/// The other side of a race.
pub(crate) struct Rival {
    pub(crate) runner: Runner,
    /// The least acceptable ratio of its time to ours.
    pub(crate) target: f64,
    /// Whether its output and ours give the same answer; `None` where it does a different job.
    pub(crate) agrees: Option<fn(&str, &str) -> bool>,
}

/// Prints a row of a Markdown table for each job.
pub(crate) struct Track {
    filter: String,
    empty: Runner,
}

impl Track {
    pub(crate) fn new(filter: String) -> Self {
        println!("| Job | sprague | Baseline | Ratio | Target | Memory | Baseline's |");
        println!("|---|--:|--:|--:|--:|--:|--:|");
        Self { filter, empty: Runner::baseline("empty") }
    }

    /// Times our side, and the rival's if there is one. `prepare` runs only if the job is wanted.
    pub(crate) fn race(&self, job: &str, prepare: impl FnOnce() -> (Runner, Option<Rival>)) {
        if !job.contains(&self.filter) {
            return;
        }
        let (ours, rival) = prepare();
        let theirs = rival.as_ref().map_or(&self.empty, |rival| &rival.runner);
        let mut laps: [Vec<Lap>; 3] = Default::default();
        let started = Instant::now();
        for round in 0..*ROUNDS.end() {
            let spent = started.elapsed().as_secs_f64();
            // A long job is steady enough to be run once.
            if spent > SECONDS_A_JOB && round >= *ROUNDS.start() || spent > 2.0 * SECONDS_A_JOB {
                break;
            }
            // An untimed start lets the machine settle after the rival's exit.
            self.empty.lap();
            for (runner, laps) in [&self.empty, &ours, theirs].into_iter().zip(&mut laps) {
                laps.push(runner.lap());
            }
        }
        let [empty, ours, theirs] = laps.map(median);
        let (our_time, their_time) = (ours.seconds - empty.seconds, theirs.seconds - empty.seconds);
        let (time, memory) = (duration(our_time), bytes(ours.memory));
        let Some(Rival { target, agrees, .. }) = rival else {
            return println!("| {job} | {time} | | | | {memory} | |");
        };
        let agreed = agrees.is_none_or(|agrees| agrees(&theirs.output, &ours.output));
        assert!(agreed, "{job}: {:?} is not {:?}", ours.output, theirs.output);
        let ratio = their_time / our_time;
        let verdict = if ratio >= target { "" } else { ", missed" };
        let (their_time, their_memory) = (duration(their_time), bytes(theirs.memory));
        println!(
            "| {job} | {time} | {their_time} | {ratio:.2}× | {target}×{verdict} | {memory} | {their_memory} |"
        );
    }
}

fn median(mut laps: Vec<Lap>) -> Lap {
    laps.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    laps.swap_remove(laps.len() / 2)
}

fn duration(seconds: f64) -> String {
    match seconds * 1000.0 {
        ms @ ..10.0 => format!("{ms:.2} ms"),
        ms @ ..1000.0 => format!("{ms:.0} ms"),
        _ => format!("{seconds:.2} s"),
    }
}
