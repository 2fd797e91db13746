"""A table as a plot of Matplotlib's."""

from __future__ import annotations

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import MaxNLocator

from sprague._display import abbreviated
from sprague._errors import InputError
from sprague._table import OUTCOMES, Table

LABELS = {"grundy": "Grundy value", "outcome": "outcome", "score": "total of the player to move"}
LOSS_COLOUR = "#181428"
OUTCOME_COLOURS = [LOSS_COLOUR, "#deebf7", "#e69f00"]
# The darkest part of the ramp is left out, since it would look like a loss.
RAMP = ListedColormap(colormaps["viridis"](np.linspace(0.35, 1, 256)))
# Past this, floats cannot tell neighbouring positions apart.
LARGEST_COORDINATE = 10**15
# More points than this are drawn small, and as a bitmap even in a PDF.
MANY_POINTS = 2000


def draw(table: Table, ax: Axes | None) -> Axes:
    """Draw a table of one or two ranges of numbers."""
    if not table._is_of_numbers or len(table.ranges) not in (1, 2):
        raise InputError("a plot needs one or two ranges of numbers, and no others and no parts")
    if table.of == "genus":
        raise InputError("a genus is no number, so plot the outcomes")
    if ax is None:
        _, ax = plt.subplots(layout="constrained")
    if len(table.ranges) == 1:
        draw_scatter(table, ax)
    else:
        draw_heat_map(table, ax)
    ax.set_title(table._title, parse_math=False, usetex=False)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    return ax


def draw_scatter(table: Table, ax: Axes) -> None:
    """Draw a point for each value."""
    [(label, axis)] = [coordinates(name, axis) for name, axis in table.ranges.items()]
    is_crowded = len(axis) > MANY_POINTS
    heaps = np.arange(axis.start, axis.stop, axis.step)
    ax.plot(heaps, table.values, ".", markersize=1 if is_crowded else 5, rasterized=is_crowded)
    ax.set(xlabel=label, ylabel=LABELS[table.of])
    if table.of == "outcome":
        codes = range(max(int(table.values.max()), 1) + 1)
        ax.set_yticks(codes, OUTCOMES[: len(codes)])
    else:
        ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True))


def draw_heat_map(table: Table, ax: Axes) -> None:
    """Draw a colour for each position, with the losses darkest."""
    (x_label, xs), (y_label, ys) = [coordinates(name, axis) for name, axis in table.ranges.items()]
    extent = (*edges(xs), *edges(ys))
    image = ax.imshow(table.values.T, origin="lower", extent=extent, aspect="auto", cmap=RAMP)
    bar = ax.figure.colorbar(image, ax=ax, label=LABELS[table.of])
    if table.of == "outcome":
        image.set(cmap=ListedColormap(OUTCOME_COLOURS), clim=(-0.5, len(OUTCOMES) - 0.5))
        bar.set_ticks(range(len(OUTCOMES)), labels=OUTCOMES)
    elif table.of == "grundy":
        highest = max(int(table.values.max()), 1)
        image.set(cmap=RAMP.with_extremes(under=LOSS_COLOUR), clim=(0.5, highest + 0.5))
        bar.set_ticks(MaxNLocator(integer=True))
        bar.set_label("Grundy value, with 0 in black")
    ax.set(xlabel=x_label, ylabel=y_label)
    ax.yaxis.set_major_locator(MaxNLocator("auto", integer=True))


def coordinates(name: str, axis: range) -> tuple[str, range]:
    """Give an axis its label and its numbers. Huge ones are counted from the first."""
    if max(abs(axis[0]), abs(axis[-1])) <= LARGEST_COORDINATE:
        return name, axis
    return f"{name} - {abbreviated(axis.start)}", range(0, axis.stop - axis.start, axis.step)


def edges(axis: range) -> tuple[float, float]:
    """Give the outer edges of the first cell and the last."""
    return axis[0] - axis.step / 2, axis[-1] + axis.step / 2
