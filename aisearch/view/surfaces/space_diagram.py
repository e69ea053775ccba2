"""A small state space as nodes and edges."""

from collections.abc import Mapping
from itertools import pairwise

import networkx as nx

from aisearch.model.states import State
from aisearch.view.drawing import theme
from aisearch.view.drawing.arrangement import Pair
from aisearch.view.drawing.diagram import Diagram
from aisearch.view.drawing.shapes import Picture
from aisearch.view.spaces import edge_words, marked
from aisearch.view.surfaces.surface import NO_NOTES, Looks, Notes, Surface, Trails

MARKS: dict[theme.Key, str] = {"start": "initial", "goal": "goal", theme.DEAD: "dead"}


class SpaceDiagram(Surface):
    """A space and its diagram. `noted` says what its notes are, in case they have no room."""

    def __init__(self, space: nx.DiGraph, diagram: Diagram, noted: str = "") -> None:
        self.space, self.diagram, self.dead = space, diagram, marked(space, "dead")
        self.marks = [key for key, mark in MARKS.items() if marked(space, mark)]
        self.remark = diagram.remarks(noted, edge_words(space))

    def picture(
        self,
        looks: Looks,
        trails: Trails = (),
        current: State = None,
        notes: Notes = NO_NOTES,
        edges: Mapping[Pair, theme.Look] = {},
    ) -> Picture:
        """Here `edges` can have looks too. The move to the current state stands out."""
        nodes, edges = dict[State, theme.Look](), dict(edges)
        for trail in trails:
            nodes |= dict.fromkeys(trail, theme.PATH)
            edges |= dict.fromkeys(pairwise(trail), theme.PATH)
            if current in trail[-1:]:
                edges |= dict.fromkeys(pairwise(trail[-2:]), theme.CURRENT)
        for look, states in [(theme.DEAD, self.dead), *looks.items(), (theme.CURRENT, [current])]:
            nodes |= dict.fromkeys(states, look)
        shapes = self.diagram.shapes(nodes, edges, notes=notes)
        return self.diagram.picture(shapes, "State space.", current)
