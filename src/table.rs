use std::collections::HashMap;

use num_bigint::BigInt;
use sprague_core::Meter;
use sprague_engine::{self as engine, Places, Verdict};
use sprague_rules::Evaluator;

use crate::{Error, Evidence, Game, Genus, Integer, Position, Quantity, Ranges, Result, Value};

/// The values of a game over ranges of its variables.
#[derive(Debug)]
pub struct Table {
    pub(crate) ranges: Ranges,
    pub(crate) places: Places,
    pub(crate) table: engine::Table,
    /// In a table of genera, that of each row's parts. The cells then hold only the outcomes.
    pub(crate) genera: Option<HashMap<Vec<sprague_rules::Position>, Genus>>,
    pub(crate) evidence: Evidence,
    pub(crate) warnings: Vec<String>,
}

impl Table {
    /// Every position in the ranges with its value. The last variable runs fastest, and lists and texts
    /// go by length and then in dictionary order.
    ///
    /// A sum of several parts is no [`Position`], so for ranges [with parts](Ranges::with_parts) use
    /// [`sums`](Self::sums). This gives only their rows of one part.
    pub fn rows(&self) -> impl Iterator<Item = (Position, Value)> {
        self.sums().filter_map(|(parts, value)| {
            let [part] = <[_; 1]>::try_from(parts).ok()?;
            Some((part, value))
        })
    }

    /// Every row as its parts, with the value of their sum. Sums go by their params, then by their number
    /// of parts, and then in dictionary order.
    pub fn sums(&self) -> impl Iterator<Item = (Vec<Position>, Value)> {
        self.rows_where(|_| true).map(|(parts, verdict)| {
            let value = Value::of(verdict).with_genus(self.genus(&parts).cloned());
            (parts.into_iter().map(Position).collect(), value)
        })
    }

    /// The genus of a row, in a table of those.
    pub(crate) fn genus(&self, parts: &[sprague_rules::Position]) -> Option<&Genus> {
        self.genera.as_ref()?.get(parts)
    }

    /// The parts of each row whose verdict is `wanted`.
    pub(crate) fn rows_where<'a>(
        &'a self,
        wanted: impl Fn(Verdict) -> bool + 'a,
    ) -> impl Iterator<Item = (Vec<sprague_rules::Position>, Verdict)> + 'a {
        self.places.rows(&self.table, &self.game().0, wanted)
    }

    /// The value at an offset along each of the [`lengths`](Self::lengths). `None` if that is outside the
    /// table or the game, or fails the ranges' condition.
    pub fn get(&self, offsets: &[u64]) -> Option<Value> {
        let value = Value::of(self.verdict_at(offsets)?);
        if self.genera.is_none() {
            return Some(value);
        }
        Some(value.with_genus(self.genus(&self.inner_parts_at(offsets)?).cloned()))
    }

    fn verdict_at(&self, offsets: &[u64]) -> Option<Verdict> {
        let lengths = &self.table.lengths;
        let inside = offsets.len() == lengths.len()
            && offsets.iter().zip(lengths).all(|(offset, length)| offset < length);
        if inside { self.table.get(offsets) } else { None }
    }

    /// Fills an array with what `read` makes of each value, and with `blank` where [`get`](Self::get) gives
    /// none. The last offset runs fastest. It returns whether any item is blank.
    ///
    /// This takes about a nanosecond an item, since `read` may be called just once for each value that the
    /// table could hold. So it is not given a genus.
    ///
    /// ```
    /// use sprague::{Game, Outcome, Solver};
    ///
    /// let table = Solver::new().table(&Game::named("bash")?, &["0..4"])?;
    /// let mut wins = [false; 5];
    /// table.copy_into(&mut wins, false, |value| value.outcome() == Outcome::Win)?;
    /// assert_eq!(wins, [false, true, true, true, false]);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless the length of `array` is the product of the [`lengths`](Self::lengths).
    pub fn copy_into<T: Copy>(
        &self,
        array: &mut [T],
        blank: T,
        read: impl Fn(Value) -> T,
    ) -> Result<bool> {
        let cells: u64 = self.lengths().iter().product();
        if array.len() as u64 != cells {
            let items = array.len();
            return Err(Error::input(format!(
                "the table has {cells} cells, but the array {items} items"
            )));
        }
        Ok(self.table.copy_into(array, blank, |verdict| read(Value::of(verdict))))
    }

    /// The parts of the position whose value [`get`](Self::get) gives. There is one, unless the ranges
    /// have [parts](Ranges::with_parts).
    pub fn parts_at(&self, offsets: &[u64]) -> Option<Vec<Position>> {
        Some(self.inner_parts_at(offsets)?.into_iter().map(Position).collect())
    }

    fn inner_parts_at(&self, offsets: &[u64]) -> Option<Vec<sprague_rules::Position>> {
        self.verdict_at(offsets)?;
        let game = &self.game().0;
        // A cell has a value only if its parts were made once before, so this cannot fail.
        self.places.parts(offsets, game, &mut Evaluator::new(game, &Meter::default())).ok()
    }

    /// The game that the rows are positions of. A param that has a range is one of its variables.
    pub fn game(&self) -> &Game {
        &self.ranges.game
    }

    /// What the table covers.
    pub fn ranges(&self) -> Ranges {
        self.ranges.clone()
    }

    /// The length of each range, in the order of the variables. That of a list or a text is how many
    /// there are. Ranges with parts have the length of each param's range, and then the number of sums.
    pub fn lengths(&self) -> &[u64] {
        &self.table.lengths
    }

    /// What the table holds.
    pub fn quantity(&self) -> Quantity {
        if self.genera.is_some() { Quantity::Genus } else { self.table.quantity }
    }

    /// Counts the outcomes, and finds the largest value.
    pub fn summary(&self) -> Summary {
        Summary {
            ranges: self.ranges(),
            counts: self.table.summary(),
            quantity: self.table.quantity,
            method: self.table.method.clone(),
            evidence: self.evidence,
            sum: None,
        }
    }

    /// How sure the values are.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }

    /// How it was computed, for people. The wording may change.
    pub fn method(&self) -> &str {
        &self.table.method
    }

    /// What in the rules is legal but probably a mistake, for people.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// An expression to add up over the rows of a table.
///
/// ```
/// use sprague::{Analysis, Game, Ranges, RowSum};
///
/// let game = Game::named("wythoff")?;
/// let ranges = Ranges::parse(&game, &["0..7", "0..7"])?.with_condition("x < y")?;
/// let stones = RowSum::of("x + y").with_losses_only(true);
/// let summary = Analysis::new(&game).summary_with_sum(&ranges, None, &stones)?;
/// assert_eq!(summary.sum(), Some((1 + 2 + 3 + 5 + 4 + 7).into()));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowSum {
    pub(crate) term: String,
    pub(crate) is_over_losses: bool,
}

impl RowSum {
    /// The sum of an expression in the rule language over all the rows. Where the ranges have parts, a
    /// variable stands for the list of its values in them, as in `sum(n)`.
    pub fn of(expression: &str) -> Self {
        Self { term: expression.trim().to_owned(), is_over_losses: false }
    }

    /// Says whether only the losing rows count.
    #[must_use]
    pub fn with_losses_only(self, is_over_losses: bool) -> Self {
        Self { is_over_losses, ..self }
    }
}

/// A table in a few numbers.
///
/// ```
/// use sprague::{Analysis, Game, Ranges};
///
/// let game = Game::named("kayles")?;
/// let summary = Analysis::new(&game).summary(&Ranges::parse(&game, &["0..10^30"])?, None)?;
/// assert_eq!(summary.losses(), 1.into());
/// assert_eq!(summary.largest(), Some(8.into()));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Summary {
    pub(crate) ranges: Ranges,
    pub(crate) counts: engine::Summary,
    pub(crate) quantity: Quantity,
    pub(crate) method: String,
    pub(crate) evidence: Evidence,
    pub(crate) sum: Option<(RowSum, BigInt)>,
}

impl Summary {
    /// How many positions the player to move wins.
    pub fn wins(&self) -> Integer {
        Integer(self.counts.wins.clone())
    }

    /// How many positions the player to move loses.
    pub fn losses(&self) -> Integer {
        Integer(self.counts.losses.clone())
    }

    /// How many positions are drawn.
    pub fn draws(&self) -> Integer {
        Integer(self.counts.draws.clone())
    }

    /// The largest Grundy value, or the largest total of the player to move. Outcomes have none.
    pub fn largest(&self) -> Option<Integer> {
        self.counts.largest.clone().map(Integer)
    }

    /// The value of the last position.
    pub fn last(&self) -> Option<Value> {
        self.counts.last.map(Value::of)
    }

    /// The sum over the rows, if [one was asked for](crate::Analysis::summary_with_sum).
    pub fn sum(&self) -> Option<Integer> {
        self.sum.as_ref().map(|(_, total)| Integer(total.clone()))
    }

    /// What was counted.
    pub fn quantity(&self) -> Quantity {
        self.quantity
    }

    /// How it was computed, for people. The wording may change.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// How sure the numbers are.
    pub fn evidence(&self) -> Evidence {
        self.evidence
    }
}
