//! The format of a checkpoint, which `docs/checkpoints.md` sets out.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use sprague_core::{Error, Meter, Quantity, Result};

const MAGIC: &[u8] = b"sprague checkpoint\n";
const VERSION: u32 = 1;
/// The byte that starts each kind of section.
const GRUNDY_VALUES: u8 = b'G';
const OUTCOMES: u8 = b'O';
const CODE_VALUES: u8 = b'C';
const QUOTIENT: u8 = b'Q';
/// This many numbers are turned into bytes at a time.
const NUMBERS_A_WRITE: usize = 1 << 16;

pub(super) struct Contents<'a> {
    pub(super) game: String,
    pub(super) sections: Vec<Section<'a>>,
}

/// What one method has found.
pub(super) enum Section<'a> {
    /// The values of the first heaps of a subtraction game or an octal game.
    Heaps(Quantity, Cow<'a, [u16]>),
    /// The same for a code that leaves more heaps.
    Code(Cow<'a, [u32]>),
    /// The state of the search for a misère quotient.
    Quotient(Cow<'a, [u16]>),
}

/// Writes a draft beside the file, and then lets it take the file's place.
pub(super) fn write(path: &Path, contents: &Contents) -> io::Result<()> {
    // A link keeps pointing at the checkpoint.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let draft = tempfile::Builder::new()
        .prefix(".sprague-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let mut writer =
        Writer { out: BufWriter::new(draft.as_file()), checksum: crc32fast::Hasher::new() };
    writer.contents(contents)?;
    writer.finish()?;
    // Otherwise a power cut could leave the name on a file with nothing in it.
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

struct Writer<W> {
    out: W,
    checksum: crc32fast::Hasher,
}

impl<W: Write> Writer<W> {
    fn contents(&mut self, contents: &Contents) -> io::Result<()> {
        self.bytes(MAGIC)?;
        self.bytes(&VERSION.to_le_bytes())?;
        self.list(contents.game.as_bytes(), u8::to_le_bytes)?;
        for section in &contents.sections {
            self.bytes(&[match section {
                Section::Heaps(Quantity::Grundy, _) => GRUNDY_VALUES,
                Section::Heaps(..) => OUTCOMES,
                Section::Code(_) => CODE_VALUES,
                Section::Quotient(_) => QUOTIENT,
            }])?;
            match section {
                Section::Heaps(_, numbers) | Section::Quotient(numbers) => {
                    self.list(numbers, u16::to_le_bytes)?
                }
                Section::Code(numbers) => self.list(numbers, u32::to_le_bytes)?,
            }
        }
        Ok(())
    }

    fn list<T: Copy, const N: usize>(
        &mut self,
        numbers: &[T],
        to_bytes: impl Fn(T) -> [u8; N],
    ) -> io::Result<()> {
        self.bytes(&(numbers.len() as u64).to_le_bytes())?;
        for some in numbers.chunks(NUMBERS_A_WRITE) {
            let bytes: Vec<[u8; N]> = some.iter().map(|&number| to_bytes(number)).collect();
            self.bytes(bytes.as_flattened())?;
        }
        Ok(())
    }

    fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        self.out.write_all(bytes)
    }

    fn finish(mut self) -> io::Result<()> {
        self.out.write_all(&self.checksum.finalize().to_le_bytes())?;
        self.out.flush()
    }
}

/// What the file holds. `None` if there is no such file.
pub(super) fn read(path: &Path, meter: &Meter) -> Result<Option<Contents<'static>>> {
    let unreadable = |cause: io::Error| Error::input(format!("it cannot be read: {cause}"));
    let length = match fs::metadata(path) {
        Ok(found) if found.is_file() => found.len(),
        Ok(_) => return Err(Error::input("it is not a regular file")),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(cause) => return Err(unreadable(cause)),
    };
    let mut start = [0; MAGIC.len()];
    let mut file = File::open(path).map_err(unreadable)?;
    if io::Read::read_exact(&mut file, &mut start).is_err() || start != MAGIC {
        return Err(Error::input("it is not a checkpoint of sprague's; name another file"));
    }
    // Both the bytes and the numbers are held for a moment.
    let mut claim = meter.claim("reading it");
    claim.resize(length.saturating_mul(2))?;
    parse(&fs::read(path).map_err(unreadable)?).map(Some)
}

fn parse(bytes: &[u8]) -> Result<Contents<'static>> {
    let damaged = || Error::input("it is damaged, since its checksum or its length is wrong");
    let (checked, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    let mut rest = checked.strip_prefix(MAGIC).ok_or_else(damaged)?;
    let version = u32::from_le_bytes(take(&mut rest).ok_or_else(damaged)?);
    if version != VERSION {
        return Err(Error::input(format!(
            "it has format version {version}, and this sprague reads version {VERSION}"
        )));
    }
    if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
        return Err(damaged());
    }
    contents(rest).ok_or_else(damaged)
}

fn contents(mut rest: &[u8]) -> Option<Contents<'static>> {
    let game = String::from_utf8(take_list(&mut rest, u8::from_le_bytes)?.into_owned()).ok()?;
    let mut sections = Vec::new();
    while let Some([kind]) = take(&mut rest) {
        sections.push(match kind {
            GRUNDY_VALUES => {
                Section::Heaps(Quantity::Grundy, take_list(&mut rest, u16::from_le_bytes)?)
            }
            OUTCOMES => {
                Section::Heaps(Quantity::Outcome, take_list(&mut rest, u16::from_le_bytes)?)
            }
            CODE_VALUES => Section::Code(take_list(&mut rest, u32::from_le_bytes)?),
            QUOTIENT => Section::Quotient(take_list(&mut rest, u16::from_le_bytes)?),
            _ => return None,
        });
    }
    Some(Contents { game, sections })
}

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

fn take_list<T: Clone, const N: usize>(
    rest: &mut &[u8],
    from_bytes: impl Fn([u8; N]) -> T,
) -> Option<Cow<'static, [T]>> {
    let count = usize::try_from(u64::from_le_bytes(take(rest)?)).ok()?;
    let bytes = rest.split_off(..count.checked_mul(N)?)?;
    Some(bytes.as_chunks().0.iter().map(|&bytes| from_bytes(bytes)).collect())
}
