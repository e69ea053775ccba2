"""A table with one edge a row: its header, and the two columns that hold the nodes."""

import re
import warnings
from collections import Counter
from itertools import combinations, pairwise
from typing import Any

from aisearch.formats.edges import WAYS, each_way, take_direction
from aisearch.formats.files import FileError, LoadOptions, require_few, several
from aisearch.formats.headings import HASH, HEAD, NODE, TAIL, end_pairs, is_estimate
from aisearch.formats.raw import RawEdge, RawGraph
from aisearch.formats.rows import TITLE_ROWS, Row
from aisearch.formats.values import NO, YES, is_number, leading_number, plain, starts_as_number
from aisearch.model.graph import is_never_cost, names_cost, words
from aisearch.support.wording import brief, count, suggest

Pair = tuple[int, int]
Cells = tuple[str, ...]
Columns = list[Cells]
ONE_A_ROW = "List one edge a row, not all of a node's neighbours"


def read_edges(rows: list[Row], delimiter: str, options: LoadOptions) -> RawGraph:
    """Rows of from, to and perhaps a cost, under a header or not."""
    require_few(max(len(row.cells) for row in rows), "columns or attributes")
    raw = RawGraph(decimal_comma=delimiter == ";", is_table=True)
    header, rows = _header(rows, options)
    if not header and _counts_edges(rows, delimiter, options):
        raw.remarks.append(f"counts on {rows.pop(0).place}")
    if not rows:
        raise FileError("There are no nodes or edges in it.")
    names = _distinct(header or [""] * _width(rows, delimiter))
    columns = list(zip(*(row.fitted(len(names)) for row in rows)))
    pairs = _given_ends(names, options.columns) or end_pairs(header)
    pairs = pairs or [_ends_by_values(names, columns, options.ends())]
    tail, head = ends = max(pairs, key=lambda pair: len(_held(columns, pair)))
    raw.remarks.append(f"from `{names[tail]}`, to `{names[head]}`")
    others = [
        column
        for column, name in enumerate(names)
        if all(column not in pair for pair in pairs) and any(columns[column])
        if column > min(ends) or names_cost(name) or not _counts_up(columns[column])
    ]
    if estimates := [names[column] for column in others if is_estimate(names[column])]:
        raise FileError(
            f"The column {estimates[0]!r} is among the edges, but belongs to nodes. "
            "Move it to a table with the header node, h: below the edges, or in a file for nodes=."
        )
    if not options.columns:
        rest = [] if header else [columns[column] for column in others]
        _require_one_edge_a_row(rows, columns[tail], columns[head], rest)
    for row, *cells in zip(rows, *columns):
        if not (cells[tail] and cells[head]):
            raise FileError(f"{row.place}: an edge needs two nodes. Fill the row in, or delete it.")
        values = {names[column]: cells[column] for column in others}
        edge = RawEdge(row.place, cells[tail], cells[head], values)
        if options.directed is None:
            take_direction(edge)
        for each in each_way(edge):
            raw.add_edge(each)
    _label(raw, columns, ends, pairs, options.ends())
    _warn_of_twins(raw)
    return raw


def _header(rows: list[Row], options: LoadOptions) -> tuple[list[str], list[Row]]:
    """The headings, if there are any, and the rows below them. Titles may stand above."""
    uses = Counter(cell for row in rows for cell in row.cells)
    asked = {plain(name) for name in _listed(options.columns)}
    titles = 0
    for index, row in enumerate(rows[:TITLE_ROWS]):
        names = [HASH.sub("", cell) for cell in row.cells]
        filled, below = row.filled, rows[index + 1 :]
        recurs = any(uses[cell] > 1 for cell in filled[:2])
        if len(filled) > 1 and not any(map(is_number, names)):
            is_named = bool(end_pairs(names)) and (not recurs or any(map(names_cost, names)))
            is_asked = bool(asked) and asked <= set(map(plain, names))
            is_usual = sum(bool({*words(name)} & (NODE | TAIL | HEAD)) for name in names) > 1
            is_usual = is_usual and not options.ends() & {*names}
            if is_named or is_asked or (not recurs and (is_usual or _heads_numbers(names, below))):
                return names, [other for other in below if other.cells != row.cells]
        if titles == index and (len(filled) == 1 or _is_sentence(row, below)):
            titles += 1
        elif recurs:
            break
    if titles == len(rows):
        raise FileError("No row has two columns. Part them with commas, tabs or spaces.")
    return [], rows[titles:]


def _is_sentence(row: Row, below: list[Row]) -> bool:
    """Whether these are words that were split like a row, and name no node."""
    if len(below) < 2 or any(map(is_number, row.cells)):
        return False
    return all(len(o.cells) != len(row.cells) and not {*o.cells} & {*row.cells} for o in below)


def _heads_numbers(names: list[str], below: list[Row]) -> bool:
    """Whether these are words, and the next row has a number under one of them."""
    if not below or any(map(starts_as_number, names)):
        return False
    under = [cell for name, cell in zip(names, below[0].cells) if name]
    return len(names) >= len(below[0].cells) and any(map(starts_as_number, under))


def _counts_edges(rows: list[Row], delimiter: str, options: LoadOptions) -> bool:
    """Whether the first row gives the numbers of nodes and of edges, as in programming contests."""
    first, *rest = rows
    if not rest or not re.fullmatch(r"[0-9]{1,9}( [0-9]{1,9}){1,3}", " ".join(first.cells)):
        return False
    nodes, edges = map(int, first.cells[:2])
    if all(len(row.cells) != len(first.cells) for row in rest[:-1] or rest):
        if len(rest) not in (nodes, edges):
            raise FileError(
                f"{first.place}: it counts {count(edges, 'edge')}, but {count(len(rest), 'row')} "
                "follow. Keep only the edges, one a row: from, to and cost."
            )
        return True
    named = {cell for row in rest for cell in row.cells[:2]}
    if options.columns:
        return False
    if len(first.cells) == 2 and delimiter == " ":
        return edges == len(rest) and len(named) <= nodes
    # It looks like an edge. But both counts are exact, and as an edge it would lead nowhere.
    leads_nowhere = not named | options.ends() >= set(first.cells[:2])
    return len(rest) > 3 and {nodes, edges} == {len(named), len(rest)} and leads_nowhere


def _width(rows: list[Row], delimiter: str) -> int:
    """The number of columns in a table with no header."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if len(widths) > 2 or (len(widths) == 2 and delimiter == " "):
        ((usual, _),) = widths.most_common(1)
        odd = next(row for row in rows if len(row.cells) != usual)
        raise FileError(
            f"{odd.place}: it has {count(len(odd.cells), 'cell')}, where other rows have {usual}. "
            f"{ONE_A_ROW}, and put quotation marks round a name that has a space or a comma."
        )
    return max(widths)


def _distinct(header: list[str]) -> list[str]:
    """Tell twins apart, and name the nameless."""
    uses = Counter(map(plain, header))
    return [
        name if name and uses[plain(name)] == 1 else f"column {number}"
        for number, name in enumerate(header, 1)
    ]


def _listed(given: Any) -> list[Any]:
    if isinstance(given, str):
        return given.split(",")
    return list(given) if isinstance(given, tuple) else several(given)


def _given_ends(names: list[str], given: Any) -> list[Pair]:
    if given is None:
        return []
    known = {str(i + 1): i for i in range(len(names))} | {plain(n): i for i, n in enumerate(names)}
    for name in _listed(given):
        if plain(name) not in known:
            raise FileError(f"There is no column {brief(name)}. {suggest(name, names)}")
    found = [known[plain(name)] for name in _listed(given)]
    if len(found) != 2 or found[0] == found[1]:
        raise FileError(f"Name two columns, as in columns={tuple(names[:2])!r}.")
    return [(found[0], found[1])]


def _ends_by_values(names: list[str], columns: Columns, wanted: set[str]) -> Pair:
    """The two columns that hold the start and the goal, and share their values."""
    usable = [
        i
        for i, name in enumerate(names)
        if any(columns[i]) and not (names_cost(name) or is_estimate(name))
        if not _are_measures(columns[i]) or wanted.intersection(columns[i])
    ]
    if len(usable) < 2:
        raise FileError(
            f"Its columns are {brief(names)}. An edge needs two nodes: give from, to and cost."
        )
    answers = {*YES, *NO, *WAYS} - {"0", "1", "y", "n"}
    likely = [
        i
        for i in usable
        if not (is_never_cost(names[i]) and _counts_up(columns[i]))
        if not answers.issuperset(map(plain, columns[i]))
    ]
    held = {i: set(columns[i]) - {""} for i in (likely if len(likely) > 1 else usable)[:12]}
    holding = [(a, b) for a, b in combinations(held, 2) if wanted <= held[a] | held[b]]
    pairs = holding or list(combinations(held, 2))
    sharing = {(a, b): both for a, b in pairs if (both := held[a] & held[b])}
    worded = [pair for pair, both in sharing.items() if not all(map(is_number, both))]
    rivals = worded or [pair for pair in pairs if pair[1] - pair[0] == 1][:2] or pairs
    if not worded and len(rivals) > 1:
        # Numbers are shared by chance, such as a cost of 2 and node 2. So the first pair is
        # taken, unless it starts with an id, or the next pair has names.
        left = rivals[0][0]
        is_id = is_never_cost(names[left]) or _counts_up(columns[left])
        is_id = is_id and len(names) > 3 and rivals[1] in sharing
        is_name = rivals[0] not in sharing and not all(map(is_number, held[rivals[1][1]]))
        rivals = rivals[: 2 if is_id or is_name else 1]
    if len(rivals) > 1 and holding:  # otherwise it is the start or the goal that is wrong
        one, other = (f"columns={(names[a], names[b])!r}" for a, b in rivals[:2])
        raise FileError(f"Which two columns hold the nodes? Pass {one} or {other}.")
    return rivals[0]


def _held(columns: Columns, pair: Pair) -> set[str]:
    return {*columns[pair[0]], *columns[pair[1]]}


def _are_measures(column: Cells) -> bool:
    """Whether these are numbers, not all of them whole, as costs and coordinates are."""
    return all(map(is_number, column)) and any((leading_number(c) or 0) % 1 for c in column)


def _counts_up(column: Cells) -> bool:
    """Whether these are whole numbers that rise, as the ids of rows do."""
    whole = all(re.fullmatch(r"[0-9]{1,18}", cell) for cell in column)
    return whole and all(int(a) < int(b) for a, b in pairwise(column))


def _require_one_edge_a_row(rows: list[Row], tails: Cells, heads: Cells, rest: Columns) -> None:
    """Refuse a list of each node's neighbours, be they in several columns or in one cell."""
    named = {cell for cell in tails + heads if cell and not is_number(cell)}
    if any(cell.strip(":") in named for column in rest for cell in column):
        raise FileError(f"More than two columns hold nodes. {ONE_A_ROW}.")
    known = set(tails)
    for row, head in zip(rows, heads):
        if head not in known and len(known.intersection(re.findall(r"[\w.]+", head))) > 1:
            advice = f"{ONE_A_ROW}; or if that is one node, pass columns=."
            raise FileError(f"{row.place}: {brief(head)} names several nodes. {advice}")


def _label(
    raw: RawGraph, columns: Columns, ends: Pair, pairs: list[Pair], wanted: set[str]
) -> None:
    """Where a table has both ids and names, let the others stand for the ones in `ends`."""
    for pair in sorted(pairs, key=lambda pair: len(wanted & _held(columns, pair))):
        known = {both for a, b in zip(ends, pair) for both in zip(columns[a], columns[b])}
        if pair != ends and len(known) == len(raw.nodes):
            for name, label in known:
                raw.nodes[name].values["label"] = label


def _warn_of_twins(raw: RawGraph) -> None:
    seen: dict[str, str] = {}
    for name, node in raw.nodes.items():  # `Arad` and `arad` are a slip; `a` and `A` are meant
        if len(name) > 3 and (twin := seen.setdefault(name.casefold(), name)) != name:
            warnings.warn(f"{node.place}: {name!r} and {twin!r} are two nodes.", stacklevel=6)
            return
