"""The one place where a problem is asked for its moves, and its answers are checked."""

import gc
import math
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from itertools import islice
from typing import Any

from aisearch.model.game import Game
from aisearch.model.near_misses import OF_A_PROBLEM, refuse_near_misses
from aisearch.model.problem import Problem, overrides
from aisearch.model.states import Action, State, in_fixed_order, is_hashable
from aisearch.support.numbers import plain
from aisearch.support.wording import brief

Move = tuple[Action, State, float]  # the action, the state that it leads to, and its cost
Moves = Callable[[State], Iterable[Move]]

MOST_ACTIONS = 100_000  # of one state, unless they come in a list and so are sure to end
UNCHANGING = (tuple, str, int, frozenset, float, bytes)


def moves_of(problem: Problem) -> Moves:
    """A function that lists a state's moves.

    A built-in problem may offer a quicker `quick_moves`. It is used only while the methods that it
    stands for are the class's own, so that a subclass's override is always obeyed.
    """
    owner = next((cls for cls in type(problem).__mro__ if "quick_moves" in vars(cls)), None)
    if owner and not overrides(problem, owner, "actions", "result", "action_cost"):
        return vars(owner)["quick_moves"].__get__(problem)

    priced = overrides(problem, Problem, "action_cost")

    def moves(state: State) -> Iterator[Move]:
        for action in actions_of(problem, state):
            next_state = result_of(problem, state, action)
            yield action, next_state, cost_of(problem, state, action, next_state) if priced else 1

    return moves


def actions_of(problem: Problem | Game, state: State) -> Iterable[Action]:
    """The state's actions, in an order that is the same in every run."""
    actions = problem.actions(state)
    if type(actions) is list or type(actions) is tuple:
        return actions
    if isinstance(actions, (set, frozenset)):
        return in_fixed_order(actions)
    if not hasattr(actions, "__iter__"):
        raise TypeError(
            f"{call(problem, 'actions', state)} returned {brief(actions)}. "
            "Return a list of actions, an empty one if there are none."
        )
    return _until_too_many(iter(actions), problem, state)


def _until_too_many(actions: Iterator[Action], problem: object, state: State) -> Iterator[Action]:
    yield from islice(actions, MOST_ACTIONS)
    for _ in actions:
        raise ValueError(
            f"{call(problem, 'actions', state)} gave over {MOST_ACTIONS:,} actions, and may never "
            "end. A state needs a finite number of them: return a list."
        )


def result_of(problem: Problem | Game, state: State, action: Action) -> State:
    """The state that the action leads to."""
    if isinstance(state, UNCHANGING) and state is not problem.initial:
        next_state = problem.result(state, action)
    else:
        next_state = leaving_unchanged(problem, "result", state, action)
    try:
        hash(next_state)
    except TypeError:
        source = f"{call(problem, 'result', state, action)} returned"
        raise unhashable(source, next_state, "return") from None
    return next_state


def leaving_unchanged(problem: Problem | Game, method: str, state: State, action: Action) -> Any:
    """Call `result` or `results`, which must not change the state that it is given.

    A change shows in the state's hash. In case that goes by identity, the start is read too.
    """
    hashed, held = hash(state), _contents(state) if state is problem.initial else None
    found = getattr(problem, method)(state, action)
    if hash(state) != hashed or (held and _has_changed(held, state, found)):
        raise ValueError(
            f"`{type(problem).__name__}.{method}(state, {brief(action)})` changed the state in "
            "place, but the search still needs it as it was. Return a new state: change a "
            "`copy.deepcopy(state)`, or use tuples."
        )
    return found


def _has_changed(held: list[Any], state: State, found: Any) -> bool:
    """Whether the state became the result, or was altered through a shallow copy of it."""
    if (now := _contents(state)) == held:
        return False
    is_altered = len(now) == len(held) and any(a is not None and a != b for a, b in zip(held, now))
    return now == _contents(found) or (is_altered and state.__class__.__hash__ is object.__hash__)


def _contents(state: State, most: int = 2000) -> list[Any]:
    """The first numbers and texts that the state holds, at any depth."""
    parts, values = [state], []
    for part in islice(parts, most):
        if part is None or isinstance(part, (str, int, float)):
            values.append(repr(part) if isinstance(part, float) else part)  # NaN is not itself
        elif hasattr(part, "tobytes"):
            values.append(part.tobytes())
        elif isinstance(part, Enum):
            values.append(part.name)
        elif not (callable(part) or isinstance(part, (Problem, Game))) and len(parts) < most:
            attributes = getattr(part, "__dict__", {})
            parts += attributes.values()
            parts += (inner for inner in gc.get_referents(part) if inner is not attributes)
    return [len(values), *values]


def cost_of(problem: Problem, state: State, action: Action, next_state: State) -> float:
    """What the action costs."""
    cost = problem.action_cost(state, action, next_state)
    if not is_cost(cost):
        raise no_cost(f"{call(problem, 'action_cost', state, action, next_state)} returned", cost)
    return plain(cost)


def is_cost(value: Any) -> bool:
    """Whether the value is a finite number, zero or more."""
    try:
        return bool(0 <= value < math.inf)
    except (TypeError, ArithmeticError):
        return False


def checked_amount(option: str, value: Any, or_infinite: bool = False) -> float:
    """An option's value, which must be a number, zero or more."""
    if not (is_cost(value) or (or_infinite and value == math.inf)):
        kind = "number" if or_infinite else "finite number"
        raise ValueError(f"{option} must be a {kind}, 0 or more, not {brief(value)}.")
    return plain(value)


def require(thing: Any, *kinds: type) -> None:
    """Refuse what is not a `Problem` (or one of `kinds`) with a usable initial state."""
    kinds = kinds or (Problem,)
    if isinstance(thing, type) and issubclass(thing, kinds):
        raise TypeError(f"{thing.__name__} is a class. Pass an instance: {thing.__name__}().")
    name = type(thing).__name__
    if not isinstance(thing, kinds):
        wanted = " or ".join(f"ai.{kind.__name__}" for kind in kinds)
        hint = "Wrap a graph: ai.GraphProblem(graph, start, goal)."
        hint = hint if hasattr(thing, "adj") else f"Make your class a subclass of {wanted}."
        raise TypeError(f"This needs an {wanted}, but got a {name}. {hint}")
    if isinstance(thing, Problem):
        refuse_near_misses(thing, OF_A_PROBLEM)
    if not hasattr(thing, "initial"):
        cure = getattr(thing, "how_to_start", "Set it to the start state: `initial = ...`.")
        raise TypeError(f"{name} has no `initial`. {cure}")
    if not is_hashable(thing.initial):
        raise unhashable(f"`{name}.initial` is", thing.initial, "use")


def no_cost(source: str, value: Any) -> ValueError:
    """The error for a value that cannot be a cost."""
    return ValueError(
        f"{source} {brief(value)}. "
        "A cost must be a finite number, zero or more: it is never negative or NaN."
    )


def unhashable(source: str, state: Any, verb: str) -> TypeError:
    """The error for a state that cannot be kept in a set."""
    cure = "a frozenset" if isinstance(state, set) else "a tuple"
    if isinstance(state, tuple):
        cure = "tuples all the way down"
    return TypeError(
        f"{source} the {type(state).__name__} `{brief(state)}`. "
        f"A state must be hashable: {verb} {cure}."
    )


def call(owner: object, method: str, *arguments: Any) -> str:
    """A call as its author would type it."""
    return f"`{type(owner).__name__}.{method}({', '.join(map(brief, arguments))})`"
