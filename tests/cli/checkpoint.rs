//! Saving work, and going on from it.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::{Run, sprague, with_game};

fn saving(command: &str, file: &Path) -> Run {
    with_game(&format!("{command} --checkpoint {{}}"), file.to_str().unwrap())
}

fn length(file: &Path) -> u64 {
    fs::metadata(file).map_or(0, |found| found.len())
}

#[test]
fn a_run_that_goes_on_gives_what_one_run_does() {
    for (game, first, last) in [
        ("0.6", 3000, 9000),
        ("4!.0", 5, 900),
        ("0.F6", 700, 1500),
        ("0.*!3", 40, 90),
        ("sub:2,97,300", 150, 700),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("work");
        saving(&format!("table {game} 0..{first}"), &file).answer();
        let (table, first_length) = (format!("table {game} 0..{last} --format csv"), length(&file));
        assert_eq!(saving(&table, &file).answer(), sprague(&table).answer(), "{game}");
        let saved = fs::read(&file).unwrap();
        assert!(saved.len() as u64 > first_length && first_length > 2 * first, "{game}");
        // A shorter table takes nothing away.
        saving(&format!("table {game} 0..3"), &file).answer();
        assert_eq!((fs::read(&file).unwrap(), fs::read_dir(&folder).unwrap().count()), (saved, 1));
    }
}

#[test]
fn a_law_goes_on_from_a_table_and_from_a_limit() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work");
    saving("table kayles 0..100", &file).answer();
    assert_eq!(saving("law .77 --json", &file).json()["preperiod"], 71);

    for (game, progress) in [("0.6", "/checked"), ("0.07 --misere", "/quotient/last_heap")] {
        let file = folder.path().join(game);
        let reached = |seconds| {
            let law =
                saving(&format!("law {game} --json --time-limit {seconds}"), &file).unproved();
            law.pointer(progress).unwrap().as_u64().unwrap()
        };
        let first = reached("0.2");
        assert!(first > 0 && reached("0.3") >= first, "{game}");
    }
}

#[test]
fn a_signal_loses_no_more_than_an_interval() {
    for signal in [Signal::KILL, Signal::INT, Signal::TERM] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("work");
        let mut command = Command::new(env!("CARGO_BIN_EXE_sprague"));
        command
            .args(["table", "0.007", "0..10^9", "--summary", "--threads", "1", "--checkpoint"])
            .arg(&file);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while length(&file) < 1000 {
            sleep(Duration::from_millis(20));
        }
        sleep(Duration::from_millis(200));
        let before = length(&file);
        kill_process(Pid::from_child(&child), signal).unwrap();
        let status = child.wait().unwrap().code();
        assert_eq!(status, (signal != Signal::KILL).then_some(3));
        assert!(length(&file) >= before);
        let table = "table 0.007 0..400 --json";
        let resumed = saving(table, &file).json();
        assert_eq!(resumed["rows"], sprague(table).json()["rows"]);
        assert_ne!(resumed["method"], sprague(table).json()["method"]);
    }
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work");
    saving("table 0.6 0..20", &file).answer();
    let good = fs::read(&file).unwrap();
    let refuses = |command: &str, bytes: &[u8], phrase: &str| {
        fs::write(&file, bytes).unwrap();
        saving(command, &file).fails(2, phrase);
        assert_eq!(fs::read(&file).unwrap(), bytes);
    };
    for place in 0..good.len() {
        let mut flipped = good.clone();
        flipped[place] ^= 1;
        refuses("law 0.6", &flipped, "the checkpoint");
        refuses("law 0.6", &good[..place], "the checkpoint");
    }
    refuses("law 0.6", &[&good[..], b"\n"].concat(), "damaged");
    refuses("law 0.6", b"my notes", "not a checkpoint");
    refuses("law 0.7", &good, "of the game `0.6`, not `0.7`");
    refuses("law 0.6 --misere", &good, "not `0.6 misere`");
    refuses("law wythoff", &good, "for a heap game");
    saving("law 0.6", folder.path()).fails(2, "folder");
}

#[test]
fn each_kind_of_section_of_version_1_opens() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/checkpoints-version-1");
    for (name, command, method) in [
        ("octal", "table 0.6 5", "201 heaps"),
        ("hexadecimal", "table 0.F6 5", "201 heaps"),
        ("subtraction", "table sub:2,97,300 5 --of outcome", "201 heaps"),
        ("quotient", "table 0.77 10^30 --misere", "order 40"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name);
        fs::copy(stored.join(name), &file).unwrap();
        let (resumed, afresh) = (
            saving(&format!("{command} --json"), &file).json(),
            sprague(&format!("{command} --json")).json(),
        );
        assert!(
            resumed["rows"] == afresh["rows"] && resumed["method"].to_string().contains(method),
            "{resumed}"
        );
    }
}
