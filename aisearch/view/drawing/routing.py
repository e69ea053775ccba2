"""The curve of each edge and the place of its label, chosen to keep clear of everything else."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aisearch.view.drawing.layouts import Points
from aisearch.view.drawing.shapes import Point, Size, path

Mask = NDArray[np.bool_]
SAMPLES = np.linspace(0, 1, 33)[:, None]
BENDS = (0, 14, -14, 28, -28, 45, -45, 70, -70, 100, -100)  # pixels, at the middle
PAIRED_BENDS = (7, 18, 30, 45, 70, -7, -18, -30)  # to the side of its twin only if it must
ALONG = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.12, 0.88)
# Where a name may go, in steps from its dot, best first: level with it, then slid along its sides.
AROUND = np.array(
    [(1, 0), (-1, 0), (0, -1), (0, 1)]
    + [(slide, side) for slide in (0.6, -0.6, 0.3, -0.3, 0.9, -0.9) for side in (-1, 1)]
    + [(side, slide) for slide in (-0.6, 0.6, -0.3, 0.3) for side in (1, -1)]
)
ROUNDS = 30  # of placing names
CLEAR = 7  # how far a label would rather be from other edges
MOST_AVOIDED = 40  # among more edges, crossings are everywhere and slow to count
LOOP = 24  # how far a self-loop stands above its node


class Route(NamedTuple):
    """A quadratic curve from the rim of one node to the rim of another."""

    start: Point
    control: Point
    end: Point

    @classmethod
    def through(cls, start: Points, middle: Points, end: Points) -> "Route":
        return cls(tuple(start), tuple(2 * middle - (start + end) / 2), tuple(end))

    @property
    def path(self) -> str:
        return path("M", self.start, "Q", self.control, self.end)

    def at(self, t: float | Points) -> Points:
        a, b, c = np.array(self)
        return (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c


def route(
    tail: int,
    head: int,
    points: Points,
    halves: Points,
    paired: bool,
    rounded: Sequence[bool],
    edges: Collection[tuple[int, int]] = (),
) -> Route:
    """A curve that misses other nodes. Opposite edges keep to their own sides.

    It is straight if it can be. If it must bend, it does so where it crosses the fewest `edges`.
    """
    a, b = points[tail], points[head]
    if tail == head:
        x, top = a[0], a[1] - halves[tail, 1]
        return Route((x - 9, top), (x, top - 2 * LOOP), (x + 7, top - 1))
    direction = (b - a) / max(float(np.hypot(*(b - a))), 1e-9)
    side = np.array([-direction[1], direction[0]])
    if paired:
        offset = min(4.0, halves[[tail, head]].min() / 2)
        a, b = a + offset * side, b + offset * side
    avoided = () if paired or len(edges) > MOST_AVOIDED else edges
    tried = []
    for bend in PAIRED_BENDS if paired else BENDS:
        curve = Route.through(a, (a + b) / 2 + bend * side, b)
        samples = curve.at(SAMPLES)
        off_page = (samples < 0).any() or (samples > (points + halves).max(0) + 4).any()
        apart = [edge for edge in avoided if bend and not {tail, head} & {*edge}]
        crossings = _crossings(samples, points[np.array(apart)]) if apart else 0
        tried.append(
            ((hits(curve, (tail, head), points, halves + 3) + 9 * off_page, crossings), curve)
        )
        if not any(tried[-1][0]):
            break
    curve = min(tried, key=lambda attempt: attempt[0])[1]
    fine = np.linspace(0, 1, 161)[:, None]
    samples = curve.at(fine)

    def outside(node: int) -> Mask:
        relative = np.abs(samples - points[node]) / (halves[node] + 1)
        return (np.hypot(*relative.T) if rounded[node] else relative.max(1)) >= 1

    clear = np.flatnonzero(outside(tail) & outside(head))
    t0, t1 = (fine[clear[0], 0], fine[clear[-1], 0]) if len(clear) > 1 else (0.45, 0.55)
    return Route.through(curve.at(t0), curve.at((t0 + t1) / 2), curve.at(t1))


def place_labels(
    routes: Sequence[Route],
    sizes: Sequence[Size | None],
    points: Points,
    halves: Points,
    page: Size,
) -> list[Point | None]:
    """A place on or beside each edge, clear of nodes and other labels; `None` if there is none."""
    places: list[Point | None] = [None] * len(routes)
    wanted = [index for index, size in enumerate(sizes) if size]
    if not wanted:
        return places
    lines = np.array([curve.at(SAMPLES) for curve in routes])
    tips, lows, highs = lines[:, -1], lines.min(1), lines.max(1)
    # Short edges have the fewest choices, so they choose first.
    for index in sorted(wanted, key=lambda i: float(np.hypot(*(lines[i, 0] - lines[i, -1])))):
        half = np.array(sizes[index]) / 2
        on_edge = routes[index].at(np.array(ALONG)[:, None])
        dx, dy = lines[index, -1] - lines[index, 0]
        side = np.array([-dy, dx]) / max(float(np.hypot(dx, dy)), 1e-9)
        aside = side * (np.abs(side) @ half + 1)
        spots = np.concatenate([on_edge, on_edge + aside, on_edge - aside])
        blocked = _blocked(spots, half, points, halves, page)
        near = ((lows < spots.max(0) + half + CLEAR) & (highs > spots.min(0) - half - CLEAR)).all(1)
        near[index] = False
        # A label on another edge hides it, and one beside another edge may be read as its own.
        crossings, neighbours = (_count_lines(spots, lines[near], half + gap) for gap in (1, CLEAR))
        on_tips = _within(spots, tips, half + 5).sum(1)
        cost = 8 * crossings + 6 * neighbours + 20 * on_tips + np.arange(len(spots)) + 1e6 * blocked
        if not blocked[best := int(cost.argmin())]:
            places[index] = tuple(spots[best])
            points, halves = np.vstack([points, spots[best]]), np.vstack([halves, half])
    return places


def place_names(
    routes: Sequence[Route], sizes: Points, points: Points, halves: Points, page: Size
) -> dict[int, Point]:
    """A place beside each dot, clear of the others and their names, for those that have one."""
    lines = np.array([curve.at(SAMPLES) for curve in routes]).reshape(-1, len(SAMPLES), 2)
    spots = points[:, None] + AROUND * (halves + sizes / 2 + 1)[:, None]
    costs = np.empty(spots.shape[:2])
    for index, (own, half) in enumerate(zip(spots, sizes / 2)):
        # A name that is beside two dots may be read as the other's.
        rivals = _within(own, points, half + halves + 5).sum(1)
        costs[index] = 20 * _count_lines(own, lines, half) + 15 * rivals + np.arange(len(own))
        costs[index, _blocked(own, half, points, halves, page)] = np.inf

    # The longest names choose first. Any that is left without a place goes first in the next round.
    order, rounds = np.argsort(-sizes[:, 0], kind="stable").tolist(), []
    for _ in range(ROUNDS):
        places, left = {}, costs.copy()
        for index in order:
            if left[index, best := left[index].argmin()] < np.inf:
                places[index] = tuple(spots[index, best])
                reach = (sizes[:, None] + sizes[index]) / 2 + (2, 0)
                left[(np.abs(spots - places[index]) < reach).all(2)] = np.inf
        rounds.append(places)
        order.sort(key=places.__contains__)
        if len(places) == len(order):
            break
    return max(rounds, key=len)


def hits(curve: Route, ends: tuple[int, int], points: Points, halves: Points) -> int:
    """How many nodes the curve runs through, besides those at its `ends`."""
    return int(np.delete(_within(curve.at(SAMPLES), points, halves).any(0), ends).sum())


def _crossings(line: Points, chords: Points) -> int:
    """How many of the straight `chords`, each a pair of points, the sampled line crosses."""

    def on_left(a: Points, b: Points, c: Points) -> Mask:
        u, v = b - a, c - a
        return u[..., 0] * v[..., 1] > u[..., 1] * v[..., 0]

    a, b, c, d = line[:-1, None], line[1:, None], chords[:, 0], chords[:, 1]
    met = (on_left(a, b, c) != on_left(a, b, d)) & (on_left(c, d, a) != on_left(c, d, b))
    return int(met.any(0).sum())


def _blocked(spots: Points, half: Points, points: Points, halves: Points, page: Size) -> Mask:
    """For each spot, whether a box there would lie on one of the others, or leave the page."""
    off_page = (spots < half).any(1) | (spots > page - half).any(1)
    return np.logical_or(off_page, _within(spots, points, half + halves).any(1))


def _count_lines(spots: Points, lines: Points, reach: Points) -> NDArray[np.int64]:
    """For each spot, how many of the sampled lines come within `reach`."""
    touched = _within(spots, lines.reshape(-1, 2), reach)
    return touched.reshape(len(spots), len(lines), len(SAMPLES)).any(2).sum(1)


def _within(spots: Points, centres: Points, reach: Points) -> Mask:
    """For each spot and each centre, whether they are nearer than `reach` both across and down."""
    across = np.abs(spots[:, :1] - centres[:, 0]) < reach[..., 0]
    return across & (np.abs(spots[:, 1:] - centres[:, 1]) < reach[..., 1])
