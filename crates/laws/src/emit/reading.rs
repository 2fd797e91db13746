//! The statements that read a program's input.

use sprague_core::wording::joined;
use sprague_rules::Arithmetic;
use sprague_rules::ir::Comparison;

use super::code::{Binding, Code, Sort};
use super::language::Language;
use super::writer::Writer;

/// The head of a loop that runs so many times.
pub(super) fn repetition(count: &Code, writer: &mut Writer) -> String {
    match writer.language {
        Language::Cpp => {
            let last = writer.apply(Arithmetic::Subtract, count.clone(), Code::number(1));
            writer.loop_over_range("i", Code::number(0), last, Code::number(1)).head
        }
        Language::Python => format!("for _ in range({count})"),
        Language::Rust => format!("for _ in 0..{}", count.at_least(Binding::Sum)),
    }
}

fn next_number(language: Language) -> &'static str {
    language.pick("", "int(tokens.pop())", "read_number(&mut tokens)")
}

pub(super) fn read_numbers(names: &[String], writer: &mut Writer) {
    if writer.language == Language::Cpp {
        writer.statement(format!("long long {}", joined(names, ", ")));
        return writer.statement(format!("cin >> {}", joined(names, " >> ")));
    }
    for name in names {
        writer.statement(format!(
            "{}{name} = {}",
            writer.language.pick("", "", "let "),
            next_number(writer.language)
        ));
    }
}

pub(super) fn read_list(
    name: &str,
    length: &Code,
    width: usize,
    is_bag: bool,
    writer: &mut Writer,
) {
    let language = writer.language;
    let ty = if width == 1 { Sort::Number } else { Sort::Tuple(width) }.list().name(language);
    let numbers = joined(vec![next_number(language); width], ", ");
    match language {
        Language::Cpp => {
            // A mark of the end may give a negative length.
            let length = if length.is_natural {
                length.clone()
            } else {
                writer.apply(Arithmetic::Max, length.clone(), Code::number(0))
            };
            let item = writer.names.local("x");
            writer.names.release(&item);
            let targets = if width == 1 {
                item.clone()
            } else {
                joined((0..width).map(|place| format!("{item}[{place}]")), " >> ")
            };
            writer.statement(format!("{ty} {name}({length})"));
            writer.statement(format!("for (auto& {item} : {name}) cin >> {targets}"));
        }
        Language::Python => {
            let item = if width == 1 { numbers } else { format!("({numbers})") };
            writer.statement(format!("{name} = [{item} for _ in range({length})]"));
        }
        Language::Rust => {
            let (item, mutable) = (
                if width == 1 { numbers } else { format!("[{numbers}]") },
                if is_bag { "mut " } else { "" },
            );
            let length = length.at_least(Binding::Sum);
            writer.statement(format!(
                "let {mutable}{name}: {ty} = (0..{length}).map(|_| {item}).collect()"
            ));
        }
    }
    if is_bag {
        writer.statement(language.pick(
            format!("sort({name}.begin(), {name}.end())"),
            format!("{name}.sort()"),
            format!("{name}.sort_unstable()"),
        ));
    }
}

/// Where the `length` may be zero, the input then has no word to read.
pub(super) fn read_word(name: &str, length: Option<Code>, writer: &mut Writer) {
    let has_word =
        length.map(|length| writer.compare(Comparison::Greater, length, Code::number(0)));
    match (writer.language, has_word) {
        (Language::Cpp, has_word) => {
            writer.statement(format!("string {name}"));
            writer.statement(format!(
                "{}cin >> {name}",
                has_word.map(|test| format!("if ({test}) ")).unwrap_or_default()
            ));
        }
        (Language::Python, None) => writer.statement(format!("{name} = tokens.pop()")),
        (Language::Python, Some(test)) => {
            writer.statement(format!("{name} = tokens.pop() if {test} else \"\""))
        }
        (Language::Rust, None) => {
            writer.statement(format!("let {name} = tokens.next().unwrap().as_bytes().to_vec()"))
        }
        (Language::Rust, Some(test)) => {
            writer.statement(format!("let {name} = if {test} {{ tokens.next().unwrap().as_bytes().to_vec() }} else {{ Vec::new() }}"));
        }
    }
}
