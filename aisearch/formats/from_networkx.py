"""GML, GEXF, Pajek and NetworkX's edge lists, through NetworkX's own readers."""

import io
import re
from collections.abc import Callable
from graphlib import TopologicalSorter
from itertools import pairwise
from pathlib import Path
from typing import Any

import networkx as nx

from aisearch.formats.files import FileError, existing, require_few, spelling
from aisearch.formats.raw import RawEdge, RawGraph

EDGE_LIST = re.compile(r"(#.*\n|\s)*+\S+ \S+ \{.*\}\s*?$", re.MULTILINE)  # Mill Ford {'weight': 2}


def read_gml(text: str) -> RawGraph:
    # NetworkX takes only ASCII, and refuses twin edges unless it is told to expect them.
    text = text.encode("ascii", "xmlcharrefreplace").decode()
    if not re.search(r"\bmultigraph\s+1", text):
        text = re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", text, count=1)
    graph = _read("GML", lambda: nx.parse_gml(text, label=None))
    for values in graph.nodes.values():
        _place_on_screen(values, values.get("graphics"))
    return _add(RawGraph(labels_first=True), graph)


def read_gexf(path: Path) -> RawGraph:
    data = io.BytesIO(existing(path).read_bytes().lstrip())
    graph = _read("GEXF", lambda: nx.read_gexf(data))
    for values in graph.nodes.values():
        values |= values.get("viz", {}).get("position", {})
    return _add(RawGraph(labels_first=True), graph)


def read_pajek(text: str) -> RawGraph:
    """Each section is read by itself, since NetworkX gives all edges the first one's direction."""
    text = "\n".join(line.strip() for line in text.split("\n") if line.strip()[:1] not in "%")
    sections = [s.strip() for s in re.split(r"(?m)^(?=\*)", text) if s.strip()]
    vertices, *sections = [s for s in sections if not s.lower().startswith("*network")] or [""]
    if not (size := re.match(r"(?i)\*vertices\s+(\d{1,9}).*", vertices)):
        raise FileError("A Pajek file starts with *Vertices and their number.")
    require_few(int(size[1]) * max(1, len(sections) // 2), "nodes")
    named = vertices.split("\n")[1:] or [f"{n} {n}" for n in range(1, int(size[1]) + 1)]
    raw = RawGraph(labels_first=True)
    for section in sections:
        if not re.match(r"(?i)\*(arcs|edges|matrix)\b", section):
            raise FileError(f"{section.split()[0][:20]} is not read. Use *Arcs or *Edges.")
        lines = [f"*Vertices {size[1]}", *named, *section.split("\n")]
        graph = _read("Pajek", nx.parse_pajek, lines)
        ids = nx.get_node_attributes(graph, "id")
        if not len(graph) == len(ids) == len(named):
            raise FileError("List each vertex once under *Vertices, with a label of its own.")
        for label, values in graph.nodes.items():
            values["label"] = label
            _place_on_screen(values, values)
        _add(raw, graph, ids.__getitem__)
    return raw


def read_edge_list(text: str) -> RawGraph:
    raw = RawGraph()
    for number, line in enumerate(text.split("\n"), 1):
        kind, place = "an edge list of NetworkX", f"line {number}"
        graph = _read(f"{kind} ({place})", nx.parse_edgelist, [line.strip()], "#", None, nx.DiGraph)
        for tail, head, values in graph.edges(data=True):
            raw.add_edge(RawEdge(place, tail, head, _simple(values)))
    return raw


def _read(kind: str, reader: Callable[..., nx.Graph], *arguments: Any) -> nx.Graph:
    try:
        return reader(*arguments)
    except Exception as error:  # NetworkX has no one error for a faulty file
        cause = " ".join(str(error).split())[:200].rstrip(".") or "it ends too soon"
        raise FileError(f"It cannot be read as {kind}: {cause}.") from None


def _place_on_screen(values: dict[str, Any], place: Any) -> None:
    if isinstance(place, dict) and "x" in place and isinstance(place.get("y"), int | float):
        values |= {"x": place["x"], "y": -place["y"]}


def _simple(values: dict[Any, Any]) -> dict[str, Any]:
    return {
        str(key): value for key, value in values.items() if isinstance(value, str | int | float)
    }


def _add(raw: RawGraph, graph: nx.Graph, name: Callable[[Any], str] = spelling) -> RawGraph:
    for number, (node, values) in enumerate(graph.nodes.items(), 1):
        raw.add_node(f"node {number}", name(node), _simple(values))
    for tail, head in _in_file_order(graph):
        twins = graph[tail][head].values() if graph.is_multigraph() else [graph[tail][head]]
        for values in twins:
            place, ends = f"edge {len(raw.edges) + 1}", (name(tail), name(head))
            raw.add_edge(RawEdge(place, *ends, _simple(values), graph.is_directed()))
    return raw


def _in_file_order(graph: nx.Graph) -> list[tuple[Any, Any]]:
    """The edges, in an order that keeps every node's neighbours in theirs."""
    edges = dict.fromkeys(graph.edges())
    order = TopologicalSorter(dict.fromkeys(edges, ()))
    for node, neighbours in graph.adj.items():
        around = [(node, n) if (node, n) in edges else (n, node) for n in neighbours]
        for earlier, later in pairwise(around):
            order.add(later, earlier)
    return list(order.static_order())
