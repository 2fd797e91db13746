/// What is computed for each position: what a table holds, or what a law is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Quantity {
    /// The Grundy value.
    Grundy,
    /// Only who wins.
    Outcome,
    /// The totals of a scoring game.
    Score,
}
