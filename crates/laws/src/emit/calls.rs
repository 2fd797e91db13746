//! The functions of lists in another language.

use sprague_core::Result;
use sprague_rules::Arithmetic;
use sprague_rules::ir::{Expr, Function, Kind, Scan};

use super::code::{Binding, Code, Sort};
use super::expression::Translator;
use super::language::Language;
use super::writer::no_translation;

impl Translator<'_> {
    pub(super) fn call(&mut self, function: Function, arguments: &[Expr]) -> Result<Code> {
        let first = &arguments[0];
        match (function, &first.kind) {
            (Function::Fold(operation), Kind::Items(items)) if !items.is_empty() => {
                let items = items.iter().map(|item| self.code(item)).collect::<Result<Vec<_>>>()?;
                items
                    .into_iter()
                    .reduce(|a, b| self.writer.apply(operation, a, b))
                    .ok_or_else(no_translation)
            }
            (
                Function::Fold(_)
                | Function::Any
                | Function::All
                | Function::Scan(Scan::NimProduct),
                _,
            ) => self.fold(function, first),
            (Function::Letters | Function::Spelled, _) => {
                let letters = self.list(first)?;
                Ok(if function == Function::Spelled { self.as_text(letters) } else { letters })
            }
            _ => {
                let is_about_items = matches!(
                    function,
                    Function::Count | Function::Scan(Scan::Find | Scan::RunLengths)
                );
                let mut codes = vec![self.list(first)?];
                for other in &arguments[1..] {
                    codes.push(if is_about_items { self.item(other)? } else { self.list(other)? });
                }
                if is_about_items && codes.get(1).is_some_and(|item| item.sort.item().is_some()) {
                    return Err(no_translation());
                }
                self.of_codes(function, codes)
            }
        }
    }

    fn of_codes(&self, function: Function, mut codes: Vec<Code>) -> Result<Code> {
        if function == Function::Scan(Scan::EveryOther) && codes.len() == 1 {
            codes.push(Code::number(0));
        }
        let (writer, list) = (&self.writer, &codes[0]);
        if writer.language == Language::Python
            && let Some(code) = self.in_python(function, &codes)
        {
            return Ok(code);
        }
        let are_natural = codes.iter().all(|code| code.is_natural || code.sort.item().is_none());
        let number = |name| writer.helper(name, &codes, Sort::Number).natural_if(true);
        let numbers = |name| writer.helper(name, &codes, Sort::Number.list()).natural_if(true);
        let alike = |name| {
            self.as_text(writer.helper(name, &codes, list.sort.clone()).natural_if(are_natural))
        };
        Ok(match function {
            Function::Len => writer.length(list),
            Function::Index => writer.item(list, codes[1].clone()),
            Function::Count => number("count_of"),
            Function::Occurrences => number("occurrences"),
            Function::Slice => alike("stretch"),
            Function::Join => alike("joined"),
            Function::Repeat => alike("repeated"),
            Function::Sorted => alike("sorted"),
            Function::Reversed => alike("reversed"),
            Function::Distinct => alike("distinct"),
            Function::Digits => numbers("digits"),
            Function::Divisors => numbers("divisors"),
            Function::Factors => numbers("factors"),
            Function::Fibonacci => numbers("fibonacci"),
            Function::Powers => numbers("powers"),
            Function::Scan(Scan::Counts) => numbers("counts"),
            Function::Scan(Scan::EveryOther) => alike("every_other"),
            Function::Scan(Scan::Find) => number("place_of"),
            Function::Scan(Scan::Gaps) => numbers("gaps").natural_if(false),
            Function::Scan(Scan::Inversions) => number("inversions"),
            Function::Scan(Scan::Leading) => number("leading"),
            Function::Scan(Scan::Mex) => number("mex"),
            Function::Scan(Scan::PrefixSums) => alike("prefix_sums"),
            Function::Scan(Scan::Reduced) => alike("reduced"),
            Function::Scan(Scan::RunLengths) => {
                numbers(if codes.len() == 1 { "run_lengths" } else { "runs_of" })
            }
            _ => return Err(no_translation()),
        })
    }

    /// What Python has an operator or a method for.
    fn in_python(&self, function: Function, codes: &[Code]) -> Option<Code> {
        let (list, last) = (&codes[0], &codes[codes.len() - 1]);
        let (text, binding) = match function {
            Function::Count | Function::Occurrences => {
                return Some(
                    Code::whole(format!("{}.count({last})", list.receiver()), Sort::Number)
                        .natural_if(true),
                );
            }
            Function::Join => (
                format!("{} + {}", list.at_least(Binding::Sum), last.at_least(Binding::Sum)),
                Binding::Sum,
            ),
            Function::Repeat => (
                format!("{} * {}", list.receiver(), last.at_least(Binding::Prefix)),
                Binding::Product,
            ),
            Function::Reversed => (format!("{}[::-1]", list.receiver()), Binding::Whole),
            Function::Scan(Scan::EveryOther) => {
                (format!("{}[{last}::2]", list.receiver()), Binding::Whole)
            }
            _ => return None,
        };
        Some(Code::new(text, binding, list.sort.clone()))
    }

    /// Python's helpers give a list of letters, where the rules have a text.
    fn as_text(&self, code: Code) -> Code {
        if self.writer.language != Language::Python || !code.sort.is_text() {
            return code;
        }
        Code::whole(format!("\"\".join({code})"), code.sort)
    }

    fn fold(&mut self, function: Function, list: &Expr) -> Result<Code> {
        use Arithmetic::*;
        let language = self.writer.language;
        let sort = if matches!(function, Function::Any | Function::All) {
            Sort::Truth
        } else {
            Sort::Number
        };
        if language == Language::Python {
            let items = self.generator(list)?;
            let reduced = |name: &str, start: u8| {
                format!("reduce({name}, {}, {start})", items.at_least(Binding::Or))
            };
            let text = match function {
                Function::Any => format!("any({items})"),
                Function::All => format!("all({items})"),
                Function::Fold(Add) => format!("sum({items})"),
                Function::Fold(Multiply) => format!("prod({items})"),
                Function::Fold(Min) => format!("min({items})"),
                Function::Fold(Max) => format!("max({items})"),
                Function::Fold(Xor) => reduced("xor", 0),
                Function::Fold(Gcd) => reduced("gcd", 0),
                Function::Fold(_) => reduced("lcm", 1),
                _ => reduced("nim_product", 1),
            };
            return Ok(Code::whole(text, sort));
        }
        if let Function::Fold(operation @ (Min | Max)) = function {
            let (name, items) =
                (if operation == Min { "least" } else { "greatest" }, self.list(list)?);
            return Ok(self
                .writer
                .helper(name, std::slice::from_ref(&items), sort)
                .natural_if(items.is_natural));
        }
        let (name, start) = match function {
            Function::Any => ("any_holds", self.writer.truth(Code::number(0))),
            Function::All => ("all_hold", self.writer.truth(Code::number(1))),
            Function::Fold(operation) => ("total", Code::number(operation.identity().unwrap_or(0))),
            _ => ("product", Code::number(1)),
        };
        let (total, mut is_natural) = (self.writer.declare(name, &start, true), true);
        self.each(list, &mut |writer, item| {
            is_natural &= item.is_natural;
            let (sign, value) = match function {
                Function::Any => ("|=", writer.truth(item)),
                Function::All => ("&=", writer.truth(item)),
                Function::Fold(Add) => ("+=", writer.number(item)),
                Function::Fold(Multiply) => ("*=", writer.number(item)),
                Function::Fold(Xor) => ("^=", writer.number(item)),
                Function::Fold(operation) => ("=", writer.apply(operation, total.clone(), item)),
                _ => ("=", writer.helper("nim_product", &[total.clone(), item], Sort::Number)),
            };
            writer.statement(format!("{total} {sign} {value}"));
            Ok(())
        })?;
        Ok(total.natural_if(is_natural))
    }
}
