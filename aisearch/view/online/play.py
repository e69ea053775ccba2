"""`be_the_agent`: the reader explores a hidden world by buttons, under the agents' rules."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from aisearch.engine.online.agent import Agent
from aisearch.engine.recorder import Recorder
from aisearch.engine.recording import Recording
from aisearch.engine.result import Result
from aisearch.engine.running import running
from aisearch.model.grid import STRAIGHT
from aisearch.model.moves import require
from aisearch.model.problem import Problem
from aisearch.model.states import Action
from aisearch.search.online import lrta_star, online_dfs, online_iterative_deepening, random_walk
from aisearch.search.uninformed import uniform_cost
from aisearch.support.wording import number
from aisearch.view.frames import Frame, Panel
from aisearch.view.online.picture import PAIR, pictures
from aisearch.view.online.replay import OnlineReplay
from aisearch.view.surfaces.floor_plan import rooms_of
from aisearch.view.widgets.live import Live, Screen, button, close, row

RIVALS: dict[str, Callable[..., Result]] = {
    "Online DFS": online_dfs,
    "Online iterative deepening": online_iterative_deepening,
    "Random walk": partial(random_walk, seed=0),
    "LRTA*, which is also told h": lrta_star,
}
LIMIT = 50_000  # moves or nodes, so that a button answers at once


class AgentGame(Live):
    """A button for each action, over the map so far. The world is shown when the walk ends."""

    def __init__(self, problem: Problem) -> None:
        require(problem)
        self.problem = problem
        self.screen, self.moves = Screen(), row()
        self._give_up = button("Give up", partial(self._update, True))
        super().__init__(
            [row(self.moves, self._give_up, button("Start again", self.restart)), self.screen]
        )
        self.restart()

    def restart(self) -> None:
        """Forget the map, and go back to the start."""
        with running("be_the_agent", recorder := Recorder()):
            self._env = Agent(self.problem)
        self._so_far = Recording("", self.problem, recorder.steps, None)
        self._update()

    def act(self, action: Action) -> None:
        """Take an action, as its button does."""

        def html() -> str:  # so that an error in the problem's own code is shown
            self._env.act(action)
            self._update()
            return self.screen.value

        # A quick second click may arrive before the buttons have changed.
        if not self._over and action in self._env.actions():
            self.screen.show(html)

    def still(self) -> Any:
        return self.frame()

    def _update(self, give_up: bool = False) -> None:
        env = self._env
        self._over = self._give_up.disabled = give_up or env.is_goal() or not env.actions()
        self._offer([] if self._over else env.actions())
        self.screen.show(lambda: self.frame().html())

    def _offer(self, actions: list[Action]) -> None:
        """On a floor the four directions keep their places, and those with a wall are disabled."""
        fixed = ["Left", "Up", "Down", "Right"] if rooms_of(self.problem) else []
        offered = fixed + [action for action in actions if not (fixed and action in STRAIGHT)]
        old = self.moves.children
        if not fixed or [each.description for each in old] != list(map(str, offered)):
            self.moves.children = [button(str(a), partial(self.act, a)) for a in offered]
            for each in old:
                close(each)
        for action, each in zip(offered, self.moves.children):
            each.disabled = action not in actions
            each.button_style = "" if each.disabled else "primary"

    def frame(self) -> Frame:
        env, sides = self._env, ["world", "agent"] if self._over else ["agent"]
        replay = OnlineReplay(self._so_far)
        size = PAIR if self._over else (PAIR[0] - 290, PAIR[1] + 40)
        frame = pictures(replay, size, sides)(replay.at(len(self._so_far)))
        walk = env.solution() if env.is_goal() else env.stuck("")
        if not self._over:
            so_far = f"So far your walk has cost {number(walk.cost)}."
            return frame._replace(sentence=f"You are at {replay.name(env.state)}. {so_far}")
        ending = "You gave up" if env.actions() else "You are in a dead end"
        rows = [self._score(*rival) for rival in {"You": walk, **self._rivals}.items()]
        rows[0][1] = "gave up" if env.actions() and not env.is_goal() else walk.status
        title = ["Walker", "status", "moves", "cost", "competitive ratio"]
        return frame._replace(
            sentence=f"{'You found the goal' if env.is_goal() else ending}. Here is the world.",
            panels=[Panel(title, rows, len(rows), [0])],
        )

    def _score(self, name: str, walk: Result) -> list[str]:
        best = self._rivals.get("With a map")
        rated = best and best.cost and walk.status == "solved"
        ratio = f"{walk.cost / best.cost:.1f}" if best and rated else "–"
        return [name, walk.status, f"{len(walk.actions):,}", number(walk.cost), ratio]

    @cached_property
    def _rivals(self) -> dict[str, Result]:
        results = {}
        for name, agent in RIVALS.items():
            with suppress(ValueError):  # LRTA* refuses a world with a zero cost
                results[name] = agent(self.problem, limit=LIMIT)
        best = uniform_cost(self.problem, limit=10 * LIMIT)
        return results | ({"With a map": best} if best.status == "solved" else {})


def be_the_agent(problem: Problem) -> AgentGame:
    """Explore the problem by buttons, seeing only what an agent would, then compare the walks."""
    return AgentGame(problem)
