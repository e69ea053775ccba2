"""Notes the line behind each of a function's questions, and its variables once that has sunk in.

The variables are read when the turn of the loop ends, so that a child which has just been
generated is already on the queue, as it is in the picture.
"""

import linecache
import re
import sys
import traceback
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from functools import lru_cache
from itertools import count, islice
from types import CodeType, FrameType
from typing import Any

from aisearch.engine.recorder import MOST_STEPS
from aisearch.engine.steps import Place
from aisearch.observe.observation import END, START
from aisearch.observe.own_code import is_own, own_frames
from aisearch.observe.stand_ins import Query
from aisearch.observe.variables import (
    Call,
    Snapshot,
    collection_in,
    entries_of,
    fields_of,
    is_data,
    variable,
)
from aisearch.observe.watchdog import Watchdog

MOST_CALLS = 10  # of the stack
TESTS = ("is_goal", "is_dead")  # which are steps only if the answer is yes
LOOP = re.compile(r"\s*(for|while)\b")


class Debugger(Watchdog):
    """A watchdog that also takes snapshots, by the index of the question that each follows."""

    room = 400  # for snapshots with variables; later ones have only their line

    def __init__(self, seconds: float, function: object, is_game: bool) -> None:
        super().__init__(seconds, function)
        self.is_game = is_game
        self._waiting: deque[tuple[int, Place]] = deque()  # questions, all asked by one line
        self._asker: FrameType | None = None  # the call that holds that line
        self._last_line = 0  # that it ran
        self._wants_more = False  # it has generated a child, and its line has not ended
        self._ran: dict[FrameType, set[int]] = defaultdict(set)  # since the call's last snapshot
        self._serials: dict[FrameType, int] = defaultdict(count().__next__)
        self._askers: set[CodeType] = set()  # every function that has held such a line
        # By id: a list, its length when first seen, and a collection that has held it twice.
        self._lists: dict[int, tuple[list[Any], int, str]] = {}

    def note(self, question: Query) -> None:
        super().note(question)
        index, method = len(self.seen.questions) - 1, question.method
        is_step = method in ("actions", "result", "utility", "evaluate", "act")
        if index > MOST_STEPS or not (is_step or (method in TESTS and question.answer)):
            return
        tracer = sys.gettrace()
        sys.settrace(None)  # our own calls need no watching
        try:
            if not (method == "result" and self._wants_more):
                self._settle()
            if not (self.is_game and method == "result"):
                self._wait(index, self._stack(sys._getframe()))
                self._wants_more = method == "result"
        finally:
            sys.settrace(tracer)

    def on_line(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "return":
            self._on_return(frame)
        elif event == "line" and self.room > 0:
            if not self.seen.snapshots:
                self.seen.snapshots[START] = self._snapshot(_place(frame, frame), frame)
            if frame is self._asker and self._waiting:
                self._on_asker_line(frame)
            self._ran[frame].add(frame.f_lineno)
        super().on_line(frame, event, arg)

    def failed(self, error: BaseException) -> None:
        lines = dict(traceback.walk_tb(error.__traceback__))
        frames = [f for f in lines if is_own(f.f_code, self.home) and _is_named(f)][::-1]
        if frames:
            main = next((f for f in frames if f.f_code.co_filename == self.home), frames[0])
            place = Place(main.f_code, lines[main], frames[0].f_code, lines[frames[0]])
            stack = frames[frames.index(main) :][:MOST_CALLS]
            self.seen.snapshots[END] = self._snapshot(place, *stack)
        super().failed(error)

    def _stack(self, frame: FrameType) -> list[FrameType]:
        """The student's latest calls, the innermost first. Nameless ones, if there is no other."""
        named = islice(filter(_is_named, own_frames(frame, self.home)), MOST_CALLS)
        return [*named] or [*islice(own_frames(frame, self.home), 1)]

    def _wait(self, index: int, frames: list[FrameType]) -> None:
        if not frames:
            return
        main = frames[0] if self.is_game else _main(frames)
        self._askers.add(main.f_code)
        place = _place(main, frames[0])
        if self.room <= 0:
            self.seen.snapshots[index] = Snapshot(place)
            return
        if main is not self._asker:
            self._settle()
        self._asker, self._last_line = main, main.f_lineno
        self._waiting.append((index, place))

    def _on_asker_line(self, frame: FrameType) -> None:
        """A loop over the children settles one of them at each turn; an outer loop, them all."""
        self._wants_more = False
        text = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
        asking = linecache.getline(frame.f_code.co_filename, self._waiting[0][1].line)
        goes_back = frame.f_lineno < self._last_line
        if goes_back and (loop := LOOP.match(text)) and _indent(text) <= _indent(asking):
            self._settle(only_one=loop[1] == "for")
        self._last_line = frame.f_lineno

    def _on_return(self, frame: FrameType) -> None:
        ran = self._ran[frame]
        if frame is self._asker:
            self._settle()
        outer = islice(own_frames(frame.f_back, self.home), MOST_CALLS)
        if frame.f_code in self._askers:  # the answer comes from the outermost such call
            is_last = not any(each.f_code in self._askers for each in outer)
        else:
            is_last = END not in self.seen.snapshots and not any(outer)
        if is_last and not self.seen.stopped:
            self._ran[frame] = ran
            self.seen.snapshots[END] = self._snapshot(_place(frame, frame), frame)
        self._ran.pop(frame, None)
        self._serials.pop(frame, None)

    def _settle(self, only_one: bool = False) -> None:
        """Give a snapshot to the questions that wait for one."""
        if self._waiting and self._asker:
            snapshot = self._snapshot(self._waiting[0][1], *self._stack(self._asker))
            for _ in range(1 if only_one else len(self._waiting)):
                index, place = self._waiting.popleft()
                self.seen.snapshots[index] = snapshot._replace(place=place)

    def _snapshot(self, place: Place, *frames: FrameType) -> Snapshot:
        self.room -= 1
        shown: set[int] = set()  # a collection that is handed down is shown once
        calls = [self._call(frame, shown) for frame in frames]
        ran = frozenset(self._ran.pop(frames[0], ()))
        return Snapshot(place, tuple(calls[::-1]), ran)

    def _call(self, frame: FrameType, shown: set[int]) -> Call:
        code, values = frame.f_code, dict(frame.f_locals)
        if id(owner := values.pop("self", None)) not in shown:
            shown.add(id(owner))
            values |= {f"self.{name}": value for name, value in fields_of(owner).items()}
        for name in code.co_names:  # and the collections outside that it names
            if collection_in(value := frame.f_globals.get(name)) is not None:
                values.setdefault(name, value)
        heaps, variables = any(name.startswith("heap") for name in code.co_names), []
        for name, value in values.items():
            if is_data(value) and id(value) not in shown and name != "_":
                variables.append(variable(name, value, heaps))
                if variables[-1].entries is not None:
                    shown.add(id(value))
        self._look_for_sharing(values)
        return Call(code.co_name, self._serials[frame], tuple(variables))

    def _look_for_sharing(self, values: dict[str, Any]) -> None:
        """A path that grows though two entries have held it, or one entry and a variable do."""
        if len(self._lists) > 500:  # it shows early, or not at all
            return
        named = {id(value): value for value in values.values() if type(value) is list}
        for key, each in named.items():
            self._lists.setdefault(key, (each, len(each), ""))
        for name, value in values.items():
            entries = entries_of(held) if (held := collection_in(value)) is not None else []
            lists = [each for entry in entries for each in _lists_in(entry, 2)]
            holders = Counter(map(id, lists))
            for each in lists:
                _, length, holder = self._lists.get(id(each), (each, len(each), ""))
                holder = name if holders[id(each)] > 1 else holder
                self._lists[id(each)] = each, length, holder
                if len(each) > length and (holder or id(each) in named):
                    self.seen.shared_list = holder or name


def _lists_in(entry: Any, levels: int) -> Iterable[list[Any]]:
    if type(entry) is list and not any(type(part) in (list, tuple) for part in entry[:4]):
        return [entry]
    parts = entry[:6] if type(entry) in (tuple, list) else fields_of(entry).values()
    inner = (part for part in parts if levels and (type(part) is not type(entry) or levels > 1))
    return {id(each): each for part in inner for each in _lists_in(part, levels - 1)}.values()


def _main(frames: list[FrameType]) -> FrameType:
    """The call that holds the search's loop or recursion. Those inside it are its helpers."""
    codes = [frame.f_code for frame in frames]
    for frame, code in zip(frames, codes):
        if "while" in _loops(code, code.co_filename) or codes.count(code) > 1:
            return frame
    looping = (f for f in frames[::-1] if _loops(f.f_code, f.f_code.co_filename))
    return next(looping, frames[0])


@lru_cache(maxsize=256)
def _loops(code: CodeType, file: str) -> set[str]:
    """The kinds of loop in a function. To call itself counts as a `while`."""
    lines = {linecache.getline(file, line) for *_, line in code.co_lines() if line}
    loops = {loop[1] for line in lines if (loop := LOOP.match(line))}
    return loops | {"while"} if code.co_name in (*code.co_names, *code.co_freevars) else loops


def _place(main: FrameType, inner: FrameType) -> Place:
    return Place(main.f_code, main.f_lineno, inner.f_code, inner.f_lineno)


def _is_named(frame: FrameType) -> bool:
    """A comprehension or a lambda counts as a part of the function around it."""
    return not frame.f_code.co_name.startswith("<")


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
