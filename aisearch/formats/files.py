"""What every reader shares: the caller's options, the limits, a file's text, and its faults."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from aisearch.support.wording import suggest

MAX_BYTES = 20_000_000
MAX_STREAMED_BYTES = 200_000_000  # of GraphML, or of a workbook once unpacked: never held whole
MAX_NESTING = 100
LIMITS = {
    "nodes": 300_000,
    "edges": 300_000,
    "columns or attributes": 100,
    "cells": 2_000_000,
    "cells in the table": 4_000_000,
    "rows": 600_000,
    "elements that are neither nodes nor edges": 500_000,
    "bytes in it, once unpacked": MAX_STREAMED_BYTES,
    "bytes in a part of it, once unpacked": MAX_BYTES,
}
SQUARE = re.compile(r"[(\[]?(\d{1,9})(?:, *| +)(\d{1,9})[)\]]?")


class FileError(Exception):
    """A fault in a file. `naming_file` makes it a `ValueError` that names the file."""


class LoadOptions(NamedTuple):
    """The arguments of `load`."""

    start: Any = None
    goal: Any = None
    weight: str | bool | None = None
    nodes: str | os.PathLike[str] | None = None
    directed: bool | None = None
    diagonal: bool | None = None
    wall: Any = None
    columns: Any = None
    sheet: str | None = None

    def ends(self) -> set[str]:
        """The start and the goals, as a file would spell them."""
        return set(map(spelling, [*several(self.start), *several(self.goal)]))

    def is_for_maze(self) -> bool:
        return self.wall is not None or square(self.start) is not None

    def refuse(self, kind: str, *names: str) -> None:
        for name in names:
            if getattr(self, name) is not None:
                raise FileError(f"This is {kind}, so {name}= does not apply. Leave it out.")


def several(given: Any) -> list[Any]:
    """None, one name or a list of names, as a list."""
    if isinstance(given, (set, frozenset)):
        return sorted(given, key=str)
    if given is None:
        return []
    return given if isinstance(given, list) else [given]


def spelling(name: Any) -> str:
    return unicodedata.normalize("NFC", str(name).strip())  # é may be one character or two


def square(given: Any) -> tuple[int, int] | None:
    """The pair of numbers in `(3, 4)`, or in the `3,4` of a command line."""
    text = ",".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    match = SQUARE.fullmatch(text.strip())
    return (int(match[1]), int(match[2])) if match else None


def existing(path: Path, *, streamed: bool = False) -> Path:
    most = MAX_STREAMED_BYTES if streamed else MAX_BYTES
    path = path.expanduser()  # no shell does it on Windows, or in a notebook
    if not path.is_file():
        beside = sorted(other.name for other in path.parent.glob(f"*{path.suffix}"))
        hint = suggest(path.name, beside) if beside else "Check the name and the folder."
        raise FileNotFoundError(f"There is no file {str(path)!r}. {hint}")
    if path.stat().st_size > most:
        raise FileError(f"It is larger than {most // 10**6} MB. Load a part of it.")
    return path


def text_of(path: Path) -> str:
    data = existing(path).read_bytes()
    advice = 'It is not UTF-8 text. Save it again as UTF-8 (in Excel, as "CSV UTF-8").'
    try:
        text = data.decode(json.detect_encoding(data))  # UTF-8, or the UTF-16 of Windows
    except UnicodeDecodeError:
        raise FileError(advice) from None
    if "\0" in text:
        raise FileError(advice)
    text = re.sub(r"(?m)^```\w*$", "", re.sub(r"\r\n?", "\n", text))  # as copied from a README
    if not text.strip():
        raise FileError("It is empty.")
    return unicodedata.normalize("NFC", text)


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    """Put the file's name before a fault found in it."""
    try:
        yield
    except FileError as error:
        joint = "," if re.match(r"\w+ \d+:", str(error)) else ":"
        raise ValueError(f"{path.name}{joint} {error}") from None


def require_few(amount: int, what: str) -> None:
    if amount > LIMITS[what]:
        raise FileError(f"There are more than {LIMITS[what]:,} {what}. Load a part of it.")


def require_shallow(depth: int) -> None:
    if depth > MAX_NESTING:
        raise FileError(f"It is nested more than {MAX_NESTING} levels deep. Flatten it.")
