"""Charts of measurements."""

from collections.abc import Mapping
from itertools import cycle
from numbers import Real
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from aisearch.support.wording import number, require_choice
from aisearch.view.drawing import theme
from aisearch.view.drawing.figures import Drawing
from aisearch.view.drawing.shapes import INK

COLORS = [theme.BLUE, theme.VERMILION, theme.GREEN, theme.PURPLE, theme.ORANGE, INK]
MARKERS, HATCHES = "os^Dv*", ("", "//", "..", "xx")
DASHES = ("-", "--", ":", "-.")
MOST_MARKED, MOST_SAID = 70, 12


def plot(
    series: Mapping[str, Mapping[Any, float]],
    *,
    x: str = "",
    y: str = "",
    title: str = "",
    kind: str = "line",
    log: bool = False,
    ax: Axes | None = None,
) -> Figure:
    """Chart named series, each a mapping from x to y, as a `kind` of "line" or "bar"."""
    require_choice("kind", kind, ("line", "bar"))
    which = f", for {', '.join(map(str, series))}" if len(series) > 1 else ""
    if ax is None:
        ax = _axes(" ".join(f"Chart of {y} against {x}{which}. {title}".split()), _in_words(series))
    keys = list(dict.fromkeys(key for points in series.values() for key in points))
    named = not all(isinstance(key, (int, float)) for key in keys)
    places = {key: index if named else key for index, key in enumerate(keys)}
    placed = [{places[key]: value for key, value in points.items()} for points in series.values()]
    drawn = _bars(ax, placed) if kind == "bar" else _lines(ax, placed)
    if log:
        ax.set_yscale("log")
        ax.yaxis.set_minor_formatter(NullFormatter())
    elif all(isinstance(value, int) for points in placed for value in points.values()):
        ax.yaxis.set_major_locator(MaxNLocator(nbins=6, steps=[1, 2, 5, 10], integer=True))
    ax.margins(y=0.24 if kind == "bar" else 0.05)
    if named:
        ax.set_xticks(range(len(keys)), list(map(str, keys)), parse_math=False)
    elif all(isinstance(key, int) for key in keys):
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda value, _: number(value)))
    ax.set_xlabel(x, fontsize=11, parse_math=False)
    ax.set_ylabel(y, fontsize=11, parse_math=False)
    ax.set_title(title, fontsize=11, loc="left", parse_math=False)
    if len(series) > 1:
        for text in ax.legend(drawn, list(map(str, series)), frameon=False).get_texts():
            text.set_parse_math(False)
    return ax.figure.figure


def _lines(ax: Axes, series: list[dict[float, float]]) -> list[Any]:
    drawn = []
    for points, color, marker, dash in zip(series, cycle(COLORS), cycle(MARKERS), cycle(DASHES)):
        # Markers would merge on a long line, and marking only some points would seem to mean more.
        style: Any = {"marker": marker} if len(points) <= MOST_MARKED else {"linestyle": dash}
        drawn += ax.plot(list(points), list(points.values()), color=color, **style)
    return drawn


def _bars(ax: Axes, series: list[dict[float, float]]) -> list[Any]:
    slots = len(set().union(*series)) * len(series)
    widest = max((len(number(value)) for points in series for value in points.values()), default=0)
    turn = 90 if slots * (widest + 1) > 75 else 0
    drawn = []
    for index, (points, color, hatch) in enumerate(zip(series, cycle(COLORS), cycle(HATCHES))):
        width = 0.8 / len(series)
        xs, ys = [x + width * (index + 0.5) - 0.4 for x in points], list(points.values())
        drawn.append(ax.bar(xs, ys, width, color=color, hatch=hatch, edgecolor="white"))
        if slots <= 40:
            ax.bar_label(drawn[-1], list(map(number, ys)), rotation=turn, padding=3)
    return drawn


def _in_words(series: Mapping[str, Mapping[Any, float]]) -> str:
    """The points, for a reader who cannot see the chart. Of many, a few evenly spaced."""
    sentences = []
    for name, points in series.items():
        said = [f"{number(y) if isinstance(y, Real) else y} at {x}" for x, y in points.items()]
        gap = len(said) // MOST_SAID + 1
        sentences.append(f"{name}: {'; '.join(said[:-1:gap] + said[-1:])}.")
    return " ".join(sentences)


def _axes(alt: str, values: str) -> Axes:
    """Empty axes in the course's style, on a figure that shows itself in a notebook."""
    drawing = Drawing(760, 360, layout="constrained")
    drawing.alt, drawing.values = alt, values
    ax = drawing.add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color="#e3e6ea")
    ax.set_axisbelow(True)
    return ax
