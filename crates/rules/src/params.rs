//! A game's params: giving one another value, or making it a variable that no move changes.

use std::collections::BTreeMap;

use sprague_core::wording::{joined, quoted};
use sprague_core::{Error, Meter, Result};

use crate::ir::{Clause, Expr, Kind, Leaves, Pattern};
use crate::literal::Literal;
use crate::{Evaluator, Game, Type, Value};

/// What has been done to the params since the rules were written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub(crate) values: BTreeMap<String, Literal>,
    /// The params that are variables, in the order of those.
    pub(crate) free: Vec<String>,
    /// Whether a variable in the source's formula stands for the list of its values in the parts of a sum.
    pub(crate) formula_is_about_sum: bool,
}

impl Game {
    /// The names of the params, apart from those that have been freed.
    pub fn params(&self) -> impl Iterator<Item = &str> {
        self.params.iter().map(|(name, _)| name.as_str())
    }

    /// The params that are single numbers, with their values.
    pub fn number_params(&self, meter: &Meter) -> Result<Vec<(&str, i64)>> {
        let mut evaluator = Evaluator::new(self, meter);
        let mut numbers = Vec::new();
        for (name, expr) in &self.params {
            if expr.ty == Type::Number && self.is_constant(expr, |_| false) {
                let value = evaluator.value(expr).map_err(|fault| fault.at(&self.source, ""))?;
                numbers.push((name.as_str(), value.number()));
            }
        }
        Ok(numbers)
    }

    /// The same rules with a `param` replaced by a literal such as `10^7` or `[(3,5),(6,8)]`.
    pub fn with_param(&self, name: &str, value: &str) -> Result<Self> {
        let literal = Literal::parse(value, self.param_type(name)?)
            .map_err(|error| error.within(&format!("param {}", quoted(name))))?;
        let mut settings = self.settings.clone();
        settings.values.insert(name.to_owned(), literal);
        self.with_settings(settings)
    }

    /// The same rules with some params replaced, each by a value and its type, which must fit that of the param.
    pub fn with_values<'n>(
        &self,
        values: impl IntoIterator<Item = (&'n str, Value, Type)>,
    ) -> Result<Self> {
        let mut settings = self.settings.clone();
        for (name, value, ty) in values {
            settings.values.insert(name.to_owned(), Literal { value, ty });
        }
        self.with_settings(settings)
    }

    /// The same rules, but these params are natural numbers in the position that no move changes.
    ///
    /// They come before the other variables, since those may use them in their defaults.
    pub fn with_free_params(&self, names: &[impl AsRef<str>]) -> Result<Self> {
        let mut settings = self.settings.clone();
        for name in names.iter().map(AsRef::as_ref) {
            if settings.free.iter().any(|free| free == name) {
                continue;
            }
            let ty = self.param_type(name)?;
            if *ty != Type::Number {
                let name = quoted(name);
                return Err(Error::input(format!("param {name} is {ty}; only a number can vary")));
            }
            settings.free.push(name.to_owned());
        }
        self.with_settings(settings)
    }

    fn with_settings(&self, settings: Settings) -> Result<Self> {
        Ok(Self { play: self.play, ..Self::build(&self.source, settings)? })
    }

    /// The type of a param.
    pub fn param_type(&self, name: &str) -> Result<&Type> {
        if let Some((_, expr)) = self.params.iter().find(|(param, _)| param == name) {
            return Ok(&expr.ty);
        }
        let known = joined(self.params().map(quoted), ", ");
        let known =
            if known.is_empty() { "they have none".into() } else { format!("they have {known}") };
        Err(Error::input(format!("the rules have no param {}; {known}", quoted(name))))
    }

    /// Puts the free params, unchanged, before the other variables in the result of every move.
    pub(crate) fn carry_free_params(&mut self) {
        let free = self.settings.free.len();
        if free == 0 {
            return;
        }
        let types: Vec<Type> = self.variables.iter().map(|variable| variable.ty()).collect();
        let widened = |part: &Expr| {
            let param = |index| Expr { kind: Kind::Variable(index), ty: Type::Number, ..*part };
            let mut items: Vec<Expr> = (0..free).map(param).collect();
            if types.len() == free + 1 {
                items.push(part.clone());
            } else {
                items.extend((0..).zip(&types[free..]).map(|(index, ty)| part.field(index, ty)));
            }
            Expr { kind: Kind::Items(items), ty: Type::Tuple(types.clone()), ..*part }
        };
        for each in &mut self.moves {
            match &mut each.leaves {
                Leaves::Parts(parts) | Leaves::Each(Expr { kind: Kind::Items(parts), .. }) => {
                    parts.iter_mut().for_each(|part| *part = widened(part));
                }
                Leaves::Each(Expr { kind: Kind::Comprehension(part, _), .. }) => {
                    **part = widened(part);
                }
                Leaves::Each(list) => {
                    let slot = self.slots;
                    self.slots += 1;
                    let ty = list.ty.item().unwrap_or(Type::Unknown);
                    let part = widened(&Expr { kind: Kind::Local(slot), ty, ..*list });
                    let clause = Clause::For(Pattern::Slot(slot), list.clone());
                    list.kind = Kind::Comprehension(part.into(), vec![clause]);
                }
            }
            if let Leaves::Each(list) = &mut each.leaves {
                list.ty = Type::Tuple(types.clone()).list();
            }
        }
    }
}
