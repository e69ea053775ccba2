"""What stands for a live display on the site. This runs in the kernel, beside the notebook."""

from collections.abc import Iterable
from html import escape
from math import ceil, inf
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from aisearch.export.selection import choose
from aisearch.export.web import CAPACITY, fragment
from aisearch.view.drawing.viewer import asset
from aisearch.view.playable import Playable
from aisearch.view.sequence import FrameSequence
from aisearch.view.widgets import vary
from aisearch.view.widgets.live import Live
from aisearch.view.widgets.player import PlayerWidget

MOST_STEPS = 400  # in one player, and fewer if it would pass MOST_BYTES
MOST_BYTES = 600_000
ALL_VIEWS_UP_TO = 2_500  # steps
MOST_VALUES = 26  # of a control whose results are stored
STEPS_FOR_ALL_VALUES = 1_000
BYTES_FOR_ALL_VALUES = 1_500_000


def install() -> None:
    """From now on, display players and widgets as HTML that needs no kernel."""
    shell: Any = get_ipython()
    for kind in (Playable, Live):
        shell.display_formatter.ipython_display_formatter.for_type(
            kind, lambda thing: display({"text/html": stand_in(thing)}, raw=True)
        )


def stand_in(thing: Playable | Live) -> str:
    if isinstance(thing, Playable):
        return _player(thing)
    if isinstance(thing, PlayerWidget):
        return _player(thing.playable, thing.slider.value, thing.views.value, thing.predict.value)
    if isinstance(thing, vary.Varied):
        return _varied(thing)
    advice = _note("This is a still picture. To play, use the live notebook.")
    return vary.html(thing.still()) + advice


def _player(
    playable: FrameSequence, step: int = 0, view: str | None = None, predict: bool = False
) -> str:
    """A player that is too large loses its other views first, and then steps."""
    most, views = min(len(playable), MOST_STEPS), len(playable.views)
    one_view = views > 1 and len(playable) > ALL_VIEWS_UP_TO
    while True:
        steps = _thinned(playable, most)
        up_to = 0 if one_view else ALL_VIEWS_UP_TO
        html = fragment(
            playable,
            steps=steps,
            step=step,
            first_view=view,
            all_views_up_to=up_to,
            predict=predict and bool(playable.quiz()),
        )
        if len(html) <= MOST_BYTES or most <= 2:
            break
        if views > 1 and not one_view:
            one_view = True
        else:
            most = max(2, int(0.8 * most * MOST_BYTES / len(html)))
    if one_view or len(steps) < len(playable):
        part = f"{len(steps):,} of {len(playable):,} steps{f', in 1 of {views} views' * one_view}"
        html += _note(f"This player has {part}. The live notebook has them all.")
    return html


def _thinned(playable: FrameSequence, most: int) -> list[int]:
    """The first steps, which a reader takes one by one, and some spread over the whole run."""
    start = most if most == len(playable) else most // 4
    return sorted({*range(start), *choose(playable, max(most - start, 1), CAPACITY)})


def _varied(varied: vary.Varied) -> str:
    """The opening result, and each slider or menu in turn while its results have room."""
    opening, room = _result(varied.shown, varied.player), BYTES_FOR_ALL_VALUES
    # `explore` hides the controls that mean nothing to its algorithm.
    visible = {n: each for n, each in varied.controls.items() if each.layout.display != "none"}
    working, fixed = [], []
    for name, control in visible.items():
        if html := _control(varied, name, room):
            working.append(html)
            room -= len(html)
        else:
            fixed.append(f"{control.description} = {_label(control)}")
    notes = ""
    if len(working) > 1:
        notes += _note("Here one control moves at a time, and puts the others back.")
    if fixed:
        them = "these" if fixed[1:] else "it"
        notes += _note(f"Here {'; '.join(fixed)}. To change {them}, use the live notebook.")
    if not working:
        return opening + notes
    shown = f'<div class="shown"><div>{opening}</div></div>'
    script = f"<script>{asset('export/site/choice.js')}</script>"
    return f'<div class="choice">{"".join(working)}{shown}{notes}{script}</div>'


def _control(varied: vary.Varied, name: str, room: int) -> str:
    """A control, with the result of each of its values; or nothing, if they do not fit."""
    control = varied.controls[name]
    if len(values := _values(control)) < 2:
        return ""
    at, stored = list(values).index(_label(control)), ""
    for index, (label, value) in enumerate(values.items()):
        html = ""
        if index != at:
            has_room = room - len(stored) > BYTES_FOR_ALL_VALUES / 3
            share = STEPS_FOR_ALL_VALUES // len(values) if has_room else 0
            html = _result(varied.results(**{name: value}), most_steps=share)
        stored += f'<template data-label="{escape(label)}"><div>{html}</div></template>'
        if len(stored) > room:
            return ""
    if isinstance(control, widgets.Dropdown):
        options = (
            f'<option value="{index}"{" selected" * (index == at)}>{escape(label)}</option>'
            for index, label in enumerate(values)
        )
        markup = f'<select autocomplete="off">{"".join(options)}</select>'
    else:
        markup = (
            f'<input type="range" max="{len(values) - 1}" value="{at}" autocomplete="off">'
            '<span aria-hidden="true"></span>'
        )
    return f"<label>{escape(control.description)} {markup}{stored}</label>"


def _result(
    things: Iterable[Any], live: PlayerWidget | None = None, most_steps: float = inf
) -> str:
    """What the function returned. A run of more than `most_steps` shows its outcome alone."""
    texts, runs = [], []
    for thing in things:
        if not isinstance(thing, Playable):
            texts.append(vary.html(thing))
        elif live and live.playable is thing:
            runs.append(stand_in(live))
        elif len(thing) <= most_steps:
            runs.append(_player(thing))
        else:
            last = f"This is the last step, {len(thing) - 1:,}. The live notebook has them all."
            runs.append(thing.frame(-1).html() + _note(last))
    return "".join(texts + runs)


def _values(control: Any) -> dict[str, Any]:
    """A menu's or a slider's values by label. A long slider keeps some, spread evenly."""
    if isinstance(control, widgets.Dropdown) and len(control.options) <= MOST_VALUES:
        return dict(control.options)
    if not isinstance(control, (widgets.IntSlider, widgets.FloatSlider)):
        return {}
    last = int((control.max - control.min) / control.step + 1e-9)
    stride = max(1, ceil(last / (MOST_VALUES - 1)))
    spread = (round(control.min + i * control.step, 10) for i in (*range(0, last, stride), last))
    return {_number(value): value for value in sorted({*spread, control.value})}


def _label(control: Any) -> str:
    value = control.label if isinstance(control, widgets.Dropdown) else control.value
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else _number(value)


def _number(value: float) -> str:
    return f"{value:,.10g}"


def _note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'
