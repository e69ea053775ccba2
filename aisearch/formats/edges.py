"""What the values of edges mean: their direction, whether they are closed, and their cost.

A doubt is an error, so that no cost is taken for 1, and no one-way road for two-way.
"""

import re
from functools import lru_cache
from typing import Any

import networkx as nx

from aisearch.formats.files import FileError
from aisearch.formats.headings import word_set
from aisearch.formats.raw import BACKWARD, BOTH, FORWARD, UNNAMED, RawEdge, RawGraph
from aisearch.formats.values import (
    NO,
    YES,
    decimal_marks,
    is_yes,
    leading_number,
    plain,
    read_number,
    starts_as_number,
)
from aisearch.model.graph import is_never_cost, names_cost, words
from aisearch.support.wording import brief, count, suggest

WAYS = {
    **dict.fromkeys(word_set("oneway directed unidirectional forward forwards -> → =>"), FORWARD),
    **dict.fromkeys(word_set("twoway undirected bidirectional bothways mutual <-> ↔ <=>"), BOTH),
    **dict.fromkeys(word_set("backward backwards reverse <- ←"), BACKWARD),
}
# The headings that ask about direction, and what each answer under them means.
QUESTIONS: dict[str, dict[str, int | None]] = {
    r"two ?way|2 way|both (way|dir)|\bbi ?dir|\bun ?directed|\bsymmetric|\breversible": {
        **dict.fromkeys([*YES, "both"], BOTH),
        **dict.fromkeys(NO, FORWARD),
    },
    r"one ?way|1 way|\b(is ?)?directed|\bis direct$|\b(uni ?)?directional|einbahn": {
        **dict.fromkeys(YES, FORWARD),
        **dict.fromkeys([*NO, "both"], BOTH),
        "-1": BACKWARD,
    },
    r"\b(direction|dir)$": {"both": BOTH, "": None},
}
CLOSED = {"closed", "blocked", "impassable", "disabled", "inactive", "unavailable"}
OPEN = {"open", "passable", "enabled", "active", "available"}
PLAINLY_COST = {"cost", "costs", "weight", "weights"}
HOLDS_NUMBER = re.compile(r"\b\d|^(nan|inf)$")  # as "$5" does, and the road name "A1" does not


def network(
    raw: RawGraph, weight: str | bool | None = None, directed: bool | None = None
) -> nx.Graph:
    """The graph, with each node's neighbours in the file's order. Of twin edges, the cheaper."""
    open_edges = [edge for edge in raw.edges if not _is_closed(edge)]
    closed, raw.edges = len(raw.edges) - len(open_edges), open_edges
    costs = _costs(raw, weight)
    if closed:
        raw.remarks.append(f"without {count(closed, 'closed edge')}")
    one_way = _directions(raw.edges, directed)
    graph = nx.DiGraph() if any(one_way) else nx.Graph()
    graph.add_nodes_from(raw.nodes)
    for edge, cost, single in zip(raw.edges, costs, one_way):
        ends = edge.tail, edge.head
        for tail, head in [ends] if single or not graph.is_directed() else [ends, ends[::-1]]:
            twin = graph.get_edge_data(tail, head)
            if twin is None:
                graph.add_edge(tail, head, **({} if cost is None else {"weight": cost}))
            elif (new := 1 if cost is None else cost) < twin.get("weight", 1):
                twin["weight"] = new
    return graph


def _directions(edges: list[RawEdge], directed: bool | None) -> list[bool]:
    """Whether each edge is one-way. A list that does not say is two-way, unless it has returns."""
    if directed is not None:
        return [directed] * len(edges)
    unsaid = {(e.tail, e.head): e for e in edges if e.one_way is None and e.tail != e.head}
    returns = [(edge, unsaid[b, a]) for (a, b), edge in unsaid.items() if (b, a) in unsaid]
    if 0 < len(returns) < len(unsaid):
        out, back = returns[0]
        raise FileError(
            f"{back.place}: {brief(back.tail)} to {brief(back.head)} is the reverse of "
            f"{out.place}, but other edges are listed once. "
            "Pass directed=True if each row is one-way, or directed=False if it is two-way."
        )
    return [bool(returns) if edge.one_way is None else edge.one_way for edge in edges]


def take_direction(edge: RawEdge) -> None:
    """Point the edge as the first of its values that tells a direction, and take that value out."""
    for name, entry in edge.values.items():
        said, answers = re.sub(r"(?<=\w)[-_ ](?=\w)", "", plain(entry)), _answers(name)
        if (way := WAYS.get(said, answers.get(said))) is not None:
            edge.point(way)
            del edge.values[name]
            return
        if answers and said not in answers:
            hint = "yes or no" if "yes" in answers else "forward, backward or both"
            raise FileError(
                f"{edge.place}: {name!r} is {brief(entry)}. Write {hint}; or pass directed=True "
                "if every edge is one-way, or directed=False if none is."
            )


@lru_cache(maxsize=256)
def _answers(name: str) -> dict[str, int | None]:
    """What each entry means under a heading about direction. Under any other, nothing."""
    heading = "" if names_cost(name) else " ".join(words(name))
    return next((QUESTIONS[asked] for asked in QUESTIONS if re.search(asked, heading)), {})


def each_way(edge: RawEdge) -> list[RawEdge]:
    """Two edges, if the row has a cost for the way back. A blank or a negative one closes a way."""
    back = next((n for n in edge.values if names_cost(n) and "reverse" in words(n)), None)
    if back is None:
        return [edge]
    rest = tuple(word for word in words(back) if word != "reverse")
    if (out := next((name for name in edge.values if words(name) == rest), None)) is None:
        return [edge]
    cost_back = edge.values.pop(back)
    ways = [edge]
    if not edge.one_way:
        ways.append(RawEdge(edge.place, edge.head, edge.tail, edge.values | {out: cost_back}, True))
    edge.one_way = True
    return [way for way in ways if way.values[out][:1] not in ("", "-")]


def _is_closed(edge: RawEdge) -> bool:
    """Whether a value such as `blocked` or `status` says that the edge cannot be travelled."""
    for name, entry in edge.values.items():
        about, said = _about_closing(name), plain(entry)
        if about and said in CLOSED:
            return True
        is_question = about in CLOSED | OPEN and said and said not in OPEN
        if is_question and is_yes(entry, repr(name), edge.place) == (about in CLOSED):
            return True
    return False


@lru_cache(maxsize=256)
def _about_closing(name: str) -> str | None:
    """The word that makes this a heading like `isBlocked`, `Road open?` or `status`."""
    rest = [word for word in words(name) if word not in ("is", "road", "edge", "route", "link")]
    return rest[0] if len(rest) == 1 and rest[0] in {*CLOSED, *OPEN, "status"} else None


def _costs(raw: RawGraph, weight: str | bool | None) -> list[float | None]:
    """Each edge's cost, or None where the file gives none."""
    columns: dict[str, list[Any]] = {}
    for edge in raw.edges:
        for name, entry in edge.values.items():
            columns.setdefault(name, []).append(entry)
    if weight is None:
        names = _candidates(columns)
        for edge in raw.edges if len(names) > 1 else ():
            _require_agreement(edge, names)
    else:
        names = [name for name in columns if plain(name) == plain(weight)]
        if not names and weight is not False:
            hint = suggest(weight, columns)
            raise FileError(f"No edge has a value called {brief(weight)}. {hint}")
    if names:
        raw.remarks.append("costs as given" if UNNAMED in names else f"cost `{names[0]}`")
    else:
        raw.remarks.append("every cost 1")
    obeyed = lambda name: _about_closing(name) and {*map(plain, columns[name])} <= OPEN | YES | NO
    if raw.is_table and (unused := [n for n in columns if n not in names and not obeyed(n)]):
        raw.remarks.append("not using " + ", ".join(f"`{name}`" for name in unused))
    marks = {name: decimal_marks(columns[name], raw.decimal_comma) for name in names}
    return [_cost(edge, marks) if names else None for edge in raw.edges]


def _candidates(columns: dict[str, list[Any]]) -> list[str]:
    """The names that could be the cost's, the likeliest first."""
    answers = (YES | NO) - {"0", "1"}
    names = [n for n in columns if not (is_never_cost(n) or _answers(n) or _about_closing(n))]
    names = [n for n in names if not answers.issuperset(map(plain, columns[n]))]
    named = [n for n in names if names_cost(n)]
    numeric = [n for n in names if n not in named and any(map(starts_as_number, columns[n]))]
    if PLAINLY_COST.intersection(map(plain, named)):
        numeric = [n for n in numeric if plain(n).endswith("label")]
    with_digits = (n for n in names if any(HOLDS_NUMBER.search(str(e)) for e in columns[n]))
    return named + numeric or list(with_digits)


def _require_agreement(edge: RawEdge, names: list[str]) -> None:
    given = {name: edge.values[name] for name in names if starts_as_number(edge.values.get(name))}
    if len(set(map(leading_number, given.values()))) > 1:
        rivals = [f"{brief(name)} ({brief(entry)})" for name, entry in given.items()]
        raise FileError(
            f"{edge.place}: the cost could be {' or '.join(rivals[:5])}. "
            f"Choose one, as in weight={next(iter(given))!r}, or weight=False for none."
        )


def _cost(edge: RawEdge, marks: dict[str, str]) -> float | None:
    """The first value that the edge has, under the names whose decimal marks are given."""
    for name in marks:
        if edge.values.get(name, "") != "":
            try:
                return read_number(edge.values[name], "cost", edge.place, marks[name])
            except FileError as error:
                advice = "" if names_cost(name) else f" If {name!r} is no cost, pass weight=False."
                raise FileError(f"{error}{advice}") from None
    if list(map(plain, marks)) == ["weight"] and edge.values.keys().isdisjoint(marks):
        return None  # Graphviz and NetworkX both define a weight left out as 1
    name = "cost" if UNNAMED in marks else repr(next(iter(marks)))
    raise FileError(
        f"{edge.place}: the edge from {brief(edge.tail)} to {brief(edge.head)} has no "
        f"{name}, though other edges do. Give it one."
    )
