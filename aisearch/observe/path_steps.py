"""What can be seen of a student's search for a path: its questions, but not its frontier."""

from dataclasses import dataclass
from typing import Any

from aisearch.engine.paths.steps import Add, Dead, Expand, Goal, Improve, NodeStep, Skip, Start
from aisearch.engine.result import Result
from aisearch.engine.steps import Name
from aisearch.support.wording import count, number


class Receive(Start):
    def say(self, name: Name) -> str:
        if self.note:
            return f"Your function comes back to {name(self.node.state)}, and begins {self.note}."
        return f"Your function is given the problem, which starts at {name(self.node.state)}."


@dataclass(slots=True)
class AskActions(Expand):
    again: bool = False

    def say(self, name: Name) -> str:
        state, again = name(self.node.state), " again" if self.again else ""
        return f"Your function expands {state}{again}: it asks for the actions there."


class LookBack(NodeStep):
    """It asks for the actions of a state that it has not generated since it last asked."""

    def say(self, name: Name) -> str:
        return f"Your function asks once more for the actions of {name(self.node.state)}."


def _generates(step: Any, name: Name) -> str:
    node, again = step.node, "" if isinstance(step, Generate) else " again"
    by = "" if node.action == node.state else f" by action {node.action}"
    return f"Your function generates {name(node.state)}{again}, from {name(node.parent.state)}{by}."


class Generate(Add):
    """A state is generated for the first time."""

    say = _generates


class Repeat(Skip):
    """A state is generated again, and nothing comes of it."""

    say = _generates


class Regenerate(Improve):
    """A state is generated again, and this is the node that the picture goes on from."""

    say = _generates


class FindGoal(Goal):
    def say(self, name: Name) -> str:
        return f"Your function tests {name(self.node.state)}, and it is a goal."


class FindDead(Dead):
    def say(self, name: Name) -> str:
        return f"Your function tests {name(self.node.state)}, and it is a dead state."


class Retrace(Skip):
    """One move of the answer, when the questions alone did not show that path."""

    def say(self, name: Name) -> str:
        return f"The path that your function returns goes on to {name(self.node.state)}."


class EndRetrace(Goal):
    def say(self, name: Name) -> str:
        return f"The path that your function returns ends at {name(self.node.state)}, a goal."


class Returned(Result):
    """How a student's search ended."""

    def say(self, name: Name) -> str:
        if self.status != "solved":
            return self.reason
        return (
            f"Your function returns a path: {name(self.path[-1])} is reached in "
            f"{count(len(self.actions), 'move')}, at cost {number(self.cost)}. {self.reason}"
        )
