//! The user's program, run as a process.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use sprague::check::{Exit, OUTPUT_LIMIT, Program, Run};
use sprague::report::quoted;

use super::child::{Capture, ProcessTree};

/// This much of the start of standard error is kept, to show with a crash.
const ERRORS_KEPT: usize = 1 << 12;
/// A pipe that stays open this long after the program is held by a process that got away.
const PIPE_TIMEOUT: Duration = Duration::from_secs(2);
/// A wait is this small a part of the time so far, so that a quick run is seen to end quickly.
const PAUSE_DIVISOR: u32 = 16;
const SHORTEST_PAUSE: Duration = Duration::from_micros(50);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);

/// A program with its arguments. No shell reads them.
pub(crate) struct CommandLine<'a> {
    pub(crate) name: &'a OsString,
    pub(crate) arguments: &'a [OsString],
}

impl Program for CommandLine<'_> {
    /// Nothing that the program started is left running afterwards.
    fn run(
        &self,
        input: &str,
        time_limit: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> io::Result<Run> {
        let process = self.start(input)?;
        supervise(process, time_limit, is_cancelled)
            .map_err(|cause| io::Error::other(format!("cannot watch the program: {cause}")))
    }
}

impl CommandLine<'_> {
    fn start(&self, input: &str) -> io::Result<ProcessTree> {
        let file = input_file(input).map_err(|cause| {
            io::Error::other(format!("cannot write the input to a temporary file: {cause}"))
        })?;
        let mut command = Command::new(self.name);
        command.args(self.arguments).stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());
        ProcessTree::spawn(&mut command).map_err(|cause| self.cannot_start(&cause))
    }

    fn cannot_start(&self, cause: &io::Error) -> io::Error {
        let name = self.name.to_string_lossy();
        let exists = Path::new(self.name).is_file();
        let is_bare_name = !name.contains(['/', '\\']);
        let advice = if exists && is_bare_name && cause.kind() == io::ErrorKind::NotFound {
            &format!("; a program in this folder is written {}", quoted(&format!("./{name}")))
        } else if exists {
            "; compile it, or put its interpreter before it"
        } else if name.contains(' ') {
            "; no shell reads the command, so do not quote it whole"
        } else {
            ""
        };
        io::Error::other(format!("cannot run {}: {cause}{advice}", quoted(&name)))
    }
}

/// The input is a file, as on a judge, since a program may map it or never read it.
fn input_file(input: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// Waits until the process ends, passes a limit or is cancelled, and collects what it wrote.
fn supervise(
    mut process: ProcessTree,
    time_limit: Duration,
    is_cancelled: &dyn Fn() -> bool,
) -> io::Result<Run> {
    let started = Instant::now();
    let output = Capture::start(process.root.stdout.take(), OUTPUT_LIMIT + 1)?;
    let errors = Capture::start(process.root.stderr.take(), ERRORS_KEPT)?;
    let mut exit = loop {
        match process.root.try_wait()? {
            Some(status) if status.success() => break Exit::Finished,
            Some(status) => break Exit::Crashed(status.to_string()),
            None if output.len() > OUTPUT_LIMIT => break Exit::OutputLimit,
            None if started.elapsed() > time_limit => break Exit::TimeLimit,
            None if is_cancelled() => break Exit::Cancelled,
            None => pause(started),
        }
    };
    let time = started.elapsed();
    drop(process);

    let ended = Instant::now();
    while !(output.is_closed() && errors.is_closed()) && ended.elapsed() < PIPE_TIMEOUT {
        pause(ended);
    }
    if output.len() > OUTPUT_LIMIT {
        exit = Exit::OutputLimit;
    }
    Ok(Run::new(exit, output.text()).with_errors(errors.text()).with_time(time))
}

fn pause(since: Instant) {
    thread::sleep((since.elapsed() / PAUSE_DIVISOR).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
}
