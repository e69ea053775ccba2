"""A graph with positions is a map at any size."""

import networkx as nx
import numpy as np
import pytest

import aisearch as ai
from aisearch.engine.paths.steps import Expand
from aisearch.view.draw import frame_of
from aisearch.view.drawing import theme
from aisearch.view.drawing.figures import figure
from aisearch.view.drawing.shapes import Outline, ungrouped
from aisearch.view.surfaces.floor_plan import FloorPlan
from aisearch.view.surfaces.road_map import ROAD


def town(width, height):
    graph = nx.grid_2d_graph(width, height)
    nx.set_node_attributes(graph, {node: node for node in graph}, "pos")
    return ai.GraphProblem(graph, (3, 4), (width - 2, height - 2))


def strokes(picture, **pen):
    """The points of each stroke in this pen or fill."""
    ((field, color),) = pen.items()
    paths = [
        s.path for s in picture.shapes if isinstance(s, Outline) and getattr(s, field) == color
    ]
    numbers = [[w for w in part.split() if not w.isalpha()] for p in paths for part in p.split("M")]
    return [np.array(each, float).reshape(-1, 2) for each in numbers if each]


def names_at(picture, points):
    places = np.array([name[:2] for name in picture.names])
    return [picture.names[np.abs(places - point).sum(1).argmin()][2] for point in points]


def test_the_map_shows_the_search_spreading():
    problem = town(50, 40)
    run = ai.trace(ai.uniform_cost, problem)
    step = run.milestones()[300]
    picture, expanded = run.frame(step).picture, run.expanded[:301]
    assert isinstance(current := run.steps[step], Expand)
    dark = strokes(picture, stroke=theme.EXPANDED.stroke)
    assert set(names_at(picture, [road[-1] for road in dark])) == set(map(str, expanded))
    (key,) = [key for key in run.frame(step).legend if getattr(key, "name", "") == "frontier"]
    dots = [dot[0] for dot in strokes(picture, stroke=key.fill) if np.ptp(dot, axis=0).max() < 0.1]
    waiting = nx.node_boundary(problem.graph, expanded[:-1]) - {expanded[-1]}
    assert set(names_at(picture, dots)) == set(map(str, waiting))
    (path,) = strokes(picture, stroke=theme.BLUE)
    assert names_at(picture, path) == list(map(str, current.node.path))
    assert names_at(picture, [picture.focus]) == [str(expanded[-1])]


@pytest.mark.parametrize("make", [lambda p: p, lambda p: p.graph, ai.state_space, ai.astar])
def test_draw_shows_every_road_once_and_keeps_the_maps_shape(make):
    problem = town(30, 20)
    picture = frame_of(make(problem)).picture
    streets = strokes(picture, stroke=ROAD)
    assert sum(len(street) - 1 for street in streets) == problem.graph.number_of_edges()
    across, down = np.ptp(np.concatenate(streets), axis=0)
    assert across / down == pytest.approx(29 / 19, 0.01)
    assert "No room for names" in picture.alt


def test_an_endless_plane_is_a_map_of_what_the_search_touches():
    class Plane(ai.Problem):
        initial = (0, 0)
        actions = lambda self, at: [(1, 0), (0, 1), (-1, 0), (0, -1)]
        result = lambda self, at, move: (at[0] + move[0], at[1] + move[1])
        is_goal = lambda self, at: at == (9, 9)
        position = lambda self, at: at

    picture = ai.trace(ai.breadth_first, Plane()).frame(-1).picture
    assert picture.alt.startswith("Map. Only the states that the search touches")
    assert len(strokes(picture, stroke=theme.BLUE)[0]) == 19


def test_a_saved_page_stores_the_roads_once(tmp_path):
    run = ai.trace(ai.uniform_cost, town(50, 40))
    run.save(tmp_path / "a.html", steps=40)
    assert (tmp_path / "a.html").stat().st_size < 5 * len(run.frame(-1).html())


def test_a_figure_shows_the_dots_of_the_frontier():
    picture = ai.trace(ai.uniform_cost, town(20, 10)).frame(60).picture
    dots = [s for s in picture.shapes if getattr(s, "stroke", "") == theme.ORANGE and "Z" in s.path]
    drawn = figure(picture := picture._replace(shapes=dots))
    drawn.canvas.draw()
    pixels = np.asarray(drawn.canvas.buffer_rgba())
    specks = strokes(picture, stroke=theme.ORANGE)
    assert specks and all(
        bytes(pixels[int(y), int(x), :3]).hex() == "e69f00" for (x, y), *_ in specks
    )


@pytest.mark.parametrize("search", [ai.hill_climbing, ai.lrta_star])
def test_climbers_and_agents_walk_on_the_map(search):
    problem = town(30, 20)
    problem.h = lambda at: abs(28 - at[0]) + abs(18 - at[1])
    run = ai.trace(search, problem, limit=200)
    picture = run.frame(-1).picture
    shapes = [shape for shape, *_ in ungrouped(picture.shapes)]
    (trail,) = strokes(picture._replace(shapes=shapes), stroke=theme.BLUE)
    assert len(trail) == len(run.result.path) > 30
    assert names_at(picture, [picture.focus]) == [str(run.result.path[-1])]


def test_each_cell_of_a_long_path_is_placed_once(monkeypatch):
    path = [(x, 0) for x in range(500)]
    floor, placed = FloorPlan(ai.problems.Grid(f"S{'.' * 498}G"), (600, 400)), []
    monkeypatch.setattr(floor, "at", lambda room, *_: placed.append(room) or room)
    floor.picture({}, [path])
    assert placed.count(path[250]) == 1
