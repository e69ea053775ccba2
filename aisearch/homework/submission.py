"""Checking a function in a student's file, in a process of its own. This module is that process."""

import contextlib
import json
import linecache
import os
import signal
import subprocess
import sys
import tempfile
import tokenize
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from aisearch.homework.check import ALGORITHMS, check
from aisearch.homework.report import Report
from aisearch.observe.own_code import own_traceback
from aisearch.observe.watchdog import Watchdog
from aisearch.support.wording import suggest

LOADING_SECONDS = 5  # for the file's own statements, or for those of one cell


class Submission(NamedTuple):
    """One function to check, and the limits on its process."""

    file: str
    function: str
    like: str
    book: str | None
    interface: str | None
    seconds: float
    megabytes: int

    def report(self) -> Report:
        """The report as it counts for marks. Whatever the file does, there is one."""
        file = Path(self.file).resolve()
        with tempfile.TemporaryDirectory() as folder:
            answer, task = Path(folder, "report.json"), self._replace(file=str(file))
            process = subprocess.Popen(
                [sys.executable, "-B", "-P", "-m", __name__, json.dumps(task), str(answer)],
                cwd=file.parent,
                # The same order of sets in every run; and NumPy's threads would count as memory.
                env=os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            try:
                process.wait(self.seconds)
                return Report(**json.loads(answer.read_bytes()))
            except subprocess.TimeoutExpired:
                return Report(False, f"It was stopped at the limit of {self.seconds:g} seconds.")
            except (OSError, ValueError):
                return Report(
                    False,
                    f"Python ended before the check did, with code {process.returncode}. The file "
                    f"ends it, or crashes it, or needs more than {self.megabytes:,} MB.",
                )
            finally:
                with contextlib.suppress(AttributeError, OSError):  # Windows has no groups
                    os.killpg(process.pid, signal.SIGKILL)  # with any processes that it started
                process.kill()
                process.wait()


def _check(task: Submission) -> Report:
    file = Path(task.file)
    module = ModuleType(file.stem)
    module.__file__ = task.file
    sys.modules.setdefault(file.stem, module)
    sys.path.append(str(file.parent))  # last, so that a classmate's `queue.py` hides nothing
    try:
        faults = [fault for part in _parts(file) if (fault := _load(*part, module))]
    except (ValueError, SyntaxError, LookupError, TypeError):
        return Report(False, f"{file.name} is neither Python in UTF-8 nor a notebook.")
    loading = f"Loading {file.name} went wrong.\n\n{faults[0]}" if faults else ""
    try:
        function = reduce(getattr, task.function.split("."), module)
    except AttributeError:
        hint = suggest(task.function, [name for name, v in vars(module).items() if callable(v)])
        return Report(False, loading or f"{file.name} has no `{task.function}`. {hint}")
    report = check(function, ALGORITHMS[task.like], task.book, task.interface).for_marks()
    diagnosis = f"{report.diagnosis}\n\nNote: {loading}" if loading else report.diagnosis
    return Report(report.passed, diagnosis, line=report.line)


def _parts(file: Path) -> list[tuple[str, str]]:
    """The names and texts of what is to be run: the file, or a notebook's cells."""
    if file.suffix != ".ipynb":
        with tokenize.open(file) as text:
            return [(str(file), text.read())]
    cells = [cell for cell in json.loads(file.read_bytes())["cells"] if cell["cell_type"] == "code"]
    parts = []
    for number, cell in enumerate(cells, 1):
        name, lines = f"{file.name}, cell {number}", "".join(cell["source"]).splitlines(True)
        lines = ["\n" if line.startswith(("%", "!")) else line for line in lines]
        linecache.cache[name] = 0, None, lines, name
        parts.append((name, "".join(lines)))
    return parts


def _load(name: str, text: str, module: ModuleType) -> str:
    """Run the code, and say what went wrong. What it had defined by then still counts."""
    seen = Watchdog(LOADING_SECONDS).run(lambda: exec(compile(text, name, "exec"), vars(module)))
    return own_traceback(seen.error) if seen.error else seen.why_unfinished()


def _main(task: Submission, answer: Path) -> None:
    with contextlib.suppress(ImportError, ValueError):  # Windows and macOS keep no such limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (task.megabytes << 20,) * 2)
    try:
        report = _check(task)
    except Exception as error:
        report = Report(False, f"The check could not go on. {type(error).__name__}: {error}")
    fields = {"passed": report.passed, "diagnosis": report.diagnosis, "line": report.line}
    answer.write_text(json.dumps(fields), encoding="ascii")
    os.kill(os.getpid(), signal.SIGTERM)  # whatever threads the file has left running


if __name__ == "__main__":
    _main(Submission(*json.loads(sys.argv[1])), Path(sys.argv[2]))
