"""What is on a paper, in whichever format it is written."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from aisearch.view.drawing.shapes import Picture

TAGS = {"bold": "<p><strong>{}</strong></p>", "bullet": "<ul><li>{}</li></ul>"}
# HTML's signs, and those by which a platform finds formulas, links, files and blanks in a text.
SIGNS = re.compile(r"""[&<>"'$\\@_\[\]{}]""")


class Paragraph(NamedTuple):
    """Text that is always shown as typed. "room" is a note over empty space to write in."""

    text: str
    style: Literal["title", "heading", "bold", "body", "bullet", "note", "room"] = "body"


class Blank(NamedTuple):
    """Ruled lines to write on, after a label."""

    label: str
    lines: int = 1


Rows = list[list[str]]  # a table, whose first row is its headings
Block = Paragraph | Picture | Blank | Rows


class Document(NamedTuple):
    """Each section begins a page. The `title` is the file's, and stands at the foot of a page."""

    title: str
    sections: Sequence[Sequence[Block]]


def as_html(blocks: Sequence[Paragraph | Picture], markup: Callable[[Picture], str]) -> str:
    """The blocks for a notebook or a quiz, each of which has its own `markup` for a picture."""
    parts = (
        markup(block)
        if isinstance(block, Picture)
        else TAGS.get(block.style, "<p>{}</p>").format(as_typed(block.text))
        for block in blocks
    )
    return "".join(parts).replace("</ul><ul>", "")


def as_typed(text: str) -> str:
    return SIGNS.sub(lambda sign: f"&#{ord(sign[0])};", text)
