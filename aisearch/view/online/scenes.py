"""The views of an online agent: the world, its own map, and both."""

from functools import partial

from aisearch.engine.online.steps import Act, Stand
from aisearch.engine.recording import Recording
from aisearch.model.states import State
from aisearch.search.online import random_walk
from aisearch.view.drawing.shapes import Size
from aisearch.view.family import Family
from aisearch.view.frames import PICTURE_SIZE, Views
from aisearch.view.moments import views_of
from aisearch.view.online.panels import panels
from aisearch.view.online.picture import PAIR, pictures
from aisearch.view.online.replay import OnlineReplay
from aisearch.view.online.table import table
from aisearch.view.quiz import MultipleChoice, Quiz, multiple_choice


def scenes(trace: Recording, size: Size) -> Views:
    replay = OnlineReplay(trace)
    layouts = {side: partial(pictures, replay, size, [side]) for side in ("world", "agent")}
    if size == PICTURE_SIZE:
        layouts = {"both": partial(pictures, replay, PAIR, ["world", "agent"])} | layouts
    return views_of(trace, replay.at, layouts, panels)


def expanded(trace: Recording) -> list[State]:
    """The states whose actions the agent learned, in that order."""
    return list(dict.fromkeys(s.state for s in trace.steps if isinstance(s, Stand) and not s.goal))


class NextMove(Quiz):
    """Which action does an online agent take?"""

    def ask(self, step: int) -> MultipleChoice | None:
        act, before = self.steps[step], self.steps[step - 1]
        if not (isinstance(act, Act) and isinstance(before, Stand)):
            return None
        prompt = f"Which move does the agent make from {self.name(act.origin)}?"
        return multiple_choice(prompt, str(act.action), map(str, before.actions))


def quiz(trace: Recording) -> Quiz | None:
    """Nobody can predict a random walk."""
    return None if trace.algorithm is random_walk else NextMove(trace)


FAMILY = Family(scenes, table, expanded, quiz=quiz)
