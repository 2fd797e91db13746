//! Learns an automaton from a table, by merging the prefixes that no suffix tells apart.

use sprague_automata::{Dfa, Numeration, Var};
use sprague_core::{Meter, Result};

use crate::prover::{Coding, Relation};
use crate::sample::Sample;

const MOST_STATES: usize = 300;
const MOST_WORDS: usize = 1 << 22;

/// The low digits of a position, as an index, and of its value, with two bits a digit.
#[derive(Clone, Copy)]
struct Prefix {
    length: u32,
    position: usize,
    value: u128,
}

/// The automaton that the largest cube of whole digits in `sample` suggests, with that many digits.
pub(crate) fn learn(
    sample: &Sample,
    numeration: Numeration,
    coding: Coding,
    meter: &Meter,
) -> Result<Option<(Relation, u32)>> {
    let Some(count) = sample.rows.first().map(|(key, _)| key.len() as u32) else { return Ok(None) };
    let (base, letters) = (numeration.base(), numeration.base().pow(count));
    let fits = |(weight, length): &(_, u32)| {
        *weight <= sample.side.into()
            && letters.checked_pow(*length).is_some_and(|words| words <= MOST_WORDS)
    };
    let (side, length) = numeration.weights().zip(0..).take_while(fits).last().unwrap_or_default();
    let spread = |number: u64| {
        numeration
            .digits(&number.into())
            .iter()
            .rfold(0, |index, &digit| index * letters + usize::from(digit))
    };
    let spread: Vec<usize> = (0..u64::try_from(side).unwrap_or(0)).map(spread).collect();

    // For each word of a position, the digits of its value. A loss is a value with no digits.
    let mut table = vec![None; letters.pow(length)];
    for (key, value) in &sample.rows {
        let index: Option<usize> = key
            .iter()
            .zip(0..)
            .map(|(&number, track)| {
                Some(spread.get(usize::try_from(number).ok()?)? * base.pow(track))
            })
            .sum();
        let Some(index) = index else { continue };
        table[index] = match coding {
            Coding::Loses => (*value == 0).then_some(0),
            Coding::Power if *value >= 60 => return Ok(None),
            Coding::Power => Some(1 << (2 * value)),
            Coding::Value => Some(
                numeration
                    .digits(&(*value).into())
                    .iter()
                    .rfold(0, |packed, &digit| packed << 2 | u128::from(digit)),
            ),
        };
    }
    let rest = |prefix: &Prefix, suffix: usize| {
        let value: u128 = table[prefix.position + suffix * letters.pow(prefix.length)]?;
        (value % (1 << (2 * prefix.length)) == prefix.value).then_some(value >> (2 * prefix.length))
    };

    let tracks = count + u32::from(coding != Coding::Loses);
    let (mut states, mut next) =
        (vec![Some(Prefix { length: 0, position: 0, value: 0 }), None], Vec::new());
    while let Some(&state) = states.get(next.len() / base.pow(tracks)) {
        meter.check()?;
        if states.len() > MOST_STATES || state.is_some_and(|state| state.length + 1 >= length) {
            return Ok(None);
        }
        for letter in 0..base.pow(tracks) {
            let longer = state.map(|Prefix { length, position, value }| Prefix {
                length: length + 1,
                position: position + letter % letters * letters.pow(length),
                value: value | ((letter / letters) as u128) << (2 * length),
            });
            let suffixes = longer.map_or(0, |longer| letters.pow(length - longer.length));
            let alike = |other: &Option<Prefix>| {
                (0..suffixes).all(|suffix| {
                    longer.and_then(|own| rest(&own, suffix))
                        == other.and_then(|other| rest(&other, suffix))
                })
            };
            let known = if alike(&None) { Some(1) } else { states.iter().position(alike) };
            next.push(known.unwrap_or(states.len()));
            states.extend(known.is_none().then_some(longer));
        }
    }
    // Padding must change nothing, which the prover takes for granted.
    let accepts = |state: usize| states[state].is_some_and(|prefix| rest(&prefix, 0) == Some(0));
    if (0..states.len()).any(|state| accepts(state) != accepts(next[state * base.pow(tracks)])) {
        return Ok(None);
    }
    let dfa = Dfa::build(
        numeration,
        (0..tracks as Var).collect(),
        0,
        |&state, letter, _| Ok(next[state * base.pow(tracks) + letter]),
        |&state| accepts(state),
        meter,
    )?;
    Ok(Some((Relation { dfa: dfa.well_formed(false, meter)?.into(), coding }, length)))
}
