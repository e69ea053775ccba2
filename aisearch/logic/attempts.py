"""What backward chaining keeps: goals, their answers, and attempts to prove them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from aisearch.logic import terms
from aisearch.logic.arithmetic import BadSum, Unbound, decide, is_test
from aisearch.logic.clauses import Clause
from aisearch.logic.terms import Bindings, Term, renamed, substitute, unify, write


@dataclass(eq=False, slots=True)
class GoalTable:
    """A goal that has been asked, its answers so far, and the attempts that wait for them."""

    goal: Term
    answers: dict[str, "GoalAnswer"] = field(default_factory=dict)
    waiting: list["ProofAttempt"] = field(default_factory=list)
    variants: Counter[str] = field(default_factory=Counter)  # supposed answers, counted by shape
    matches: int = 0  # how many clauses have heads that unify with the goal

    @property
    def is_new(self) -> bool:
        """Whether no attempt has asked for the goal before."""
        return not self.waiting


@dataclass(eq=False, slots=True)
class GoalAnswer:
    """An instance of a goal that holds, if whatever is `supposed` does."""

    term: Term
    supposed: tuple[Term, ...]
    attempt: "ProofAttempt | None"  # None if the term itself is what is supposed
    shape: str
    table: GoalTable


@dataclass(eq=False, slots=True)
class ProofAttempt:
    """A clause applied to a table's goal, with the first `done` goals of its body proved."""

    table: GoalTable
    clause: Clause
    bindings: Bindings
    done: int = 0
    supposed: tuple[Term, ...] = ()
    previous: "ProofAttempt | None" = None
    used: GoalAnswer | None = None  # for the latest goal, unless that was a test

    def goal(self, place: int | None = None) -> Term:
        """The next goal of the body, or another, as it now stands."""
        return substitute(self.clause.body[self.done if place is None else place], self.bindings)

    def advanced(
        self, bindings: Bindings, supposed: tuple[Term, ...], used: GoalAnswer | None = None
    ) -> "ProofAttempt":
        """The attempt with one more goal proved."""
        return ProofAttempt(self.table, self.clause, bindings, self.done + 1, supposed, self, used)

    def given(self, answer: GoalAnswer) -> "ProofAttempt":
        """The attempt with its next goal proved by this answer."""
        _, term, *supposed = renamed(("", answer.term, *answer.supposed))
        bindings = unify(self.goal(), term, self.bindings)
        assert bindings is not None  # an answer is an instance of its goal
        return self.advanced(bindings, _each_once([*self.supposed, *supposed], bindings), answer)

    def past(self, test: Term) -> "ProofAttempt | None":
        """The attempt after a test, unless that is false. One on a missing fact is supposed too."""
        try:
            bindings = decide(test, self.bindings, bool(self.supposed))
        except Unbound:
            if not self.supposed:
                raise
            return self.advanced(self.bindings, (*self.supposed, test))
        return None if bindings is None else self.advanced(bindings, self.supposed)

    def conclusion(self) -> tuple[Term, tuple[Term, ...]] | None:
        """The head, and what is still supposed. None if a supposed test has turned out false."""
        bindings, left = self.bindings, []
        for term in self.supposed:
            try:
                if not is_test(term):
                    left.append(term)
                elif (after := decide(term, bindings, supposing=True)) is None:
                    return None
                else:
                    bindings = after
            except Unbound:
                left.append(term)
            except BadSum:
                return None
        return substitute(self.clause.head, bindings), _each_once(left, bindings)

    def history(self) -> list["ProofAttempt"]:
        """The attempt at each of its stages, from the match of the head to now."""
        stages = [self]
        while stages[-1].previous:
            stages.append(stages[-1].previous)
        return stages[::-1]

    def news(self) -> dict[str, str]:
        """The clause's variables that got a value at this stage."""
        earlier = dict(self.previous.values()) if self.previous else {}
        return {name: value for name, value in self.values() if earlier.get(name) != value}

    def __str__(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.news().items())

    def values(self) -> Iterator[tuple[str, str]]:
        """The name and the value of each of the clause's variables that has one."""
        for variable in self.clause.variables:
            try:
                if not isinstance(value := substitute(variable, self.bindings), terms.Variable):
                    yield variable.name, write(value)
            except terms.TooLarge:
                yield variable.name, "…"


def missing(supposed: tuple[Term, ...]) -> int:
    """How many different facts are supposed. A test on their unknown values does not count."""
    return len({term for term in supposed if not is_test(term)})


def attempts_behind(answers: list[GoalAnswer]) -> set[ProofAttempt]:
    """Every stage of every attempt that led to the answers."""
    stack, needed = [answer.attempt for answer in answers], set()
    while stack:
        if (attempt := stack.pop()) and attempt not in needed:
            needed.add(attempt)
            stack += [attempt.previous, attempt.used.attempt if attempt.used else None]
    return needed


def _each_once(supposed: list[Term], bindings: Bindings) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(substitute(term, bindings) for term in supposed))
