"""A student's online agent. Its environment already notes what it does, so it needs no stand-in."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from aisearch.engine.online.environment import Environment
from aisearch.engine.online.own_agent import online_agent
from aisearch.engine.online.result import Walk
from aisearch.engine.online.steps import Act
from aisearch.engine.recording import record
from aisearch.engine.running import Halt, is_algorithm
from aisearch.model.problem import Problem
from aisearch.observe.observation import START, Caused, Observation, Overrun
from aisearch.observe.own_code import file_of
from aisearch.observe.stand_ins import Query
from aisearch.observe.watchdog import Watchdog


def is_agent(function: Callable[..., Any]) -> bool:
    """Whether the function wants an environment: it says so, or it calls `act`."""
    first = next(iter(inspect.signature(function).parameters.values()), None)
    if first is None or first.name == "problem":
        return False
    says_so = first.name in ("env", "environment") or "Environment" in str(first.annotation)
    return says_so or "act" in getattr(getattr(function, "__code__", None), "co_names", ())


def observe_agent(
    function: Any, problem: Problem, watchdog: Watchdog, *more: Any, **options: Any
) -> Observation:
    """Each move becomes a call of `act`, and the answer is the `Walk`."""
    seen, agent = watchdog.seen, getattr(function, "agent", function)

    def watched(env: Environment, **options: Any) -> None:
        def act(action: Any) -> float:
            cost = Environment.act(env, action)
            watchdog.note(Query("act", None, (action,), None))
            return cost

        env.act = act  # type: ignore[method-assign]
        watchdog.run(lambda: agent(env, *more, **options))
        if isinstance(halt := seen.error, Halt):  # the environment's limit on moves
            seen.error, seen.stopped = None, Overrun.MOVES
            raise halt

    run = record(agent if is_algorithm(agent) else online_agent(watched), problem, **options)
    if is_algorithm(agent) and not file_of(agent):
        seen.borrowed = agent.__name__
    seen.answer, seen.steps = run.result, run.steps[:-1]
    moves = (step for step in seen.steps if isinstance(step, Act))
    seen.questions = [Query("act", move.origin, (move.action,), move.state) for move in moves]
    return seen


def agent_steps(seen: Observation) -> tuple[Caused, Walk]:
    """The environment's steps: the agent wakes, and then each is one move."""
    walk = seen.answer
    if not seen.finished and seen.stopped is not Overrun.MOVES:
        walk = replace(walk, status=seen.status, reason=seen.why_unfinished())
    return list(enumerate(seen.steps, START)), walk
