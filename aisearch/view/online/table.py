"""An online agent's run as a table, and the entries of the agent's own tables as text."""

from collections.abc import Mapping
from functools import cache
from numbers import Real
from typing import Any

from aisearch.engine.online.steps import DELETED, Act, NewTrial, Stand, StartWalk
from aisearch.engine.recording import Recording
from aisearch.model.states import State, written
from aisearch.support.wording import number
from aisearch.view.table import Table

ON_STATES = ("H", "h", "depth")  # the tables that are written on the states themselves


class EntryWriter:
    """Writes an entry as one line, in which whatever is a state of the run has its label."""

    def __init__(self, trace: Recording) -> None:
        stands = [step for step in trace.steps if isinstance(step, Stand)]
        self._states = {stand.state for stand in stands}
        self._states.update(seen.state for stand in stands for seen in stand.seen)
        self.name, self._number = cache(trace.name), cache(lambda value: number(float(value)))

    def __call__(self, table: str, key: Any, value: Any, short: Mapping[str, str] = {}) -> str:
        """`short` has the short forms of names, if they are wanted."""

        def text(thing: Any) -> str:
            if _is_among(thing, self._states):
                return short.get(whole := self.name(thing), whole)
            if isinstance(thing, tuple):  # most often a state and an action
                return ", ".join([*map(text, thing[:1]), *map(plain, thing[1:])])
            return plain(thing)

        def plain(thing: Any) -> str:
            if _is_number(thing):
                return self._number(thing)
            return "removed" if thing is DELETED else short.get(whole := written(thing), whole)

        if table in ("unexplored", "untried") and isinstance(value, tuple):
            said = ", ".join(map(plain, value))
        elif table == "unbacktracked" and isinstance(value, tuple):
            said = ", ".join(map(text, value))
        else:
            said = plain(value) if _is_number(value) and table != "result" else text(value)
        if table in ON_STATES:
            return f"{table}[{text(key)}] = {said or 'none'}"
        return f"{text(key)}{' →' if table == 'result' else ':'} {said or 'none'}"


def table(trace: Recording) -> Table:
    """A row for each move, with the entries that it changed."""
    start = trace.steps[0]
    assert isinstance(start, StartWalk)
    write, rows, trial, began = EntryWriter(trace), [], 1, 0
    has_trials = any(isinstance(step, NewTrial) for step in trace.steps)
    unchanged = dict.fromkeys(start.tables, "")
    for step, stand in enumerate(trace.steps):
        if isinstance(stand, NewTrial):
            trial, began = stand.trial, step
        if isinstance(stand, Stand):
            row: dict[str, Any] = {"Trial": trial, "Step": step} if has_trials else {}
            row["Move"] = step - began
            row["Action"] = written(stand.action) if isinstance(stand, Act) else ""
            row["State"], changes = write.name(stand.state), unchanged.copy()
            for (name, key), value in {(t, k): v for t, k, v in stand.edits}.items():
                entry = write(name, key, value)
                changes[name] = f"{changes[name]}; {entry}" if changes[name] else entry
            rows.append(row | changes)
    return Table(rows)


def _is_among(thing: Any, states: set[State]) -> bool:
    try:
        return thing in states
    except TypeError:  # it cannot be hashed
        return False


def _is_number(thing: Any) -> bool:
    """The types come first because asking `Real` is slow, and a table asks a million times."""
    return type(thing) is int or (type(thing) not in (str, bool) and isinstance(thing, Real))
