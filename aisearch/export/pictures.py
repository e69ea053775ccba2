"""Steps as PNG, SVG, TikZ, PDF and GIF."""

import io
from functools import cache, partial
from numbers import Real
from typing import Any

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image as Pillow

from aisearch.export.selection import Capacity, Steps, choose, frames, step_label
from aisearch.support.wording import brief
from aisearch.view.drawing.fonts import SETTINGS, pixels, rendered
from aisearch.view.drawing.shapes import FAINT, Group, Image, Outline, Picture, Shape, Text, wrap
from aisearch.view.drawing.svg import document
from aisearch.view.drawing.tex import tex_file
from aisearch.view.drawing.tikz import POINTS, tikzpicture
from aisearch.view.frames import SENTENCE, WIDTH, captioned
from aisearch.view.sequence import FrameSequence

CAPACITY = Capacity(whole=200, digest=80, most=600)
FOOTER, LARGE_SENTENCE = 16, 24


def png(playable: FrameSequence, step: int = -1, **look: Any) -> bytes:
    # Large type is a small page magnified, so every page is saved at the same width.
    return rendered(_pages(playable, [step], **look), partial(pixels, width=2 * WIDTH))[0]


def svg(playable: FrameSequence, step: int = -1, **look: Any) -> bytes:
    return document(_pages(playable, [step], **look)[0], WIDTH)


def tikz(playable: FrameSequence, step: int = -1, **look: Any) -> bytes:
    (picture,) = _pages(playable, [step], **look)
    paper = f"{picture.width * POINTS + 20:.0f}pt,{picture.height * POINTS + 24:.0f}pt"
    return tex_file(
        rf"\noindent{tikzpicture(picture)}",
        r"The other file needs \usepackage{tikz}.",
        rf"\usepackage[papersize={{{paper}}},margin=9pt]{{geometry}}",
        r"\usepackage{tikz}\pagestyle{empty}",
    )


def pdf(playable: FrameSequence, **options: Any) -> bytes:
    def add(drawn: Figure) -> None:
        for image in drawn.axes[0].images:
            image.set_interpolation("none")  # resampling would lose a large map's thin walls
        book.savefig(drawn)

    pages, file = _pages(playable, **options), io.BytesIO()
    with rc_context(SETTINGS), PdfPages(file, metadata={"CreationDate": None}) as book:
        rendered(pages, add)
    return file.getvalue()


def gif(playable: FrameSequence, seconds: float = 1, **options: Any) -> bytes:
    def read(drawn: Figure) -> Pillow.Image:
        image = Pillow.open(io.BytesIO(pixels(drawn, 1.25 * WIDTH, "tiff"))).convert("RGB")
        return image.quantize(255, Pillow.Quantize.FASTOCTREE)

    if not isinstance(seconds, Real) or not 0.02 <= float(seconds) <= 60:
        raise ValueError(
            f"seconds= is the time for one step, from 0.02 to 60, not {brief(seconds)}."
        )
    images = rendered(_pages(playable, **options), read)
    pauses = [1000 * seconds] * (len(images) - 1) + [3000 * seconds]  # a rest on the outcome
    file = io.BytesIO()
    images[0].save(file, "gif", save_all=True, append_images=images[1:], duration=pauses, loop=0)
    return file.getvalue()


def _pages(
    playable: FrameSequence,
    steps: Steps = None,
    view: str | None = None,
    large: bool = False,
    grey: bool = False,
) -> list[Picture]:
    """Numbered pages of one size, on which the picture stays put however long the sentence is."""
    steps = choose(playable, steps, CAPACITY)
    shown = list(frames(playable, steps, view, large))
    bodies = [frame._replace(sentence="").page() for frame in shown]
    width = max(body.width for body in bodies)
    size = max(SENTENCE, LARGE_SENTENCE * width / WIDTH) if large else SENTENCE
    sentences = [wrap(frame.sentence, width - 20, size) for frame in shown]
    rows = max(map(len, sentences))
    sheets = [captioned(body, lines, rows, size) for body, lines in zip(bodies, sentences)]
    height = max(sheet.height for sheet in sheets) + FOOTER
    pages = []
    for step, sheet, frame in zip(steps, sheets, shown):
        label = Text(width - 8, height - FOOTER + 6, step_label(playable, step), 12, FAINT, "end")
        shapes = [_grey_shape(shape) if grey else shape for shape in (*sheet.shapes, label)]
        pages.append(Picture(width, height, shapes, f"{sheet.alt} {frame.sentence}"))
    return pages


def _grey_shape(shape: Shape) -> Shape:
    match shape:
        case Outline():
            return shape._replace(fill=_grey(shape.fill), stroke=_grey(shape.stroke))
        case Text():
            return shape._replace(color=_grey(shape.color))
        case Group():
            return shape._replace(shapes=tuple(map(_grey_shape, shape.shapes)))
        case Image():
            tones = Pillow.open(io.BytesIO(shape.png)).convert("L").convert("RGB")
            tones.save(file := io.BytesIO(), "png")
            return shape._replace(png=file.getvalue())


@cache
def _grey(color: str) -> str:
    if not color or color == "none":
        return color
    red, green, blue = to_rgb(color)
    return "#" + f"{round(255 * (0.299 * red + 0.587 * green + 0.114 * blue)):02x}" * 3
