//! The features of a text. Each takes one pass over the text, or one sort.

use super::Source;
use super::fold::Fold::{Count, Len, Max, Min, Sum, Xor};
use super::fold::{OF_COUNTS, TOTALS};
use crate::survey::{Survey, text_literal};

/// Pairs of neighbours are counted only if the rules name at most this many letters.
const MOST_LETTERS_PAIRED: usize = 3;

pub(super) fn sources(s: &str, survey: &Survey) -> Vec<Source> {
    let (x, i) = (&survey.item_name, &survey.place_name);
    let list = |text: String, words: &str, cost, folds| Source::new(&text, words, cost, folds);
    let number = |text: String, words: &str, cost| Source::number(&text, words, cost);
    let condition = |text: String, words: &str, cost| Source::condition(&text, words, cost);
    let last = format!("{s}[len({s}) - 1]");
    let mut sources = vec![
        number(format!("len({s})"), "the length", 3),
        number(
            format!("len(reduced({s}))"),
            "the length that is left when equal neighbours cancel",
            5,
        ),
        number(format!("inversions({s})"), "the number of pairs that are out of order", 6),
        number(format!("len(distinct({s}))"), "the number of different letters", 5),
        list(
            format!("counts({s})"),
            "the counts of the different letters",
            3,
            &[Xor, Min, Max, Count(1)],
        ),
        number(
            format!("sum([{x} % 2 for {x} in counts({s})])"),
            "the number of letters that occur an odd number of times",
            6,
        ),
        list(format!("run_lengths({s})"), "the lengths of the runs of equal letters", 3, OF_COUNTS),
        condition(format!("{s}[0] == {last}"), "the first letter is the same as the last", 5),
        condition(format!("{s} == reversed({s})"), "the text reads the same backwards", 6),
        condition(format!("{s} == sorted({s})"), "the letters are in order", 7),
    ];
    let letters: Vec<String> =
        survey.letters.iter().map(|&letter| text_literal(&[letter])).collect();
    for c in &letters {
        let runs = format!("run_lengths({s}, {c})");
        let places = format!("[{i} for ({i}, {x}) in enumerate({s}) if {x} == {c}]");
        let by_length = format!("reversed(sorted({runs}))");
        sources.extend([
            number(format!("count({s}, {c})"), &format!("the number of letters {c}"), 4),
            condition(format!("{s}[0] == {c}"), &format!("the first letter is {c}"), 4),
            condition(format!("{last} == {c}"), &format!("the last letter is {c}"), 5),
            number(
                format!("find({s}, {c})"),
                &format!("the number of letters before the first {c}"),
                6,
            ),
            number(
                format!("find(reversed({s}), {c})"),
                &format!("the number of letters after the last {c}"),
                7,
            ),
            number(
                format!("count(every_other({s}), {c})"),
                &format!("the number of letters {c} at even places (from 0)"),
                6,
            ),
            number(
                format!("count(every_other({s}, 1), {c})"),
                &format!("the number of letters {c} at odd places (from 0)"),
                6,
            ),
            list(
                runs.clone(),
                &format!("the lengths of the runs of {c}"),
                3,
                &[Len, Xor, Count(1)],
            ),
            number(
                format!("max([0] + {runs})"),
                &format!("the length of the longest run of {c}"),
                6,
            ),
            number(
                format!("({by_length} + [0, 0])[1]"),
                &format!("the length of the second longest run of {c}"),
                8,
            ),
            number(
                format!("sum([{x} % 2 for {x} in {runs}])"),
                &format!("the number of runs of {c} of odd length"),
                7,
            ),
            number(
                format!("sum([max({x} - 2, 0) for {x} in {runs}])"),
                &format!("the number of letters {c} between two others"),
                7,
            ),
            list(
                format!("every_other({by_length})"),
                &format!("the lengths of every other run of {c} from the longest"),
                5,
                &[Sum],
            ),
            list(places.clone(), &format!("the places of the letters {c} (from 0)"), 4, TOTALS),
            list(
                format!("[{x} + 1 for {x} in {places}]"),
                &format!("the places of the letters {c} (from 1)"),
                5,
                &[Xor],
            ),
            list(
                format!("[{x} - 1 for {x} in every_other(reversed(gaps([-1] + {places})))]"),
                &format!("the lengths of every other gap before a {c}, from the last"),
                7,
                &[Xor],
            ),
        ]);
    }
    if letters.len() <= MOST_LETTERS_PAIRED {
        for pair in survey
            .letters
            .iter()
            .flat_map(|&c| survey.letters.iter().map(move |&d| text_literal(&[c, d])))
        {
            sources.push(number(
                format!("count({s}, {pair})"),
                &format!("the number of times that {pair} occurs"),
                6,
            ));
        }
    }
    sources
}
