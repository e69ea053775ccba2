"""The classic mistakes in a search for a path, each known by what it makes the search do."""

import re
from collections.abc import Iterator
from itertools import pairwise

from aisearch.homework.checking import orders
from aisearch.homework.checking.attempt import Symptom
from aisearch.homework.checking.checker import ENOUGH, Checker, always, fitting
from aisearch.homework.checking.maps import Map, Run
from aisearch.homework.checking.orders import Path, Priority, deepest, depth, f, g, h, obeys
from aisearch.model.graph import GraphProblem
from aisearch.observe.interfaces import follow
from aisearch.search.informed import astar
from aisearch.search.little_memory import ida_star
from aisearch.search.uninformed import depth_limited, iterative_deepening


def _weighted(weight: float) -> Priority:
    return lambda problem, path: g(problem, path) + weight * h(problem, path)


def _piled_up(problem: GraphProblem, path: Path) -> float:
    return g(problem, path) + sum(map(problem.h, path[1:]))


def _by_name(problem: GraphProblem, path: Path) -> float:
    return sum(str(state) < str(path[-1]) for state in problem.graph)


WEIGHTS = [  # so near 1 that the trees may not show them
    (weight, f"it gives h {'more' if weight > 1 else 'less'} weight than g.")
    for weight in (1.01, 1.05, 1.1, 1.2, 1.25, 1.3, 0.99, 0.9, 0.8, 0.75, 0.5)
]
NO_LAST_COST = "it gives a child the g of its parent, without the cost of the step between them."
# In a tree each state has one path, so that the order depends on the priority alone.
PRIORITIES: list[tuple[Priority, str]] = [
    (depth, "it takes the shallowest node first, which is breadth-first search."),
    (g, "it orders the frontier by g alone, which is uniform-cost search (Dijkstra's algorithm)."),
    (h, "it orders the frontier by h alone, which is greedy search."),
    (f, "it orders the frontier by g + h, which is A*."),
    (lambda p, path: g(p, path[-2:]), "it uses the last action's cost, not the whole path's."),
    (lambda p, path: f(p, path[-2:]), "its g is the last action's cost, not the whole path's."),
    (lambda p, path: depth(p, path) + h(p, path), "its g counts moves, and ignores their costs."),
    (lambda p, path: g(p, path) + p.h(path[-2:][0]), "it gives a child the h of its parent."),
    (lambda p, path: p.h(path[-2:][0]), "it gives a child the h of its parent."),
    (_piled_up, "it builds a child's cost on its parent's f, so that h piles up along the path."),
    (lambda p, path: sum(map(p.h, path)), "it adds up h along the path."),
    (_weighted(-1), "it subtracts h, where it should add it."),
    *((_weighted(w), "it gives h more weight than g.") for w in (1.5, 2, 3, 5, 10)),
    (lambda p, path: g(p, path[:-1] or path) + h(p, path), NO_LAST_COST),
    (lambda p, path: g(p, path[:-1] or path), NO_LAST_COST),
    (_by_name, "it orders the frontier by the states' names. A tuple sorts by its first item."),
]
CONVENTIONS = {
    ("ties", "oldest newest"): "takes tied nodes, or a node's children, in the opposite order",
    ("order", "reversed"): "takes a node's children in the opposite order",
    ("goal_test", "selection generation"): "tests for the goal at another moment",
    ("repeats", "reached closed replace reopen stale path"): "has another rule for repeated states",
}
TOO_DEEP = "it goes beyond its depth limit. A node at the limit is tested, but not expanded."
DIVES = "it does not keep to its depth limit, or it starts with a high one."
STACK = "it takes the newest node first, as a stack does, which is depth-first search."
BACKWARDS = "it takes the worst node first: its queue is the wrong way round."
SKIPS = (
    "it skips a state that it has visited in this round, though it may now have come by a shorter "
    "way, with more moves to spare."
)
USUAL = {
    Symptom.UNASKED: "it reads the graph directly. Most problems have none: "
    "use actions and result.",
    Symptom.TOO_DEEP: TOO_DEEP,
    Symptom.INVENTED: "when the frontier runs out, it returns something other than None.",
    Symptom.NEEDLESS: "it searches in rounds from the start, as iterative deepening and IDA* do.",
    Symptom.NO_ROUNDS: "it keeps a whole frontier, as breadth-first search and A* do.",
    Symptom.COPIES: "a state can wait on the frontier twice, and both copies are expanded. Mark a "
    "state as it is added, or skip one that has been expanded when it comes off.",
    Symptom.BOOK: "not certain, but books differ in when they test for the goal, in what they do "
    "with a state met again, and in how they break ties. Compare yours on each.",
}


def mistakes(checker: Checker[Map], priority: Priority, shown: Run, early: bool) -> Iterator[str]:
    """The mistakes that fit. `priority` is what a correct run orders its frontier by."""
    yield from shown.case.pitfalls()
    match shown.symptom:
        case _ if not shown.seen.finished:
            yield from _unfinished(checker, shown)
        case Symptom.MISSHAPEN:
            yield from _misshapen(checker, shown)
        case Symptom.INVENTED if shown.case.depth is not None and _finds_goal(shown):
            yield TOO_DEEP
        case Symptom.BOOK:
            yield from _other_conventions(checker)
        case Symptom.ORDER | Symptom.WRONG_VALUE | Symptom.MISSED:
            yield from _wrong_choices(checker, priority, shown, early)


def _unfinished(checker: Checker[Map], shown: Run) -> Iterator[str]:
    seen, error = shown.seen, shown.seen.error
    solvable, expanded = shown.case.is_solvable, seen.asked("actions")
    circles = seen.ran_away and len(expanded) > 100
    if circles and checker.like is ida_star:
        yield "its bound does not rise to the least f that was over it, or it never gives up."
    if circles and checker.like is iterative_deepening:
        if solvable:
            yield "its depth limit does not grow, or something left from one round blocks the next."
        yield "it goes on deepening after a round that the limit did not cut short."
    if circles and not shown.case.is_tree:
        yield "it does not notice states that it has met before, so it goes round a loop."
    if seen.ran_away and not shown.case.is_tree and _finds_goal(shown):
        yield "it finds the goal, but its links to parents were overwritten, and form a loop."
    if isinstance(error, TypeError) and re.search("'[<>]=?'", str(error)):
        yield "when two priorities tie, its queue goes on to compare things that have no order."
    if isinstance(error, (IndexError, KeyError, ValueError)) and expanded and not solvable:
        yield "it does not expect the frontier to run out, as it does when there is no path."


def _misshapen(checker: Checker[Map], shown: Run) -> Iterator[str]:
    problem, path = shown.problem, shown.seen.path or []
    walks = lambda states: not problem.flaw(states)
    if checker.caller.interface == "cs188" and isinstance(actions := shown.seen.answer, list):
        arrives = lambda some: walks(follow(problem, some)[0] or [])
        if arrives(actions[::-1]):
            yield "it collects the actions from the goal backwards, and does not turn them round."
        if arrives(actions[1:]):
            yield "its list begins with something that is no action, or it lists states."
    if not path or not all(state in problem.graph for state in path):
        yield f"it returns something other than the path. {checker.contract}"
    if walks(path[::-1]):
        yield "it collects the path from the goal back to the start, and does not turn it round."
    if walks([problem.initial, *path]):
        yield "it leaves the start out of the path, or returns actions in place of states."
    if any(walks([*path, goal]) for goal in problem.goals):
        yield "it leaves the goal out of the path."
    if any(a == b for a, b in pairwise(path)):
        yield "it puts a state into the path twice."
    if set(path) >= set(shown.seen.asked("actions")):
        yield (
            "its path holds states from branches that it gave up. Either it returns all that it "
            "visited, or its nodes share one list."
        )


def _wrong_choices(
    checker: Checker[Map], priority: Priority, shown: Run, early: bool
) -> Iterator[str]:
    runs, deepens = checker.finished, checker.like is iterative_deepening
    trees = [run for run in runs if run.case.is_tree]
    found = [run for run in runs if len(run.seen.path or []) > 1]
    misses, is_right_on_trees = shown.symptom is Symptom.MISSED, not any(r.fault for r in trees)
    needs = lambda run: len(checker.right_result(run).path) - 1

    def keeps(priority: Priority) -> bool:
        return len(trees) >= ENOUGH and obeys(priority, trees, early=early, stops=False)

    if misses and _finds_goal(shown):
        yield "it finds a goal, but the path is lost on the way out: look for a missing return."
    if misses and checker.like is depth_limited:
        if is_right_on_trees:
            yield SKIPS
        if all(needs(run) == run.case.depth for run in trees if run.fault):
            yield "it stops one move short. A node at the limit must still be tested for the goal."
    if checker.like is ida_star and not misses:
        if obeys(f, runs):
            yield "it tests for the goal before the bound, and so accepts a path that is over it."
        if any(map(orders.returns_to_start, trees)) and not keeps(f):
            yield "not certain, but look at f = g + h, and at how the next bound is chosen."
    dives = shown.symptom is Symptom.ORDER and obeys(deepest, [shown])
    if deepens and dives and not any(map(orders.returns_to_start, runs)):
        yield DIVES
    if always(_is_one_line, trees):
        if all(len(_expanded(run)) <= 1 for run in trees):
            yield "it gives up after the start: look for a return that comes too soon."
        yield "it follows one line of moves, and never comes back to try another."
    if misses:
        if not found:
            yield "it never returns a path. To print one is not enough: look for a missing return."
        longest = max(len(run.seen.path or []) for run in found)
        if all(needs(run) >= longest for run in runs if run.fault):
            yield "it gives up at a fixed depth, though there is more to search below."
    if priority is f:
        yield from fitting(WEIGHTS, _weighs_h_by, runs)
    if not keeps(priority):
        backwards = lambda problem, path: -priority(problem, path)
        others = [*PRIORITIES, (deepest, DIVES if deepens else STACK), (backwards, BACKWARDS)]
        yield from (words for other, words in others if keeps(other))
        if deepens and not is_right_on_trees:
            yield "its depth limit grows by more than one move a round."
        if priority is not deepest:
            return
    if always(lambda run: run.case.goals == "S" or _expands_everything(run), runs):
        yield "it does not stop at the goal, but goes on through all that it can reach."
    is_dear = priority in (g, f) and shown.symptom is Symptom.WRONG_VALUE
    if is_dear and all(map(_stops_on_sight, found)):
        yield (
            "it stops as soon as it generates a goal. A cheaper path may still be waiting, so a "
            "goal counts only when it leaves the frontier."
        )
    if is_right_on_trees and len(trees) >= ENOUGH:
        yield from _repeats(checker, priority)


def _repeats(checker: Checker[Map], priority: Priority) -> Iterator[str]:
    """The function is right on every tree, so the trouble is a state that is reached twice."""
    if checker.like in (iterative_deepening, depth_limited, ida_star):
        yield SKIPS
    if priority is not deepest and obeys(priority, checker.finished):
        yield (
            "it expands the right states, but keeps the wrong parent for a state that it reaches "
            "twice. The parent must be the one on the better path."
        )
    if priority is not deepest and obeys(priority, checker.finished, improves=False):
        yield (
            "once it has reached a state, a cheaper path to it does not move it up the frontier. "
            "The first path found need not be the best."
        )
    yield (
        "not certain, but it is right on every tree, so look at what it does with a state that it "
        "reaches a second time."
    )


def _other_conventions(checker: Checker[Map]) -> Iterator[str]:
    def explains(switch: dict[str, str], run: Run) -> bool:
        other = checker.right_result(run, **switch)
        return (other.stats.expanded, other.path) == (len(run.seen.asked("actions")), run.seen.path)

    for (option, choices), difference in CONVENTIONS.items():
        words = f"it {difference}, and so departs from this book."
        variants = [({option: choice}, words) for choice in choices.split()]
        yield from fitting(variants, explains, checker.finished)


def _weighs_h_by(weight: float, run: Run) -> bool:
    if not obeys(_weighted(weight), [run]):
        return False
    is_explained = run.symptom in (None, Symptom.ORDER)
    return is_explained or astar(run.problem, weight=weight).path == run.seen.path


def _finds_goal(run: Run) -> bool:
    return any(q.method == "is_goal" and q.answer for q in run.seen.questions)


def _expanded(run: Run) -> Path:
    return orders.readings(run)[0].states


def _is_one_line(run: Run) -> bool:
    return all(run.problem.graph.has_edge(*edge) for edge in pairwise(_expanded(run)))


def _expands_everything(run: Run) -> bool:
    return orders.children(run, _expanded(run)) <= {*_expanded(run), *run.problem.goals}


def _stops_on_sight(run: Run) -> bool:
    return orders.children(run, _expanded(run)[:-1]).isdisjoint(run.problem.goals)
