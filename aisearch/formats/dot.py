"""Graphviz's DOT language, after the grammar at graphviz.org/doc/info/lang.html.

Lark parses it in linear time and keeps line numbers. pydot does neither, and reads 10km as 10.
"""

import html
import re
from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import Any

from lark import Lark, UnexpectedInput

from aisearch.formats.files import FileError, require_few, require_shallow
from aisearch.formats.raw import RawEdge, RawGraph
from aisearch.formats.values import plain
from aisearch.support.wording import brief

GRAMMAR = r"""
start: [STRICT] (GRAPH | DIGRAPH) [id] block
block: "{" (_statement ";"?)* "}"
_statement: defaults | setting | chain
defaults: (GRAPH | NODE | EDGE) values
setting: id "=" id
chain: _end (LINK _end)* [values]
_end: nodes | subgraph
nodes: node ("," node)*
node: id (":" id)*
subgraph: ["subgraph"i [id]] block
values: ("[" (setting (";" | ",")?)* "]")+
id: WORD | HTML | QUOTED ("+" QUOTED)*

STRICT: "strict"i
GRAPH: "graph"i
DIGRAPH: "digraph"i
NODE: "node"i
EDGE: "edge"i
LINK: "--" | "->"
WORD: /-?[0-9.]+[eE][-+][0-9]+|(-(?=[0-9.]))?[A-Za-z0-9_.\x80-\U0010ffff]+/i
QUOTED: /"(?:[^"\\]++|\\.)*+"/s
HTML: /<(?:[^<>]++|<[^<>]*+>)*+>/
%ignore /[ \t\r\n\f]+/ | /(\/\/|#)[^\n]*/ | /\/\*.*?\*\//s
"""
PARSER = Lark(GRAMMAR, parser="lalr", lexer="basic")
# Attributes that only shape the drawing, and may hold numbers.
LOOKS = re.compile(
    r".*(color|colorscheme|url|href|target|tooltip|port|clip|_lp|draw_)|font.*|label.+|arrow.*"
    r"|same.*|pos|x?lp|penwidth|minlen|style|constraint|decorate|dir|layer|lhead|ltail|class"
    r"|comment|showboxes|nojustify|radius"
)
Values = dict[str, str]


@dataclass
class _Subgraph:
    """What a name keeps, for when the same graph opens it again."""

    defaults: dict[str, Values] = field(default_factory=dict)
    members: dict[str, None] = field(default_factory=dict)
    subgraphs: dict[str, "_Subgraph"] = field(default_factory=dict)


def read_dot(text: str) -> RawGraph:
    require_few(len(re.findall(r"(?<!-)-[->](?!-)", text)), "edges")
    try:
        strict, kind, _, block = _parse(text).children
    except UnexpectedInput as error:
        found = getattr(error, "token", None) or getattr(error, "char", "")
        what = f"{brief(str(found))} does not belong here" if found else "the graph is not finished"
        raise FileError(
            f"line {max(error.line, 1)}: {what}. Check the brackets, and put quotation marks "
            "round a name that has spaces or signs."
        ) from None
    reader = _Reader(directed=plain(kind) == "digraph", strict=strict is not None)
    reader.block(block, _Subgraph(), {"node": {}, "edge": {}, "graph": {}})
    return reader.finish()


def _parse(text: str) -> Any:
    parser, depth, token = PARSER.parse_interactive(text), 0, None
    for token in parser.iter_parse():
        depth += (token.type == "LBRACE") - (token.type == "RBRACE")
        require_shallow(depth)
    return parser.feed_eof(token)


class _Reader:
    def __init__(self, directed: bool, strict: bool) -> None:
        self.directed, self.strict = directed, strict
        self.raw = RawGraph()
        self.merged: dict[Any, Values] = {}  # edges are one if `strict` or their `key` says so

    def block(self, tree: Any, graph: _Subgraph, outer: dict[str, Values]) -> None:
        """Read the statements between braces."""
        defaults = {kind: outer[kind] | graph.defaults.setdefault(kind, {}) for kind in outer}
        for statement in tree.children:
            if statement.data == "defaults":
                kind = plain(statement.children[0])
                graph.defaults[kind] |= _values(statement.children[1])
                defaults[kind] |= graph.defaults[kind]
                require_few(len(defaults[kind]), "columns or attributes")
            elif statement.data == "chain":
                self.chain(statement, graph, defaults)

    def chain(self, tree: Any, graph: _Subgraph, defaults: dict[str, Values]) -> None:
        *parts, settings = tree.children
        links, values = parts[1::2], _values(settings) if settings else {}
        ends = [self.end(part, graph, {} if links else values, defaults) for part in parts[::2]]
        for link, (tails, heads) in zip(links, pairwise(ends)):
            if (link == "->") != self.directed:
                raise FileError(f"line {link.line}: write -- in a graph, and -> in a digraph.")
            require_few(len(tails) * len(heads), "edges")
            for tail, head in product(tails, heads):
                self.edge(f"line {link.line}", tail, head, defaults["edge"], values)
        graph.members |= {name: None for end in ends for name in end}

    def end(
        self, tree: Any, graph: _Subgraph, values: Values, defaults: dict[str, Values]
    ) -> dict[str, None]:
        if tree.data == "subgraph":
            title, block = tree.children
            inner = graph.subgraphs.setdefault(_text(title), _Subgraph()) if title else _Subgraph()
            self.block(block, inner, defaults)
            return inner.members
        names: dict[str, None] = {}
        for node in tree.children:
            name, line = _text(node.children[0]), node.children[0].children[0].line
            inherited = {} if name in self.raw.nodes else defaults["node"]
            self.raw.add_node(f"line {line}", name, inherited | values)
            names[name] = None
        return names

    def edge(self, place: str, tail: str, head: str, defaults: Values, values: Values) -> None:
        ends = (tail, head) if self.directed else frozenset((tail, head))
        key = ends if self.strict else (ends, values.get("key"))
        if (self.strict or "key" in values) and key in self.merged:
            self.merged[key].update(values)
        else:
            self.merged[key] = defaults | values
            self.raw.add_edge(RawEdge(place, tail, head, self.merged[key]))

    def finish(self) -> RawGraph:
        """Take the arrows as they are drawn, and positions from `pos`."""
        # An invisible edge is there to steer the layout.
        self.raw.edges = [e for e in self.raw.edges if "invis" not in e.values.get("style", "")]
        for edge in self.raw.edges:
            values = edge.values
            arrow = values.get("dir") or ("forward" if self.directed else "none")
            forward = arrow in ("forward", "both") and values.get("arrowhead") != "none"
            back = arrow in ("back", "both") and values.get("arrowtail") != "none"
            edge.point(forward - back)
            # Graphviz writes "" for a value that is left out.
            edge.values = {k: text for k, text in values.items() if text and not LOOKS.fullmatch(k)}
        for name, node in self.raw.nodes.items():
            if "label" in node.values:
                node.values["label"] = node.values["label"].replace("\\N", str(name))
            if pos := node.values.get("pos", "").strip("()[]!"):  # NetworkX keeps the brackets
                node.values.update(zip("xy", pos.replace(",", " ").split()))
        return self.raw


def _values(settings: Any) -> Values:
    pairs = (map(_text, setting.children) for setting in settings.children)
    return {plain(key): re.sub(r"\\[nlr]", " ", value).strip() for key, value in pairs}


def _text(identifier: Any) -> str:
    first = identifier.children[0]
    if first.type == "HTML":
        return html.unescape(re.sub(r"<[^<>]*>", "", first[1:-1])).strip()
    if first.type == "WORD":
        return str(first)
    joined = "".join(part[1:-1] for part in identifier.children)
    joined = re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), joined)
    return joined.replace("\\\n", "").replace('\\"', '"').strip()
