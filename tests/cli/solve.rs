//! `solve`.

use serde_json::json;

use crate::{run, sprague, with_game};

#[test]
fn json_has_the_promised_fields() {
    let mut kayles = sprague("solve kayles 5 --json").json();
    assert!(kayles["method"].take().is_string());
    let evidence = kayles.as_object_mut().unwrap().remove("evidence");
    assert_eq!(evidence, Some(json!("computed")));
    let moves = json!([{"part": 0, "from": "5", "to": ["2", "2"]}]);
    let expected = json!({"outcome": "win", "grundy": 4, "score": null, "length": null, "method": null, "moves": moves, "move_count": 1});
    assert_eq!(kayles, expected);

    let coins = sprague("solve coin-row --json").json();
    assert_eq!(
        (&coins["grundy"], &coins["score"]),
        (&json!(null), &json!({"first": 9, "second": 5}))
    );
    assert_eq!(coins["moves"], json!([{"part": 0, "from": "0,2", "to": ["1,2"]}]));

    let equal_parts = sprague("solve nim 3 3 3 --moves 2 --json").json();
    assert_eq!(
        (&equal_parts["move_count"], &equal_parts["moves"][1]["part"]),
        (&json!(3), &json!(1))
    );
    assert_eq!(equal_parts["moves"].as_array().unwrap().len(), 2);
}

#[test]
fn xor_is_used_only_where_it_is_valid() {
    assert_eq!(sprague("solve nim 1 1 --misere --json").json()["outcome"], "win");
    assert_eq!(sprague("solve nim 2 2 --misere --json").json()["outcome"], "loss");
    let ended =
        with_game("solve {} 2 2 --json", "position n; move n - k for k in 1..n; lose if n == 0");
    assert!(
        ended.out.contains(r#""outcome":"win","grundy":null"#)
            && ended.err.contains("other parts can still move")
    );
    let looping = "position n where n < 4; move n - 1; move n + 1 if n > 1";
    assert_eq!(
        with_game("solve {} 3 1 --json", &format!("{looping}; move n - 2")).json()["length"],
        3
    );
    assert_eq!(with_game("solve {} 3 --json", looping).json()["outcome"], "draw");
    let partizan = "position n, turn = 0; move (n - 1 - turn, 1 - turn)";
    assert_eq!(with_game("solve {} 4 --json", partizan).json()["outcome"], "win");
    with_game("solve {} 4 5", partizan).fails(2, "one part");
    sprague("solve coin-row --misere").fails(2, "played for a score");
    with_game("solve {} 1", "play scoring; position n; move 1 - n")
        .fails(2, "a scoring game must end");
}

#[test]
fn positions_of_every_type_are_read_and_written() {
    let flip = r#"position s: text; move s[0..<i] + "--" + s[i + 2..<len(s)] for i in 0..len(s) - 2 if s[i..i + 1] == "++""#;
    assert_eq!(
        with_game("solve {} --json -- -++++", flip).json()["moves"][0]["to"],
        json!(["-+--+"])
    );
    let bag = "position heaps: bag, left = 1; move (replace_at(heaps, i, 0), left - 1) for i in 0..<len(heaps)";
    let solved = with_game("solve {} [3,1,3] --json", bag).json();
    assert_eq!(
        (&solved["moves"][0], &solved["move_count"]),
        (&json!({"part": 0, "from": "[1,3,3],1", "to": ["[0,3,3],0"]}), &json!(2))
    );
    assert_eq!(
        with_game("solve {} -5 --json", "position n: int; move n + 1 if n < 0").json()["outcome"],
        "win"
    );
    assert_eq!(
        run(&["solve", "wythoff", "-", "--json"], "\u{FEFF}1, 2\r\n3,5 1e1,6\n").json()["grundy"],
        0
    );
}

#[test]
fn long_lines_of_play_and_sparse_ones_are_solved() {
    let deep = "position xs: list; move [xs[0] - 1]";
    assert_eq!(with_game("solve {} [1000001] --json", deep).json()["outcome"], "win");
    assert_eq!(
        with_game("solve {} 0 --json", "position n where n <= 10**6; move n + 1").json()["outcome"],
        "loss"
    );
    assert!(
        with_game("solve {} 10^18", "position n; move n / d for d in [2, 3] if n > 0")
            .answer()
            .contains("a search of")
    );
    let endless = "position n; move 0 if n > 0; move n + 1 if n > 0";
    let hurried = with_game("solve {} 5 --of outcome --json", endless).json();
    assert_eq!((&hurried["outcome"], &hurried["move_count"]), (&json!("win"), &json!(1)));
}

#[test]
fn files_are_read_as_people_save_them() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, list) = (folder.path().join("my rules.game"), folder.path().join("list.txt"));
    let text = "\u{FEFF}＃ 取石子\r\nparam 数量 = 【1】\r\nposition 石子\r\nmove 石子 − ｋ for k in 数量 if（石子 ≥ k）\r\n";
    std::fs::write(&list, "2, 5\r\n 7\r\n").unwrap();
    for bytes in
        [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        std::fs::write(&rules, bytes).unwrap();
        let solved = run(
            &[
                "solve",
                rules.to_str().unwrap(),
                "8",
                "--json",
                "--set",
                &format!("数量=@{}", list.display()),
            ],
            "",
        )
        .json();
        assert_eq!(
            solved["grundy"],
            sprague("solve subtraction 8 --json --set amounts=[2,5,7]").json()["grundy"]
        );
    }
}

#[test]
fn only_the_winner_can_be_asked_for_and_a_missing_value_is_not_passed_over() {
    let answer = sprague("solve nim 10^30 5 --of outcome --moves 0 --json").json();
    assert_eq!((answer["outcome"].as_str(), answer["move_count"].as_u64()), (Some("win"), None));
    sprague("solve put-or-take 11 --of grundy").fails(2, "play can repeat");
    sprague("solve fibonacci-nim 10^30 --of grundy").fails(3, "the outcome is a win");
}

#[test]
fn a_step_below_one_is_not_proved_away_when_a_variable_becomes_a_constant() {
    let rules = "position n, k; move (n - 1, k); move (n - d, k) if n > 1e9 for d in 1..3 step k";
    with_game("solve {} 10^30,0", rules).fails(3, "needs a proved law");
}
