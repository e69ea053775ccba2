"""A grid, a maze or a corridor: outlines while its cells are large, pixels once they are small."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from aisearch.model.grid import OPPOSITE, STEPS, STRAIGHT, Grid
from aisearch.model.states import State
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import (
    FAINT,
    INK,
    PAPER,
    Outline,
    Picture,
    Point,
    Shape,
    Size,
    Text,
    arrowhead,
    box,
    ellipse,
    line,
    raster,
    rgb,
    tag,
)
from aisearch.view.surfaces.surface import NO_NOTES, Looks, Notes, Surface, Trails

WALL = theme.Look("wall", "#2b2e33", "#2b2e33")
ROUGH = theme.Look("costly ground", "#dcc9a3", "#dcc9a3")
DOOR = theme.Look("one-way door", theme.PURPLE, theme.PURPLE)
LEFT, RIGHT, ABOVE, BELOW = 28, 12, 4, 22  # margins, with room for the coordinates
SMALLEST_OUTLINED, SMALLEST_NOTED, LARGEST = 11, 30, 84  # pixels a cell


def rooms_of(problem: Any) -> Collection[State]:
    """The states that are cells of a floor, if the problem has a floor."""
    return problem.costs if isinstance(problem, Grid) else getattr(problem, "list_rooms", tuple)()


def has_floor(problem: Any, states: Iterable[State] = ()) -> bool:
    """Whether the problem has a floor, on which its start and these states lie."""
    rooms = set(rooms_of(problem))
    return bool(rooms) and rooms.issuperset([problem.initial, *states])


class FloorPlan(Surface):
    """A grid's walls are solid cells; a maze's stand between its cells."""

    def __init__(self, problem: Any, size: Size) -> None:
        self.problem, self.rooms = problem, list(rooms_of(problem))
        self._is_grid = isinstance(problem, Grid)
        ends = [(0, 0), (problem.width - 1, problem.height - 1)] if self._is_grid else self.rooms
        xs, ys = zip(*map(problem.position, ends))
        self._origin = min(xs), max(ys)
        self.across, self.down = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        room = (size[0] - LEFT - RIGHT) / self.across, (size[1] - ABOVE - BELOW) / self.down
        self.cell = min(*room, LARGEST)
        width, height = self.cell * self.across, self.cell * self.down
        self.size: Size = (size[0], ABOVE + height + BELOW)
        self._box = (max((size[0] - width) / 2, LEFT), ABOVE, width, height)
        self.is_coarse = self.cell < SMALLEST_OUTLINED
        # Too small for outlines, the walls between cells get pixels of their own while they can.
        self._has_wall_pixels = not self._is_grid and self.is_coarse and self.cell >= 2
        costs = problem.costs if self._is_grid else {}
        self._costs = {room: str(cost) for room, cost in costs.items() if cost > 1}
        self.start_and_goals = cache(self._start_and_goals)
        self._walls, has_doors = self._walls_and_doors()
        has_gaps = len(self.rooms) < self.across * self.down
        keys = theme.used({WALL: has_gaps, ROUGH: self._costs, DOOR: has_doors})
        self.marks = ["start", "goal", *keys]

    def states_with_room(self) -> Collection[State]:
        return self.rooms if self.cell >= SMALLEST_NOTED else ()

    def picture(
        self, looks: Looks, trails: Trails = (), current: State = None, notes: Notes = NO_NOTES
    ) -> Picture:
        here = [] if current is None else [current]
        looks = {**looks, theme.CURRENT: here}
        if self.is_coarse:
            shapes = [self._painted(looks), *self.lattice]
        else:
            shapes = [self._ground, *self.lattice]
            for look, rooms in looks.items():
                if squares := " ".join(self.square(room, 0.8) for room in rooms):
                    shapes.append(look.outline(squares))
        shapes += self._walls + [stroke for trail in trails for stroke in self._trail(trail)]
        shapes += self.start_and_goals(*self.problem.goals)
        shapes += self._texts(notes, current, trails) if self.cell >= 15 else []
        if here and self.cell < SMALLEST_NOTED:
            shapes.append(self.pin(current))
        alt, focus = "Grid." if self._is_grid else "The world.", self.at(current) if here else None
        return Picture(*self.size, shapes, alt, focus, has_notes=bool(self.states_with_room()))

    def at(self, room: State, dx: float = 0, dy: float = 0) -> Point:
        """The centre of a cell, moved by so many cells."""
        column, row = self._place(room)
        return self._corner(column + 0.5 + dx, row + 0.5 + dy)

    def square(self, room: State, share: float = 1, radius: float = 0) -> str:
        side = share * self.cell
        return box(*self.at(room, -share / 2, -share / 2), side, side, radius)

    def arrow(self, room: State, action: str, reach: float, length: float) -> str:
        """The path of an arrowhead in the action's direction, if it has one. Both are in cells."""
        dx, dy = STEPS.get(action, (0, 0))
        tip = self.at(room, reach * dx, reach * dy)
        return arrowhead(self.at(room), tip, max(length * self.cell, 5) + 2) if dx or dy else ""

    def closed_sides(self, room: State) -> dict[str, str]:
        """For each direction in which one cannot leave a cell, the path of its side."""
        actions = list(self.problem.actions(room))
        return {
            action: line(self.at(room, (dx + end * dy) / 2, (dy + end * dx) / 2) for end in (-1, 1))
            for action, (dx, dy) in STRAIGHT.items()
            if action not in actions
        }

    def wall(self, sides: Iterable[str]) -> list[Shape]:
        data = " ".join(sides)
        return [Outline(data, "", WALL.stroke, min(3.5, 1 + self.cell / 20))] if data else []

    def pin(self, room: State) -> Shape:
        """A dot on the current cell, for one so small that it would be lost under a trail."""
        return theme.CURRENT.outline(ellipse(*self.at(room), 4))

    @cached_property
    def lattice(self) -> list[Shape]:
        """The border, the lines between the cells, and the coordinates."""
        rules = [[self._corner(x, 0), self._corner(x, self.down)] for x in range(self.across)]
        rules += [[self._corner(0, y), self._corner(self.across, y)] for y in range(self.down)]
        inner = [] if self.is_coarse else [Outline(" ".join(map(line, rules)), "", "#d5d9de", 0.7)]
        shapes: list[Shape] = [*inner, Outline(box(*self._box), "", theme.UNSEEN.stroke)]
        left, top = self._origin
        for column in self._numbered(self.across):
            x, y = self._corner(column + 0.5, self.down)
            shapes.append(Text(x, y + 11, str(left + column), 11.5, FAINT))
        for row in self._numbered(self.down) if self.down > 1 else ():
            x, y = self._corner(0, row + 0.5)
            shapes.append(Text(x - 5, max(y, 7), str(abs(top - row)), 11.5, FAINT, "end"))
        return shapes

    def revealer(self, visited: Sequence[State], fill: str) -> Callable[[int], Shape]:
        """A function that paints only so many of the visited cells, and the walls around them."""
        is_wall = self._pixels[:, :, :1] < 128
        own = np.full(is_wall.shape, len(visited), np.int32)  # the visits before each pixel's own
        own[(*self._index(visited), 0)] = np.arange(len(visited))
        padded = np.pad(own[:, :, 0], 1, constant_values=len(visited))
        nearby = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).min((2, 3))[:, :, None]
        ranks = np.where(is_wall | self._has_wall_pixels, nearby, own).repeat(3, axis=2)
        known = np.where(is_wall, self._pixels, _rgb(fill))
        return lambda count: raster(*self._box, known | (ranks >= count) * np.uint8(255))

    def _numbered(self, cells: int) -> range:
        """Which cells along a side show their coordinate: of pixels, only the first and last."""
        return range(0, cells, math.ceil(max(24 / self.cell, cells - 1 if self.is_coarse else 0)))

    def _walls_and_doors(self) -> tuple[list[Shape], bool]:
        """The walls that are no part of the ground, and whether any is open from one side."""
        rooms = [] if self._is_grid or self.is_coarse else self.rooms
        room_at, walls, doors = {self._place(room): room for room in rooms}, [], list[Shape]()
        for (x, y), room in room_at.items():
            for action, side in self.closed_sides(room).items():
                (dx, dy), back = STRAIGHT[action], OPPOSITE[action]
                other = room_at.get((x + dx, y + dy))
                if other and back in self.problem.actions(other):
                    doors.append(Outline(side, "", DOOR.stroke, 1.5, (3, 3)))
                    doors.append(Outline(self.arrow(other, back, 0.68, 0.34), DOOR.fill, PAPER))
                else:
                    walls.append(side)
        return self.wall(walls) + doors, bool(doors)

    def _trail(self, trail: Sequence[State]) -> list[Shape]:
        """A line that is thicker where the trail passes more often, up to four times."""
        passes = Counter(pairwise(trail))
        least = 1.2 if self._has_wall_pixels else min(max(self.cell / 8, 2.2), 4)
        more = min(max(self.cell / 24, 0.6), 2.5)
        strokes: dict[float, list[list[State]]] = defaultdict(list)  # by their width
        for a, b in list(passes):
            if times := passes.pop((a, b), 0) + passes.pop((b, a), 0):
                alike = strokes[least + more * min(times - 1, 3)]
                if not alike or alike[-1][-1] != a:
                    alike.append([a])
                alike[-1].append(b)
        through = lambda rooms: line(map(self.at, rooms))
        return [Outline(" ".join(map(through, strokes[w])), "", theme.BLUE, w) for w in strokes]

    def _texts(self, notes: Notes, current: State, trails: Trails) -> list[Shape]:
        """Each cell's note, or else its cost."""
        texts = {**self._costs, **notes}
        crossed = {room for trail in trails if len(trail) > 1 for room in trail}
        is_tight = self._is_grid and self.cell < 48  # a grid has numbers enough to spare these
        marked = {self.problem.initial, *self.problem.goals} if is_tight else set()
        size = min(0.7 * self.cell, max(12, self.cell / 4))
        shapes: list[Shape] = []
        for room in (room for room in texts if room not in marked):
            if room in crossed:  # by a trail, which would strike the text out
                shapes += tag(*self.at(room), texts[room], size)
            else:
                ink = PAPER if room == current else INK
                shapes.append(Text(*self.at(room), texts[room], size, ink))
        return shapes

    def _start_and_goals(self, *goals: State) -> list[Shape]:
        rings = [max(0.8, 11 / self.cell), max(0.8 - 7 / self.cell, 5 / self.cell)]
        paths = [self.square(goal, share, 3) for goal in goals for share in rings]
        x, y = self.at(self.problem.initial, -0.44, max(0.44 - 7 / self.cell, 0))
        marks = [theme.goal_ring(path)._replace(fill="") for path in paths]
        marks += [m for m in theme.mark("start", x + 11, y, 0, 0) if isinstance(m, Outline)]
        # A white edge keeps green apart from the current cell's red, for every reader.
        return [*(Outline(mark.path, "", PAPER, mark.width + 2) for mark in marks), *marks]

    def _place(self, room: State) -> tuple[int, int]:
        """A cell's column and row, from the top left."""
        (x, y), (left, top) = self.problem.position(room), self._origin
        return x - left, top - y

    def _corner(self, column: float, row: float) -> Point:
        return self._box[0] + column * self.cell, self._box[1] + row * self.cell

    def _index(self, rooms: Sequence[State]) -> tuple[Any, Any]:
        """The rows and the columns of the cells' pixels."""
        places = rooms if self._is_grid else list(map(self._place, rooms))
        columns, rows = np.asarray(places, int).reshape(-1, 2).T
        return (2 * rows + 1, 2 * columns + 1) if self._has_wall_pixels else (rows, columns)

    def _painted(self, looks: Looks) -> Shape:
        pixels = self._pixels.copy()
        for look, rooms in looks.items():
            pixels[self._index(rooms)] = _rgb(self.as_drawn(look).fill)
        return raster(*self._box, pixels)

    @cached_property
    def _ground(self) -> Shape:
        return self._painted({})

    @cached_property
    def _pixels(self) -> Any:
        shape = [2 * n + 1 if self._has_wall_pixels else n for n in (self.down, self.across)]
        pixels = np.full((*shape, 3), _rgb(WALL.fill))
        rows, columns = self._index(self.rooms)
        pixels[rows, columns] = _rgb(PAPER)
        pixels[self._index(list(self._costs))] = _rgb(ROUGH.fill)
        if self._has_wall_pixels:
            exits = list(map(self.problem.actions, self.rooms))
            for action, (dx, dy) in STRAIGHT.items():
                is_open = np.array([action in actions for actions in exits])
                pixels[rows[is_open] + dy, columns[is_open] + dx] = _rgb(PAPER)
        return pixels


def _rgb(color: str) -> Any:
    return np.frombuffer(rgb(color), np.uint8)
