"""Puzzles whose solution is a graph, not a path."""

from aisearch.model.and_or import AndOrGraph
from aisearch.model.problem import Problem
from aisearch.model.states import Action, Board, Cell, State
from aisearch.support.wording import require_whole

MOST_DISCS = 500
DIRT, FLOOR, CLEANER = "#b08d57", "#ffffff", "#30343b"


class Hanoi(AndOrGraph):
    """The Towers of Hanoi. A node (n, from, to) is the task of moving a pile of n discs.

    Moving one disc is a goal that costs 1, and splitting a task is free, so `cost` counts moves.
    """

    def __init__(self, discs: int = 3) -> None:
        require_whole("discs", discs, least=1)
        if discs > MOST_DISCS:
            raise ValueError(f"Give at most {MOST_DISCS} discs.")
        super().__init__(self._reduce, (discs, "A", "C"), lambda task: task[0] == 1)

    def cost(self, node: State, members: tuple[State, ...]) -> float:
        return 0

    def worth(self, goal: State) -> float:
        return 1

    def label(self, state: State) -> str:
        return "{}: {}→{}".format(*state)

    def _reduce(self, task: State) -> list[list[State]]:
        discs, source, target = task
        (spare,) = set("ABC") - {source, target}
        return [[(discs - 1, source, spare), (1, source, target), (discs - 1, spare, target)]]


class ErraticVacuum(Problem):
    """Clean two squares. A state is (the cleaner's square, the dirty squares): ("L", "LR").

    Sucking a dirty square sometimes cleans the other too, and sucking a clean one sometimes
    drops dirt on it. If the floor is `slippery`, a move may also fail.
    """

    initial = ("L", "LR")

    def __init__(self, *, slippery: bool = False) -> None:
        self.slippery = slippery

    def actions(self, state: State) -> list[str]:
        return ["Suck", "Right" if state[0] == "L" else "Left"]

    def results(self, state: State, action: Action) -> list[State]:
        here, dirty = state
        if action != "Suck":
            return [(action[0], dirty), state] if self.slippery else [(action[0], dirty)]
        if here not in dirty:
            return [state, (here, "".join(sorted(dirty + here)))]
        return list(dict.fromkeys([(here, dirty.replace(here, "")), (here, "")]))

    def result(self, state: State, action: Action) -> State:
        """The outcome that was intended."""
        return self.results(state, action)[0]

    def is_goal(self, state: State) -> bool:
        return not state[1]

    def label(self, state: State) -> str:
        here, dirty = state
        dirt = {"": "all clean", "LR": "both dirty"}.get(dirty, f"{dirty} dirty")
        return f"(at {here}, {dirt})"

    def picture(self, state: State) -> Board:
        here, dirty = state
        cell = lambda s: Cell(s, DIRT if s in dirty else FLOOR, CLEANER * (s == here))
        return Board([[cell("L"), cell("R")]])
