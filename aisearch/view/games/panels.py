"""What is known of a node, in words: under it, in the panel beside the tree, and in the table."""

import math
from typing import Any

from aisearch.engine.recording import Recording
from aisearch.support.wording import number
from aisearch.view.drawing.glyphs import glyph_of
from aisearch.view.frames import Panel
from aisearch.view.games.replay import Range, Replay, Visit
from aisearch.view.table import Table


def value_note(known: Range) -> str:
    """`3`, `≥ 3` or `≤ 14`; the whole range if it has two ends."""
    low, high = known[0].value, known[1].value
    if low == high:
        return number(low)
    if low > high:  # a real win or loss outranks an estimate, whatever their sizes
        return f"≤ {number(high)}" if known[0].rank else f"≥ {number(low)}"
    if low == -math.inf:
        return "" if high == math.inf else f"≤ {number(high)}"
    return f"≥ {number(low)}" if high == math.inf else range_note(known)


def range_note(known: Range) -> str:
    """`[3, +∞]`."""
    return value_note(known) if known[0].value > known[1].value else f"[{', '.join(ends(known))}]"


def ends(pair: Range) -> tuple[str, str]:
    """The two ends of a range, or α and β."""
    low, high = pair
    return number(low.value), "+∞" if high.value == math.inf else number(high.value)


def line_of_play(line: list[Visit], step: int) -> Panel:
    """The nodes from the root down, each with its window and its value so far."""
    window_headings = ["α", "β"] if line[0].windows else []
    rows = []
    for visit in line:
        glyph, window = glyph_of(visit.game, visit.state), visit.window(step)
        name = f"after move {visit.action}" if glyph.board else glyph.label
        name = name if visit.parent or visit.is_typed else "root"
        bounds = ends(window) if window else [""] * len(window_headings)
        rows.append([name, str(visit.player or ""), *bounds, value_note(visit.range(step))])
    return Panel(["Line of play", "turn", *window_headings, "value"], rows, 8, [len(rows) - 1])


def table(trace: Recording) -> Table:
    """A row for each inner node, in the order in which the search left them."""
    replay, rows = Replay(trace.steps), Table()
    inner = [visit for visit in dict.fromkeys(replay.current) if visit.children]
    for visit in sorted(inner, key=lambda visit: (visit.left, -visit.ply)):
        row: dict[str, Any] = {}
        if replay.roots[1:]:
            row["round"] = sum(root.entered <= visit.entered for root in replay.roots)
        row |= {"node": trace.name(visit.state), "player": str(visit.player)}
        if visit.windows:
            row["α on entry"], row["β on entry"] = (end.exact for end in visit.windows[0][1])
        tried = sorted((c for c in visit.children if c.final), key=lambda child: child.entered)
        row["children's values"] = ", ".join(map(_given_by, tried))
        row["value"] = value_note(visit.range(len(trace)))
        if visit.returned:
            row["returns"] = visit.returned[1].exact
        if visit.windows:
            row["cut"] = visit.cut.why if visit.cut else ""
        rows.append(row)
    return rows


def _given_by(child: Any) -> str:
    return number(child.returned[1].value) if child.returned else value_note(child.final)
