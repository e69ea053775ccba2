"""The online player shows what the agent knew at each step, and nothing more."""

from functools import partial

import networkx as nx
import pytest
from hypothesis import given, settings

import aisearch as ai
from aisearch.problems import Backslide, Corridor, Farmer, Grid, Maze, Romania, SlidingPuzzle
from aisearch.view.draw import TRAP, frame_of
from aisearch.view.drawing.shapes import Group, Outline, Text
from aisearch.view.drawing.theme import BLUE
from tests.graphs import graph_problems
from tests.search.test_online import least_tried

AGENTS = [
    ai.online_dfs,
    ai.online_iterative_deepening,
    ai.online_hill_climbing,
    partial(ai.random_walk, seed=1, prefer_untried=True),
    partial(ai.lrta_star, trials=2),
    least_tried,
]
WORLDS = [
    Maze.random(4, 3, seed=1, loops=2, one_way=1),
    Maze.random(60, 40, seed=1),
    Corridor(),
    Grid("S.#\n.3.\n..G", diagonal=True),
    Backslide(2),
    SlidingPuzzle((1, 2, 3, 4, 0, 6, 7, 5, 8)),
]


def flat(shapes):
    return [
        s for shape in shapes for s in (flat(shape.shapes) if type(shape) is Group else [shape])
    ]


def words(frame):
    return [shape.text for shape in flat(frame.picture.shapes) if isinstance(shape, Text)]


def lit(frame):
    return {p.title: [p.rows[row] for row in p.lit] for p in frame.panels if p.lit}


@pytest.mark.parametrize("world", WORLDS, ids=lambda world: type(world).__name__)
@pytest.mark.parametrize("agent", AGENTS)
def test_every_frame_draws_at_one_size_that_fits_the_screen(agent, world):
    trace = ai.trace(agent, world, limit=7)
    assert len(trace) == trace.result.stats.generated + 2
    (height,) = {trace.frame(n)._replace(sentence="").page().height for n in range(len(trace))}
    assert height <= 510


@settings(max_examples=12)
@given(graph_problems(costs=(1, 2)))
def test_awkward_graphs_play_in_every_view(problem):
    trace = ai.trace(ai.lrta_star, problem, limit=4)
    for view in ("both", "world", "agent"):
        assert "<b>" not in "".join(trace.frame(n, view).html() for n in range(len(trace)))


def test_the_agents_map_names_only_the_states_it_has_been_in():
    trace = ai.trace(ai.online_dfs, Romania())
    for step in range(12):
        named = set(words(trace.frame(step, "agent"))) & set(Romania().graph)
        assert named == set(trace.result.path[: step + 1])


def test_the_map_is_the_same_in_two_worlds_until_the_agent_meets_the_difference():
    one, other = Maze(), Maze(str(Maze()).replace("|       | G |", "| G |       |"))
    maps = lambda maze: [
        ai.trace(ai.online_dfs, maze).frame(step, "agent").picture for step in range(8)
    ]
    assert [a == b for a, b in zip(maps(one), maps(other))] == [True] * 7 + [False]


def test_the_changed_entries_are_lit_in_either_direction():
    trace = ai.trace(ai.online_dfs, Maze())
    assert lit(trace.frame(5))["unbacktracked"] == ["(1,1): (1,2)"]
    first = lit(trace.frame(1))
    assert first["result"] == ["(1,1), Up → (1,2)"]
    assert first["unexplored"] == ["(1,1): Right", "(1,2): Down"]
    assert first["unbacktracked"] == ["(1,2): (1,1)"]


def test_lrta_star_shows_h_on_the_states_and_the_sum_behind_it():
    frame = ai.trace(ai.lrta_star, Corridor(), lookahead=True).frame(4, "agent")
    assert "Now H[4] = min(1 + 5, 1 + 4) = 5." in frame.sentence
    assert lit(frame)["H[4] is the least of"] == [("took Right", "1 + 4 = 5")]
    notes = [s for s in flat(frame.picture.shapes) if isinstance(s, Text) and s.size == 18]
    assert [note.text for note in sorted(notes)] == ["9", "5", "5", "4", "3"]


def test_the_table_and_the_order_of_expansion():
    trace = ai.trace(ai.online_dfs, Maze())
    assert [row["Action"] for row in trace.table()][1:] == trace.result.actions
    assert trace.expanded == list(dict.fromkeys(trace.result.path[:-1]))


def test_online_and_offline_searches_can_be_compared():
    both = ai.compare([ai.breadth_first, ai.online_dfs], Maze())
    assert "online_dfs" in words(both.frame(-1))
    offline, online = both.table()
    assert online["states visited"] == 9
    assert "max frontier" in offline and "max frontier" not in online


@pytest.mark.parametrize("search", [ai.online_dfs, ai.astar, ai.hill_climbing])
def test_every_family_numbers_a_grid_s_columns(search):
    frame = ai.trace(search, Grid(["S........G" + "." * 10])).frame(0)
    assert {"14", "16", "18"} <= set(words(frame))


def test_only_a_floor_has_a_key_for_what_is_unknown():
    page = lambda world: ai.trace(ai.lrta_star, world).frame(0).html()
    assert ">unknown<" in page(Maze()) and ">unknown<" not in page(Backslide(2))


def test_the_trap_is_drawn():
    graph = nx.DiGraph(["SG", "SA", "AB", "BA"])
    frame = frame_of(ai.safely_explorable(ai.GraphProblem(graph, "S", "G")))
    assert sum(isinstance(s, Outline) and s.fill == TRAP.fill for s in frame.picture.shapes) == 2
    assert "the move from S to A leads into a trap" in frame.sentence
    assert TRAP in frame_of(ai.safely_explorable(Maze("+-+-+-+\n|G S> |\n+-+-+-+"))).legend


@pytest.mark.parametrize("world", WORLDS, ids=lambda world: type(world).__name__)
def test_a_walk_is_drawn(world):
    assert "stopped after 2 moves" in frame_of(ai.online_dfs(world, limit=2)).sentence


def press(game, *names):
    for name in names:
        buttons = [*game.moves.children, *game.children[0].children[1:]]
        next(button for button in buttons if button.description == name).click()


def test_the_reader_explores_a_hidden_maze():
    game = ai.be_the_agent(Maze())
    assert [b.description for b in game.moves.children if not b.disabled] == ["Up", "Right"]
    press(game, "Left", "Right", "Right", "Up")
    assert "You are at (3,2)" in game.screen.value and "The world" not in game.screen.value
    press(game, "Up")
    rows = game.frame().panels[0].rows
    assert rows[:2] == [
        ["You", "solved", "4", "4", "1.0"],
        ["Online DFS", "solved", "16", "16", "4.0"],
    ]
    press(game, "Start again")
    assert "You are at (1,1)" in game.screen.value
    press(game, "Give up")
    assert "gave up" in game.screen.value


def test_the_reader_can_walk_into_a_dead_end_of_any_problem():
    game = ai.be_the_agent(Farmer())
    press(game, "1")
    assert "You are in a dead end" in game.screen.value


def test_on_a_tie_the_row_that_is_lit_is_the_move_taken():
    trace, ties = ai.trace(ai.lrta_star, Maze.random(4, 4, seed=1, loops=5), trials=3), 0
    for number, step in enumerate(trace.steps):
        totals = {price.action: price.total for price in getattr(step, "prices", ())}
        if totals and totals[step.action] == min(totals.values()):
            prices = trace.frame(number).panels[0]
            assert [prices.rows[row][0] for row in prices.lit] == [f"took {step.action}"]
            ties += min(totals, key=totals.get) != step.action
    assert ties


def test_the_player_lights_the_line_of_an_agent_of_ones_own():
    assert "at: env.act(action)" in ai.trace(least_tried, Maze()).frame(1).parts()[-1].alt


def test_an_action_that_is_a_tuple_keeps_its_brackets():
    trace = ai.trace(ai.online_dfs, ai.GraphProblem(nx.grid_2d_graph(1, 2), (0, 0), (0, 1)))
    assert trace.table()[1]["result"] == "(0, 0), (0, 1) → (0, 1)"


def test_a_second_pass_shows_in_a_large_maze():
    shapes = frame_of(ai.online_dfs(Maze.random(90, 70, seed=1))).picture.shapes
    once, twice, *_ = sorted(s.width for s in shapes if getattr(s, "stroke", "") == BLUE)
    assert twice > 1.4 * once


class Tiring(Grid):
    """A state is a square, and whether the walker is tired."""

    def __init__(self):
        super().__init__("S.G")
        self.initial = (self.initial, False)

    def actions(self, state):
        return super().actions(state[0])

    def result(self, state, action):
        return super().result(state[0], action), not state[1]

    def action_cost(self, state, action, result):
        return 1

    def is_goal(self, state):
        return super().is_goal(state[0])

    def position(self, state):
        return super().position(state[0])


@pytest.mark.parametrize("made", [ai.online_dfs, ai.safely_explorable, lambda problem: problem])
def test_a_grid_whose_states_are_not_squares_is_drawn_as_a_diagram(made):
    assert frame_of(made(Tiring())).picture.alt == "State space."
