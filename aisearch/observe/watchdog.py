"""Stops a student's function that would never end, with no thread and no signal.

Python calls a tracer (`sys.settrace`) before each line. Ours looks at the clock, and raises.
"""

import dis
import queue
import sys
import time
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any

from aisearch.engine.recorder import ALGORITHM_FILES
from aisearch.engine.running import PACKAGE
from aisearch.observe.footprint import footprint
from aisearch.observe.observation import Observation, Overrun
from aisearch.observe.own_code import LIBRARIES, file_of
from aisearch.observe.stand_ins import Query
from aisearch.support.memory import MEMORY_LIMIT

RENEWABLE_SECONDS = 20  # of processor time, after which a function gets no fresh allowance
DEEPEST_WATCHED = 10_000  # a higher recursion limit would make measuring the depth slow
# A one-line `while True: pass` is a jump to itself, which Python does not report as a new line.
JUMP_TO_SELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
# A browser keeps no account of the processor.
processor_time = time.monotonic if sys.platform == "emscripten" else time.process_time


class Stopped(BaseException):
    """Raised inside the function."""


class Watchdog:
    """Runs one function, for at most `seconds` of processor time since it was last `renewed`."""

    most_questions = 200_000  # on a test problem, which needs about a hundred

    def __init__(self, seconds: float, function: object = None) -> None:
        self.seconds, self.renewed, self.seen = seconds, True, Observation()
        # Libraries are not traced, but the file of the student's function is, wherever it lies.
        self.home = file_of(function)
        self._importing = False
        self._deadlines = 0.0, 0.0
        self._next_look = 0.0
        self._first_footprint: float | None = None
        self._last_renewal = processor_time() + RENEWABLE_SECONDS

    def run(self, function: Callable[[], Any]) -> Observation:
        """Call the function. Whatever tracer was there before, such as a debugger's, comes back."""
        earlier = sys.gettrace()
        try:
            try:
                sys.settrace(self.on_call)
                answer = function()
            finally:
                sys.settrace(earlier)
            if not self.seen.stopped:  # or else the function caught that, and returned
                self.seen.answer = answer
        except (Exception, SystemExit, Stopped) as error:
            self.failed(error)
        return self.seen

    def note(self, question: Query) -> None:
        """The function has had the answer to a question."""
        if len(self.seen.questions) == self.most_questions:
            self.stop(Overrun.QUESTIONS)
        self.seen.questions.append(question)

    def failed(self, error: BaseException) -> None:
        """The function has raised, or been stopped."""
        traceback.clear_frames(error.__traceback__)  # which hold all that the function stored
        self.seen.error = None if self.seen.stopped else error

    def stop(self, why: Overrun) -> None:
        """Raise now, and again at every later line, so that no `except:` can hold the function."""
        self.seen.stopped = self.seen.stopped or why
        raise Stopped

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        """The tracer of calls. It gives the student's own frames a tracer of lines."""
        code = frame.f_code
        if self._importing:
            return None
        if code.co_filename == self.home or not code.co_filename.startswith(LIBRARIES):
            if _nearly_overflowing():  # a real overflow might strike in the tracer, and end it
                self._raise(frame, RecursionError("maximum recursion depth exceeded"))
            if JUMP_TO_SELF in code.co_code:
                frame.f_trace_opcodes = True
            return self.on_line
        if code.co_filename in ALGORITHM_FILES and code.co_filename.startswith(f"{PACKAGE}search"):
            self.seen.borrowed = self.seen.borrowed or code.co_name
        if code.co_name == "_find_and_load":
            self._importing = True
            return self._on_import
        if code.co_name == "wait" and _waits_for_ever(frame):
            self.seen.stopped = Overrun.WAITING
            self._raise(frame, Stopped())
        return None

    def on_line(self, frame: FrameType, event: str, arg: Any) -> None:
        """The tracer of lines."""
        if event not in ("line", "opcode"):
            return
        seen = self.seen
        if not seen.stopped and (now := time.monotonic()) > self._next_look:
            self._next_look = now + 0.01
            seen.stopped = self._look(frame, now)
        if seen.stopped:
            seen.where = seen.where or f" at line {frame.f_lineno}, in {frame.f_code.co_name}"
            self._raise(frame, Stopped())

    def _on_import(self, frame: FrameType, event: str, arg: Any) -> None:
        """An import is neither timed nor interrupted."""
        if event == "return":
            self._importing, self.renewed = False, True

    def _look(self, frame: FrameType, now: float) -> Overrun | None:
        is_first, used = not self._deadlines[1], processor_time()
        if self.renewed and used < self._last_renewal:
            self.renewed = False
            # The wall clock is for a function that sleeps. It allows for a very busy machine.
            self._deadlines = used + self.seconds, now + 4 * self.seconds
        if used > self._deadlines[0] or now > self._deadlines[1]:
            return Overrun.TIME
        if is_first:  # most runs are over before the second look
            return None
        held = footprint(frame, self.home)
        if self._first_footprint is None:
            self._first_footprint = held
        return Overrun.MEMORY if held - self._first_footprint > MEMORY_LIMIT else None

    def _raise(self, frame: FrameType, error: BaseException) -> None:
        frame.f_trace = _Rearm(self, frame)  # type: ignore[assignment]
        raise error


class _Rearm:
    """When a tracer raises, Python turns tracing off and drops the frame's `f_trace`.

    This object is that `f_trace`, and as it is dropped it turns tracing on again.
    """

    def __init__(self, watchdog: Watchdog, frame: FrameType) -> None:
        self.watchdog, self.frame = watchdog, frame

    def __del__(self) -> None:
        sys.settrace(self.watchdog.on_call)
        self.frame.f_trace = self.watchdog.on_line


def _nearly_overflowing() -> bool:
    limit = sys.getrecursionlimit()
    try:
        return limit <= DEEPEST_WATCHED and bool(sys._getframe(limit - 100))
    except ValueError:
        return False


def _waits_for_ever(wait: FrameType) -> bool:
    """Whether this is `get()` on an empty `queue.Queue`, which nobody else is there to fill."""
    caller = wait.f_back
    from_get = caller is not None and caller.f_code is queue.Queue.get.__code__
    return from_get and wait.f_locals["timeout"] is None
