//! The period of a heap with side variables, against a search that goes far past its proof.

use std::sync::Arc;

use fastrand::Rng;
use sprague_core::{Meter, Outcome, Quantity, Work};
use sprague_engine::Explorer;
use sprague_prover::{Claim, WindowSearch};
use sprague_rules::{Evaluator, Game, Position};

use crate::{Cycles, Form};

const WORK_A_GAME: Work = 1 << 26;
/// The rules change their ways at no heap past this one, so a proof that ends too soon shows before it.
const LAST_HEAP: u64 = 900;

fn random_side_game(seed: u64) -> (String, Arc<Game>) {
    let mut random = Rng::with_seed(seed);
    let mut pick = |choices: &[&'static str]| *random.choice(choices).unwrap();
    let mut rules = format!(
        "position {}\n{}",
        pick(&[
            "n, s = 0",
            "n, s = 2",
            "n, s where s <= 3",
            "s, n where s < 3 and n != 200",
            "n, s"
        ]),
        pick(&[
            "",
            "",
            "",
            "play misere\n",
            "lose if n == 300 and s == 1\n",
            "win if n % 5 == 4\n"
        ])
    );
    let is_heap_first = rules.starts_with("position n");
    for _ in 0..pick(&["1", "22", "22"]).len() {
        let heap = pick(&[
            "n - k",
            "n - k",
            "n - k",
            "max(n - k, 0)",
            "n - k - s % 2",
            "n - 2*k",
            "n",
            "n / 2",
        ]);
        let side = pick(&["k", "k", "k % 2", "0", "s", "s - 1", "1 - s"]);
        let amounts = pick(&["1..3", "[1, 3]", "[2, 3]", "1..2"]);
        let condition = pick(&[
            "",
            " if k != s",
            " if k != s",
            " if k >= s",
            " if n > 0",
            " if n % 3 != s",
            " if n < 500 or k > 1",
            " if n != 700",
        ]);
        let result =
            if is_heap_first { format!("({heap}, {side})") } else { format!("({side}, {heap})") };
        rules += &format!("move {result} for k in {amounts}{condition}\n");
    }
    let game = Game::parse("rules", &rules).unwrap();
    (rules, game.into())
}

#[test]
fn a_period_by_a_window_holds_far_past_it_and_so_does_its_formula() {
    let (meter, mut proved) = (&Meter::default(), 0);
    for seed in 0..300 {
        let (rules, game) = random_side_game(seed);
        let quantity = game.quantity((seed % 2 == 0).then_some(Quantity::Outcome)).unwrap();
        let prove = || {
            WindowSearch::new(&game, quantity, meter)?
                .map(|mut search| search.prove(meter))
                .transpose()
        };
        let Ok(Some(Some(period))) = meter.attempt(WORK_A_GAME, prove) else { continue };
        let cycles = Cycles(period.into());
        let claim = cycles.expression().map(|text| Claim::formula(&game, &text, quantity).unwrap());
        let mut read_claim = claim.as_ref().map(|claim| claim.reader(meter));
        let (mut explorer, mut evaluator) =
            (Explorer::new(&game, quantity, meter), Evaluator::new(&game, meter));
        for key in (0..=LAST_HEAP).flat_map(|heap| cycles.0.keys(heap)) {
            if !evaluator.is_position(&key).unwrap() {
                continue;
            }
            let verdict = explorer.verdict(&key, WORK_A_GAME).unwrap().unwrap();
            let truth = match quantity {
                Quantity::Grundy => verdict.grundy().unwrap().get(),
                _ => (verdict.outcome() != Outcome::Loss).into(),
            };
            let at = Position::of_numbers(key);
            assert_eq!(cycles.0.value(&at).map(u64::from), Ok(truth), "{rules} at {at}");
            assert!(
                read_claim.as_mut().is_none_or(|read| read(&at) == Ok(truth.into())),
                "{rules} at {at}"
            );
        }
        proved += 1;
    }
    assert!(proved > 80, "{proved}");
}

#[test]
fn wide_rows_with_a_long_reach_are_refused_at_once() {
    let rules = "position n, s where s < 4096; move (n - 524288, s)";
    let (game, meter) = (Arc::new(Game::parse("rules", rules).unwrap()), &Meter::default());
    let mut search = WindowSearch::new(&game, Quantity::Grundy, meter).unwrap().unwrap();
    assert!(meter.attempt(WORK_A_GAME, || search.prove(meter)).is_err());
}
