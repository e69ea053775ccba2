"""Sliders and menus on any function."""

import sys
from collections.abc import Callable, Mapping
from inspect import Parameter, signature
from typing import Any

import ipywidgets as widgets

from aisearch.view.draw import draw, frame_of
from aisearch.view.drawing.viewer import zoomable
from aisearch.view.frames import CARD, Frame, card
from aisearch.view.playable import Playable
from aisearch.view.table import Table
from aisearch.view.widgets.live import Live, Screen, row
from aisearch.view.widgets.player import PlayerWidget

NONE = object()  # stands for None in a menu, which would take None to mean that nothing is chosen
SNUG = {"width": "auto"}


def vary(function: Callable[..., Any], **ranges: Any) -> "Varied":
    """Show what `function` returns, with a control for each keyword.

    `(low, high)` or `(low, high, step)` makes a slider, a list or a mapping a menu, a bool a
    tick box and a string a text box. A control starts at the function's default, if it has one.
    The function returns a trace, a table, text, a figure, anything for `draw`, or a tuple of them.
    """
    defaults = {name: each.default for name, each in signature(function).parameters.items()}
    controls = {
        n: control(n, given, defaults.get(n, Parameter.empty)) for n, given in ranges.items()
    }
    return Varied(function, controls)


class Varied(Live):
    """Controls over a function's result. A trace gets the player; anything else, the screen."""

    def __init__(self, function: Callable[..., Any], controls: Mapping[str, Any]) -> None:
        self.function, self.controls = function, controls
        self.screen = Screen()
        self.player: PlayerWidget | None = None
        super().__init__([row(*controls.values()), self.screen])
        self.update()
        for each in controls.values():
            each.observe(self.update, "value")

    def update(self, _: Any = None) -> None:
        """Call the function with the controls' values, and show what it returns."""
        self.screen.show(self._html)

    def results(self, /, **changes: Any) -> list[Any]:
        """What the function returns for the controls' values, with any `changes` to those."""
        values = {name: each.value for name, each in self.controls.items()} | changes
        returned = self.function(**{n: None if v is NONE else v for n, v in values.items()})
        return [_drawn(thing) for thing in (returned if type(returned) is tuple else [returned])]

    def still(self) -> Any:
        for thing in self.shown:
            if self.player and isinstance(thing, Playable):
                return self.player.still()
            if not isinstance(thing, (str, Table)):
                return thing
        return "\n".join(map(str, self.shown))

    def _html(self) -> str:
        runs = []
        try:
            with self.busy():
                self.shown = self.results()
                texts = [html(thing) for thing in self.shown if not isinstance(thing, Playable)]
                runs = [self._load(thing) for thing in self.shown if isinstance(thing, Playable)]
        finally:
            if self.player:  # after an error, the old run must not stay
                self.player.layout.display = None if runs else "none"
        return "".join(texts)

    def _load(self, playable: Playable) -> PlayerWidget:
        if self.player is None:
            self.player = PlayerWidget(playable)
            self.children = (*self.children, self.player)
        else:  # a reader who is looking at the outcome wants to see how it changes
            at_end = 0 < self.player.slider.value == self.player.slider.max
            self.player.load(playable, -1 if at_end else 0)
        return self.player


def control(name: str, given: Any, default: Any = Parameter.empty) -> Any:
    """The widget that suits a range of values. It starts at a `default` of None only if it can."""
    options: Any = {
        "description": name.replace("_", " "),
        "style": {"description_width": "initial"},
    }
    if default is not None and default is not Parameter.empty:
        options["value"] = default
    if isinstance(given, bool):
        return widgets.Checkbox(**{"value": given} | options, indent=False, layout=SNUG)
    if isinstance(given, str):
        layout = {"width": "560px", "max_width": "98%"}
        return widgets.Text(**{"value": given} | options, continuous_update=False, layout=layout)
    if isinstance(given, (list, Mapping)):
        choices = _choices(given)
        if default is None and any(value is NONE for _, value in choices):
            options["value"] = NONE
        return widgets.Dropdown(options=choices, **options, layout=SNUG)
    if not (isinstance(given, tuple) and len(given) in (2, 3)):
        raise TypeError(f"For {name}=, give (low, high), (low, high, step), or a list of choices.")
    whole = all(isinstance(bound, int) for bound in given)
    step = given[2] if len(given) == 3 else 1 if whole else (given[1] - given[0]) / 20
    slider = widgets.IntSlider if whole else widgets.FloatSlider
    # The function may be slow, so it runs when the handle is let go, not all along the way.
    return slider(min=given[0], max=given[1], step=step, continuous_update=False, **options)


def html(thing: Any) -> str:
    """Text, a table, a frame or a figure, as HTML."""
    if isinstance(thing, str):
        return card(thing)
    if isinstance(thing, Table):
        return f'<div style="{CARD};display:inline-block">{thing._repr_html_()}</div>'
    if isinstance(thing, Frame):
        return zoomable(thing.page()) if thing.picture.names else thing.html()
    if picture := getattr(thing, "picture", None):
        return html(Frame(picture))
    from aisearch.view.drawing.figures import image_tag

    return image_tag(thing)


def _drawn(thing: Any) -> Any:
    """The thing, if it can be shown as it is. Otherwise its frame or, failing that, its figure."""
    # Whoever made a figure has loaded Matplotlib, so this need not.
    figure = getattr(sys.modules.get("matplotlib.figure"), "Figure", ())
    if isinstance(thing, (str, Table, Playable, figure)):
        return thing
    return frame_of(thing) or draw(thing)


def _choices(given: list[Any] | Mapping[Any, Any]) -> list[tuple[str, Any]]:
    """A menu's labels and values. As in ipywidgets, a list of pairs gives both."""
    pairs = list(given.items()) if isinstance(given, Mapping) else given
    if not all(isinstance(pair, (list, tuple)) and len(pair) == 2 for pair in pairs):
        pairs = [(value, value) for value in pairs]
    return [(str(label), NONE if value is None else value) for label, value in pairs]
