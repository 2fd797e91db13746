//! Judging `split-pairs`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};
use sprague_core::Meter;
use sprague_core::wording::counted;
use sprague_kernels::split_pairs::{Pair, Split, grundy, winning_move};

use super::lists::{LONGEST_LIST, note_rest};
use crate::contest::Answer;
use crate::contest::formats::{read_case_count, read_pair_case};
use crate::input::Numbers;
use crate::report::columns::Columns;
use crate::report::json::{self, AsText, Streamed};
use crate::{Nimber, Outcome, Result};

/// Reads and answers the case with this number, in constant memory.
pub(super) fn answer(input: &mut Numbers, case: u64) -> Result<Answer> {
    let mut total = Nimber::default();
    read_pair_case(input, case, |pair| {
        total = total + grundy(pair);
        Ok(())
    })?;
    Ok(Answer::SplitPairs(total.outcome()))
}

/// The pairs of every case.
pub(super) struct Working {
    pairs: Vec<Pair>,
    /// Where each case starts among the pairs, and then where the last one ends.
    bounds: Vec<usize>,
}

#[derive(Serialize)]
struct WorkingJson<Answers, Cases> {
    problem: &'static str,
    answer: Answers,
    cases: Cases,
}

#[derive(Serialize)]
struct CaseJson<Values> {
    outcome: AsText<Outcome>,
    values: Values,
    xor: u64,
    r#move: Option<Value>,
}

impl Working {
    pub(super) fn read(input: &mut Numbers, meter: &Meter) -> Result<Self> {
        let mut pairs = Vec::new();
        let mut bounds = vec![0];
        let mut claim = meter.claim("the pairs");
        let cases = read_case_count(input)?;
        for case in 1..=cases {
            read_pair_case(input, case, |pair| claim.push(&mut pairs, pair))?;
            claim.push(&mut bounds, pairs.len())?;
        }
        input.finish(cases, "case")?;
        Ok(Self { pairs, bounds })
    }

    fn cases(&self) -> impl Iterator<Item = &[Pair]> {
        self.bounds.windows(2).map(|bounds| &self.pairs[bounds[0]..bounds[1]])
    }

    pub(super) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let answer = |pairs| AsText(Answer::SplitPairs(nim_sum(pairs).outcome()));
        let object = WorkingJson {
            problem: "split-pairs",
            answer: Streamed(|| self.cases().map(answer)),
            cases: Streamed(|| self.cases().map(case_json)),
        };
        json::write(&object, out)
    }

    pub(super) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "A pair's value is the number of trailing one bits of (x - 1) | (y - 1).")?;
        writeln!(out, "The first player wins when the xor of the values is not 0.")?;
        for (case, pairs) in (1..).zip(self.cases()) {
            write_case(case, pairs, out)?;
        }
        Ok(())
    }
}

fn nim_sum(pairs: &[Pair]) -> Nimber {
    pairs.iter().copied().map(grundy).sum()
}

fn case_json(pairs: &[Pair]) -> impl Serialize {
    let describe = |Split { pair, discard, into, .. }| {
        let heaps = pairs[pair];
        json!({"pair": pair, "discard": heaps[discard], "split": heaps[1 - discard], "into": into})
    };
    let xor = nim_sum(pairs);
    CaseJson {
        outcome: AsText(xor.outcome()),
        values: Streamed(|| pairs.iter().map(|&pair| grundy(pair).get())),
        xor: xor.get(),
        r#move: winning_move(pairs).map(describe),
    }
}

fn write_case(case: u64, pairs: &[Pair], out: &mut impl Write) -> io::Result<()> {
    let xor = nim_sum(pairs);
    let answer = Answer::SplitPairs(xor.outcome());
    writeln!(out, "\nCase {case}, {}: {answer}\n", counted(pairs.len(), "pair"))?;
    let mut table = Columns::new(["pair", "x", "y", "(x - 1) | (y - 1)", "value"]);
    for (number, &[x, y]) in (1..).zip(pairs).take(LONGEST_LIST) {
        let bits = format!("{:b}", (x.get() - 1) | (y.get() - 1));
        table.row([&number, &x, &y, &bits, &grundy([x, y])]);
    }
    note_rest(&mut table, pairs.len());
    write!(out, "{table}")?;

    let Some(Split { pair, discard, into: (a, b), .. }) = winning_move(pairs) else {
        return writeln!(out, "\nThe xor is 0, and any move would change it.");
    };
    let heaps = pairs[pair];
    let (gone, kept) = (heaps[discard], heaps[1 - discard]);
    writeln!(
        out,
        "\nThe xor is {xor}. In pair {}, discard the {gone} and split the {kept} into {a} and {b}.",
        pair + 1
    )?;
    let before = grundy(heaps);
    writeln!(out, "That takes its value from {before} to {}, and the xor to 0.", before + xor)
}
