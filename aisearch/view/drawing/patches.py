"""An image as rectangles of one colour each, for a file that cannot hold its pixels."""

import io
from collections import defaultdict

import numpy as np
from PIL import Image as Pillow

from aisearch.view.drawing.shapes import Image

CLEAR = -1  # the tone of a pixel that needs no patch
Rectangle = tuple[float, float, float, float]  # its left, top, width and height


def tones_of(image: Image) -> np.ndarray:
    """Each pixel's colour as one number, such as 0x0072B2."""
    red, green, blue = np.asarray(Pillow.open(io.BytesIO(image.png)), np.int32).transpose(2, 0, 1)
    return red << 16 | green << 8 | blue


def patches(image: Image, tones: np.ndarray, most: int) -> dict[str, list[Rectangle]] | None:
    """By colour, what paints these tones, from the image's corner; or `None` if over `most`."""
    across, down = image.width / tones.shape[1], image.height / tones.shape[0]
    # Rows that are alike make one band, and each run of one tone along a band is a patch.
    tops = np.flatnonzero(np.diff(tones, axis=0, prepend=CLEAR).any(axis=1))
    bands, heights = tones[tops], np.diff(tops, append=len(tones))
    edges = np.diff(bands, prepend=CLEAR, append=CLEAR) != 0
    rows, firsts = np.nonzero(edges[:, :-1] & (bands != CLEAR))
    _, lasts = np.nonzero(edges[:, 1:] & (bands != CLEAR))
    if len(rows) > most:
        return None
    boxes = np.column_stack([firsts, tops[rows], lasts + 1 - firsts, heights[rows]])
    found = defaultdict(list)
    for tone, (x, y, width, height) in zip(bands[rows, firsts].tolist(), boxes.tolist()):
        found[f"#{tone:06x}"].append((x * across, y * down, width * across, height * down))
    return found
