"""Numbered frames, in one view or several: all that a player or a file needs to know of a run."""

from collections.abc import Sequence
from functools import cache, cached_property

from aisearch.support.wording import require_choice
from aisearch.view.code_panel import CodePanel
from aisearch.view.drawing.shapes import Size
from aisearch.view.frames import PICTURE_SIZE, Frame, Views
from aisearch.view.quiz import Quiz
from aisearch.view.table import Table


class FrameSequence:
    """A subclass gives `__len__`, `make_views` and `table`."""

    def __len__(self) -> int:
        raise NotImplementedError

    def make_views(self, size: Size = PICTURE_SIZE) -> Views:
        """The views that have a picture of this size."""
        raise NotImplementedError

    def table(self) -> Table:
        """The run as a table."""
        raise NotImplementedError

    def code_at(self, step: int) -> CodePanel | None:
        """The code to show beside a step."""
        return None

    def quiz(self) -> Quiz | None:
        """What a reader can predict here, if anything."""
        return None

    def milestones(self) -> Sequence[int]:
        """The steps that tell most, for a file that cannot hold them all."""
        return ()

    @cached_property
    def views(self) -> Views:
        """The views at the usual size. Each is laid out once, when it is first shown."""
        return {name: cache(make) for name, make in self.make_views().items()}

    def frame(self, step: int, view: str | None = None) -> Frame:
        """One step. Steps count from 0, and −1 is the last."""
        if not -len(self) <= step < len(self):
            raise IndexError(f"There is no step {step}. Choose from 0 to {len(self) - 1}.")
        step, view = step % len(self), view or next(iter(self.views))
        require_choice("view", view, self.views)
        frame = self.views[view]()(step)
        return frame._replace(code=frame.code or self.code_at(step))
