"""An online agent's steps, indexed so that what it knew at any of them is quick to look up."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from numbers import Real
from operator import itemgetter
from typing import Any

from aisearch.engine.online.steps import DELETED, Act, NewTrial, Stand, StartWalk
from aisearch.engine.recording import Recording
from aisearch.model.states import Action, State
from aisearch.support.wording import number
from aisearch.view.drawing.names import listed_names
from aisearch.view.online.table import ON_STATES, EntryWriter

MOST_NAMED = 1_000  # states
TRAIL = 2_000  # moves: an older part of the trail is not drawn


class Firsts:
    """Things in the order in which they first turned up."""

    def __init__(self) -> None:
        self.order: list[Any] = []
        self.rank: dict[Any, int] = {}
        self._steps: list[int] = []

    def add(self, thing: Hashable, step: int) -> None:
        if thing not in self.rank:
            self.rank[thing] = len(self.order)
            self.order.append(thing)
            self._steps.append(step)

    def count(self, step: int) -> int:
        return bisect_right(self._steps, step)

    def has(self, thing: Hashable, step: int) -> bool:
        return thing in self.rank and self._steps[self.rank[thing]] <= step


class OnlineReplay:
    """One stand for each step; the closing `End` has none of its own."""

    def __init__(self, trace: Recording) -> None:
        start = trace.steps[0]
        assert isinstance(start, StartWalk)
        self.problem, self.name, self.write = trace.problem, trace.name, EntryWriter(trace)
        self.stands = [step for step in trace.steps if isinstance(step, Stand)]
        self.visited, self.sighted, self.tried = Firsts(), Firsts(), Firsts()
        self.actions: dict[State, tuple[Action, ...]] = {}
        self.tables = {name: Firsts() for name in start.tables}
        self.history: dict[tuple[str, Any], list[tuple[int, Any]]] = defaultdict(list)
        for step, stand in enumerate(self.stands):
            self._index(step, stand)
        self.starts = [0, *(n for n, s in enumerate(self.stands) if isinstance(s, NewTrial))]
        self.spent = list(accumulate(getattr(stand, "cost", 0) for stand in self.stands))
        self.noted = next((table for table in ON_STATES if table in self.tables), "")
        self.has_prices = any(isinstance(stand, Act) and stand.prices for stand in self.stands)

    def _index(self, step: int, stand: Stand) -> None:
        self.visited.add(stand.state, step)
        if stand.actions:
            self.actions[stand.state] = stand.actions
        if isinstance(stand, Act):
            self.tried.add((stand.origin, stand.action), step)
        for seen in stand.seen:
            self.sighted.add(seen.state, step)
            self.tried.add((stand.state, seen.action), step)
        for table, key, value in stand.edits:
            self.tables[table].add(key, step)
            self.history[table, key].append((step, value))

    @cached_property
    def short(self) -> Mapping[str, str]:
        """Names for the panels, where no picture has them all."""
        states = [*self.visited.order[:MOST_NAMED], *self.sighted.order[:MOST_NAMED]]
        return listed_names(list(map(self.name, states)), {})

    def at(self, step: int) -> "OnlineMoment":
        return OnlineMoment(self, min(step, len(self.stands) - 1))

    def widest_note(self) -> str:
        """The longest text that will be written on a state."""
        pasts = (past for (table, _), past in self.history.items() if table == self.noted)
        values = {value for past in pasts for _, value in past if isinstance(value, Real)}
        return max(sorted(f"{self.noted}={number(float(v))}" for v in values), key=len, default="")


@dataclass
class OnlineMoment:
    """Where the agent stands at one step, and what it knows."""

    replay: OnlineReplay
    step: int

    @property
    def stand(self) -> Stand:
        return self.replay.stands[self.step]

    @property
    def trial(self) -> int:
        return bisect_right(self.replay.starts, self.step)

    @property
    def began(self) -> int:
        """The step at which this trial began."""
        return self.replay.starts[self.trial - 1]

    @property
    def trail(self) -> list[State]:
        first = max(self.began, self.step - TRAIL)
        return [stand.state for stand in self.replay.stands[first : self.step + 1]]

    @property
    def visited(self) -> list[State]:
        return self.replay.visited.order[: self.replay.visited.count(self.step)]

    @property
    def sighted(self) -> list[State]:
        """The states that it has seen from next door, but not entered."""
        seen = self.replay.sighted.order[: self.replay.sighted.count(self.step)]
        return [state for state in seen if not self.replay.visited.has(state, self.step)]

    def untried(self, state: State) -> list[Action]:
        """The actions of a visited state whose results it does not know."""
        actions = self.replay.actions.get(state, ())
        return [a for a in actions if not self.replay.tried.has((state, a), self.step)]

    def changed(self, table: str) -> list[Any]:
        return list(dict.fromkeys(key for name, key, _ in self.stand.edits if name == table))

    def value(self, table: str, key: Any) -> Any:
        history = self.replay.history[table, key]
        return history[bisect_right(history, self.step, key=itemgetter(0)) - 1][1]

    def note(self, state: State) -> str:
        """The number to write on the state."""
        table = self.replay.noted
        known = table and self.replay.tables[table].has(state, self.step)
        value = self.value(table, state) if known else DELETED
        return number(float(value)) if isinstance(value, Real) else ""
