"""The panel of a student's variables, with what has changed since the step before marked."""

from collections import ChainMap, Counter
from collections.abc import Sequence
from typing import NamedTuple

from aisearch.observe.variables import GAP, Call, VariableText
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import (
    FAINT,
    INK,
    Outline,
    Picture,
    Shape,
    Text,
    box,
    line,
    shorten,
    text_width,
)

TYPE, ROW, TOP, PAD = 11.5, 17, 22, 8
HINTED = 1.02  # how much wider small type may be drawn
BARE, SAME, NEW, GONE = "bare", "same", "new", "gone"  # the looks of a chip


class Chip(NamedTuple):
    """A piece of text in a row."""

    text: str
    look: str = BARE
    bold: bool = False
    least: float = 0  # width, in a column

    @property
    def width(self) -> float:
        return max(text_width(self.text, TYPE * HINTED, self.bold) + PAD + 3, self.least)


Row = list[Chip]


def variables_panel(
    calls: Sequence[Call], before: Sequence[Call], width: float, height: float
) -> Picture:
    """The variables of the calls, marked where they differ from those `before`."""
    left, right = 12, width - 4
    key = [Chip("changed", NEW), Chip("removed", GONE)]
    shapes: list[Shape] = [
        theme.rule(left, right, TOP - 4.5),
        Text(left, 8, "Your variables", 12, INK, "start", True),
        *_draw(key, right - sum(chip.width for chip in key), 8),
    ]
    rows = _rows(calls, before, right - left, int((height - TOP) / ROW))
    for number, row in enumerate(rows):
        shapes += _draw(row, left - PAD / 2, TOP + (number + 0.5) * ROW)
    words = "; ".join(" ".join(chip.text for chip in row if chip.look != GONE) for row in rows)
    return Picture(width, height, shapes, f"Your variables: {words}")


def _rows(calls: Sequence[Call], before: Sequence[Call], width: float, room: int) -> list[Row]:
    """The calls of a recursion as a table, then single values, then each collection in order."""
    if not calls:
        return [[Chip("They are kept for the first steps of a long run, and for the last.")]]
    now, earlier = _collections(calls), _collections(before or calls)
    values = [_values(call, before or calls) for call in calls]
    table = _stack(calls, values, width, max(room - len(now) - 2, 3))
    singles = values[-1] if table else ChainMap(*reversed(values))
    blocks = [[chip._replace(text=f"{name} = {chip.text}") for name, chip in singles.items()]]
    blocks += [_entries(collection, earlier.get(name)) for name, collection in now.items()]
    return table + _shared_out([*filter(None, blocks)], width, room - len(table))


def _values(call: Call, before: Sequence[Call]) -> dict[str, Chip]:
    """The call's variables that are no collections."""
    old = next((each.variables for each in before if each.serial == call.serial), ())
    singles = (v for v in call.variables if v.entries is None)
    return {v.name: Chip(v.text, SAME if v in old else NEW) for v in singles}


def _collections(calls: Sequence[Call]) -> dict[str, VariableText]:
    """By name, since one that is handed down is the same one in the next call."""
    found: dict[str, VariableText] = {}
    for call in reversed(calls):
        for variable in call.variables:
            if variable.entries is not None:
                found.setdefault(variable.name, variable)
    return found


def _stack(
    calls: Sequence[Call], values: list[dict[str, Chip]], width: float, most: int
) -> list[Row]:
    """A row for each call, if they have variables in common. The columns leave `values`."""
    uses = Counter(name for each in values for name in each if "." not in name)
    if max(uses.values(), default=0) < 2:
        return []
    kept = [(call, each) for call, each in zip(calls, values) if each][-(most - 1) :]
    first = max(Chip(call.name).width for call, _ in kept)
    widths: dict[str, float] = {}
    for name in uses:
        if chips := [each[name] for _, each in kept if name in each]:
            widths[name] = min(110, max(chip.width for chip in [Chip(name), *chips]))
    columns, spare = set(), width - first
    for name in sorted(widths, key=lambda name: (-uses[name], widths[name])):
        if widths[name] <= spare:
            columns.add(name)
            spare -= widths[name]
    names = [name for name in dict.fromkeys([*values[-1], *widths]) if name in columns]
    cell = lambda chip, name: _cut(chip, widths[name])._replace(least=widths[name])
    rows = [[Chip("call", least=first), *(cell(Chip(name), name) for name in names)]]
    for call, each in kept:
        cells = (cell(each.pop(name, Chip("")), name) for name in names)
        rows.append([Chip(call.name, least=first), *cells])
    return rows


def _entries(now: VariableText, before: VariableText | None) -> Row:
    """A collection's name, what it has lost, and its entries."""
    entries, old = now.entries or (), Counter(before and before.entries or ())
    is_whole = GAP not in entries and GAP not in old  # or else we cannot tell what is new
    name = Chip(now.name, NEW if not is_whole and now != before else BARE, bold=True)
    kind = f"{now.text} of {now.size:,}{', next out first' * now.is_sorted}:"
    chips = [name, Chip(kind if now.size else f"empty {now.text}")]
    keys = {entry.partition(": ")[0] for entry in entries if ": " in entry}
    gone = [e for e in (old - Counter(entries)) if is_whole and e.partition(": ")[0] not in keys]
    for entry in entries:
        old[entry] -= 1
        look = NEW if is_whole and old[entry] < 0 else SAME
        chips.append(Chip(entry, BARE if entry == GAP else look))
    return chips + [Chip(entry, GONE) for entry in gone[:2]]


def _shared_out(blocks: list[Row], width: float, room: int) -> list[Row]:
    """Each block wrapped, and the longest cut short until all fit."""
    allowed = [len(_wrapped(block, width)) for block in blocks]
    while sum(allowed) > room and max(allowed) > 1:
        allowed[max(reversed(range(len(allowed))), key=allowed.__getitem__)] -= 1
    rows = []
    for block, most in zip(blocks, allowed):
        while len(_wrapped(block, width)) > most and (spare := _least_telling(block)):
            block[spare] = Chip(GAP)  # one stands for a whole run of entries
            block = [c for c, last in zip(block, [None, *block]) if c.text != GAP or c != last]
        rows += _wrapped(block, width)[:most]
    return rows[:room]


def _least_telling(block: Row) -> int:
    """The entry to leave out next: an unchanged one, from the middle. 0 if there is none."""
    entries = [i for i, chip in enumerate(block) if chip.look != BARE and i][1:]
    away = lambda i: (block[i].look == NEW, abs(i - len(block) * 0.6))
    return min(entries, key=away, default=0)


def _wrapped(chips: Row, width: float) -> list[Row]:
    rows: list[Row] = [[]]
    for chip in chips:
        chip = _cut(chip, width - 12)
        if sum(each.width for each in rows[-1]) + chip.width > width:
            rows.append([Chip("", least=12)] if chips[0].bold else [])
        rows[-1].append(chip)
    return rows


def _cut(chip: Chip, width: float) -> Chip:
    return chip._replace(text=shorten(chip.text, width - PAD - 2.9, TYPE * HINTED))


def _draw(row: Row, x: float, y: float) -> list[Shape]:
    shapes: list[Shape] = []
    for chip in row:
        patch = box(x, y - 7.5, chip.width - 3, 15, 3)
        if chip.look == NEW:
            shapes.append(Outline(patch, theme.HIGHLIGHT, theme.FRONTIER.stroke, 0.9))
        elif chip.look == SAME:
            shapes.append(Outline(patch, "#f1f3f6"))
        color = INK if chip.bold or chip.look in (NEW, SAME) else FAINT
        shapes.append(Text(x + PAD / 2, y, chip.text, TYPE, color, "start", chip.bold))
        if chip.look == GONE:
            shapes.append(Outline(line([(x + 2, y), (x + chip.width - 5, y)]), "", FAINT, 0.8))
        x += chip.width
    return shapes
