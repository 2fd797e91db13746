//! Heap games, against `ogsolve` and a program for hexadecimal games.

use std::process::Command;

use crate::race::{Rival, Runner, Track, scratch};

/// A code, the last heap and the peer's quickest method.
type PeerJob = [&'static str; 3];

pub(crate) fn run(track: &Track) {
    let table = |code: &str, last: &str| {
        Runner::sprague(&["table", code, &format!("0..{last}"), "--summary"])
    };
    // The peer is told how many values prove each period.
    let jobs: [(&str, &[PeerJob], [f64; 2]); 4] = [
        ("0.6 to 4 × 10^6", &[["0.6", "4000000", "rc"]], [5.0, 10.0]),
        ("the period of 0.376", &[["0.376", "4600000", "rc"]], [2.5, 4.0]),
        (
            "the periods of 0.16, 0.56 and 0.127",
            &[["0.16", "509622", "rc"], ["0.56", "653570", "rc"], ["0.127", "93167", "rc2"]],
            [1.5, 2.0],
        ),
        ("0.007 to 10^5", &[["0.007", "100000", "rcs"]], [4.0, 7.0]),
    ];
    for (job, games, targets) in jobs {
        track.race_on_threads(&format!("heaps: {job}"), &targets, |threads| {
            let ours = |&[code, last, _]: &PeerJob| {
                let runner = if job.contains("period") {
                    Runner::sprague(&["law", code, "--time-limit", "600"])
                } else {
                    table(code, last)
                };
                runner.with(&["--threads", &threads.to_string()])
            };
            let peer = ogsolve();
            let theirs = games
                .iter()
                .map(|[code, last, method]| peer.clone().with(&[code, "-n", last, "-m", method]));
            let agrees = |_: &str, ours: &str| {
                let published = [
                    ("0.376", "Period 4, from heap 2268248 on"),
                    ("0.16", "Period 149459, from heap 105351 on"),
                ];
                published.iter().all(|(code, period)| {
                    !ours.contains(&format!("Game {code}:")) || ours.contains(period)
                })
            };
            (
                Runner::each(games.iter().map(ours)),
                Rival { runner: Runner::each(theirs), target: 0.0, agrees: Some(agrees) },
            )
        });
    }
    // No period is proved for these, so every value is computed.
    for digits in ["F6", "9", "3F3"] {
        track.race(&format!("heaps: 0.{digits} to 20,000"), || {
            let code = format!("0.{digits}");
            let ours =
                Runner::sprague(&["table", &code, "20000", "--format", "csv", "--threads", "1"]);
            let runner = Runner::baseline("hexadecimal").with(&[digits, "20000"]);
            let agrees = |theirs: &str, ours: &str| ours.ends_with(&format!(",{theirs}"));
            (ours, Some(Rival { runner, target: 3.0, agrees: Some(agrees) }))
        });
    }
    for code in ["0.77", "0.644"] {
        track.race(&format!("heaps: the misère quotient of {code}"), || {
            (Runner::sprague(&["law", code, "--misere", "--time-limit", "600"]), None)
        });
    }
    for (game, last) in [("0.6", "10^6"), ("0.6", "10^7"), ("officers", "10^6"), ("grundy", "10^6")]
    {
        track.race(&format!("heaps: {game} to {last}, all cores"), || (table(game, last), None));
    }
}

/// The peer, built for this processor on first use. It is only ever run, since it is under the GPL.
fn ogsolve() -> Runner {
    let root = scratch("ogsolve");
    let program = root.join("bin/ogsolve");
    if !program.exists() {
        let mut install = Command::new(env!("CARGO"));
        install.args(["install", "--quiet", "ogsolve", "--version", "0.0.7", "--root"]).arg(&root);
        assert!(
            install.env("RUSTFLAGS", "-C target-cpu=native").status().unwrap().success(),
            "ogsolve did not install"
        );
    }
    Runner::new(program)
}
