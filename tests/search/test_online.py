"""The online agents, and the environment that keeps them honest."""

import gc
import itertools
import math
import statistics
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import aisearch as ai
from aisearch.engine.online.agent import Agent
from aisearch.engine.online.steps import DELETED, StartWalk
from aisearch.problems import Backslide, Corridor, Grid, Maze
from tests.graphs import NAMES, assert_legal, graph_problems, least, live_graph

EXPLORERS = [ai.online_dfs, ai.online_iterative_deepening]
BLIND = [*EXPLORERS, ai.lrta_star, ai.random_walk]
AGENTS = [*BLIND, ai.online_hill_climbing]


class Doors(ai.Problem):
    """A graph whose actions are numbers, which say nothing of where they lead."""

    def __init__(self, graph, start, goals, h=None):
        self.graph, self.initial, self.goals, self.estimates = graph, start, goals, h or {}

    def actions(self, state):
        return range(len(self.graph[state]))

    def result(self, state, action):
        return list(self.graph[state])[action]

    def is_goal(self, state):
        return state in self.goals

    def action_cost(self, state, action, next_state):
        return self.graph[state][next_state].get("weight", 1)

    def h(self, state):
        return self.estimates.get(state, 0)


@st.composite
def reversible_worlds(draw):
    """Connected, with loops, costs that differ each way, and an admissible, inconsistent h."""
    nodes = draw(st.permutations(NAMES))[: draw(st.integers(1, len(NAMES)))]
    node, cost = st.sampled_from(nodes), st.sampled_from([0.1, 0.5, 1, 2, 7])
    pairs = [(n, draw(st.sampled_from(nodes[:i]))) for i, n in enumerate(nodes) if i]
    graph = nx.DiGraph()
    graph.add_nodes_from(nodes)
    for a, b in draw(st.permutations(pairs + draw(st.lists(st.tuples(node, node), max_size=8)))):
        graph.add_weighted_edges_from([(a, b, draw(cost)), (b, a, draw(cost))])
    true = nx.shortest_path_length(graph, target=nodes[-1], weight="weight")
    h = {n: true[n] * draw(st.sampled_from([0, 0.5, 1])) for n in nodes}
    return Doors(graph, draw(node), [nodes[-1]], h)


def line(names, start, goal, kind=nx.Graph, h=None):
    graph = nx.path_graph(names, kind)
    graph.add_node(goal)
    return ai.GraphProblem(graph, start, goal, h=h)


def crossings(walk):
    return Counter(frozenset(pair) for pair in zip(walk.path, walk.path[1:]))


def test_online_dfs_opens_as_in_the_textbook_maze():
    walk = ai.online_dfs(Maze())
    assert walk.actions[:5] == ["Up", "Down", "Right", "Left", "Right"]
    assert_legal(Maze(), walk)
    assert max(Counter(walk.path).values()) > 2


def test_lrta_star_follows_the_textbook_corridor():
    blind = [3, 2, 1, 2, 3, 4, 3, 4, 5, 4, 3, 2, 3, 4, 5, 6, 5, 6, 7]
    assert ai.lrta_star(Corridor()).path == blind
    figure = ai.lrta_star(Corridor(), lookahead=True, limit=4)
    assert figure.path == [3, 4, 3, 4, 5]
    assert [figure.tables["H"].get(cell, 8) for cell in range(1, 7)] == [8, 9, 5, 5, 4, 3]


def test_lrta_star_does_not_look_ahead_unless_asked():
    problem = line("DSG", "S", "G", h={"D": 2, "S": 1, "G": 0})
    assert ai.lrta_star(problem).path == list("SDSG")
    assert ai.lrta_star(problem, lookahead=True).path == list("SG")
    assert ai.lrta_star(problem, lookahead=True, h={"D": 0, "S": 5, "G": 1}).path[1] == "D"


@pytest.mark.parametrize("agent", BLIND)
@given(reversible_worlds())
def test_the_agent_walks_to_a_goal_in_a_reversible_world(agent, world):
    options = {"seed": 1} if agent is ai.random_walk else {}
    walk = agent(world, **options)
    assert walk.status == "solved"
    assert_legal(world, walk)
    assert not any(map(world.is_goal, walk.path[:-1]))


@given(reversible_worlds(), st.booleans())
def test_repeated_lrta_star_converges_to_a_cheapest_path(world, lookahead):
    walk = ai.lrta_star(world, trials=None, lookahead=lookahead)
    true = nx.shortest_path_length(world.graph, target=world.goals[0], weight="weight")
    assert walk.cost == pytest.approx(true[world.initial])
    assert all(h <= true[state] + 1e-9 for state, h in walk.tables["H"].items())
    for trial in walk.trials:
        assert_legal(world, trial)


def test_lrta_star_runs_the_trials_asked_for():
    assert len(ai.lrta_star(Maze(), trials=30).trials) == 30


@pytest.mark.parametrize("agent", EXPLORERS)
@given(reversible_worlds())
def test_with_no_goal_an_explorer_sees_everything_and_stops(agent, world):
    world.goals = []
    walk = agent(world)
    assert walk.status == "failure"
    assert set(zip(walk.path, walk.path[1:])) == set(world.graph.edges)
    if agent is ai.online_dfs:
        assert max(crossings(walk).values(), default=0) <= 4
    else:
        assert walk.tables["depth"] == nx.shortest_path_length(world.graph, world.initial)


def test_the_printed_online_dfs_bounces_and_the_repaired_one_stops():
    problem = line("SAB", "S", "G")
    repaired = ai.online_dfs(problem)
    assert (repaired.status, max(crossings(repaired).values())) == ("failure", 4)
    printed = ai.online_dfs(problem, as_printed=True, limit=100)
    assert (printed.status, set(printed.path[-50:])) == ("limit", {"A", "B"})


@pytest.mark.parametrize("agent", AGENTS)
def test_an_irreversible_action_is_named(agent):
    walk = agent(line("SAB", "S", "G", nx.DiGraph, h={"S": 3, "A": 2, "B": 1, "G": 0}))
    assert (walk.status, walk.path, walk.cost) == ("stuck", list("SAB"), 2)
    assert "cannot undo the move from A to B" in walk.reason


@pytest.mark.parametrize("agent", AGENTS)
@given(graph_problems(costs=(0.5, 1, 3)))
def test_in_any_graph_a_walk_is_legal_and_its_status_true(agent, problem):
    walk = agent(problem, limit=150, **({"seed": 1} if agent is ai.random_walk else {}))
    graph = live_graph(problem)
    assert all(graph.has_edge(*move) for move in zip(walk.path, walk.path[1:]))
    assert (walk.status == "solved") == problem.is_goal(walk.path[-1])
    if walk.status == "failure":
        assert least(problem) == math.inf
    if walk.status == "stuck" and agent in EXPLORERS:
        assert any(not graph.has_edge(b, a) for a, b in zip(walk.path, walk.path[1:]))


@pytest.mark.parametrize("agent", BLIND)
def test_no_agent_peeks(agent):
    class Watched(Maze):
        """Follows the agent by its calls of `result`, and allows questions only about there."""

        def result(self, state, action):
            assert state == stood[-1]
            stood.append(super().result(state, action))
            return stood[-1]

        def action_cost(self, state, action, next_state):
            assert [state, next_state] == stood[-2:]
            return 1

    def watch(method):
        def watched(self, state):
            assert state == stood[-1]
            return getattr(Maze, method)(self, state)

        return watched

    for method in ("actions", "is_goal", "is_dead", "h", "predecessors"):
        setattr(Watched, method, watch(method))
    stood = [(1, 1)]
    assert agent(Watched.random(5, 5, seed=2, loops=4)).path == stood


def test_the_environment_offers_no_way_to_peek():
    env = ai.Environment(Maze())
    public = {name for name in dir(env) if not name.startswith("_")}
    assert public == {"state", "actions", "is_goal", "h", "act", "look", "table", "restart"}
    with pytest.raises(ValueError, match="lookahead=True"):
        env.look()
    with pytest.raises(ValueError, match="only from a goal"):
        env.restart()
    with pytest.raises(ValueError, match=r"'Left' is not an action of \(1,1\)"):
        env.act("Left")
    with pytest.raises(AttributeError):
        env.state = (3, 3)


@pytest.mark.parametrize("agent", AGENTS)
def test_a_start_that_is_a_goal_is_solved_at_once(agent):
    walk = agent(line("SA", "S", "S"))
    assert (walk.status, walk.path, walk.cost) == ("solved", ["S"], 0)
    assert ai.competitive_ratio(walk) == 1


@pytest.mark.parametrize("agent", AGENTS)
def test_agents_walk_on_a_grid_and_leave_nothing_behind(agent):
    grid, options = Grid("S..\n.3.\n..G"), {"seed": 3} if agent is ai.random_walk else {}
    assert_legal(grid, agent(grid, **options))
    assert agent(grid, **options) == agent(grid, **options)


def test_lrta_star_refuses_a_zero_cost():
    with pytest.raises(ValueError, match="circle for ever on a zero cost"):
        ai.lrta_star(Grid("S0G"))


def test_hill_climbing_sticks_in_the_dip():
    walk = ai.online_hill_climbing(Corridor(start=2))
    assert (walk.status, walk.path) == ("stuck", [2, 3])


def test_iterative_deepening_cures_the_long_walk():
    ratios = lambda agent: [ai.competitive_ratio(agent(Maze.comb(n))) for n in (5, 20)]
    # Each door left of the goal's column is crossed twice; four more moves reach the goal.
    assert ratios(ai.online_dfs) == [(2 * (n * (n - 1) - 1) + 4) / 2 for n in (5, 20)]
    small, large = ratios(ai.online_iterative_deepening)
    assert small == large < 15


def test_iterative_deepening_turns_back_on_an_endless_line():
    class Line(ai.Problem):
        initial = 0
        actions = staticmethod(lambda state: [1, -1])
        result = staticmethod(lambda state, action: state + action)
        is_goal = staticmethod(lambda state: state == -3)

    assert max(ai.online_iterative_deepening(Line()).path) == 3
    assert ai.online_dfs(Line(), limit=5000).status == "limit"


def test_a_random_walk_takes_exponentially_long():
    # To gain stop i + 1 from stop i takes E(0) = 1 and E(i) = 2 E(i − 1) + 5 moves on average.
    expected = sum(6 * 2**i - 5 for i in range(4))
    mean = statistics.mean(ai.random_walk(Backslide(4), seed=s).cost for s in range(400))
    assert mean == pytest.approx(expected, rel=0.12)


def test_a_preference_for_untried_actions_repeats_none_too_soon():
    maze, tried = Maze.random(4, 4, seed=1), set()
    walk = ai.random_walk(maze, prefer_untried=True, seed=1)
    for state, action in zip(walk.path, walk.actions):
        assert (state, action) not in tried or all((state, a) in tried for a in maze.actions(state))
        tried.add((state, action))


@ai.online_agent
def least_tried(env, name="tries"):
    tries = env.table(name)
    while not env.is_goal():
        here = env.state
        action = min(env.actions(), key=lambda a: tries.get((here, a), 0))
        env.act(action)
        tries[here, action] = tries.get((here, action), 0) + 1


def test_a_plain_function_is_an_agent():
    assert_legal(Maze(), least_tried(Maze()))
    assert list(least_tried(Maze(), name="n").tables) == ["n"]
    assert least_tried(Maze(), limit=3).status == "limit"
    assert ai.online_agent(lambda env: env.act("Up"))(Maze()).status == "stuck"


def test_marking_an_agent_twice_does_no_harm():
    assert ai.online_agent(least_tried)(Maze()).path == least_tried(Maze()).path


@pytest.mark.parametrize("agent", [*AGENTS, least_tried])
def test_the_steps_are_the_walk_and_rebuild_the_tables(agent):
    trace = ai.trace(agent, Maze.random(4, 4, seed=5, loops=3))
    steps, walk = trace.steps, trace.result
    assert isinstance(steps[0], StartWalk)
    stands, tables = steps[:-1], {name: {} for name in walk.tables}
    assert [stand.state for stand in stands] == walk.path
    for name, key, value in (edit for stand in stands for edit in stand.edits):
        tables[name][key] = value
    assert tables == walk.tables
    assert all(step.say(str).endswith(".") for step in steps)


def test_a_table_records_every_way_of_changing_a_dict():
    @ai.online_agent
    def scribble(env):
        table = env.table("t")
        table.update(a=1)
        table |= {"b": 2}
        assert (table.setdefault("c", 3), table.pop("a"), table.pop("a", None)) == (3, 1, None)
        table.clear()

    changes = [(key, value) for _, key, value in ai.trace(scribble, Maze()).steps[0].edits]
    assert changes == [("a", 1), ("b", 2), ("c", 3), *((key, DELETED) for key in "abc")]
    with pytest.raises(TypeError, match="Store a tuple"):
        ai.Environment(Maze()).table("t")["a"] = []


def test_the_steps_before_an_agents_mistake_are_kept(capsys):
    def clumsy(env):
        env.act("Up")
        env.act("Up")

    assert ai.trace(clumsy, Maze()).steps[-2].state == (1, 2)
    assert "not an action" in capsys.readouterr().err


def test_an_agent_that_never_acts_is_stopped():
    def idle(env):
        while not env.is_goal():
            pass

    with pytest.raises(RuntimeError, match="without moving"):
        ai.online_agent(idle)(Maze())


@pytest.mark.parametrize("number", [np.uint8, np.float32, Decimal, Fraction])
@pytest.mark.parametrize("agent", AGENTS)
def test_any_kind_of_number_is_a_cost(agent, number):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([("S", "A", number(200)), ("A", "G", number(100))])
    world = Doors(graph, "S", ["G"], {"S": number(250), "A": number(90)})
    walk = agent(world)
    assert (walk.cost, ai.competitive_ratio(walk)) == (300, 1)
    assert isinstance(walk.cost, Decimal) == (number is Decimal)


def test_a_tie_on_paper_goes_to_the_first_action():
    h = {"S": 0.3, "A": 0.2, "B": 0.15, "G": 0}
    world = ai.graph("S>A 0.1, S>B 0.15, A>G 0.2, B>G 0.15", "S", "G", h=h)
    walk = ai.lrta_star(world, lookahead=True, trials=None)
    assert (walk.path, walk.tables["H"]["S"]) == (list("SAG"), 0.3)
    assert ai.competitive_ratio(walk) == 1


def test_hill_climbing_takes_no_rounding_error_for_a_slope():
    world = line("SAG", "S", "G", h={"S": 0.1 + 0.2, "A": 0.3, "G": 0})
    assert ai.online_hill_climbing(world).path == ["S"]


class Endless(ai.Problem):
    initial = 0
    actions = staticmethod(lambda state: itertools.count(1))
    result = staticmethod(lambda state, action: state + action)
    is_goal = staticmethod(lambda state: False)


@pytest.mark.parametrize("agent", [*AGENTS, ai.hill_climbing, ai.simulated_annealing])
def test_actions_that_never_end_are_refused(agent):
    with pytest.raises(ValueError, match=r"Endless.actions\(0\)"):
        agent(Endless())


@pytest.mark.parametrize("agent", [a for a in AGENTS if a is not ai.online_iterative_deepening])
def test_states_that_double_stop_the_walk_before_memory_is_full(agent, monkeypatch):
    class Doubling(Endless):
        initial = (("I",),)
        actions = staticmethod(lambda state: ["double"])
        result = staticmethod(lambda state, action: ((state[0][0] * 2,),))
        h = staticmethod(lambda state: 1 / len(state[0][0]))

    monkeypatch.setattr("aisearch.engine.online.environment.MEMORY_LIMIT", 10**6)
    walk = agent(Doubling(), limit=26)
    assert walk.status == "limit"
    assert len(walk.path[-1][0][0]) < 10**6 and "memory" in walk.reason


@pytest.mark.parametrize("agent", AGENTS)
def test_what_a_walk_held_is_freed_as_it_ends_so_that_the_next_has_room(agent):
    alive = lambda: {id(each) for each in gc.get_objects() if isinstance(each, Agent)}
    gc.collect()
    gc.disable()
    try:
        others = alive()  # such as those of another test's widgets
        assert agent(Maze(), limit=3).status in ("limit", "stuck")
        assert alive() <= others
    finally:
        gc.enable()
