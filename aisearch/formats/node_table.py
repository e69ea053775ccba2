"""A table with one node a row: its h, its position, or its other name."""

from aisearch.formats.files import FileError, require_few, spelling
from aisearch.formats.headings import HASH, NODE, axes_in, end_pairs, is_estimate
from aisearch.formats.raw import COORDINATES, MARKS, H, RawGraph, RawNode, read_node_numbers
from aisearch.formats.rows import Row
from aisearch.formats.values import is_number, plain, starts_as_number
from aisearch.model.graph import words
from aisearch.support.wording import brief, suggest

ABOUT_NODES = {*H, *COORDINATES, *MARKS}


def part(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows of edges, and the rows of a table of nodes that stands above or below them."""
    header = next((i for i, row in enumerate(rows) if is_header(row)), None)
    if header is not None:
        below = (i for i in range(header + 1, len(rows)) if _heads_edges(rows[i]))
        if (end := next(below, None)) or any(len(row.cells) > 1 for row in rows[:header]):
            return rows[:header] + rows[end or len(rows) :], rows[header:end]
    # Where nodes have names, a row of a name and then only numbers cannot be an edge.
    inside = [i for i, row in enumerate(rows) if _is_name_and_numbers(row)]
    if not inside or inside[-1] - inside[0] >= len(inside):
        return rows, []
    first, last = inside[0], inside[-1] + 1
    if first and (first - 1 == header or len(rows[first - 1].cells) == 1):
        first -= 1
    edges = rows[:first] + rows[last:]
    names = {cell for row in edges for cell in row.cells[:2] if len(row.cells) > 1}
    if any(map(is_number, names)) or not any(rows[i].cells[0] in names for i in inside):
        return rows, []
    return edges, rows[first:last]


def add_nodes(raw: RawGraph, rows: list[Row], delimiter: str) -> None:
    """Add what the rows say to the graph's nodes."""
    nodes = {spelling(name): name for name in raw.nodes}
    is_node = lambda row: _has_numbers(row) or (len(row.cells) > 1 and row.cells[0] in nodes)
    first = next((i for i, row in enumerate(rows) if is_node(row)), None)
    if first is None:
        raise FileError("No row has a name and a number. Give the columns node, h, x and y.")
    names = _header(rows[first - 1] if first else None, rows[first])
    require_few(len(names), "columns or attributes")
    has_footnote = len(rows[-1].cells) == 1 and rows[-1].cells[0] not in nodes
    rows = rows[first:-1] if has_footnote else rows[first:]
    table = [row.fitted(len(names)) for row in rows]
    naming = [i for i, name in enumerate(names) if NODE.intersection(words(name))] or [0]
    key = max(naming, key=lambda i: len(nodes.keys() & {cells[i] for cells in table}))
    if label := [i for i in naming if i != key]:
        names[min(label, key=lambda i: names[i] not in ("name", "label"))] = "label"
    unlisted = nodes.keys() - {cells[key] for cells in table}
    listed: dict[str, RawNode] = {}
    for row, cells in zip(rows, table):
        if not (name := cells[key]):
            raise FileError(f"{row.place}: the node has no name. Fill it in, or delete the row.")
        if twin := listed.get(name):
            raise FileError(f"{row.place}: {brief(name)} is also on {twin.place}. Keep one.")
        if name not in nodes and unlisted:
            hint = suggest(name, sorted(unlisted))
            raise FileError(f"{row.place}: no edge has {brief(name)}. {hint}")
        values = {names[i]: cell for i, cell in enumerate(cells) if cell and i != key}
        listed[name] = RawNode(row.place, values)
    read_node_numbers(listed.values(), delimiter == ";")
    for name, node in listed.items():
        raw.add_node(node.place, nodes.get(name, name), node.values)


def _meaning(heading: str) -> str:
    """`h` for "Heuristic value", and `x` for "x_coord"."""
    axes = axes_in(heading)
    return "h" if is_estimate(heading) else min(axes) if len(axes) == 1 else plain(heading)


def is_header(row: Row) -> bool:
    names = row.filled
    if len(names) < 2 or _has_numbers(row) or not NODE.intersection(words(names[0])):
        return False
    told = [name for name in names if not NODE.intersection(words(name))]
    return bool(told) and _meaning(told[0]) in ABOUT_NODES and not end_pairs(names)


def _heads_edges(row: Row) -> bool:
    return not _has_numbers(row) and bool(end_pairs(row.cells))


def _is_name_and_numbers(row: Row) -> bool:
    name, *rest = row.cells
    return bool(name and rest) and not is_number(name) and all(is_number(c) for c in rest if c)


def _has_numbers(row: Row) -> bool:
    return any(map(starts_as_number, row.cells[1:]))


def _header(above: Row | None, first: Row) -> list[str]:
    if above is None or len(above.cells) < 2:
        usual = {2: ["node", "h"], 3: ["node", "x", "y"]}
        if len(first.cells) in usual:
            return usual[len(first.cells)]
        raise FileError(f"{first.place}: which column is which? Add a header: node, h, x, y.")
    names = [_meaning(HASH.sub("", cell)) for cell in above.cells]
    if names.count("h") > 1:
        raise FileError(f"{above.place}: several columns could be h. Keep one.")
    cells = first.fitted(len(names))
    unknown = [
        i
        for i, name in enumerate(names)
        if i and name not in ABOUT_NODES and starts_as_number(cells[i]) and "id" not in words(name)
    ]
    if len(names) == 2 and unknown:
        return ["node", "h"]
    if unknown and not set(H).intersection(names):
        raise FileError(
            f"{above.place}: which column is which? Name them node, h, x and y, "
            f"and delete {above.cells[unknown[0]]!r} if it is none of these."
        )
    return names
