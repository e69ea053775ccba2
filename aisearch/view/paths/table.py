"""The hand-trace table of a search: a row for each node taken, and the frontier after it."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from aisearch.engine.paths import steps as kinds
from aisearch.engine.paths.node import Node
from aisearch.engine.paths.ranking import Ranking
from aisearch.engine.recording import Recording
from aisearch.engine.steps import End
from aisearch.view.paths.replay import departures
from aisearch.view.table import Table

MOST_LISTED = 2_000_000  # frontier entries in all the rows; they grow as the square of the run
COLUMNS = ("Expansion", "Step", "Node", "Parent", "Outcome")
ARRIVALS = (kinds.Start, kinds.StartBackward, kinds.Add, kinds.Advance, kinds.BackUp)
OUTCOMES = {
    kinds.Expand: "expanded",
    kinds.Goal: "goal",
    kinds.Dead: "dead",
    kinds.Cut: "cut off",
    kinds.Discard: "discarded",
    kinds.Retreat: "back up",
    kinds.BackUp: "f backed up",
}

Row = dict[str, Any]


class Waiting(NamedTuple):
    """A node on the frontier. These sort into the frontier's order."""

    key: Any
    ticket: int
    text: str


def table(trace: Recording) -> Table:
    """Each row has the whole frontier. If that would be too much to hold, each has its changes."""
    start = trace.steps[0]
    assert isinstance(start, kinds.Start)
    name, shown = "Stack" if start.ranking.is_stack else "Frontier", start.ranking.shown[-1]
    whole, changes, listed = [], Table(), 0
    for row, waiting, joined, left in _rows(trace, start.ranking):
        changed = {f"Joined ({shown})": ", ".join(joined), "Also left": ", ".join(left)}
        changes.append(row | changed | {f"{name} size": len(waiting)})
        listed += len(waiting)
        if listed <= MOST_LISTED:
            whole.append((row, list(waiting)))
    if listed > MOST_LISTED:
        return changes
    return Table(
        row | {f"{name} after ({shown})": ", ".join(entry.text for entry in sorted(entries))}
        for row, entries in whole
    )


def _rows(
    trace: Recording, ranking: Ranking
) -> Iterator[tuple[Row, Collection[Waiting], list[str], list[str]]]:
    """Each row's first cells; and by its end, what waits, what has joined and what else left."""
    name, shown, expansions = cache(trace.name), ranking.shown[-1], count(1)
    outcomes = {kind: _outcome(kind) for kind in set(map(type, trace.steps))}
    waiting, backward = dict[Node, Waiting](), set[Node]()
    row, joined, left = Row(), list[str](), list[str]()
    for number, step in enumerate(trace.steps):
        outcome = outcomes[type(step)]
        if row and (outcome or isinstance(step, (kinds.Start, kinds.Advance, End))):
            yield row, waiting.values(), joined, left
            row, joined, left = {}, [], []
        if isinstance(step, kinds.Start):
            waiting, ranking = {}, step.ranking
            row = dict(zip(COLUMNS, (None if number else 0, number, "", "", step.note or "start")))
        elif not isinstance(step, kinds.NodeStep):
            continue
        node = step.node
        if isinstance(step, kinds.StartBackward) or node.parent in backward:
            backward.add(node)
        if node in waiting:
            text = waiting[node].text
        elif outcome or isinstance(step, ARRIVALS):
            again = isinstance(step, kinds.Improve) and step.fate == "reopened"
            value = ranking.written(shown, node) + (", reopened" if again else "")
            text = f"{'←' if node in backward else ''}{name(node.state)} ({value})"
            if isinstance(step, ARRIVALS):
                ticket = -number if ranking.ties.newest_first else number
                waiting[node] = Waiting(ranking.key(node), ticket, text)
                joined.append(text)
        if outcome:
            expansion = next(expansions) if isinstance(step, kinds.Expand) else None
            parent = name(node.parent.state) if node.parent else ""
            row = dict(zip(COLUMNS, (expansion, number, text, parent, outcome)))
        for gone, _ in departures(step, ranking.is_stack):
            if (entry := waiting.pop(gone, None)) and gone is not node:
                left.append(entry.text)
    if row:
        yield row, waiting.values(), joined, left


def _outcome(kind: type) -> str:
    """The outcome of the row that such a step begins, if it begins one."""
    return next((text for base, text in OUTCOMES.items() if issubclass(kind, base)), "")
