//! Seeded random rules.

use std::sync::Arc;

use fastrand::Rng;
use sprague_rules::Game;
use sprague_rules::ir::Shape;

/// Rules of one or two numbers, most of which the prover can express.
pub(super) fn random_game(seed: u64) -> (String, Arc<Game>) {
    let mut random = Rng::with_seed(seed);
    let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
    let two = seed.is_multiple_of(3);
    let mut rules = format!(
        "position {}{}\n",
        if two { "x, y" } else { "x" },
        pick(&["", "", "", " where x >= 1", " where x != 4"])
    );
    rules += pick(&[
        "",
        "",
        "",
        "play misere\n",
        "lose if x == 5\n",
        "win if x % 7 == 3\nlose if x < 4\n",
    ]);
    for _ in 0..pick(&["1", "22", "22"]).len() {
        let result = match two {
            true => pick(&[
                "(x - k, y)",
                "(x, y - k)",
                "(x - k, y - k)",
                "(x - 2*k, y + k)",
                "(x - k, y / 2)",
                "(min(x, y) - k, y)",
                "(x - k, y) if x > y else (x, y - k)",
            ]),
            false => pick(&[
                "x - k",
                "x - k",
                "x - 2*k",
                "(x - k) / 2",
                "x - k - x % 3",
                "(x - 1) & (x + k)",
                "x - max(k, lowbit(x))",
                "abs(x - k) - k - 1",
                "x - [1, 4, 2][k % 3]",
            ]),
        };
        let list = pick(&[
            "1..x",
            "1..x / 2",
            "[1, 2]",
            "[2, 3]",
            "[1, 4]",
            "1..3",
            "1..x step 2",
            "powers(2, x)",
            "powers(3, x)",
            "fibonacci(x)",
            "1..min(x, 2 + x % 2)",
            "[1, 2 + x % 3]",
            "[1] for (k, j) in [(1 + x / 2, 1), (2, 0), (3, x % 2)] if j < k",
        ]);
        let condition = pick(&[
            "",
            "",
            "",
            " if k % 2 == 1 or x < 6",
            " if x % 3 != 0",
            " if not k in [2, 5]",
            " if (x ^ k) > 3",
            " if k in [1, x / 2]",
            " if (k - 2) & 1 == 0",
            " with r = x - k if 1 < r + 2 <= 2*x",
        ]);
        rules += &format!("move {result} for k in {list}{condition}\n");
    }
    if !two && seed % 7 == 1 {
        rules += pick(&["move i plus x - i for i in 1..<x\n", "move nothing if x > 2\n"]);
    }
    let game = Game::parse("rules", &rules).unwrap();
    (rules, game.into())
}

/// Rules with counts of digits, other bases, tuples, lists, quantifiers and ranges of parts.
pub(super) fn random_game_of_digits(seed: u64) -> (String, Arc<Game>) {
    let mut random = Rng::with_seed(seed);
    let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
    let two = seed.is_multiple_of(3);
    let mut rules = match two {
        true => format!(
            "position x, y{}\n",
            pick(&["", "", " where y <= 2", " where (x, y) != (1, 2)"])
        ),
        false => format!("position x{}\n", pick(&["", "", " where x >= 1", " where x != 4"])),
    };
    rules += "fn ordered(a, b) = (a, b) if a <= b else (b, a)\nfn odd(count) = count % 2\n";
    for _ in 0..pick(&["1", "22"]).len() {
        let result = match two {
            true => pick(&[
                "(x - k, y)",
                "(x, y - k)",
                "ordered(x - k, y)",
                "p for j in [0, 1] with p = (x - k, y - j)",
                "(b - k, a) for j in [1] with (a, b) = ordered(x, y)",
                "(s[0], s[1] - k) for j in [1] with s = sorted([x, y])",
                "(x - k*(y + 1), y)",
                "(x - k, min([x, y, 3]))",
                "(x - sum([k, y % 2]), y)",
                "(x - k - count([x, y, 2], k), y)",
            ]),
            false => pick(&[
                "x - k",
                "x - k",
                "x - k",
                "(x - k) / 5",
                "(x - 1) / k",
                "x - k - popcount(x) % 3",
                "x - k - odd(trailing_ones(x))",
                "x - k - (1 << ilog2(x + 1)) / 2",
                "x - k - 2 ** trailing_zeros(x + 1)",
                "x - max([j * k for j in [1, 2]])",
                "parts x - k..<x - 1",
                "parts x - k..<x",
            ]),
        };
        let list =
            pick(&["1..x", "1..2", "[1, 3]", "1..4", "1..x / 2", "powers(4, x)", "powers(5, x)"]);
        let condition = pick(&[
            "",
            "",
            "",
            "",
            " if popcount(k) <= 2",
            " if popcount(x) & 1 == 0 or k == 1",
            " with c = trailing_zeros(k) if c != 1",
            " if ilog2(k) % 2 == 0",
            " if sum(digits(k, 5)) == 1",
            " if k in powers(4, 2*x)",
            " if (k, x % 3) in [(1, 0), (1, 1), (2, 2), (3, x % 2)]",
            " if any([j + k == x for j in 0..x if j % 3 != 1])",
            " if all([x != 2*j + 1 for j in 2..k])",
        ]);
        // The result's own clauses come after the loop over k.
        let (result, own) =
            result.split_at(result.find(" for j in [").filter(|_| two).unwrap_or(result.len()));
        rules += &format!("move {result} for k in {list}{condition}{own}\n");
    }
    let game = Game::parse("rules", &rules).unwrap_or_else(|error| panic!("{error}"));
    (rules, game.into())
}

/// A condition on counts of the digits of `x` and `y`. Not all are ones that the prover can express.
pub(super) fn random_count_condition(random: &mut Rng) -> String {
    let counts: &[&str] = if random.u8(..5) == 0 {
        &[
            "sum(digits(x, 5))",
            "sum(digits(x + y, 5))",
            "leading([d == 0 for d in reversed(digits(25*x, 5))])",
        ]
    } else {
        &[
            "popcount(x)",
            "popcount(x ^ y)",
            "trailing_zeros(x + 1)",
            "trailing_ones(y)",
            "ilog2(y + 1)",
        ]
    };
    let shapes = [
        "A % N == M",
        "(A + B) % N == M",
        "(A - 2*B + x) % N < M",
        "A & N == M",
        "A == N",
        "A <= 3*N",
        "N < 2*A + B",
        "N - A >= B",
        "A - B == M",
        "A >= B",
        "A == B + M",
        "A",
        "A % N + B % 2 > y % 3",
        "(A if x > y else B) == N",
        "A / N == M",
        "2 ** A > x",
        "(N << A) % 3 == 1",
    ];
    let shape = random.choice(shapes).unwrap();
    let fill = |letter| match letter {
        'A' | 'B' => random.choice(counts).unwrap().to_string(),
        'N' => random.u8(1..8).to_string(),
        'M' => random.u8(..3).to_string(),
        letter => String::from(letter),
    };
    shape.chars().map(fill).collect()
}

/// Rules that are an octal or a subtraction game, or that only look like one.
pub(super) fn random_heap_rules(random: &mut Rng) -> String {
    let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
    let mut rules = format!(
        "play {}\nposition n{}\n",
        pick(&["normal", "normal", "normal", "misere"]),
        pick(&["", "", "", " where n >= 1", " where n > 1", " where 2 > 1 and n > 0"])
    );
    for _ in 0..pick(&["1", "22", "333"]).len() {
        let amounts = pick(&[
            "[1]",
            "[2]",
            "[3]",
            "[1, 2]",
            "[2, 5]",
            "1..min(3, n)",
            "2..<4",
            "[4, 1] if k < n",
            "[1] for a in [-1, 1] for k in a..min(3, n) if a > 0",
            "[1] for a in [1, 0] for k in 1..a*n + 3 if a == 0",
        ]);
        rules += &match pick(&["take", "take", "all", "split", "split", "roundabout"]) {
            "roundabout" => format!(
                "move {} for k in {amounts} for i in {}{}\n",
                pick(&[
                    "max(i - k, 0) plus max(n - i - 2, 0)",
                    "parts [x for x in [i - 1, n - i - k] if x > 0]",
                    "parts [x for x in [i, n - i - k] if x > 1]",
                    "parts [min(i, n - k - i), max(i, n - k - i)]",
                    "(i - k if i > k else 0) plus n - 1 - i",
                    "max(n - k, 0)",
                    "i",
                ]),
                pick(&["0..<n", "0..<n", "1..n", "max(n - k, 0)..<n", "0..n step 2"]),
                pick(&["", "", "", " if i == 0 or i > 0", " if not 2*i == n - k", " if i != 40"]),
            ),
            "take" => format!(
                "move n - k for k in {amounts}{}\n",
                pick(&[
                    "",
                    "",
                    " if n > k",
                    " if n >= 40",
                    " if n == k",
                    " if n != 7",
                    " if n < 30",
                    " if 2*k <= n"
                ])
            ),
            "all" => format!(
                "move nothing for k in {amounts} if {}\n",
                pick(&["n == k", "n == k", "n >= k", "k <= n <= k + 1"])
            ),
            _ => format!(
                "move {} for k in {amounts} for i in {}{}\n",
                pick(&["i plus n - k - i", "n - i - k plus i", "i + 1 plus n - k - 1 - i"]),
                pick(&[
                    "0..n",
                    "1..n - k - 1",
                    "1..(n - k) / 2",
                    "0..<(n - k + 1) / 2",
                    "2..n",
                    "1..n / 3"
                ]),
                pick(&[
                    "",
                    "",
                    "",
                    " if 2*i != n - k",
                    " if i < n - k - i",
                    " if i != 5",
                    " if i > 0 and i < n - k"
                ]),
            ),
        };
    }
    rules
}

/// Rules of one list, bag or text `a`. In some the items are independent, and others only look like those.
pub(super) fn random_list_game(seed: u64) -> (String, Arc<Game>) {
    let mut random = Rng::with_seed(seed);
    let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
    let shape = pick(&["list", "list", "bag", "text"]);
    let mut rules = format!(
        "param m = 2\nposition a: {shape}{}\n{}",
        pick(&["", "", "", "", " where len(a) != 1", " where len(distinct(a)) == len(a)"]),
        pick(&["", "", "", "", "play misere\n", "win if len(a) == 3 and a[0] == a[2]\n"])
    );
    for _ in 0..pick(&["1", "1", "22"]).len() {
        rules += "move ";
        rules += if shape == "text" {
            pick(&[
                "remove_at(a, i) for i in 0..<len(a) if a[i] != \"b\"",
                "a[0..<i] + a[i + 2..<len(a)] for i in 0..<len(a) - 1 if a[i] == a[i + 1]",
                "replace_at(a, i, \"b\") for (i, c) in enumerate(a) if c == \"a\"",
                "reversed(a[1..<len(a)]) if \"ab\" in a",
                "a[0..<i] plus a[i + 1..<len(a)] for i in 0..<len(a)",
            ])
        } else {
            pick(&[
                "replace_at(a, i, k) for i in 0..<len(a) for k in 0..<a[i]",
                "replace_at(a, i, x - k) for (i, x) in enumerate(a) for k in 1..m",
                "replace_at(a, i, x / m) for (i, x) in enumerate(a) if x > 0",
                "remove_at(a, i) for (i, x) in enumerate(a) if x % 2 == 1",
                "remove_at(a, i) + [k, x - 1 - k] for (i, x) in enumerate(a) for k in 0..<x",
                "replace_at(a, i, x - 1) for (i, x) in enumerate(a) if x == max(a)",
                "replace_at(a, i, a[i] - 1 - i % 2) for i in 0..<len(a)",
                "replace_at(a, i, a[i] - 1) for i in 1..<len(a)",
                "replace_at(a, i, 0) for i in 0..<len(a) if a[i] > len(a) - 2 and a[i] > 0",
                "a[1..<len(a)] + [a[0] - k] if len(a) > 0 for k in 1..a[0]",
                "[x - 1 for x in a if x > 1] if len(a) > 0",
                "remove_at(sorted(a), a[0]) if len(a) > 0",
                "every_other(a, 1) if mex(a) > 0",
                "[y for y in a if y != x] for x in distinct(a) if 6 / x > 1",
            ])
        };
        rules += "\n";
    }
    let game = Game::parse("rules", &rules).unwrap_or_else(|error| panic!("{error}"));
    (rules, game.into())
}

/// A formula about the list of such a game. A few are its law.
pub(super) fn random_list_formula(game: &Game, random: &mut Rng) -> String {
    let of_any = [
        "len(a) % 2",
        "len(a) % 2 == 0",
        "len(reduced(a)) / 2 % 2",
        "inversions(a) % 2",
        "max([0] + run_lengths(a))",
        "sum(counts(a)) == 0",
    ];
    let of_numbers = [
        "xor(a)",
        "xor(a) == 0",
        "xor([x % 3 for x in a])",
        "sum(a) % 2",
        "sum(a) % 2 == 0",
        "sum([x % 2 for x in a]) % 2",
        "a[0] == min(a)",
        "xor(every_other(gaps([0] + sorted(a))))",
        "leading([x == 1 for x in a]) + find(a, 2) + count(a, 0)",
        "sum(prefix_sums(a)) > trailing_zeros(sum(a) - 2)",
    ];
    let is_text = game.variables[0].shape == Shape::Text;
    let choices = if is_text || random.u8(..4) == 0 { &of_any[..] } else { &of_numbers };
    random.choice(choices).unwrap().to_string()
}

/// A condition on the list of such a game, or none.
pub(super) fn random_list_condition(game: &Game, random: &mut Rng) -> Option<&'static str> {
    let of_any = [
        "len(a) <= 2",
        "1 <= len(a) < 3",
        "len(a) == 2 || len(a) == 0",
        "not len(a) > 1",
        "len(a) == 1",
    ];
    let of_numbers = [
        "0 not in a",
        "a[0] > 0",
        "sum(a) < 2**64 and sum(a) > 2",
        "trailing_zeros(sum(a) - 9) >= 0",
    ];
    let is_text = game.variables[0].shape == Shape::Text;
    let choices = if is_text || random.bool() { &of_any[..] } else { &of_numbers };
    let condition = *random.choice(choices).unwrap();
    random.bool().then_some(condition)
}
