//! The catalogue's games against published values, known theorems and the contest kernels.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{run, sprague};

/// Each row of a CSV table of numbers, with outcomes as 0 for a loss and 1 for a win.
pub(crate) fn rows(command: &str) -> Vec<Vec<u64>> {
    let csv = sprague(&format!("table {command} --format csv"))
        .answer()
        .replace("loss", "0")
        .replace("win", "1");
    csv.lines()
        .skip(1)
        .map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect()
}

#[test]
fn first_values_are_the_published_ones() {
    // From the OEIS (N. J. A. Sloane and contributors), by entry.
    let published = [
        // A002186
        (
            "kayles",
            0,
            "0,1,2,3,1,4,3,2,1,4,2,6,4,1,2,7,1,4,3,2,1,4,6,7,4,1,2,8,5,4,7,2,1,8,6,7,4,1,2,3,1,4,7,2,1",
        ),
        // A002187
        (
            "dawson",
            0,
            "0,1,1,2,0,3,1,1,0,3,3,2,2,4,0,5,2,2,3,3,0,1,1,3,0,2,1,1,0,4,5,2,7,4,0,1,1,2,0,3,1,1,0,3,3",
        ),
        // A002188
        (
            "grundy",
            0,
            "0,0,0,1,0,2,1,0,2,1,0,2,1,3,2,1,3,2,4,3,0,4,3,0,4,3,0,4,1,2,3,1,2,4,1,2,4,1,2,4,1,5,4,1,5",
        ),
        // A046695
        (
            "officers",
            0,
            "0,0,1,2,0,1,2,3,1,2,3,4,0,3,4,2,1,3,2,1,0,2,1,4,5,1,4,5,1,2,0,1,2,3,1,2,3,4,2,3,4,2,3,4,2",
        ),
        // A014586
        (
            "squares",
            0,
            "0,1,0,1,2,0,1,0,1,2,0,1,0,1,2,0,1,0,1,2,0,1,0,1,2,3,2,3,4,5,3,2,3,4,0,1,2,3,2,0,1,2,3,2,0",
        ),
        // A014589
        (
            "primes",
            0,
            "0,0,1,1,2,2,3,3,4,0,0,1,1,2,2,3,3,4,4,5,5,6,6,7,7,0,4,1,5,2,6,3,4,7,0,0,1,1,2,2,3,3,4,8,5",
        ),
        // A004481
        (
            "wythoff",
            0,
            "0,1,1,2,2,2,3,0,0,3,4,4,1,4,4,5,5,5,5,5,5,6,3,3,6,3,3,6,7,7,4,2,2,4,7,7,8,8,8,0,7,0,8,8,8",
        ),
        // A025480
        (
            "half",
            0,
            "0,0,1,0,2,1,3,0,4,2,5,1,6,3,7,0,8,4,9,2,10,5,11,1,12,6,13,3,14,7,15,0,16,8,17,4,18,9,19,2,20,10,21,5,22",
        ),
        // A000069
        (
            "mock-turtles",
            1,
            "1,2,4,7,8,11,13,14,16,19,21,22,25,26,28,31,32,35,37,38,41,42,44,47,49,50,52,55,56,59,61,62,64,67,69,70,73,74,76,79,81,82,84,87,88",
        ),
        // A006519
        (
            "ruler",
            1,
            "1,2,1,4,1,2,1,8,1,2,1,4,1,2,1,16,1,2,1,4,1,2,1,8,1,2,1,4,1,2,1,32,1,2,1,4,1,2,1,8,1,2,1,4,1",
        ),
    ];
    for (game, first, values) in published {
        let values: Vec<u64> = values.split(',').map(|value| value.parse().unwrap()).collect();
        let found: Vec<u64> = if game == "wythoff" {
            let mut rows = rows("wythoff 0..8 0..8");
            rows.sort_by_key(|row| (row[0] + row[1], row[0]));
            rows.iter().map(|row| row[2]).take(values.len()).collect()
        } else {
            rows(&format!("{game} {first}..<{}", first + values.len()))
                .iter()
                .map(|row| row[1])
                .collect()
        };
        assert_eq!(found, values, "{game}");
    }
}

#[test]
fn tables_follow_the_known_theorems() {
    type Theorem = fn(&[u64]) -> u64;
    let theorems: [(&str, Theorem); 10] = [
        ("nim 0..2000", |p| p[0]),
        ("bash 0..99 --set m=6", |p| p[0] % 7),
        ("subtraction 0..99", |p| [0, 1, 0, 1, 2, 3, 2][p[0] as usize % 7]),
        ("lasker 1..999", |p| [p[0] - 1, p[0], p[0], p[0] + 1][p[0] as usize % 4]),
        ("powers-of-two 0..9999", |p| p[0] % 3),
        ("split-pairs 1..70 1..70", |p| ((p[0] - 1) | (p[1] - 1)).trailing_ones().into()),
        ("staircase 0..7 0..7 0..7 0..7", |p| p[0] ^ p[2]),
        ("moore 0..12 0..12 0..12 --of outcome", |p| (p[0] != p[1] || p[1] != p[2]).into()),
        ("fibonacci-nim 2..400 --of outcome", |p| {
            (![2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377].contains(&p[0])).into()
        }),
        ("euclid 1..60 1..60 --of outcome", |p| {
            (p[0] == p[1] || p[0].max(p[1]).pow(2) > p[0] * p[1] + p[0].min(p[1]).pow(2)).into()
        }),
    ];
    for (command, theorem) in theorems {
        for row in rows(command) {
            assert_eq!(row[row.len() - 1], theorem(&row), "{command}: {row:?}");
        }
    }
    assert_eq!(
        sprague("solve chomp [4,4,4,4] --json").json()["moves"][0]["to"],
        json!(["[4,1,1,1]"])
    );
    assert_eq!(
        sprague("solve either-end --json").json()["score"],
        json!({"first": 18, "second": 11})
    );
    assert_eq!(sprague("solve put-or-take 2 --json").json()["outcome"], "draw");
}

#[test]
fn the_contest_games_agree_with_their_kernels() {
    let mut random = Rng::with_seed(11);
    let judge = |problem, input: String| run(&["judge", problem, "--json"], input).json();
    let plain = |list: String| list.replace(['[', ']', '(', ')'], "");
    for size in [3, 9, 40, 150, 400].repeat(3) {
        let rules: Vec<(u32, u32)> =
            (0..4).map(|_| (random.u32(1..size * 9), random.u32(1..size))).collect();
        let stones = random.u32(..size * 30);
        let solved = run(
            &[
                "solve",
                "threshold",
                &stones.to_string(),
                "--json",
                "--set",
                &format!("rules={rules:?}"),
            ],
            "",
        )
        .json();
        assert_eq!(
            solved["outcome"],
            judge("threshold", plain(format!("4 {stones} {rules:?}")))["outcome"]
        );

        let coins: Vec<i32> = (0..size).map(|_| random.i32(-50..100)).collect();
        let solved =
            run(&["solve", "coin-row", "--json", "--set", &format!("coins={coins:?}")], "").json();
        assert_eq!(solved["score"], judge("coin-row", plain(format!("{size} {coins:?}")))["score"]);

        let [a, b, c, d] = [(); 4].map(|()| random.u32(1..size.min(99)));
        let solved: Value = sprague(&format!("solve split-pairs {a},{b} {c},{d} --json")).json();
        assert_eq!(
            solved["grundy"],
            judge("split-pairs", format!("1 4 {a} {b} {c} {d}"))["cases"][0]["xor"]
        );
    }
}

#[test]
fn every_file_is_listed_with_a_description_and_a_credit() {
    let listed = sprague("games --json").json();
    let games = listed["games"].as_array().unwrap();
    assert_eq!(games.len(), std::fs::read_dir("games").unwrap().count());
    for game in games {
        assert!(game["description"].as_str().unwrap().lines().count() >= 2, "{game}");
        assert_eq!(
            sprague(&format!("games {}", game["name"].as_str().unwrap())).answer(),
            game["rules"]
        );
    }
}
