"""A search that cannot end stops, in good time and within Binder's memory."""

import subprocess
import sys

import pytest

import aisearch as ai
from aisearch.engine import recorder


class Endless(ai.Problem):
    initial = 0

    def actions(self, state):
        return [1, 2]

    def result(self, state, action):
        return state + action

    def is_goal(self, state):
        return False


@pytest.mark.parametrize("search", [ai.breadth_first, ai.iterative_deepening, ai.backtracking])
def test_a_search_stops_at_its_limit(search):
    result = search(Endless(), limit=2500)
    assert (result.status, result.stats.generated) == ("limit", 2500)
    assert "limit=" in result.reason


@pytest.mark.slow
@pytest.mark.parametrize("search", [ai.breadth_first, ai.depth_first, ai.backtracking])
def test_an_infinite_space_stops_by_default(search):
    assert search(Endless()).status == "limit"


def test_states_that_grow_stop_a_search_before_memory_runs_out():
    class Growing(Endless):
        initial = ""

        def result(self, state, action):
            return state + str(action) * 100

    result = ai.depth_first(Growing())
    assert result.status == "limit" and result.stats.generated < 10_000


@pytest.mark.slow
@pytest.mark.parametrize("search", [ai.iterative_deepening, ai.ida_star, ai.rbfs])
def test_a_search_that_expands_again_gives_up_sooner_on_a_space_of_unknown_size(search):
    result = search(Endless())
    assert result.status == "limit" and result.stats.generated <= 1_000_000


def test_a_trace_that_is_not_whole_refuses_to_list_what_was_expanded(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_STEPS", 100)
    assert ai.trace(ai.breadth_first, Endless(), limit=20).expanded == list(range(11))
    with pytest.raises(ValueError, match="would be cut short"):
        _ = ai.trace(ai.breadth_first, Endless(), limit=200).expanded


CAPPED = """
import resource
import aisearch as ai

resource.setrlimit(resource.RLIMIT_AS, (1_500_000_000,) * 2)


class MU(ai.Problem):
    initial = "MI"

    def actions(self, state):
        rules = {"double": True, "add U": state[-1] == "I", "III": "III" in state}
        return [rule for rule, applies in rules.items() if applies]

    def result(self, state, rule):
        if rule == "III":
            return state.replace("III", "U", 1)
        return state + (state[1:] if rule == "double" else "U")

    def is_goal(self, state):
        return state == "MU"


class Boards(ai.Problem):
    initial = ((0,) * 20,) * 20

    def actions(self, state):
        return range(400)

    def result(self, state, cell):
        rows = [list(row) for row in state]
        rows[cell // 20][cell % 20] ^= 1
        return tuple(map(tuple, rows))

    def is_goal(self, state):
        return False
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory that is enforced")
@pytest.mark.parametrize(
    "run",
    [
        "ai.depth_first(MU())",
        "ai.backtracking(MU())",
        "ai.branch_and_bound(MU())",
        "ai.trace(ai.depth_first, MU()).result",
        "ai.breadth_first(Boards())",
    ],
)
def test_large_states_end_at_the_limit_and_not_by_filling_memory(run):
    program = f"{CAPPED}\nprint({run}.status)"
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ended.stdout, ended.stderr) == ("limit\n", "")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory that is enforced")
def test_a_space_whose_states_double_is_drawn_in_part():
    program = f"{CAPPED}\nprint(bool(ai.draw(MU())._repr_mimebundle_()))"
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ended.stdout, ended.stderr) == ("True\n", "")
