"""The one place where a game is asked questions, and its answers are checked."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from aisearch.model.built_in_game import BuiltInGame
from aisearch.model.game import CHANCE, MAX, MIN, Game, Player
from aisearch.model.game_tree import GameTree, is_number, why_not_chances
from aisearch.model.moves import actions_of, call, require, result_of, unhashable
from aisearch.model.near_misses import refuse_near_misses
from aisearch.model.states import Action, State, is_hashable, looks
from aisearch.support.numbers import as_given, plain
from aisearch.support.wording import brief

PLAYERS = {"MAX": MAX, "MIN": MIN, "CHANCE": CHANCE}
# What other courses call a game's optional methods.
OTHER_NAMES = {
    "is_terminal(self, state)": "terminal_test is_over game_over",
    "probability(self, state, action)": "probabilities prob chance chances chance_outcomes",
    "noisy_actions(self, state)": "noisy_moves",
}
RANGE_NAMES = ("utility_bounds", "utilities_range", "utility_ranges", "utilityRange")
OF_AN_ESTIMATE = {
    "evaluate(self, state)": "eval eval_fn evaluation evaluation_function estimate heuristic h"
}

Evaluation = Callable[[State], float]


class Rules:
    """A game's methods, with answers that can be trusted. Numbers come back `plain`."""

    def __init__(
        self,
        game: Game,
        state: State = None,
        evaluate: Evaluation | None = None,
        any_players: bool = False,
    ) -> None:
        if isinstance(game, (list, tuple, dict)):
            raise TypeError("This needs a game. Wrap nested lists: ai.GameTree([[3, 12], [2, 4]]).")
        require(game, Game)
        refuse_near_misses(game, OTHER_NAMES)
        if evaluate is not None and not callable(evaluate):
            raise TypeError(f"evaluate= must be a function of a state, not {brief(evaluate)}.")
        self.game = game
        self.start = game.initial if state is None else state
        if not is_hashable(self.start):
            raise unhashable("The state to search from is", state, "use")
        self.utility_range = _utility_range(game)
        self.full_search_limit = game.full_search_limit if isinstance(game, BuiltInGame) else None
        self._evaluate: Evaluation = self._first_estimate if evaluate is None else evaluate
        self._unusual: list[Any] = []  # a value read that was neither an int nor a float
        self.players = game.players if isinstance(game, GameTree) else None  # if not MAX and MIN
        if self.players and not any_players:
            raise ValueError(
                f"This needs one utility, which MIN loses as MAX gains, but the tree has "
                f"players={self.players}. Use ai.minimax, or ai.expectiminimax without prune=."
            )
        if isinstance(game, BuiltInGame):
            if state is not None:
                game.check_state(state)
            for name, rule in game.quick_rules().items():
                setattr(self, name, rule)

    def player(self, state: State) -> Player | None:
        """Who moves; `None` when the game is over."""
        if self.game.is_terminal(state):
            return None
        player = self.game.to_move(state)
        try:
            return PLAYERS[player]
        except (KeyError, TypeError):
            if self.players:
                return player
            raise ValueError(
                f"{call(self.game, 'to_move', state)} returned {brief(player)}. "
                "Return ai.MAX, ai.MIN or ai.CHANCE."
            ) from None

    def actions(self, state: State) -> Sequence[Action]:
        """The moves of a position that is not terminal."""
        actions = actions_of(self.game, state)
        if not (moves := actions if type(actions) is list else list(actions)):
            raise ValueError(
                f"{call(self.game, 'actions', state)} has no moves, but `is_terminal` says that "
                "the game goes on. Make the position terminal, or give the player a move to pass."
            )
        return moves

    def result(self, state: State, action: Action) -> State:
        """The position after the move."""
        return self.after(state, action)[0]

    def after(self, state: State, action: Action) -> tuple[State, Player | None]:
        """The position after the move, and who moves there."""
        state = result_of(self.game, state, action)
        return state, self.player(state)

    def chances(self, state: State, actions: Sequence[Action]) -> list[float]:
        """The probability of each of chance's moves."""
        chances = [self.game.probability(state, action) for action in actions]
        if fault := why_not_chances(chances):
            name = type(self.game).__name__
            raise ValueError(f"The chances from `{name}.probability` at {brief(state)} {fault}.")
        return [plain(chance) for chance in chances]

    def utility(self, state: State) -> float:
        """What a finished game is worth."""
        value = self.game.utility(state)
        return value if type(value) is int else self._number(value, "utility", state)

    def estimate(self, state: State) -> float:
        """What an unfinished game seems to be worth."""
        value = self._evaluate(state)
        return value if type(value) is int else self._number(value, "evaluate", state)

    def in_kind(self, value: Any) -> Any:
        """A value as the kind of number that the game uses."""
        if isinstance(value, tuple):
            return tuple(map(self.in_kind, value))
        return as_given(value, self._unusual)

    def name(self, state: State) -> str:
        """The position, for an error."""
        label = looks(self.game, "label", state)
        return brief(state) if label == str(state) else f"{brief(label)}, state {brief(state)}"

    def _first_estimate(self, state: State) -> float:
        """Only a search that estimates can be misled by an evaluation under another name."""
        refuse_near_misses(self.game, OF_AN_ESTIMATE)
        self._evaluate = self.game.evaluate
        return self._evaluate(state)

    def _number(self, value: Any, method: str, state: State) -> Any:
        if type(value) is int or (type(value) is float and not math.isnan(value)):
            return value
        if self.players and isinstance(value, tuple):
            return tuple(self._number(part, method, state) for part in value)
        if not is_number(value):
            owner = f"{type(self.game).__name__}." if method == "utility" else ""
            raise (ValueError if isinstance(value, float) else TypeError)(
                f"`{owner}{method}({brief(state)})` returned {brief(value)}. "
                "Return a number: what the position is worth to MAX."
            )
        self._unusual = [value]
        return plain(value)


def _utility_range(game: Game) -> tuple[float, float] | None:
    name = type(game).__name__
    if game.utility_range is not None:
        return checked_range(f"`{name}.utility_range`", game.utility_range, "(-1, 1)")
    for other in RANGE_NAMES:
        if hasattr(game, other):
            raise TypeError(
                f"{name} has `{other}`, which no search would use. Write it as "
                f"`utility_range = (loss, win)`. If it is for something else, call it `_{other}`."
            )
    return None


def checked_range(what: str, pair: Any, example: str) -> tuple[float, float]:
    """Two numbers, the lower first."""
    match pair:
        case (low, high) if is_number(low) and is_number(high) and plain(low) < plain(high):
            return plain(low), plain(high)
    raise ValueError(
        f"{what} must be two numbers, the lower first, such as {example}. It is {brief(pair)}."
    )
