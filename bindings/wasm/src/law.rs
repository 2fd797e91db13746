//! A game's laws, and their code.

use serde::{Deserialize, Serialize};
use sprague::{Language, Status};
use tsify::Tsify;

use crate::failure::Failure;
use crate::session::{Session, Setup};
use crate::terms::{Quantity, filled, shown};

/// The positions that a law or a guess is about.
#[derive(Deserialize, Tsify)]
pub struct Scope {
    /// The params that may have any value.
    unknowns: Vec<String>,
    parts: String,
    condition: String,
}

impl From<&Scope> for sprague::Scope {
    fn from(fields: &Scope) -> Self {
        let mut scope = Self::default();
        for name in &fields.unknowns {
            scope = scope.with_any_param(name);
        }
        if let Some(counts) = filled(&fields.parts) {
            scope = scope.with_parts(counts);
        }
        if let Some(condition) = filled(&fields.condition) {
            scope = scope.with_condition(condition);
        }
        scope
    }
}

#[derive(Deserialize, Tsify)]
pub struct LawQuestion {
    setup: Setup,
    scope: Scope,
    of: Option<Quantity>,
}

#[derive(Serialize, Tsify)]
pub struct Laws {
    laws: Vec<Law>,
    warnings: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum LawStatus {
    None,
    Conjectured,
    Proved,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Law {
    status: LawStatus,
    quantity: Quantity,
    statements: Vec<String>,
    words: Vec<String>,
    domain: Option<String>,
    proof: Option<String>,
    proved_where: Option<String>,
    /// How many positions were computed.
    checked: String,
    /// Why the search ended with no proof.
    stop_reason: Option<Failure>,
    /// This is missing if no law was found.
    code: Option<LawCode>,
}

#[derive(Serialize, Tsify)]
pub struct LawCode {
    cpp: Source,
    python: Source,
    rust: Source,
}

#[derive(Serialize, Tsify)]
#[serde(untagged)]
pub enum Source {
    Written(String),
    Refused(Failure),
}

pub fn laws(session: &mut Session, question: &LawQuestion) -> Result<Laws, Failure> {
    let analysis = session.analysis(&question.setup)?;
    let laws = analysis.laws_in(&(&question.scope).into(), question.of.map(Into::into))?;
    Ok(Laws {
        laws: laws.iter().map(describe).collect(),
        warnings: analysis.warnings().iter().map(shown).collect(),
    })
}

fn status(law: &sprague::Law) -> LawStatus {
    match law.status() {
        Status::Proved => LawStatus::Proved,
        Status::Conjectured => LawStatus::Conjectured,
        _ => LawStatus::None,
    }
}

fn describe(law: &sprague::Law) -> Law {
    Law {
        status: status(law),
        quantity: law.quantity().into(),
        statements: law.statements().iter().map(shown).collect(),
        words: law.words().iter().map(shown).collect(),
        domain: law.domain().map(shown),
        proof: law.proof().map(shown),
        proved_where: law.proved_where().map(shown),
        checked: shown(law.checked()),
        stop_reason: law.stop_reason().map(Failure::from),
        code: (law.status() != Status::None).then(|| code(law)),
    }
}

fn code(law: &sprague::Law) -> LawCode {
    let source = |language| match law.emit(language) {
        Ok(text) => Source::Written(text),
        Err(error) => Source::Refused(error.into()),
    };
    LawCode {
        cpp: source(Language::Cpp),
        python: source(Language::Python),
        rust: source(Language::Rust),
    }
}
