//! What people are told about wrong rules.

use fastrand::Rng;
use sprague_rules::Game;

#[test]
fn each_error_shows_its_place_its_cause_and_a_fix() {
    let cases = [
        "position stones\nmove stone - 1",
        "position n\nmove n - k for k in range(1, 4)",
        "position n\nmove n - 1 if n % 2 = 0",
        "position x, y\nmove x - 1",
        "position x, y\nmove x - 1, y",
        "position n\nmove (1, n - 1)",
        "position n\nmove n - [1, 2]",
        "position n\nmove n - isqr(n)",
        "position n\nmove n - k for k in 3",
        "position n\nmove n - 1 if n < 10^9",
        "position n\nmove 1 if n > 3 else 2 plus n - 3",
        "position n\nmove n * 0.5",
        "position n\nmove n - 2k for k in 1..n",
        "position n\nmoves n - 1",
        "position n move n - 1",
        "position n, move",
        "position n\nmove n - 1 gain 1",
        "position n\nmove (n - 1",
        "position n, turn\nmove (1, 0) plus (n - 1, 0)",
        "play scoring\nposition n\nwin if n == 0",
        "fn f(a) = f(a - 1)\nposition n",
        "position 石子\nmove 石 － 1",
        "move n - 1",
        "",
    ];
    let message = |rules| Game::parse("my.game", rules).unwrap_err().to_string();
    insta::assert_snapshot!(cases.map(message).join("\n\n"));
}

#[test]
fn rules_of_any_size_or_depth_are_refused_without_harm() {
    let chain = |count, line: fn(usize) -> String| (1..count).map(line).collect::<String>();
    let cases = [
        (format!("position n; move {}n{}", "(".repeat(100_000), ")".repeat(100_000)), "nested"),
        (format!("position n; move {}n", "-".repeat(100_000)), "nested"),
        (format!("position n; move n{}", "[0]".repeat(100_000)), "nested"),
        (format!("position n; move n{}", " + n".repeat(100_000)), "deep"),
        (format!("position n; move n{}", " < n".repeat(100_000)), "deep"),
        (format!("position n; move n{}", " if n".repeat(100_000)), "deep"),
        (
            format!("position a0\n{}", chain(10_000, |i| format!("let a{i} = a{} + 1\n", i - 1))),
            "deep",
        ),
        (
            format!("position a0\n{}", chain(99, |i| format!("let a{i} = (a{0}, a{0})\n", i - 1))),
            "too large",
        ),
        (
            format!(
                "fn f0(a) = a\n{}",
                chain(60, |i| format!("fn f{i}(a) = f{0}(a) - f{0}(a)\n", i - 1))
            ),
            "too large",
        ),
    ];
    for (rules, phrase) in cases {
        let message = Game::parse("rules", &rules).unwrap_err().to_string();
        assert!(message.contains(phrase) && message.len() < 1000, "{message}");
    }
}

#[test]
fn mangled_rules_are_read_or_refused_with_a_place() {
    let sound = r#"param r = [ ( 3 , 5 ) ] ; fn f ( a ) = a * 2 ; play scoring ; position n , xs : bag = [ 1 ] , s : text = "ab"
        where n < 9 ; let t = sum ( xs [ 0 ..< n ] ) ; move ( f ( n ) - b , [ x for x in xs if x != t ] , s [ 0 ] ) plus
        ( 1 if n else 2 , 1 .. n step 2 , s ) gain - t for ( a , b ) in r with c = a ** 2 if not c in xs"#;
    let words: Vec<&str> = sound.split_whitespace().collect();
    let strays = [
        "\n", "#", "\"", "石", "（", "\u{0}", "1e99", "^", "[]", "parts", "≤", "\t", "\u{202E}",
        "e\u{301}",
    ];
    let (mut random, mut read) = (Rng::with_seed(5), 0);
    for _ in 0..20_000 {
        let mut mangled = words.clone();
        for _ in 0..random.usize(1..4) {
            let (at, word) = (
                random.usize(..mangled.len()),
                *random.choice(if random.clone().bool() { &words[..] } else { &strays }).unwrap(),
            );
            match random.u8(..3) {
                0 => mangled[at] = word,
                1 => mangled.insert(at, word),
                _ => _ = mangled.remove(at),
            }
        }
        match Game::parse("rules", &mangled.join(" ")) {
            Ok(_) => read += 1,
            Err(error) => assert!(error.to_string().contains("--> rules:"), "{error}"),
        }
    }
    assert!(read > 100, "some changes should leave the rules sound");
}
