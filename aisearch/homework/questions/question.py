"""What every kind of exercise provides, and how an answer is marked."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count, islice, permutations, product, takewhile
from typing import Any, Self

from aisearch.engine.conventions import BOOKS, CHOICES
from aisearch.engine.recording import Recording
from aisearch.homework.questions.answers import LONGEST, Names, Unreadable, Unsuitable, is_blank
from aisearch.homework.questions.seeded import StableRandom
from aisearch.homework.report import Report
from aisearch.support.wording import suggest

Working = list[dict[str, str]]  # a table's rows
Switches = Mapping[str, Any]
MOST_NODES = 100  # of a problem
MOST_ENTRIES = 100  # of an answer
MOST_TRIES = 300  # at a problem that is worth asking about under the switches
CONVENTIONS = CHOICES | {"rank": ("f", "h"), "lookahead": (False, True)}


class Question:
    """A question about one problem. It raises `Unsuitable` if it cannot be asked of that one.

    Unless a kind says otherwise, its answer is a list of nodes, and its working is a run's table.
    """

    title: str
    task: str
    form: str  # how to write the answer
    sorted_form = ""  # if it may come in any order: the order for a quiz, which compares only text
    about: tuple[type, str]  # what the problem must be, and that in words
    options: tuple[str, ...] = ()  # the switches that it takes
    chosen: Switches = {}  # those of them that are conventions, as they stand here
    origin = ""  # how to make it again, if a seed made it
    is_secret = False  # whether that takes a secret too
    names = Names({})
    entries: list[Any]  # the steps of the answer, in the order in which they are marked
    run: Recording

    def __init__(
        self, problem: Any, book: str | None, switches: Switches, longest: int = MOST_ENTRIES
    ) -> None:
        for switch in switches:
            if switch not in self.options:
                hint = suggest(switch, self.options) if self.options else "It takes none."
                raise TypeError(f"This kind of exercise has no switch {switch}=. {hint}")
        if not isinstance(problem, self.about[0]):
            raise Unsuitable(f"It needs {self.about[1]}, not a {type(problem).__name__}.")
        self.problem: Any = problem
        self.book, self.switches = book, switches
        self.longest = longest  # a search is given up once its answer would be longer
        self.solve()

    @classmethod
    def seeded(cls, random: StableRandom, book: str | None, switches: Switches) -> Self:
        """The question on the first random problem that is worth asking about."""
        usable, refusal = [], None
        for _ in range(MOST_TRIES) if switches else count():
            try:
                usable.append(cls(cls.invent(random), book, switches))
            except Unsuitable as error:
                refusal = error
            else:
                if usable[-1].is_worth_asking():
                    return usable[-1]
        if not usable:
            raise ValueError(f"No seeded problem suits these switches. {refusal}")
        return usable[0]  # these switches rule out what the kind usually looks for

    @classmethod
    def invent(cls, random: StableRandom) -> Any:
        raise NotImplementedError

    def solve(self) -> None:
        """Work the `entries` out."""
        raise NotImplementedError

    def is_worth_asking(self) -> bool:
        """Whether it is of the usual length, and catches those who use the wrong idea."""
        raise NotImplementedError

    def rules(self) -> list[str]:
        """Every convention that the answer depends on."""
        raise NotImplementedError

    def data(self) -> str:
        """The problem in words."""
        raise NotImplementedError

    def why_not(self, before: list[Any], entry: Any) -> str:
        """Why this entry does not follow those right ones."""
        raise NotImplementedError

    @cached_property
    def answer(self) -> Any:
        return self.entries

    @cached_property
    def written(self) -> str:
        """The answer as a key gives it."""
        return self.names.join(self.entries) or "none"

    @cached_property
    def effort(self) -> int:
        """A measure of the work, which versions of one paper share. It must never change."""
        return len(self.entries)

    def spellings(self) -> list[str]:
        """The usual ways to type the answer. A quiz takes those of them that are marked right."""
        orders = islice(permutations(self.entries), 6 if self.sorted_form else 1)
        return [text for order in orders for text in self.names.spellings(order)]

    def working(self) -> Working:
        """The way to the answer: the run's table, less the player's step numbers."""
        from aisearch.view.families import family_of

        heads, *rows = family_of(self.run).table(self.run).cells()
        heads = [head[0].upper() + head[1:] if head.isascii() else head for head in heads]
        return [{head: cell for head, cell in zip(heads, row) if head != "Step"} for row in rows]

    def read(self, typed: Any) -> list[Any]:
        """An answer as `entries`. It may raise `Unreadable`."""
        return self.names.read(typed)

    def fault(self, given: list[Any]) -> str:
        """What is first wrong with an answer that differs from `entries`, or "" if it will do."""
        place = agreed(given, self.entries)
        if place == len(given):
            missing = f"entry {place + 1} is missing: the search is not over yet"
            return f"It is right as far as it goes, but {missing}."
        verdict = "one too many" if place == len(self.entries) else "wrong"
        so_far = f"{self.names.join(given[:place])} is right, but entry" if place else "Entry"
        entry = f"{so_far} {place + 1}, {self.names(given[place])}, is {verdict}."
        return f"{entry} {self.why_not(given[:place], given[place])}"

    def mark(self, typed: Any) -> Report:
        """An answer earns the share of its entries that come before its first mistake."""
        if isinstance(typed, Iterator):  # it is read more than once
            typed = list(islice(typed, LONGEST))
        try:
            if is_blank(typed):
                raise Unreadable("There is no answer yet.")
            given, right = self.read(typed), self.entries
        except Unreadable as error:
            return Report(False, f"{error} {self.form}")
        if given == right or not (fault := self.fault(given)):
            return Report(True, "That is the right answer.")
        diagnosis = f"{fault}\n\n{self._other_convention(typed)}".strip()
        return Report(False, diagnosis, share=agreed(given, right) / max(len(given), len(right)))

    def _other_convention(self, typed: Any) -> str:
        """The convention under which this wrong answer is right, if there is one."""
        fits = lambda question: question.read(typed) == question.entries
        for changes, other in self._variants:
            if fits(other):
                named = " and ".join(f"{name}={value!r}" for name, value in changes.items())
                if books := [f"book={each.book!r}" for each in self._by_book if fits(each)]:
                    named += f" (or with {' or '.join(books)})"
                theirs = " ".join(rule for rule in other.rules() if rule not in self.rules())
                return (
                    f"Your answer would be right with {named}: “{theirs}” "
                    "But that is not this question's convention."
                )
        return ""

    @cached_property
    def _variants(self) -> list[tuple[Switches, Self]]:
        """For each answer that some mix of conventions gives, the fewest changes that give it."""
        chosen, longest = self.chosen, 2 * len(self.entries) + 10
        mixes = product(*(dict.fromkeys([chosen[name], *CONVENTIONS[name]]) for name in chosen))
        changes = [{n: new for n, new in zip(chosen, mix) if new != chosen[n]} for mix in mixes]
        found: dict[str, tuple[Switches, Self]] = {}
        for change in sorted(filter(None, changes), key=len):
            with suppress(ValueError):  # the question cannot be asked with that mix
                other = type(self)(self.problem, self.book, {**self.switches, **change}, longest)
                if other.written not in found and other.data() == self.data() and other.rules():
                    found[other.written] = change, other
        return list(found.values())

    @cached_property
    def _by_book(self) -> list[Self]:
        """This question as each book would ask it."""
        found, kept = [], {name: v for name, v in self.switches.items() if name not in CHOICES}
        for book in BOOKS:
            with suppress(Unsuitable):
                found.append(type(self)(self.problem, book, kept))
        return found


def agreed(given: Sequence[Any], right: Sequence[Any]) -> int:
    """How many entries two lists share before they first differ."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(given, right))))


def require_small(size: int, nouns: str) -> None:
    if size > MOST_NODES:
        raise Unsuitable(f"It has over {MOST_NODES} {nouns}: too many for paper. Use a part of it.")
