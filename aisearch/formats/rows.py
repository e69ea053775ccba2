"""A CSV file, a text file or a sheet of a workbook, as the same rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from aisearch.formats.files import FileError, existing, require_few, spelling, text_of
from aisearch.formats.values import plain
from aisearch.support.wording import brief, count, suggest

WORKBOOKS = (".xlsx", ".xlsm")
DELIMITERS = "\t;,|"
TITLE_ROWS = 20


class Row(NamedTuple):
    number: int
    cells: list[str]  # up to the last that holds something
    unit: str = "line"

    @property
    def place(self) -> str:
        return f"{self.unit} {self.number}"

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def fitted(self, width: int) -> list[str]:
        """The cells, with an empty one for each column that the row does not reach."""
        if len(self.cells) > width:
            raise FileError(
                f"{self.place}: there are {count(len(self.cells), 'cell')} for "
                f"{count(width, 'column')}. Name every column, and put quotation marks round a "
                "value that has a comma or a space."
            )
        return self.cells + [""] * (width - len(self.cells))


class RawTable(NamedTuple):
    rows: list[Row]  # those that hold something
    delimiter: str = ""  # none in a workbook
    empty: Mapping[int, int] = {}  # the cells of each line such as `,,,`, by its number


def read_table(path: Path, sheet: str | None = None, *, spaces: bool = True) -> RawTable:
    """The rows of a file. Without `spaces`, a space never parts two columns."""
    if path.suffix.lower() in WORKBOOKS:
        return RawTable(_read_sheet(existing(path), sheet))
    if sheet is not None:
        raise FileError("Only a workbook has sheets. Leave the sheet out.")
    return split(text_of(path), spaces=spaces)


def split(text: str, *, spaces: bool = True) -> RawTable:
    """Split at whichever delimiter splits the most rows, or at spaces if none splits half."""
    if re.match(r"\s*[\[(]", text):  # each row may be a list or a tuple
        text = re.sub(r"(?m)^ *[\[(]+([^][()\n]*,[^][()\n]*)[\])]+,? *$", r"\1", text)
    lines = [line for line in text.split("\n", 400)[:400] if line.strip()]
    sample = [line for line in lines if not re.match(r"(#|%|//).*\w\w", line)] or lines

    def splits(delimiter: str) -> int:
        total = 0
        with suppress(csv.Error):
            for cells in _reader("\n".join(sample), delimiter):
                total += sum(map(bool, cells)) > 1
        return total

    delimiter = max(DELIMITERS, key=splits)
    if not splits(delimiter):
        delimiter = ";" if ";" in text else ","
    spaces = spaces and not all(line.count(delimiter) > 1 for line in sample)
    if spaces and 2 * splits(delimiter) < len(sample) and splits(" ") > splits(delimiter):
        if not any(line[1::2].strip() for line in lines):  # one mark a cell, and some may be blank
            return RawTable(_rows(enumerate((line[::2] for line in text.split("\n")), 1)), " ")
        text, delimiter = text.replace("\t", " "), " "
    rows = _rows(_records(text, delimiter))
    if delimiter == "\t" and len({len(row.filled) for row in rows}) == 1:
        rows = [row._replace(cells=row.filled) for row in rows]  # extra tabs line the columns up
    numbered, blank = enumerate(text.split("\n"), 1), f' "{delimiter}'
    empty = {n: line.count(delimiter) + 1 for n, line in numbered if not line.strip(blank)}
    return RawTable(rows, delimiter, empty)


def table_of(lists: list[list[Any]]) -> RawTable:
    rows = (["" if value is None else str(value) for value in values] for values in lists)
    return RawTable(_rows(enumerate(rows, 1), "row"))


def _reader(text: str, delimiter: str, strict: bool = False) -> Any:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader, lines, line = _reader(text, delimiter), text.split("\n"), 1
    try:
        for cells in reader:
            if any("\n" in cell for cell in cells):  # it may have swallowed the rows below
                list(_reader("\n".join(lines[line - 1 : reader.line_num]), delimiter, strict=True))
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise FileError(f"line {line}: a quotation mark is not closed. Close it.") from None


def _rows(records: Iterable[tuple[int, Iterable[str]]], unit: str = "line") -> list[Row]:
    rows, total = [], 0
    for number, texts in records:
        cells = [" ".join(text.split()) for text in texts]
        total += len(cells)
        require_few(total, "cells in the table")
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells, unit))
            require_few(len(rows), "rows")
    return rows


def _read_sheet(path: Path, name: str | None) -> list[Row]:
    from openpyxl import load_workbook  # slow to import

    try:
        with zipfile.ZipFile(path) as archive:
            sizes = [(part.filename, part.file_size) for part in archive.infolist()]
        require_few(sum(size for _, size in sizes), "bytes in it, once unpacked")
        for part, size in sizes:
            if not part.startswith("xl/worksheets/"):  # only a sheet is streamed
                require_few(size, "bytes in a part of it, once unpacked")
        with (
            warnings.catch_warnings(action="ignore"),  # of styles and charts that are not read
            closing(load_workbook(path, read_only=True, data_only=True)) as values,
            closing(load_workbook(path, read_only=True)) as formulas,
        ):
            title = _title(values, name)
            pairs = zip(_cells(values[title]), _cells(formulas[title]))
            return _rows(enumerate((map(_shown, *pair) for pair in pairs), 1), "row")
    except FileError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        raise FileError("It cannot be read as a workbook. Save it again as .xlsx.") from None


def _cells(sheet: Any, rows: int = 2**20) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs write them wrongly
    return islice(sheet.iter_rows(), rows)


def _title(book: Any, name: str | None) -> str:
    if name is not None:
        titles = {plain(sheet.title): sheet.title for sheet in book.worksheets}
        if plain(name) not in titles:
            raise FileError(f"There is no sheet {brief(name)}. {suggest(name, titles.values())}")
        return titles[plain(name)]
    width = lambda row: sum(cell.value is not None for cell in row)
    visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
    widths = {sheet.title: max(map(width, _cells(sheet, 200)), default=0) for sheet in visible}
    used = [t for t in widths if widths[t] > 1] or [t for t in widths if widths[t]]  # not of notes
    if len(used) > 1:
        raise FileError(f"It has the sheets {brief(used)}. Choose one, as in sheet={used[0]!r}.")
    if not used:
        raise FileError("It is empty.")
    return used[0]


def _shown(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None and formula.data_type == "f" and cell.data_type == "n":
        raise FileError(
            f"The formula in {formula.coordinate} has no stored value. "
            "Open the workbook in a spreadsheet, and save it."
        )
    if type(value) is float:
        value = int(value) if value.is_integer() else f"{value:.15g}"
    if type(value) is int and not cell.number_format.strip("0"):
        value = str(value).zfill(len(cell.number_format))  # an ID such as 0042
    return "" if value is None else spelling(value)
