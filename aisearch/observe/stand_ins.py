"""What a student's function is handed in place of its problem: it notes every question asked."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from aisearch.model.game import Game
from aisearch.model.moves import result_of
from aisearch.model.problem import Problem
from aisearch.model.states import State

NOTED = {
    Problem: ("actions", "result", "is_goal", "is_dead", "action_cost", "h"),
    Game: ("actions", "result", "is_terminal", "to_move", "utility", "evaluate", "probability"),
}
MEMBERS = {base: [name for name in dir(base) if not name.startswith("__")] for base in NOTED}


class Query(NamedTuple):
    """One call of a method about a state, and its answer."""

    method: str
    state: State
    rest: tuple[Any, ...]  # the other arguments
    answer: Any


class StandIn:
    """Passes everything on to its subject. What the subject asks of itself is not noted."""

    def __init__(self, subject: Any, note: Callable[[Query], None]) -> None:
        self._subject = subject
        self.other_names: dict[str, Any] = {}  # another course's, for what the subject lacks
        base = Game if isinstance(subject, Game) else Problem
        vars(self).update({name: getattr(subject, name) for name in MEMBERS[base]})
        for name in NOTED[base]:
            if callable(getattr(subject, name)):
                setattr(self, name, _noting(subject, base, name, note))

    def __getattr__(self, name: str) -> Any:
        if name in self.other_names and not hasattr(self._subject, name):
            return self.other_names[name]
        return getattr(self._subject, name)

    def __deepcopy__(self, memo: Any = None) -> "StandIn":
        return self  # a copy of a node that holds the problem must still report to us

    __copy__ = __deepcopy__

    def __repr__(self) -> str:
        return repr(self._subject)


class ProblemStandIn(StandIn, Problem):
    """A stand-in that is a `Problem`."""


class GameStandIn(StandIn, Game):
    """A stand-in that is a `Game`."""


def _noting(subject: Any, base: type, name: str, note: Callable[[Query], None]) -> Any:
    method = getattr(subject, name)
    parameters = getattr(base, name).__code__
    names = parameters.co_varnames[1 : parameters.co_argcount]

    def noting(*args: Any, **keywords: Any) -> Any:
        if name == "result" and len(args) == 2 and not keywords:
            answer = result_of(subject, *args)
        else:
            answer = method(*args, **keywords)
        args += tuple(keywords[key] for key in names[len(args) :] if key in keywords)
        if isinstance(answer, Iterator):
            answer = iter(kept := tuple(answer))
        else:  # the function may go on to sort or empty its list of actions
            kept = tuple(answer) if isinstance(answer, list) else answer
        if args:  # `Query(...)` would run generated code, which a watchdog takes for the student's
            note(Query._make((name, args[0], args[1:], kept)))
        return answer

    return noting
