//! Random formulas against plain evaluation.

use std::process::Command;
use std::sync::Arc;

use fastrand::Rng;
use num_bigint::BigUint;
use sprague_core::Meter;

use crate::{Dfa, Formula, Linear, Numeration, SolutionCounter, Transducer, mona};

/// Quantifiers are bounded by this, so that they can be tried out. It has more digits than the free numbers.
const BOUND: i128 = 20;

/// Some numerations of each kind.
fn numerations() -> Vec<Numeration> {
    let recurrences: [&[u8]; 9] =
        [&[2], &[3], &[1, 1], &[5], &[2, 1], &[3, 1], &[2, 2], &[3, 2], &[1, 1, 1]];
    recurrences.map(|each| Numeration::of_recurrence(each).unwrap()).into()
}

pub(crate) fn numeration_for(seed: u64) -> Numeration {
    numerations()[seed as usize % numerations().len()]
}

pub(crate) fn random_formula(random: &mut Rng, vars: u32, depth: u32) -> Formula {
    let mut inner = |vars| random_formula(&mut random.fork(), vars, depth.saturating_sub(1));
    let (a, b, quantified) = if depth == 0 {
        (None, None, None)
    } else {
        (Some(inner(vars)), Some(inner(vars)), Some(inner(vars + 1)))
    };
    match (random.u8(..5), a.zip(b).zip(quantified)) {
        (0, Some(((a, b), _))) => Formula::All(vec![a.shared(), b]),
        (1, Some(((a, b), _))) => Formula::Any(vec![a, !b]),
        (2 | 3, Some((_, body))) => Formula::Exists(
            vec![vars],
            vec![Formula::Natural(Linear { terms: [(vars, -1)].into(), constant: BOUND }), body],
        ),
        _ => {
            let terms = (0..2)
                .map(|i| {
                    (
                        if i == 0 { vars - 1 } else { random.u32(..vars) },
                        random.choice([-2, -1, 1, 2]).unwrap(),
                    )
                })
                .collect();
            random.choice([Formula::Zero as fn(_) -> _, Formula::Natural]).unwrap()(Linear {
                terms,
                constant: random.i128(-9..9),
            })
        }
    }
}

fn holds(formula: &Formula, values: &[i128]) -> bool {
    let value = |form: &Linear| {
        form.constant
            + form.terms.iter().map(|(&var, factor)| factor * values[var as usize]).sum::<i128>()
    };
    match formula {
        Formula::Zero(form) => value(form) == 0,
        Formula::Natural(form) => value(form) >= 0,
        Formula::All(all) => all.iter().all(|one| holds(one, values)),
        Formula::Any(any) => any.iter().any(|one| holds(one, values)),
        Formula::Not(inner) => !holds(inner, values),
        Formula::Exists(_, all) => {
            (0..=BOUND).any(|new| all.iter().all(|one| holds(one, &[values, &[new]].concat())))
        }
        Formula::Shared(shared) => holds(shared.formula(), values),
        Formula::Accepts(..) => unreachable!("none is generated"),
    }
}

#[test]
fn automata_accept_list_and_count_what_their_formulas_say() {
    let meter = Meter::default();
    for seed in 0..450 {
        let (numeration, formula) =
            (numeration_for(seed), random_formula(&mut Rng::with_seed(seed), 2, 2));
        let at_most =
            |var, bound| Formula::Natural(Linear { terms: [(var, -1)].into(), constant: bound });
        let dfa = Formula::All(vec![formula.clone(), at_most(0, 7), at_most(1, 11)])
            .automaton(numeration, &meter)
            .unwrap();
        let expected: Vec<[i128; 2]> = (0..=7)
            .flat_map(|x| (0..=11).map(move |y| [x, y]))
            .filter(|values| holds(&formula, values))
            .collect();
        let big: Vec<Vec<BigUint>> = expected
            .iter()
            .map(|values| values.iter().map(|&value| (value as u32).into()).collect())
            .collect();
        assert_eq!(
            dfa.solutions(&[], &[0, 1], 999, &meter).unwrap(),
            big,
            "{numeration}: {formula:?}"
        );
        let within = expected.iter().filter(|&&[x, y]| x <= 5 && y <= 9).count();
        assert_eq!(dfa.count_up_to(&[5u8.into(), 9u8.into()], &meter).unwrap(), within.into());
    }
}

#[test]
fn a_run_agrees_with_the_list_of_solutions() {
    let (meter, mut random) = (Meter::default(), Rng::with_seed(5));
    for numeration in numerations().repeat(10) {
        let terms = [(0, random.i128(1..4)), (1, random.i128(-3..0)), (2, -random.i128(1..3))];
        let form = Linear { terms: terms.into(), constant: random.i128(-20..200) };
        let dfa = Formula::Zero(form).automaton(numeration, &meter).unwrap();
        for _ in 0..30 {
            let numbers = [(); 2].map(|()| BigUint::from(random.u64(..) >> random.u32(..64)));
            let fixed: Vec<_> = (0..).zip(numbers.clone()).collect();
            let last = dfa.solutions(&fixed, &[2], 1, &meter).unwrap().concat().pop();
            assert_eq!(dfa.last_number(&numbers), last);
            let whole = [&numbers[..], &[last.clone().unwrap_or_default()]].concat();
            assert_eq!(dfa.accepts(&whole), last.is_some());
        }
    }
}

#[test]
fn a_transducer_agrees_with_a_plain_run() {
    let (meter, mut random, mut results) = (Meter::default(), Rng::with_seed(7), 0);
    for numeration in numerations().repeat(6) {
        let terms = [(0, random.i128(1..4)), (1, random.i128(-3..0)), (2, -random.i128(1..3))];
        let form = Linear { terms: terms.into(), constant: random.i128(-20..200) };
        let dfa = Arc::new(Formula::Zero(form).automaton(numeration, &meter).unwrap());
        let (mut transducer, mut acceptor) = (Transducer::new(&dfa, 2), Transducer::new(&dfa, 3));
        for _ in 0..100 {
            let [x, y] = [(); 2].map(|()| random.i64(0..) >> random.u32(..64));
            let last = dfa.last_number(&[x, y].map(|number| BigUint::from(number as u64)));
            if let Some(result) = transducer.result(&[x, y]) {
                assert_eq!(Some(result.into()), last, "{numeration}: {x}, {y}");
                results += 1;
            }
            let z = last.and_then(|last| last.try_into().ok()).unwrap_or(0) ^ random.i64(0..2);
            let accepts = dfa.accepts(&[x, y, z].map(|number| BigUint::from(number as u64)));
            assert_ne!(acceptor.accepts(&[x, y, z]), Some(!accepts), "{numeration}: {x}, {y}, {z}");
        }
    }
    assert!(results > 1000, "{results}");
}

#[test]
fn a_counter_counts_the_solutions_that_are_listed() {
    let meter = Meter::default();
    for seed in 0..200 {
        let formula = random_formula(&mut Rng::with_seed(seed), 2, 1);
        let dfa = formula.automaton(numeration_for(seed), &meter).unwrap();
        let mut counter = SolutionCounter::new(&dfa, 1);
        for number in 0..30u8 {
            let given = [(0, number.into())];
            let listed = dfa.solutions(&given, &[1], 2, &meter).unwrap().len() as u8;
            assert_eq!(counter.count(&given), (listed < 2).then_some(listed), "{formula:?}");
        }
    }
}

#[test]
fn digits_are_those_that_taking_the_largest_weight_gives() {
    let mut random = Rng::with_seed(6);
    for numeration in numerations().repeat(300) {
        let number = BigUint::from(random.u128(..) >> random.u32(..128));
        let weights: Vec<_> = numeration.weights().take_while(|weight| *weight <= number).collect();
        let (mut rest, mut expected) = (number.clone(), Vec::new());
        for weight in weights.iter().rev() {
            expected.insert(0, u8::try_from(&rest / weight).unwrap());
            rest %= weight;
        }
        assert_eq!(numeration.digits(&number), expected);
        assert_eq!(numeration.value(&expected), number);
    }
}

#[test]
fn long_zeckendorf_digits_are_those_of_the_weights_that_were_added() {
    let mut random = Rng::with_seed(7);
    let numeration = Numeration::ZECKENDORF;
    for _ in 0..300 {
        // A lone one and 1010… stand on either side of a cut, where the first guess is most often off.
        let (length, density) =
            (random.usize(1..4000), random.choice([0.0, 0.01, 0.5, 1.0]).unwrap());
        let mut digits = vec![1];
        while digits.len() < length {
            digits.push(u8::from(digits.last() == Some(&0) && random.f64() < density));
        }
        digits.reverse();
        let weights = digits.iter().zip(numeration.weights());
        let number: BigUint = weights.map(|(&digit, weight)| weight * digit).sum();
        assert_eq!(numeration.value(&digits), number);
        assert_eq!(numeration.digits(&number), digits);
    }
}

#[test]
fn the_solutions_beside_a_long_number_are_those_that_trying_each_finds() {
    let meter = Meter::default();
    for seed in 0..150 {
        let mut random = Rng::with_seed(seed);
        let numeration = numeration_for(seed);
        let form = |terms: &[(u32, i128)], constant| Linear {
            terms: terms.iter().copied().collect(),
            constant,
        };
        // Track 3 is the long number on track 2, less the two short ones.
        let dfa = Formula::All(vec![
            random_formula(&mut random, 2, 1),
            Formula::Natural(form(&[(0, -1)], 6)),
            Formula::Natural(form(&[(1, -1)], 6)),
            Formula::Zero(form(&[(0, 1), (1, 1), (2, -1), (3, 1)], 0)),
        ]);
        let dfa = dfa.automaton(numeration, &meter).unwrap();
        // Just above a weight, subtracting borrows through every place.
        let long = numeration.weights().nth(random.usize(10..200)).unwrap() + random.u8(..12);
        let mut wanted = [0, 1, 3];
        random.shuffle(&mut wanted);

        let mut expected = Vec::new();
        for (x, y) in (0..=6u8).flat_map(|x| (0..=6u8).map(move |y| (x, y))) {
            let numbers = [x.into(), y.into(), long.clone(), &long - x - y];
            if dfa.accepts(&numbers) {
                expected.push(wanted.map(|var| numbers[var as usize].clone()));
            }
        }
        expected.sort();
        let fixed = [(2, long)];
        assert_eq!(dfa.solutions(&fixed, &[], 1, &meter).unwrap().len(), expected.len().min(1));
        let most = random.usize(..60);
        expected.truncate(most);
        assert_eq!(dfa.solutions(&fixed, &wanted, most, &meter).unwrap(), expected, "{seed}");
    }
}

#[test]
fn arithmetic_is_exact_far_past_64_bits() {
    let (meter, huge) = (Meter::default(), BigUint::from(10u8).pow(60));
    for numeration in numerations() {
        let form = Linear { terms: [(0, 3), (1, -1)].into(), constant: 1 << 40 };
        let found = Formula::Zero(form)
            .automaton(numeration, &meter)
            .unwrap()
            .solutions(&[(0, huge.clone())], &[1], 2, &meter)
            .unwrap();
        assert_eq!(found, [[&huge * 3u8 + (1u64 << 40)]]);
    }
}

#[test]
fn long_digits_under_any_recurrence_are_those_that_taking_the_largest_weight_gives() {
    let mut random = Rng::with_seed(8);
    let widest = [&[127, 127][..], &[2, 2, 1]].map(|each| Numeration::of_recurrence(each).unwrap());
    for numeration in [&numerations()[..], &widest].concat().repeat(20) {
        // The numbers beside a weight are those at which the first guess at the high half is off.
        let weights: Vec<BigUint> = numeration.weights().take(random.usize(2..900)).collect();
        let highest = &weights[weights.len() - 1];
        let number = match random.u8(..3) {
            0 => highest - 1u8,
            1 => highest + &weights[random.usize(..weights.len() - 1)] - 1u8,
            _ => highest * random.u128(..) / u128::MAX,
        };
        let (mut rest, mut expected) = (number.clone(), Vec::new());
        for weight in weights.iter().rev().filter(|&weight| *weight <= number) {
            expected.insert(0, u8::try_from(&rest / weight).unwrap());
            rest %= weight;
        }
        assert_eq!(numeration.digits(&number), expected, "{numeration}");
        assert_eq!(numeration.value(&expected), number, "{numeration}");
    }
}

#[test]
fn the_well_formed_words_are_those_that_numbers_have() {
    let meter = Meter::default();
    for numeration in numerations() {
        // If every number is accepted, and no more words of six digits are, then no other word is.
        let dfa = Dfa::any_numbers(numeration, vec![0], &meter).unwrap();
        let count = u32::try_from(numeration.weights().nth(6).unwrap()).unwrap();
        assert!((0..count).all(|number| dfa.accepts(&[number.into()])), "{numeration}");
        let mut states = vec![0];
        for _ in 0..6 {
            states = states.iter().flat_map(|&state| dfa.row(state as usize)).copied().collect();
        }
        let accepted = states.iter().filter(|&&state| dfa.is_accepting(state as usize)).count();
        assert_eq!(accepted, count as usize, "{numeration}");
    }
}

#[test]
fn each_adder_is_proved_by_induction_from_the_order_of_words() {
    let meter = &Meter::default();
    for numeration in numerations() {
        // The highest place at which two words differ decides which is less.
        let step = |&is_less: &bool, _, digits: &[u8]| {
            Ok(if digits[0] == digits[1] { is_less } else { digits[0] < digits[1] })
        };
        let order = Dfa::build(numeration, vec![0, 1], false, step, |&is_less| is_less, meter);
        let order = Arc::new(order.unwrap().well_formed(false, meter).unwrap());
        let less = |a, b| Formula::Accepts(order.clone(), vec![a, b]);
        let sum = Linear { terms: [(0, 1), (1, 1), (2, -1)].into(), constant: 0 };
        let adder = Arc::new(Formula::Zero(sum).automaton(numeration, meter).unwrap());
        let adds = |a, b, sum| Formula::Accepts(adder.clone(), vec![a, b, sum]);
        let (x, y, z, other, between) = (0, 1, 2, 3, 4);
        let follows = |a, b| {
            let has_gap = Formula::Exists(vec![between], vec![less(a, between), less(between, b)]);
            Formula::All(vec![less(a, b), !has_gap])
        };
        let same = |a: Formula, b: Formula| {
            assert_eq!(a.automaton(numeration, meter), b.automaton(numeration, meter));
        };

        let is_zero = !Formula::Exists(vec![other], vec![less(other, y)]);
        same(
            Formula::Exists(vec![y], vec![is_zero, adds(x, y, z)]),
            Formula::All(vec![!less(x, z), !less(z, x)]),
        );
        same(
            Formula::Exists(vec![other], vec![follows(y, other), adds(x, other, z)]),
            Formula::Exists(vec![other], vec![adds(x, y, other), follows(other, z)]),
        );
    }
}

#[test]
fn mona_tells_a_true_sentence_from_a_false_one_in_each_numeration() {
    for numeration in numerations() {
        // Twice a number is never odd, though it may be 38.
        for (constant, verdict) in [(-37, "Formula is valid"), (-38, "Formula is unsatisfiable")] {
            let formula = Formula::Zero(Linear { terms: [(0, 2)].into(), constant });
            let text =
                mona(numeration, &[("it holds".into(), formula)], &Meter::default()).unwrap();
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, text).unwrap();
            let Ok(output) = Command::new("mona").arg("-q").arg(file.path()).output() else {
                eprintln!("notice: MONA is not installed, so it is skipped");
                return;
            };
            let output = String::from_utf8_lossy(&output.stdout);
            assert!(output.starts_with(verdict), "{numeration}: {output}");
        }
    }
}
