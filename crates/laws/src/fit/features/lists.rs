//! The features of a list or a bag. Each takes one pass over the list, or one sort.

use sprague_rules::ir::Shape;
use sprague_rules::{Game, Play, Variable};

use super::Source;
use super::fold::Fold::{self, Count, Len, Max, Min, Sum, Xor};
use super::fold::{OF_COUNTS, OF_ITEMS, TOTALS};
use crate::fit::phrase::Cost;
use crate::survey::Survey;

/// A text, its words, its cost and its folds. In the text, `$a` is the list, `$s` is the list sorted,
/// `$x` is an item and `$i` is its place.
type Template = (&'static str, &'static str, Cost, &'static [Fold]);

const NUMBER: &[Fold] = &[Fold::Itself];
const CONDITION: &[Fold] = &[Fold::Truth];

/// These do not depend on the order of the items.
#[rustfmt::skip]
const OF_ANY_ORDER: &[Template] = &[
    ("$a", "the items", 0, &[Len, Sum, Xor, Min, Max, Count(0), Count(1), Count(2)]),
    ("gcd($a)", "the greatest common divisor of the items", 5, NUMBER),
    ("mex($a)", "the least natural number that is no item", 5, NUMBER),
    ("count($a, min($a))", "the number of items that equal the least", 5, NUMBER),
    ("count($a, max($a))", "the number of items that equal the greatest", 5, NUMBER),
    ("distinct($a)", "the different items", 2, &[Len, Sum, Xor]),
    ("counts($a)", "the counts of the different items", 3, &[Xor, Min, Max, Count(1)]),
    ("sum([$x % 2 for $x in counts($a)])", "the number of different items that occur an odd number of times", 6, NUMBER),
    ("sum([$x % 2 for $x in $a])", "the number of odd items", 5, NUMBER),
    ("sum([1 - $x % 2 for $x in $a])", "the number of even items", 5, NUMBER),
    ("sum([$x > 1 for $x in $a])", "the number of items above 1", 5, NUMBER),
    ("sum([$x > 0 for $x in $a])", "the number of items above 0", 5, NUMBER),
    ("[$x % 3 for $x in $a]", "the items modulo 3", 3, &[Xor, Count(0), Count(1), Count(2)]),
    ("[$x % 4 for $x in $a]", "the items modulo 4", 4, &[Xor, Count(2), Count(3)]),
    ("[$x / 2 for $x in $a]", "the halves of the items, rounded down", 4, TOTALS),
    ("[($x + 1) / 2 for $x in $a]", "the halves of the items, rounded up", 5, TOTALS),
    ("[$x - 1 for $x in $a]", "the items less 1 each", 4, &[Xor]),
    ("[$x + 1 for $x in $a]", "the items plus 1 each", 4, &[Xor]),
    ("sum([popcount($x) for $x in $a])", "the number of binary ones in all the items", 7, NUMBER),
    ("sum([trailing_zeros($x) for $x in $a if $x > 0])", "the number of twos that divide the items", 7, NUMBER),
    ("all([sum([$x >> $i & 1 for $x in $a]) % 3 == 0 for $i in 0..ilog2(max([1] + $a))])", "each binary place has a multiple of 3 ones among the items", 9, CONDITION),
    ("$s[1]", "the second least item", 5, NUMBER),
    ("$s[len($a) - 2]", "the second greatest item", 5, NUMBER),
    ("$s[len($a) / 2]", "the upper median", 5, NUMBER),
    ("$s[(len($a) - 1) / 2]", "the lower median", 5, NUMBER),
    ("every_other(reversed($s))", "every other item from the greatest", 3, TOTALS),
    ("every_other(reversed($s), 1)", "every other item from the second greatest", 3, TOTALS),
    ("every_other($s)", "every other item from the least", 3, TOTALS),
    ("every_other($s, 1)", "every other item from the second least", 3, TOTALS),
    ("gaps($s)", "the gaps between the sorted items", 3, &[Xor, Min, Max, Count(1)]),
    ("every_other(reversed(gaps([0] + $s)))", "every other gap from the top, with 0 below the items", 5, TOTALS),
    ("[$x - 1 for $x in every_other(reversed(gaps([0] + $s)))]", "the free places in every other gap from the top, with places counted from 1", 8, &[Xor]),
    ("[$x - 1 for $x in every_other(reversed(gaps([-1] + $s)))]", "the free places in every other gap from the top, with places counted from 0", 8, &[Xor]),
    ("every_other(gaps($s))", "every other gap from the bottom", 5, TOTALS),
    ("[$x - 1 for $x in every_other(gaps($s))]", "the free places in every other gap from the bottom", 8, &[Xor]),
    ("leading([$x <= 1 for $x in gaps([0] + distinct($s))])", "the number of different items before the first gap above 1", 8, NUMBER),
    ("leading([$x <= 1 for $x in reversed(gaps($s))])", "the number of gaps of at most 1 at the top", 8, NUMBER),
    ("leading([$x > $i for ($i, $x) in enumerate(reversed($s))])", "the greatest h such that h items are at least h", 8, NUMBER),
];

/// These are for a list, and not for a bag.
#[rustfmt::skip]
const OF_ONE_ORDER: &[Template] = &[
    ("$a[0]", "the first item", 3, NUMBER),
    ("$a[len($a) - 1]", "the last item", 4, NUMBER),
    ("$a[1]", "the second item", 5, NUMBER),
    ("$a[len($a) - 2]", "the last item but one", 6, NUMBER),
    ("$a[len($a) / 2]", "the item at the middle or just after it", 5, NUMBER),
    ("$a[len($a) / 2 - 1]", "the item just before the middle", 6, NUMBER),
    ("$a[len($a) / 2 + 1]", "the item one past the middle", 6, NUMBER),
    ("$a[1..<len($a)]", "the items after the first", 3, OF_ITEMS),
    ("$a[0..<len($a) - 1]", "the items before the last", 3, OF_ITEMS),
    ("every_other($a)", "the items at even places (from 0)", 2, OF_ITEMS),
    ("every_other($a, 1)", "the items at odd places (from 0)", 2, OF_ITEMS),
    ("every_other(reversed($a))", "every other item from the last", 3, TOTALS),
    ("every_other(reversed($a), 1)", "every other item from the last but one", 3, TOTALS),
    ("find($a, min($a))", "the place of the first least item (from 0)", 6, NUMBER),
    ("find($a, max($a))", "the place of the first greatest item (from 0)", 6, NUMBER),
    ("leading([$x == 1 for $x in $a])", "the number of ones that lead the list", 5, NUMBER),
    ("leading([$x == 0 for $x in $a])", "the number of zeros that lead the list", 5, NUMBER),
    ("leading([$x <= 1 for $x in $a])", "the number of items before the first above 1", 6, NUMBER),
    ("leading([$x == 1 for $x in reversed($a)])", "the number of ones that end the list", 6, NUMBER),
    ("leading([$x == 0 for $x in reversed($a)])", "the number of zeros that end the list", 6, NUMBER),
    ("leading([$x == $a[0] for $x in $a])", "the length of the first run of equal items", 7, NUMBER),
    ("inversions($a)", "the number of pairs that have the larger item first", 5, NUMBER),
    ("len(reduced($a))", "the length that is left when equal neighbours cancel", 6, NUMBER),
    ("run_lengths($a)", "the lengths of the runs of equal items", 3, OF_COUNTS),
    ("run_lengths($a, 0)", "the lengths of the runs of zeros", 4, OF_COUNTS),
    ("run_lengths($a, 1)", "the lengths of the runs of ones", 4, OF_COUNTS),
    ("gaps($a)", "the steps from each item to the next", 4, &[Xor, Min, Max]),
    ("every_other(reversed(gaps([0] + $a)))", "every other step from the end, with 0 before the items", 5, TOTALS),
    ("prefix_sums($a)", "the running totals", 4, &[Sum, Xor]),
    ("[$i * $x for ($i, $x) in enumerate($a)]", "the items times their places (from 0)", 4, &[Sum]),
    ("[$i for ($i, $x) in enumerate($a) if $x % 2 == 1]", "the places of the odd items (from 0)", 4, TOTALS),
    ("[$i + 1 for ($i, $x) in enumerate($a) if $x % 2 == 1]", "the places of the odd items (from 1)", 5, &[Xor]),
    ("sum([$x == $i + 1 for ($i, $x) in enumerate($a)])", "the number of items that equal their place (from 1)", 8, NUMBER),
    ("$a == sorted($a)", "the items are in rising order", 6, CONDITION),
    ("$a == reversed($a)", "the list reads the same backwards", 6, CONDITION),
];

/// These are what the players collect by taking turns at the greatest item.
#[rustfmt::skip]
const OF_SCORES: &[Template] = &[
    ("[$x for $x in $a if $x % 2 == 0]", "the even items", 3, &[Sum]),
    ("[$x for $x in $a if $x % 2 == 1]", "the odd items", 3, &[Sum]),
    ("[$x for $x in $a if $x > 0]", "the items above 0", 3, &[Sum]),
    ("[abs($x) for $x in $a]", "the sizes of the items", 3, &[Sum]),
    ("[$x for $x in every_other(reversed($s)) if $x % 2 == 0]", "the even ones among every other item from the greatest", 6, &[Sum]),
    ("[$x for $x in every_other(reversed($s)) if $x % 2 == 1]", "the odd ones among every other item from the greatest", 6, &[Sum]),
    ("[$x for $x in every_other(reversed($s), 1) if $x % 2 == 0]", "the even ones among every other item from the second greatest", 6, &[Sum]),
    ("[$x for $x in every_other(reversed($s), 1) if $x % 2 == 1]", "the odd ones among every other item from the second greatest", 6, &[Sum]),
];

/// Misère play often differs from normal play only where every heap is this small, as in Nim.
#[rustfmt::skip]
const OF_MISERE_PLAY: &[Template] = &[
    ("all([$x <= 1 for $x in $a])", "no item is above 1", 2, CONDITION),
];

/// These are for rules that speak of primes or divisors.
#[rustfmt::skip]
const OF_FACTORS: &[Template] = &[
    ("[len(factors($x)) for $x in $a]", "the counts of the items' prime factors", 3, TOTALS),
    ("sum([is_prime($x) for $x in $a])", "the number of prime items", 6, NUMBER),
];

/// These are for each `$m` that is a variable or a constant of the rules.
#[rustfmt::skip]
const OF_A_NUMBER: &[Template] = &[
    ("[$x % ($m + 1) for $x in $a]", "the items modulo $m + 1", 4, TOTALS),
    ("[$x % $m for $x in $a]", "the items modulo $m", 4, &[Sum, Xor, Count(0)]),
    ("[$x / $m for $x in $a]", "the items divided by $m and rounded down", 4, TOTALS),
    ("all([sum([$x >> $i & 1 for $x in $a]) % ($m + 1) == 0 for $i in 0..ilog2(max([1] + $a))])", "each binary place has a multiple of $m + 1 ones among the items", 10, CONDITION),
    ("sum([$x >= $m for $x in $a])", "the number of items that are at least $m", 7, NUMBER),
    ("sum([$x > $m for $x in $a])", "the number of items above $m", 7, NUMBER),
];

pub(super) fn sources(game: &Game, list: &Variable, survey: &Survey) -> Vec<Source> {
    let name = &list.name;
    let is_bag = list.shape == Shape::Bag;
    let sorted = if is_bag { name.clone() } else { format!("sorted({name})") };
    // With several lists, the words must say which is meant.
    let is_alone = game.variables.iter().filter(|each| each.shape != Shape::Number).count() == 1;
    let of_list = if is_alone { String::new() } else { format!(" in {name}") };
    let source = |&(text, words, cost, folds): &Template, number: &str| {
        let sorting_cost = Cost::from(!is_bag && text.contains("$s"));
        let names =
            [("$a", name), ("$s", &sorted), ("$x", &survey.item_name), ("$i", &survey.place_name)];
        let text = names
            .iter()
            .fold(text.replace("$m", number), |text, (mark, name)| text.replace(mark, name));
        let words = words.replace("$m", number) + &of_list;
        match folds {
            [Fold::Truth] => Source::condition(&text, &words, cost),
            _ => Source::new(&text, &words, cost + sorting_cost, folds),
        }
    };
    let groups = [
        (OF_ONE_ORDER, !is_bag),
        (OF_ANY_ORDER, true),
        (OF_SCORES, game.play == Play::Scoring),
        (OF_MISERE_PLAY, game.play == Play::Misere),
        (OF_FACTORS, survey.is_about_primes),
    ];
    let templates = groups.into_iter().filter(|&(_, applies)| applies).flat_map(|(group, _)| group);
    let mut sources: Vec<Source> = templates.map(|template| source(template, "")).collect();
    let variables = game.variables.iter().filter(|each| each.shape == Shape::Number);
    let constants = survey.telling_constants().filter(|&constant| constant > 2);
    for number in
        variables.map(|each| each.name.clone()).chain(constants.map(|each| each.to_string()))
    {
        sources.extend(OF_A_NUMBER.iter().map(|template| source(template, &number)));
    }
    sources
}
