"""In what order does a search expand the nodes?"""

import inspect
from collections.abc import Callable
from itertools import pairwise, product
from typing import Any

from aisearch.engine.conventions import conventions
from aisearch.engine.paths import steps
from aisearch.engine.paths.node import Node
from aisearch.engine.recording import record
from aisearch.homework.questions.answers import Unsuitable, exact, listed
from aisearch.homework.questions.graphs import GraphQuestion
from aisearch.model.states import State
from aisearch.search import informed, little_memory, uninformed

SWITCHES = "goal_test", "repeats", "ties", "order"
GOAL_TESTS = {
    "selection": "Test for the goal when a node is taken from the frontier.",
    "generation": "Test for the goal as soon as a child is generated.",
}
FIRST = "the one that joined the frontier first"
TIES = {
    "oldest": FIRST,
    "newest": "the one that joined the frontier last",
    "alphabetical": f"the one whose name is first in the alphabet, and then {FIRST}",
    "alphabetical_path": "the one whose path from the start is first in the alphabet",
    "lowest_h": f"the one whose h is least, and then {FIRST}",
}
CHEAPER = "Skip a child whose state was reached before, unless the new path is cheaper."
DISCARD = "discard a node taken from the frontier if its state has been expanded"
REPEATS = {
    "none": "Add every child to the frontier, even if its state has been seen before.",
    "path": "Skip a child only if its state is on the path from the start to its parent.",
    "reached": "Skip a child whose state is, or has ever been, on the frontier.",
    "closed": f"Add every child to the frontier, but {DISCARD}.",
    "visited": f"Skip a child whose state has been expanded, and add any other; {DISCARD}.",
    "replace": f"{CHEAPER} Then it replaces the entry on the frontier, and counts as new. "
    "No state is expanded twice.",
    "reopen": f"{CHEAPER} Then it joins the frontier as new, and any dearer entry is removed.",
    "stale": f"{CHEAPER} Then it joins the frontier; the dearer entry stays, and is expanded too "
    "if its turn comes.",
}


class ExpansionOrder(GraphQuestion):
    task = "Run {name} from {start} to {goal}. In what order are the states expanded?"
    form = "Write the states in order. The goal is not expanded: leave it out."
    options: tuple[str, ...] = SWITCHES
    search: Callable[..., Any]
    rivals: tuple[Callable[..., Any], ...] = ()  # on a seeded map, these give another order
    lengths = range(5, 9)

    def solve(self) -> None:
        search = type(self).search
        given = {name: self.switches[name] for name in SWITCHES if name in self.switches}
        rules = conventions(search.__name__, self.book, **given)
        self.chosen = {name: getattr(rules, name) for name in SWITCHES}
        self.needs_h |= rules.ties == "lowest_h"
        super().solve()
        self.needs_h |= callable(rules.ties) and bool(self.h)
        limit = self.longest * (1 + max(map(len, self.moves.values())))  # on nodes generated
        self.run = record(search, self.problem, book=self.book, limit=limit, **self.switches)
        self.steps: list[Any] = self.run.steps
        self.entries, self.route = _expanded(self.steps), self.run.result.path
        self.ranking = next(s for s in self.steps if isinstance(s, steps.Start)).ranking
        self.measure = self.ranking.shown[-1]
        if self.run.result.status == "limit" or len(self.entries) > self.longest:
            raise Unsuitable(
                f"The search makes over {self.longest} expansions, and may never end. "
                "Choose a smaller problem, or a stricter repeats=."
            )
        if not self.entries:
            raise Unsuitable("The search ends before it expands anything.")

    def is_worth_asking(self) -> bool:
        runs = (record(rival, self.problem, book=self.book) for rival in self.rivals)
        orders = (_expanded(run.steps) for run in runs)
        return len(self.entries) in self.lengths and self.entries not in orders

    def rules(self) -> list[str]:
        children = f"Generate a node's children in {self.child_order(self.chosen['order'])}."
        return [
            f"{self.edge_rule()} {children}",
            f"{self.rule.format(priority=self.ranking.note)} {self._tie_rule()}",
            GOAL_TESTS[self.chosen["goal_test"]],
            REPEATS[self.chosen["repeats"]],
        ]

    def spellings(self) -> list[str]:
        return super().spellings() + self.names.spellings([*self.entries, *self.route[-1:]])

    def read(self, typed: Any) -> list[State]:
        """The states, less a goal that is written at the end."""
        *before, last = given = self.names.read(typed)
        is_the_end = last in self.route[-1:] or last in self.goals and before != self.entries
        return before if before and is_the_end else given

    def why_not(self, before: list[State], entry: State) -> str:
        from aisearch.view.paths.replay import Replay

        turns = [n for n, s in enumerate(self.steps) if isinstance(s, steps.Expand | steps.Goal)]
        if len(before) >= len(turns):
            return "The search is over by then: nothing is left to expand."
        turn, name, replay = turns[len(before)], self.names(entry), Replay(self.run)
        step, moment = self.steps[turn], replay.at(turn - 1)
        if isinstance(step, steps.Goal):
            return f"The search is over by then. {step.say(self.names)}"
        if before and step.node.parent is None:
            note = moment.start.note
            return f"A new round begins here, with {note}, and expands the start again."
        frontier = [replay.nodes[index] for index in sorted(moment.waiting)]
        earlier = self.steps[self.steps.index(moment.start) : turn]
        ours = min((n for n in frontier if n.state == entry), key=self.ranking.key, default=None)
        dropped = {s.node.state: s for s in earlier if isinstance(s, steps.Cut | steps.Dead)}
        discards = self.chosen["repeats"] in ("closed", "visited")
        if entry in dropped and ours is None:
            why = dropped[entry].say(self.names)
        elif entry in _expanded(earlier) and (ours is None or discards):
            why = f"{name} has been expanded already, and is not expanded again here."
        elif ours is None:
            why = f"{name} is not on the frontier at that point."
        elif self._value(ours) == self._value(step.node):
            why = f"{name} ties with another node. {self._tie_rule()}"
        else:
            value = self._value(ours)
            if self.measure == "f":
                weight = "" if self.ranking.weight == 1 else f"{exact(self.ranking.weight)} × "
                value = f"{exact(ours.g)} + {weight}{exact(ours.h)} = {value}"
            why = f"{name} has {self.measure} = {value}, so it is not the {self.ranking.best}."
        entries = listed(f"{self.names(node.state)} ({self._value(node)})" for node in frontier)
        return f"{why}\n\nThe frontier then, oldest first and with {self.measure}: {entries}."

    def _tie_rule(self) -> str:
        ties = self.chosen["ties"]
        return f"Of nodes that tie, take {self._own_ties(ties) if callable(ties) else TIES[ties]}."

    def _own_ties(self, function: Callable[..., Any]) -> str:
        """A function given as `ties=` in words: its docstring, or what it is seen to do."""
        if inspect.isroutine(function) and (words := inspect.getdoc(function)):
            return f"the first by this rule: {' '.join(words.split()).rstrip('.')}; then {FIRST}"
        key = self.ranking.ties.key or function
        nodes = [step.node for step in self.steps if isinstance(step, steps.Start | steps.Add)]
        alone = {state: key(Node(state, h=self.h.get(state, 0))) for state in self.states}
        ranked = sorted(alone, key=alone.__getitem__)
        is_strict = all(alone[a] < alone[b] for a, b in pairwise(ranked))
        if is_strict and all(key(node) == alone[node.state] for node in nodes):
            return f"the one that is first in the list {self.names.join(ranked)}, and then {FIRST}"
        for measure, (most, sign) in product(("g", "h", "depth"), (("least", 1), ("greatest", -1))):
            value = lambda n, m=measure: self.h.get(n.state, 0) if m == "h" else getattr(n, m)
            pairs = product(nodes, nodes)
            if all((key(a) < key(b)) == (sign * value(a) < sign * value(b)) for a, b in pairs):
                return f"the one whose {measure} is {most}, and then {FIRST}"
        raise Unsuitable("It must state its rule for ties. Give the ties= function a docstring.")

    def _value(self, node: Node) -> str:
        return exact(self.ranking.value(self.measure, node))


class BreadthFirst(ExpansionOrder):
    title, search = "Breadth-first search", uninformed.breadth_first
    rule = "Take the shallowest node next."
    rivals, dearest = (uninformed.depth_first,), 1

    def is_worth_asking(self) -> bool:
        return super().is_worth_asking() and self.entries[1:] != sorted(self.entries[1:])


class DepthFirst(ExpansionOrder):
    title, search = "Depth-first search", uninformed.depth_first
    rule = "Take the deepest node next."
    rivals, dearest = (uninformed.breadth_first,), 1

    def is_worth_asking(self) -> bool:
        backs_up = len(self.entries) >= len(self.route)
        return backs_up and super().is_worth_asking()


class IterativeDeepening(ExpansionOrder):
    title, search = "Iterative deepening", uninformed.iterative_deepening
    form = "Write the states of all the rounds in one list. The goal is not expanded: leave it out."
    rule = "Take the deepest node next."
    dearest, lengths = 1, range(8, 13)

    def rules(self) -> list[str]:
        limits = (
            "The depth limit is 0, then 1, 2, …, and the start has depth 0. A node at the limit is "
            "tested but not expanded, so the first round expands nothing."
        )
        if self.chosen["repeats"] not in ("none", "path"):
            limits += " For repeats it counts as expanded, and each round starts afresh."
        return [*super().rules(), limits]


class UniformCost(ExpansionOrder):
    title, search = "Uniform-cost search", uninformed.uniform_cost
    rule = "Take the node with the lowest path cost g next."
    rivals = (uninformed.breadth_first, uninformed.depth_first)

    def is_worth_asking(self) -> bool:
        first: dict[State, float] = {}
        added = (step.node for step in self.steps if isinstance(step, steps.Add))
        finds_a_better_way = any(node.g < first.setdefault(node.state, node.g) for node in added)
        return finds_a_better_way and super().is_worth_asking()


class Greedy(ExpansionOrder):
    title, search = "Greedy best-first search", informed.greedy
    rule = "Take the node with the lowest h next."
    needs_h, options = True, (*SWITCHES, "h")
    rivals, lengths = (informed.astar, uninformed.depth_first), range(4, 8)

    def is_worth_asking(self) -> bool:
        return super().is_worth_asking() and self.cost(self.route) > self.distance("S")


class AStar(ExpansionOrder):
    title, search = "A* search", informed.astar
    rule = "Take the node with the lowest {priority} next."
    needs_h, options = True, (*SWITCHES, "h", "weight")
    rivals, lengths = (informed.greedy, uninformed.uniform_cost), range(5, 8)

    def is_worth_asking(self) -> bool:
        greedy = informed.greedy(self.problem, book=self.book)
        return greedy.cost > self.distance("S") and super().is_worth_asking()


class Beam(ExpansionOrder):
    title, search = "Beam search", little_memory.beam
    needs_h, options = True, (*SWITCHES, "h", "width", "rank")
    rivals, lengths = (uninformed.breadth_first,), range(4, 9)

    def solve(self) -> None:
        super().solve()
        self.chosen = {**self.chosen, "rank": self.measure}
        self.rule = (
            f"Go down a level at a time, with {self.steps[0].note}: of each level keep only that "
            f"many nodes, those whose {'f = g + h' if self.measure == 'f' else 'h'} is least, and "
            "take them in that order. A node that is not kept counts as never reached."
        )


def _expanded(taken: list[Any]) -> list[State]:
    return [step.node.state for step in taken if isinstance(step, steps.Expand)]
