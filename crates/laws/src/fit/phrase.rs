//! A piece of a formula, both in the rule language and in words.

/// How hard a formula is to read. A variable costs 2, and the cheapest formula that fits is chosen.
pub(crate) type Cost = u32;

/// How tightly the outermost operator of a text binds, the loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Binding {
    Conditional,
    Or,
    And,
    Comparison,
    Bitwise,
    Sum,
    Product,
    /// No operator beside it could break it up.
    Whole,
}

/// An expression, with what it means.
#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    pub(crate) text: String,
    /// The same as the text, where words would be no clearer.
    pub(crate) words: String,
    pub(crate) binding: Binding,
}

impl Phrase {
    /// A name, a number or a call, with its meaning.
    pub(crate) fn whole(text: impl Into<String>, words: impl Into<String>) -> Self {
        Self { text: text.into(), words: words.into(), binding: Binding::Whole }
    }

    /// An expression that needs no words.
    pub(crate) fn plain(text: impl Into<String>, binding: Binding) -> Self {
        let text = text.into();
        Self { words: text.clone(), text, binding }
    }

    pub(crate) fn is_plain(&self) -> bool {
        self.words == self.text
    }

    /// The text, in brackets unless it binds more tightly than `binding`.
    pub(crate) fn above(&self, binding: Binding) -> String {
        if self.binding > binding { self.text.clone() } else { format!("({})", self.text) }
    }

    /// The words, in brackets if they join several things that a word beside them could split.
    pub(super) fn grouped_words(&self) -> String {
        if self.binding == Binding::Whole {
            self.words.clone()
        } else {
            format!("({})", self.words)
        }
    }

    /// Says that both conditions hold.
    pub(crate) fn and(&self, other: &Self) -> Self {
        self.joined(Binding::And, "and", other)
    }

    /// Says that either condition holds.
    pub(super) fn or(&self, other: &Self) -> Self {
        self.joined(Binding::Or, "or", other)
    }

    /// An `and` inside an `or` gets brackets too, since not every reader knows which binds more tightly.
    fn joined(&self, binding: Binding, word: &str, other: &Self) -> Self {
        let side = |side: &Self| {
            if side.binding == binding || side.binding > Binding::And {
                (side.text.clone(), side.words.clone())
            } else {
                (format!("({})", side.text), side.grouped_words())
            }
        };
        let ((left, left_words), (right, right_words)) = (side(self), side(other));
        Self {
            text: format!("{left} {word} {right}"),
            words: format!("{left_words} {word} {right_words}"),
            binding,
        }
    }

    /// Gives `then` where this condition holds, and `otherwise` elsewhere.
    pub(crate) fn choose(&self, then: &Self, otherwise: &Self) -> Self {
        let then_words =
            if then.binding > Binding::And { then.words.clone() } else { then.grouped_words() };
        Self {
            text: format!(
                "{} if {} else {}",
                then.above(Binding::Conditional),
                self.above(Binding::Conditional),
                otherwise.text
            ),
            words: format!("{then_words}, if {}; otherwise {}", self.words, otherwise.words),
            binding: Binding::Conditional,
        }
    }
}
