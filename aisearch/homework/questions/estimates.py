"""Questions about true distances: the cheapest path, and whether a heuristic respects them."""

import math
import re
from itertools import islice
from typing import Any

import networkx as nx

from aisearch.homework.questions.answers import Unreadable, Unsuitable, exact, text_of
from aisearch.homework.questions.graphs import GraphQuestion
from aisearch.homework.questions.question import Working
from aisearch.homework.questions.seeded import StableRandom, doubtful_h, road_map
from aisearch.model.graph import GraphProblem
from aisearch.model.states import State
from aisearch.support.numbers import cheaper


class CheapestPath(GraphQuestion):
    title = "The cheapest path"
    task = "Which path from {start} to {goal} is the cheapest?"
    rule = "A path costs the sum of its edges. Just one is the cheapest."
    form = "Write the states in order, from the start to the goal."

    def solve(self) -> None:
        super().solve()
        start, end = self.problem.initial, object()
        if self.distance(start) == math.inf:
            raise Unsuitable(f"No path leads from {self.start} to {self.goal}.")
        ends = nx.DiGraph(
            (a, b, self.space[a][b]) for a, b in self.space.edges if a not in self.goals
        )
        ends.add_edges_from(((goal, end) for goal in self.goals), weight=0)
        paths = [p[:-1] for p in islice(nx.shortest_simple_paths(ends, start, end, "weight"), 2)]
        self.entries = self.route = paths[0]
        if paths[1:] and not cheaper(*map(self.cost, paths)):
            both = " and ".join(map(self.names.join, paths))
            raise Unsuitable(f"Two paths tie as the cheapest: {both}. Change a cost.")

    def is_worth_asking(self) -> bool:
        return len(self.entries) - 1 > nx.shortest_path_length(self.space, "S", "G") >= 3

    def working(self) -> Working:
        costs, paths = nx.single_source_dijkstra(self.space, self.problem.initial)
        ways = {state: self.names.join(path) for state, path in paths.items()}
        return [
            {"State": self.names(state), "Cheapest way there": ways[state], "Cost": exact(g)}
            for state, g in costs.items()
        ]

    def why_not(self, before: list[State], entry: State) -> str:
        if len(before) in (0, len(self.entries)):
            return f"The path starts at {self.start} and ends at {self.goal}."
        if not self.space.has_edge(before[-1], entry):
            return f"No edge leads from {self.names(before[-1])} to {self.names(entry)}."
        spent, rest = self.cost([*before, entry]), self.distance(entry)
        more = f", and at least {exact(rest)} more is needed: {exact(spent + rest)} in all"
        return f"That much costs {exact(spent)}{more if rest else ''}. There is a cheaper way."


class HeuristicQuestion(GraphQuestion):
    """At which states does h lack a property? The answer may be none."""

    needs_h, columns, options = True, (2, 3, 2), ("h",)
    form, sorted_form = "Write the states, or “none”.", "Put them in alphabetical order."
    quality: str
    excess = 0  # by how much a seeded h may overestimate

    @classmethod
    def invent(cls, random: StableRandom) -> GraphProblem:
        graph = road_map(random, cls.columns, cls.dearest)
        faults = random.pick((0, 1, 1, 2, 2, 2, 3, 3))
        problem = GraphProblem(graph, "S", "G", doubtful_h(random, graph, cls.excess))
        if len(cls(problem, None, {}).entries) != faults:
            raise Unsuitable("It has another number of faults than was drawn.")
        return problem

    def solve(self) -> None:
        super().solve()
        self.entries = [state for state, h in self.h.items() if cheaper(self.bound(state)[0], h)]
        self.effort = len(self.states)

    def bound(self, state: State) -> tuple[float, str]:
        """The most that h may be at the state, and why."""
        raise NotImplementedError

    def is_worth_asking(self) -> bool:
        return any(h == self.bound(state)[0] for state, h in self.h.items() if state != "G")

    def spellings(self) -> list[str]:
        return [*super().spellings(), "yes"]

    def working(self) -> Working:
        return [
            {
                "State": self.names(state),
                "h": exact(h),
                "The most that h may be": self.bound(state)[1],
                "Verdict": "too high" if state in self.entries else "fine",
            }
            for state, h in self.h.items()
        ]

    def read(self, typed: Any) -> list[State]:
        denials = {"no", "false", "not", f"in{self.quality}"}
        verdicts = denials | {"yes", "true", "none", self.quality, "at", "it", "is"}
        verdicts -= {label.casefold() for label in self.names.labels.values()}
        pattern = rf"(?i)\b(?:{'|'.join(verdicts)})\b"
        if isinstance(typed, str | bool):
            words = re.findall(pattern, (text := text_of(typed)).lower())
            typed = re.sub(pattern, " ", text)
            if words and not re.search(r"[^\W_]", typed):
                if denials.intersection(words):
                    raise Unreadable(f"If h is not {self.quality}, say at which states.")
                return []
        given = self.names.read(typed, ordered=False)
        return [state for state in self.states if state in given]

    def fault(self, given: list[State]) -> str:
        state = min(set(given) ^ set(self.entries), key=self.states.index)
        name, verdict = self.names(state), "does not belong" if state in given else "is missing"
        facts = f"h({name}) = {exact(self.h[state])}, and it may be at most {self.bound(state)[1]}"
        return f"{name} {verdict}: {facts}."


class Admissible(HeuristicQuestion):
    title, quality, excess = "Is h admissible?", "admissible", 3
    task = "Is h admissible? List every state at which it overestimates the cost to {goal}."
    rule = (
        "h overestimates at a state if it is greater than the cost of the cheapest path from "
        "there to a goal. To be equal is fine."
    )

    def bound(self, state: State) -> tuple[float, str]:
        cost, path = self.distance(state), self.ways_to_goal[1].get(state, [])[::-1]
        why = f"the cost of the path {self.names.join(path)}" if path else "as no goal is in reach"
        return cost, f"{exact(cost)}, {why}"


class Consistent(HeuristicQuestion):
    """A seeded h is always admissible, so that one property cannot stand in for the other."""

    title, quality = "Is h consistent?", "consistent"
    task = "Is h consistent? List every state from which a move lowers h by more than it costs."
    rule = (
        "List a state s if h(s) > cost + h(t) for some move from s to t. To be equal is fine. "
        "List a goal too if its h is over 0."
    )

    def bound(self, state: State) -> tuple[float, str]:
        if state in self.goals:
            return 0, "0, as it is a goal"
        if not self.moves[state]:
            return math.inf, "∞: no move"
        _, near, cost = min(self.moves[state], key=lambda move: move[2] + self.h[move[1]])
        most, name = cost + self.h[near], self.names(near)
        return most, f"{exact(cost)} + h({name}) = {exact(most)}, by the move to {name}"
