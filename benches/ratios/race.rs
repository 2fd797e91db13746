//! Runs two programs in turn, and compares their times.

use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use sprague_core::wording::bytes;
use wait4::Wait4;

/// Each job is repeated for about this long, within these counts.
const SECONDS_A_JOB: f64 = 1.5;
const ROUNDS: std::ops::RangeInclusive<usize> = 3..=201;

/// A program with its arguments and input.
#[derive(Clone)]
pub(crate) struct Runner {
    program: PathBuf,
    arguments: Vec<String>,
    input: Option<PathBuf>,
    /// The exit status that it must have.
    status: i32,
    /// Another program that runs as part of the same job.
    then: Option<Box<Runner>>,
}

#[derive(Default)]
struct Lap {
    seconds: f64,
    memory: u64,
    output: String,
}

impl Runner {
    pub(crate) fn new(program: impl Into<PathBuf>) -> Self {
        Self { program: program.into(), arguments: Vec::new(), input: None, status: 0, then: None }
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

    /// One after another, timed together.
    pub(crate) fn each(runners: impl Iterator<Item = Self>) -> Self {
        runners.reduce(|earlier, runner| Self { then: Some(earlier.into()), ..runner }).unwrap()
    }

    pub(crate) fn with(mut self, arguments: &[&str]) -> Self {
        self.arguments.extend(arguments.iter().map(ToString::to_string));
        self
    }

    pub(crate) fn reading(self, input: &Path) -> Self {
        Self { input: Some(input.to_owned()), ..self }
    }

    pub(crate) fn exiting_with(self, status: i32) -> Self {
        Self { status, ..self }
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
        assert_eq!(usage.status.code(), Some(self.status), "{command:?}");
        let other = self.then.as_ref().map(|runner| runner.lap()).unwrap_or_default();
        Lap {
            seconds: seconds + other.seconds,
            memory: usage.rusage.maxrss.max(other.memory),
            output: output + &other.output,
        }
    }
}

pub(crate) fn scratch(name: &str) -> PathBuf {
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
#[derive(Clone)]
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
        if job.contains(&self.filter) {
            let (ours, rival) = prepare();
            let laps = self.time(
                [&ours].into_iter().chain(rival.as_ref().map(|rival| &rival.runner)).collect(),
            );
            report(job, &laps[0], rival.as_ref().zip(laps.get(1)));
        }
    }

    /// Times our side on one thread and on two, each with its target, against one run of the rival.
    pub(crate) fn race_on_threads(
        &self,
        job: &str,
        targets: &[f64; 2],
        prepare: impl Fn(usize) -> (Runner, Rival),
    ) {
        if job.contains(&self.filter) {
            let [(one, rival), (two, _)] = [1, 2].map(prepare);
            let laps = self.time(vec![&one, &two, &rival.runner]);
            for (i, threads) in ["one thread", "two threads"].into_iter().enumerate() {
                let rival = Rival { target: targets[i], ..rival.clone() };
                report(&format!("{job}, {threads}"), &laps[i], Some((&rival, &laps[2])));
            }
        }
    }

    /// Runs them in turn. Gives each one's median lap, less that of an empty process.
    fn time<'a>(&'a self, mut runners: Vec<&'a Runner>) -> Vec<Lap> {
        runners.insert(0, &self.empty);
        let mut laps: Vec<Vec<Lap>> = runners.iter().map(|_| Vec::new()).collect();
        let started = Instant::now();
        for round in 0..*ROUNDS.end() {
            let spent = started.elapsed().as_secs_f64();
            // A long job is steady enough to be run once.
            if spent > SECONDS_A_JOB && round >= *ROUNDS.start() || spent > 3.0 * SECONDS_A_JOB {
                break;
            }
            // An untimed start lets the machine settle after the rival's exit.
            self.empty.lap();
            runners.iter().zip(&mut laps).for_each(|(runner, laps)| laps.push(runner.lap()));
        }
        let mut medians = laps.into_iter().map(median);
        let empty = medians.next().unwrap();
        medians.map(|lap| Lap { seconds: lap.seconds - empty.seconds, ..lap }).collect()
    }
}

fn report(job: &str, ours: &Lap, rival: Option<(&Rival, &Lap)>) {
    let (time, memory) = (duration(ours.seconds), bytes(ours.memory));
    let Some((Rival { target, agrees, .. }, theirs)) = rival else {
        return println!("| {job} | {time} | | | | {memory} | |");
    };
    let agreed = agrees.is_none_or(|agrees| agrees(&theirs.output, &ours.output));
    assert!(agreed, "{job}: {:?} is not {:?}", ours.output, theirs.output);
    let ratio = theirs.seconds / ours.seconds;
    let verdict = if ratio >= *target { "" } else { ", missed" };
    let (their_time, their_memory) = (duration(theirs.seconds), bytes(theirs.memory));
    println!(
        "| {job} | {time} | {their_time} | {ratio:.2}× | {target}×{verdict} | {memory} | {their_memory} |"
    );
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
