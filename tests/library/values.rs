//! Values that go in and out with no text between: typed positions, a law's values and a table's cells.

use std::time::Duration;

use sprague::custom::{self, Moves, Play, Rules};
use sprague::{
    Analysis, Budget, ErrorKind, Field, Game, Integer, Law, LawValue, Outcome, Quantity, Query,
    Ranges, Scope, Solver, Status, Value,
};

use crate::parts;

fn law(game: &str, quantity: Quantity) -> Law {
    let budget = Budget::default().with_time_limit(Duration::from_secs(120));
    let mut analysis = Analysis::new(&Game::load(game).unwrap()).with_budget(budget);
    analysis.laws(Some(quantity)).unwrap().best().clone()
}

fn as_law_value(value: &Value, quantity: Quantity) -> LawValue {
    match (value.grundy(), value.score()) {
        (Some(grundy), _) if quantity == Quantity::Grundy => LawValue::Grundy(grundy.get().into()),
        (_, Some(score)) => LawValue::Score(score),
        _ => LawValue::Outcome(value.outcome()),
    }
}

#[test]
fn a_law_of_any_kind_gives_the_values_of_a_table() {
    let cases: [(&str, &[&str], Quantity); 8] = [
        ("kayles", &["0..300"], Quantity::Grundy),
        // These periods are too long to be kept as a formula.
        ("0.644", &["3000..9000"], Quantity::Grundy),
        ("position n; move n - k for k in 3000..9000", &["0..30000"], Quantity::Grundy),
        ("sub:2,5,7", &["0..200"], Quantity::Outcome),
        ("lasker", &["0..200"], Quantity::Grundy),
        ("wythoff", &["0..40", "0..40"], Quantity::Outcome),
        ("half", &["0..300"], Quantity::Outcome),
        (
            "position a: list; move replace_at(a, i, k) for i in 0..<len(a) for k in 0..<a[i]",
            &["[0..4]*1..3"],
            Quantity::Grundy,
        ),
    ];
    for (game, ranges, quantity) in cases {
        let law = law(game, quantity);
        assert_eq!(law.status(), Status::Proved, "{game}");
        for (position, value) in Solver::new().table(&law.game(), ranges).unwrap().rows() {
            let expected = as_law_value(&value, quantity);
            assert_eq!(
                law.value(std::slice::from_ref(&position)),
                Ok(expected),
                "{game} {position}"
            );
        }
    }
}

#[test]
fn a_law_agrees_with_solve_on_huge_sums() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in ["0.644", "nim", "lasker"] {
        let law = law(name, Quantity::Grundy);
        let mut analysis = Analysis::new(&law.game());
        for _ in 0..20 {
            let heap = |_| law.game().position_of([Field::Number(random.u128(..).into())]).unwrap();
            let sum: Vec<_> = (0..3).map(heap).collect();
            let solution = analysis.solve(&sum, Query::default().with_move_limit(0)).unwrap();
            assert_eq!(law.value(&sum), Ok(LawValue::Grundy(solution.grundy().unwrap())));
        }
    }
}

#[test]
fn a_law_says_nothing_that_it_does_not_know() {
    let kind =
        |law: &Law, texts: &[&str]| law.value(&parts(&law.game(), texts)).unwrap_err().kind();
    assert_eq!(kind(&law("half", Quantity::Outcome), &["3", "4"]), ErrorKind::OutOfReach);

    let scope = Scope::default().with_any_param("m").with_condition("m >= 1");
    let bash = Game::named("bash").unwrap();
    let laws = Analysis::new(&bash).laws_in(&scope, Some(Quantity::Grundy)).unwrap();
    let in_domain = parts(&laws.best().game(), &["9,10^30+7"]);
    assert_eq!(laws.best().value(&in_domain), Ok(LawValue::Grundy(7.into())));
    assert_eq!(kind(laws.best(), &["0,5"]), ErrorKind::OutOfReach);
    assert_eq!(laws.best().value(&parts(&bash, &["5"])).unwrap_err().kind(), ErrorKind::Input);

    let budget = Budget::default().with_time_limit(Duration::from_millis(50));
    let none = Solver::new().with_budget(budget).law(&Game::from_code("0.6").unwrap()).unwrap();
    assert_eq!(kind(&none, &["5"]), ErrorKind::OutOfReach);
}

#[test]
fn a_law_never_takes_a_draw_for_a_win() {
    let games = [
        "position x, y; move (x - k, y) for k in 1..x/2 if y == 0; move (x, y) if y > 0",
        "position n; move n - k for k in [1, 3, 4] if n < 20; move n if n >= 20",
    ];
    for (rules, ranges) in games.into_iter().zip([&["0..20", "0..3"][..], &["0..60"]]) {
        let law = law(rules, Quantity::Outcome);
        let table = Solver::new().table(&law.game(), ranges).unwrap();
        assert!(table.summary().draws() > 0.into());
        for (position, value) in table.rows() {
            match law.value(std::slice::from_ref(&position)) {
                Ok(said) => assert_eq!(said, LawValue::Outcome(value.outcome()), "{position}"),
                Err(error) => assert_eq!(error.kind(), ErrorKind::OutOfReach),
            }
        }
    }
}

#[test]
fn a_typed_position_is_the_one_that_is_read_from_text() {
    let rules = "position n, b: bag, p: bag of (nat, nat), s: text = \"x\"; move (n - 1, b, p, s)";
    let game = Game::parse(rules).unwrap();
    let fields = [
        Field::Number(12.into()),
        Field::List(vec![3, 1]),
        Field::Tuples(vec![vec![2, 1], vec![1, 5]]),
        Field::Text("a, \"b\"".into()),
    ];
    let typed = r#"12,[1,3],[(1,5),(2,1)],"a, \"b\"""#;
    assert_eq!(game.position_of(fields.clone()).unwrap(), game.position(typed).unwrap());
    assert_eq!(game.position_of(fields[..3].to_vec()).unwrap().text(3), Some("x"));

    let (nim, huge) = (Game::named("nim").unwrap(), Field::Number("10^30".parse().unwrap()));
    assert_eq!(nim.position_of([huge]).unwrap(), nim.position("10^30").unwrap());

    let message = |fields: &[Field]| game.position_of(fields.to_vec()).unwrap_err().to_string();
    assert_eq!(message(&fields[..1]), "`b` needs a value");
    assert_eq!(message(&fields[1..]), "`n` must be a number");
    assert!(message(&[&fields[..], &fields[..]].concat()).starts_with("too many values"));
    assert!(message(&[&fields[..2], &[Field::Tuples(vec![vec![1]])]].concat()).starts_with("`p`"));
    assert!(message(&[&[Field::Number((-1).into())], &fields[1..]].concat()).contains("negative"));
}

#[test]
fn an_integer_crosses_as_bytes_up_to_the_limit_of_its_digits() {
    for text in ["0", "-1", "255", "-2^64", "10^10000-1"] {
        let number: Integer = text.parse().unwrap();
        assert_eq!(Integer::from_signed_bytes_le(&number.to_signed_bytes_le()), Ok(number));
    }
    assert!(Integer::from_signed_bytes_le(&[1; 5000]).is_err());
}

#[test]
fn a_copy_of_a_table_has_the_value_at_each_offset() {
    let mut random = fastrand::Rng::with_seed(2);
    // These have gaps, cells of each width, and scores.
    let games = [
        ("split-pairs", 0),
        ("wythoff", 0),
        ("wythoff", 300),
        ("position x, y; move (k, y) for k in 0..<x", 70_000),
        ("position x, y where (x + y) % 11 > 0; move (x - 1, y); move (x, y) if y == 3", 0),
        ("play scoring; position x, y; move (x - 1, y) gain y - x", 0),
    ];
    for (rules, offset) in games {
        let mut analysis = Analysis::new(&Game::load(rules).unwrap());
        for _ in 0..10 {
            let range =
                |start| format!("{}..{}", start + random.u32(0..4), start + random.u32(4..20));
            let ranges = Ranges::parse(analysis.game(), &[offset, 0].map(range)).unwrap();
            let table =
                analysis.table(&ranges, random.bool().then_some(Quantity::Outcome)).unwrap();
            let &[height, width] = table.lengths() else { panic!("there are two ranges") };
            let facts = |value: Value| Some((value.outcome(), value.grundy(), value.score()));
            let at = |cell| table.get(&[cell / width, cell % width]).and_then(facts);
            let expected: Vec<_> = (0..height * width).map(at).collect();

            let mut copy = vec![None; expected.len()];
            assert_eq!(table.copy_into(&mut copy, None, facts), Ok(expected.contains(&None)));
            assert_eq!(copy, expected, "{rules}");
            assert!(table.copy_into(&mut copy[1..], None, facts).is_err());
        }
    }
}

/// A random graph, with or without cycles, in which some positions end the game.
struct Graph {
    options: Vec<Vec<usize>>,
    play: Play,
    sudden_win: Option<usize>,
}

impl Rules for Graph {
    type Position = usize;

    fn moves(&self, &position: &usize, moves: &mut Moves<usize>) {
        self.options[position].iter().for_each(|&to| moves.add(to));
    }

    fn play(&self) -> Play {
        self.play
    }

    fn ending(&self, &position: &usize) -> Option<Outcome> {
        (self.sudden_win == Some(position)).then_some(Outcome::Win)
    }
}

#[test]
fn the_values_of_a_game_in_code_are_those_that_solve_finds_one_by_one() {
    const SIZE: usize = 12;
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let has_cycles = random.bool();
        let options = |position: usize| {
            let end = if has_cycles { SIZE } else { position };
            (0..end).filter(|_| random.u8(..5) == 0).collect()
        };
        let graph = Graph {
            options: (0..SIZE).map(options).collect(),
            play: if random.bool() { Play::Normal } else { Play::Misere },
            sudden_win: random.bool().then(|| random.usize(..SIZE)),
        };
        let positions: Vec<usize> = (0..SIZE).collect();
        let values = Solver::new().values_custom(&graph, &positions).unwrap();
        for (position, value) in values.iter().enumerate() {
            let alone = Solver::new().solve_custom(&graph, &[position]).unwrap();
            assert_eq!(value.outcome(), alone.value().outcome());
            assert!(value.grundy().is_none() || value == alone.value());
            assert_eq!(value.grundy().is_some(), values[0].grundy().is_some());
        }
    }
}

#[test]
fn a_game_in_code_has_a_report() {
    let rules = custom::from_fn(|&n: &u32| n.checked_sub(1));
    let text = Solver::new().solve_custom(&rules, &[1]).unwrap().to_text();
    assert!(text.starts_with("Position: 1\nThe player to move wins. Grundy value: 1.\n"), "{text}");
}
