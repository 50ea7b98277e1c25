"""A bulleted list of plain text."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from statewalk.gui.base.drawing.text import TextBlock, wrap_text

_BULLET = "• "
_NARROWEST = 6  # ems. Qt also asks about a width of one pixel, at which every letter would take a line


class Bullets(QLabel):
    """It draws its own hanging indent. Rich text would need a table, which Qt is slow to lay out."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._lines: tuple[str, ...] = ()

    def show_lines(self, lines: Sequence[str]) -> None:
        self._lines = tuple(lines)
        self.setText("\n".join(lines))  # for screen readers

    def _indent(self) -> int:
        return self.fontMetrics().horizontalAdvance(_BULLET)

    def _blocks(self, width: int) -> list[tuple[TextBlock, int]]:
        size = self.fontInfo().pixelSize()
        return _wrapped(self._lines, max(_NARROWEST * size, width - self._indent()), size)

    def heightForWidth(self, width: int) -> int:
        self.ensurePolished()  # the style sheet gives the font
        return sum(height for _block, height in self._blocks(width))

    def sizeHint(self) -> QSize:
        return QSize(1, len(self._lines) * self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        top, indent, at_top = 0, self._indent(), Qt.AlignmentFlag.AlignTop
        with QPainter(self) as painter:
            for block, height in self._blocks(self.width()):
                box = QRectF(0, top, self.width(), height)
                if box.intersects(QRectF(event.rect())):
                    painter.drawText(box, at_top, _BULLET)
                    block.draw(painter, box.adjusted(indent, 0, 0, 0), painter.pen().color(), at_top)
                top += height


@lru_cache(16)  # Qt asks about the same few widths again and again, and a river may have 400 rules
def _wrapped(lines: tuple[str, ...], width: int, size: int) -> list[tuple[TextBlock, int]]:
    """Each line as a block of text, with its height."""
    blocks = (wrap_text(line, width, size) for line in lines)
    return [(block, ceil(block.height)) for block in blocks]
