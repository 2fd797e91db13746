//! Emitted code, run in each language, against the values that sprague itself answers with.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use fastrand::Rng;
use num_bigint::BigUint;
use sprague_core::wording::joined;
use sprague_core::{Meter, Quantity, Work};
use sprague_rules::ir::Expr;
use sprague_rules::{Evaluator, Game, Position};

use super::numerations::{mark, wythoff};
use super::random::random_game;
use crate::guess::formula::Formula;
use crate::{Aim, Form, Language, Law, LawSearch};

/// The comment on emitted code promises its values below this.
const EDGE: i64 = 1 << 61;

/// A law, and the values that its code must give. For outcomes, 1 stands for a loss.
struct Case {
    rules: String,
    law: Law,
    calls: Vec<(Vec<i64>, i64)>,
}

/// Small numbers, the neighbours of powers of two, and numbers of every size up to the edge.
fn number(random: &mut Rng) -> i64 {
    match random.u8(..4) {
        0 => random.i64(0..30),
        1 => ((EDGE >> random.u32(..4)) - random.i64(0..3)).min(EDGE - 1),
        2 => (1 << random.u32(1..61)) + random.i64(-1..2),
        _ => random.i64(0..EDGE) >> random.u32(..61),
    }
}

fn steps_are_in_range(expr: &Expr, evaluator: &mut Evaluator) -> bool {
    let is_too_large = |value| matches!(value, sprague_rules::Value::Number(step) if step.unsigned_abs() >= EDGE as u64);
    // A step that fails is in a branch that is not taken, or else the whole fails too.
    !evaluator.value(expr).is_ok_and(is_too_large)
        && expr.children().into_iter().all(|child| steps_are_in_range(child, evaluator))
}

impl Case {
    /// Calls the law at `keys` and at random positions, wherever its comment promises a value.
    fn new(rules: &str, law: Law, keys: &[&[i64]], random: &mut Rng) -> Self {
        let (game, meter) = (&law.game, &Meter::default());
        let formula = law.expression().map(|text| game.with_formula(&text).unwrap());
        let random_key = |_| game.variables.iter().map(|_| number(random)).collect();
        let mut calls = Vec::new();
        for key in keys.iter().map(|key| key.to_vec()).chain((0..40).map(random_key)) {
            let mut evaluator = Evaluator::new(formula.as_ref().map_or(game, |own| &own.0), meter);
            if !evaluator.is_position(&key).unwrap() {
                continue;
            }
            let value = match &formula {
                Some((_, expr)) if !steps_are_in_range(expr, &mut evaluator) => continue,
                Some((_, expr)) if law.theorem.is_none() => {
                    evaluator.value(expr).ok().map(|value| value.number())
                }
                _ => solved_value(&law, &key),
            };
            calls.extend(value.map(|value| (key, value)));
        }
        Self { rules: rules.into(), law, calls }
    }
}

/// The value by the law's theorem, which is what `solve` reads.
fn solved_value(law: &Law, key: &[i64]) -> Option<i64> {
    let numbers = Position::of_numbers(key.iter().copied()).naturals()?;
    let value = law.theorem()?.relation()?.value(&numbers);
    if law.quantity == Quantity::Outcome {
        return Some((value == BigUint::ZERO).into());
    }
    i64::try_from(value).ok().filter(|&value| value < EDGE)
}

fn proved_law(game: &Arc<Game>, quantity: Quantity, work: Work) -> Option<Law> {
    let (mut search, meter) = (LawSearch::new(game, quantity), &Meter::default());
    meter.attempt(work, || search.advance(Aim::Theorem, Work::MAX, meter)).unwrap();
    search.theorem()?;
    meter.attempt(work, || search.advance(Aim::Report, Work::MAX, meter)).unwrap();
    Some(search.law(None).unwrap())
}

/// The law as it is, and then with only its automaton.
fn both_ways(law: Law) -> [Law; 2] {
    let forms = law.forms.iter().filter(|form| form.relation().is_some()).cloned().collect();
    [law.clone(), Law { forms, ..law }]
}

/// A formula of the operations that guesses use, whose steps may be negative.
fn random_formula(random: &mut Rng, depth: u32) -> String {
    let shapes = "(A + A);(A - A);(A - A);(A * A);(A / A);(A % A);(A % A);(A & A);(A | A);(A ^ A);(A >> A);\
                  min(A, A);max(A, A);abs(A);lowbit(A);trailing_ones(A);trailing_zeros(A);ilog2(A);popcount(A)";
    let shapes = if depth == 0 { "x;y;x;y;1;3;4" } else { shapes };
    let shape = random.choice(shapes.split(';').collect::<Vec<_>>()).unwrap();
    let fill = |letter| match letter {
        'A' => {
            let depth = random.u32(..depth);
            random_formula(random, depth)
        }
        letter => String::from(letter),
    };
    shape.chars().map(fill).collect()
}

fn cases() -> Vec<Case> {
    let (mut cases, random) = (Vec::new(), &mut Rng::with_seed(1));
    let negative_step = "position x, y where x >= y or y == 600; move (x - k, y) for k in 1..2";
    let long_power = "position n; move k for k in 0..min(n - 1, 4); move n - k for k in powers(2, lowbit(n) - 1) if n > 8";
    for (rules, key, value) in [(negative_step, &[1, 600][..], 1), (long_power, &[1 << 59], 63)] {
        let game = Game::parse("rules", rules).unwrap().into();
        for law in both_ways(proved_law(&game, Quantity::Grundy, 1 << 32).unwrap()) {
            let case = Case::new(rules, law, &[key], random);
            assert_eq!(case.calls[0].1, value);
            cases.push(case);
        }
    }
    for rules in [mark(5), mark(11), wythoff(1, 2), wythoff(2, 1)] {
        let game = Game::parse("rules", &rules).unwrap().into();
        let [_, law] = both_ways(proved_law(&game, Quantity::Outcome, 1 << 32).unwrap());
        // Random positions are nearly all wins. In these games, some far weights are losses.
        let numeration = law.relation().unwrap().dfa.numeration;
        let weights: Vec<i64> =
            numeration.weights().map_while(|each| each.try_into().ok()).collect();
        let far = &weights[..weights.partition_point(|&weight| weight < EDGE)];
        let keys: Vec<&[i64]> = far.windows(game.variables.len()).collect();
        let case = Case::new(&rules, law, &keys, random);
        assert!(case.calls.iter().any(|(key, loses)| key[0] > 1 << 50 && *loses == 1), "{rules}");
        cases.push(case);
    }
    for seed in 0..80 {
        let (rules, game) = random_game(seed);
        let quantity = game.quantity((seed % 4 == 0).then_some(Quantity::Outcome)).unwrap();
        for law in proved_law(&game, quantity, 1 << 25).into_iter().flat_map(both_ways) {
            cases.push(Case::new(&rules, law, &[], random));
        }
    }
    let game = Game::parse("rules", "position x, y; move (x - 1, y)").unwrap().into();
    for _ in 0..150 {
        let text = random_formula(random, 4);
        let Ok(formula) = Formula::new(&game, text.clone(), Quantity::Grundy) else { continue };
        let forms: Vec<Arc<dyn Form>> = vec![Arc::new(formula)];
        cases.push(Case::new(
            &text,
            Law { forms, ..Law::none(&game, Quantity::Grundy, None) },
            &[],
            random,
        ));
    }
    cases.retain(|case| !case.calls.is_empty());
    cases
}

/// One program that prints a line of values for each case.
fn program(cases: &[Case], language: Language) -> String {
    let (mut functions, mut main) = (String::new(), String::new());
    for (index, Case { law, calls, .. }) in cases.iter().enumerate() {
        let name = if law.quantity == Quantity::Grundy { "grundy" } else { "loses" };
        let code = law.emit(language).unwrap();
        // Each law has a scope of its own, since two may have helpers or tables of one name.
        let (includes, code): (Vec<&str>, Vec<&str>) =
            code.lines().partition(|line| line.starts_with("#include"));
        let (includes, code) = (includes.join("\n"), code.join("\n"));
        match language {
            Language::Cpp => {
                functions += &format!("{includes}\nnamespace law{index} {{\n{code}\n}}\n")
            }
            Language::Python => main += &format!("{code}\n"),
            Language::Rust => {
                let code = code.replace(&format!("fn {name}("), &format!("pub fn {name}("));
                functions += &format!("mod law{index} {{\n{code}\n}}\n");
            }
        }
        let keys = joined(calls.iter().map(|(key, _)| format!("{key:?}")), ", ");
        let arguments = joined((0..calls[0].0.len()).map(|place| format!("key[{place}]")), ", ");
        let scope = if language == Language::Python { "".into() } else { format!("law{index}::") };
        let call = format!("{scope}{name}({arguments})");
        main += &match language {
            Language::Cpp => format!(
                "for (auto key : Keys{{{}}}) printf(\"%lld \", (long long) {call});\nputs(\"\");\n",
                keys.replace('[', "{").replace(']', "}")
            ),
            Language::Python => format!("print(*[int({call}) for key in [{keys}]])\n"),
            Language::Rust => {
                format!(
                    "for key in [{keys}] {{ print!(\"{{}} \", {call} as i64); }}\nprintln!();\n"
                )
            }
        };
    }
    match language {
        Language::Cpp => format!(
            "{functions}#include <array>\n#include <cstdio>\nusing Keys = std::initializer_list<std::array<long long, 2>>;\n\
             int main() {{\n{main}}}\n"
        ),
        Language::Python => main,
        Language::Rust => format!("{functions}fn main() {{\n{main}}}\n"),
    }
}

/// What the program prints. `None` if this machine cannot run the language.
fn run(text: &str, language: Language, folder: &Path) -> Option<String> {
    let (tool, source) = match language {
        Language::Cpp => ("g++", folder.join("laws.cpp")),
        Language::Python => ("python3", folder.join("laws.py")),
        Language::Rust => ("rustc", folder.join("laws.rs")),
    };
    std::fs::write(&source, text).unwrap();
    let (mut command, binary) = (Command::new(tool), folder.join("laws"));
    command.arg(&source);
    if language != Language::Python {
        let compiled = command.arg("-o").arg(&binary).output().ok()?;
        assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
        command = Command::new(binary);
    }
    let output = command.output().ok()?;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).ok()
}

#[test]
fn emitted_code_agrees_up_to_the_edge_of_its_range() {
    let (cases, folder) = (cases(), tempfile::tempdir().unwrap());
    assert!(cases.len() > 150, "{}", cases.len());
    for language in [Language::Rust, Language::Cpp, Language::Python] {
        let Some(output) = run(&program(&cases, language), language, folder.path()) else {
            assert_ne!(language, Language::Rust, "rustc cannot be run");
            eprintln!("notice: {language:?} cannot be run here, so it is skipped");
            continue;
        };
        assert_eq!(output.lines().count(), cases.len());
        for (line, case) in output.lines().zip(&cases) {
            let expected = joined(case.calls.iter().map(|(_, value)| value), " ");
            assert_eq!(
                line.trim(),
                expected,
                "{language:?} at {:?} in\n{}",
                case.calls,
                case.rules
            );
        }
    }
}
