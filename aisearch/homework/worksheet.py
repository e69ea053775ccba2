"""Questions in a notebook, on paper with or without their working, and as a quiz."""

from collections.abc import Sequence
from html import escape
from os import PathLike
from pathlib import Path

from aisearch.export.files import replacing
from aisearch.export.paper.document import Blank, Block, Document, Paragraph, as_html
from aisearch.export.paper.latex import latex
from aisearch.export.paper.pdf import pdf
from aisearch.export.paper.quiz import ShortAnswer, moodle, qti
from aisearch.homework.questions.pictures import illustration
from aisearch.homework.questions.question import Question
from aisearch.view.drawing.shapes import Picture
from aisearch.view.drawing.viewer import boxed
from aisearch.view.frames import CARD, PLAIN_TEXT, WIDTH

PAPERS = {".pdf": pdf, ".tex": latex}
QUIZZES = {".xml": moodle, ".zip": qti}
ROOM = Blank("Answer:", 2), Paragraph("Working:", "room")  # its size must give no answer away


class Paper:
    """Questions under a title. One that stands alone has no points, and so no number."""

    def __init__(self, questions: list[Question], title: str, points: Sequence[float] = ()) -> None:
        self.questions, self.title, self.points = questions, title, points

    def save(self, path: str | PathLike[str], *, key: bool = False, name: str = "") -> None:
        """Write the paper or its `key` as .pdf or .tex, or a quiz as .xml or .zip.

        A student's `name` is printed in place of the line to write it on.
        """
        if (suffix := Path(path).suffix.lower()) not in PAPERS | QUIZZES:
            endings = ".pdf, .tex, .xml (for Moodle) or .zip (for Canvas)"
            raise ValueError(f"{Path(path).name!r} must end in {endings}.")
        with replacing(path) as file:
            if suffix in QUIZZES:
                file.write(QUIZZES[suffix](self.title, self._quiz()))
            else:
                file.write(PAPERS[suffix](self._document(key, name)))

    def heading(self, number: int) -> str:
        """That of a question, counting from 1."""
        worth = _in_words(self.points[number - 1])
        return f"Question {number}. {self.questions[number - 1].title} ({worth})"

    def _document(self, key: bool, name: str) -> Document:
        title = f"Key: {self.title}" if key else self.title
        top: list[Block] = [Paragraph(title, "title")]
        if self.points:
            top.append(Paragraph(f"{_in_words(sum(self.points))} in all", "note"))
        if name or not key:
            top.append(Paragraph(f"Name: {name}") if name else Blank("Name:"))
        first, *others = (self._section(n + 1, each, key) for n, each in enumerate(self.questions))
        return Document(title, [top + first, *others])

    def _section(self, number: int, question: Question, key: bool) -> list[Block]:
        blocks: list[Block] = [Paragraph(self.heading(number), "heading")] if self.points else []
        # Without a secret, the origin is all that a student needs for the answer.
        if question.origin and (key or question.is_secret):
            blocks.append(Paragraph(question.origin, "note"))
        blocks += _asked(question, solved=key)
        if not key:
            return [*blocks, Paragraph(question.form), *ROOM]
        rows = question.working()
        table = [list(rows[0]), *(list(row.values()) for row in rows)]
        return [*blocks, Paragraph(f"Answer: {question.written}", "heading"), table]

    def _quiz(self) -> list[ShortAnswer]:
        questions = []
        for number, (each, points) in enumerate(zip(self.questions, self.points or [1]), 1):
            blocks = [*_asked(each), Paragraph(f"{each.form} {each.sorted_form}".strip())]
            accepted = list(filter(each.mark, dict.fromkeys([each.written, *each.spellings()])))
            name = f"Question {number}. {each.title}"
            questions.append(ShortAnswer(name, blocks, accepted, points, each.names.case_counts))
        return questions


def html(question: Question, heading: str) -> str:
    """The question, its picture and its conventions."""
    markup = lambda picture: f'<div style="max-width:{picture.width:g}px">{boxed(picture)}</div>'
    body = as_html(_asked(question), markup)
    return (
        f'<div {PLAIN_TEXT} style="{CARD};padding:10px 14px;max-width:{WIDTH}px">'
        f"<b>{escape(heading)}</b>{body}<i>{escape(question.form)}</i></div>"
    )


def _in_words(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"


def _asked(question: Question, solved: bool = False) -> list[Paragraph | Picture]:
    """What a student must know. The picture's text alternative is the problem in words."""
    picture, suffices = illustration(question, solved)
    data = [] if suffices else [Paragraph(question.data())]
    rules = [Paragraph(rule, "bullet") for rule in question.rules()]
    return [Paragraph(question.task, "bold"), picture._replace(alt=question.data()), *data, *rules]
