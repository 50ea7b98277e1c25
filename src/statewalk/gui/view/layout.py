"""A layout decides where a snapshot's states go, and paints them, on the screen or on paper.

There are four kinds: `TreeLayout`, `GraphLayout`, `DiscLayout` and a family's own `FamilyMap`. A new one
that shades numbered places can extend `OverlayLayout`.
`families/layouts.py` chooses the one that suits a puzzle.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from statewalk.gui.base.drawing.shapes import saved
from statewalk.gui.view.camera import Camera
from statewalk.gui.view.legend import LegendItem
from statewalk.search.puzzle import State
from statewalk.search.snapshot import Snapshot
from statewalk.support.work import Work

T = TypeVar("T")

EVERYTHING = 0.0  # as a zoom: whichever shows it all


class Pick(NamedTuple):
    """Something that can be pointed at. A layout that shows each state only once leaves out the node."""

    state: State
    node: int | None = None
    dropped: tuple[int, int] | None = None  # a child that got no node: its step, and its index in that step


class QuizMarks(NamedTuple):
    letters: Mapping[int, str] = {}  # by node
    is_secret: bool = False  # hide whatever would tell which node is next


NO_QUIZ = QuizMarks()


class ScreenState(NamedTuple):
    """What only a screen has."""

    selected: Pick | None = None
    hovered: Pick | None = None
    glide: float = 1.0  # from 0 to 1, as nodes move from where the last snapshot had them


class Layout(ABC):
    """Each view has its own. Call `show`, then `frame`, and then the rest with a camera.

    A layout holds a search, which may be huge. Keep it out of reference cycles, so that it is freed at once.
    """

    glides = False  # it can animate from one snapshot to the next
    has_fixed_places = True  # every search puts a state in the same place, so views can share a camera
    shows_more_than_tree = True  # so Search opens on it

    def preparation(self, snapshot: Snapshot) -> Work[object] | None:
        """Slow work that `show` would otherwise do itself, for a view to run in the background."""
        return None

    @abstractmethod
    def show(self, snapshot: Snapshot, quiz: QuizMarks = NO_QUIZ) -> None: ...

    def showing(self, snapshot: Snapshot) -> Work[None]:
        """`show`, as work that reports its progress."""
        if preparation := self.preparation(snapshot):
            yield from preparation
        self.show(snapshot)

    @abstractmethod
    def legend(self) -> list[LegendItem]: ...

    def shows_sums(self, camera: Camera) -> bool:
        """Whether there is room for notes such as "g + h = f", which the legend then explains."""
        return True

    # The camera

    @abstractmethod
    def frame(self, room: QRectF, zoom: float | None = None) -> Camera:
        """Arrange things for this room, and aim a camera at the subject.

        `zoom` is what the user asked for, or EVERYTHING, or None to let the layout choose.
        """

    @abstractmethod
    def bounds(self, room: QRectF) -> QRectF:
        """Round everything, in the layout's own units."""

    @abstractmethod
    def zoom_limits(self, room: QRectF) -> tuple[float, float]: ...

    def close_up(self, room: QRectF, selected: Pick | None) -> Camera | None:
        """The camera for "Follow the current position". None leaves it to `frame`."""
        return None

    # Painting and pointing. Points and boxes are in pixels.

    @abstractmethod
    def paint(self, painter: QPainter, camera: Camera, screen: ScreenState | None = None) -> None: ...

    def paint_whole(self, painter: QPainter, area: QRectF) -> None:
        """For a file or a thumbnail."""
        with saved(painter):
            self.paint(painter, self.frame(area, EVERYTHING))

    @abstractmethod
    def subject_box(self, camera: Camera) -> QRectF:
        """What must stay in view, such as the current node and its children."""

    @abstractmethod
    def box(self, camera: Camera, pick: Pick) -> QRectF | None:
        """None if it is not shown."""

    @abstractmethod
    def pick_at(self, camera: Camera, point: QPointF) -> Pick | None: ...

    @abstractmethod
    def next_pick(self, selected: Pick | None, direction: int) -> Pick:
        """Where the arrow keys lead."""


def next_in_turn(choices: Sequence[T], here: T | None, direction: int) -> T:
    """From outside the choices, forwards leads to the first and backwards to the last."""
    index = choices.index(here) + direction if here in choices else min(0, direction)
    return choices[index % len(choices)]
