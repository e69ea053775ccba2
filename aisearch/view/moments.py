"""From a replay of a run to its views: the part that paths, local and online search share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from aisearch.engine.paths.node import Node
from aisearch.engine.recording import Recording
from aisearch.model.heuristic import Heuristic
from aisearch.model.states import State
from aisearch.view.drawing.shapes import Picture
from aisearch.view.frames import Frame, Panel, Scene, Views

Painter = Callable[[Any], Frame]  # from a moment of the replay, its picture and legend


def views_of(
    trace: Recording,
    moment_at: Callable[[int], Any],
    layouts: Mapping[str, Callable[[], Painter]],
    panels: Callable[[Any, Picture], list[Panel]],
) -> Views:
    """Each view is laid out once, and then paints any moment, with its sentence and panels."""

    def scene(lay_out: Callable[[], Painter]) -> Scene:
        paint = lay_out()

        def frame(step: int) -> Frame:
            drawn = paint(moment := moment_at(step))
            return drawn._replace(sentence=trace.say(step), panels=panels(moment, drawn.picture))

        return frame

    return {view: partial(scene, lay_out) for view, lay_out in layouts.items()}


def known_values(h: Heuristic, states: Iterable[State]) -> dict[State, float]:
    """Each state's h. A table of them need not have a state that the search never meets."""
    values = {}
    for state in states:
        with suppress(ValueError):
            values[state] = h(state)
    return values


def ancestry(node: Node | None) -> Iterator[Node]:
    """The node, its parent, and so on: for a path that may be far too long to list."""
    while node:
        yield node
        node = node.parent
