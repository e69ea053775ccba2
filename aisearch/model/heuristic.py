"""The one place where a heuristic is asked for its value, and its answer is checked."""

import math
from collections.abc import Callable, Mapping
from types import MethodType
from typing import Any

from aisearch.model.moves import moves_of
from aisearch.model.near_misses import OF_AN_INFORMED_PROBLEM, refuse_near_misses
from aisearch.model.problem import Problem
from aisearch.model.states import State
from aisearch.support.numbers import cheaper, plain
from aisearch.support.wording import brief

Heuristic = Callable[[State], float]
GivenHeuristic = Heuristic | Mapping[State, float]  # what `h=` takes: a function or a table
SCALE = "_h_scale"  # where a problem keeps the factor of its built-in h


def heuristic_of(
    problem: Problem, h: GivenHeuristic | None = None, *, only_orders: bool = False
) -> Heuristic:
    """`h` if it is given, or else the problem's own, with every answer checked."""
    if h is not None:
        return checked(h, only_orders=only_orders)
    if not isinstance(problem, Problem):
        return lambda state: 0  # the caller's `require` will refuse it
    refuse_near_misses(problem, OF_AN_INFORMED_PROBLEM, tables=True)
    vars(problem).pop(SCALE, None)  # the costs may have changed since the last search
    own = problem.h
    return own if hasattr(own, "is_built_in") else checked(own, only_orders=only_orders)


class built_in:
    """Marks a built-in problem's `h`: it needs no check, and shrinks if its costs are lowered."""

    def __init__(self, h: Any) -> None:
        self.h, h.is_built_in = h, True

    def __get__(self, problem: Problem | None, owner: type[Problem]) -> Callable[..., float]:
        if problem is None:
            return self.h
        h = MethodType(self.h, problem)
        if owner.h is not self.h:  # asked for by an override, whose author answers for it
            return h
        if SCALE not in vars(problem):
            vars(problem)[SCALE] = safe_scale(problem, h)
        return scaled(h, vars(problem)[SCALE])


def safe_scale(problem: Problem, h: Heuristic) -> float:
    """The most, up to 1, that h can be multiplied by if no move is to cost less than it changes."""
    states, moves, scale = problem.states_to_test_h(), moves_of(problem), 1.0
    if states is None:
        return 0
    for state in states:
        here = h(state)
        if here and problem.is_goal(state):
            return 0
        if problem.is_dead(state):
            continue
        for _, next_state, cost in moves(state):
            change = abs(here - h(next_state))
            if change and cheaper(cost / change, scale):
                scale = cost / change
    return scale


def scaled(h: Heuristic, scale: float) -> Heuristic:
    """h times the scale. At 0, even an infinite value becomes 0."""
    return h if scale == 1 else lambda state: scale and scale * h(state)


def checked(h: GivenHeuristic, *, only_orders: bool = False) -> Heuristic:
    """A function that gives h's values, and names the state if one of them is no use.

    An infinite value marks a dead end. A negative one is refused unless h `only_orders` states.
    """
    if not (callable(h) or hasattr(h, "keys")):
        raise TypeError(
            f"h is {brief(h)}. Give a function of a state, or a dict from states to numbers."
        )
    ask = h if callable(h) else h.__getitem__
    least = -math.inf if only_orders else 0

    def checked_h(state: State) -> float:
        try:
            value = ask(state)
        except KeyError as error:
            if error.args != (state,):
                raise
            raise no_entry(state) from error
        try:
            if value >= least:  # which NaN is not
                return plain(value)
            is_negative = bool(value < 0)
        except (TypeError, ValueError, ArithmeticError):
            is_negative = False
        raise _no_use(state, value, is_negative)

    return checked_h


def no_entry(state: State) -> ValueError:
    """The error for a state that a table of h lacks."""
    return ValueError(f"The table of h has no entry for {brief(state)}. Add one.")


def _no_use(state: State, value: Any, is_negative: bool) -> ValueError:
    if is_negative:
        cure = "Here h estimates a cost, so it cannot be negative. Return zero or more."
    elif callable(value):
        cure = "If h makes a heuristic for a problem, call it first: h=make(problem)."
    else:
        cure = "Return a number, never None or NaN; for a dead end, return math.inf."
    shown = "a function" if callable(value) else brief(value)
    return ValueError(f"h({brief(state)}) is {shown}. {cure}")
