"""The laws of a whole family of games, kept in a file from which a sweep can go on.

| Module | Job |
|---|---|
| `_families` | Well-known families of games. |
| `_driver` | Which games are still to do, and the loop that keeps the workers busy. |
| `_batches` | Groups games so that each task is worth sending. |
| `_pools` | Where tasks run: this machine's threads, or a Dask cluster. |
| `_worker` | One task. |
| `_rows` | What a row says, and when its game is tried again. |
| `_file` | Reading and appending rows, so that a kill loses none. |
| `_result` | What a sweep returns. |
"""

from sprague.sweep._driver import sweep
from sprague.sweep._families import grid, octal_codes, subtraction_sets
from sprague.sweep._result import Sweep, read_sweep

__all__ = ["Sweep", "grid", "octal_codes", "read_sweep", "subtraction_sets", "sweep"]
