"""One moment of a search, drawn on a diagram."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import takewhile

from aisearch.engine.paths.node import Node, Raised
from aisearch.model.states import State
from aisearch.support.wording import number
from aisearch.view.drawing import theme
from aisearch.view.drawing.arrangement import Key, Pair
from aisearch.view.drawing.diagram import Diagram
from aisearch.view.drawing.glyphs import board_shapes, board_size, glyph_of
from aisearch.view.drawing.pages import above_footnote, with_footnote
from aisearch.view.drawing.shapes import FAINT, Shape, Size, Text
from aisearch.view.frames import Frame
from aisearch.view.moments import ancestry, known_values
from aisearch.view.paths.replay import CUT, FORGOTTEN, SKIPPED, Moment, Replay

LEFT_OUT = "Skipped children are left out."


class SearchDiagram:
    """A diagram over a footnote, beside a close-up if it has no room for boards.

    In a tree, `slot` gives each node's key in the diagram; in a space, its state does. A whole
    space shows the states that are still `ahead` of the search too, with these notes.
    """

    def __init__(
        self,
        replay: Replay,
        size: Size,
        caption: str,
        fit: Callable[[Size], Diagram],
        slot: Callable[[Node], Key] | None = None,
        ahead: Mapping[State, str] | None = None,
        inset: float = 0,
        labels: str = "actions",
    ) -> None:
        self.replay, self.caption, self.labels, self.ahead = replay, caption, labels, ahead
        self.is_tree, self.key = slot is not None, slot or (lambda node: node.state)
        self.size = width, height = above_footnote(size, caption)
        can_inset = width > 500 and glyph_of(replay.problem, replay.problem.initial).board
        self.inset = inset if can_inset else 0
        self.diagram = fit((width - self.inset, height))
        if can_inset and not inset and self.diagram.detail != "board":
            narrower = fit((width - 170, height))
            if narrower.detail == self.diagram.detail:
                self.inset, self.diagram = 170, narrower

    def __call__(self, moment: Moment) -> Frame:
        replay, diagram, key, whole = self.replay, self.diagram, self.key, self.ahead is not None
        looks: dict[Key, theme.Look] = {}
        edges: dict[Pair, theme.Look] = {}
        noted: dict[Key, Node] = {}

        def show(node: Node, look: theme.Look | None, edge_look: theme.Look | None) -> None:
            if look:
                looks[key(node)], noted[key(node)] = look, node
            if node.parent and edge_look:
                pair = (key(node.parent), key(node))
                is_reversed = node in replay.backward and not self.is_tree
                edges[pair[::-1] if is_reversed else pair] = edge_look

        for look, indices in replay.by_look(moment, skipped=not whole).items():
            edge_look = theme.UNSEEN if look == SKIPPED and not self.is_tree else theme.PLAIN
            for index in indices:
                show(replay.nodes[index], look, edge_look)
        for index in moment.waiting[::-1]:  # a state that waits twice has its first node's values
            noted[key(replay.nodes[index])] = replay.nodes[index]
        for end in moment.ends:
            for node in takewhile(lambda node: key(node) in diagram.at, ancestry(end)):
                show(node, theme.PATH, theme.PATH)
        if moment.current:
            show(moment.current, theme.CURRENT, None)
        if moment.child:
            show(moment.child, None, theme.CURRENT)

        notes = {**(self.ahead or {}), **{place: note(replay, n) for place, n in noted.items()}}
        shown, shown_edges = (None, None) if whole else (looks, edges)
        shapes = diagram.shapes(
            looks, edges, default=theme.UNSEEN, notes=notes, shown=shown, shown_edges=shown_edges
        )
        alt = "Search tree." if self.is_tree else "State space."
        shapes += self._close_up(moment.focus)
        picture = diagram.picture(shapes, alt, key(moment.focus), shown)
        picture = picture._replace(width=self.size[0])
        return Frame(with_footnote(picture, self.caption, self._remarks), legend=self._legend)

    @cached_property
    def _remarks(self) -> str:
        values = "/".join(name for name in self.replay.ranking.shown if name != "depth")
        return self.diagram.remarks(values, self.labels)

    @cached_property
    def _legend(self) -> list[theme.Key]:
        looks = self.replay.looks_used()
        if self.is_tree and self.caption != LEFT_OUT and self.replay.has_skipped:
            alike = [look for look in (CUT, FORGOTTEN) if look in looks]
            name = " or ".join(look.name for look in (SKIPPED, *alike))
            looks = [*(look for look in looks if look not in alike), SKIPPED._replace(name=name)]
        if theme.DEAD not in looks and any(glyph.dead for glyph in self.diagram.glyphs.values()):
            looks.append(theme.DEAD)
        return ["start", "goal", *theme.used({theme.UNSEEN: self.ahead is not None}), *looks]

    def _close_up(self, node: Node) -> list[Shape]:
        if not self.inset or not (board := glyph_of(self.replay.problem, node.state).board):
            return []
        x, y = self.size[0] - self.inset / 2, self.size[1] / 2
        scale = min((self.inset - 16) / max(board_size(board)), 3.2)
        above = y - board_size(board)[1] * scale / 2 - 12
        return [Text(x, above, "close-up", 12, FAINT), *board_shapes(board, x, y, scale)]


def note(replay: Replay, node: Node) -> str:
    """The node's values, as `g=140` or `140+253=393`. Depth is plain from the picture."""
    ranking = replay.ranking_of(node)
    known = ("g",) if node in replay.unrated else ("g", "h", "f", "priority")
    shown = {name: ranking.written(name, node) for name in ranking.shown if name in known}
    if node in replay.backward:
        return f"{number(node.g)} to go"
    if isinstance(node, Raised):
        return f"f={number(node.g + node.h)}→{shown['f']}"
    if shown.keys() == {"g", "h", "f"}:
        times = "" if ranking.weight == 1 else f"{number(ranking.weight)}×"
        return "{g}+{times}{h}={f}".format(times=times, **shown)
    return " ".join(f"{name}={value}" for name, value in shown.items())


def widest_notes(replay: Replay, nodes: list[Node], key: Callable[[Node], Key]) -> dict[Key, str]:
    """For each place in a picture, the note that needs the most room."""
    notes: dict[Key, str] = {}
    for node in nodes if replay.ranking.shown != ("depth",) else ():
        notes[key(node)] = max(notes.get(key(node), ""), note(replay, node), key=len)
    return notes


def estimates(replay: Replay, states: Iterable[State]) -> dict[State, str]:
    """Each state's h, so that a reader can work out the next step before it is shown."""
    values = known_values(replay.h, states) if replay.h else {}
    return {state: f"h={number(h)}" for state, h in values.items()}
