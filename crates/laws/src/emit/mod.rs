//! A law as a function in another language. Its variables are renamed, so no text of the user's is code.

mod automaton;
mod expression;
mod language;

use sprague_core::wording::{escaped, joined};
use sprague_core::{Error, Quantity, Result};

use crate::law::Law;
pub use language::Language;

impl Law {
    /// A self-contained function, `grundy` or `loses`, under a comment with its status and its range.
    pub fn emit(&self, language: Language) -> Result<String> {
        if !self.game.is_numeric() || self.quantity == Quantity::Score {
            return Err(Error::out_of_reach(
                "a law of lists, texts or scores cannot be written as code",
            ));
        }
        let arguments: Vec<String> =
            (0..self.game.variables.len()).map(|index| format!("x{index}")).collect();
        let gives_value = self.quantity == Quantity::Grundy;
        let (statements, result) = match (self.expression_in(language), self.relation()) {
            (Some(text), _) => {
                let helpers = expression::helpers(&text, language);
                (helpers, if gives_value { text } else { text + " != 0" })
            }
            (None, Some(relation)) => {
                let result = if gives_value { "answer" } else { "answer >= 0" };
                (automaton::statements(relation, &arguments, language), result.into())
            }
            (None, None) => {
                return Err(Error::out_of_reach(
                    "the law is too long to write as code, or uses a function that has no translation",
                ));
            }
        };
        let (name, ty) = if gives_value {
            ("grundy", language.pick("long long", "int", "i64"))
        } else {
            ("loses", "bool")
        };
        let declare = |argument: &String| match language {
            Language::Cpp => format!("long long {argument}"),
            Language::Python => format!("{argument}: int"),
            Language::Rust => format!("{argument}: i64"),
        };
        let parameters = joined(arguments.iter().map(declare), ", ");
        let comment = self.comment(language);
        Ok(match language {
            Language::Cpp => format!(
                "#include <algorithm>\n#include <cstdlib>\n#include <vector>\n\n\
                 {comment}{ty} {name}({parameters}) {{\n{statements}    return {result};\n}}\n"
            ),
            Language::Python => format!(
                "{comment}def {name}({parameters}) -> {ty}:\n{statements}    return {result}\n"
            ),
            Language::Rust => {
                format!(
                    "{comment}#[allow(unused)]\nfn {name}({parameters}) -> {ty} {{\n{statements}    {result}\n}}\n"
                )
            }
        })
    }

    fn expression_in(&self, language: Language) -> Option<String> {
        let of_forms = self.forms.iter().filter_map(|form| form.expression());
        self.expression().into_iter().chain(of_forms).find_map(|text| {
            let (_, expr) = self.game.with_formula(&text).ok()?;
            expression::translate(&expr, language)
        })
    }

    fn comment(&self, language: Language) -> String {
        let mark = language.pick("//", "#", "//");
        let subject = if self.quantity == Quantity::Grundy {
            "The Grundy value of"
        } else {
            "Whether the player to move loses"
        };
        let status = match self.theorem() {
            Some(_) if self.domain.text().is_some() => "Proved.".into(),
            Some(_) => "Proved for every position.".into(),
            None => format!("Conjectured, not proved: checked at {} positions.", self.checked),
        };
        let names = self.game.names(", ");
        // The brackets keep a backslash from ending the line, where C++ would join the next one to it.
        let domain =
            self.domain.text().map(|text| format!("{mark} Only where ({}).\n", escaped(text)));
        let domain = domain.unwrap_or_default();
        format!(
            "{mark} {subject} the position ({names}). {status}\n{domain}\
             {mark} Valid while the numbers, the value and every step towards it are below 2^61.\n"
        )
    }
}
