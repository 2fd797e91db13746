//! The command line, as a user or a script meets it.

mod bad_rules;
mod catalogue;
#[cfg(unix)]
mod check;
#[cfg(unix)]
mod checkpoint;
mod codes;
mod docs;
mod exercise;
#[cfg(unix)]
mod files;
mod generate;
mod judge;
mod judge_input;
mod law;
#[cfg(target_os = "linux")]
mod limits;
mod misere;
mod play;
mod plus;
mod proofs;
mod ranges;
mod reach;
mod solve;
#[cfg(unix)]
mod statements;
mod table;
mod text;
mod typing;
mod warnings;
mod wider_laws;

use assert_cmd::Command;
use serde_json::Value;

/// How a run ended.
#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sprague"));
    let output = command.args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// Runs a command whose arguments have no spaces, but for the GAME that stands at `{}`.
fn with_game(command: &str, game: &str) -> Run {
    run(
        &command.split(' ').map(|word| if word == "{}" { game } else { word }).collect::<Vec<_>>(),
        "",
    )
}

fn sprague(command: &str) -> Run {
    with_game(command, "")
}

/// The cells of each row of a table of published results.
fn published(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}

fn is_installed(program: &str) -> bool {
    let found = std::process::Command::new(program).arg("--version").output().is_ok();
    if !found {
        use std::io::Write;
        // Not `eprintln`, which the test runner would swallow.
        _ = writeln!(
            std::io::stderr(),
            "notice: `{program}` is not installed, so what needs it is skipped"
        );
    }
    found
}

impl Run {
    /// The output of a run that must have succeeded in silence.
    #[track_caller]
    fn answer(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (0, ""));
        self.out
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.answer()).unwrap()
    }

    /// Insists on no answer, on this status, and on a message that has `phrase`.
    #[track_caller]
    fn fails(self, status: i32, phrase: &str) {
        assert!(
            self.status == status && self.out.is_empty() && self.err.contains(phrase),
            "{phrase:?}: {self:?}"
        );
    }
}

#[test]
fn bash_completes_the_name_of_a_problem() {
    let script = run(&["completions", "bash"], "").answer().to_owned();
    let typed = "COMP_WORDS=(sprague judge split); COMP_CWORD=2; _sprague sprague split judge";
    let mut bash = std::process::Command::new("bash");
    let output =
        bash.args(["-c", &format!("{script}\n{typed}; echo $COMPREPLY")]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "split-pairs\n");
}

#[test]
fn help_completions_and_the_manual_name_the_commands() {
    for arguments in [&["--help"][..], &["completions", "bash"], &["completions", "zsh"], &["man"]]
    {
        assert!(run(arguments, "").answer().contains("judge"), "{arguments:?}");
    }
}
