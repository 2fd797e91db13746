//! What expressions mean, as a table of input and output.

use sprague_core::Meter;
use sprague_rules::{Evaluator, Game, Options};

/// The value of an expression, written as the default of a variable of this type.
fn value(ty: &str, expression: &str) -> String {
    let rules =
        format!("let xs = [3, 1, 2, 3]\nfn pair(a) = a + a\nposition v: {ty} = {expression}");
    let position =
        Game::parse("rules", &rules).and_then(|game| game.position(None, &Meter::default()));
    position.map_or_else(
        |error| error.to_string().lines().next().unwrap().into(),
        |position| position.to_string(),
    )
}

#[test]
fn numbers() {
    let cases = [
        ("1 + 2 * 3 ** 2", 19),
        ("-2 ** 2", -4),
        ("2 ** 3 ** 2", 512),
        ("(-7) / 2 + 10 * (7 // -2)", -44),
        ("-7 % 3 + 10 * (7 % -3)", -18),
        ("6 & 1 == 0", 1),
        ("(6) ^ 3 | 8", 13),
        ("1 << 2 + 1", 8),
        ("~5 + (-9 >> 1) + (5 >> 99)", -11),
        ("1 < 2 <= 2 != 3", 1),
        ("3 > 2 > 2", 0),
        ("(2 and 3) + (0 || 7) + (not 5)", 2),
        ("0 and 1 / 0", 0),
        ("1 if 0 else 2 if 0 else 3", 3),
        ("1_000 + 1e3 + true", 2001),
        ("７ × ２ − １ ≥ １３", 1),
        ("(5 in 1..10**18) + (5 in 1..<5) + (7 in 1..9 step 3) + (2 not in xs)", 2),
        ("(\"bc\" in \"abc\") + count(\"aaaa\", \"aa\")", 3),
        ("abs(-3) + isqrt(99) + ilog2(1024) + popcount(7)", 25),
        ("lowbit(12) + trailing_zeros(8) + trailing_ones(11) + lowbit(0)", 9),
        ("is_prime(1) + is_prime(2) + is_prime(2**61 - 1) + is_prime(3215031751)", 2),
        ("min(xs) + max(4, 9, 2) + gcd(-12, 18) + lcm([4, 6])", 28),
        ("sum(xs) + product([]) + any([]) + all([]) + count(xs, 3) + len(\"日本\")", 15),
        ("[1, 2] < [1, 2, 0] and (1, 5) < (2, 0) and \"b\" > \"ab\"", 1),
        ("sum([a * b for (a, b) in enumerate(xs) with c = a + b if c > 2])", 13),
        ("xor(xs) + xor([]) + xor(8, 24, 1)", 20),
        ("find(xs, 2) + 10 * find(xs, 7) + 100 * find(\"abc\", \"b\")", 142),
        ("leading([x != 2 for x in xs]) + 10 * mex(xs + [0, -1])", 42),
        ("inversions(xs) + 10 * inversions(\"cba\")", 32),
        ("inversions(reversed(1..100_000)) == 4_999_950_000", 1),
        ("(10**6)**4 > 10**18 and 3 * 2**62 - 2**63 == 2**62", 1),
        ("pair(4) + len(pair(xs))", 16),
    ];
    for (expression, expected) in cases {
        assert_eq!(value("int", expression), expected.to_string(), "{expression}");
    }
}

#[test]
fn lists_and_text() {
    let lists = [
        ("1..=3", "[1,2,3]"),
        ("0..<7 step 3", "[0,3,6]"),
        ("3..2", "[]"),
        ("xs[1..2] + xs[9..<9] + xs[0..3 step 3] + [0] * 2", "[1,2,3,3,0,0]"),
        ("sorted(xs) + reversed(distinct(xs))", "[1,2,3,3,2,1,3]"),
        ("remove_at(replace_at(xs, 0, 9), 1)", "[9,2,3]"),
        ("[sum(some) for some in subsets([1, 10, 100])]", "[0,1,10,11,100,101,110,111]"),
        ("digits(0) + digits(120) + digits(6, 2)", "[0,1,2,0,1,1,0]"),
        ("divisors(36) + divisors(0) + divisors(13)", "[1,2,3,4,6,9,12,18,36,1,13]"),
        ("factors(360) + factors(1) + factors(2**62 - 57)", "[2,2,2,3,3,5,4611686018427387847]"),
        ("gaps(xs) + gaps([]) + prefix_sums(xs)", "[-2,1,1,3,4,6,9]"),
        ("every_other(xs) + every_other(xs, 1) + every_other(xs, 9)", "[3,2,1,3]"),
        ("every_other(xs, 2**32 + 1)", "[]"),
        (
            "counts(xs) + run_lengths([5, 5, 1, 5]) + run_lengths(\"aabaaa\", \"a\")",
            "[2,1,1,2,1,1,2,3]",
        ),
        ("reduced([1, 2, 2, 1, 1, 3])", "[1,3]"),
        ("primes(13) + primes(4)", "[2,3,5,7,11,13,2,3]"),
        ("fibonacci(13) + powers(3, 27)", "[1,2,3,5,8,13,1,3,9,27]"),
    ];
    for (expression, expected) in lists {
        assert_eq!(value("list of int", expression), expected, "{expression}");
    }
    assert_eq!(value("bag", "xs"), "[1,2,3,3]");
    assert_eq!(
        value("text", r#"replace_at("abc", 1, "xy") + "abc"[2] + reversed("日本")"#),
        "axycc本日"
    );
    assert_eq!(value("text", r#""a \"b\"""#), r#""a \"b\"""#);
}

#[test]
fn faults() {
    let cases = [
        ("1 % 0", "division by zero"),
        ("xs[0 - 1]", "index -1, counted from the front, is out of range for 4 items"),
        ("xs[-6]", "index -2, counted from the front, is out of range for 4 items"),
        ("xs[4]", "index 4 is out of range for 4 items"),
        ("xs[2**32]", "index 4294967296 is out of range for 4 items"),
        ("len(xs[2..4])", "the slice 2..4 is out of range for 4 items"),
        ("min([k for k in xs if k > 9])", "an empty list has no least or greatest item"),
        ("trailing_zeros(0)", "`trailing_zeros` of 0"),
        ("product([2**62, 2])", "this overflows 64 bits"),
        ("2**70 / 0 > 1", "division by zero"),
        ("len(every_other(xs, -1))", "`every_other` from a negative place"),
        ("len(subsets(1..60))", "60 items have too many subsets to list"),
    ];
    for (expression, expected) in cases {
        assert_eq!(value("int", expression), expected);
    }
}

#[test]
fn a_long_loop_stops_where_its_results_turn_negative() {
    let meter = Meter::default();
    let moves = |rules: &str, key: &[i64]| {
        let game = Game::parse("rules", rules).unwrap();
        let (mut evaluator, mut options) = (Evaluator::new(&game, &meter), Options::new(&meter));
        evaluator.expand(key, &mut options).map(|()| options.words)
    };
    for result in ["(x - k, y)", "(y - k, x + k)", "(k - x, y - k)"] {
        // A clause after the loop leaves it as it is written.
        let [clipped, plain] = ["2..10**17", "2..99 if true"]
            .map(|list| moves(&format!("position x, y; move {result} for k in {list}"), &[9, 14]));
        assert_eq!(clipped.unwrap(), plain.unwrap(), "{result}");
    }
    let signed = moves("position x: int; move x - k for k in 1..2000", &[9]).unwrap();
    assert_eq!(signed.last(), Some(&-1991));
}

#[test]
fn inversions_and_divisors_are_those_that_trying_each_pair_finds() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let list: Vec<i64> = (0..random.usize(..20)).map(|_| random.i64(-3..9)).collect();
        let number = random.i64(1..5000);
        let pairs =
            format!("len([1 for (i, a) in enumerate({list:?}) for b in {list:?}[0..<i] if b > a])");
        assert_eq!(value("int", &format!("inversions({list:?})")), value("int", &pairs));
        let divisors = format!("[d for d in 1..{number} if {number} % d == 0]");
        assert_eq!(value("list", &format!("divisors({number})")), value("list", &divisors));
    }
}

#[test]
fn the_nim_product_is_the_mex_that_defines_it() {
    let mut table = [[0; 20]; 20];
    for (a, b) in (0..20).flat_map(|a| (0..20).map(move |b| (a, b))) {
        let corners = (0..a).flat_map(|i| (0..b).map(move |j| (i, j)));
        let options: Vec<u32> =
            corners.map(|(i, j)| table[i][b] ^ table[a][j] ^ table[i][j]).collect();
        table[a][b] = (0..).find(|mex| !options.contains(mex)).unwrap();
        assert_eq!(value("int", &format!("nim_product([{a}, {b}])")), table[a][b].to_string());
    }
    // The square of a Fermat power of two is half as much again.
    assert_eq!(value("int", "nim_product([2**32, 2**32]) - 2**32"), (1u64 << 31).to_string());
}

#[test]
fn a_free_param_gives_the_moves_that_setting_it_gives() {
    let meter = Meter::default();
    let moves = |game: &Game, position: &str| -> Vec<Vec<String>> {
        let key = game.position(Some(position), &meter).unwrap().key().unwrap();
        let mut options = Options::new(&meter);
        Evaluator::new(game, &meter).expand(&key, &mut options).unwrap();
        let spelt = |key| game.position_of(key).to_string();
        options.iter().map(|(_, parts)| parts.map(spelt).collect()).collect()
    };
    for rules in [
        "position n; move n - d for d in 1..k",
        "param twice = 2 * k; position n, m = twice; move (n - k, m) if n > m else (n, m - 1)",
        "position n; move parts k..<n; move parts [n - k, 1]; move parts [d for d in 1..k]",
        "position n, xs: list = [k]; move pair plus (k, []) for pair in [(n - 1, xs), (0, xs + xs)]",
    ] {
        let game = Game::parse("rules", &format!("param k = 1; {rules}")).unwrap();
        let mut expected = moves(&game.with_param("k", "3").unwrap(), "7");
        expected.iter_mut().flatten().for_each(|part| part.insert_str(0, "3,"));
        assert_eq!(moves(&game.with_free_params(&["k"]).unwrap(), "3,7"), expected, "{rules}");
    }
}
