//! The limits hold in every phase: reading, computing, proving, drawing and printing.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_sprague");
const MEBIBYTE: u64 = 1 << 20;
/// The docs allow this much past the limit, and this fraction of it.
const LEAST_ROOM: u64 = 6 * MEBIBYTE;
const ROOM_DIVISOR: u64 = 16;
/// The stacks, and what has been freed but not yet returned to the system.
const UNCOUNTED: u64 = 4 * MEBIBYTE;

/// A folder with `numbers`, a file of a million of them.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let numbers: String = (1..=1_000_000).map(|number| format!("{number}\n")).collect();
    fs::write(folder.path().join("numbers"), numbers).unwrap();
    folder
}

struct Ending {
    status: Option<i32>,
    err: String,
    peak_bytes: u64,
}

/// Runs `sprague COMMAND` in a shell that has done `setup`, with the numbers on standard input.
fn measure(setup: &str, command: &str, folder: &Path) -> Ending {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$0\" {command}"), PROGRAM]).current_dir(folder);
    shell.stdin(File::open(folder.join("numbers")).unwrap());
    let mut child = shell.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // The peak that `wait4` reports would include this process's own, so the child's is watched.
    let mut peak_bytes = 0;
    while child.try_wait().unwrap().is_none() {
        peak_bytes = peak_bytes.max(peak_of(child.id()).unwrap_or(0));
        sleep(Duration::from_millis(1));
    }
    let output = child.wait_with_output().unwrap();
    Ending {
        status: output.status.code(),
        err: String::from_utf8(output.stderr).unwrap(),
        peak_bytes,
    }
}

/// The most memory that a running process has had for data.
///
/// The pages of its code are left out, as the limit leaves them out. How many of those are resident
/// depends on the build and on the system's cache.
fn peak_of(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let bytes = |field: &str| {
        let kibibytes = status.lines().find_map(|line| line.strip_prefix(field))?;
        Some(1024 * kibibytes.trim_end_matches("kB").trim().parse::<u64>().ok()?)
    };
    bytes("VmHWM:")?.checked_sub(bytes("RssFile:")? + bytes("RssShmem:")?)
}

#[test]
fn no_phase_passes_the_memory_limit() {
    let folder = folder();
    for (command, mebibytes, status) in [
        ("table nim 0..1e7 --summary", 70, 0),
        ("law wythoff --of outcome", 10, 0),
        ("table squares 0..2e5 --summary", 3, 0),
        ("table squares 0..1e8 --plot p.svg", 10, 3),
        ("solve nim -", 10, 3),
        ("solve coin-row --set coins=@numbers", 5, 3),
    ] {
        let command = format!("{command} --memory-limit {mebibytes}M --time-limit 120");
        let Ending { status: actual, err, peak_bytes } = measure(":", &command, folder.path());
        assert_eq!(actual, Some(status), "{command}: {err}");
        assert!(status == 0 || err.contains("memory limit"), "{command}: {err}");
        let limit = mebibytes * MEBIBYTE;
        let allowed = limit + LEAST_ROOM + limit / ROOM_DIVISOR + UNCOUNTED;
        assert!(peak_bytes < allowed, "{command}: {peak_bytes}");
    }
}

#[test]
fn a_search_for_a_formula_stays_within_the_limit_so_that_the_table_is_what_is_refused() {
    let command = "table squares 0..1e8 --plot p.svg --memory-limit 10M";
    let Ending { err, .. } = measure(":", command, folder().path());
    assert!(err.contains("the table would need"), "{err}");
}

#[test]
fn memory_that_the_system_refuses_is_status_3() {
    let folder = folder();
    for command in [
        "solve nim -",
        "table squares 0..1e9 --summary",
        "solve chomp [20,20,20,20,20,20,20,20,20,20]",
    ] {
        // A stated limit that is too high leaves the refusal to the system.
        for limit in ["", "--memory-limit 100G"] {
            let command = format!("{command} {limit}");
            let Ending { status, err, .. } = measure("ulimit -v 90000", &command, folder.path());
            assert_eq!(status, Some(3), "{command}: {err}");
            assert!(err.contains("memory") || err.contains("system refused"), "{command}: {err}");
        }
    }
}

#[test]
fn printing_to_a_reader_that_never_reads_ends_at_the_time_limit() {
    let mut command = Command::new(PROGRAM);
    command.args(["table", "sub:1,2", "0..1e6", "--format", "csv", "--time-limit", "0.5"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}
