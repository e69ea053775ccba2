"""An AND/OR graph written out: as much of it as its limits allow."""

import sys
from typing import Any

from aisearch.model.and_or import MOST_MEMBERS, USUAL_LIMIT, AndOrGraph, Connectors
from aisearch.model.labels import Connector, Scale
from aisearch.model.states import State
from aisearch.support.memory import MEMORY_LIMIT, size_of


class ExplicitGraph:
    """The nodes that have been expanded, with their connectors."""

    def __init__(self, graph: AndOrGraph, limit: float) -> None:
        self.graph, self.limit = graph, limit
        self.connectors: Connectors = {}
        self.generated = 0
        self._bytes = 0

    @property
    def fills_memory(self) -> bool:
        """Whether the nodes are so large that no more may be made."""
        return self._bytes > MEMORY_LIMIT and self.limit <= USUAL_LIMIT

    def expand(self, node: State) -> bool:
        """Generate the node's connectors, unless there is no room for them all."""
        ways: list[Connector] = []
        for way in self.graph.connectors(node):
            ways.append(way)
            self.generated += len(way.members)
            if way.members:  # measuring is slow, so the largest stands for them all
                self._bytes += len(way.members) * size_of(max(way.members, key=sys.getsizeof), node)
            if self.generated > self.limit or self.fills_memory:
                return False
            if len(ways) > self.limit + MOST_MEMBERS:  # they have no members to count
                return False
        self.connectors[node] = ways
        return True

    def expand_all(self) -> bool:
        """Expand breadth first from the start, and say whether there was room for every node."""
        queue, seen = [self.graph.start], {self.graph.start}
        for node in queue:
            if not self.expand(node):
                return False
            for way in self.connectors[node]:
                for member in way.members:
                    if member not in seen:
                        seen.add(member)
                        queue.append(member)
        return True


def survey(graph: AndOrGraph, limit: float) -> tuple[Connectors, bool]:
    """The connectors nearest the start, up to `limit` nodes generated, and whether that is all."""
    explicit = ExplicitGraph(graph, limit)
    return explicit.connectors, explicit.expand_all()


class MadeGraph(AndOrGraph):
    """A graph with its own `make_connectors`: of a game, a problem, rules or a finer graph."""

    def __init__(self, start: State, goals: Any, scale: Scale, h: Any = None) -> None:
        super().__init__(lambda node: (), start, goals, h)
        self.scale = scale
