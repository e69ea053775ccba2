"""The views of a local search: its state on the landscape, its history, and its table."""

from functools import cache, partial
from typing import Any

from aisearch.engine.local.result import LocalResult
from aisearch.engine.local.search import rating_of
from aisearch.engine.local.steps import ClimbStep, LookAround, Propose, StartClimb
from aisearch.engine.paths.node import Node
from aisearch.engine.recording import Recording
from aisearch.engine.steps import End
from aisearch.model.problem import Problem, overrides
from aisearch.model.states import State
from aisearch.support.wording import number
from aisearch.view.drawing.names import listed_names
from aisearch.view.drawing.shapes import Picture, Size
from aisearch.view.family import Family
from aisearch.view.frames import Frame, Panel, Views
from aisearch.view.local.picture import NEIGHBOUR, history_picture, space_picture
from aisearch.view.local.replay import LocalMoment, LocalReplay
from aisearch.view.moments import views_of
from aisearch.view.table import Table

LISTED = 7  # neighbours


def scenes(trace: Recording, size: Size) -> Views:
    replay = LocalReplay(trace)
    pictures = {"space": space_picture, "history": history_picture}
    layouts = {view: partial(lay_out, replay, size) for view, lay_out in pictures.items()}
    return views_of(trace, replay.at, layouts, partial(_panels, replay))


def expanded(trace: Recording) -> list[State]:
    """The states whose neighbours were looked at. A random walk to a restart is not shown."""
    nodes = [
        step.neighbour.parent if isinstance(step, Propose) else step.node
        for step in trace.steps
        if isinstance(step, (LookAround, Propose))
    ]
    return [node.state for node in nodes if node]


def table(trace: Recording) -> Table:
    """A row for each decision, with the state in which it leaves the search."""
    rows, name = list[dict[str, Any]](), cache(trace.name)
    for index, step in enumerate(trace.steps):
        if isinstance(step, ClimbStep) and (outcome := getattr(step, "outcome", "")):
            row = {"Decision": len(rows), "Step": index, "Outcome": outcome}
            row["State"], row[step.scale.name] = name(step.node.state), step.scale.of(step.node)
            rows.append(row | {"T": step.temperature} if isinstance(step, Propose) else row)
    return Table(rows)


def frame(thing: Any) -> Frame | None:
    """For `draw`: a problem that has no goal, or the result of a local search of one."""
    is_result = isinstance(thing, LocalResult)
    problem = thing.problem if is_result else thing
    if not isinstance(problem, Problem) or overrides(problem, Problem, "is_goal"):
        return None
    scale, h = rating_of(problem)
    start = StartClimb(Node(problem.initial, h=h(problem.initial)), scale, h)
    trace = Recording("", problem, [start, End(thing)] if is_result else [start], thing)
    replay = LocalReplay(trace)
    drawn = space_picture(replay, (760, 360))(replay.at(len(trace) - 1))
    keys = [key for key in drawn.legend if isinstance(key, str) or key.name != NEIGHBOUR.name]
    return Frame(drawn.picture, trace.say(-1), legend=keys)


def _panels(replay: LocalReplay, moment: LocalMoment, picture: Picture) -> list[Panel]:
    scale, step, seen = replay.scale, moment.step, sorted(moment.seen, key=lambda node: node.h)
    names = {node: replay.name(node.state) for node in (moment.node, moment.best, *seen[:LISTED])}
    short = listed_names(names.values(), picture.short)
    row = lambda node: (short[names[node]], number(scale.of(node)))
    rows = [row(node) for node in seen[:LISTED]]
    panels = [
        Panel(("Current state", scale.name), [row(moment.node)], 1),
        Panel(("Best so far", scale.name), [row(moment.best)], 1),
    ]
    if not any(isinstance(each, Propose) for each in replay.steps[:2]):  # it does not anneal
        title = ("Neighbours, best first", scale.name)
        return [*panels, Panel(title, rows, LISTED, total=len(seen))]
    odds = []
    if isinstance(step, Propose):
        odds = [("T", number(step.temperature)), ("chance", number(step.chance or 0))]
    return [*panels, Panel(("Neighbour tried", scale.name), rows, 1), Panel("Temperature", odds, 2)]


FAMILY = Family(scenes, table, expanded)
