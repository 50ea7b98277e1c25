"""Small drawing helpers that the scenes share."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen
from PySide6.QtSvg import QSvgRenderer

from statewalk.gui import theme
from statewalk.support.paths import resource

_MEASURING_SIZE = 64


@cache
def art(name: str) -> QSvgRenderer:
    """A bundled picture, such as 'cast/goat'. Never a user's file: an SVG can name other local files."""
    renderer = QSvgRenderer(str(resource("art", f"{name}.svg")))
    if not renderer.isValid():
        raise FileNotFoundError(name)
    return renderer


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def smooth(painter: QPainter) -> None:
    hints = QPainter.RenderHint
    painter.setRenderHints(hints.Antialiasing | hints.TextAntialiasing | hints.SmoothPixmapTransform)


def phase(progress: float, start: float, end: float) -> float:
    """How far `progress` is through the part of a move from `start` to `end`, from 0 to 1."""
    return min(1.0, max(0.0, (progress - start) / (end - start)))


def eased(t: float) -> float:
    return t * t * (3 - 2 * t)


def mix(start: float, end: float, t: float) -> float:
    return start + (end - start) * t


def mix_points(start: QPointF, end: QPointF, t: float) -> QPointF:
    return start + (end - start) * t


def fitted(size: QSizeF, area: QRectF) -> QRectF:
    """The largest rectangle of this shape that fits in the middle of `area`."""
    result = QRectF(QPointF(), size.scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
    result.moveCenter(area.center())
    return result


def pen(colour: str | QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    return (
        QFontMetricsF(theme.font(_MEASURING_SIZE, bold=bold)).horizontalAdvance(text) * size / _MEASURING_SIZE
    )


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: float,
    colour: str | QColor,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
    least: float = 0.6,
) -> None:
    """One line of plain text. To fit, it shrinks to `least` of its size, and then is cut short."""
    wanted = text_width(text, size, bold=bold)
    scale = size / _MEASURING_SIZE * (max(least, box.width() / wanted) if wanted > box.width() else 1)
    if scale <= 0:
        return
    font = theme.font(_MEASURING_SIZE, bold=bold)
    room = QRectF(0, 0, box.width() / scale, box.height() / scale)
    shown = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room.width() + 2)
    flags = align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip
    with saved(painter):
        painter.translate(box.topLeft())
        painter.scale(scale, scale)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(room, flags, shown)


def draw_hint_ring(painter: QPainter, around: QRectF, radius: float, width: float) -> None:
    """The mark of a hinted piece: a dashed gold ring on a dark one, which shows on any backdrop."""
    with saved(painter):
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for line in (pen(theme.INK, width * 1.7), pen("#ffd23f", width, Qt.PenStyle.DashLine)):
            painter.setPen(line)
            painter.drawRoundedRect(around, radius, radius)
