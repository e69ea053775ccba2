"""A picture as TikZ, with one line for each shape, for a lecturer to edit."""

import math
from collections.abc import Iterator

from aisearch.view.drawing.patches import patches, tones_of
from aisearch.view.drawing.shapes import (
    BASELINE,
    Image,
    Outline,
    Picture,
    Point,
    Text,
    box,
    ellipse,
    pieces,
    rgb,
    ungrouped,
)
from aisearch.view.drawing.tex import tex

POINTS = 0.75  # in a pixel
ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
MOST_PATCHES = 12_000  # of one image: TeX is slow, and its memory is small
OPENING = r"""\begin{tikzpicture}[x=0.75pt, y=-0.75pt, scale={min(LARGEST, \linewidth/WIDE)},
    transform shape, line join=round,
    every node/.style={inner sep=0pt, font=\fontsize{10}{12}\normalfont\sffamily}]"""


def tikzpicture(picture: Picture, largest: float = 1) -> str:
    """A `tikzpicture` in the picture's own pixels, which shrinks to the width of the line."""
    colors: dict[str, str] = {}
    shapes = list(_commands(picture, colors))
    wide = _short(picture.width * POINTS + 1)
    lines = [
        OPENING.replace("LARGEST", _short(largest, 2)).replace("WIDE", wide),
        *(rf"  \definecolor{{{name}}}{{HTML}}{{{code}}}" for code, name in colors.items()),
        rf"  \useasboundingbox (0,0) rectangle {_at((picture.width, picture.height))};",
        *(f"  {shape}" for shape in shapes),
        r"\end{tikzpicture}",
    ]
    return "\n".join(lines)


def _commands(picture: Picture, colors: dict[str, str]) -> Iterator[str]:
    def named(color: str) -> str:
        return colors.setdefault(rgb(color).hex().upper(), f"color{len(colors) + 1}")

    for shape, dx, dy in ungrouped(picture.shapes):
        match shape:
            case Outline(path, fill, stroke, width, dash) if path:
                options = [f"fill={named(fill)}"] if fill.startswith("#") else []
                if stroke.startswith("#"):
                    options += [f"draw={named(stroke)}", f"line width={_length(width)}"]
                if dash:
                    parts = (f"{('on', 'off')[n % 2]} {_length(d)}" for n, d in enumerate(dash))
                    options.append(f"dash pattern={' '.join(parts)}")
                yield rf"\path[{', '.join(options)}] {_path(path, dx, dy)};"
            case Text(x, y, text, size, color, anchor, bold) if text.strip():
                style = f"anchor={ANCHORS[anchor]}, scale={_short(size * POINTS / 10, 2)}"
                words = rf"\textbf{{{tex(text)}}}" if bold else tex(text)
                place = _at((x + dx, y + dy + BASELINE * size))
                yield rf"\node[{style}, text={named(color)}] at {place} {{{words}}};"
            case Image(x, y):
                if not (found := patches(shape, tones_of(shape), MOST_PATCHES)):
                    raise ValueError("This map is too detailed for TikZ. Save it as .pdf or .png.")
                for color, boxes in found.items():
                    paths = [_rectangle(x + dx + a, y + dy + b, w, h, 2) for a, b, w, h in boxes]
                    for start in range(0, len(paths), 50):
                        yield rf"\fill[{named(color)}] {' '.join(paths[start : start + 50])};"


def _path(data: str, dx: float, dy: float) -> str:
    parts = pieces(data, dx, dy)
    if whole := _named_shape(parts):
        return whole
    words, here = [], (0.0, 0.0)
    for letter, points in parts:
        if letter == "Q":  # TikZ has only cubic curves
            (x, y), end = points
            points = [((a + 2 * x) / 3, (b + 2 * y) / 3) for a, b in (here, end)] + [end]
        form = {"M": "{}", "L": "-- {}", "Z": "-- cycle"}.get(letter, ".. controls {} and {} .. {}")
        words.append(form.format(*map(_at, points)))
        here = points[-1] if points else here
    return " ".join(words)


def _named_shape(parts: list[tuple[str, list[Point]]]) -> str:
    """The path as an ellipse or a rectangle, if it is one: those are easier to edit."""
    points = [point for _, some in parts for point in some]
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*points))
    rx, ry, corner = (right - left) / 2, (bottom - top) / 2, points[0][0] - left

    def is_like(data: str) -> bool:
        theirs = pieces(data)
        pairs = zip(points, (point for _, some in theirs for point in some))
        same_letters = [letter for letter, _ in theirs] == [letter for letter, _ in parts]
        return same_letters and all(math.dist(a, b) < 0.4 for a, b in pairs)

    if is_like(ellipse(left + rx, top + ry, rx, ry)):
        return f"{_at((left + rx, top + ry))} ellipse ({_short(rx)} and {_short(ry)})"
    if is_like(box(left, top, 2 * rx, 2 * ry, corner)):
        rounded = f"[rounded corners={_length(corner)}] " if corner > 0 else ""
        return rounded + _rectangle(left, top, 2 * rx, 2 * ry)
    return ""


def _rectangle(x: float, y: float, width: float, height: float, decimals: int = 1) -> str:
    return f"{_at((x, y), decimals)} rectangle {_at((x + width, y + height), decimals)}"


def _at(point: Point, decimals: int = 1) -> str:
    return f"({_short(point[0], decimals)},{_short(point[1], decimals)})"


def _length(pixels: float) -> str:
    return f"{_short(pixels * POINTS, 2)}pt"


def _short(value: float, decimals: int = 1) -> str:
    return f"{round(value, decimals) + 0:g}"
