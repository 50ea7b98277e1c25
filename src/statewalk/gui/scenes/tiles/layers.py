"""Keeps the parts of a scene that stand still as pictures, so that a frame redraws only what moves."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QTransform

from statewalk.gui import theme
from statewalk.gui.scenes.drawing import saved, smooth


class Layers:
    """The pictures are for one size and theme at a time. Paper and SVG get the shapes themselves."""

    def __init__(self) -> None:
        self._pictures: dict[Hashable, QImage] = {}
        self._made_for: Hashable = None
        self._density = 0.0  # device pixels to a unit; 0 where pictures will not do

    def begin(self, painter: QPainter, area: QRectF) -> None:
        transform = painter.deviceTransform()
        is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        is_upright = transform.type().value <= QTransform.TransformationType.TxScale.value
        self._density = transform.m11() if is_raster and is_upright else 0
        purpose = (area.width(), area.height(), self._density, theme.current())
        if purpose != self._made_for:
            self._made_for, self._pictures = purpose, {}

    def paint(self, painter: QPainter, name: Hashable, box: QRectF, draw: Callable[[QPainter], None]) -> None:
        """`draw` paints inside `box`, and the same thing each time for one `name`, wherever the box is."""
        if self._density <= 0:
            with saved(painter):
                painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
                draw(painter)
            return
        if name not in self._pictures:
            self._pictures[name] = self._picture(box, draw)
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            painter.drawImage(box.topLeft(), self._pictures[name])

    def _picture(self, box: QRectF, draw: Callable[[QPainter], None]) -> QImage:
        size = (box.size() * self._density).toSize().expandedTo(QSize(1, 1))
        picture = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        picture.setDevicePixelRatio(self._density)
        picture.fill(0)
        with QPainter(picture) as painter:
            smooth(painter)
            painter.translate(-box.topLeft())
            draw(painter)
        return picture
