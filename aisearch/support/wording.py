"""Small helpers that make sentences and errors read the same everywhere."""

import difflib
import inspect
import math
import reprlib
from collections.abc import Callable, Collection, Iterable
from decimal import Decimal
from numbers import Integral
from typing import Any

from aisearch.support.numbers import plain

LONGEST_INTEGER = 10**4000  # Python refuses to write one of over 4,300 digits


class _Short(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        if abs(x) < LONGEST_INTEGER:
            return super().repr_int(x, level)
        hidden = int(math.log10(abs(x))) - 6
        first = str(abs(x) // 10**hidden)
        return f"{'-' * (x < 0)}{first[:6]}…{abs(x) % 10**6:06} ({hidden + len(first):,} digits)"


_short = _Short()
_short.maxtuple = _short.maxlist = 16
_short.maxstring = _short.maxother = 60
brief = _short.repr


def number(value: float | tuple[float, ...]) -> str:
    """A number, or a tuple of them, as a person writes it: 418, 5.828, 93,535, −∞."""
    if isinstance(value, tuple):
        return f"({', '.join(map(number, value))})"
    value = plain(value)
    if abs(value) == math.inf:
        text = "∞"
    elif abs(value) >= 1e15:
        text = f"{Decimal(int(abs(value))):.3e}"  # which may be too large for a float
    elif 0 < abs(value) < 0.01:
        text = f"{abs(float(value)):.3g}"
    else:
        commas = "," if abs(value) >= 10_000 else ""
        text = f"{abs(float(value)):{commas}.3f}".rstrip("0").rstrip(".")
    return "−" + text if value < 0 else text


def count(amount: int, noun: str, plural: str = "") -> str:
    """`1 move`, `7 moves`."""
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def suggest(wrong: Any, choices: Iterable[Any]) -> str:
    """A sentence that offers the choice nearest to a mistyped one, or lists the first few."""
    choices = list(choices)
    by_spelling = {str(choice).casefold(): choice for choice in choices}
    if near := difflib.get_close_matches(str(wrong).casefold(), by_spelling, n=1):
        return f"Did you mean {by_spelling[near[0]]!r}?"
    if not choices:
        return "There is nothing to choose from."
    listed = ", ".join(brief(choice) for choice in choices[:8])
    return f"Choose from {listed}{', …' if len(choices) > 8 else '.'}"


def require_choice(option: str, value: Any, choices: Collection[Any]) -> None:
    """Refuse a value that is not one of an option's choices."""
    if value not in list(choices):
        listed = ", ".join(repr(choice) for choice in choices)
        raise ValueError(f"{option}={brief(value)} is not known. Choose from {listed}.")


def require_whole(option: str, value: Any, least: int = 0) -> int:
    """The value as an `int`. It must be a whole number, and not too small."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{option} must be a whole number, {least} or more, not {brief(value)}.")
    return int(value)


def require_function(option: str, function: Any, parameters: str) -> Callable[..., Any]:
    """The function. It must take these parameters, such as "old, new"."""
    try:
        inspect.signature(function).bind(*parameters.split())
    except TypeError:
        raise TypeError(f"{option} must be a function of ({parameters}).") from None
    except ValueError:  # some built-in functions do not say what they take
        pass
    return function
