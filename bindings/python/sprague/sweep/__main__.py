"""`python -m sprague.sweep`: a sweep from a shell."""

from __future__ import annotations

import argparse
import itertools
import re
import sys
from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from sprague import _native
from sprague._errors import InputError
from sprague._limits import LAW_SECONDS
from sprague.sweep._driver import sweep
from sprague.sweep._families import Family, Member, grid, octal_codes, subtraction_sets

if TYPE_CHECKING:
    from distributed import Client

BAD_INPUT = 2
NOT_FINISHED = 3
INTERRUPTED = 130
RANGE = re.compile(r"\s*(-?\d{1,19})\s*\.\.(<?)\s*(-?\d{1,19})\s*")

EPILOG = """\
Examples:
  python -m sprague.sweep 0.07 0.137 --out laws.jsonl
  python -m sprague.sweep --octal 4 --time-limit 1 --out octal.jsonl
  python -m sprague.sweep bash --set m=1..100 --out bash.jsonl
  python -m sprague.sweep --subtraction 20 --out sets.jsonl --scheduler tcp://10.0.0.1:8786

Exit status:
  0    every game has its row, even if that says that it has failed
  2    bad input or usage
  3    the cluster or the disk has failed; the same command goes on from there
  130  interrupted; the same command goes on from there
"""


def parser() -> argparse.ArgumentParser:
    """Describe the arguments."""
    parser = argparse.ArgumentParser(
        prog="python -m sprague.sweep",
        description="Find the laws of many games, and append a line of JSON for each to a file.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("game", nargs="*", metavar="GAME", help="a catalogue name, a code, a file, or rules")
    add(
        "-o", "--out", required=True, metavar="FILE", help="the results, which a sweep goes on from"
    )
    add("--games", metavar="FILE", help="also the games in this file, one on each line")
    add("--octal", type=int, metavar="DIGITS", help="also every octal code of so many digits")
    add("--subtraction", type=int, metavar="N", help="also every subtraction set within 1..N")
    add(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="replace a param of each game; with a range such as m=1..9, try each value",
    )
    add("--of", choices=["grundy", "outcome"], help="look for one law only")
    add("--misere", action="store_true", help="the player with no move wins")
    add(
        "--time-limit",
        type=float,
        default=LAW_SECONDS,
        metavar="SECONDS",
        help="for each game [default: %(default)s]; a larger one retries the unfinished games",
    )
    add("--memory-limit", metavar="SIZE", help="for each game, such as 512M or 4G")
    add("--retry", action="store_true", help="retry the unfinished games, whatever the limits")
    place = parser.add_mutually_exclusive_group().add_argument
    place("--workers", type=int, metavar="N", help="run this many games at once [default: cores]")
    place("--scheduler", metavar="ADDRESS", help="use the Dask cluster of this scheduler")
    return parser


def games_of(arguments: argparse.Namespace) -> Family[Member]:
    """Gather the games that the arguments name."""
    sources: list[Collection[str] | Family[str]] = [arguments.game]
    if arguments.games is not None:
        sources.append(listed_games(arguments.games))
    if arguments.octal is not None:
        sources.append(octal_codes(arguments.octal))
    if arguments.subtraction is not None:
        sources.append(subtraction_sets(arguments.subtraction))
    if not any(sources):
        raise InputError("there is no game; name some, or give --games, --octal or --subtraction")
    params = params_of(arguments.set)
    size = sum(map(len, sources)) * len(grid("", **params))
    if size > sys.maxsize:
        raise InputError("there are too many games to count")
    return Family(
        "the command's games",
        size,
        lambda: (member for game in itertools.chain(*sources) for member in grid(game, **params)),
    )


def listed_games(path: str) -> list[str]:
    """Read a game from each line of a file, but for blank lines and comments."""
    games = []
    for number, line in enumerate(_native.read_text(path).splitlines(), start=1):
        game = line.strip().strip("\ufeff\u200b\x1a").strip()
        if not game or game.startswith("#"):
            continue
        if "\0" in game or "\ufffd" in game:
            raise InputError(f"{path}, line {number}: this is not text in UTF-8 or UTF-16")
        games.append(game)
    return games


def params_of(settings: Iterable[str]) -> dict[str, range | list[object]]:
    """Read each `--set` as the values of one param."""
    params: dict[str, range | list[object]] = {}
    for setting in settings:
        name, has_value, text = (part.strip() for part in setting.partition("="))
        if not has_value:
            raise InputError(f"--set takes NAME=VALUE, not {setting!r}")
        if name in params:
            raise InputError(f"--set gives {name!r} twice")
        if bounds := RANGE.fullmatch(text):
            first, leaves_out_last, last = bounds.groups()
            params[name] = range(int(first), int(last) + (0 if leaves_out_last else 1))
            if not params[name]:
                raise InputError(f"--set: the range {text} is empty")
        else:
            params[name] = [int(text) if re.fullmatch(r"0|-?[1-9]\d{0,17}", text) else text]
    return params


def connect(address: str | None) -> AbstractContextManager[Client | None]:
    """Connect to a scheduler, if there is one."""
    if address is None:
        return nullcontext()
    try:
        from distributed import Client
    except ModuleNotFoundError as error:
        raise InputError("--scheduler needs Dask, which the extra sprague[dask] has") from error
    try:
        return Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a scheduler at {address!r}: {error}") from error


def main() -> int:
    """Run the sweep, and return the exit status."""
    arguments = parser().parse_intermixed_args()
    try:
        games = games_of(arguments)
        with connect(arguments.scheduler) as client:
            result = sweep(
                games,
                arguments.out,
                client,
                arguments.time_limit,
                of=arguments.of,
                misere=arguments.misere,
                memory_limit=arguments.memory_limit,
                retry=arguments.retry,
                workers=arguments.workers,
                progress=sys.stderr.isatty(),
            )
    except InputError as error:
        return fail(f"error: {error}", BAD_INPUT)
    except OSError as error:
        return fail(f"not finished: {error}", NOT_FINISHED)
    except KeyboardInterrupt:
        return fail("interrupted; the same command goes on from here", INTERRUPTED)
    print(_native.escaped(str(result)))
    return 0


def fail(message: str, status: int) -> int:
    """Tell the user, and pass the status on."""
    print(_native.escaped(message.encode(errors="replace").decode()), file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
