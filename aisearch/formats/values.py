"""Numbers and yes-or-no answers, as people and spreadsheets write them."""

import math
import re
from collections.abc import Iterable
from typing import Any

from aisearch.formats.files import FileError
from aisearch.support.wording import brief

NUMBER = re.compile(r"[-+−]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?")
THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")
YES = {"true", "yes", "y", "1"}
NO = {"false", "no", "n", "0", ""}


def plain(text: object) -> str:
    """The text, without regard to case and spacing."""
    return " ".join(str(text).casefold().split())


def is_yes(entry: Any, what: str, place: str) -> bool:
    if plain(entry) not in YES | NO:
        raise FileError(f"{place}: {what} is {brief(entry)}. Write yes or no.")
    return plain(entry) in YES


def is_number(text: str) -> bool:
    return bool(NUMBER.fullmatch(text))


def starts_as_number(entry: Any) -> bool:
    return leading_number(entry) is not None


def leading_number(entry: Any) -> float | None:
    """The number that an entry starts with: 10 for `10` and for `10km`."""
    match = NUMBER.match(str(entry).strip())
    return float(match[0].replace(",", ".").replace("−", "-")) if match else None


def decimal_marks(column: Iterable[Any], decimal_comma: bool) -> str:
    """What stands before decimals in a column, which settles what 1,234 or 1.234 means there."""
    texts = (entry.strip() for entry in column if isinstance(entry, str))
    telling = "".join(text for text in texts if is_number(text) and not THOUSANDS.fullmatch(text))
    return "".join(mark for mark in ".," if mark in telling) or ("," if decimal_comma else ".")


def read_number(entry: Any, what: str, place: str, marks: str = ".") -> float:
    """The entry's number, in a column with these decimal marks. No cost or h is negative."""
    text, value = str(entry).strip(), leading_number(entry)
    shown = f"{place}: the {what} {brief(entry)}"
    if value is None or not is_number(text) or math.isinf(value):
        raise FileError(f"{shown} is not a plain number. Write one such as 10 or 2.5.")
    if isinstance(entry, str) and THOUSANDS.fullmatch(text) and text[-4] not in marks:
        whole = text[:-4] + text[-3:]
        raise FileError(f"{shown} could mean {whole} or {value}. Write {whole} or {text}0.")
    value = int(value) if value.is_integer() and abs(value) < 2**53 else value
    if value < 0 and what in ("cost", "h"):
        raise FileError(f"{place}: the {what} {value} is negative. Make it zero or more.")
    return value
