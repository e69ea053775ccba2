"""Checking a labelling of an AND/OR graph."""

import math
import random
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from aisearch.engine.and_or.result import AndOrResult
from aisearch.homework.checking.attempt import Attempt, Fault, Symptom
from aisearch.homework.checking.checker import ENOUGH, Checker, fitting
from aisearch.model.and_or import AndOrGraph
from aisearch.model.game_tree import is_number
from aisearch.observe.observation import Observation
from aisearch.observe.watchdog import Watchdog
from aisearch.support.wording import number

LETTERS = "abcdefghij"


class Task(NamedTuple):
    """Nodes are letters, and the start is a. An alternative is the string of its members."""

    ways: dict[str, list[str]]
    goals: str
    fee: int = 0  # what each alternative costs, if not the number of its members

    def problem(self, salt: int = 0) -> AndOrGraph:
        names = lambda nodes: [f"{node}{salt or ''}" for node in nodes]
        ways = {names(node)[0]: list(map(names, ways)) for node, ways in self.ways.items()}
        cost = (lambda node, members: self.fee) if self.fee else None
        start = names("a")[0]
        return AndOrGraph({start: []} | ways, start, names(self.goals), cost=cost)

    def describe(self) -> str:
        ways = {node: list(map(list, ways)) for node, ways in self.ways.items()}
        fee = f"; each alternative costs {self.fee}" if self.fee else ""
        return f"{ways}; start a; goals: {', '.join(self.goals) or 'none'}{fee}."

    def simpler(self) -> Iterator["Task"]:
        changes = [self._replace(fee=0)]
        for node, ways in self.ways.items():
            changes.append(self._replace(ways=self.ways | {"a": ways}))
            changes.append(Task(self.ways | {node: []}, self.goals + node, self.fee))
            for i, way in enumerate(ways):
                for rest in ["", *(way.replace(member, "") for member in way)]:
                    others = list(filter(None, [*ways[:i], rest, *ways[i + 1 :]]))
                    changes.append(self._replace(ways=self.ways | {node: others}))
        return map(Task.trimmed, changes)

    @property
    def members(self) -> str:
        """Each node, as often as an alternative needs it."""
        return "".join(chain(*self.ways.values()))

    def size(self) -> tuple[int, ...]:
        return len(set(self.members)), len(self.members), self.fee, sum(map(ord, self.members))

    def trimmed(self) -> "Task":
        """Without what cannot be reached, and lettered afresh."""
        nodes = ["a"]
        for node in nodes:
            nodes += [m for m in dict.fromkeys("".join(self.ways.get(node, []))) if m not in nodes]
        new = lambda some: "".join(LETTERS[nodes.index(node)] for node in some)
        inner = filter(self.ways.get, nodes)
        ways = {new(node): list(map(new, dict.fromkeys(self.ways[node]))) for node in inner}
        return Task(ways, new(node for node in nodes if node in self.goals), self.fee)


class Sums(NamedTuple):
    """One way to label. The defaults are right."""

    pick: Callable[[list[float]], float] = min
    join: Callable[[list[float]], float] = sum
    fee: Callable[[float, int], float] = lambda cost, members: cost
    dead_end: float = math.inf


MISTAKES = [
    (Sums(pick=max), "it takes the dearest alternative, not the cheapest."),
    (Sums(pick=sum), "it pays for every alternative, though one is enough."),
    (Sums(pick=sum, join=min), "it has AND and OR the wrong way round."),
    (Sums(pick=lambda offers: offers[0]), "it looks at the first alternative only."),
    (Sums(pick=lambda offers: offers[-1]), "it keeps the last alternative, not the cheapest."),
    (
        Sums(pick=lambda offers: next((x for x in offers if x < math.inf), math.inf)),
        "it settles for the first alternative that can be solved.",
    ),
    (Sums(join=min), "it solves just one member of an alternative, but all are needed."),
    (Sums(join=max), "it pays only for the dearest member of an alternative, but all are needed."),
    (Sums(fee=lambda cost, members: 0), "it leaves out the cost of the alternative itself."),
    (Sums(fee=lambda cost, members: 1), "it charges 1 for each alternative, not graph.cost."),
    (Sums(fee=lambda cost, members: members), "it counts the members, and never asks graph.cost."),
    (Sums(dead_end=0), "it counts a node with no alternatives as solved, even if it is no goal."),
]
CYCLE = Task({"a": ["b"], "b": ["a", "c"]}, "c")


class LabelChecker(Checker[Task]):
    """Bottom-up labelling."""

    contract = (
        "It should take an AND/OR graph, and return the start's least cost, or a dict from nodes "
        "to theirs. A node that cannot be solved costs math.inf."
    )
    usual_mistakes = {Symptom.MISSHAPEN: f"it returns something other than costs. {contract}"}

    def cases(self) -> list[Task]:
        chance = random.Random(0)
        tasks = [_random_task(chance, size) for size in range(3, 10) for _ in range(30)]
        return [Task({}, "a"), *sorted(tasks, key=Task.size)]

    def run(self, problem: Any, new_watchdog: Callable[[], Watchdog]) -> Observation:
        return new_watchdog().run(lambda: self.function(problem))

    def faults(self, run: Attempt[Task]) -> Iterator[Fault]:
        graph, given = run.problem, _labels_in(run)
        if given is None:
            yield Fault(Symptom.MISSHAPEN, f"{run.seen.returns}.")
            return
        right = self.like(graph).labels if run.case == CYCLE else _label(graph, Sums())
        for node, label in right.items():  # from the leaves up
            if (mine := given.get(node, math.inf if node == graph.start else label)) != label:
                text = f"Your function labels node {node} with {number(mine)}, but its cost is "
                yield Fault(Symptom.WRONG_VALUE, f"{text}{number(label)}.")

    def mistakes(self, shown: Attempt[Task]) -> Iterator[str]:
        runs = [run for run in self.attempts if _labels_in(run)]
        wrong = [run.case for run in self.attempts if run.fault]
        has_dead_end = lambda task: {"a", *task.members} - {*task.ways, *task.goals}
        shares_a_node = lambda task: len(set(task.members)) < len(task.members)
        if shown.symptom is ValueError and all(map(has_dead_end, wrong)):
            yield "it does not expect a node with no alternatives."
        if shown.symptom is Symptom.WRONG_VALUE:
            yield from fitting(MISTAKES, _labels_by, runs)
        is_sure = len(runs) > ENOUGH and shown.symptom is not Symptom.MISSHAPEN
        if is_sure and all(map(shares_a_node, wrong)):
            yield (
                "not certain, but it is right on every tree, so look at a node that is needed "
                "twice. It is paid for at each use, and must have its label by then."
            )

    def notes(self) -> Iterator[str]:
        if self.attempt(CYCLE).fault:
            yield f"it does not cope with a cycle, as in {CYCLE.describe()}"


def _labels_by(how: Sums, run: Attempt[Task]) -> bool:
    return (_labels_in(run) or {}).items() <= _label(run.problem, how).items()


def _labels_in(attempt: Attempt[Task]) -> dict[Any, float] | None:
    answer = attempt.seen.answer
    answer = answer.labels if isinstance(answer, AndOrResult) else answer
    labels = dict(answer) if isinstance(answer, Mapping) else {attempt.problem.start: answer}
    numbers = all(is_number(label) and not isinstance(label, bool) for label in labels.values())
    return labels if numbers else None


def _label(graph: AndOrGraph, how: Sums) -> dict[str, float]:
    labels: dict[str, float] = {}

    def label(node: str) -> float:
        if node not in labels:
            offers = [
                how.fee(graph.cost(node, way), len(way)) + how.join(list(map(label, way)))
                for way in graph.alternatives(node)
            ]
            leaf = 0 if graph.is_goal(node) else how.dead_end
            labels[node] = how.pick(offers) if offers else leaf
        return labels[node]

    label(graph.start)
    return labels


def _random_task(chance: random.Random, size: int) -> Task:
    """A graph with no cycle: members come later in the alphabet."""
    nodes, inner = LETTERS[:size], (size + 1) // 2
    ways = {
        node: [
            "".join(sorted(chance.sample(later, min(chance.randint(1, 3), len(later)))))
            for _ in range(chance.randint(1, 3))
        ]
        for i, node in enumerate(nodes[:inner])
        if (later := nodes[i + 1 : i + 6])
    }
    goals = "".join(node for node in nodes[inner:] if chance.random() < 0.8)
    return Task(ways, goals, chance.choice([0, 0, 2])).trimmed()
