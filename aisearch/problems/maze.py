"""A maze whose walls stand between its cells."""

import random
from collections.abc import Container, Sequence
from itertools import product
from typing import Self

from aisearch.model.grid import OPPOSITE, checked_order
from aisearch.model.heuristic import built_in
from aisearch.model.problem import RULES, Problem, overrides
from aisearch.model.states import Action, State
from aisearch.support.wording import require_whole

Room = tuple[int, int]
Door = tuple[Room, Room]  # one can walk from the first to the second

STEPS = {"Left": (-1, 0), "Up": (0, 1), "Down": (0, -1), "Right": (1, 0)}
MOST_CELLS = 250_000
TEXTBOOK = """
+---+---+---+
|       | G |
+---+   +   +
|   |   |   |
+   +   +   +
| S         |
+---+---+---+
"""


class Maze(Problem):
    """A maze drawn in text. By default, the 3×3 one from Russell and Norvig.

    Corners are `+`, and walls `-` and `|`. In place of a wall, `<`, `>`, `^` or `v` is a one-way
    door. `S` is the start, and each `G` a goal. A state is (x, y), from (1, 1) at the bottom left.
    """

    def __init__(self, text: str = TEXTBOOK, *, order: Sequence[str] = tuple(STEPS)) -> None:
        self.order = checked_order(order)
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        corners = _corners(lines)
        self.width, self.height = len(corners) - 1, len(lines) // 2
        _checked_size(self.width, self.height)
        self.doors: set[Door] = set()
        marked: dict[str, list[Room]] = {"": [], "S": [], "G": []}
        for y in range(1, self.height + 1):
            row = 2 * (self.height - y) + 1
            for x, (left, right) in enumerate(zip(corners, corners[1:]), start=1):
                marked[_mark(lines, row, left + 1, right, ["", "S", "G"])].append((x, y))
                if x < self.width:
                    mark = _mark(lines, row, right, right + 1, ["", "|", "<", ">"])
                    self._join((x, y), (x + 1, y), mark)
                if y < self.height:
                    mark = _mark(lines, row - 1, left + 1, right, ["", "-", "^", "v"])
                    self._join((x, y), (x, y + 1), mark)
        if len(marked["S"]) != 1:
            raise ValueError(f"The maze needs one start, S, but has {len(marked['S'])}.")
        self.initial, self.goals = marked["S"][0], marked["G"]

    @classmethod
    def random(
        cls, width: int, height: int, *, seed: int | None = None, loops: int = 0, one_way: int = 0
    ) -> Self:
        """A maze from the bottom left to the top right, with one route between any two cells.

        Then `loops` more walls are removed, and `one_way` doors are made to open one way only.
        """
        width, height = _checked_size(width, height)
        require_whole("loops", loops)
        require_whole("one_way", one_way)
        chance = random.Random(seed)
        opened, walls = _carve(width, height, chance)
        opened += chance.sample(walls, min(loops, len(walls)))
        chance.shuffle(opened)
        # A one-way door keeps the direction in which it was carved, so the goal stays in reach.
        doors = {*opened, *((b, a) for a, b in opened[one_way:])}
        return cls(_drawing(width, height, doors, (1, 1), [(width, height)]))

    @classmethod
    def comb(cls, size: int = 6) -> Self:
        """The goal is two moves from the start, and Online DFS walks nearly everywhere first."""
        size = require_whole("size", size, least=2)
        _checked_size(size, size)
        opened = [((x, 1), (x + 1, 1)) for x in range(1, size)]
        opened += [((x, y), (x, y + 1)) for x in range(1, size + 1) for y in range(1, size)]
        doors = {*opened, *((b, a) for a, b in opened)}
        return cls(_drawing(size, size, doors, (size - 1, 1), [(size, 2)]))

    def actions(self, state: State) -> list[str]:
        return [action for action in self.order if (state, _next(state, action)) in self.doors]

    def result(self, state: State, action: Action) -> Room:
        return _next(state, action)

    def is_goal(self, state: State) -> bool:
        return state in self.goals

    @built_in
    def h(self, state: State) -> float:
        """The moves to the nearest goal, if there were no walls."""
        return min((abs(state[0] - x) + abs(state[1] - y) for x, y in self.goals), default=0)

    def predecessors(self, state: State) -> list[tuple[Action, State]]:
        around = [(action, _next(state, OPPOSITE[action])) for action in self.order]
        return [(action, room) for action, room in around if (room, state) in self.doors]

    def label(self, state: State) -> str:
        return f"({state[0]},{state[1]})"

    def position(self, state: State) -> tuple[float, float]:
        return state

    def __str__(self) -> str:
        return _drawing(self.width, self.height, self.doors, self.initial, self.goals)

    def list_rooms(self) -> list[Room]:
        return list(product(range(1, self.width + 1), range(1, self.height + 1)))

    def states_to_test_h(self) -> list[Room]:
        return self.list_rooms() if overrides(self, Maze, *RULES) else []

    def _join(self, a: Room, b: Room, mark: str) -> None:
        """Open what the mark between two rooms allows. `b` is above `a`, or on its right."""
        if mark in ("", ">", "^"):
            self.doors.add((a, b))
        if mark in ("", "<", "v"):
            self.doors.add((b, a))


def _next(room: Room, action: str) -> Room:
    dx, dy = STEPS[action]
    return room[0] + dx, room[1] + dy


def _checked_size(width: int, height: int) -> tuple[int, int]:
    width, height = require_whole("width", width, least=1), require_whole("height", height, least=1)
    if not 2 <= width * height <= MOST_CELLS:
        raise ValueError(f"A maze has 2 to {MOST_CELLS:,} cells, not {width * height:,}.")
    return width, height


def _corners(lines: list[str]) -> list[int]:
    """The columns of the `+` signs."""
    if len(lines) < 3 or len(lines) % 2 == 0 or not lines[0][0] == lines[0][-1] == "+":
        raise ValueError(
            f"Draw lines of walls and lines of cells by turns, like this:{TEXTBOOK.rstrip()}"
        )
    for number, line in enumerate(lines, start=1):
        if len(line) != len(lines[0]):
            raise ValueError(
                f"Line {number} of the maze has {len(line)} characters, but line 1 has "
                f"{len(lines[0])}. Make the lines equally long, with a wall at each end."
            )
    return [column for column, mark in enumerate(lines[0]) if mark == "+"]


def _mark(lines: list[str], row: int, left: int, right: int, allowed: list[str]) -> str:
    """What is drawn in one cell, or between two."""
    drawn = lines[row][left:right].strip()
    mark = drawn and (drawn.strip("- ") or "-")
    if mark not in allowed:
        raise ValueError(
            f"Line {row + 1} of the maze has {drawn!r} at column {left + 1}. "
            f"That place takes a space or one of {' '.join(allowed[1:])}"
        )
    return mark


def _carve(width: int, height: int, chance: random.Random) -> tuple[list[Door], list[Door]]:
    """The doors of a random spanning tree, each leading away from (1, 1), and the walls left."""
    rooms = list(product(range(1, width + 1), range(1, height + 1)))
    uncarved, stack, opened = set(rooms[1:]), rooms[:1], []
    while stack:
        # Mostly going on from the newest room makes passages; sometimes not makes branches.
        if chance.random() < 0.25:
            other = chance.randrange(len(stack))
            stack[other], stack[-1] = stack[-1], stack[other]
        if fresh := [room for action in STEPS if (room := _next(stack[-1], action)) in uncarved]:
            room = chance.choice(fresh)
            opened.append((stack[-1], room))
            uncarved.remove(room)
            stack.append(room)
        else:
            stack.pop()
    doors = {*opened, *((b, a) for a, b in opened)}
    pairs = [(room, _next(room, action)) for room in rooms for action in ("Right", "Up")]
    inner = [(a, b) for a, b in pairs if b[0] <= width and b[1] <= height]
    return opened, [pair for pair in inner if pair not in doors]


def _drawing(width: int, height: int, doors: set[Door], start: Room, goals: Container[Room]) -> str:
    def between(a: Room, b: Room, marks: Sequence[str]) -> str:
        """`marks` are for a wall, a door from a only, one from b only, and an opening."""
        return marks[((a, b) in doors) + 2 * ((b, a) in doors)]

    lines = ["+---" * width + "+"]
    for y in range(height, 0, -1):
        cells, floors = ["|"], ["+"]
        for room in ((x, y) for x in range(1, width + 1)):
            cells.append(" S " if room == start else " G " if room in goals else "   ")
            cells.append(between(room, _next(room, "Right"), "|>< "))
            floors.append(between(room, _next(room, "Down"), ["---+", " v +", " ^ +", "   +"]))
        lines += ["".join(cells), "".join(floors)]
    return "\n".join(lines)
