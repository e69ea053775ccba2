"""What backward chaining tried, as an AND/OR graph: goals are nodes, and attempts connectors."""

from collections.abc import Iterable, Iterator
from typing import Any

from aisearch.logic.attempts import GoalAnswer, GoalTable, ProofAttempt
from aisearch.logic.clauses import Clause
from aisearch.logic.steps import AskGoal, Conclude, DecideTest, ProofStep
from aisearch.logic.terms import Term, predicate, shape, variables, write
from aisearch.model.and_or import Connectors
from aisearch.model.explicit import MadeGraph
from aisearch.model.labels import Certainty, Connector


class ProofGraph(MadeGraph):
    """A node is the text of a goal. Facts are connectors with no members, and true tests goals.

    A connector's notes are the stages of its attempt: the first matched the head, and each
    later one proved a member.
    """

    def __init__(self, query: Clause, scale: Certainty) -> None:
        self._texts: dict[str, str] = {}
        self._true_tests: set[str] = set()
        self.supposed: set[str] = set()  # missing facts, and conditions on their values
        self._known: dict[Any, Connector] = {}
        self.ends: dict[ProofAttempt, Connector] = {}  # where each attempt that ended is drawn
        # Each answer to the query, by its shape, with the root's connectors that give it.
        self.answers: dict[str, tuple[Term, list[Connector]]] = {}
        self._written: Connectors = {}
        body = query.body
        # A query that is one plain goal needs no node apart from that goal's.
        self._bare = len(body) == 1 and not variables(body[0])
        start = self._text(body[0]) if self._bare else "?- " + ", ".join(map(write, body))
        super().__init__(start, self._true_tests.__contains__, scale)

    def add(self, steps: Iterable[ProofStep]) -> None:
        """Add the attempts that reached their end, or a false test."""
        for step in steps:
            attempt = step.attempt
            if isinstance(step, Conclude):
                self._connect(attempt, self._answer(step.answer), None)
                if attempt.clause.is_query and not attempt.supposed:
                    _, ways = self.answers.setdefault(step.answer.shape, (step.answer.term, []))
                    ways.append(self.ends[attempt])
            elif isinstance(step, DecideTest) and step.after is None:
                self._connect(attempt, self._open(attempt.table), self._text(attempt.goal()))

    def add_dead_ends(self, asks: list[AskGoal], every_use: bool) -> None:
        """Add the attempts that waited in vain, for any answer or for another.

        A goal may have both answers and dead ends. Those hang under the attempt that first asked
        for it, or under `every_use`, since the answer that a failed proof needed may lie there.
        """
        carried_on = {
            (stage, way.node, "" if after.used and not after.used.attempt else member)
            for way in self.ends.values()
            for stage, after, member in zip(way.notes, way.notes[1:], way.members)
        }
        later: dict[str, list[ProofAttempt]] = {}
        for attempt, table in ((ask.attempt, ask.table) for ask in asks):
            head, member = self._open(attempt.table), self._open(table)
            if carried_on & {(attempt, head, ""), (attempt, head, member)}:
                continue
            if not _has_answers(table):
                self._connect(attempt, head, member)
            elif member != self._text(table.goal) and (every_use or attempt is table.waiting[0]):
                later.setdefault(member, []).append(attempt)
        queue = [member for member in later if member in self._written]
        for member in queue:
            for attempt in later.pop(member, []):
                self._connect(attempt, head := self._open(attempt.table), member)
                queue.append(head)

    def make_connectors(self, node: str) -> list[Connector]:
        return self._written.get(node, [])

    def worth(self, goal: str) -> float:
        return 1

    def edge_data(self, connector: Connector, place: int) -> dict[str, Any]:
        stages = connector.notes[0], connector.notes[place + 1]
        return {"rule": connector.name, "bindings": stages[0].news() | stages[1].news()}

    def _connect(self, attempt: ProofAttempt, head: str, obstacle: str | None) -> None:
        stages, clause = attempt.history(), attempt.clause
        members = (*self._members(stages), *([obstacle] if obstacle else []))
        weight = None if obstacle else clause.certainty
        name = None if clause.is_query else clause.name
        way = Connector(head, members, weight, name, notes=tuple(stages))
        # Two tables can find the same derivation, which must not count as two pieces of evidence.
        is_new = self._known.setdefault(key := (head, clause, members, weight), way) is way
        self.ends[attempt] = self._known[key]
        if is_new and not (clause.is_query and self._bare):
            self._written.setdefault(head, []).append(way)

    def _members(self, stages: list[ProofAttempt]) -> Iterator[str]:
        for place, (before, stage) in enumerate(zip(stages, stages[1:])):
            is_fact = stage.used is not None and stage.used.attempt is None
            if stage.used is None:
                member = self._text(stage.goal(place))
                is_open = len(stage.supposed) > len(before.supposed)
                (self.supposed if is_open else self._true_tests).add(member)
            elif is_fact and not variables(fact := stages[-1].goal(place)):
                member = self._text(fact)  # later goals have told us which fact is supposed
            else:
                member = self._answer(stage.used)
            if is_fact:
                self.supposed.add(member)
            yield member

    def _answer(self, answer: GoalAnswer) -> str:
        table = answer.table
        if _is_query(table) or answer.supposed and answer.shape == shape(table.goal):
            return self._open(table)
        return self._text(answer.term)

    def _open(self, table: GoalTable) -> str:
        """The node for the answers that the table does not have."""
        if _is_query(table):
            return self.start
        is_other = _has_answers(table) and shape(table.goal) not in table.answers
        return ("another " if is_other else "") + self._text(table.goal)

    def _text(self, term: Term) -> str:
        """Terms that differ only in their variables' names make one node."""
        return self._texts.setdefault(shape(term), write(term)) if variables(term) else write(term)


def _has_answers(table: GoalTable) -> bool:
    return any(not answer.supposed for answer in table.answers.values())


def _is_query(table: GoalTable) -> bool:
    return predicate(table.goal)[0] == "?-"
