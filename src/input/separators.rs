//! What stands between numbers, and between lines.

use sprague_core::wording::ascii_form;

/// Counts LF, CRLF and a lone CR as one line end each.
pub(super) fn line_ends(bytes: &[u8]) -> u64 {
    let Some((&first, rest)) = bytes.split_first() else { return 0 };
    let ends = |(&before, &byte): (&u8, &u8)| {
        u8::from((byte == b'\r') | (byte == b'\n') & (before != b'\r'))
    };
    // A sum that fits in a byte vectorises best, and this is a whole number of vectors.
    const CHUNK: usize = 224;
    let chunks = bytes.chunks(CHUNK).zip(rest.chunks(CHUNK));
    let sums = chunks.map(|(before, bytes)| before.iter().zip(bytes).map(ends).sum::<u8>());
    sums.chain([ends((&0, &first))]).map(u64::from).sum()
}

pub(super) fn is_separator(c: char) -> bool {
    const BYTE_ORDER_MARK: char = '\u{FEFF}';
    const ZERO_WIDTH_SPACE: char = '\u{200B}';
    const CTRL_Z: char = '\u{1A}';
    c.is_whitespace()
        || matches!(ascii_form(c), ',' | ';' | BYTE_ORDER_MARK | ZERO_WIDTH_SPACE | CTRL_Z)
}
