//! Arithmetic, comparisons and logic in another language, with the meaning that they have in the rules.

use sprague_rules::Arithmetic;
use sprague_rules::ir::Comparison;

use super::code::{Binding, Code, Sort};
use super::language::Language;
use super::writer::Writer;

/// C++ and Rust would hold a plain literal in 32 bits, which is safe up to this size.
const LARGEST_NARROW: u64 = i32::MAX as u64;

impl Writer {
    /// A truth as 0 or 1, and anything else as it is.
    pub(super) fn number(&self, code: Code) -> Code {
        match (&code.sort, self.language) {
            (Sort::Truth, Language::Rust) => {
                Code::whole(format!("i64::from({code})"), Sort::Number).natural_if(true)
            }
            (Sort::Truth, _) => Code { sort: Sort::Number, narrow: Some(1), ..code },
            _ => code,
        }
    }

    pub(super) fn truth(&self, code: Code) -> Code {
        match code.literal() {
            _ if code.sort == Sort::Truth => code,
            Some(0) => Code::whole(self.language.pick("false", "False", "false"), Sort::Truth),
            Some(_) => Code::whole(self.language.pick("true", "True", "true"), Sort::Truth),
            None => self.compare(Comparison::NotEqual, code, Code::number(0)),
        }
    }

    /// A number of 64 bits.
    pub(super) fn wide(&self, code: Code) -> Code {
        let code = self.number(code);
        let (text, binding) = match (self.language, code.literal()) {
            _ if code.narrow.is_none() => return code,
            (Language::Python, _) => return code,
            (Language::Cpp, Some(_)) => (format!("{code}LL"), code.binding),
            (Language::Rust, Some(_)) => (format!("{code}_i64"), code.binding),
            (Language::Cpp, None) => {
                (format!("(long long){}", code.at_least(Binding::Prefix)), Binding::Prefix)
            }
            (Language::Rust, None) => {
                (format!("std::convert::identity::<i64>({code})"), Binding::Whole)
            }
        };
        Code { text, binding, narrow: None, ..code }
    }

    pub(crate) fn is_zero(&self, code: Code) -> Code {
        if code.sort != Sort::Truth {
            return self.compare(Comparison::Equal, code, Code::number(0));
        }
        match self.language {
            Language::Python => Code::new(
                format!("not {}", code.at_least(Binding::Comparison)),
                Binding::And,
                Sort::Truth,
            ),
            _ => Code::new(
                format!("!{}", code.at_least(Binding::Prefix)),
                Binding::Prefix,
                Sort::Truth,
            ),
        }
    }

    pub(crate) fn compare(&self, comparison: Comparison, a: Code, b: Code) -> Code {
        let symbol = match comparison {
            Comparison::Equal => "==",
            Comparison::NotEqual => "!=",
            Comparison::Less => "<",
            Comparison::AtMost => "<=",
            Comparison::Greater => ">",
            Comparison::AtLeast => ">=",
        };
        let (a, b) = (self.number(a), self.number(b));
        let are_narrow = a.narrow.zip(b.narrow).is_some_and(|(a, b)| a.max(b) > LARGEST_NARROW);
        let operand = |code: Code| match code.sort {
            Sort::List(_) if self.language == Language::Rust => format!("{}[..]", code.receiver()),
            _ if are_narrow => self.wide(code).at_least(Binding::Sum),
            _ => code.at_least(Binding::Sum),
        };
        Code::new(
            format!("{} {symbol} {}", operand(a), operand(b)),
            Binding::Comparison,
            Sort::Truth,
        )
    }

    pub(super) fn and(&self, a: Code, b: Code) -> Code {
        let [a, b] = [a, b].map(|code| self.truth(code).at_least(Binding::And));
        Code::new(
            format!("{a} {} {b}", self.language.pick("&&", "and", "&&")),
            Binding::And,
            Sort::Truth,
        )
    }

    pub(crate) fn or(&self, a: Code, b: Code) -> Code {
        let operand = |code: Code| {
            code.at_least(if code.binding == Binding::Or {
                Binding::Or
            } else {
                Binding::Comparison
            })
        };
        let [a, b] = [a, b].map(|code| operand(self.truth(code)));
        Code::new(
            format!("{a} {} {b}", self.language.pick("||", "or", "||")),
            Binding::Or,
            Sort::Truth,
        )
    }

    /// One of two values that are no lists.
    pub(super) fn choice(&self, condition: Code, then: Code, otherwise: Code) -> Code {
        let (then, otherwise) = if then.sort == otherwise.sort {
            (then, otherwise)
        } else {
            (self.number(then), self.number(otherwise))
        };
        let condition = self.truth(condition);
        let [test, first] = [&condition, &then].map(|code| code.at_least(Binding::Or));
        let text = match self.language {
            Language::Cpp => format!("{test} ? {first} : {otherwise}"),
            Language::Python => format!("{first} if {test} else {otherwise}"),
            Language::Rust => format!("if {condition} {{ {then} }} else {{ {otherwise} }}"),
        };
        let narrow = then.narrow.zip(otherwise.narrow).map(|(a, b)| a.max(b));
        let is_natural = then.is_natural && otherwise.is_natural;
        Code { narrow, is_natural, ..Code::new(text, Binding::Conditional, then.sort) }
    }

    /// An operation on two numbers.
    pub(crate) fn apply(&self, operation: Arithmetic, a: Code, b: Code) -> Code {
        use Arithmetic::*;
        let (language, a, b) = (self.language, self.number(a), self.number(b));
        let is_python = language == Language::Python;
        let (are_natural, is_by_natural) = (a.is_natural && b.is_natural, b.is_natural);
        let helper = |name: &str, a, b| self.helper(name, &[a, b], Sort::Number);
        let is_short_shift = b.narrow.is_some_and(|size| size < u64::from(u64::BITS));
        let code = match (operation, b.literal()) {
            (Add | Subtract, Some(0)) | (Multiply | Divide, Some(1)) => return a,
            (Add, _) if a.literal() == Some(0) => return b,
            (Multiply, _) if a.literal() == Some(0) => return a,
            (Multiply, _) if a.literal() == Some(1) => return b,
            (Add, Some(number @ ..0)) => {
                return self.apply(Subtract, a, Code::number(number.saturating_neg()));
            }
            (Subtract, _) if a.literal() == Some(0) => {
                let text = format!("-{}", b.at_least(Binding::Whole));
                Code { narrow: b.narrow, ..Code::new(text, Binding::Prefix, Sort::Number) }
            }
            (Add, _) => self.infix(a, "+", b, Binding::Sum, u64::saturating_add),
            (Subtract, _) => self.infix(a, "-", b, Binding::Sum, u64::saturating_add),
            (Multiply, _) => self.infix(a, "*", b, Binding::Product, u64::saturating_mul),
            (Divide, _) if is_python || are_natural => {
                self.infix(a, language.pick("/", "//", "/"), b, Binding::Product, u64::max)
            }
            (Remainder, _) if is_python || are_natural => {
                self.infix(a, "%", b, Binding::Product, u64::max)
            }
            (Divide, _) => helper("floor_div", a, b),
            (Remainder, _) => helper("floor_mod", a, b),
            (And, _) => self.infix(a, "&", b, Binding::Bitwise('&'), u64::saturating_add),
            (Or, _) => self.infix(a, "|", b, Binding::Bitwise('|'), u64::saturating_add),
            (Xor, _) => self.infix(a, "^", b, Binding::Bitwise('^'), u64::saturating_add),
            (ShiftLeft | ShiftRight, _) => {
                // A shift by the whole width of a word is not defined.
                let b = if is_python || is_short_shift {
                    b
                } else {
                    self.apply(Min, b, Code::number(63))
                };
                let symbol = if operation == ShiftLeft { "<<" } else { ">>" };
                self.infix(self.wide(a), symbol, b, Binding::Bitwise('<'), |_, _| u64::MAX)
            }
            (Power, _) if is_python => Code::new(
                format!("{} ** {}", a.receiver(), b.receiver()),
                Binding::Prefix,
                Sort::Number,
            ),
            (Min | Max, _) => {
                let (name, is_natural) = if operation == Min {
                    ("min", are_natural)
                } else {
                    ("max", a.is_natural || b.is_natural)
                };
                let code = match language {
                    Language::Rust => Code::whole(
                        format!("{}.{name}({b})", self.wide(a).receiver()),
                        Sort::Number,
                    ),
                    _ => helper(name, self.wide(a), self.wide(b)),
                };
                return code.natural_if(is_natural);
            }
            (Power, _) => helper("power", a, b),
            (Iroot, _) => helper("iroot", a, b),
            _ => {
                return helper(
                    if operation == Gcd { "gcd" } else { "lcm" },
                    self.wide(a),
                    self.wide(b),
                )
                .natural_if(true);
            }
        };
        code.natural_if(match operation {
            Subtract => false,
            Remainder | And => is_by_natural,
            _ => are_natural,
        })
    }

    /// `bound` gives the size of the result from those of the operands.
    fn infix(
        &self,
        a: Code,
        symbol: &str,
        b: Code,
        binding: Binding,
        bound: fn(u64, u64) -> u64,
    ) -> Code {
        let narrow = a.narrow.zip(b.narrow).map(|(a, b)| bound(a, b));
        let (a, narrow) =
            if narrow > Some(LARGEST_NARROW) { (self.wide(a), None) } else { (a, narrow) };
        let (left, right) = match binding {
            Binding::Bitwise(family) if family != '<' && a.binding == binding => {
                (binding, Binding::Prefix)
            }
            Binding::Bitwise(_) => (Binding::Prefix, Binding::Prefix),
            Binding::Sum => (binding, Binding::Product),
            _ => (binding, Binding::Prefix),
        };
        Code {
            narrow,
            ..Code::new(
                format!("{} {symbol} {}", a.at_least(left), b.at_least(right)),
                binding,
                Sort::Number,
            )
        }
    }

    /// An operation on one number.
    pub(super) fn apply_to_one(&self, operation: Arithmetic, a: Code) -> Code {
        use Arithmetic::*;
        let a = self.wide(a);
        let (own, inverse) = (a.receiver(), format!("~{}", a.receiver()));
        let count = |cpp: String, python: String, rust: String| {
            let binding = if operation == Ilog2 && self.language != Language::Rust {
                Binding::Sum
            } else {
                Binding::Whole
            };
            let code = Code::new(
                self.language.pick(cpp, python, format!("i64::from({rust})")),
                binding,
                Sort::Number,
            );
            Code { narrow: (self.language != Language::Rust).then_some(63), ..code }
        };
        let code = match operation {
            Abs if self.language == Language::Rust => {
                Code::whole(format!("{own}.abs()"), Sort::Number)
            }
            Abs => self.helper("abs", &[a], Sort::Number),
            Isqrt => self.helper("isqrt", &[a], Sort::Number),
            IsPrime => self.helper("is_prime", &[a], Sort::Truth),
            Lowbit => Code::new(format!("{own} & -{own}"), Binding::Bitwise('&'), Sort::Number),
            Ilog2 => count(
                format!("63 - __builtin_clzll({a})"),
                format!("{own}.bit_length() - 1"),
                format!("63 - {own}.leading_zeros()"),
            ),
            Popcount => count(
                format!("__builtin_popcountll({a})"),
                format!("bin({a}).count(\"1\")"),
                format!("{own}.count_ones()"),
            ),
            TrailingZeros => count(
                format!("__builtin_ctzll({a})"),
                format!("trailing_zeros({a})"),
                format!("{own}.trailing_zeros()"),
            ),
            _ => count(
                format!("__builtin_ctzll({inverse})"),
                format!("trailing_zeros({inverse})"),
                format!("{own}.trailing_ones()"),
            ),
        };
        code.natural_if(true)
    }

    /// The item of a list at a place.
    pub(crate) fn item(&self, list: &Code, place: Code) -> Code {
        let place = self.number(place);
        let place = match self.language {
            Language::Rust if place.literal().is_none() => {
                format!("{} as usize", place.at_least(Binding::Prefix))
            }
            _ => place.text,
        };
        let sort = list.sort.item().cloned().unwrap_or(Sort::Number);
        Code::whole(format!("{}[{place}]", list.receiver()), sort).natural_if(list.is_natural)
    }

    pub(super) fn length(&self, list: &Code) -> Code {
        let code = match self.language {
            Language::Cpp => Code::new(
                format!("(long long){}.size()", list.receiver()),
                Binding::Prefix,
                Sort::Number,
            ),
            Language::Python => Code::whole(format!("len({list})"), Sort::Number),
            // Rust would read a `<` after the type as the start of its arguments.
            Language::Rust => Code::new(
                format!("{}.len() as i64", list.receiver()),
                Binding::Bitwise('a'),
                Sort::Number,
            ),
        };
        code.natural_if(true)
    }
}
