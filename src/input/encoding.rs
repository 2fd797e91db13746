//! Text as people save it, turned into UTF-8.

use std::io::{self, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use sprague_core::{Error, Result};

use super::unreadable;

/// Transcodes UTF-16, with or without its byte-order mark, and passes anything else through.
pub(crate) fn utf8<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    source.by_ref().take(2).read_to_end(&mut head)?;
    let encoding = match head[..] {
        [0xFF, 0xFE] | [1..=0xFF, 0] => Some(UTF_16LE),
        [0xFE, 0xFF] | [0, 1..=0xFF] => Some(UTF_16BE),
        _ => None,
    };
    let whole = Cursor::new(head).chain(source);
    Ok(match encoding {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)),
        None => Box::new(whole),
    })
}

/// All of a source of at most `limit` bytes, in UTF-8 or UTF-16.
pub(crate) fn read_text(source: io::Result<impl Read>, name: &str, limit: usize) -> Result<String> {
    let mut bytes = Vec::new();
    let read = source
        .and_then(utf8)
        .and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| unreadable(name, &cause))? > limit {
        return Err(Error::input(format!(
            "{name} is longer than the limit of {} MiB",
            limit >> 20
        )));
    }
    String::from_utf8(bytes).map_err(|error| {
        let line = 1 + error.as_bytes()[..error.utf8_error().valid_up_to()]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        Error::input(format!(
            "{name}, line {line}: this is not UTF-8 or UTF-16 text; save the file as UTF-8"
        ))
    })
}
