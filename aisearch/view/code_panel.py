"""The panel that shows an algorithm's own code, lit at the line that took a step."""

from functools import lru_cache
from typing import NamedTuple, Protocol

from aisearch.engine.steps import Place
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import (
    FAINT,
    INK,
    Outline,
    Picture,
    Shape,
    Text,
    box,
    shorten,
    text_width,
)
from aisearch.view.source import Listing, listing_at

TYPE, INDENT = 11.5, 2.75  # the size of the text, and the width of one space before a line
ROOMY, TIGHT, HEADING = 15.5, 12.5, 20  # heights of a line and of the heading
COLUMN, SHARED = 300, 15  # a wide panel has columns at least so wide, which share their margins


class CodePanel(Protocol):
    """What a frame shows in the room for code."""

    def draw(self, width: float, height: float, helper: bool = False) -> Picture: ...


class Code(NamedTuple):
    """Where a run stands in its code."""

    place: Place
    is_lit: bool = True  # no line takes the last step
    ran: frozenset[int] | None = None  # in a student's code, the lines that ran in this step

    def draw(self, width: float, height: float, helper: bool = False) -> Picture:
        """The function, or the helper behind its lit line, in so much room."""
        # Equal code may come from two cells, so the cache must know the file.
        return _draw(self, self.place.code.co_filename, width, height, helper)


class _Row(NamedTuple):
    text: str
    indent: float = 0
    is_comment: bool = True
    is_lit: bool = False
    line: int = 0  # on the first of its rows


@lru_cache(maxsize=256)
def _draw(code: Code, file: str, width: float, height: float, helper: bool) -> Picture:
    is_numbered = code.ran is not None
    columns, per_column = max(int(width // COLUMN), 1), max(int((height - HEADING) / TIGHT), 1)
    stride = (width - SHARED) / columns
    left, right = 40 if is_numbered else 12, stride + SHARED - 4
    heading, rows = _text(code, helper, right - left, columns * per_column)
    title = shorten(heading, (width - 4 - left - 34 * is_numbered) / 1.14, 12)
    pitch = min(ROOMY, (height - HEADING - 1) / max(min(len(rows), per_column), 1))
    marks: list[Shape] = [theme.rule(12, width - 4, HEADING - 2.5)]  # under every row's text
    texts = [Text(12, 8, title, 12, INK, "start", bold=True)]
    for number, row in enumerate(rows):
        column, place = divmod(number, per_column)
        x, y = column * stride, HEADING + (place + 0.5) * pitch
        if row.is_lit:
            marks += theme.lit_row(x + 12, x + right - 12 * (column < columns - 1), y, pitch)
        elif row.line in (code.ran or ()) and not helper:
            marks.append(Outline(box(x + 6, y - pitch / 2, 3, pitch), theme.ORANGE))
        if is_numbered and row.line:
            texts.append(Text(x + left - 8, y, str(row.line), 10.5, FAINT, "end"))
        color = FAINT if row.is_comment else INK
        texts.append(Text(x + left + row.indent, y, row.text, TYPE, color, "start"))
    lit = " ".join(row.text for row in rows if row.is_lit)
    alt = f"Code of {heading}" + (f", at: {lit}" if lit else "")
    return Picture(width, height, [*marks, *texts], alt)


def _text(code: Code, helper: bool, width: float, room: int) -> tuple[str, list[_Row]]:
    """The heading, and at most `room` rows."""
    place = code.place
    if not (listing := listing_at(place.code, place.line)):
        return place.code.co_name, [_Row("# Python has not kept this code's text.")]
    has_helper = helper and code.is_lit and place.helper is not place.code
    if not (has_helper and (called := listing_at(place.helper, place.helper_line))):
        rows = _rows(listing, place.line if code.is_lit else -1, width)
        return listing.heading, _window(rows, room)
    owner, heading = place.helper.co_qualname.partition(".")[0], called.heading
    call = shorten(f"# called by: {listing.lines.get(place.line, '').strip()}", width, TYPE)
    rows = [_Row(call), *_window(_rows(called, place.helper_line, width), room - 1)]
    return heading if heading.startswith(f"{owner}(") else f"{owner}.{heading}", rows


def _rows(listing: Listing, line: int, width: float) -> list[_Row]:
    """The lines, each broken where it is too long."""
    lit, rows = listing.statement_at(line), []
    width *= 0.97  # hinting widens small type
    for number, text in listing.lines.items():
        indent = min(INDENT * (len(text) - len(text.lstrip())), width / 2)
        text, hang, is_comment = text.strip(), 0, False
        is_lit = number in lit and not text.startswith("#")
        while text:
            is_comment = is_comment or text.startswith("#")
            end = _break(text, width - indent - hang)
            shown = text[:end].rstrip()
            rows.append(_Row(shown, indent + hang, is_comment, is_lit, 0 if hang else number))
            text, hang = text[end:].lstrip(), 20
    return rows


def _break(text: str, width: float) -> int:
    """How much of the text goes on one row: up to its comment, a space or a bracket."""
    if text_width(text, TYPE) <= width:
        return len(text)
    most = len(shorten(text, width, TYPE))
    ends = text.rfind("  #", 1, most + 2), text.rfind(" ", 1, most), text.rfind("(", 1, most)
    return next((end + 1 for end in ends if end > 0), most)


def _window(rows: list[_Row], room: int) -> list[_Row]:
    """As many rows as fit. A loop comes last in its function, so pages count from the end."""
    if len(rows) <= room:
        return rows
    lit = next((number for number, row in enumerate(rows) if row.is_lit), len(rows) - 1)
    more, start = _Row("…"), len(rows) - room + 1
    if lit >= start:
        return [more, *rows[start:]]
    page = max(room - 2, 1)
    start -= page * ((start - lit - 1) // page + 1)
    return [more, *rows[start : start + page], more] if start > 1 else [*rows[: room - 1], more]
