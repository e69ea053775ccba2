"""What the words of a heading say about its column, be it `From_Town` or `city 2`."""

import re
from collections.abc import Sequence
from itertools import product

from aisearch.formats.raw import COORDINATES
from aisearch.model.graph import names_cost, words


def word_set(text: str) -> set[str]:
    return set(text.split())


TAIL = word_set("from source src origin start tail parent departure von de desde origen origem")
HEAD = word_set(
    "to target dst dest destination end head child neighbor neighbour arrival nach ziel à vers "
    "hasta destino"
)
NUMBERED = [("1", "2"), ("a", "b"), ("u", "v"), ("i", "j")]
NODE = word_set("node vertex city town state place station location name label id")
HASH = re.compile(r"^#+ *(\w+: )?(?=\w)")  # before a header that is written as a comment


def is_estimate(name: str) -> bool:
    return not names_cost(name) and bool({"h", "heuristic", "heuristics"} & set(words(name)))


def axes_in(name: str) -> set[str]:
    return set(words(name)).intersection(COORDINATES)


def end_pairs(names: Sequence[str]) -> list[tuple[int, int]]:
    """The pairs of columns headed like `from` and `to`, or like `city 1` and `city 2`."""
    usable = {
        column: set(words(name))
        for column, name in enumerate(names)
        if not (names_cost(name) or is_estimate(name) or axes_in(name))
    }
    tails = [column for column, said in usable.items() if said & TAIL and not said & HEAD]
    heads = [column for column, said in usable.items() if said & HEAD and not said & TAIL]
    alike = [(t, h) for t, h in product(tails, heads) if usable[t] - TAIL == usable[h] - HEAD]
    numbered = [
        (tail, head)
        for (tail, first), (head, second) in product(usable.items(), repeat=2)
        if (*first - second, *second - first) in NUMBERED and (first & second or "u" in first)
    ]
    return alike or list(zip(tails, heads)) or numbered
