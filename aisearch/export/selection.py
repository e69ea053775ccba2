"""Which steps go into a file, and their frames."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from numbers import Integral
from typing import NamedTuple

from aisearch.support.progress import progress
from aisearch.support.wording import brief, require_whole
from aisearch.view.drawing.shapes import Outline, Picture, texts
from aisearch.view.frames import WIDTH, Frame, Scene
from aisearch.view.sequence import FrameSequence

Steps = int | slice | Iterable[int] | None
ZOOMS = (1.5, 1.35, 1.2, 1)
SLIDE = 523  # the height of a 16:9 slide as wide as a frame
MARGINS = 82  # for the sentence, the legend and the step's number


class Capacity(NamedTuple):
    """How many steps a kind of file holds."""

    whole: int  # a run this long is saved whole
    digest: int  # a longer one is cut down to this, unless steps= says otherwise
    most: int


def choose(playable: FrameSequence, steps: Steps, room: Capacity) -> Sequence[int]:
    """The steps to save. A number stands for so many, spread over the run."""
    length = len(playable)
    chosen: Sequence[int]
    if steps is None and length <= room.whole:
        chosen = range(length)
    elif steps is None:
        chosen = _spread(playable, room.digest, least=10)
        warnings.warn(
            f"The run has {length:,} steps, so the file shows {len(chosen):,} of them, from the "
            "first to the last. Choose how many, or which, with steps=.",
            stacklevel=6,
        )
    elif isinstance(steps, slice):
        chosen = range(length)[steps]
    elif isinstance(steps, Iterable):
        chosen = [_index(length, step) for step in islice(steps, room.most + 1)]
    else:
        chosen = _spread(playable, require_whole("steps", steps, least=1), least=steps)
    if not 1 <= len(chosen) <= room.most:
        raise ValueError(f"This kind of file holds from 1 to {room.most:,} steps. Change steps=.")
    return chosen


def _spread(playable: FrameSequence, amount: int, least: int) -> list[int]:
    """So many steps, from the first to the last: milestones, if there are more than `least`."""
    steps: Sequence[int] = [0, *playable.milestones(), len(playable) - 1]
    if len(steps) <= least:
        steps = range(len(playable))
    gaps = min(amount, len(steps)) - 1
    return [steps[index * (len(steps) - 1) // gaps] for index in range(gaps)] + [steps[-1]]


def step_label(playable: FrameSequence, step: int) -> str:
    return f"Step {step:,} of {len(playable) - 1:,}"


def _index(length: int, step: int) -> int:
    """A step's number, counted from the end if it is negative."""
    if not isinstance(step, Integral) or not -length <= int(step) < length:
        raise ValueError(f"There is no step {brief(step)}. Choose from 0 to {length - 1}.")
    return int(step) % length


def frames(
    playable: FrameSequence, steps: Sequence[int], view: str | None, large: bool
) -> Iterator[Frame]:
    """The frames of these steps, with a progress bar if they take a while."""
    enlarged = _large(playable, view) if large else None
    with progress("Saving", "steps", len(steps)) as report:
        for done, step in enumerate(steps, start=1):
            if enlarged:
                yield enlarged(step)._replace(panels=(), code=None)
            else:
                yield playable.frame(step, view)
            report(done)


def _large(playable: FrameSequence, view: str | None) -> Scene | None:
    """The picture alone, on the smallest page on which it is still clear, to be magnified."""
    probes = range(len(playable) - 1, -1, -max(len(playable) // 3, 1))
    usual = [playable.frame(step, view).picture for step in probes]
    best, largest = None, 0.0
    for zoom in ZOOMS:
        views = playable.make_views((WIDTH / zoom, SLIDE / zoom - MARGINS))
        if not (make := views.get(view or next(iter(playable.views)))):
            continue  # a view may need more room than this
        scene = make()
        shown = [scene(step).picture for step in probes]
        if shown[0][:2] == usual[0][:2]:
            continue  # it has only one size
        sizes = [points for picture in shown for points in texts(picture.shapes).values()]
        smallest = zoom * min(sizes, default=1)
        if smallest > largest and all(map(_as_clear, shown, usual)):
            best, largest = scene, smallest
    return best


def _as_clear(new: Picture, old: Picture) -> bool:
    """Whether no text is lost, and no more edges have to bend round a node."""

    def bends(picture: Picture) -> int:
        lines = (s for s in picture.shapes if isinstance(s, Outline) and not s.fill)
        return sum(" Q " in line.path and not line.path.endswith("Z") for line in lines)

    return texts(new.shapes).keys() >= texts(old.shapes).keys() and bends(new) <= bends(old)
