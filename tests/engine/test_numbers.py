"""Costs of any kind of number, added and compared as on paper."""

from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import aisearch as ai
from aisearch.support.numbers import on_paper

OPTIMAL = [ai.uniform_cost, ai.bidirectional, ai.astar, ai.ida_star, ai.rbfs, ai.branch_and_bound]
OTHERS = [
    ai.breadth_first,
    ai.depth_first,
    ai.iterative_deepening,
    ai.backtracking,
    ai.greedy,
    ai.beam,
    partial(ai.astar, weight=1.5),
]


class Roads(ai.Problem):
    initial, goals = "S", ["G"]

    def __init__(self, costs, zero=0):
        self.costs, self.zero = costs, zero

    def actions(self, state):
        return [to for source, to in self.costs if source == state]

    def result(self, state, action):
        return action

    def predecessors(self, state):
        return [(state, source) for source, to in self.costs if to == state]

    def action_cost(self, state, action, next_state):
        return self.costs[state + next_state]

    def is_goal(self, state):
        return state == "G"

    def h(self, state):
        return self.zero


@pytest.mark.parametrize("kind", [np.uint8, np.int16, np.float16, np.float32, Decimal, Fraction])
def test_any_kind_of_real_number_is_a_cost(kind):
    roads = Roads({"SA": kind(200), "AG": kind(100), "SG": kind(250)}, kind(0))
    for search in OPTIMAL + OTHERS:
        result = ai.trace(search, roads).result
        assert result.cost == {"SG": 250, "SAG": 300}["".join(result.path)]
        assert result.cost == 250 or search in OTHERS


def test_a_sum_of_decimals_is_a_decimal():
    cost = ai.branch_and_bound(Roads({"SA": Decimal("0.1"), "AG": Decimal("0.2")})).cost
    assert repr(cost) == "Decimal('0.3')"


def test_a_tie_on_paper_is_a_tie():
    edges = "S>A 0.1, S>C 0.15, A>X 0.2, C>Y 0.15, X>G 1, Y>G 1"
    assert ai.trace(ai.uniform_cost, ai.graph(edges, "S", "G")).expanded == list("SACXY")


@pytest.mark.parametrize("search", [*OPTIMAL, ai.beam])
@given(
    st.dictionaries(
        st.sampled_from([a + b for a in "SABCD" for b in "ABCDG" if a != b]),
        st.integers(1, 7),
        min_size=10,
    )
)
def test_tenths_are_searched_as_whole_numbers_are(search, costs):
    whole = ai.trace(search, Roads(costs))
    tenths = ai.trace(search, Roads({road: cost / 10 for road, cost in costs.items()}))
    assert (tenths.expanded, tenths.result.path) == (whole.expanded, whole.result.path)


@given(st.lists(st.integers(-99, 9999), min_size=1, max_size=30), st.integers(-14, 6))
def test_a_sum_is_rounded_to_what_decimals_give(digits, power):
    sign = -1 if digits[0] < 0 else 1
    parts = [Decimal(sign * abs(digit)).scaleb(power) for digit in digits]
    assert on_paper(sum(map(float, parts))) == float(sum(parts))
