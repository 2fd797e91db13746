//! Codes that leave three heaps or more, against their rules as the evaluator and the engine read them.

use std::ops::ControlFlow;
use std::sync::Arc;

use fastrand::Rng;
use num_bigint::BigUint;
use sprague_core::{Meter, Quantity};
use sprague_engine::{self as engine, Query, Region};
use sprague_prover::CodeValues;
use sprague_rules::{Evaluator, Game, Options, Position};

use crate::valuation::{self, Valuation};

fn random_digit(random: &mut Rng) -> String {
    let marks = [(); 2].map(|()| random.choice(["", "", "!", "?", "="]).unwrap());
    match random.u8(..6) {
        0 => format!("*{}", marks[0]),
        1 => format!("{{{},2{},{}{}+}}", random.u8(..2), marks[0], random.u8(3..6), marks[1]),
        2 => format!("&{};{}", random.u16(..512), marks[0]),
        _ => format!("{}{}", random.digit(32).to_ascii_uppercase(), marks[0]),
    }
}

fn random_code(random: &mut Rng) -> String {
    let before = *random.choice(&["0", "0", "4", "8?", "{2+}!", "G=", "80", "C0"]).unwrap();
    let digits: String = (0..random.u8(1..4)).map(|_| random_digit(random)).collect();
    let repeating =
        if random.u8(..3) == 0 { format!("[0{}]", random_digit(random)) } else { String::new() };
    format!("{before}.{digits}{repeating}")
}

fn values(code: &str, last: u64, meter: &Meter) -> Option<CodeValues> {
    let mut heaps = CodeValues::new(&Arc::new(Game::from_code(code).unwrap()), Vec::new(), meter)?;
    heaps.reach(last, last, meter).unwrap();
    Some(heaps)
}

#[test]
fn a_code_and_its_rules_have_the_same_moves_and_answers() {
    let (meter, mut compared) = (&Meter::default(), 0);
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let code = random_code(&mut random);
        let game = Game::from_code(&code).unwrap();
        assert!(Game::is_code(&code) && game.warnings.is_empty(), "{code}");
        for heap in 0..15 {
            let (mut options, mut listed) = (Options::new(meter), Vec::new());
            Evaluator::new(&game, meter).expand(&[heap], &mut options).unwrap();
            let _: ControlFlow<()> =
                game.code.as_ref().unwrap().each_move(heap as u64, &mut |parts| {
                    listed.push(parts.to_vec());
                    ControlFlow::Continue(())
                });
            let by_rules =
                options.iter().map(|(_, parts)| parts.map(|key| key[0] as u64).collect::<Vec<_>>());
            assert_eq!(listed, by_rules.collect::<Vec<_>>(), "{code} at {heap}");
        }

        let Some(heaps) = values(&code, 18, meter) else { continue };
        let parts = [(); 2].map(|()| Position::of_numbers([random.u8(..=18)]));
        let ours = valuation::solve(&heaps, &parts, Query::default(), meter).unwrap();
        let theirs = engine::solve(&game, &parts, Query::default(), meter).unwrap();
        assert_eq!(engine::Solution { method: theirs.method.clone(), ..ours }, theirs, "{code}");
        compared += 1;
    }
    assert!(compared > 150, "{compared}");
}

#[test]
fn a_proved_period_gives_the_moves_and_the_counts_of_far_heaps() {
    let meter = &Meter::default();
    for code in ["0.8", "0.0B", "0.28", "0.9E", "0.B8", "0.FC", "0.18C", "0.A2", "0.F1", "0.77A"] {
        let heaps = values(code, u64::MAX, meter).unwrap();
        let game = CodeValues::game(&heaps);
        let value = |part: &Position| heaps.value(part, meter).unwrap();
        let mut random = Rng::with_seed(6);
        for _ in 0..30 {
            // Every smaller value is an option, and the heap's own is not.
            let heap = Position::of_numbers([random.u64(1 << 15..1 << 50)]);
            let own = u64::try_from(value(&heap)).unwrap();
            let near = own.saturating_sub(random.u64(..40));
            for target in [own, near, random.u64(..=own)].map(BigUint::from) {
                let found = heaps.moves_to(&heap, &target, 2, meter).unwrap();
                assert_eq!(found.moves.is_empty(), target == own.into(), "{code} {heap} {target}");
                for to in found.moves {
                    assert_eq!(
                        to.iter().map(value).fold(BigUint::ZERO, |total, value| total ^ value),
                        target
                    );
                    let taken = heap.0[0].number().unwrap()
                        - to.iter()
                            .map(|part| part.0[0].number().unwrap())
                            .sum::<num_bigint::BigInt>();
                    assert!(heaps.code().taking[usize::try_from(taken).unwrap()].allows(to.len()));
                }
            }
        }
        for _ in 0..20 {
            let first = random.i32(-3..90);
            let range = format!("{first}..{}", (first + random.i32(0..900)).max(0));
            let region = Region::parse(game, &[&range]).unwrap();
            for quantity in [Quantity::Grundy, Quantity::Outcome] {
                let listed = heaps.table(&region, quantity, meter).unwrap().summary();
                assert_eq!(
                    heaps.summary(&region, quantity, meter).unwrap(),
                    Some(listed),
                    "{code} {range}"
                );
            }
        }
    }
}
