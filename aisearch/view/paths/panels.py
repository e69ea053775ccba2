"""The words beside the picture of a search."""

from collections.abc import Sequence
from functools import partial
from itertools import islice

import numpy as np

from aisearch.engine.paths.node import Node
from aisearch.engine.steps import End
from aisearch.support.wording import count, number
from aisearch.view.drawing.names import listed_names
from aisearch.view.drawing.shapes import Picture, wrap
from aisearch.view.frames import SIDE, TYPE, Panel
from aisearch.view.moments import ancestry
from aisearch.view.paths.replay import Moment, Replay

LINES = 7  # of the frontier
MOST_NAMED = 16  # states of a path: more never fit on its two lines


def panels(replay: Replay, moment: Moment, picture: Picture) -> list[Panel]:
    """The frontier, the path, and the counts."""
    frontier = partial(frontier_panel, replay, moment, picture)
    if replay.backward:
        behind = np.array([replay.nodes[n] in replay.backward for n in moment.waiting], bool)
        frontiers = [
            frontier(("Forward frontier", "g"), moment.waiting[~behind], LINES // 2),
            frontier(("Backward frontier", "to go"), moment.waiting[behind], LINES // 2),
        ]
    else:
        name = "Stack, top first" if replay.is_stack else "Frontier, next first"
        lines = LINES - 1 if replay.has_bounds else LINES
        frontiers = [frontier((name, *moment.start.ranking.shown), moment.waiting, lines)]
    return [*frontiers, path_panel(replay, moment, picture), counts_panel(replay, moment)]


def counts_panel(replay: Replay, moment: Moment) -> Panel:
    """The work done so far, and the bound that holds."""
    expanded, generated = replay.expansions[moment.number], replay.generated(moment.number)
    if isinstance(moment.step, End):  # a run that was stopped has done more than its steps show
        stats = moment.step.result.stats
        expanded, generated = stats.expanded, stats.generated
    bound = [moment.bound] if replay.has_bounds else []
    return Panel(f"{expanded:,} expanded, {generated:,} generated", bound, len(bound))


def frontier_panel(
    replay: Replay,
    moment: Moment,
    picture: Picture,
    title: Sequence[str],
    waiting: np.ndarray,
    lines: int,
) -> Panel:
    """The first of the waiting nodes, with their values."""
    nodes, ranking, rows = [replay.nodes[n] for n in waiting[:lines]], moment.start.ranking, []
    for node, name in zip(nodes, _names(replay, nodes, picture)):
        values = (ranking.written(value, node) for value in ranking.shown)
        rows.append((f"{name}, reopened" if node in replay.reopened else name, *values))
    shown = nodes if len(waiting) <= lines else nodes[:-1]
    lit = [row for row, node in enumerate(shown) if node is (moment.child or moment.current)]
    return Panel(title, rows, lines, lit, total=len(waiting))


def path_panel(replay: Replay, moment: Moment, picture: Picture, title: str = "Path") -> Panel:
    """As much of the end of the lit path as fits on two lines."""
    if not moment.ends:
        return Panel(title, [], 2)
    depth, cost = sum(end.depth for end in moment.ends), sum(end.g for end in moment.ends)
    nodes = list(islice(ancestry(moment.ends[0]), MOST_NAMED))
    if len(moment.ends) == 2:
        nodes = [*reversed(nodes), *ancestry(moment.ends[1].parent)][-MOST_NAMED:]
    elif moment.ends[0] not in replay.backward:
        nodes.reverse()
    # A name must not be broken at its own spaces.
    names = [name.replace(" ", "\N{NO-BREAK SPACE}") for name in _names(replay, nodes, picture)]
    while True:
        text = " → ".join(names if len(names) > depth else ["…", *names])
        if len(lines := wrap(text, SIDE - 28, TYPE)) <= 2 or len(names) == 1:
            return Panel(f"{title}: {count(depth, 'move')}, cost {number(cost)}", lines[:2], 2)
        names.pop(0)


def _names(replay: Replay, nodes: Sequence[Node], picture: Picture) -> list[str]:
    names = [replay.trace.name(node.state) for node in nodes]
    return list(map(listed_names(names, picture.short).__getitem__, names))
