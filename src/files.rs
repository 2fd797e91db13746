//! Rules and lists that are kept in files.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use sprague_core::Meter;
use sprague_core::wording::{ascii_form, counted, escaped, is_blank};
use sprague_rules::{self as rules, MAX_SOURCE_BYTES, Type, Value};

use crate::input::Numbers;
use crate::input::encoding::{Decoded, NOT_TEXT, decode_text, read_text, unreadable};
use crate::{Budget, Error, Game, Result};

/// The most items that a list in a file may have.
const MAX_LIST_LENGTH: usize = 10_000_000;
/// The longest file that is read as a literal.
const MAX_LITERAL_BYTES: usize = 64 << 20;
/// Some editors end a file with this.
const CTRL_Z: char = '\u{1A}';
/// The memory that an item takes on its way into the rules.
const BYTES_AN_ITEM: u64 = 48;

impl Game {
    /// Reads and checks a rules file, in UTF-8 or UTF-16. A comment may hold any bytes. This needs
    /// the `files` feature.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or the rules are wrong.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (file, name) = open(path.as_ref())?;
        let Decoded { text, is_lossy } = read_text(file, &name, MAX_SOURCE_BYTES)?;
        rules::Game::parse_decoded(&name, &text, is_lossy).map(Self::new)
    }

    /// The same game with a `param` replaced by what a file holds. This needs the `files` feature.
    ///
    /// That is a literal, as for [`with_param`](Self::with_param), or else bare numbers. Those fill a list
    /// of tuples in order, and a list of lists a line at a time.
    ///
    /// # Errors
    ///
    /// If the file holds no value of the param's type, the game has no such param, or the budget runs out.
    pub fn with_param_from_file(
        &self,
        name: &str,
        path: impl AsRef<Path>,
        budget: &Budget,
    ) -> Result<Self> {
        let (meter, ty) = (&Meter::start(budget), self.0.param_type(name)?);
        let (file, file_name) = open(path.as_ref())?;
        let mut source =
            BufReader::new(decode_text(file).map_err(|cause| unreadable(&file_name, &cause))?);
        let head = source.fill_buf().map_err(|cause| unreadable(&file_name, &cause))?;
        let has_brackets =
            String::from_utf8_lossy(head).contains(|c| matches!(ascii_form(c), '[' | '('));
        let Some(layout) = Layout::of(ty).filter(|_| !has_brackets) else {
            let Decoded { text, is_lossy } = read_text(source, &file_name, MAX_LITERAL_BYTES)?;
            if is_lossy {
                return Err(Error::input(format!("{file_name} {NOT_TEXT}")));
            }
            let literal = text.trim_matches(|c| is_blank(c) || c == CTRL_Z);
            return self.with_param(name, literal).map_err(|error| error.within(&file_name));
        };
        let mut input = Numbers::new(source, &file_name, meter)?;
        let (value, ty) = layout.read(&mut input, &file_name, meter)?;
        self.0.with_values([(name, value, ty)]).map(Self::new)
    }
}

/// Opens a file, and returns it with its name in messages.
fn open(path: &Path) -> Result<(File, String)> {
    let name = escaped(&path.to_string_lossy());
    let file = File::open(path).map_err(|cause| unreadable(&name, &cause))?;
    Ok((file, name))
}

/// How bare numbers make up a list.
#[derive(Clone, Copy)]
enum Layout {
    Numbers,
    /// Each tuple has this many.
    Tuples(usize),
    ListALine,
}

impl Layout {
    fn of(ty: &Type) -> Option<Self> {
        let Type::List(item) = ty else { return None };
        match &**item {
            Type::Number | Type::Unknown => Some(Self::Numbers),
            Type::Tuple(types) if types.iter().all(|ty| *ty == Type::Number) => {
                Some(Self::Tuples(types.len()))
            }
            Type::List(item) if matches!(**item, Type::Number | Type::Unknown) => {
                Some(Self::ListALine)
            }
            _ => None,
        }
    }

    fn read(self, input: &mut Numbers, name: &str, meter: &Meter) -> Result<(Value, Type)> {
        // Each number is kept with its line.
        let mut numbers = Vec::new();
        let mut claim = meter.claim("the list");
        let role = || "an item of the list".into();
        while let Some(number) = input.read_if_any(i64::MIN..=i64::MAX, role)? {
            if numbers.len() == MAX_LIST_LENGTH {
                return Err(input.error(&format!("a list has at most {MAX_LIST_LENGTH} items")));
            }
            numbers.push((number, input.line()));
            claim.resize(BYTES_AN_ITEM * numbers.len() as u64)?;
        }
        if numbers.is_empty() {
            return Err(Error::input(format!(
                "{name} holds no numbers; an empty list is written `[]`"
            )));
        }
        let row =
            |numbers: &[(i64, u64)]| numbers.iter().map(|&(number, _)| number).collect::<Value>();
        let lines = || numbers.chunk_by(|a, b| a.1 == b.1);
        Ok(match self {
            Self::Numbers => (row(&numbers), Type::Number.list()),
            Self::ListALine => (lines().map(row).collect(), Type::Number.list().list()),
            Self::Tuples(width) => {
                // A tuple that runs over a line break is more likely a slip, or a count at the top, than meant.
                if let Some(line) = lines().find(|line| !line.len().is_multiple_of(width)) {
                    let (number, found) = (line[0].1, counted(line.len(), "number"));
                    return Err(Error::input(format!(
                        "{name}, line {number}: this has {found}, but each tuple has {width}"
                    )));
                }
                (
                    numbers.chunks(width).map(row).collect(),
                    Type::Tuple(vec![Type::Number; width]).list(),
                )
            }
        })
    }
}
