"""Measuring a heuristic against the true distances, over the whole state space."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import networkx as nx

from aisearch.model.heuristic import GivenHeuristic, heuristic_of
from aisearch.model.moves import require
from aisearch.model.problem import Problem
from aisearch.model.state_space import problem_of, state_space
from aisearch.model.states import State, looks
from aisearch.support.progress import progress
from aisearch.support.wording import count, number

Values = dict[State, float]
Fault = tuple[list[State], str] | None  # a counterexample's path and sentence, if there is one


class Counterexample(NamedTuple):
    """A state at which a claim about h fails, and the moves from it that show so."""

    claim: str  # "admissible", "consistent" or "dominates"
    state: State
    path: list[State]  # a cheapest path to a goal; or one move; or the state alone
    costs: list[float]  # of its moves
    sentence: str

    def __repr__(self) -> str:
        return self.sentence


@dataclass(repr=False, eq=False)
class Verdict:
    """What holds of a heuristic in every state that can be reached."""

    problem: Problem
    h: Values
    distance: Values  # to the nearest goal, shortest first, and infinite where there is no way
    against: Values | None  # a second heuristic
    counterexamples: dict[str, Counterexample]  # a smallest one for each claim that fails
    require: str = "consistent"  # or only "admissible", for h to pass
    line = None  # as a report from `check` has one

    @property
    def admissible(self) -> bool:
        """Whether h never exceeds the true distance."""
        return "admissible" not in self.counterexamples

    @property
    def consistent(self) -> bool:
        """Whether h is 0 at the goals, and no move lowers it by more than the move costs."""
        return "consistent" not in self.counterexamples

    @property
    def dominates(self) -> bool | None:
        """Whether h is nowhere below the heuristic `against` which it was measured, if any."""
        return None if self.against is None else "dominates" not in self.counterexamples

    @property
    def counterexample(self) -> Counterexample | None:
        """A smallest counterexample to the first claim that fails."""
        return next(iter(self.counterexamples.values()), None)

    @property
    def passed(self) -> bool:
        """Whether h is what was required, and dominates the other heuristic if there is one."""
        return self.counterexamples.keys().isdisjoint(["admissible", self.require, "dominates"])

    @property
    def score(self) -> float:
        return float(self.passed)

    @property
    def diagnosis(self) -> str:
        return repr(self)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        upheld = {
            "admissible": "Admissible: h never overestimates.",
            "consistent": "Consistent: no move lowers h by more than it costs.",
        }
        if self.against is not None:
            higher = sum(exceeds(self.h[state], self.against[state]) for state in self.h)
            above = count(higher, "state")
            upheld["dominates"] = f"Dominant: h is never below the other, and above it in {above}."
        lines = [str(self.counterexamples.get(claim, holds)) for claim, holds in upheld.items()]
        return "\n".join([f"Checked all {count(len(self.h), 'state')}.", *lines])


def measure_heuristic(
    problem: Problem | nx.DiGraph,
    h: GivenHeuristic | None = None,
    against: GivenHeuristic | None = None,
) -> Verdict:
    """Measure h on a problem, or on a state space that has been built already."""
    space = problem if isinstance(problem, nx.DiGraph) and problem_of(problem) else None
    if space is not None:
        problem = problem_of(space)
    require(problem)
    ours, theirs = heuristic_of(problem, h), heuristic_of(problem, against)
    ours(problem.initial)  # a broken h should not wait for a large space to be built
    space = state_space(problem) if space is None else space
    values: Values = {}
    with progress("Audit", "states", len(space)) as report:
        for done, state in enumerate(space):
            values[state] = ours(state)
            if done % 4096 == 0:
                report(done)
    others = None if against is None else {state: theirs(state) for state in space}
    goals = [state for state, is_goal in space.nodes(data="goal") if is_goal]
    near = nx.multi_source_dijkstra_path_length(space.reverse(copy=False), goals) if goals else {}
    distance = near | {state: math.inf for state in space if state not in near}
    verdict = Verdict(problem, values, distance, others, {})
    faults = {
        "admissible": _overestimate(verdict, space, goals),
        "consistent": _steep_move(verdict, space, goals),
        "dominates": _shortfall(verdict),
    }
    for claim, fault in faults.items():
        if fault:
            path, sentence = fault
            costs = [space.edges[move]["weight"] for move in pairwise(path)]
            verdict.counterexamples[claim] = Counterexample(claim, path[0], path, costs, sentence)
    return verdict


def exceeds(a: float, b: float) -> bool:
    """Whether a > b by more than rounding can explain."""
    return a > b and not (isinstance(a - b, float) and math.isclose(a, b, rel_tol=1e-11))


def _overestimate(verdict: Verdict, space: nx.DiGraph, goals: list[State]) -> Fault:
    """The overestimate whose cheapest path to a goal has the fewest moves."""
    h, distance = verdict.h, verdict.distance
    wrong = {state for state in h if exceeds(h[state], distance[state])}
    if not wrong:
        return None
    queue = goals.copy()  # breadth first from the goals, back along cheapest paths
    onward = {goal: goal for goal in goals}
    for state in queue:
        if state in wrong:
            break
        for earlier, edge in space.pred[state].items():
            is_detour = exceeds(edge["weight"] + distance[state], distance[earlier])
            if earlier not in onward and not is_detour:
                onward[earlier] = state
                queue.append(earlier)
    path = [state]
    while not space.nodes[path[-1]]["goal"]:
        path.append(onward[path[-1]])
    truth = f"a goal can be reached from there at cost {number(distance[state])}"
    return path, (
        f"Not admissible: {_h_of(verdict, state)}, but {truth if path[1:] else 'that is a goal'}. "
        f"h overestimates in {count(len(wrong), 'state')}."
    )


def _steep_move(verdict: Verdict, space: nx.DiGraph, goals: list[State]) -> Fault:
    """A goal whose h is not 0, or else the move nearest a goal that lowers h too much."""
    h = verdict.h
    for goal in goals:
        if h[goal] > 0:
            return [goal], f"Not consistent: {_h_of(verdict, goal)}, but at a goal h must be 0."
    moves = space.edges(data="weight")
    steep = [(a, b, cost) for a, b, cost in moves if exceeds(h[a], cost + h[b])]
    if not steep:
        return None
    state, next_state, cost = min(steep, key=lambda move: verdict.distance[move[0]])
    return [state, next_state], (
        f"Not consistent: {_h_of(verdict, state)} and {_h_of(verdict, next_state)}, "
        f"but the move between them costs only {number(cost)}."
    )


def _shortfall(verdict: Verdict) -> Fault:
    """The state nearest a goal in which the other heuristic is the higher."""
    h, other = verdict.h, verdict.against
    if other is None or not (below := [s for s in verdict.distance if exceeds(other[s], h[s])]):
        return None
    above = sum(exceeds(h[state], other[state]) for state in h)
    return below[:1], (
        f"Not dominant: {_h_of(verdict, below[0])}, but the other gives {number(other[below[0]])}. "
        f"h is the lower in {count(len(below), 'state')}, and the higher in {above:,}."
    )


def _h_of(verdict: Verdict, state: State) -> str:
    label = looks(verdict.problem, "label", state)
    has_brackets = isinstance(state, tuple) and label.startswith("(") and label.endswith(")")
    return f"h{label if has_brackets else f'({label})'} = {number(verdict.h[state])}"
