"""Checking a search for a path."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import networkx as nx

from aisearch.engine.paths.steps import Expand
from aisearch.engine.recording import record
from aisearch.homework.checking import orders, path_mistakes
from aisearch.homework.checking.attempt import Fault, Symptom, after, either, first_difference
from aisearch.homework.checking.checker import Checker, always
from aisearch.homework.checking.maps import (
    Disguise,
    Line,
    Map,
    Run,
    bushy_tree,
    random_map,
    unit_edges,
)
from aisearch.model.states import State
from aisearch.observe.caller import GRAPHS
from aisearch.observe.observation import END
from aisearch.search.informed import astar, greedy
from aisearch.search.little_memory import ida_star
from aisearch.search.uninformed import (
    breadth_first,
    depth_first,
    depth_limited,
    iterative_deepening,
    uniform_cost,
)
from aisearch.support.wording import brief, count, number

# What each search takes first, and what its path has least of.
PRIORITIES: dict[Callable[..., Any], tuple[orders.Priority, orders.Priority | None]] = {
    breadth_first: (orders.depth, orders.depth),
    depth_first: (orders.deepest, None),
    depth_limited: (orders.deepest, None),
    iterative_deepening: (orders.depth, orders.depth),  # a round's new states are one move deeper
    uniform_cost: (orders.g, orders.g),
    greedy: (orders.h, None),
    astar: (orders.f, orders.g),
    ida_star: (orders.f, orders.g),  # a round's new states have f at its bound
}

PLAIN = Map(unit_edges("SAG"))
# These come last, so that one of them is shown only if the usual kind of problem goes well.
CORNERS = [
    Map(unit_edges("SAB", "SCDEFHJG")),
    Map(unit_edges("SAB"), goals="S"),
    replace(PLAIN, disguise=Disguise.ACTIONS),
    replace(PLAIN, disguise=Disguise.NUMBERS),
    *(Map(unit_edges(*walks)) for walks in (["SA"], ["SAS"], ["SABCA", "SB"])),  # with no path
]
# An h so large that a little more or less weight on it changes the order.
WEIGHTS = [
    Map({("S", "A"): 1, ("A", "G"): h, ("S", "G"): h + more}, h={"A": h})
    for h in (12, 120, 600)
    for more in (2, 0)
]
DIAMOND = Map(unit_edges("SACDG", "SBC"))
CROSSING = Map(unit_edges("SAD", "SBCA", "CEFG"))
TIES = Map(unit_edges("SAG", "SBG", "SCG"), disguise=Disguise.OBJECTS, depth=2)
INCONSISTENT = Map(unit_edges("SAC") | {("S", "C"): 4, ("C", "G"): 5}, h={"A": 5})


class _Counted(str):
    hashed = 0

    def __hash__(self) -> int:
        self.hashed += 1
        return super().__hash__()


class PathChecker(Checker[Map]):
    """The searches that return a path."""

    usual_mistakes = path_mistakes.USUAL

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self.priority, self.measure = PRIORITIES[self.like]
        self.in_rounds = self.like in (iterative_deepening, ida_star)
        self.early = True  # until it is known that the function never asks ahead of time
        needs_depth = "depth" in map(self.caller.roles.get, self.caller.required)
        self.usual_depth = 50 if self.like is iterative_deepening and needs_depth else None

    @property
    def contract(self) -> str:  # type: ignore[override]
        takes = "(graph, start, goal)" if self.caller.interface in GRAPHS else "a problem"
        what = "actions" if self.caller.interface == "cs188" else "states"
        return (
            f"It should take {takes}, and return the list of {what} from the start to a goal, "
            "or None if there is no path."
        )

    def cases(self) -> list[Map]:
        chance = random.Random(0)
        shapes = ["tree", "one-way", "two-way", "one-way"] * 18
        maps = [random_map(chance, size, shape) for size in range(4, 9) for shape in shapes]
        maps += [bushy_tree(chance) for _ in range(20)]
        if self.measure is orders.g:  # for costs that are rounded, or a small infinity
            maps += [replace(each, unit=0.25) for each in maps[150:190]]
            maps.append(replace(PLAIN, unit=499_999))
        maps = [*map(self._with_fair_h, maps), *CORNERS, DIAMOND]
        if self.priority is orders.f:
            maps += WEIGHTS
        if self.like is depth_limited:
            depths = lambda each: [0, 1, 2, 3, 7] if each in CORNERS else [chance.randint(1, 5)]
            maps = [replace(each, depth=depth) for each in [PLAIN, *maps] for depth in depths(each)]
            return [replace(PLAIN, depth=2), *maps]
        return [PLAIN, *maps, *map(Line.of, [16] if self.in_rounds else [130, 1100])]

    def is_fair(self, case: Map) -> bool:
        if self.caller.interface in GRAPHS and len(case.goals) > 1:
            return False
        # A textbook's search in rounds checks for no loops, so none may hold it for long.
        if not self.in_rounds or nx.is_directed_acyclic_graph(nx.DiGraph(list(case.edges))):
            return True
        if self.like is iterative_deepening:
            return case.is_solvable
        return uniform_cost(case.problem()).cost <= 6 * min(case.edges.values()) * case.unit

    def simpler(self, case: Map) -> Iterator[Map]:
        for other in map(self._with_fair_h, case.simpler()):
            starts_alike = "S" in case.goals or "S" not in other.goals
            if starts_alike and other.is_solvable >= case.is_solvable:
                yield other

    def _with_fair_h(self, case: Map) -> Map:
        """Textbooks agree on A* only when h is consistent. Other searches may get any h."""
        if self.priority is not orders.f or not case.h:
            return case
        return case.lowered(consistent=not (self.book and self.like is astar))

    def attempt(self, case: Map, seconds: float = 0, salt: int = 0, debug: bool = False) -> Run:
        is_long = isinstance(case, Line)  # where to be slow, or to recurse too deep, is no fault
        run = super().attempt(case, 0.15 if is_long and not debug else seconds, salt, debug)
        if is_long and run.seen.ran_away:
            run.fault, run.seen.stopped = None, None
        return run

    def right_runs(self, problem: Any) -> list[dict[str, Any]]:
        ways: list[dict[str, Any]] = [{}]
        if not self.book:
            ways += [{"ties": "newest"}, {"order": "reversed"}]
        elif self.book == "cs188" and self.like in (astar, uniform_cost):
            # That project takes a closed set, and its queue's `update` keeps a state's place.
            ages: dict[State, int] = {}
            age = lambda node: ages.setdefault(node.state, len(ages))
            ways += [{"repeats": "closed"}, {"repeats": "closed", "ties": age}]
        given = {"depth": problem.depth_limit} if self.like is depth_limited else {}
        return [given | {"book": self.book} | way for way in ways]

    def shrink(self, failed: Run) -> Run:
        self.early = not always(orders.never_asks_early, self.finished)
        return super().shrink(failed)

    def mistakes(self, shown: Run) -> Iterator[str]:
        return path_mistakes.mistakes(self, self.priority, shown, self.early)

    def notes(self) -> Iterator[str]:
        if self.attempt(TIES).symptom is TypeError:
            yield (
                "it raises a TypeError on states that cannot be compared with <. If a tie in your "
                "queue falls to the states, let a counter break it first."
            )
        if self.caller.interface == "aisearch" and not self.attempts[0].seen.asked("is_dead"):
            yield "it never asks is_dead, so it would search on from a state in which all is lost."
        if self._copies and not self._remembers_states():
            yield "it keeps no table of states, so it expands one again for each path to it."
        if self.like is astar and self.attempt(INCONSISTENT).seen.path == list("SCG"):
            yield (
                "it does not expand a state again on finding a cheaper path to it. So it needs a "
                f"consistent h, and misses the cheapest path in {INCONSISTENT.describe()}"
            )

    def faults(self, run: Run) -> Iterator[Fault]:
        usual, *others = self.right_runs(run.problem)
        if isinstance(run.case, Line):
            yield from self._answer_faults(run, ["S", *(head for _, head in run.case.edges)])
        elif not self.book or all(any(self._faults(run, way)) for way in others):
            yield from self._faults(run, usual)

    def _faults(self, run: Run, way: dict[str, Any]) -> Iterator[Fault]:
        right = self.like(run.problem, **way).path
        if self.book and self.like is astar and run.case != run.case.lowered(consistent=True):
            yield from self._book_faults(run, way)  # it says what to do with an inconsistent h
            yield from self._answer_faults(run, right)
        else:
            yield from self._order_faults(run)
            yield from self._answer_faults(run, right)
            yield from self._work_faults(run)
            if self.book:
                yield from self._book_faults(run, way)

    def _order_faults(self, run: Run) -> Iterator[Fault]:
        problem, seen, limit = run.problem, run.seen, run.case.depth
        if self.like is depth_limited and limit is not None:
            depths = nx.shortest_path_length(problem.graph, problem.initial)
            for state in seen.asked("actions"):
                if depths.get(state, 0) > limit + self.early:
                    text = f"Your function expands {state}, {count(depths[state], 'move')} deep."
                    yield Fault(Symptom.TOO_DEEP, text, seen.when_asked(state, "actions"))
            if not run.case.is_tree or max(depths.values()) >= limit:
                return  # where the limit binds, the order of first expansions shows nothing
        if not (wrong := orders.out_of_turn(self.priority, run, self.early)):
            return

        def valued(state: State) -> str:
            if self.priority is orders.deepest or state not in wrong.frontier:
                return str(state)
            return f"{state} ({self.priority.__name__} = {number(wrong.frontier[state])})"

        due = f"take {either(map(valued, wrong.due))} next" if wrong.due else "not get there"
        if any(map(problem.is_goal, wrong.before)):
            due = "stop, as it has reached a goal"
        text = f"{after('expanding', wrong.before)} expands {valued(wrong.state)}. "
        text += f"A correct run would {due}."
        yield Fault(Symptom.ORDER, text, seen.when_asked(wrong.state, "actions"))

    def _answer_faults(self, run: Run, right: list[State]) -> Iterator[Fault]:
        problem, seen, path, returns = run.problem, run.seen, run.seen.path or [], run.seen.returns
        limit = run.case.depth if self.like is depth_limited else None
        if seen.path == []:
            if right:
                yield Fault(Symptom.MISSED, f"{returns}, but there is a path: {_arrows(right)}.")
            return
        if not right:
            within = "" if limit is None else f" in {count(limit, 'move')}"
            text = f"{returns}, but no goal can be reached{within}, so the answer is None."
            yield Fault(Symptom.INVENTED, text)
        is_berkeley = self.caller.interface == "cs188"
        parts = "actions that can be taken in turn" if is_berkeley else "states"
        if flaw := problem.flaw(path) if path else f"that is not a list of {parts}":
            answer = self.right_result(run).actions if is_berkeley else right
            text = f"{returns}, but {flaw}. A right answer is {brief(answer)}."
            yield Fault(Symptom.MISSHAPEN, text)
        if limit is not None and len(path) - 1 > limit:
            yield Fault(Symptom.TOO_DEEP, f"{returns}, which has {count(len(path) - 1, 'move')}.")
        expanded = set(seen.asked("actions"))
        for state in path[:-1]:
            if state not in expanded:
                text = f"{returns}, but it never asks for the actions of {state}."
                yield Fault(Symptom.UNASKED, text)
        if self.measure and self.measure(problem, path) > self.measure(problem, right):
            yield self._detour(run, path, right, self.measure)

    def _detour(self, run: Run, path: list[State], right: list[State], measure: Any) -> Fault:
        """A path that is not the best, and the step at which the better one was dropped."""

        def priced(way: list[State]) -> str:
            if measure is orders.depth:
                return f"{_arrows(way)}, {count(len(way) - 1, 'move')}"
            return f"{_arrows(way)}, at cost {number(measure(run.problem, way))}"

        text = f"Your function returns {priced(path)}. But there is {priced(right)}."
        made = [[q.state, q.answer] if q.method == "result" else None for q in run.seen.questions]
        for state in () if self.in_rounds else filter(right.__contains__, path):
            worse, better = (way[: way.index(state) + 1] for way in (path, right))
            if measure(run.problem, worse) > measure(run.problem, better):
                if worse[-2:] not in made or better[-2:] not in made:
                    break
                text += f" It finds both ways to {state}, and keeps the worse."
                at = max(made.index(worse[-2:]), made.index(better[-2:]))
                return Fault(Symptom.WRONG_VALUE, text, at)
        return Fault(Symptom.WRONG_VALUE, text)

    def _work_faults(self, run: Run) -> Iterator[Fault]:
        """Searches that meet new states in the same order may still differ in what they repeat."""
        seen, path = run.seen, run.seen.path or []
        if self.in_rounds:
            bounds = {self.priority(run.problem, path[:n]) for n in range(1, len(path))}
            if len(bounds) > 2 and not (orders.returns_to_start(run) or self._caches()):
                text = "Your function passes three bounds, and never begins again from the start."
                yield Fault(Symptom.NO_ROUNDS, text)
        elif run.case == DIAMOND and self._copies and self._remembers_states():
            join = list(run.problem.graph)[DIAMOND.nodes.index("C")]
            text = (
                f"Your function expands {join} twice. With seven such diamonds in a row, it "
                f"expands the last state {self._copies} times."
            )
            yield Fault(Symptom.COPIES, text, seen.when_asked(join, "actions", times=2))
        elif run.case.is_tree and (state := orders.starts_over(run)) is not None:
            text = f"Your function expands {state} again and again. In a tree, once is enough."
            yield Fault(Symptom.NEEDLESS, text, seen.when_asked(state, "actions", times=2))

    @cached_property
    def _copies(self) -> int:
        """How often it expands the end of seven diamonds in a row, if the work doubles at each."""
        if self.priority is orders.deepest or self.in_rounds:
            return 0
        sides = [(a, f"{b}{side}", b) for a, b in pairwise("Sabcdefg") for side in "12"]
        seen = self.watch(Map(unit_edges(*sides, "gABG")).problem())
        copies = seen.asked("actions").count("g") if seen.finished else 128
        return copies if copies >= 100 else 0

    def _remembers_states(self) -> bool:
        """A tree search does not, and is slow by design."""
        return self.watch(CROSSING.problem()).asked("result").count("A") == 1

    def _caches(self) -> bool:
        """Whether its rounds go through a cache: their only sign is that the start is hashed."""
        hashed, asked = [], set()
        for walk in "SABG", "SABCDEFG":
            problem = Map(unit_edges(walk)).problem()
            problem.initial = start = _Counted("S")
            asked.add(self.watch(problem).asked("result").count("S"))
            hashed.append(start.hashed)
        return hashed[0] < hashed[1] and len(asked) == 1

    def _book_faults(self, run: Run, way: dict[str, Any]) -> Iterator[Fault]:
        steps = record(self.like, run.problem, **way).steps
        right = [step.node.state for step in steps if isinstance(step, Expand)]
        mine, asked = orders.selections(run), run.seen.asked("actions")
        if asked and run.problem.is_goal(asked[-1]):
            asked.pop()
        if self.in_rounds or self.like is depth_limited:  # the first limit may be 0 or 1
            mine, right = list(dict.fromkeys(mine)), list(dict.fromkeys(right))
        if right in (mine, asked) or orders.is_early_form_of(right, run):
            return
        same, does, at = first_difference(mine, right), "no more", END
        if same < len(mine):
            does = mine[same]
            at = run.seen.when_asked(does, "actions", times=mine[: same + 1].count(does))
        due = f"{right[same]} next" if same < len(right) else "no more"
        text = f"{after('expanding', mine[:same])} expands {does}. "
        yield Fault(Symptom.BOOK, f"{text}With book={self.book!r}, {self.title} expands {due}.", at)


def _arrows(path: list[State]) -> str:
    return " → ".join(map(str, path if len(path) < 14 else [*path[:3], "…", path[-1]]))
