"""The view of strategies, plans and proofs."""

import sys
from functools import lru_cache
from itertools import chain, groupby

from aisearch.engine.and_or.solutions import Solutions
from aisearch.engine.and_or.steps import AndOrStart, ExpandTip, Mark
from aisearch.engine.recording import Recording
from aisearch.logic.result import ProofResult
from aisearch.logic.steps import AskGoal
from aisearch.logic.terms import write
from aisearch.model.labels import Connector
from aisearch.model.states import State
from aisearch.view.and_or.fitting import Fitting
from aisearch.view.and_or.panels import working
from aisearch.view.and_or.picture import GraphDrawing, Paint
from aisearch.view.and_or.replay import LABELLED, SOLUTION, AndOrReplay, ProofReplay, final_paint
from aisearch.view.drawing import theme
from aisearch.view.drawing.pages import LINE
from aisearch.view.drawing.shapes import Size
from aisearch.view.family import Family
from aisearch.view.frames import PICTURE_SIZE, WIDTH, Frame, Scene, Views
from aisearch.view.quiz import MultipleChoice, Quiz, multiple_choice
from aisearch.view.table import Table

FOOTNOTE = 2 * LINE


def scenes(trace: Recording, size: Size) -> Views:
    page = (size[0], size[1] - FOOTNOTE)
    wide = (WIDTH, page[1])  # with no room for the panel
    views = {"graph": lambda: _scene(trace, [page, wide] if size == PICTURE_SIZE else [page])}
    if isinstance(trace.result, ProofResult):
        views["working"] = lambda: _scene(trace, [page])
    return views


def expanded(trace: Recording) -> list[State]:
    """The nodes that AO* expanded, or the goals that a proof worked on."""
    asks = (s for s in trace.steps if isinstance(s, AskGoal) and s.matches is not None)
    tips = [step.node for step in trace.steps if isinstance(step, ExpandTip)]
    return tips + [write(ask.table.goal) for ask in asks]


def table(trace: Recording) -> Table:
    """A row for each step, which lists every alternative and answer, however many there are."""
    name = lru_cache(maxsize=None, typed=True)(trace.name)
    sentences = [
        step.say(name, sys.maxsize) if isinstance(step, ExpandTip | Mark) else step.say(name)
        for step in trace.steps
    ]
    if isinstance(result := trace.result, ProofResult):
        sentences[-1] = sentences[-1].replace(result.say(name), result.say(name, sys.maxsize))
    return Table({"Step": n, "What happens": text} for n, text in enumerate(sentences))


def _scene(trace: Recording, pages: list[Size]) -> Scene:
    steps, start = trace.steps, trace.steps[0]
    assert isinstance(start, AndOrStart)
    graph, connectors = start.graph, trace.result.connectors
    is_list = isinstance(trace.result, Solutions)
    kind = ProofReplay if isinstance(trace.result, ProofResult) else AndOrReplay
    replay = kind(steps, graph, connectors)
    notes = replay.room(trace.result if is_list else [trace.result])
    whole = Fitting(graph, notes, pages).in_context(connectors)
    in_part = Fitting(graph, notes, pages[:1])

    legend: list[theme.Key] = ["goal"] if graph.scale.is_cost else []
    lit = SOLUTION._replace(name="marked; solution") if graph.scale.is_cost else SOLUTION
    legend += [SOLUTION] if is_list else [theme.CURRENT, *replay.legend(), lit]

    @lru_cache(maxsize=32)
    def laid_out(root: State, *ways: Connector) -> GraphDrawing:
        by_node = {node: list(own) for node, own in groupby(ways, lambda way: way.node)}
        return in_part.whole_or_top(by_node, root)

    def frame(number: int) -> Frame:
        step = steps[number]
        result = getattr(step, "result", None)  # of one solution graph, or of the whole run
        result = result.best() if isinstance(result, Solutions) else result
        if whole:
            drawing = whole
        elif result and result.solution:
            drawing = in_part.successes(result)
        else:
            ways, root, left_out = replay.near(number)
            drawing = laid_out(root, *chain(*ways.values()))
            drawing.left_out = left_out
        if result:
            paint = final_paint(result, connectors if whole else drawing.connectors)
            if not is_list:  # off the solution, a node keeps the look that the legend explains
                plain = [node for node, look in paint.looks.items() if look == theme.PLAIN]
                paint.unused = LABELLED
                paint.looks.update(replay.looks.at(number, plain))
        elif is_list:
            paint = Paint(dict.fromkeys(drawing.nodes, theme.PLAIN))
        else:
            paint = replay.paint(number, drawing.nodes, drawing.ways)
        picture = drawing.annotated(paint)
        picture = picture._replace(height=max(picture.height, pages[0][1] + FOOTNOTE))
        panels = [working(trace, step, graph)] if picture.width < WIDTH else []
        return Frame(picture, trace.say(number), panels, legend)

    return frame


class NextTip(Quiz):
    """Which node does AO* expand?"""

    def ask(self, step: int) -> MultipleChoice | None:
        if not isinstance(taken := self.steps[step], ExpandTip) or taken.ahead:
            return None
        opened = [each for each in self.steps[:step] if isinstance(each, ExpandTip)]
        done = {each.node for each in opened}
        tips = {
            self.name(node): "The marks do not lead there first."
            for each in reversed(opened)
            for node, label in each.estimates.items()
            if node not in done and node != taken.node and not label.solved
        }
        return multiple_choice("Which node is expanded next?", self.name(taken.node), tips)


def quiz(trace: Recording) -> Quiz | None:
    """Only a search that chooses among tips has a choice to predict."""
    return NextTip(trace) if any(isinstance(step, ExpandTip) for step in trace.steps) else None


FAMILY = Family(scenes, table, expanded, quiz=quiz)
