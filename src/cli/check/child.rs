//! A child process that cannot outlive its run, and the pipes that it writes to.

use std::io::{self, Read};
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// A child, which is ended with all that it started when this is dropped.
///
/// Only Unix has process groups. Elsewhere, what a child leaves behind when it ends by itself is not
/// found.
pub(super) struct ProcessTree {
    pub(super) root: Child,
}

impl ProcessTree {
    pub(super) fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(Self { root: command.spawn()? })
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let is_running = matches!(self.root.try_wait(), Ok(None));
        // The processes are listed first, while the descendants still have their parents.
        let processes = if is_running { all_processes() } else { None };
        // Each of the kills fails only if there is nothing left to end.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.root),
            rustix::process::Signal::KILL,
        );
        if is_running {
            let _ = self.root.kill().and_then(|()| self.root.wait());
        }
        if let Some(processes) = processes {
            kill_descendants(&processes, self.root.id());
        }
    }
}

fn all_processes() -> Option<System> {
    let mut system = System::new().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing());
    Some(system)
}

/// This also finds the descendants that have left the process group, as a command under `timeout` has.
fn kill_descendants(system: &System, ancestor: u32) {
    let mut others: Vec<_> = system.processes().values().collect();
    let mut parents = vec![Pid::from_u32(ancestor)];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent() == Some(parent)) {
            let _ = child.kill();
            parents.push(child.pid());
        }
    }
}

/// The start of what comes through a pipe. The rest is read and dropped, so that the writer never blocks.
pub(super) struct Capture {
    kept: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    /// Reads the pipe on a thread of its own, and keeps at most `most` bytes.
    pub(super) fn start(pipe: Option<impl Read + Send + 'static>, most: usize) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
        let kept = Arc::new(Mutex::new(Vec::new()));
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

    pub(super) fn is_closed(&self) -> bool {
        self.reader.is_finished()
    }

    pub(super) fn len(&self) -> usize {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    pub(super) fn text(&self) -> String {
        String::from_utf8_lossy(&self.kept.lock().unwrap_or_else(PoisonError::into_inner)).into()
    }
}
