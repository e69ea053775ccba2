"""What every live display shares: a screen that shows errors, a still picture, and tidying up."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from aisearch.support.reruns import replace_earlier_run
from aisearch.view.drawing.viewer import asset, behaviour
from aisearch.view.frames import CARD, PLAIN_TEXT
from aisearch.view.widgets.still import ADVICE, Still, hiding

VIEW = "application/vnd.jupyter.widget-view+json"
ROW = {"flex_flow": "row wrap", "align_items": "center"}


class Screen(widgets.HTML):
    """Where a callback draws. The browser swaps the whole picture at once, so it never flickers."""

    def __init__(self) -> None:
        super().__init__(layout={"width": "100%", "margin": "0"})

    def show(self, html: Callable[[], str]) -> None:
        """Show what `html` returns. Jupyter hides a callback's error in a log, so show it too."""
        try:
            self.value = html()
        except Exception as error:
            self.value = (
                f'<div role="alert" {PLAIN_TEXT} style="{CARD};padding:8px;border:2px solid">'
                f"<b>{escape(type(error).__name__)}: {escape(str(error))}</b><details>"
                f"<summary>Traceback</summary><pre>{escape(traceback.format_exc())}</pre>"
                "</details></div>"
            )
            raise


class Live(widgets.VBox):
    """A box of widgets that leaves a still picture behind, and closes when its cell reruns.

    The scripts beside this file give it what ipywidgets lacks, alike in versions 7 and 8.
    """

    def __init__(self, children: list[Any]) -> None:
        super().__init__()
        self.add_class("aisearch-live")
        css = asset("view/widgets/live.css") + hiding(self.model_id)
        js = asset("view/widgets/clicks.js") + asset("view/widgets/live.js")
        # The script clicks this, and knows by its changed text that Python is still there.
        ping = button("0", lambda: setattr(ping, "description", str(int(ping.description) + 1)))
        ping.add_class("aisearch-ping")
        ping.layout.display = "none"
        script = widgets.HTML(behaviour("aisearch-live", css, js), layout={"display": "none"})
        self.children: tuple[Any, ...] = (*children, ping, script)
        replace_earlier_run(self)

    def still(self) -> Any:
        """What stands in where there is no kernel: a `Frame`, a Matplotlib figure or text."""
        raise NotImplementedError

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Say that work is going on, and take no clicks meanwhile. The picture stays."""
        self.add_class("aisearch-busy")
        try:
            yield
        finally:
            self.remove_class("aisearch-busy")

    def close(self) -> None:
        close(self)

    def _ipython_display_(self, **_: Any) -> None:
        still = Still(self.still(), self.model_id)
        display({VIEW: self.get_view_spec(), "text/plain": ADVICE}, raw=True)
        display(still)


def button(
    text: str, action: Callable[[], object], tooltip: str = "", repeats: bool = False
) -> Any:
    """A button as wide as its text. A double click on it counts once, unless it `repeats`."""
    made = widgets.Button(
        description=text, tooltip=tooltip, layout={"width": "auto", "flex": "none"}
    )
    made.on_click(lambda _: action())
    if repeats:
        made.add_class("repeats")
    return made


def entry(name: str, action: Callable[[str], object]) -> Any:
    """A text box that hands over its text on Enter, and only then, and empties itself."""
    style = {"description_width": "initial"}
    made = widgets.Text(description=name, continuous_update=False, style=style)
    made.add_class("aisearch-entry")

    def submit(_: Any) -> None:
        if text := made.value.strip():
            made.value = ""
            action(text)

    made.observe(submit, "value")
    return made


def focus(widget: Any) -> None:
    """Give a button the keyboard's focus."""
    widget.add_class("aisearch-focus")
    widget.remove_class("aisearch-focus")


def row(*children: Any) -> Any:
    """Controls side by side, wrapping on a narrow screen."""
    return widgets.HBox(children, layout=ROW)


def close(widget: Any) -> None:
    """Close a widget and all its parts, each of which ipywidgets would otherwise keep for ever."""
    if widget.comm is None:
        return
    widget.unobserve_all()
    for part in getattr(widget, "children", ()):
        close(part)
    for name in ("layout", "style"):
        if isinstance(part := getattr(widget, name, None), widgets.Widget):
            part.close()
    widgets.Widget.close(widget)
