//! The genus, tame sums and quotients.

use serde_json::json;

use crate::{published, run, sprague};

#[test]
fn each_heap_has_its_published_genus() {
    for row in published(include_str!("../data/genera.tsv")) {
        let (code, genera): (_, Vec<&str>) = (row[0], row[1].split(' ').collect());
        let table =
            sprague(&format!("table {code} 1..{} --misere --of genus --json", genera.len())).json();
        let found: Vec<_> =
            table["rows"].as_array().unwrap().iter().map(|row| &row["genus"]).collect();
        assert_eq!(json!(found), json!(genera), "{code}");
    }
}

#[test]
fn the_genus_of_a_tame_game_needs_no_search() {
    let genus = |sum: &str| sprague(&format!("solve {sum} --misere --of genus --json"));
    assert_eq!(genus("nim 10^18 --plus nim 10^18+2").json()["genus"], "2^20");
    assert_eq!(genus("bash 10^30+1").json()["genus"], "1^031");
    genus("nim 2^64").fails(3, "up to 64 bits");
}

#[test]
fn a_genus_is_written_in_each_format_that_can_hold_it() {
    let table = |options| sprague(&format!("table 0.77 26..27 --of genus {options}"));
    assert_eq!(table("--misere --format csv").answer(), "n,genus\n26,2^20\n27,\"8^(8,10)\"\n");
    assert_eq!(table("--misere --summary --json").json()["wins"], 2);
    table("--misere --format bfile").fails(2, "holds numbers");
    table("--json").fails(2, "add --misere");
    assert_eq!(sprague("solve kayles 5 5 --misere --of genus --json").json()["genus"], "0^120");
    sprague("solve put-or-take 5 --misere --of genus").fails(3, "play can repeat");
}

#[test]
fn the_published_quotients_are_proved() {
    for row in published(include_str!("../data/quotients.tsv")) {
        let law = sprague(&format!("law {} --misere --json --time-limit 600", row[0])).json();
        assert_eq!((&law["status"], &law["kind"]), (&json!("proved"), &json!("quotient")));
        assert_eq!(
            ["order", "losing", "preperiod", "period"].map(|key| law[key].to_string()),
            row[1..]
        );
    }
}

#[test]
fn a_growing_quotient_says_how_far_it_is_known() {
    let law = sprague("law 0.07 --misere --json --time-limit 0.5").unproved();
    assert_eq!(["order", "period", "proof"].map(|key| &law[key]), [&json!(null); 3]);
    assert!(law["quotient"]["last_heap"].as_u64() > Some(9), "{law}");
    sprague("solve 0.07 500 --misere --time-limit 0.5").fails(3, "quotient is known up to heap");
    // The first heaps are enough for any number of them.
    let sum = sprague(&format!("solve 0.07 {}--misere --json", "20 13 ".repeat(200))).json();
    assert!(
        sum["evidence"] == "computed" && sum["method"].to_string().contains("quotient"),
        "{sum}"
    );
}

#[test]
fn a_law_of_one_heap_keeps_its_kind() {
    for command in ["sub:1,2", "bash", "0.33 --of outcome", "0.77 --of outcome"] {
        let law = sprague(&format!("law {command} --misere --json")).json();
        assert_eq!((&law["kind"], law.get("order")), (&json!("periodic"), None), "{command}");
    }
    // Sibert and Conway found that these are the only single rows that lose.
    sprague("prove kayles --misere --loses n==1||n==4||n==9||n==12||n==20").answer();
}

#[test]
fn tame_sums_have_any_length_and_size() {
    let solve = |sum: &str| sprague(&format!("solve {sum} --misere --json")).json();
    let bouton = solve("nim 1000 2000 3000");
    assert_eq!(
        (&bouton["evidence"], &bouton["moves"][0]["to"]),
        (&json!("proved"), &json!(["1080"]))
    );
    assert_eq!(solve(&format!("nim {}10^18", "1 ".repeat(999)))["moves"][0]["to"], json!(["0"]));
    assert_eq!(solve(&format!("nim {}10^18", "1 ".repeat(1000)))["moves"][0]["to"], json!(["1"]));
    assert_eq!(solve("lasker 10^30 10^30")["outcome"], "loss");
    assert_eq!(solve(&format!("wythoff {}", ["30,40"; 50].join(" ")))["outcome"], "loss");
}

#[test]
fn misere_kayles_is_played_and_checked_at_any_size() {
    let record =
        run(&["play", "kayles", "10^30", "25", "9", "--misere", "--second"], "hint\n").answer();
    assert!(
        record.contains("plays part 3: 9 → 4 plus 4") && record.contains("Every move loses"),
        "{record}"
    );
    if cfg!(unix) {
        let check = |ranges: &str| {
            sprague(&format!(
                "check kayles {ranges} --misere --input {{n}} --win W --loss L --count 30 -- echo W"
            ))
        };
        assert_eq!((check("21..10^18").status, check("21..10^18 --parts 2..50").status), (0, 1));
    }
}
