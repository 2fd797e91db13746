//! Finding and proving laws. Each should take at most two seconds.

use std::fs;

use crate::race::{Runner, Track, scratch};

/// The exit status of a law that is proved, and of one that is only conjectured.
const PROVED: i32 = 0;
const CONJECTURED: i32 = 3;
/// The lists that are solved have this many items.
const LONG: u64 = 1_000_000;

const NIM_LIST: &str =
    "position a: list; move replace_at(a, i, k) for i in 0..<len(a) for k in 0..<a[i]";
const SWAP_GAME: &str = "position a: list; \
    move replace_at(replace_at(a, 0, a[i]), i, a[0] - 1) if a[0] > 0 for i in 1..<len(a)";

/// Each game's name with its credit, its rules, its options, and how sure its law is.
#[rustfmt::skip]
const WIDER_LAWS: [(&str, &str, &str, i32); 16] = [
    ("Nim as a list (Bouton)", NIM_LIST, "--of grundy", PROVED),
    ("misère Nim as a sum (Bouton)", "nim", "--misere --parts 1..4", CONJECTURED),
    ("swap the first item (Codeforces 1747C)", SWAP_GAME, "--of outcome", CONJECTURED),
    ("delete equal neighbours (Codeforces 1104B)",
     "position s: text; move s[0..<i] + s[i + 2..<len(s)] for i in 0..<len(s) - 1 if s[i] == s[i + 1]",
     "--of grundy", CONJECTURED),
    ("turning turtles as a row (Lenstra)",
     "position c: list; move replace_at(c, i, 0) for i in 0..<len(c) if c[i] == 1; \
      move replace_at(replace_at(c, i, 0), j, 1 - c[j]) for i in 0..<len(c) if c[i] == 1 for j in 0..<i",
     "--of grundy", CONJECTURED),
    ("take up to any m (Bachet)", "bash", "--any m --of grundy", PROVED),
    ("take from any l to any r (AtCoder ABC 297 G)",
     "param l = 2; param r = 5; position n; move n - k for k in l..r",
     "--any l --any r --where 1<=l<=r --of outcome", PROVED),
    ("the starts of Fibonacci Nim (Whinihan)",
     "position n, r = n - 1; move (n - k, 2 * k) for k in 1..min(r, n)",
     "--where r==n-1 --of outcome", CONJECTURED),
    ("no attack twice running (Codeforces 1312F)",
     "position n, last = 0; move (max(n - 1, 0), 0) if n > 0; \
      move (max(n - 2 - t, 0), t) for t in 1..2 if n > 0 and t != last",
     "--of grundy", PROVED),
    ("subtract a divisor (Codeforces 1537D)",
     "position n; move n - d for d in divisors(n) if 1 < d < n", "--of outcome", CONJECTURED),
    ("take less than half (Levine)",
     "position n; move n - k for k in 1..(n - 1) / 2", "--of grundy", CONJECTURED),
    ("shrink to a root (Codeforces 256C)",
     "position n; move y for y in 0..isqrt(n) if y < n and y**4 >= n", "--of grundy", CONJECTURED),
    ("score by parity (Codeforces 1472D)",
     "play scoring; position a: bag, turn = 0; \
      move (remove_at(a, i), 1 - turn) gain (x if x % 2 == turn else 0) for (i, x) in enumerate(a)",
     "", CONJECTURED),
    ("Mark-5 (Fraenkel)",
     "position n; move n - k for k in 1..4; move n / 5 if n > 0", "--of outcome", PROVED),
    ("2-Wythoff (Holladay)",
     "position x, y; move (k, y) for k in 0..<x; move (x, k) for k in 0..<y; \
      move (x - i, y - j) for i in 1..x for j in max(1, i - 1)..i + 1",
     "--of outcome", PROVED),
    ("Euclid's values (Nivasch)",
     "position x, y where x >= 1 and y >= 1; \
      move (x - k * y, y) for k in 1..x / y; move (x, y - k * x) for k in 1..y / x",
     "--of grundy", CONJECTURED),
];

const MISERE_NIM: &str = "play misere; position a, b, c; \
    move (k, b, c) for k in 0..<a; move (a, k, c) for k in 0..<b; move (a, b, k) for k in 0..<c";

pub(crate) fn run(track: &Track) {
    let values = [
        "split-pairs",
        "nim",
        "lasker",
        "powers-of-two",
        "mock-turtles",
        "staircase",
        "allbut:2,3,7",
    ];
    let outcomes =
        ["wythoff", "fibonacci-nim", "half", "moore", "examples/two-for-one.game", MISERE_NIM];
    for (game, of) in values
        .map(|game| (game, "grundy"))
        .into_iter()
        .chain(outcomes.map(|game| (game, "outcome")))
    {
        let name = if game == MISERE_NIM { "misère Nim on three heaps" } else { game };
        track.race(&format!("law: {name}, {of}"), || {
            (Runner::sprague(&["law", game, "--of", of]), None)
        });
    }
    for (name, game, options, status) in WIDER_LAWS {
        let options: Vec<&str> = options.split_whitespace().collect();
        track.race(&format!("law: {name}"), || {
            (Runner::sprague(&["law", game]).with(&options).exiting_with(status), None)
        });
    }
    for (name, game) in [("Nim as a list", NIM_LIST), ("swap the first item", SWAP_GAME)] {
        track.race(&format!("law: solve {name}, 10^6 items"), || (solve_long_list(game), None));
    }
}

fn solve_long_list(game: &str) -> Runner {
    let mut random = fastrand::Rng::with_seed(1);
    let items: Vec<String> = (0..LONG).map(|_| random.u32(1..=1_000_000_000).to_string()).collect();
    let path = scratch("long-list");
    fs::write(&path, format!("[{}]", items.join(","))).unwrap();
    Runner::sprague(&["solve", game, "-", "--trust-conjecture", "--json"]).reading(&path)
}
