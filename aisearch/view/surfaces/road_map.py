"""A graph of any size at its true positions, as thin lines and small dots."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from aisearch.model.game import Game
from aisearch.model.graph import GraphProblem
from aisearch.model.problem import Problem, overrides
from aisearch.model.state_space import first_states
from aisearch.model.states import Drawable, State, looks
from aisearch.view.drawing import theme
from aisearch.view.drawing.pages import above_footnote
from aisearch.view.drawing.shapes import Group, Outline, Picture, Point, Shape, Size, ellipse, path
from aisearch.view.spaces import has_positions, positions
from aisearch.view.surfaces.surface import NO_NOTES, Looks, Notes, Surface, Trails

Numbers = NDArray[np.int64]
MAP_FROM = 120  # states with positions
MOST_SURVEYED = 20_000  # states with positions, of a problem that is not already a graph
ROAD = "#c3c9d2"
MARGIN = 16
BUNDLE = 256  # strokes in an outline: most then stay the same from one step to the next
GOAL = tuple(theme.goal_ring(ellipse(0, 0, radius)) for radius in (7, 3.5))
START = (theme.PLAIN.outline(ellipse(0, 0, 3.5)), *theme.mark("start", 0, 0, 7, 7))
CURRENT = (theme.CURRENT.outline(ellipse(0, 0, 4)),)


class RoadMap(Surface):
    """Places are given by their numbers in `index`, so that NumPy can pick thousands at once."""

    is_coarse = True

    def __init__(
        self, graph: nx.Graph, places: Mapping[State, Point], owner: Any, size: Size, caption: str
    ) -> None:
        self.graph, self.index = graph, {state: number for number, state in enumerate(places)}
        self.remark = f"{caption} No room for names, numbers or arrows.".strip()
        self.size = size = above_footnote(size, self.remark)
        points = np.array(list(places.values()), float) * (1, -1)
        points -= (points.min(0) + points.max(0)) / 2
        scale = min((np.array(size) - 2 * MARGIN) / np.maximum(np.ptp(points, axis=0), 1e-12))
        self._points = points * scale + np.array(size) / 2
        self.at: list[Point] = list(map(tuple, self._points.tolist()))
        names = (str(looks(owner or Drawable(), "label", state))[:60] for state in places)
        self._names = tuple((*at, name) for at, name in zip(self.at, names))
        self._written = list(map(path, self.at))
        spacing = (size[0] * size[1] / len(places)) ** 0.5
        self.pen, self._dot = min(max(spacing / 9, 0.6), 1.6), min(max(spacing / 1.8, 3), 7)
        self._ground = self._streets([(self.index[a], self.index[b]) for a, b in graph.edges()])
        is_problem = isinstance(owner, Problem)
        has_goal = is_problem and overrides(owner, Problem, "is_goal")
        start = self.pin(owner.initial, START) if is_problem else []
        goals = [pin for s in graph if has_goal and owner.is_goal(s) for pin in self.pin(s, GOAL)]
        self._pins, self.marks = goals + start, theme.used({"start": start, "goal": goals})

    def picture(
        self,
        looks: Looks,
        trails: Trails = (),
        current: State = None,
        notes: Notes = NO_NOTES,
        shapes: Iterable[Shape] = (),
    ) -> Picture:
        """No note has room. Any other `shapes` lie on the roads."""
        routes = self.strokes(self.numbers(trail).tolist() for trail in trails if trail)
        lit, here = [Outline(data, "", theme.BLUE, 3) for data in routes], self.pin(current)
        shapes = [*self._ground, *shapes, *self.specks(looks), *lit, *self._pins, *here]
        focus = (here[0].x, here[0].y) if here else None
        return Picture(*self.size, shapes, "Map.", focus, self._names, has_notes=False)

    def specks(self, looks: Looks) -> list[Shape]:
        """A dot for each state, in its look."""
        colored = ((states, self.as_drawn(look).fill) for look, states in looks.items())
        return [dot for states, color in colored for dot in self.dots(self.numbers(states), color)]

    def pin(self, state: State, mark: tuple[Shape, ...] = CURRENT) -> list[Group]:
        """A mark on the state, if the map has it."""
        return [Group(*self.at[self.index[state]], mark, True)] if state in self.index else []

    def numbers(self, states: Iterable[State]) -> Numbers:
        return np.array([self.index[state] for state in states], int)

    def strokes(self, pairs: Iterable[Sequence[int]]) -> NDArray[np.object_]:
        """The path data of each line through some places, for `lines` to choose from."""
        written = self._written
        return np.array(["M " + " L ".join([written[n] for n in pair]) for pair in pairs], object)

    def lines(self, strokes: NDArray[np.object_], chosen: Numbers, color: str) -> list[Shape]:
        """The chosen strokes."""
        chosen = np.flatnonzero(np.bincount(chosen))
        bundles = np.split(strokes[chosen], np.flatnonzero(np.diff(chosen // BUNDLE)) + 1)
        return [Outline(" ".join(each), "", color, 1.3 * self.pen) for each in bundles if len(each)]

    def dots(self, places: Numbers, color: str) -> list[Shape]:
        """Each is a speck drawn with a broad pen, because a pen keeps its size on zooming in."""
        points = self._points[np.flatnonzero(np.bincount(places))].tolist()
        # It slants, since Matplotlib would round a level one to no length, and draw nothing.
        data = " ".join(f"M {x:.1f} {y:.1f} L {x:.1f}5 {y:.1f}5 Z" for x, y in points)
        return [Outline(data, "", color, self._dot)] if data else []

    def _streets(self, roads: list[tuple[int, int]]) -> list[Shape]:
        """Every road once. Joined end to end, they take half the text."""
        exits: list[dict[int, None]] = [{} for _ in self.at]
        for a, b in roads:
            exits[a][b] = exits[b][a] = None
        lonely = np.array([place for place, out in enumerate(exits) if out.keys() <= {place}], int)
        streets = []
        for place, out in enumerate(exits):
            while out:
                streets.append(street := [place])
                while exits[end := street[-1]]:
                    street.append(exits[end].popitem()[0])
                    exits[street[-1]].pop(end, None)
        lines = [Outline(" ".join(self.strokes(streets)), "", ROAD, self.pen)] if streets else []
        return [*lines, *self.dots(lonely, ROAD)]


def road_map(graph: nx.Graph, owner: Any, size: Size, caption: str = "") -> RoadMap | None:
    """The graph as a map, if it is too large for a diagram and every node has a position."""
    places = len(graph) > MAP_FROM and positions(graph, owner)
    return RoadMap(graph, places, owner, size, caption) if places else None


def whole_map(problem: Problem | Game, size: Size, states: Iterable[State] = ()) -> RoadMap | None:
    """The whole problem as a map, if it suits one and has these states."""
    if not has_positions(problem):
        return None
    if isinstance(problem, GraphProblem):
        graph = problem.graph
    elif not (graph := first_states(problem, MOST_SURVEYED)).graph["complete"]:
        return None
    return road_map(graph, problem, size) if all(state in graph for state in states) else None
