"""Puzzles on a chessboard."""

from collections.abc import Sequence
from random import Random

from aisearch.model.moves import Move
from aisearch.model.problem import Problem, overrides
from aisearch.model.states import Action, Board, Cell, State
from aisearch.support.wording import brief, number, require_whole

Square = tuple[int, int]
JUMPS = [(2, -1), (2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2)]


class _QueensBoard(Problem):
    """A state lists the row of each queen, from the left."""

    n: int

    def label(self, state: State) -> str:
        return "[" + " ".join(map(str, state)) + "]"

    def picture(self, state: State) -> Board:
        return _chessboard(self.n, {(x, row - 1): "♛" for x, row in enumerate(state)})


class Queens(_QueensBoard):
    """Place `n` queens, a column at a time, so that none attacks another.

    A state is the rows of the queens so far, counted from 1; an action is a safe row.
    """

    def __init__(self, n: int = 8) -> None:
        self.n = require_whole("n", n, least=1)
        self.initial = ()

    def actions(self, state: State) -> list[int]:
        attacked = set(state)
        for distance, row in enumerate(reversed(state), start=1):
            attacked.update((row - distance, row + distance))
        return [row for row in range(1, self.n + 1) if row not in attacked]

    def result(self, state: State, action: Action) -> tuple[int, ...]:
        return (*state, action)

    def is_goal(self, state: State) -> bool:
        return len(state) == self.n

    def known_tree(self) -> bool:
        return not overrides(self, Queens, "actions", "result")


class CompleteQueens(_QueensBoard):
    """All `n` queens stand on the board, one in each column. Move them until none attacks another.

    A state is their rows, and an action is (column, new row), all counted from 1. Without a
    `start`, `seed` picks a random one.
    """

    def __init__(self, n: int = 8, *, start: Sequence[int] | None = None, seed: int = 0) -> None:
        self.n = require_whole("n", n, least=1)
        # Not the bare seed, or a search given the same one would restart from this very board.
        self.initial = self.random_state(Random(f"board {seed}")) if start is None else tuple(start)
        if len(self.initial) != n or any(row not in range(1, n + 1) for row in self.initial):
            raise ValueError(f"start={brief(start)} must give {n} rows, each from 1 to {n}.")
        self.initial = tuple(map(int, self.initial))

    def actions(self, state: State) -> list[tuple[int, int]]:
        lines = range(1, self.n + 1)
        return [(column, row) for column in lines for row in lines if row != state[column - 1]]

    def result(self, state: State, action: Action) -> tuple[int, ...]:
        column, row = action
        return (*state[: column - 1], row, *state[column:])

    def is_goal(self, state: State) -> bool:
        return _attacking_pairs(state) == 0

    def h(self, state: State) -> float:
        """The pairs of queens that share a row or a diagonal, even with another between them."""
        return _attacking_pairs(state)

    def value(self, state: State) -> float:
        """The pairs that do not."""
        return self.n * (self.n - 1) // 2 - _attacking_pairs(state)

    def random_state(self, random: Random) -> tuple[int, ...]:
        """Where a restart begins."""
        return tuple(random.randint(1, self.n) for _ in range(self.n))

    def picture_of_moves(self, state: State, ratings: dict[Action, float], best: float) -> Board:
        """The board with each move's rating on the square that it goes to."""
        rows = [list(row) for row in _QueensBoard.picture(self, state).rows]
        for (column, row), rating in ratings.items():
            fill = "#ffe27a" if rating == best else rows[row - 1][column - 1].fill
            rows[row - 1][column - 1] = Cell(f"{number(rating):^4}", fill)
        return Board(rows, ruled=False)


def _attacking_pairs(rows: Sequence[int]) -> int:
    n, pairs = len(rows), 0
    across, falling, rising = [0] * (n + 1), [0] * (2 * n), [0] * (2 * n)
    for column, row in enumerate(rows):
        pairs += across[row] + falling[row - column] + rising[row + column]
        across[row] += 1
        falling[row - column] += 1
        rising[row + column] += 1
    return pairs


class KnightsTour(Problem):
    """Take a knight from `start` to every square of an `n` by `n` board, once each.

    A state is the squares visited so far, in order; an action is the next square.
    """

    def __init__(self, n: int = 5, start: Square = (0, 0)) -> None:
        self.n = n = require_whole("n", n, least=1)
        squares = {(x, y) for x in range(n) for y in range(n)}
        if tuple(start) not in squares:
            raise ValueError(f"start={start!r} is off the board. Count x and y from 0 to {n - 1}.")
        self.initial = (tuple(map(int, start)),)
        self._jumps = {
            (x, y): [(x + dx, y + dy) for dx, dy in JUMPS if (x + dx, y + dy) in squares]
            for x, y in squares
        }

    def actions(self, state: State) -> list[Square]:
        return [square for square in self._jumps[state[-1]] if square not in state]

    def result(self, state: State, action: Action) -> tuple[Square, ...]:
        return (*state, action)

    def is_goal(self, state: State) -> bool:
        return len(state) == self.n * self.n

    def label(self, state: State) -> str:
        return f"#{len(state)} at {state[-1]}"

    def picture(self, state: State) -> Board:
        # Squares and digits are sized by their text, so all are padded to the width of two digits.
        marks = dict.fromkeys(self._jumps, "  ")
        marks |= {at: str(turn) if turn > 9 else f" {turn} " for turn, at in enumerate(state, 1)}
        return _chessboard(self.n, marks | {state[-1]: "♞"})

    def quick_moves(self, state: State) -> list[Move]:
        visited = set(state)
        return [(to, state + (to,), 1) for to in self._jumps[state[-1]] if to not in visited]

    def known_tree(self) -> bool:
        return not overrides(self, KnightsTour, "actions", "result")


def _chessboard(n: int, marks: dict[Square, str]) -> Board:
    """A chequered board with text on some squares, (x, y) from the top left."""
    shades = ("#ffffff", "#dcd3c0")
    # A free square holds a space, because a board with no text at all would be drawn smaller.
    rows = [[Cell(marks.get((x, y), " "), shades[(x + y) % 2]) for x in range(n)] for y in range(n)]
    return Board(rows, ruled=False)
