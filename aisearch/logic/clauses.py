"""Facts and rules, and an index that finds those which may match a goal."""

from collections import defaultdict
from dataclasses import dataclass
from heapq import merge
from typing import Any

from aisearch.logic.terms import Term, Variable, predicate


@dataclass(frozen=True, eq=False, slots=True)
class Clause:
    """`name: certainty :: head :- body.` A fact has no body."""

    head: Term
    body: tuple[Term, ...]
    name: str
    certainty: float
    line: int
    variables: tuple[Variable, ...]  # those that have names

    @property
    def is_query(self) -> bool:
        """Whether this is the query, made into a rule whose head collects its variables."""
        return predicate(self.head)[0] == "?-"


class Program:
    """Clauses, indexed by each argument, so that a long list of facts is not read for each goal."""

    def __init__(self, clauses: list[Clause]) -> None:
        self.clauses = clauses
        self._index: dict[Any, list[int]] = defaultdict(list)
        for serial, clause in enumerate(clauses):
            name = predicate(clause.head)
            self._index[name].append(serial)
            for place, outline in _outlines(clause.head):
                self._index[name, place, outline].append(serial)

    def candidates(self, goal: Term) -> list[Clause]:
        """The clauses whose heads may unify with the goal, in the order they were typed."""
        name, index = predicate(goal), self._index
        options = [[index[name]]]
        for place, outline in _outlines(goal):
            if outline is not None:  # a head must have the same there, or a variable
                options.append([index[name, place, outline], index[name, place, None]])
        fewest = min(options, key=lambda lists: sum(map(len, lists)))
        return [self.clauses[serial] for serial in merge(*fewest)]


def _outlines(goal: Term) -> list[tuple[int, Any]]:
    arguments = goal[1:] if isinstance(goal, tuple) else ()
    return [(i, None if isinstance(a, Variable) else predicate(a)) for i, a in enumerate(arguments)]
