"""`exercise`: a question for pencil and paper, on a lecturer's own problem or made from a seed."""

import unicodedata
from copy import copy
from numbers import Integral
from os import PathLike
from typing import Any

from aisearch.engine.conventions import BOOKS
from aisearch.homework.questions import KINDS, question_type
from aisearch.homework.questions.answers import Unsuitable
from aisearch.homework.questions.question import Question
from aisearch.homework.questions.seeded import StableRandom
from aisearch.homework.report import Report
from aisearch.model.game_tree import Chance, GameTree
from aisearch.support.wording import brief, require_choice


class Exercise:
    """A `question` about a `problem`, with a right `answer`, which it never shows."""

    def __init__(self, kind: str, seed: str | None, asked: Question) -> None:
        self.kind, self.seed, self.asked = kind, seed, asked
        self.book, self.problem = asked.book, asked.problem
        details = {"seed": seed, "book": asked.book}
        told = ", ".join(f"{name} {value}" for name, value in details.items() if value)
        self._heading = f"{asked.title} ({told})" if told else asked.title
        asked.origin = f"Exercise {kind}, {told}" if seed else ""

    @property
    def question(self) -> str:
        """The task, its conventions and its data, as plain text."""
        asked = self.asked
        rules = "\n".join(f"- {rule}" for rule in asked.rules())
        return f"{asked.task}\n\n{rules}\n\n{asked.data()}\n\n{asked.form}"

    @property
    def answer(self) -> Any:
        """The right answer: a list, a number, a tuple of utilities, or a dictionary."""
        return copy(self.asked.answer)

    def check(self, answer: Any) -> Report:
        """Mark an answer, however it is typed. A wrong one is told its first wrong step."""
        return self.asked.mark(answer)

    def save(self, path: str | PathLike[str], *, key: bool = False) -> None:
        """Write the blank worksheet or its `key` as .pdf or .tex, or a quiz as .xml or .zip."""
        from aisearch.homework.worksheet import Paper

        Paper([self.asked], self.asked.title).save(path, key=key)

    def __repr__(self) -> str:
        return f"{self._heading}\n\n{self.question}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        from aisearch.homework.worksheet import html

        return {"text/plain": repr(self), "text/html": html(self.asked, self._heading)}


def exercise(
    kind: str,
    seed: int | str | None = None,
    book: str | None = None,
    *,
    secret: str | None = None,
    problem: Any = None,
    **switches: Any,
) -> Exercise:
    """A question of this kind on your own `problem`, or on the one that belongs to the seed.

    The problem may be a file's name, or a game tree as nested lists. The switches are the search's.
    A seed, such as a student's ID, gives the same exercise on every platform and in every release.
    Without the `secret`, if there is one, nobody can make it again to read its answer.
    """
    kind = getattr(kind, "__name__", kind)  # ai.astar is as good as "astar"
    if not isinstance(kind, str) or kind not in KINDS:
        raise ValueError(f"There is no kind {brief(kind)}. Choose from {', '.join(KINDS)}.")
    if book is not None:
        require_choice("book", book, BOOKS)
    if problem is None:
        if not isinstance(seed, str | Integral):
            raise TypeError("Give a seed, which is a whole number or text, or your own problem=.")
        words = spelling(seed), "" if secret is None else spelling(secret, "secret")
        asked = question_type(kind, switches).seeded(StableRandom(kind, *words), book, switches)
        asked.is_secret = secret is not None
        return Exercise(kind, words[0], asked)
    if seed is not None or secret is not None:
        raise TypeError("problem= takes the place of a seed and a secret, so leave those out.")
    return Exercise(kind, None, _own_question(kind, problem, book, switches))


def spelling(seed: Any, role: str = "seed") -> str:
    """The one spelling of a seed. 42, "42" and " 42 " are one seed; so are "AB12" and "ab12"."""
    if isinstance(seed, bool) or not isinstance(seed, (str, Integral)):
        raise TypeError(f"A {role} is a whole number or text, not {brief(seed)}.")
    text = unicodedata.normalize("NFKC", seed if isinstance(seed, str) else str(int(seed)))
    if not text.strip():
        raise ValueError(f"The {role} is empty. Give a whole number or some text.")
    return " ".join(text.casefold().split())


def _own_question(kind: str, problem: Any, book: str | None, switches: dict[str, Any]) -> Question:
    make = question_type(kind, switches)
    if isinstance(problem, str | PathLike):
        from aisearch.formats.load import load

        problem = load(problem, switches.pop("start", None), switches.pop("goal", None))
    elif isinstance(problem, list | tuple | dict | Chance) and make.about[0] is GameTree:
        problem = GameTree(problem)
    try:
        asked = make(problem, book, switches)
        asked.rules(), asked.data()  # so that any refusal comes now
        if not asked.mark(asked.written):
            raise Unsuitable("Its names cannot be told apart in a typed answer. Use plainer ones.")
    except Unsuitable as error:
        raise ValueError(f"This problem does not suit the kind {kind!r}. {error}") from None
    return asked
