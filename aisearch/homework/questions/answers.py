"""Reading an answer as a person types it, and writing one as a key gives it."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Set
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

from aisearch.model.states import State
from aisearch.support.numbers import plain
from aisearch.support.wording import brief

LONGEST = 5_000  # characters
FILLER = r"(?i:\b(?:and|then|to)\b)"
ASIDE = r"(?i:\b[fgh] ?= ?[\d.]+)"  # as in `S (f=7)`
NOTHING = re.compile(r"(?i)\W*(?:none|nothing|nowhere|empty|∅|-|\[ ?\]|\{ ?\}|\( ?\))\W*")
INFINITY = r"∞|(?i:inf(?:inity|inite)?|unsolvable)\b"
NUMBER = rf"(?<![\d-])-?(?:{INFINITY}|\d+/[1-9]\d*|\d*\.\d+|\d+)|{INFINITY}|\d+"
JOINTS = (" ", ", ", ",", " -> ", "->", " - ", "-", " → ", "; ")


class Unreadable(ValueError):
    """The answer is not of the form that was asked for."""


class Unsuitable(ValueError):
    """No question of this kind can be asked about the problem."""


class Names:
    """The labels of the nodes. Case and accents count only if nothing else tells two apart."""

    def __init__(self, labels: Mapping[State, str], noun: str = "node") -> None:
        self.labels, self.noun = labels, noun
        self.case_counts = len({_loosely(text_of(n)) for n in labels.values()}) < len(labels)
        self._fold: Callable[[str], str] = str if self.case_counts else _loosely
        self._nodes: dict[tuple[str, ...], State] = {}
        for node, label in labels.items():
            if not (words := self._words(text_of(label))) or words in self._nodes:
                raise Unsuitable(
                    f"{brief(label)} does not name one {noun}. Give each its own name."
                )
            self._nodes[words] = node
        self._are_letters = all(len(label) == 1 for label in labels.values())

    def __call__(self, node: State) -> str:
        return self.labels[node]

    def sort_key(self, node: State) -> str:
        return self.labels[node].casefold()

    def join(self, nodes: Iterable[State]) -> str:
        """The nodes' names, parted by a sign that none of them holds."""
        held = "".join(self.labels.values())
        if "," in held:
            return "; ".join(map(self, nodes))
        return (", " if " " in held else " ").join(map(self, nodes))

    def spellings(self, nodes: Iterable[State]) -> list[str]:
        """The usual ways to type these nodes in this order."""
        labels = list(map(self, nodes))
        return [joint.join(labels) for joint in (*JOINTS, "") if joint or self._are_letters]

    def read(self, typed: Any, ordered: bool = True) -> list[State]:
        """The nodes in `S A B`, `s,a,b`, `S -> A -> B`, `SAB` or a list."""
        if ordered and isinstance(typed, Set):
            raise Unreadable("A set has no order, so give a list.")
        text = self._fold(text_of(typed, self._label))
        if NOTHING.fullmatch(text) and self._words(text) not in self._nodes and not ordered:
            return []
        name, found = self._pattern, []
        digit = "" if re.search(r"\d", "".join(self.labels.values())) else r"|\d"  # `1. S 2. A`
        for named, word in re.findall(rf"{ASIDE}|({name})|{FILLER}{digit}|([^\W_]+)", text):
            letters = re.sub(r"\d", "", word) if digit else word
            if word and not (self._are_letters and all((c,) in self._nodes for c in letters)):
                raise Unreadable(f"There is no {self.noun} {brief(self._as_typed(word, typed))}.")
            found += [self._nodes[self._words(part)] for part in ([named] if named else letters)]
        if not found:
            raise Unreadable(f"{brief(typed)} names no {self.noun}.")
        return found

    def pairs(self, typed: Any) -> dict[State, str]:
        """What follows each name in `A=5, B: inf`, in `A 5 B 7` or in a dictionary."""
        text = self._fold(text_of(typed, self._label))
        sign = r"""['"]?\s*(?:[=:]|->|→)"""
        follows = sign if re.search(sign, text) else r"""['"]?[\s,(]"""
        before, *parts = re.split(rf"(?<!\w)({self._pattern}){follows}", text)
        if parts and (stray := re.search(r"[^\W_]+", before)):
            raise Unreadable(f"There is no {self.noun} {brief(self._as_typed(stray[0], typed))}.")
        found: dict[State, str] = {}
        for name, value in zip(parts[::2], parts[1::2]):
            node, value = self._nodes[self._words(name)], value.strip(" \t\n,;.'\"{}")
            if found.setdefault(node, value) != value:
                raise Unreadable(f"{self(node)} is given twice.")
        return found

    @cached_property
    def _pattern(self) -> str:
        """Any name, however it is spaced. The longest is tried first."""
        whole = lambda word: re.escape(word) + (r"(?![^\W_])" if word.isalnum() else "")
        longest_first = sorted(self._nodes, key=lambda words: -len("".join(words)))
        return "|".join(r"\s*".join(map(whole, words)) for words in longest_first)

    def _words(self, text: str) -> tuple[str, ...]:
        return tuple(re.findall(r"[^\W_]+|\S", self._fold(text)))

    def _label(self, thing: Any) -> str:
        alike = (node for node in self.labels if isinstance(thing, type(node)) and thing == node)
        return next(map(self, alike), str(thing))

    def _as_typed(self, word: str, typed: Any) -> str:
        words = re.findall(r"[^\W_]+", text_of(typed))
        return next((each for each in words if _loosely(each) == word), word)


def is_blank(typed: Any) -> bool:
    """Whether this is a placeholder. An empty list is not: it says "none"."""
    return typed is None or typed is ... or (isinstance(typed, str) and not typed.strip(" .…\t\n"))


def text_of(typed: Any, name: Callable[[Any], str] = str) -> str:
    """Any answer as text."""
    if isinstance(typed, int) and abs(typed) > 10**1000:  # too long even to write out
        raise Unreadable("That is far too long.")
    if isinstance(typed, Mapping):
        typed = "; ".join(f"{name(node)}={value}" for node, value in typed.items()) or "none"
    elif isinstance(typed, Set):
        typed = "; ".join(sorted(map(name, typed))) or "none"
    elif isinstance(typed, Iterable) and not isinstance(typed, (str, bytes)):
        typed = "; ".join(map(name, islice(typed, LONGEST))) or "none"
    if len(text := str(typed)) > LONGEST:
        raise Unreadable("That is far too long.")
    return re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text).replace("⁄", "/"))


def numbers(typed: Any) -> list[float]:
    """The numbers in `4 6`, `4, 6`, `{4, 6}` or a list."""
    if NOTHING.fullmatch(text := text_of(typed)):
        return []
    found = re.findall(NUMBER, text)
    if not found or re.search(r"[^\W_]", re.sub(f"{FILLER}|{NUMBER}", "", text)):
        raise Unreadable(f"{brief(typed)} cannot be read as numbers.")
    return [_value(each) for each in found]


def one_number(typed: Any) -> float:
    """The number in `4.5`, `4,5`, `9/2` or `value = 4.5`."""
    text = text_of(typed).rpartition("=")[2].strip(" \t\n()[]'\",").rstrip(".").replace(",", ".")
    if not re.fullmatch(NUMBER, text := text.removeprefix("+")):
        raise Unreadable(f"{brief(typed)} is not one number.")
    return _value(text)


def rounded(value: Any) -> Any:
    """A number, or a tuple of them, as it is compared: without what adding floats leaves over."""
    return tuple(map(rounded, value)) if isinstance(value, tuple) else round(float(plain(value)), 6)


def exact(value: Any) -> str:
    """A number, or a tuple of them, as it can be typed back: 12000, 0.0625, 25/3, −∞."""
    if isinstance(value, tuple):
        return f"({listed(map(exact, value))})"
    size = abs(float(plain(value)))
    text = "∞" if size == math.inf else f"{size:.6f}".rstrip("0").rstrip(".")
    if not math.isclose(size, round(size, 6), rel_tol=1e-13, abs_tol=1e-13):
        simple = Fraction(size).limit_denominator(1000)
        if math.isclose(simple, size):
            text = str(simple)
        elif size < 0.1:
            text = f"{size:g}"
    return f"−{text}" if value < 0 else text


def listed(things: Iterable[Any]) -> str:
    return ", ".join(map(str, things))


def headed(lists: Mapping[str, list[str]]) -> str:
    """`Goals: A, B. h: C 2.`, without the lists that are empty."""
    return " ".join(f"{head}: {listed(things)}." for head, things in lists.items() if things)


def _value(text: str) -> float:
    top, _, bottom = re.sub(INFINITY, "inf", text).partition("/")
    return rounded(float(top) / float(bottom or 1))


def _loosely(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
