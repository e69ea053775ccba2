"""A picture as a Matplotlib figure."""

import io
import warnings
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as Label
from PIL import Image as Pillow

from aisearch.support.reruns import replace_earlier_run
from aisearch.view.drawing.shapes import (
    BASELINE,
    PAPER,
    Image,
    Outline,
    Picture,
    Text,
    pieces,
    ungrouped,
)
from aisearch.view.drawing.viewer import scrolling, smallest_type, zoomable

DPI = 96  # a pixel of a picture is a pixel of a page
STILL_DPI = 132
FONT = "DejaVu Sans"
CODES = dict(zip("MLQCZ", (Path.MOVETO, Path.LINETO, Path.CURVE3, Path.CURVE4, Path.CLOSEPOLY)))
ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


class Drawing(Figure):
    """A figure that shows itself in a notebook. pyplot does not hold it, so it cannot leak."""

    alt = ""
    values = ""  # of a chart: part of its text alternative, but too long for its `repr`
    picture: Picture | None = None

    def __init__(self, width: float, height: float, **options: Any) -> None:
        super().__init__((width / DPI, height / DPI), DPI, facecolor=PAPER, **options)
        FigureCanvasAgg(self)

    def __repr__(self) -> str:
        return f"<{self.alt}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        replace_earlier_run()
        png, about = _still(self), {"width": round(self.get_figwidth() * DPI), "alt": self.alt}
        # JupyterLab gives a bare PNG no text alternative.
        data = {"text/html": image_tag(self, png), "image/png": png, "text/plain": repr(self)}
        return data, {"image/png": about, "vscode_altText": self.alt}


def figure(picture: Picture, ax: Axes | None = None, fonts: Sequence[str] = (FONT,)) -> Figure:
    """The picture on a figure of its own, or on the given axes. Later `fonts` are fallbacks."""
    if ax is None:
        drawing = Drawing(picture.width, picture.height)
        drawing.alt, drawing.picture = picture.alt, picture
        ax = drawing.add_axes((0, 0, 1, 1))
    ax.set(xlim=(0, picture.width), ylim=(picture.height, 0), aspect="equal")
    ax.set_axis_off()
    room = ax.get_window_extent()
    points = min(room.width / picture.width, room.height / picture.height) * 72 / ax.figure.dpi
    _paint(ax, picture, points, fonts)
    return ax.figure.figure


def _still(drawn: Figure) -> str:
    """The figure as a small PNG, in base 64."""
    with warnings.catch_warnings():
        # The live picture has the browser's fonts; a box in its stand-in is not worth a warning.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        drawn.savefig(full := io.BytesIO(), format="png", dpi=STILL_DPI)
    image = Pillow.open(full).convert("RGB").quantize(256, Pillow.Quantize.FASTOCTREE)
    image.save(small := io.BytesIO(), "png")
    return b64encode(small.getvalue()).decode()


def image_tag(drawn: Figure, png: str = "") -> str:
    """HTML that shows the figure, or its `png`. A map too large to read can be zoomed."""
    alt = f"{drawn.alt} {drawn.values}".strip() if isinstance(drawn, Drawing) else "A figure"
    width = round(drawn.get_figwidth() * DPI)
    source = f"data:image/png;base64,{png or _still(drawn)}"
    tag = f'<img alt="{escape(alt)}" width="{width}" style="max-width:100%" src="{source}">'
    if not (picture := getattr(drawn, "picture", None)):
        points = [float(label.get_fontsize()) for label in drawn.findobj(Label) if label.get_text()]
        return scrolling(tag, width, min(points, default=12) * DPI / 72)
    if picture.names:
        return zoomable(picture, tag)
    return scrolling(tag, width, smallest_type(picture))


def _paint(ax: Axes, picture: Picture, points: float, fonts: Sequence[str]) -> None:
    """Add an artist for each shape. One pixel of the picture is `points` points."""
    for shape, dx, dy in ungrouped(picture.shapes):
        match shape:
            case Outline(path, fill, stroke, width, dash):
                patch = PathPatch(
                    _path(path, dx, dy),
                    facecolor=fill or "none",
                    edgecolor=stroke or "none",
                    linewidth=width * points if stroke else 0,
                    linestyle=(0, [length / width for length in dash]) if dash else "solid",
                    joinstyle="round",
                    # Matplotlib takes a closed speck for an open line, and would show none of it.
                    capstyle="round" if path.endswith("Z") and not dash else "butt",
                    zorder=1,
                )
                ax.add_artist(patch)
            case Text(x, y, text, size, color, anchor, bold):
                ax.text(
                    x + dx,
                    y + dy + BASELINE * size,
                    text,
                    fontsize=size * points,
                    fontfamily=list(fonts),
                    fontweight="bold" if bold else "normal",
                    color=color,
                    horizontalalignment=ALIGNMENTS[anchor],
                    parse_math=False,
                    usetex=False,
                    zorder=1,
                )
            case Image(x, y, width, height, png):
                extent = (x + dx, x + dx + width, y + dy + height, y + dy)
                pixels = Pillow.open(io.BytesIO(png))
                smoothing = "nearest" if width >= pixels.width else "hanning"
                ax.imshow(pixels, extent=extent, interpolation=smoothing, zorder=0)


def _path(data: str, dx: float, dy: float) -> Path:
    vertices, codes = [], []
    for letter, points in pieces(data or "M 0 0", dx, dy):
        for point in points or [(0, 0)]:  # closing a path takes a vertex too, which is ignored
            vertices.append(point)
            codes.append(CODES[letter])
    return Path(vertices, codes)
