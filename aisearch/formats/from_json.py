"""JSON: a graph as its edges or as each node's neighbours, or a game tree as nested lists."""

import json
import re
from collections.abc import Iterator
from typing import Any

from aisearch.formats import tables
from aisearch.formats.edges import take_direction
from aisearch.formats.files import FileError, LoadOptions, require_shallow, several
from aisearch.formats.headings import HEAD, NODE, end_pairs
from aisearch.formats.raw import UNNAMED, H, RawEdge, RawGraph
from aisearch.formats.rows import table_of
from aisearch.formats.values import is_number, is_yes, plain, read_number
from aisearch.model.game_tree import Chance, GameTree
from aisearch.model.graph import words
from aisearch.model.states import State
from aisearch.support.wording import brief

SHAPE = (
    'Give a graph as {"A": {"B": 2}} or {"nodes": [...], "edges": [...]}, '
    "or a game tree as nested lists."
)
STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[][{}]')
EDGES = (
    *("edges", "links", "arcs", "roads", "connections", "neighbors", "neighbours"),
    *("adjacency", "adjacency list", "graph", "elements"),
)
NODES = ("nodes", "vertices", "cities")
TABLES = ("matrix", "adjacency matrix", "distance matrix", "maze", "grid")
POSITIONS = ("pos", "position", "positions", "coordinates", "coords", "locations")


def read_json(text: str, options: LoadOptions) -> Any:
    depth = 0
    for match in STRING_OR_BRACKET.finditer(text):
        depth += (match[0] in "[{") - (match[0] in "]}")
        require_shallow(depth)
    try:
        data = json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise FileError(f"line {error.lineno}: this is not JSON. {error.msg}.") from None
    except ValueError:
        raise FileError("A number in it has thousands of digits. Shorten it.") from None
    if not _is_nested(data):
        raise FileError(SHAPE)
    if _is_table(data) and (options.start, options.wall) != (None, None):
        return tables.interpret(table_of(data), options)
    if isinstance(data, dict) and _is_table(table := _part(data, TABLES)):
        names = _part(data, NODES)
        has_names = isinstance(names, list) and _is_table([names])
        return tables.interpret(table_of([names, *table] if has_names else table), options)
    first = data[0] if isinstance(data, list) and data else None
    if isinstance(first, dict) and "chance" not in map(plain, first):
        data = {"nodes" if _part(first, EDGES) is not None else "edges": data}
    if isinstance(data, dict) and "chance" not in map(plain, data):
        return _graph(data, options)
    try:
        tree = GameTree(_tree(data, "tree"))
    except (TypeError, ValueError) as error:
        raise FileError(str(error)) from None
    options.refuse("a game tree", *LoadOptions._fields)
    return tree


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key.strip(), value) is not value:
            raise FileError(f"An object has the key {brief(key)} twice. Keep one.")
    return found


def _tree(data: Any, place: str) -> Any:
    if isinstance(data, list):
        return [_tree(child, f"{place}[{move}]") for move, child in enumerate(data)]
    if isinstance(data, dict):
        outcomes = next(iter(data.values()), None)
        if list(map(plain, data)) != ["chance"] or not isinstance(outcomes, list):
            raise FileError(
                f'{place}: a chance node is {{"chance": [[0.5, 8], [0.5, 2]]}}. {SHAPE}'
            )
        return Chance(_tree(outcomes, place))
    if isinstance(data, str) and is_number(data.strip()):
        return read_number(data, "value", place)
    return data


def _is_nested(value: Any) -> bool:
    return isinstance(value, list | dict)


def _is_table(data: Any) -> bool:
    rows = data if isinstance(data, list) else []
    return any(rows) and all(type(row) is list and not any(map(_is_nested, row)) for row in rows)


def _part(data: dict[str, Any], names: tuple[str, ...]) -> Any:
    """The list or object that is kept under one of these names."""
    parts = {" ".join(words(k)): v for k, v in data.items() if _is_nested(v)}
    return next((parts[name] for name in names if name in parts), None)


def _graph(data: dict[str, Any], options: LoadOptions) -> RawGraph:
    edges = _part(data, EDGES)
    if isinstance(edges, dict) and _part(edges, EDGES[:2]) is not None:
        return _graph({k: v for k, v in data.items() if v is not edges} | edges, options)
    if edges is None and isinstance(listed := _part(data, NODES), list):  # each with its neighbours
        edges = {name: _part(values, EDGES) for _, name, values in _nodes(listed)}
    if edges is None:  # it holds nothing but each node's neighbours
        data, edges = {}, data
    about = {plain(key): value for key, value in data.items()}
    raw = RawGraph()
    for place, name, values in _nodes(_part(about, NODES) or []):
        _add_node(raw, place, name, values)
    declared, names = bool(raw.nodes), {str(name): name for name in raw.nodes}
    numbered = list(raw.nodes)

    def node(given: State, place: str) -> State:
        name = _name(given, place)
        if declared and str(name) not in names:
            if type(name) is int and 0 <= name < len(numbered) and "0" not in names:
                return numbered[name]  # D3 counts them
            raise FileError(f"{place}: it joins {brief(name)}, which is no node. Add it.")
        return names.setdefault(str(name), name)

    if isinstance(edges, list) and "adjacency" in about and len(edges) == len(numbered):
        edges = dict(zip(numbered, edges))  # as `networkx.adjacency_data` writes it
    said = _is_directed(about)
    if isinstance(edges, list):
        found = [_edge(item, f"edge {number}") for number, item in enumerate(edges, 1)]
    else:
        found = []
        for tail, around in edges.items():
            inner = _part(around, EDGES) if isinstance(around, dict) else None
            place = f"Under {brief(tail)}"
            _add_node(raw, place, node(tail, place), {} if inner is None else around)
            found += _neighbours(tail, around if inner is None else inner, place)
    for edge in found:
        edge.tail, edge.head = node(edge.tail, edge.place), node(edge.head, edge.place)
        edge.values = {key: "" if value is None else value for key, value in edge.values.items()}
        edge.one_way = not isinstance(edges, list) if said is None else said
        if said is None and options.directed is None:
            take_direction(edge)
        raw.add_edge(edge)
    _add_tables(raw, about, names)
    return raw


def _is_directed(about: dict[str, Any]) -> bool | None:
    """What the file says of all its edges, as `"directed": true` or `"type": "directed"` does."""
    for key, value in about.items():
        if value is not None and re.fullmatch(r"(is.?)?directed", key):
            return is_yes(value, key, "the graph")
    said = {plain(value) for value in about.values() if isinstance(value, str)}
    return "directed" in said if said & {"directed", "undirected"} else None


def _nodes(nodes: Any) -> Iterator[tuple[str, State, dict[str, Any]]]:
    if isinstance(nodes, dict):
        nodes = [{**(v if isinstance(v, dict) else {"pos": v}), "id": k} for k, v in nodes.items()]
    for number, item in enumerate(nodes, 1):
        item = item.get("data", item) if isinstance(item, dict) and "id" not in item else item
        values = {plain(k): v for k, v in item.items()} if isinstance(item, dict) else {"id": item}
        name = next((values[key] for key in ("id", "name", "label") if key in values), "")
        yield f"node {number}", _name(name, f"node {number}"), values


def _add_node(raw: RawGraph, place: str, name: State, values: dict[str, Any]) -> None:
    position = _part(values, POSITIONS) or {}
    values = values | (position if isinstance(position, dict) else dict(zip("xy", position)))
    raw.add_node(place, name, {key: v for key, v in values.items() if v is not None})


def _add_tables(raw: RawGraph, about: dict[str, Any], names: dict[str, State]) -> None:
    """What stands beside the edges: h and positions by node, the start and the goals."""
    tables = {"h": _part(about, H), "pos": _part(about, POSITIONS)}
    for mark, keys in ("initial", ("start", "initial")), ("goal", ("goal", "goals")):
        tables[mark] = {str(name): True for key in keys for name in several(about.get(key))}
    for key, table in tables.items():
        for name, value in table.items() if isinstance(table, dict) else ():
            if name not in names:
                raise FileError(f"{brief(name)} is given as {key!r}, but is no node. Add it.")
            _add_node(raw, f"Under {brief(name)}", names[name], {key: value})


def _edge(item: Any, place: str) -> RawEdge:
    if isinstance(item, dict) and "source" not in item:
        item = item.get("data", item)  # as Cytoscape writes it
    match item:
        case [tail, head]:
            return RawEdge(place, tail, head, {})
        case [tail, head, cost]:
            return RawEdge(place, tail, head, _values(cost))
        case {"source": _, "target": _}:
            return RawEdge(place, item.pop("source"), item.pop("target"), item)
    keys = list(item)[:100] if isinstance(item, dict) else []
    if not (pairs := end_pairs(keys)):
        raise FileError(f"{place}: it needs a 'source' and a 'target'. {SHAPE}")
    tail, head = (item.pop(keys[end]) for end in pairs[0])
    return RawEdge(place, tail, head, item)


def _neighbours(tail: State, around: Any, place: str) -> Iterator[RawEdge]:
    if not _is_nested(around) and around is not None:
        raise FileError(f"{place}: there should be its neighbours. {SHAPE}")
    for item in map(list, around.items()) if isinstance(around, dict) else around or []:
        if isinstance(item, dict):
            naming = [key for known in (HEAD, NODE) for key in item if known & set(words(key))]
            if naming:  # {"to": "B", "km": 2}
                yield RawEdge(place, tail, item.pop(naming[0]), item)
                continue
            if len(item) == 1:  # {"B": 2}
                item = list(item.popitem())
        match item:
            case [str(head), cost] | [cost, str(head)] | [head, cost]:
                yield RawEdge(place, tail, head, _values(cost))
            case list():
                raise FileError(f"{place}: write {brief(item)} as [neighbour, cost].")
            case head:
                yield RawEdge(place, tail, head, {})


def _values(given: Any) -> dict[str, Any]:
    return given if isinstance(given, dict) else {UNNAMED: given}


def _name(value: Any, place: str) -> State:
    if isinstance(value, dict) or value in ("", None) or value != value:
        raise FileError(f"{place}: a node needs a name or a number. Add one.")
    if isinstance(value, list):
        return tuple(_name(part, place) for part in value)
    return value.strip() if isinstance(value, str) else value
