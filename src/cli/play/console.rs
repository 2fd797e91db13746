//! Lines from the user, typed or piped.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use sprague_core::Error;

use crate::cli::Failure;
use crate::cli::output::Output;
use crate::contest::{unreadable, utf8};

const PROMPT: &str = "your move> ";
const LONGEST_LINE: u64 = 1 << 20;

pub(super) enum Console {
    Terminal(Box<DefaultEditor>),
    /// Opened at the first prompt, since finding its encoding waits for input.
    Pipe(Option<Box<dyn BufRead>>),
}

impl Console {
    pub(super) fn open() -> Self {
        let editor =
            (io::stdin().is_terminal() && io::stdout().is_terminal()).then(DefaultEditor::new);
        editor.and_then(Result::ok).map_or(Self::Pipe(None), |editor| Self::Terminal(editor.into()))
    }

    /// Prompts for a line. `None` is the end of the input, or Ctrl-C.
    pub(super) fn line(&mut self, out: &mut Output) -> Result<Option<String>, Failure> {
        let trouble = |cause: io::Error| unreadable("standard input", &cause);
        if matches!(self, Self::Pipe(_)) {
            write!(out, "{PROMPT}")?;
        }
        out.flush()?;
        match self {
            Self::Terminal(editor) => match editor.readline(PROMPT) {
                Ok(line) => Ok(Some(line).inspect(|line| _ = editor.add_history_entry(line))),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                Err(cause) => Err(trouble(io::Error::other(cause)).into()),
            },
            Self::Pipe(pipe) => {
                let pipe = match pipe {
                    Some(pipe) => pipe,
                    None => {
                        pipe.insert(Box::new(BufReader::new(utf8(io::stdin()).map_err(trouble)?)))
                    }
                };
                let line = read_line(pipe).map_err(trouble)?;
                if line.as_ref().is_some_and(|line| line.len() as u64 > LONGEST_LINE) {
                    return Err(Error::input(
                        "a line of standard input is longer than the limit of 1 MiB",
                    )
                    .into());
                }
                // Nobody saw it typed, so the record of the game shows it.
                writeln!(
                    out,
                    "{}",
                    line.as_deref().unwrap_or_default().replace(char::is_control, " ")
                )?;
                Ok(line)
            }
        }
    }
}

/// A line ends at either of CR and LF. The blank ones, which that makes of CRLF too, are passed over.
fn read_line(pipe: impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    for byte in pipe.bytes() {
        match byte? {
            b'\n' | b'\r' if line.is_empty() => {}
            b'\n' | b'\r' => break,
            _ if line.len() as u64 > LONGEST_LINE => break,
            byte => line.push(byte),
        }
    }
    Ok((!line.is_empty())
        .then(|| String::from_utf8_lossy(&line).replace(['\u{FEFF}', '\u{1A}'], "")))
}
