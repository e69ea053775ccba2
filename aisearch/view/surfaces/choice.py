"""Which surface suits a walk through a problem."""

from collections.abc import Collection, Sequence
from itertools import islice

import networkx as nx

from aisearch.model.moves import moves_of
from aisearch.model.problem import Problem, overrides
from aisearch.model.state_space import first_states
from aisearch.model.states import State
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import Size
from aisearch.view.spaces import is_drawable, part_of_space, space_diagram
from aisearch.view.surfaces.floor_plan import FloorPlan, has_floor
from aisearch.view.surfaces.road_map import whole_map
from aisearch.view.surfaces.space_diagram import SpaceDiagram
from aisearch.view.surfaces.surface import Surface

MOST_WALKED, MOST_NEARBY = 200, 10  # states in a diagram of a whole world, and of a part


def plan_of(problem: Problem, states: Collection[State], size: Size) -> Surface | None:
    """The problem's floor plan or road map, if it has one that holds these states."""
    if has_floor(problem, states):
        return FloorPlan(problem, size)
    return whole_map(problem, size, states)


def whole_space(problem: Problem, states: Collection[State], most: int) -> nx.DiGraph | None:
    """The state space, if it is no larger than this and holds these states."""
    space = first_states(problem, most)
    return space if space.graph["complete"] and all(s in space for s in states) else None


def whole_world(
    problem: Problem, states: Collection[State], size: Size, widest: str = "", noted: str = ""
) -> Surface | None:
    """The problem on one page, if it fits. A diagram keeps room for the `widest` note."""
    if plan := plan_of(problem, states, size):
        return plan
    space = whole_space(problem, states, MOST_WALKED)
    if not (space and is_drawable(space)):
        return None
    return SpaceDiagram(space, space_diagram(space, size, dict.fromkeys(space, widest)), noted)


def world_near(
    problem: Problem, walked: Sequence[State], size: Size, widest: str = "", noted: str = ""
) -> SpaceDiagram:
    """A stretch of a walk, and as many of its neighbours as there is room for."""
    moves, states = moves_of(problem), dict.fromkeys(walked)
    leaving = lambda state: () if problem.is_dead(state) else moves(state)
    neighbours = (to for state in walked for _, to, _ in leaving(state) if to not in states)
    for found in islice(neighbours, max(MOST_NEARBY - len(states), 0)):
        states[found] = None
    edges = ((state, action, to) for state in states for action, to, _ in leaving(state))
    space = part_of_space(problem, states, edges)
    part = SpaceDiagram(space, space_diagram(space, size, dict.fromkeys(space, widest)), noted)
    # Every stretch has the same legend, whichever states it holds.
    can_die = overrides(problem, Problem, "is_dead")
    part.marks = ["start", "goal", *theme.used({theme.DEAD: can_die})]
    return part
