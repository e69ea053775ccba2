"""What the labels of an AND/OR graph mean. The labelling is the same whatever the scale."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import reduce
from operator import mul
from typing import Any, NamedTuple

from aisearch.model.states import Action, State
from aisearch.support.numbers import on_paper
from aisearch.support.wording import number


@dataclass(frozen=True, eq=False, slots=True)
class Connector:
    """One alternative of a node: to solve the node this way, solve all the members."""

    node: State
    members: tuple[State, ...]
    weight: Any = 0  # its cost or its certainty; None if it is a rule that did not apply
    name: Action = None  # the action or the rule that it stands for
    edge_costs: tuple[Any, ...] = ()  # if each edge has its own
    notes: tuple[Any, ...] = ()  # what is written on each edge: a move, or bindings


class Label(NamedTuple):
    """What a node is worth, and by which connector. With no value, it cannot be solved."""

    value: Any = None
    marked: Connector | None = None
    solved: bool = False  # False while the value rests on an estimate
    moves: int = 0  # to the end of a game


UNSOLVABLE = Label()


class Scale:
    """Costs: a connector adds up its members, and a node takes its cheapest connector."""

    measure, is_cost = "cost", True
    unsolved = math.inf  # what a result reports for a node with no value
    needs_all = True  # whether a connector's value waits for those of all its members
    endless: Label | None = None  # what going round a cycle for ever is worth, if anything

    def combine(self, connector: Connector, values: Sequence[Any]) -> Any:
        """AND: the value of a connector, from the values of its members."""
        return connector.weight + sum(values)

    def rank(self, label: Label) -> tuple[Any, ...]:
        """The lower, the better."""
        return on_paper(label.value), not label.solved

    def join(self, connector: Connector, members: Sequence[Label]) -> Label:
        """AND: the label that a connector offers its node."""
        value = self.combine(connector, [member.value for member in members])
        return Label(value, connector, all(member.solved for member in members))

    def choose(self, offers: Sequence[Label]) -> Label:
        """OR: the label of a node, from what its connectors offer."""
        return min(offers, key=self.rank, default=UNSOLVABLE)

    def show(self, value: Any) -> str:
        """A value as it is written in a picture."""
        if isinstance(value, int) and value > 1e300:  # shared subgraphs can outgrow a float
            return f"{Decimal(value):.3e}"
        return "∞" if value is None else number(value)

    def working(self, connector: Connector, values: Sequence[Any]) -> str:
        """The sum that `combine` does, written out."""
        if len(sums := self._edge_sums(connector, values)) > 1:
            return " + ".join(f"({each})" for each in sums)
        return " + ".join(map(self.show, [connector.weight, *values]))

    def _edge_sums(self, connector: Connector, values: Sequence[Any]) -> list[str]:
        pairs = zip(connector.edge_costs, values)
        return [
            f"{number(cost)} + {self.show(value)}" for cost, value in pairs if value is not None
        ]


class WorstCase(Scale):
    """Costs of plans: only one outcome happens, so an action costs as much as its worst."""

    pick: Callable[..., Any] = max

    def combine(self, connector: Connector, values: Sequence[Any]) -> Any:
        pairs = zip(connector.edge_costs, values)
        return self.pick(cost + value for cost, value in pairs if value is not None)

    def working(self, connector: Connector, values: Sequence[Any]) -> str:
        sums = self._edge_sums(connector, values)
        return sums[0] if len(sums) == 1 else f"{self.pick.__name__}({', '.join(sums)})"


class BestCase(WorstCase):
    """Costs with luck: an action costs as much as the best of its outcomes that has a label."""

    pick, needs_all = min, False

    def join(self, connector: Connector, members: Sequence[Label]) -> Label:
        """An outcome that changes nothing needs no plan of its own: the action is repeated."""
        onward = (label for m, label in zip(connector.members, members) if m != connector.node)
        return super().join(connector, members)._replace(solved=all(each.solved for each in onward))


@dataclass
class Payoff(Scale):
    """Utilities, always from MAX's side. `side` is 1 if the strategy is MAX's, and −1 if MIN's."""

    side: int
    mover: Callable[[State], str]  # who moves in a position
    measure, is_cost, unsolved = "value", False, math.nan
    endless = Label(0, solved=True)  # a game that never ends is a draw

    def rank(self, label: Label) -> tuple[Any, ...]:
        gain = self.side * on_paper(label.value)
        return -gain, label.moves if gain > 0 else -label.moves if gain < 0 else 0  # win soon

    def join(self, connector: Connector, members: Sequence[Label]) -> Label:
        reply = max(members, key=self.rank)
        return Label(reply.value, connector, True, reply.moves + 1)

    def show(self, value: Any) -> str:
        return number(value)


@dataclass
class Certainty(Scale):
    """Degrees of belief from 0 to 1."""

    all_of: Callable[[float, float], float] = min
    any_of: Callable[[float, float], float] = max
    by_rule: Callable[[float, float], float] = mul
    measure, is_cost, unsolved = "certainty", False, 0

    def combine(self, connector: Connector, values: Sequence[Any]) -> Any:
        if not values:
            return connector.weight
        return self.by_rule(connector.weight, reduce(self.all_of, values))

    def rank(self, label: Label) -> tuple[Any, ...]:
        return (-on_paper(label.value),)

    def choose(self, offers: Sequence[Label]) -> Label:
        if not offers:
            return UNSOLVABLE
        value = reduce(self.any_of, (offer.value for offer in offers))
        return super().choose(offers)._replace(value=value)

    def show(self, value: Any) -> str:
        return number(value or 0)

    def working(self, connector: Connector, values: Sequence[Any]) -> str:
        body = ", ".join(map(self.show, values))
        if len(values) > 1:
            body = f"{'min' if self.all_of is min else 'all_of'}({body})"
        if not values or self.by_rule is mul and connector.weight == 1:
            return body or self.show(connector.weight)
        strength = self.show(connector.weight)
        return f"{strength} × {body}" if self.by_rule is mul else f"by_rule({strength}, {body})"
