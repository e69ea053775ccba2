"""Where the nodes and edges of a graph or a tree go on a page, and how much of each is shown."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from aisearch.view.drawing import layouts, routing
from aisearch.view.drawing.glyphs import WIDEST_LABEL, Glyph
from aisearch.view.drawing.layouts import Points
from aisearch.view.drawing.names import short_names
from aisearch.view.drawing.shapes import Point, Size, text_width
from aisearch.view.drawing.trees import Extent, fit_tree, tidy

Key = Hashable
Pair = tuple[Key, Key]
Names = Mapping[str, str]  # how each label is written
SCALES = (2.0, 1.7, 1.45, 1.25, 1.1, 1.0, 0.92, 0.85, 0.8)  # the last keeps text at 10 pixels
DOT_SCALES = (1.2, 0.9, 0.6, 0.4)
SMALL, WIDEST = 11.5, 170  # the size of edge labels, and the width at which they are cut


class Edge(NamedTuple):
    """An edge, with an arrow at its head unless it goes both ways."""

    tail: Key
    head: Key
    label: str = ""
    arrow: bool = True


class Arrangement:
    """Nodes and edges fitted to a page, as large as will do.

    With `tree`, the first edge into a node comes from its parent, and `glyphs` lists parents
    first. Otherwise nodes go at `positions` (y upward), or where the edges pull them. What has no
    room for boards gets labels, in shorter forms if it `may_shorten` them, or else dots. On a map
    no edge runs through a node.
    """

    def __init__(
        self,
        glyphs: Mapping[Key, Glyph],
        edges: Sequence[Edge],
        size: Size,
        *,
        tree: bool = False,
        positions: Mapping[Key, Point] | None = None,
        largest: float = 1.45,
        may_shorten: bool = False,
        is_map: bool = False,
    ) -> None:
        ways = [{glyph.label: glyph.label for glyph in glyphs.values()}]
        if may_shorten:
            ways = short_names(ways[0], WIDEST_LABEL)
            labels = short_names((edge.label for edge in edges if edge.label), WIDEST, SMALL)[0]
            edges = [edge._replace(label=labels.get(edge.label, "")) for edge in edges]
        self.size, self.edges = size, {(edge.tail, edge.head): edge for edge in edges}
        self.tree, self._positions, self.keys = tree, positions, list(glyphs)
        if any(edge.label for edge in edges) and len(edges) > 3 * len(glyphs):
            largest = 1  # the edges need the room more
        for attempt in _attempts(glyphs, ways, largest, is_map):
            self.detail, self.names, self.glyphs, self.scale = attempt
            self._measure()
            if (centres := self._place()) is not None:  # the smallest dots always are
                self.centres, self._points = centres, centres - self._hanging * (0, 0.5)
                if not is_map or self.detail == "dot" or self._is_clear():
                    break
        self.at: dict[Key, Point] = dict(zip(self.keys, map(tuple, self._points.tolist())))
        self.keeps_notes = all(self.glyphs[key].note == glyphs[key].note for key in glyphs)
        self.keeps_boards = self.detail == "board" or not any(g.board for g in glyphs.values())
        self.is_legible = self.detail != "dot" and self.keeps_notes
        self.drops_labels = False
        for a, b in list(self.edges) if self.detail == "dot" else ():
            if a != b and (a, b) in self.edges and (b, a) in self.edges:
                self.drops_labels |= bool(self.edges.pop((b, a)).label)
                self.edges[a, b] = Edge(a, b, arrow=False)  # unlabelled, they read the same

    @cached_property
    def routes(self) -> dict[Pair, routing.Route]:
        """Each edge's curve."""
        return dict(zip(self.edges, self._route().values()))

    def _route(self) -> dict[tuple[int, int], routing.Route]:
        index = {key: number for number, key in enumerate(self.keys)}
        pairs = dict.fromkeys((index[a], index[b]) for a, b in self.edges)
        rounded = [glyph.shape not in ("box", "square") for glyph in self.glyphs.values()]
        nodes = self._points, self._sizes / 2
        return {
            (a, b): routing.route(a, b, *nodes, (b, a) in pairs, rounded, pairs) for a, b in pairs
        }

    def _is_clear(self) -> bool:
        """Whether every edge keeps off the nodes that it does not join."""
        nodes = self.centres, self.halves
        return not any(routing.hits(curve, ends, *nodes) for ends, curve in self._route().items())

    def _measure(self) -> None:
        """`halves` has half the width and height of each node, with its marks and its note."""
        glyphs = self.glyphs.values()
        self._sizes = np.array([np.add(g.size(self.scale), 8 * g.goal) for g in glyphs])
        self._hanging = np.array([glyph.hanging_note(self.scale) for glyph in glyphs])
        marked = self._sizes + [(22 * glyph.start, 0) for glyph in glyphs]
        self.halves = np.maximum(marked + self._hanging * (0, 1), self._hanging) / 2

    def _place(self) -> Points | None:
        """The centres of the nodes with their notes, if they fit at this detail and scale."""
        last_resort = self.detail == "dot" and self.scale == DOT_SCALES[-1]
        halves = self.halves + (1 if self.detail == "dot" or self.scale <= 0.8 else 2.5)
        loops = [(key, key) in self.edges for key in self.keys]
        halves[loops, 1] += routing.LOOP + SMALL
        crowding = 4 * halves.prod(1).sum() / (self.size[0] * self.size[1])
        if self.tree:
            return self._as_tree(halves, last_resort) if crowding < 0.8 or last_resort else None
        if crowding > (0.2 if self.scale > 1 else 0.4) and not last_resort:
            return None
        # Keep as much room between nodes, for arrows and their labels, as the page allows.
        gaps = (19,) if self.scale > 1 else (17, 12) if self.scale > 0.8 else (12, 10, 8, 5, 2)
        longest = (1e9, 1e9) if self._positions else (1.3, 1.3)
        for gap in gaps:
            page = (self.size[0] + 2 * gap - 6, self.size[1] + 2 * gap - 6)
            room, must = halves + gap, last_resort and gap == gaps[-1]
            if 4 * room.prod(1).sum() < 0.7 * page[0] * page[1] or must:
                points = layouts.stretch(self._sketch, room, page, longest)
                points, fits = layouts.separate(points, room, page)
                if fits or must:
                    return points - gap + 3
        return None

    @cached_property
    def _sketch(self) -> Points:
        if self._positions:
            return np.array([self._positions[key] for key in self.keys], float) * (1, -1)
        return layouts.spread(self.keys, list(self.edges), self.size)

    def _as_tree(self, halves: Points, must: bool) -> Points | None:
        """The tree growing downward, or else rightward."""
        order = {key: number for number, key in enumerate(self.keys)}
        parents = {b: a for a, b in reversed(self.edges) if order[a] < order[b]}
        widest = max((text_width(e.label[:99], SMALL) for e in self.edges.values()), default=0)
        for turn in 1, -1:  # −1 swaps x and y
            label = SMALL + 4 if turn == 1 else min(widest, WIDEST) + 6
            label = label if widest else 0
            least = 12 + label if self.scale > 0.8 else 12
            least = 5 * self.scale if self.detail == "dot" else least
            extents = {k: Extent(2 * a, b, b) for k, (a, b) in zip(order, halves[:, ::turn])}
            size = self.size[::turn]
            if fitted := fit_tree(parents, extents, (size[0], size[1]), (least, 90 + label), 4):
                places, height = fitted
                return (np.array([*places.values()]) + (0, (size[1] - height) / 2))[:, ::turn]
        if not must:
            return None
        packed = tidy(parents, dict(zip(self.keys, 2 * halves[:, 0])))
        return layouts.stretch(np.array([*packed.values()], float), halves + 3, self.size)


def _attempts(
    glyphs: Mapping[Key, Glyph], ways: Sequence[Names], largest: float, is_map: bool
) -> Iterator[tuple[str, Names, dict[Key, Glyph], float]]:
    """Ways to draw the nodes, from the most telling to the most compact."""
    scales, shortest = [scale for scale in SCALES if scale <= largest], ways[-1]
    plans: list[tuple[str, Names, bool, Sequence[float]]] = [
        ("board", ways[0], True, scales if any(g.board for g in glyphs.values()) else []),
        *(("label", names, True, [s for s in scales if s > 0.9]) for names in ways[:-1]),
        ("label", shortest, True, scales),
        ("label", shortest, False, scales[-4:]),
        ("dot", shortest, False, DOT_SCALES[1:] if is_map else DOT_SCALES),
    ]
    for detail, names, has_notes, sizes in plans:
        simpler = {
            key: glyph._replace(
                board=glyph.board if detail == "board" else None,
                label="" if detail == "dot" else names[glyph.label],
                note=glyph.note if has_notes else "",
            )
            for key, glyph in glyphs.items()
        }
        for scale in sizes:
            yield detail, names, simpler, scale
