"""Which leaves a correct alpha-beta search can read."""

import math
from collections.abc import Collection, Sequence
from itertools import chain, groupby, product
from typing import NamedTuple

from aisearch.model.game import MAX, MIN, Game, Player
from aisearch.model.game_tree import Path
from aisearch.observe.observation import Observation


class Pruner(NamedTuple):
    """One way to write alpha-beta. The first two switches are free; the others are mistakes."""

    cuts_on_equality: bool = True
    fails_hard: bool = False
    cutters: Collection[Player] = (MAX, MIN)
    root_passes_alpha: bool = True
    deep: bool = True  # a bound passes down more than one level

    def reads(self, game: Game, order: Sequence[Path] = ()) -> list[Path]:
        """The leaves that it reads, if it tries the moves as they first occur in `order`."""
        rank: dict[Path, int] = {}
        for leaf in order:
            for length in range(len(leaf) + 1):
                rank.setdefault(leaf[:length], len(rank))
        read = []

        def value(state: Path, alpha: float, beta: float) -> float:
            """From the side of the player to move, as in negamax."""
            player = game.to_move(state)
            if game.is_terminal(state):
                read.append(state)
                return game.utility(state) * (1 if player == MAX else -1)
            best = alpha if self.fails_hard else -math.inf
            children = [(*state, move) for move in game.actions(state)]
            for child in sorted(children, key=lambda child: rank.get(child, math.inf)):
                bound = max(alpha, best) if self.deep else best
                if state == () and not self.root_passes_alpha:
                    bound = -math.inf
                if game.to_move(child) == player:
                    best = max(best, value(child, bound, beta))
                else:
                    best = max(best, -value(child, -beta, -bound))
                is_refuted = best >= beta if self.cuts_on_equality else best > beta
                if is_refuted and player in self.cutters:
                    return beta if self.fails_hard else best
            return best

        value((), -math.inf, math.inf)
        return read

    def needless(self, game: Game, order: list[Path]) -> list[Path]:
        """The leaves of `order` that it prunes however the free switches are set."""
        extra = order
        for equality, hard in product((False, True), repeat=2):
            if extra:
                read = self._replace(cuts_on_equality=equality, fails_hard=hard).reads(game, order)
                extra = [leaf for leaf in extra if leaf not in read]
        return extra


ALPHA_BETA, MINIMAX = Pruner(), Pruner(cutters=())


def leaves_asked(game: Game, seen: Observation) -> list[Path]:
    return list(filter(game.is_terminal, seen.asked("utility", "evaluate")))


def first_pass(game: Game, seen: Observation) -> list[Path]:
    """The leaves in the order first read, until the function goes over the root's moves again."""
    branches: dict[Path, list[Path]] = {}
    for move, leaves in groupby(leaves_asked(game, seen), key=lambda leaf: leaf[:1]):
        if move in branches:
            break
        branches[move] = list(dict.fromkeys(leaves))
    return list(chain(*branches.values()))
