"""`play`: the reader against a search."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from aisearch.model.evaluation import WeightedSum
from aisearch.model.game import MAX, MIN, Game, Player
from aisearch.view.drawing import theme
from aisearch.view.drawing.shapes import Picture
from aisearch.view.drawing.svg import svg
from aisearch.view.frames import CARD, PLAIN_TEXT, Frame
from aisearch.view.games.board import ROOM, MatchBoard
from aisearch.view.games.match import Match, MoveValue
from aisearch.view.table import Table
from aisearch.view.widgets.live import Live, Screen, button, entry, focus, row
from aisearch.view.widgets.vary import control, html

MOST_BUTTONS = 60  # past this, a move is typed
# Jupyter's own focus ring is too faint to find on a board.
FOCUS = (
    "<style>.aisearch-area:focus-visible{outline:3px solid #000!important;outline-offset:-3px;"
    "box-shadow:inset 0 0 0 6px #fff!important}</style>"
)


def play(
    game: Game,
    *,
    you: Player = MAX,
    depth: int | None = None,
    seed: int | None = None,
    **options: Any,
) -> "Playing":
    """Play against alpha-beta, or expectiminimax if there are dice. Click a move, or type it.

    `depth` is where the slider starts, and `seed` fixes the dice. Other options, such as
    `evaluate=`, go to the search; a `WeightedSum` gets a slider for each weight.
    """
    match = Match(game, you, depth, seed, options)
    match.reply()
    return Playing(match)


class Playing(Live):
    """The controls, a sentence, the board with a clear button over each area, and the values."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.sentence, self.screen, self.key, self.listing = Screen(), Screen(), Screen(), Screen()
        self.screen.layout.grid_area = "1 / 1 / -1 / -1"
        room = self.listing.layout  # changed in place: a replaced layout would never be closed
        room.width, room.margin = None, "0 12px"
        room.max_height, room.overflow = f"{ROOM}px", "auto"
        self.areas = {name: self._area(name) for name in MatchBoard(match).areas}
        self.board = widgets.GridBox([self.screen, *self.areas.values()], layout={"flex": "none"})
        self.choices = row()
        self.move_values: list[MoveValue] = []
        beside = row(widgets.VBox([self.board, self.key]), self.listing)
        beside.layout.align_items = "flex-start"
        super().__init__([self._controls(), self._weights(), self.sentence, beside, self.choices])
        for setting in self.you, self.values, self.depth, *self.weights.values():
            setting.observe(lambda _: self._act(self._adjust), "value")
        self._draw()

    def still(self) -> Any:
        board = MatchBoard(self.match)
        picture = board.picture(self.move_values)
        width = max(picture.width + 20, ROOM)
        page = picture._replace(width=width, shapes=[picture.at(10, 0)])
        return Frame(page, f"{self.match.story()} {board.board.caption}".strip())

    def _controls(self) -> Any:
        match = self.match
        self.typed = entry("Type a move", lambda text: self._act(partial(match.enter, text)))
        self.typed.layout.width = "200px"
        self.you = control("You are", {match.side(side): side for side in (MAX, MIN)}, match.you)
        self.values = control("Show values", False)
        start = match.depth or 1
        self.depth = control("Depth", (1, max(start, min(2 * start + 1, 9))), start)
        self.depth.layout.width = "230px"
        self.undo = button("Undo", lambda: self._act(match.undo), "Take back your last move")
        self.restart = button("New game", lambda: self._act(match.restart))
        if match.depth is None:
            self.depth.layout.display = "none"
        return row(self.you, self.depth, self.values, self.undo, self.restart, self.typed)

    def _weights(self) -> Any:
        """A slider for each weight, if the evaluation has weights."""
        evaluate = self.match.options.get("evaluate")
        weights = evaluate.weights if isinstance(evaluate, WeightedSum) else {}
        reach = 2.0 * max([5, *map(abs, weights.values())])
        span = (-reach, reach, 0.1)
        self.weights = {name: control(str(name), span, float(w)) for name, w in weights.items()}
        return row(*self.weights.values())

    def _area(self, name: str) -> Any:
        made = button("", lambda: self._act(partial(self.match.click, name)), f"Play {name}")
        made.add_class("aisearch-area")
        made.style.button_color = "transparent"
        made.layout.height, made.layout.margin = "auto", "0"
        return made

    def _adjust(self) -> None:
        match = self.match
        match.you, match.clicked = self.you.value, []
        match.depth = match.depth and self.depth.value
        if self.weights:
            weights = {name: slider.value for name, slider in self.weights.items()}
            features = match.options["evaluate"].features
            match.options["evaluate"] = WeightedSum(match.game, weights, features=features)
        self.move_values = []

    def _act(self, change: Callable[[], str | None]) -> None:
        """Make a change, let the computer reply, and show the outcome, or the error."""

        def outcome() -> str:
            before = self.match.turns[-1]
            complaint = change()
            if self.match.turns[-1] is not before:
                self.move_values = []
            if self.match.is_waiting():
                self._draw()  # the reader's own move shows while the computer thinks
                with self.busy():
                    self.match.reply()
            if self.values.value and not self.move_values:
                self._draw()
                with self.busy():
                    self.move_values = self.match.move_values()
            self._draw()
            return _said(complaint or self.match.story())

        self.sentence.show(outcome)

    def _draw(self) -> None:
        board = MatchBoard(self.match)
        picture = board.picture(self.move_values)
        self.sentence.value = _said(self.match.story())
        self.screen.value = _paper(picture) + FOCUS
        self.key.value = _paper(theme.legend(board.legend(), picture.width), board.board.caption)
        self.listing.value = self._listing()
        if self.areas:
            self.board.layout.grid_template_columns = f"repeat({board.columns}, {board.side}px)"
            self.board.layout.grid_template_rows = f"repeat({board.rows}, {board.side}px)"
            for name, (top, left, height) in board.areas.items():
                self.areas[name].layout.grid_area = f"{top + 1} / {left + 1} / span {height}"
        else:
            self._offer(self.match.moves()[:MOST_BUTTONS])

    def _offer(self, moves: list[Any]) -> None:
        """A button for each move. The same buttons serve every turn."""
        for index in range(len(self.choices.children), len(moves)):
            self.choices.children += (button("", partial(self._choose, index)),)
        for index, each in enumerate(self.choices.children):
            each.description = str(moves[index]) if index < len(moves) else ""
            each.layout.display = None if index < len(moves) else "none"

    def _choose(self, index: int) -> None:
        self._act(partial(self.match.enter, self.choices.children[index].description))
        # The buttons were hidden while the computer thought, which took the keyboard's focus.
        focus(self.choices.children[0] if self.match.moves() else self.restart)

    def _listing(self) -> str:
        headings = ("move", f"value to {self.match.side(MAX)}", "meaning")
        rows = [dict(zip(headings, (str(move), *rest))) for move, *rest in self.move_values]
        return html(Table(rows)) if rows else ""


def _said(text: str) -> str:
    style = f"{CARD};margin:0;padding:4px 10px;min-height:2.6em;max-width:900px"
    return f'<p role="status" {PLAIN_TEXT} style="{style}">{escape(text)}</p>'


def _paper(picture: Picture, caption: str = "") -> str:
    """The picture at its own size, so that the buttons lie exactly over its cells."""
    drawn = svg(picture, f"display:block;width:{picture.width}px") if picture.shapes else ""
    return (
        f'<div {PLAIN_TEXT} style="{CARD};width:{picture.width}px">{escape(caption)}{drawn}</div>'
    )
