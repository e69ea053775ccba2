"""What `draw` shows: a graph, a result, a solution graph, or a coarse view beside its fine one."""

import sys
from collections.abc import Iterator
from typing import Any

import networkx as nx

from aisearch.engine.and_or.result import AndOrResult
from aisearch.engine.and_or.solutions import Solutions
from aisearch.engine.and_or.steps import listing
from aisearch.model.and_or import AndOrGraph
from aisearch.model.explicit import survey
from aisearch.model.labels import Label
from aisearch.model.projection import Projection
from aisearch.model.states import State
from aisearch.search.and_or import bottom_up
from aisearch.support.wording import count
from aisearch.view.and_or.captions import name_of, note
from aisearch.view.and_or.fitting import MOST_EDGES, Fitting, top
from aisearch.view.and_or.picture import GraphDrawing, Paint
from aisearch.view.and_or.replay import HOPELESS, MISSING, SOLUTION, final_paint, hopeless, nodes_of
from aisearch.view.drawing import theme
from aisearch.view.drawing.pages import with_footnote
from aisearch.view.drawing.shapes import Picture, Shape, Text
from aisearch.view.frames import WIDTH, Frame


def frame(thing: Any) -> Frame | None:
    if isinstance(thing, nx.Graph):
        return _solution(thing) if "marks" in thing.graph else None
    if isinstance(thing, Projection):
        return _side_by_side(thing)
    if isinstance(thing, Solutions):
        if (best := thing.best()) is None:
            raise ValueError("There is no solution graph to draw. Draw the graph itself.")
        return _result(best)._replace(sentence=thing.say(str))
    return _result(thing) if isinstance(thing, AndOrResult) else _graph(thing)


def _framed(drawing: GraphDrawing, paint: Paint, sentence: str) -> Frame:
    return Frame(drawing.annotated(paint), sentence, legend=_legend(drawing, paint))


def _legend(drawing: GraphDrawing, paint: Paint) -> list[theme.Key]:
    keys = {theme.PATH: SOLUTION, HOPELESS: hopeless(drawing.graph), MISSING: MISSING}
    used = {paint.looks.get(node) for node in drawing.nodes}
    looks: list[theme.Key] = [key for look, key in keys.items() if look in used]
    return ["goal", *looks] if any(g.goal for g in drawing.diagram.glyphs.values()) else looks


def _graph(graph: AndOrGraph) -> Frame:
    connectors, complete = survey(graph, 2 * MOST_EDGES)
    nodes = nodes_of(connectors, graph.start)
    paint = Paint(dict.fromkeys(nodes, theme.PLAIN))
    goals = set(filter(graph.is_goal, nodes))
    goals_cost = any(map(graph.worth, goals))
    for node in nodes if graph.scale.is_cost else ():
        first = note(graph, Label(graph.estimate(node)))
        if goals_cost and node in goals:
            paint.notes[node] = f"cost {first}"
        elif graph.has_estimates:
            paint.notes[node] = f"h={first}"
    size = ("" if complete else "at least ") + count(len(nodes), "node")
    sentence = f"An AND/OR graph of {size}, starting from {name_of(graph, graph.start)}."
    if not complete:
        connectors = top(connectors, graph.start, 14)
        sentence += " Only the top is drawn."
    drawing = Fitting(graph, paint.notes).whole_or_top(connectors, graph.start)
    drawing.left_out = " ".join([drawing.left_out, *_unused(graph, nodes, complete)]).strip()
    return _framed(drawing, paint, sentence)


def _unused(graph: AndOrGraph, reached: list[State], is_all: bool) -> Iterator[str]:
    """What the author gave, and neither the picture nor a search has any use for."""
    names = lambda nodes: listing([name_of(graph, node) for node in nodes], ", ", 9)
    seen, goals = set(reached), filter(graph.is_goal, reached if graph.has_estimates else ())
    if is_all and (apart := [node for node in graph.typed_nodes if node not in seen]):
        yield f"Not drawn, since the start does not lead there: {names(apart)}."
    if estimated := [goal for goal in goals if graph.h(goal) not in (0, graph.worth(goal))]:
        yield f"A goal's h is not used ({names(estimated)}); goals={{goal: cost}} gives it a cost."


def _result(result: AndOrResult) -> Frame:
    graph, paint = result.graph, final_paint(result, result.connectors)
    fitting, seen = Fitting(graph, paint.notes), result.connectors
    if not (drawing := fitting.in_context(seen)):
        drawing = (
            fitting.successes(result)
            if result.solution
            else fitting.whole_or_top(seen, graph.start)
        )
    return _framed(drawing, paint, result.say(lambda node: name_of(graph, node)))


def _solution(solution: nx.DiGraph) -> Frame:
    graph, marks = solution.graph["and_or"], solution.graph["marks"]
    notes = {node: note(graph, label) for node, label in marks.items()}
    lit = {label.marked for label in marks.values()}
    paint = Paint(dict.fromkeys(marks, theme.PATH), notes, lit)
    sentence = f"A solution graph of {count(len(marks), 'node')}."
    return _framed(Fitting(graph, notes).solution(solution), paint, sentence)


def _side_by_side(coarse: Projection) -> Frame:
    shapes: list[Shape] = []
    told, keys, remarks, size = [], [], [], (WIDTH / 2 - 10, 400)
    for side, graph in enumerate((coarse.fine, coarse)):
        result = bottom_up(graph, limit=sys.maxsize)  # the projection has met every node already
        paint = final_paint(result, result.connectors)
        if graph is not coarse:
            blocks = {node: name_of(coarse, coarse.block(node)) for node in result.connectors}
            paint.notes = {n: f"→ {b}" for n, b in blocks.items() if b != name_of(graph, n)}
        drawing = Fitting(graph, paint.notes, [size]).whole_or_top(result.connectors, graph.start)
        title = f"{('Fine', 'Coarse')[side]}: {count(len(result.connectors), 'node')}"
        title += f" (the top {len(drawing.nodes)} are drawn)" if drawing.left_out else ""
        shapes.append(Text((side + 0.5) * WIDTH / 2, 12, title, 14, bold=True))
        shapes.append(drawing.picture(paint).at(side * WIDTH / 2 + 5, 26))
        value = f"{graph.scale.measure} {graph.scale.show(result.value)}"
        told.append(f"is solved, with {value}" if result.solution else "has no solution")
        keys += _legend(drawing, paint)
        remarks += drawing.remarks
    picture = Picture(WIDTH, size[1] + 26, shapes, "Two AND/OR graphs.")
    sentence = f"The fine graph {told[0]}. The coarse graph {told[1]}."
    picture = with_footnote(picture, *dict.fromkeys(remarks))
    return Frame(picture, sentence, legend=list(dict.fromkeys(keys)))
