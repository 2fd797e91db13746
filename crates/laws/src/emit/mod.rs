//! A law as a function in another language, or as a whole program.
//!
//! | Module | Job |
//! |---|---|
//! | `writer`, `names`, `helpers` | Statements and functions, what they are called, and what they need. |
//! | `code`, `operators` | Expressions, with their brackets and their widths. |
//! | `expression`, `loops`, `calls` | From the rule language to those. |
//! | `automaton` | The code that runs an automaton. Each other kind of law writes itself, in [`Form::emit`]. |
//! | `program`, `reading`, `printing` | Reading a format's input, and printing its output. |

mod automaton;
mod calls;
mod code;
mod expression;
mod helpers;
mod language;
mod loops;
mod names;
mod operators;
mod printing;
mod program;
mod reading;
mod writer;

use sprague_core::{Quantity, Result};

use crate::form::Form;
use crate::law::Law;
pub use code::Code;
pub use language::Language;
pub use writer::Writer;
pub(crate) use writer::{Function, LONGEST_TABLE, Returns, Signature, no_translation};

impl Law {
    /// A function, `grundy`, `loses` or `totals`, under a comment with its status and its range. What it
    /// needs comes before it.
    pub fn emit(&self, language: Language) -> Result<String> {
        let mut writer = Writer::new(language);
        self.write_function(true, &mut writer)?;
        Ok(writer.finish(""))
    }

    /// Writes the first form that can be written, of the formulas and then of the others.
    fn write_function(&self, takes_all: bool, writer: &mut Writer) -> Result<Function> {
        let (name, result) = match self.quantity {
            Quantity::Grundy => ("grundy", Returns::Number),
            Quantity::Score => ("totals", Returns::TwoNumbers),
            _ => ("loses", Returns::Truth),
        };
        let (comment, variables) = (&self.comment(), &self.game.variables);
        let signature = Signature { name, comment, variables, result, takes_all };
        let mut forms: Vec<&dyn Form> = self.forms.iter().map(|form| &**form).collect();
        forms.sort_by_key(|form| form.formula().is_none());
        for form in forms {
            let mut attempt = writer.clone();
            if let Ok(function) = attempt.function(&signature, |writer| form.emit(self, writer)) {
                *writer = attempt;
                return Ok(function);
            }
        }
        Err(no_translation())
    }

    fn comment(&self) -> String {
        let subject = match self.quantity {
            Quantity::Grundy => "The Grundy value of",
            Quantity::Score => "What the player to move and the other collect from",
            _ => "Whether the player to move loses",
        };
        let status = match self.theorem() {
            Some(_) if self.domain.text().is_some() => "Proved.".into(),
            Some(_) => "Proved for every position.".into(),
            None => format!("Conjectured, not proved: checked at {} positions.", self.checked),
        };
        let mut lines =
            vec![format!("{subject} the position ({}). {status}", self.game.names(", "))];
        lines.extend(self.domain.text().map(|text| format!("Only where ({text}).")));
        if self.game.variables.iter().any(|variable| variable.shape.is_sorted()) {
            lines.push("The items of a bag must be sorted.".into());
        }
        lines.push(
            "Valid while the numbers, the value and every step towards it are below 2^61.".into(),
        );
        lines.join("\n")
    }
}
