"""The picture of a local search: its state on the landscape, and the history of its climb."""

from collections.abc import Iterable
from numbers import Real

import numpy as np

from aisearch.engine.local.steps import VALUE
from aisearch.model.grid import Grid
from aisearch.model.states import State
from aisearch.support.wording import number
from aisearch.view.drawing import theme
from aisearch.view.drawing.axes import Axes
from aisearch.view.drawing.glyphs import board_shapes, board_size, glyph_of
from aisearch.view.drawing.shapes import FAINT, Outline, Picture, Shape, Size, Text, ellipse, line
from aisearch.view.frames import Frame
from aisearch.view.local.replay import LocalMoment, LocalReplay
from aisearch.view.moments import Painter, known_values
from aisearch.view.spaces import space_diagram
from aisearch.view.surfaces.choice import plan_of, whole_space
from aisearch.view.surfaces.space_diagram import SpaceDiagram
from aisearch.view.surfaces.surface import Notes, Surface

NEIGHBOUR = theme.FRONTIER._replace(name="neighbour")
TRAIL = theme.PATH._replace(name="recent moves")
BEST = theme.Look("best so far", "", theme.PURPLE, 2.4)
BEST_MOVE = theme.Look("best move", NEIGHBOUR.fill, NEIGHBOUR.fill)
GROUND = theme.Look("ground", "#e9ecef", "#4a515b", 1.5)
KEYS = [theme.CURRENT, NEIGHBOUR, TRAIL]
MOST_PLACES, MOST_NAMED = 2000, 40  # states drawn as a landscape, and as a diagram
MOST_POINTS = 600  # of a history: about one for each pixel


def space_picture(replay: LocalReplay, size: Size) -> Painter:
    """A plan, a range of hills or a diagram if the space is small; or else the current state."""
    problem, scale, states = replay.problem, replay.scale, [node.state for node in replay.nodes]
    is_numeric = scale == VALUE and isinstance(problem.initial, Real)
    if not is_numeric and (plan := plan_of(problem, states, size)):
        ratings = _ratings(replay, plan.states_with_room())
        digits = 1 if isinstance(problem, Grid) else 3  # a grid's are often square roots
        return _climb_on(plan, {state: number(round(ratings[state], digits)) for state in ratings})
    if not (space := whole_space(problem, states, MOST_PLACES if is_numeric else MOST_NAMED)):
        return _state_picture(replay, size)
    ratings = _ratings(replay, space)
    if is_numeric and all(isinstance(state, Real) for state in space):
        return _hills_picture(replay, size, ratings)
    notes = {state: f"{scale.name}={number(rating)}" for state, rating in ratings.items()}
    return _climb_on(SpaceDiagram(space, space_diagram(space, size, notes), scale.name), notes)


def _climb_on(surface: Surface, notes: Notes) -> Painter:
    def paint(moment: LocalMoment) -> Frame:
        looks = {NEIGHBOUR: [node.state for node in moment.seen]}
        return surface.frame(surface.picture(looks, [moment.trail], moment.node.state, notes), KEYS)

    return paint


def history_picture(replay: LocalReplay, size: Size) -> Painter:
    """The search's rating after each step so far."""
    ratings = np.array([replay.scale.of(node) for node in replay.nodes], float)
    axes = Axes(size, [0, len(ratings) - 1], np.unique(ratings), "step", _better(replay))
    restarts = [at for at, outcome in enumerate(replay.outcomes) if outcome == "restarted"]
    stride = len(ratings) // MOST_POINTS + 1
    points = [axes.at(step, ratings[step]) for step in range(0, len(ratings), stride)]
    rules = [(at, axes.at(at, 0)[0]) for at in restarts[:: len(restarts) // 60 + 1]]
    restart = theme.PRUNED._replace(name="restart", fill="")

    def paint(moment: LocalMoment) -> Frame:
        here = axes.at(moment.number, ratings[moment.number])
        shapes = [*axes.shapes]
        for x in (x for at, x in rules if at <= moment.number):
            shapes.append(restart.outline(line([(x, axes.top), (x, axes.bottom)])))
        so_far = line([*points[: moment.number // stride + 1], here])
        shapes += [Outline(so_far, "", theme.BLUE, 1.6), theme.CURRENT.outline(ellipse(*here, 4))]
        picture = Picture(*size, shapes, f"The {replay.scale.name} after each step.")
        return Frame(picture, legend=[theme.CURRENT, *theme.used({restart: restarts})])

    return paint


def _hills_picture(replay: LocalReplay, size: Size, heights: dict[State, float]) -> Painter:
    axes = Axes(size, heights, heights.values(), "state", _better(replay))
    at = {state: axes.at(state, heights[state]) for state in sorted(heights)}
    ridge = list(at.values())
    feet = [(ridge[-1][0], axes.bottom), (ridge[0][0], axes.bottom)]
    ground = [*axes.shapes, GROUND.outline(line(ridge + feet, closed=True))]
    if len(at) <= 100:
        ground.append(theme.PLAIN.outline(" ".join(ellipse(*point, 3) for point in ridge)))

    def paint(moment: LocalMoment) -> Frame:
        trail = line(at[state] for state in moment.trail[-MOST_POINTS:])
        shapes = [*ground, Outline(trail, "", theme.BLUE, 4)]
        shapes += [NEIGHBOUR.outline(ellipse(*at[node.state], 7)) for node in moment.seen]
        shapes.append(theme.CURRENT.outline(ellipse(*at[moment.node.state], 7)))
        shapes.append(BEST.outline(ellipse(*at[moment.best.state], 12)))
        return Frame(Picture(*size, shapes, "The landscape."), legend=[*KEYS, BEST])

    return paint


def _state_picture(replay: LocalReplay, size: Size) -> Painter:
    """The current state as a board, over the history."""
    if not glyph_of(replay.problem, replay.problem.initial).board:
        return history_picture(replay, size)
    above = 0.64 * size[1]
    history = history_picture(replay, (size[0], size[1] - above))
    rates_squares = hasattr(replay.problem, "picture_of_moves")

    def paint(moment: LocalMoment) -> Frame:
        state, shapes = moment.node.state, list[Shape]()
        board = glyph_of(replay.problem, state).board
        rated = {n.action: replay.scale.of(n) for n in moment.seen if n.parent is moment.node}
        if rated and rates_squares:
            best = replay.scale.of(min(moment.seen, key=lambda node: node.h))
            board = replay.problem.picture_of_moves(state, rated, best)
            caption = f"Each number is {replay.scale.name} if that column's queen moves there."
            shapes.append(Text(size[0] / 2, above - 8, caption, min(12, size[0] / 30), FAINT))
        if board:
            width, height = board_size(board)
            scale = min((size[0] - 20) / width, (above - 24) / height, 4)
            shapes += board_shapes(board, size[0] / 2, above / 2 - 8, scale)
        chart = history(moment)
        picture = Picture(*size, [*shapes, chart.picture.at(0, above)], "The current state.")
        return Frame(picture, legend=[*chart.legend, *theme.used({BEST_MOVE: rates_squares})])

    return paint


def _ratings(replay: LocalReplay, states: Iterable[State]) -> dict[State, float]:
    return {state: replay.scale.sign * h for state, h in known_values(replay.h, states).items()}


def _better(replay: LocalReplay) -> str:
    return f"{replay.scale.name} ({'higher' if replay.scale == VALUE else 'lower'} is better)"
