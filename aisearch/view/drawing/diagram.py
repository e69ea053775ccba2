"""A graph or a tree, laid out once and then drawn in any looks. Nodes never move between steps."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from aisearch.view.drawing import routing
from aisearch.view.drawing.arrangement import SMALL, WIDEST, Arrangement, Edge, Key, Pair
from aisearch.view.drawing.glyphs import Glyph
from aisearch.view.drawing.shapes import (
    Outline,
    Picture,
    Point,
    Shape,
    Size,
    arrowhead,
    shorten,
    tag,
    text_width,
)
from aisearch.view.drawing.theme import CURRENT, PATH, PLAIN, VERMILION, Look

MOST_LABELS = 300
BESIDE, MOST_BESIDE = 10.5, 120  # the size of names beside dots, and how many are tried


class Diagram(Arrangement):
    """An arrangement that draws itself, with labels on the edges and names beside the dots.

    `extras` gives any curves that the caller will add, so that the labels keep off them.
    """

    def __init__(
        self,
        glyphs: Mapping[Key, Glyph],
        edges: Sequence[Edge],
        size: Size,
        extras: Callable[["Diagram"], Iterable[routing.Route]] = lambda diagram: (),
        **options: Any,
    ) -> None:
        super().__init__(glyphs, edges, size, **options)
        self._extras, self._small = extras, SMALL * min(max(self.scale, 0.92), 1.2)
        self._names = {key: self.names[glyph.label] for key, glyph in glyphs.items()}
        # A step changes few nodes and edges, so each look of each is drawn once.
        self._node, self._edge = lru_cache(4096)(self._draw_node), lru_cache(4096)(self._draw_edge)
        self._label_places = lru_cache(64)(self._place_labels)

    def shapes(
        self,
        looks: Mapping[Key, Look] | None = None,
        edge_looks: Mapping[Pair, Look] | None = None,
        *,
        default: Look = PLAIN,
        notes: Mapping[Key, str] | None = None,
        labels: Mapping[Key | Pair, str] | None = None,
        shown: Collection[Key] | None = None,
        shown_edges: Collection[Pair] | None = None,
    ) -> list[Shape]:
        """One frame. `notes`, and `labels` of nodes or edges, go in the room of its own."""
        looks, labels, lit = looks or {}, labels or {}, self._own_pairs(edge_looks or {})
        keys = dict.fromkeys(key for key in self.keys if shown is None or key in shown)
        pairs = [(a, b) for a, b in self.edges if a in keys and b in keys]
        if shown_edges is not None:
            wanted = self._own_pairs(dict.fromkeys(shown_edges, default))
            pairs = [pair for pair in pairs if pair in wanted]
        pairs.sort(key=lambda pair: lit.get(pair, default).width)
        # Passing behind a node, a lit edge would seem to stop there, so it is drawn in front.
        front = [pair for pair in pairs if lit.get(pair) in (PATH, CURRENT)]
        behind = [pair for pair in pairs if lit.get(pair) not in (PATH, CURRENT)]
        shapes = [s for pair in behind for s in self._edge(pair, lit.get(pair, default))]
        noted: list[Shape] = []  # these go in front of all, or a lit edge would cross the note
        for key in keys:
            glyph, name = self.glyphs[key], labels.get(key, self._names[key])
            note = glyph.note if notes is None else notes.get(key, "")
            layer = noted if glyph.note and glyph.shape != "box" else shapes
            layer += self._node(key, looks.get(key, default), name, note)
            if key in self._beside:
                noted += tag(*self._beside[key], name, BESIDE)
        shapes += [s for pair in front for s in self._edge(pair, lit[pair])] + noted
        # In a crowd only lit edges are labelled, and the faint ones must not push those labels off.
        places = self._label_places(*(self.edges if self.all_labels_fit else front))
        for pair in pairs:
            if place := places.get(pair):
                shapes += tag(*place, self._label(pair, labels), self._small, pad=2)
        return shapes

    def picture(
        self,
        shapes: list[Shape],
        alt: str,
        current: Key = None,
        shown: Collection[Key] | None = None,
    ) -> Picture:
        """The shapes as a picture. A dot with no name gets one if `current`, or on zooming in."""
        keys = self.keys if shown is None else filter(shown.__contains__, self.keys)
        nameless = [key for key in keys if self.detail == "dot" and key not in self._beside]
        if current in nameless:
            (x, y), name = self.at[current], shorten(self._names[current], 200)
            half = text_width(name) / 2 + 2
            x, y = min(max(x, half), self.size[0] - half), y - 17 if y > 26 else y + 17
            shapes = shapes + tag(x, y, name, 13)
        names = tuple((*self.at[key], self._names[key]) for key in nameless)
        focus = self.at.get(current)
        return Picture(*self.size, shapes, alt, focus, names, self.names, self.keeps_notes)

    def remarks(self, notes: str = "values", labels: str = "edge labels") -> str:
        """What there was no room for, and how to read a name that is shortened."""
        some = "" if self._is_bare else "all "
        lost = {
            "boards": not self.keeps_boards,
            f"{some}names": self.detail == "dot" and len(self._beside) < len(self.keys),
            notes: not self.keeps_notes,
            some + labels: not self.all_labels_fit,
        }
        said = []
        if missing := [what for what, is_lost in lost.items() if what and is_lost]:
            listed = " or ".join(filter(None, [", ".join(missing[:-1]), missing[-1]]))
            said.append(f"No room in the picture for {listed}.")
        if changed := [(whole, short) for whole, short in self.names.items() if whole != short]:
            whole, short = max(changed, key=lambda pair: len(pair[1]))
            said.append(f"“{short}” is short for {shorten(whole, 760)}.")
        return " ".join(said)

    @cached_property
    def all_labels_fit(self) -> bool:
        """If not, only the edges that are lit as path or current are labelled."""
        labelled = [pair for pair, edge in self.edges.items() if edge.label]
        ink = sum(text_width(self._label(pair), SMALL) for pair in labelled) * SMALL
        if self.drops_labels or (not self.tree and ink > 0.07 * self.size[0] * self.size[1]):
            return False
        return all(map(self._label_places(*self.edges).get, labelled))

    @property
    def _is_bare(self) -> bool:
        return self.detail == "dot" and not self._beside

    @cached_property
    def _beside(self) -> dict[Key, Point]:
        """Where the names of dots go. If only a few have room, none is drawn."""
        if self.detail != "dot" or len(self.keys) > MOST_BESIDE:
            return {}
        sizes = np.array([_name_size(name) for name in self._names.values()])
        routes = [*self.routes.values(), *self._extras(self)]
        places = routing.place_names(routes, sizes, self.centres, self.halves, self.size)
        is_enough = len(places) >= 0.8 * len(self.keys)
        return {self.keys[number]: place for number, place in places.items() if is_enough}

    def _place_labels(self, *pairs: Pair) -> dict[Pair, Point | None]:
        """They keep off the nodes, and off the names beside them."""
        if self._is_bare or len(self.edges) > MOST_LABELS:
            return {}
        labels = [self._label(pair) for pair in pairs]
        sizes = [(text_width(s, self._small) + 3, self._small + 1) if s else None for s in labels]
        routes = [*(self.routes[pair] for pair in pairs), *self._extras(self)]
        names = (np.divide(_name_size(self._names[key]), 2) for key in self._beside)
        taken = np.array([*self.centres, *self._beside.values()]), np.array([*self.halves, *names])
        return dict(zip(pairs, routing.place_labels(routes, sizes, *taken, self.size)))

    def _label(self, pair: Pair, instead: Mapping[Any, str] | None = None) -> str:
        return shorten((instead or {}).get(pair, self.edges[pair].label), WIDEST, SMALL)

    def _own_pairs(self, looks: Mapping[Pair, Look]) -> dict[Pair, Look]:
        """An edge that goes both ways may be named from either end. The stronger look shows."""
        strongest_last = sorted(looks.items(), key=lambda item: (item[1] == CURRENT, item[1].width))
        return {(a, b) if (a, b) in self.edges else (b, a): look for (a, b), look in strongest_last}

    def _draw_node(self, key: Key, look: Look, label: str, note: str) -> list[Shape]:
        return self.glyphs[key].shapes(*self.at[key], look, self.scale, label=label, note=note)

    def _draw_edge(self, pair: Pair, look: Look) -> list[Shape]:
        start, control, end = route = self.routes[pair]
        pen = VERMILION if look == CURRENT else look.stroke
        shapes: list[Shape] = [Outline(route.path, "", pen, look.width, look.dash)]
        if self.edges[pair].arrow:
            length = (4 if self.detail == "dot" else 6.5) + 1.5 * look.width
            length = min(length, math.dist(start, end) + 1)  # or it would cover the node behind
            shapes.append(Outline(arrowhead(control, end, length), pen, pen, look.width / 2))
        return shapes


def fullest(diagrams: Iterable[Diagram]) -> Diagram:
    """Of one graph on ever larger pages, the first that shows everything, or else the most."""
    tried = []
    for diagram in diagrams:
        shows = diagram.is_legible, diagram.keeps_boards, diagram.all_labels_fit
        if all(shows):
            return diagram
        tried.append((shows, diagram))
    return max(tried, key=lambda attempt: attempt[0])[1]


def _name_size(name: str) -> Size:
    return text_width(name[:400], BESIDE) + 2, BESIDE + 1
