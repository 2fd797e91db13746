//! The POSITION arguments.

use std::io;

use sprague_core::{Error, Meter, Result};
use sprague_rules::{Game, Position};

use crate::contest::read_text;

/// The most that is read from standard input.
const MAX_PARTS_BYTES: usize = 64 << 20;

/// A part for each argument, `-` for those on standard input, none for the defaults.
pub(crate) fn read_parts(
    game: &Game,
    arguments: &[String],
    meter: &Meter,
) -> Result<Vec<Position>> {
    if arguments.is_empty() {
        return Ok(vec![game.position(None, meter)?]);
    }
    let mut parts = Vec::new();
    for argument in arguments {
        if argument != "-" {
            parts.push(game.position(Some(argument), meter)?);
            continue;
        }
        let (text, before) =
            (read_text(Ok(io::stdin()), "standard input", MAX_PARTS_BYTES)?, parts.len());
        for (line, text) in (1..).zip(text.trim_matches(['\u{FEFF}', '\u{1A}']).lines()) {
            for word in words(text) {
                let part = game.position(Some(word), meter);
                parts.push(
                    part.map_err(|error| error.within(&format!("standard input, line {line}")))?,
                );
            }
        }
        if parts.len() == before {
            return Err(Error::input("standard input holds no position"));
        }
    }
    Ok(parts)
}

/// Splits at white space that is outside quotes and brackets, and not just after a comma.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quoted, mut escaped, mut after_comma) = (0, false, false, false);
    let parts = line.split(move |c: char| {
        quoted ^= c == '"' && !escaped;
        escaped = quoted && c == '\\' && !escaped;
        depth += if quoted {
            0
        } else {
            i32::from(matches!(c, '[' | '(')) - i32::from(matches!(c, ']' | ')'))
        };
        after_comma = c == ',' || after_comma && c.is_whitespace();
        c.is_whitespace() && !quoted && depth <= 0 && !after_comma
    });
    parts.filter(|word| !word.is_empty())
}
