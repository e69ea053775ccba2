"""What `prove` returns: the answers with their proofs, or else the facts that are missing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import networkx as nx

from aisearch.engine.and_or.labelling import Labelling
from aisearch.engine.and_or.result import AndOrResult, solution_graph
from aisearch.engine.and_or.steps import MOST_LISTED, listing
from aisearch.engine.steps import Name
from aisearch.logic.attempts import GoalAnswer
from aisearch.logic.chaining import MOST_VARIANTS, ProofSearch
from aisearch.logic.terms import Term, distinct_names, write
from aisearch.model.labels import Label
from aisearch.support.numbers import on_paper
from aisearch.support.wording import number


@dataclass(repr=False, eq=False)
class ProofResult(AndOrResult):
    """`answers`, `certainties` and `proofs` run in step. `solution` is the most certain proof."""

    answers: list[dict[str, Any]] = field(default_factory=list)
    missing: list[list[str]] = field(default_factory=list)  # each list would complete a proof
    roots: list[Label] = field(default_factory=list)  # the root's label, for each answer

    @property
    def certainties(self) -> list[float]:
        """The certainty of each answer."""
        return [offer.value for offer in self.roots]

    @property
    def certainty(self) -> float:
        """The certainty of the most certain answer, or 0 if there is none."""
        return max(self.certainties, default=0)

    value = certainty

    @cached_property
    def proofs(self) -> list[nx.DiGraph]:
        """The proof graph of each answer."""
        return [self._proof_of(offer) for offer in self.roots]

    @cached_property
    def solution(self) -> nx.DiGraph:
        best = max(self.roots, key=lambda offer: on_paper(offer.value), default=None)
        return self._proof_of(best) if best else nx.DiGraph()

    def say(self, name: Name, most: int = MOST_LISTED) -> str:
        told = []
        for answer, certainty in zip(self.answers, self.certainties):
            doubt = "" if certainty == 1 else f" (certainty {number(certainty)})"
            told.append((", ".join(f"{x} = {v}" for x, v in answer.items()) or "true") + doubt)
        found = f": {listing(told, '; ', most)}" if told else ""
        return f"{self.status.capitalize()}{found}. {self.reason}".strip()

    def __repr__(self) -> str:
        return f"<{self.status}{self.say(str)[len(self.status) :]}>"

    def _proof_of(self, offer: Label) -> nx.DiGraph:
        """The proof graph that gives the root this label."""
        assert offer.marked is not None
        if len(offer.marked.members) == 1:  # the query is one goal, which can be the root
            return solution_graph(self.graph, self.marks, offer.marked.members[0])
        return solution_graph(self.graph, self.marks, self.graph.start, offer)


def proof_result(search: ProofSearch, tried: Labelling) -> ProofResult:
    """The result of a search, once what it tried is labelled."""
    result = ProofResult("solved", search.graph, tried.connectors, tried.labels, search.why_cut)
    names = [variable.name for variable in search.query.variables]
    for head, ways in search.graph.answers.values():
        result.answers.append(dict(zip(names, _values(head))))
        result.roots.append(tried.best_of(ways))
    if search.supposing:
        result.status, result.missing = "failure", _texts(search.nearest_answers())
        result.reason = _why_not(result.missing)
    elif search.why_cut and (names or not result.answers):
        result.status = "limit"
    return result


def _values(head: Term) -> Iterable[Any]:
    """Atoms become strings, and numbers numbers. Any other term is given as its text."""
    names = {variable: f"_{n}" for n, variable in enumerate(distinct_names(head), start=1)}
    return (v if isinstance(v, (str, int, float)) else write(v, names) for v in head[1:])


def _texts(answers: list[GoalAnswer]) -> list[list[str]]:
    texts: dict[frozenset[str], list[str]] = {}
    for answer in answers:
        names = distinct_names(("", *answer.supposed))
        listed = [write(term, names) for term in answer.supposed]
        texts.setdefault(frozenset(listed), listed)
    return list(texts.values())


def _why_not(ways: list[list[str]]) -> str:
    if not ways:
        return "There is no proof, and no missing fact was found that would complete one."
    needs = [", ".join(way) for way in ways]
    return f"It would be proved if we knew {listing(needs, '; or else ', MOST_VARIANTS)}."
