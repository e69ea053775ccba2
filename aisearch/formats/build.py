"""From a graph as a file has it to a problem: its names, ends, estimates and positions."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx

from aisearch.formats import town
from aisearch.formats.edges import network
from aisearch.formats.files import FileError, LoadOptions, several, spelling, square
from aisearch.formats.raw import AXES, MARKS, H, RawGraph, RawNode, read_node_numbers
from aisearch.formats.values import is_yes, plain
from aisearch.model.graph import GraphProblem
from aisearch.model.states import State
from aisearch.support.wording import brief, count, number, suggest


def problem(raw: RawGraph, options: LoadOptions) -> GraphProblem:
    """The problem on the graph, which says how it was read."""
    if not raw.nodes:
        raise FileError("There are no nodes or edges in it.")
    if len(raw.nodes) > 1 and not raw.edges:
        raise FileError("It has nodes, but no edges were found. List them as from, to and cost.")
    aliases = _rename(raw, options.ends())
    weight = "length" if raw.is_town and options.weight is None else options.weight
    graph = network(raw, weight, options.directed)
    read_node_numbers(raw.nodes.values())
    graph.add_nodes_from((name, _attributes(node)) for name, node in raw.nodes.items())
    starts = matching(graph, several(options.start), aliases) or _marked(graph, "initial", "start")
    goals = matching(graph, several(options.goal), aliases) or _marked(graph, "goal", "goal")
    if len(starts) > 1:
        raise FileError(f"{brief(starts[0])} and {brief(starts[1])} are both starts. Give one.")
    if h := nx.get_node_attributes(graph, "h"):
        h = dict.fromkeys(goals, 0) | h
        if missing := [name for name in graph if name not in h]:
            raise FileError(f"{brief(missing[0])} has no h, though other nodes do. Give it one.")
        raw.remarks.append("h as given")
    if raw.is_town and all("pos" in values for values in graph.nodes.values()):
        town.flatten(graph)
        if not h and all(goal in graph for goal in goals):
            h, rate = town.straight_line(graph, goals, plain(weight) == "length")
            scale = "" if number(rate) == "1" else f" × {number(rate)}"
            raw.remarks.append(f"h the straight line in metres{scale}")
    found = GraphProblem(graph, starts[0], h=h or None, goals=goals)
    found.as_read = f"{_size(graph)}; {', '.join(raw.remarks)}"
    return found


def matching(graph: nx.Graph, names: Iterable[Any], aliases: Mapping[str, State] = {}) -> list[Any]:
    """The graph's own nodes for these names, so that 7 finds "7", and "1,2" finds (1, 2)."""
    by_text = {**aliases, **{spelling(node): node for node in graph}}
    by_pair = {square(node): node for node in graph if square(node)}
    spelt = lambda name: by_text.get(spelling(name), by_pair.get(square(name), name))
    return [name if name in graph else spelt(name) for name in names]


def _marked(graph: nx.Graph, mark: str, option: str) -> list[State]:
    if found := list(nx.get_node_attributes(graph, mark)):
        return found
    raise FileError(f"Name the {option} with {option}=. {suggest('', graph)}")


def _rename(raw: RawGraph, asked: set[str]) -> dict[str, State]:
    """Name the nodes by their labels, if that is how the caller knows them.

    Return the nodes by their other names.
    """
    labels = {
        name: " ".join(str(node.values.get("label", node.values.get("name", ""))).split()) or name
        for name, node in raw.nodes.items()
    }
    uses = Counter(map(spelling, labels.values()))
    ids = set(map(spelling, labels))
    by_label, by_id = len(asked & uses.keys()), len(asked & ids)
    is_by_id = by_label < by_id or (by_label == by_id and not raw.labels_first)
    for name, label in labels.items():
        if uses[spelling(label)] > 1:
            if spelling(label) in (asked - ids if is_by_id else asked):
                raise FileError(
                    f"{raw.nodes[name].place}: two nodes have the label {brief(label)}. "
                    f"Change one, or give the start and goal by their ids, such as {brief(name)}."
                )
            labels[name] = f"{label} ({name})"
    if is_by_id:
        return {spelling(label): name for name, label in labels.items()}
    raw.nodes = {labels[name]: node for name, node in raw.nodes.items()}
    for edge in raw.edges:
        edge.tail, edge.head = labels[edge.tail], labels[edge.head]
    return {spelling(name): label for name, label in labels.items()}


def _attributes(node: RawNode) -> dict[str, Any]:
    """What the file says of a node: `h`, `pos`, `initial`, `goal` and `dead`."""
    place, values = node
    found: dict[str, Any] = {m: True for m in MARKS if m in values and is_yes(values[m], m, place)}
    if estimates := [values[key] for key in H if key in values]:
        found["h"] = estimates[0]
    if positions := [(values[x], values[y]) for x, y in AXES if x in values and y in values]:
        found["pos"] = positions[0]
    return found


def _size(graph: nx.Graph) -> str:
    """Opposite edges of the same cost count as one, which is two-way."""
    costs = {(a, b): cost for a, b, cost in graph.edges(data="weight", default=1)}
    edges, one_way = len(costs), 0
    if graph.is_directed():
        one_way = sum(not math.isclose(c, costs.get((b, a), -1)) for (a, b), c in costs.items())
        edges = (edges + one_way + nx.number_of_selfloops(graph)) // 2
    ways = "one-way" if one_way else "two-way"
    if 0 < one_way < edges:
        ways = f"{one_way:,} of them one-way"
    elif edges > 1:
        ways = f"all {ways}"
    return f"{count(len(graph), 'node')} and {count(edges, 'edge')}, {ways}"
