"""Which of an edge's values is its cost. A doubt is an error, so that no cost is taken for 1."""

import re
from typing import Any

from aisearch.formats.files import FileError
from aisearch.formats.headings import OPEN, about_closing, could_be_cost
from aisearch.formats.raw import UNNAMED, RawEdge, RawGraph
from aisearch.formats.values import (
    NO,
    YES,
    decimal_marks,
    leading_number,
    plain,
    read_number,
    starts_as_number,
)
from aisearch.model.graph import names_cost
from aisearch.support.wording import brief, suggest

PLAINLY_COST = {"cost", "costs", "weight", "weights"}
HOLDS_NUMBER = re.compile(r"\b\d|^(nan|inf)$")  # as "$5" does, and the road name "A1" does not


def costs_of(raw: RawGraph, weight: str | bool | None) -> list[float | None]:
    """Each edge's cost, or None where the file gives none."""
    columns: dict[str, list[Any]] = {}
    for edge in raw.edges:
        for name, entry in edge.values.items():
            columns.setdefault(name, []).append(entry)
    if weight is None:
        names = _candidates(columns)
        for edge in raw.edges if len(names) > 1 else ():
            _require_agreement(edge, names)
    else:
        names = [name for name in columns if plain(name) == plain(weight)]
        if not names and weight is not False:
            hint = suggest(weight, columns)
            raise FileError(f"No edge has a value called {brief(weight)}. {hint}")
    if names:
        raw.remarks.append("costs as given" if UNNAMED in names else f"cost `{names[0]}`")
    else:
        raw.remarks.append("every cost 1")
    obeyed = lambda name: about_closing(name) and {*map(plain, columns[name])} <= OPEN | YES | NO
    if raw.is_table and (unused := [n for n in columns if n not in names and not obeyed(n)]):
        raw.remarks.append("not using " + ", ".join(f"`{name}`" for name in unused))
    marks = {name: decimal_marks(columns[name], raw.decimal_comma) for name in names}
    return [_cost(edge, marks) if names else None for edge in raw.edges]


def _candidates(columns: dict[str, list[Any]]) -> list[str]:
    """The names that could be the cost's, the likeliest first."""
    answers = (YES | NO) - {"0", "1"}
    names = [n for n in columns if could_be_cost(n) and {*map(plain, columns[n])} - answers]
    named = [n for n in names if names_cost(n)]
    numeric = [n for n in names if n not in named and any(map(starts_as_number, columns[n]))]
    if PLAINLY_COST.intersection(map(plain, named)):
        numeric = [n for n in numeric if plain(n).endswith("label")]
    with_digits = (n for n in names if any(HOLDS_NUMBER.search(str(e)) for e in columns[n]))
    return named + numeric or list(with_digits)


def _require_agreement(edge: RawEdge, names: list[str]) -> None:
    given = {name: edge.values[name] for name in names if starts_as_number(edge.values.get(name))}
    if len(set(map(leading_number, given.values()))) > 1:
        rivals = [f"{brief(name)} ({brief(entry)})" for name, entry in given.items()]
        raise FileError(
            f"{edge.place}: the cost could be {' or '.join(rivals[:5])}. "
            f"Choose one, as in weight={next(iter(given))!r}, or weight=False for none."
        )


def _cost(edge: RawEdge, marks: dict[str, str]) -> float | None:
    """The first value that the edge has, under the names whose decimal marks are given."""
    for name in marks:
        if edge.values.get(name, "") != "":
            try:
                return read_number(edge.values[name], "cost", edge.place, marks[name])
            except FileError as error:
                advice = "" if names_cost(name) else f" If {name!r} is no cost, pass weight=False."
                raise FileError(f"{error}{advice}") from None
    if list(map(plain, marks)) == ["weight"] and edge.values.keys().isdisjoint(marks):
        return None  # Graphviz and NetworkX both define a weight left out as 1
    name = "cost" if UNNAMED in marks else repr(next(iter(marks)))
    raise FileError(
        f"{edge.place}: the edge from {brief(edge.tail)} to {brief(edge.head)} has no "
        f"{name}, though other edges do. Give it one."
    )
