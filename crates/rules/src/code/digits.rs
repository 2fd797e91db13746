//! Reading the digits of a take-and-break code.

use sprague_core::take_and_break::{Break, Digit, Sizes, TakeAndBreak};

use crate::source::Checked;
use crate::{Diagnostic, Span};

/// A digit that is one character runs from 0 to V.
pub(super) const RADIX: u32 = 32;
const MAX_DIGITS: usize = 1000;
/// This is the count of heaps that the highest bit of `&N;` stands for.
const MAX_HEAPS: u64 = 63;

const NOTATION: &str = "in a code such as `0.77`, the digit at place k says what taking k may leave: \
    add 1 for no heap, 2 for one, 4 for two, 8 for three and 16 for four (0 to V); \
    `{2,5+}` lists the counts of heaps, and `*` is any count; \
    after a digit `!` makes the heaps all different, `?` not all equal and `=` all equal; \
    a final `[3]` repeats for ever";

pub(super) fn read(text: &str) -> Checked<TakeAndBreak> {
    Reader { text, at: 0, digits: 0 }.code()
}

struct Reader<'t> {
    text: &'t str,
    /// The byte that is next.
    at: usize,
    /// How many digits have been read.
    digits: usize,
}

impl Reader<'_> {
    fn code(&mut self) -> Checked<TakeAndBreak> {
        let mut adding = Vec::new();
        let mut last_start = 0;
        while !self.takes('.') {
            last_start = self.at;
            adding.push(self.digit()?);
        }
        let taking_nothing = adding.pop().unwrap_or_default();
        if taking_nothing.0.first().is_some_and(|fewest| fewest.heaps < 2) {
            let cause = "a move that takes nothing must split the heap, \
                so before the point stands a digit such as 0, 4, 8, C or {2+}";
            return Err(error(last_start, self.at - 1, cause));
        }
        adding.reverse();
        while adding.last().is_some_and(|digit| digit.0.is_empty()) {
            adding.pop();
        }
        if self.peek().is_none() && adding.is_empty() && taking_nothing.0.is_empty() {
            return Err(self.error_here("the code is incomplete"));
        }

        let mut taking = vec![taking_nothing];
        while self.peek().is_some_and(|next| next != '[') {
            taking.push(self.digit()?);
        }
        let repeating = if self.takes('[') { self.repeating_digits()? } else { Vec::new() };
        Ok(TakeAndBreak { adding, taking, repeating })
    }

    /// Reads the rest of the code, after its `[`.
    fn repeating_digits(&mut self) -> Checked<Vec<Digit>> {
        let mut digits = vec![self.digit()?];
        while !self.takes(']') {
            if self.peek().is_none() {
                return Err(self.error_here("expected `]`"));
            }
            digits.push(self.digit()?);
        }
        if self.peek().is_some() {
            return Err(self.error_here("nothing may follow the repeating digits"));
        }
        if digits.iter().all(|digit| digit.0.is_empty()) {
            digits.clear();
        }
        Ok(digits)
    }

    fn digit(&mut self) -> Checked<Digit> {
        // The digit before the point is not counted.
        if self.digits > MAX_DIGITS {
            return Err(self.error_here("a code has at most 1000 digits"));
        }
        self.digits += 1;
        let mut breaks = if self.takes('*') {
            vec![Break { heaps: 0, or_more: true, sizes: Sizes::Any }]
        } else if self.takes('{') {
            self.counts()?
        } else {
            let bits = self.bits()?;
            let counts = (0..=MAX_HEAPS as usize).filter(|heaps| bits >> heaps & 1 == 1);
            counts.map(|heaps| Break { heaps, or_more: false, sizes: Sizes::Any }).collect()
        };
        let mark_start = self.at;
        if let Some(sizes) = self.mark() {
            if breaks.iter().any(|each| each.sizes != Sizes::Any && each.sizes != sizes) {
                return Err(error(mark_start, self.at, "a count in these braces has another mark"));
            }
            breaks.iter_mut().for_each(|each| each.sizes = sizes);
        }
        Ok(in_simplest_form(breaks))
    }

    /// Reads a digit that is a number: one character, or `&N;`.
    fn bits(&mut self) -> Checked<u64> {
        if self.takes('&') {
            let bits = self.number(u64::MAX, "a digit is below 2^64")?;
            return if self.takes(';') { Ok(bits) } else { Err(self.error_here("expected `;`")) };
        }
        let Some(next) = self.peek() else { return Err(self.error_here("the code is incomplete")) };
        let bits =
            next.to_digit(RADIX).ok_or_else(|| self.error_here("expected a digit from 0 to V"))?;
        self.at += 1;
        Ok(bits.into())
    }

    /// Reads the counts of heaps after a `{`, and sorts them.
    fn counts(&mut self) -> Checked<Vec<Break>> {
        let mut breaks: Vec<Break> = Vec::new();
        self.skip_spaces();
        if self.takes('}') {
            return Ok(breaks);
        }
        loop {
            let start = self.at;
            let each = self.count()?;
            if breaks.iter().any(|earlier| earlier.heaps == each.heaps) {
                return Err(error(start, self.at, "this count is listed already"));
            }
            if each.or_more && breaks.iter().any(|earlier| earlier.heaps > each.heaps) {
                return Err(error(start, self.at, "a `+` follows the largest count"));
            }
            breaks.push(each);
            self.skip_spaces();
            if self.takes('}') {
                breaks.sort_unstable();
                return Ok(breaks);
            }
            if each.or_more {
                return Err(self.error_here("expected `}`, since a `+` closes the list"));
            }
            if !self.takes(',') {
                return Err(self.error_here("expected `,` or `}`"));
            }
            self.skip_spaces();
        }
    }

    /// Reads one count, whose mark may stand on either side of its `+`.
    fn count(&mut self) -> Checked<Break> {
        let heaps = self.number(MAX_HEAPS, "a count of heaps is at most 63")? as usize;
        let mark = self.mark();
        let or_more = self.takes('+');
        let sizes = mark.or_else(|| self.mark()).unwrap_or(Sizes::Any);
        Ok(Break { heaps, or_more, sizes })
    }

    fn number(&mut self, most: u64, too_large: &str) -> Checked<u64> {
        let start = self.at;
        self.at += self.text[start..].bytes().take_while(u8::is_ascii_digit).count();
        match self.text[start..self.at].parse() {
            Ok(number) if number <= most => Ok(number),
            _ if self.at == start => Err(self.error_here("expected a number")),
            _ => Err(error(start, self.at, too_large)),
        }
    }

    fn mark(&mut self) -> Option<Sizes> {
        let sizes = match self.peek()? {
            '!' => Sizes::AllDifferent,
            '?' => Sizes::NotAllEqual,
            '=' => Sizes::AllEqual,
            _ => return None,
        };
        self.at += 1;
        Some(sizes)
    }

    fn skip_spaces(&mut self) {
        while self.takes(' ') {}
    }

    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    /// Passes over `wanted`, if that is next.
    fn takes(&mut self, wanted: char) -> bool {
        let is_next = self.peek() == Some(wanted);
        if is_next {
            self.at += wanted.len_utf8();
        }
        is_next
    }

    fn error_here(&self, cause: &str) -> Diagnostic {
        error(self.at, self.at + self.peek().map_or(0, char::len_utf8), cause)
    }
}

fn error(start: usize, end: usize, cause: &str) -> Diagnostic {
    Diagnostic::new(Span { start, end }, cause).help(NOTATION)
}

/// The digit that allows these breaks. Marks say nothing of fewer than two heaps, so those counts stand alone.
fn in_simplest_form(mut breaks: Vec<Break>) -> Digit {
    while let Some(last) = breaks.pop_if(|last| last.or_more && last.heaps < 2) {
        breaks.extend([Break { or_more: false, ..last }, Break { heaps: last.heaps + 1, ..last }]);
    }
    for each in &mut breaks {
        if each.heaps < 2 {
            each.sizes = Sizes::Any;
        } else if each.heaps == 2 && !each.or_more && each.sizes == Sizes::NotAllEqual {
            each.sizes = Sizes::AllDifferent;
        }
    }
    Digit(breaks)
}
