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
    /// Conway's genus, under misère play. It is computed for a table or a position, and has no laws.
    Genus,
}
