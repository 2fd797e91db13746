//! Standard output, and the files that the user names.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};

use super::failure::Failure;

/// The buffer is large enough that an error in the input usually comes before any output.
const BUFFER_BYTES: usize = 1 << 18;

pub(crate) type Output = BufWriter<StdoutLock<'static>>;

pub(crate) fn stdout() -> Output {
    BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock())
}

/// Whether standard output takes colour, as the terminal and `NO_COLOR` say.
pub(crate) fn has_colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Writes a file that the user named, once all of its contents are ready.
pub(crate) fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    if path.extension().is_some_and(|extension| extension == "game") {
        return Err(unwritable(path, "that is the name of a rules file"));
    }
    std::fs::write(path, contents).map_err(|cause| unwritable(path, cause))
}

pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Failure {
    Failure::usage(format!("cannot write {}: {cause}", path.display()))
}

pub(crate) fn unreadable(name: &str, cause: impl Display) -> Failure {
    Failure::usage(format!("cannot read {name}: {cause}"))
}
