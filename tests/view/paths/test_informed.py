"""What the players show of an informed search."""

from functools import partial

import pytest
from hypothesis import given, settings

import aisearch as ai
from aisearch.engine.paths.steps import Expand
from aisearch.problems import Grid, Landscape, Romania, SlidingPuzzle
from aisearch.view.drawing.shapes import Group, Image, Text
from aisearch.view.paths.replay import Replay
from tests.graphs import graph_problems

INFORMED = [ai.greedy, ai.astar, ai.ida_star, ai.rbfs, ai.beam, ai.branch_and_bound]
INCONSISTENT = ai.graph("S>A 1, S>C 4, A>C 1, C>G 5", "S", "G", h={"S": 0, "A": 5, "C": 0, "G": 0})


def shapes_in(shapes):
    for shape in shapes:
        yield from shapes_in(shape.shapes) if isinstance(shape, Group) else [shape]


def words(frame):
    return [shape.text for shape in shapes_in(frame.page().shapes) if isinstance(shape, Text)]


def step_that_says(traced, text):
    return next(step for step in range(len(traced)) if text in traced.say(step))


@settings(max_examples=40)
@given(graph_problems())
def test_the_frontier_shown_predicts_the_next_node_and_the_counts_are_the_runs(problem):
    for search in INFORMED:
        traced = ai.trace(search, problem, h=lambda state: len(repr(state)) % 4)
        replay = Replay(traced)
        for number, step in enumerate(traced.steps):
            if isinstance(step, Expand):
                assert replay.nodes[replay.at(number - 1).waiting[0]] is step.node, search
        assert replay.generated(len(traced)) == traced.result.stats.generated


def test_nodes_show_g_h_and_f_and_unseen_ones_their_h():
    assert {"140+253=393", "h=176"} <= set(words(ai.trace(ai.astar, Romania()).frame(4)))
    assert "140+2×253=646" in words(ai.trace(ai.astar, Romania(), weight=2).frame(4))


def test_a_skipped_child_shows_no_h_since_none_was_asked_for():
    shown = words(ai.trace(ai.astar, Romania()).frame(9, "tree"))
    assert "g=280" in shown
    assert "280+0=280" not in shown


def test_guided_backtracking_shows_the_children_that_it_passes_over():
    traced = ai.trace(ai.backtracking, Romania(), h=Romania().h)
    assert {"h=253", "h=329", "h=374"} <= set(words(traced.frame(2, "tree")))
    assert Replay(traced).generated(len(traced)) == traced.result.stats.generated == 9
    assert traced.table()[-1]["Outcome"] == "goal"


def test_compare_gives_an_option_to_every_search_that_has_it():
    game = ai.games.TicTacToe()
    limited = ai.compare([ai.minimax, partial(ai.mcts, iterations=5)], game, depth=1)
    assert limited.table()[0]["leaves"] == 9
    with pytest.raises(TypeError, match="no option wieght"):
        ai.compare([ai.astar], Romania(), wieght=2)


def test_reopening_is_shown():
    traced = ai.trace(ai.astar, INCONSISTENT)
    assert {"C, reopened", "reopened"} <= set(
        words(traced.frame(step_that_says(traced, "reopened")))
    )


def test_the_bound_is_shown_as_it_changes():
    rising, falling = ai.trace(ai.ida_star, Romania()), ai.trace(ai.branch_and_bound, Romania())
    assert "bound 366" in words(rising.frame(1))
    assert "bound 418" in words(rising.frame(-1))
    assert "bound ∞" in words(falling.frame(1))
    assert "bound 450" in words(falling.frame(step_that_says(falling, "best so far") + 1))


def test_rbfs_shows_what_it_backs_up():
    traced = ai.trace(ai.rbfs, Romania())
    shown = words(traced.frame(step_that_says(traced, "forgotten"), "tree"))
    assert {"f=413→417", "limit 415"} <= set(shown)


def test_a_large_grid_is_a_raster():
    grid = Grid(["." * 150] * 100, diagonal=True, start=(0, 0), goal=(149, 60))
    shapes = list(shapes_in(ai.trace(ai.astar, grid).frame(-1).picture.shapes))
    assert any(isinstance(shape, Image) for shape in shapes)
    assert len(shapes) < 20


def test_compare_gives_the_effective_branching_factor():
    compared = ai.compare([ai.uniform_cost, ai.astar], Romania(), h=Romania().h)
    assert compared.table()[0]["b*"] == 2  # 30 nodes are 2 + 4 + 8 + 16
    b = compared.traces["astar"].result.effective_branching
    assert b + b**2 + b**3 + b**4 == pytest.approx(15)
    assert [bar.get_width() for bar in compared.plot().axes[0].patches] == [30, 15]


def test_explore_offers_what_each_search_takes():
    puzzle = SlidingPuzzle("123405786")
    explorer = ai.explore(puzzle, algorithm=ai.astar, heuristics={"mine": lambda state: 7})
    shown = lambda: {name for name, c in explorer.controls.items() if c.layout.display is None}
    assert shown() == {"algorithm", "h", "book", "weight"}
    assert "0+7=7" in explorer.player.screen.value
    explorer.controls["h"].label = "misplaced"
    assert "0+2=2" in explorer.player.screen.value
    explorer.controls["algorithm"].value = ai.beam
    assert "width" in shown()
    explorer.controls["algorithm"].value = ai.simulated_annealing
    assert shown() == {"algorithm", "h", "temperature"}
    assert ai.explore(Landscape()).controls["algorithm"].value is ai.hill_climbing
