use sprague_core::Quantity;

/// How much [`Analysis::solve`](crate::Analysis::solve) is to find out.
///
/// By default that is the most that the game has, and the first 20 winning moves. Where the Grundy value
/// is out of reach and the outcome is not, the default gives the outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    pub(crate) quantity: Option<Quantity>,
    pub(crate) move_limit: usize,
}

impl Query {
    /// The most winning moves that are listed, unless another limit is set.
    pub const DEFAULT_MOVE_LIMIT: usize = 20;

    /// Asks for this quantity. Outcomes can be much quicker than Grundy values. If Grundy values are
    /// asked for, an outcome alone is an error.
    #[must_use]
    pub fn of(self, quantity: Quantity) -> Self {
        Self { quantity: Some(quantity), ..self }
    }

    /// Lists at most this many winning moves. With 0 and only outcomes, they are not even counted.
    #[must_use]
    pub fn with_move_limit(self, move_limit: usize) -> Self {
        Self { move_limit, ..self }
    }
}

impl Default for Query {
    fn default() -> Self {
        Self { quantity: None, move_limit: Self::DEFAULT_MOVE_LIMIT }
    }
}
