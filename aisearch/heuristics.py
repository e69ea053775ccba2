"""The course's heuristics. Each takes a problem, and returns a function of its states.

ai.astar(puzzle, h=ai.heuristics.misplaced(puzzle))
"""

import math
from collections.abc import Callable, Iterable
from operator import ne

import networkx as nx

from aisearch.model.grid import Grid
from aisearch.model.heuristic import Heuristic, safe_scale, scaled
from aisearch.model.moves import actions_of, require
from aisearch.model.problem import Problem
from aisearch.model.state_space import LIMIT, state_space
from aisearch.model.states import State, looks
from aisearch.problems.romania import Romania
from aisearch.problems.sliding import SlidingPuzzle
from aisearch.support.numbers import plain
from aisearch.support.wording import brief

__all__ = [
    "manhattan",
    "misplaced",
    "octile",
    "pattern_database",
    "straight_line",
    "tile_score",
    "warnsdorff",
]


def misplaced(puzzle: SlidingPuzzle) -> Heuristic:
    """How many tiles are out of place. The blank is no tile."""
    _require("misplaced", puzzle, SlidingPuzzle)
    return _made("misplaced", puzzle, _out_of_place(puzzle))


def tile_score(puzzle: SlidingPuzzle) -> Heuristic:
    """Tiles in place minus tiles out of place. Higher is better: give a search its negation."""
    _require("tile_score", puzzle, SlidingPuzzle)
    tiles, out_of_place = len(puzzle.goal) - 1, _out_of_place(puzzle)

    def tile_score(state: State) -> float:
        return tiles - 2 * out_of_place(state)

    return tile_score


def manhattan(problem: SlidingPuzzle | Grid) -> Heuristic:
    """Rows plus columns: between each tile and its place, or from a grid's cell to a goal.

    On a grid with diagonal moves it overestimates.
    """
    _require("manhattan", problem, SlidingPuzzle, Grid)
    if isinstance(problem, Grid):
        return _on_map("manhattan", problem, lambda dx, dy: dx + dy)
    return _made("manhattan", problem, lambda state: SlidingPuzzle.h(problem, state))


def octile(grid: Grid) -> Heuristic:
    """The way to a goal in eight directions if there were no walls: diagonally, then straight."""
    _require("octile", grid, Grid)
    return _on_map("octile", grid, lambda dx, dy: abs(dx - dy) + math.sqrt(2) * min(dx, dy))


def straight_line(problem: Problem) -> Heuristic:
    """The distance to a goal as the crow flies, in a problem with `goals` and a `position`."""
    _require("straight_line", problem, Problem)
    if not isinstance(problem, Romania):
        return _on_map("straight_line", problem, math.hypot)
    # The book's table, for its map is only a sketch.
    return _made("straight_line", problem, lambda state: Romania.h(problem, state))


def warnsdorff(problem: Problem) -> Heuristic:
    """How many moves lead on from a state. A knight that goes where there are fewest rarely fails.

    It orders moves for `backtracking`, and is no estimate of cost.
    """
    _require("warnsdorff", problem, Problem)

    def warnsdorff(state: State) -> int:
        return len(list(actions_of(problem, state)))

    return warnsdorff


def pattern_database(
    puzzle: SlidingPuzzle, tiles: Iterable[int], *, additive: bool = False
) -> Heuristic:
    """The fewest moves that bring `tiles` and the blank home, when all other tiles look alike.

    If `additive`, only moves of those tiles count, so the databases of disjoint sets may be added.
    """
    _require("pattern_database", puzzle, SlidingPuzzle)
    kept = _pattern(puzzle, tiles)
    masks = [tile if tile in kept or tile == 0 else -1 for tile in range(len(puzzle.goal))]

    def pattern(state: State) -> tuple[int, ...]:
        return tuple(map(masks.__getitem__, state))

    def cost(state: State, next_state: State, edge: object) -> int:
        return state[next_state.index(0)] in kept if additive else 1

    # Every move can be undone, so the distance from the goal is also the distance to it.
    space = state_space(SlidingPuzzle(puzzle.goal, puzzle.goal, width=puzzle.width), key=pattern)
    distances = nx.single_source_dijkstra_path_length(space, puzzle.goal, weight=cost)
    table = {pattern(state): distance for state, distance in distances.items()}
    name = f"pattern {' '.join(map(str, sorted(kept)))}"
    return _made(name, puzzle, lambda state: table.get(pattern(state), math.inf))


def _out_of_place(puzzle: SlidingPuzzle) -> Heuristic:
    goal, blank = puzzle.goal, puzzle.goal.index(0)
    return lambda state: sum(map(ne, state, goal)) - (state[blank] != 0)


def _pattern(puzzle: SlidingPuzzle, tiles: Iterable[int]) -> set[int]:
    size = len(puzzle.goal)
    given = list(tiles) if isinstance(tiles, Iterable) else []
    if not given or any(tile not in range(size) for tile in given):
        raise ValueError(f"tiles={brief(tiles)} must list tiles from 1 to {size - 1}, like [1, 2].")
    kept = set(given) - {0}
    entries = min(math.perm(size, len(kept) + 1), math.factorial(size) // 2)
    if entries > LIMIT:
        raise ValueError(
            f"A pattern of {len(kept)} tiles has {entries:,} entries, over the limit of {LIMIT:,}. "
            "Use fewer tiles, and add up several databases made with additive=True."
        )
    return kept


def _on_map(name: str, problem: Problem, distance: Callable[[float, float], float]) -> Heuristic:
    """The `distance` to the nearest goal; on a grid, as if all ground were the cheapest kind."""

    def position(state: State) -> tuple[float, float]:
        place = looks(problem, "position", state)
        if place is None:
            raise ValueError(
                f"{name} needs to know where {brief(state)} lies. "
                "Give the problem a `position(state)` method, or the graph's nodes a pos=(x, y)."
            )
        return plain(place[0]), plain(place[1])

    if not hasattr(problem, "goals"):
        raise ValueError(f"{name} needs a `goals` attribute that lists the goal states. Add one.")
    goals = [position(goal) for goal in problem.goals]
    rate = min(problem.costs.values()) if isinstance(problem, Grid) else 1

    def h(state: State) -> float:
        x, y = position(state)
        return rate * min(distance(abs(x - gx), abs(y - gy)) for gx, gy in goals)

    return _made(name, problem, h)


def _made(name: str, problem: Problem, h: Heuristic) -> Heuristic:
    """The heuristic under its name, scaled down if a subclass has made the moves cheaper."""
    h = scaled(h, safe_scale(problem, h))
    h.__name__ = name  # which menus and tables show
    return h


def _require(name: str, problem: object, *kinds: type) -> None:
    if not isinstance(problem, kinds):
        wanted = " or a ".join(kind.__name__ for kind in kinds)
        raise TypeError(
            f"{name} takes a {wanted}, not {brief(problem)}, and returns the heuristic for it. "
            f"Write h=ai.heuristics.{name}(problem)."
        )
    require(problem)
