"""GraphML, as NetworkX, OSMnx, Gephi, yEd and Graph Online write it, and AISpace's search graphs.

NetworkX's own reader reports no lines, expands entities and refuses mixed directions. It also
holds the whole document, which for a town is several times the size of the graph.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from aisearch.formats.files import FileError, existing, require_few, require_shallow, spelling
from aisearch.formats.from_networkx import read_gexf
from aisearch.formats.raw import RawEdge, RawGraph
from aisearch.formats.values import is_yes, plain, read_number
from aisearch.support.wording import brief

LINE = " line"  # no XML attribute can have this name
LOOKS = {"r", "g", "b", "a", "color", "size", "url", "style", "geometry"}
LABELS = {"NodeLabel", "EdgeLabel", "Label.Text"}
Keys = dict[str, tuple[str, Element]]  # by id: the name, or "" if it is passed over, and the <key>
Parts = Iterator[tuple[Element, Element]]


def read_xml(path: Path) -> RawGraph:
    parts = _parts(existing(path, streamed=True))
    root, _ = next(parts)
    if root.tag == "gexf":
        for _ in parts:  # which refuses entities and deep nesting
            pass
        return read_gexf(path)
    if root.tag not in ("graphml", "SEARCH"):
        raise FileError(f"It holds a <{root.tag[:40]}>, and not GraphML, GEXF or an AISpace graph.")
    raw = _graphml(root, parts) if root.tag == "graphml" else _aispace(parts)
    for edge in raw.edges:
        for end in edge.tail, edge.head:
            if end not in raw.nodes:
                raise FileError(
                    f"{edge.place}: the edge joins {brief(end)}, which is no node. Add it, or if "
                    "it is a group, join a node inside it."
                )
    return raw


def _parts(path: Path) -> Parts:
    """The root, and then each node, edge and key with its parent, which lets go of it."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    stack: list[Element] = []
    ready: list[tuple[Element, Element]] = []
    held = [0]  # how many elements are in memory, within each that is open

    def start(tag: str, attributes: dict[str, Any]) -> None:
        attributes[LINE] = parser.CurrentLineNumber
        stack.append(builder.start(tag.rpartition(":")[2], attributes))
        held.append(held[-1] + 1)
        if len(stack) == 1:
            ready.append((stack[0], stack[0]))
        require_shallow(len(stack))
        require_few(held[-1], "elements that are neither nodes nor edges")

    def end(_: str) -> None:
        element, inside = builder.end(stack.pop().tag), held.pop()
        if stack and element.tag.lower() in ("node", "edge", "key", "hyperedge", "locator"):
            ready.append((element, stack[-1]))
            del stack[-1][-1]
        else:
            held[-1] = inside

    def refuse(*_: Any) -> None:
        raise FileError(f"line {parser.CurrentLineNumber}: entities are not read. Write them out.")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.buffer_text = builder.data, True
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse
    with path.open("rb") as file:
        chunk = file.read(2**20).lstrip()
        while True:
            try:
                parser.Parse(chunk, not chunk)
            except (expat.ExpatError, ValueError, LookupError):  # the last two for an encoding
                fault = expat.ErrorString(parser.ErrorCode)
                line = parser.ErrorLineNumber
                raise FileError(f"line {line}: this is not XML ({fault}). Save it again.") from None
            yield from ready
            ready.clear()
            if not chunk:
                return
            chunk = file.read(2**20)


def _graphml(root: Element, parts: Parts) -> RawGraph:
    keys: Keys = {}
    raw = RawGraph(labels_first=True)
    for part, parent in parts:
        if part.tag == "key":
            name = part.get("attr.name", part.get("id", ""))
            is_looks = plain(name) in LOOKS or "yfiles.type" in part.attrib
            keys[part.get("id", "")] = "" if is_looks else name, part
            require_few(len(keys), "columns or attributes")
            if raw.nodes:
                raise FileError(f"{_place(part)}: move the <key> above the <graph>.")
        elif part.tag in ("hyperedge", "locator"):
            raise FileError(f"{_place(part)}: a <{part.tag}> is not read. Use <edge>s.")
        elif part.tag == "edge":
            raw.add_edge(_edge(part, parent, _values(part, keys)), with_nodes=False)
        elif part.find("graph") is None:  # otherwise it is a box round a group of nodes
            raw.add_node(_place(part), _needed(part, "id"), _values(part, keys))
    if len(root.findall("graph")) != 1:
        raise FileError("It should be a <graphml> element with one <graph> in it.")
    names = {name for name, _ in keys.values()}
    raw.is_town = names >= {"x", "y", "length"} and bool(names & {"crs", "osmid"})
    return raw


def _aispace(parts: Parts) -> RawGraph:
    raw = RawGraph(labels_first=True)
    for part, _ in parts:
        part.attrib |= {child.tag: spelling(child.text or "") for child in part}
        if part.tag == "NODE":
            values = {"label": part.get("NAME", ""), "h": part.get("HEURISTICVALUE", "")}
            marks = {"initial": part.get("TYPE") == "START", "goal": part.get("TYPE") == "GOAL"}
            position = _position(part, "XPOS", "YPOS")
            raw.add_node(_place(part), _needed(part, "INDEX"), values | marks | position)
        elif part.tag == "EDGE":
            ends = _needed(part, "STARTINDEX"), _needed(part, "ENDINDEX")
            edge = RawEdge(_place(part), *ends, {"COST": part.get("COST", "")}, one_way=True)
            raw.add_edge(edge, with_nodes=False)
    return raw


def _place(element: Element) -> str:
    return f"line {element.get(LINE)}"


def _needed(element: Element, *names: str) -> str:
    if not (value := next(filter(None, (spelling(element.get(n, "")) for n in names)), "")):
        raise FileError(f"{_place(element)}: the <{element.tag}> has no {names[0]}. Add one.")
    return sys.intern(value)


def _values(element: Element, keys: Keys) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, key in keys.values():
        default = key.findtext("default", "").strip()
        if name and default and key.get("for", "all") in (element.tag, "all"):
            values[name] = default
    for data in element.findall("data"):
        name = keys[key_id][0] if (key_id := data.get("key", "")) in keys else key_id
        if len(data):
            values |= _drawn(data)
        elif name:
            values[name] = sys.intern(spelling(data.text or ""))  # a town repeats most of them
    # Some programs write these in the tag itself.
    for name, meaning in ("weight", "weight"), ("cost", "cost"), ("mainText", "label"):
        if name in element.attrib:
            values[meaning] = spelling(element.get(name))
    return values | _position(element, "positionX", "positionY")


def _position(element: Element, across: str, down: str) -> dict[str, Any]:
    """A place on a screen, where y grows downward."""
    if not (element.get(across) and element.get(down)):
        return {}
    return {"x": _number(element, across), "y": -_number(element, down)}


def _number(element: Element, name: str) -> float:
    return read_number(element.get(name, element.get(name.title(), 0)), name, _place(element))


def _drawn(data: Element) -> dict[str, Any]:
    """The labels and the position that yEd keeps with a node's or an edge's looks."""
    texts = [
        (part.text if part.tag in LABELS else part.get("Text") if part.tag == "Label" else "") or ""
        for part in data.iter()
    ]
    texts = [spelling(text) for text in texts if text.strip()]
    values: dict[str, Any] = {f"{'other ' * i}label": text for i, text in enumerate(texts[:3])}
    for box in (part for part in data.iter() if part.tag in ("Geometry", "RectD")):
        x, y, width, height = (_number(box, side) for side in ("x", "y", "width", "height"))
        values |= {"x": x + width / 2, "y": -(y + height / 2)}
    return values


def _edge(element: Element, graph: Element, values: dict[str, Any]) -> RawEdge:
    ends = _needed(element, "source", "vertex1"), _needed(element, "target", "vertex2")
    said = element.get("directed", element.get("isDirect", graph.get("edgedefault", "")))
    said = {"directed": "yes", "undirected": "no"}.get(plain(said), said)
    edge = RawEdge(_place(element), *ends, values, is_yes(said, "directed", _place(element)))
    for arrows in element.iter("Arrows"):  # yEd calls every graph directed
        back, forward = (arrows.get(end, "none") != "none" for end in ("source", "target"))
        edge.point(forward - back)
    return edge
