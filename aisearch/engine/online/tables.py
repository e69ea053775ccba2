"""An agent's tables, and the record of what it has done since it last moved."""

from collections.abc import MutableMapping
from typing import Any

from aisearch.engine.online.steps import DELETED, Stand

IDLE_LIMIT = 1_000_000  # questions and notes between two actions


class BetweenMoves:
    """The time between two moves. The tables hold this, so that they keep no environment alive."""

    step: Stand | None = None  # if anyone will read it
    asked = 0

    def count(self) -> None:
        """Count a question or a note, and stop an agent that only ever thinks."""
        self.asked += 1
        if self.asked > IDLE_LIMIT:
            raise RuntimeError("The agent goes round a loop without moving. Call env.act(action).")

    def note(self, table: str, key: Any, value: Any) -> None:
        """Record a change to a table."""
        self.count()
        if self.step:
            self.step.edits.append((table, key, value))


class AgentTable(dict[Any, Any], MutableMapping[Any, Any]):
    """An agent's table: a dict that reports each change."""

    def __init__(self, name: str, now: BetweenMoves) -> None:
        self._name, self._report = name, now.note

    def __setitem__(self, key: Any, value: Any) -> None:
        if isinstance(value, (list, set, dict)):
            raise TypeError(
                f"The player cannot see a {type(value).__name__} change inside the table "
                f"{self._name!r}. Store a tuple, and replace it when it changes."
            )
        dict.__setitem__(self, key, value)
        self._report(self._name, key, value)

    def __delitem__(self, key: Any) -> None:
        super().__delitem__(key)
        self._report(self._name, key, DELETED)

    def __ior__(self, other: Any) -> "AgentTable":  # type: ignore[misc]
        self.update(other)
        return self

    # A dict's own versions of these would go round the two methods at the top.
    setdefault = MutableMapping.setdefault
    update = MutableMapping.update
    pop = MutableMapping.pop
    popitem = MutableMapping.popitem
    clear = MutableMapping.clear
