//! Proving or refuting the visitor's own formula.

use serde::{Deserialize, Serialize};
use sprague::{Claim, ClaimStatus, ClaimValue};
use tsify::Tsify;

use crate::failure::Failure;
use crate::law::Scope;
use crate::session::{Session, Setup};
use crate::terms::{Outcome, Quantity, shown};

#[derive(Deserialize, Tsify)]
pub struct GuessQuestion {
    setup: Setup,
    scope: Scope,
    /// The formula is the Grundy value, or else the condition for a loss.
    of: Quantity,
    formula: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    status: GuessStatus,
    domain: Option<String>,
    proof: Option<String>,
    proved_where: Option<String>,
    counterexample: Option<Counterexample>,
    /// At how many computed positions the formula was right.
    checked: String,
    stop_reason: Option<Failure>,
    warnings: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum GuessStatus {
    Proved,
    Refuted,
    Unproved,
}

#[derive(Serialize, Tsify)]
pub struct Counterexample {
    description: String,
    claimed: Option<GuessedValue>,
    actual: Option<GuessedValue>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum GuessedValue {
    Grundy(String),
    Outcome(Outcome),
}

pub fn settle(session: &mut Session, question: &GuessQuestion) -> Result<Finding, Failure> {
    let analysis = session.analysis(&question.setup)?;
    let claim = match question.of {
        Quantity::Grundy => Claim::grundy(&question.formula),
        Quantity::Outcome | Quantity::Score | Quantity::Genus => Claim::loses(&question.formula),
    };
    let finding = analysis.prove_in(&(&question.scope).into(), &claim)?;
    let counterexample = finding.counterexample().map(|wrong| Counterexample {
        description: shown(finding.game().describe(wrong.position())),
        claimed: value(wrong.claimed()),
        actual: value(wrong.actual()),
    });
    Ok(Finding {
        status: match finding.status() {
            ClaimStatus::Proved => GuessStatus::Proved,
            ClaimStatus::Refuted => GuessStatus::Refuted,
            _ => GuessStatus::Unproved,
        },
        domain: finding.domain().map(shown),
        proof: finding.proof().map(shown),
        proved_where: finding.proved_where().map(shown),
        counterexample,
        checked: shown(finding.checked()),
        stop_reason: finding.stop_reason().map(Failure::from),
        warnings: analysis.warnings().iter().map(shown).collect(),
    })
}

fn value(value: &ClaimValue) -> Option<GuessedValue> {
    match value {
        ClaimValue::Grundy(value) => Some(GuessedValue::Grundy(shown(value))),
        ClaimValue::Outcome(outcome) => Some(GuessedValue::Outcome((*outcome).into())),
        _ => None,
    }
}
