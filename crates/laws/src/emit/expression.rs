//! A formula in another language. Every expression there is a 64-bit integer, and so is every condition.

use sprague_rules::ir::{Comparison, Expr, Function, Kind};
use sprague_rules::{Arithmetic, Type};

use super::language::{Language, fill};

/// C++ and Rust round a quotient towards zero, and the rules round it down. Each of these helpers is a
/// name, and then its definition in C++ and in Rust.
const HELPERS: [[&str; 3]; 2] = [
    [
        "floor_div",
        "    auto floor_div = [](long long a, long long b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); };\n",
        "    let floor_div = |a: i64, b: i64| a / b - i64::from(a % b != 0 && (a < 0) != (b < 0));\n",
    ],
    [
        "floor_mod",
        "    auto floor_mod = [](long long a, long long b) { return (a % b + b) % b; };\n",
        "    let floor_mod = |a: i64, b: i64| (a % b + b) % b;\n",
    ],
];

/// The statements that define the helpers that an expression's text calls.
pub(super) fn helpers(text: &str, language: Language) -> String {
    let called = HELPERS.iter().filter(|[name, ..]| text.contains(name));
    called.map(|&[_, cpp, rust]| language.pick(cpp, "", rust)).collect()
}

/// The expression's text. `None` if it has an operation with no translation.
pub(super) fn translate(expr: &Expr, language: Language) -> Option<String> {
    if let Some(number) = expr.literal() {
        let text = format!("{number}{}", language.pick("LL", "", "i64"));
        return Some(if number < 0 { format!("({text})") } else { text });
    }
    if let Some(unrolled) = unrolled(expr) {
        return translate(&unrolled, language);
    }
    let template = match &expr.kind {
        Kind::Variable(index) => return Some(format!("x{index}")),
        Kind::Literal(list) if expr.ty == Type::Number.list() => {
            return Some(
                language.pick("std::vector<long long>", "", "").to_owned()
                    + &language.list(list.numbers()),
            );
        }
        Kind::Call(Function::Index, _) => {
            language.pick("$a[$b]", "$a[$b]", "$a[$b as usize]").into()
        }
        Kind::If(_) => language
            .pick("($a ? $b : $c)", "($b if $a else $c)", "(if $a != 0 { $b } else { $c })")
            .into(),
        Kind::Compare(comparison, _) => {
            format!("{}($a {} $b)", language.pick("", "", "i64::from"), symbol(*comparison))
        }
        Kind::Arithmetic(operation, operands) => match operation {
            _ if language == Language::Python || operands.iter().all(is_never_negative) => {
                arithmetic(*operation, language)?
            }
            Arithmetic::Divide => "floor_div($a, $b)",
            Arithmetic::Remainder => "floor_mod($a, $b)",
            _ => arithmetic(*operation, language)?,
        }
        .into(),
        _ => return None,
    };
    let mut operands = Vec::new();
    for (name, operand) in ["a", "b", "c"].into_iter().zip(expr.children()) {
        operands.push((name, translate(operand, language)?));
    }
    Some(fill(&template, &operands))
}

/// A count or a fold of a list that is written out item by item, as arithmetic on those items.
fn unrolled(expr: &Expr) -> Option<Expr> {
    let Kind::Call(function, arguments) = &expr.kind else { return None };
    let like = |kind| Expr { kind, ..expr.clone() };
    let items: Vec<Expr> = match &arguments[0].kind {
        Kind::Items(items) => items.clone(),
        Kind::Literal(list) => {
            list.items().iter().map(|item| like(Kind::Literal(item.clone()))).collect()
        }
        _ => return None,
    };
    let fold = |operation, terms: Vec<Expr>| {
        terms.into_iter().reduce(|a, b| like(Kind::Arithmetic(operation, vec![a, b])))
    };
    match function {
        Function::Fold(operation) => fold(*operation, items),
        Function::Count if arguments[1].ty == Type::Number => {
            let is_wanted =
                |item| like(Kind::Compare(Comparison::Equal, [item, arguments[1].clone()].into()));
            fold(Arithmetic::Add, items.into_iter().map(is_wanted).collect())
        }
        _ => None,
    }
}

/// Whether an expression plainly has no negative value, given that no variable has.
fn is_never_negative(expr: &Expr) -> bool {
    use Arithmetic::*;
    match &expr.kind {
        Kind::Literal(_) => expr.literal().is_some_and(|number| number >= 0),
        Kind::Variable(_) => true,
        Kind::Arithmetic(Subtract, _) => false,
        Kind::Arithmetic(Abs | Lowbit | TrailingZeros | TrailingOnes | Ilog2 | Popcount, _) => true,
        Kind::Arithmetic(_, operands) => operands.iter().all(is_never_negative),
        _ => false,
    }
}

fn symbol(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Equal => "==",
        Comparison::NotEqual => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}

/// The template of an operation on `$a` and `$b`. A quotient and a remainder round as the language does.
fn arithmetic(operation: Arithmetic, language: Language) -> Option<&'static str> {
    Some(match operation {
        Arithmetic::Add => "($a + $b)",
        Arithmetic::Subtract => "($a - $b)",
        Arithmetic::Multiply => "($a * $b)",
        Arithmetic::Remainder => "($a % $b)",
        Arithmetic::And => "($a & $b)",
        Arithmetic::Or => "($a | $b)",
        Arithmetic::Xor => "($a ^ $b)",
        Arithmetic::Lowbit => "($a & -$a)",
        Arithmetic::Divide => language.pick("($a / $b)", "($a // $b)", "($a / $b)"),
        Arithmetic::ShiftRight => {
            language.pick("($a >> std::min($b, 63LL))", "($a >> $b)", "($a >> i64::min($b, 63))")
        }
        Arithmetic::Min => language.pick("std::min($a, $b)", "min($a, $b)", "i64::min($a, $b)"),
        Arithmetic::Max => language.pick("std::max($a, $b)", "max($a, $b)", "i64::max($a, $b)"),
        Arithmetic::Abs => language.pick("std::llabs($a)", "abs($a)", "i64::abs($a)"),
        Arithmetic::TrailingZeros => language.pick(
            "(0LL + __builtin_ctzll($a))",
            "(($a & -$a).bit_length() - 1)",
            "i64::from(i64::trailing_zeros($a))",
        ),
        Arithmetic::TrailingOnes => language.pick(
            "(0LL + __builtin_ctzll(~$a))",
            "((~$a & ($a + 1)).bit_length() - 1)",
            "i64::from(i64::trailing_ones($a))",
        ),
        Arithmetic::Ilog2 => language.pick(
            "(63LL - __builtin_clzll($a))",
            "(($a).bit_length() - 1)",
            "i64::from(i64::ilog2($a))",
        ),
        Arithmetic::Popcount => language.pick(
            "(0LL + __builtin_popcountll($a))",
            "bin($a).count('1')",
            "i64::from(i64::count_ones($a))",
        ),
        _ => return None,
    })
}
