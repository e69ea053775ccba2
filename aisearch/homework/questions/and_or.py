"""Questions about AND/OR graphs, and about the plans that they stand for."""

import math
from collections.abc import Mapping
from copy import copy
from typing import Any

from aisearch.engine.and_or.graphs import OutcomeGraph
from aisearch.engine.and_or.steps import AndOrStart, ExpandTip, Mark
from aisearch.engine.recording import record
from aisearch.homework.questions.answers import (
    Names,
    Unreadable,
    Unsuitable,
    exact,
    headed,
    listed,
    numbers,
    one_number,
    rounded,
)
from aisearch.homework.questions.question import (
    MOST_NODES,
    Question,
    Working,
    agreed,
    require_small,
)
from aisearch.homework.questions.seeded import StableRandom, and_or_graph
from aisearch.model.and_or import AndOrGraph
from aisearch.model.explicit import survey
from aisearch.model.labels import Connector, Label
from aisearch.model.problem import Problem
from aisearch.model.states import State, looks
from aisearch.search.and_or import and_or_search, ao_star, bottom_up

Labels = Mapping[State, Label]


class AndOrQuestion(Question):
    about: tuple[type, str] = AndOrGraph, "an ai.AndOrGraph"
    needs_h = False

    @classmethod
    def invent(cls, random: StableRandom) -> AndOrGraph:
        return and_or_graph(random, informed=cls.needs_h)

    def solve(self) -> None:
        is_plan = isinstance(self.problem, Problem)
        graph = self.graph = OutcomeGraph(self.problem) if is_plan else self.problem
        found, is_whole = survey(graph, 10 * MOST_NODES)
        require_small(len(found) if is_whole else MOST_NODES + 1, "nodes")
        self.ways = {n: found[n] for n in [*graph.typed_nodes, *found] if found.get(n)}
        self.goals = list(filter(graph.is_goal, found))
        self.names = Names({n: str(looks(graph.owner or graph, "label", n)) for n in found})
        self.start = self.names(graph.start)
        if graph.scale.measure != "cost":
            raise Unsuitable(f"Its labels are no costs: each is a {graph.scale.measure}.")
        if not self.ways:
            raise Unsuitable("Its start has no alternatives, so there is nothing to work out.")

    def rules(self) -> list[str]:
        costs = (
            "An alternative has one cost of its own, shown on its first edge; if none is shown, "
            "it is the number of members."
        )
        if any(way.edge_costs for ways in self.ways.values() for way in ways):
            costs = "An alternative costs the sum of its edges; an edge with no number costs 1."
        goal = "its own cost" if any(map(self.graph.worth, self.goals)) else "0"
        return [
            "To solve a node, solve any one of its alternatives. An alternative needs all its "
            "members, which an arc joins.",
            f"{costs} Add the costs of all its members.",
            f"A goal costs {goal}. A node that is used twice is paid for twice. A leaf that is no "
            "goal cannot be solved, and costs ∞ (inf); nor does going round a cycle solve a node.",
        ]

    def data(self) -> str:
        name, worth = self.names, self.graph.worth
        needs = " ".join(
            f"{name(node)} needs {', or '.join(map(self._priced, ways))}."
            for node, ways in self.ways.items()
        )
        goals = [f"{name(g)} (cost {exact(worth(g))})" if worth(g) else name(g) for g in self.goals]
        h = [f"{name(node)} {exact(h)}" for node, h in self.estimates().items()]
        return f"{needs} {headed({'Goals': sorted(goals), 'h': h})}"

    def offers(self, node: State, labels: Labels) -> list[float]:
        """What each of the node's alternatives costs."""
        total = lambda way: self.graph.scale.combine(way, _values(way, labels))
        return [rounded(total(way)) for way in self.ways[node]]

    def sums(self, node: State, labels: Labels) -> str:
        """The working behind `offers`."""
        working = lambda way: self.graph.scale.working(way, _values(way, labels))
        return "; ".join(
            f"by {self._members(way)}: {working(way)} = {exact(total)}"
            for way, total in zip(self.ways.get(node, ()), self.offers(node, labels))
        )

    def _members(self, way: Connector) -> str:
        return " and ".join(map(self.names, way.members)) or "nothing"

    def _priced(self, way: Connector) -> str:
        costs = " + ".join(map(exact, way.edge_costs or [way.weight]))
        return f"{self._members(way)} (cost {costs})"

    def estimates(self) -> dict[State, float]:
        """Those that the question gives."""
        others = [node for node in self.names.labels if node not in self.goals]
        return {n: self.graph.h(n) for n in sorted(others, key=self.names)} if self.needs_h else {}


class CostLabels(AndOrQuestion):
    title = "Labelling an AND/OR graph"
    form = "Write each node with its cost, as X=3, Y=inf."
    sorted_form = "Keep the order in which the question lists them."

    def solve(self) -> None:
        super().solve()
        run = record(bottom_up, self.problem)
        self.labels, self.costs = run.result.marks, run.result.labels
        marked = (step.node for step in run.steps if isinstance(step, Mark))
        self.upward = [node for node in dict.fromkeys([*marked, *self.ways]) if node in self.ways]
        self.entries = [(node, rounded(self.costs[node])) for node in self.upward]
        self.answer = {node: self.costs[node] for node in self.ways}
        self.written = listed(f"{self.names(n)}={exact(cost)}" for n, cost in self.answer.items())
        nodes = listed(map(self.names, self.ways))
        self.task = f"Label each of {nodes} with the least that it costs to solve."

    def is_worth_asking(self) -> bool:
        choices = (self.offers(node, self.labels) for node in "ABCD")
        a_real_choice = any(len(set(offers) - {math.inf}) > 1 for offers in choices)
        return self.costs["A"] < math.inf and math.inf in self.answer.values() and a_real_choice

    def spellings(self) -> list[str]:
        plain = [self.written.replace("∞", word) for word in ("inf", "∞", "infinity")]
        forms = [("=", ", "), ("=", ","), ("=", " "), ("=", "; "), (" = ", ", "), (": ", ", ")]
        return [text.replace("=", a).replace(", ", b) for text in plain for a, b in forms]

    def working(self) -> Working:
        return [
            {"Node": self.names(n), "Alternatives": self.sums(n, self.labels), "Label": exact(cost)}
            for n, cost in self.entries
        ]

    def read(self, typed: Any) -> list[tuple[State, float | None]]:
        given = {node: one_number(text) for node, text in self.names.pairs(typed).items()}
        if not given:
            if len(values := numbers(typed)) != len(self.ways):
                raise Unreadable(f"There are {len(self.ways)} nodes to label, not {len(values)}.")
            given = dict(zip(self.ways, values))
        leaves = [n for n in given if n not in self.ways and given[n] != rounded(self.costs[n])]
        return [(node, given.get(node)) for node in [*leaves, *self.upward]]

    def fault(self, given: list[tuple[State, float | None]]) -> str:
        node, value = given[agreed(given, self.entries)]
        if value is None:
            return f"{self.names(node)} has no label yet."
        why = "It is a goal." if node in self.goals else "It is a leaf, but no goal."
        if node in self.ways:
            why = f"It takes its cheapest alternative ({self.sums(node, self.labels)})."
        label = f"{self.names(node)}={exact(value)}"
        return f"From the leaves up, the first wrong label is {label}. {why}"


class AoStar(AndOrQuestion):
    title, needs_h = "AO* search", True
    form = "Write the nodes in order. Goals are not expanded."

    def solve(self) -> None:
        super().solve()
        self.task = f"Run AO* from {self.start}. In what order are the nodes expanded?"
        self.entries = []
        self.history: list[dict[State, Label]] = []  # at the outset, and after each expansion
        self.run = record(ao_star, self.problem)
        for step in self.run.steps:
            if isinstance(step, AndOrStart):
                self.history.append(dict(step.labels))
            elif isinstance(step, ExpandTip):
                self.entries.append(step.node)
                self.history.append(self.history[-1] | step.estimates)
            elif isinstance(step, Mark):
                self.history[-1][step.node] = step.label
        if not self.entries:
            raise Unsuitable("The search ends before it expands anything.")
        contests = (
            [offer for offer in self.offers(node, labels) if offer < math.inf]
            for done, labels in enumerate(self.history)
            for node in self.entries[:done]
            if node in self.ways
        )
        self.has_ties = any(len(set(offers)) < len(offers) for offers in contests)
        members = (list(way.members) for ways in self.ways.values() for way in ways)
        self.is_sorted = all(each == sorted(each, key=self.names.sort_key) for each in members)

    def is_worth_asking(self) -> bool:
        changes_its_mind = len({labels["A"].marked for labels in self.history[1:]}) > 1
        return changes_its_mind and 4 <= len(self.entries) < len(self.ways) and not self.has_ties

    def rules(self) -> list[str]:
        ties = "On a tie, mark one that is solved already, or else the first that is listed."
        return [
            *super().rules(),
            "Until it is expanded, any node but a goal costs its h. After each expansion, revise "
            "the costs above it, and mark each node's cheapest alternative. "
            + (ties if self.has_ties else "There are no ties."),
            f"Follow the marks from {self.start}, depth first and in "
            f"{'alphabetical order' if self.is_sorted else 'the order listed'}, and expand the "
            "first unexpanded node that is no goal. Stop when there is none.",
        ]

    def why_not(self, before: list[State], entry: State) -> str:
        name, labels = self.names(entry), self.history[len(before)]
        if entry in before or entry in self.goals:
            return f"{name} {'is expanded already' if entry in before else 'is a goal'}."
        if not before:
            return f"The search starts at {self.start}."
        reached = [self.problem.start]
        for node in reached:
            marked = labels[node].marked
            reached += [m for m in (marked.members if marked else ()) if m not in reached]
        if entry in reached:
            return f"The marks lead to {name}, but it is not the first such node that is met."
        forks = [node for node in before if self.ways.get(node, [])[1:]]
        marks = "".join(f" At {self.names(node)}, {self.sums(node, labels)}." for node in forks)
        if before == self.entries:
            return f"The marks lead to nothing more to expand, so the search is over.{marks}"
        return f"The marks do not lead to {name} then.{marks}"


class ConditionalPlan(AndOrQuestion):
    """Any plan is right that is as good as the key's."""

    title, options = "A conditional plan", ("loops",)
    about = Problem, "a search problem whose `results` gives each action's outcomes"
    form = "Write each state that can arise, with its action, as X=Left; Y=Right."

    @classmethod
    def invent(cls, random: StableRandom) -> Any:
        raise TypeError("This kind of exercise has no seeded problems. Give it a problem=.")

    def solve(self) -> None:
        super().solve()
        self.best = and_or_search(self.problem, **self.switches)
        if self.best.plan is None:
            raise Unsuitable(self.best.reason)
        self.answer = dict(self.best.plan)
        self.entries = list(self.answer.items())
        self.written = "; ".join(f"{self.names(state)}={action}" for state, action in self.entries)
        self.task = (
            f"Find a plan that reaches a goal from {self.start}, whatever each action's outcome is."
        )

    def rules(self) -> list[str]:
        rule = "Of the plans that never repeat a state, give the cheapest in its worst case."
        retry = (
            "If there is none, give a plan that retries: a goal must stay within its reach "
            "whatever happens. Of those, give the cheapest with the best of luck."
        )
        return [rule, retry] if self.switches.get("loops") else [rule]

    def data(self) -> str:
        priced = lambda state, c: self.names(state) + ("" if c == 1 else f" (cost {exact(c)})")
        leads = lambda way: " or ".join(map(priced, way.members, way.edge_costs))
        moves = " ".join(
            f"From {self.names(state)}: {'; '.join(f'{w.name} leads to {leads(w)}' for w in ways)}."
            for state, ways in self.ways.items()
        )
        return f"{moves} Goals: {self.names.join(self.goals)}. Any other cost is 1."

    def spellings(self) -> list[str]:
        raise ValueError("A quiz compares only text, so it cannot mark a plan. Ask that on paper.")

    def working(self) -> Working:
        marks = self.best.marks
        return [
            {
                "State": self.names(state),
                "Action": str(action),
                "Outcomes": self.names.join(getattr(marks[state].marked, "members", ())),
                "Cost with luck" if self.best.retries else "Worst cost": exact(marks[state].value),
            }
            for state, action in self.entries
        ]

    def read(self, typed: Any) -> list[tuple[State, Any]]:
        given = {}
        for state, text in self.names.pairs(typed).items():
            actions = Names({w.name: str(w.name) for w in self.ways.get(state, ())}, "such action")
            if actions.labels:
                given[state] = actions.read(text)[0]
        if not given:
            raise Unreadable("That gives no state an action.")
        return [(state, given.get(state)) for state in self.answer | given]

    def fault(self, given: list[tuple[State, Any]]) -> str:
        plan, confined = dict(given), copy(self.problem)
        confined.actions = lambda state: [] if plan.get(state) is None else [plan[state]]
        theirs = and_or_search(confined, h=lambda state: 0, **self.switches)
        grade = lambda result: (result.retries, rounded(result.labels[self.graph.start]))
        if theirs.status == "solved" and grade(theirs) == grade(self.best):
            return ""
        state, action = given[agreed(given, self.entries)]
        verdict = "is not the cheapest" if theirs.status == "solved" else "may never reach a goal"
        there = "has no action" if action is None else f"has a better action than {action}"
        return f"That plan {verdict}: {self.names(state)} {there}."


def _values(way: Connector, labels: Labels) -> list[float]:
    return [math.inf if labels[m].value is None else labels[m].value for m in way.members]
