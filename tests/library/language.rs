//! The shorthands of the rule language, against what they are short for.

use sprague::{Analysis, Game, Query, Ranges, Value};

fn solved(rules: &str, position: &str) -> Value {
    let game = Game::parse(rules).unwrap();
    let parts = [game.position(position).unwrap()];
    Analysis::new(&game).solve(&parts, Query::default()).unwrap().value().clone()
}

#[test]
fn list_shorthands_have_their_stated_values() {
    for claim in [
        "xs[-1] == 4 and xs[-3] == 5",
        "xs[1..] == [1, 4] and xs[..1] == [5, 1] and xs[..<-1] == [5, 1] and xs[-2..] == [1, 4]",
        "[xs[-k..-k + 1] for k in 2..3] == [[1, 4], [5, 1]] and xs[-2..-1] == [1, 4]",
        "[xs[-3..<-k] for k in 0..2] == [xs[..<-k] for k in 0..2]",
        "add_at(xs, -1, -3) == [5, 1, 1] and swap(xs, 0, 2) == [4, 1, 5]",
        "sorted(subsets(xs, 2)) == [[1, 4], [5, 1], [5, 4]] and len(subsets(xs, 4)) == 0",
        "choices([1, 2], [3, 4]) == [[1, 3], [1, 4], [2, 3], [2, 4]]",
        "partitions(4) == [[4], [1, 3], [2, 2], [1, 1, 2], [1, 1, 1, 1]]",
        "partitions(5, 2) == [[1, 4], [2, 3]] and len(partitions(0)) == 1",
        "len(partitions(-1)) + len(partitions(3, 4)) + len(partitions(3, -1)) == 0",
        "len(choices([0..x for x in xs])) == 60",
        "iroot(10**18, 3) == 10**6 and iroot(10**18 - 1, 3) == 10**6 - 1",
        "text(-12) + 'a' == '-12a'",
        "fourth(10**9) > 10**18",
    ] {
        let rules = format!("position xs: list; fn fourth(y) = y**4; move nothing if {claim}");
        assert_eq!(solved(&rules, "[5,1,4]").outcome(), sprague::Outcome::Win, "{claim}");
    }
}

#[test]
fn a_bag_of_pairs_plays_as_the_sum_of_its_pairs() {
    let rules = "position p: bag of (nat, nat)
        move replace_at(p, i, (p[i][0] - k, p[i][1])) for i in 0..<len(p) for k in 1..p[i][1]";
    // Each pair is a heap with the most that may be taken from it. This is long enough to be compiled.
    let pairs = [(17, 2), (18, 3), (19, 5), (16, 6)];
    let value = pairs.iter().fold(0, |total, (heap, most)| total ^ (heap % (most + 1)));
    assert_eq!(solved(rules, &format!("{pairs:?}")).grundy(), Some(sprague::Nimber::new(value)));
}

#[test]
fn the_player_with_no_move_collects_the_payoff() {
    const LAST: usize = 30_000;
    let mut totals: Vec<(i64, i64)> = vec![(-4, 0), (3, 0)];
    for n in 2..=LAST {
        let after = |k: usize| (totals[n - k].1 + (n * k % 5) as i64, totals[n - k].0);
        let options = (2..=n.min(4)).map(after);
        totals.push(options.max_by_key(|&(first, second)| (first - second, first)).unwrap());
    }
    let rules = "play scoring; position n; move n - k gain n * k % 5 for k in 2..4; payoff 7*n - 4";
    let pair = |value: Value| value.score().map(|score| (score.first(), score.second())).unwrap();
    let game = Game::parse(rules).unwrap();
    let ranges = Ranges::parse(&game, &[format!("0..{LAST}")]).unwrap();
    let table = Analysis::new(&game).table(&ranges, None).unwrap();
    assert!(table.rows().map(|(_, value)| pair(value)).eq(totals.iter().copied()));
    assert_eq!(pair(solved(rules, "9")), totals[9]);
}

#[test]
fn the_sum_of_a_long_slice_is_that_of_its_items() {
    let mut rng = fastrand::Rng::with_seed(1);
    let numbers: Vec<i64> = (0..70).map(|_| rng.i64(-1000..1000)).collect();
    let rules = format!(
        "param a = {numbers:?}; let b = reversed(a); position n
         fn plain_sum(xs, i, j) = sum([xs[k] for k in i..j])
         move nothing if all([sum(a[i..j]) == plain_sum(a, i, j) and sum(b[i..j]) == plain_sum(b, i, j)
                              for i in 0..<70 for j in 0..<70])"
    );
    assert_eq!(solved(&rules, "0").outcome(), sprague::Outcome::Win);
}
