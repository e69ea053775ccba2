"""The steps of a local search, indexed so that any moment is quick to rebuild."""

from itertools import islice
from typing import NamedTuple

from aisearch.engine.local import steps as kinds
from aisearch.engine.paths.node import Node
from aisearch.engine.recording import Recording
from aisearch.engine.steps import End, Step
from aisearch.model.states import State
from aisearch.view.moments import ancestry

TRAIL = 30  # moves drawn behind the current state


class LocalMoment(NamedTuple):
    """How things stand after a step."""

    number: int
    step: Step
    node: Node  # where the search stands
    best: Node  # so far
    seen: list[Node]  # the neighbours that it has just rated
    trail: list[State]  # its last few states, oldest first


class LocalReplay:
    """Where the search stood after each step, and the best place until then."""

    def __init__(self, trace: Recording) -> None:
        self.steps, self.problem, self.name = trace.steps, trace.problem, trace.name
        first = self.steps[0]
        assert isinstance(first, kinds.StartClimb)
        self.scale, self.h = first.scale, first.h
        self.outcomes = [getattr(step, "outcome", "") for step in self.steps]
        self.nodes, self.best, best = list[Node](), list[Node](), first.node
        for step, outcome in zip(self.steps, self.outcomes):
            if isinstance(step, End):  # the best may have come after the last step that was kept
                node = best = Node(step.result.state, h=self.h(step.result.state))
            else:
                assert isinstance(step, kinds.ClimbStep)
                node = step.node
                best = node if node.h < best.h or outcome == "goal" else best
            self.nodes.append(node)
            self.best.append(best)

    def at(self, number: int) -> LocalMoment:
        """The moment after step `number`."""
        step, node = self.steps[number], self.nodes[number]
        # The look before a stop shows why the search is stuck.
        look = self.steps[number - 1] if self.outcomes[number] == "stopped" else step
        seen = [*look.neighbours, *look.dead] if isinstance(look, kinds.LookAround) else []
        if isinstance(step, kinds.Propose):
            seen = [step.neighbour]
        recent = [each.state for each in islice(ancestry(node), TRAIL + 1)]
        trail = step.result.path if isinstance(step, End) else recent[::-1]
        return LocalMoment(number, step, node, self.best[number], seen, trail)
