"""A game typed as nested lists, as it is drawn in a textbook."""

import math
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count, product
from numbers import Real
from string import ascii_uppercase
from typing import Any

from aisearch.model.game import CHANCE, MAX, MIN, Game, NumberedPlayer, Player
from aisearch.model.problem import overrides
from aisearch.support.numbers import plain
from aisearch.support.wording import brief, number, require_choice, require_whole

MOST_NODES = 1_000_000
MOST_LEVELS = 5_000
MOST_PLAYERS = 20
Path = tuple[int, ...]


def is_number(value: Any) -> bool:
    """Whether the value can be a utility: any real number, or an infinity."""
    return isinstance(value, (Real, Decimal)) and value == value


def why_not_chances(chances: Sequence[Any]) -> str:
    """What is wrong with these probabilities, or ""."""
    for chance in chances:
        if not is_number(chance) or not 0 <= chance <= 1:
            return f"include {brief(chance)}, which is not a probability from 0 to 1"
    total = math.fsum(map(plain, chances))
    return "" if abs(total - 1) < 1e-9 else f"sum to {total:.10g}, but must sum to 1"


class Chance:
    """A chance node of a `GameTree`: (probability, subtree) pairs, or a dict that names them."""

    def __init__(self, outcomes: Iterable[tuple[float, Any]] | Mapping[str, Any]) -> None:
        self.names = list(outcomes) if isinstance(outcomes, Mapping) else []
        given = outcomes.values() if isinstance(outcomes, Mapping) else outcomes
        pairs = list(given) if isinstance(given, Iterable) else [given]
        if not all(isinstance(pair, (tuple, list)) and len(pair) == 2 for pair in pairs):
            raise TypeError(
                f"Chance({brief(outcomes)}) needs a list of (probability, subtree) pairs, "
                "such as Chance([(0.5, 8), (0.5, 2)])."
            )
        if fault := why_not_chances([chance for chance, _ in pairs]):
            raise ValueError(f"The chances in Chance({brief(pairs)}) {fault}.")
        self.outcomes = [(plain(chance), subtree) for chance, subtree in pairs]

    def __repr__(self) -> str:
        return f"Chance({dict(zip(self.names, self.outcomes)) or self.outcomes!r})"


@dataclass(slots=True, eq=False)
class _Node:
    typed: Any  # a leaf's utility, or a list, a dict or a Chance
    name: str = ""  # as it was given
    parent: "_Node | None" = None
    move: int = 0
    level: int = 0
    turn: int = 0  # an index into the tree's `turns`
    chance: float = 1
    letters: str = ""  # for an inner node that was given no name
    children: Sequence["_Node"] = ()

    def upwards(self) -> Iterator["_Node"]:
        """The nodes from here up to the root."""
        node: _Node | None = self
        while node:
            yield node
            node = node.parent

    def is_ambiguous(self) -> bool:
        """Whether it is a tuple of numbers, in a tree that is not made of tuples throughout."""
        is_of_numbers = isinstance(self.typed, tuple) and all(map(is_number, self.typed))
        return is_of_numbers and not all(isinstance(node.typed, tuple) for node in self.upwards())

    def where(self) -> str:
        """How its author would index it, such as `tree[0]['e']`."""
        keys = [f"[{node.name or node.move!r}]" for node in self.upwards() if node.parent][::-1]
        return f"`tree{''.join(keys[:20])}{'…' if keys[20:] else ''}`"


class GameTree(Game):
    """Nested lists: MAX chooses at the root, levels alternate, and numbers are utilities.

    A dict in place of a list names the children. `turns` says who moves at each level. With
    `players`, a leaf is a tuple with a utility for each, and they are numbered from 1.
    A move is a child's index, and a state is the tuple of moves made so far.
    """

    initial: Path = ()

    def __init__(
        self,
        tree: Any,
        *,
        first: Player | None = None,
        turns: Sequence[Player | int] | None = None,
        players: int | None = None,
        root: str = "",
    ) -> None:
        self.players, self.turns = players, _turns(first, turns, players)
        if isinstance(tree, Mapping) and not root and [*tree] in (["A"], ["root"]):
            raise ValueError(
                f"The outermost dict names the root's children, so {[*tree][0]!r} would be an only "
                f"child. If it is the root, pass what is inside it, with root={[*tree][0]!r}."
            )
        self._nodes = [_Node(tree, root and _name(root))]
        for node in self._nodes:  # grows as it is read, so level by level
            if not self._is_leaf(node):
                node.children = self._children(node)
                self._nodes += node.children
                if len(self._nodes) > MOST_NODES or node.level == MOST_LEVELS:
                    raise ValueError(
                        f"A GameTree has at most {MOST_NODES:,} nodes and {MOST_LEVELS:,} levels. "
                        "Does a list contain itself? For a larger game, subclass ai.Game."
                    )
        taken = {node.name for node in self._nodes}
        words = ("".join(word) for n in count(1) for word in product(ascii_uppercase, repeat=n))
        unnamed = (node for node in self._nodes if node.children and not node.name)
        for node, word in zip(unnamed, (word for word in words if word not in taken)):
            node.letters = word

    @classmethod
    def random(
        cls, branching: int, depth: int, *, seed: int | None = None, ordering: float = 0
    ) -> "GameTree":
        """A uniform tree whose leaves are 1, 2, 3, … shuffled.

        `ordering` is the share of nodes whose moves are sorted best first, or if it is negative,
        worst first. With one seed, every `ordering` gives the same game.
        """
        require_whole("branching", branching, least=1)
        require_whole("depth", depth)
        if not is_number(ordering) or not -1 <= ordering <= 1:
            raise ValueError(f"ordering must be from −1 to 1, not {brief(ordering)}.")
        if depth > MOST_LEVELS or depth * math.log(branching) > math.log(MOST_NODES):
            raise ValueError(f"That tree would have over {MOST_NODES:,} nodes, or is too deep.")
        chooser, leaves = random.Random(seed), branching**depth
        level: list[Any] = [(n, n) for n in chooser.sample(range(1, leaves + 1), leaves)]
        for ply in reversed(range(depth)):  # (value, subtree) pairs, from the leaves upward
            families = [level[i : i + branching] for i in range(0, len(level), branching)]
            level, maximises = [], ply % 2 == 0
            for family in families:
                if chooser.random() < abs(ordering):
                    family.sort(key=lambda pair: pair[0], reverse=maximises == (ordering > 0))
                values, subtrees = zip(*family)
                level.append((max(values) if maximises else min(values), [*subtrees]))
        return cls(level[0][1])

    def to_move(self, state: Path) -> Player:
        return self._player(self._node(state))

    def actions(self, state: Path) -> list[int]:
        return list(range(len(self._node(state).children)))

    def result(self, state: Path, action: int) -> Path:
        return (*state, action)

    def is_terminal(self, state: Path) -> bool:
        return not self._node(state).children

    def utility(self, state: Path) -> float:
        return self._node(state).typed

    def probability(self, state: Path, action: int) -> float:
        return self._node(state).children[action].chance

    def name(self, state: Path) -> str:
        """The name that the node was given, or ""."""
        return self._node(state).name

    def label(self, state: Path) -> str:
        """Its name. Else a leaf's value, or A, B, … Z, AA, AB, … level by level."""
        node = self._node(state)
        return node.name or node.letters or number(node.typed)

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options().items())
        return f"GameTree({self.text()}{options})"

    def options(self) -> dict[str, Any]:
        """The keywords that would make this tree again from its text."""
        options: dict[str, Any] = {"players": self.players, "root": self._nodes[0].name}
        if self.turns != _turns(None, None, self.players):
            options |= {"first": MIN} if self.turns == [MIN, MAX] else {"turns": self.turns}
        return {name: value for name, value in options.items() if value}

    def has_chance(self) -> bool:
        """Whether chance moves anywhere in the tree."""
        return any(node.children and self._player(node) is CHANCE for node in self._nodes)

    def utilities(self) -> list[Any]:
        """Those of all the leaves, level by level."""
        return [node.typed for node in self._nodes if not node.children]

    def text(self, swapping: Sequence[Path] = ()) -> str:
        """The tree as it would be typed; with `swapping`, two siblings change places."""
        swapped = {self._node(a): self._node(b) for a, b in zip(swapping, swapping[::-1])}
        texts: dict[_Node, str] = {}
        for node in reversed(self._nodes):  # children first, since a deep tree cannot recurse
            if not node.children:
                texts[node] = _typed(node.typed)
                continue
            is_chance, items = isinstance(node.typed, Chance), []
            for child in (swapped.get(child, child) for child in node.children):
                item = f"({child.chance}, {texts.pop(child)})" if is_chance else texts.pop(child)
                items.append(f"{child.name!r}: {item}" if child.name else item)
            text = f"{{{', '.join(items)}}}" if node.children[0].name else f"[{', '.join(items)}]"
            texts[node] = f"Chance({text})" if is_chance else text
        return texts[self._nodes[0]]

    def _player(self, node: _Node) -> Any:
        return CHANCE if isinstance(node.typed, Chance) else self.turns[node.turn]

    def _node(self, state: Path) -> _Node:
        node = self._nodes[0]
        try:
            for move in state:
                node = node.children[move]
        except (IndexError, TypeError):
            raise ValueError(
                f"This tree has no state {brief(state)}. A state is the tuple of moves from the "
                "root, each counted from 0, such as (1, 0)."
            ) from None
        return node

    def _is_leaf(self, node: _Node) -> bool:
        is_utility = lambda value: is_number(value) and not isinstance(value, bool)
        if not self.players:
            return is_utility(node.typed)
        parts = node.typed if isinstance(node.typed, (tuple, list)) else [node.typed]
        if not any(map(is_number, parts)):
            return False
        if isinstance(parts, tuple) and len(parts) == self.players and all(map(is_utility, parts)):
            return True
        raise ValueError(
            f"{node.where()} is {brief(node.typed)}. With players={self.players}, write each leaf "
            f"as a tuple of {self.players} numbers, such as {tuple(range(self.players))}."
        )

    def _children(self, node: _Node) -> list[_Node]:
        typed, is_chance = node.typed, isinstance(node.typed, Chance)
        if not (is_chance or isinstance(typed, (list, tuple, Mapping))):
            raise (ValueError if isinstance(typed, float) else TypeError)(
                f"{node.where()} is {brief(typed)}, which is not a number. "
                "A leaf is a number, and any other node is a list, a dict or an ai.Chance."
            )
        if not typed:
            raise ValueError(
                f"{node.where()} is an empty {type(typed).__name__}, so its player has no move. "
                "Give it a child, or put a number in its place."
            )
        if node.is_ambiguous():
            raise ValueError(
                f"{node.where()} is the tuple {brief(typed)}, which could mean two things. For a "
                f"node with these leaves, write a list of children: {brief(list(typed))}. For one "
                f"leaf with a utility for each player, pass players={len(typed)}."
            )
        if is_chance:
            names, outcomes = typed.names, typed.outcomes
        else:  # which, on chance's turn, are equally likely
            names, subtrees = (typed, typed.values()) if isinstance(typed, Mapping) else ((), typed)
            outcomes = [(1 / len(typed), subtree) for subtree in subtrees]
        names, turn = [_name(name) for name in names] or [""] * len(outcomes), node.turn
        if not is_chance or self.turns[turn] is CHANCE:  # dice take no player's turn
            turn = (turn + 1) % len(self.turns)
        return [
            _Node(subtree, names[move], node, move, node.level + 1, turn, chance)
            for move, (chance, subtree) in enumerate(outcomes)
        ]


def has_chance(game: Game) -> bool:
    """Whether chance may move in the game."""
    return game.has_chance() if isinstance(game, GameTree) else overrides(game, Game, "probability")


def _turns(first: Player | None, turns: Any, players: int | None) -> list[Any]:
    """Who moves at each level, as far as it repeats."""
    usual: list[Any] = [MAX, MIN]
    if players is not None:
        if require_whole("players", players, least=2) > MOST_PLAYERS:
            raise ValueError(f"A GameTree has at most {MOST_PLAYERS} players.")
        usual = [NumberedPlayer(n + 1) for n in range(players)]
    if first is not None:
        if turns is not None or players:
            raise ValueError("Leave out first=, and begin turns= with whoever moves first.")
        require_choice("first", first, usual)
        return usual if first == MAX else usual[::-1]
    if turns is None:
        return usual
    known = [*usual, CHANCE]
    if not (isinstance(turns, (list, tuple)) and turns and all(turn in known for turn in turns)):
        raise ValueError(
            f"turns must list who moves at each level, from {brief(known)}, not {brief(turns)}."
        )
    return [known[known.index(turn)] for turn in turns]


def _name(key: Any) -> str:
    if not isinstance(key, (str, int)) or not str(key).strip():
        raise TypeError(
            f"{brief(key)} cannot name a node. Use text, as in {{'B': [3, 12]}}. Probabilities go "
            "in a chance node: ai.Chance([(0.5, 8), (0.5, 2)])."
        )
    return str(key)


def _typed(utility: Any) -> str:
    return f"({', '.join(map(str, utility))})" if isinstance(utility, tuple) else str(utility)
