//! Standard output.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use serde::Serialize;
use sprague_core::{Error, Score};

pub(crate) type Output = BufWriter<StdoutLock<'static>>;

/// The buffer is large enough that an error in the input usually comes before any output.
pub(crate) fn stdout() -> Output {
    BufWriter::with_capacity(1 << 18, io::stdout().lock())
}

/// Writes one object on one line.
pub(crate) fn json(out: &mut Output, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}

/// A JSON array whose items are made as they are written, since there may be millions.
pub(crate) struct Streamed<F>(pub(crate) F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// An integer of any size, written in JSON as a number in full.
pub(crate) struct InFull<T>(pub(crate) T);

impl<T: Display> Serialize for InFull<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = serde_json::value::RawValue::from_string(self.0.to_string());
        digits.map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

/// Both totals of a scoring game.
pub(crate) fn score(score: Score) -> serde_json::Value {
    serde_json::json!({"first": score.first(), "second": score.second()})
}

/// Writes a file that the user named, once all of its contents are ready.
pub(crate) fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    if path.extension().is_some_and(|extension| extension == "game") {
        return Err(unwritable(path, &"that is the name of a rules file"));
    }
    std::fs::write(path, contents).map_err(|cause| unwritable(path, &cause))
}

pub(crate) fn unwritable(path: &Path, cause: &dyn Display) -> Error {
    Error::input(format!("cannot write {}: {cause}", path.display()))
}
