"""What one step looks like: a picture, panels of text, a legend and a sentence."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from aisearch.view.code_panel import CodePanel
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import (
    FAINT,
    INK,
    PAPER,
    Picture,
    Shape,
    Text,
    shorten,
    text_width,
    wrap,
)
from aisearch.view.drawing.svg import FONTS, svg
from aisearch.view.drawing.viewer import LEAST_TYPE, boxed

# With the controls and the sentence, these fill one screen of JupyterLab at 1366×768.
WIDTH, SIDE = 930, 320
PICTURE_SIZE = (WIDTH - SIDE, 430)
COLUMN, LEAST_CODE = 505, 70  # the height of the panels with the code, and of three lines of it
ROW, TYPE = 16.5, 12.5
SENTENCE = 15

# MathJax must leave names such as $x_1$ alone.
PLAIN_TEXT = 'class="tex2jax_ignore mathjax_ignore"'
CARD = f"background:{PAPER};color:{INK};font:{SENTENCE}px/1.3 {FONTS};border-radius:4px"

Row = str | Sequence[str]


class Panel(NamedTuple):
    """A titled list. A row may be several cells: the first is set left, the others right.

    It is always `lines` rows tall, so that nothing jumps; it scrolls to show the first lit row.
    """

    title: Row
    rows: Sequence[Row]
    lines: int
    lit: Collection[int] = ()
    total: int = 0  # how many rows there are, if `rows` is only the first of them


class Frame(NamedTuple):
    """Panels stand beside a picture as wide as `PICTURE_SIZE`, and in a row under a wider one."""

    picture: Picture
    sentence: str = ""
    panels: Sequence[Panel] = ()
    legend: Sequence[theme.Key] = ()
    code: CodePanel | None = None  # it takes the room that the panels leave

    def parts(self) -> list[Picture]:
        """The picture with its legend, then the panels and the code, if there are any."""
        key = theme.legend(self.legend, self.picture.width)
        alt = f"{self.picture.alt} {self.sentence}".strip()
        picture = _joined([self.picture, key], stacked=True)._replace(alt=alt)
        if self._is_narrow:
            width = WIDTH - picture.width
            panels = _joined([panel_picture(each, width) for each in self.panels], stacked=True)
            room = width, max(COLUMN - panels.height, LEAST_CODE)
        else:
            width = (WIDTH - SIDE if self.code else WIDTH) / max(len(self.panels), 1)
            panels = _joined([panel_picture(each, width) for each in self.panels], stacked=False)
            room = WIDTH - panels.width, max(COLUMN - picture.height, panels.height, LEAST_CODE)
        parts = [picture, panels] if self.panels else [picture]
        return [*parts, self.code.draw(*room)] if self.code else parts

    def page(self) -> Picture:
        """Everything as one picture, for a figure."""
        body = self._body(self.parts())
        lines = wrap(self.sentence, body.width - 40, SENTENCE)
        page = captioned(body, lines, max(len(lines), 2) if lines else 0)
        names = tuple((x, y + page.height - body.height, name) for x, y, name in self.picture.names)
        return page._replace(height=page.height + 4, names=names)

    def html(self) -> str:
        """Everything as HTML. It grows to fill a projector, and stacks on a narrow screen.

        The helper's code is there too, hidden until the viewer's tools open it.
        """
        first, *others = parts = self.parts()
        picture = boxed(self.picture._replace(alt=first.alt), zooms=True)
        picture += _legend(tuple(self.legend), first.width)
        drawn = [boxed(part) for part in others]
        if self.code:
            helper = boxed(self.code.draw(others[-1].width, others[-1].height, helper=True))
            drawn[-1] = f'<div class="aisearch-code">{drawn[-1]}</div>'
            drawn[-1] += f'<div class="aisearch-helper" style="display:none">{helper}</div>'
        if self._is_narrow:
            cells = [_cell(picture, first.width)]
            cells += [_cell("".join(drawn), others[0].width)] if others else []
        else:
            cells = [f'<div style="width:100%">{picture}</div>']
            cells += [_cell(markup, part.width) for markup, part in zip(drawn, others)]
        sentence = self.sentence and (
            '<p role="status" style="margin:0;padding:4px 10px 0;min-height:2.6em">'
            f"{escape(self.sentence)}</p>"
        )
        width, height, *_ = self._body(parts)
        widest = f"max({width:g}px,calc((100vh - 330px)*{width / height:.2f}))"
        return (
            f'<div {PLAIN_TEXT} style="{CARD};max-width:{widest}">{sentence}'
            f'<div style="display:flex;flex-wrap:wrap;align-items:start">'
            f"{''.join(cells)}</div></div>"
        )

    @property
    def _is_narrow(self) -> bool:
        return self.picture.width <= PICTURE_SIZE[0]

    def _body(self, parts: list[Picture]) -> Picture:
        rest = _joined(parts[1:], stacked=self._is_narrow)
        return _joined([parts[0], rest], stacked=not self._is_narrow)._replace(alt=parts[0].alt)


Scene = Callable[[int], Frame]  # from a step's number
Views = Mapping[str, Callable[[], Scene]]  # by name, the usual one first; made only when wanted


def captioned(body: Picture, lines: list[str], rows: int, size: float = SENTENCE) -> Picture:
    """The picture under the lines of a sentence, with room for so many `rows` of them."""
    leading = size * 4 / 3
    top = 8 + leading * rows if rows else 0
    words = [
        Text(10, 6 + leading * (n + 0.5), text, size, anchor="start")
        for n, text in enumerate(lines)
    ]
    return Picture(body.width, top + body.height, [*words, body.at(0, top)], body.alt)


def card(text: str) -> str:
    """Text as HTML, on the same paper as a frame."""
    style = f"{CARD};white-space:pre-wrap;padding:4px 10px;max-width:910px"
    return f'<div {PLAIN_TEXT} style="{style}">{escape(text)}</div>'


def _cell(markup: str, width: float) -> str:
    return f'<div style="flex:{width:g} 1 {width * 0.83:g}px;min-width:0">{markup}</div>'


@lru_cache(maxsize=64)
def _legend(keys: tuple[theme.Key, ...], width: float) -> str:
    """Each key by itself, so that they wrap on a narrow screen, and stay when the picture moves."""
    drawn = []
    for key in keys:
        room = theme.key_width(key)
        size = f"width:{100 * room / width:.2f}%;min-width:{room * LEAST_TYPE / 12:.1f}px"
        drawn.append(svg(theme.legend([key], room), size))
    return f'<div style="display:flex;flex-wrap:wrap">{"".join(drawn)}</div>'


def _joined(pictures: Sequence[Picture], stacked: bool) -> Picture:
    """The pictures one under another, or else side by side."""
    shapes: list[Shape] = []
    width = height = 0.0
    for picture in pictures:
        x, y = (0, height) if stacked else (width, 0)
        shapes.append(picture.at(x, y))
        width, height = max(width, x + picture.width), max(height, y + picture.height)
    return Picture(width, height, shapes, "; ".join(picture.alt for picture in pictures))


def panel_picture(panel: Panel, width: float) -> Picture:
    """The panel's title over as many of its rows as fit."""
    left, right = 12, width - 6
    total = max(panel.total, len(panel.rows))
    room = panel.lines if total <= panel.lines else panel.lines - 1
    first = max(0, min(panel.lit, default=0) - room + 1) if total > panel.lines else 0
    table = [[r] if isinstance(r, str) else r for r in [panel.title, *panel.rows[first:][:room]]]
    if total > panel.lines:
        table.append([f"… and {total - len(table) + 1:,} more"])
    columns = [
        max(text_width(row[-c], TYPE, row is table[0]) for row in table if len(row) > c) + 12
        for c in range(1, max(map(len, table)))
    ]
    squeeze = min(1, 0.75 * (right - left) / max(sum(columns), 1))
    shapes: list[Shape] = [theme.rule(left, right, ROW + 1)]
    for number, cells in enumerate(table):
        y, x, is_title = (number + 0.5) * ROW + 2 * (number > 0), right, number == 0
        color = FAINT if number > room else INK
        if 0 < number <= room and first + number - 1 in panel.lit:
            shapes += theme.lit_row(left, right, y, ROW)
        values = []
        for cell, column in zip(cells[:0:-1], columns):
            text = shorten(cell, column * squeeze - 4, TYPE)
            values.append(Text(x, y, text, TYPE, color, "end", is_title))
            x -= column * squeeze
        text = cells[0].lstrip()
        start = left + 5 * (len(cells[0]) - len(text))
        size = max(11, min(TYPE, (x - start) / max(text_width(text, 1, is_title), 1)))
        text = shorten(text, (x - start) / (1.14 if is_title else 1) + 0.1, size)
        shapes += [Text(start, y, text, size, color, "start", is_title), *reversed(values)]
    alt = "; ".join(shape.text for shape in shapes if isinstance(shape, Text))
    return Picture(width, (panel.lines + 1) * ROW + 7, shapes, alt)
