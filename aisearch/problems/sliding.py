"""The 8-puzzle and its relatives."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import permutations
from operator import getitem, itemgetter

from aisearch.model.grid import OPPOSITE, STRAIGHT
from aisearch.model.heuristic import built_in
from aisearch.model.moves import Move
from aisearch.model.problem import RULES, Problem, overrides
from aisearch.model.states import Action, Board, Cell, State
from aisearch.support.wording import require_whole

Tiles = tuple[int, ...]
BLANK = Cell(fill="#555b66")


class SlidingPuzzle(Problem):
    """Slide tiles until they read as `goal`, by default 1, 2, …, 0. An action moves the blank.

    A state is the tiles row by row, 0 for the blank. A board that is not square needs `width=`.
    """

    known_finite = True

    def __init__(
        self,
        start: Sequence[int] | str,
        goal: Sequence[int] | str | None = None,
        *,
        width: int | None = None,
    ) -> None:
        self.initial = _tiles("start", start)
        size = len(self.initial)
        self.goal = (*range(1, size), 0) if goal is None else _tiles("goal", goal)
        if len(self.goal) != size:
            raise ValueError(f"The start has {size} tiles but the goal has {len(self.goal)}.")
        self.width = require_whole("width", math.isqrt(size) if width is None else width, least=1)
        if size % self.width or (width is None and self.width**2 != size):
            raise ValueError(f"{size} tiles do not fill the board. Pass a width= that divides it.")
        self.goals = [self.goal]
        places = {divmod(index, self.width): index for index in range(size)}
        self._slides = [
            {
                action: _swap(size, places[row, column], places[row + down, column + right])
                for action, (right, down) in STRAIGHT.items()
                if (row + down, column + right) in places
            }
            for row, column in places
        ]
        self._swaps = [tuple(slides.items()) for slides in self._slides]
        homes = [self.goal.index(tile) for tile in range(size)]
        self._distances = [
            [0, *(self._apart(index, home) for home in homes[1:])] for index in range(size)
        ]

    def actions(self, state: State) -> list[str]:
        return list(self._slides[state.index(0)])

    def result(self, state: State, action: Action) -> Tiles:
        return self._slides[state.index(0)][action](state)

    def is_goal(self, state: State) -> bool:
        return state == self.goal

    @built_in
    def h(self, state: State) -> float:
        """Manhattan distance: the rows and columns between each tile and its place."""
        return sum(map(getitem, self._distances, state))

    def predecessors(self, state: State) -> list[tuple[Action, State]]:
        return [(OPPOSITE[action], earlier) for action, earlier, _ in self.quick_moves(state)]

    def is_solvable(self) -> bool:
        """Whether the goal can be reached, decided without searching."""
        if self.width in (1, len(self.goal)):  # in a single file, tiles cannot pass each other
            return [t for t in self.initial if t] == [t for t in self.goal if t]
        # A move is one swap and takes the blank one square, so the two counts share a parity.
        homes = [self.goal.index(tile) for tile in self.initial]
        swaps = sum(a > b for index, a in enumerate(homes) for b in homes[index:])
        return swaps % 2 == self._apart(self.initial.index(0), self.goal.index(0)) % 2

    def label(self, state: State) -> str:
        between = "" if len(state) <= 10 else " "
        return "/".join(between.join(map(str, row)) for row in self._rows(state))

    def picture(self, state: State) -> Board:
        return Board([[tile or BLANK for tile in row] for row in self._rows(state)])

    def quick_moves(self, state: State) -> list[Move]:
        moves: list[Move] = []
        for action, swap in self._swaps[state.index(0)]:
            moves.append((action, swap(state), 1))
        return moves

    def states_to_test_h(self) -> Iterable[State] | None:
        """Every board if they are few; otherwise, each tile on each side of each blank."""
        if not overrides(self, SlidingPuzzle, *RULES):
            return ()
        size = len(self.goal)
        if size <= 6:
            return permutations(range(size))
        if overrides(self, SlidingPuzzle, "is_goal") or size > 100:
            return None
        turns = [(*range(first, size), *range(1, first)) for first in range(1, size)]
        return [self.initial, *((*t[:at], 0, *t[at:]) for t in turns for at in range(size))]

    def why_unsolvable(self, exhaustive: bool) -> str:
        can_find_out = exhaustive and len(self.goal) <= 9  # and it is instructive to watch
        changed = overrides(self, SlidingPuzzle, "actions", "result", "is_goal")
        if can_find_out or changed or self.is_solvable():
            return ""
        return "The puzzle is unsolvable: no sequence of slides turns this board into the goal."

    def _rows(self, state: State) -> list[Tiles]:
        return [state[i : i + self.width] for i in range(0, len(state), self.width)]

    def _apart(self, a: int, b: int) -> int:
        return abs(a // self.width - b // self.width) + abs(a % self.width - b % self.width)


def _swap(size: int, a: int, b: int) -> Callable[[Tiles], Tiles]:
    """A function that gives a board with the tiles at two places exchanged."""
    order = list(range(size))
    order[a], order[b] = b, a
    return itemgetter(*order)


def _tiles(role: str, given: Sequence[int] | str) -> Tiles:
    """Tiles from numbers, or from text such as "827340516" or "1 2 3 0"."""
    items: Sequence[int | str] = given
    if isinstance(given, str):
        words = given.replace(",", " ").replace("/", " ").split()
        items = "".join(words) if len("".join(words)) <= 10 else words
    try:
        tiles = tuple(int(str(item)) for item in items)
    except (TypeError, ValueError):
        raise ValueError(f"The {role} must be a flat tuple of tiles, like (1, 2, 3, 0).") from None
    if not 2 <= len(tiles) <= 400:
        raise ValueError(f"The {role} has {len(tiles)} tiles. Give 2 to 400, the blank included.")
    if absent := set(range(len(tiles))) - set(tiles):
        repeated = [tile for tile in tiles if tiles.count(tile) > 1]
        extra = f" and has {repeated[0]} repeated" if repeated else ""
        raise ValueError(
            f"The {role} is missing tile {min(absent)}{extra}. "
            f"Use each of 0 (the blank) to {len(tiles) - 1} once."
        )
    return tiles
