//! The four contest games.

use std::iter::repeat_with;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use fastrand::Rng;

use crate::race::{Rival, Runner, Track, input};

const CONTEST_STONES: u64 = 10u64.pow(7);
const MOST_STONES: u64 = 10u64.pow(18);

pub(crate) fn run(track: &Track) {
    threshold(track);

    track.race("nim-count, n = 200", || duel("nim-count", &row(200, 1..=200), 10.0));
    for power in [6, 7] {
        let heaps = || row(10usize.pow(power), 0..=u64::MAX.into());
        track.race(&format!("nim-count, n = 10^{power}, 64-bit heaps"), || {
            (judge("nim-count", &heaps()), None)
        });
    }

    track.race("split-pairs, 20 cases of 20,000", || {
        let mut random = Rng::with_seed(1);
        let case = |_| [vec![20_000], (0..20_000).map(|_| random.u64(1..=2_000_000_000)).collect()];
        duel("split-pairs", &input("pairs.in", "20", (0..20).flat_map(case)), 4.0)
    });

    let (contest, signed) = (1..=100_000, -10i128.pow(12)..=10i128.pow(12));
    track.race("coin-row, n = 2000", || duel("coin-row", &row(2000, contest.clone()), 1.0));
    track.race("coin-row, n = 20,000", || duel("coin-row", &row(20_000, contest), 10.0));
    track.race("coin-row, n = 100,000, values to ±10^12", || {
        (judge("coin-row", &row(100_000, signed)), None)
    });
}

fn threshold(track: &Track) {
    let random_rules = |stones: u64, seed: u64| {
        let mut random = Rng::with_seed(seed);
        let rules = repeat_with(|| [random.u64(1..=stones), random.u64(1..=64)]).take(64);
        input(&format!("rules-{stones}.in"), &format!("64 {stones}"), rules)
    };
    let hard_rules = |stones: u64| {
        let rules = [13, 22, 39, 48, 61].map(|amount| [1, amount]);
        input(&format!("hard-{stones}.in"), &format!("5 {stones}"), rules)
    };
    // The baseline cannot reach 10^18, so it runs the same kind of rules to 10^7.
    let handicap = |far: PathBuf, near: PathBuf, target| {
        let runner = Runner::baseline("threshold").reading(&near);
        (judge("threshold", &far), Some(Rival { runner, target, agrees: None }))
    };
    track.race("threshold, 64 random rules, m = 10^7", || {
        duel("threshold", &random_rules(CONTEST_STONES, 1), 12.0)
    });
    track.race("threshold, 64 random rules, m = 10^18 against 10^7", || {
        handicap(random_rules(MOST_STONES, 1), random_rules(CONTEST_STONES, 1), 1.0)
    });
    track.race("threshold, {13,22,39,48,61}, m = 10^18 against 10^7", || {
        handicap(hard_rules(MOST_STONES), hard_rules(CONTEST_STONES), 0.34)
    });
}

fn judge(problem: &str, input: &Path) -> Runner {
    Runner::sprague(&["judge", problem]).reading(input)
}

/// Both sides on the same input.
fn duel(problem: &str, input: &Path, target: f64) -> (Runner, Option<Rival>) {
    let runner = Runner::baseline(&problem.replace('-', "_")).reading(input);
    (judge(problem, input), Some(Rival { runner, target, agrees: Some(|a, b| a == b) }))
}

/// `n`, then `n` random values.
fn row(n: usize, values: RangeInclusive<i128>) -> PathBuf {
    let mut random = Rng::with_seed(1);
    input("row.in", &n.to_string(), [repeat_with(|| random.i128(values.clone())).take(n)])
}
