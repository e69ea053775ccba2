"""A picture is plain data: outlines, text and images, in pixels from the top left.

`svg.py` writes it for a page, `figures.py` for Matplotlib and `tikz.py` for LaTeX.
"""

import functools
import json
import math
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

Point = tuple[float, float]
Size = tuple[float, float]

INK, FAINT, PAPER = "#1a1d21", "#5b626c", "#ffffff"
FONT = 13  # the usual size of text
BASELINE = 0.35  # how far a line's baseline lies below its middle, in font sizes


class Outline(NamedTuple):
    """A line or a region. `path` is SVG path data, with only M, L, Q, C and Z, spaced out."""

    path: str
    fill: str = ""
    stroke: str = ""
    width: float = 1
    dash: tuple[float, ...] = ()


class Text(NamedTuple):
    """One line of text, always shown as typed. `y` is its middle."""

    x: float
    y: float
    text: str
    size: float = FONT
    color: str = INK
    anchor: str = "middle"  # or "start", "end"
    bold: bool = False


class Image(NamedTuple):
    """Pixels, stretched over a rectangle."""

    x: float
    y: float
    width: float
    height: float
    png: bytes  # red, green and blue, with no transparency


class Group(NamedTuple):
    """Shapes moved by (x, y)."""

    x: float
    y: float
    shapes: tuple["Shape", ...]
    is_pin: bool = False  # on a map: it keeps its size when the reader zooms in


Shape = Outline | Text | Image | Group


class Picture(NamedTuple):
    """Shapes on white paper, the first at the back. `alt` says in words what they show."""

    width: float
    height: float
    shapes: Sequence[Shape]
    alt: str = ""
    focus: Point | None = None  # what a reader who has zoomed in wants to follow
    names: tuple[tuple[float, float, str], ...] = ()  # that have room only after zooming in
    short: Mapping[str, str] = {}  # how it writes each name, for the text beside it to do the same
    has_notes: bool = True  # false if it had no room for the numbers that go with its nodes

    def at(self, x: float, y: float) -> Group:
        """The picture as one shape, to place in another."""
        return Group(x, y, tuple(self.shapes))


def path(*parts: str | Point) -> str:
    """Path data from letters and points: `path("M", a, "Q", b, c)`."""
    return " ".join(p if isinstance(p, str) else f"{p[0]:.1f} {p[1]:.1f}" for p in parts)


def pieces(data: str, dx: float = 0, dy: float = 0) -> list[tuple[str, list[Point]]]:
    """Each letter of a path, with its points, moved by (dx, dy)."""
    found: list[tuple[str, list[Point]]] = []
    words = iter(data.split())
    for word in words:
        if word.isalpha():
            found.append((word, []))
        else:
            found[-1][1].append((float(word) + dx, float(next(words)) + dy))
    return found


def line(points: Iterable[Point], closed: bool = False) -> str:
    """The path through the points."""
    data = " ".join(path("L" if index else "M", point) for index, point in enumerate(points))
    return data + " Z" if closed else data


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    """The path of a rectangle, from its top left."""
    right, bottom, r = x + width, y + height, min(radius, width / 2, height / 2)
    if not r:
        return line([(x, y), (right, y), (right, bottom), (x, bottom)], closed=True)
    return path(
        *("M", (x + r, y), "L", (right - r, y), "Q", (right, y), (right, y + r)),
        *("L", (right, bottom - r), "Q", (right, bottom), (right - r, bottom)),
        *("L", (x + r, bottom), "Q", (x, bottom), (x, bottom - r)),
        *("L", (x, y + r), "Q", (x, y), (x + r, y), "Z"),
    )


def ellipse(x: float, y: float, rx: float, ry: float | None = None) -> str:
    """The path of a circle or an ellipse, from its centre."""
    ry = rx if ry is None else ry
    kx, ky = 0.5523 * rx, 0.5523 * ry  # the best fit of a cubic curve to a quarter circle
    return path(
        *("M", (x + rx, y), "C", (x + rx, y + ky), (x + kx, y + ry), (x, y + ry)),
        *("C", (x - kx, y + ry), (x - rx, y + ky), (x - rx, y)),
        *("C", (x - rx, y - ky), (x - kx, y - ry), (x, y - ry)),
        *("C", (x + kx, y - ry), (x + rx, y - ky), (x + rx, y), "Z"),
    )


def arrowhead(tail: Point, tip: Point, length: float = 8) -> str:
    """The path of a triangle at `tip` that points away from `tail`."""
    angle = math.atan2(tip[1] - tail[1], tip[0] - tail[0])
    barbs = [
        (tip[0] - length * math.cos(angle + turn), tip[1] - length * math.sin(angle + turn))
        for turn in (-0.42, 0.42)
    ]
    return line([tip, *barbs], closed=True)


def tag(
    x: float, y: float, text: str, size: float = 11.5, color: str = INK, pad: float = 0
) -> list[Shape]:
    """Text on a patch of paper, to be read where lines cross."""
    width, height = text_width(text, size) + 2, size + 2 * pad
    patch = Outline(box(x - width / 2, y - height / 2, width, height), PAPER)
    return [patch, Text(x, y, text, size, color)]


def raster(x: float, y: float, width: float, height: float, pixels: Any) -> Image:
    """An image from an array of rows and columns of red, green and blue bytes."""
    rows, columns, _ = pixels.shape
    chunks = {
        b"IHDR": struct.pack(">2I5B", columns, rows, 8, 2, 0, 0, 0),  # 8 bits for each of RGB
        b"IDAT": zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels), 3),
        b"IEND": b"",
    }
    png = b"\x89PNG\r\n\x1a\n"
    for name, data in chunks.items():
        png += len(data).to_bytes(4) + name + data + zlib.crc32(name + data).to_bytes(4)
    return Image(x, y, width, height, png)


def rgb(color: str) -> bytes:
    """The red, green and blue of a colour such as "#0072b2"."""
    return bytes.fromhex(color[1:] if len(color) == 7 else "".join(2 * c for c in color[1:]))


def text_width(text: str, size: float = FONT, bold: bool = False) -> float:
    """The width in DejaVu Sans, which Matplotlib ships. A browser's stand-in is no wider."""
    return sum(map(_advances().__getitem__, text)) * size * (1.14 if bold else 1)


def shorten(text: str, width: float, size: float = FONT) -> str:
    """The text on one line, cut with an ellipsis if it is wider than `width`."""
    text = "".join(letter if letter >= " " else " " for letter in text[:400])
    if text_width(text, size) <= width:
        return text
    room = width / size - _advances()["…"]
    for index, letter in enumerate(text):
        if (room := room - _advances()[letter]) < 0:
            return text[:index] + "…"
    return text


def wrap(text: str, width: float, size: float = FONT) -> list[str]:
    """The text broken at spaces into lines no wider than `width`."""
    lines: list[str] = []
    for word in filter(None, text.replace("\n", " ").split(" ")):
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(shorten(word, width, size))
    return lines


@functools.cache
def _advances() -> dict[str, float]:
    """Each letter's width, in font sizes. One that the font lacks is square, as Chinese is."""
    table = json.loads(Path(__file__).with_name("text_widths.json").read_bytes())
    known = {chr(point): int(width) / 2048 for width, points in table.items() for point in points}
    return defaultdict(lambda: 1.0, known)


def ungrouped(
    shapes: Iterable[Shape], dx: float = 0, dy: float = 0
) -> Iterator[tuple[Shape, float, float]]:
    """Each outline, text and image, with how far its groups move it."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from ungrouped(shape.shapes, dx + shape.x, dy + shape.y)
        else:
            yield shape, dx, dy


def texts(shapes: Iterable[Shape]) -> dict[str, float]:
    """Each piece of text, and its size."""
    return {s.text: s.size for s, _, _ in ungrouped(shapes) if isinstance(s, Text)}
