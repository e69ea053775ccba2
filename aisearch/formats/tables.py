"""What a table is: a maze, a matrix or a list of edges."""

import re

from aisearch.formats import mazes, node_table
from aisearch.formats.edge_list import read_edges
from aisearch.formats.edges import WAYS
from aisearch.formats.files import FileError, LoadOptions, square
from aisearch.formats.headings import end_pairs
from aisearch.formats.matrix import find_matrix, read_matrix
from aisearch.formats.raw import RawEdge, RawGraph
from aisearch.formats.rows import TITLE_ROWS, RawTable, Row
from aisearch.formats.values import is_yes, leading_number, plain, starts_as_number
from aisearch.model.graph import names_cost
from aisearch.model.grid import Grid

SIDES = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}
DIRECTED = re.compile(
    r"\W*(?:(?:an?|type|graph|weighted)\W+)*(un)?directed(\W*|.*\bgraph\b.*)", re.IGNORECASE
)
THE_END = re.compile(r"(end( of \w+)?|eof)\.?|total:? +( [-+.,\d ]+)", re.IGNORECASE)


def interpret(table: RawTable, options: LoadOptions) -> RawGraph | Grid:
    rows = tidy(table)
    if options.columns is None:
        if sorted(map(plain, rows[0].cells[1:])) == sorted(SIDES) and square(rows[-1].cells[0]):
            return _cells_and_sides(rows)
        marks = mazes.marks_in(_untitled(table.rows, table.delimiter), table, options)
        has_letters = any(cell.isalpha() for row in marks for cell in row.cells)
        is_maze = options.is_for_maze() or (has_letters and options.start is None)
        if not (marks and is_maze):
            matrix = find_matrix(_untitled(rows, table.delimiter), options.ends())
            if matrix and marks and options.start is None:
                raise FileError(
                    "This could be a matrix or a maze. For a matrix pass two nodes, as in start=0 "
                    "and goal=1. For a maze pass wall=, start=(x, y) and goal=(x, y)."
                )
            if matrix:
                return read_matrix(matrix, table.delimiter == ";", options.directed)
        if marks:
            return mazes.read_marks(marks, options)
        wide = [row for row in table.rows if len(row.filled) > 1]
        if len(wide) == 1 and _heads_matrix(wide[0]):
            raise FileError(
                f"{wide[0].place}: this is a matrix's header, with no rows below it. "
                "Add a row for each node. If it is an edge, name its ends with columns=."
            )
    edges, nodes = node_table.part(rows)
    raw = read_edges(edges, table.delimiter, options)
    directed = _is_directed(table.rows)
    for edge in raw.edges:
        if edge.one_way is None:
            edge.one_way = directed
    if nodes:
        node_table.add_nodes(raw, nodes, table.delimiter)
    return raw


def tidy(table: RawTable) -> list[Row]:
    """The rows without comments, a closing total or `END OF INPUT`, or a margin on the left."""
    rows = [row for row in table.rows if not _is_comment(row, table.delimiter)] or table.rows
    if not rows:
        raise FileError("It is empty.")
    if len(rows) > 1 and THE_END.fullmatch(" ".join(rows[-1].cells).strip()):
        rows = rows[:-1]
    if table.delimiter == " ":
        rows = [r._replace(cells=r.cells[1:] or r.cells) if r.cells[0] == "#" else r for r in rows]
    wide = [row for row in rows if len(row.filled) > 1] or rows
    margin = min(next(i for i, cell in enumerate(row.cells) if cell) for row in wide)
    return [r._replace(cells=r.cells[margin:] or r.cells) for r in rows] if margin else rows


def _heads_matrix(row: Row) -> bool:
    """Whether three or more names follow the corner, and none is an edge's cost or direction."""
    names = [plain(cell) for cell in row.cells[1:] if cell]
    counts_up = any(names == [str(n + first) for n in range(len(names))] for first in (0, 1))
    are_words = not any(starts_as_number(name) or name in WAYS for name in names)
    is_numbered = counts_up and not starts_as_number(row.cells[0])
    are_nodes = len({*names}) == len(names) > 2 and (are_words or is_numbered)
    return are_nodes and not end_pairs(row.cells[:100])


def _is_directed(rows: list[Row]) -> bool | None:
    """What a title or a comment such as `directed` or `# Undirected graph` says, if any does."""
    titles = (" ".join(row.cells) for row in rows[:TITLE_ROWS] if not end_pairs(row.cells))
    said = next(filter(None, map(DIRECTED.fullmatch, titles)), None)
    return None if said is None else not said[1]


def _is_comment(row: Row, delimiter: str) -> bool:
    """Whether this is `# words, with a comma`, and not a header as NumPy writes it."""
    first = row.cells[0]
    if not first.startswith(("#", "%", "//")):
        return False
    if len(row.cells) == 1:
        return True
    if delimiter == " ":
        names = row.cells[1:] if first == "#" else row.cells
        return not (len(row.cells) < 6 and (0, 1) in end_pairs(names))
    is_header = end_pairs(row.cells) or any(map(names_cost, row.cells[1:]))
    return bool(re.match(r"(#+|%|//) \D", first)) and not (is_header or node_table.is_header(row))


def _untitled(rows: list[Row], delimiter: str) -> list[Row]:
    """The rows without titles, or short lines of numbers such as the table's size or its ends."""
    is_numbers = lambda row: len(row.cells) < 3 and all(map(str.isdigit, row.cells))
    widths = [len(row.cells) for row in rows]
    if delimiter == " " and is_numbers(rows[-1]) and min(widths[-3:-1], default=0) > 3:
        rows = rows[:-1]
    width = len(rows[-1].cells)
    is_triangle = width > 2 and widths[-width:] == list(range(1, width + 1))
    if is_triangle and all(leading_number(row.cells[-1]) == 0 for row in rows[-width:]):
        return rows[-width:]  # the lower half of a matrix, down to its diagonal
    for index, row in enumerate(rows[:TITLE_ROWS]):
        is_title = len(row.cells) < 3 and len(row.cells[0]) > 2
        if not (is_title or (is_numbers(row) and width > 2)):
            return rows[index:]
    return rows


def _cells_and_sides(rows: list[Row]) -> RawGraph:
    """A maze with one row a cell, and 1 for each open side, as pyamaze saves it."""
    header, *rows = rows
    raw = RawGraph(remarks=["a maze whose cells are (row, column), with 1 for an open side"])
    cells = [square(row.cells[0]) for row in rows]
    for row, cell in zip(rows, cells):
        if cell is None:
            raise FileError(f"{row.place}: write the cell as (row, column).")
        raw.add_node(row.place, cell, {"x": cell[1], "y": -cell[0]})
    for row, cell in zip(rows, filter(None, cells)):
        for side, entry in zip(header.cells[1:], row.fitted(5)[1:]):
            down, right = SIDES[plain(side)]
            beyond = cell[0] + down, cell[1] + right
            if is_yes(entry, side, row.place) and beyond in raw.nodes:
                raw.add_edge(RawEdge(row.place, cell, beyond, {}, one_way=True))
    return raw
