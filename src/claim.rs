use std::fmt;

use num_bigint::BigInt;
use sprague_core::Meter;
use sprague_laws::{Settlement, prove_again_by_induction};
use sprague_prover::Theorem;

use crate::{Budget, Error, Game, Integer, Outcome, Position, Quantity, Result};

/// A formula of your own about every position of a game, for [`Analysis::prove`](crate::Analysis::prove).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub(crate) quantity: Quantity,
    pub(crate) formula: String,
}

impl Claim {
    /// The claim that this expression in the rule language is the Grundy value.
    pub fn grundy(expression: impl Into<String>) -> Self {
        Self { quantity: Quantity::Grundy, formula: expression.into() }
    }

    /// The claim that the player to move loses exactly where this condition holds.
    pub fn loses(condition: impl Into<String>) -> Self {
        Self { quantity: Quantity::Outcome, formula: condition.into() }
    }
}

/// Whether a [`Claim`] is true. It displays as the `status` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ClaimStatus {
    /// It holds at every position that it is about.
    Proved,
    /// It is wrong at some position.
    Refuted,
    /// Neither was shown.
    Unproved,
}

impl fmt::Display for ClaimStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Proved => "proved",
            Self::Refuted => "refuted",
            Self::Unproved => "unproved",
        })
    }
}

/// What came of a [`Claim`].
///
/// ```
/// use sprague::{Analysis, Claim, ClaimValue, Game};
///
/// let finding = Analysis::new(&Game::named("bash")?).prove(&Claim::grundy("n % 5"))?;
/// let wrong = finding.counterexample().unwrap();
/// assert_eq!(finding.game().describe(wrong.position()), "n = 4");
/// assert_eq!(wrong.actual(), &ClaimValue::Grundy(0.into()));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) game: Game,
    pub(crate) claim: Claim,
    pub(crate) domain: Option<String>,
    pub(crate) settlement: Settlement,
    /// For a claim that is unproved, the theorem about a part of its domain, if there is one.
    pub(crate) proved_part: Option<Theorem>,
    pub(crate) checked: u64,
    /// The side of the largest table that the claim was compared with, if its checks were tables.
    pub(crate) side: Option<u64>,
}

impl Finding {
    /// Whether the claim is true.
    pub fn status(&self) -> ClaimStatus {
        match self.settlement {
            Settlement::Proved(_) | Settlement::Computed => ClaimStatus::Proved,
            Settlement::Refuted(_) => ClaimStatus::Refuted,
            Settlement::Unproved(_) => ClaimStatus::Unproved,
        }
    }

    /// The game that a counterexample is a position of. A param that is unknown is one of its variables.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What proves the claim, for people. The wording may change.
    pub fn proof(&self) -> Option<&str> {
        match &self.settlement {
            Settlement::Proved(theorem) => Some(theorem.argument()),
            Settlement::Computed => Some("each of those positions was computed"),
            _ => None,
        }
    }

    /// The condition in the rule language for the positions that the claim is about. `None` if it is
    /// about them all.
    pub fn domain(&self) -> Option<&str> {
        self.domain.as_deref()
    }

    /// For a claim that is unproved, a condition under which it is proved, such as `len(a) <= 4`.
    pub fn proved_where(&self) -> Option<&str> {
        self.proved_part.as_ref()?.domain()
    }

    /// A position at which the claim is wrong. Where a table reaches one, it is the smallest by sum.
    pub fn counterexample(&self) -> Option<Counterexample> {
        let Settlement::Refuted(found) = &self.settlement else { return None };
        let value = |number: &BigInt| match (self.claim.quantity, u8::try_from(number)) {
            (Quantity::Grundy, _) => ClaimValue::Grundy(Integer(number.clone())),
            (_, Ok(0)) => ClaimValue::Outcome(Outcome::Loss),
            (_, Ok(2)) => ClaimValue::Outcome(Outcome::Draw),
            _ => ClaimValue::Outcome(Outcome::Win),
        };
        Some(Counterexample {
            position: Position(found.at.clone()),
            claimed: value(&found.claimed),
            actual: value(&found.actual),
        })
    }

    /// Why the claim is unproved, if it is.
    ///
    /// The error's [`kind`](Error::kind) names a limit of the budget only if raising that could help.
    pub fn stop_reason(&self) -> Option<&Error> {
        match &self.settlement {
            Settlement::Unproved(reason) => Some(reason),
            _ => None,
        }
    }

    /// At how many positions the claim agreed with what was computed, up to any counterexample.
    pub fn checked(&self) -> u64 {
        self.checked
    }

    /// The proof as a file for MONA, an independent checker. A claim that a period has proved is first
    /// proved again by automata.
    ///
    /// # Errors
    ///
    /// If the claim is not proved, automata cannot prove it, or the budget runs out.
    pub fn certificate(&self, budget: &Budget) -> Result<String> {
        let theorem = match &self.settlement {
            Settlement::Proved(theorem) => theorem,
            Settlement::Computed => {
                return Err(Error::out_of_reach(
                    "there is no certificate: the positions were computed one by one",
                ));
            }
            _ => return Err(Error::input("only a claim that is proved has a certificate")),
        };
        let meter = Meter::start(budget);
        prove_again_by_induction(theorem, Some(&self.claim.formula), self.claim.quantity, &meter)?
            .certificate(&meter)
    }
}

/// A position at which a [`Claim`] is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    position: Position,
    claimed: ClaimValue,
    actual: ClaimValue,
}

impl Counterexample {
    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What the claim says there.
    pub fn claimed(&self) -> &ClaimValue {
        &self.claimed
    }

    /// The truth.
    pub fn actual(&self) -> &ClaimValue {
        &self.actual
    }
}

/// What a [`Claim`] says of one position, or should say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClaimValue {
    /// A Grundy value. A wrong formula may give a negative one.
    Grundy(Integer),
    /// An outcome.
    Outcome(Outcome),
}
