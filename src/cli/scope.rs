//! The arguments that say which positions a law or a claim is about.

use clap::Args;
use sprague::Scope;

#[derive(Args)]
pub(crate) struct ScopeArguments {
    /// Only these values of a variable or a param, spelt as for `table`. None is needed
    #[arg(value_name = "RANGE", allow_negative_numbers = true)]
    ranges: Vec<String>,
    /// Treat this number param as an unknown, which the formula may mention
    #[arg(long, value_name = "PARAM")]
    any: Vec<String>,
    /// Sums of this many heaps, such as 3 or 1..4; the variable is then the sorted list of them
    #[arg(long, value_name = "COUNT")]
    parts: Option<String>,
    /// Changes nothing here, since the parts of a sum are always sorted
    #[arg(long, requires = "parts")]
    unordered: bool,
    /// Only the positions that meet this condition; play may still pass through the others
    #[arg(long = "where", value_name = "COND", allow_hyphen_values = true)]
    conditions: Vec<String>,
}

impl ScopeArguments {
    pub(crate) fn read(&self) -> Scope {
        let mut scope = Scope::default();
        for name in &self.any {
            scope = scope.with_any_param(name);
        }
        for range in &self.ranges {
            scope = scope.with_range(range);
        }
        for condition in &self.conditions {
            scope = scope.with_condition(condition);
        }
        match &self.parts {
            Some(counts) => scope.with_parts(counts),
            None => scope,
        }
    }
}
