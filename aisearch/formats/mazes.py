"""Maps drawn in marks: Moving AI benchmarks, Pacman layouts and plain mazes."""

import re
from collections import Counter
from contextlib import suppress
from itertools import count, takewhile

from aisearch.formats.files import FileError, LoadOptions, require_few, square
from aisearch.formats.rows import RawTable, Row
from aisearch.model.grid import STRAIGHT, Grid
from aisearch.problems.maze import Maze
from aisearch.support.wording import brief

# Each format's marks, and what `Grid` calls them. No walker on land can enter water (W).
MOVING_AI = dict.fromkeys(".GS", ".") | dict.fromkeys("@OTW", "#")
PACMAN = {"%": "#", "P": "S", ".": "G"} | dict.fromkeys(" oG1234", ".")
BERKELEY = ("Up", "Down", "Right", "Left")  # North, South, East, West
WALLS, FLOORS = "#%█■▓X@*W", ". _·"  # the likeliest first
LINES = re.compile(r"[-+|─-╿]")
STARTS, GOALS = "SAP", "GEBFTD"
WORD = re.compile(r"(?![xowsge]{3})([a-z])(?!\1)([a-z])(?!\1|\2)[a-z]")  # and not a run of marks
MARK = re.compile(r"(-1|.?)(?:(?<=\d)(?:[.,]0+)?(?:[eE]\+0+)?)?")  # NumPy writes 1 as 1.000e+00
DIGITS = set("0123456789")


def read_moving_ai(text: str, options: LoadOptions) -> Grid:
    options.refuse("a Moving AI map", "wall")
    lines = _stripped(text)
    header = " ".join(" ".join("".join(line.cells).lower().split()) for line in lines[:4])
    size = dict(re.findall(r"(height|width) (\d{1,9})\b", header))
    if not (header.startswith("type ") and header.endswith(" map") and len(size) == 2):
        raise FileError(
            "A Moving AI map starts with four lines: type octile, height N, width N and map."
        )
    rows = _translate(lines[4:], MOVING_AI, int(size["width"]))
    if len(rows) != int(size["height"]):
        raise FileError(f"The height is given as {size['height']}, but {len(rows)} rows follow.")
    return _grid(rows, "@OTW", options, diagonal=header.startswith("type octile"))


def read_pacman(text: str, options: LoadOptions) -> Grid:
    """The food dot is the goal. Ghosts and capsules are open floor."""
    options.refuse("a Pacman layout", "wall")
    rows = _translate(_stripped(text), PACMAN)
    dots = [(found.start(), y) for y, row in enumerate(rows) for found in re.finditer("G", row)]
    if len(dots) > 1 and options.goal is None:
        raise FileError(
            f"Pacman must eat all {len(dots):,} dots, but a path has one goal. "
            f"Choose a dot, as in goal={dots[0]}."
        )
    return _grid(rows, "%", options, order=BERKELEY)


def is_drawn(text: str, options: LoadOptions) -> bool:
    """Whether a text is a picture of a maze, and not cells parted by commas or spaces."""
    if re.match(r"\s*type \w+\s+(height|width) ", text, re.IGNORECASE):
        return True
    lines = [line for line in _without_captions(text)[:200] if line.strip()]
    picture = "\n".join(line.strip()[:200] for line in lines)
    is_spaced = len(lines) > 1 and not any(line[1::2].strip() for line in lines)
    if is_spaced or WORD.search(picture) or re.search(r"[,;\t]|\w\|\w+\|\w|\A\Z", picture):
        return False
    marks = Counter("".join(picture.split()))
    signs = sum(n for m, n in marks.items() if not m.isalnum() and (m != "-" or "+" in marks))
    is_nearly_all_one = max(marks.values()) > 0.8 * marks.total()
    if " " not in picture or 2 * signs >= marks.total() or is_nearly_all_one:
        return True
    is_usual = marks.keys() <= {*"#.SG", *DIGITS} and marks["S"] == 1 and options.start is None
    return is_usual and ("#" in marks or not DIGITS & marks.keys())


def read_drawn(text: str, options: LoadOptions) -> Grid | Maze:
    if text.lstrip().startswith("+") and options == LoadOptions():
        with suppress(ValueError):  # its walls may stand between its cells
            maze = Maze(text)
            if maze.goals:
                maze.as_read = _described(maze, ["walls `-|` between cells"])
                return maze
    if re.match(r"\s*type ", text, re.IGNORECASE):
        return read_moving_ai(text, options)
    if text.lstrip().startswith("%") and "S" not in text and options.wall is None:
        return read_pacman(text, options)
    require_few(len(text) - text.count("\n"), "cells")
    lines = _without_captions(text)
    if "." in text:  # then dots are the floor, and spaces round a row are only spaces
        lines = [line.strip() for line in lines]
    width = max(len(line.rstrip()) for line in lines)
    filled = [number for number, line in enumerate(lines, 1) if line.strip()]
    rows = [
        Row(number, list(line[:width]))
        for number, line in enumerate(lines, 1)
        if line.strip() or (len(line) >= width and filled[0] < number < filled[-1])
    ]
    return read_marks(rows, options)


def marks_in(rows: list[Row], table: RawTable, options: LoadOptions) -> list[Row]:
    """The rows of a table whose cells are a maze's marks, of few kinds. For any other, none."""
    cells = Counter(cell for row in rows for cell in row.cells)
    marks = {cell: match[1] for cell in cells if (match := MARK.fullmatch(cell))}
    if odd := [cell for cell in cells if cell not in marks]:
        if options.wall is None:
            return []
        place = next(row.place for row in rows if odd[0] in row.cells)
        advice = "Write one mark in each cell. If this is a graph, wall= does not apply."
        raise FileError(f"{place}: {brief(odd[0])} is no mark of a maze. {advice}")
    repeated = {mark.upper() for cell, mark in marks.items() if cells[cell] > 1}
    width = max(len(row.cells) for row in rows)
    is_binary = width > 2 and {m for m in marks.values() if m.isdigit()} == repeated == {"0", "1"}
    is_wide = width > 3 and len(repeated) < 3 and options.start is None
    is_maze = options.is_for_maze() or repeated & set("#%█.") or is_binary or is_wide
    if not is_maze or len(rows) < 2:
        return []
    rows = [row._replace(cells=[marks[cell] or " " for cell in row.cells]) for row in rows]
    return _with_open_margins(rows, width, table) if "" in marks.values() else rows


def _with_open_margins(rows: list[Row], width: int, table: RawTable) -> list[Row]:
    """Where blank cells are the floor and no wall is the border, a row of them is floor too."""

    def beyond(edge: Row, step: int) -> list[Row]:
        is_wall = 2 * sum(cell != " " for cell in edge.cells) > width + 2  # it may hold both ends
        numbers = takewhile(table.empty.__contains__, count(edge.number + step, step))
        floor = [Row(n, [" "] * table.empty[n]) for n in numbers if table.empty[n] >= width]
        return [] if is_wall else floor[::step]

    has_title = rows[0].number != table.rows[0].number
    return [*([] if has_title else beyond(rows[0], -1)), *rows, *beyond(rows[-1], 1)]


def read_marks(rows: list[Row], options: LoadOptions) -> Grid:
    """Tell the walls, the floor, the start and the goal by their marks."""
    uses = Counter(mark for row in rows for mark in map(str.upper, row.cells))
    meaning = dict.fromkeys(FLOORS, ".")
    for role, usual in ("S", STARTS), ("G", GOALS):
        found = (m for m in usual if uses[m] == 1 or (m == role and uses[m]))
        meaning[next(found, role)] = role
    walls = _walls(uses, meaning, options.wall)
    meaning |= dict.fromkeys(walls, "#")
    rest = [mark for mark, _ in uses.most_common() if mark not in meaning]
    has_floor = any(meaning[mark] == "." for mark in FLOORS if mark in uses)
    is_graded = sum(uses[mark] > 1 for mark in rest if mark in DIGITS) > 1
    if rest and not has_floor and not is_graded and rest[0] not in "23456789":
        meaning[rest[0]] = "."
    if DIGITS.intersection(rest) == {"0"}:
        meaning["0"] = "."
    if meaning.get("0") != ".":
        meaning = {digit: digit for digit in DIGITS} | meaning
    lines = _rectangle(rows, meaning) if " " in uses else rows
    for x, y in filter(None, map(square, (options.start, options.goal))):
        if y < len(lines) and x < len(lines[y].cells) and uses[lines[y].cells[x].upper()] == 1:
            meaning.setdefault(lines[y].cells[x].upper(), ".")
    meaning |= {mark.lower(): meant for mark, meant in meaning.items()}
    return _grid(_translate(lines, meaning), "".join(w for w in walls if w in uses), options)


def _walls(uses: Counter[str], known: dict[str, str], given: object) -> list[str]:
    if given is not None:
        walls = ["-1"] if str(given) == "-1" else list(str(given).upper())
        if walls != ["#"] and not (walls and uses.keys() >= set(walls)):
            raise FileError(f"wall={brief(given)} is not in it. Its marks are {brief([*uses])}.")
        return walls
    others = [mark for mark, _ in uses.most_common() if mark not in known]
    signs = [mark for mark in others if mark not in DIGITS]
    if usual := [mark for mark in WALLS if uses[mark] > 1 or (mark == "#" and uses[mark])]:
        return usual[:1]
    if len(lines := [mark for mark in signs if LINES.fullmatch(mark)]) > 1:
        return lines
    if len(others) == 1 and (signs or (" " in uses and others[0] in "01")):
        return others
    is_costs = "0" not in uses and others != ["1"] and not (" " in uses and len(others) == 1)
    if is_costs and not signs:
        return []
    choices = " or ".join(f"wall={mark!r}" for mark in sorted(others[:3]))
    advice = "" if signs else " If the digits are costs and none is a wall, pass wall='#'."
    raise FileError(f"Which mark is the wall? Pass {choices}.{advice}")


def _rectangle(rows: list[Row], meaning: dict[str, str]) -> list[Row]:
    """Put back the spaces that an editor took from the ends of rows, and rows of nothing else."""
    *shorter, width = sorted(len(row.cells) for row in rows)
    sticks_out = len(set(shorter)) == 1 < len(shorter) and width > shorter[0]
    if sticks_out and all(meaning.get(r.cells[-1]) == "#" for r in rows):
        return rows  # one row that sticks out is a slip
    numbers = [row.number for row in rows]
    is_walled = all(meaning.get(row.cells[0].upper()) == "#" for row in rows)
    if not is_walled and numbers[:4] != list(range(numbers[0], numbers[0] + 8, 2)):
        known = dict(zip(numbers, rows))
        rows = [known.get(n, Row(n, [])) for n in range(numbers[0], numbers[-1] + 1)]
    require_few(width * len(rows), "cells")
    return [row._replace(cells=row.cells + [" "] * (width - len(row.cells))) for row in rows]


def _without_captions(text: str) -> list[str]:
    """The lines, with words above or below the picture made empty, and its size too."""
    lines = text.split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip()]
    for end in filled[:4], filled[:-5:-1]:
        for number in takewhile(lambda n: WORD.search(lines[n][:200]), end[: len(filled) // 2]):
            lines[number] = ""
    size = filled and re.fullmatch(r"(\d+)(?:[ ,x]+(\d+))?", lines[filled[0]].strip())
    if size and str(len(filled) - 1) in size.groups() and len(filled) > 2:
        lines[filled[0]] = ""
    return lines


def _stripped(text: str) -> list[Row]:
    require_few(len(text) - text.count("\n"), "cells")
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    return [Row(number, list(line)) for number, line in lines if line]


def _translate(lines: list[Row], meaning: dict[str, str], width: int | None = None) -> list[str]:
    if not lines:
        raise FileError("There is no maze in it.")
    measure = f"{lines[0].place} has" if width is None else "the width is given as"
    width = len(lines[0].cells) if width is None else width
    for y, line in enumerate(lines):
        if strange := min(set(line.cells) - meaning.keys(), default=""):
            wall = "".join(m for m in meaning if meaning[m] == "#" and m == m.upper()) + strange
            cell = line.cells.index(strange), y
            advice = (
                f"If it is a wall, pass wall={wall!r}; if it is an end of the path, "
                f"start={cell} or goal={cell}."
            )
            if meaning in (PACMAN, MOVING_AI):
                advice = f"Use {' '.join(meaning)}"
            raise FileError(f"{line.place}: {strange!r} is no kind of cell. {advice}")
        if len(line.cells) != width:
            raise FileError(
                f"{line.place}: the row has {len(line.cells)} cells, but {measure} {width}. "
                "Make the rows equally long."
            )
    return ["".join(map(meaning.__getitem__, line.cells)) for line in lines]


def _grid(
    rows: list[str],
    wall: str,
    options: LoadOptions,
    diagonal: bool = False,
    order: tuple[str, ...] = tuple(STRAIGHT),
) -> Grid:
    """The problem on rows in the marks of `Grid`. The `wall` is as the file has it."""
    options.refuse("a maze", "weight", "nodes", "directed", "columns")
    for role, given, mark in ("start", options.start, "S"), ("goal", options.goal, "G"):
        if given is None and not any(mark in row for row in rows):
            raise FileError(f"It marks no {role}. Pass {role}=(x, y).")
    start, goal = (square(given) or given for given in (options.start, options.goal))
    diagonal = diagonal if options.diagonal is None else options.diagonal
    grid = Grid(rows, diagonal, start=start, goal=goal, order=order)
    remarks = [f"wall `{wall}`" if wall else "no walls"]
    if any(map(DIGITS.intersection, rows)):
        remarks.append("digits as costs")
    if diagonal:
        remarks.append("diagonal steps")
    grid.as_read = _described(grid, remarks)
    return grid


def _described(maze: Grid | Maze, remarks: list[str]) -> str:
    """The line that says what was read."""
    goals = [*map(str, list(maze.goals)[:4]), *(["others"] if len(maze.goals) > 4 else [])]
    size = f"A maze {maze.width} wide and {maze.height} high"
    return f"{size}; {', '.join(remarks)}; start {maze.initial}, goal {' or '.join(goals)}"
