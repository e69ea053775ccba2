"""Questions about game trees."""

import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice, permutations
from typing import Any

from aisearch.engine.conventions import conventions
from aisearch.engine.games.steps import Enter
from aisearch.engine.recording import record
from aisearch.homework.questions.answers import (
    JOINTS,
    Names,
    Unreadable,
    Unsuitable,
    exact,
    listed,
    numbers,
    one_number,
    rounded,
)
from aisearch.homework.questions.question import MOST_NODES, Question, Working, require_small
from aisearch.homework.questions.seeded import StableRandom, game_tree
from aisearch.model.game import CHANCE, MAX, MIN
from aisearch.model.game_tree import GameTree, Path
from aisearch.search.adversarial import alpha_beta, expectiminimax
from aisearch.support.numbers import plain
from aisearch.support.wording import require_choice

Misreading = dict[Any, Callable[[list[float]], float]]  # what someone does at each kind of node
PLAYERS = "MAX (△) takes the greatest value of a node's children, and MIN (▽) the least."
AVERAGE = "A chance node (○) is worth the sum of probability × value over its outcomes."
DIRECTIONS = {"given": "Go from left to right.", "reversed": "Go from right to left."}


class TreeQuestion(Question):
    about = GameTree, "a game tree, such as [[3, 12], [2, 4]]"
    problem: GameTree
    takes_chance = False

    def solve(self) -> None:
        tree = self.problem
        self.nodes = list(islice(self._below(()), 2 * MOST_NODES + 1))
        self.leaves = [node for node in self.nodes if tree.is_terminal(node)]
        self.forks = [node for node in self.nodes if not tree.is_terminal(node)]
        require_small(max(len(self.leaves), len(self.forks)), "leaves or forks")
        if not self.forks:
            raise Unsuitable("The tree is a single leaf.")
        if tree.has_chance() != self.takes_chance:
            has, kind = ("no", "minimax") if self.takes_chance else ("a", "expectiminimax")
            raise Unsuitable(f"The tree has {has} chance node, so the kind for it is {kind!r}.")

    def children(self, node: Path) -> list[Path]:
        return [(*node, move) for move in self.problem.actions(node)]

    def rules(self) -> list[str]:
        players = f"A leaf is a utility for MAX. {PLAYERS}"
        if self.problem.players:
            players = (
                "A leaf holds a utility for player 1, for player 2, and so on. The player at a "
                "node takes the child that is best for that player; on a tie, the leftmost."
            )
        return [players, AVERAGE] if self.takes_chance else [players]

    def data(self) -> str:
        inner = sorted(self.forks, key=lambda node: (len(node), node))
        movers = (f"{self.problem.label(node)} ({self.problem.to_move(node)})" for node in inner)
        return f"{self.problem!r}. Level by level, the inner nodes are {listed(movers)}."

    def _below(self, node: Path) -> Iterator[Path]:
        """The node and all under it, from left to right, children first."""
        require_small(len(node), "levels")
        for child in self.children(node):
            yield from self._below(child)
        yield node


class Minimax(TreeQuestion):
    title, form = "Minimax", "Write one number."
    # On a seeded tree each gives a value of its own, so that a wrong answer can be traced to it.
    mistakes: dict[str, Misreading] = {
        "MAX and MIN change places": {MAX: min, MIN: max},
        "MIN takes the greatest value, as MAX does": {MIN: max},
        "MAX takes the least value, as MIN does": {MAX: min},
    }

    @classmethod
    def invent(cls, random: StableRandom) -> GameTree:
        return game_tree(random, 20 if cls.takes_chance else 60, chance=cls.takes_chance)

    def solve(self) -> None:
        super().solve()
        if self.problem.players:
            self.form, self.mistakes = "Write each player's utility, in order, in brackets.", {}
        self.task = f"What is the {self.title.lower()} value of the root?"
        self.values = self._backed_up({})
        root = self.values[()]
        self.entries, self.written, self.effort = [rounded(root)], exact(root), len(self.leaves)
        self.answer = rounded(root) if self.takes_chance else root

    def _slips(self) -> dict[str, float]:
        """The root's value under each mistake."""
        return {slip: rounded(self._backed_up(how)[()]) for slip, how in self.mistakes.items()}

    def _backed_up(self, misreading: Misreading) -> dict[Path, Any]:
        """Each node's value, or what someone who misreads the tree takes it to be."""
        tree, rules = self.problem, {MAX: max, MIN: min} | misreading
        values: dict[Path, Any] = {leaf: tree.utility(leaf) for leaf in self.leaves}
        for node in self.forks:
            below, player = [values[child] for child in self.children(node)], tree.to_move(node)
            if player in rules:
                values[node] = rules[player](below)
            elif player != CHANCE:
                values[node] = max(below, key=lambda value: rounded(value[int(player) - 1]))
            elif tree.players:
                values[node] = tuple(self._mean(node, each) for each in zip(*below))
            else:
                values[node] = self._mean(node, below)
        return values

    def _mean(self, node: Path, values: Iterable[float]) -> float:
        return sum(self.problem.probability(node, i) * plain(v) for i, v in enumerate(values))

    def is_worth_asking(self) -> bool:
        return len({*self.entries, *self._slips().values()}) == 1 + len(self.mistakes)

    def spellings(self) -> list[str]:
        value, text = self.values[()], self.written.replace("−", "-")
        if self.problem.players:
            return [text, text.replace(" ", ""), *_joined(value)]
        if math.isinf(value):
            return [text, text.replace("∞", "inf")]
        decimals = [f"{float(value):.{places}f}" for places in (1, 2, 3)]
        fraction = str(Fraction(rounded(value)).limit_denominator(1000))
        return [text, fraction, *(t.replace(".", dot) for t in (text, *decimals) for dot in ".,")]

    def working(self) -> Working:
        tree = self.problem
        return [
            {"Node": tree.label(node), "Kind": str(tree.to_move(node)), "Value": self._sum(node)}
            for node in self.forks
        ]

    def read(self, typed: Any) -> list[Any]:
        return [tuple(numbers(typed)) if self.problem.players else one_number(typed)]

    def fault(self, given: list[Any]) -> str:
        tree, wrong = self.problem, f"{exact(given[0])} is wrong."
        slips = [slip for slip, value in self._slips().items() if value == given[0]]
        wrong += "".join(f" That is the root's value if {slip}." for slip in slips)
        holders = [node for node in self.nodes if rounded(self.values[node]) == given[0]]
        holders = [node for node in holders if not slips or tree.to_move(node[:-1]) != CHANCE]
        if not holders:
            no_node = "" if slips else " No node has that value."
            hint = f"{tree.label(self.forks[0])} is worth {self._sum(self.forks[0])}"
            return f"{wrong}{no_node} Work from the leaves up: {hint}."
        name = tree.label(parent := min(holders, key=len)[:-1])
        return (
            f"{wrong} A child of {name} has that value, but it goes no higher: {name} is worth "
            f"{self._sum(parent)}."
        )

    def _sum(self, node: Path) -> str:
        """How the node's value comes about, as `min(3, 8) = 3`."""
        tree, values = self.problem, [exact(self.values[child]) for child in self.children(node)]
        player = tree.to_move(node)
        terms = f"{'best' if tree.players else player.lower()}({listed(values)})"
        if player == CHANCE:
            weighted = (f"{exact(tree.probability(node, i))} × {v}" for i, v in enumerate(values))
            terms = " + ".join(weighted)
        return f"{terms} = {exact(self.values[node])}"


class Expectiminimax(Minimax):
    title, takes_chance = "Expectiminimax", True
    form = "Write one number, as a decimal or a fraction. Do not round."
    options = ("prune", "bounds")  # with prune=True, the question is a `ChancePruning`
    mistakes = {
        "the outcomes of chance count equally": {CHANCE: lambda v: sum(map(plain, v)) / len(v)},
        "chance always gives the best outcome": {CHANCE: max},
        "chance always gives the worst outcome": {CHANCE: min},
        "MAX and MIN change places": {MAX: min, MIN: max},
    }

    def solve(self) -> None:
        if self.switches.get("bounds") is not None:
            raise ValueError("bounds= matters only to pruning, so add prune=True.")
        super().solve()


class AlphaBeta(TreeQuestion):
    title = "Alpha-beta pruning"
    task = "Search the tree with alpha-beta. Which leaves are pruned, and so never read?"
    sorted_form = "Put them in the order in which the search passes them."
    options: tuple[str, ...] = ("cut_on_equality", "order", "fail", "window")
    search: Callable[..., Any] = alpha_beta

    @classmethod
    def invent(cls, random: StableRandom) -> GameTree:
        return game_tree(random, 20, repeat=True, chance=cls.takes_chance)

    def solve(self) -> None:
        super().solve()
        on_equality = conventions("alpha_beta", self.book).cut_on_equality
        usual = {"order": "given", "cut_on_equality": on_equality}
        self.chosen = {name: self.switches.get(name, value) for name, value in usual.items()}
        require_choice("order", self.chosen["order"], DIRECTIONS)
        if self.problem.players:
            raise Unsuitable("Nothing is pruned when each player has a utility. Ask for minimax.")
        if self.chosen["order"] == "reversed":
            self.leaves.reverse()
        self.run = record(type(self).search, self.problem, **{**self.switches, **self.chosen})
        self.entered = {step.state: step for step in self.run.steps if isinstance(step, Enter)}
        self.entries = [leaf for leaf in self.leaves if leaf not in self.entered]
        names = {leaf: self.problem.name(leaf) for leaf in self.leaves}
        self.are_named = all(names.values()) and len(set(names.values())) == len(names)
        if self.are_named:
            self.names = Names(names, "leaf")
            self.answer = list(map(self.names, self.entries))
        else:
            self.answer = list(map(self.problem.utility, self.entries))
            self.written = " ".join(map(exact, self.answer)) or "none"
        what = "name" if self.are_named else "value"
        self.form = f"Write the {what} of each pruned leaf, or “none”."

    def is_worth_asking(self) -> bool:
        values = [self.problem.utility(leaf) for leaf in self.leaves]
        cutters = {self.problem.to_move(self._cut(leaf).state) for leaf in self.entries}
        is_varied = len(self.entries) > 1 if self.takes_chance else cutters == {MAX, MIN}
        return is_varied and all(values.count(value) == 1 for value in self.answer)

    def rules(self) -> list[str]:
        alpha, beta = map(exact, self.switches.get("window") or (-math.inf, math.inf))
        above, below, enough = "≥", "≤", "enough"
        if not self.chosen["cut_on_equality"]:
            above, below, enough = ">", "<", "not enough"
        rules = [
            f"{DIRECTIONS[self.chosen['order']]} Start with α = {alpha} and β = {beta}.",
            f"A MAX node stops as soon as its value is {above} β, and a MIN node as soon as its "
            f"value is {below} α. An equal value is {enough}.",
        ]
        if self.switches.get("fail") == "hard":
            rules.append("Fail hard: a node returns α for a value below α, and β for one above β.")
        return super().rules() + rules

    def spellings(self) -> list[str]:
        if self.are_named:
            return super().spellings()
        return [text for order in islice(permutations(self.answer), 6) for text in _joined(order)]

    def read(self, typed: Any) -> list[Path]:
        read = partial(self.names.read, ordered=False) if self.are_named else self._holders
        try:
            given = read(typed)
        except Unreadable as error:
            try:  # leaves that have names may be given by value too
                given = self._holders(typed)
            except Unreadable:
                raise error from None
        return [leaf for leaf in self.leaves if leaf in given]

    def fault(self, given: list[Path]) -> str:
        tree, leaf = self.problem, min(set(given) ^ set(self.entries), key=self.leaves.index)
        mistake = f"The first mistake is at the leaf {tree.label(leaf)}, which is"
        if leaf in self.entries:
            return f"{mistake} never read. {self._cut(leaf).say(tree.label)}"
        alpha, beta = (exact(score.value) for score in self.entered[leaf].window or ())
        return (
            f"{mistake} read. When its turn comes, α = {alpha} and β = {beta}, and no value so far "
            f"has met the test for a cut at {tree.label(leaf[:-1])} or above."
        )

    def _cut(self, leaf: Path) -> Any:
        """The step that pruned the leaf."""
        steps: list[Any] = self.run.steps
        cuts = {(*s.state, move): s for s in steps for move in getattr(s, "untried", ())}
        return next(cut for pruned, cut in cuts.items() if leaf[: len(pruned)] == pruned)

    def _holders(self, typed: Any) -> list[Path]:
        """A leaf for each value. Of several that have it, the pruned ones are taken to be meant."""
        left, found = sorted(self.leaves, key=lambda leaf: leaf not in self.entries), []
        for value in (values := numbers(typed)):
            leaf = next((x for x in left if rounded(self.problem.utility(x)) == value), None)
            if leaf is None:
                other = " other" if values.count(value) > 1 else ""
                raise Unreadable(f"No{other} leaf has the value {exact(value)}.")
            found.append(left.pop(left.index(leaf)))
        return found


class ChancePruning(AlphaBeta):
    title, takes_chance, search = "Pruning with chance", True, expectiminimax
    options = ("prune", "bounds", "cut_on_equality", "order")
    task = "Find the root's value, reading as few leaves as you can. Which are never read?"

    def rules(self) -> list[str]:
        known = "A leaf that is not yet read could have any value."
        if bounds := self.switches.get("bounds"):
            known = f"Every leaf is known to lie from {exact(bounds[0])} to {exact(bounds[1])}."
        tie = "even if" if self.chosen["cut_on_equality"] else "unless"
        return [
            *TreeQuestion.rules(self),
            f"{DIRECTIONS[self.chosen['order']]} {known}",
            f"Skip a leaf that cannot change the root's value, {tie} it could lead to a tie.",
        ]


def _joined(values: Any) -> list[str]:
    return [joint.join(map(exact, values)).replace("−", "-") for joint in JOINTS[:3]]
