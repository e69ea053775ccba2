"""One node as it is drawn: a shape around a label or a board."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from aisearch.model.states import Board, Cell, Drawable, State, looks
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import (
    FAINT,
    FONT,
    INK,
    PAPER,
    Outline,
    Shape,
    Size,
    Text,
    box,
    ellipse,
    line,
    rgb,
    shorten,
    tag,
    text_width,
)

WIDEST_LABEL = 150
PAD = 4
NOTE = 12  # the size of a note
# How much larger than its contents a shape must be, across and down.
SWELL = {"circle": (1.2, 1.2), "up": (1.7, 1.55), "down": (1.7, 1.55)}


class Glyph(NamedTuple):
    """A node's contents and marks. With neither label nor board it is a dot."""

    label: str = ""
    board: Board | None = None
    shape: str = "box"  # or "square", "circle", or a triangle: "up", "down"
    start: bool = False
    goal: bool = False
    dead: bool = False
    note: str = ""  # small text, inside a box and under other shapes; it keeps this much room

    def size(self, scale: float = 1) -> Size:
        """The width and height of the shape."""
        if self.board:
            width, height = board_size(self.board)
        elif self.label:
            width, height = max(min(text_width(self.label), WIDEST_LABEL) + 3, FONT), FONT
        else:
            width = height = 2
        if self.shape == "box":
            note_width, note_height = self._note_size()
            width, height = max(width, note_width), height + note_height
        across, down = SWELL.get(self.shape, (1, 1))
        return (width + 2 * PAD) * across * scale, (height + 2 * PAD) * down * scale

    def hanging_note(self, scale: float) -> Size:
        """The room for a note under the shape. A box has its note inside."""
        width, height = self._note_size() if self.shape != "box" else (0, 0)
        return width * scale, height * scale + 2 * bool(height)

    def _note_size(self) -> Size:
        lines = self.note.splitlines()
        return max((text_width(text, NOTE) + 2 for text in lines), default=0), len(lines) * FONT

    def shapes(
        self, x: float, y: float, look: theme.Look, scale: float = 1, **shown: str
    ) -> list[Shape]:
        """The node, centred on (x, y). `label=` and `note=` are shown in place of its own."""
        width, height = self.size(scale)
        label = shown.get("label", self.label)
        note = self.note and shown.get("note", self.note)  # with none, it has no room for one
        shapes: list[Shape] = []
        if self.goal:
            shapes.append(theme.goal_ring(self.outline(x, y, width + 8, height + 8)))
        shapes.append(look.outline(self.outline(x, y, width, height)))
        inside = y + {"up": 0.17, "down": -0.17}.get(self.shape, 0) * height
        note_top = y + height / 2 + 4 * self.goal + 2
        if self.shape == "box":
            room = self._note_size()[1] * scale
            inside -= room / 2 if note else 0
            note_top = y + height / 2 - (PAD - 1) * scale - room
        if self.board:
            shapes += board_shapes(self.board, x, inside, scale, look.ink)
        elif self.label:
            shapes.append(Text(x, inside, shorten(label, WIDEST_LABEL), FONT * scale, look.ink))
        for row, text in enumerate(note.splitlines()):
            line_y = note_top + (row + 0.5) * FONT * scale
            if self.shape == "box":
                shapes.append(Text(x, line_y, text, NOTE * scale, look.ink))
            else:
                shapes += tag(x, line_y, text, NOTE * scale)
        if self.start:
            shapes += theme.mark("start", x - 4 * self.goal, y, width, height)
        if self.dead:
            shapes += theme.mark("dead", x, y, width, height)
        return shapes

    def outline(self, x: float, y: float, width: float, height: float) -> str:
        left, right, top, bottom = x - width / 2, x + width / 2, y - height / 2, y + height / 2
        if self.shape == "up":
            return line([(x, top), (right, bottom), (left, bottom)], closed=True)
        if self.shape == "down":
            return line([(left, top), (right, top), (x, bottom)], closed=True)
        if self.shape == "circle":
            return ellipse(x, y, width / 2, height / 2)
        return box(left, top, width, height, 7 if self.shape == "box" else 0)


def glyph_of(thing: Drawable, state: State) -> Glyph:
    """A state as its problem or game says that it looks, with no marks."""
    drawn = looks(thing, "picture", state)
    board = drawn if drawn is None or isinstance(drawn, Board) else Board(drawn)
    return Glyph(str(looks(thing, "label", state)) or '""', board)


def board_size(board: Board) -> Size:
    """The width and height at scale 1, with the caption."""
    side = _cell_side(board)
    width = max(side * max(map(len, board.rows), default=0), text_width(board.caption, 12.5))
    return width, side * len(board.rows) + (14 if board.caption else 0)


def board_shapes(board: Board, x: float, y: float, scale: float, ink: str = INK) -> list[Shape]:
    """A board centred on (x, y). Cells of one colour share an outline, to keep pages small."""
    side = _cell_side(board) * scale
    left = x - side * max(map(len, board.rows), default=0) / 2
    top = y - board_size(board)[1] * scale / 2
    squares, discs = defaultdict(list), defaultdict(list)
    texts: list[Shape] = []
    # Numbers are all of one size, so that a small one does not look the more important.
    longest_number = max(filter(str.isdigit, _texts(board)), key=len, default="")
    for row, values in enumerate(board.rows):
        for column, value in enumerate(values):
            if value is None:
                continue
            cell = value if isinstance(value, Cell) else Cell(str(value))
            cx, cy = left + (column + 0.5) * side, top + (row + 0.5) * side
            squares[cell.fill].append(box(cx - side / 2, cy - side / 2, side, side))
            if cell.disc:
                discs[cell.disc].append(ellipse(cx, cy, side * 0.4))
            if cell.text.strip():
                room = side * (0.72 if cell.disc else 1)
                fitted = longest_number if cell.text.isdigit() else cell.text
                size = min(0.86 * room, 0.82 * room / text_width(fitted, 1))
                texts.append(Text(cx, cy, cell.text, size, ink_on(cell.disc or cell.fill)))
    rule = FAINT if board.ruled else ""
    shapes: list[Shape] = [Outline(" ".join(p), fill, rule, 0.7) for fill, p in squares.items()]
    shapes += [Outline(" ".join(paths), fill, INK, 0.6) for fill, paths in discs.items()]
    if board.caption:
        below = top + side * len(board.rows) + 8.5 * scale
        texts.append(Text(x, below, board.caption, min(12.5 * scale, 20), ink))
    return shapes + texts


def _cell_side(board: Board) -> float:
    """Cells with text need more room than cells of plain colour."""
    return (8, 14, 19)[min(max(map(len, _texts(board)), default=0), 2)]


def _texts(board: Board) -> Iterator[str]:
    cells = (cell for row in board.rows for cell in row if cell is not None)
    return (cell.text if isinstance(cell, Cell) else str(cell) for cell in cells)


def ink_on(fill: str) -> str:
    red, green, blue = rgb(fill or PAPER)
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 127.5 else PAPER
