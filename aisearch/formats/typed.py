"""A small graph, typed in a cell."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from aisearch.formats.build import matching
from aisearch.formats.edges import network
from aisearch.formats.files import FileError, several
from aisearch.formats.raw import RawEdge, RawGraph
from aisearch.model.graph import GraphProblem
from aisearch.model.states import State
from aisearch.support.wording import brief, suggest

LINK = re.compile(r"(->|--|[->→–])")
STARTS_AS_NUMBER = re.compile(r"[-+−]?(\.?\d|(inf|nan)$)")
ADVICE = "Write `A-B 3` for a two-way edge or `A>B 3` for a one-way edge, with commas between."


def graph(
    edges: str,
    start: State,
    goal: State | list[State],
    h: Mapping[State, float] | Callable[[State], float] | None = None,
    *,
    pos: Mapping[State, tuple[float, float]] | None = None,
) -> GraphProblem:
    """A problem from text such as "S-A 1, A>G 3", where `-` is two-way and `>` is one-way.

    A cost left out is 1. Neighbours are tried in the order typed. `goal` may be a list, and
    `pos` places nodes in pictures, with y upward.
    """
    if not isinstance(edges, str):
        raise TypeError(f"graph() takes text, not a {type(edges).__name__}. {ADVICE}")
    raw = RawGraph()
    try:
        for item in filter(None, map(str.strip, re.split(r"[,;\n]", edges))):
            _read(item, raw)
        found = network(raw)
    except FileError as error:
        raise ValueError(str(error)) from None
    for node, place in zip(matching(found, pos or {}), (pos or {}).values()):
        if node not in found:
            raise ValueError(f"pos has {brief(node)}, which is no node. {suggest(node, found)}")
        found.nodes[node]["pos"] = tuple(place)
    if isinstance(h, Mapping):
        h = dict(zip(matching(found, h), h.values()))
    start, *goals = matching(found, [start, *several(goal)])
    return GraphProblem(found, start, h=h, goals=goals or None)


def _read(item: str, raw: RawGraph) -> None:
    place, words = f"In {brief(item)}", item.split()
    values: dict[str, Any] = {}
    if len(words) > 1 and STARTS_AS_NUMBER.match(words[-1]):
        before = " ".join(words[:-1])
        if LINK.search(before) and not LINK.fullmatch(before[-1]):
            item, values = before, {"weight": words[-1]}
    parts = [part.strip() for part in LINK.split(item)]
    names_fit = all(name and not re.search(r"[<:=]|\s[.\d]", name) for name in parts[::2])
    if names_fit and len(parts) == 3:
        raw.add_edge(RawEdge(place, parts[0], parts[2], values, parts[1] in ("->", ">", "→")))
    elif names_fit and len(words) == len(parts) == 1 and not STARTS_AS_NUMBER.match(item):
        raw.add_node(place, item, {})
    else:
        raise FileError(f"{brief(' '.join(words))} is not an edge. {ADVICE}")
