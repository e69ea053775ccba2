"""The course's heuristics."""

import copy
import math

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import aisearch as ai
from aisearch import heuristics
from aisearch.analysis.admissibility import measure_heuristic
from aisearch.problems import Grid, Romania, SlidingPuzzle

SMALL = SlidingPuzzle("123450", width=3)


@pytest.mark.parametrize(
    ("start", "goal", "values"),
    [("724506831", "012345678", (8, -8, 18, 26)), ("123456708", None, (1, 6, 1, 1))],
)
def test_tile_heuristics_do_not_count_the_blank(start, goal, values):
    puzzle = SlidingPuzzle(start, goal)
    made = (heuristics.misplaced, heuristics.tile_score, heuristics.manhattan)
    assert (*(make(puzzle)(puzzle.initial) for make in made), ai.astar(puzzle).cost) == values


def test_manhattan_dominates_misplaced_tiles():
    manhattan, misplaced = heuristics.manhattan(SMALL), heuristics.misplaced(SMALL)
    verdict = measure_heuristic(SMALL, manhattan, against=misplaced)
    assert (verdict.admissible, verdict.consistent, verdict.dominates) == (True, True, True)
    assert verdict.counterexample is None
    reverse = measure_heuristic(SMALL, misplaced, against=manhattan)
    assert reverse.dominates is False
    assert misplaced(reverse.counterexample.state) < manhattan(reverse.counterexample.state)


def test_a_pattern_of_every_tile_is_the_true_distance():
    h = heuristics.pattern_database(SMALL, range(1, 6))
    truth = nx.shortest_path_length(ai.state_space(SMALL), target=SMALL.goal)
    assert {state: h(state) for state in truth} == truth
    assert h((2, 1, 3, 4, 5, 0)) == math.inf


def test_only_additive_patterns_may_be_added():
    def both(additive):
        a, b = (
            heuristics.pattern_database(SMALL, tiles, additive=additive)
            for tiles in ([1, 2], [3, 4, 5])
        )
        assert measure_heuristic(SMALL, a).consistent
        return measure_heuristic(SMALL, lambda state: a(state) + b(state), against=SMALL.h)

    assert both(additive=True).admissible
    assert both(additive=True).dominates
    assert not both(additive=False).admissible


@given(
    st.lists(st.text(".#239", min_size=4, max_size=4), min_size=3, max_size=3),
    st.booleans(),
    st.sampled_from([".", "G"]),
)
def test_a_grids_heuristics_suit_its_moves_and_costs(rows, diagonal, corner):
    grid = Grid(["S.2" + corner, *rows, "32.G"], diagonal)
    suited = (heuristics.octile if diagonal else heuristics.manhattan)(grid)
    assert measure_heuristic(grid, against=suited).counterexample is None
    assert (
        measure_heuristic(grid, suited, against=heuristics.straight_line(grid)).counterexample
        is None
    )


def test_manhattan_overestimates_with_diagonal_moves():
    grid = Grid(["S..", "...", "..G"], diagonal=True)
    found = measure_heuristic(grid, heuristics.manhattan(grid)).counterexample
    assert (found.path, found.costs) == ([(1, 1), (2, 2)], [math.sqrt(2)])


def test_grids_of_one_map_stay_independent():
    a, b = Grid("S.G"), Grid("S.G", start=(1, 0))
    assert (ai.astar(a).cost, ai.astar(b).cost, ai.astar(copy.deepcopy(a)).cost) == (2, 1, 2)
    with pytest.raises(TypeError):
        a.costs[1, 0] = 5


@pytest.mark.parametrize("goal", ["Bucharest", "Arad", "Neamt"])
def test_straight_lines_in_romania_are_consistent(goal):
    romania = Romania("Sibiu", goal)
    assert measure_heuristic(romania, heuristics.straight_line(romania)).consistent


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ai.astar(SMALL, h=heuristics.manhattan), r"h=ai.heuristics.manhattan\(problem\)"),
        (lambda: ai.astar(SMALL, h=3), "Give a function"),
        (lambda: heuristics.octile(SMALL), "takes a Grid"),
        (lambda: heuristics.straight_line(ai.graph("S-G", "S", "G")), "where 'G' lies"),
        (lambda: heuristics.pattern_database(SMALL, [9]), "from 1 to 5"),
        (lambda: heuristics.pattern_database(SlidingPuzzle(range(16)), range(8)), "over the limit"),
        (lambda: measure_heuristic(Romania(), lambda city: -1), "negative"),
        (lambda: SlidingPuzzle("123456770"), "missing tile 8 and has 7 repeated"),
    ],
)
def test_bad_input_says_what_to_change(make, words):
    with pytest.raises((TypeError, ValueError), match=words):
        make()
