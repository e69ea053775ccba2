"""One door for every kind of file."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from aisearch.formats import build, from_networkx, mazes, node_table, rows, tables
from aisearch.formats.files import FileError, LoadOptions, naming_file, text_of
from aisearch.formats.from_json import read_json
from aisearch.formats.from_xml import read_xml
from aisearch.formats.raw import RawGraph
from aisearch.support.memory import seldom_collecting
from aisearch.support.wording import require_choice


def load(
    path: str | os.PathLike[str],
    start: Any = None,
    goal: Any = None,
    weight: str | bool | None = None,
    *,
    nodes: str | os.PathLike[str] | None = None,
    directed: bool | None = None,
    diagonal: bool | None = None,
    wall: str | int | None = None,
    columns: Sequence[str | int] | None = None,
    sheet: str | None = None,
) -> Any:
    """The graph problem, maze or game tree in a file. Show the problem to see how it was read.

    For a graph, `weight` names the cost if that is in doubt (False makes every cost 1), `columns`
    names the two columns of nodes, `nodes` is a second table with h and positions, and `directed`
    overrules the file. For a maze, `start` and `goal` are (x, y), `wall` is the mark of a wall,
    and `diagonal` allows or forbids diagonal steps. `sheet` chooses among a workbook's sheets.
    """
    path = Path(path)
    require_choice("directed", directed, (True, False, None))
    require_choice("diagonal", diagonal, (True, False, None))
    options = LoadOptions(start, goal, weight, nodes, directed, diagonal, wall, columns, sheet)
    with naming_file(path), seldom_collecting():
        reader = next((r for kinds, r in READERS.items() if path.suffix.lower() in kinds), None)
        if reader is None:
            known = ", ".join(kinds[0] for kinds in READERS)
            raise FileError(f"This kind of file is not known. Save it as {known}.")
        is_workbook = path.suffix.lower() in rows.WORKBOOKS
        if not is_workbook:
            options.refuse("no workbook", "sheet")
        found = reader(path, options)
        if not isinstance(found, RawGraph):
            return found
        options.refuse("a graph", "diagonal", "wall")
        if not found.is_table:
            options.refuse("a graph", "columns")
        if nodes is not None:
            is_sheet = is_workbook and not Path(nodes).suffix
            source, title = (path, str(nodes)) if is_sheet else (Path(nodes), None)
            with naming_file(Path(nodes)):
                table = rows.read_table(source, title)
                node_table.add_nodes(found, tables.tidy(table), table.delimiter)
        return build.problem(found, options)


def _read_text(path: Path, options: LoadOptions) -> Any:
    text = text_of(path)
    if from_networkx.EDGE_LIST.match(text):
        return from_networkx.read_edge_list(text)
    if options.columns is None and mazes.is_drawn(text, options):
        return mazes.read_drawn(text, options)
    return tables.interpret(rows.split(text), options)


def _read_dot(path: Path, options: LoadOptions) -> RawGraph:
    from aisearch.formats.dot import read_dot  # Lark is slow to import

    return read_dot(text_of(path))


# Each returns a maze or a game tree that is ready to search, or a graph as the file has it.
READERS: dict[tuple[str, ...], Callable[[Path, LoadOptions], Any]] = {
    (".csv", ".tsv", ".txt", ".edgelist", ".edges", ".dat", ".in", ".maze", ""): _read_text,
    rows.WORKBOOKS: lambda path, asked: tables.interpret(rows.read_table(path, asked.sheet), asked),
    (".dot", ".gv"): _read_dot,
    (".graphml", ".xml", ".gexf"): lambda path, _: read_xml(path),
    (".gml",): lambda path, _: from_networkx.read_gml(text_of(path)),
    (".net", ".paj", ".pajek"): lambda path, _: from_networkx.read_pajek(text_of(path)),
    (".json",): lambda path, asked: read_json(text_of(path), asked),
    (".map",): lambda path, asked: mazes.read_moving_ai(text_of(path), asked),
    (".lay",): lambda path, asked: mazes.read_pacman(text_of(path), asked),
}
