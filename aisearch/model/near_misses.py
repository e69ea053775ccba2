"""Optional members written under another name, which a search would pass over in silence."""

import difflib
from collections.abc import Mapping
from itertools import product
from typing import Any

# Each member as it should be written, and what other courses call it. Case, underscores and a
# leading "get" do not count, and a slip of the keyboard is found as well.
OtherNames = Mapping[str, str]

OF_A_PROBLEM = {
    "action_cost(self, state, action, next_state)": (
        "cost c path_cost step_cost edge_cost move_cost arc_cost transition_cost cost_function "
        "cost_fn cost_of_action cost_of_actions"
    ),
    "is_goal(self, state)": "goal_test is_goal_state test_goal",
    "is_dead(self, state)": "dead dead_end is_dead_end is_dead_state is_deadlock",
    "results(self, state, action)": "outcomes possible_results successor_states",
}
OF_AN_INFORMED_PROBLEM = {
    "h(self, state)": (
        "heuristic heuristics heuristic_function heuristic_fn heuristic_cost heuristic_value "
        "h_cost h_value h_func h_function estimate estimate_cost estimated_cost"
    )
}


def refuse_near_misses(thing: object, members: OtherNames, *, tables: bool = False) -> None:
    """Refuse a method that stands where one of `members` is lacking, and that nothing calls.

    With `tables`, a dict is as suspect as a method.
    """
    written = _written_by_author(thing)
    suspects = [
        name
        for name, value in written.items()
        if (callable(value) or (tables and isinstance(value, Mapping)))
        and not name.startswith("_")
        and not any(hasattr(base, name) for base in type(thing).__mro__ if _is_ours(base))
    ]
    for (signature, others), name in product(members.items(), suspects):
        member = signature.partition("(")[0]
        is_misnamed = member not in written and _resembles(name, member, others)
        if is_misnamed and not _is_used(name, written):
            raise TypeError(
                f"{type(thing).__name__} has `{name}`, which no search would use. "
                f"Write it as `def {signature}:`. If it is for something else, call it `_{name}`."
            )


def _written_by_author(thing: object) -> dict[str, Any]:
    """The members and attributes that are not the package's own."""
    written = {
        name: value.__func__ if isinstance(value, classmethod | staticmethod) else value
        for cls in reversed(type(thing).__mro__[:-1])
        if not _is_ours(cls)
        for name, value in vars(cls).items()
    }
    own = getattr(thing, "__dict__", {})
    if written:
        return written | own
    # On an instance of a built-in class, only a function that was patched on is the author's.
    return {name: value for name, value in own.items() if callable(value) and not _is_ours(value)}


def _is_ours(thing: object) -> bool:
    return str(getattr(thing, "__module__", "")).startswith("aisearch.")


def _resembles(name: str, member: str, others: str) -> bool:
    is_slip = difflib.get_close_matches(_bare(name), [_bare(member)], cutoff=0.88)
    return bool(is_slip) or _bare(name) in map(_bare, others.split())


def _is_used(name: str, written: dict[str, Any]) -> bool:
    """Whether another method uses it. That `h` reads a cost does not make the search pay it."""
    users = (value for user, value in written.items() if user not in (name, "__init__", "h"))
    codes = [user.__code__ for user in users if hasattr(user, "__code__")]
    for code in codes:  # which grows by each comprehension and lambda
        codes += [inner for inner in code.co_consts if hasattr(inner, "co_names")]
    return any(name in code.co_names for code in codes)


def _bare(name: str) -> str:
    return name.replace("_", "").lower().removeprefix("get")
