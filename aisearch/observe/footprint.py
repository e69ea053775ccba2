"""How much memory a running function holds, estimated from its variables. Any Python can do it."""

import gc
import sys
from collections import deque
from itertools import islice
from types import FrameType, FunctionType, ModuleType
from typing import Any

from aisearch.observe.own_code import own_frames

FRAMES, LEVELS = 8, 4  # how far up the calls, and how far into a value, to look
SMALL = 512  # bytes. So small a part of an item is likely to be shared, as states are.


def footprint(frame: FrameType, home: str) -> float:
    """The bytes in the variables of the innermost calls, and in the globals that they name."""
    values: list[Any] = []
    for own in islice(own_frames(frame, home), FRAMES):
        values += [*own.f_locals.values(), *map(own.f_globals.get, own.f_code.co_names)]
    counted: set[int] = set()
    return sum(_size(value, counted, LEVELS, 0) for value in values)


def _size(value: Any, counted: set[int], levels: int, least: int) -> float:
    if id(value) in counted or not levels or isinstance(value, (type, ModuleType, FunctionType)):
        return 0
    counted.add(id(value))
    size: float = sys.getsizeof(value) if sys.getsizeof(value) > least else 0
    if not isinstance(value, (list, tuple, deque, dict, set)) or len(value) <= 8:
        return size + sum(_size(p, counted, levels - 1, least) for p in gc.get_referents(value)[:8])
    # Each item is taken to add what one adds to its neighbour.
    for items in (value.keys(), value.values()) if isinstance(value, dict) else [value]:
        newest = islice(items if isinstance(items, set) else reversed(items), 2)
        one, more = (_size(item, counted, levels - 1, SMALL) for item in newest)
        size += one + (len(value) - 1) * more
    return size
