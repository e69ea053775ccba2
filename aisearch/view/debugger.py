"""A student's function in the player: its picture, and beside that its code and its variables."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from aisearch.observe.variables import Call, Snapshot
from aisearch.view.code_panel import Code
from aisearch.view.drawing.shapes import FAINT, Outline, Picture, Shape, Text, box
from aisearch.view.drawing.theme import ORANGE
from aisearch.view.frames import Frame, Scene, Views
from aisearch.view.source import listing_at
from aisearch.view.variables import variables_panel

BESIDE_CODE = (490, 450)  # the size of the picture


class CodeAndVariables(NamedTuple):
    """Takes the place of `Code` in a frame."""

    now: Snapshot
    before: Sequence[Call]  # as they were at the step before
    lines: int  # of the longest function in the run, so that nothing jumps

    def draw(self, width: float, height: float, helper: bool = False) -> Picture:
        """The code above the variables."""
        top = min(30 + 15 * self.lines, 0.6 * height)
        code = Code(self.now.place, ran=self.now.ran).draw(width, top, helper)
        below = variables_panel(self.now.calls, self.before, width, height - top - 8)
        key: list[Shape] = [
            Outline(box(width - 60, 2, 3, 12), ORANGE),
            Text(width - 8, 8, "just ran", 11.5, FAINT, "end"),
        ]
        shapes: list[Shape] = [code.at(0, 0), *key * (not helper), below.at(0, top + 8)]
        return Picture(width, height, shapes, f"{code.alt}. {below.alt}")


def code_by_step(snapshots: Sequence[Snapshot | None]) -> Callable[[int], CodeAndVariables | None]:
    """What to show at each step. Steps that share a snapshot show the same changes."""
    places = {each.place.code: each.place.line for each in snapshots[:5000] if each}
    listings = filter(None, map(listing_at, places, places.values()))
    lines = max((len(listing.lines) for listing in listings), default=1)

    def code_at(step: int) -> CodeAndVariables | None:
        if not (now := snapshots[step]):
            return None
        # The end differs little from the step before it, so it shows that step's changes too.
        step -= step == len(snapshots) - 1
        earlier = filter(None, reversed(snapshots[max(step - 49, 0) : max(step, 0)]))
        before = next((each.calls for each in earlier if each.calls is not now.calls), ())
        return CodeAndVariables(now, before, lines)

    return code_at


def reframed(views: Views, change: Callable[[Frame], Frame]) -> Views:
    """The views with a change made to every frame."""

    def scene(make: Callable[[], Scene]) -> Scene:
        usual = make()
        return lambda step: change(usual(step))

    return {view: partial(scene, make) for view, make in views.items()}
