"""Where nodes go. Nothing here is random, so a graph looks the same every time."""

from collections.abc import Hashable, Mapping, Sequence

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from aisearch.view.drawing.shapes import Point, Size

Points = NDArray[np.float64]  # one row (x, y) for each node


def levels(graph: nx.DiGraph, root: Hashable, nearest: bool = False) -> dict[Hashable, int]:
    """Each node's row: below all its parents, or with `nearest` or a cycle, below the first."""
    is_ordered = not nearest and nx.is_directed_acyclic_graph(graph)
    rows = nx.topological_generations(graph) if is_ordered else nx.bfs_layers(graph, [root])
    return {node: level for level, row in enumerate(rows) for node in row}


def layered(
    rows: Mapping[Hashable, int], edges: Sequence[tuple[Hashable, Hashable]]
) -> dict[Hashable, Point]:
    """Nodes in their rows, y upward, each moved sideways to where the edges are clearest."""
    index = {node: number for number, node in enumerate(rows)}
    tails, heads = np.array([(index[a], index[b]) for a, b in edges]).T
    y = np.array(list(rows.values()), float) / max(rows.values())
    siblings = tails[:-1] == tails[1:]  # whether each edge leaves the same node as the next
    is_end = (np.arange(len(y)) == tails[:, None]) | (np.arange(len(y)) == heads[:, None])

    def clutter(x: Points) -> float:
        points = 1.4 * x + 1j * y  # as complex numbers, so that dividing by an edge turns it level
        along = (points[heads] - points[tails])[:, None] + 1e-9
        seen = (points - points[tails, None]) / along  # each node, where an edge runs from 0 to 1
        from_edges = np.abs((seen - seen.real.clip(0, 1)) * along)[~is_end]
        from_nodes = np.abs(points - points[:, None]) + np.eye(len(y))
        crowding = (0.16 - from_edges).clip(0).sum() + (0.27 - from_nodes).clip(0).sum()
        straddles = seen.imag[:, tails] * seen.imag[:, heads] < -1e-9
        crossings, lengths = (straddles & straddles.T).sum(), (np.abs(along) ** 2).sum()
        narrow_forks = (0.3 - np.abs(np.diff(np.angle(along[:, 0]))))[siblings].clip(0).sum()
        disorder = (np.diff(x[heads]) < 0)[siblings].sum()  # against the typed order
        return round(20 * crowding + 4 * narrow_forks + lengths + 0.4 * crossings + disorder / 4, 6)

    def settle(seed: int) -> Points:
        """Start in typed order, or else shuffled. A node trades places with any in its way."""
        x, keys = np.zeros(len(y)), np.sin(np.arange(len(y)) * seed * 2.4)
        for level in np.unique(y):
            row = np.flatnonzero(y == level)
            x[row[np.argsort(keys[row], kind="stable")]] = (np.arange(len(row)) + 0.5) / len(row)
        for node in list(reversed(range(len(y)))) * 3:
            trials = [x]
            for at in np.linspace(0, 1, 9):
                trials.append(np.where((y == y[node]) & (np.abs(x - at) < 0.1), x[node], x))
                trials[-1][node] = at
            x = min(trials, key=clutter)
        return x

    x = min(map(settle, range(max(1, 60 // len(y)))), key=clutter)
    first = x[heads[tails == 0]]
    x = 1 - x if len(first) and first[0] > first[-1] else x  # the root's members read left to right
    return {node: (x[number], -y[number]) for node, number in index.items()}


def spread(
    nodes: Sequence[Hashable], edges: Sequence[tuple[Hashable, Hashable]], size: Size
) -> Points:
    """Places on the page that keep neighbours near, and share out the room evenly."""
    graph = nx.Graph(edges)
    graph.add_nodes_from(nodes)
    layers = list(nx.bfs_layers(graph, [nodes[0]]))
    if len(layers) > 4 * max(3, *map(len, layers)) and nx.is_connected(graph):
        places = _snake(layers, size)
        return np.array([places[node] for node in nodes])
    points = _stress(nodes, graph)
    points = stretch(points, np.zeros_like(points), size, longest=(260, 220))
    if len(nodes) < 5:
        return points
    middle = np.divide(size, 2)
    if len(nodes) <= 20 and len({frozenset(edge) for edge in edges}) > 2.4 * len(nodes):
        # So dense that edges would run through nodes, were the nodes not on a ring.
        turns = np.argsort(np.argsort(np.arctan2(*(points - middle).T[::-1]).round(6)))
        angles = 2 * np.pi * (turns + 0.5) / len(nodes) - np.pi
        return middle * np.column_stack([np.cos(angles), np.sin(angles)])
    # Lloyd's method: each node moves toward the middle of the part of the page nearest to it.
    page = (np.indices((60, 44)).reshape(2, -1).T + 0.5) * np.divide(size, (60, 44))
    for _ in range(10):
        nearest = ((points**2).sum(1) - 2 * page @ points.T).argmin(1)
        shares = np.bincount(nearest, minlength=len(points))[:, None]
        sums = np.column_stack([np.bincount(nearest, axis, len(points)) for axis in page.T])
        points = (points + np.where(shares, sums / np.maximum(shares, 1), points)) / 2
    return points


def _snake(layers: list[list[Hashable]], size: Size) -> dict[Hashable, Point]:
    """Many thin layers, in bands that run to the right and to the left by turns."""
    band = max(map(len, layers)) + 0.5
    across = max(2, round((len(layers) * band * size[0] / size[1] / 2.4) ** 0.5))
    places = {}
    for depth, layer in enumerate(layers):
        row, column = divmod(depth, across)
        for index, node in enumerate(layer):
            x, down = column, index - len(layer) / 2
            x, down = (across - 1 - x, -down - 1) if row % 2 else (x, down)
            places[node] = (x * size[0] / across, (row * band + down) * size[1] / band)
    return places


def _stress(nodes: Sequence[Hashable], graph: nx.Graph) -> Points:
    """Places whose distances follow the graph's own, with the first node on the left."""
    hops = nx.floyd_warshall_numpy(graph, nodelist=list(nodes))
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() + 1
    weights = 1 / np.maximum(hops, 1) ** 2 * (hops > 0)
    solve = np.linalg.pinv(np.diag(weights.sum(1)) - weights)
    turns = np.arange(len(nodes))

    def settle(seed: int) -> tuple[float, Points]:
        # Stress majorisation, from layers by depth with the nodes scattered along each.
        points = np.column_stack([hops[0], np.sin(turns * (seed + 1) * 2.4) * (1 + seed % 2)])
        for _ in range(150):
            apart = np.maximum(np.hypot(*(p[:, None] - p for p in points.T)), 1e-9)
            pull = weights * hops / apart
            points = solve @ (pull.sum(1)[:, None] * points - pull @ points)
        return round(float((weights * (apart - hops) ** 2).sum()), 3), points

    _, points = min(map(settle, range(8 if len(nodes) < 60 else 2)), key=lambda tried: tried[0])
    points = points - points.mean(0)
    (xx, xy), (_, yy) = points.T @ points
    angle = np.arctan2(2 * xy, xx - yy) / 2  # turn the longest axis to lie across the page
    points = points @ np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return points * np.where(points[0] > 1e-6, -1, 1)


def stretch(points: Points, halves: Points, size: Size, longest: Size = (1e9, 1e9)) -> Points:
    """Spread the points over the page, each at least `halves` from its edges.

    One unit of the points becomes at most `longest` pixels, across and down.
    """
    placed = np.empty_like(points)
    for axis in (0, 1):
        at, half = points[:, axis], halves[:, axis]
        gaps = at[:, None] - at
        room = size[axis] - half[:, None] - half
        factor = max((room[gaps > 1e-6] / gaps[gaps > 1e-6]).min(initial=longest[axis]), 0)
        at = at * factor
        placed[:, axis] = at + (size[axis] - (at - half).min() - (at + half).max()) / 2
    return placed


def separate(points: Points, halves: Points, size: Size) -> tuple[Points, bool]:
    """Boxes nudged apart, each pair the shorter way; and whether they are clear and on the page."""
    order = np.arange(len(points))
    tiebreak = np.sign(order[:, None] - order) * 1e-6
    widths, heights = (half[:, None] + half for half in halves.T)
    for _ in range(81):
        dx, dy = (at[:, None] - at + tiebreak for at in points.T)
        across, down = widths - np.abs(dx), heights - np.abs(dy)  # how deeply each pair overlaps
        overlap = (np.minimum(across, down) > 0.5) & (tiebreak != 0)
        if not overlap.any():
            return points, bool(((points - halves > -1) & (points + halves - size < 1)).all())
        sideways = across / widths < down / heights
        push_x = np.copysign(across + 1, dx).sum(1, where=overlap & sideways)
        push_y = np.copysign(down + 1, dy).sum(1, where=overlap & ~sideways)
        points = np.clip(points + np.column_stack([push_x, push_y]) / 2, halves, size - halves)
    return points, False
