"""A class list as a spreadsheet saves it: who is in the class, and a file name for each."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from aisearch.formats.files import FileError, naming_file
from aisearch.formats.rows import TITLE_ROWS, Row, read_table
from aisearch.homework.exercise import spelling
from aisearch.support.wording import brief, suggest

MOST_STUDENTS = 5_000
# Headings, as `_heading` spells them. Of those that can identify a student, the best come first.
WHOLE_NAME = r"(student|full|display)? ?name|student|nom|nombre"
NAME_PARTS = (r"(first|given|fore|vor) ?names?|first|prénom", r"(last|family|sur|nach) ?name|last")
IDS = (
    r"(student|sis user|candidate|matric\w*|registration|roll) ?(id|number|no|nr)|id ?number|sid"
    r"|matrikel ?(nummer|nr)",
    r"((user|login|net|person|university|campus|org defined) ?|u)?id",
    r"user ?name|login",
    r"(student )?e ?mail( address)?",
    "seed",  # as in the table of answers that comes with the keys
)
# Rows that a gradebook adds: figures about the class, and the account that a teacher tries it with.
SUMMARY = r"(grand )?total|(overall )?average|points possible|(manual|automatic) posting|muted"
TEST_ACCOUNT = r"student test|test student|.*preview ?user.*"


@dataclass(frozen=True)
class Student:
    seed: str
    name: str  # may be empty
    cells: dict[str, str] = field(default_factory=dict, compare=False)  # the row, by heading

    def under(self, *patterns: str) -> str | None:
        """The cell under the heading that fits the earliest pattern, if any does."""
        heads, cells = list(self.cells), list(self.cells.values())
        return next((cells[i] for pattern in patterns for i in _matching(pattern, heads)), None)


class ClassList(NamedTuple):
    students: list[Student]
    column: str  # the heading of the column that gave the seeds
    notes: list[str]  # a sentence for each person left out


def read_class(path: Path, column: str | None = None, sheet: str | None = None) -> ClassList:
    """The students in a CSV file or a workbook, such as Canvas, Moodle and Blackboard export."""
    with naming_file(path):
        try:
            heads, rows = _table(read_table(path, sheet, spaces=False).rows, column)
        except FileError as error:
            raise FileError(str(error).replace("sheet=", "--sheet ")) from None
        if len(rows) > MOST_STUDENTS:
            raise FileError(f"It has more than {MOST_STUDENTS:,} rows. Split it.")
        table = [row.fitted(len(heads)) for row in rows]
        named = _name_columns(heads)
        is_test = [re.fullmatch(TEST_ACCOUNT, _heading(_joined(c, named))) for c in table]
        people = [cells for cells, test in zip(table, is_test) if not test]
        choices = _id_columns(heads, column)
        key = next((c for c in choices if any(_joined(cells, c) for cells in people)), choices[0])
        found = ClassList([], " and ".join(heads[i] for i in key), [])
        places: dict[str, str] = {}
        for row, cells, test in zip(rows, table, is_test):
            if test and not _joined(cells, key):
                name = _joined(cells, named)
                found.notes.append(f"Left out {row.place}, {name!r}: a test account.")
                continue
            seed = _seed(_joined(cells, key), row.place, found.column)
            if places.setdefault(seed, row.place) != row.place:
                raise FileError(
                    f"{row.place}: {brief(seed)} is also on {places[seed]}. Delete one row, or "
                    "give --column a column that differs for every student."
                )
            found.students.append(Student(seed, _joined(cells, named), dict(zip(heads, cells))))
        if not found.students:
            raise FileError("It lists no students.")
    return found


def file_names(kind: str, students: list[Student]) -> list[str]:
    """Stems that are safe on any system, and distinct even on one that ignores case and accents."""
    stems: dict[str, None] = {}
    for seed, name in ((student.seed, student.name) for student in students):
        text = seed if spelling(name or seed) == seed else f"{seed} {name}"
        letters = unicodedata.normalize("NFKD", text.casefold())
        bare = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))
        words = "-".join(re.findall(r"[^_\W]+", bare))
        stem = first = f"{kind}-{words[:48]}".rstrip("-")
        twins = 1
        while stem in stems:
            stem = f"{first}_{(twins := twins + 1)}"
        stems[stem] = None
    return list(stems)


def _table(rows: list[Row], column: str | None) -> tuple[list[str], list[Row]]:
    """The headings, and the rows below them. Titles may stand above."""
    rows = [row for row in rows if len(row.cells) > 1 or not row.cells[0].startswith("#")]
    top = rows[:TITLE_ROWS]
    for index, row in enumerate(top):
        if _id_columns(row.cells, column):
            below = (other for other in rows[index + 1 :] if other.cells != row.cells)
            return row.cells, [other for other in below if not _is_summary(other)]
    if column:
        hint = suggest(column, [cell for row in top[:3] for cell in row.cells])
        raise FileError(f"No column is headed {column!r}. {hint}")
    if all(len(row.cells) == 1 and re.fullmatch(r"\S*[\d@]\S*", row.cells[0]) for row in rows):
        return ["ID"], rows
    raise FileError(
        "No column is headed ID, Username, Email or Name. Add such a heading, or name the column "
        "of IDs with --column."
    )


def _is_summary(row: Row) -> bool:
    said = [_heading(cell) for cell in row.cells if cell]
    return bool(re.fullmatch(SUMMARY, said[0])) or "points possible" in said


def _joined(cells: list[str], columns: list[int]) -> str:
    return " ".join(cells[i] for i in columns).strip()


def _heading(cell: str) -> str:
    return " ".join(re.findall(r"[^_\W]+", cell.casefold().replace("#", " no")))


def _matching(pattern: str, heads: list[str]) -> list[int]:
    return [i for i, head in enumerate(heads) if re.fullmatch(pattern, _heading(head))][:1]


def _name_columns(heads: list[str]) -> list[int]:
    first, last = (_matching(part, heads) for part in NAME_PARTS)
    whole = _matching(WHOLE_NAME, heads)
    return first + last if first and last else first + whole + last


def _id_columns(heads: list[str], column: str | None) -> list[list[int]]:
    """Each column, or pair of columns, that could identify a student. The best comes first."""
    patterns = [re.escape(_heading(column))] if column else IDS
    found = [_matching(pattern, heads) for pattern in patterns]
    return list(filter(None, found if column else [*found, _name_columns(heads)]))


def _seed(cell: str, place: str, column: str) -> str:
    if not _heading(cell):
        raise FileError(
            f"{place}: there is no ID under {column}. Fill it in, delete the row, or choose "
            "another column with --column."
        )
    if re.fullmatch(r"\d[.,]\d+E\+\d+", cell, re.IGNORECASE):
        raise FileError(
            f"{place}: the spreadsheet has rounded an ID to {cell}. Format that column as text, "
            "and save it again."
        )
    # A spreadsheet may write 42 as 42.0, and keeps the zeros of 0042 as ="0042" or '0042.
    kept = re.fullmatch(r"""(\d+)[.,]0{1,2}|="(.+)"|'(\d+)""", cell)
    return spelling(next(filter(None, kept.groups())) if kept else cell)
