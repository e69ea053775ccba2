"""The picture that goes with each kind of question, and whether it tells the whole problem."""

from copy import copy
from itertools import pairwise
from typing import Any

from aisearch.homework.questions.and_or import AndOrQuestion, AoStar, ConditionalPlan
from aisearch.homework.questions.answers import exact
from aisearch.homework.questions.graphs import GraphQuestion
from aisearch.homework.questions.question import Question
from aisearch.homework.questions.trees import AlphaBeta, TreeQuestion
from aisearch.model.game import CHANCE
from aisearch.view.draw import frame_of
from aisearch.view.drawing import theme
from aisearch.view.drawing.diagram import fullest
from aisearch.view.drawing.shapes import Picture, texts
from aisearch.view.frames import Frame
from aisearch.view.spaces import space_diagram
from aisearch.view.trace import Trace

PAGES = (620, 310), (700, 440), (820, 520), (900, 760)


def illustration(question: Question, solved: bool) -> tuple[Picture, bool]:
    """The picture for the blank paper or the key, and whether it needs no `data` under it."""
    if isinstance(question, GraphQuestion):
        return _graph(question, solved)
    if isinstance(question, TreeQuestion):
        return _tree(question, solved)
    assert isinstance(question, AndOrQuestion)
    return _and_or(question, solved)


def _graph(question: GraphQuestion, solved: bool) -> tuple[Picture, bool]:
    notes = {state: f"h={exact(h)}" for state, h in question.estimates().items()}
    pages = PAGES[1:] if len(question.states) > 12 else PAGES
    diagram = fullest(space_diagram(question.space, page, notes) for page in pages)
    route = question.route if solved else ()
    looks = dict.fromkeys(question.dead, theme.DEAD) | dict.fromkeys(route, theme.PATH)
    shapes = diagram.shapes(looks, dict.fromkeys(pairwise(route), theme.PATH))
    legend: list[theme.Key] = ["start", "goal", *dict.fromkeys(looks.values())]
    picture = _still(Frame(Picture(*diagram.size, shapes), legend=legend))
    costs = [exact(cost) for _, _, cost, _ in question.edges() if question.has_costs]
    needed = {*question.names.labels.values(), *notes.values(), *costs}
    return picture, diagram.all_labels_fit and diagram.is_legible and needed <= set(texts(shapes))


def _tree(question: TreeQuestion, solved: bool) -> tuple[Picture, bool]:
    tree = question.problem
    picture = _still(tree)
    outcomes = [node for node in question.nodes[:-1] if tree.to_move(node[:-1]) == CHANCE]
    chances = [exact(tree.probability(node[:-1], node[-1])) for node in outcomes]
    values = [exact(tree.utility(leaf)) for leaf in question.leaves]
    needed = {*chances, *values, *map(tree.name, question.leaves)} - {""}
    suffices = needed <= set(texts(picture.shapes))
    if solved and isinstance(question, AlphaBeta):
        picture = _still(Trace(**vars(question.run)).frame(-1, "ranges"))
    return picture, suffices


def _and_or(question: AndOrQuestion, solved: bool) -> tuple[Picture, bool]:
    graph = copy(question.graph)
    graph.has_estimates &= question.needs_h  # an h that the answer does not depend on would mislead
    if isinstance(question, ConditionalPlan):  # its states are boards, but are typed by name
        return _still(question.best if solved else graph), False
    picture = _still(graph)
    ways = [way for ways in question.ways.values() for way in ways]
    costs = [cost for way in ways for cost in way.edge_costs if cost != 1]
    costs += [w.weight for w in ways if not w.edge_costs and w.weight != len(w.members)]
    notes = [f"h={exact(h)}" for h in question.estimates().values()]
    needed = {*question.names.labels.values(), *map(exact, costs), *notes}
    shown = {form for text in texts(picture.shapes) for form in (text, text.removeprefix("cost "))}
    goes_by_listing = isinstance(question, AoStar) and (question.has_ties or not question.is_sorted)
    return picture, needed <= shown and all(way.members for way in ways) and not goes_by_listing


def _still(thing: Any) -> Picture:
    """The thing's picture over its legend, without a sentence, panels or code."""
    frame = frame_of(thing)
    assert frame
    return Frame(frame.picture, legend=frame.legend).parts()[0]
