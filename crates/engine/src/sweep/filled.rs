/// What came of an attempt to fill one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Filled {
    Done,
    /// The cell is outside the game.
    NoPosition,
    /// An option has no verdict yet, or the rules fail here.
    Blocked,
}
