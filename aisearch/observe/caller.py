"""Calling a function as its own course would, and reading its answer in our terms."""

import contextlib
import copy
import inspect
import io
import math
import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from inspect import Parameter
from types import SimpleNamespace
from typing import Any, ClassVar

import networkx as nx

from aisearch.engine.games.result import Decision
from aisearch.engine.result import Result
from aisearch.model.game import MAX, Game
from aisearch.model.game_tree import is_number
from aisearch.model.graph import GraphProblem
from aisearch.model.problem import Problem
from aisearch.model.states import State
from aisearch.observe.interfaces import (
    Adjacency,
    Estimates,
    GameState,
    aima_problem,
    berkeley_problem,
    follow,
    is_node,
)
from aisearch.observe.observation import Observation
from aisearch.observe.stand_ins import GameStandIn, ProblemStandIn, Query
from aisearch.observe.watchdog import Watchdog
from aisearch.support.wording import require_choice

GRAPHS = ("dict", "pairs")
AGENT_METHODS = ("getAction", "get_action")


class Caller:
    """One function, and its `interface`: as given, or as its parameters and questions show it."""

    INTERFACES: tuple[str, ...] = ("aisearch", "cs188", "aima")
    # What a parameter is for, by its name in lower case and without underscores.
    ROLES: ClassVar[dict[str, str]] = {
        "subject": r"problem|game|graph|adj\w*",
        "state": r"(game|current(game)?)?state|(start|source|initial)(node|state|vertex)?|src",
        "depth": r"d|(max)?depth(limit)?|limit|l|pl(y|ies)",
    }

    returns_move: bool | None = None  # of a game, and no value; if `None`, each answer must show

    def __init__(self, function: Any, interface: str | None, is_method: bool = False) -> None:
        if interface is not None:
            require_choice("interface", interface, self.INTERFACES)
        self.function, self.is_strict = function, interface == "aisearch"
        self.interface, self.is_method = interface or "aisearch", is_method
        try:
            signature = inspect.signature(function)
        except ValueError:  # a built-in may have none
            signature = inspect.signature(lambda subject: None)
        self.parameters = dict([*signature.parameters.items()][is_method:])
        self.first = next(iter(self.parameters), "")
        self.required = [name for name, p in self.parameters.items() if _is_required(p)]
        self.more: tuple[Any, ...] = ()  # the user's own arguments, in a trace
        self.options: dict[str, Any] = {}
        self.roles: dict[str, str] = {}  # of the parameters that we fill
        for name, parameter in self.parameters.items():
            plain = name.lower().replace("_", "")
            role = next((r for r, names in self.ROLES.items() if re.fullmatch(names, plain)), "")
            if role and not self.has(role) and self._fills(parameter, role):
                self.roles[name] = role

    @property
    def takes_depth(self) -> bool:
        return self.is_method or self.has("depth")  # an agent has `self.depth`

    def has(self, role: str) -> bool:
        """Whether some parameter has this role."""
        return role in self.roles.values()

    def observe(self, subject: Any, watchdog: Watchdog, plies: int | None = None) -> Observation:
        """Run the function on a stand-in for the subject, to a depth of `plies`."""
        raise NotImplementedError

    def _fills(self, parameter: Parameter, role: str) -> bool:
        """A default is the function's own affair, unless it only stands in for a value."""
        if role == "depth":  # one that starts at 0 counts the calls
            return parameter.default != 0 and parameter.kind != parameter.VAR_KEYWORD
        return _is_required(parameter) or role in ("subject", "evaluate")

    def _call(self, function: Any, values: dict[str, Any]) -> Any:
        """Give each parameter the value for its role, unless the user has given one."""
        arguments, keywords, rest = [], dict(self.options), list(self.more)
        in_order = True  # until a parameter is left out, and then the others need their names
        for name, parameter in self.parameters.items():
            role = self.roles.get(name, "")
            is_ours = role in values and name not in keywords
            if rest and not (is_ours and role in ("subject", "state", "goal")):
                arguments.append(rest.pop(0))
            elif not is_ours:
                in_order = False
            elif in_order and parameter.kind != parameter.KEYWORD_ONLY:
                arguments.append(values[role])
            else:
                keywords[name] = values[role]
        answer = function(*arguments, *rest, **keywords)
        return list(answer) if isinstance(answer, Iterator) else answer  # such as reversed(path)

    def _offer(self, stand_in: Any, interface: str, methods: dict[str, Any]) -> None:
        """Give the stand-in another course's methods. To call one is to choose that interface."""

        def choose(method: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
            self.interface = interface
            return method(*arguments, **keywords)

        stand_in.other_names |= {name: partial(choose, method) for name, method in methods.items()}


class PathCaller(Caller):
    """For a function of a problem, or of `(graph, start, goal)`."""

    INTERFACES = (*Caller.INTERFACES, *GRAPHS)
    ROLES = Caller.ROLES | {
        "goal": r"(goal|target|end|dest(ination)?)(node|state|vertex)?",
        "h": r"h|h(fn|func|values?|table)|heur\w*",
    }

    def __init__(self, function: Any, interface: str | None, informed: bool = True) -> None:
        self.informed = informed
        super().__init__(function, interface)
        if self.is_strict or not self.has("subject"):
            self.roles[self.first] = "subject"
        unknown = [name for name in self.required if name not in self.roles]
        spare = [role for role in ("state", "goal") if not self.has(role)]
        if len(unknown) >= len(spare):  # f(graph, a, b)
            self.roles |= dict(zip(unknown, spare))
        if self.has("goal") and not interface:
            self.interface = max(GRAPHS, key=self._progress_on)

    def observe(
        self, subject: Problem, watchdog: Watchdog, plies: int | None = None
    ) -> Observation:
        stand_in: Any = ProblemStandIn(subject, watchdog.note)
        values = {"subject": stand_in, "state": subject.initial, "h": Estimates(stand_in.h)}
        goals = list(getattr(subject, "goals", ()))
        if plies is not None:
            values["depth"] = plies
        if self.interface in GRAPHS:
            if len(goals) != 1:
                raise ValueError(
                    "A function of (graph, start, goal) needs a problem with one goal."
                )
            values["subject"] = Adjacency(stand_in, subject, pairs=self.interface == "pairs")
            values["goal"] = goals[0]
        elif not self.is_strict:
            self._offer(stand_in, "cs188", berkeley_problem(stand_in, subject))
            self._offer(stand_in, "aima", aima_problem(stand_in))
            stand_in.h = values["h"]
            if goals:
                stand_in.other_names["goal"] = goals if goals[1:] else goals[0]
        seen = watchdog.run(lambda: self._call(self.function, values))
        if seen.finished:
            seen.path = self.path_in(seen.answer, subject)
        if self.interface in GRAPHS and seen.path and seen.path[-1] == goals[0]:
            seen.questions.append(Query("is_goal", goals[0], (), True))  # it asked with ==
        return seen

    def path_in(self, answer: Any, problem: Problem) -> list[State] | None:
        """The answer as states: [] if it found no path, and `None` if it is not one at all."""
        if isinstance(answer, Result):
            return answer.path
        if self.interface in GRAPHS and isinstance(answer, (tuple, list)):
            beside = (part for part in answer if part is None or isinstance(part, (list, deque)))
            answer = next(beside, answer)  # the path, beside its cost or a count
        if answer is None or answer is False or (isinstance(answer, str) and answer == "cutoff"):
            return []
        if is_node(answer) and not self.is_strict:
            self.interface = "aima"
            return _lineage(answer)
        if not isinstance(answer, (list, tuple, deque)):
            return None
        states = [part.state if is_node(part) and not self.is_strict else part for part in answer]
        are_actions = self.interface == "aima" and states[:1] != [problem.initial]
        if self.interface != "cs188" and not are_actions:
            return states
        return follow(problem, states)[0] if states or problem.is_goal(problem.initial) else []

    def _fills(self, parameter: Parameter, role: str) -> bool:
        if role != "h" or _is_required(parameter):
            return super()._fills(parameter, role)
        if not self.informed or parameter.name in getattr(self.function, "keywords", ()):
            return False
        if parameter.default is None:  # `h=None` means `problem.h`, but a graph has no such thing
            return parameter.name != "h" or len(self.required) >= 3
        # Berkeley's `nullHeuristic(state, problem)`.
        return getattr(getattr(parameter.default, "__code__", None), "co_argcount", 0) == 2

    def _progress_on(self, kind: str) -> tuple[bool, int]:
        """Only a trial shows whether it loops over a state's neighbours, or over pairs."""
        states = [f"{kind} {number}" for number in range(3)]  # which it has never met
        trial = GraphProblem(nx.path_graph(states, nx.DiGraph), states[0], states[-1])
        self.interface = kind
        with contextlib.redirect_stdout(io.StringIO()):
            seen = self.observe(trial, Watchdog(0.2, self.function), plies=5)
        return seen.path == states, len(set(seen.asked("actions")))


class GameCaller(Caller):
    """For a function of a game or of its state, or one of Berkeley's agents."""

    ROLES = Caller.ROLES | {
        "evaluate": r"eval\w*",
        "alpha": "alpha|α",
        "beta": "beta|β",
        "maximising": r"(is)?max(imi[sz]\w+|player|turn)?",
        "agent": r"agent(index)?|index",
    }

    def __init__(self, function: Any, interface: str | None) -> None:
        self.new_agent, method = _agent_of(function)
        super().__init__(method, interface, is_method=bool(self.new_agent))
        if self.is_strict or not (self.first in self.roles or self.has("subject")):
            self.roles[self.first] = "state" if self.new_agent else "subject"
        if not interface and (self.new_agent or not self.has("subject")):
            self.interface = "cs188"

    def observe(self, subject: Game, watchdog: Watchdog, plies: int | None = None) -> Observation:
        values = self._values(GameStandIn(subject, watchdog.note), subject, plies)

        def call() -> Any:
            if not self.new_agent:
                return self._call(self.function, values)
            agent = self.new_agent()
            agent.index = 0
            agent.evaluationFunction = agent.evaluation_function = GameState.evaluate
            agent.depth = self.options.pop("depth", values.get("depth", getattr(agent, "depth", 2)))
            return self._call(partial(self.function, agent), values)

        seen = watchdog.run(call)
        if seen.finished:
            seen.decision = self._decision_in(seen, subject)
        return seen

    def _values(self, stand_in: Any, game: Game, plies: int | None) -> dict[str, Any]:
        """What to give a parameter of each role."""
        player = game.to_move(game.initial)
        root = GameState(stand_in, game.initial, not (self.new_agent or self.has("evaluate")))
        values: dict[str, Any] = {"alpha": -math.inf, "beta": math.inf}
        values |= {"agent": 0, "maximising": player == MAX}
        utility, usual_side = stand_in.utility, player if self.interface == "aima" else MAX

        def evaluate(state: State, side: Any = usual_side) -> float:
            return _to(side, (utility if game.is_terminal(state) else stand_in.evaluate)(state))

        if self.interface == "cs188":
            values |= {"subject": root, "state": root, "evaluate": GameState.evaluate}
        else:
            values |= {"subject": stand_in, "state": game.initial, "evaluate": evaluate}
        if not self.is_strict:
            self._offer(stand_in, "cs188", {n: getattr(root, n) for n in dir(root) if n[0] != "_"})
            self._offer(stand_in, "aima", {"terminal_test": stand_in.is_terminal})
            stand_in.utility = lambda state, player=MAX: _to(player, utility(state))
        evaluators = (self.parameters[n] for n, role in self.roles.items() if role == "evaluate")
        if plies is None:
            if any(inspect.isfunction(p.default) for p in evaluators):
                del values["evaluate"]  # in a trace, it keeps its own
        elif self.interface == "cs188":
            values["depth"] = plies // root.getNumAgents()
        else:  # aima-python stops one ply beyond its d
            values["depth"] = plies - ("cutoff_test" in self.parameters)
        return values

    def _decision_in(self, seen: Observation, game: Game) -> tuple[float | None, list[Any]]:
        answer, root = seen.answer, seen.questions[0].state if seen.questions else game.initial
        if isinstance(answer, Decision):
            return answer.value, [answer.move]
        moves = next((q.answer for q in seen.questions if q[:2] == ("actions", root)), ())
        named = moves if self.interface == "cs188" else ()  # where the function saw them as text
        as_move = lambda given: next((move for move in named if str(move) == given), given)
        returns_move = self.returns_move
        if returns_move is None:
            values = (q.answer for q in seen.questions if q.method in ("utility", "evaluate"))
            is_value = self.interface == "aisearch" and answer in values
            returns_move = as_move(answer) in moves and not is_value
        if returns_move:
            return None, [as_move(answer)]
        is_pair = isinstance(answer, (list, tuple)) and len(answer) == 2
        value, *rest = answer if is_pair else [answer]
        return (value, list(map(as_move, rest))) if is_number(value) else (None, [])


def _to(player: Any, value: float) -> float:
    """aima-python asks for a value from one player's side."""
    return value if player == MAX else -value


def _is_required(parameter: Parameter) -> bool:
    is_rest = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is parameter.empty and not is_rest


def is_berkeley_agent(thing: Any) -> bool:
    """Whether this is an agent with a `getAction`, or its class."""
    return any(hasattr(thing, name) for name in AGENT_METHODS)


def _agent_of(function: Any) -> tuple[Callable[[], Any] | None, Any]:
    """If this is one of Berkeley's agents: a way to make a fresh one, and its `getAction`."""
    is_method = getattr(function, "__name__", "") in AGENT_METHODS
    agent = getattr(function, "__self__", function) if is_method else function
    if is_berkeley_agent(agent):
        kind = agent if isinstance(agent, type) else type(agent)
        method = next(getattr(kind, name) for name in AGENT_METHODS if hasattr(kind, name))
        return (kind if kind is agent else partial(copy.copy, agent)), method
    if is_method and "self" in function.__code__.co_varnames[:1]:  # taken from its class
        kind = function.__globals__.get(function.__qualname__.partition(".")[0])
        return (kind if is_berkeley_agent(kind) else SimpleNamespace), function
    return None, function


def _lineage(node: Any) -> list[State] | None:
    if getattr(node, "path_cost", 0) == math.inf:  # aima-python's `failure` and `cutoff`
        return []
    nodes = {}
    while is_node(node) and id(node) not in nodes:
        nodes[id(node)], node = node, node.parent
    return None if is_node(node) else [each.state for each in nodes.values()][::-1]
