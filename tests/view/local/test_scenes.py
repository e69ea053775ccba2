"""The pictures of a local search."""

from collections import Counter
from functools import partial

import pytest

import aisearch as ai
from aisearch.problems import CompleteQueens, Grid, Landscape
from aisearch.view.drawing.shapes import Text
from tests.view.paths.test_informed import INCONSISTENT

LOCAL = [
    partial(ai.hill_climbing, sideways=2, restarts=2),
    partial(ai.simulated_annealing, cooling=0.7),
]


@pytest.mark.parametrize("search", LOCAL)
@pytest.mark.parametrize(
    "problem",
    [Landscape(), Landscape([2]), CompleteQueens(4), Grid("S#G\n..."), INCONSISTENT],
    ids=lambda problem: type(problem).__name__,
)
def test_every_frame_of_a_local_search_draws(search, problem):
    traced = ai.trace(search, problem)
    for view in traced.views:
        pages = [traced.frame(step, view).parts() for step in range(len(traced))]
        assert len({tuple(part.height for part in parts) for parts in pages}) == 1
    assert traced.table()[0]["Outcome"] == "start"
    assert ai.draw(traced.result).alt


def test_a_long_landscape_is_drawn_as_hills():
    hills = Landscape([place * 7 % 23 for place in range(150)])
    assert ai.trace(ai.hill_climbing, hills).frame(-1).picture.alt == "The landscape."
    assert "The landscape." in ai.draw(hills).alt


def test_a_climb_through_a_maze_is_drawn_on_its_floor_with_every_h():
    maze = ai.problems.Maze.random(10, 6, seed=1)
    picture = ai.trace(ai.hill_climbing, maze).frame(0).picture
    numbers = Counter(shape.text for shape in picture.shapes if isinstance(shape, Text))
    assert Counter(str(maze.h(room)) for room in maze.list_rooms()) <= numbers


def test_the_queens_board_rates_every_move():
    traced = ai.trace(ai.hill_climbing, CompleteQueens(4, start=(1, 1, 1, 1)))
    board = [s.text.strip() for s in traced.frame(1).picture.shapes if isinstance(s, Text)]
    assert board[1:] == ["♛"] * 4 + list("4554") + list("4444") + list("4334")


def test_a_gentle_slope_in_a_corridor_does_not_read_as_a_plateau():
    picture = ai.trace(ai.hill_climbing, ai.problems.Corridor([4.25, 4.2], 1)).frame(0).picture
    assert {"4.25", "4.2"} <= {shape.text for shape in picture.shapes if isinstance(shape, Text)}
