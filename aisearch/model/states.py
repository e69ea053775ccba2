"""States, actions, and how a state looks, as plain data that `view/` turns into a picture."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from aisearch.support.wording import brief

State = Any  # any hashable value
Action = Any


class SavedAsText(type):
    """The metaclass of actions that are tuples, so that `networkx.write_graphml` takes them.

    That looks a value's exact type up in a table, refuses a tuple, and writes `str(value)`.
    """

    def __hash__(cls) -> int:
        return hash(str)

    def __eq__(cls, other: object) -> bool:
        return other is cls or other is str


class Cell(NamedTuple):
    """One square of a board. Colours are CSS hex strings, and "" is none."""

    text: str = ""
    fill: str = "#ffffff"
    disc: str = ""  # a round piece under the text


class Board(NamedTuple):
    """Rows of cells. A plain value stands for a white cell with that text, `None` for a gap."""

    rows: Sequence[Sequence[Any]]
    caption: str = ""
    ruled: bool = True  # lines between the cells


class Drawable:
    """The optional methods by which a problem or a game says how its states look."""

    def label(self, state: State) -> str:
        """The state's name in pictures, sentences and tables."""
        return written(state)

    def picture(self, state: State) -> Board | Sequence[Sequence[Any]] | None:
        """Rows of cells to draw in place of the label."""
        return None

    def position(self, state: State) -> tuple[float, float] | None:
        """Where the state lies, as (x, y) with y upward."""
        return None


def looks(thing: Drawable, method: str, state: State) -> Any:
    """Call a `Drawable` method, unless the author has used its name for data of their own."""
    own = getattr(thing, method)
    return own(state) if callable(own) else getattr(Drawable, method)(thing, state)


def is_hashable(state: State) -> bool:
    """Whether it can be kept in a set. Even a tuple cannot, if there is a list inside."""
    try:
        hash(state)
    except TypeError:
        return False
    return True


def in_fixed_order(things: Iterable[Any]) -> Iterable[Any]:
    """The things as they are; but a set is sorted, since its own order changes from run to run."""
    return sorted(things, key=repr) if isinstance(things, (set, frozenset)) else things


def written(value: Any, plainly: Callable[[Any], str] = str) -> str:
    """A state or an action as text. Sets are sorted: their own order changes with the hash seed."""
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(map(written, value))) + "}"
    try:
        text = plainly(value)
    except ValueError:  # it holds an integer that is too long to write
        return brief(tuple(value) if isinstance(value, tuple) else value)
    if "frozenset(" not in text:
        return text
    parts = [getattr(value, f.name) for f in fields(value)] if is_dataclass(value) else value
    for part in parts if isinstance(parts, tuple | list) else ():
        text = text.replace(repr(part), written(part, repr))
    return text
