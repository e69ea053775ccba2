"""Checking hill climbing by the states whose neighbours it looks at."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from aisearch.homework.checking.attempt import Fault, Symptom, after, either
from aisearch.homework.checking.checker import Checker, fitting
from aisearch.homework.checking.maps import Disguise, Map, Run, random_map, unit_edges
from aisearch.observe.paths import climb_of
from aisearch.support.wording import brief

STAIRS = Map(unit_edges("SABCDEFHJKG"), h=dict(zip("KJHFEDCBAS", range(1, 11))))
# What holds of h at every move: here, there, and at all the neighbours.
Habit = Callable[[float, float, list[float]], bool]
HABITS: list[tuple[Habit, str]] = [
    (lambda a, b, near: b < a, "it takes a better neighbour, but not always the best one."),
    (lambda a, b, near: a >= b == min(near), "it moves sideways, to a neighbour only as good."),
    (lambda a, b, near: b == min(near), "it takes the best neighbour, even when that is downhill."),
    (lambda a, b, near: b == max(near), "it climbs the wrong way, to a high h and a low value."),
]


class ClimbChecker(Checker[Map]):
    """Steepest ascent. A state's `value` is minus its h, so that either may be climbed."""

    contract = (
        "It should take a problem, and return the state at which it stops, or the list of states "
        "that it walked through."
    )
    usual_mistakes = {
        Symptom.MISSHAPEN: f"it returns something other than where it stopped. {contract}"
    }

    def cases(self) -> list[Map]:
        chance = random.Random(0)
        shapes = ["one-way", "two-way"] * 30
        maps = [random_map(chance, size, shape) for size in range(4, 9) for shape in shapes]
        maps = [replace(each, h=each.h | {"S": chance.randint(3, 18)}) for each in maps]
        corners = [STAIRS, *(replace(STAIRS, disguise=disguise) for disguise in Disguise)]
        return [*maps, *corners, replace(STAIRS, goals="S", h={})]

    def is_fair(self, case: Map) -> bool:
        """Only a goal has h = 0, so that it makes no difference whether it tests for one."""
        return "S" in case.goals or all(case.h.get(n) or n in case.goals for n in case.nodes)

    def faults(self, run: Run) -> Iterator[Fault]:
        seen, h, near = run.seen, run.problem.h, run.problem.graph.adj
        walk, end = climb_of(run.problem, seen)
        rated = lambda state: f"{state} (h = {h(state)})"
        for move, here in enumerate(walk, 1):
            best = [each for each in near[here] if h(each) == min(map(h, near[here])) < h(here)]
            done = after("standing on", map(rated, walk[:move]))
            if move < len(walk) and walk[move] not in best:
                due = f"move to {either(map(rated, best))}" if best else "stop"
                text = f"{done} moves to {rated(walk[move])}. Hill climbing would {due}."
                yield Fault(Symptom.WRONG_MOVE, text, seen.when_asked(walk[move], "actions"))
        if best:
            yield Fault(Symptom.MISSED, f"{done} stops. But {rated(best[0])} is better.")
        if end != walk[-1] and (seen.path != [] or run.problem.is_goal(walk[-1])):
            yield Fault(Symptom.MISSHAPEN, f"{done} returns {brief(seen.answer)}.")

    def mistakes(self, shown: Run) -> Iterator[str]:
        yield from shown.case.pitfalls()
        if shown.symptom is ValueError and not all(shown.problem.graph.adj.values()):
            yield "it does not expect a state with no neighbours."
        if shown.seen.ran_away and len(shown.seen.asked("actions")) > 100:
            yield "it moves even when no neighbour is better, and so goes round and round."
        if shown.symptom is Symptom.WRONG_MOVE:
            yield from fitting(HABITS, _has_habit, self.finished)
        if shown.symptom is Symptom.MISSED and shown.seen.questions:
            yield "not certain, but look at its test for stopping: a lower h is better."


def _has_habit(habit: Habit, run: Run) -> bool:
    h, near = run.problem.h, run.problem.graph.adj
    moves = pairwise(climb_of(run.problem, run.seen)[0])
    return all(habit(h(here), h(there), [*map(h, near[here])]) for here, there in moves)
