"""The picture of an online agent: the world as it is, and the part that the agent knows."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from aisearch.support.wording import count, number
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import FAINT, Picture, Shape, Size, Text
from aisearch.view.frames import WIDTH, Frame
from aisearch.view.moments import Painter
from aisearch.view.online.agents_map import AGENT, SIGHTED, UNTRIED, VISITED, agents_map
from aisearch.view.online.replay import OnlineMoment, OnlineReplay
from aisearch.view.surfaces.choice import whole_world, world_near
from aisearch.view.surfaces.floor_plan import FloorPlan
from aisearch.view.surfaces.space_diagram import SpaceDiagram
from aisearch.view.surfaces.surface import TRAIL, Surface

PAIR = (WIDTH, 305)  # two pictures, over a row of panels
UNKNOWN = theme.UNSEEN._replace(name="unknown")
HEADING = 22
STRETCH = 5  # moves on one page of a world that is too large to draw whole


def pictures(replay: OnlineReplay, size: Size, sides: Sequence[str]) -> Painter:
    """A function that draws the "world", the "agent"'s map, or both, with their legend."""
    width = size[0] / len(sides)
    world_at = _worlds(replay, (width - 8 * (len(sides) - 1), size[1] - HEADING))
    map_on = lru_cache(maxsize=8)(partial(agents_map, replay))
    has_map, sights = "agent" in sides, bool(replay.sighted.order)
    keys = {
        AGENT: True,
        TRAIL: "world" in sides,
        VISITED: has_map,
        SIGHTED: has_map and sights,
        UNTRIED: has_map and not sights and not world_at(0).is_coarse,
        UNKNOWN: has_map and isinstance(world_at(0), FloorPlan),  # the others leave it out
    }

    def paint(now: OnlineMoment) -> Frame:
        world = world_at(now.step // STRETCH)
        truth = lambda: world.picture({}, [now.trail], now.stand.state)
        drawn = [truth() if side == "world" else map_on(world)(now) for side in sides]
        shapes: list[Shape] = []
        for column, side in enumerate(sides):
            title, aside = _heading(now, side, world, brief=width < 400)
            left = column * width
            shapes += [
                Text(left + 10, 10, title, 13, anchor="start", bold=True),
                Text(left + width - 14, 10, aside, 12, FAINT, "end"),
                drawn[column].at(left, HEADING),
            ]
        first = drawn[0]
        alt = " ".join(f"{': '.join(_heading(now, side, world))}." for side in sides)
        focus = first.focus and (first.focus[0], first.focus[1] + HEADING)
        names = tuple((x, y + HEADING, name) for x, y, name in first.names)
        picture = Picture(size[0], HEADING + first.height, shapes, alt, focus, names, first.short)
        return world.frame(picture, (look for look, is_used in keys.items() if is_used))

    return paint


def _heading(now: OnlineMoment, side: str, world: Surface, brief: bool = False) -> tuple[str, str]:
    replay = now.replay
    if side == "agent":
        has_numbers = replay.noted and not brief and not world.is_coarse
        numbers = f"; numbers are {replay.noted}" if has_numbers else ""
        return "The agent's map", f"{replay.visited.count(now.step):,} visited{numbers}"
    trial = f"trial {now.trial}, " if replay.starts[1:] else ""
    cost = number(replay.spent[now.step] - replay.spent[now.began])
    is_part = isinstance(world, SpaceDiagram) and not world.space.graph["complete"]
    title = "The world, near the agent" if is_part and not brief else "The world"
    return title, f"{trial}{count(now.step - now.began, 'move')}, cost {cost}"


def _worlds(replay: OnlineReplay, size: Size) -> Callable[[int], Surface]:
    """The world on each page of the walk: the same on all, unless it is too large for one."""
    states, widest = [*replay.visited.order, *replay.sighted.order], replay.widest_note()
    if whole := whole_world(replay.problem, states, size, widest, replay.noted):
        return lambda page: whole

    @lru_cache(maxsize=8)
    def part(page: int) -> Surface:
        stands = replay.stands[max(page * STRETCH - 1, 0) : (page + 1) * STRETCH]
        walked = [stand.state for stand in stands]
        return world_near(replay.problem, walked, size, widest, replay.noted)

    return part
