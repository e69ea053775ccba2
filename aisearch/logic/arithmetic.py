"""The goals that are worked out, not proved: comparisons, `is` and `=`."""

import math
import operator
from collections.abc import Callable
from typing import Any

from aisearch.logic import terms
from aisearch.logic.terms import Bindings, Term, TooLarge, Variable, predicate, unify, write

LARGEST = 10**terms.MOST_DIGITS
BUILT_IN = {*((test, 2) for test in terms.TESTS), ("true", 0), ("fail", 0), ("false", 0)}


def _divide(a: Any, b: Any) -> Any:
    return a // b if isinstance(a, int) and isinstance(b, int) and a % b == 0 else a / b


def _quotient(a: int, b: int) -> int:
    """Prolog rounds toward zero, where Python rounds down."""
    return a // b if (a < 0) == (b < 0) else -(-a // b)


WHOLE_FUNCTIONS = {
    "//": _quotient,
    "mod": operator.mod,
    "rem": lambda a, b: a - b * _quotient(a, b),
}
FUNCTIONS: dict[tuple[str, int], Callable[..., Any]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): operator.mul,
    ("/", 2): _divide,
    ("+", 1): operator.pos,
    ("-", 1): operator.neg,
    ("abs", 1): abs,
    ("min", 2): lambda a, b: min(a, b, key=lambda n: (n, isinstance(n, int))),
    ("max", 2): lambda a, b: max(a, b, key=lambda n: (n, isinstance(n, float))),
    **{(name, 2): function for name, function in WHOLE_FUNCTIONS.items()},
}
COMPARISONS = {
    "<": operator.lt,
    ">": operator.gt,
    "=<": operator.le,
    ">=": operator.ge,
    "=:=": operator.eq,
    "=\\=": operator.ne,
}


class BadSum(Exception):
    """A sum cannot be worked out. The message says why."""


class Unbound(BadSum):
    """A variable in a sum has no value yet."""


def is_test(goal: Term) -> bool:
    """Whether the goal is worked out, not proved."""
    return predicate(goal) in BUILT_IN


def decide(goal: Term, bindings: Bindings, supposing: bool) -> Bindings | None:
    """The bindings after a built-in goal, or None if it fails.

    While `supposing`, a variable may be a value in a missing fact, and so be anything.
    """
    if isinstance(goal, str):
        return bindings if goal == "true" else None
    test, left, right = goal = terms.substitute(goal, bindings)
    if test == "is":
        return unify(left, evaluate(right), bindings)
    if test == "=":
        return unify(left, right, bindings)
    if test in COMPARISONS:
        holds = COMPARISONS[test](evaluate(left), evaluate(right))
    elif supposing and terms.variables(goal):
        raise Unbound
    elif test == "\\=":
        holds = unify(left, right, {}) is None
    else:
        is_same = unify(left, right, {}) == {}
        holds = is_same if test == "==" else not is_same
    return bindings if holds else None


def evaluate(term: Term) -> Any:
    """The number that an expression stands for."""
    if isinstance(term, (int, float)):
        return term
    if isinstance(term, Variable):
        raise Unbound(f"{term.name} has no value yet. Put a goal that gives it one earlier")
    if predicate(term) not in FUNCTIONS:
        raise BadSum(
            f"{write(term)} is not a number or a supported function. Use numbers with "
            "+ - * / // mod rem abs min max; to compare names, use = or \\="
        )
    numbers = [evaluate(argument) for argument in term[1:]]
    if term[0] in WHOLE_FUNCTIONS and not all(isinstance(n, int) for n in numbers):
        raise BadSum(f"{term[0]} needs whole numbers")
    try:
        value = FUNCTIONS[predicate(term)](*numbers)
    except ZeroDivisionError:
        raise BadSum("it divides by zero") from None
    except OverflowError:
        raise TooLarge from None
    if abs(value) >= (LARGEST if isinstance(value, int) else math.inf):
        raise TooLarge
    return value
