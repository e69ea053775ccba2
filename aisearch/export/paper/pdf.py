"""A paper as a PDF of A4 pages."""

import io
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages

from aisearch.export.paper.document import Blank, Block, Document, Paragraph, Rows
from aisearch.view.drawing.figures import figure
from aisearch.view.drawing.fonts import fonts_for
from aisearch.view.drawing.shapes import (
    FAINT,
    INK,
    Outline,
    Picture,
    Shape,
    Text,
    line,
    shorten,
    text_width,
    wrap,
)

WIDE, HIGH = 793.7, 1122.5  # A4, in pixels
LEFT, TOP, BOTTOM = 64, 56, 1000  # the text and the footer stay on US Letter too
ACROSS = WIDE - 2 * LEFT
TALLEST, LEAST_ROOM, RULED = 440, 110, 32  # a picture; room for working; a line to write on
BODY, SMALL, LEADING = 13, 11.5, 1.4
RULE = "#b8bec7"
STYLES = {  # the size, whether it is bold, and the gap above
    "title": (20, True, 0),
    "heading": (15, True, 14),
    "bold": (BODY, True, 10),
    "body": (BODY, False, 10),
    "bullet": (BODY, False, 3),
    "note": (SMALL, False, 2),
    "room": (SMALL, False, 2),
}


@dataclass
class Page:
    shapes: list[Shape] = field(default_factory=list)
    # Each with its left, bottom, width and height, as shares of the page.
    pictures: list[tuple[Picture, tuple[float, float, float, float]]] = field(default_factory=list)


def pdf(document: Document) -> bytes:
    """The file. It has no date, so the same paper gives the same bytes."""
    pages, file = Pages(document).pages, io.BytesIO()
    texts = [Picture(WIDE, HIGH, page.shapes) for page in pages]
    pictures = [picture for page in pages for picture, _ in page.pictures]
    about = {"Title": document.title, "CreationDate": None}
    with fonts_for(texts + pictures) as fonts, PdfPages(file, metadata=about) as out:
        # Type 3 fonts are far quicker to embed, but before 3.11 they kept α only as a drawing.
        if matplotlib.__version_info__ >= (3, 11):
            matplotlib.rcParams["pdf.fonttype"] = 3
        for page, text in zip(pages, texts):
            drawn = figure(text, fonts=fonts)
            for picture, place in page.pictures:
                figure(picture, drawn.add_axes(place), fonts)
            out.savefig(drawn)
    return file.getvalue()


class Pages:
    """A document laid out on pages, each of which fills from the top down."""

    def __init__(self, document: Document) -> None:
        self.pages: list[Page] = []
        for section in document.sections:
            self._new_page()
            for block in section:
                self._add(block)
        title = shorten(document.title, ACROSS - 110, SMALL)
        for number, page in enumerate(self.pages, 1) if len(self.pages) > 1 else ():
            y, place = BOTTOM + 22, f"Page {number} of {len(self.pages)}"
            page.shapes.append(Text(LEFT, y, title, SMALL, FAINT, "start"))
            page.shapes.append(Text(LEFT + ACROSS, y, place, SMALL, FAINT, "end"))

    def _add(self, block: Block) -> None:
        match block:
            case Paragraph(text, style):
                self._paragraph(text, style)
            case Picture():
                self._picture(block)
            case Blank(label, lines):
                self._make_room(lines * RULED + 8)
                self._text(0, self.y + RULED - BODY * LEADING, label, BODY, bold=True)
                for row in range(lines):
                    self.y += RULED
                    self._rule(0 if row else text_width(f"{label} ", BODY, True), ACROSS, FAINT)
                self.y += 8
            case list(cells):
                self._table(cells)

    def _paragraph(self, text: str, style: str) -> None:
        (size, bold, gap), indent = STYLES[style], 16 if style == "bullet" else 0
        lines = wrap(text, (ACROSS - indent) / (1.14 if bold else 1), size)
        self._make_room(
            LEAST_ROOM if style == "room" else gap + min(len(lines), 4) * size * LEADING
        )
        self.y += gap
        if style == "bullet":
            self._text(0, self.y, "•", size)
        color = FAINT if size == SMALL else INK
        for words in lines:
            self._make_room(size * LEADING)
            self._text(indent, self.y, words, size, bold=bold, color=color)
            self.y += size * LEADING

    def _picture(self, picture: Picture) -> None:
        scale = min(1.05, ACROSS / picture.width, TALLEST / picture.height)
        width, height = picture.width * scale, picture.height * scale
        self._make_room(height + 10)
        self.y += height + 10
        place = (0.5 - width / WIDE / 2, 1 - self.y / HIGH, width / WIDE, height / HIGH)
        self.pages[-1].pictures.append((picture, place))
        self.y += 8

    def _table(self, rows: Rows) -> None:
        """If the columns are too wide, the widest wrap. Every page has the headings."""
        widths = [
            18 + max(text_width(head, SMALL, True), *(text_width(cell, SMALL) for cell in cells))
            for head, *cells in zip(*rows)
        ]
        widest = ACROSS
        while sum(min(width, widest) for width in widths) > ACROSS:
            widest -= 2
        widths = [min(width, widest) for width in widths]
        heads, *body = [[wrap(c, w - 17, SMALL) for c, w in zip(row, widths)] for row in rows]
        height = lambda row: max(map(len, row)) * SMALL * LEADING + 6
        self.y += 8
        self._make_room(sum(map(height, [heads, *body[:1]])))
        for row in body:
            is_first = self._make_room(height(row)) or row is body[0]
            for cells in [heads, row] if is_first else [row]:
                for x, lines in zip(accumulate([0, *widths]), cells):
                    for n, text in enumerate(lines):
                        y = self.y + 3 + n * SMALL * LEADING
                        self._text(x, y, text, SMALL, bold=cells is heads)
                self.y += height(cells)
                self._rule(0, sum(widths), INK if cells is heads else RULE)

    def _new_page(self) -> None:
        self.pages.append(Page())
        self.y: float = TOP

    def _make_room(self, height: float) -> bool:
        """Turn the page if there is less room than this, and say whether it was turned."""
        if is_full := self.y + height > BOTTOM:
            self._new_page()
        return is_full

    def _rule(self, start: float, end: float, color: str) -> None:
        ends = [(LEFT + start, self.y), (LEFT + end, self.y)]
        self.pages[-1].shapes.append(Outline(line(ends), "", color, 0.7))

    def _text(self, x: float, y: float, text: str, size: float, **style: Any) -> None:
        """One line, with its top at y, and x from the left margin."""
        middle = y + 0.5 * size * LEADING
        self.pages[-1].shapes.append(Text(LEFT + x, middle, text, size, anchor="start", **style))
