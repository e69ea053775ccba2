"""The streets of a town, as OSMnx saves them: a map in metres, and the straight line as h."""

import math
from statistics import fmean

import networkx as nx

from aisearch.model.states import State

EARTH = 6_371_009  # its mean radius in metres, with which OSMnx measures streets


def flatten(graph: nx.Graph) -> None:
    """Turn degrees into metres east and north of the centre, as seen from straight above it.

    That view makes no distance longer than it is on the ground.
    """
    places = nx.get_node_attributes(graph, "pos")
    if any(abs(x) > 180 or abs(y) > 90 for x, y in places.values()):
        return  # it is projected already
    meridian = next(iter(places.values()))[0]
    middle = math.radians(fmean(y for _, y in places.values()))
    for node, (longitude, latitude) in places.items():
        east, north = math.radians(longitude - meridian), math.radians(latitude)
        x = math.cos(north) * math.sin(east)
        y = math.cos(middle) * math.sin(north) - math.sin(middle) * math.cos(north) * math.cos(east)
        graph.nodes[node].update(pos=(EARTH * x, EARTH * y), longitude=longitude, latitude=latitude)


def straight_line(
    graph: nx.Graph, goals: list[State], in_metres: bool
) -> tuple[dict[State, float], float]:
    """Each node's h, and the cost of a metre in it: no edge is cheaper, so h is consistent."""
    places = nx.get_node_attributes(graph, "pos")
    rates = [
        cost / length
        for a, b, cost in graph.edges(data="weight", default=1)
        if (length := math.dist(places[a], places[b]))
    ]
    rate = min([*rates, 1] if in_metres or not rates else rates)
    return {n: rate * min(math.dist(p, places[g]) for g in goals) for n, p in places.items()}, rate
