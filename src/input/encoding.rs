//! Text as people save it, turned into UTF-8.

use std::borrow::Cow;
use std::io::{self, Read};

use crate::{Error, Result};

/// What to tell someone whose text cannot be decoded.
pub(crate) const NOT_TEXT: &str = "is not UTF-8 or UTF-16 text";

/// Turns UTF-16, with or without its byte-order mark, into UTF-8, and passes anything else through.
/// This needs the `files` feature.
///
/// # Errors
///
/// If the first two bytes, which tell the encoding, cannot be read.
#[cfg(feature = "files")]
pub fn decode_text<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    source.by_ref().take(2).read_to_end(&mut head)?;
    // Files with no mark opened in the first release, so they must go on opening.
    let encoding = match head[..] {
        [0xFF, 0xFE] | [1..=0xFF, 0] => Some(encoding_rs::UTF_16LE),
        [0xFE, 0xFF] | [0, 1..=0xFF] => Some(encoding_rs::UTF_16BE),
        _ => None,
    };
    let whole = io::Cursor::new(head).chain(source);
    if encoding.is_none() {
        return Ok(Box::new(whole));
    }
    Ok(Box::new(encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)))
}

/// Without the `files` feature, all text is taken to be UTF-8.
#[cfg(not(feature = "files"))]
pub(crate) fn decode_text<'a>(source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    Ok(Box::new(source))
}

/// All the text of a source.
pub(crate) struct Decoded {
    pub(crate) text: String,
    /// Whether some bytes could not be decoded. U+FFFD stands in their place.
    pub(crate) is_lossy: bool,
}

/// Reads all of a source, which may have at most `limit` bytes. `name` stands for it in errors.
pub(crate) fn read_text(source: impl Read, name: &str, limit: usize) -> Result<Decoded> {
    let mut bytes = Vec::new();
    decode_text(source)
        .and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| unreadable(name, &cause))?;
    if bytes.len() > limit {
        let mebibytes = limit >> 20;
        return Err(Error::input(format!("{name} is longer than the limit of {mebibytes} MiB")));
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok(Decoded { is_lossy: matches!(text, Cow::Owned(_)), text: text.into_owned() })
}

pub(crate) fn unreadable(name: &str, cause: &io::Error) -> Error {
    Error::input(format!("cannot read {name}: {cause}"))
}
