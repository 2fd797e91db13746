//! `judge split-pairs`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};
use sprague_core::Nimber;
use sprague_core::wording::counted;
use sprague_kernels::split_pairs::{Pair, Split, grundy, winning_move};

use super::{LONGEST_LIST, Style, left_out};
use crate::cli::Failure;
use crate::cli::columns::Columns;
use crate::cli::output::{self, Output, Streamed};
use crate::cli::watch::Watch;
use crate::contest::{Numbers, read_pair_case, read_pair_cases, yes_or_no};

pub(super) fn run(
    input: &mut Numbers,
    style: Style,
    watch: Watch,
    out: &mut Output,
) -> Result<(), Failure> {
    if style == Style::Answer {
        return read_pair_cases(input, |input, case| {
            let mut total = Nimber::default();
            read_pair_case(input, case, |pair| {
                total = total + grundy(pair);
                Ok(())
            })?;
            Ok(writeln!(out, "{}", yes_or_no(total))?)
        });
    }
    let (mut pairs, mut bounds) = (Vec::new(), vec![0]);
    let mut claim = watch.meter.claim("the pairs");
    read_pair_cases(input, |input, case| {
        read_pair_case(input, case, |pair| claim.push(&mut pairs, pair))?;
        claim.push(&mut bounds, pairs.len())
    })?;
    drop(watch);
    let cases = || bounds.windows(2).map(|bounds| &pairs[bounds[0]..bounds[1]]);
    if style == Style::Json {
        #[derive(Serialize)]
        struct Facts<A, C> {
            problem: &'static str,
            answer: A,
            cases: C,
        }
        let answer = Streamed(|| cases().map(|pairs| yes_or_no(total(pairs))));
        let cases = Streamed(|| cases().map(facts));
        return Ok(output::json(out, &Facts { problem: "split-pairs", answer, cases })?);
    }
    writeln!(out, "A pair's value is the number of trailing one bits of (x - 1) | (y - 1).")?;
    writeln!(out, "The first player wins when the xor of the values is not 0.")?;
    Ok(cases().zip(1..).try_for_each(|(pairs, case)| explain(case, pairs, out))?)
}

fn total(pairs: &[Pair]) -> Nimber {
    pairs.iter().copied().map(grundy).sum()
}

fn facts(pairs: &[Pair]) -> impl Serialize {
    #[derive(Serialize)]
    struct Case<V> {
        outcome: String,
        values: V,
        xor: u64,
        r#move: Option<Value>,
    }
    let describe = |Split { pair, discard, into, .. }| {
        let heaps = pairs[pair];
        json!({"pair": pair, "discard": heaps[discard], "split": heaps[1 - discard], "into": into})
    };
    let xor = total(pairs);
    Case {
        outcome: xor.outcome().to_string(),
        values: Streamed(|| pairs.iter().map(|&pair| grundy(pair).get())),
        xor: xor.get(),
        r#move: winning_move(pairs).map(describe),
    }
}

fn explain(case: u64, pairs: &[Pair], out: &mut Output) -> io::Result<()> {
    let xor = total(pairs);
    writeln!(out, "\nCase {case}, {}: {}\n", counted(pairs.len(), "pair"), yes_or_no(xor))?;
    let mut table = Columns::new(["pair", "x", "y", "(x - 1) | (y - 1)", "value"]);
    for (number, &[x, y]) in (1..).zip(pairs).take(LONGEST_LIST) {
        let bits = format!("{:b}", (x.get() - 1) | (y.get() - 1));
        table.row([&number, &x, &y, &bits, &grundy([x, y])]);
    }
    table.gap(left_out(pairs.len()));
    table.write(out)?;

    let Some(Split { pair, discard, into: (a, b), .. }) = winning_move(pairs) else {
        return writeln!(out, "\nThe xor is 0, and any move would change it.");
    };
    let (heaps, before) = (pairs[pair], grundy(pairs[pair]));
    let (gone, kept) = (heaps[discard], heaps[1 - discard]);
    writeln!(
        out,
        "\nThe xor is {xor}. In pair {}, discard the {gone} and split the {kept} into {a} and {b}.",
        pair + 1
    )?;
    writeln!(out, "That takes its value from {before} to {}, and the xor to 0.", before + xor)
}
