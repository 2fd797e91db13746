//! Trying to refute a guess at positions like those of the question.
//!
//! A question may have a trait that random positions seldom do, such as items that all leave the same
//! remainder. A short stretch of its list keeps that trait, and has few enough moves to be tested.

use std::collections::BTreeSet;
use std::ops::Range;

use oorandom::Rand64;
use sprague_core::{Meter, Result, Work};
use sprague_rules::{Field, Position};

use super::tester::{Test, Tester};
use crate::examples::Subject;
use crate::form::Form;

/// This many excerpts are drawn, of at most this length.
const DRAWS: usize = 64;
const LONGEST: usize = 16;
/// Testing them gets this much work in all, and this much for each.
const ALL_WORK: Work = 1 << 25;
const WORK_AN_EXCERPT: Work = 1 << 22;

/// Some of the positions that were asked about, with each list and text cut short.
#[derive(Default)]
pub(crate) struct Excerpts {
    keys: Vec<Vec<i64>>,
}

impl Excerpts {
    /// They are the same on every run.
    pub(crate) fn of(asked: &[Position]) -> Self {
        let random = &mut Rand64::new(1);
        let mut keys = BTreeSet::new();
        for position in asked.iter().cycle().take(DRAWS) {
            let fields = position.0.iter().map(|field| excerpt(field, random));
            keys.extend(Position(fields.collect()).key().ok());
        }
        let mut keys = Vec::from_iter(keys);
        // A short one is quick to test, and may be solved if the guess fails there.
        keys.sort_by_key(Vec::len);
        Self { keys }
    }

    /// A position such that the guess is wrong there, or at one of its options.
    pub(crate) fn refute(
        &self,
        subject: Subject,
        form: &dyn Form,
        meter: &Meter,
    ) -> Result<Option<Vec<i64>>> {
        let mut tester = Tester::new(subject, form, meter);
        let find_failure = || {
            for key in &self.keys {
                if let Test::Failed(key) = tester.test(key, WORK_AN_EXCERPT)? {
                    return Ok(Some(key));
                }
            }
            Ok(None)
        };
        Ok(meter.attempt(ALL_WORK, find_failure)?.flatten())
    }
}

fn excerpt(field: &Field, random: &mut Rand64) -> Field {
    match field {
        Field::Number(_) => field.clone(),
        Field::List(items) => Field::List(items[stretch(items.len(), random)].to_vec()),
        Field::Tuples(width, numbers) => {
            let tuples = stretch(numbers.len() / width, random);
            Field::Tuples(*width, numbers[tuples.start * width..tuples.end * width].to_vec())
        }
        Field::Text(text) => {
            let stretch = stretch(text.chars().count(), random);
            Field::Text(text.chars().take(stretch.end).skip(stretch.start).collect())
        }
    }
}

/// Some neighbouring places among `length`.
fn stretch(length: usize, random: &mut Rand64) -> Range<usize> {
    let mut up_to = |most: usize| random.rand_range(0..most as u64 + 1) as usize;
    let kept = up_to(LONGEST).min(length);
    let start = up_to(length - kept);
    start..start + kept
}
