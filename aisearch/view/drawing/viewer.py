"""What a browser does with pictures by itself: it scrolls, zooms, pans and follows them."""

import json
from functools import cache
from html import escape
from importlib.resources import files

from aisearch.view.drawing.shapes import Picture, texts
from aisearch.view.drawing.svg import svg

LEAST_TYPE, SMALL_PRINT = 9.05, 11  # pixels: on the screen, and in a picture at its own size
PHONE = 700  # pixels across a screen
FEW_NAMES = 1_000  # a tree has fewer, and its names come and go

TOOLS = """<span class="aisearch-tools">
<label title="Open the helper that the lit line calls"><input type="checkbox" name="helper"
autocomplete="off"> Helper</label>
<button type="button" name="out" class="repeats" aria-label="Zoom out" title="Zoom out">−</button>
<button type="button" name="in" class="repeats" aria-label="Zoom in"
title="Zoom in. Then drag the picture, or press Shift and an arrow key">+</button>
<button type="button" name="follow" title="Keep the current node in view">Follow</button>
{start}</span>"""


@cache
def asset(name: str) -> str:
    """The text of a script or a style sheet, by its path in the package."""
    return files("aisearch").joinpath(name).read_text(encoding="utf-8")


def behaviour(root: str, css: str, js: str) -> str:
    """Markup that brings styles, and runs a script once on the nearest element of class `root`.

    A widget's HTML runs no <script>, and VS Code moves one away before it runs it. Every front end
    fires a style sheet's load event, and does so again whenever a cell scrolls back into view.
    """
    once = f"const root = this.closest('.{root}'); if (!root || root['{root}']) return;"
    script = f"{once} root['{root}'] = true;\n{js}"
    return f'<style onload="{escape(script)}">{css}</style>'


@cache
def tools() -> str:
    """The controls of the picture in the same element of class `aisearch-viewer`."""
    css, js = asset("view/drawing/viewer.css"), asset("view/drawing/viewer.js")
    return TOOLS.format(start=behaviour("aisearch-viewer", css, js))


def scrolling(markup: str, width: float, smallest: float, attributes: str = "") -> str:
    """Markup in a box that scrolls rather than shrink its `smallest` type past reading.

    Only a phone goes by type as small as that on a board's pieces. A larger screen could then not
    show the whole picture, and has the tools to zoom in.
    """
    on_phone, elsewhere = (width * LEAST_TYPE / size for size in (smallest, SMALL_PRINT))
    least = f"{min(on_phone, elsewhere):.0f}px,({PHONE}px - 100vw)*1000,{on_phone:.0f}px"
    return (
        f'<div data-scrolls="" style="overflow-x:auto"{attributes}>'
        f'<div style="min-width:clamp({least})">{markup}</div></div>'
    )


def smallest_type(picture: Picture) -> float:
    """At most the usual small print, so that a box keeps its width as labels come and go."""
    return min([SMALL_PRINT, *texts(picture.shapes).values()])


def boxed(picture: Picture, zooms: bool = False) -> str:
    """The picture as wide as its place. If it `zooms`, it is the one that the `tools` work on."""
    markup, about = svg(picture, "display:block"), ""
    if zooms:
        about = f' data-size="{picture.width:g} {picture.height:g}"'
        if picture.focus:
            about += f' data-focus="{picture.focus[0]:.2f} {picture.focus[1]:.2f}"'
        if 0 < len(picture.names) <= FEW_NAMES:
            markup += _names(picture)
    return scrolling(markup, picture.width, smallest_type(picture), about)


def many_names(picture: Picture) -> str:
    """The names on a large map, which `boxed` leaves out: they are sent once, not at each step."""
    return _names(picture) if len(picture.names) > FEW_NAMES else ""


def _names(picture: Picture) -> str:
    """The names that appear on zooming in. Semicolons let a saved page store only the changes."""
    places = (json.dumps([round(x, 1), round(y, 1), name]) for x, y, name in picture.names)
    text = "; ".join(place.replace(";", "\\u003b") for place in places)
    return f'<span hidden="" data-names="{escape(text)}"></span>'


def zoomable(picture: Picture, stand_in: str = "") -> str:
    """One picture with its own tools. Where no script may run, `stand_in` is all that shows."""
    whole = escape(tools() + boxed(picture, zooms=True) + many_names(picture))
    start = behaviour("aisearch-later", "", "root.innerHTML = root.dataset.markup")
    return (
        f'<div class="aisearch-viewer aisearch-later" data-markup="{whole}" '
        f'style="background:#fff;max-width:{picture.width:g}px">{stand_in}{start}</div>'
    )
