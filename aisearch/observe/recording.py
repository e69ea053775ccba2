"""Recording an ordinary function. It takes no steps, so they are made from what it asks."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from aisearch.engine.recorder import MOST_STEPS
from aisearch.engine.recording import Recording
from aisearch.engine.steps import End
from aisearch.model.game import Game
from aisearch.model.moves import require
from aisearch.model.problem import Problem
from aisearch.model.states import State
from aisearch.observe.agents import agent_steps, is_agent, observe_agent
from aisearch.observe.caller import GameCaller, PathCaller
from aisearch.observe.debugger import Debugger
from aisearch.observe.games import game_steps
from aisearch.observe.observation import END, Observation, Overrun
from aisearch.observe.own_code import own_traceback, unwritten
from aisearch.observe.paths import path_steps
from aisearch.observe.stand_ins import Query
from aisearch.observe.variables import Snapshot

SECONDS = 3  # of processor time between two questions
QUESTIONS_PER_STATE = 10_000
MOST_MOVES = 30_000  # of an agent, unless `limit=` is given


@dataclass(repr=False, eq=False)
class FunctionRecording(Recording):
    """A recording with the function's line and variables at each step, where they were seen."""

    snapshots: Sequence[Snapshot | None] = ()
    causes: Sequence[int] = ()  # the index of the question behind each step


class _PatientDebugger(Debugger):
    """Each question renews the function's time, unless it is going round and round a few states."""

    most_questions, room = 3_000_000, 2_000

    def __init__(self, seconds: float, function: object, is_game: bool) -> None:
        super().__init__(seconds, function, is_game)
        self._reached: set[State] = set()

    def note(self, question: Query) -> None:
        super().note(question)
        self.renewed = True
        if question.method == "result":
            self._reached.add(question.answer)
        allowed = QUESTIONS_PER_STATE * (len(self._reached) + 1)
        if len(self.seen.questions) > allowed and question.method != "act":  # moves have a limit
            self.stop(Overrun.QUESTIONS)


def record_function(
    function: Any, problem: Any, /, *more: Any, interface: str | None = None, **options: Any
) -> FunctionRecording:
    """The steps of `function(problem, *more, **options)`, as far as it gets."""
    require(problem, Problem, Game)
    caller = (GameCaller if isinstance(problem, Game) else PathCaller)(function, interface)
    debugger = _PatientDebugger(SECONDS, caller.function, isinstance(problem, Game))
    if isinstance(problem, Problem) and is_agent(function):
        options.setdefault("limit", MOST_MOVES)
        seen = observe_agent(function, problem, debugger, *more, **options)
    else:
        caller.more, caller.options = more, options
        seen = caller.observe(problem, debugger)
    if seen.error:
        print(unwritten(seen.error) or own_traceback(seen.error), file=sys.stderr)
    elif seen.stopped:
        print(seen.why_unfinished(), file=sys.stderr)
    return recording_of(getattr(function, "__name__", type(function).__name__), problem, seen)


def recording_of(title: str, problem: Any, seen: Observation) -> FunctionRecording:
    """What the function did, in the steps of its family of algorithms, as many as can be kept."""
    result: Any
    if seen.steps:
        caused, result = agent_steps(seen)
    else:
        caused, result = (game_steps if isinstance(problem, Game) else path_steps)(problem, seen)
    # Just what it returned, which for an agent is nothing, and what it raised.
    result.answer, result.error = None if seen.steps else seen.answer, seen.error
    omitted = max(len(caused) - MOST_STEPS, 0)
    causes, steps = map(list, zip(*caused[:MOST_STEPS], (END, End(result, omitted))))
    taken = [seen.snapshots.get(cause, seen.snapshots.get(END)) for cause in causes]
    return FunctionRecording(title, problem, steps, result, omitted, snapshots=taken, causes=causes)
