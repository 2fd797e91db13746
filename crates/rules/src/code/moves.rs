//! The moves of a take-and-break code, in the rule language.

use sprague_core::take_and_break::{Break, Digit, Sizes, TakeAndBreak};
use sprague_core::wording::joined;

/// The loop variables for all but the last of the heaps that a move leaves. Loops can be compiled and put to
/// the prover, so `partitions` is used only for more heaps than this serves.
const LOOP_NAMES: [&str; 5] = ["i", "j", "l", "m", "p"];

/// The moves, in the order of [`TakeAndBreak::each_move`].
pub(super) fn of(code: &TakeAndBreak) -> String {
    let mut moves = String::new();
    for (amount, digit) in (1..).zip(&code.adding) {
        moves += &of_digit(digit, &format!("(n + {amount})"), " if n > 0");
    }
    for (amount, digit) in code.taking.iter().enumerate() {
        moves += &of_digit(digit, &format!("(n - {amount})"), "");
    }
    let step = code.repeating.len();
    for (first, digit) in (code.taking.len()..).zip(&code.repeating) {
        moves += &of_digit(digit, "(n - k)", &format!(" for k in {first}..n step {step}"));
    }
    moves
}

/// The moves that share out `rest` stones, inside the clauses `outer`.
fn of_digit(digit: &Digit, rest: &str, outer: &str) -> String {
    let mut moves = String::new();
    let mut breaks = &digit.0[..];
    if digit.leaves_empty_heap() {
        moves += &format!("move {rest}{outer}\n");
        breaks = &breaks[2..];
    }
    for &each in breaks {
        let (result, clauses) = of_break(each, rest);
        moves += &format!("move {result}{outer} {clauses}\n");
    }
    moves
}

/// The result of a move, and its clauses.
fn of_break(each: Break, rest: &str) -> (String, String) {
    let heaps = each.heaps;
    match each {
        Break { heaps: 0, .. } => ("nothing".into(), format!("if {rest} == 0")),
        Break { heaps: 1, .. } => (rest.into(), format!("if {rest} > 0")),
        Break { sizes: Sizes::AllEqual, or_more: true, .. } => (
            format!("parts [{rest} / i] * i"),
            format!("for i in divisors({rest}) if i >= {heaps}"),
        ),
        Break { sizes: Sizes::AllEqual, .. } => (
            joined(vec!["i"; heaps], " plus "),
            format!("if {rest} > 0 and {rest} % {heaps} == 0 with i = {rest} / {heaps}"),
        ),
        _ if each.or_more || heaps > LOOP_NAMES.len() + 1 => by_partitions(each, rest),
        _ => by_loops(each, rest),
    }
}

fn by_partitions(Break { heaps, or_more, sizes }: Break, rest: &str) -> (String, String) {
    let mut clauses = if or_more {
        format!("for heaps in partitions({rest}) if len(heaps) >= {heaps}")
    } else {
        format!("for heaps in partitions({rest}, {heaps})")
    };
    if sizes == Sizes::AllDifferent {
        clauses += " if distinct(heaps) == heaps";
    } else if sizes == Sizes::NotAllEqual {
        clauses += " if heaps[0] != heaps[-1]";
    }
    ("parts heaps".into(), clauses)
}

/// The heaps ascend, so each is at most an equal share of what the earlier ones have left.
fn by_loops(Break { heaps, sizes, .. }: Break, rest: &str) -> (String, String) {
    let gap = usize::from(sizes == Sizes::AllDifferent);
    let names = &LOOP_NAMES[..heaps - 1];
    let (mut clauses, mut least, mut left) = (Vec::new(), "1".to_owned(), rest.to_owned());
    for (place, name) in names.iter().enumerate() {
        let sharers = heaps - place;
        let gaps = gap * sharers * (sharers - 1) / 2;
        clauses.push(format!("for {name} in {least}..({left} - {gaps}) / {sharers}"));
        least = format!("{name} + {gap}");
        left += &format!(" - {name}");
    }
    if sizes == Sizes::NotAllEqual {
        clauses.push(format!("if {heaps} * i != {rest}"));
    }
    (format!("{} plus {left}", joined(names, " plus ")), joined(clauses, " "))
}
