//! Lists that are cut short for people.

use crate::report::columns::Columns;

/// A list for people stops after this many rows. JSON has them all.
pub(super) const LONGEST_LIST: usize = 200;

/// Ends a list of `total` items with a note, if it was cut short.
pub(super) fn note_rest<const N: usize>(list: &mut Columns<N>, total: usize) {
    if total > LONGEST_LIST {
        list.gap(format!("and {} more; --json lists them all", total - LONGEST_LIST));
    }
}
