"""Coarser views of an AND/OR graph, in which several nodes count as one."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from aisearch.model.and_or import USUAL_LIMIT, AndOrGraph, Connectors, require_graph
from aisearch.model.explicit import MadeGraph, survey
from aisearch.model.labels import Connector, Label, Payoff, WorstCase
from aisearch.model.moves import unhashable
from aisearch.model.states import State, is_hashable, written
from aisearch.support.wording import brief, require_whole


class BlockPair(tuple[State, State]):
    """A block of one view, and a block of another."""

    def __str__(self) -> str:
        return " · ".join(dict.fromkeys(map(written, self)))


class Projection(MadeGraph):
    """A quotient graph. Each of its nodes is a block of the `fine` graph's nodes."""

    def __init__(self, fine: AndOrGraph, connectors: Connectors, block: dict[State, State]) -> None:
        goals = [block[node] for node in connectors if fine.is_goal(node)]
        super().__init__(block[fine.start], goals, fine.scale)
        self.fine, self.fine_connectors, self._block = fine, connectors, block
        self.blocks: dict[State, list[State]] = {}
        for node in connectors:
            self.blocks.setdefault(block[node], []).append(node)

    def block(self, node: State) -> State:
        """The coarse node that stands for a fine one."""
        return self._block[node]

    def as_given(self, total: Any) -> Any:
        return self.fine.as_given(total)

    def worth(self, goal: State) -> float:
        return min(self.fine.worth(node) for node in self.blocks[goal] if self.fine.is_goal(node))

    def make_connectors(self, node: State) -> Iterable[Connector]:
        """The connectors' images. Of several with the same members, the best is kept."""
        images: dict[tuple[State, ...], Connector] = {}
        ways = (way for fine in self.blocks.get(node, ()) for way in self.fine_connectors[fine])
        usable = [way for way in ways if way.weight is not None]
        for way in sorted(usable, key=lambda way: self.scale.rank(Label(way.weight))):
            members = tuple(map(self.block, way.members))
            images.setdefault(members, Connector(node, members, way.weight, None, way.edge_costs))
        return images.values()


def projection(
    graph: AndOrGraph,
    key: Mapping[State, Hashable] | Callable[[State], Hashable],
    *,
    limit: int = USUAL_LIMIT,
) -> Projection:
    """Merge the nodes that have the same key. A node that a mapping leaves out stays itself.

    A block has the alternatives of all its nodes, and is a goal if any of them is. So whatever
    solves the fine graph solves the coarse one, at no greater cost; the reverse may fail.
    """
    require_graph(graph)
    require_whole("limit", limit)
    if isinstance(graph.scale, (Payoff, WorstCase)):  # merging nodes could make labels worse
        raise TypeError("Only a graph with costs, or the graph of a proof, can be projected.")
    if not (callable(key) or isinstance(key, Mapping)):
        raise TypeError(f"key must be a function or a mapping from nodes, not {brief(key)}.")
    connectors, complete = survey(graph, limit)
    if not complete:
        raise ValueError(
            f"The graph has more than {limit:,} nodes, and may have infinitely many. "
            "Bound it, or raise limit=."
        )
    block = {node: key(node) if callable(key) else key.get(node, node) for node in connectors}
    for node, name in block.items():
        if not is_hashable(name):
            raise unhashable(f"The key of {brief(node)} is", name, "use")
    return Projection(graph, connectors, block)


def synthesis(first: Projection, second: Projection) -> Projection:
    """The coarsest view that tells apart whatever either view does. Its nodes are pairs.

    Its cost is at least that of each view, and at most that of the fine graph.
    """
    views = isinstance(first, Projection) and isinstance(second, Projection)
    if not views or first.fine is not second.fine:
        raise ValueError("Give two views that ai.projection made of one and the same graph.")
    connectors = first.fine_connectors
    pairs = {node: BlockPair((first.block(node), second.block(node))) for node in connectors}
    return Projection(first.fine, connectors, pairs)
