"""What a search of a game returns."""

from dataclasses import dataclass, field
from typing import Any, Literal

from aisearch.engine.games.steps import by_move
from aisearch.engine.result import Stats
from aisearch.engine.steps import Name
from aisearch.model.game import Game
from aisearch.model.game_tree import GameTree
from aisearch.model.states import Action, State
from aisearch.support.wording import count, number


@dataclass(slots=True)
class GameStats(Stats):
    """The work done. `max_frontier` is the most nodes held at once."""

    leaves: int = 0  # utilities and estimates read
    cuts: int = 0
    table_hits: int = 0


@dataclass(repr=False)
class Decision:
    """A position's value to MAX, and the move that achieves it. Both are `None` if unknown."""

    status: Literal["solved", "cutoff", "limit"]  # "cutoff": the value rests on estimates
    value: Any  # a number; with `players=`, a tuple of them
    line: list[Action]  # the principal variation, as far as the first chance node
    stats: GameStats
    depth: int | None = None  # of the deepest search that finished
    reason: str = ""
    visits: list[tuple[Action, int]] = field(default_factory=list)  # by move, from `mcts`
    game: Game | None = field(default=None, compare=False)
    state: State = None
    bound: str = "exactly"  # or "at least" or "at most", if the value is not inside `window=`

    @property
    def move(self) -> Action:
        """The best move; `None` if the game is over, or if chance moves first."""
        return self.line[0] if self.line else None

    def say(self, name: Name) -> str:
        """The outcome in a sentence."""
        if self.value is None:
            return self.reason
        worth = "is worth" if self.status == "solved" else "is estimated at"
        move = f", {by_move(self.move)}{self._child()}" if self.line else ""
        answer = f"The root {worth} {self._value()}{move}."
        work = f"read {count(self.stats.leaves, 'leaf', 'leaves')}"
        if self.visits:
            work = f"played {count(self.stats.leaves, 'random game')}"
            if self.line:  # the root's own mean counts the bad moves too
                answer = f"The most visited branch, {by_move(self.move)}, averages {self._value()}."
        return f"{answer} The search {work}. {self.reason}".strip()

    def __repr__(self) -> str:
        if self.value is None:
            return f"<{self.status}. {self.reason}>"
        value = "value" if self.status == "solved" else "estimate"
        move = f", move {self.move}{self._child()}" if self.line else ""
        depth = "" if self.depth is None else f", depth {self.depth}"
        leaves = count(self.stats.leaves, "leaf", "leaves")
        why = f". {self.reason}" if self.reason else ""
        work = f"{leaves} read, {self.stats.generated:,} generated"
        return f"<{value} {self._value()}{move}{depth}; {work}{why}>"

    def _value(self) -> str:
        return f"{self.bound} {number(self.value)}".removeprefix("exactly ")

    def _child(self) -> str:
        """The name that a tree's author gave to where the move leads."""
        if not (isinstance(self.game, GameTree) and self.move in self.game.actions(self.state)):
            return ""  # a student's function may answer with anything
        name = self.game.name((*self.state, self.move))
        return f" to {name}" if name else ""
