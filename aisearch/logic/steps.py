"""The steps of backward chaining, and the sentence that explains each."""

from dataclasses import dataclass

from aisearch.engine.steps import Name, Step
from aisearch.logic.attempts import GoalAnswer, GoalTable, ProofAttempt
from aisearch.logic.terms import write
from aisearch.support.wording import count


@dataclass(slots=True)
class ProofStep(Step):
    """Something that happened to one attempt."""

    attempt: ProofAttempt

    @property
    def rule(self) -> str:
        """The clause's name, fit to open a sentence."""
        name = self.attempt.clause.name
        return name.capitalize() if " " in name else name


def _with(attempt: ProofAttempt) -> str:
    """The bindings just made, fit to close a sentence."""
    return f", with {attempt}" if attempt.news() else ""


@dataclass(slots=True)
class MatchHead(ProofStep):
    """A rule's head unifies with a goal."""

    def say(self, name: Name) -> str:
        goal, body = write(self.attempt.table.goal), self.attempt.clause.body
        conditions = count(len(body), "condition")
        return f"{self.rule} matches {goal}{_with(self.attempt)}. It has {conditions} to prove."


@dataclass(slots=True)
class AskGoal(ProofStep):
    """The next goal of a rule's body is asked."""

    table: GoalTable
    matches: int | None  # how many clauses match it; None if it was asked before

    def say(self, name: Name) -> str:
        if self.matches is None:
            found = "It was asked before, so its answers are shared, not worked out again"
        elif self.matches:
            found = f"{count(self.matches, 'clause matches', 'clauses match')} it"
        else:
            found = "No fact or rule matches it"
        return f"{self.rule} needs {write(self.attempt.goal())}. {found}."


@dataclass(slots=True)
class Resume(ProofStep):
    """An attempt that was waiting takes an answer, and goes on."""

    def say(self, name: Name) -> str:
        goal = write(self.attempt.goal(self.attempt.done - 1))
        return f"{self.rule} goes on from {goal}{_with(self.attempt)}."


@dataclass(slots=True)
class DecideTest(ProofStep):
    """A comparison or a sum is worked out."""

    after: ProofAttempt | None  # None if it is false

    def say(self, name: Name) -> str:
        test = f"{self.rule} needs {write(self.attempt.goal())}"
        if self.after is None:
            return f"{test}. That is false, so this attempt fails."
        if len(self.after.supposed) > len(self.attempt.supposed):
            return f"{test}. That depends on the missing fact, so it becomes a condition."
        return f"{test}. That holds{_with(self.after)}."


@dataclass(slots=True)
class Conclude(ProofStep):
    """Nothing is left of a clause's body, so its head holds."""

    answer: GoalAnswer

    def say(self, name: Name) -> str:
        clause = self.attempt.clause
        head = write(self.answer.term)
        holds = "would hold" if self.attempt.supposed else "holds"
        if not clause.body:
            return f"{head} is a fact."
        if clause.is_query:
            values = ", ".join(f"{name} = {value}" for name, value in self.attempt.values())
            return f"The query {holds}{' with ' + values if values else ''}."
        return f"That is all that {clause.name} needs, so {head} {holds}."


@dataclass(slots=True)
class Suppose(Resume):
    """The query has failed, so an attempt goes on as if a missing fact were there."""

    def say(self, name: Name) -> str:
        goal = write(self.attempt.goal(self.attempt.done - 1))
        return f"The query has no proof. To see how near it came, suppose {goal}, and go on."
