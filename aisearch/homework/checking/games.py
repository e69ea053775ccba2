"""Checking a search of a game."""

import math
import random
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from aisearch.engine.conventions import conventions
from aisearch.homework.checking import game_mistakes, trees
from aisearch.homework.checking.attempt import Fault, Symptom, after, either, first_difference
from aisearch.homework.checking.checker import Checker
from aisearch.homework.checking.pruning import ALPHA_BETA, MINIMAX, Pruner, first_pass, leaves_asked
from aisearch.homework.checking.trees import NEAR, Run, TreeCase
from aisearch.model.game import CHANCE, MAX, MIN, Game, Player
from aisearch.model.game_tree import Chance, Path
from aisearch.observe.observation import Observation
from aisearch.search.adversarial import expectiminimax, minimax
from aisearch.support.wording import brief, count, number

CORNERS = [[[3, 12, 8], [2, 4, 6], [14, 5, 2]], [[5, 6], [4, 9, 8], [3, 7, 9]]]
FAR = [[1, 2], [[1], [2]], [[2, 1], [4, 3]], [[[1, 2], [4, 3]], [[5, 7], [6, 8]]], [[[7]], [[8]]]]
# A cut below the dice spoils the average, which random trees seldom show at the root.
DICE_CORNERS = [[3, Chance([(0.5, [2, 1]), (0.5, 9)])], [[6, Chance([(0.5, [7, 9]), (0.5, 1)])]]]


class GameChecker(Checker[TreeCase]):
    """Minimax, alpha-beta and expectiminimax."""

    noun = "tree"
    usual_depth = 24  # which is deeper than any tree here
    contract, usual_mistakes = game_mistakes.CONTRACT, game_mistakes.USUAL

    def cases(self) -> list[TreeCase]:
        # On a tree, a move is a number too. So ask where moves are words.
        answer = self.watch(TreeCase([[3, 4], [5, 6]]).problem(salt=-1)).answer
        is_move = isinstance(answer, str) and not self.caller.is_strict
        is_lost = answer is None and self.caller.interface != "aisearch"
        self.caller.returns_move = is_move or is_lost
        chance, is_berkeley = random.Random(0), self.caller.interface == "cs188"
        dice = self.like is expectiminimax and not is_berkeley
        depths = [1] * 8 + [2] * 50 + [3] * 60 + [4] * 70 + [5] * 12
        if is_berkeley:  # two rounds with two ghosts
            depths += [6] * 8
        found = [trees.random_tree(chance, depth, dice) for depth in depths]
        found += CORNERS + (DICE_CORNERS if dice else [])
        opponents = (1, 2) if is_berkeley else (1,)
        cases = [TreeCase(tree, self._turns(n)) for tree in found for n in opponents]
        cases.sort(key=TreeCase.size)
        if self.caller.takes_depth:  # whether the dice count as a move is left open
            plain = [case for case in cases if "Chance" not in repr(case.tree)]
            cases += [replace(case, depth=trees.height(case.tree)) for case in plain]
        return [*cases, *self._far_out(-999_980, -1), *self._far_out(999_980, 1)]

    def _turns(self, opponents: int) -> tuple[Player, ...]:
        """For expectimax, Berkeley's ghosts move at random."""
        is_random = self.caller.interface == "cs188" and self.like is expectiminimax
        return MAX, *[CHANCE if is_random else MIN] * opponents

    def _far_out(self, base: int, step: float) -> list[TreeCase]:
        """Trees whose utilities all lie within 15 steps of this number."""
        moved = lambda utility: base + utility * step
        return [TreeCase(trees.mapped(tree, moved), self._turns(1)) for tree in FAR]

    def is_fair(self, case: TreeCase) -> bool:
        """Berkeley's depth is a whole number of rounds."""
        return self.caller.interface != "cs188" or not (case.depth or 0) % len(case.turns)

    def right_runs(self, problem: Any) -> list[dict[str, Any]]:
        others: list[dict[str, Any]] = [{"order": "reversed"}, {"cut_on_equality": False}]
        ways = [{"book": self.book}] if self.book else [{}, *others]
        return [way | {"depth": problem.depth_limit} for way in ways]

    def faults(self, run: Run) -> Iterator[Fault]:
        game, seen, depth = run.case.game, run.seen, run.case.depth
        if isinstance(run.problem, trees.RenamedGame):  # only its answer can be compared
            yield from _answer_faults(game, seen)
            return
        for index, (method, state, *_) in enumerate(seen.questions):
            if depth and method in ("utility", "evaluate") and len(state) > depth:
                text = f"Your function reads a position {count(len(state), 'move')} deep."
                yield Fault(Symptom.TOO_DEEP, text, index)
        yield from _answer_faults(game, seen)
        if self.like is expectiminimax:
            return
        read, asked = first_pass(game, seen), leaves_asked(game, seen)
        if self.like is minimax:
            for leaf in MINIMAX.reads(game):
                if leaf not in asked:
                    text = f"Your function never reads {_leaf(game, leaf)}. Minimax reads them all."
                    yield Fault(Symptom.UNASKED, text)
        elif (extra := ALPHA_BETA.needless(game, read)) and not self._only_peeks(run.case, asked):
            why = "By then no value there could change the root's, so alpha-beta prunes it."
            yield _misreading(Symptom.NEEDLESS, run, read, read.index(extra[0]), why)
        if self.book:
            on_equality = conventions("alpha_beta", self.book).cut_on_equality
            right = (MINIMAX if self.like is minimax else Pruner(on_equality)).reads(game)
            if read != right:
                same = first_difference(read, right)
                due = _leaf(game, right[same]) if same < len(right) else "no more"
                why = f"With book={self.book!r}, {self.title} reads {due}."
                yield _misreading(Symptom.BOOK, run, read, same, why)

    def mistakes(self, shown: Run) -> Iterator[str]:
        yield from self._small_infinity(shown)
        yield from game_mistakes.mistakes(self, shown)

    def notes(self) -> Iterator[str]:
        def goes_wrong(case: TreeCase) -> bool:
            seen = self.watch(game := case.problem())
            return not seen.finished or any(_answer_faults(game, seen))

        if self.caller.interface == "cs188":  # where the order of turns is fixed
            return
        if goes_wrong(TreeCase([[1, 4], [2, 3]], (MIN, MAX))):
            yield "it goes wrong if MIN moves first. Ask to_move at the root too."
        if goes_wrong(TreeCase([[[1, 2], [4, 5]], [[2, 6], [3, 7]]], (MAX, MAX, MIN))):
            yield "it goes wrong if a player moves twice running. Ask to_move at every node."

    def _small_infinity(self, shown: Run) -> Iterator[str]:
        """If it is right near 0 and wrong far away, find where that changes."""

        def fails(sign: int, size: int) -> bool:
            return any(self.attempt(case).fault for case in self._far_out(sign * size, sign / 16))

        if shown.seen.ran_away or fails(-1, 0) or fails(1, 0):
            return
        sizes = {sign: bisect(range(10**6), False, key=partial(fails, sign)) for sign in (-1, 1)}
        ends = [sign * size for sign, size in sizes.items() if size < 10**6]
        if any(value / end >= 1 for end in ends for value in shown.case.game.utilities()):
            given, side = " and ".join(map(number, ends)), "above" if ends[0] < 0 else "below"
            yield (
                f"it uses {given} for infinity, and so assumes that every utility lies "
                f"{'between' if len(ends) > 1 else side} {given}. Use math.inf."
            )

    def _only_peeks(self, case: TreeCase, asked: list[Path]) -> bool:
        """A function may look at a node's children to order them, and that is not reading them."""
        again = [leaf for index, leaf in enumerate(asked) if asked[:index].count(leaf) == 1]
        is_enough = set(again) >= set(ALPHA_BETA.reads(case.game, again))
        if is_enough and not ALPHA_BETA.needless(case.game, again):
            return True
        # It may keep what it saw, so move the leaves out of its sight.
        deep = TreeCase(trees.padded(case.tree, trees.height(case.tree) + 2), case.turns).problem()
        read = first_pass(deep, self.watch(deep))
        # Failing hard with no cut on equality is left out: under forced moves it prunes nothing.
        return bool(read) and set(read) <= set(Pruner(cuts_on_equality=False).reads(deep, read))


def _answer_faults(game: Game, seen: Observation) -> Iterator[Fault]:
    (value, moves), right = seen.decision, trees.worth(game)
    if value is None and not moves:
        yield Fault(Symptom.MISSHAPEN, f"{seen.returns}, but the value is {number(right)}.")
    if value is not None and not math.isclose(value, right, rel_tol=1e-12, abs_tol=NEAR):
        mine, due = number(value), number(right)
        if mine == due:  # as far as they are usually written
            mine, due = f"{float(value):.8g}", f"{right:.8g}"
        text = f"Your function gives the value as {mine}, but it is {due}."
        yield Fault(Symptom.WRONG_VALUE, text)
    if moves and moves[0] not in (best := trees.best_moves(game)):
        has = f"Your function has the right value, {number(right)}, but its"
        has = f"The value is {number(right)}. Your function's" if value is None else has
        text = f"{has} move is {brief(moves[0])}. "
        text += f"The move that gets that value is {either(best)}, counting from 0."
        yield Fault(Symptom.WRONG_MOVE, text)


def _misreading(symptom: Symptom, run: Run, read: list[Path], turn: int, why: str) -> Fault:
    """The fault in the leaf that was read at this turn, or in there being none."""
    game = run.case.game
    opening = after("reading", map(game.label, read[:turn]))
    if turn == len(read):
        return Fault(symptom, f"{opening} reads no more. {why}")
    at = run.seen.when_asked(read[turn], "utility", "evaluate")
    return Fault(symptom, f"{opening} reads {_leaf(game, read[turn])}. {why}", at)


def _leaf(game: Game, leaf: Path) -> str:
    return f"the leaf {game.label(leaf)} under {game.label(leaf[:-1])}"
