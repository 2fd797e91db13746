//! Problems that are stated in a rules file, against C++ that knows the formula.

use std::iter::repeat_with;

use fastrand::Rng;

use crate::race::{Rival, Runner, Track, input};

const NIM: &str = "position n; move n - k for k in 1..n";
const SPLITS: &str = "move i plus n - i for i in 1..n / 2";
const INTERVAL: &str = "param l = 2; param r = 5; position n; move n - k for k in l..r";
const HEAPS: &str = r#"read parts[count] n in 1..10**9; print "First" if wins else "Second""#;

pub(crate) fn run(track: &Track) {
    let counted =
        |rules: &str, more: &str| format!("{rules}; read count in 1..10**6{more}; {HEAPS}");
    let sums = [
        ("nim", counted(NIM, ""), "1000000"),
        ("lasker", counted(&format!("{NIM}; {SPLITS}"), ""), "1000000"),
        (
            "interval",
            counted(INTERVAL, ", l in 1..10**9, r in l..10**9"),
            "1000000 99999989 100000007",
        ),
    ];
    for (name, rules, header) in sums {
        track.race(&format!("statements: {name}, a sum of 10^6 heaps to 10^9"), || {
            let mut random = Rng::with_seed(1);
            let heaps = repeat_with(|| random.u64(1..=1_000_000_000)).take(1_000_000);
            let file = input("heaps.in", header, [heaps]);
            let runner = Runner::baseline("heap_sums").with(&[name]).reading(&file);
            let rival = Rival { runner, target: 0.34, agrees: Some(|theirs, ours| theirs == ours) };
            (Runner::sprague(&["judge", &rules]).reading(&file), Some(rival))
        });
    }
    track.race("statements: from l to r, both near 10^8, on a heap of 10^9", || {
        let amounts = ["--set", "l=99999989", "--set", "r=100000007"];
        (Runner::sprague(&["solve", INTERVAL, "10^9"]).with(&amounts), None)
    });
    track.race("statements: bash 10^9 with m = 10^5", || {
        (Runner::sprague(&["solve", "bash", "10^9", "--set", "m=10^5"]), None)
    });
}
