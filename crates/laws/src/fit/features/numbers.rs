//! The features of the variables that are single numbers.

use sprague_core::wording::joined;
use sprague_rules::Variable;

use super::fold::Fold::{Len, Max, Min, Sum, Xor};
use super::{Operations, Source, VARIABLE_COST};
use crate::fit::phrase::{Binding, Cost, Phrase};
use crate::survey::Survey;

/// An operation on all the variables at once costs this much, however many they are.
const SYMMETRIC_COST: Cost = 5;
/// Their xor costs this much if each is first raised or lowered by one.
const SHIFTED_XOR_COST: Cost = 8;
/// A variable's remainder by a period that the rules suggest costs this much.
const REMAINDER_COST: Cost = 4;
/// The room between two neighbouring variables costs this much.
const GAP_COST: Cost = 6;
/// Where the rules multiply or divide by a variable, what compares two of them by ratio costs this much.
const RATIO_COST: Cost = 4;

fn plain(text: String, binding: Binding, cost: Cost) -> Source {
    Source { phrase: Phrase::plain(text, binding), ..Source::number("", "", cost) }
}

pub(super) fn sources(
    variables: &[&Variable],
    survey: &Survey,
    operations: Operations,
) -> Vec<Source> {
    let alone = |variable: &&Variable| plain(variable.name.clone(), Binding::Whole, VARIABLE_COST);
    let mut sources: Vec<Source> = variables.iter().map(alone).collect();
    // A param or a side variable plays another part than the heaps do.
    let heaps = variables.iter().filter(|each| !each.is_param && each.default.is_none());
    let names: &[&str] = &heaps.map(|each| each.name.as_str()).collect::<Vec<_>>();
    if names.len() > 2 {
        let all = |separator| joined(names, separator);
        sources.extend([
            plain(all(" + "), Binding::Sum, SYMMETRIC_COST),
            plain(all(" ^ "), Binding::Bitwise, SYMMETRIC_COST),
            plain(format!("min({})", all(", ")), Binding::Whole, SYMMETRIC_COST),
            plain(format!("max({})", all(", ")), Binding::Whole, SYMMETRIC_COST),
        ]);
        sources.extend(order_statistics(names));
    }
    if names.len() > 1 {
        // Many games are Nim in disguise, once each heap is counted from another start.
        for shift in ["+ 1", "- 1"] {
            let heaps = names.iter().map(|name| format!("({name} {shift})"));
            sources.push(plain(joined(heaps, " ^ "), Binding::Bitwise, SHIFTED_XOR_COST));
        }
    }
    if names.len() > 1 && survey.splits && operations == Operations::All {
        let all = joined(names, ", ");
        sources.push(Source::number(
            &format!("nim_product([{all}])"),
            &format!("the nim product of {all}"),
            SYMMETRIC_COST,
        ));
    }
    for pair in names.windows(2) {
        let (a, b) = (pair[0], pair[1]);
        sources.push(plain(format!("{b} - {a} - 1"), Binding::Sum, GAP_COST));
    }
    if let ([a, b], true) = (names, survey.is_about_ratios && operations == Operations::All) {
        sources.extend([
            plain(format!("{a} * {b}"), Binding::Product, RATIO_COST),
            plain(format!("abs({a} * {a} - {b} * {b})"), Binding::Whole, RATIO_COST),
            plain(format!("max({a}, {b}) / min({a}, {b})"), Binding::Product, RATIO_COST),
            plain(format!("max({a}, {b}) % min({a}, {b})"), Binding::Product, RATIO_COST),
        ]);
    }
    let params: Vec<&str> =
        variables.iter().filter(|each| each.is_param).map(|each| each.name.as_str()).collect();
    for name in names {
        // These are the periods of taking up to a param, or from one param to another.
        for (place, least) in params.iter().enumerate() {
            for most in params[place + 1..].iter().chain(&["1"]) {
                sources.push(plain(
                    format!("{name} % ({least} + {most})"),
                    Binding::Product,
                    REMAINDER_COST,
                ));
            }
        }
        for period in survey.periods() {
            sources.push(plain(format!("{name} % {period}"), Binding::Product, REMAINDER_COST));
        }
        let words = format!("{name} is 0 or a power of 2");
        sources.push(Source::condition(&format!("{name} == lowbit({name})"), &words, 6));
        if operations == Operations::All {
            sources.extend(of_digits(name, survey));
            if survey.is_about_primes {
                sources.extend(of_factors(name));
            }
        }
    }
    sources
}

/// The variables in the middle of the order, and how many share each end of it.
fn order_statistics(names: &[&str]) -> Vec<Source> {
    let all = joined(names, ", ");
    let mut sources = Vec::new();
    for place in 1..names.len() - 1 {
        let words = format!("number {} in rising order of {all}", place + 1);
        sources.push(Source::number(&format!("sorted([{all}])[{place}]"), &words, 6));
    }
    for (function, end) in [("min", "least"), ("max", "greatest")] {
        let words = format!("the number of variables that equal the {end}");
        sources.push(Source::number(&format!("count([{all}], {function}({all}))"), &words, 7));
    }
    sources
}

fn of_digits(name: &str, survey: &Survey) -> Vec<Source> {
    let mut sources = Vec::new();
    for base in &survey.bases {
        let digits = format!("digits({name}, {base})");
        let words = format!("the digits of {name} in base {base}");
        sources.push(Source::new(&digits, &words, 3, &[Len, Sum, Xor, Min, Max]));
        let digit = &survey.item_name;
        sources.push(Source::number(
            &format!("leading([{digit} == 0 for {digit} in reversed({digits})])"),
            &format!("the number of zeros that end {name} in base {base}"),
            7,
        ));
    }
    let words = format!("{name} is a Fibonacci number");
    sources.push(Source::condition(&format!("{name} in fibonacci({name})"), &words, 7));
    sources
}

fn of_factors(n: &str) -> Vec<Source> {
    let list = |text: String, words: String, cost, folds| Source::new(&text, &words, cost, folds);
    let number = |text: String, words: String, cost| Source::number(&text, &words, cost);
    vec![
        Source::condition(&format!("is_prime({n})"), &format!("{n} is prime"), 4),
        list(format!("factors({n})"), format!("the prime factors of {n}"), 2, &[Len, Min, Max]),
        list(format!("divisors({n})"), format!("the divisors of {n}"), 3, &[Len]),
        list(
            format!("counts(factors({n}))"),
            format!("the exponents of the primes in {n}"),
            3,
            &[Len, Xor, Min, Max],
        ),
        number(
            format!("len(factors({n} / lowbit({n})))"),
            format!("the number of odd prime factors of {n}"),
            6,
        ),
    ]
}
