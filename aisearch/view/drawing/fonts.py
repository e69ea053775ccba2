"""Fonts for a saved file, which cannot borrow a browser's for letters that ours lacks."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont, fontManager, get_font

from aisearch.support.progress import progress
from aisearch.support.wording import brief
from aisearch.view.drawing.figures import FONT, figure
from aisearch.view.drawing.shapes import Picture, texts

SETTINGS: Any = {
    "pdf.fonttype": 42,
    "image.composite_image": False,
    "savefig.bbox": None,
    "savefig.transparent": False,
}
Saved = TypeVar("Saved")


def rendered(pictures: list[Picture], save: Callable[[Figure], Saved]) -> list[Saved]:
    """What `save` makes of each picture's figure, with a progress bar if they take a while."""
    saved = []
    with fonts_for(pictures) as fonts, progress("Drawing", "pages", len(pictures)) as report:
        for picture in pictures:
            saved.append(save(figure(picture, fonts=fonts)))
            report(len(saved))
    return saved


def pixels(drawn: Figure, width: float, kind: str = "png") -> bytes:
    """The figure as an image file, so many pixels across."""
    drawn.savefig(file := io.BytesIO(), format=kind, dpi=width / drawn.get_figwidth())
    return file.getvalue()


@contextmanager
def fonts_for(pictures: list[Picture]) -> Iterator[list[str]]:
    """Fonts that cover the text, and settings that keep it text whatever the user's own are."""
    letters = {c for picture in pictures for text in texts(picture.shapes) for c in text}
    missing = {ord(c) for c in letters if c.isprintable()} - _covered(findfont(FONT))
    fonts = [FONT]
    for entry in sorted(fontManager.ttflist, key=lambda e: (e.name, e.fname)) if missing else ():
        if not entry.name.startswith("Last Resort") and (found := missing & _covered(entry.fname)):
            fonts.append(entry.name)
            missing -= found
    if missing:
        warnings.warn(
            f"No installed font has {brief(''.join(map(chr, sorted(missing))))}, so boxes are "
            "drawn instead. Install one, or save as .svg or .html.",
            stacklevel=8,
        )
    with matplotlib.rc_context(SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield fonts


def _covered(font_file: str) -> set[int]:
    try:
        return set(get_font(font_file).get_charmap())
    except (OSError, RuntimeError):  # a font that has been removed, or that FreeType cannot read
        return set()
