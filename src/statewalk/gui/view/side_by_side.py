"""Searches side by side: where each goes, its heading and its counters, on screen and on paper."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from statewalk.gui.base import theme
from statewalk.gui.base.drawing.shapes import draw_box, pen
from statewalk.gui.base.drawing.text import draw_text, text_width, wrap_text
from statewalk.puzzles.model import PuzzleModel
from statewalk.solvers.lockstep import ComparedSearch
from statewalk.solvers.lockstep_summaries import CounterText, switches_text
from statewalk.support.i18n import _

# Lengths are in ems of the smallest text.
_TITLE, _VALUE = 1.3, 1.3
_TITLE_LINE, _LINE = 1.8, 1.35
_READING_WIDTH, _READING_HEIGHT = 6.0, 2.9
_GAP, _INDENT = 0.4, 0.3
_READINGS = 4
_BETWEEN = 10  # pixels between two searches
_LEFT = Qt.AlignmentFlag.AlignLeft


class Cell(NamedTuple):
    heading: QRectF
    picture: QRectF
    counters: QRectF


class SideBySideGrid:
    """Searches in rows and columns. All the cells have one size, so that their pictures match."""

    def __init__(
        self, puzzle: PuzzleModel, searches: Sequence[ComparedSearch], area: QRectF, columns: int, em: int
    ) -> None:
        self.em, self.rows, gap = em, ceil(len(searches) / columns), _GAP * em
        width = (area.width() + _BETWEEN) / columns - _BETWEEN
        height = (area.height() + _BETWEEN) / self.rows - _BETWEEN
        self._switches = [switches_text(puzzle, search.options) for search in searches]
        self._titles, self._is_one_line = self._fitting_titles(searches, width - 2 * _INDENT * em)
        wrapped = (wrap_text(text, width - 2 * _INDENT * em, em).height for text in self._switches)
        above = _TITLE_LINE * em + (0 if self._is_one_line else max(wrapped) + gap / 2)
        self._across = _READINGS if width >= _READINGS * _READING_WIDTH * em else _READINGS // 2
        below = _READING_HEIGHT * em * _READINGS / self._across
        self.words_height = above + below + gap / 2  # of one cell
        self.picture_size = QSizeF(width, max(1, height - self.words_height))
        self.is_wide_enough = width >= self._across * _READING_WIDTH * em
        self.cells = []
        for number in range(len(searches)):
            row, column = divmod(number, columns)
            missing = max(0, (row + 1) * columns - len(searches))  # a short last row is centred
            corner = area.topLeft() + QPointF(
                (column + missing / 2) * (width + _BETWEEN), row * (height + _BETWEEN)
            )
            picture = QRectF(corner + QPointF(0, above), self.picture_size)
            counters = QRectF(picture.left(), picture.bottom() + gap / 2, width, below)
            self.cells.append(Cell(QRectF(corner, QSizeF(width, above)), picture, counters))

    def _fitting_titles(self, searches: Sequence[ComparedSearch], width: float) -> tuple[list[str], bool]:
        """The titles, long or short, and whether the switches fit beside them."""
        long, short = (
            [_(getattr(search.method, key)) for search in searches] for key in ("title", "short_title")
        )
        beside = [text_width(text, self.em) + self.em if text else 0 for text in self._switches]
        for titles, others in ((long, beside), (short, beside), (long, [0.0] * len(searches))):
            pairs = zip(titles, others, strict=True)
            if all(text_width(title, _TITLE * self.em, bold=True) + other <= width for title, other in pairs):
                return titles, others is beside
        return short, False

    def paint_heading(self, painter: QPainter, number: int) -> None:
        em, colours = self.em, theme.current()
        box = self.cells[number].heading.adjusted(_INDENT * em, 0, -_INDENT * em, 0)
        line = QRectF(box.topLeft(), QSizeF(box.width(), _TITLE_LINE * em))
        title, switches = self._titles[number], self._switches[number]
        draw_text(painter, line, title, _TITLE * em, colours.text, bold=True, align=_LEFT, least=1 / _TITLE)
        if self._is_one_line:
            draw_text(painter, line, switches, em, colours.muted, align=Qt.AlignmentFlag.AlignRight)
        else:
            under = box.adjusted(0, line.height(), 0, 0)
            wrap_text(switches, box.width(), em).draw(painter, under, colours.muted, _LEFT)

    def paint_readings(self, painter: QPainter, number: int, readings: Sequence[CounterText]) -> None:
        em, colours, area = self.em, theme.current(), self.cells[number].counters
        width, height = area.width() / self._across, _READING_HEIGHT * em
        if readings:
            draw_box(painter, area.adjusted(1, 1, -1, -1), em / 2, colours.sunken)
        for index, (name, value, tone) in enumerate(readings):
            row, column = divmod(index, self._across)
            box = QRectF(area.left() + column * width, area.top() + row * height, width, height)
            ink, soft = getattr(colours, tone), getattr(colours, f"{tone}_soft", None)
            if soft:  # the answer, once there is one
                draw_box(painter, box.adjusted(1, 1, -1, -1), em / 2, soft, pen(ink, em / 12))
            upper = box.adjusted(_GAP * em / 2, 0.1 * em, -_GAP * em / 2, -_LINE * em)
            draw_text(painter, upper, value, _VALUE * em, ink, bold=True, least=1 / _VALUE)
            lower = box.adjusted(0, height - (_LINE + 0.15) * em, 0, -0.15 * em)
            draw_text(painter, lower, name, em, colours.muted)


def roomiest_grid(
    puzzle: PuzzleModel, searches: Sequence[ComparedSearch], area: QRectF, em: int
) -> SideBySideGrid:
    """The grid in which the pictures are largest."""
    grids = [SideBySideGrid(puzzle, searches, area, columns, em) for columns in sorted({len(searches), 2, 1})]
    return max(
        grids,
        key=lambda grid: (grid.is_wide_enough, min(grid.picture_size.width(), grid.picture_size.height())),
    )
