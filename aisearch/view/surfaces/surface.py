"""What the surfaces have in common."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from aisearch.model.states import State
from aisearch.view.drawing import theme
from aisearch.view.drawing.pages import with_footnote
from aisearch.view.drawing.shapes import PAPER, Picture
from aisearch.view.frames import Frame

Looks = Mapping[theme.Look, Sequence[State]]  # on one state, a later look covers an earlier
Trails = Sequence[Sequence[State]]
Notes = Mapping[State, str]
NO_NOTES: Notes = {}

TRAIL = theme.PATH._replace(name="trail")
REOPENED = theme.FRONTIER._replace(name="reopened", fill="#ffb84d", stroke=theme.PURPLE, width=3)
# These fills are too pale for a speck.
STRONGER = {
    theme.FRONTIER.fill: theme.ORANGE,
    REOPENED.fill: theme.PURPLE,
    theme.PRUNED.fill: "#e3a9cd",
}


class Surface:
    """The states of a problem, laid out once."""

    marks: list[theme.Key]  # the legend of what is always there, such as the start and the walls
    remark = ""  # on what there was no room for
    is_coarse = False  # a state is a mere speck, with no outline or text

    def picture(
        self, looks: Looks, trails: Trails = (), current: State = None, notes: Notes = NO_NOTES
    ) -> Picture:
        """The surface with states in these looks, trails as lines, and notes on some states."""
        raise NotImplementedError

    def states_with_room(self) -> Collection[State]:
        """The states that have room for a note, though none was kept for it."""
        return ()

    def as_drawn(self, look: theme.Look) -> theme.Look:
        """A look as it appears here. Trails, the current state and blank paper keep their own."""
        if not self.is_coarse or look.fill in (theme.PATH.fill, theme.CURRENT.fill, PAPER):
            return look
        return theme.solid(look, STRONGER.get(look.fill, look.fill))

    def frame(self, picture: Picture, keys: Iterable[theme.Look], sentence: str = "") -> Frame:
        """A picture of this surface with its footnote, and a legend that has these looks too."""
        legend = [*self.marks, *map(self.as_drawn, keys)]
        return Frame(with_footnote(picture, self.remark), sentence, legend=legend)
