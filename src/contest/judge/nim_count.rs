//! Judging `nim-count`. Wherever there is no modulus, counts are exact.

use std::io::{self, Write};
use std::num::NonZeroU64;

use num_bigint::BigUint;
use serde::Serialize;
use serde_json::{Value, json};
use sprague_core::Meter;
use sprague_core::wording::{counted, joined};
use sprague_kernels::nim_count::{Choice, Count, Openings, Tally, first_losing_choices};

use super::lists::{LONGEST_LIST, note_rest};
use crate::contest::Answer;
use crate::contest::formats::read_heaps;
use crate::input::Numbers;
use crate::report::columns::Columns;
use crate::report::json::{self, InFull, Streamed};
use crate::{Integer, Result};

/// How many losing choices are given as examples.
const CHOICES_SHOWN: usize = 6;
/// Exact shares in JSON take about `n²/3` digits, which is 3 GB here.
const MOST_EXACT_SHARES: usize = 100_000;

pub(super) fn answer(input: &mut Numbers, modulus: Option<&BigUint>) -> Result<Answer> {
    let mut tally = Tally::default();
    read_heaps(input, |heap| {
        tally.push(heap);
        Ok(())
    })?;
    Ok(Answer::NimCount(Integer(evaluate(tally.finish().total(), modulus).into())))
}

fn evaluate(count: Count, modulus: Option<&BigUint>) -> BigUint {
    let factor = BigUint::from(count.factor());
    let Some(modulus) = modulus else { return factor << count.exponent() };
    match u64::try_from(modulus).ok().and_then(NonZeroU64::new) {
        Some(modulus) => count.modulo(modulus).into(),
        None => factor * BigUint::from(2u8).modpow(&count.exponent().into(), modulus) % modulus,
    }
}

/// Writes a count exactly, with a power of two if its digits would be many.
fn short_form(count: Count) -> String {
    let bits = u64::from(u128::BITS - count.factor().leading_zeros()) + count.exponent();
    if bits <= 64 {
        count.to_string()
    } else {
        format!("{} × 2^{}", count.factor(), count.exponent())
    }
}

/// The heaps, with each one's share of the count.
pub(super) struct Working {
    heaps: Vec<u64>,
    openings: Openings,
    modulus: Option<BigUint>,
    answer: String,
}

#[derive(Serialize)]
struct WorkingJson<'a, Shares> {
    problem: &'static str,
    answer: InFull<&'a str>,
    modulus: Option<InFull<&'a BigUint>>,
    rank: u32,
    shares: Option<Shares>,
    losing_choices: Vec<Value>,
}

impl Working {
    pub(super) fn read(
        input: &mut Numbers,
        modulus: Option<BigUint>,
        meter: &Meter,
    ) -> Result<Self> {
        let mut heaps = Vec::new();
        let mut claim = meter.claim("the heaps");
        read_heaps(input, |heap| claim.push(&mut heaps, heap))?;
        let openings: Openings = heaps.iter().copied().collect();
        let answer = evaluate(openings.total(), modulus.as_ref()).to_string();
        Ok(Self { heaps, openings, modulus, answer })
    }

    fn choices(&self) -> impl Iterator<Item = Choice> {
        first_losing_choices(&self.heaps).take(CHOICES_SHOWN)
    }

    pub(super) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let modulus = self.modulus.as_ref();
        let share = |&heap| InFull(evaluate(self.openings.share(heap), modulus));
        let shares = Streamed(|| self.heaps.iter().map(share));
        let has_shares = modulus.is_some() || self.heaps.len() <= MOST_EXACT_SHARES;
        let choice =
            |c: Choice| json!({"chosen": c.chosen, "opened": c.opened, "others_xor": c.others_xor});
        let object = WorkingJson {
            problem: "nim-count",
            answer: InFull(&self.answer),
            modulus: modulus.map(InFull),
            rank: self.openings.rank(),
            shares: if has_shares { Some(shares) } else { None },
            losing_choices: self.choices().map(choice).collect(),
        };
        json::write(&object, out)
    }

    pub(super) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_total(out)?;
        self.write_shares(out)?;
        self.write_choices(out)
    }

    fn write_total(&self, out: &mut impl Write) -> io::Result<()> {
        let total = short_form(self.openings.total());
        let heaps = counted(self.heaps.len(), "heap");
        write!(out, "Of {heaps}, the first player cannot win in {}", counted(&total, "choice"))?;
        if total != self.answer {
            write!(out, ",\nwhich is {}", self.answer)?;
            if let Some(modulus) = &self.modulus {
                write!(out, " modulo {modulus}")?;
            }
        }
        writeln!(out, ".")
    }

    fn write_shares(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(
            out,
            "\nA winning move leaves the opened heap equal to the xor of the other chosen heaps.\n\
             So a heap's share is the number of subsets of the others whose xor is at least its size.\n"
        )?;
        let mut table = Columns::new(["heap", "size", "share"]);
        for (number, &heap) in (1..).zip(&self.heaps).take(LONGEST_LIST) {
            table.row([&number, &heap, &short_form(self.openings.share(heap))]);
        }
        note_rest(&mut table, self.heaps.len());
        write!(out, "{table}")
    }

    fn write_choices(&self, out: &mut impl Write) -> io::Result<()> {
        if self.choices().next().is_none() {
            return Ok(());
        }
        writeln!(out, "\nSome of the losing choices:\n")?;
        let mut table = Columns::new(["heaps chosen", "opened", "its size", "xor of the others"]);
        for Choice { chosen, opened, others_xor } in self.choices() {
            let chosen = joined(chosen.iter().map(|i| i + 1), " ");
            table.row([&chosen, &(opened + 1), &self.heaps[opened], &others_xor]);
        }
        write!(out, "{table}")
    }
}
