"""Reading and appending rows, so that a kill loses none.

Rows are only appended, so a kill can leave nothing worse than half a last line. A game that is
tried again has two rows for a while, of which the later counts. The earlier goes when the file is
closed, by way of a copy that then takes its place.
"""

from __future__ import annotations

import codecs
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sprague._errors import InputError
from sprague.sweep._rows import FORMAT_VERSION, Key, Row, Rows, Standing, key_of_row, replace_row

# These are the fixed parts of what `rows_of` writes, by which half a row is known.
ROW_START = b'{"game":"'
# This matches a row's first field, or as much of the game's name as there is.
GAME_FIELD = re.compile(re.escape(ROW_START) + rb'(?:[^"\\]|\\.?)*"?')
AFTER_GAME = b',"status":"'
ROW_END = re.compile(rb'"memory_limit":\w+,"version":\d+\D')
# A power cut can leave NULs, and some editors end a file with Ctrl-Z.
PADDING = b" \t\r\n\0\x1a"
# The type of each field that a sweep goes by. All but the first two may be null or missing.
FIELD_TYPES: dict[str, tuple[type, ...]] = {
    "game": (str,),
    "status": (str,),
    "params": (dict, type(None)),
    "rules": (str, type(None)),
    "stop": (str, type(None)),
    "time_limit": (int, float, type(None)),
    "memory_limit": (int, float, type(None)),
    "version": (int, float, type(None)),
}
STATUSES = ("proved", "conjectured", "none", "error")


class Line(NamedTuple):
    """A whole row of a file, with the offset at which its line ends."""

    key: Key
    row: Row
    text: bytes
    end: int


def read_lines(file: BinaryIO, path: Path) -> Iterator[Line]:
    """Go through the rows of a file. Blank lines and half a last row are passed over."""
    file.seek(0)
    end = 0
    # A lone CR ends a line too, or a file that was saved with those would pass for half a row.
    lines = (line for piece in file for line in piece.splitlines(keepends=True))
    for number, line in enumerate(lines, start=1):
        end += len(line)
        text = line.removeprefix(codecs.BOM_UTF8).strip(PADDING)
        if not text:
            continue
        try:
            row = json.loads(text.decode())
        except (ValueError, RecursionError):
            if is_start_of_row(text) and not line.endswith((b"\n", b"\r")):
                return
            row = None
        if flaw := flaw_of(row):
            raise InputError(f"{str(path)!r}, line {number}: {flaw}")
        yield Line(key_of_row(row), row, text, end)


def is_start_of_row(text: bytes) -> bool:
    """Say whether a kill could have left this, and so whether it is a sweep's own to remove."""
    game = GAME_FIELD.match(text)
    if game is None:
        return ROW_START.startswith(text)
    rest = text[game.end() :]
    return AFTER_GAME.startswith(rest[: len(AFTER_GAME)]) and not ROW_END.search(rest)


def current_lines(file: BinaryIO, path: Path) -> Iterator[Line]:
    """Go through the rows that no later one has replaced."""
    latest: dict[Key, int] = {}
    for line in read_lines(file, path):
        replace_row(latest, line.key, line.end)
    return (line for line in read_lines(file, path) if latest.get(line.key) == line.end)


def flaw_of(row: object) -> str | None:
    """Say why a line is no row that this release can read, if it is not."""
    if not isinstance(row, dict) or "game" not in row:
        return "this is not a row of a sweep, in JSON and UTF-8; mend it, or name another file"
    version = row.get("version")
    if isinstance(version, int | float) and version != FORMAT_VERSION:
        return f"this row's version is not {FORMAT_VERSION}, so it needs a newer sprague"
    for name, types in FIELD_TYPES.items():
        if not isinstance(row.get(name), types):
            return f'this row\'s "{name}" is missing, or is the wrong kind of value'
    if row["status"] not in STATUSES:
        return f'this row\'s "status" is none of {", ".join(STATUSES)}'
    return None


class ResultsFile:
    """A sweep's file, while it is open for appending."""

    def __init__(self, file: BinaryIO, path: Path) -> None:
        self._file = file
        self._path = path
        self._has_old_rows = False
        # A million rows have only a few different standings, so each is kept once.
        self._distinct: dict[Standing, Standing] = {}
        self.standings: dict[Key, Standing] = {}

        end = 0
        for line in read_lines(file, path):
            self._note(line.key, Standing.of(line.row))
            end = line.end
        self._end_at(end)

    def _note(self, key: Key, standing: Standing) -> None:
        if replace_row(self.standings, key, self._distinct.setdefault(standing, standing)):
            self._has_old_rows = True

    def _end_at(self, end: int) -> None:
        """Drop whatever follows the last whole row, and see that its line is ended."""
        if self._file.seek(0, os.SEEK_END) > end:
            self._file.truncate(end)
        if end > 0:
            self._file.seek(end - 1)
            if self._file.read(1) != b"\n":
                self._file.write(b"\n")
                self._file.flush()

    def append(self, keys: Iterable[Key], rows: Rows) -> int:
        """Hand some rows to the system, where they outlive this process. Say how many were kept."""
        kept = []
        for key, line, standing in zip(keys, rows.lines, rows.standings, strict=False):
            earlier = self.standings.get(key)
            if earlier is None or not standing.is_worse_than(earlier):
                self._note(key, standing)
                kept.append(line)
        self._file.write("".join(kept).encode())
        self._file.flush()
        return len(kept)

    def finish(self) -> None:
        """Leave a row for each game, safe on the disk."""
        self._file.flush()
        os.fsync(self._file.fileno())
        if self._has_old_rows:
            self._drop_old_rows()

    def _drop_old_rows(self) -> None:
        target = self._path.resolve()
        with tempfile.TemporaryDirectory(prefix=".sweep-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as copy:
                for line in current_lines(self._file, self._path):
                    copy.write(line.text + b"\n")
                copy.flush()
                os.fsync(copy.fileno())
            shutil.copymode(target, draft)
            if sys.platform == "win32":
                # Windows cannot replace a file that is open.
                self._file.close()
            draft.replace(target)


@contextmanager
def appending_to(path: Path) -> Iterator[ResultsFile]:
    """Open a sweep's file, which is made if need be, and keep other sweeps out of it."""
    if path.exists() and not path.is_file():
        raise InputError(f"cannot write {str(path)!r}: it is not an ordinary file")
    with open_file(path, "a+b") as file:
        lock(file, path)
        results = ResultsFile(file, path)
        try:
            yield results
        finally:
            results.finish()


def open_file(path: Path, mode: str) -> BinaryIO:
    """Open a file in a binary mode, with a clear error if it cannot be."""
    try:
        file: BinaryIO = open(path, mode)  # type: ignore[assignment]  # noqa: SIM115
    except OSError as error:
        raise InputError(f"cannot open {str(path)!r}: {error.strerror}") from error
    return file


def lock(file: BinaryIO, path: Path) -> None:
    """Take the file's lock, which the system frees however this process ends. Windows has none."""
    if sys.platform == "win32":
        return
    import fcntl

    busy = InputError(f"another sweep is writing {str(path)!r}")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise busy from None
    except OSError:
        # Some clusters' file systems have no locks, and a sweep must still run there.
        return
    # A sweep that has just ended may have put its copy in the place of the file that was opened.
    if not os.path.samestat(os.fstat(file.fileno()), path.stat()):
        raise busy
