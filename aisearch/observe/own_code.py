"""Telling a student's own code from libraries, and speaking of its errors."""

import inspect
import re
import sysconfig
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from aisearch.engine.running import PACKAGE

LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    PACKAGE,
    "<frozen ",
)
WATCHDOG = str(Path(__file__).with_name("watchdog.py"))  # which makes the first call
# A template's `raiseNotDefined()`, or `exit()`.
PLACEHOLDER = re.compile(r"^raise_?not_?(defined|implemented)|^Quitter", re.IGNORECASE)
CELL_FILE = re.compile(r'File "[^"]*ipykernel_\d+[^"]*"')  # a made-up name, no use to a reader


def file_of(function: Any) -> str:
    """The file that a function was written in, unless it is one of ours."""
    function = inspect.unwrap(getattr(function, "func", function))
    file = getattr(getattr(function, "__code__", None), "co_filename", "")
    return "" if file.startswith(PACKAGE) else file


def is_own(code: CodeType, home: str) -> bool:
    """Whether the student wrote this code. The `home` file counts, wherever it lies."""
    return code.co_filename == home or not code.co_filename.startswith(LIBRARIES)


def own_frames(frame: FrameType | None, home: str) -> Iterator[FrameType]:
    """The student's calls that led to a frame, the innermost first."""
    while frame and frame.f_code.co_filename != WATCHDOG:
        if is_own(frame.f_code, home):
            yield frame
        frame = frame.f_back


def unwritten(error: BaseException | None) -> str:
    """A sentence, if the error only stands in for code that the student has yet to write."""
    if not isinstance(error, (NotImplementedError, SystemExit)):
        return ""
    codes = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
    *_, code = (code for code in codes if not PLACEHOLDER.search(code.co_qualname))
    if code.co_filename.startswith(PACKAGE):
        return ""
    name = code.co_qualname.rpartition("<locals>.")[2]
    return f"`{name}` is not written yet. Write it, and run its cell again."


def own_traceback(error: BaseException) -> str:
    """The traceback without this package's frames. Of a deep recursion, the line that recurs."""
    report = traceback.TracebackException.from_exception(error)
    frames = [frame for frame in report.stack if not frame.filename.startswith(PACKAGE)]
    if isinstance(error, RecursionError) and frames:
        (line, name, code), _ = Counter((f.lineno, f.name, f.line) for f in frames).most_common()[0]
        where = f"at line {line}, in {name}" + (f":\n    {code}" if code else ".")
        return f"RecursionError: the calls went deeper than Python allows, {where}"
    report.stack = traceback.StackSummary.from_list(frames[-6:])
    return CELL_FILE.sub("Cell", "".join(report.format(chain=False))).rstrip()
