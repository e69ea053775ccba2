"""What the words of a heading say about its column, be it `From_Town`, `isOneWay` or `city 2`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from aisearch.formats.files import FileError
from aisearch.formats.raw import BACKWARD, BOTH, COORDINATES, FORWARD, RawEdge
from aisearch.formats.values import NO, YES, is_yes, plain
from aisearch.model.graph import is_never_cost, names_cost, words
from aisearch.support.wording import brief


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


TAIL = _set("from source src origin start tail parent departure von de desde origen origem")
HEAD = _set(
    "to target dst dest destination end head child neighbor neighbour arrival nach ziel à vers "
    "hasta destino"
)
NUMBERED = [("1", "2"), ("a", "b"), ("u", "v"), ("i", "j")]
NODE = _set("node vertex city town state place station location name label id")

WAYS = (
    dict.fromkeys(_set("oneway directed unidirectional forward forwards -> → =>"), FORWARD)
    | dict.fromkeys(_set("twoway undirected bidirectional bothways mutual <-> ↔ <=>"), BOTH)
    | dict.fromkeys(_set("backward backwards reverse <- ←"), BACKWARD)
)
# The headings that ask about direction, and what each answer under them means.
QUESTIONS: dict[str, dict[str, int | None]] = {
    r"two ?way|2 way|both (way|dir)|\bbi ?dir|\bun ?directed|\bsymmetric|\breversible": {
        **dict.fromkeys([*YES, "both"], BOTH),
        **dict.fromkeys(NO, FORWARD),
    },
    r"one ?way|1 way|\b(is ?)?directed|\bis direct$|\b(uni ?)?directional|einbahn": {
        **dict.fromkeys(YES, FORWARD),
        **dict.fromkeys([*NO, "both"], BOTH),
        "-1": BACKWARD,
    },
    r"\b(direction|dir)$": {"both": BOTH, "": None},
}
CLOSED = _set("closed blocked impassable disabled inactive unavailable")
OPEN = _set("open passable enabled active available")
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


def take_direction(edge: RawEdge) -> None:
    """Point the edge as the first of its values that tells a direction, and take that value out."""
    for name, entry in edge.values.items():
        said, answers = re.sub(r"(?<=\w)[-_ ](?=\w)", "", plain(entry)), _answers(name)
        if (way := WAYS.get(said, answers.get(said))) is not None:
            edge.point(way)
            del edge.values[name]
            return
        if answers and said not in answers:
            hint = "yes or no" if "yes" in answers else "forward, backward or both"
            raise FileError(
                f"{edge.place}: {name!r} is {brief(entry)}. Write {hint}; or pass directed=True "
                "if every edge is one-way, or directed=False if none is."
            )


@lru_cache(maxsize=256)
def _answers(name: str) -> dict[str, int | None]:
    """What each entry means under a heading about direction. Under any other, nothing."""
    heading = "" if names_cost(name) else " ".join(words(name))
    return next((QUESTIONS[asked] for asked in QUESTIONS if re.search(asked, heading)), {})


def is_closed(edge: RawEdge) -> bool:
    """Whether a value such as `blocked` or `status` says that the edge cannot be travelled."""
    for name, entry in edge.values.items():
        about, said = about_closing(name), plain(entry)
        if about and said in CLOSED:
            return True
        is_question = about in CLOSED | OPEN and said and said not in OPEN
        if is_question and is_yes(entry, repr(name), edge.place) == (about in CLOSED):
            return True
    return False


@lru_cache(maxsize=256)
def about_closing(name: str) -> str | None:
    """The word that makes this a heading like `isBlocked`, `Road open?` or `status`."""
    rest = [word for word in words(name) if word not in ("is", "road", "edge", "route", "link")]
    return rest[0] if len(rest) == 1 and rest[0] in {*CLOSED, *OPEN, "status"} else None


def could_be_cost(name: str) -> bool:
    return not (is_never_cost(name) or _answers(name) or about_closing(name))
