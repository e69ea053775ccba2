"""Small game trees to test on: making them, making them smaller, and what they are worth."""

import math
import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any

from aisearch.homework.checking.attempt import Attempt
from aisearch.model.game import CHANCE, MAX, MIN, Game, Player
from aisearch.model.game_tree import Chance, GameTree, Path
from aisearch.support.wording import count

Tree = Any  # as `GameTree` takes it: a number, a list of trees, or a `Chance`
Combine = Callable[[list[float], list[float]], float]  # children's values and chances to a value
NEAR = 1e-5  # a function may round its averages
ODDS = [(0.5, 0.5), (0.25, 0.75), (0.9, 0.1), (0.25, 0.5, 0.25), (0.1, 0.2, 0.7)]


def average(values: list[float], chances: list[float]) -> float:
    return math.fsum(value * chance for value, chance in zip(values, chances))


RIGHT: dict[Player, Combine] = {
    MAX: lambda values, _: max(values),
    MIN: lambda values, _: min(values),
    CHANCE: average,
}


def worth(game: Game, state: Path = (), rules: Mapping[Player, Combine] = RIGHT) -> float:
    """The value of a position, if each kind of node combines its children as `rules` say."""
    if game.is_terminal(state):
        return game.utility(state)
    moves = list(game.actions(state))
    values = [worth(game, (*state, move), rules) for move in moves]
    return rules[game.to_move(state)](values, [game.probability(state, move) for move in moves])


def best_moves(game: Game, rules: Mapping[Player, Combine] = RIGHT) -> list[int]:
    """The moves that get the root's value."""
    values = [worth(game, (move,), rules) for move in game.actions(())]
    best = rules[game.to_move(())](values, [])
    return [move for move, value in enumerate(values) if abs(value - best) <= NEAR]


@dataclass(frozen=True)
class TreeCase:
    """A tree to test on. With a `depth`, the numbers that deep are estimates, and play goes on."""

    tree: Tree
    turns: tuple[Player, ...] = (MAX, MIN)
    depth: int | None = None

    def problem(self, salt: int = 0) -> Game:
        return RenamedGame(SampleGame(self), salt) if salt else SampleGame(self)

    @cached_property
    def game(self) -> GameTree:
        """The game as far as it is searched."""
        return GameTree(self.tree, turns=self.turns)

    def describe(self) -> str:
        text = f"{self.tree}, with MAX at the root"
        if self.turns != (MAX, MIN):
            text += f", and turns={list(self.turns)}"
        if self.depth is not None and self.depth == height(self.tree):
            text += f", searched {count(self.depth, 'move')} deep. The numbers that deep are "
            text += "estimates, and the game goes on below them"
        return f"{text}."

    def size(self) -> tuple[float, ...]:
        """Fewer nodes, then fewer equal leaves, then smaller numbers."""
        nodes = [self.tree]
        for node in nodes:
            nodes += _children(node)
        values = [node for node in nodes if not _children(node)]
        total = sum(v if v > 0 else 10 - v for v in values)
        return len(nodes), len(self.turns), self.depth or 0, -len(set(values)), total

    def simpler(self) -> Iterator["TreeCase"]:
        halved = mapped(self.tree, lambda value: value // 2)
        for tree in chain([self.tree, halved], _renumbered(self.tree), _simpler(self.tree)):
            if isinstance(tree, list):
                for depth in (None, self.depth and height(tree), self.depth):
                    yield TreeCase(tree, self.turns, depth)
        yield replace(self, turns=self.turns[:2])


Run = Attempt[TreeCase]


class SampleGame(GameTree):
    """A tree with estimates: those of its case at its depth, and 0 above."""

    def __init__(self, case: TreeCase) -> None:
        def go_on(tree: Tree, path: Path) -> Tree:
            if isinstance(tree, list):
                return [go_on(child, (*path, move)) for move, child in enumerate(tree)]
            if len(path) != case.depth:
                return tree
            self.estimates[path] = tree
            return [50 - tree]

        self.estimates: dict[Path, float] = {}
        self.depth_limit = case.depth
        super().__init__(go_on(case.tree, ()) if case.depth else case.tree, turns=case.turns)

    def utility(self, state: Path) -> float:
        return 0 if state in self.estimates else super().utility(state)  # nobody has won yet

    def evaluate(self, state: Path) -> float:
        return self.utility(state) if self.is_terminal(state) else self.estimates.get(state, 0)


class RenamedGame(Game):
    """A game whose states all begin with a number of its own. Below 0, its moves are words too."""

    def __init__(self, game: SampleGame, salt: int) -> None:
        self.game, self.initial, self.in_words = game, (-abs(salt),), salt < 0
        self.turns, self.depth_limit = game.turns, game.depth_limit
        for name in ("to_move", "is_terminal", "utility", "evaluate", "label"):
            setattr(self, name, partial(self._ask, name))

    def actions(self, state: Path) -> list[Any]:
        return [f"move {m}" if self.in_words else m for m in self._ask("actions", state)]

    def result(self, state: Path, action: Any) -> Path:
        return (*state, self.actions(state).index(action))

    def probability(self, state: Path, action: Any) -> float:
        return self._ask("probability", state, self.actions(state).index(action))

    def _ask(self, name: str, state: Path, *rest: Any) -> Any:
        return getattr(self.game, name)(state[1:], *rest)


def height(tree: Tree) -> int:
    return max((1 + height(child) for child in _children(tree)), default=0)


def mapped(tree: Tree, new: Callable[[Any], Any]) -> Tree:
    """The tree with new leaves."""
    return _with_children(tree, [mapped(child, new) for child in _children(tree)]) or new(tree)


def random_tree(chance: random.Random, depth: int, dice: bool) -> Tree:
    """A tree that is often ragged. Its leaves may tie, and may all be of one sign."""
    low, high = chance.choice([(-9, 9), (0, 9), (-9, -1), (1, 30), (-1, 1)])
    ragged = chance.choice([0, 0.25])

    def grow(left: int) -> Tree:
        if left == 0 or (left < depth and chance.random() < ragged):
            return chance.randint(low, high)
        if dice and left < depth and chance.random() < 0.45:
            return Chance([(odds, grow(left - 1)) for odds in chance.choice(ODDS)])
        return [grow(left - 1) for _ in range(chance.choice([1, 2, 2, 2, 3, 3][: 9 - depth]))]

    return grow(depth)


def padded(tree: Tree, depth: int) -> Tree:
    """The same game with forced moves before its leaves, so that all lie at this depth."""
    if isinstance(tree, list):
        return [padded(child, depth - 1) for child in tree]
    return [padded(tree, depth - 1)] if depth else tree


def _renumbered(tree: Tree) -> Iterator[Tree]:
    """The tree with the leaves 1, 2, 3, … in the order of their values."""
    values: list[int] = []
    mapped(tree, values.append)
    for ties in (1, -1, 0):  # parted from the left, from the right, or not at all
        keys = [(value, ties * place) for place, value in enumerate(values)]
        ranks = iter([sorted(set(keys)).index(key) + 1 for key in keys])
        yield mapped(tree, lambda _: next(ranks))  # noqa: B023


def _simpler(tree: Tree) -> Iterator[Tree]:
    """Trees with one thing changed."""
    children = _children(tree)
    if not children:
        yield from [*range(1, 6), 0, -1, -2]
        return
    for child in children:
        yield child
        yield from _children(child)
    for i in range(len(children)):
        rest = children[:i] + children[i + 1 :]
        if isinstance(tree, list) and rest:
            yield rest
        elif len(rest) > 1:
            yield from (Chance(zip(odds, rest)) for odds in ODDS[:2])
    for i, child in enumerate(children):
        for other in _simpler(child):
            yield _with_children(tree, [*children[:i], other, *children[i + 1 :]])


def _children(tree: Tree) -> list[Tree]:
    if isinstance(tree, Chance):
        return [child for _, child in tree.outcomes]
    return tree if isinstance(tree, list) else []


def _with_children(tree: Tree, children: list[Tree]) -> Tree:
    if isinstance(tree, Chance):
        return Chance((odds, child) for (odds, _), child in zip(tree.outcomes, children))
    return children
