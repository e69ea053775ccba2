"""The steps of a student's search of a game, worked out from its questions."""

from dataclasses import dataclass, field
from typing import Any

from aisearch.engine.games.result import Decision, GameStats
from aisearch.engine.games.steps import Enter, Leaf, Root
from aisearch.engine.steps import Name, Step
from aisearch.model.game import Game
from aisearch.model.game_tree import GameTree, is_number
from aisearch.model.states import Action, State
from aisearch.observe.observation import START, Caused, Observation
from aisearch.support.wording import count, number

NEAR = 200  # plies of the line that are searched for a state, so that depth costs no time


class GoDown(Enter):
    """The function asks for the moves of a position, or for its value."""

    def say(self, name: Name) -> str:
        return f"Your function goes down by move {self.action} to {name(self.state)}."


class Read(Leaf):
    """The function asks what a position is worth."""

    def say(self, name: Name) -> str:
        what = "an estimate" if self.estimated else "a leaf"
        return f"Your function reads {what}: {number(self.value)}."


class Decided(Decision):
    """How a student's search of a game ended."""

    def say(self, name: Name) -> str:
        return f"{self.reason} It read {count(self.stats.leaves, 'leaf', 'leaves')}."


@dataclass(slots=True, eq=False)
class _Position:
    """A node of the game tree. One state may have several."""

    state: State
    parent: "_Position | None" = None
    action: Action = None
    ply: int = 0
    children: dict[State, "_Position"] = field(default_factory=dict)


class _GameLine:
    """Keeps the line from the root to where the function is thought to be."""

    def __init__(self, root: State) -> None:
        self.line = [_Position(root)]
        self.newest = {root: self.line[0]}

    def find(self, state: State, *, deeper: bool) -> _Position | None:
        """The state's place nearest the end of the line. With `deeper`, a child is tried first."""
        for place in self.line[:-NEAR:-1]:
            if place.state == state and not (deeper and state in place.children):
                return place
            if state in place.children:
                return place.children[state]
        return self.newest.get(state)

    def make(self, state: State, action: Action, child: State) -> None:
        if parent := self.find(state, deeper=False):
            place = _Position(child, parent, action, parent.ply + 1)
            self.newest[child] = parent.children.setdefault(child, place)

    def go(self, place: _Position) -> list[Step]:
        """The steps down to the place, from where its line parts from the present one."""
        branch = []
        while place.parent and self.line[place.ply : place.ply + 1] != [place]:
            branch.append(place)
            place = place.parent
        self.line[place.ply + 1 :] = branch[::-1]
        return [GoDown(place.ply, place.action, place.state) for place in reversed(branch)]


def _is_value(game: Game, answer: Any) -> bool:
    if isinstance(game, GameTree) and game.players:
        return isinstance(answer, tuple) and all(map(is_number, answer))
    return is_number(answer)


def game_steps(game: Game, seen: Observation) -> tuple[Caused, Decided]:
    """A position is entered when its moves or its value are asked for, not when it is made."""
    questions, stats = seen.questions, GameStats(max_frontier=None)  # type: ignore[arg-type]
    root = questions[0].state if questions else game.initial
    line = _GameLine(root)
    caused: Caused = [(START, Root(game, root))]
    for index, (method, state, rest, answer) in enumerate(questions):
        if method == "result":
            stats.generated += 1
            line.make(state, rest[0], answer)
        elif method in ("actions", "utility", "evaluate"):
            if (place := line.find(state, deeper=True)) is None:
                continue
            if method != "actions" and place.parent and place in line.line[-NEAR:-1]:
                line.go(place.parent)  # a value is shown on the node last entered
            steps = line.go(place)
            if method == "actions":
                stats.expanded += bool(steps) or not stats.expanded
            elif _is_value(game, answer) and (steps or not isinstance(caused[-1][1], Read)):
                steps.append(Read(answer, estimated=not game.is_terminal(state)))
                stats.leaves += 1
            caused += [(index, step) for step in steps]
    value, moves = seen.decision
    if isinstance(seen.answer, tuple) and _is_value(game, seen.answer):  # one for each player
        value, moves = seen.answer, []
    reason = seen.why_unfinished() or f"{seen.returns}."
    status: Any = seen.status if value is None and not moves else "solved"
    return caused, Decided(status, value, moves, stats, reason=reason, game=game, state=root)
