"""A game's numbers are taken as they would be on paper, and its mistakes are named."""

import copy
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import aisearch as ai
from aisearch.engine.games.steps import Prune
from aisearch.games import TicTacToe
from aisearch.view.source import listing_at

KINDS = [float, Fraction, Decimal, np.float32, np.float16]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("first", [ai.MAX, ai.MIN])
def test_a_tie_with_an_average_goes_to_the_first_move(kind, first):
    gamble = ai.Chance([(kind("0.1"), 1), (kind("0.2"), 1), (kind("0.7"), 0)])
    for tree in [0.3, gamble], [gamble, 0.3], [kind("0.3"), gamble]:
        assert ai.expectiminimax(ai.GameTree(tree, first=first)).move == 0


@pytest.mark.parametrize(
    ("sure", "outcomes"),
    [
        (0, [(1 / 6, 5), (5 / 6, -1)]),
        (0, [(0.1, 3), (0.3, -1), (0.6, 0)]),
        (0.001, [(0.001, 1000), (0.999, -1)]),
        (1 / 3, [(1 / 9, 1), (2 / 9, 1), (2 / 3, 0)]),
    ],
)
def test_so_does_a_fair_bet(sure, outcomes):
    for tree in [sure, ai.Chance(outcomes)], [ai.Chance(outcomes), sure]:
        assert ai.expectiminimax(ai.GameTree(tree)).move == 0


def test_a_tie_on_paper_cuts_and_the_value_is_not_rounded():
    assert ai.trace(ai.alpha_beta, ai.GameTree([0.3, [0.1 + 0.2, 9]])).leaves == [0.3, 0.1 + 0.2]
    assert ai.minimax(ai.GameTree([1 / 3, 0.333333333])).value == 1 / 3
    assert ai.minimax(ai.GameTree([0.3, 0.300000001])).move == 1


def test_weights_that_cancel_leave_nothing():
    features = {"a": lambda state: 3, "b": lambda state: -1}
    assert ai.WeightedSum(TicTacToe(), {"a": 0.1, "b": 0.3}, features=features)("") == 0
    small = {"a": lambda state: np.uint8(200)}
    assert ai.WeightedSum(TicTacToe(), {"a": np.uint8(2)}, features=small)("") == 400


@pytest.mark.parametrize("kind", [*KINDS, np.uint8, np.int64])
def test_any_kind_of_number_is_a_utility(kind):
    tree = ai.GameTree([[kind(200), kind(250)], [kind(100), kind(255)]])
    assert ai.minimax(tree).value == ai.alpha_beta(tree).value == 200
    assert 200 <= ai.mcts(tree, iterations=200, seed=0).value < 215
    gamble = ai.GameTree([ai.Chance([(0.5, kind(200)), (Decimal("0.5"), kind(100))])])
    run = ai.trace(ai.expectiminimax, gamble)
    assert run.result.value == 150
    assert "0.5 × 200 + 0.5 × 100 = 150" in run.frame(-3).sentence


def test_decimals_give_a_decimal():
    gamble = ai.Chance([(Decimal("0.1"), Decimal("2.5")), (Decimal("0.9"), 0)])
    assert repr(ai.expectiminimax(ai.GameTree(gamble)).value) == "Decimal('0.25')"


@pytest.mark.parametrize(
    "tree", [[[(1, 6, 6), (7, 1, 2)], [(6, 1, 2), (7, 2, 1)]], ai.Chance([(1, (1, 6, 6))])]
)
def test_a_tuple_of_numbers_in_a_list_is_refused_with_both_meanings(tree):
    with pytest.raises(ValueError, match=r"list of children: \[1, 6, 6\].*players=3"):
        ai.GameTree(tree)


def test_a_tree_of_tuples_throughout_has_one_meaning():
    assert ai.minimax(ai.GameTree(((3, 12), (2, 4)))).value == 3


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"evaluation": lambda self, state: 0}, "`evaluation`.*def evaluate"),
        ({"heuristic": lambda self, state: 0}, "`heuristic`.*def evaluate"),
        ({"terminal_test": lambda self, state: True}, "def is_terminal"),
        ({"utility_range": (1, -1)}, "the lower first"),
        ({"utility_range": None, "utility_bounds": (-1, 1)}, "utility_range = "),
    ],
)
@pytest.mark.parametrize("search", [ai.alpha_beta, ai.mcts])
def test_a_near_miss_is_refused_by_name(members, message, search):
    with pytest.raises((TypeError, ValueError), match=message):
        search(type("Mine", (TicTacToe,), members)(), depth=1)


def test_an_evaluation_may_have_any_name_if_it_is_passed_or_not_needed():
    game = type("Mine", (TicTacToe,), {"heuristic": lambda self, state: 0.5})("XO.......")
    assert ai.alpha_beta(game, depth=1, evaluate=game.heuristic).value == 0.5
    assert ai.alpha_beta(game).value == 1


class Pile:
    def __init__(self):
        self.left, self.turn = [4], ai.MAX


class TakeAway(ai.Game):
    """Whoever takes the last of four counters wins, and one or two go at a time."""

    def __init__(self, copier):
        self.initial, self.copier = Pile(), copier

    def to_move(self, state):
        return state.turn

    def actions(self, state):
        return [1, 2][: state.left[0]]

    def result(self, state, action):
        state = self.copier(state)
        state.left[0] -= action
        state.turn = ai.MIN if state.turn == ai.MAX else ai.MAX
        return state

    def is_terminal(self, state):
        return state.left[0] <= 0

    def utility(self, state):
        return 1 if state.turn == ai.MIN else -1


@pytest.mark.parametrize("search", [ai.minimax, ai.alpha_beta, ai.expectiminimax, ai.mcts])
@pytest.mark.parametrize("copier", [lambda state: state, copy.copy], ids=["none", "shallow"])
def test_a_result_that_changes_its_state_is_named(search, copier):
    assert search(TakeAway(copy.deepcopy)).move == 1
    with pytest.raises(ValueError, match="changed the state in place"):
        search(TakeAway(copier))


def cuts(game, **options):
    return [s for s in ai.trace(ai.alpha_beta, game, **options).steps if isinstance(s, Prune)]


def test_the_reason_for_a_cut_is_the_test_that_was_made():
    tree = ai.GameTree([[3, 12], [2, 4]])
    assert [cut.why for cut in cuts(tree)] == ["2 ≤ α = 3"]
    assert [cut.why for cut in cuts(tree, cut_on_equality=False)] == ["2 < α = 3"]
    tree = ai.GameTree([[3, 1], [5, 4]], first=ai.MIN)
    assert [cut.why for cut in cuts(tree, book="cs188")] == ["5 > β = 3"]
    reasons = {cut.why for cut in cuts(TicTacToe("X...O...X"), cut_on_equality=False)}
    assert not reasons & {"1 > β = 1", "−1 < α = −1"}


def test_the_lit_line_is_the_reason_for_the_cut():
    found = cuts(TicTacToe("XX.OO....")) + cuts(TicTacToe("X...O...X"))
    lit = lambda place: listing_at(place.code, place.line).lines[place.line].strip()
    assert {(cut.why == "wins at once", lit(cut.place)) for cut in found} == {
        (True, "if search.wins_at_once(child):"),
        (False, "if alpha >= beta and search.prunes(node):"),
    }
    assert found[0].why == "wins at once"
