//! Laws over lists, texts, params, starts and sums: finding them, proving them and answering from them.

use serde_json::{Value, json};

use crate::{Run, run};

const NIM: &str =
    "position a: list; move replace_at(a, i, k) for i in 0..<len(a) for k in 0..<a[i]";
const STAIRCASE: &str = "position a: list; \
    move replace_at(replace_at(a, i, a[i] - k), i - 1, a[i - 1] + k) for i in 1..<len(a) for k in 1..a[i]";
const PAIRS: &str = "position s: text; move s[0..<i] + s[i + 2..<len(s)] for i in 0..<len(s) - 1 if s[i] == s[i + 1]";
const BETWEEN: &str = "param l = 2; param r = 5; position n; move n - k for k in l..r";
const NO_REPEAT: &str = "position n, last = 0; move (n - k, k) for k in 1..5 if k != last";

/// Runs a command with `--json`, and with no time limit that a busy machine could reach.
fn ask(command: &str, game: &str, arguments: &[&str], input: &str) -> Run {
    run(&[&[command, game, "--json", "--time-limit", "300"], arguments].concat(), input)
}

/// The status and the JSON of such a command.
#[track_caller]
fn facts(command: &str, game: &str, arguments: &[&str]) -> (i32, Value) {
    let run = ask(command, game, arguments, "");
    (run.status, serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{run:?}")))
}

fn trusted(game: &str, arguments: &[&str]) -> Value {
    facts("solve", game, &[arguments, &["--trust-conjecture"]].concat()).1
}

/// Asserts that a law is found, and that a table of `ranges` bears its formula out.
#[track_caller]
fn found(game: &str, arguments: &[&str], ranges: &[&str]) -> Value {
    let (_, law) = facts("law", game, arguments);
    let option = if law["of"] == "grundy" { "--grundy" } else { "--loses" };
    let claim = [
        option,
        law["formula"].as_str().unwrap(),
        "--where",
        law["domain"].as_str().unwrap_or("1"),
    ];
    assert_eq!(facts("prove", game, &[ranges, &claim].concat()).1["status"], "proved", "{law}");
    law
}

#[test]
fn a_law_over_lists_is_a_conjecture_that_is_proved_for_short_ones() {
    let law = found(STAIRCASE, &["--of", "grundy"], &["a=[0..4]*0..5"]);
    assert_eq!(
        (&law["status"], &law["formula"], &law["domain"]),
        (&json!("conjectured"), &json!("xor(every_other(a, 1))"), &Value::Null)
    );
    assert!(law["proved_where"].as_str().unwrap().starts_with("len(a) <= "), "{law}");

    let (status, finding) = facts(
        "prove",
        STAIRCASE,
        &["--grundy", "xor(every_other(a, 1))", "--where", "len(a) <= 4"],
    );
    assert_eq!(
        (status, &finding["status"], &finding["domain"]),
        (0, &json!("proved"), &json!("len(a) <= 4"))
    );
    let far = ["--grundy", "xor(every_other(a, 1)) + (len(a) == 3 and a[1] == 10**12)"];
    assert_eq!(facts("prove", STAIRCASE, &far).1["status"], "refuted");
}

#[test]
fn a_conjecture_answers_only_if_it_is_trusted_or_proved_for_the_position() {
    let word = "abba".repeat(5000) + "cc";
    let refusal = ask("solve", PAIRS, &["-"], &word);
    assert!(refusal.err.contains("reduced(s)"), "{refusal:?}");
    refusal.fails(3, "--trust-conjecture");
    let answer = ask("solve", PAIRS, &["-", "--trust-conjecture", "--moves", "1"], &word).json();
    assert_eq!((&answer["outcome"], &answer["evidence"]), (&json!("win"), &json!("conjectured")));
    assert_eq!(
        answer["moves"][0]["to"][0].as_str().unwrap().len(),
        answer["moves"][0]["from"].as_str().unwrap().len() - 2
    );

    let (_, short) = facts("solve", STAIRCASE, &["[5,1000000000,7,3]"]);
    assert_eq!((&short["grundy"], &short["evidence"]), (&json!(1_000_000_003), &json!("proved")));
}

#[test]
fn independent_items_are_proved_and_solved_as_a_sum() {
    let (status, law) = facts("law", NIM, &[]);
    assert_eq!(
        (status, &law["formula"], &law["proved_where"]),
        (0, &json!("xor(a)"), &Value::Null)
    );
    assert_eq!(facts("prove", NIM, &["--loses", "xor(a) == 0"]).0, 0);

    let items: Vec<u64> = (1..=3000).map(|place| place * place * 1009).collect();
    let answer = ask("solve", NIM, &["-"], &json!(items).to_string()).json();
    let xor = |items: &[u64]| items.iter().fold(0, |xor, item| xor ^ item);
    assert_eq!((&answer["grundy"], &answer["evidence"]), (&json!(xor(&items)), &json!("proved")));
    let after: Vec<u64> =
        serde_json::from_str(answer["moves"][0]["to"][0].as_str().unwrap()).unwrap();
    let changed: Vec<_> = items.iter().zip(&after).filter(|(old, new)| old != new).collect();
    assert!(xor(&after) == 0 && changed.len() == 1 && changed[0].1 < changed[0].0);

    let splitting = "position a: list; move remove_at(a, i) + [x - 1, x / 3] for (i, x) in enumerate(a) if x > 0";
    assert_eq!(facts("solve", splitting, &["[15,14,13,12]"]).0, 0);
}

#[test]
fn runs_and_coins_are_conjectured_to_be_independent() {
    let strip = "position s: text; move s[0..<i] + \"-\" * k + s[i + k..<len(s)] \
        for k in 1..3 for i in 0..len(s) - k if s[i..<i + k] == \"+\" * k and (i == 0 or s[i - 1] != \"+\")";
    let law = found(strip, &["--of", "grundy"], &["s=\"+-\"*0..10"]);
    assert_eq!(law["formula"], "xor(run_lengths(s, \"+\")) % 4");
    let turtles = "position c: list; move replace_at(c, i, 0) for i in 0..<len(c) if c[i] == 1; \
        move replace_at(replace_at(c, i, 0), j, 1 - c[j]) for i in 0..<len(c) if c[i] == 1 for j in 0..<i";
    assert_eq!(
        found(turtles, &["--of", "grundy"], &["c=[0..1]*0..9"])["domain"],
        "all([x <= 1 for x in c])"
    );
}

#[test]
fn a_law_in_params_is_proved_for_them_all_or_for_the_small_ones() {
    let any = ["--any", "l", "--any", "r", "--where", "1 <= l <= r"];
    let ranges = ["l=1..6", "r=1..9", "0..60"];
    let outcomes = found(BETWEEN, &[&any[..], &["--of", "outcome"]].concat(), &ranges);
    assert_eq!(
        (&outcomes["status"], &outcomes["formula"]),
        (&json!("proved"), &json!("n % (l + r) < l"))
    );
    let values = found(BETWEEN, &[&any[..], &["--of", "grundy"]].concat(), &ranges);
    assert_eq!(
        (&values["status"], &values["formula"]),
        (&json!("conjectured"), &json!("n % (l + r) / l"))
    );
    assert!(values["proved_where"].as_str().unwrap().starts_with("l <= "), "{values}");

    let huge = ["1050000000", "--set", "l=100000000", "--set", "r=130000000"];
    let (_, proved) = facts("solve", BETWEEN, &huge);
    assert_eq!(
        (&proved["outcome"], &proved["grundy"], &proved["evidence"]),
        (&json!("win"), &json!(1), &json!("proved"))
    );
    let guessed = trusted(BETWEEN, &huge);
    let left: u64 = guessed["moves"][0]["to"][0].as_str().unwrap().parse().unwrap();
    assert!(guessed["grundy"] == 1 && left % 230_000_000 < 100_000_000, "{guessed}");
}

#[test]
fn a_law_of_the_starts_has_a_domain_and_answers_for_no_other_position() {
    let thrice = "position n, limit = n - 1; move (n - t, 3 * t) for t in 1..min(limit, n)";
    // The losing starts are 1, 2, 3, 4, 6, 8, 11, …, each the last plus the one four places back.
    let mut starts = vec![1u64, 2, 3, 4, 6];
    while starts.len() < 55 {
        starts.push(starts[starts.len() - 1] + starts[starts.len() - 4]);
    }
    for (start, outcome) in [(starts[54], "loss"), (starts[54] + 1, "win")] {
        assert_eq!(trusted(thrice, &[&start.to_string(), "--of", "outcome"])["outcome"], outcome);
    }

    let merging = "param n = 7; param m = 3; position heaps: bag = [1] * n; \
        move remove_at(remove_at(heaps, j), i) + [heaps[i] + heaps[j]] \
        for j in 0..<len(heaps) for i in 0..<j if heaps[i] + heaps[j] <= m";
    for (n, outcome) in [("n=1000000000", "loss"), ("n=99999999", "win")] {
        assert_eq!(trusted(merging, &["--set", n, "--set", "m=1000"])["outcome"], outcome);
    }
}

#[test]
fn a_side_variable_has_its_period_proved() {
    let (status, law) = facts("law", NO_REPEAT, &["--of", "outcome"]);
    assert_eq!((status, &law["kind"], &law["period"]), (0, &json!("periodic"), &json!(13)));
    let (_, huge) = facts("solve", NO_REPEAT, &["13*10^17+7"]);
    assert_eq!(
        (&huge["outcome"], &huge["evidence"]),
        (&facts("solve", NO_REPEAT, &["137"]).1["outcome"], &json!("proved"))
    );
}

#[test]
fn factors_recurrences_runs_and_scores_answer_past_any_table() {
    let factors = "position n where n >= 1; move n / d for d in divisors(n) if d > 1";
    assert_eq!(found(factors, &["--of", "grundy"], &["1..50000"])["formula"], "len(factors(n))");

    let below_half = "position n; move n - k for k in 1..(n - 1) / 2";
    assert_eq!(facts("law", below_half, &["--of", "grundy"]).1["kind"], "recurrence");
    assert_eq!(trusted(below_half, &["2^40*1001", "--of", "grundy"])["grundy"], 500);

    // The values of Codeforces 256C, from its editorial.
    let roots = "position n; move y for y in 0..isqrt(n) if y < n and y**4 >= n";
    for (heap, value) in [("2562991875", 1), ("2562991876", 2)] {
        assert_eq!(trusted(roots, &[heap, "--of", "grundy", "--moves", "0"])["grundy"], value);
    }

    let greedy =
        "play scoring; position a: bag; move remove_at(a, i) gain a[i] for i in 0..<len(a)";
    let answer = trusted(greedy, &[&json!((1..=200).collect::<Vec<_>>()).to_string()]);
    assert_eq!(answer["score"], json!({"first": 10100, "second": 10000}));
}

#[test]
fn sums_have_laws_and_claims_about_the_list_of_their_parts() {
    let law =
        found("nim", &["--misere", "--parts", "1..4"], &["0..5", "--misere", "--parts", "1..5"]);
    assert!(law["formula"].as_str().unwrap().contains("xor(n)"), "{law}");
    let (status, wrong) =
        facts("prove", "nim", &["1..3", "--misere", "--parts", "2", "--loses", "xor(n) == 0"]);
    assert_eq!((status, &wrong["counterexample"]), (1, &json!("[1,1]")));
    assert_eq!(
        facts("prove", "bash", &["--parts", "2", "--grundy", "xor([x % (m + 1) for x in n])"]).0,
        0
    );
    ask("law", "wythoff", &["--parts", "2"], "").fails(2, "one natural number");
}

#[test]
fn a_misere_sum_is_solved_by_a_law_of_its_heaps() {
    let (_, three) = facts("solve", "nim", &["1000", "2000", "3000", "--misere", "--moves", "1"]);
    assert_eq!(
        (&three["evidence"], &three["moves"][0]["to"]),
        (&json!("proved"), &json!(["1080"]))
    );

    // Each heap is worth 1, which is rare among random ones. Misère play makes an odd number of them lose.
    let heaps: Vec<String> = (1..=5).map(|place| format!("{place}*10^9+1")).collect();
    let mut arguments: Vec<&str> = heaps.iter().map(String::as_str).collect();
    arguments.extend(["--misere", "--moves", "0"]);
    assert_eq!(trusted("bash", &arguments)["outcome"], "loss");
}

#[test]
fn params_keep_their_names_in_a_table_and_in_a_list() {
    let cell = ["l=20..21", "n=10^12..10^12", "--set", "r=10^9", "--trust-conjecture"];
    let table = ask("table", BETWEEN, &cell, "").out;
    for l in [20, 21] {
        let value = 10u64.pow(12) % (l + 10u64.pow(9)) / l;
        assert!(table.contains(&value.to_string()), "{table}");
    }

    let heaps = "param m = 3; position a: list; \
        move replace_at(a, i, x - k) for (i, x) in enumerate(a) for k in 1..m";
    let (_, answer) = facts("solve", heaps, &["[1000000015,6]", "--set", "m=10^8", "--moves", "0"]);
    assert_eq!((&answer["grundy"], &answer["evidence"]), (&json!(5 ^ 6), &json!("proved")));
}

#[test]
fn a_law_may_rely_on_the_letters_of_the_question() {
    // Codeforces 1373B: every play has as many moves as the rarer digit has copies.
    let unequal = PAIRS.replace("==", "!=");
    for (ones, outcome) in [(40, "loss"), (41, "win")] {
        let word = format!("\"{}{}\"", "010".repeat(ones), "0".repeat(7));
        assert_eq!(trusted(&unequal, &[&word, "--moves", "0"])["outcome"], outcome);
    }
}

#[test]
fn no_condition_lets_a_false_claim_through() {
    let take_three = "position n; move n - k for k in 1..3";
    let with_default = "param m = 2; position n = 10; move n - k for k in 1..m";
    let hiding =
        format!("fn len(a) = 1; {}", NIM.replace("i in 0..<len(a)", "(i, x) in enumerate(a)"));
    let false_claims: [(&str, &[&str]); 5] = [
        (take_three, &["--where", "n < 10**30 and n > 10**6", "--grundy", "7"]),
        (
            take_three,
            &["--where", "trailing_zeros(n - 10**7) >= 0", "--grundy", "n % 4 + (n == 10**6)"],
        ),
        (
            "bash",
            &[
                "--any",
                "m",
                "--where",
                "m >= 1 and n < 2**64",
                "--grundy",
                "n % (m + 1) + (n == 10**9 + 7)",
            ],
        ),
        (with_default, &["m=2", "--parts", "2", "--grundy", "0"]),
        (&hiding, &["--grundy", "xor(a) + (count(a, 7) == 300)"]),
    ];
    for (game, claim) in false_claims {
        let (_, finding) = facts("prove", game, claim);
        assert!(
            finding["status"] != "proved" && finding["proved_where"].is_null(),
            "{claim:?}: {finding}"
        );
    }
    let either = ["--where", "len(a) == 0 || a[0] > 0", "--grundy", "xor(a) + (len(a) == 3000)"];
    let cases = &facts("prove", NIM, &either).1["proved_where"];
    assert!(cases.as_str().unwrap().ends_with(" and (len(a) == 0 || a[0] > 0)"), "{cases}");
}

#[test]
fn a_scope_that_does_not_fit_is_bad_input() {
    ask("law", BETWEEN, &["--any", "k"], "").fails(2, "no param `k`");
    ask("law", NIM, &["--where", "a >"], "").fails(2, "--where");
    ask("prove", NIM, &["b=[0..1]*2", "--grundy", "0"], "").fails(2, "`b`");
    run(&["law", NIM, "--emit", "cpp", "--program"], "").fails(2, "do not say what an input is");
}
