"""The agent's own map: the world's surface, with all that the agent does not know left out."""

import math
from collections.abc import Callable
from functools import cache, lru_cache, partial

from aisearch.model.state_space import Actions
from aisearch.model.states import State
from aisearch.view.drawing import theme
from aisearch.view.drawing.diagram import Diagram
from aisearch.view.drawing.shapes import (
    INK,
    PAPER,
    Outline,
    Picture,
    Point,
    Shape,
    Text,
    arrowhead,
    box,
    line,
    text_width,
)
from aisearch.view.online.replay import OnlineMoment, OnlineReplay
from aisearch.view.surfaces.floor_plan import FloorPlan
from aisearch.view.surfaces.road_map import RoadMap
from aisearch.view.surfaces.space_diagram import SpaceDiagram
from aisearch.view.surfaces.surface import Surface

AGENT = theme.CURRENT._replace(name="agent")
VISITED = theme.EXPANDED._replace(name="visited")
SIGHTED = theme.FRONTIER._replace(name="seen")
UNTRIED = theme.FRONTIER._replace(name="untried action (arrow)", dash=(), width=1)
Mapper = Callable[[OnlineMoment], Picture]


def agents_map(replay: OnlineReplay, world: Surface) -> Mapper:
    """A function that draws what the agent knows at any moment."""
    if isinstance(world, FloorPlan):
        return _on_pixels(replay, world) if world.is_coarse else _on_cells(replay, world)
    if isinstance(world, RoadMap):
        return partial(_on_roads, world)
    assert isinstance(world, SpaceDiagram)
    return _on_diagram(replay, world)


def _on_roads(streets: RoadMap, now: OnlineMoment) -> Picture:
    specks = streets.specks({VISITED: now.visited, SIGHTED: now.sighted})
    (agent,) = streets.pin(now.stand.state)
    return Picture(*streets.size, [*specks, agent], focus=(agent.x, agent.y))


def _on_pixels(replay: OnlineReplay, floor: FloorPlan) -> Mapper:
    reveal = floor.revealer(replay.visited.order, VISITED.fill)

    def draw(now: OnlineMoment) -> Picture:
        shapes = [reveal(replay.visited.count(now.step)), *floor.lattice, *_marks(floor, now)]
        here = now.stand.state
        return Picture(*floor.size, [*shapes, floor.pin(here)], focus=floor.at(here))

    return draw


def _on_cells(replay: OnlineReplay, floor: FloorPlan) -> Mapper:
    """The cells that the agent has stood in or seen, and the walls that it has met."""
    # Each frame draws the same few pieces again.
    square, arrow, closed_sides = cache(floor.square), cache(floor.arrow), cache(floor.closed_sides)
    note = lru_cache(4096)(partial(_note, floor))

    def draw(now: OnlineMoment) -> Picture:
        here, visited, sighted = now.stand.state, now.visited, now.sighted
        shapes = [*floor.lattice, Outline(" ".join(map(square, visited)), VISITED.fill, PAPER)]
        shapes.append(Outline(square(here), AGENT.fill))
        shapes += [SIGHTED.outline(square(room, 0.8)) for room in sighted]
        shapes += floor.wall(side for room in visited for side in closed_sides(room).values())
        changed = now.changed(replay.noted)
        for room in visited + sighted if floor.cell >= 20 else ():
            if text := now.note(room):
                shapes += note(room, text, room in changed, PAPER if room == here else INK)
        untried = [arrow(room, a, 0.5, 0.17) for room in visited for a in now.untried(room)]
        shapes += [UNTRIED.outline(" ".join(filter(None, untried)))] if any(untried) else []
        return Picture(*floor.size, shapes + _marks(floor, now), focus=floor.at(here))

    return draw


def _marks(floor: FloorPlan, now: OnlineMoment) -> list[Shape]:
    """The start, and the goals that the agent has found."""
    goals = (goal for goal in floor.problem.goals if now.replay.visited.has(goal, now.step))
    return floor.start_and_goals(*goals)


def _note(floor: FloorPlan, room: State, text: str, is_lit: bool, ink: str) -> list[Shape]:
    """A number in the middle of a cell, clear of the arrows at its sides."""
    size = min(18, max(0.36 * floor.cell, 10), 0.8 * floor.cell / text_width(text, 1, True))
    (x, y), width = floor.at(room), text_width(text, size, True) + 3
    if not is_lit:
        return [Text(x, y, text, size, ink)]
    patch = Outline(box(x - width / 2, y - 0.6 * size, width, 1.2 * size, 3), theme.HIGHLIGHT)
    return [patch, Text(x, y, text, size, bold=True)]


def _on_diagram(replay: OnlineReplay, world: SpaceDiagram) -> Mapper:
    """The states that the agent knows, the moves that it has made, and a stub for the rest."""
    space, diagram = world.space, world.diagram
    stub, head = cache(partial(_stub, diagram)), cache(partial(_head, diagram))

    def draw(now: OnlineMoment) -> Picture:
        visited = [state for state in space if replay.visited.has(state, now.step)]
        looks = {state: SIGHTED for state in space if replay.sighted.has(state, now.step)}
        looks |= {state: theme.DEAD if state in world.dead else VISITED for state in visited}
        looks[now.stand.state] = AGENT
        known, arrows = [], []
        for state in visited:
            untried = now.untried(state)
            for _, result, action in space.edges(state, data="action"):
                actions = action if isinstance(action, Actions) else [action]
                if any(replay.tried.has((state, each), now.step) for each in actions):
                    known.append((state, result))
                    arrows += head(state, result)
                if any(each in untried for each in actions):
                    arrows += stub(state, result)
        notes = {state: f"{replay.noted}={note}" for state in looks if (note := now.note(state))}
        shapes = diagram.shapes(looks, notes=notes, shown=looks, shown_edges=known)
        return diagram.picture(arrows + shapes, "", now.stand.state, looks)

    return draw


def _stub(diagram: Diagram, tail: State, head: State) -> list[Shape]:
    ends = _leaving(diagram, tail, head, 15)
    tip = UNTRIED.outline(arrowhead(*ends, 0.75 * math.dist(*ends)))
    return [Outline(line(ends), "", UNTRIED.stroke), tip]


def _head(diagram: Diagram, tail: State, head: State) -> list[Shape]:
    """An arrowhead on a two-way line: the agent knows only the way that it has gone."""
    if (edge := diagram.edges.get((tail, head))) and edge.arrow:
        return []
    tip, behind = _leaving(diagram, head, tail, 8)
    return [Outline(arrowhead(behind, tip, math.dist(behind, tip)), theme.PLAIN.stroke)]


def _leaving(diagram: Diagram, tail: State, head: State, pixels: float) -> tuple[Point, Point]:
    """Where an edge leaves `tail`, and a point so far on. It may be drawn from either end."""
    start, control, _ = diagram.routes.get((tail, head)) or diagram.routes[head, tail][::-1]
    (x, y), angle = start, math.atan2(control[1] - start[1], control[0] - start[0])
    reach = pixels / 2 if diagram.detail == "dot" else pixels
    return start, (x + reach * math.cos(angle), y + reach * math.sin(angle))
