//! Values as the evaluator holds them.

use std::sync::Arc;

use sprague_core::wording::joined;

use crate::Type;

/// A number, or the items of a list, a tuple or a text. The checker has already told those apart,
/// and all three compare in dictionary order. A text's items are code points.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// An integer.
    Number(i64),
    /// Items in order.
    Items(Arc<[Value]>),
}

/// How a value is written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// As in the rules: `[(3, 5), (6, 8)]`.
    Literal,
    /// As in a contest's input: spaces between numbers, and a line for each list or tuple in a list.
    Bare,
}

impl Value {
    /// A list or a tuple weighs this much more than its items.
    pub(crate) const WEIGHT_OF_ITEMS: u64 = 2;

    /// Writes it out, given its type.
    pub fn spell(&self, ty: &Type, layout: Layout) -> String {
        let (types, open, close) = match (ty, layout) {
            (Type::List(item), _) => (std::slice::from_ref(&**item), '[', ']'),
            (Type::Tuple(types), _) => (&types[..], '(', ')'),
            (Type::Text, Layout::Literal) => return format!("{:?}", self.string()),
            (Type::Text, Layout::Bare) => return self.string(),
            (Type::Number | Type::Unknown, _) => return self.number().to_string(),
        };
        let items =
            self.items().iter().zip(types.iter().cycle()).map(|(item, ty)| item.spell(ty, layout));
        match (layout, types) {
            (Layout::Literal, _) => format!("{open}{}{close}", joined(items, ", ")),
            (Layout::Bare, [Type::List(_) | Type::Tuple(_)]) => joined(items, "\n"),
            (Layout::Bare, _) => joined(items, " "),
        }
    }

    /// The number, for a value whose type says that it is one.
    #[inline]
    pub fn number(&self) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Items(_) => unreachable!("the checker lets only a number stand here"),
        }
    }

    /// The items, for a value whose type says that it has some.
    #[inline]
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Items(items) => items,
            Self::Number(_) => unreachable!("the checker lets no number stand here"),
        }
    }

    /// The items of a list of numbers or of a text.
    pub fn numbers(&self) -> impl ExactSizeIterator<Item = i64> {
        self.items().iter().map(Self::number)
    }

    /// A text.
    pub fn text(text: &str) -> Self {
        text.chars().map(|c| i64::from(u32::from(c))).collect()
    }

    /// The characters of a text.
    pub fn string(&self) -> String {
        self.numbers().filter_map(|code| char::from_u32(code as u32)).collect()
    }

    pub(crate) fn sorted(&self) -> Self {
        let mut items = self.items().to_vec();
        items.sort_unstable();
        Self::Items(items.into())
    }

    /// Appends a variable's value to a key.
    pub fn encode(&self, key: &mut Vec<i64>) {
        match self {
            Self::Number(number) => key.push(*number),
            Self::Items(items) => {
                let start = key.len();
                key.push(0);
                for item in items.iter() {
                    match item {
                        Self::Number(number) => key.push(*number),
                        Self::Items(_) => key.extend(item.numbers()),
                    }
                }
                key[start] = (key.len() - start - 1) as i64;
            }
        }
    }

    /// A list of tuples, from their numbers in a row.
    pub fn of_tuples(numbers: &[i64], width: usize) -> Self {
        numbers.chunks(width).map(|tuple| tuple.iter().copied().collect::<Self>()).collect()
    }

    /// For a list of numbers, the total before each place and after the last, with a bound on the size of any
    /// sum of its items. `None` if such a sum might overflow.
    pub fn running_totals(&self) -> Option<(Vec<i64>, i64)> {
        let (mut totals, mut total, mut bound) = (vec![0], 0, 0i64);
        for item in self.numbers() {
            bound = bound.checked_add(item.checked_abs()?)?;
            total += item;
            totals.push(total);
        }
        Some((totals, bound))
    }

    /// Whether any number in it is negative.
    pub fn has_negative(&self) -> bool {
        match self {
            Self::Number(number) => *number < 0,
            Self::Items(items) => items.iter().any(Self::has_negative),
        }
    }

    /// The variables of a part that has `count` of them. One alone is not written as a tuple.
    pub(crate) fn as_variables(&self, count: usize) -> &[Self] {
        if count == 1 { std::slice::from_ref(self) } else { self.items() }
    }

    /// How many values this is made of, with shared ones counted each time.
    pub(crate) fn weight(&self) -> u64 {
        match self {
            Self::Number(_) => 1,
            Self::Items(items) => {
                Self::WEIGHT_OF_ITEMS + items.iter().map(Self::weight).sum::<u64>()
            }
        }
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Number(truth.into())
    }
}

impl<T: Into<Self>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::Items(items.into_iter().map(Into::into).collect())
    }
}
