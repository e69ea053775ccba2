"""The picture of a search: on the whole space if that is small, else on the part it touched."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from aisearch.engine.paths.node import Node
from aisearch.model.grid import Grid
from aisearch.model.states import State, written
from aisearch.support.wording import number
from aisearch.view import spaces
from aisearch.view.drawing import theme
from aisearch.view.drawing.arrangement import Edge, Key
from aisearch.view.drawing.diagram import Diagram
from aisearch.view.drawing.glyphs import board_size, glyph_of
from aisearch.view.drawing.pages import LINE
from aisearch.view.drawing.shapes import Outline, Shape, Size
from aisearch.view.frames import Frame
from aisearch.view.moments import Painter
from aisearch.view.paths.diagram import LEFT_OUT, SearchDiagram, estimates, widest_notes
from aisearch.view.paths.replay import Moment, Replay
from aisearch.view.spaces import MOST_STATES
from aisearch.view.surfaces.floor_plan import FloorPlan
from aisearch.view.surfaces.road_map import MOST_SURVEYED, RoadMap, road_map, whole_map

MOST_WHOLE = 250  # states
DEEPEST = 40  # levels of dots
NEAR = 9  # children drawn around one node
BULKY = 80  # pixels: a board so large fits only some steps, and the close-up has it anyway
SAMPLED = 5000  # steps of each compared run, from which the room for notes is worked out
NEARBY = "Too many to draw: this is the current node, its parent and its children."
TOUCHED = "Only the states that the search touches are drawn."


def space_picture(replay: Replay, size: Size) -> Painter:
    """The state space."""
    problem = replay.problem
    if isinstance(problem, Grid):
        return _grid_picture(replay, FloorPlan(problem, size))
    behind = [node.state for node in replay.backward]  # perhaps where the start does not lead
    if streets := whole_map(problem, size, behind):
        return _map_picture(replay, streets)
    space, caption = spaces.space_to_draw(problem, MOST_WHOLE)
    if not (spaces.is_drawable(space) and all(state in space for state in behind)):
        return _touched_picture(replay, size)
    # Compared runs keep room for each other's notes, so that all get the same layout.
    runs = [Replay(replace(run, steps=run.steps[:SAMPLED])) for run in replay.compared]
    notes: dict[State, str] = {}
    for run in runs or [replay]:
        own = estimates(run, space) | widest_notes(run, run.nodes, _state)
        notes |= {state: max(note, notes.get(state, ""), key=len) for state, note in own.items()}
    fit, labels = partial(spaces.space_diagram, space, notes=notes), spaces.edge_words(space)
    return SearchDiagram(
        replay, size, caption.strip(), fit, ahead=estimates(replay, space), labels=labels
    )


def _grid_picture(replay: Replay, floor: FloorPlan) -> Painter:
    """Each cell on the frontier has the value by which it waits, if there is room."""
    squares, keys = np.array([node.state for node in replay.nodes]), replay.looks_used()
    has_notes = floor.states_with_room() and replay.ranking.shown != ("depth",)
    value = partial(replay.ranking.value, replay.ranking.shown[-1])

    def paint(moment: Moment) -> Frame:
        looks: dict[theme.Look, Any] = {k: squares[n] for k, n in replay.by_look(moment).items()}
        if not floor.is_coarse:  # outline each cell once, however many nodes it has had
            looks = {look: np.unique(cells, axis=0) for look, cells in looks.items()}
        noted = [replay.nodes[index] for index in moment.waiting[::-1]] if has_notes else []
        notes = {node.state: number(round(value(node), 1)) for node in noted}
        return floor.frame(floor.picture(looks, moment.paths, moment.state, notes), keys)

    return paint


def _map_picture(replay: Replay, streets: RoadMap) -> Painter:
    """The road to each expanded state is dark, and the frontier is a ring of dots around them."""
    places = streets.numbers(node.state for node in replay.nodes)
    parents = streets.numbers((node.parent or node).state for node in replay.nodes)
    roads: dict[tuple[int, int], int] = {}  # numbered in the order of their first use
    road_to = np.array([roads.setdefault(ends, len(roads)) for ends in zip(parents, places)])
    strokes = streets.strokes(roads)
    dark = {look: theme.solid(look, look.stroke) for look in (theme.EXPANDED, theme.DEAD)}
    keys = [dark.get(look, look) for look in replay.looks_used()]

    def paint(moment: Moment) -> Frame:
        lines, dots = list[Shape](), list[Shape]()
        for look, nodes in replay.by_look(moment).items():
            color = streets.as_drawn(dark.get(look, look)).fill
            if look != theme.PATH:  # a stack, which is drawn as the path that it is
                lines += streets.lines(strokes, road_to[nodes], color)
                dots += streets.dots(places[nodes], color) if look != theme.EXPANDED else []
        if moment.child:
            road = strokes[road_to[replay.index[moment.child]]]
            dots.append(Outline(road, "", theme.VERMILION, 2.4))
        picture = streets.picture({}, moment.paths, moment.state, shapes=lines + dots)
        return streets.frame(picture, keys)

    return paint


def _touched_picture(replay: Replay, size: Size) -> Painter:
    """The part of the state space that the search generated."""
    problem, states = replay.problem, dict.fromkeys(map(_state, replay.nodes))
    if len(states) > (MOST_SURVEYED if spaces.has_positions(problem) else MOST_STATES):
        return nearby_picture(replay, size)
    moves = (
        (n.state, n.action, n.parent.state)
        if n in replay.backward
        else (n.parent.state, n.action, n.state)
        for n in replay.nodes
        if n.parent
    )
    space = spaces.part_of_space(problem, states, moves)
    if streets := road_map(space, problem, size, TOUCHED):
        return _map_picture(replay, streets)
    if len(space) > MOST_STATES:
        return nearby_picture(replay, size)
    fit = partial(spaces.space_diagram, space, notes=widest_notes(replay, replay.nodes, _state))
    return _unless_a_smear(
        SearchDiagram(replay, size, TOUCHED, fit, labels=spaces.edge_words(space)), size
    )


def tree_picture(replay: Replay, size: Size) -> Painter:
    """The search tree. The rounds of an iterative search grow in the same places."""
    slots: dict[Node, int] = {}
    firsts: dict[Hashable, Node] = {}
    for node in replay.nodes:
        place = (slots[node.parent] if node.parent else node in replay.backward, node.depth)
        first = firsts.setdefault((place, node.state, written(node.action)), node)
        slots[node] = replay.index[first]
        if len(firsts) > 3 * MOST_STATES:
            return nearby_picture(replay, size)
    kept = {slots[n] for i, n in enumerate(replay.nodes) if replay.made[i] != replay.left[i]}
    kept |= {slots[node] for end in replay.solution for node in end.lineage()}
    if len(kept) > MOST_STATES:
        return nearby_picture(replay, size)
    slot, nodes = slots.__getitem__, list(firsts.values())
    if len(nodes) <= MOST_STATES:
        page = SearchDiagram(replay, size, "", _tree(replay, nodes, slot), slot)
        is_cramped = page.diagram.detail == "dot" or (page.diagram.scale < 0.9 and len(nodes) > 50)
        if not is_cramped or len(kept) == len(nodes):
            return _unless_a_smear(page, size)
    fit = _tree(replay, [node for node in nodes if slots[node] in kept], slot)
    return _unless_a_smear(SearchDiagram(replay, size, LEFT_OUT, fit, slot), size)


def _unless_a_smear(page: SearchDiagram, size: Size) -> Painter:
    """The page, unless its nodes are dots on more levels than it can keep apart."""
    is_smear = page.diagram.detail == "dot" and any(n.depth > DEEPEST for n in page.replay.nodes)
    return nearby_picture(page.replay, size) if is_smear else page


def nearby_picture(replay: Replay, size: Size) -> Painter:
    """The current node between its parent and its children."""
    children: dict[Node | None, list[Node]] = {}
    for node in replay.nodes:
        children.setdefault(node.parent, []).append(node)
    board = glyph_of(replay.problem, replay.problem.initial).board
    boards = not (board and size[0] > 500 and max(board_size(board)) > BULKY)

    @lru_cache(maxsize=4)
    def page(centre: Node, batch: int) -> SearchDiagram:
        below = children.get(centre, [])[batch * NEAR :][:NEAR]
        nodes = [centre.parent, centre, *below] if centre.parent else [centre, *below]
        slot = replay.index.__getitem__
        fit = _tree(replay, nodes, slot, boards)
        return SearchDiagram(replay, size, NEARBY, fit, slot, inset=190 if boards else 230)

    def paint(moment: Moment) -> Frame:
        batch = children[moment.focus].index(moment.child) // NEAR if moment.child else 0
        drawn = page(moment.focus, batch)
        near = np.array(drawn.diagram.keys)
        untried = np.intersect1d(near, moment.untried)
        near = near[replay.came[near] <= moment.number]
        gone = replay.left[near] <= moment.number
        frame = drawn(moment._replace(waiting=near[~gone], done=near[gone], untried=untried))
        # The footnote changes with the node, and the page must not.
        return frame._replace(picture=frame.picture._replace(height=size[1] + 2 * LINE))

    return paint


def _state(node: Node) -> State:
    return node.state


def _tree(
    replay: Replay, nodes: list[Node], key: Callable[[Node], Key], boards: bool = True
) -> Callable[[Size], Diagram]:
    problem, notes, glyphs = replay.problem, widest_notes(replay, nodes, key), {}
    for node in nodes:
        glyph = glyph_of(problem, node.state)
        glyphs[key(node)] = glyph._replace(
            board=glyph.board if boards else None,
            start=not node.parent and node not in replay.backward,
            goal=bool(problem.is_goal(node.state)),
            dead=bool(problem.is_dead(node.state)),
            note=notes.get(key(node), ""),
        )
    is_graph = hasattr(problem, "graph")
    edges = [
        Edge(key(node.parent), key(node), "" if is_graph else written(node.action), arrow=False)
        for node in nodes
        if node.parent and key(node.parent) in glyphs
    ]
    return lambda size: Diagram(glyphs, edges, size, tree=True, may_shorten=True)
