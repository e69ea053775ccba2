"""The classic mistakes in a search of a game, each known by the values and the leaves read."""

import math
from collections.abc import Iterator
from statistics import fmean

from aisearch.homework.checking.attempt import Symptom
from aisearch.homework.checking.checker import ENOUGH, Checker, fitting
from aisearch.homework.checking.pruning import ALPHA_BETA, MINIMAX, Pruner, first_pass
from aisearch.homework.checking.trees import (
    RIGHT,
    Combine,
    Run,
    TreeCase,
    average,
    best_moves,
    worth,
)
from aisearch.model.game import CHANCE, MAX, MIN, Player
from aisearch.model.game_tree import Path
from aisearch.search.adversarial import alpha_beta


def _players(pick: Combine) -> dict[Player, Combine]:
    return {MAX: pick, MIN: pick}


ZERO: dict[Player, Combine] = {MAX: lambda v, _: max(0, *v), MIN: lambda v, _: min(0, *v)}
AT_ZERO = "it starts its best value at 0, which may be better than every move on offer."
VALUES: list[tuple[dict[Player, Combine], str]] = [
    (
        _players(lambda v, _: -min(v)),
        "it negates values as negamax does, but utility is always MAX's, whoever is to move.",
    ),
    (_players(RIGHT[MAX]), "it takes the maximum at every level, as if MIN played for MAX."),
    (_players(RIGHT[MIN]), "it takes the minimum at every level, as if MAX played for MIN."),
    ({MAX: RIGHT[MIN], MIN: RIGHT[MAX]}, "it has MAX and MIN the wrong way round."),
    ({MAX: ZERO[MAX]}, AT_ZERO),
    ({MIN: ZERO[MIN]}, AT_ZERO),
    (ZERO, AT_ZERO),
    (_players(lambda v, _: v[0]), "it returns from inside its loop, after the first move."),
    (_players(lambda v, _: v[-1]), "it keeps the value of the last move, not of the best."),
    ({MIN: lambda v, _: fmean(v)}, "it averages MIN's moves, as if MIN played at random."),
    ({CHANCE: lambda v, _: fmean(v)}, "it gives likely and unlikely outcomes the same weight."),
    ({CHANCE: lambda v, _: sum(v)}, "it adds up the outcomes without their probabilities."),
    ({CHANCE: lambda v, p: average(v, p) / len(v)}, "it divides a sum that is already an average."),
    ({CHANCE: lambda v, p: v[p.index(max(p))]}, "it counts only the likeliest outcome."),
    ({CHANCE: lambda v, p: v[-1] * p[-1]}, "it keeps only the last term of the average."),
    ({CHANCE: RIGHT[MIN]}, "it treats a chance node as MIN's, but the dice are no opponent."),
    ({CHANCE: RIGHT[MAX]}, "it treats a chance node as MAX's, but the dice are no ally."),
]
NO_PRUNING = "it never prunes, which is plain minimax. Are α and β updated, and handed down?"
PRUNING = [
    (Pruner(root_passes_alpha=False), "α is lost between the root's moves: each starts afresh."),
    (Pruner(cutters=[MAX]), "it cuts at MAX's nodes, but never at MIN's. Does α reach them?"),
    (Pruner(cutters=[MIN]), "it cuts at MIN's nodes, but never at MAX's. Does β reach them?"),
    (Pruner(deep=False), "a bound reaches a node's children, but is not handed further down."),
]
CONTRACT = "It should take a game, and return its value to MAX, or the pair (value, move)."
USUAL = {
    Symptom.MISSHAPEN: f"it returns something other than a number. {CONTRACT}",
    Symptom.UNASKED: "it prunes, as alpha-beta does. That gets the right value, but it is not "
    "minimax.",
}


def mistakes(checker: Checker[TreeCase], shown: Run) -> Iterator[str]:
    """The mistakes that fit."""
    runs, failed = checker.finished, [run.case for run in checker.attempts if run.fault]
    if shown.case.depth and all(case.depth for case in failed):
        yield from _wrong_depths(shown)
    if all(len(case.turns) > 2 for case in [shown.case, *failed]):
        yield "it is right with one opponent, but there may be several. Ask getNumAgents()."
    if len(runs) < ENOUGH:
        return
    match shown.symptom:
        case Symptom.WRONG_VALUE:
            yield from _wrong_values(checker, shown, runs)
        case Symptom.WRONG_MOVE:
            yield from _wrong_moves(checker, runs)
            if not checker.caller.returns_move:
                yield "not certain, but the move may come from deeper in the tree than the root."
            yield from fitting(VALUES, _combines_by, runs)
            yield from _wrong_cuts(checker, [run for run in runs if run.fault])
        case Symptom.NEEDLESS:
            if all(_read(run) == MINIMAX.reads(run.case.game, _read(run)) for run in runs):
                yield NO_PRUNING
            explains = lambda pruner, run: not pruner.needless(run.case.game, _read(run))
            yield from fitting(PRUNING, explains, runs)
        case Symptom.BOOK:
            if all(_read(run) == sorted(_read(run)) for run in runs):
                yield "it differs from this book on whether to cut when a value equals the bound."
            yield "it tries the moves in another order than the game gives them."


def _read(run: Run) -> list[Path]:
    return first_pass(run.case.game, run.seen)


def _wrong_values(checker: Checker[TreeCase], shown: Run, runs: list[Run]) -> Iterator[str]:
    answers = [(run.case.game, *run.seen.decision) for run in runs]
    if all(moves and _is_near(moves[0], worth(game)) for game, _, moves in answers):
        yield "it returns (move, value). The value comes first."
    if all(_is_near(value, -worth(game)) for game, value, _ in answers):
        yield "it gives the value from MIN's side."
    if all(value == checker.like(game).move for game, value, _ in answers):
        yield f"it returns the number of its move. {CONTRACT}"
    yield from fitting(VALUES, _combines_by, runs)
    if shown.seen.decision[0] in (math.inf, -math.inf):
        yield "its best value starts at the wrong infinity, or is never updated."
    wrong = [run for run in runs if run.symptom is Symptom.WRONG_VALUE]
    if all(run.case.game.has_chance() for run in wrong):
        if all(len(_read(run)) < len(run.case.game.utilities()) for run in wrong):
            yield "it skips leaves, as alpha-beta does. But an average needs values, not bounds."
        yield (
            "not certain, but it is right whenever there are no dice. Look at the average, and at "
            "whose turn it is afterwards: chance takes nobody's turn."
        )
    yield from _wrong_cuts(checker, wrong)


def _wrong_depths(shown: Run) -> Iterator[str]:
    """The function is right whenever its depth reaches the end of the game."""
    depth = shown.case.depth or 0
    estimated = {len(state) for state in shown.seen.asked("evaluate")}
    deepest = max((len(state) + 1 for state in shown.seen.asked("result")), default=0)
    if deepest > depth:
        yield "it searches deeper than it is told to. Look at how it counts the depth."
    if depth not in estimated and deepest == depth:
        yield "it ignores the evaluation function: at the cutoff, the game is not over yet."
    if deepest < depth:
        yield "it stops short of its depth. Look at how it counts the depth."


def _wrong_cuts(checker: Checker[TreeCase], wrong: list[Run]) -> Iterator[str]:
    if checker.like is alpha_beta and all(map(_skips_a_needed_leaf, wrong)):
        yield (
            "it cuts too soon, and so misses a leaf that matters. Look at the test for a cut, and "
            "at whether a bound from one branch leaks into another."
        )


def _is_near(given: object, value: float) -> bool:
    return isinstance(given, (int, float)) and math.isclose(given, value, abs_tol=1e-9)


def _combines_by(rules: dict[Player, Combine], run: Run) -> bool:
    value, moves = run.seen.decision
    if value is not None:
        return _is_near(value, worth(run.case.game, (), RIGHT | rules))
    best = best_moves(run.case.game, RIGHT | rules)
    return not best or any(move in best for move in moves)


def _skips_a_needed_leaf(run: Run) -> bool:
    return not set(ALPHA_BETA.reads(run.case.game, _read(run))) <= set(_read(run))


def _wrong_moves(checker: Checker[TreeCase], runs: list[Run]) -> Iterator[str]:
    moves = [(run, move) for run in runs for move in run.seen.decision[1]]
    if all(move == len(run.case.tree) - 1 for run, move in moves):
        yield "it returns the last move that it tried, not the best."
    if all(move == 0 for _, move in moves):
        yield "it never updates its best move."
    if all(move in [(m,) for m in range(len(run.case.tree))] for run, move in moves):
        yield "it returns the position after the move, not the move."
    is_no_sooner = lambda run, move: move in range(best_moves(run.case.game)[0], len(run.case.tree))
    prunes_well = checker.like is alpha_beta and not any(map(_skips_a_needed_leaf, runs))
    if prunes_well and all(is_no_sooner(run, move) for run, move in moves):
        yield (
            "it lets a later move take over on a tie. But a pruned move's value is only a bound, "
            "so the move may be worse than it looks."
        )
