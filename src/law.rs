use sprague_engine::Quantity;
use sprague_laws as laws;

use crate::{Pattern, Status};

/// What is known of a game's pattern.
///
/// ```
/// use sprague::{Game, Solver, Status};
///
/// let law = Solver::new().law(&Game::from_code("0.77")?)?;
/// assert_eq!(law.status(), Status::Proved);
/// assert_eq!(law.pattern().map(|pattern| (pattern.preperiod, pattern.period)), Some((71, 12)));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Law(pub(crate) laws::Law);

impl Law {
    /// How sure it is.
    pub fn status(&self) -> Status {
        self.0.status()
    }

    /// Whether it is a law of the Grundy values, and not only of the outcomes.
    pub fn is_of_grundy_values(&self) -> bool {
        self.0.of == Quantity::Grundy
    }

    /// The preperiod, the period and the saltus, if the law is periodic.
    pub fn pattern(&self) -> Option<Pattern> {
        self.0.pattern
    }

    /// The law in the rule language, if it has a short form: the value, or the condition for a loss.
    pub fn formula(&self) -> Option<&str> {
        self.0.formula.as_deref()
    }

    /// What proves it, for people. The wording may change.
    pub fn proof(&self) -> Option<&str> {
        self.0.proof.as_deref()
    }

    /// How many positions were computed.
    pub fn checked(&self) -> u64 {
        self.0.checked
    }
}
