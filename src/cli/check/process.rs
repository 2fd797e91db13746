//! One run of the user's program.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use sprague_core::wording::quoted;
use sprague_core::{Error, Result};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// No right answer comes near this many bytes.
pub(super) const MOST_OUTPUT: usize = 1 << 20;
/// This much of the start of standard error is kept, to show with a crash.
const MOST_ERRORS: usize = 1 << 12;
/// A pipe that stays open after the program is held by a process that got away.
const PIPE_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub(super) struct Program<'a> {
    pub(super) name: &'a OsString,
    pub(super) arguments: &'a [OsString],
    pub(super) limit: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Exited(ExitStatus),
    TooSlow,
    TooMuchOutput,
    CalledOff,
}

pub(super) struct Run {
    pub(super) end: End,
    pub(super) output: String,
    pub(super) errors: String,
    pub(super) time: Duration,
}

impl Program<'_> {
    /// Runs it until it ends, passes a limit or is `called_off`. Nothing that it started is left running.
    pub(super) fn run(self, input: &str, called_off: impl Fn() -> bool) -> Result<Run> {
        let mut family = self.start(input)?;
        let trouble = |cause| Error::input(format!("cannot watch the program: {cause}"));
        let started = Instant::now();
        let output = Pipe::drain(family.0.stdout.take(), MOST_OUTPUT + 1).map_err(trouble)?;
        let errors = Pipe::drain(family.0.stderr.take(), MOST_ERRORS).map_err(trouble)?;
        let end = loop {
            match family.0.try_wait().map_err(trouble)? {
                Some(status) => break End::Exited(status),
                None if output.len() > MOST_OUTPUT => break End::TooMuchOutput,
                None if started.elapsed() > self.limit => break End::TooSlow,
                None if called_off() => break End::CalledOff,
                None => pause(started),
            }
        };
        let time = started.elapsed();
        drop(family);
        let closed = Instant::now();
        while !(output.is_closed() && errors.is_closed()) && closed.elapsed() < PIPE_PATIENCE {
            pause(closed);
        }
        let end = if output.len() > MOST_OUTPUT { End::TooMuchOutput } else { end };
        Ok(Run { end, output: output.text(), errors: errors.text(), time })
    }

    fn start(self, input: &str) -> Result<Family> {
        // A file, as on a judge: a program may map it, or never read it.
        let file = tempfile::tempfile().and_then(|mut file| {
            file.write_all(input.as_bytes())?;
            file.rewind().map(|()| file)
        });
        let file = file.map_err(|cause| {
            Error::input(format!("cannot write the input to a temporary file: {cause}"))
        })?;
        let mut command = Command::new(self.name);
        command.args(self.arguments).stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn().map(Family).map_err(|cause| self.cannot_start(&cause))
    }

    fn cannot_start(self, cause: &io::Error) -> Error {
        let (name, exists) = (self.name.to_string_lossy(), Path::new(self.name).is_file());
        let advice = match cause.kind() {
            io::ErrorKind::NotFound if exists && !name.contains(['/', '\\']) => {
                format!("; a program in this folder is written {}", quoted(&format!("./{name}")))
            }
            _ if exists => "; compile it, or put its interpreter before it".into(),
            _ if name.contains(' ') => {
                "; no shell reads the command, so do not quote it whole".into()
            }
            _ => String::new(),
        };
        Error::input(format!("cannot run {}: {cause}{advice}", quoted(&name)))
    }
}

/// Waits a small part of the time since `start`, so that quick runs are seen to end quickly.
fn pause(start: Instant) {
    thread::sleep(
        (start.elapsed() / 16).clamp(Duration::from_micros(50), Duration::from_millis(10)),
    );
}

/// A child, which is ended with all that it started when this is dropped.
struct Family(Child);

impl Drop for Family {
    fn drop(&mut self) {
        let running = matches!(self.0.try_wait(), Ok(None));
        let processes = running.then(all_processes).flatten();
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        if running {
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
        processes.inspect(|processes| end_descendants(processes, self.0.id()));
    }
}

fn all_processes() -> Option<System> {
    let mut system = System::new().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing());
    Some(system)
}

/// Finds those too that have left the process group, as a command under `timeout` has.
fn end_descendants(system: &System, ancestor: u32) {
    let mut left: Vec<_> = system.processes().values().collect();
    let mut parents = vec![Pid::from_u32(ancestor)];
    while let Some(parent) = parents.pop() {
        for child in left.extract_if(.., |process| process.parent() == Some(parent)) {
            let _ = child.kill();
            parents.push(child.pid());
        }
    }
}

/// The start of what comes through a pipe. The rest is read and dropped, so that the writer never blocks.
struct Pipe {
    kept: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Pipe {
    fn drain(pipe: Option<impl Read + Send + 'static>, most: usize) -> io::Result<Self> {
        let (mut pipe, kept) =
            (pipe.ok_or(io::ErrorKind::BrokenPipe)?, Arc::<Mutex<Vec<u8>>>::default());
        let shared = kept.clone();
        let reader = thread::Builder::new().spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let mut kept = shared.lock().unwrap_or_else(PoisonError::into_inner);
                let room = most - kept.len();
                kept.extend(&buffer[..count.min(room)]);
            }
        })?;
        Ok(Self { kept, reader })
    }

    fn is_closed(&self) -> bool {
        self.reader.is_finished()
    }

    fn len(&self) -> usize {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.kept.lock().unwrap_or_else(PoisonError::into_inner)).into()
    }
}
