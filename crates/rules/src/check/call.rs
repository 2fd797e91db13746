//! Checking calls: the user's functions are inlined, and the built-in ones have signatures.

use std::mem;
use std::ops::RangeInclusive;

use sprague_core::wording::{counted, quoted};

use super::edit::Edit;
use super::expression::item_type;
use super::{Checker, build, declared_twice, operator};
use crate::ir::{Expr, Function, Kind, Scan};
use crate::source::{Checked, Diagnostic, Span};
use crate::syntax::{self, Name};
use crate::{Arithmetic, Type};

const MAX_FUNCTIONS: usize = 1000;
const MAX_ARGUMENTS: usize = 100;

#[derive(Clone, Copy)]
enum Builtin {
    OfNumber(Arithmetic),
    OfTwoNumbers(Arithmetic),
    /// Of several numbers, or of a list.
    OfSeveral(Arithmetic),
    /// Makes a list of numbers from this many numbers.
    NumberList(Function, usize),
    /// Makes a number from a list of numbers.
    OfNumbers(Function),
    /// Takes any list or text first, and this many arguments in all.
    OfList(Function, usize),
    /// Takes a list or a text, and perhaps one more argument.
    OfScan(Scan),
    OfPlaces(Edit),
    /// Takes a list of lists, or several lists.
    Choices,
    /// Takes a total, and perhaps a count of parts.
    Partitions,
    /// Writes a number as a text.
    Numeral,
}

/// No formula is ever written with these, so rules may hide them with no harm to a law.
const NOT_IN_FORMULAS: [&str; 6] = ["add_at", "choices", "iroot", "partitions", "swap", "text"];

const BUILTINS: [(&str, Builtin); 49] = {
    use {Arithmetic as A, Builtin::*, Function as F};
    [
        ("abs", OfNumber(A::Abs)),
        ("isqrt", OfNumber(A::Isqrt)),
        ("ilog2", OfNumber(A::Ilog2)),
        ("popcount", OfNumber(A::Popcount)),
        ("lowbit", OfNumber(A::Lowbit)),
        ("trailing_zeros", OfNumber(A::TrailingZeros)),
        ("trailing_ones", OfNumber(A::TrailingOnes)),
        ("is_prime", OfNumber(A::IsPrime)),
        ("iroot", OfTwoNumbers(A::Iroot)),
        ("text", Numeral),
        ("choices", Choices),
        ("partitions", Partitions),
        ("min", OfSeveral(A::Min)),
        ("max", OfSeveral(A::Max)),
        ("xor", OfSeveral(A::Xor)),
        ("gcd", OfSeveral(A::Gcd)),
        ("lcm", OfSeveral(A::Lcm)),
        ("digits", NumberList(F::Digits, 2)),
        ("divisors", NumberList(F::Divisors, 1)),
        ("factors", NumberList(F::Factors, 1)),
        ("primes", NumberList(F::Primes, 1)),
        ("fibonacci", NumberList(F::Fibonacci, 1)),
        ("powers", NumberList(F::Powers, 2)),
        ("sum", OfNumbers(F::Fold(A::Add))),
        ("product", OfNumbers(F::Fold(A::Multiply))),
        ("any", OfNumbers(F::Any)),
        ("all", OfNumbers(F::All)),
        ("len", OfList(F::Len, 1)),
        ("sorted", OfList(F::Sorted, 1)),
        ("reversed", OfList(F::Reversed, 1)),
        ("distinct", OfList(F::Distinct, 1)),
        ("enumerate", OfList(F::Enumerate, 1)),
        ("subsets", OfList(F::Subsets, 1)),
        ("count", OfList(F::Count, 2)),
        ("replace_at", OfPlaces(Edit::Replace)),
        ("remove_at", OfPlaces(Edit::Remove)),
        ("add_at", OfPlaces(Edit::Add)),
        ("swap", OfPlaces(Edit::Swap)),
        ("counts", OfScan(Scan::Counts)),
        ("every_other", OfScan(Scan::EveryOther)),
        ("find", OfScan(Scan::Find)),
        ("gaps", OfScan(Scan::Gaps)),
        ("inversions", OfScan(Scan::Inversions)),
        ("nim_product", OfScan(Scan::NimProduct)),
        ("leading", OfScan(Scan::Leading)),
        ("mex", OfScan(Scan::Mex)),
        ("prefix_sums", OfScan(Scan::PrefixSums)),
        ("reduced", OfScan(Scan::Reduced)),
        ("run_lengths", OfScan(Scan::RunLengths)),
    ]
};

/// The name of each built-in function, with the arguments of a usual call.
pub(crate) fn builtin_functions() -> impl Iterator<Item = (&'static str, &'static str)> {
    BUILTINS.into_iter().map(|(name, builtin)| (name, usual_arguments(builtin)))
}

fn usual_arguments(builtin: Builtin) -> &'static str {
    match builtin {
        Builtin::NumberList(Function::Digits, _) => "n, base",
        Builtin::NumberList(Function::Powers, _) => "base, n",
        Builtin::OfNumber(_) | Builtin::NumberList(..) | Builtin::Numeral => "n",
        Builtin::OfTwoNumbers(_) | Builtin::Partitions => "n, k",
        Builtin::OfSeveral(_) => "a, b",
        Builtin::OfList(Function::Count, _) | Builtin::OfScan(Scan::Find) => "xs, v",
        Builtin::OfNumbers(_) | Builtin::OfList(..) | Builtin::OfScan(_) => "xs",
        Builtin::OfPlaces(Edit::Replace) => "xs, i, v",
        Builtin::OfPlaces(Edit::Remove) => "xs, i",
        Builtin::OfPlaces(Edit::Add) => "xs, i, k",
        Builtin::OfPlaces(Edit::Swap) => "xs, i, j",
        Builtin::Choices => "xs, ys",
    }
}

impl<'a> Checker<'a> {
    pub(super) fn function_names(&self) -> impl Iterator<Item = &str> {
        let own = self.functions.iter().map(|(name, ..)| name.text.as_str());
        own.take(self.visible_functions).chain(BUILTINS.map(|(name, _)| name))
    }

    /// Checks what can be checked without the arguments' types; the rest waits for a call.
    pub(super) fn declare_function(
        &mut self,
        name: &'a Name,
        arguments: &'a [Name],
        body: &'a syntax::Expr,
    ) -> Checked<()> {
        if self.functions.len() == MAX_FUNCTIONS || arguments.len() > MAX_ARGUMENTS {
            let cause = format!(
                "the limit is {MAX_FUNCTIONS} functions, of {MAX_ARGUMENTS} arguments each"
            );
            return Err(Diagnostic::new(name.span, cause));
        }
        if self.functions.iter().any(|(other, ..)| other.text == name.text) {
            return Err(declared_twice(name));
        }
        let repeats = |&(i, argument): &(usize, &Name)| {
            arguments[..i].iter().any(|other| other.text == argument.text)
        };
        if let Some((_, argument)) = arguments.iter().enumerate().find(repeats) {
            return Err(declared_twice(argument));
        }
        self.game.hides_a_builtin |= BUILTINS.iter().any(|(own, _)| *own == name.text)
            && !NOT_IN_FORMULAS.contains(&name.text.as_str());
        self.functions.push((name, arguments, body));
        let unknowns = arguments
            .iter()
            .map(|argument| self.new_local(Type::Unknown, argument.span).1)
            .collect();
        self.inline(self.functions.len() - 1, unknowns, name.span).map(drop)
    }

    pub(super) fn call(
        &mut self,
        name: &Name,
        arguments: &'a [syntax::Expr],
        span: Span,
    ) -> Checked<Expr> {
        let own = self.functions.iter().position(|(other, ..)| other.text == name.text);
        if let Some(index) = own.filter(|&index| index < self.visible_functions) {
            let count = self.functions[index].1.len();
            arity(name, count..=count, arguments.len(), span)?;
            let arguments = self.exprs(arguments)?;
            return self.inline(index, arguments, span);
        }
        match BUILTINS.iter().find(|(other, _)| *other == name.text) {
            Some(&(_, Builtin::OfPlaces(edit))) => return self.edit(name, edit, arguments, span),
            Some(&(_, builtin)) => {
                return builtin_call(name, builtin, self.exprs(arguments)?, span);
            }
            None => {}
        }
        let error = Diagnostic::new(name.span, format!("unknown function {}", quoted(&name.text)));
        Err(match name.text.as_str() {
            _ if own.is_some() => Diagnostic::new(name.span, "a function cannot call itself")
                .help("use a list with `sum`, `any` or `all`"),
            "range" => error.help("write `a..<b` to leave b out, or `a..b` to include it"),
            "pow" => error.help("write `a**b`"),
            _ => error.suggest(
                &name.text,
                self.function_names(),
                "declare it before it is used: `fn f(x) = …`",
            ),
        })
    }

    fn inline(&mut self, index: usize, arguments: Vec<Expr>, span: Span) -> Checked<Expr> {
        let (_, names, body) = self.functions[index];
        let mut values = Vec::new();
        let stand_ins = arguments.into_iter().map(|argument| self.once(argument, &mut values));
        let inner = names.iter().map(|name| name.text.as_str()).zip(stand_ins).collect();
        let outer = (
            mem::replace(&mut self.locals, inner),
            mem::replace(&mut self.visible_functions, index),
        );
        let body = self.expr(body)?;
        (self.locals, self.visible_functions) = outer;
        Ok(build::bound(values, body, span))
    }
}

pub(super) fn arity(
    name: &Name,
    allowed: RangeInclusive<usize>,
    given: usize,
    span: Span,
) -> Checked<()> {
    let wanted = match given {
        _ if allowed.contains(&given) => return Ok(()),
        _ if allowed.start() == allowed.end() => counted(allowed.start(), "argument"),
        _ => format!("from {} to {} arguments", allowed.start(), allowed.end()),
    };
    Err(Diagnostic::new(span, format!("{} takes {wanted}, not {given}", quoted(&name.text))))
}

fn builtin_call(
    name: &Name,
    builtin: Builtin,
    mut arguments: Vec<Expr>,
    span: Span,
) -> Checked<Expr> {
    let allowed = match builtin {
        Builtin::OfNumber(_) | Builtin::OfNumbers(_) | Builtin::Numeral => 1..=1,
        Builtin::OfTwoNumbers(_) => 2..=2,
        Builtin::Partitions => 1..=2,
        Builtin::OfSeveral(_) | Builtin::Choices => 1..=MAX_ARGUMENTS,
        Builtin::OfPlaces(_) => unreachable!("a place is checked as it is written"),
        Builtin::NumberList(Function::Digits, _) | Builtin::OfList(Function::Subsets, _) => 1..=2,
        Builtin::NumberList(_, count) | Builtin::OfList(_, count) => count..=count,
        Builtin::OfScan(Scan::EveryOther | Scan::RunLengths) => 1..=2,
        Builtin::OfScan(Scan::Find) => 2..=2,
        Builtin::OfScan(_) => 1..=1,
    };
    arity(name, allowed, arguments.len(), span)?;
    let expect_all = |arguments: &[Expr], ty| {
        arguments.iter().try_for_each(|argument| build::expect(argument, &ty).map(drop))
    };
    match builtin {
        Builtin::OfNumber(operation) | Builtin::OfTwoNumbers(operation) => {
            expect_all(&arguments, Type::Number)?;
            Ok(build::arithmetic(operation, arguments, span))
        }
        Builtin::OfSeveral(operation) if arguments.len() > 1 => {
            expect_all(&arguments, Type::Number)?;
            let first = arguments.remove(0);
            Ok(arguments
                .into_iter()
                .fold(first, |a, b| build::arithmetic(operation, vec![a, b], span)))
        }
        Builtin::OfSeveral(operation) => {
            builtin_call(name, Builtin::OfNumbers(Function::Fold(operation)), arguments, span)
        }
        Builtin::OfNumbers(function) => {
            expect_all(&arguments, Type::Number.list())?;
            Ok(build::call(function, arguments, Type::Number, span))
        }
        Builtin::NumberList(function, count) => {
            expect_all(&arguments, Type::Number)?;
            // Only the base of `digits` may be left out.
            arguments.resize(count, build::number(10, span));
            Ok(build::call(function, arguments, Type::Number.list(), span))
        }
        Builtin::OfList(function, _) => list_call(function, arguments, span),
        Builtin::OfScan(scan) => scan_call(scan, arguments, span),
        Builtin::Numeral => {
            expect_all(&arguments, Type::Number)?;
            Ok(build::call(Function::Numeral, arguments, Type::Text, span))
        }
        Builtin::Choices => choices_call(arguments, span),
        Builtin::Partitions => {
            expect_all(&arguments, Type::Number)?;
            Ok(build::call(Function::Partitions, arguments, Type::Number.list().list(), span))
        }
        Builtin::OfPlaces(_) => unreachable!("a place is checked as it is written"),
    }
}

fn choices_call(mut arguments: Vec<Expr>, span: Span) -> Checked<Expr> {
    let lists =
        if arguments.len() == 1 { arguments.remove(0) } else { build::list(arguments, span)? };
    let ty = match &lists.ty {
        // A choice of letters is a text.
        Type::List(item) if **item == Type::Text => lists.ty.clone(),
        _ => build::expect(&lists, &Type::Unknown.list().list()).map_err(|error| {
            error.help("give it lists to choose from: `choices([0..x for x in xs])`")
        })?,
    };
    Ok(build::call(Function::Choices, vec![lists], ty, span))
}

fn scan_call(scan: Scan, mut arguments: Vec<Expr>, span: Span) -> Checked<Expr> {
    let (item, whole) = (item_type(&arguments[0])?, arguments[0].ty.clone());
    if matches!(scan, Scan::Gaps | Scan::Leading | Scan::Mex | Scan::NimProduct | Scan::PrefixSums)
    {
        build::expect(&arguments[0], &Type::Number.list())?;
    }
    if let Some(second) = arguments.get(1) {
        if scan == Scan::EveryOther {
            build::expect(second, &Type::Number)?;
        } else {
            build::expect(second, &item)?;
            // An item of a text is a text, so that is what the second argument is compared with.
            let list = build::letters(arguments.remove(0));
            arguments.insert(0, list);
        }
    }
    let ty = match scan {
        Scan::Find | Scan::Inversions | Scan::Leading | Scan::Mex | Scan::NimProduct => {
            Type::Number
        }
        Scan::Counts | Scan::Gaps | Scan::PrefixSums | Scan::RunLengths => Type::Number.list(),
        Scan::EveryOther | Scan::Reduced => whole,
    };
    Ok(build::call(Function::Scan(scan), arguments, ty, span))
}

pub(super) fn list_call(function: Function, mut arguments: Vec<Expr>, span: Span) -> Checked<Expr> {
    let (item, whole) = (item_type(&arguments[0])?, arguments[0].ty.clone());
    let ty = match function {
        Function::Len => Type::Number,
        Function::Count => {
            build::expect(&arguments[1], &item)?;
            return Ok(operator::count(arguments.remove(0), arguments.remove(0), span));
        }
        Function::Subsets if arguments.len() == 2 => {
            build::expect(&arguments[1], &Type::Number)?;
            return Ok(build::call(Function::Combinations, arguments, whole.list(), span));
        }
        Function::Subsets => whole.list(),
        Function::Enumerate => {
            arguments = arguments.into_iter().map(build::letters).collect();
            Type::Tuple(vec![Type::Number, item]).list()
        }
        Function::ReplaceAt if whole == Type::Text => {
            build::expect(&arguments[2], &whole)?;
            let letters = build::letters(arguments.remove(0));
            arguments.insert(0, letters);
            let replaced =
                Expr { kind: Kind::Call(function, arguments), ty: Type::Text.list(), span };
            return Ok(build::call(Function::Spelled, vec![replaced], whole, span));
        }
        Function::ReplaceAt if whole != Type::Unknown => {
            build::expect(&arguments[2], &item)?.list()
        }
        _ => whole,
    };
    Ok(build::call(function, arguments, ty, span))
}
