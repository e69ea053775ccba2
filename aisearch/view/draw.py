"""`draw`: a still picture of a whole thing."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np

from aisearch.analysis.admissibility import Verdict
from aisearch.analysis.whole_map import Safety
from aisearch.engine.and_or.result import AndOrResult
from aisearch.engine.and_or.solutions import Solutions
from aisearch.engine.games.result import Decision
from aisearch.engine.local.result import LocalResult
from aisearch.engine.online.result import Walk
from aisearch.engine.result import Result
from aisearch.model.and_or import AndOrGraph
from aisearch.model.evaluation import Breakdown
from aisearch.model.game import Game
from aisearch.model.grid import Grid
from aisearch.model.moves import require
from aisearch.model.problem import Problem
from aisearch.model.state_space import LIMIT, first_states, problem_of
from aisearch.model.states import State, written
from aisearch.problems.landscape import Landscape
from aisearch.support.wording import count, number
from aisearch.view.drawing import theme
from aisearch.view.drawing.arrangement import Pair
from aisearch.view.drawing.diagram import Diagram, fullest
from aisearch.view.drawing.glyphs import WIDEST_LABEL, glyph_of
from aisearch.view.drawing.names import short_names
from aisearch.view.drawing.pages import in_rows
from aisearch.view.drawing.shapes import FAINT, INK, Picture, Text, shorten, text_width
from aisearch.view.frames import WIDTH, Frame
from aisearch.view.playable import Playable
from aisearch.view.spaces import (
    MOST_STATES,
    edge_words,
    is_drawable,
    marked,
    parallel_remark,
    positions,
    space_diagram,
    space_to_draw,
)
from aisearch.view.surfaces.choice import MOST_WALKED, whole_world, world_near
from aisearch.view.surfaces.floor_plan import FloorPlan, has_floor, rooms_of
from aisearch.view.surfaces.road_map import MAP_FROM, road_map, whole_map
from aisearch.view.surfaces.space_diagram import SpaceDiagram
from aisearch.view.surfaces.surface import TRAIL

if TYPE_CHECKING:  # a player needs `frame_of`, and loads no Matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

GLIMPSE = 30  # states drawn of a space too large to build
MAP, WORLD = (WIDTH, 536), (WIDTH, 440)
STRIP = 40  # states drawn of a long path
FIRST, BACKGROUND = theme.PLAIN._replace(width=1.8), theme.UNSEEN._replace(stroke="#c3c9d2")
TRAP = theme.PRUNED._replace(name="trap", fill="#e6c3d9", ink=INK)


def draw(thing: Any, ax: "Axes | None" = None) -> "Figure":
    """A figure of a state space, a problem, a result, a game tree or an AND/OR graph."""
    from aisearch.view.drawing.figures import figure

    if frame := frame_of(thing):
        return figure(frame.page(), ax)
    space = thing if isinstance(thing, nx.Graph) else first_states(thing, LIMIT)
    if space.graph.get("complete", True):
        return _layers(space, ax)
    nearest = first_states(thing, GLIMPSE)
    told = f"There are over {len(space):,} states. These are the {len(nearest)} nearest the start."
    return figure(_space(nearest, sentence=told).page(), ax)


def frame_of(thing: Any) -> Frame | None:
    """The thing's picture, or `None` for a space so large that it needs a summary."""
    if isinstance(thing, Frame):
        return thing
    if isinstance(thing, Playable):
        return thing.frame(-1)
    is_graph = isinstance(thing, nx.Graph)
    if is_graph and not thing:
        raise ValueError("The graph has no nodes, so there is nothing to draw.")
    owner = problem_of(thing) if is_graph else getattr(thing, "problem", None)
    kind = thing.graph.get("and_or") if is_graph else thing
    if frame := _family_frame(kind, thing) or _family_frame(owner, thing):
        return frame
    if isinstance(thing, Result):
        return _result(thing)
    if isinstance(thing, Safety):
        return _safety(thing)
    if floor := _floor_plan(owner if is_graph and isinstance(owner, Grid) else thing):
        return _floor(floor)
    if not is_graph:
        require(thing, Problem, Game)
    if streets := road_map(thing, owner, MAP) if is_graph else whole_map(thing, MAP):
        return streets.frame(streets.picture({}), [], f"{_size(streets.graph)}.")
    space, remark = (
        (thing, parallel_remark(thing)) if is_graph else space_to_draw(thing, MOST_STATES)
    )
    return _space(space, remark=remark) if is_drawable(space) else None


def _family_frame(kind: Any, thing: Any) -> Frame | None:
    """The picture of `thing` by the family that knows this kind, if there is one and it can."""
    frame: Callable[[Any], Frame | None]
    match kind:
        case Game() | Decision() | Breakdown():
            from aisearch.view.games.draw import frame
        case AndOrGraph() | AndOrResult() | Solutions():
            from aisearch.view.and_or.draw import frame
        case Landscape() | LocalResult():
            from aisearch.view.local.scenes import frame
        case Verdict():
            from aisearch.view.audit import frame
        case _:
            return None
    return frame(thing)


def _space(
    space: nx.DiGraph,
    path: Sequence[State] = (),
    sentence: str = "",
    remark: str = "",
    keys: Sequence[theme.Look] = (),
) -> Frame:
    shown, labelled, edge_looks = space, None, {}
    firsts = list(nx.bfs_edges(space, next(iter(space))))
    if _is_tangled(space) and path:
        labelled, edge_looks = list(pairwise(path)), dict.fromkeys(space.edges, BACKGROUND)
        remark += " Only the edges of the path are labelled."
    elif _is_tangled(space) and len(space) > 40 and not positions(space):
        shown = nx.create_empty_copy(space)
        shown.add_edges_from((a, b, space[a][b]) for a, b in firsts)
        remark += " Only the edge by which each state is first reached is drawn."
    elif _is_tangled(space):
        labelled = firsts
        edge_looks = dict.fromkeys(space.edges, BACKGROUND) | dict.fromkeys(firsts, FIRST)
        remark += " Only the edge by which each state is first reached is dark and labelled."
    surface, size = SpaceDiagram(space, _roomy_diagram(shown, labelled)), _size(space)
    surface.remark = f"{remark.strip()} {surface.remark}".strip()
    if space.is_directed() and any(not edge.arrow for edge in surface.diagram.edges.values()):
        size += " (a line with no arrow is one each way)"
    picture = surface.picture({}, [path], edges=edge_looks)
    return surface.frame(picture, keys, sentence or f"{size}.")


def _size(space: nx.Graph) -> str:
    return f"{count(len(space), 'state')} and {count(space.number_of_edges(), 'edge')}"


def _is_tangled(space: nx.DiGraph) -> bool:
    """Whether the space has so many actions that only some should stand out."""
    is_dense = len(space) > 8 and space.to_undirected(as_view=True).size() > 2.2 * len(space)
    return is_dense and problem_of(space) is not None and edge_words(space) == "actions"


def _roomy_diagram(space: nx.DiGraph, labelled: Collection[Pair] | None) -> Diagram:
    """The diagram on the smallest page that shows all there is to show."""
    load = max(len(space), space.to_undirected(as_view=True).size() / 1.3)
    heights = [h for h, most in ((300, 6), (460, 25), (530, 35), (640, 60)) if load <= most] + [900]
    if places := positions(space):
        across, down = np.ptp(np.array(list(places.values()), float), axis=0)
        heights = [900] if down > across and len(space) > 25 else heights
    pages = [(640 if height == 300 else WIDTH, height) for height in heights]
    return fullest(space_diagram(space, page, labelled=labelled) for page in pages)


def _result(result: Result) -> Frame:
    problem, path, is_walk = result.problem, result.path, isinstance(result, Walk)
    assert problem is not None
    sentence = result.say(lambda state: glyph_of(problem, state).label)
    keys = [TRAIL if is_walk else theme.PATH] if path else []
    if plan := _floor_plan(problem, path) or whole_map(problem, MAP):
        return plan.frame(plan.picture({}, [path]), keys, sentence)
    space, remark = space_to_draw(problem, MOST_WALKED if is_walk else MAP_FROM)
    if is_drawable(space):
        return _space(space, path, sentence, remark, keys)
    return _strip(result, problem, sentence)


def _floor_plan(problem: Any, states: Collection[State] = ()) -> FloorPlan | None:
    """The problem's floor on a page that suits it, if it has one that holds these states."""
    if isinstance(problem, Grid) and problem.initial in problem.costs:
        width, height = (44 * (cells + 1) for cells in (problem.width, problem.height))
        return FloorPlan(problem, (min(max(width, 560), WIDTH), min(height, 480)))
    if not has_floor(problem, states):
        return None
    return FloorPlan(problem, (640, 300) if len(rooms_of(problem)) < 100 else WORLD)


def _floor(floor: FloorPlan) -> Frame:
    sentence, notes = "", {}
    if isinstance(floor.problem, Grid):
        sentence = f"A grid of {floor.across} by {floor.down} cells."
    elif floor.down == 1 and floor.cell >= 20:
        sentence = "Each cell shows its h."
        notes = {room: number(floor.problem.h(room)) for room in floor.rooms}
    return floor.frame(floor.picture({}, notes=notes), [], sentence)


def _safety(safety: Safety) -> Frame:
    """The world with its trap, or else the part around one way into that."""
    problem, states, sentence = problem_of(safety.space), list(safety.space), repr(safety)
    world = _floor_plan(problem, states) or whole_world(problem, states, WORLD)
    if world is None:
        outside, _, inside = safety.doors[0] if safety.doors else (problem.initial,) * 3
        world = world_near(problem, [outside, inside], WORLD)
        sentence += f" Of {len(states):,} states, only {len(world.space)} are drawn."
    keys = [TRAP] if safety.trap else []
    if not (isinstance(world, SpaceDiagram) and safety.trap):
        return world.frame(world.picture({TRAP: safety.trap}), keys, sentence)
    door = theme.CURRENT._replace(name="move into the trap")
    doors = {(outside, inside): door for outside, _, inside in safety.doors}
    picture = world.picture({TRAP: safety.trap, theme.DEAD: world.dead}, edges=doors)
    return world.frame(picture, [*keys, door] if doors else keys, sentence)


def _strip(result: Result, problem: Problem, sentence: str) -> Frame:
    """A path as a comic strip: each state, over the action that led to it."""
    states = dict(enumerate(result.path or [problem.initial]))
    if len(states) > STRIP:
        sentence += f" Shown are the first and the last {STRIP // 2} states."
        states = {n: s for n, s in states.items() if min(n, len(states) - 1 - n) < STRIP // 2}
    glyphs = {n: glyph_of(problem, state) for n, state in states.items()}
    names = short_names((glyph.label for glyph in glyphs.values()), WIDEST_LABEL)[0]

    def cell(n: int, scale: float) -> Picture:
        goal = bool(problem.is_goal(states[n]))
        glyph = glyphs[n]._replace(label=names[glyphs[n].label], start=n == 0, goal=goal)
        caption = shorten(
            f"{number(n)}: {written(result.actions[n - 1])}" if n else "start", 166, 12
        )
        width, height = glyph.size(scale)
        width, height = max(width + 22, text_width(caption, 12) + 12), height + 36
        shapes = glyph.shapes(width / 2, height / 2 - 6, theme.PLAIN, scale)
        return Picture(width, height, [*shapes, Text(width / 2, height - 10, caption, 12, FAINT)])

    for scale in (1.15, 1.0):  # smaller, if it would otherwise be taller than a screen
        strip = in_rows([cell(n, scale) for n in states], WIDTH, "The path.")
        if strip.height <= 540:
            break
    return Frame(strip, sentence, legend=["start", "goal"])


def _layers(space: nx.DiGraph, ax: "Axes | None") -> "Figure":
    """A large space as the number of states at each distance from the start."""
    from aisearch.view.plot import plot

    start = next(iter(marked(space, "initial") or space))
    depths = nx.single_source_shortest_path_length(space, start)
    goals = [depths[state] for state in depths if space.nodes[state].get("goal")]
    title = (
        f"{len(space):,} states and {space.number_of_edges():,} edges: too many to draw, so they "
        "are counted by depth."
    ) + (f"\nThe nearest goal is at depth {min(goals):,}." if goals and min(goals) else "")
    layers = Counter(depths.values())
    kind = "bar" if len(layers) <= 200 else "line"
    x = "fewest moves from the start"
    return plot({"states": layers}, x=x, y="states", title=title, kind=kind, ax=ax)
