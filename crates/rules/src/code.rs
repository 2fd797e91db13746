//! Take-and-break codes such as `0.77`, `sub:1,3,4` and `allbut:2,3`, written out as rules.

use std::collections::BTreeMap;

use sprague_core::wording::{ascii_form, joined};
use sprague_core::{Result, numeral};

use crate::source::Checked;
use crate::{Diagnostic, Game, Source, Span};

const NOTATION: &str = "in a code such as `0.77`, the digit at place k says what taking k may leave: \
    add 1 for no heap, 2 for one, 4 for two and 8 for three (0 to F); \
    `!` after a digit makes the heaps unequal, and a final `[3]` repeats for ever";
const LISTS: &str = "list the amounts, each at least 1, as in `sub:1,3,4` or `allbut:2,3`";
const MAX_DIGITS: usize = 1000;
const MAX_AMOUNTS: usize = 50_000;
const MAX_AMOUNT: i64 = 1_000_000_000_000_000_000;

/// What may be left: a bit for each number of heaps, and whether they must differ.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Digit {
    heaps: u32,
    unequal: bool,
}

impl Game {
    /// Whether `text` is meant as a code, though it may be a malformed one.
    pub fn is_code(text: &str) -> bool {
        let plain = text.chars().map(ascii_form).collect::<String>().to_lowercase();
        let short_start = plain.split_once('.').is_some_and(|(start, _)| {
            start.trim_end_matches('!').chars().all(|c| c.is_ascii_hexdigit()) && start.len() <= 2
        });
        plain.starts_with("sub:")
            || plain.starts_with("allbut:")
            || short_start && !plain.contains(['/', '\\']) && !plain.ends_with(".game")
    }

    /// The game that a code stands for. Its description restates the code in words.
    pub fn from_code(text: &str) -> Result<Self> {
        let text: String = text.chars().map(ascii_form).collect();
        let source = Source::new("code", &text);
        let rules = match source
            .text
            .split_once(':')
            .filter(|(kind, _)| ["sub", "allbut"].contains(&&*kind.to_lowercase()))
        {
            Some((kind, list)) => amounts(list, kind.len() + 1)
                .map(|amounts| if kind.len() == 3 { only(&amounts) } else { all_but(&amounts) }),
            None => digits(&source.text).map(|(head, tail)| take_and_break(&head, &tail)),
        };
        let (words, moves) = rules.map_err(|error| source.error(&error))?;
        Self::parse(
            &text,
            &format!(
                "# {}: {words}.\nposition n\n{moves}",
                source.text.replace(char::is_whitespace, "")
            ),
        )
    }
}

fn amounts(list: &str, mut start: usize) -> Checked<Vec<i64>> {
    let mut amounts = Vec::new();
    for item in list.split(',') {
        let error =
            |cause| Diagnostic::new(Span { start, end: start + item.len() }, cause).help(LISTS);
        amounts.push(match numeral::parse(item.trim()).map(i64::try_from) {
            _ if amounts.len() == MAX_AMOUNTS => {
                return Err(error("a list has at most 50,000 amounts"));
            }
            Ok(Ok(amount @ 1..=MAX_AMOUNT)) => amount,
            Ok(_) => return Err(error("an amount is from 1 to 10^18")),
            Err(_) => return Err(error("expected an amount")),
        });
        start += item.len() + 1;
    }
    amounts.sort_unstable();
    amounts.dedup();
    Ok(amounts)
}

/// The digits from place 0 on, and those that then repeat.
fn digits(text: &str) -> Checked<(Vec<Digit>, Vec<Digit>)> {
    let (mut head, mut tail) = (Vec::new(), Vec::new());
    let (mut point, mut opened, mut closed, mut previous) = (false, false, false, ' ');
    for (start, c) in text.char_indices() {
        let error = |cause: &str| {
            Err(Diagnostic::new(Span { start, end: start + c.len_utf8() }, cause).help(NOTATION))
        };
        let digits: &mut Vec<Digit> = if opened { &mut tail } else { &mut head };
        match (c, c.to_digit(16)) {
            _ if closed => return error("nothing may follow the repeating digits"),
            _ if digits.len() > MAX_DIGITS => return error("a code has at most 1000 digits"),
            (_, Some(heaps)) if !point && (heaps & 3 != 0 || !digits.is_empty()) => {
                return error(
                    "a move that takes nothing must split the heap, so before the point stands 0, 4, 8 or C",
                );
            }
            (_, Some(heaps)) => digits.push(Digit { heaps, unequal: false }),
            ('!', _) if previous.is_ascii_hexdigit() => {
                digits.last_mut().into_iter().for_each(|digit| digit.unequal = digit.heaps >= 4)
            }
            ('.', _) if !point => {
                point = true;
                digits.resize(1, Digit { heaps: 0, unequal: false });
            }
            ('[', _) if point && !opened => opened = true,
            (']', _) if opened && !digits.is_empty() => closed = true,
            _ => return error("expected a digit from 0 to F"),
        }
        previous = c;
    }
    let end = Span { start: text.len(), end: text.len() };
    match (opened, closed) {
        (true, false) => Err(Diagnostic::new(end, "expected `]`").help(NOTATION)),
        _ if !point || previous == '.' && head[0].heaps == 0 => {
            Err(Diagnostic::new(end, "the code is incomplete").help(NOTATION))
        }
        _ => Ok((head, tail)),
    }
}

/// `1, 2 or 3`.
fn one_of(items: &[impl ToString]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!(
            "{} or {}",
            joined(rest.iter().map(ToString::to_string), ", "),
            last.to_string()
        ),
        _ => joined(items.iter().map(ToString::to_string), ""),
    }
}

fn only(amounts: &[i64]) -> (String, String) {
    (format!("take {}", one_of(amounts)), format!("move n - k for k in {amounts:?}\n"))
}

/// A move for each stretch of allowed amounts, since each then sweeps a line.
fn all_but(banned: &[i64]) -> (String, String) {
    let starts = [1].into_iter().chain(banned.iter().map(|amount| amount + 1));
    let ends = banned.iter().map(|amount| Some(amount - 1)).chain([None]);
    let moves = starts.zip(ends).filter_map(|(first, last)| match last {
        Some(last) => {
            (first <= last).then(|| format!("move n - k for k in {first}..min({last}, n)\n"))
        }
        None => Some(format!("move n - k for k in {first}..n\n")),
    });
    (format!("take any number but {}", one_of(banned)), moves.collect())
}

fn take_and_break(head: &[Digit], tail: &[Digit]) -> (String, String) {
    let (mut moves, mut amounts) = (String::new(), BTreeMap::<Digit, Vec<String>>::new());
    for (k, digit) in head.iter().enumerate().filter(|(_, digit)| digit.heaps != 0) {
        amounts.entry(*digit).or_default().push(k.to_string());
        moves += &digit.moves(&format!("(n - {k})"), "");
    }
    for (first, digit) in (head.len()..).zip(tail).filter(|(_, digit)| digit.heaps != 0) {
        let step = tail.len();
        amounts.entry(*digit).or_default().push(format!(
            "any of {first}, {}, {}, …",
            first + step,
            first + 2 * step
        ));
        moves += &digit.moves("(n - k)", &format!(" for k in {first}..n step {step}"));
    }
    let words = amounts
        .iter()
        .map(|(digit, amounts)| format!("take {} and leave {}", one_of(amounts), digit.words()));
    (if amounts.is_empty() { "there is no move".into() } else { joined(words, "; or ") }, moves)
}

impl Digit {
    /// The moves that share out `rest` stones, inside the clauses `outer`.
    fn moves(self, rest: &str, outer: &str) -> String {
        let gap = u8::from(self.unequal);
        let moves = [
            format!("move nothing{outer} if {rest} == 0\n"),
            format!("move {rest}{outer} if {rest} > 0\n"),
            format!("move i plus {rest} - i{outer} for i in 1..({rest} - {gap}) / 2\n"),
            format!(
                "move i plus j plus {rest} - i - j{outer} for i in 1..{rest} / 3 for j in i + {gap}..({rest} - i - {gap}) / 2\n"
            ),
        ];
        // A heap of 0 is as good as none, and one move for both is a plain subtraction.
        let merged = (self.heaps & 3 == 3).then(|| format!("move {rest}{outer}\n"));
        let first = if merged.is_some() { 2 } else { 0 };
        merged
            .into_iter()
            .chain(
                (first..4)
                    .filter(|heaps| self.heaps >> heaps & 1 == 1)
                    .map(|heaps| moves[heaps].clone()),
            )
            .collect()
    }

    fn words(self) -> String {
        let counts: Vec<&str> = (0..4)
            .filter(|heaps| self.heaps >> heaps & 1 == 1)
            .map(|heaps| ["no", "one", "two", "three"][heaps])
            .collect();
        format!(
            "{}{} heap{}",
            one_of(&counts),
            if self.unequal { " unequal" } else { "" },
            if self.heaps >= 4 { "s" } else { "" }
        )
    }
}
