"""An adjacency matrix, with names along the top, down the side, on both or on neither."""

import re
from collections import Counter
from itertools import product

from aisearch.formats.files import FileError
from aisearch.formats.raw import UNNAMED, RawEdge, RawGraph
from aisearch.formats.rows import Row
from aisearch.formats.values import is_number, leading_number, plain, starts_as_number
from aisearch.support.wording import brief

NO_EDGE = {"", "-", "--", "–", "—", "x", "∞", "inf", "infinity", "nan", "na", "n/a", "null", "none"}
HUGE = re.compile(r"(9{3,}|10{6,}|2147483647)([.,]0+)?")  # what a program writes for infinity
Matrix = dict[str, tuple[str, dict[str, str]]]  # each row's place, and its cells by column


def find_matrix(rows: list[Row], wanted: set[str]) -> Matrix | None:
    """The matrix in these rows, if they are one. The start and the goal are `wanted`."""
    top, *below = rows
    numbers = list(map(str, range(len(rows))))
    if not _starts_with_costs(rows, numbers, wanted) and (found := _named_twice(top, below)):
        return found
    names = [row.cells[0] for row in rows]
    # With no names, with names along the top, or with a first column of names to skip.
    for body, nodes, skip in (rows, numbers, 0), (below, top.cells, 0), (rows, names, 1):
        width = max((len(row.cells) - skip for row in body), default=0)
        is_square = 2 < len(body) == len(nodes) == len(set(nodes)) and len(nodes) - width in (0, 1)
        if is_square and _are_entries(body, skip):
            found = _matrix(body, nodes, nodes, skip)
            diagonal = {cells[name] for name, (_, cells) in found.items()}
            no_loops = all(_is_absent(cell, zero=True) or HUGE.fullmatch(cell) for cell in diagonal)
            if no_loops or (diagonal == {"1"} and len(found) > 3):
                return found
    return None


def _starts_with_costs(rows: list[Row], numbers: list[str], wanted: set[str]) -> bool:
    """If edges are two-way, the first row of costs matches the first column, as names would."""
    corner, *across = rows[0].cells
    diagonal = {"".join(row.cells[n : n + 1]) for n, row in enumerate(rows)}
    counts_up = {*across} == {*numbers[:-1]} or ({*across} == {*numbers[1:]} and "0" not in wanted)
    could_be = diagonal == {corner} and all(is_number(c) or plain(c) in NO_EDGE for c in across)
    return could_be and wanted <= {*numbers} and not counts_up


def _named_twice(top: Row, below: list[Row]) -> Matrix | None:
    """The matrix whose names stand along the top and down the side, if they do."""
    side = [row.cells[0] for row in below]
    has_corner = not (all(top.cells) and top.cells[0] in side and len(top.cells) == len(side))
    across = top.cells[1:] if has_corner else top.cells
    respelt = {plain(name): name for name in side} | dict(zip(side, side))
    across = [respelt.get(name) or respelt.get(plain(name), name) for name in across]
    is_wide = max(len(row.cells) for row in [top, *below]) > 3
    is_large = (is_wide and len(across) > 2) or (len(across) > 1 and not top.cells[0])
    named = [row for row in below if row.cells[0]]
    if not (is_large and 2 * len({*across} & {*side}) > len(across) and _are_entries(named, 1)):
        return None
    if sorted(across) == sorted(set(side)) == sorted(side):
        return _matrix(below, side, across, 1)
    if any(map(is_number, across)):
        return None
    rule = "in a matrix each name heads one row and one column"
    if "" in side:
        raise FileError(f"{below[side.index('')].place}: {rule}. Name this row, or delete it.")
    uses = Counter(across + side)
    odd = [name for name in uses if uses[name] != 2 or (name in side) != (name in across)]
    raise FileError(f"{rule.capitalize()}. Check {brief(odd[:4])}.")


def read_matrix(matrix: Matrix, decimal_comma: bool, directed: bool | None) -> RawGraph:
    """A row's node is where its edges start."""
    raw = RawGraph(decimal_comma=decimal_comma, remarks=["a matrix, from row to column"])
    if next(iter(matrix)) == "0":
        raw.remarks.append("nodes numbered from 0")
    cells = {(a, b): matrix[a][1][b] for a, b in product(matrix, repeat=2)}
    largest = max(cells.values(), key=lambda cell: leading_number(cell) or 0)
    if HUGE.fullmatch(largest):
        cells = {ends: "" if cell == largest else cell for ends, cell in cells.items()}
        raw.remarks.append(f"{largest} as no edge")
    zero = not any(_is_absent(cell, zero=False) for (a, b), cell in cells.items() if a != b)
    costs = {(a, b): c for (a, b), c in cells.items() if not _is_absent(c, zero or a == b)}
    if not zero and any(leading_number(cost) == 0 for cost in costs.values()):
        raw.remarks.append("0 as a cost")
    order = {name: index for index, name in enumerate(matrix)}
    if directed is None and len({order[a] < order[b] for a, b in costs if a != b}) == 1:
        raise FileError(
            "Only one half of this matrix is filled in. Pass directed=False if its edges are "
            "two-way, or directed=True if each leads from its row to its column."
        )
    values = {ends: leading_number(cost) for ends, cost in costs.items()}
    one_way = any(values.get((b, a)) != value for (a, b), value in values.items())
    for name, (place, _) in matrix.items():
        raw.add_node(place, name, {})
    for (a, b), cost in costs.items():
        raw.add_edge(RawEdge(matrix[a][0], a, b, {UNNAMED: cost}, one_way))
    return raw


def _matrix(rows: list[Row], side: list[str], across: list[str], skip: int) -> Matrix:
    return {
        name: (row.place, dict(zip(across, row.fitted(len(across) + skip)[skip:])))
        for name, row in zip(side, rows)
    }


def _are_entries(rows: list[Row], skip: int) -> bool:
    """Whether the cells are costs or gaps, but for a slip or two that will be named later."""
    cells = [cell for row in rows[:50] for cell in row.cells[skip:]]
    odd = sum(not starts_as_number(cell) and plain(cell) not in NO_EDGE for cell in cells)
    return odd * 5 <= len(cells)


def _is_absent(cell: str, zero: bool) -> bool:
    if is_number(cell):
        return leading_number(cell) == -1 or (zero and leading_number(cell) == 0)
    return plain(cell) in NO_EDGE
