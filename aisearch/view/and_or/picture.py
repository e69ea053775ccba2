"""The one picture of an AND/OR graph: the start on top, and an arc across each AND's edges."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, pairwise
from typing import Any

import networkx as nx
import numpy as np

from aisearch.engine.and_or.graphs import GameGraph
from aisearch.logic.proof_graph import ProofGraph
from aisearch.model.and_or import AndOrGraph, Connectors
from aisearch.model.labels import Connector
from aisearch.model.states import State
from aisearch.view.and_or.captions import edge_captions, glyph, is_wordy, two_lines, widened
from aisearch.view.drawing import layouts, theme
from aisearch.view.drawing.arrangement import Edge, Pair
from aisearch.view.drawing.diagram import Diagram, fullest
from aisearch.view.drawing.pages import with_footnote
from aisearch.view.drawing.routing import Route
from aisearch.view.drawing.shapes import Outline, Picture, Shape, Size, ellipse
from aisearch.view.frames import WIDTH

ALONG = np.linspace(0, 0.7, 200)[:, None]  # the part of an edge that an arc may cross
FIRST_ARC, NEXT_ARC = 13, 11  # pixels from a node to its first arc, and between its arcs
SEE_ELSEWHERE = " *"


@dataclass
class Paint:
    """How the graph looks at one moment."""

    looks: dict[State, theme.Look] = field(default_factory=dict)
    notes: dict[State, str] = field(default_factory=dict)
    lit: Collection[Connector | None] = ()
    names: dict[State, str] = field(default_factory=dict)  # of goals whose variables are unbound
    reached: dict[Connector, int] | None = None  # how many edges of each are there; None for all
    bound: dict[Connector, int] | None = None  # and how many of those have made their bindings
    unused: theme.Look = theme.PLAIN  # for a repeat, outside the solution, of a node that is in it


class GraphDrawing:
    """The nodes below `root`, on one of the `pages`, or on a page that suits them.

    `notes` holds the widest note that each node will have. With `repeats` the graph is drawn
    as a tree: a node gets a place for each use, and has its own edges at the first. Even without,
    no two connectors share an edge, nor does one loop: either would read as another solution.
    """

    left_out = ""  # a remark, if this is not the whole graph

    def __init__(
        self,
        graph: AndOrGraph,
        connectors: Connectors,
        root: State,
        notes: Mapping[State, str],
        pages: Sequence[Size] = (),
        repeats: bool = False,
    ) -> None:
        self.graph, self.connectors, self._pages, self._repeats = graph, connectors, pages, repeats
        self._placed = [root]  # the diagram's keys are places in this list
        self.nodes = {root: 0}  # and each one's first place
        self.ways: dict[Connector, dict[State, Pair]] = {}  # and the edge to each member
        for place, node in enumerate(self._placed):
            joined = {node}
            for way in connectors.get(node, []) if self.nodes[node] == place else ():
                self.ways[way] = {
                    member: (place, self._place(member, repeats or member in joined))
                    for member in dict.fromkeys(way.members)
                }
                joined.update(way.members)
        self._edges = nx.DiGraph(pair for edges in self.ways.values() for pair in edges.values())
        self._edges.add_node(0)
        self.shared = self._edges.size() + 1 - len(self._placed)  # edges more than a tree has
        self._levels = layouts.levels(self._edges, 0, nearest=isinstance(graph, ProofGraph))
        self._notes, self._is_brief = widened(graph, self.ways, notes), is_wordy(graph, self.ways)

    @cached_property
    def diagram(self) -> Diagram:
        return fullest(map(self._on_page, self._pages or self._own_pages()))

    @property
    def remarks(self) -> list[str]:
        """What this drawing leaves out, and how to read it."""
        is_game = isinstance(self.graph, GameGraph)
        applies = {
            "* Its edges are drawn elsewhere.": any(map(self._mark, self._edges)),
            "Bindings are left out.": self._is_brief,
            self.diagram.remarks(): True,
            "Square: MAX moves. Circle: MIN moves. Arc: all needed.": is_game,
            "Edges joined by an arc are all needed.": not is_game and self._rings,
        }
        return [remark for remark in applies if applies[remark]]

    def annotated(self, paint: Paint) -> Picture:
        """One frame, over a footnote."""
        return with_footnote(self.picture(paint), self.left_out, *self.remarks)

    def picture(self, paint: Paint) -> Picture:
        """One frame. A node with no look is not there yet."""
        shapes: list[Shape] = []
        edges: dict[Pair, theme.Look] = {}
        labels: dict[Any, str] = {}  # of nodes and edges whose variables are still unbound
        for way in self.ways:
            shown = self._first_edges(way, paint.reached) if way.node in paint.looks else []
            look = theme.PATH if way in paint.lit else theme.PLAIN
            edges |= dict.fromkeys(shown, look)
            for pair in set(shown).difference(self._first_edges(way, paint.bound)):
                labels[pair] = self._unbound_captions[pair]
            if len(shown) > 1:
                shapes += _arc_shapes(_arc(self.diagram, shown, self._rings[way]), look)
        looks, notes = self._looks(paint, edges), {}
        for place in looks:
            node = self._placed[place]
            label, rest = two_lines(self.graph, node, paint.names.get(node))
            notes[place] = rest + paint.notes.get(node, "") + self._mark(place)
            if paint.names.get(node):
                labels[place] = label
        shapes += self.diagram.shapes(
            looks, edges, notes=notes, labels=labels, shown=looks, shown_edges=edges
        )
        current = (self.diagram.at[place] for place in looks if looks[place] == theme.CURRENT)
        return Picture(*self.diagram.size, shapes, "AND/OR graph.", next(current, None))

    def _looks(self, paint: Paint, edges: Mapping[Pair, theme.Look]) -> dict[Any, theme.Look]:
        """The places so far: the root, the ends of the edges, and the current node."""
        places: set[Any] = {0, *chain(*edges)}
        used = {0, *chain(*(pair for pair in edges if edges[pair] == theme.PATH))}
        apart = self.nodes.keys() - {self._placed[place] for place in places}
        places |= {self.nodes[node] for node in apart if paint.looks.get(node) == theme.CURRENT}
        looks = {}
        for place in places:
            if look := paint.looks.get(self._placed[place]):
                looks[place] = paint.unused if look == theme.PATH and place not in used else look
        return looks

    def _place(self, node: State, repeats: bool) -> int:
        if node in self.nodes and not repeats:
            return self.nodes[node]
        self.nodes.setdefault(node, len(self._placed))
        self._placed.append(node)
        return len(self._placed) - 1

    def _mark(self, place: int) -> str:
        """A sign on a repeat of a node that has edges."""
        first = self.nodes[self._placed[place]]
        return SEE_ELSEWHERE if place != first and self._edges[first] else ""

    def _first_edges(self, way: Connector, counts: Mapping[Connector, int] | None) -> list[Pair]:
        members = way.members if counts is None else way.members[: counts.get(way, 0)]
        return [self.ways[way][member] for member in dict.fromkeys(members)]

    @cached_property
    def _unbound_captions(self) -> dict[Pair, str]:
        return edge_captions(self.graph, self.ways, self._is_brief, bound=False)

    @cached_property
    def _rings(self) -> dict[Connector, int]:
        """For each AND, how many of its node's arcs lie inside its own. Repeats keep arcs apart."""
        rings, inside = {}, Counter[State]()
        for way, edges in self.ways.items():
            if len(edges) > 1:
                rings[way] = 0 if self._repeats else inside[way.node]
                inside[way.node] += 1
        return rings

    def _arc_curves(self, diagram: Diagram) -> Iterable[Route]:
        for way, ring in self._rings.items():
            yield from _arc(diagram, self.ways[way].values(), ring)

    def _on_page(self, size: Size) -> Diagram:
        """A small graph with shared nodes goes in layers; any other as a tree, with more edges."""
        levels, captions = self._levels, edge_captions(self.graph, self.ways, self._is_brief)
        down = nx.DiGraph((a, b) for a, b in captions if levels[b] == levels[a] + 1)
        down.add_node(0)
        tree = nx.bfs_tree(down, 0)
        edges = [Edge(*pair, captions[pair]) for pair in captions]
        edges.sort(key=lambda edge: not tree.has_edge(edge.tail, edge.head))
        glyphs = {}
        for place in tree:
            node = self._placed[place]
            glyphs[place] = glyph(self.graph, node, self._notes.get(node, "") + self._mark(place))
        shortens = not isinstance(self.graph, ProofGraph)  # whose names change as they are bound
        fitted = partial(
            Diagram, glyphs, edges, size, may_shorten=shortens, extras=self._arc_curves
        )
        is_tangled = self.shared > (1 + len(tree) / 10 if len(tree) > 5 else 0)
        if is_tangled and 1 < len(tree) <= 20:
            at = layouts.layered({place: levels[place] for place in tree}, [*captions])
            largest = 1.45 if glyphs[0].board else 1.1
            if (layers := fitted(positions=at, largest=largest)).is_legible:
                return layers
        return fitted(tree=True, largest=1.25)

    def _own_pages(self) -> list[Size]:
        is_tall = any(two_lines(self.graph, node)[1] for node in self.nodes)
        height = min((140 if is_tall else 105) * max(self._levels.values()) + 70, 520)
        is_narrow = max(Counter(self._levels.values()).values()) <= (1 if is_tall else 4)
        wide: list[Size] = [(WIDTH, height), (WIDTH, 640)]
        return [(640, height), *wide] if is_narrow else wide


def _arc(diagram: Diagram, edges: Collection[Pair], ring: int) -> list[Route]:
    """A curve from each edge to the next, on an oval round their tail."""
    [tail] = {tail for tail, _ in edges}
    glyph = diagram.glyphs[tail]
    width, height = np.multiply(glyph.size(diagram.scale), 0.58)
    height += glyph.hanging_note(diagram.scale)[1]
    oval = (max(width, height), height) + np.multiply((1.7, 1), FIRST_ARC + NEXT_ARC * ring)
    # Where each edge meets it, as complex numbers on a page where the oval is the unit circle.
    curves = (
        (diagram.routes[edge].at(ALONG) - diagram.at[tail]) / oval @ (1, 1j) for edge in edges
    )
    joints = [curve[np.abs(curve).clip(None, 1).argmax()] for curve in curves]
    ahead = np.angle(np.exp(1j * np.angle(joints)).sum())  # their mean direction
    polar = sorted((np.angle(joint * np.exp(-1j * ahead)) + ahead, abs(joint)) for joint in joints)

    def point(angle: float, distance: float) -> layouts.Points:
        return diagram.at[tail] + distance * oval * (np.cos(angle), np.sin(angle))

    pairs = pairwise(np.array(polar))
    return [Route.through(point(*a), point(*(a + b) / 2), point(*b)) for a, b in pairs]


def _arc_shapes(arc: list[Route], look: theme.Look) -> list[Shape]:
    """A dot marks each edge that the arc joins, as it may cross others."""
    joints = [arc[0].start, *(curve.end for curve in arc)]
    dots = " ".join(ellipse(x, y, 1.4 + look.width * 0.75) for x, y in joints)
    curves = " ".join(curve.path for curve in arc)
    return [
        Outline(curves, "", look.stroke, max(look.width * 0.8, 1.3)),
        Outline(dots, look.stroke),
    ]
