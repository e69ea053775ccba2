"""What every reader of graphs finds: nodes and edges as the file has them, each with its place."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aisearch.formats.files import require_few
from aisearch.formats.values import decimal_marks, plain, read_number
from aisearch.model.states import State

UNNAMED = "its cost"  # stands for the name of an edge's value in a format that has none
FORWARD, BOTH, BACKWARD = 1, 0, -1  # an edge's arrows: those forward, less those back
H = ("h", "h(n)", "heuristic", "heuristics", "estimate")
AXES = (("x", "y"), ("longitude", "latitude"), ("lon", "lat"), ("lng", "lat"), ("long", "lat"))
COORDINATES = [axis for pair in AXES for axis in pair]
MARKS = ("initial", "goal", "dead")


@dataclass(slots=True)
class RawEdge:
    place: str  # for errors, such as "line 7"
    tail: State
    head: State
    values: dict[str, Any]
    one_way: bool | None = None  # None if the file does not say

    def point(self, way: int) -> None:
        """Make the edge run FORWARD, BACKWARD or BOTH ways."""
        self.one_way = way != BOTH
        if way == BACKWARD:
            self.tail, self.head = self.head, self.tail


class RawNode(NamedTuple):
    place: str
    values: dict[str, Any]  # by names in lower case


@dataclass
class RawGraph:
    """A value is text, unless the format has types."""

    nodes: dict[State, RawNode] = field(default_factory=dict)
    edges: list[RawEdge] = field(default_factory=list)
    decimal_comma: bool = False  # whether 1,234 is a little over one
    labels_first: bool = False  # whether ids are a program's own, and people know the labels
    is_table: bool = False
    is_town: bool = False
    remarks: list[str] = field(default_factory=list)  # for the line that says what was read

    def add_node(self, place: str, name: State, values: dict[str, Any]) -> None:
        known = self.nodes.get(name)
        if known is None or values:
            values = {plain(key): value for key, value in values.items()}
            self.nodes[name] = RawNode(place, (known.values if known else {}) | values)
            require_few(len(self.nodes), "nodes")
            require_few(len(self.nodes[name].values), "columns or attributes")

    def add_edge(self, edge: RawEdge, *, with_nodes: bool = True) -> None:
        self.edges.append(edge)
        require_few(len(self.edges), "edges")
        require_few(len(edge.values), "columns or attributes")
        if with_nodes:
            self.add_node(edge.place, edge.tail, {})
            self.add_node(edge.place, edge.head, {})


def read_node_numbers(nodes: Collection[RawNode], decimal_comma: bool = False) -> None:
    """Turn each h and coordinate into a number, and drop those that are blank."""
    for key in *H, *COORDINATES:
        having = [node for node in nodes if key in node.values]
        marks = decimal_marks((node.values[key] for node in having), decimal_comma)
        for place, values in having:
            if (entry := values.pop(key)) != "":
                values[key] = read_number(entry, "h" if key in H else key, place, marks)
