"""A solution as a strip of numbered pictures, or as an animation."""

from functools import partial
from math import ceil, sqrt

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from statewalk.gui.families.scene import Frame
from statewalk.gui.handouts.animation import gif_file
from statewalk.gui.handouts.handout import MOST_PICTURES, Handout, caption, paint_number, paint_picture
from statewalk.gui.handouts.paper import (
    MARGIN,
    Page,
    Slices,
    inside_margins,
    local_page,
    pdf_file,
    picture_file,
)
from statewalk.gui.handouts.typesetting import Paragraph, Paragraphs, heading
from statewalk.search.methods import algorithm_title
from statewalk.search.result import Path
from statewalk.solvers.solve import solving
from statewalk.support.errors import LimitReached, NoSolution
from statewalk.support.i18n import _, ngettext
from statewalk.support.work import Work

_GAP = 16.0
_CELL_WIDTH = 300.0
_SHAPE = 0.64  # a picture's height to its width
_NUMBER = 24.0


class SolutionHandout(Handout):
    def searching(self) -> Work[None]:
        self._result = result = yield from solving(self.puzzle, self.options)
        if result.outcome == "limit":
            message = _("{problem} Choose another algorithm, or raise the limit.")
            raise LimitReached(message.format(problem=result.reason))
        if result.path is None:
            raise NoSolution(result.reason)
        self._whole = result.path
        self._path = result.path.first(self.steps) if self.steps else result.path
        if len(self._path.states) > MOST_PICTURES:
            message = _(
                "{count:,} moves need more than the {limit} pictures that an export can hold. "
                "Set the steps to {steps} or fewer to show only the first moves, or find a shorter solution."
            )
            count = self._path.length
            raise LimitReached(message.format(count=count, limit=MOST_PICTURES, steps=MOST_PICTURES - 1))

    def drawing(self, suffix: str) -> Work[bytes]:
        if suffix == ".gif":
            return gif_file(self.puzzle, self.scene, self._path, self._whole.length)
        if suffix == ".pdf":
            return pdf_file(self._pages(), self.puzzle.title)
        return picture_file(self._strip(), suffix, self.puzzle.title)

    def _heading(self, width: float) -> Paragraphs:
        effort = self.puzzle.effort_text(self._whole.cost, self._whole.length)
        summary = _("A best solution: {effort}.") if self._result.optimal else _("A solution: {effort}.")
        if self.options.algorithm != "auto":
            summary = _("{algorithm} finds a solution of {effort}.")
        summary = summary.format(effort=effort, algorithm=algorithm_title(self.options.algorithm))
        if (shown := self._path.length) < self._whole.length:
            words = ngettext(
                "{summary} Here is the first move.", "{summary} Here are the first {count} moves.", shown
            )
            summary = words.format(summary=summary, count=shown)
        return heading(self.puzzle.title, width, self.puzzle.aim(), summary)

    def _strip(self) -> Page:
        count = len(self._path.states)
        columns = min(count, max(4, round(sqrt(count))))
        width = max(2, columns) * (_CELL_WIDTH + _GAP) - _GAP
        cells = _Cells(self, self._path, _CELL_WIDTH, columns)
        top = self._heading(width)
        height = top.height + ceil(count / columns) * cells.pitch.height() + _GAP
        size = QSizeF(width + MARGIN, height + MARGIN - _GAP)
        return Page(size, partial(cells.paint, QPointF(MARGIN, MARGIN) / 2, top, range(count)))

    def _pages(self) -> list[Page]:
        """The largest pictures that fit on one page; failing that, three to a row."""
        return next((pages for n in (2, 3, 4) if len(pages := self._pages_of(n)) == 1), self._pages_of(3))

    def _pages_of(self, columns: int) -> list[Page]:
        paper = local_page()
        room, count = inside_margins(paper), len(self._path.states)
        cells = _Cells(self, self._path, (room.width() + _GAP) / columns - _GAP, columns)
        top = self._heading(room.width())
        each = columns * int((room.height() - top.height) / cells.pitch.height())
        return [
            Page(paper, partial(cells.paint, room.topLeft(), top, range(first, min(count, first + each))))
            for first in range(0, count, each)
        ]


class _Cells:
    """A grid of pictures. Each shows the position after a move, with the move's number and caption."""

    def __init__(self, handout: Handout, path: Path, width: float, columns: int) -> None:
        self._scene, self._path, self._columns = handout.scene, path, columns
        self._picture = QSizeF(width, width * _SHAPE)
        self._captions = [
            Paragraph(caption(handout.puzzle, self._path, number), width - _NUMBER - 8, 12, most_lines=6)
            for number in range(len(self._path.states))
        ]
        words = max(_NUMBER, 4 + max(paragraph.height for paragraph in self._captions))
        self.pitch = self._picture + QSizeF(_GAP, 6 + words + _GAP)

    def paint(self, corner: QPointF, top: Paragraphs, numbers: range, painter: QPainter) -> Slices:
        top.paint(painter, corner)
        for place, number in enumerate(numbers):
            row, column = divmod(place, self._columns)
            offset = QPointF(column * self.pitch.width(), top.height + _GAP + row * self.pitch.height())
            box = QRectF(corner + offset, self._picture)
            still = Frame.still(self._path.states[number], self._path.totals[number])
            paint_picture(painter, box, self._scene, still)
            under = box.bottomLeft() + QPointF(0, 6)
            paint_number(painter, QRectF(under, QSizeF(_NUMBER, _NUMBER)), number)
            self._captions[number].paint(painter, under + QPointF(_NUMBER + 8, 4))
            yield
