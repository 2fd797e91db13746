//! `judge nim-count`.

use std::io::{self, Write};

use num_bigint::BigUint;
use serde::Serialize;
use serde_json::{Value, json};
use sprague_core::wording::{counted, joined};
use sprague_kernels::nim_count::{Choice, Count, Openings, Tally, first_losing_choices};

use super::{LONGEST_LIST, Style, left_out};
use crate::cli::Failure;
use crate::cli::columns::Columns;
use crate::cli::output::{self, InFull, Output, Streamed};
use crate::cli::watch::Watch;
use crate::contest::{Numbers, read_heaps};

const CHOICES_SHOWN: usize = 6;
/// Exact shares in JSON take about `n²/3` digits, which is 3 GB here.
const MOST_EXACT_SHARES: usize = 100_000;

/// With no `modulus`, counts are exact.
pub(super) fn run(
    input: &mut Numbers,
    modulus: Option<&BigUint>,
    style: Style,
    watch: Watch,
    out: &mut Output,
) -> Result<(), Failure> {
    let mut tally = Tally::default();
    let (mut heaps, mut claim) = (Vec::new(), watch.meter.claim("the heaps"));
    read_heaps(input, |heap| {
        tally.push(heap);
        if style == Style::Answer { Ok(()) } else { claim.push(&mut heaps, heap) }
    })?;
    let openings = tally.finish();
    let answer = value(openings.total(), modulus).to_string();
    drop(watch);
    let report = Report { heaps, openings, modulus, answer };
    Ok(match style {
        Style::Answer => writeln!(out, "{}", report.answer),
        Style::Explain => report.explain(out),
        Style::Json => report.json(out),
    }?)
}

fn value(count: Count, modulus: Option<&BigUint>) -> BigUint {
    let factor = BigUint::from(count.factor());
    let Some(modulus) = modulus else { return factor << count.exponent() };
    match u64::try_from(modulus).ok().and_then(std::num::NonZeroU64::new) {
        Some(modulus) => count.modulo(modulus).into(),
        None => factor * BigUint::from(2u8).modpow(&count.exponent().into(), modulus) % modulus,
    }
}

/// An exact count that stays short.
fn brief(count: Count) -> String {
    let bits = u64::from(u128::BITS - count.factor().leading_zeros()) + count.exponent();
    if bits <= 64 {
        count.to_string()
    } else {
        format!("{} × 2^{}", count.factor(), count.exponent())
    }
}

struct Report<'a> {
    heaps: Vec<u64>,
    openings: Openings,
    modulus: Option<&'a BigUint>,
    answer: String,
}

impl Report<'_> {
    fn choices(&self) -> impl Iterator<Item = Choice> {
        first_losing_choices(&self.heaps).take(CHOICES_SHOWN)
    }

    fn json(&self, out: &mut Output) -> io::Result<()> {
        #[derive(Serialize)]
        struct Facts<'a, S> {
            problem: &'static str,
            answer: InFull<&'a str>,
            modulus: Option<InFull<&'a BigUint>>,
            rank: u32,
            shares: Option<S>,
            losing_choices: Vec<Value>,
        }
        let share = |&heap| InFull(value(self.openings.share(heap), self.modulus));
        let in_reach = self.modulus.is_some() || self.heaps.len() <= MOST_EXACT_SHARES;
        let choice =
            |c: Choice| json!({"chosen": c.chosen, "opened": c.opened, "others_xor": c.others_xor});
        let facts = Facts {
            problem: "nim-count",
            answer: InFull(&self.answer),
            modulus: self.modulus.map(InFull),
            rank: self.openings.rank(),
            shares: in_reach.then_some(Streamed(|| self.heaps.iter().map(share))),
            losing_choices: self.choices().map(choice).collect(),
        };
        output::json(out, &facts)
    }

    fn explain(&self, out: &mut Output) -> io::Result<()> {
        let (heaps, total) = (&self.heaps, brief(self.openings.total()));
        write!(
            out,
            "Of {}, the first player cannot win in {}",
            counted(heaps.len(), "heap"),
            counted(&total, "choice")
        )?;
        match self.modulus {
            _ if total == self.answer => writeln!(out, ".")?,
            Some(modulus) => writeln!(out, ",\nwhich is {} modulo {modulus}.", self.answer)?,
            None => writeln!(out, ",\nwhich is {}.", self.answer)?,
        }

        writeln!(
            out,
            "\nA winning move leaves the opened heap equal to the xor of the other chosen heaps."
        )?;
        writeln!(
            out,
            "So a heap's share is the number of subsets of the others whose xor is at least its size.\n"
        )?;
        let mut table = Columns::new(["heap", "size", "share"]);
        for (number, &heap) in (1..).zip(heaps).take(LONGEST_LIST) {
            table.row([&number, &heap, &brief(self.openings.share(heap))]);
        }
        table.gap(left_out(heaps.len()));
        table.write(out)?;

        if self.choices().next().is_none() {
            return Ok(());
        }
        writeln!(out, "\nSome of the losing choices:\n")?;
        let mut table = Columns::new(["heaps chosen", "opened", "its size", "xor of the others"]);
        for Choice { chosen, opened, others_xor } in self.choices() {
            let chosen = joined(chosen.iter().map(|i| i + 1), " ");
            table.row([&chosen, &(opened + 1), &heaps[opened], &others_xor]);
        }
        table.write(out)
    }
}
