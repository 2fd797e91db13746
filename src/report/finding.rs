//! What came of a claim, as text and as JSON.

use serde::{Serialize, Serializer};
use sprague_core::wording::{counted, escaped};

use super::json::{self, AsText, InFull};
use crate::{ClaimStatus, ClaimValue, Error, Finding, Position};

impl Finding {
    /// The finding for people, as `sprague prove` prints it.
    pub fn to_text(&self) -> String {
        if let Some(proof) = self.proof() {
            return match self.domain() {
                Some(domain) => format!("Proved where {}\nProof: {proof}.\n", escaped(domain)),
                None => format!("Proved for every position.\nProof: {proof}.\n"),
            };
        }
        if let Some(wrong) = self.counterexample() {
            let position = self.game.describe(wrong.position());
            let (claimed, actual) = (phrase(wrong.claimed()), phrase(wrong.actual()));
            return format!(
                "Refuted at {position}: the claim says {claimed}, but it is {actual}.\n"
            );
        }
        let positions = counted(self.checked(), "position");
        let mut text = match self.side {
            _ if self.checked() == 0 => {
                "Unproved, and no table could be made to check it against.\n".into()
            }
            Some(side) => {
                format!("Unproved. It holds at the {positions} of a table of side {side}.\n")
            }
            None => format!("Unproved. It holds at the {positions} computed so far.\n"),
        };
        if let Some(cases) = self.proved_where() {
            text += &format!("It is proved where {}\n", escaped(cases));
        }
        text
    }

    /// The finding as one JSON object, as `sprague prove --json` prints it.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Facts<'a> {
            status: AsText<ClaimStatus>,
            counterexample: Option<AsText<&'a Position>>,
            claimed: Option<InJson<'a>>,
            actual: Option<InJson<'a>>,
            checked: u64,
            proof: Option<&'a str>,
            reason: Option<AsText<&'a Error>>,
            domain: Option<&'a str>,
            proved_where: Option<&'a str>,
        }
        let wrong = self.counterexample();
        json::to_string(&Facts {
            status: AsText(self.status()),
            counterexample: wrong.as_ref().map(|wrong| AsText(wrong.position())),
            claimed: wrong.as_ref().map(|wrong| InJson(wrong.claimed())),
            actual: wrong.as_ref().map(|wrong| InJson(wrong.actual())),
            checked: self.checked(),
            proof: self.proof(),
            reason: self.stop_reason().map(AsText),
            domain: self.domain(),
            proved_where: self.proved_where(),
        })
    }
}

fn phrase(value: &ClaimValue) -> String {
    match value {
        ClaimValue::Grundy(value) => value.to_string(),
        ClaimValue::Outcome(outcome) => format!("a {outcome}"),
    }
}

/// A Grundy value as a number, or an outcome as a word.
struct InJson<'a>(&'a ClaimValue);

impl Serialize for InJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            ClaimValue::Grundy(value) => InFull(value).serialize(serializer),
            ClaimValue::Outcome(outcome) => AsText(outcome).serialize(serializer),
        }
    }
}
