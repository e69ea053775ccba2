"""A player that needs no kernel and no network: as a page, or as a fragment of one."""

import json
from collections.abc import Sequence
from html import escape
from itertools import pairwise
from typing import Any

from aisearch.export.changes import stored
from aisearch.export.selection import Capacity, Steps, choose, frames, step_label
from aisearch.view.drawing.viewer import asset, tools
from aisearch.view.frames import CARD, PLAIN_TEXT
from aisearch.view.quiz import NO_QUIZ, Quiz
from aisearch.view.sequence import FrameSequence

CAPACITY = Capacity(whole=1_000, digest=500, most=20_000)
ALL_VIEWS_UP_TO = 300  # steps; a longer run gets its first view alone, and Predict only if asked

PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
body{{margin:0 auto;padding:8px;max-width:1800px;{card}}}
h1{{margin:4px 10px;font-size:20px}}
</style>
</head>
<body><main class="aisearch-page"><h1>{title}</h1>
{player}
</main></body>
</html>
"""
PLAYER = """<div class="aisearch-player aisearch-viewer{looks}" role="group" aria-label="Player">
<style>{css}</style>
<div class="controls">
<button type="button" name="back" class="repeats">Back</button>
<button type="button" name="next" class="repeats">Next</button>
<button type="button" name="play">Play</button>
<input type="range" aria-label="Step" min="0" max="{last}" value="{at}" autocomplete="off">
<span class="number"></span><span class="views">{views}</span>{tools}{predict}
</div>
<div {plain}><div class="question" hidden><span role="status"></span><span></span></div>
<div class="sentence"><p role="status">{sentence}</p><p aria-hidden="true">{longest}</p></div>
<div class="screen"></div><div class="names"></div></div>
<noscript><p>Open this page in a browser, with JavaScript on, to step through it.</p>
{still}</noscript>
<script type="application/json">{run}</script>
<script>(root => {{{js}}})(document.currentScript.parentElement)</script>
</div>"""
PREDICT = """<label title="Guess each choice before it is shown">
<input type="checkbox" name="predict" autocomplete="off"{checked}> Predict</label>"""


def html(
    playable: FrameSequence, steps: Steps = None, title: str | None = None, **options: Any
) -> bytes:
    """A page that holds one player."""
    player = fragment(playable, steps=steps, **options)
    if title is None:
        title = f"{getattr(playable, 'title', 'search')}, step by step"
    page = PAGE.format(title=escape(str(title)), card=CARD, player=player)
    return page.encode(errors="replace")


def fragment(
    playable: FrameSequence,
    *,
    steps: Steps = CAPACITY.whole,
    view: str | None = None,
    large: bool = False,
    grey: bool = False,
    predict: bool = False,
    step: int = 0,
    first_view: str | None = None,
    all_views_up_to: int = ALL_VIEWS_UP_TO,
) -> str:
    """The player of anything that plays, open at `step`. A page may hold any number of them."""
    chosen = choose(playable, steps, CAPACITY)
    is_short = len(playable) <= all_views_up_to
    offered = [view] if view else sorted(playable.views, key=lambda name: name != first_view)
    offered = offered if is_short else offered[:1]
    quiz = playable.quiz() if predict or is_short else None
    if predict and not quiz:
        raise ValueError(NO_QUIZ)
    questions = _questions(quiz, chosen) if quiz else {}
    at = min(range(len(chosen)), key=lambda index: abs(chosen[index] - step % len(playable)))
    opening = next(frames(playable, [chosen[at]], offered[0], large))

    pieces: dict[str, int] = {}
    views = []
    for name in offered:
        views.append(stored(frames(playable, chosen, name, large), pieces))
        if quiz and questions and quiz.conceal(opening, chosen[at]) is not opening:
            concealed = map(quiz.conceal, frames(playable, chosen, name, large), chosen)
            views[-1]["concealed"] = stored(concealed, pieces)["edits"]
    labels = [step_label(playable, number) for number in chosen]
    run = {"pieces": list(pieces), "views": views, "labels": labels, "questions": questions}
    data = json.dumps(run, ensure_ascii=False, separators=(",", ":"))
    buttons = [f'<button type="button">{escape(name)}</button>' for name in offered]
    return PLAYER.format(
        looks=(" large" if large else "") + (" grey" if grey else ""),
        css=asset("export/player.css"),
        tools=tools(),
        predict=PREDICT.format(checked=" checked" if predict else "") if questions else "",
        last=len(chosen) - 1,
        at=at,
        views="".join(buttons) if len(buttons) > 1 else "",
        plain=PLAIN_TEXT,
        sentence=escape(opening.sentence),
        longest=escape(max((text for each in views for text in each["sentences"]), key=len)),
        still=opening._replace(sentence="").html(),
        run=data.replace("</", "<\\/").replace("<!", "\\u003c!"),  # no text can end the script
        js=asset("view/widgets/clicks.js") + asset("export/player.js"),
    )


def _questions(quiz: Quiz, steps: Sequence[int]) -> dict[int, dict[str, Any]]:
    """What to ask at each place of the slider, where the very next step is there to answer."""
    return {
        place: {
            "prompt": asked.prompt,
            "verdicts": [(choice, asked.verdict(choice)) for choice in asked.choices],
            "right": asked.right,
        }
        for place, (step, following) in enumerate(pairwise(steps))
        if following == step + 1 and (asked := quiz.ask(following))
    }
