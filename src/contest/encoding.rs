//! Text as people save it, turned into UTF-8.

use std::io::{self, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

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
