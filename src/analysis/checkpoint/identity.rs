//! The name of a game in a checkpoint. It says what the moves are, so every spelling of one game has the same.
//!
//! These names are part of the file's format, so they must never change.

use std::collections::BTreeMap;
use std::sync::Arc;

use sprague_core::take_and_break::{Break, Digit, Sizes, TakeAndBreak};
use sprague_core::wording::joined;
use sprague_core::{Error, Meter, Result};
use sprague_kernels::octal::Code;
use sprague_kernels::threshold::Rule;
use sprague_prover::{CodeValues, Family, Shape};
use sprague_rules::{Game, Play};

/// A digit that has no marks, and fewer heaps than this, is one character.
const MOST_HEAPS_IN_A_CHARACTER: usize = 5;

pub(super) fn of(game: &Arc<Game>, meter: &Meter) -> Result<String> {
    let is_misere = game.play == Play::Misere;
    let normal = if is_misere { Arc::new(game.under_normal_play()) } else { game.clone() };
    let mut name = match (Shape::of(&normal, meter)?, &normal.code) {
        (Some(shape), _) => match shape.family() {
            Family::Subtraction(rules) => of_subtraction(rules),
            Family::Octal(code) => of_code(&digits_of(code)),
        },
        (None, Some(code)) if CodeValues::suits(&normal) => of_code(code),
        _ => {
            return Err(Error::input(
                "a checkpoint is for a heap game that has a kernel: a finite subtraction game, an octal game, \
                 or a code that leaves three heaps or more",
            ));
        }
    };
    if is_misere {
        name += " misere";
    }
    Ok(name)
}

/// The amounts, each with its threshold if that is higher: `sub:1,3>=10`.
fn of_subtraction(rules: &[Rule]) -> String {
    let mut thresholds = BTreeMap::new();
    for &(threshold, amount) in rules {
        let least = thresholds.entry(amount).or_insert(threshold);
        *least = threshold.min(*least);
    }
    let amounts = thresholds.into_iter().map(|(amount, threshold)| {
        if threshold > amount { format!("{amount}>={threshold}") } else { amount.to_string() }
    });
    format!("sub:{}", joined(amounts, ","))
}

fn digits_of(code: &Code) -> TakeAndBreak {
    let mut taking = vec![Digit::default(); code.reach() + 1];
    let mut allow =
        |amount: usize, heaps, sizes| taking[amount].0.push(Break { heaps, or_more: false, sizes });
    code.clears.iter().for_each(|&amount| allow(amount, 0, Sizes::Any));
    code.shrinks.iter().for_each(|&amount| allow(amount, 1, Sizes::Any));
    for split in &code.splits {
        allow(split.amount, 2, if split.unequal { Sizes::AllDifferent } else { Sizes::Any });
    }
    TakeAndBreak { taking, ..TakeAndBreak::default() }
}

fn of_code(code: &TakeAndBreak) -> String {
    let digits = |digits: &[Digit]| digits.iter().map(of_digit).collect::<String>();
    let (before, after) = (of_digit(&code.taking[0]), digits(&code.taking[1..]));
    if code.repeating.is_empty() {
        format!("{before}.{}", after.trim_end_matches('0'))
    } else {
        format!("{before}.{after}[{}]", digits(&code.repeating))
    }
}

fn of_digit(digit: &Digit) -> String {
    let is_plain =
        |each: &Break| digit.allows(each.heaps) && each.heaps < MOST_HEAPS_IN_A_CHARACTER;
    if digit.0.iter().all(is_plain) {
        let bits = digit.0.iter().map(|each| 1 << each.heaps).sum();
        return char::from_digit(bits, 32)
            .expect("five bits are one digit")
            .to_ascii_uppercase()
            .into();
    }
    let counts = digit.0.iter().map(|each| {
        let mark = match each.sizes {
            Sizes::Any => "",
            Sizes::AllDifferent => "!",
            Sizes::NotAllEqual => "?",
            Sizes::AllEqual => "=",
        };
        format!("{}{mark}{}", each.heaps, if each.or_more { "+" } else { "" })
    });
    format!("{{{}}}", joined(counts, ","))
}
