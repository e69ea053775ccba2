"""How much of an AND/OR graph is drawn: all of it if that can be read, or else its top."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from aisearch.engine.and_or.graphs import OutcomeGraph
from aisearch.engine.and_or.result import AndOrResult
from aisearch.logic.proof_graph import ProofGraph
from aisearch.logic.result import ProofResult
from aisearch.model.and_or import AndOrGraph, Connectors
from aisearch.model.explicit import survey
from aisearch.model.states import State
from aisearch.support.wording import count
from aisearch.view.and_or.picture import GraphDrawing
from aisearch.view.drawing.shapes import Size

MOST_NODES, MOST_EDGES = 150, 400  # more never fit with their names
SMALL = 30  # edges


class Fitting(NamedTuple):
    """Ways to fit a graph on one of the `pages`, with room under each node for its note."""

    graph: AndOrGraph
    notes: Mapping[State, str]
    pages: Sequence[Size] = ()

    def whole(self, connectors: Connectors, root: State) -> GraphDrawing | None:
        """All the connectors, if they can be read. A tangled proof or plan is better as a tree."""
        edges = sum(len(way.members) for ways in connectors.values() for way in ways)
        if len(connectors) > MOST_NODES or edges > MOST_EDGES:
            return None
        graph, notes, pages = self
        drawings = [GraphDrawing(graph, connectors, root, notes, pages)]
        if isinstance(graph, (ProofGraph, OutcomeGraph)) and drawings[0].shared > 1:
            tree = GraphDrawing(graph, connectors, root, notes, pages, repeats=True)
            drawings = [tree] if isinstance(graph, ProofGraph) else [tree, *drawings]
        return next((drawing for drawing in drawings if drawing.diagram.is_legible), None)

    def whole_or_top(self, connectors: Connectors, root: State) -> GraphDrawing:
        """As much as can be read."""
        if whole := self.whole(connectors, root):
            return whole
        parts = (self.whole(top(connectors, root, most), root) for most in (30, 14, 8))
        if not (part := next(filter(None, parts), None)):
            part = GraphDrawing(self.graph, top(connectors, root, 4), root, self.notes, self.pages)
        part.left_out = f"Only the top {count(len(part.nodes), 'node')} can be drawn."
        return part

    def in_context(self, seen: Connectors) -> GraphDrawing | None:
        """What a search saw, if it can be read. A small graph that was typed out is laid out
        whole, so that its nodes lie where `draw` puts them, whichever of them the search saw."""
        graph, notes, pages = self
        if graph.typed_nodes:
            typed, is_small = survey(graph, SMALL)
            widest = max(notes.values(), key=len, default="")
            room = {node: notes.get(node, "0" if graph.is_goal(node) else widest) for node in typed}
            if is_small and (whole := Fitting(graph, room, pages).whole(typed | seen, graph.start)):
                return whole
        return self.whole(seen, graph.start)

    def successes(self, result: AndOrResult) -> GraphDrawing:
        """Of a search too large to read, what succeeded."""
        if isinstance(result, ProofResult):
            holds = lambda way: all(result.marks[m].value is not None for m in way.members)
            proved = {node: list(filter(holds, ways)) for node, ways in result.connectors.items()}
            drawing = self.whole_or_top(proved, self.graph.start)
            if not drawing.left_out:
                drawing.left_out = "There is no room for the attempts that failed."
                return drawing
            if len(result.answers) > 1:
                drawing.left_out = "Only the top of the proofs is drawn."
                return drawing
        drawing = self.solution(result.solution)
        part = "top of the " if drawing.left_out else ""
        drawing.left_out = f"Only the {part}best solution graph is drawn."
        return drawing

    def solution(self, solution: Any) -> GraphDrawing:
        """A solution graph, or its top."""
        marks = solution.graph["marks"].items()
        marked = {node: [label.marked] if label.marked else [] for node, label in marks}
        return self.whole_or_top(marked, solution.graph["start"])


def top(connectors: Connectors, root: State, most: int) -> Connectors:
    """The connectors nearest the root that have about `most` edges between them."""
    kept: Connectors = {}
    queue = [root]
    for node in queue:
        for way in [] if node in kept else connectors.get(node, []):
            if (most := most - len(way.members)) < 0 and (kept or len(way.members) > MOST_NODES):
                return {n: ways for n, ways in kept.items() if n == root or n != node}
            kept.setdefault(node, []).append(way)
            queue += way.members
    return kept
