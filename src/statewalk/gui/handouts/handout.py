"""What the handouts share: their base class, their limits, and a scene's picture with its caption."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from contextlib import closing

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.shapes import fill, pen, scaled_at
from statewalk.gui.base.drawing.text import draw_text
from statewalk.gui.families.registry import scene_for
from statewalk.gui.families.scene import Frame, Scene
from statewalk.puzzles.model import PuzzleModel
from statewalk.search.options import Options
from statewalk.search.result import Path
from statewalk.search.run import Search
from statewalk.search.trace import Fate
from statewalk.support.errors import LimitReached
from statewalk.support.i18n import _
from statewalk.support.work import Work

MOST_PICTURES = 200
MOST_NODES = 2000

_SCENE_WIDTH = 440  # a scene drawn smaller leaves out its labels, so it is drawn this wide and then shrunk


class Handout(ABC):
    is_shaded = False  # it needs the pale tones that the high-contrast theme lacks

    def __init__(self, puzzle: PuzzleModel, options: Options, steps: int | None) -> None:
        self.puzzle, self.options, self.steps = puzzle, options, steps
        self.scene = scene_for(puzzle)

    @abstractmethod
    def searching(self) -> Work[None]:
        """Find what there is to show. It may run on any thread, so it must not paint or read the theme."""

    @abstractmethod
    def drawing(self, suffix: str) -> Work[bytes]:
        """The contents of the file."""


def first_expansions(puzzle: PuzzleModel, options: Options, steps: int | None) -> Work[Search]:
    """The search that a tree or a worksheet follows."""
    options = options.for_tracing()
    search = Search(puzzle, options)
    with closing(search.run(steps)) as run:
        for progress in run:
            _check_size(search)
            yield progress
    _check_size(search)
    assert search.result
    if search.was_stopped and search.result.expanded != steps:
        message = _("{problem} Ask for fewer steps, or raise the limit.")
        raise LimitReached(message.format(problem=search.result.reason))
    return search


def _check_size(search: Search) -> None:
    trace = search.trace
    if len(trace.states) <= MOST_NODES:
        return
    last_too_many = bisect_right(trace.nodes_before, MOST_NODES) - 1
    fitting = trace.fates.count(Fate.EXPANDED, 0, last_too_many)
    if fitting:
        message = _(
            "This search has more than the {limit:,} nodes that an export can hold. Set the steps to "
            "{steps} or fewer."
        )
    else:
        message = _(
            "Even one step makes more than the {limit:,} nodes that an export can hold. Choose a "
            "smaller puzzle."
        )
    raise LimitReached(message.format(limit=MOST_NODES, steps=fitting))


def paint_picture(painter: QPainter, box: QRectF, scene: Scene, frame: Frame) -> None:
    """Paints a scene in a box, with a border."""
    zoom = box.width() / (_SCENE_WIDTH * scene.print_size)
    area = QRectF(QPointF(), box.size() / zoom)
    with scaled_at(painter, box.topLeft(), zoom):
        painter.setClipRect(area)
        scene.paint(painter, area, frame)
    fill(painter, None, pen(theme.current().border, 1))
    painter.drawRect(box)


def paint_number(painter: QPainter, box: QRectF, number: int) -> None:
    fill(painter, theme.current().accent)
    painter.drawEllipse(box)
    inside = box.adjusted(2, 0, -2, 0)
    draw_text(painter, inside, str(number), box.height() * 0.54, theme.current().on_accent, bold=True)


def caption(puzzle: PuzzleModel, path: Path, number: int) -> str:
    """The sentence for the move that led to `path.states[number]`."""
    return puzzle.report(path.states[number - 1], path.moves[number - 1]) if number else _("The start.")
