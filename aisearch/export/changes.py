"""Frames, stored as what changes: each distinct piece of markup once, and edits."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, pairwise, starmap
from typing import Any

import numpy as np

from aisearch.view.drawing.patches import CLEAR, patches, tones_of
from aisearch.view.drawing.shapes import Group, Image, Outline, Shape, box
from aisearch.view.drawing.viewer import many_names
from aisearch.view.frames import Frame

TAG = re.compile(r"(?=<[^/])|(?<=>)(?!<)")  # before a tag or a text
STROKE = re.compile(r"(?= M )")
WITHIN = re.compile(r"(?= L )|(?<=; )|(?<=], )")  # along a path, a description or a list
LONG, BACKDROP = 400, 10_000  # letters
MOST_TONES, MOST_PATCHES = 12, 20_000

# A frame is a list of edits: a piece's number, or [start, length] to copy from the frame before.
Edit = int | list[int]
Backdrops = dict[object, tuple[Image, np.ndarray]]  # by place: the last whole image, and its tones
_box = lru_cache(MOST_PATCHES)(box)  # most of a step's patches are the last step's


def stored(frames: Iterable[Frame], pieces: dict[str, int]) -> dict[str, Any]:
    """One view, as `player.js` reads it. New pieces of markup are added to `pieces`."""
    sentences, edits, names = [], [], ""
    before: list[int] = []
    backdrops: Backdrops = {}

    @lru_cache(maxsize=1024)
    def numbered(tag: str) -> list[int]:
        """What is large from the very first frame, such as a map's roads, stays in one piece."""
        is_whole = len(tag) > BACKDROP and (not before or tag in pieces)
        return [pieces.setdefault(p, len(pieces)) for p in ([tag] if is_whole else _split(tag))]

    for frame in frames:
        shapes = [_patched(shape, backdrops) for shape in frame.picture.shapes]
        # A screen reader follows a sentence only in an element that stays on the page.
        markup = frame._replace(picture=frame.picture._replace(shapes=shapes), sentence="").html()
        now = list(chain(*map(numbered, TAG.split(markup))))
        sentences.append(frame.sentence)
        edits.append(_difference(before, now))
        names, before = names or many_names(frame.picture), now
    return {"sentences": sentences, "names": names, "edits": edits}


def _split(tag: str) -> Iterator[str]:
    for piece in STROKE.split(tag):
        yield from WITHIN.split(piece) if len(piece) > LONG else [piece]


def _difference(before: list[int], now: list[int]) -> list[Edit]:
    """Copy each run that the frame before has too. Unlike difflib, this takes linear time."""
    starts: dict[tuple[int, ...], int] = {}
    for at, pair in enumerate(pairwise(before)):
        starts.setdefault(pair, at)
    found: list[Edit] = []
    at = 0
    while at < len(now):
        start, length = starts.get(tuple(now[at : at + 2])), 1
        if start is None:
            found.append(now[at])
        else:
            most = min(len(now) - at, len(before) - start)
            while length < most and before[start + length] == now[at + length]:
                length += 1
            found.append([start, length])
        at += length
    return found


def _patched(shape: Shape, backdrops: Backdrops, path: object = ()) -> Shape:
    """An image as an earlier one in its place, under patches where the two differ."""
    if isinstance(shape, Group):
        within = (path, shape.x, shape.y)
        return shape._replace(shapes=tuple(_patched(s, backdrops, within) for s in shape.shapes))
    if not isinstance(shape, Image):
        return shape
    tones = tones_of(shape)
    place = (path, shape[:4], tones.shape)
    backdrop, old = backdrops.setdefault(place, (shape, tones))
    found = patches(shape, np.where(tones == old, CLEAR, tones), MOST_PATCHES)
    if found is None or len(found) > MOST_TONES:
        backdrops[place] = (shape, tones)
        return shape
    over = [Outline(" ".join(starmap(_box, found[color])), color) for color in sorted(found)]
    return Group(0, 0, (backdrop, Group(shape.x, shape.y, tuple(over)))) if over else backdrop
