"""Checking an LRTA* agent by its walk."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from aisearch.homework.checking.attempt import Fault, Symptom, after, either, first_difference
from aisearch.homework.checking.checker import Checker, always, fitting
from aisearch.homework.checking.maps import Disguise, Map, Run, random_map
from aisearch.model.graph import GraphProblem
from aisearch.model.states import State
from aisearch.observe.agents import observe_agent
from aisearch.observe.observation import Observation, Overrun
from aisearch.observe.watchdog import Watchdog
from aisearch.support.wording import number

FEW_MOVES = 40  # enough to catch out most agents that never arrive
MOST_MOVES = 2_000  # in a world of at most seven states
Prices = dict[State, float]  # of the move to each neighbour


class Learning(NamedTuple):
    """One way to write LRTA*. The defaults are right."""

    update: Callable[[Prices, State], float] | None = lambda price, taken: min(price.values())
    cost: Callable[[float], float] = lambda cost: cost
    untried: Callable[[float], float] = lambda h: h
    h: Callable[[float], float] = lambda h: h


RIGHT = Learning()
TIMINGS = ["after", "before", "both"]  # when H[s] is updated, as the agent leaves s
MISTAKES = [
    (Learning(untried=lambda _: 1e9), "it shuns untried actions, and should be hopeful of them."),
    (Learning(cost=lambda _: 1), "it counts every action as costing 1."),
    (Learning(cost=lambda _: 0), "it leaves the action's cost out of an action's price."),
    (Learning(h=lambda _: 0), "it starts H at 0, and so ignores h."),
    (Learning(update=lambda price, to: price[to]), "it sets H from the move taken, not the best."),
    (Learning(update=lambda price, _: max(price.values())), "it sets H from the worst action."),
    (Learning(untried=lambda _: 0), "it values an untried action at 0, not at h."),
    (
        Learning(untried=lambda h: h + 1),
        "it adds a cost to an untried action, before it knows one.",
    ),
]


class AgentChecker(Checker[Map]):
    """LRTA*."""

    contract = "It should take an ai.Environment, and call its act method until is_goal() is true."
    usual_mistakes = {
        Symptom.NEEDLESS: "it does not test for the goal before each move.",
        Symptom.BOOK: "it breaks a tie for a later action, or it updates H before it moves.",
    }

    def cases(self) -> list[Map]:
        chance = random.Random(0)
        maps = [random_map(chance, size, "two-way") for size in range(3, 8) for _ in range(60)]
        maps += [replace(maps[70], goals="S", h={}), replace(maps[70], disguise=Disguise.ACTIONS)]
        return [case.lowered(consistent=True) for case in maps]

    def simpler(self, case: Map) -> Iterator[Map]:
        others = (other for other in case.simpler(two_way=True) if other.is_solvable)
        return (other.lowered(consistent=True) for other in others)

    def run(self, problem: Any, new_watchdog: Callable[[], Watchdog]) -> Observation:
        for limit in (FEW_MOVES, MOST_MOVES):
            seen = observe_agent(self.function, problem, new_watchdog(), limit=limit)
            if seen.stopped is not Overrun.MOVES:
                break
            if problem.is_goal(_walk(problem, seen)[-1]) or _wrong_move(problem, seen):
                return replace(seen, stopped=None)  # its first wrong move says more
        return seen

    def faults(self, run: Run) -> Iterator[Fault]:
        problem, walk = run.problem, _walk(run.problem, run.seen)
        if fault := _wrong_move(problem, run.seen):
            yield fault
        if not problem.is_goal(walk[-1]):
            yield Fault(Symptom.MISSED, f"{_after(walk)} stops, but {walk[-1]} is not a goal.")
        if len(walk) <= len(run.seen.questions) and len(run.seen.answer.trials) < 2:
            text = f"{_after(walk)} goes on, though {walk[-1]} is a goal."
            yield Fault(Symptom.NEEDLESS, text, len(walk) - 1)
        if self.book and (right := self.like(problem).path) != walk:
            same = first_difference(walk, right)
            text = f"{_after(walk[:same])} goes to {walk[same]}. The book's goes to {right[same]}."
            yield Fault(Symptom.BOOK, text, same - 1)

    def mistakes(self, shown: Run) -> Iterator[str]:
        if shown.case.disguise:
            yield "it takes an action for the state that it leads to. Only acting can show that."
        if shown.symptom is Symptom.MISSED and shown.seen.questions:
            yield "it gives up, as hill climbing does. LRTA* takes the best move, even uphill."
        if shown.symptom is Symptom.WRONG_MOVE:
            explains = lambda how, run: not _wrong_move(run.problem, run.seen, how)
            if always(partial(explains, Learning(update=None)), self.attempts):
                yield "it never raises H, so it learns nothing from having been in a state."
            fits = list(fitting(MISTAKES, explains, self.attempts))
            if len(fits) > 1:
                yield "not certain, as these give the same walks. Perhaps " + " Or ".join(fits)
            yield from fits


def _walk(problem: GraphProblem, seen: Observation) -> list[State]:
    """As far as the first goal."""
    walk = [problem.initial]
    for question in seen.questions:
        if not problem.is_goal(walk[-1]):
            walk.append(question.answer)
    return walk


def _wrong_move(problem: GraphProblem, seen: Observation, how: Learning = RIGHT) -> Fault | None:
    """The move at which the walk has left every timing of the update behind."""
    walk = _walk(problem, seen)
    wrongs = [_first_wrong_move(problem, walk, how, timing) for timing in TIMINGS]
    return None if None in wrongs else max(filter(None, wrongs), key=lambda wrong: wrong.at)


def _first_wrong_move(
    problem: GraphProblem, walk: list[State], how: Learning, timing: str
) -> Fault | None:
    H = {state: how.h(problem.h(state)) for state in problem.graph}
    tried: set[tuple[State, State]] = set()

    def prices(here: State) -> Prices:
        hope = how.untried(how.h(problem.h(here)))
        return {
            there: how.cost(edge["weight"]) + H[there] if (here, there) in tried else hope
            for there, edge in problem.graph.adj[here].items()
        }

    for move, (here, there) in enumerate(pairwise(walk)):
        price = prices(here)
        least = min(price.values())
        if price[there] > least:
            best = either(state for state in price if price[state] == least)
            text = (
                f"{_after(walk[: move + 1])} goes to {there}, a move priced at "
                f"{number(price[there])}. LRTA* would go to {best}, priced at {number(least)}."
            )
            return Fault(Symptom.WRONG_MOVE, text, move)
        if how.update and timing != "after":
            H[here] = how.update(price, there)
        tried.add((here, there))
        if how.update and timing != "before":
            H[here] = how.update(prices(here), there)
    return None


def _after(walk: list[State]) -> str:
    return after("walking", walk if len(walk) > 1 else [], " → ")
