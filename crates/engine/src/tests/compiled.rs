use fastrand::Rng;
use sprague_core::Meter;
use sprague_rules::{Evaluator, Game, Options};

use super::random::Writer;
use crate::jit::Expander;

const PRELUDE: &str = "
    param few = [2, -1, 5]
    let many = primes(40)
    param pairs = [(1, 2), (4, -3)]
    let k = len(many) - 7
    fn twice(v) = v + v
    play scoring
    position a: int, b, xs: TYPE, s: text where a != 5 or len(xs) > 1
    let total = sum(xs) + b
    let own = xs + [a]
";

#[test]
fn machine_code_lists_the_evaluators_moves_or_bails() {
    let (mut agreed, mut bailed_needlessly, meter) = (0, 0, Meter::default());
    let (mut plain, mut fast) = (Options::new(&meter), Options::new(&meter));
    for seed in 0..2500 {
        let mut writer = Writer(Rng::with_seed(seed));
        let moves = [
            "move (a, b, xs, s) gain N for k in [1, -3]",
            "move (N, N, L, T) for k in b % 3..3",
            "move (a, k, L, s) plus (N, b, xs, T) gain k for k in L if N",
            "move parts [(N, b, L, s) for k in L] with k = 2",
        ];
        let ty = ["list of int", "list", "bag"][seed as usize % 3];
        let rules = PRELUDE.replace("TYPE", ty)
            + &writer.expand(moves[seed as usize % 4], 1 + seed as u32 % 5 / 2);
        let game = Game::parse("rules", &rules).unwrap_or_else(|error| panic!("{error}"));
        let Some(mut expander) = Expander::compile(&game, &meter) else {
            assert!(
                rules.contains("[]"),
                "only the items of `[]` are beyond the compiler:\n{rules}"
            );
            continue;
        };
        let (mut evaluator, random) = (Evaluator::new(&game, &meter), &mut writer.0);
        for _ in 0..30 {
            let mut number = |low| {
                if random.u8(..12) == 0 {
                    (random.i64(..) >> random.u32(..40)).max(low * (1 << 61))
                } else {
                    random.i64(low..9)
                }
            };
            let (low, a, b) = (if ty == "list of int" { -4 } else { 0 }, number(-4), number(0));
            let mut xs = vec![number(low), number(low), number(low), number(low)];
            xs.truncate(random.usize(..=4));
            let s: Vec<i64> = (0..random.usize(..5)).map(|_| random.i64(97..99)).collect();
            let key = [vec![a, b, xs.len() as i64], xs, vec![s.len() as i64], s].concat();
            let expected = evaluator.expand(&key, &mut plain).map(|()| &plain.words);
            if expander.expand(&key, &mut fast).unwrap() {
                assert_eq!(Ok(&fast.words), expected, "{key:?} in {rules}");
                agreed += 1;
            } else {
                bailed_needlessly += u32::from(expected.is_ok());
            }
        }
    }
    assert!(agreed > 40_000 && bailed_needlessly < agreed / 10, "{agreed}, {bailed_needlessly}");
}

#[test]
fn a_compiled_loop_may_end_at_the_largest_number() {
    let meter = Meter::default();
    let game = Game::parse("rules", "position n; move n - k for k in n - 2..n").unwrap();
    let (mut plain, mut fast) = (Options::new(&meter), Options::new(&meter));
    let mut expander = Expander::compile(&game, &meter).unwrap();
    for key in [[i64::MAX - 1], [i64::MAX]] {
        Evaluator::new(&game, &meter).expand(&key, &mut plain).unwrap();
        assert!(expander.expand(&key, &mut fast).unwrap());
        assert_eq!(fast.words, plain.words);
    }
}
