"""The steps of a local search, and the sentence that explains each."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from aisearch.engine.paths.node import Node
from aisearch.engine.steps import Name, Step
from aisearch.model.heuristic import Heuristic
from aisearch.support.wording import count, number


class Rating(NamedTuple):
    """How states are rated. A node's `h` is always lower for a better state: it may be −value."""

    name: str
    sign: int

    def of(self, node: Node) -> float:
        """The node's rating as its problem gave it."""
        return self.sign * node.h

    def say(self, node: Node) -> str:
        return f"{self.name} = {number(self.of(node))}"


H, VALUE = Rating("h", 1), Rating("value", -1)
Outcome = Literal["moved", "moved sideways", "stopped", "restarted", "goal"]


@dataclass(slots=True)
class ClimbStep(Step):
    """Something that leaves the search standing on `node`. A decision has an `outcome` too."""

    node: Node
    scale: Rating

    def rated(self, name: Name, node: Node | None = None) -> str:
        node = node or self.node
        return f"{name(node.state)} ({self.scale.say(node)})"


@dataclass(slots=True)
class StartClimb(ClimbStep):
    """The search stands on the initial state."""

    outcome = "start"
    h: Heuristic

    def say(self, name: Name) -> str:
        better = "Lower" if self.scale == H else "Higher"
        return f"Start at {name(self.node.state)}, {self.scale.say(self.node)}. {better} is better."


@dataclass(slots=True)
class LookAround(ClimbStep):
    """The search rates its neighbours: all of them, or as many as it takes to find a better."""

    neighbours: list[Node]
    dead: list[Node]

    def say(self, name: Name) -> str:
        if not self.neighbours:
            return f"Look around from {self.rated(name)}: there is nowhere to go."
        best = min(self.neighbours, key=lambda neighbour: neighbour.h)
        seen = count(len(self.neighbours) + len(self.dead), "neighbour")
        dead = f", {len(self.dead)} of them dead" if self.dead else ""
        return f"Look at {seen} of {self.rated(name)}{dead}: the best has {self.scale.say(best)}."


@dataclass(slots=True)
class Decide(ClimbStep):
    """The search moves, stops, or begins again somewhere else."""

    outcome: Outcome
    sentence: str  # with a {} for the node

    def say(self, name: Name) -> str:
        return self.sentence.format(self.rated(name))


@dataclass(slots=True)
class Propose(ClimbStep):
    """Annealing picks a neighbour at random, and moves there with some chance."""

    neighbour: Node
    temperature: float
    chance: float | None  # none for a dead neighbour

    def say(self, name: Name) -> str:
        assert self.neighbour.parent is not None
        there, loss = self.rated(name, self.neighbour), self.neighbour.h - self.neighbour.parent.h
        if self.chance is None:
            return f"The neighbour {there} is dead: stay."
        if loss <= 0:
            return f"The neighbour {there} is {'better' if loss < 0 else 'no worse'}: move."
        return (
            f"The neighbour {there} is worse by {number(loss)}. At T = {number(self.temperature)} "
            f"the chance of moving is {number(self.chance)}; this time, "
            f"{'move' if self.node is self.neighbour else 'stay'}."
        )

    @property
    def outcome(self) -> str:
        assert self.neighbour.parent is not None
        if self.node is not self.neighbour:
            return "stayed"
        return "moved" if self.neighbour.h <= self.neighbour.parent.h else "moved, though worse"
