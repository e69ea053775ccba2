"""A picture as SVG for a page: sharp at any size, and quick enough to redraw at every step."""

import re
from base64 import b64encode
from functools import lru_cache
from html import escape

from aisearch.view.drawing.shapes import (
    BASELINE,
    PAPER,
    Group,
    Image,
    Outline,
    Picture,
    Shape,
    Text,
    box,
)

FONTS = "'DejaVu Sans',Verdana,sans-serif"
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def svg(picture: Picture, style: str = "") -> str:
    """The picture as one element. It has no ids or classes, so two in a page cannot interfere."""
    return (
        f'<svg viewBox="0 0 {picture.width:g} {picture.height:g}" role="img" '
        f'aria-label="{escape(picture.alt)}" font-family="{FONTS}" stroke-linejoin="round" '
        f'style="{style}">{"".join(map(element, picture.shapes))}</svg>'
    )


def document(picture: Picture, width: float) -> bytes:
    """The picture on white paper, as a file of this width."""
    paper = Outline(box(0, 0, picture.width, picture.height), PAPER)
    start = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" '
    start += f'height="{picture.height * width / picture.width:.0f}"'
    text = svg(picture._replace(shapes=[paper, *picture.shapes])).replace("<svg", start, 1)
    return NOT_XML.sub(" ", text).encode(errors="replace")


def element(shape: Shape) -> str:
    """One shape as SVG."""
    match shape:
        case Text():
            return _text(shape)
        case Outline(path, fill, stroke, width, dash):
            pen = f' stroke="{escape(stroke)}" stroke-width="{width:g}"' if stroke else ""
            dashes = f' stroke-dasharray="{" ".join(map(str, dash))}"' if dash else ""
            return f'<path d="{path}" fill="{escape(fill) or "none"}"{pen}{dashes}/>'
        case Image(x, y, width, height, png):
            # Shrinking without smoothing would drop whole rows of pixels, such as thin walls.
            rendering = "pixelated" if width >= int.from_bytes(png[16:20]) else "auto"
            return (
                f'<image x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
                f'preserveAspectRatio="none" style="image-rendering:{rendering}" '
                f'href="data:image/png;base64,{b64encode(png).decode()}"/>'
            )
        case Group(x, y, shapes, is_pin):
            pin, inner = ' class="pin"' if is_pin else "", "".join(map(element, shapes))
            return f'<g transform="translate({x:.1f} {y:.1f})"{pin}>{inner}</g>'


@lru_cache(maxsize=2048)  # most of a step's text is the last step's
def _text(shape: Text) -> str:
    x, y, text, size, color, anchor, bold = shape
    weight = ' font-weight="bold"' if bold else ""
    spaces = ' style="white-space:pre"' if "  " in text else ""
    return (
        f'<text x="{x:.1f}" y="{y + BASELINE * size:.1f}" font-size="{size:.3g}" '
        f'fill="{escape(color)}" text-anchor="{anchor}"{weight}{spaces}>'
        f"{escape(text, quote=False)}</text>"
    )
