"""The picture that stands in for a live display where there is no kernel, as on the next day."""

from base64 import b64encode
from html import escape
from typing import Any

from aisearch.view.drawing.shapes import Picture
from aisearch.view.drawing.svg import document
from aisearch.view.frames import Frame, card

ADVICE = "Run this cell to use its controls."

# JupyterLab puts an error in place of a widget that it cannot find, whatever else that output
# holds. So the still is a second output, which hides the error and gives the advice instead.
RULES = (
    ".jp-OutputArea-child:has(+ * .aisearch-still):not(:has(.aisearch-live)){display:none}"
    f'.jp-OutputArea-child .aisearch-still::before{{content:"{ADVICE}";display:block;margin:4px}}'
)


class Still:
    """A frame, a figure or text, in the output after the widget whose model has this `key`."""

    def __init__(self, shown: Any, key: str) -> None:
        self.shown, self.key = shown.page() if isinstance(shown, Frame) else shown, key

    def __repr__(self) -> str:
        if isinstance(self.shown, Picture):
            return f"<{self.shown.alt}>"
        return self.shown if isinstance(self.shown, str) else repr(self.shown)

    def _repr_html_(self) -> str:
        marks = f"aisearch-still aisearch-still-{self.key}"
        return f'<div class="{marks}"><style>{RULES}</style>{self._markup()}</div>'

    def _markup(self) -> str:
        if isinstance(shown := self.shown, str):
            return card(shown)
        if not isinstance(shown, Picture):
            from aisearch.view.drawing.figures import image_tag

            return image_tag(shown)
        # An image, because a notebook that is not trusted loses its <svg> elements.
        source = f"data:image/svg+xml;base64,{b64encode(document(shown, shown.width)).decode()}"
        return f'<img alt="{escape(shown.alt)}" style="max-width:100%" src="{source}">'


def hiding(key: str) -> str:
    """The rules that hide a still for as long as its widget is on the page."""
    still = f".aisearch-still-{key}"
    return f"{still},:is(.jp-OutputArea-child,.output_area):has({still}){{display:none!important}}"
