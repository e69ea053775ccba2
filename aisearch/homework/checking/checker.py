"""What every check does: find a case that goes wrong, make it small, and name the mistake."""

import linecache
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice
from pathlib import Path
from types import CodeType
from typing import Any, Generic, TypeVar

from aisearch.engine.steps import Place
from aisearch.homework.checking.attempt import Attempt, C, Fault, SwappedArguments, Symptom
from aisearch.homework.report import Report
from aisearch.model.game import Game
from aisearch.observe.caller import Caller
from aisearch.observe.debugger import Debugger
from aisearch.observe.observation import END, Observation, Overrun
from aisearch.observe.own_code import file_of, own_traceback, unwritten
from aisearch.observe.watchdog import Watchdog, processor_time

Variant = TypeVar("Variant")

SECONDS = 1.0  # of processor time for one run, where a correct one takes a thousandth
HASTY_SECONDS = 0.05  # while a counterexample is being made smaller
TESTING_SECONDS = 20  # for all the cases: a slow function meets only the smaller ones
SHRINKING_SECONDS = 1.5
ENOUGH = 20  # runs, to believe what they have in common

UNSURE = "The cause is not certain: this fits none of the classic mistakes that the check knows."
REMEMBERS = (
    "it remembers something from one call to the next, since it gets this right the first time "
    "that it meets these states. Look for a global variable, or a default argument that is a "
    "list, set or dict."
)
_salts = count(1)


class Checker(Generic[C]):
    """One check of one function. A subclass gives its `cases`, `faults` and `mistakes`.

    Only the first fault or mistake that is yielded counts, so each test may assume that those
    before it found nothing.
    """

    contract: str  # what the function takes and returns
    noun = "graph"  # for a test problem
    usual_mistakes: dict[Any, str] = {}  # by symptom, for when no other mistake fits
    usual_depth: int | None = None  # for a function that takes one, where the case gives none

    def __init__(
        self, caller: Caller, like: Callable[..., Any], title: str, book: str | None
    ) -> None:
        self.caller, self.function = caller, caller.function
        self.like, self.title, self.book = like, title, book
        self.attempts: list[Attempt[C]] = []  # on all the cases
        self.finished: list[Attempt[C]] = []  # those in which the function returned

    def cases(self) -> list[C]:
        """The test problems, the plainest first, and the same every time."""
        raise NotImplementedError

    def faults(self, run: Attempt[C]) -> Iterator[Fault]:
        """What is wrong with a run that finished."""
        raise NotImplementedError

    def mistakes(self, shown: Attempt[C]) -> Iterator[str]:
        """The mistakes that would explain the attempt `shown`, and that the others bear out."""
        raise NotImplementedError

    def notes(self) -> Iterable[str]:
        """Limits of a function that passed. Textbooks have them too, so they are no fault."""
        return ()

    def is_fair(self, case: C) -> bool:
        """Whether every right function passes the case."""
        return True

    def simpler(self, case: C) -> Iterable[C]:
        """The cases to try in place of one that fails."""
        return case.simpler()

    def right_runs(self, problem: Any) -> list[dict[str, Any]]:
        """Options for `like`. The run that stays longest with the student's is shown beside it."""
        return [{}]

    def right_result(self, run: Attempt[C], **options: Any) -> Any:
        """What `like` returns on the same problem."""
        return self.like(run.problem, **self.right_runs(run.problem)[0] | options)

    def run(self, problem: Any, new_watchdog: Callable[[], Watchdog]) -> Observation:
        """Call the function."""
        depth = self.usual_depth if problem.depth_limit is None else problem.depth_limit
        return self.caller.observe(problem, new_watchdog(), depth)

    def watch(self, problem: Any) -> Observation:
        """Call the function, only to learn how it works."""
        return self.run(problem, partial(Watchdog, SECONDS, self.function))

    def attempt(
        self, case: C, seconds: float = 0, salt: int = 0, debug: bool = False
    ) -> Attempt[C]:
        """Run the function on the case, and find the fault in the run."""
        problem = case.problem(salt)
        kind: Any = partial(Debugger, is_game=isinstance(problem, Game)) if debug else Watchdog
        seen = self.run(problem, partial(kind, seconds or SECONDS, self.function))
        attempt = Attempt(case, problem, seen)
        if seen.stopped:
            attempt.fault = Fault(Symptom.ENDLESS, seen.why_unfinished())
        elif seen.error is not None:
            text = f"Your function raised an error.\n\n{own_traceback(seen.error)}"
            attempt.fault = Fault(type(seen.error), text)
        else:
            attempt.fault = next(self.faults(attempt), None)
        return attempt

    def report(self) -> Report:
        """Try every case, and explain the commonest kind of failure."""
        self._try_all()
        symptoms = Counter(attempt.symptom for attempt in self.attempts if attempt.fault)
        if not symptoms:
            return self._passed()
        if sentence := self._unwritten():
            return Report(False, sentence)
        [(commonest, _)] = symptoms.most_common(1)
        failed = next(attempt for attempt in self.attempts if attempt.symptom == commonest)
        if all(self._remembers(failed.case, salt) for salt in islice(_salts, 3)):  # not by luck
            return self._failed(self._debugged(failed), REMEMBERS)
        shown = self._debugged(self.shrink(failed))
        usual = self.usual_mistakes.get(shown.symptom, "")
        return self._failed(shown, next(self._all_mistakes(shown), usual))

    def _try_all(self) -> None:
        """The runs go on after a fault, since the others are evidence of its cause."""
        deadline = time.monotonic() + TESTING_SECONDS
        for case in filter(self.is_fair, self.cases()):
            attempt = self.attempt(case)
            if attempt.seen.stopped is Overrun.TIME:  # it may have been setting itself up
                attempt = self.attempt(case)
            self.attempts.append(attempt)
            if attempt.seen.finished:
                self.finished.append(attempt)
            if attempt.seen.ran_away or time.monotonic() > deadline:
                return

    def shrink(self, failed: Attempt[C]) -> Attempt[C]:
        """Take a smaller case with the same symptom, for as long as there is one."""
        deadline = processor_time() + SHRINKING_SECONDS
        seconds = HASTY_SECONDS if failed.seen.stopped else SECONDS
        best, waiting = failed, iter(self.simpler(failed.case))
        while processor_time() < deadline and (case := next(waiting, None)) is not None:
            if case.size() < best.case.size() and self.is_fair(case):
                attempt = self.attempt(case, seconds)
                if attempt.symptom == failed.symptom:
                    best, waiting = attempt, iter(self.simpler(case))
        if best is not failed and best.seen.stopped is Overrun.TIME:  # in haste, so make sure
            best = self.attempt(best.case)
        return best if best.fault else failed

    def _debugged(self, shown: Attempt[C]) -> Attempt[C]:
        """The attempt with its lines and variables, which only a second run pays for."""
        seconds = SECONDS / 4 if shown.seen.stopped else 2 * SECONDS
        for _ in range(1 if shown.seen.ran_away else ENOUGH):  # it may break ties at random
            if (again := self.attempt(shown.case, seconds, debug=True)).symptom == shown.symptom:
                if shown.seen.stopped:  # the first run got further, and this one names the line
                    again.seen = replace(
                        shown.seen,
                        where="",
                        snapshots=again.seen.snapshots,
                        shared_list=again.seen.shared_list,
                    )
                    again.fault = Fault(Symptom.ENDLESS, again.seen.why_unfinished())
                return again
        return shown

    def _remembers(self, case: C, salt: int) -> bool:
        """Whether the case passes with states never seen before, but not once they have been."""
        fails = lambda each: bool(self.attempt(each, HASTY_SECONDS, salt).fault)
        later = [case, *(attempt.case for attempt in self.finished[:ENOUGH]), case]
        return not fails(case) and any(map(fails, later)) and fails(case)

    def _all_mistakes(self, shown: Attempt[C]) -> Iterator[str]:
        """First those seen as they happened, which could pass for many others."""
        seen, error = shown.seen, shown.seen.error
        if isinstance(error, SystemExit):
            yield (
                "when it finds nothing, it runs on to a line that ends the program. Return instead."
            )
        if isinstance(error, SwappedArguments):
            yield f"it has swapped two arguments. The order is {error.signature}."
        if seen.shared_list:
            yield (
                f"the entries of `{seen.shared_list}` share one list, so a change to one path "
                "changes them all. Give each child a new list: path + [child], not "
                "path.append(child)."
            )
        yield from self.mistakes(shown)
        if isinstance(error, TypeError) and "NoneType" in str(error):
            yield "some branch of a function ends without a return, so that its caller gets None."
        if isinstance(error, RecursionError):
            yield "its recursion never reaches a case that ends it."
        if seen.stopped in (Overrun.TIME, Overrun.MEMORY):
            yield "it has a loop that never ends. Does anything inside it change its condition?"
        if seen.stopped is Overrun.WAITING:
            yield (
                "it takes from a Queue that is empty. A Queue counts as true even then: "
                "ask empty()."
            )

    def _unwritten(self) -> str:
        """A sentence, if there is nothing to check yet. An example would only distract."""
        runs = [attempt.seen for attempt in self.attempts]
        if not isinstance(runs[0].error, SystemExit):  # then it exits only when it gives up
            runs = [run for run in runs if not isinstance(run.error, SystemExit)]
        if any(r.questions or not r.finished or not (r.answer is None or r.steps) for r in runs):
            return next(filter(None, (unwritten(run.error) for run in runs)), "")
        return f"Your function does nothing, as if it were not written yet. {self.contract}"

    def _passed(self) -> Report:
        order = f", in the order of book={self.book!r}" if self.book else ""
        tried = f"{len(self.attempts)} test {self.noun}s"
        praise = f"Your function behaves as {self.title} on all {tried}{order}."
        notes = [f"Note: {note}" for note in self.notes()]
        if borrowed := max(attempt.seen.borrowed for attempt in self.attempts):
            notes.append(f"Note: it hands the work to ai.{borrowed}, which earns no marks.")
        return Report(True, "\n\n".join([praise, *notes]), borrowed=borrowed)

    def _failed(self, shown: Attempt[C], mistake: str) -> Report:
        def illustrate() -> Any:
            from aisearch.homework.checking.side_by_side import player  # grading draws nothing

            return player(shown, self.like, self.title, self.right_runs(shown.problem))

        assert shown.fault is not None
        paragraphs = [f"Take this {self.noun}: {shown.case.describe()}", shown.fault.text]
        place = _wrong_place(shown.seen, shown.fault.at)
        if place and shown.seen.error is None:  # a traceback has its own lines
            does = "ends" if shown.fault.at == END else "takes that step"
            paragraphs.append(self._quote(does if shown.seen.finished else "was then", place))
        if mistake or shown.seen.error is None:  # an error names its own cause
            paragraphs.append(f"The likely mistake: {mistake}" if mistake else UNSURE)
        line = place.line if place else None
        return Report(False, "\n\n".join(paragraphs), shown.problem, illustrate, line=line)

    def _quote(self, does: str, place: Place) -> str:
        """The line of the wrong step, and that of the helper which it calls."""

        def quoted(code: CodeType, line: int) -> str:
            file = Path(code.co_filename)
            is_elsewhere = code.co_filename != file_of(self.function) and file.is_file()
            text = linecache.getline(code.co_filename, line).strip()
            where = f"line {line}{f' of {file.name}' if is_elsewhere else ''}, in {code.co_name}"
            return f"{where}:\n    {text}" if text else f"{where}."

        text = f"It {does} at {quoted(place.code, place.line)}"
        if place.helper is place.code:
            return text
        return f"{text}\nwhich calls {quoted(place.helper, place.helper_line)}"


def _wrong_place(seen: Observation, at: int) -> Place | None:
    """The line of the wrong step. A child's fate is settled at the last line that ran for it."""
    if (snapshot := seen.snapshots.get(at)) is None:
        return None
    if at != END and seen.questions[at].method == "result" and snapshot.ran:
        code, line = snapshot.place.code, max(snapshot.ran)
        seen.snapshots[at] = snapshot._replace(place=Place(code, line, code, line))  # to light it
    return seen.snapshots[at].place


def always(holds: Callable[[Attempt[C]], object], runs: Sequence[Attempt[C]]) -> bool:
    """Whether something holds of every run, and they are enough to rule out luck."""
    return len(runs) >= ENOUGH and all(map(holds, runs))


def fitting(
    variants: Iterable[tuple[Variant, str]],
    explains: Callable[[Variant, Attempt[C]], object],
    runs: Sequence[Attempt[C]],
) -> Iterator[str]:
    """The words for each wrong variant of an algorithm that behaves as all the runs did."""
    return (words for variant, words in variants if always(partial(explains, variant), runs))
